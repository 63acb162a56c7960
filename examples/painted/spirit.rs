//! A spirit that swims through the air, on a mesh that is skinned to a chain of bones.
//!
//! It is painted lying straight. Each vertex is tied to the bones on either side of it, and goes where the weighted mean of
//! their transforms takes it. A skeletal runtime does the same, with more bones.

use std::f64::consts::TAU;

use multiplane::glm::{self, DVec2, vec2};
use multiplane::meshes::{Mesh, MeshId, MeshLayer, Part, PartBlend, Vertex};
use multiplane::*;

use crate::art::{Art, order};

/// The size of its picture. The spine runs along the middle of that.
const SIZE: DVec2 = DVec2::new(640.0, 200.0);
/// Of the mesh's vertices.
const COLUMNS: u32 = 41;
const ROWS: u32 = 7;
/// The first bone is the head's, and starts at this x in the picture. The others follow towards the tail.
const NECK: f64 = 545.0;
const BONES: usize = 16;
const BONE_LENGTH: f64 = 35.0;

pub struct Spirit {
    layer: LayerId<MeshLayer>,
    mesh: MeshId,
    /// The phase of the wave that runs down its spine.
    stroke: f64,
}

/// Where a bone starts, from the neck, and how it is turned.
#[derive(Clone, Copy, Default)]
struct Bone {
    joint: DVec2,
    angle: f64,
}

impl Spirit {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let vertices = (0..COLUMNS * ROWS).map(|index| Vertex::new([0.0; 2], uv_of(index)));
        let corners = (0..(COLUMNS - 1) * ROWS).filter(|index| index % ROWS < ROWS - 1);
        let indices = Vec::from_iter(
            corners.flat_map(|first| [0, ROWS, 1, 1, ROWS, ROWS + 1].map(|step| first + step)),
        );
        let aura = vertices.clone().map(|vertex| vertex.with_color(Color::rgba(80, 184, 255, 110)));
        let parts = [
            Part::new(art.spirit_glow.clone())
                .with_blend(PartBlend::Add)
                .with_triangles(aura, &indices)?,
            Part::new(art.spirit.clone()).with_triangles(vertices, &indices)?,
        ];
        let layer = scene.add(MeshLayer::new().with_parallax([0.6, 1.0]).with_order(order::SPIRIT));
        Ok(Self { mesh: scene[layer].add(Mesh::new(parts).with_scale(0.85)), layer, stroke: 0.0 })
    }

    pub fn step(&mut self, scene: &mut Scene, dt: f64) {
        let now = scene.time();
        // It swims harder while it gains ground.
        self.stroke += dt * (2.6 + 0.8 * (0.23 * now).cos());
        let bones = self.pose();
        let mesh = &mut scene[self.layer][self.mesh];
        mesh.set_position([1360.0 + 110.0 * (0.23 * now).sin(), 310.0 + 40.0 * (0.5 * now).sin()]);
        mesh.set_rotation(0.12 * (0.5 * now).cos() - 0.12);
        for part in mesh.parts_mut() {
            for (index, position) in (0..).zip(part.positions_mut()) {
                let in_picture = glm::Vec2::from(uv_of(index)).cast().component_mul(&SIZE);
                *position = skin(in_picture - vec2(NECK, SIZE.y / 2.0), &bones).cast().into();
            }
        }
    }

    fn pose(&self) -> [Bone; BONES] {
        let mut joint = vec2(0.0, 6.0 * self.stroke.sin());
        std::array::from_fn(|index| {
            let along = index as f64 / BONES as f64;
            let angle = (0.08 + 0.6 * along) * (self.stroke - 1.15 * TAU * along).cos();
            let bone = Bone { joint, angle };
            joint -= glm::rotate_vec2(&vec2(BONE_LENGTH, 0.0), angle);
            bone
        })
    }
}

/// The vertices go column by column.
fn uv_of(vertex: u32) -> [f32; 2] {
    [(vertex / ROWS) as f32 / (COLUMNS - 1) as f32, (vertex % ROWS) as f32 / (ROWS - 1) as f32]
}

/// Where a point goes that is at `at_rest` from the neck while the spirit lies straight.
fn skin(at_rest: DVec2, bones: &[Bone; BONES]) -> DVec2 {
    let along = (-at_rest.x / BONE_LENGTH).clamp(0.0, BONES as f64 - 1.001);
    let moved_by = |index: usize| {
        let from_joint = at_rest + vec2(index as f64 * BONE_LENGTH, 0.0);
        bones[index].joint + glm::rotate_vec2(&from_joint, bones[index].angle)
    };
    moved_by(along as usize).lerp(&moved_by(along as usize + 1), along.fract())
}
