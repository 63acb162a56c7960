//! The state of the keyboard, the pointer and the touch screen in each frame.
//!
//! A `Window` fills an [`Input`] from its events. A game can also fill one itself, for a replay, a
//! test or a window of its own.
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

/// One frame's input: the keyboard, the pointer, touches, and the time that has passed.
///
/// Events are not lost when a frame is slow. [`presses`](Self::presses), [`clicks`](Self::clicks),
/// [`drag`](Self::drag) and [`text`](Self::text) cover everything since the last frame.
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
    /// Whether the pointer has left the window. Its position is then kept until no button is down.
    is_pointer_outside: bool,
    clicks: Vec<(Button, DVec2)>,
    /// This frame's drag with each button, indexed by [`Button`].
    drags: [DVec2; 3],
    motion: DVec2,
    wheel: f64,
    touches: Touches,
    /// The id of the touch that stands in for the pointer.
    pointing_finger: Option<u64>,
}

impl Input {
    /// The seconds since the last frame, capped at 0.25 so that the game does not leap after a
    /// stall.
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// The events since the last frame, in order. To record a replay, save these and
    /// [`dt`](Self::dt).
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the window has keyboard focus. Losing focus releases every key and button, and
    /// cancels every touch.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Whether a key is down. A key that was pressed and released between two frames counts as held
    /// for one frame.
    pub fn is_held(&self, key: Key) -> bool {
        self.keys.is_held(key as u32)
    }

    /// Whether a key went down since the last frame. Auto-repeat does not count.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.keys.was_pressed(key as u32)
    }

    /// Whether a key went down or auto-repeated since the last frame. Use this to step through a
    /// menu.
    pub fn was_pressed_or_repeated(&self, key: Key) -> bool {
        self.was_pressed(key) || self.events.contains(&Event::KeyRepeat(key))
    }

    /// Whether a key came up since the last frame.
    pub fn was_released(&self, key: Key) -> bool {
        self.keys.was_released(key as u32)
    }

    /// The keys that went down since the last frame, in order, with an entry for each press.
    pub fn presses(&self) -> &[Key] {
        &self.presses
    }

    /// The text typed since the last frame, in the user's keyboard layout and including
    /// auto-repeat. Control characters and shortcuts such as Ctrl+S are left out.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Applies this frame's typing to a text field. In the order that they were typed,
    /// [text](Self::text) is appended to `string`, and each Backspace removes its last `char`.
    pub fn edit_text(&self, string: &mut String) {
        for event in &self.events {
            match event {
                Event::Text(text) => string.push_str(text),
                Event::Erase => _ = string.pop(),
                _ => {}
            }
        }
    }

    /// The uncommitted (preedit) text of an input method, as for Chinese. Show this text at the
    /// caret.
    pub fn composition(&self) -> &str {
        &self.composition
    }

    /// Turns two keys into an axis: -1 while `negative` is held, 1 while `positive` is held, and 0
    /// for both or neither.
    pub fn axis(&self, negative: Key, positive: Key) -> f64 {
        f64::from(i8::from(self.is_held(positive)) - i8::from(self.is_held(negative)))
    }

    /// The direction of the arrow keys, with y down. The length is 0 or 1, on diagonals too.
    pub fn arrows(&self) -> DVec2 {
        DVec2::new(self.axis(Key::Left, Key::Right), self.axis(Key::Up, Key::Down))
            .cap_magnitude(1.0)
    }

    /// The pointer's position, in physical pixels from the top left of the window. This is `None`
    /// when the pointer is outside the window, unless it is dragging.
    ///
    /// A finger that touches the screen when no other is down also acts as the pointer, with the
    /// left button held.
    pub fn pointer(&self) -> Option<DVec2> {
        self.pointer
    }

    /// Whether a button is down. A button that was pressed and released between two frames counts
    /// as held for one frame.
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

    /// The buttons that went down since the last frame, in order, each with the
    /// [pointer's](Self::pointer) position at that moment.
    pub fn clicks(&self) -> &[(Button, DVec2)] {
        &self.clicks
    }

    /// How far the pointer has moved with a button down since the last frame, in physical pixels.
    pub fn drag(&self, button: Button) -> DVec2 {
        self.drags[button as usize]
    }

    /// How far the mouse has moved since the last frame, in the device's raw units. Unlike the
    /// pointer's position, this keeps changing while the pointer is captured.
    pub fn motion(&self) -> DVec2 {
        self.motion
    }

    /// How many notches the wheel has been rolled since the last frame. Positive is away from the
    /// user, and a touchpad gives fractions.
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    /// The fingers on the screen, in the order that they came down. Fingers that were lifted since
    /// the last frame are included.
    pub fn touches(&self) -> &[Touch] {
        &self.touches.list
    }

    /// The pinch gesture since the last frame, if there was one: the movement of the first two
    /// fingers on the screen, or a pinch on a touchpad.
    pub fn pinch(&self) -> Option<Pinch> {
        self.touches.pinch
    }
}
