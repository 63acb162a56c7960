//! Fills an [`Input`] from events.

use nalgebra_glm::DVec2;

use super::{Button, Event, Input};

/// The cap on a frame's `dt`, in seconds.
const MAX_DT: f64 = 0.25;

impl Input {
    /// Adds an event to the frame that is being recorded.
    pub fn record(&mut self, mut event: Event) {
        if let Event::Text(text) = &mut event {
            text.retain(|letter| !letter.is_control());
            if text.is_empty() {
                return;
            }
        }
        self.apply(&event);
        self.events.push(event);
    }

    /// Ends the frame that is being recorded, and returns it as a frame that took `dt` seconds.
    /// `dt` is clamped to between 0 and 0.25. Keys, buttons and fingers that are still down carry
    /// over to the next frame.
    pub fn take_frame(&mut self, dt: f64) -> Self {
        let is_pointer_gone = self.is_pointer_outside && !self.buttons.is_any_down();
        let next = Self {
            has_focus: self.has_focus,
            keys: self.keys.carried_over(),
            composition: self.composition.clone(),
            buttons: self.buttons.carried_over(),
            pointer: self.pointer.filter(|_| !is_pointer_gone),
            is_pointer_outside: self.is_pointer_outside,
            touches: self.touches.carried_over(),
            pointing_finger: self.pointing_finger,
            ..Self::default()
        };
        let dt = if dt > 0.0 { dt.min(MAX_DT) } else { 0.0 };
        Self { dt, ..std::mem::replace(self, next) }
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(key) => {
                self.keys.press(key as u32);
                self.presses.push(key);
            }
            Event::KeyRepeat(key) | Event::KeyFoundDown(key) => self.keys.hold(key as u32),
            Event::KeyUp(key) => self.keys.release(key as u32),
            Event::Text(ref text) => self.text.push_str(text),
            Event::Erase => {}
            Event::Composition(ref text) => self.composition.clone_from(text),
            Event::PointerAt(position) => self.move_pointer(position),
            Event::PointerLeft if self.buttons.is_any_down() => self.is_pointer_outside = true,
            Event::PointerLeft => self.pointer = None,
            Event::Motion(step) => self.motion += step,
            Event::ButtonDown(button) => {
                self.buttons.press(button as u32);
                self.clicks.extend(self.pointer.map(|pointer| (button, pointer)));
            }
            Event::ButtonUp(button) => self.buttons.release(button as u32),
            Event::Wheel(notches) => self.wheel += notches,
            Event::TouchAt(id, position) => self.place_finger(id, position),
            Event::TouchUp(id) => self.lift_finger(id, false),
            Event::TouchCancelled(id) => self.lift_finger(id, true),
            Event::Magnify(factor) => {
                self.touches.pinch_about(self.pointer.unwrap_or_default()).zoom *= factor;
            }
            Event::Focus(true) => self.has_focus = true,
            Event::Focus(false) => self.let_go(),
        }
    }

    fn move_pointer(&mut self, to: DVec2) {
        self.is_pointer_outside = false;
        let step = to - self.pointer.replace(to).unwrap_or(to);
        for (button, drag) in (0..).zip(&mut self.drags) {
            if self.buttons.is_down(button) {
                *drag += step;
            }
        }
    }

    fn place_finger(&mut self, id: u64, position: DVec2) {
        let has_begun = self.touches.place(id, position);
        if has_begun && self.touches.down().count() == 1 {
            self.pointing_finger = Some(id);
            self.move_pointer(position);
            self.apply(&Event::ButtonDown(Button::Left));
        } else if self.pointing_finger == Some(id) {
            self.move_pointer(position);
        }
    }

    fn lift_finger(&mut self, id: u64, is_cancelled: bool) {
        self.touches.end(id, is_cancelled);
        if self.pointing_finger.take_if(|pointing| *pointing == id).is_some() {
            self.buttons.release(Button::Left as u32);
            // The pointer stays for this frame, so that a game can see where a tap ended.
            self.is_pointer_outside = true;
        }
    }

    /// Releases everything when focus is lost, since the real releases go to another window.
    fn let_go(&mut self) {
        self.has_focus = false;
        self.keys.release_all();
        self.buttons.release_all();
        self.composition.clear();
        for id in self.touches.down().map(|touch| touch.id).collect::<Vec<_>>() {
            self.lift_finger(id, true);
        }
    }
}
