//! egui over a multiplane `Window`: its input goes in, and its triangles are painted on top. Copy this file as it is.

use std::error::Error;
use std::sync::Arc;

use egui::{Modifiers, PointerButton, Pos2};
use egui_glow::{Painter, glow};
use multiplane::glm::DVec2;
use multiplane::input::Event;
use multiplane::{Button, Convert, Input, Key, Rect, Window};

pub struct Overlay {
    pub context: egui::Context,
    painter: Painter,
    time: f64,
    /// In egui's points.
    pointer: Pos2,
}

impl Overlay {
    pub fn new(window: &Window) -> Result<Self, Box<dyn Error>> {
        // SAFETY: the window's context is current, as it is in every frame.
        let gl = unsafe {
            glow::Context::from_loader_function_cstr(|name| window.get_proc_address(name))
        };
        let painter = Painter::new(Arc::new(gl), "", None, false)?;
        Ok(Self { context: egui::Context::default(), painter, time: 0.0, pointer: Pos2::ZERO })
    }

    /// Call it last in a frame.
    pub fn show(&mut self, window: &mut Window, input: &Input, add: impl FnMut(&mut egui::Ui)) {
        let viewport = window.viewport();
        self.time += input.dt();
        let size = viewport.size().cast::<f64>().to::<[f32; 2]>();
        let pixels_per_point = viewport.density() as f32 * self.context.zoom_factor();
        let mut raw = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Pos2::ZERO,
                egui::Vec2::from(size) / pixels_per_point,
            )),
            time: Some(self.time),
            focused: input.has_focus(),
            ..Default::default()
        };
        let own = raw.viewports.entry(raw.viewport_id).or_default();
        own.native_pixels_per_point = Some(viewport.density() as f32);
        let modifiers = modifiers(input);
        raw.events.push(egui::Event::ModifiersChanged(modifiers));
        raw.events.extend(
            input
                .events()
                .iter()
                .filter_map(|event| self.translate(event, modifiers, pixels_per_point)),
        );

        let mut output = self.context.run_ui(raw, add);
        window.set_text_caret(output.platform_output.ime.map(|field| {
            let caret = field.cursor_rect * output.pixels_per_point;
            Rect::new(<[f32; 2]>::from(caret.min), <[f32; 2]>::from(caret.max))
        }));
        let triangles = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint_and_update_textures(
            viewport.size().into(),
            output.pixels_per_point,
            &triangles,
            &mut output.textures_delta,
        );
    }

    fn translate(
        &mut self,
        event: &Event,
        modifiers: Modifiers,
        pixels_per_point: f32,
    ) -> Option<egui::Event> {
        let point = |at: DVec2| Pos2::from(at.to::<[f32; 2]>()) / pixels_per_point;
        Some(match *event {
            Event::PointerAt(at) => {
                self.pointer = point(at);
                egui::Event::PointerMoved(self.pointer)
            }
            Event::PointerLeft => egui::Event::PointerGone,
            Event::ButtonDown(button) | Event::ButtonUp(button) => egui::Event::PointerButton {
                pos: self.pointer,
                button: match button {
                    Button::Left => PointerButton::Primary,
                    Button::Right => PointerButton::Secondary,
                    _ => PointerButton::Middle,
                },
                pressed: matches!(event, Event::ButtonDown(_)),
                modifiers,
            },
            Event::Wheel(notches) => egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: egui::vec2(0.0, notches as f32),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers,
            },
            Event::KeyDown(key) | Event::KeyRepeat(key) | Event::KeyUp(key) => egui::Event::Key {
                key: egui::Key::from_name(key.name())?,
                physical_key: None,
                pressed: !matches!(event, Event::KeyUp(_)),
                repeat: matches!(event, Event::KeyRepeat(_)),
                modifiers,
            },
            Event::Text(ref text) => egui::Event::Text(text.clone()),
            Event::Focus(has_focus) => egui::Event::WindowFocused(has_focus),
            _ => return None,
        })
    }
}

/// A game is dropped before its window, so the context is still there.
impl Drop for Overlay {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}

fn modifiers(input: &Input) -> Modifiers {
    let either = |keys: [Key; 2]| keys.into_iter().any(|key| input.is_held(key));
    let ctrl = either([Key::ControlLeft, Key::ControlRight]);
    let mac_cmd = cfg!(target_os = "macos") && either([Key::SuperLeft, Key::SuperRight]);
    Modifiers {
        alt: either([Key::AltLeft, Key::AltRight]),
        shift: either([Key::ShiftLeft, Key::ShiftRight]),
        command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
        ctrl,
        mac_cmd,
    }
}
