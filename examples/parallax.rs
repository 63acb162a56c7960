//! A still sky, slow hills, the player, and a foreground that is quicker than the ground.
//!
//! Left and right walk, up and down zoom, Q and E rotate.

mod valley;

use multiplane::{
    Character, CharactersLayer, GridLayer, Key, Layer, Rect, Repeat, Result, Tileset, Window,
};

fn main() -> Result<()> {
    let mut scene = valley::sky()?;
    scene.add(valley::strip("clouds", 0.05)?.with_velocity([-3.0, 0.0]));
    scene.add(valley::strip("mountains", 0.1)?);
    scene.add(valley::strip("hills", 0.25)?);
    scene.add(valley::strip("forest", 0.5)?);

    let tiles = Tileset::sheet(valley::image("ground")?, [16, 16])?;
    let mut ground = GridLayer::new([16, 16])?.with_repeat(Repeat::X);
    for column in 0..4 {
        ground.set([column, 9], &tiles.tile_at([column as u32, 0])?);
        ground.fill([column, 10], [1, 2], &tiles.tile_at([column as u32, 1])?)?;
    }
    scene.add(valley::row("tree", 1.0, &[[110.0, 147.0], [260.0, 147.0], [420.0, 147.0]])?);
    scene.add(ground);

    let walks = valley::walks()?;
    let actors = scene.add(CharactersLayer::new());
    let standing = Tileset::sheet(valley::image("hero")?, [16, 24])?.tile(0)?;
    let hero = scene[actors].add(Character::new(standing.clone()).with_position([40.0, 147.0]));
    scene.add(valley::strip("foreground", 1.5)?);

    let mut window = Window::open("parallax: arrows walk and zoom, Q and E rotate", [1280, 720])?;
    let mut camera = valley::camera(window.viewport());
    // The world starts at x = 0, so the camera waits there until the player passes mid-screen.
    camera.set_bounds(Rect::new([0.0, f64::NEG_INFINITY], [f64::INFINITY, 180.0]));

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        scene.advance(input.dt());
        let now = scene.time();
        let run = input.axis(Key::Left, Key::Right);
        let hero = &mut scene[actors][hero];
        hero.set_position([(hero.position().x + run * 90.0 * input.dt()).max(8.0), 147.0]);
        if run == 0.0 {
            hero.set_tile(standing.clone())
        } else {
            hero.play(&walks[usize::from(run > 0.0)], now)
        }

        camera.set_zoom(
            (camera.zoom().x * (input.axis(Key::Down, Key::Up) * input.dt()).exp()).clamp(1.0, 4.0),
        );
        camera.set_rotation(
            (camera.rotation() + input.axis(Key::Q, Key::E) * 0.5 * input.dt()).clamp(-0.3, 0.3),
        );
        camera.follow([hero.position().x, 135.0], input.dt());
        window.draw(&scene, &camera)?;
    }
    Ok(())
}
