//! The workloads of large worlds: the `colony` example's, and zooming out.

#[path = "../../examples/colony/land.rs"]
mod land;
#[path = "../../examples/colony/world.rs"]
mod world;

use multiplane::glm::vec2;
use multiplane::{Camera, Filter, GridLayer, Layer, Scene, Sort, Tile};

use crate::Result;
use world::Colony;

/// Changes the scene and the camera for a frame.
pub type Step = Box<dyn FnMut(&mut Scene, &mut Camera, usize)>;

pub fn colony(scene: &mut Scene, camera: &mut Camera, name: &str) -> Result<Step> {
    let mut colony = Colony::new()?;
    let mut middle = colony.scene[colony.ground].cell_to_point(colony.villages[0].cast());
    camera.set_snaps(true);
    if name != "colony" {
        middle = vec2(0.0, 4096.0);
        camera.set_zoom(1280.0 / 16384.0);
    }
    for id in colony.scene.ids() {
        colony.scene[id].set_filter(Filter::Smooth);
    }
    if name == "colony-characters" {
        turn_into_characters(&mut colony);
    }
    *scene = std::mem::take(&mut colony.scene);
    Ok(Box::new(move |scene, camera, frame| {
        std::mem::swap(scene, &mut colony.scene);
        colony.advance(1.0 / 60.0);
        std::mem::swap(scene, &mut colony.scene);
        camera.set_position(middle + vec2(3.25, 1.75) * (frame % 64) as f64);
    }))
}

/// The way to hide people behind hills without a link. The grids stay, unseen, for them to walk on.
fn turn_into_characters(Colony { scene, props, people, .. }: &mut Colony) {
    let grids: Vec<_> = scene.ids().filter_map(|id| scene.typed::<GridLayer>(id)).collect();
    for grid in grids {
        for tile in scene[grid].to_characters().iter() {
            scene[*people].add(tile.clone().with_casts_shadow(grid == *props));
        }
        scene.unlink(grid);
        scene[grid].set_visible(false);
    }
    scene[*people].set_sort(Sort::Feet);
    scene[*people].set_filter(Filter::Nearest);
}

/// From zoom 1 until all of 4096x4096 cells are in view.
pub fn zoom_out(scene: &mut Scene, tiles: &[Tile], filter: Filter) -> Result<Step> {
    let mut grid = GridLayer::new([16, 16])?.with_filter(filter);
    for (x, y) in (0..4096).flat_map(|y| (0..4096).map(move |x| (x, y))) {
        grid.set([x, y], &tiles[(x * 7 + y * 13) as usize % 128]);
    }
    scene.add(grid);
    Ok(Box::new(|_, camera, frame| {
        camera.set_position([32_768.0; 2]);
        camera.set_zoom(0.97_f64.powi(frame as i32 % 150));
    }))
}
