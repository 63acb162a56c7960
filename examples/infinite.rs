//! Four images that repeat for ever, at factors 0.5, 1, 2 and 4.
//!
//! An analogue axis sets the speed, as a phone's tilt would: the pointer's x, or the arrow keys.
//! Space switches to a finite strip and back.

mod valley;

use multiplane::{Key, Layer, Rect, Repeat, Result, Window};

/// World pixels a second at full tilt.
const TOP_SPEED: f64 = 70.0;
/// The length of the finite strip.
const STRIP: f64 = 640.0;

fn main() -> Result<()> {
    let mut scene = valley::sky()?;
    scene.add(valley::strip("mountains", 0.5)?);
    scene.add(valley::strip("hills", 1.0)?);
    scene.add(valley::strip("forest", 2.0)?);
    scene.add(valley::strip("meadow", 4.0)?);
    // Two trees on the meadow mark the ends of the finite strip.
    let end = 4.0 * (STRIP / 2.0 - 160.0) + 130.0;
    let trees = valley::row("tree", 4.0, &[[-end, 160.0], [end, 160.0]])?;
    let ends = scene.add(trees.with_repeat(Repeat::NONE).with_visible(false));

    let mut window = Window::open(
        "infinite: the pointer or the arrows tilt, Space ends the world",
        [1280, 720],
    )?;
    let mut camera = valley::camera(window.viewport());
    let mut tilt = 0.0;
    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        let width = f64::from(window.viewport().size().x);
        let pointer =
            input.pointer().map_or(0.0, |pointer| (2.0 * pointer.x / width - 1.0).clamp(-1.0, 1.0));
        let keys = input.axis(Key::Left, Key::Right);
        tilt +=
            (if keys == 0.0 { pointer } else { keys } - tilt) * (1.0 - (-6.0 * input.dt()).exp());

        if input.was_pressed(Key::Space) {
            let x = camera.position().x;
            let is_finite = camera.bounds().is_none();
            camera.set_bounds(
                is_finite.then(|| Rect::new([x - STRIP / 2.0, 0.0], [x + STRIP / 2.0, 180.0])),
            );
            scene[ends].set_visible(is_finite);
            scene[ends].set_offset([4.0 * x, 0.0]);
        }
        camera.set_position([camera.position().x + tilt * TOP_SPEED * input.dt(), 90.0]);
        window.draw(&scene, &camera)?;
    }
    Ok(())
}
