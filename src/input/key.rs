use std::fmt;
use std::str::FromStr;

use crate::base::{Error, ErrorKind, Result};

/// Declares [`Key`] beside the winit code of each.
macro_rules! keys {
    ($($key:ident $(= $code:ident)?),* $(,)?) => {
        /// A physical key, named for its position on a US keyboard. So W, A, S and D sit together
        /// on any layout.
        ///
        /// A key prints as its [name](Self::name), and parses from that name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// The name of the key's variant, such as `"ShiftLeft"`. Names are stable between
            /// releases, so a game can save its key bindings by name.
            pub const fn name(self) -> &'static str {
                [$(stringify!($key)),*][self as usize]
            }

            #[cfg(feature = "window")]
            pub(crate) fn of(code: winit::keyboard::KeyCode) -> Option<Self> {
                match code {
                    $(keys!(@code $key $($code)?) => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
    (@code $key:ident) => { winit::keyboard::KeyCode::$key };
    (@code $key:ident $code:ident) => { winit::keyboard::KeyCode::$code };
}

keys! {
    Left = ArrowLeft, Right = ArrowRight, Up = ArrowUp, Down = ArrowDown,
    Escape, Enter, Space, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
    ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight,
    A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI,
    J = KeyJ, K = KeyK, L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR,
    S = KeyS, T = KeyT, U = KeyU, V = KeyV, W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Backquote, Comma, Period, Slash,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    SuperLeft, SuperRight, CapsLock, NumLock, ScrollLock, PrintScreen, Pause, ContextMenu,
    IntlBackslash, IntlRo, IntlYen,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadComma, NumpadEqual, NumpadEnter,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Parses a key's [name](Key::name), ignoring case.
impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let key = Self::ALL.iter().find(|key| key.name().eq_ignore_ascii_case(name));
        key.copied().ok_or_else(|| {
            Error::new(ErrorKind::Argument, format_args!("no key is named \"{name}\""))
        })
    }
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The middle button, which is usually the wheel.
    Middle,
}
