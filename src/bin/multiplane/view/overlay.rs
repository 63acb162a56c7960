//! All that the viewer draws over a map.

use multiplane::shapes::ShapesLayer;
use multiplane::text::Font;

use multiplane::{Camera, Input, Key, LayerId, Result, Scene, Window};

use super::guides::Guides;
use super::panels::{self, Theme};
use super::{KEYS, inspector};
use crate::content::{Content, Data};

pub struct Overlay {
    scene: Scene,
    layer: LayerId<ShapesLayer>,
    theme: Theme,
    shows_grid: bool,
    shows_objects: bool,
    shows_collisions: bool,
    shows_help: bool,
    /// Why the last save could not be loaded.
    pub error: Option<String>,
    /// For a sprite: a description of the clip that is playing, and the number of its frame.
    pub playing: Option<(String, usize)>,
}

impl Overlay {
    pub fn new(fonts: &[Font]) -> Self {
        let mut scene = Scene::new();
        let font = font_from(fonts);
        Self {
            layer: scene.add(ShapesLayer::new()),
            scene,
            theme: Theme { font, unit: 1.0, screen: Default::default() },
            shows_grid: false,
            shows_objects: false,
            shows_collisions: false,
            shows_help: false,
            error: None,
            playing: None,
        }
    }

    pub fn set_fonts(&mut self, fonts: &[Font]) {
        self.theme.font = font_from(fonts);
    }

    pub fn update(&mut self, input: &Input) {
        for key in input.presses() {
            match key {
                Key::G => self.shows_grid ^= true,
                Key::O => self.shows_objects ^= true,
                Key::C => self.shows_collisions ^= true,
                Key::H | Key::F1 => self.shows_help ^= true,
                _ => {}
            }
        }
    }

    /// Draws the overlay. `layers` is the list of layers that the help panel shows.
    pub fn draw(
        &mut self,
        window: &mut Window,
        input: &Input,
        content: &Content,
        camera: &Camera,
        layers: &impl ToString,
    ) -> Result<()> {
        self.theme.unit = (2.0 * window.viewport().density()).round();
        self.theme.screen = window.viewport().rect().size();
        let theme = &self.theme;
        let out = &mut self.scene[self.layer];
        out.clear();
        let view = content.scene().view_at(1.0, camera).visible_rect();
        let mut guides = Guides { scene: content.scene(), camera, theme, out };
        let mut parts = content.parts();
        if parts.len() > 1 {
            parts.retain(|(data, _)| data.bounds().grown(view.size()).overlaps(&view));
        }
        for (data, origin) in parts {
            if self.shows_grid {
                guides.add_grid(data, origin);
            }
            match data {
                Data::Map(map) if self.shows_collisions => guides.add_collisions(map),
                Data::Level(level) if self.shows_collisions => guides.add_values(level, origin),
                _ => {}
            }
            match data {
                Data::Map(map) if self.shows_objects => guides.add_objects(map),
                Data::Level(level) if self.shows_objects => guides.add_entities(level),
                _ => {}
            }
        }
        if let (Content::Sprite(sheet, _), Some((clip, frame))) = (content, &self.playing) {
            if self.shows_objects {
                guides.add_slices(sheet, *frame);
            }
            let text = format!("{clip}\nframe {frame} {}", sheet.frames()[*frame].name());
            theme.add_panel(text.trim_end(), [0.0, 0.0], panels::PLAIN, out);
        }
        if let Some(pointer) = input.pointer() {
            theme.add_panel(
                &inspector::describe(content, camera, pointer),
                [0.0, 1.0],
                panels::PLAIN,
                out,
            );
        }
        if self.shows_help {
            let keys = KEYS.map(|(keys, action)| format!("{keys}: {action}")).join("\n");
            let layers = layers.to_string();
            let layers: Vec<_> = layers.lines().take(10).map(str::trim_start).collect();
            theme.add_panel(
                &format!("{keys}\n\n{}", layers.join("\n")),
                [1.0, 1.0],
                panels::PLAIN,
                out,
            );
        } else {
            theme.add_panel("H: help", [1.0, 1.0], panels::PLAIN, out);
        }
        if let Some(error) = &self.error {
            theme.add_panel(
                &format!("{error}\nThis is the last good save."),
                [0.5, 0.0],
                panels::ALARM,
                out,
            );
        }
        window.draw(&self.scene, &Camera::new(window.viewport().with_density(1.0))).map(drop)
    }
}

fn font_from(fallbacks: &[Font]) -> Font {
    fallbacks.iter().fold(Font::default(), Font::with_fallback)
}
