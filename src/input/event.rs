use nalgebra_glm::DVec2;

use super::{Button, Key};

/// One input event. Positions are in physical pixels from the top left of the window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// The keyboard repeated a key that is held.
    KeyRepeat(Key),
    /// A key was already down when the window gained focus. The key counts as held, but not as
    /// pressed.
    KeyFoundDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// Text was typed, or an input method committed some.
    Text(String),
    /// The last character of the typed text should be erased, as by Backspace.
    Erase,
    /// An input method's uncommitted (preedit) text changed to this. Empty text ends the
    /// composition.
    Composition(String),
    /// The pointer moved to this position.
    PointerAt(DVec2),
    /// The pointer left the window.
    PointerLeft,
    /// The mouse moved by this much, in the device's raw units, even if the pointer could not move.
    Motion(DVec2),
    /// A button of the pointer went down.
    ButtonDown(Button),
    /// A button of the pointer came up.
    ButtonUp(Button),
    /// The wheel was rolled by this many notches. Positive is away from the user.
    Wheel(f64),
    /// The finger with this id is at this position. An id that is not down yet begins a touch.
    TouchAt(u64, DVec2),
    /// The finger with this id was lifted.
    TouchUp(u64),
    /// The system took over the touch with this id, for a gesture of its own.
    TouchCancelled(u64),
    /// A pinch on a touchpad asks for a zoom by this factor.
    Magnify(f64),
    /// The window gained keyboard focus (`true`) or lost it (`false`).
    Focus(bool),
}
