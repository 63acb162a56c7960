//! Runs the passes of a frame whose data is already on the GPU.

use glow::HasContext;

use super::objects::framebuffer::{self, Attachment, HostFramebuffers};
use super::objects::unit_square::UnitSquare;
use super::program::variant::Variant;
use super::resources::Resources;
use super::state::{State, Unit};
use crate::base::{Error, Result};
use crate::frame::{Command, Frame, Kernel, Pass, Target, TargetId};
use crate::gpu::{Blending, Sampler};

pub(super) struct PassRunner<'a, 'gl> {
    pub state: &'a mut State<'gl>,
    pub resources: &'a mut Resources,
    pub frame: &'a Frame<'a>,
    /// Why the first of the game's shaders to be left out was.
    pub shader_failure: Option<Error>,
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
    let mut runner = PassRunner {
        state,
        resources,
        frame,
        shader_failure: None,
        bound: Target::Host,
        host: None,
    };
    let outcome = frame.passes.iter().try_for_each(|pass| runner.run(pass));
    runner.bind(Target::Host)?;
    outcome.and(runner.shader_failure.map_or(Ok(()), Err))
}

impl PassRunner<'_, '_> {
    fn run(&mut self, pass: &Pass) -> Result<()> {
        let gl = self.state.gl;
        self.bind(pass.target)?;
        if pass.command != Command::CopyHost {
            self.state.viewport(pass.viewport);
        }
        match pass.command {
            Command::Clear => framebuffer::clear(gl, [0.0; 4]),
            Command::Fill { color, blending } => {
                self.resources
                    .programs
                    .select(self.state, Variant::Fill, None)?
                    .tint
                    .set(gl, color);
                self.draw_fullscreen(blending)?;
            }
            Command::Draw(ref drawing) => {
                if let Some(backdrop) = drawing.backdrop {
                    self.read_from(backdrop, Unit::Backdrop);
                }
                if let Some(shade) = &drawing.shade {
                    self.read_from(shade.mask, Unit::Shadows);
                }
                for batch in &self.frame.all_draws[drawing.draws.0].batches[drawing.batches.clone()]
                {
                    self.draw_batch(batch, drawing)?;
                }
            }
            Command::Blur { mask, offset, axis, radius, color, blending, shading } => {
                let light = self.shading(shading).and_then(|it| it.light.as_ref());
                let variant = Variant::Blur { is_lit: light.is_some() };
                if let Some(light) = light {
                    self.prepare_light(variant, None, light)?;
                }
                let program = self.resources.programs.select(self.state, variant, None)?;
                program.tint.set(gl, color);
                program.offset.set(gl, offset);
                program.kernel.set(gl, numbers_of(&Kernel::Blur { axis, radius }));
                self.read_from(mask, Unit::Picture);
                self.draw_fullscreen(blending)?;
            }
            Command::Lamps { kind, address, count, normals } => {
                let (multi_page, is_fixed) =
                    (kind.has_picture && self.frame.is_multi_page, !gl.has_float_targets);
                let variant =
                    Variant::Lamps { kind, has_normals: normals.is_some(), multi_page, is_fixed };
                self.resources
                    .programs
                    .select(self.state, variant, None)?
                    .counts
                    .set_whole(gl, [address, 0, 0, 0]);
                if let Some(normals) = normals {
                    self.read_from(normals, Unit::Lookup);
                }
                if kind.has_picture {
                    self.bind_art(Sampler::LINEAR);
                } else {
                    self.bind_templates();
                }
                self.state.blend(Blending::Add);
                self.state.count_draw(count);
                self.draw_unit_square(glow::TRIANGLE_STRIP, 4, count)?;
            }
            Command::Composite { source, mapping, ref composite, backdrop } => {
                let program = self.resources.programs.select(
                    self.state,
                    Variant::for_laying(composite),
                    None,
                )?;
                program.mapping.set(gl, mapping.columns());
                program.tint.set(gl, composite.tint);
                if let Some(clip) = composite.clip {
                    program.clip.set(gl, clip.columns());
                }
                if let Some(backdrop) = backdrop {
                    self.read_from(backdrop, Unit::Backdrop);
                }
                self.resources.targets.texture_mut(source).sample(self.state, Sampler::LINEAR);
                self.draw_fullscreen(composite.blending)?;
            }
            Command::Filter { source, size, mapping, ref kernel, blending } => {
                let variant = Variant::for_kernel(kernel);
                let shading = if let Kernel::Custom(id) = kernel { Some(*id) } else { None };
                let shader = self.prepare_shading(variant, self.shading(shading))?;
                let program = self.resources.programs.select(self.state, variant, shader)?;
                program.mapping.set(gl, mapping.columns());
                program.extent.set(gl, size.map(|side| side as f32));
                program.kernel.set(gl, numbers_of(kernel));
                if let Kernel::Grade { table: Some(table), .. } = kernel {
                    self.resources.image_mut(*table).sample_on(
                        self.state,
                        Unit::Lookup,
                        Sampler::LINEAR,
                    );
                }
                self.resources.targets.texture_mut(source).sample(self.state, Sampler::LINEAR);
                self.draw_fullscreen(blending)?;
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

    fn bind(&mut self, target: Target) -> Result<()> {
        if std::mem::replace(&mut self.bound, target) == target {
            return Ok(());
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
            Target::Texture(id) => match self.resources.framebuffers.get(&id.0) {
                Some(attachment) => attachment.bind(gl, glow::DRAW_FRAMEBUFFER),
                None => {
                    let attachment = Attachment::new(gl, self.resources.image_mut(id))?;
                    self.resources.framebuffers.insert(id.0, attachment);
                }
            },
        }
        if host.is_scissored {
            gl.switch(glow::SCISSOR_TEST, target == Target::Host);
        }
        Ok(())
    }

    pub fn read_from(&mut self, target: TargetId, unit: Unit) {
        self.resources.targets.get(target).framebuffer.texture.bind_to(self.state, unit);
    }

    fn draw_fullscreen(&mut self, blending: Blending) -> Result<()> {
        self.state.blend(blending);
        self.state.count_draw(0);
        self.draw_unit_square(glow::TRIANGLES, 3, 1)
    }

    pub fn draw_unit_square(&mut self, mode: u32, vertices: i32, instances: u32) -> Result<()> {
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

/// As `u_kernel` takes them.
fn numbers_of(kernel: &Kernel) -> [f32; 8] {
    bytemuck::cast(match *kernel {
        Kernel::Copy | Kernel::Custom(_) => [[0.0; 4]; 2],
        Kernel::Halve { threshold: only } | Kernel::Glow { strength: only } => {
            [[only; 4], [0.0; 4]]
        }
        Kernel::Blur { axis, radius } => [[(1 - axis) as f32, axis as f32, radius, 0.0], [0.0; 4]],
        Kernel::Grade { gain: [red, green, blue], contrast, saturation, .. } => {
            [[red, green, blue, 0.0], [contrast, saturation, 0.0, 0.0]]
        }
    })
}
