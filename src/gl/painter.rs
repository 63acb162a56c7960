//! Draws meshes whose data is already on the GPU.

use glow::HasContext;
use nalgebra_glm::DVec2;

use super::backdrop;
use super::context::{Gl, refused};
use super::framebuffer::Framebuffer;
use super::gpu_layer::GpuLayer;
use super::program::{Program, Programs, Variant};
use super::state::{Blending, State};
use super::texture::Texture;
use super::vertex_array::Staging;
use crate::base::{Color, Rect, Result};
use crate::layer::{Blend, LayerView, Settings};
use crate::mesh::{Draw, Mesh, Patch, Projection};

/// The GL objects that all layers share. Each is made when it is first needed.
#[derive(Default)]
pub(super) struct Painter {
    pub programs: Programs,
    pub atlas: Option<Texture>,
    /// The silhouettes of shadows, and the same half blurred.
    pub masks: [Option<Framebuffer>; 2],
    pub staging: Staging,
    backdrop: Option<Framebuffer>,
    /// For draws that read no vertices. Sharing it spares the driver a change of layout between images.
    no_vertices: Option<glow::VertexArray>,
}

impl Painter {
    pub fn paint_background(&mut self, state: &mut State<'_>, color: Color) -> Result<()> {
        self.programs.select(state, Variant::Background)?.tint.set(state.gl, color.premultiplied(1.0));
        state.blend(if color.a == 255 { Blending::Off } else { Blending::Over });
        self.draw_fullscreen(state)
    }

    pub fn paint_layer(
        &mut self,
        state: &mut State<'_>,
        settings: &Settings,
        view: &LayerView,
        mesh: &Mesh,
        gpu_layer: &mut GpuLayer,
    ) -> Result<()> {
        let (gl, projection, multi_page) =
            (state.gl, view.projection(mesh.origin), mesh.templates.is_multi_page());
        if let (Some(pass), Some(vertex_array)) = (&mesh.shadows, &mut gpu_layer.vertex_array) {
            self.bind_tiles(state, settings, &gpu_layer.templates);
            self.paint_shadows(state, pass, view.scene.camera.picture, projection, multi_page, vertex_array)?;
        }
        let Some(format) = mesh.batches.first().map(|batch| batch.draw.format()) else { return Ok(()) };
        self.bind_tiles(state, settings, &gpu_layer.templates);
        if gpu_layer.vertex_array.is_none() {
            self.bind_no_vertices(state)?;
        }

        let tint = settings.tint.premultiplied(settings.opacity);
        let blend = Some(settings.blend).filter(|blend| blend.reads_backdrop());
        let program = self
            .programs
            .select(state, Variant::Layer { format, multi_page, tinted: tint != [1.0; 4], blend })?;
        project(gl, program, &projection);
        program.tint.set(gl, tint);

        let source = blend.map(|_| backdrop::Source::find(gl, view.scene.camera.picture));
        for batch in &mesh.batches {
            if let Some(source) = &source {
                source.copy(state, &mut self.backdrop, &on_screen(view, mesh.origin, batch.bounds))?;
            }
            state.blend(match settings.blend {
                Blend::Add => Blending::Add,
                Blend::Screen => Blending::Screen,
                _ if batch.opaque && settings.paints_over() => Blending::Off,
                _ => Blending::Over,
            });
            match &batch.draw {
                Draw::Cells { lattice, .. } => {
                    program.first_cell.set(gl, lattice.origin.map(|at| f32::from(at as u16)));
                    program.basis.set(gl, lattice.basis);
                    program.zigzag.set(gl, lattice.zigzag);
                }
                Draw::Patch(patch) => {
                    let texture =
                        gpu_layer.piece(&patch.piece).expect("pieces are uploaded before any is drawn");
                    texture.sample(state, settings.blurs(), patch.wraps);
                    program.patch.set(gl, packed(patch, &projection));
                }
                Draw::Sprites(_) | Draw::Quads(_) => {}
            }
            match &mut gpu_layer.vertex_array {
                Some(vertex_array) => vertex_array.draw(state, &batch.draw),
                None => draw_copies(gl, batch.draw.quad_count() as i32),
            }
            state.count_draw(batch.draw.quad_count());
        }
        Ok(())
    }

    /// Draws over the whole viewport with the program in use.
    pub fn draw_fullscreen(&mut self, state: &mut State<'_>) -> Result<()> {
        self.bind_no_vertices(state)?;
        // SAFETY: the context is current, and the program reads no vertices.
        unsafe { state.gl.draw_arrays(glow::TRIANGLES, 0, 3) };
        state.count_draw(0);
        Ok(())
    }

    pub fn delete(self, state: &mut State<'_>) {
        self.masks
            .into_iter()
            .chain([self.backdrop])
            .flatten()
            .for_each(|framebuffer| framebuffer.delete(state));
        self.atlas.into_iter().for_each(|texture| texture.delete(state));
        self.programs.delete(state.gl);
        // SAFETY: the context is current.
        unsafe {
            self.no_vertices.into_iter().for_each(|vertex_array| state.gl.delete_vertex_array(vertex_array));
            self.staging.buffer.into_iter().for_each(|buffer| state.gl.delete_buffer(buffer.name));
        }
    }

    fn bind_no_vertices(&mut self, state: &mut State<'_>) -> Result<()> {
        // SAFETY: the context is current.
        let made = self.no_vertices.map_or_else(|| unsafe { state.gl.create_vertex_array() }, Ok);
        state.bind_vertex_array(*self.no_vertices.insert(made.map_err(refused)?));
        Ok(())
    }

    fn bind_tiles(&mut self, state: &mut State<'_>, settings: &Settings, templates: &Option<Texture>) {
        if let (Some(atlas), Some(templates)) = (&mut self.atlas, templates) {
            atlas.sample(state, settings.blurs(), [false; 2]);
            templates.bind(state);
        }
    }
}

pub(super) fn project(gl: &Gl, program: &mut Program, projection: &Projection) {
    program.translation.set(gl, projection.translation);
    program.parallax.set(gl, projection.parallax);
    program.offset.set(gl, projection.offset);
    program.scale.set(gl, projection.scale);
    program.snap.set(gl, projection.snap);
    program.clip.set(gl, projection.clip);
}

/// Draws so many copies of a patch. One alone is the common case, and is cheaper without instancing.
fn draw_copies(gl: &Gl, count: i32) {
    // SAFETY: the context is current, and the program reads no vertices.
    unsafe {
        match count {
            1 => gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4),
            _ => gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, count),
        }
    }
}

/// As `u_patch` takes it.
fn packed(patch: &Patch, &Projection { offset, translation, parallax, .. }: &Projection) -> [f32; 20] {
    let Patch { place, step, rect: [left, top, right, bottom], texel, .. } = *patch;
    let (size, copies) = (patch.piece.size.map(|side| side as f32), patch.copies.map(|count| count as f32));
    bytemuck::cast([
        place,
        step,
        [left, top],
        [right, bottom],
        texel,
        size,
        copies,
        offset,
        translation,
        parallax,
    ])
}

/// The part of the screen that a batch may touch, with a pixel to spare for settling.
fn on_screen(view: &LayerView, origin: DVec2, bounds: Option<Rect>) -> Rect {
    let corners = |bounds: Rect| bounds.moved(origin).corners().map(|corner| view.to_screen(corner));
    bounds.map_or(view.scene.camera.picture.rect(), |bounds| {
        Rect::bounding(corners(bounds)).grown(DVec2::repeat(1.0))
    })
}
