//! The demo: a walk round a floating island.

mod assets;
mod daylight;
mod hero;
mod world;

use multiplane::glm::DVec2;
use multiplane::{ErrorKind, Key, Offscreen, Window};

use crate::Failure;
use world::World;

const SIZE: [u32; 2] = [1280, 720];
const TITLE: &str =
    "multiplane: arrow keys walk, H changes the hour, F11 fills the screen, Escape quits";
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
    }
    Ok(())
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
