//! Two players in one scene, each with a camera, and a minimap. One has WASD, and the other the
//! arrows.

use multiplane::depth::Role;
use multiplane::glm::vec2;
use multiplane::{
    Camera, Character, CharactersLayer, Color, GridLayer, Key, Layer, Result, Scene, Tileset,
    Window, tiled,
};

const ISLAND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/island");

fn main() -> Result<()> {
    let mut map = tiled::open(format!("{ISLAND}/island.tmx"))?;
    let bounds = map.bounds();
    let spawn = map.object("spawn").expect("a spawn point").position();
    let [ground, props] =
        ["Ground", "Props"].map(|name| map.find::<GridLayer>(name).expect("a tile layer"));
    let clouds = map.scene[map.find::<multiplane::AnyLayer>("Clouds").expect("clouds")].order();
    let scene = &mut map.scene;
    let actors = scene.add(CharactersLayer::new().with_order(scene[props].order()));
    scene.link(props, actors, Role::Upright);

    let mut window = Window::open("split screen: WASD and the arrows", [1280, 720])?;
    let mut players = Vec::new();
    for (sheet, keys, start) in [
        ("friend.png", [Key::A, Key::D, Key::W, Key::S], spawn),
        ("hero.png", [Key::Left, Key::Right, Key::Up, Key::Down], spawn + vec2(330.0, 0.0)),
    ] {
        let sheet = Tileset::open(format!("{ISLAND}/{sheet}"), [16, 24])?;
        let id = scene[actors].add(Character::new(sheet.tile(0)?).with_position(start));
        let mut camera = Camera::new(window.viewport());
        camera.set_zoom(3.0);
        camera.set_bounds(bounds);
        players.push((id, sheet, keys, camera));
    }
    let mut frame = Scene::new();
    frame.set_background(Color::BLACK);

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        scene.advance(input.dt());
        let whole = window.viewport();
        let size = whole.size();
        for (side, (id, sheet, [left, right, up, down], camera)) in (0..).zip(&mut players) {
            let way = vec2(input.axis(*left, *right), input.axis(*up, *down)).cap_magnitude(1.0);
            let feet = scene[actors][*id].position() + way * 80.0 * input.dt();
            if way.norm() > 0.0 && scene[ground].get(scene[ground].cell_at(feet)).is_some() {
                let row = if way.x == 0.0 {
                    3 * u32::from(way.y < 0.0)
                } else {
                    1 + u32::from(way.x > 0.0)
                };
                let step = sheet.tile_at([(scene.time() * 8.0) as u32 % 4, row])?;
                scene[actors][*id].set_tile(step);
                scene[actors][*id].set_position(feet);
            }
            let half = (size.x / 2).saturating_sub(2);
            camera.set_viewport(whole.part([side * (size.x - half) as i32, 0], [half, size.y]));
            camera.follow(scene[actors][*id].position(), input.dt());
        }
        for (.., camera) in &players {
            window.draw(scene, camera)?;
        }

        // The whole island at a quarter of its size, in a frame, and without the clouds.
        let small = bounds.size() / 4.0;
        let corner = [(whole.logical_size().x - small.x) / 2.0 - 4.0, 12.0];
        let border = whole.logical_part(corner, small.add_scalar(8.0));
        let mut minimap = Camera::new(border.logical_part([4.0, 4.0], small));
        minimap.set_zoom(0.25);
        minimap.set_position(bounds.center());
        window.draw(&frame, &Camera::new(border))?;
        window.draw_range(scene, &minimap, ..clouds)?;
    }
    Ok(())
}
