//! A survivors game on the `hecs` ECS, with 20,000 enemies. Run it with `--release`.
//!
//! The arrows walk, and the witch fires by herself. Ogres drop gems, which heal her and add to her bolts.
//!
//! `game.rs` has the order of a frame, and `Horde::show` is where the ECS meets the renderer.

mod art;
mod effects;
mod game;
mod gems;
mod hero;
mod horde;
mod hud;
mod kinds;
mod moor;
mod neighbors;
mod wand;

use multiplane::glm::vec2;
use multiplane::{Camera, Key, Result, Window};

use art::Art;
use game::Game;

/// The longest step, in seconds. A slow machine gets a slow game, and no bolt skips over an enemy.
const MAX_STEP: f64 = 1.0 / 30.0;

fn main() -> Result<()> {
    let art = Art::load()?;
    let mut game = Game::new(&art)?;

    let mut window = Window::open("horde: arrows walk, Escape quits", [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    camera.set_resolution([640, 360]);

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        if game.is_over() {
            game = Game::new(&art)?;
        }
        game.step(input.arrows().cast(), input.dt().min(MAX_STEP) as f32);

        let now = game.scene.time();
        let shake = f64::from(game.hero.pain) * 3.0;
        camera.set_zoom(game.zoom());
        camera.set_position(game.hero.position.cast());
        camera.set_shake(vec2((now * 71.0).sin(), (now * 57.0).cos()) * shake);
        window.draw(&game.scene, &camera)?;
    }
    Ok(())
}
