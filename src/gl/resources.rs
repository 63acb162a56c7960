//! All the OpenGL objects of one renderer. Each is made when it is first needed.

use glow::HasContext;

use super::context::{Gl, refused};
use super::program::Programs;
use super::staging::Staging;
use super::state::State;
use super::targets::Targets;
use super::texture::Texture;
use super::vertex_array::VertexArray;
use crate::base::Result;

#[derive(Default)]
pub(super) struct Resources {
    pub programs: Programs,
    pub atlas: Option<Texture>,
    pub templates: Option<Texture>,
    /// By [`TextureId`](crate::atlas::TextureId).
    pub images: Vec<Option<Texture>>,
    /// By [`MeshId`](crate::mesh::MeshId). A layer that has never had vertices has none.
    pub vertex_arrays: Vec<Option<VertexArray>>,
    pub targets: Targets,
    pub staging: Staging,
    /// Sharing it spares the driver a change of layout between images.
    empty_vertex_array: Option<glow::VertexArray>,
}

impl Resources {
    /// For draws that read no vertices.
    pub fn empty_vertex_array(&mut self, gl: &Gl) -> Result<glow::VertexArray> {
        if let Some(made) = self.empty_vertex_array {
            return Ok(made);
        }
        // SAFETY: the context is current.
        let made = unsafe { gl.create_vertex_array() }.map_err(refused)?;
        Ok(*self.empty_vertex_array.insert(made))
    }

    pub fn delete(self, state: &mut State<'_>) {
        for vertex_array in self.vertex_arrays.into_iter().flatten() {
            vertex_array.delete(state);
        }
        for texture in self.images.into_iter().chain([self.atlas, self.templates]).flatten() {
            texture.delete(state);
        }
        self.targets.delete(state);
        self.programs.delete(state.gl);
        self.staging.delete(state.gl);
        if let Some(vertex_array) = self.empty_vertex_array {
            // SAFETY: the context is current.
            unsafe { state.gl.delete_vertex_array(vertex_array) };
        }
        state.forget_bindings();
    }
}
