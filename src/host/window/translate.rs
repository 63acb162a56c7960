//! Translates winit's events into the events that an [`Input`] records.

use std::collections::HashMap;

use nalgebra_glm::DVec2;
use winit::dpi::PhysicalPosition;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{Key as Meaning, KeyLocation, ModifiersState, NamedKey, PhysicalKey};

use crate::input::{Button, Event, Input, Key};

/// The logical pixels that a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 50.0;

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    /// The text that each key typed when it was last pressed with no modifier.
    labels: HashMap<Key, String>,
}

impl Translator {
    pub fn label(&self, key: Key) -> Option<String> {
        self.labels.get(&key).map(|letter| capital(letter))
    }

    pub fn translate(&mut self, event: &WindowEvent, density: f64, input: &mut Input) {
        // Losing the focus ends every touch. A finger that is still down must not return as a new
        // touch.
        if let WindowEvent::Touch(Touch { id, phase: TouchPhase::Moved, .. }) = *event
            && !input.touches().iter().any(|touch| touch.id == id && !touch.has_ended)
        {
            return;
        }
        let mut record = |event| input.record(event);
        let point = |position: PhysicalPosition<f64>| DVec2::new(position.x, position.y);
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                self.translate_key(event, is_synthetic, record)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Ime(Ime::Preedit(ref text, _)) => record(Event::Composition(text.clone())),
            WindowEvent::Ime(Ime::Commit(ref text)) => record(Event::Text(text.clone())),
            WindowEvent::Ime(Ime::Disabled) => record(Event::Composition(String::new())),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Button::Left,
                    MouseButton::Right => Button::Right,
                    MouseButton::Middle => Button::Middle,
                    _ => return,
                };
                record(if state.is_pressed() {
                    Event::ButtonDown(button)
                } else {
                    Event::ButtonUp(button)
                });
            }
            WindowEvent::MouseWheel { delta, .. } => record(Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(by) => by.y / density / PIXELS_A_NOTCH,
            })),
            WindowEvent::CursorMoved { position, .. } => record(Event::PointerAt(point(position))),
            WindowEvent::CursorLeft { .. } => record(Event::PointerLeft),
            WindowEvent::Touch(Touch { id, phase, location, .. }) => record(match phase {
                TouchPhase::Started | TouchPhase::Moved => Event::TouchAt(id, point(location)),
                TouchPhase::Ended => Event::TouchUp(id),
                TouchPhase::Cancelled => Event::TouchCancelled(id),
            }),
            WindowEvent::PinchGesture { delta, .. } if delta > -1.0 => {
                record(Event::Magnify(1.0 + delta))
            }
            WindowEvent::Focused(has_focus) => record(Event::Focus(has_focus)),
            _ => {}
        }
    }

    /// An event `is_synthetic` if it only reports a key that was down when the focus changed.
    fn translate_key(
        &mut self,
        event: &KeyEvent,
        is_synthetic: bool,
        mut record: impl FnMut(Event),
    ) {
        let is_down = event.state.is_pressed();
        if let Some(key) = key_of(event) {
            record(match (is_down, is_synthetic, event.repeat) {
                (false, ..) => Event::KeyUp(key),
                (true, true, _) => Event::KeyFoundDown(key),
                (true, false, true) => Event::KeyRepeat(key),
                (true, false, false) => Event::KeyDown(key),
            });
            // Keypad keys get no label, since theirs would look like those of the main digits.
            if let Meaning::Character(letter) = &event.logical_key
                && is_down
                && self.modifiers.is_empty()
                && event.location == KeyLocation::Standard
            {
                self.labels.insert(key, letter.to_string());
            }
        }
        if !is_down || is_synthetic {
            return;
        }
        // On Android, winit gives no text, so the logical key stands in for it.
        let meant = event.logical_key.to_text().filter(|_| cfg!(target_os = "android"));
        if event.logical_key == Meaning::Named(NamedKey::Backspace) {
            record(Event::Erase);
        } else if let Some(text) = event.text.as_deref().or(meant)
            && !is_shortcut(self.modifiers, text)
        {
            record(Event::Text(text.into()));
        }
    }
}

fn key_of(event: &KeyEvent) -> Option<Key> {
    match event.physical_key {
        _ if cfg!(target_os = "android") && event.logical_key == NamedKey::BrowserBack => {
            Some(Key::Escape)
        }
        PhysicalKey::Code(code) => Key::of(code),
        PhysicalKey::Unidentified(_) => None,
    }
}

/// A letter as it is printed on a key. "ß" stays, since its capital is two letters.
fn capital(letter: &str) -> String {
    let capital = letter.to_uppercase();
    if capital.chars().count() == letter.chars().count() { capital } else { letter.into() }
}

/// Whether a key that would type `text` is a shortcut with these modifiers. winit reports the "s"
/// of Ctrl+S as text.
fn is_shortcut(modifiers: ModifiersState, text: &str) -> bool {
    // Windows reports AltGr as Ctrl+Alt, and a Mac types symbols with Option. A browser may be on
    // either.
    let has_alt_gr = cfg!(any(windows, target_arch = "wasm32"));
    let has_option = cfg!(any(target_vendor = "apple", target_arch = "wasm32"));
    let alt_types = if modifiers.control_key() { has_alt_gr } else { has_option };
    let is_sign = !text.chars().all(|letter| letter.is_ascii_alphanumeric());
    let is_typed_with_alt = alt_types && is_sign;
    modifiers.super_key()
        || if modifiers.alt_key() { !is_typed_with_alt } else { modifiers.control_key() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finger_that_outlasts_the_focus_makes_no_second_click() {
        let finger = |phase| {
            let location = PhysicalPosition::new(1.0, 1.0);
            WindowEvent::Touch(Touch {
                device_id: winit::event::DeviceId::dummy(),
                phase,
                location,
                force: None,
                id: 1,
            })
        };
        let mut input = Input::default();
        for event in
            [finger(TouchPhase::Started), WindowEvent::Focused(false), finger(TouchPhase::Moved)]
        {
            Translator::default().translate(&event, 1.0, &mut input);
        }
        assert_eq!(input.clicks().len(), 1);
    }

    #[test]
    fn an_input_methods_text_arrives_once_it_is_committed() {
        let mut input = Input::default();
        let steps = [
            Ime::Preedit("ni".into(), None),
            Ime::Preedit(String::new(), None),
            Ime::Commit("你".into()),
        ];
        let seen = steps.map(|step| {
            Translator::default().translate(&WindowEvent::Ime(step), 1.0, &mut input);
            let frame = input.take_frame(0.0);
            format!("{}|{}", frame.text(), frame.composition())
        });
        assert_eq!(seen, ["|ni", "|", "你|"]);
    }
}
