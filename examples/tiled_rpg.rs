//! A game's worth of data from two Tiled maps: a spawn point, solid tiles, trees to walk behind, a
//! roof that fades, and stairs in the cottage that lead to the second map. The arrow keys walk.

use std::path::Path;

use multiplane::depth::Role;
use multiplane::glm::{DVec2, vec2};
use multiplane::tiled::{self, Map};
use multiplane::{
    Camera, Character, CharacterId, CharactersLayer, GridLayer, Key, Layer, LayerId, Result, Tile,
    Tileset, Window,
};

const ISLAND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/island");

struct Level {
    map: Map,
    actors: LayerId<CharactersLayer>,
    hero: CharacterId,
}

impl Level {
    fn open(path: &Path, arrival: &str, hero: Tile) -> Result<Self> {
        let mut map = tiled::open(path)?;
        for warning in map.warnings() {
            eprintln!("warning: {warning}");
        }
        // The hero walks among the props, at their place in the stack.
        let props = map.find::<GridLayer>("Props").expect("a layer of props");
        let actors = map.scene.add(CharactersLayer::new().with_order(map.scene[props].order()));
        map.scene.link(props, actors, Role::Upright);
        let feet = map.object(arrival).expect("a point").position();
        let hero = map.scene[actors].add(Character::new(hero).with_position(feet));
        Ok(Self { map, actors, hero })
    }

    fn tile(&self, layer: &str, point: DVec2) -> Option<&Tile> {
        let grid = &self.map.scene[self.map.find::<GridLayer>(layer)?];
        grid.get(grid.cell_at(point))
    }

    fn is_walkable(&self, point: DVec2) -> bool {
        let is_solid =
            |layer| self.map.tile_data(self.tile(layer, point)?)?.properties().bool("solid");
        self.tile("Ground", point).is_some()
            && !["Ground", "Details", "Props"].map(is_solid).contains(&Some(true))
    }
}

fn main() -> Result<()> {
    let sheet = Tileset::open(format!("{ISLAND}/hero.png"), [16, 24])?;
    let mut level = Level::open(&Path::new(ISLAND).join("island.tmx"), "spawn", sheet.tile(0)?)?;
    let mut window = Window::open("tiled_rpg: arrows walk", [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    camera.set_resolution([320, 180]);
    let mut row = 0;

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        // One axis at a time, so that the hero slides along walls.
        let step = input.arrows() * 80.0 * input.dt().min(0.1);
        let mut feet = level.map.scene[level.actors][level.hero].position();
        for step in [vec2(step.x, 0.0), vec2(0.0, step.y)] {
            if [-3.0, 3.0].iter().all(|&side| level.is_walkable(feet + step + vec2(side, -1.0))) {
                feet += step;
            }
        }
        let facing =
            [Key::Down, Key::Left, Key::Right, Key::Up].iter().position(|&key| input.is_held(key));
        row = facing.map_or(row, |row| row as u32);
        let column = facing.map_or(0, |_| (level.map.scene.time() * 8.0) as u32 % 4);
        let hero = &mut level.map.scene[level.actors][level.hero];
        hero.set_position(feet);
        hero.set_tile(sheet.tile_at([column, row])?);

        let map = &mut level.map;
        if let Some((roof, room)) = map.layer("Roof").zip(map.object("indoors")) {
            let fade = if room.contains(feet) { -4.0 } else { 4.0 } * input.dt();
            map.set_opacity("Roof", (roof.opacity() + fade).clamp(0.0, 1.0));
        }
        map.scene.advance(input.dt());
        camera.set_bounds(map.bounds());
        camera.follow(feet, input.dt());
        window.draw(&map.scene, &camera)?;

        let door = map.objects().find(|object| object.class() == "door" && object.contains(feet));
        if let Some((path, arrival)) = door
            .and_then(|door| door.properties().file("map").zip(door.properties().string("arrive")))
        {
            level = Level::open(path, arrival, sheet.tile(0)?)?;
        }
    }
    Ok(())
}
