use std::ops::{Add, AddAssign};

/// The work that one draw did. For a frame with several views, add the draws' `Stats` with `+`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of OpenGL draw calls.
    pub draw_calls: u64,
    /// The number of quads in those calls: tiles, characters, particles, glyphs, shapes, shadows,
    /// lamps, pieces of images and full-screen passes. Two triangles of a mesh count as one quad.
    pub quads: u64,
    /// Bytes of geometry uploaded. This counts vertex buffers, and the data textures that hold
    /// sprites' transforms and colours, meshes' positions, shapes, lamps and walls.
    pub vertex_bytes: u64,
    /// Bytes uploaded to index buffers.
    pub index_bytes: u64,
    /// Bytes uploaded to other textures: art when it first comes into view, a grid's cell colours
    /// and far views, and about 64 bytes for each animated tile that changes frame.
    pub texture_bytes: u64,
    /// The number of shader programs that were sent to be compiled and linked. Each can take the
    /// driver longer than a frame. Expect 0, except when a kind of layer, a filter, a
    /// blend mode, a shader or an effect is first used.
    pub programs_linked: u64,
    /// How many times OpenGL ran out of memory, so that the renderer freed everything and tried
    /// again. If this is not 0, [render textures](crate::effects::RenderTexture) that were drawn
    /// earlier are blank, and the game should draw them again.
    pub memory_resets: u64,
}

impl Stats {
    /// The sum of `vertex_bytes`, `index_bytes` and `texture_bytes`.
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
            memory_resets: self.memory_resets + other.memory_resets,
        }
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
