//! The workload of lamps and shadows.

use std::f64::consts::TAU;

use fastrand::Rng;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Walls};
use multiplane::{Color, GridLayer, Layer, Repeat, Scene, Tile};

use crate::Result;
use crate::surface::SIZE;
use crate::workloads::{Step, glide};

const LAMPS: usize = 256;
const SHADOWED_EVERY: usize = 8;
const RADIUS: f64 = 64.0;
const WALL_CELLS: usize = 500;

/// Lights a scene with lamps that bounce about, each wholly in view, among scattered walls.
pub fn add(scene: &mut Scene, wall: &Tile) -> Result<Step> {
    let (mut random, view) = (Rng::with_seed(1), DVec2::from(SIZE.map(f64::from)));
    // The walls repeat with the size of the view, so it always has all of them.
    let [columns, rows] = SIZE.map(|side| side as i32 / 16);
    let mut walls = GridLayer::new([16, 16])?.with_repeat(Repeat::BOTH.every(view));
    for cell in random.choose_multiple(0..columns * rows, WALL_CELLS) {
        walls.set([cell % columns, cell / columns], wall);
    }
    scene.add(walls.with_walls(Walls::cells()).with_visible(false));

    let (lighting, mut paths) = (scene.lighting_mut(), Vec::new());
    let room = view.add_scalar(-2.0 * RADIUS);
    lighting.ambient = Color::rgb(40, 44, 70);
    for number in 0..LAMPS {
        let color = Color::rgb(random.u8(128..), random.u8(128..), random.u8(128..));
        let lamp = Lamp::point([0.0; 2], RADIUS).with_color(color);
        lighting.lamps.push(lamp.with_casts_shadows(number % SHADOWED_EVERY == 0));
        let (sin, cos) = (random.f64() * TAU).sin_cos();
        paths.push((vec2(random.f64(), random.f64()).component_mul(&room), vec2(cos, sin) * 2.0));
    }
    Ok(Box::new(move |scene, frame| {
        for (lamp, (start, velocity)) in scene.lighting_mut().lamps.iter_mut().zip(&paths) {
            let bounced = |at: f64, side: f64| (at.rem_euclid(2.0 * side) - side).abs();
            let place = (start + velocity * frame as f64).zip_map(&room, bounced);
            lamp.position = glide(frame) + place.add_scalar(RADIUS);
        }
        glide(frame)
    }))
}
