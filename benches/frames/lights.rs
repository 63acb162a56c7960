//! The workloads of light and shadows.

use std::f64::consts::TAU;

use fastrand::Rng;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Sun, Walls};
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
    scatter_walls(scene, wall, &mut random)?;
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

/// Lights a scene with a sun that goes round, among scattered walls.
pub fn sun(scene: &mut Scene, wall: &Tile) -> Result<Step> {
    scatter_walls(scene, wall, &mut Rng::with_seed(1))?;
    scene.lighting_mut().ambient = Color::rgb(90, 90, 130);
    Ok(Box::new(|scene, frame| {
        let sun = Sun::new(frame as f64 / 500.0, 0.4).with_strength(0.5);
        scene.lighting_mut().sun = Some(sun.with_shadow_length(40.0));
        glide(frame)
    }))
}

/// A dungeon of 10x10 rooms that fills the view, with a torch in each that stands still and flickers.
pub fn torches(scene: &mut Scene, wall: &Tile, casts_shadows: bool) -> Result<Step> {
    let mut rock = GridLayer::new([16, 16])?.with_walls(Walls::cells());
    rock.fill([0, 0], [82, 42], wall)?;
    scene.lighting_mut().ambient = Color::rgb(40, 44, 70);
    for [left, top] in (0..100).map(|room| [room % 10 * 8 + 1, room / 10 * 4 + 1]) {
        rock.clear_block([left, top], [6, 3]);
        // A door to the right, and one below.
        rock.clear_block([left + 6, top + 1], [2, 1]);
        rock.clear_cell([left + 2, top + 3]);
        let flame = rock.cell_to_point([f64::from(left) + 3.5, f64::from(top) + 1.25]);
        scene
            .lighting_mut()
            .lamps
            .push(Lamp::point(flame, 192.0).with_casts_shadows(casts_shadows));
    }
    scene.add(rock);
    Ok(Box::new(|scene, frame| {
        for (number, lamp) in scene.lighting_mut().lamps.iter_mut().enumerate() {
            lamp.radius = 188.0 + ((frame + number) % 8) as f64;
        }
        DVec2::zeros()
    }))
}

/// They repeat with the size of the view, so it always has all of them.
fn scatter_walls(scene: &mut Scene, wall: &Tile, random: &mut Rng) -> Result<()> {
    let [columns, rows] = SIZE.map(|side| side as i32 / 16);
    let mut walls = GridLayer::new([16, 16])?.with_repeat(Repeat::BOTH.every(SIZE.map(f64::from)));
    for cell in random.choose_multiple(0..columns * rows, WALL_CELLS) {
        walls.set([cell % columns, cell / columns], wall);
    }
    scene.add(walls.with_walls(Walls::cells()).with_visible(false));
    Ok(())
}
