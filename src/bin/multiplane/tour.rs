//! Plays the demo in a window. With no display, it plays a short walk offscreen and saves a
//! picture.

use multiplane::glm::DVec2;
use multiplane::{ErrorKind, Offscreen};

use crate::Failure;
use crate::demo::{self, SIZE, world::World};

const PICTURE: &str = "multiplane-demo.png";

pub fn run() -> Result<(), Failure> {
    match demo::play() {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            eprintln!("{error}, so the demo plays a short walk offscreen");
            run_offscreen()
        }
        outcome => Ok(outcome?),
    }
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
