//! A program that is ready to draw with.

use glow::HasContext;

use super::custom_source::HiddenNames;
use super::custom_uniforms::Declared;
use super::source::array_name;
use super::uniform_block::BlockUniforms;
use crate::gl::state::State;
use crate::gl::unit::{Input, Unit};
use crate::gpu::{BlockLayout, Pipeline, SHARED_BLOCKS};

pub(crate) struct Program {
    pub name: glow::Program,
    pub paint: BlockUniforms,
    pub projection: BlockUniforms,
    pub light: BlockUniforms,
    pub shadows: BlockUniforms,
    pub redraw: BlockUniforms,
    pub emission: BlockUniforms,
    pub shader_frame: BlockUniforms,
    /// The pipeline's own block of uniforms.
    pub own: BlockUniforms,
    pub samplers: Vec<(Input, Unit)>,
    /// The uniforms of a game's own shader.
    pub declared: Vec<Declared>,
}

impl Program {
    /// Finds the uniforms of a linked program, and leaves the program in use. Fails if a custom
    /// shader declares a uniform that cannot be set.
    pub(super) fn new(
        state: &mut State<'_>,
        name: glow::Program,
        pipeline: &Pipeline,
        names: &HiddenNames,
        is_custom: bool,
    ) -> Result<Self, String> {
        let gl = state.gl;
        state.use_program(name);
        // SAFETY: the context is current.
        let find = |uniform: &str| unsafe { gl.get_uniform_location(name, &names.hide(uniform)) };
        let mut samplers = Vec::new();
        for (input, sampler, unit) in Input::ALL {
            if let Some(location) = find(sampler) {
                // SAFETY: the context is current, and the program is in use.
                unsafe { gl.uniform_1_i32(Some(&location), unit as i32) };
                samplers.push((input, unit));
            }
        }
        let block =
            |layout: &BlockLayout| BlockUniforms::new(gl, layout, find(&array_name(layout)));
        let [paint, projection, light, shadows, redraw, emission, shader_frame] =
            SHARED_BLOCKS.map(block);
        let own = block(pipeline.uniforms);
        let declared = if is_custom { Declared::all(gl, name)? } else { Vec::new() };
        Ok(Self {
            name,
            paint,
            projection,
            light,
            shadows,
            redraw,
            emission,
            shader_frame,
            own,
            samplers,
            declared,
        })
    }
}
