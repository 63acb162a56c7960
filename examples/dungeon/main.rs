//! A torch among pillars, walls with normal maps, fog of war, and a wall to break.
//!
//! The arrows walk. Space breaks the cracked wall, at the far right of the hall.

mod art;
mod fog;
mod level;

use multiplane::effects::{Bloom, Effect};
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::Lamp;
use multiplane::{Camera, Character, Color, Key, Rect, Result, Scene, Window};

use art::Art;
use fog::Fog;
use level::{FIRE, Level};

/// The corners of the ground that the hero stands on, from the feet. The torch is within them.
const FOOTPRINT: [[f64; 2]; 4] = [[-5.0, -7.0], [5.0, -7.0], [-5.0, -0.5], [5.0, -0.5]];

fn main() -> Result<()> {
    let (art, mut scene) = (Art::load()?, Scene::new());
    let lighting = scene.lighting_mut();
    lighting.ambient = Color::rgb(34, 38, 72);
    lighting.wall_depth = 30.0;
    lighting.quantum = Some(1.0);
    let torch = Lamp::point([0.0; 2], 170.0).with_color(FIRE).with_height(44.0);
    lighting.lamps.push(torch.with_falloff(1.7).with_casts_shadows(true).with_size(2.5));

    let mut level = Level::new(&mut scene, &art)?;
    let mut fog = Fog::new(&mut scene)?;
    let hero = scene[level.actors].add(Character::new(art.hero.tile(0)?));
    let flame = Character::new(art.flames.tile(0)?).with_clip(&art::clip(&art.flames, 1)?, 0.0);
    let flame = scene[level.actors].add(flame.with_z(5.0).with_glow(1.0));
    let walks = (0..4).map(|row| art::clip(&art.hero, row)).collect::<Result<Vec<_>>>()?;
    let (mut feet, mut facing, mut shake) = (vec2(200.0, 128.0), 0, 0.0);

    let mut window = Window::open("dungeon: arrows walk, Space breaks a wall", [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    camera.set_bounds(Rect::new([0.0; 2], level::SIZE.map(|side| f64::from(side) * 16.0)));
    camera.set_smoothing(0.15);
    camera.set_position(feet);
    camera
        .effects_mut()
        .push(Effect::Bloom(Bloom::new(16.0).with_threshold(0.8).with_strength(0.6)));

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        let (dt, direction) = (input.dt(), input.arrows());
        scene.advance(dt);
        let now = scene.time();
        feet = walk(feet, direction * 80.0 * dt, &level);
        if input.was_pressed(Key::Space) && level.strike(&mut scene, &art, feet)? {
            shake = 4.0;
        }

        let hero = &mut scene[level.actors][hero];
        hero.set_position(feet);
        if direction == DVec2::zeros() {
            hero.set_tile(art.hero.tile_at([0, facing as u32])?);
        } else {
            facing = match direction.x {
                0.0 => 3 * usize::from(direction.y < 0.0),
                x => 1 + usize::from(x > 0.0),
            };
            hero.play(&walks[facing], now);
        }
        let hand = if facing == 1 { -7.0 } else { 7.0 };
        scene[level.actors][flame].set_position(feet + vec2(hand, -4.0));
        let torch = &mut scene.lighting_mut().lamps[0];
        torch.position = feet + vec2(hand / 3.0, -4.0);
        torch.strength = 1.25 + 0.05 * (now * 11.0).sin() + 0.04 * (now * 17.3).sin();
        fog.update(&mut scene, &level, feet - vec2(0.0, 4.0), dt);

        shake *= (-8.0 * dt).exp();
        camera.set_shake(vec2((now * 71.0).sin(), (now * 57.0).cos()) * shake);
        camera.set_viewport(window.viewport());
        camera.set_zoom((f64::from(window.viewport().size().y) / 240.0).round().max(1.0));
        camera.follow(feet, dt);
        window.draw(&scene, &camera)?;
    }
    Ok(())
}

/// Where a step ends. It slides along walls.
fn walk(mut feet: DVec2, step: DVec2, level: &Level) -> DVec2 {
    let parts = step.norm().ceil();
    for _ in 0..parts as u32 {
        for along in [vec2(step.x, 0.0), vec2(0.0, step.y)] {
            let next = feet + along / parts;
            if FOOTPRINT.iter().all(|corner| level.is_free(next + DVec2::from(*corner))) {
                feet = next;
            }
        }
    }
    feet
}
