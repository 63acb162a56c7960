//! Trees with shadows and rocks without, wrapping round at different factors under one sun.
//!
//! The arrow keys scroll. Drag the sun, and watch the shadows sweep round and stretch.

mod valley;

use multiplane::{
    Button, Character, CharactersLayer, Color, Key, Layer, Result, ShadowSource, Shadows, Tileset,
    Window,
};

fn main() -> Result<()> {
    let mut scene = valley::landscape()?;
    let sky = scene.add(CharactersLayer::new().with_parallax(0.0).with_order(-3));
    let disc = Tileset::collection([valley::image("sun")?]).tile(0)?;
    let sun =
        scene[sky].add(Character::new(disc).with_anchor([0.5, 0.5]).with_position([-35.0, -66.0]));

    let far = scene.add(valley::row(
        "tree",
        0.8,
        &[[-20.0, 130.0], [110.0, 132.0], [190.0, 129.0], [340.0, 131.0]],
    )?);
    let near =
        scene.add(valley::row("tree", 1.0, &[[60.0, 143.0], [400.0, 146.0], [270.0, 145.0]])?);
    scene.add(valley::row(
        "rock",
        1.4,
        &[[30.0, 174.0], [150.0, 169.0], [215.0, 176.0], [380.0, 172.0]],
    )?);

    let mut window = Window::open("shadows: arrows scroll, drag the sun", [1280, 720])?;
    let mut camera = valley::camera(window.viewport());
    let mut is_dragging = false;
    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        scene.advance(input.dt());
        camera.set_position([camera.position().x + input.arrows().x * 90.0 * input.dt(), 90.0]);

        if let Some(pointer) = input.pointer() {
            let view = scene.view(sky, &camera);
            is_dragging &= input.is_button_held(Button::Left);
            is_dragging |= input.was_button_pressed(Button::Left)
                && scene[sky].pick(&view, pointer) == Some(sun);
            if is_dragging {
                // It stays above the mountains, where it can be picked up again.
                let to = view.from_screen(pointer);
                scene[sky][sun].set_position([to.x.clamp(-150.0, 150.0), to.y.clamp(-85.0, -20.0)]);
            }
        }
        // The light has the sun's own parallax, so it too stays put on the screen.
        let mut shadows = Shadows::new(ShadowSource::point(scene[sky][sun].position(), 0.0));
        shadows.color = Color::rgb(20, 30, 70);
        shadows.world_scale = 55.0;
        shadows.softness = 0.6;
        scene[far].set_shadows(shadows);
        scene[near].set_shadows(shadows);
        window.draw(&scene, &camera)?;
    }
    Ok(())
}
