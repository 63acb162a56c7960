//! All the OpenGL objects of one renderer. Each is made when it is first needed.

use rustc_hash::FxHashMap;

use super::program::Programs;
use super::staging::Staging;
use super::state::State;
use super::targets::Targets;
use super::texture::Texture;
use super::unit_square::UnitSquare;
use super::vertex_array::VertexArray;
use crate::mesh::MeshId;

#[derive(Default)]
pub(super) struct Resources {
    pub programs: Programs,
    pub atlas: Option<Texture>,
    pub templates: Option<Texture>,
    /// By [`TextureId`](crate::atlas::TextureId).
    pub images: Vec<Option<Texture>>,
    /// By [`MeshId`]. A layer that has never had vertices has none.
    pub vertex_arrays: Vec<Option<VertexArray>>,
    pub cell_textures: FxHashMap<(MeshId, usize), Texture>,
    pub targets: Targets,
    pub staging: Staging,
    pub unit_square: Option<UnitSquare>,
}

impl Resources {
    pub fn delete(self, state: &mut State<'_>) {
        for vertex_array in self.vertex_arrays.into_iter().flatten() {
            vertex_array.delete(state);
        }
        let art = self.images.into_iter().chain([self.atlas, self.templates]).flatten();
        for texture in art.chain(self.cell_textures.into_values()) {
            texture.delete(state);
        }
        self.targets.delete(state);
        self.programs.delete(state.gl);
        self.staging.delete(state.gl);
        if let Some(square) = self.unit_square {
            square.delete(state);
        }
        state.forget_bindings();
    }
}
