//! The buffers, textures and framebuffers of one renderer. Each is made when it is first needed.

use super::objects::blanks::Blanks;
use super::objects::framebuffer::Attachment;
use super::objects::samplers::Samplers;
use super::objects::staging::Staging;
use super::objects::texture::Texture;
use super::objects::unit_square::UnitSquare;
use super::objects::vertex_array::VertexArray;
use super::state::State;
use super::targets::Targets;
use crate::gpu::TextureId;

#[derive(Default)]
pub(super) struct Resources {
    /// Indexed by [`TextureId`].
    pub textures: Vec<Option<PlannedTexture>>,
    /// The ids of the empty slots in `textures`.
    pub free_texture_ids: Vec<TextureId>,
    /// Indexed by [`DrawsId`](crate::gpu::DrawsId). `None` for a layer that has never had vertices.
    pub vertex_arrays: Vec<Option<VertexArray>>,
    pub targets: Targets,
    pub samplers: Samplers,
    pub staging: Staging,
    pub blanks: Option<Blanks>,
    pub unit_square: Option<UnitSquare>,
}

/// A texture that the planner has asked for.
pub(super) struct PlannedTexture {
    pub texture: Texture,
    pub is_streamed: bool,
    /// Made when the texture is first drawn into.
    pub framebuffer: Option<Attachment>,
}

impl PlannedTexture {
    pub fn delete(self, state: &mut State<'_>) {
        if let Some(framebuffer) = self.framebuffer {
            framebuffer.delete(state.gl);
        }
        self.texture.delete(state);
    }
}

impl Resources {
    #[inline]
    pub fn planned(&self, id: TextureId) -> &PlannedTexture {
        self.textures[id.0]
            .as_ref()
            .expect("a texture is used only between its making and its deletion")
    }

    pub fn planned_mut(&mut self, id: TextureId) -> &mut PlannedTexture {
        self.textures[id.0]
            .as_mut()
            .expect("a texture is used only between its making and its deletion")
    }

    /// Deletes every object except the textures in `kept`, which keep their ids.
    pub fn delete_all_but(&mut self, state: &mut State<'_>, kept: &[TextureId]) {
        let mut old = std::mem::take(self);
        self.textures.resize_with(old.textures.len(), || None);
        for id in kept {
            self.textures[id.0] = old.textures[id.0].take();
        }
        self.free_texture_ids.extend(
            (0..self.textures.len()).filter(|&id| self.textures[id].is_none()).map(TextureId),
        );
        old.delete(state);
    }

    fn delete(self, state: &mut State<'_>) {
        for vertex_array in self.vertex_arrays.into_iter().flatten() {
            vertex_array.delete(state);
        }
        for texture in self.textures.into_iter().flatten() {
            texture.delete(state);
        }
        self.targets.delete(state);
        self.samplers.delete(state.gl);
        self.staging.delete(state.gl);
        if let Some(blanks) = self.blanks {
            blanks.delete(state);
        }
        if let Some(square) = self.unit_square {
            square.delete(state);
        }
        state.forget_bindings();
    }
}
