//! All the OpenGL objects of one renderer. Each is made when it is first needed.

use glow::HasContext;

use super::atlas;
use super::context::{Gl, refused};
use super::gpu_layer::GpuLayer;
use super::program::Programs;
use super::state::State;
use super::targets::Targets;
use super::texture::Texture;
use super::vertex_array::Staging;
use crate::base::Result;
use crate::frame::{MeshId, Uploader};
use crate::mesh::{Mesh, Uploads};
use crate::tileset::atlas::Atlas;

#[derive(Default)]
pub(super) struct Resources {
    pub programs: Programs,
    pub atlas: Option<Texture>,
    /// By [`MeshId`].
    pub layers: Vec<GpuLayer>,
    pub targets: Targets,
    staging: Staging,
    /// Sharing it spares the driver a change of layout between images.
    empty_vertex_array: Option<glow::VertexArray>,
}

pub(super) struct GlUploader<'a, 'gl> {
    pub state: &'a mut State<'gl>,
    pub resources: &'a mut Resources,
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
        for layer in self.layers {
            layer.delete(state);
        }
        if let Some(atlas) = self.atlas {
            atlas.delete(state);
        }
        self.targets.delete(state);
        self.programs.delete(state.gl);
        // SAFETY: the context is current.
        unsafe {
            if let Some(vertex_array) = self.empty_vertex_array {
                state.gl.delete_vertex_array(vertex_array);
            }
            if let Some(buffer) = self.staging.buffer {
                state.gl.delete_buffer(buffer.name);
            }
        }
        state.forget_bindings();
    }
}

impl Uploader for GlUploader<'_, '_> {
    fn upload_mesh(&mut self, id: MeshId, mesh: &mut Mesh, uploads: &Uploads) -> Result<()> {
        let layers = &mut self.resources.layers;
        layers.resize_with(layers.len().max(id.0 + 1), GpuLayer::default);
        layers[id.0].upload(self.state, mesh, uploads, &mut self.resources.staging)
    }

    fn upload_atlas(&mut self, atlas: &mut Atlas) -> Result<()> {
        atlas::update(self.state, &mut self.resources.atlas, atlas)
    }

    fn delete_mesh(&mut self, id: MeshId) {
        if let Some(layer) = self.resources.layers.get_mut(id.0) {
            std::mem::take(layer).delete(self.state);
        }
    }
}
