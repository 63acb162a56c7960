//! An invisible `<input>` at the game's caret. A browser offers an input method or a phone's
//! keyboard to such an element, but not to a canvas.
//!
//! While the field has the focus, it forwards ordinary key events to the canvas, where winit turns
//! them into text. The field itself reports any other text, such as a composed word or a paste.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::wasm_bindgen::JsCast;
use web_sys::{
    CompositionEvent, HtmlCanvasElement, HtmlInputElement, InputEvent, KeyboardEvent,
    KeyboardEventInit,
};

use super::listener::Listener;
use super::page;
use crate::base::Rect;
use crate::input::Event;

/// With a font under 16 pixels, a phone would zoom the page in on the field.
const STYLE: &str = "position: fixed; width: 1px; padding: 0; border: 0; opacity: 0; pointer-events: none; font-size: 16px";
/// The `keyCode` of a key that an input method has taken.
const TAKEN_KEY: u32 = 229;

pub(super) struct TextField {
    input: HtmlInputElement,
    canvas: HtmlCanvasElement,
    caret: Option<Rect>,
    events: Rc<RefCell<Vec<Event>>>,
    _listeners: Vec<Listener>,
}

impl TextField {
    pub fn new(canvas: &HtmlCanvasElement) -> Option<Self> {
        let input: HtmlInputElement = page::add("input", STYLE)?.unchecked_into();
        input.set_attribute("autocapitalize", "off").ok()?;
        input.set_tab_index(-1);
        let events = Rc::new(RefCell::new(Vec::new()));
        let names =
            ["keydown", "keyup", "compositionupdate", "compositionend", "input", "focus", "blur"];
        let listeners = names.map(|name| {
            let field = input.clone();
            let canvas = canvas.clone();
            let events = events.clone();
            Listener::new(&input, name, move |event| {
                let translated = translate(&event, &field, &canvas);
                events.borrow_mut().extend(translated);
            })
        });
        Some(Self {
            input,
            canvas: canvas.clone(),
            caret: None,
            events,
            _listeners: listeners.into(),
        })
    }

    pub fn set_caret(&mut self, caret: Option<Rect>, density: f64) {
        let has_moved = std::mem::replace(&mut self.caret, caret) != caret;
        let Some(caret) = caret else {
            if self.has_focus() {
                _ = self.canvas.focus();
            }
            return;
        };
        if has_moved {
            let frame = self.canvas.get_bounding_client_rect();
            let left = (frame.x() + caret.min.x / density) as i32;
            let top = (frame.y() + caret.min.y / density) as i32;
            let height = (caret.size().y / density) as i32;
            let style = format!("{STYLE}; left: {left}px; top: {top}px; height: {height}px");
            _ = self.input.set_attribute("style", &style);
        }
        self.keep_focus();
    }

    pub fn has_focus(&self) -> bool {
        self.input.matches(":focus") == Ok(true)
    }

    pub fn take_events(&self) -> Vec<Event> {
        self.keep_focus();
        self.events.take()
    }

    /// Takes the focus back from the canvas. A click moves it there, although the player is still
    /// typing.
    fn keep_focus(&self) {
        if self.caret.is_some() && self.canvas.matches(":focus") == Ok(true) {
            _ = self.input.focus();
        }
    }
}

impl Drop for TextField {
    fn drop(&mut self) {
        self.input.remove();
    }
}

fn translate(
    event: &web_sys::Event,
    field: &HtmlInputElement,
    canvas: &HtmlCanvasElement,
) -> Vec<Event> {
    let take_text = || {
        let text = field.value();
        field.set_value("");
        vec![Event::Composition(String::new()), Event::Text(text)]
    };
    match event.type_().as_str() {
        "keydown" | "keyup" => {
            pass_on(event.unchecked_ref(), canvas);
            Vec::new()
        }
        "compositionupdate" => {
            vec![Event::Composition(
                event.unchecked_ref::<CompositionEvent>().data().unwrap_or_default(),
            )]
        }
        "compositionend" => take_text(),
        "input" if !event.unchecked_ref::<InputEvent>().is_composing() => take_text(),
        "focus" => vec![Event::Focus(true)],
        "blur" => {
            let next = event.unchecked_ref::<web_sys::FocusEvent>().related_target();
            let stays_in_game = next.as_ref() == Some(canvas.as_ref());
            Vec::from_iter((!stays_in_game).then_some(Event::Focus(false)))
        }
        _ => Vec::new(),
    }
}

fn pass_on(event: &KeyboardEvent, canvas: &HtmlCanvasElement) {
    let is_down = event.type_() == "keydown";
    if is_down && (event.is_composing() || event.key_code() == TAKEN_KEY || event.key() == "Dead") {
        return;
    }
    // Ctrl+V must reach the field, to paste. Ctrl+Alt is no shortcut: it is how Windows reports
    // AltGr.
    if !(event.meta_key() || (event.ctrl_key() && !event.alt_key())) {
        event.prevent_default();
    }
    let copy = KeyboardEventInit::new();
    copy.set_key(&event.key());
    copy.set_code(&event.code());
    copy.set_location(event.location());
    copy.set_repeat(event.repeat());
    copy.set_shift_key(event.shift_key());
    copy.set_ctrl_key(event.ctrl_key());
    copy.set_alt_key(event.alt_key());
    copy.set_meta_key(event.meta_key());
    if let Ok(copy) = KeyboardEvent::new_with_keyboard_event_init_dict(&event.type_(), &copy) {
        _ = canvas.dispatch_event(&copy);
    }
}
