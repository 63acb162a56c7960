//! A glade at dusk, in painted art of a high resolution.
//!
//! Left and right walk, up jumps, and down or Space swings the sword. Walk behind the tree to see the hero's silhouette, and
//! jump into the lantern to set it swinging.
//!
//! | To see | Read |
//! |---|---|
//! | A mesh that is skinned to bones | `spirit.rs` |
//! | Limbs in sockets, a sword's trail and a masked silhouette | `hero.rs` |
//! | A rope as a strip | `lantern.rs` |
//! | Grass that a shader sways | `glade.rs` |

mod art;
mod chain;
mod glade;
mod hero;
mod lantern;
mod spirit;

use multiplane::glm::vec2;
use multiplane::{Camera, Filter, Key, Layer, Rect, Result, Scaling, Scene, Window};

use art::Art;
use glade::Glade;
use hero::{Controls, Hero};
use lantern::Lantern;
use spirit::Spirit;

/// The longest step, in seconds, that keeps the ropes steady.
const MAX_STEP: f64 = 1.0 / 20.0;

fn main() -> Result<()> {
    let art = Art::load()?;
    let mut scene = Scene::new();
    scene.set_parallax_origin([800.0, 450.0]);
    let glade = Glade::new(&mut scene, &art)?;
    let mut spirit = Spirit::new(&mut scene, &art)?;
    let mut lantern = Lantern::new(&mut scene, &art)?;
    let mut hero = Hero::new(&mut scene, &art)?;
    for layer in scene.ids() {
        scene[layer].set_filter(Filter::Painted);
    }

    let mut window =
        Window::open("painted: arrows walk, jump and swing, Escape quits", [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    camera.set_resolution([1600, 900]);
    camera.set_scaling(Scaling::Fit);
    camera.set_bounds(Rect::new([-400.0, 0.0], [2100.0, 900.0]));
    camera.set_position([800.0, 450.0]);
    camera.set_dead_zone(0.2);
    camera.set_smoothing(0.4);

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        let dt = input.dt().min(MAX_STEP);
        let controls = Controls {
            walk: input.arrows().x,
            jumps: input.was_pressed(Key::Up),
            swings: input.was_pressed(Key::Down) || input.was_pressed(Key::Space),
        };
        scene.advance(dt);
        hero.step(&mut scene, &controls, dt);
        lantern.step(&mut scene, hero.hip(), dt);
        spirit.step(&mut scene, dt);
        glade.step(&mut scene, hero.hip());

        camera.follow(vec2(hero.hip().x, 450.0), dt);
        window.draw(&scene, &camera)?;
    }
    Ok(())
}
