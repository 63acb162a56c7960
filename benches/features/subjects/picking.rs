//! One pick or search, at a random point of the view, in worlds of two sizes.

use multiplane::depth::Role;
use multiplane::shapes::ShapesLayer;
use multiplane::{Character, CharactersLayer, Rect};

use super::shapes::{layer_of, shape};
use crate::Result;
use crate::stage::{Scatter, Stage, filled_grid, tiles};
use crate::table::Row;
use crate::timing::{Seconds, per_call};

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("pick: characters", "character", [700, 150_000], characters),
        Row::new("pick: characters, overlapping", "character", [700, 150_000], overlapping),
        Row::new("pick: grid", "cell", [90 * 90, 3000 * 3000], grid),
        Row::new("pick: shapes", "shape", [700, 70_000], shapes),
        Row::new("pick: scene of linked layers", "character", [700, 70_000], linked),
    ]
}

fn crowd(count: usize) -> Result<CharactersLayer> {
    let tile = tiles()?.tile(0)?;
    let mut places = Scatter::over_world(count);
    let mut crowd = CharactersLayer::new();
    crowd.replace_all(
        (0..count).map(|_| Character::new(tile.clone()).with_position(places.point())),
    );
    Ok(crowd)
}

fn scattered_shapes(count: usize) -> ShapesLayer {
    layer_of(count, Scatter::over_world(count), shape)
}

fn characters(count: usize) -> Result<Seconds> {
    let Stage { mut scene, camera } = Stage::new();
    let layer = scene.add(crowd(count)?);
    let mut pointer = Scatter::over_view();
    per_call(|| scene[layer].pick(&scene.view(layer, &camera), pointer.point()))
}

fn overlapping(count: usize) -> Result<Seconds> {
    let crowd = crowd(count)?;
    let mut places = Scatter::over_world(count);
    per_call(|| {
        let corner = places.point();
        crowd.overlapping(Rect::new(corner, corner.add_scalar(200.0)), 0.0)
    })
}

fn grid(cells: usize) -> Result<Seconds> {
    let Stage { mut scene, camera } = Stage::new();
    let layer = scene.add(filled_grid(cells.isqrt() as u32)?);
    let mut pointer = Scatter::over_view();
    per_call(|| scene[layer].pick(&scene.view(layer, &camera), pointer.point()))
}

fn shapes(count: usize) -> Result<Seconds> {
    let Stage { mut scene, camera } = Stage::new();
    let layer = scene.add(scattered_shapes(count));
    let mut pointer = Scatter::over_view();
    per_call(|| scene[layer].pick(&scene.view(layer, &camera), pointer.point()))
}

/// Characters among a grid's tiles, each with a shape.
fn linked(count: usize) -> Result<Seconds> {
    let Stage { mut scene, camera } = Stage::new();
    let props = scene.add(filled_grid(500)?);
    let marks = scene.add(scattered_shapes(count));
    let people = scene.add(crowd(count)?);
    scene.link(props, people, Role::Upright);
    scene.link(marks, people, Role::Upright);
    let mut pointer = Scatter::over_view();
    per_call(|| scene.pick(people, &camera, pointer.point()))
}
