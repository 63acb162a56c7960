//! Coins to collect, their count, and the hero's name.

use multiplane::formats::ldtk::Level;
use multiplane::glm::DVec2;
use multiplane::shapes::ItemId;
use multiplane::text::Label;
use multiplane::*;

pub struct Coins {
    count: u32,
    names: LayerId<ShapesLayer>,
    name: ItemId<Label>,
    hud: LayerId<ShapesLayer>,
    counter: ItemId<Label>,
}

impl Coins {
    pub fn new(level: &mut Level) -> Self {
        let label = |text| Label::new(text).with_outline(Color::BLACK);
        let names = level.scene.add(ShapesLayer::new().with_lit(false));
        let name = level.scene[names].add(label("Robin").with_anchor([0.5, 1.0]));
        let hud = level.scene.add(ShapesLayer::new().with_hud(ViewAnchor::TOP_LEFT));
        let counter = level.scene[hud].add(label("").with_position([4.0, 2.0]));
        Self { count: 0, names, name, hud, counter }
    }

    pub fn collect(&mut self, level: &mut Level, hero: DVec2) {
        let things = level.find::<CharactersLayer>("Things").expect("a layer of entities");
        for coin in level.data.entities().filter(|entity| entity.class() == "Coin") {
            let is_near = (coin.position() - hero).norm() < 14.0;
            if is_near && coin.character().and_then(|id| level.scene[things].remove(id)).is_some() {
                self.count += 1;
            }
        }
        level.scene[self.names][self.name].set_position([hero.x, hero.y - 28.0]);
        level.scene[self.hud][self.counter].set_text(format_args!("Coins: {}", self.count));
    }
}
