use nalgebra_glm::DVec2;
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key as Meaning, NamedKey, PhysicalKey};

use super::{Button, Key};

/// The keyboard, the pointer and the time that has passed, as one frame finds them.
///
/// However long a frame takes, all that happened during it is here: see [`presses`](Self::presses),
/// [`clicks`](Self::clicks), [`drag`](Self::drag) and [`text`](Self::text).
#[derive(Clone, Debug, Default)]
pub struct Input {
    dt: f64,
    has_focus: bool,
    keys: ButtonBits,
    buttons: ButtonBits,
    pointer: Option<DVec2>,
    wheel: f64,
    presses: Vec<Key>,
    clicks: Vec<(Button, DVec2)>,
    /// By button.
    drags: [DVec2; 3],
    text: String,
    /// For each stroke of Backspace, how long `text` was.
    backspaces: Vec<usize>,
}

/// A bit for each key or button.
#[derive(Clone, Copy, Debug, Default)]
struct ButtonBits {
    down: u128,
    pressed: u128,
    released: u128,
}

impl Input {
    /// Seconds since the last frame. At most a quarter, so that nothing leaps after a stall.
    pub fn dt(&self) -> f64 {
        self.dt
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

    /// Whether a key came up since the last frame.
    pub fn was_released(&self, key: Key) -> bool {
        self.keys.was_released(key as u32)
    }

    /// Each time that a key went down since the last frame, in order.
    pub fn presses(&self) -> &[Key] {
        &self.presses
    }

    /// What has been typed since the last frame, in the user's layout and with the keyboard's own
    /// repeats. It has no control characters. Input methods, as for Chinese, are not used.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds the [text](Self::text) to a string, and takes a `char` off its end for each Backspace,
    /// in the order that they were typed.
    pub fn edit_text(&self, string: &mut String) {
        let mut start = 0;
        for &end in &self.backspaces {
            string.push_str(&self.text[start..end]);
            string.pop();
            start = end;
        }
        string.push_str(&self.text[start..]);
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

    /// Notches that the wheel has been rolled away from the user since the last frame.
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    /// Returns all that has been recorded, and keeps what is still so.
    pub(super) fn take_frame(&mut self, dt: f64) -> Self {
        let next = Self {
            has_focus: self.has_focus,
            keys: ButtonBits { down: self.keys.down, ..ButtonBits::default() },
            buttons: ButtonBits { down: self.buttons.down, ..ButtonBits::default() },
            pointer: self.pointer,
            ..Self::default()
        };
        Self { dt: dt.min(0.25), ..std::mem::replace(self, next) }
    }

    pub(super) fn record(&mut self, event: &WindowEvent) {
        /// What a touchpad scrolls for one notch of a wheel.
        const PIXELS_A_NOTCH: f64 = 50.0;
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                self.record_key(event, is_synthetic)
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let Some(button) = Button::of(button) else { return };
                self.buttons.set(button as u32, state.is_pressed(), true);
                if let Some(pointer) = self.pointer.filter(|_| state.is_pressed()) {
                    self.clicks.push((button, pointer));
                }
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                self.wheel += f64::from(notches);
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                self.wheel += by.y / PIXELS_A_NOTCH;
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.move_pointer(DVec2::new(position.x, position.y))
            }
            WindowEvent::CursorLeft { .. } if self.buttons.down == 0 => self.pointer = None,
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                if !has_focus {
                    // The real releases will go to another window.
                    self.keys.release_all();
                    self.buttons.release_all();
                }
            }
            _ => {}
        }
    }

    /// An event `is_synthetic` if it only reports a key that was down when the focus changed.
    fn record_key(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let is_down = event.state.is_pressed();
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = Key::of(code)
        {
            let is_fresh = !(event.repeat || is_synthetic);
            self.keys.set(key as u32, is_down, is_fresh);
            if is_down && is_fresh {
                self.presses.push(key);
            }
        }
        if !is_down || is_synthetic {
            return;
        }
        if event.logical_key == Meaning::Named(NamedKey::Backspace) {
            self.backspaces.push(self.text.len());
        } else if !self.is_shortcut() {
            let text = event.text.as_deref().unwrap_or_default();
            self.text.extend(text.chars().filter(|letter| !letter.is_control()));
        }
    }

    /// winit gives the letter of Ctrl+S as text. With Alt too it is how Windows spells AltGr.
    fn is_shortcut(&self) -> bool {
        let is_down = |keys: [Key; 2]| keys.iter().any(|&key| self.keys.is_down(key as u32));
        is_down([Key::ControlLeft, Key::ControlRight]) && !is_down([Key::AltLeft, Key::AltRight])
    }

    fn move_pointer(&mut self, to: DVec2) {
        let step = to - self.pointer.replace(to).unwrap_or(to);
        for (button, drag) in (0..).zip(&mut self.drags) {
            if self.buttons.is_down(button) {
                *drag += step;
            }
        }
    }
}

impl ButtonBits {
    fn is_down(self, bit: u32) -> bool {
        self.down >> bit & 1 == 1
    }

    fn is_held(self, bit: u32) -> bool {
        self.is_down(bit) || self.was_pressed(bit)
    }

    fn was_pressed(self, bit: u32) -> bool {
        self.pressed >> bit & 1 == 1
    }

    fn was_released(self, bit: u32) -> bool {
        self.released >> bit & 1 == 1
    }

    fn set(&mut self, bit: u32, is_down: bool, is_fresh: bool) {
        self.released |= u128::from(self.is_down(bit) && !is_down) << bit;
        self.pressed |= u128::from(is_down && is_fresh) << bit;
        self.down = self.down & !(1 << bit) | u128::from(is_down) << bit;
    }

    fn release_all(&mut self) {
        self.released |= std::mem::take(&mut self.down);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_frames_counts_for_one_frame() {
        let mut input = Input::default();
        input.keys.set(Key::F12 as u32, true, true);
        input.keys.set(Key::F12 as u32, false, true);
        let frame = input.take_frame(9.0);
        assert!(
            frame.is_held(Key::F12) && frame.was_pressed(Key::F12) && frame.was_released(Key::F12)
        );
        assert_eq!(frame.dt(), 0.25);
        let frame = input.take_frame(0.0);
        assert!(
            !frame.is_held(Key::F12)
                && !frame.was_pressed(Key::F12)
                && !frame.was_released(Key::F12)
        );
    }

    #[test]
    fn diagonals_are_no_faster_and_losing_focus_lets_go() {
        let mut input = Input::default();
        input.keys.set(Key::Left as u32, true, false);
        input.keys.set(Key::Down as u32, true, false);
        assert!((input.arrows() - DVec2::new(-1.0, 1.0).normalize()).norm() < 1e-12);
        input.record(&WindowEvent::Focused(false));
        assert!(input.arrows() == DVec2::zeros() && input.was_released(Key::Left));
    }
}
