use nalgebra_glm::DVec2;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::{Button, Key};

/// The keyboard, the pointer and the time that has passed, as one frame finds them.
#[derive(Clone, Debug, Default)]
pub struct Input {
    dt: f64,
    keys: ButtonBits,
    buttons: ButtonBits,
    pointer: Option<DVec2>,
    wheel: f64,
}

/// A bit for each key or button.
#[derive(Clone, Copy, Debug, Default)]
struct ButtonBits {
    down: u128,
    pressed: u128,
}

impl Input {
    /// Seconds since the last frame. At most a quarter, so that nothing leaps after a stall.
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// Whether a key is down. One that was tapped between two frames counts for one frame.
    pub fn is_held(&self, key: Key) -> bool {
        self.keys.is_held(key as u32)
    }

    /// Whether a key went down since the last frame. The keyboard's own repeats do not count.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.keys.was_pressed(key as u32)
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

    /// Notches that the wheel has been rolled away from the user since the last frame.
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    pub(super) fn begin_frame(&mut self, dt: f64) {
        self.dt = dt.min(0.25);
        self.keys.pressed = 0;
        self.buttons.pressed = 0;
        self.wheel = 0.0;
    }

    pub(super) fn record(&mut self, event: &WindowEvent) {
        /// What a touchpad scrolls for one notch of a wheel.
        const PIXELS_A_NOTCH: f64 = 50.0;
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = Key::of(code)
                {
                    self.keys.set(
                        key as u32,
                        event.state.is_pressed(),
                        !(event.repeat || is_synthetic),
                    );
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(button) = Button::of(button) {
                    self.buttons.set(button as u32, state.is_pressed(), true);
                }
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                self.wheel += f64::from(notches)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                self.wheel += by.y / PIXELS_A_NOTCH
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(DVec2::new(position.x, position.y))
            }
            WindowEvent::CursorLeft { .. } if self.buttons.down == 0 => self.pointer = None,
            // The releases will go to another window.
            WindowEvent::Focused(false) => {
                self.keys.down = 0;
                self.buttons.down = 0;
            }
            _ => {}
        }
    }
}

impl ButtonBits {
    fn is_held(self, bit: u32) -> bool {
        (self.down | self.pressed) >> bit & 1 == 1
    }

    fn was_pressed(self, bit: u32) -> bool {
        self.pressed >> bit & 1 == 1
    }

    fn set(&mut self, bit: u32, is_down: bool, is_fresh: bool) {
        self.down = self.down & !(1 << bit) | u128::from(is_down) << bit;
        self.pressed |= u128::from(is_down && is_fresh) << bit;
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
        assert!(input.is_held(Key::F12) && input.was_pressed(Key::F12));
        input.begin_frame(9.0);
        assert!(!input.is_held(Key::F12) && !input.was_pressed(Key::F12) && input.dt() == 0.25);
    }

    #[test]
    fn diagonals_are_no_faster_and_losing_focus_lets_go() {
        let mut input = Input::default();
        [Key::Left, Key::Down].into_iter().for_each(|key| input.keys.set(key as u32, true, false));
        assert!((input.arrows() - DVec2::new(-1.0, 1.0).normalize()).norm() < 1e-12);
        input.record(&WindowEvent::Focused(false));
        assert_eq!(input.arrows(), DVec2::zeros());
    }
}
