//! Health, level, kills and the count of enemies, in a strip that is held to the top of the view.

use std::fmt::Display;

use multiplane::shapes::{ItemId, Shape, ShapesLayer};
use multiplane::text::Label;
use multiplane::{Color, Layer, LayerId, Rect, Scene, ViewAnchor};

use crate::art::INK;
use crate::hero::{Hero, MAX_HEALTH};
use crate::horde::Horde;

pub struct Hud {
    layer: LayerId<ShapesLayer>,
    health: Bar,
    level: Bar,
    kills: ItemId<Label>,
    enemies: ItemId<Label>,
    plate: ItemId<Shape>,
    banner: ItemId<Label>,
}

impl Hud {
    pub fn new(scene: &mut Scene) -> Self {
        let mut layer = ShapesLayer::new().with_hud(ViewAnchor::TOP_LEFT);
        layer.add(Shape::rect(Rect::new([0.0, 0.0], [640.0, 18.0])).with_fill(INK));
        let plate = Shape::rounded_rect(Rect::new([245.0, 215.0], [395.0, 235.0]), 4.0);
        Self {
            health: Bar::new(&mut layer, 6.0, Color::rgb(200, 66, 63)),
            level: Bar::new(&mut layer, 112.0, Color::rgb(145, 71, 127)),
            kills: layer.add(caption([540.0, 9.0], 1.0)),
            enemies: layer.add(caption([634.0, 9.0], 1.0)),
            plate: layer.add(plate.with_fill(INK)),
            banner: layer.add(caption([320.0, 225.0], 0.5)),
            layer: scene.add(layer),
        }
    }

    /// Shows a line under the hero. An empty one hides the banner.
    pub fn announce(&self, scene: &mut Scene, text: impl Display) {
        let layer = &mut scene[self.layer];
        layer[self.banner].set_text(text);
        let has_text = !layer[self.banner].text().is_empty();
        layer[self.plate].set_visible(has_text);
    }

    /// A label that is given the text it already has does no work, so all are set on every frame.
    pub fn show(&self, scene: &mut Scene, hero: &Hero, horde: &Horde) {
        let layer = &mut scene[self.layer];
        let health = hero.health.ceil();
        self.health.show(layer, health / MAX_HEALTH, format_args!("Health {health}"));
        self.level.show(layer, hero.progress(), format_args!("Level {}", hero.level));
        layer[self.kills].set_text(format_args!("Kills {}", horde.kills));
        layer[self.enemies].set_text(format_args!("Enemies {}", horde.count()));
    }
}

struct Bar {
    fill: ItemId<Shape>,
    caption: ItemId<Label>,
}

impl Bar {
    fn new(layer: &mut ShapesLayer, left: f64, color: Color) -> Self {
        let track = Self::shape(1.0).with_position([left, 3.0]);
        layer.add(track.clone().with_fill(Color::rgb(58, 52, 84)));
        Self {
            fill: layer.add(track.with_fill(color)),
            caption: layer.add(caption([left + 4.0, 9.0], 0.0)),
        }
    }

    fn show(&self, layer: &mut ShapesLayer, share: f32, text: impl Display) {
        layer[self.fill].reshape(Self::shape(share));
        layer[self.caption].set_text(text);
    }

    fn shape(share: f32) -> Shape {
        Shape::rect(Rect::new([0.0, 0.0], [100.0 * f64::from(share), 12.0]))
    }
}

/// An empty label, centred in height on a position. `anchor` runs from its left end, 0, to its right, 1.
fn caption(position: [f64; 2], anchor: f64) -> Label {
    Label::new("").with_position(position).with_anchor([anchor, 0.5])
}
