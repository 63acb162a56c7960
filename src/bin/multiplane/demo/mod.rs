//! The demo: a walk round a floating island.

mod assets;
mod daylight;
mod hero;
mod world;

use multiplane::glm::DVec2;
use multiplane::shapes::ShapesLayer;
use multiplane::text::Label;
use multiplane::{Camera, Color, ErrorKind, Key, Layer, Offscreen, Scene, ViewAnchor, Window};

use crate::Failure;
use world::World;

const SIZE: [u32; 2] = [1280, 720];
const TITLE: &str = "multiplane: a walk round the island";
const KEYS: &str = "←↑↓→ walk    H hour    F11 full screen    Esc quit";
const PICTURE: &str = "multiplane-demo.png";

pub fn run() -> Result<(), Failure> {
    let mut window = match Window::open(TITLE, SIZE) {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            eprintln!("{error}, so the demo plays a short walk offscreen");
            return run_offscreen();
        }
        opened => opened?,
    };
    let mut world = World::new(window.viewport())?;
    let keys = keys();
    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        if input.was_pressed(Key::F11) {
            window.set_fullscreen(!window.is_fullscreen());
        }
        if input.was_pressed(Key::H) {
            world.hour.go_on();
        }
        world.update(input.arrows(), input.dt(), window.viewport())?;
        window.draw(world.scene(), world.camera())?;
        let mut plain = Camera::new(window.viewport());
        plain.set_zoom((world.camera().zoom().x * 2.0 / 3.0).round());
        window.draw(&keys, &plain)?;
    }
    Ok(())
}

/// A scene of its own, which the hour leaves alone.
fn keys() -> Scene {
    let label = Label::new(KEYS).with_anchor([0.0, 1.0]).with_position([6.0, -4.0]);
    let mut corner = ShapesLayer::new().with_view_anchor(ViewAnchor::BOTTOM_LEFT);
    corner.add(label.with_outline(Color::rgb(34, 28, 52)));
    let mut scene = Scene::new();
    scene.add(corner);
    scene
}

fn run_offscreen() -> Result<(), Failure> {
    /// Directions, and for how many sixtieths of a second.
    const WALK: [([f64; 2], u32); 4] =
        [([0.0, 1.0], 9), ([1.0, 0.0], 150), ([-1.0, 0.0], 60), ([1.0, 0.0], 12)];
    let mut offscreen = Offscreen::new(SIZE)?;
    let mut world = World::new(offscreen.viewport())?;
    for (direction, frames) in WALK {
        for _ in 0..frames {
            world.update(DVec2::from(direction), 1.0 / 60.0, offscreen.viewport())?;
        }
    }
    offscreen.draw(world.scene(), world.camera())?;
    offscreen.take_image()?.save_png(PICTURE)?;
    eprintln!("wrote {PICTURE}");
    Ok(())
}
