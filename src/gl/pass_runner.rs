//! Runs the passes of a frame whose data is already on the GPU.

use glow::HasContext;

use super::context::Gl;
use super::framebuffer::{self, HostFramebuffers};
use super::program::Program;
use super::resources::Resources;
use super::state::{State, Unit};
use super::unit_square::UnitSquare;
use super::variant::Variant;
use crate::base::Result;
use crate::frame::{Command, Drawing, Frame, Pass, Target, TargetId};
use crate::mesh::{
    Batch, Blending, Coloring, Draw, FarMethod, Filter, Patch, Projection, Sampler, Sprite,
};

struct PassRunner<'a, 'gl> {
    state: &'a mut State<'gl>,
    resources: &'a mut Resources,
    frame: &'a Frame<'a>,
    bound: Target,
    /// Asking can be slow, so it waits until a pass leaves the host's framebuffer.
    host: Option<Host>,
}

struct Host {
    framebuffers: HostFramebuffers,
    is_scissored: bool,
}

/// Leaves the host's framebuffers and scissor as they were, even on an error.
pub(super) fn run(
    state: &mut State<'_>,
    resources: &mut Resources,
    frame: &Frame<'_>,
) -> Result<()> {
    let mut runner = PassRunner { state, resources, frame, bound: Target::Host, host: None };
    let outcome = frame.passes.iter().try_for_each(|pass| runner.run(pass));
    runner.bind(Target::Host);
    outcome
}

impl PassRunner<'_, '_> {
    fn run(&mut self, pass: &Pass) -> Result<()> {
        let gl = self.state.gl;
        self.bind(pass.target);
        if pass.command != Command::CopyHost {
            self.state.viewport(pass.viewport);
        }
        match pass.command {
            Command::Clear => framebuffer::clear(gl, [0.0; 4]),
            Command::Fill { color, blending } => {
                self.resources.programs.select(self.state, Variant::Fill)?.tint.set(gl, color);
                self.draw_fullscreen(blending)?;
            }
            Command::Draw(ref drawing) => {
                if let Some(backdrop) = drawing.backdrop {
                    self.read_from(backdrop, Unit::Backdrop);
                }
                if let Some(shade) = &drawing.shade {
                    self.read_from(shade.mask, Unit::Shadows);
                }
                for batch in &self.frame.meshes[drawing.mesh.0].batches[drawing.batches.clone()] {
                    self.draw_batch(batch, drawing)?;
                }
            }
            Command::Blur { mask, offset, axis, radius, color, blending } => {
                let program = self.resources.programs.select(self.state, Variant::Blur)?;
                program.tint.set(gl, color);
                program.offset.set(gl, offset);
                program.blur.set(gl, [(1 - axis) as f32, axis as f32, radius, 0.0]);
                self.read_from(mask, Unit::Picture);
                self.draw_fullscreen(blending)?;
            }
            Command::Composite { source, mapping, ref laying, backdrop } => {
                let program =
                    self.resources.programs.select(self.state, Variant::for_laying(laying))?;
                program.mapping.set(gl, mapping.columns());
                program.tint.set(gl, laying.tint);
                if let Some(clip) = laying.clip {
                    program.clip.set(gl, clip.columns());
                }
                if let Some(backdrop) = backdrop {
                    self.read_from(backdrop, Unit::Backdrop);
                }
                let sampler = Sampler { filter: Filter::Smooth, wraps: [false; 2] };
                self.resources.targets.texture_mut(source).sample(self.state, sampler);
                self.draw_fullscreen(laying.blending)?;
            }
            Command::CopyHost => {
                if let (Some(host), Target::Pooled(id)) = (&self.host, pass.target)
                    && let target = self.resources.targets.get(id)
                    && let Some(copy) = target.copy
                {
                    copy.copy(self.state, &host.framebuffers, &target.framebuffer, pass.viewport);
                }
            }
        }
        Ok(())
    }

    fn bind(&mut self, target: Target) {
        if std::mem::replace(&mut self.bound, target) == target {
            return;
        }
        let gl = self.state.gl;
        let host = self.host.get_or_insert_with(|| Host {
            framebuffers: HostFramebuffers::find(gl),
            // SAFETY: the context is current.
            is_scissored: unsafe { gl.is_enabled(glow::SCISSOR_TEST) },
        });
        match target {
            Target::Host => host.framebuffers.restore(gl),
            Target::Pooled(id) => self.resources.targets.get(id).framebuffer.bind_for_drawing(gl),
        }
        if host.is_scissored {
            gl.switch(glow::SCISSOR_TEST, target == Target::Host);
        }
    }

    fn read_from(&mut self, target: TargetId, unit: Unit) {
        self.resources.targets.get(target).framebuffer.texture.bind_to(self.state, unit);
    }

    fn draw_batch(&mut self, batch: &Batch, drawing: &Drawing) -> Result<()> {
        let (Batch { draw, material, .. }, &Drawing { mesh, ref projection, .. }) =
            (batch, drawing);
        let quads = draw.quads();
        let quads = quads.start.max(drawing.quads.start)..quads.end.min(drawing.quads.end);
        let base = Sprite::base_for(quads.start);
        let counts = |first, second| [quads.start - base, quads.end - base, first, second];
        let gl = self.state.gl;
        let coarse = gl.is_coarse && projection.is_snapped_finely();
        let variant = Variant::for_batch(batch, drawing, self.frame.is_multi_page, coarse);
        let program = self.resources.programs.select(self.state, variant)?;
        project(gl, program, projection);
        program.tint.set(gl, material.tint);
        self.state.blend(material.blending);
        self.state.count_draw(quads.len() as u32);
        if let Some(shade) = &drawing.shade {
            program.shade.set(gl, bytemuck::cast([shade.color, bytemuck::cast(shade.offsets)]));
        }

        if let Draw::Cells { coloring, light, .. } | Draw::Far { coloring, light, .. } = draw {
            if let Some(light) = light {
                program.light.set(gl, *light);
            }
            if let Some(Coloring { window, steps }) = coloring {
                self.resources.cell_textures[&(mesh, window.texture)]
                    .bind_to(self.state, Unit::CellColors);
                program.color_window.set(gl, window.uniform());
                if let (Some(steps), Draw::Cells { .. }) = (steps, draw) {
                    program.steps.set(gl, steps.uniform());
                }
            }
        }

        match draw {
            Draw::Patch(patch) => {
                program.patch.set(gl, packed(patch, projection));
                let texture = self.resources.images[patch.texture.0].as_mut();
                texture.expect("a patch has its texture").sample(self.state, material.sampler);
                return self.draw_unit_square(glow::TRIANGLE_STRIP, 4, draw.quad_count());
            }
            Draw::Far { quad, .. } => {
                program.rect.set(gl, quad.rect);
                program.far.set(gl, quad.uniform());
                program.cell_window.set(gl, quad.window.uniform());
                let cells = self.resources.cell_textures.get_mut(&(mesh, quad.window.texture));
                let cells = cells.expect("a far grid has its texture");
                let unit = Unit::for_cells(material.reads_backdrop());
                match quad.method {
                    FarMethod::Means { level, .. } => cells.sample_at(self.state, unit, level),
                    FarMethod::Walk { steps, .. } => {
                        program.steps.set(gl, steps.uniform());
                        cells.bind_to(self.state, unit);
                        if !self.bind_art(material.sampler) {
                            return Ok(());
                        }
                    }
                }
                return self.draw_unit_square(glow::TRIANGLE_STRIP, 4, 1);
            }
            Draw::Cells { lattice, .. } => {
                program.first_cell.set(gl, lattice.origin.map(|at| f32::from(at as u16)));
                program.basis.set(gl, lattice.basis);
                program.zigzag.set(gl, lattice.zigzag);
            }
            Draw::Sprites { .. } => program.counts.set_whole(gl, counts(0, 0)),
            Draw::Shadows { light, .. } => {
                program.counts.set_whole(gl, counts(0, 0));
                program.light.set(gl, *light);
            }
            Draw::Particles { swarm, .. } => {
                program.counts.set_whole(gl, counts(swarm.palette, swarm.tile_count));
                program.swarm.set(gl, [swarm.origin[0], swarm.origin[1], swarm.snap_unit, 0.0]);
            }
        }
        if self.bind_art(material.sampler)
            && let Some(vertex_array) = &mut self.resources.vertex_arrays[mesh.0]
        {
            vertex_array.draw(self.state, draw, quads);
        }
        Ok(())
    }

    /// Binds the atlas and the templates, and returns whether there are any.
    fn bind_art(&mut self, sampler: Sampler) -> bool {
        let Resources { atlas: Some(atlas), templates: Some(templates), .. } = self.resources
        else {
            return false;
        };
        atlas.sample(self.state, sampler);
        templates.bind(self.state);
        true
    }

    fn draw_fullscreen(&mut self, blending: Blending) -> Result<()> {
        self.state.blend(blending);
        self.state.count_draw(0);
        self.draw_unit_square(glow::TRIANGLES, 3, 1)
    }

    fn draw_unit_square(&mut self, mode: u32, vertices: i32, instances: u32) -> Result<()> {
        let gl = self.state.gl;
        let square = match &mut self.resources.unit_square {
            Some(square) => square,
            empty => empty.insert(UnitSquare::new(self.state)?),
        };
        self.state.bind_vertex_array(square.vertex_array);
        // SAFETY: the context is current, and the square has four vertices.
        unsafe {
            // One alone is the common case, and is cheaper without instancing.
            if instances == 1 {
                gl.draw_arrays(mode, 0, vertices);
            } else {
                gl.draw_arrays_instanced(mode, 0, vertices, instances as i32);
            }
        }
        Ok(())
    }
}

fn project(gl: &Gl, program: &mut Program, projection: &Projection) {
    program.translation.set(gl, projection.translation);
    program.parallax.set(gl, projection.parallax);
    program.offset.set(gl, projection.offset);
    program.scale.set(gl, projection.scale);
    program.snap.set(gl, projection.snap);
    program.clip.set(gl, projection.clip);
}

/// As `u_patch` takes it.
fn packed(patch: &Patch, projection: &Projection) -> [f32; 16] {
    let [left, top, right, bottom] = patch.rect;
    let goes_on = u8::from(patch.goes_on[0]) + 2 * u8::from(patch.goes_on[1]);
    bytemuck::cast([
        patch.place,
        patch.step,
        [left, top],
        [right, bottom],
        patch.texel,
        patch.texture_size,
        [patch.copies[0] as f32, goes_on.into()],
        projection.offset,
    ])
}
