//! Makes the draw call for one batch of a layer.

use super::context::Gl;
use super::pass_runner::PassRunner;
use super::program::link::Program;
use super::program::variant::Variant;
use super::state::Unit;
use crate::base::Result;
use crate::frame::{DrawRange, NormalPass};
use crate::gpu::{Batch, Blending, Coloring, Draw, FarMethod, Patch, Projection, Sampler, Sprite};

impl PassRunner<'_, '_> {
    pub(super) fn draw_batch(&mut self, batch: &Batch, drawing: &DrawRange) -> Result<()> {
        let (Batch { draw, material, .. }, &DrawRange { draws, ref projection, .. }) =
            (batch, drawing);
        let quads = draw.quads();
        let quads = quads.start.max(drawing.quads.start)..quads.end.min(drawing.quads.end);
        let base = Sprite::base_for(quads.start);
        let counts = |first, second| [quads.start - base, quads.end - base, first, second];
        let gl = self.state.gl;
        let coarse = gl.is_coarse && projection.is_snapped_finely();
        let shading = self.shading(drawing.shading);
        let variant = Variant::for_batch(batch, drawing, shading, self.frame.is_multi_page, coarse);
        let shader = self.prepare_shading(variant, shading)?;
        let program = self.resources.programs.select(self.state, variant, shader)?;
        project(gl, program, projection);
        program.tint.set(gl, material.tint);
        let normals = shading.and_then(|it| it.normals.as_ref());
        if let Some(NormalPass { clip, cover }) = normals {
            let [a, b, c, d, x, y] = clip.columns();
            program.normals.set(gl, [a, b, c, d, x, y, *cover, 0.0]);
        }
        self.state.blend(if normals.is_some() { Blending::Over } else { material.blending });
        self.state.count_draw(quads.len() as u32);
        if let Some(shade) = &drawing.shade {
            program.shade.set(gl, bytemuck::cast([shade.color, bytemuck::cast(shade.offsets)]));
        }

        if let Draw::Cells { coloring, light, .. } | Draw::Far { coloring, light, .. } = draw {
            if let Some(light) = light {
                program.light.set(gl, *light);
            }
            if let Some(Coloring { window, steps }) = coloring {
                self.resources.cell_textures[&(draws, window.texture)]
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
                if let Some(normal_map) = patch.normal_map.filter(|_| normals.is_some()) {
                    self.resources.image_mut(normal_map).sample_on(
                        self.state,
                        Unit::Lookup,
                        material.sampler,
                    );
                }
                self.resources.image_mut(patch.texture).sample(self.state, material.sampler);
                return self.draw_unit_square(glow::TRIANGLE_STRIP, 4, draw.quad_count());
            }
            Draw::Far { quad, .. } => {
                program.rect.set(gl, quad.rect);
                program.far.set(gl, quad.uniform());
                program.cell_window.set(gl, quad.window.uniform());
                let cells = self.resources.cell_textures.get_mut(&(draws, quad.window.texture));
                let cells = cells.expect("a far grid has its texture");
                let unit = Unit::for_cells(material.reads_backdrop());
                match quad.method {
                    FarMethod::MipColors { level, .. } => cells.sample_at(self.state, unit, level),
                    FarMethod::TileLookup { steps, .. } => {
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
            Draw::Sprites { palettes, .. } => {
                program.counts.set_whole(gl, counts(0, 0));
                if let Some(palettes) = palettes {
                    self.resources.image_mut(*palettes).bind_to(self.state, Unit::Lookup);
                }
            }
            Draw::Shadows { light, .. } => {
                program.counts.set_whole(gl, counts(0, 0));
                program.light.set(gl, *light);
            }
            Draw::Marks { transient, .. } => {
                program.counts.set_whole(gl, counts(*transient, 0));
                let unit = Unit::for_cells(material.reads_backdrop());
                self.resources.cell_textures[&(draws, 0)].bind_to(self.state, unit);
            }
            Draw::Particles { swarm, .. } => {
                program.counts.set_whole(gl, counts(swarm.palette, swarm.tile_count));
                program.swarm.set(gl, [swarm.origin[0], swarm.origin[1], swarm.snap_unit, 0.0]);
            }
        }
        let is_bound = match draw {
            Draw::Marks { needs, .. } if !needs.pictures => self.bind_templates(),
            _ => self.bind_art(material.sampler),
        };
        if is_bound && let Some(vertex_array) = &mut self.resources.vertex_arrays[draws.0] {
            vertex_array.draw(self.state, draw, quads);
        }
        Ok(())
    }

    /// Binds the atlas and the templates, and returns whether there are any.
    pub(super) fn bind_art(&mut self, sampler: Sampler) -> bool {
        let Some(atlas) = &mut self.resources.atlas else { return false };
        atlas.sample(self.state, sampler);
        self.bind_templates()
    }

    pub(super) fn bind_templates(&mut self) -> bool {
        self.resources.templates.as_ref().inspect(|it| it.bind(self.state)).is_some()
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
