//! Darkness, and the lamps of the hero and the coins.

use multiplane::formats::ldtk::Level;
use multiplane::glm::DVec2;
use multiplane::lighting::{Lamp, Walls};
use multiplane::*;

pub fn darken(level: &mut Level) {
    let ground = level.find::<GridLayer>("Ground").expect("a layer of tiles");
    level.scene[ground].set_walls(Walls::cells());
    let lighting = level.scene.lighting_mut();
    lighting.ambient = Color::rgb(44, 52, 100);
    lighting.wall_depth = 8.0;
    lighting.quantum = Some(1.0);
}

pub fn place_lamps(level: &mut Level, hero: DVec2) {
    let torch = Lamp::point([hero.x, hero.y - 16.0], 120.0).with_color(Color::rgb(255, 200, 130));
    let mut lamps = vec![torch.with_casts_shadows(true).with_size(3.0)];
    let things = level.find::<CharactersLayer>("Things").expect("a layer of entities");
    for coin in level.data.entities().filter(|entity| entity.class() == "Coin") {
        if coin.character().and_then(|id| level.scene[things].get(id)).is_some() {
            let gold = Color::rgb(255, 210, 90);
            lamps.push(Lamp::point(coin.bounds().center(), 28.0).with_color(gold));
        }
    }
    level.scene.lighting_mut().lamps = lamps;
}
