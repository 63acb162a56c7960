//! Works out how many views take turns on a renderer, since nothing tells it where a frame ends.
//!
//! A cache must keep what any view of a frame uses, but not everything that one moving camera has
//! ever seen. A camera moves little between frames. So the number of draws since the last similar
//! view estimates the number of views in a frame.

use crate::base::DrawClock;
use crate::camera::CameraState;

/// The most views that can take turns and still be recognised.
const MAX_VIEWS: u64 = 256;
/// Caches keep at least this many draws, so that this many views can take turns even if their
/// cameras jump.
const SHORTEST_WINDOW: u64 = 8;

#[derive(Default)]
pub(super) struct ViewHistory {
    views: Vec<KnownView>,
    draw: u64,
    /// The longest recent gap between two draws of one view. `waited_at` is the draw that ended
    /// that gap.
    longest_wait: u64,
    waited_at: u64,
}

struct KnownView {
    /// The view as it was last drawn.
    view: View,
    first_draw: u64,
    last_draw: u64,
}

pub(super) struct View {
    pub camera: CameraState,
    /// The number of the lowest layer, which tells scenes and ranges of orders apart.
    pub first_layer: u64,
}

impl ViewHistory {
    /// Counts a draw of a view, and returns the clock for that draw.
    pub fn record(&mut self, view: View) -> DrawClock {
        self.draw += 1;
        let (wait, first_draw) = match self
            .views
            .iter_mut()
            .rfind(|known| known.view.resembles(&view))
        {
            Some(known) => {
                known.view = view;
                (self.draw - std::mem::replace(&mut known.last_draw, self.draw), known.first_draw)
            }
            None => {
                self.views.retain(|known| self.draw - known.last_draw < MAX_VIEWS);
                self.views.reserve_exact(MAX_VIEWS as usize - self.views.len());
                self.views.push(KnownView { view, first_draw: self.draw, last_draw: self.draw });
                (0, self.draw)
            }
        };
        let wait = wait.min(MAX_VIEWS);
        if wait >= self.longest_wait || self.draw - self.waited_at > 2 * self.longest_wait {
            self.longest_wait = wait;
            self.waited_at = self.draw;
        }
        let views = self.longest_wait.max(1);
        DrawClock {
            now: self.draw,
            window: SHORTEST_WINDOW.max(2 * views),
            views,
            view: first_draw,
        }
    }
}

impl View {
    fn resembles(&self, other: &Self) -> bool {
        let one = &self.camera;
        let two = &other.camera;
        let is_near = |axis: usize| {
            let pixels = (one.center[axis] - two.center[axis]) * one.zoom[axis] * one.pixel;
            pixels.abs() <= f64::from(one.picture.size()[axis]) / 4.0
                && (one.zoom[axis] - two.zoom[axis]).abs() <= one.zoom[axis].abs() / 4.0
        };
        self.first_layer == other.first_layer
            && one.picture == two.picture
            && is_near(0)
            && is_near(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layer::testing::camera_at;

    #[test]
    fn the_window_follows_the_number_of_cameras_and_not_how_far_they_go() {
        let mut history = ViewHistory::default();
        for cameras in [1, 30, 2, 250, 1] {
            let mut window = 0;
            for draw in 0..2000 {
                let position =
                    [f64::from(draw / cameras) * 20.0, f64::from(draw % cameras) * 1000.0];
                window = history
                    .record(View {
                        camera: camera_at(position).state(),
                        first_layer: cameras as u64,
                    })
                    .window;
            }
            assert_eq!(window, SHORTEST_WINDOW.max(2 * cameras as u64));
        }
    }
}
