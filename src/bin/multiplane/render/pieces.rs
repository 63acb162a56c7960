//! Draws a picture of any size piece by piece, and streams its rows.

use std::io::Write;

use multiplane::glm::{DVec2, UVec2};
use multiplane::{Camera, GridLayer, Offscreen, Scene};

use super::progress::Progress;
use crate::Failure;

/// The largest piece, in pixels. The library relies on framebuffers this wide. The height limits
/// the strip of rows that is kept in memory.
const MAX_PIECE: [f64; 2] = [2048.0, 512.0];
/// The most cells along a side of a piece, which limits the vertices of a map that is zoomed far
/// out.
const MAX_CELLS: f64 = 1024.0;

pub fn draw(
    scene: &mut Scene,
    center: DVec2,
    size: UVec2,
    zoom: f64,
    rows: &mut dyn Write,
) -> Result<(), Failure> {
    let piece = piece_size(scene, zoom).inf(&size);
    let origin = scene.parallax_origin();
    let mut offscreen = Offscreen::new(piece)?;
    offscreen.set_links_ahead(false);
    let mut camera = Camera::new(offscreen.viewport());
    camera.set_zoom(zoom);
    let mut progress =
        Progress::new(u64::from(size.x.div_ceil(piece.x)) * u64::from(size.y.div_ceil(piece.y)));

    let row_bytes = size.x as usize * 4;
    let piece_bytes = piece.x as usize * 4;
    let mut strip = Vec::new();
    for top in (0..size.y).step_by(piece.y as usize) {
        strip.resize(row_bytes * piece.y.min(size.y - top) as usize, 0);
        for left in (0..size.x).step_by(piece.x as usize) {
            // The parallax origin moves with the camera, so that each layer is placed as it would
            // be in a single view of the whole picture.
            let shift =
                (UVec2::new(left, top).cast() + (piece.cast() - size.cast::<f64>()) / 2.0) / zoom;
            camera.set_position(center + shift);
            scene.set_parallax_origin(origin + shift);
            offscreen.draw(scene, &camera)?;
            let image = offscreen.take_image()?;
            for (row, drawn) in strip.chunks_mut(row_bytes).zip(image.rgba().chunks(piece_bytes)) {
                let rest = &mut row[left as usize * 4..];
                let length = rest.len().min(piece_bytes);
                rest[..length].copy_from_slice(&drawn[..length]);
            }
            progress.step();
        }
        rows.write_all(&strip)?;
    }
    Ok(())
}

fn piece_size(scene: &Scene, zoom: f64) -> UVec2 {
    let grids = scene.ids().filter_map(|id| scene.typed::<GridLayer>(id));
    let smallest_cell =
        grids.map(|grid| f64::from(scene[grid].cell_size().min())).fold(f64::INFINITY, f64::min);
    MAX_PIECE.map(|side| side.min(MAX_CELLS * smallest_cell * zoom).ceil() as u32).into()
}
