//! All the OpenGL objects of one renderer. Each is made when it is first needed.

use rustc_hash::FxHashMap;

use super::objects::framebuffer::Attachment;
use super::objects::staging::Staging;
use super::objects::targets::Targets;
use super::objects::texture::Texture;
use super::objects::unit_square::UnitSquare;
use super::objects::vertex_array::VertexArray;
use super::program::programs::Programs;
use super::state::State;
use crate::gpu::DrawsId;
use crate::gpu::atlas::TextureId;

#[derive(Default)]
pub(super) struct Resources {
    pub programs: Programs,
    pub atlas: Option<Texture>,
    pub templates: Option<Texture>,
    /// By [`TextureId`].
    pub images: Vec<Option<Texture>>,
    /// For those of them that are drawn into.
    pub framebuffers: FxHashMap<usize, Attachment>,
    /// One transparent texel, for a sampler that has been given no image.
    pub blank: Option<Texture>,
    /// By [`DrawsId`]. A layer that has never had vertices has none.
    pub vertex_arrays: Vec<Option<VertexArray>>,
    pub cell_textures: FxHashMap<(DrawsId, usize), Texture>,
    pub targets: Targets,
    pub staging: Staging,
    pub unit_square: Option<UnitSquare>,
}

impl Resources {
    pub fn image_mut(&mut self, id: TextureId) -> &mut Texture {
        self.images[id.0].as_mut().expect("a frame's textures are made before its passes run")
    }

    pub fn delete(self, state: &mut State<'_>) {
        for vertex_array in self.vertex_arrays.into_iter().flatten() {
            vertex_array.delete(state);
        }
        for framebuffer in self.framebuffers.into_values() {
            framebuffer.delete(state.gl);
        }
        let assets =
            self.images.into_iter().chain([self.atlas, self.templates, self.blank]).flatten();
        for texture in assets.chain(self.cell_textures.into_values()) {
            texture.delete(state);
        }
        self.targets.delete(state);
        self.programs.delete(state);
        self.staging.delete(state.gl);
        if let Some(square) = self.unit_square {
            square.delete(state);
        }
        state.forget_bindings();
    }
}
