use std::ops::{Add, AddAssign};

/// What one draw cost. Add them up for a frame with several views.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// OpenGL draw calls.
    pub draw_calls: u64,
    /// Tiles, characters, particles, shadows, lamps, pieces of images and pairs of meshes' triangles in those calls.
    pub quads: u64,
    /// Bytes uploaded to vertex buffers, as the scales, turns and colours of sprites, and as lamps and the walls around them.
    pub vertex_bytes: u64,
    /// Bytes uploaded to index buffers.
    pub index_bytes: u64,
    /// Bytes uploaded to textures: art when it is first seen, and 64 or so for a tile that changes
    /// frame.
    pub texture_bytes: u64,
    /// Shader programs that were compiled and linked. Each can take a driver longer than a frame, so this is 0
    /// but for a scene, a filter, a blend mode, a shader or an effect that is new.
    pub programs_linked: u64,
}

impl Stats {
    /// All the bytes uploaded.
    pub fn uploaded_bytes(&self) -> u64 {
        self.vertex_bytes + self.index_bytes + self.texture_bytes
    }
}

impl Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            draw_calls: self.draw_calls + other.draw_calls,
            quads: self.quads + other.quads,
            vertex_bytes: self.vertex_bytes + other.vertex_bytes,
            index_bytes: self.index_bytes + other.index_bytes,
            texture_bytes: self.texture_bytes + other.texture_bytes,
            programs_linked: self.programs_linked + other.programs_linked,
        }
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
