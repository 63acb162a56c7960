use nalgebra_glm::DVec2;

use super::{Button, Key};

/// One thing that the player did. Positions are physical pixels from the top left of the window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// The keyboard repeated a key that is held.
    KeyRepeat(Key),
    /// A key was down already when the focus came. It is held, but was not pressed.
    KeyFoundDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// Text was typed, or an input method finished some.
    Text(String),
    /// The last letter is to be erased, as by Backspace.
    Erase,
    /// An input method has this text in hand, in place of what it had. Empty text ends the composition.
    Composition(String),
    /// The pointer is here.
    PointerAt(DVec2),
    /// The pointer left the window.
    PointerLeft,
    /// The mouse itself moved so far, whether or not the pointer could follow.
    Motion(DVec2),
    /// A button of the pointer went down.
    ButtonDown(Button),
    /// A button of the pointer came up.
    ButtonUp(Button),
    /// The wheel was rolled so many notches away from the user.
    Wheel(f64),
    /// The finger with this id is here. An id that is not down yet begins a touch.
    TouchAt(u64, DVec2),
    /// The finger with this id was lifted.
    TouchUp(u64),
    /// The system took over the touch with this id, for a gesture of its own.
    TouchCancelled(u64),
    /// A pinch on a touchpad asks for a zoom by this factor.
    Magnify(f64),
    /// The window gained the keyboard's focus, or lost it.
    Focus(bool),
}
