//! Decides whether a window presents a frame, and how long the game waits before the next.
//!
//! On most platforms, swapping buffers waits for the screen's refresh. On Wayland the swap would
//! wait for the compositor's frame callback, which never comes for a hidden window, and no event
//! says that the window is hidden. So on Wayland the swap does not wait, and `Pacing` waits for the
//! callback with a timeout.

use std::time::Duration;

use web_time::Instant;

/// A compositor that has sent no frame callback for this long is not showing the window.
const PATIENCE: Duration = Duration::from_millis(100);
/// The time between frames while the window is hidden.
const UNSEEN_FRAME: Duration = Duration::from_millis(16);

pub(super) struct Pacing {
    pub is_on_wayland: bool,
    pub has_vsync: bool,
    /// Whether the system has reported that the window is hidden.
    pub is_occluded: bool,
    pub is_minimized: bool,
    pub has_area: bool,
    /// When the oldest frame that still awaits its Wayland frame callback was presented.
    unanswered_since: Option<Instant>,
}

impl Pacing {
    pub fn new(is_on_wayland: bool) -> Self {
        Self {
            is_on_wayland,
            has_vsync: true,
            is_occluded: false,
            is_minimized: false,
            has_area: true,
            unanswered_since: None,
        }
    }

    pub fn swap_waits(&self) -> bool {
        self.has_vsync && !self.is_on_wayland
    }

    pub fn is_seen(&self, now: Instant) -> bool {
        self.has_area
            && !self.is_occluded
            && !self.is_minimized
            && self.unanswered_since.is_none_or(|since| now - since < PATIENCE)
    }

    #[cfg(desktop)]
    pub fn is_answered(&self) -> bool {
        self.unanswered_since.is_none()
    }

    pub fn note_present(&mut self, now: Instant) {
        if self.is_on_wayland {
            self.unanswered_since.get_or_insert(now);
        }
    }

    pub fn note_redraw_request(&mut self) {
        self.unanswered_since = None;
    }

    /// How much longer to wait for events, after a frame that began at `frame_start`.
    pub fn time_to_wait(&self, frame_start: Instant, now: Instant) -> Duration {
        let until = match self.unanswered_since {
            _ if !self.is_seen(now) => frame_start + UNSEEN_FRAME,
            Some(since) if self.has_vsync => since + PATIENCE,
            _ => now,
        };
        until.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silent_compositor_neither_stops_the_game_nor_lets_it_spin() {
        for has_vsync in [true, false] {
            let mut pacing = Pacing { has_vsync, ..Pacing::new(true) };
            let start = Instant::now();
            pacing.note_present(start);
            assert_eq!(pacing.time_to_wait(start, start), PATIENCE * u32::from(has_vsync));

            let later = start + 2 * PATIENCE;
            assert!(!pacing.is_seen(later));
            assert_eq!(pacing.time_to_wait(later, later), UNSEEN_FRAME);
            pacing.note_redraw_request();
            assert!(pacing.is_seen(later) && pacing.time_to_wait(later, later).is_zero());
        }
    }
}
