//! The keyboard, the pointer and the touch screen, as one frame finds them.
//!
//! A `Window` fills an [`Input`] from its events. So can a game: for a replay, a test or a host of its own.
//!
//! ```
//! use multiplane::input::Event;
//! use multiplane::{Input, Key};
//!
//! let mut recorder = Input::default();
//! recorder.record(Event::KeyDown(Key::Right));
//! assert!(recorder.take_frame(0.016).was_pressed(Key::Right));
//! assert_eq!(recorder.take_frame(0.016).arrows().x, 1.0);
//! ```

mod event;
mod key;
mod record;
mod switches;
#[cfg(test)]
mod tests;
mod touch;

use nalgebra_glm::DVec2;

pub use event::Event;
pub use key::{Button, Key};
use switches::Switches;
use touch::Touches;
pub use touch::{Pinch, Touch};

/// The keyboard, the pointer, the fingers and the time that has passed, as one frame finds them.
///
/// However long a frame takes, all that happened during it is here: see [`presses`](Self::presses),
/// [`clicks`](Self::clicks), [`drag`](Self::drag) and [`text`](Self::text).
#[derive(Clone, Debug, Default)]
pub struct Input {
    dt: f64,
    events: Vec<Event>,
    has_focus: bool,
    keys: Switches,
    presses: Vec<Key>,
    text: String,
    composition: String,
    buttons: Switches,
    pointer: Option<DVec2>,
    /// Whether the pointer has left, and is kept only until no button is down.
    is_pointer_outside: bool,
    clicks: Vec<(Button, DVec2)>,
    /// By button.
    drags: [DVec2; 3],
    motion: DVec2,
    wheel: f64,
    touches: Touches,
    /// The id of the touch that stands in for the pointer.
    pointing_finger: Option<u64>,
}

impl Input {
    /// Seconds since the last frame. At most a quarter, so that nothing leaps after a stall.
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// All that has happened since the last frame, in order. With [`dt`](Self::dt), it is what a replay must keep.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the keyboard's input comes to this window. Losing it releases every key and button.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Whether a key is down. One that was tapped between two frames counts for one frame.
    pub fn is_held(&self, key: Key) -> bool {
        self.keys.is_held(key as u32)
    }

    /// Whether a key went down since the last frame. The keyboard's own repeats do not count.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.keys.was_pressed(key as u32)
    }

    /// Whether a key went down since the last frame, or the keyboard repeated it: for stepping through a menu.
    pub fn was_pressed_or_repeated(&self, key: Key) -> bool {
        self.was_pressed(key) || self.events.contains(&Event::KeyRepeat(key))
    }

    /// Whether a key came up since the last frame.
    pub fn was_released(&self, key: Key) -> bool {
        self.keys.was_released(key as u32)
    }

    /// Each time that a key went down since the last frame, in order.
    pub fn presses(&self) -> &[Key] {
        &self.presses
    }

    /// What has been typed since the last frame, in the user's layout and with the keyboard's own
    /// repeats. It has no control characters, and nothing from shortcuts such as Ctrl+S.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds the [text](Self::text) to a string, and takes a `char` off its end for each Backspace,
    /// in the order that they were typed.
    pub fn edit_text(&self, string: &mut String) {
        for event in &self.events {
            match event {
                Event::Text(text) => string.push_str(text),
                Event::Erase => _ = string.pop(),
                _ => {}
            }
        }
    }

    /// The text that an input method, as for Chinese, has not finished yet. Show it at the caret.
    pub fn composition(&self) -> &str {
        &self.composition
    }

    /// -1 while the first key is held, 1 while the second is, and 0 for both or neither.
    pub fn axis(&self, negative: Key, positive: Key) -> f64 {
        f64::from(i8::from(self.is_held(positive)) - i8::from(self.is_held(negative)))
    }

    /// The direction of the arrow keys, y being down. Its length is 1 or 0, on diagonals too.
    pub fn arrows(&self) -> DVec2 {
        DVec2::new(self.axis(Key::Left, Key::Right), self.axis(Key::Up, Key::Down))
            .cap_magnitude(1.0)
    }

    /// Where the pointer is, in physical pixels from the top left, if it is over the window or
    /// dragging.
    ///
    /// A finger that comes down alone is the pointer too, with its left button held.
    pub fn pointer(&self) -> Option<DVec2> {
        self.pointer
    }

    /// Whether a button of the pointer is down. One that was clicked between two frames counts for
    /// one.
    pub fn is_button_held(&self, button: Button) -> bool {
        self.buttons.is_held(button as u32)
    }

    /// Whether a button of the pointer went down since the last frame.
    pub fn was_button_pressed(&self, button: Button) -> bool {
        self.buttons.was_pressed(button as u32)
    }

    /// Whether a button of the pointer came up since the last frame.
    pub fn was_button_released(&self, button: Button) -> bool {
        self.buttons.was_released(button as u32)
    }

    /// Each time that a button went down since the last frame, in order, with where the pointer was
    /// then.
    pub fn clicks(&self) -> &[(Button, DVec2)] {
        &self.clicks
    }

    /// How far the pointer has moved with a button down since the last frame, in physical pixels.
    pub fn drag(&self, button: Button) -> DVec2 {
        self.drags[button as usize]
    }

    /// How far the mouse has moved since the last frame, in its own units. Unlike the pointer, this goes on while the
    /// pointer is captured.
    pub fn motion(&self) -> DVec2 {
        self.motion
    }

    /// Notches that the wheel has been rolled away from the user since the last frame.
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    /// The fingers on the screen, in the order that they came down, and those that were lifted since the last frame.
    pub fn touches(&self) -> &[Touch] {
        &self.touches.list
    }

    /// What the first two fingers have done since the last frame, if either has moved.
    pub fn pinch(&self) -> Option<Pinch> {
        self.touches.pinch
    }
}
