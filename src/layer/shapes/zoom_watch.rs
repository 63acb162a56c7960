//! Tells whether a view is in the middle of a zoom.
//!
//! Text at rest is drawn from a strike that matches its size on the screen. A zoom would need a new
//! strike on nearly every frame, so during a zoom, text is scaled from a few sizes. A zoom is a run
//! of small changes of scale, close together in time. Neither a large jump nor a single step counts
//! as a zoom.

use nalgebra_glm::DVec2;

use crate::base::DrawClock;

/// The range of relative changes of scale that count as a step of a zoom. An eased zoom goes on
/// making smaller changes long after it seems to have stopped, and at that pace it needs few
/// strikes.
const STEPS: std::ops::RangeInclusive<f64> = 1e-4..=0.125;
/// Steps that are this many draws apart, or more, are not part of one zoom.
const MAX_PAUSE: u32 = 8;

/// A [`ZoomWatch`] for each view that has recently drawn a layer.
#[derive(Default)]
pub(super) struct ZoomWatches(Vec<ZoomWatch>);

#[derive(Default)]
struct ZoomWatch {
    view: u64,
    last_draw: u64,
    scale: DVec2,
    /// The number of draws since the last step, or `None` if there has been a jump since.
    pause: Option<u32>,
    /// The pause at which the zoom is taken to have ended. A game may draw more often than it moves
    /// its camera.
    patience: u32,
}

impl ZoomWatches {
    /// Notes the layer's scale in one draw, and returns whether a zoom is under way in that view.
    #[inline]
    pub fn update(&mut self, scale: DVec2, clock: DrawClock) -> bool {
        let index = self.0.iter().position(|watch| watch.view == clock.view).unwrap_or_else(|| {
            self.0.retain(|watch| watch.last_draw >= clock.recent());
            self.0.push(ZoomWatch { view: clock.view, ..ZoomWatch::default() });
            self.0.len() - 1
        });
        self.0[index].last_draw = clock.now;
        self.0[index].update(scale)
    }
}

impl ZoomWatch {
    #[inline]
    fn update(&mut self, scale: DVec2) -> bool {
        let before = std::mem::replace(&mut self.scale, scale);
        let change =
            if before == scale { 0.0 } else { (scale - before).component_div(&scale).amax() };
        if change < *STEPS.start() {
            self.pause = self.pause.map(|pause| pause.saturating_add(1));
        } else {
            let last_pause =
                std::mem::replace(&mut self.pause, STEPS.contains(&change).then_some(0));
            self.patience =
                last_pause.filter(|pause| *pause < MAX_PAUSE).map_or(0, |pause| 2 * pause + 1);
        }
        self.pause.is_some_and(|pause| pause < self.patience)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter for each draw: `z` if it is part of a zoom.
    fn verdicts(scales: &[f64]) -> String {
        let mut watch = ZoomWatch::default();
        scales
            .iter()
            .map(|&scale| if watch.update(DVec2::repeat(scale)) { 'z' } else { '-' })
            .collect()
    }

    #[test]
    fn a_zoom_starts_at_its_second_step_and_ends_as_soon_as_it_stops() {
        assert_eq!(verdicts(&[1.0, 1.01, 1.02, 1.03, 1.03, 1.03]), "--zz--");
        assert_eq!(verdicts(&[1.0, 1.1, 1.1, 1.2, 1.2, 1.2, 1.3, 1.3]), "---zzzzz");
        assert_eq!(verdicts(&[1.0, 1.1, 1.2, 1.200_01, 1.200_02]), "--z--");
    }

    #[test]
    fn jumps_are_no_zoom() {
        assert_eq!(verdicts(&[1.0, 2.0, 1.0, 1.5, 3.0]), "-----");
        assert_eq!(verdicts(&[1.0, 1.01, 1.02, 2.0, 2.02]), "--z--");
    }
}
