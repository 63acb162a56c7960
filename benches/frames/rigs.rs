//! The workload of meshes whose vertices are all rewritten on each frame.

use std::fs;

use multiplane::meshes::{Mesh, MeshLayer, Part, Vertex};
use multiplane::{Image, Scene};

use crate::Result;
use crate::sprites::{bounce_point, crowd_corner, read};
use crate::workloads::Step;

const COUNT: usize = 300;
/// Of vertices. Each column follows one bone.
const COLUMNS: usize = 21;
const ROWS: usize = 11;
/// The pixels between two vertices at rest.
const SPACING: f32 = 3.0;

pub fn rigs(scene: &mut Scene) -> Result<Step> {
    let (mut sprites, mut velocities) = read("crowd.bin")?;
    let page = Image::from_rgba([256, 256], fs::read("tiles.rgba")?)?;
    let firsts = (0..(COLUMNS - 1) * ROWS).filter(|first| first % ROWS < ROWS - 1);
    let indices = Vec::from_iter(
        firsts.flat_map(|first| [0, ROWS, 1, 1, ROWS, ROWS + 1].map(|step| first + step)),
    );
    let mut layer = MeshLayer::new();
    for rig in 0..COUNT {
        let vertices = (0..COLUMNS * ROWS).map(|at| {
            let texel = [rig % 4 * 64 + at / ROWS * 3, rig / 4 % 8 * 32 + at % ROWS * 3];
            Vertex::new([0.0; 2], texel.map(|at| at as f32 / 256.0))
        });
        layer.add(Mesh::new([Part::new(page.clone()).with_triangles(vertices, &indices)?]));
    }
    let layer = scene.add(layer);
    // The sine and cosine of each of the 64 angles that a bone can have.
    let turns: [_; 64] = std::array::from_fn(|step| {
        (0.4 * (step as f32 * std::f32::consts::TAU / 64.0).sin()).sin_cos()
    });
    Ok(Box::new(move |scene, frame| {
        for (rig, mesh) in scene[layer].iter_mut().enumerate() {
            bounce_point(&mut sprites[rig].position, &mut velocities[rig]);
            let [mut x, mut y] = sprites[rig].position;
            for (bone, column) in
                mesh.parts_mut()[0].positions_mut().as_chunks_mut::<ROWS>().0.iter_mut().enumerate()
            {
                let (sin, cos) = turns[(frame % 2000 + rig + 3 * bone) % 64];
                for (row, position) in column.iter_mut().enumerate() {
                    let out = SPACING * (row as f32 - 5.0);
                    *position = [x - sin * out, y + cos * out];
                }
                x += SPACING * cos;
                y += SPACING * sin;
            }
        }
        crowd_corner(frame)
    }))
}
