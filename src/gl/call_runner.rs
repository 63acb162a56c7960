//! Turns a [`DrawCall`] into OpenGL calls: picks the program, sets the state that differs, and
//! draws.

use std::ops::Range;

use super::objects::blanks::Blank;
use super::objects::texture::Texture;
use super::objects::unit_square::UnitSquare;
use super::program::linked::Program;
use super::program::programs::Programs;
use super::resources::Resources;
use super::state::State;
use super::unit::Input;
use crate::base::{Error, Result};
use crate::effect::Uniform;
use crate::frame::{CustomShader, DrawRange, Frame, ShaderInputs};
use crate::gpu::{
    Blending, DrawCall, EmissionUniforms, Features, Geometry, Paint, Sampler, TextureSource,
    VertexLayout,
};

/// An instanced draw starts at a multiple of this many quads, and the shader drops the quads before
/// the first that is wanted. Calls that start close together then share their attribute pointers,
/// which are costly to change.
const INSTANCE_ALIGNMENT: u32 = 64;

pub(super) struct CallRunner<'a, 'gl> {
    pub state: &'a mut State<'gl>,
    pub resources: &'a mut Resources,
    pub programs: &'a mut Programs,
    pub frame: &'a Frame<'a>,
    /// The error of the first custom shader that failed to compile in this draw.
    pub shader_failure: Option<Error>,
}

impl CallRunner<'_, '_> {
    pub fn draw_range(&mut self, range: &DrawRange) -> Result<()> {
        let frame = self.frame;
        let calls = range.layer.map_or(frame.calls, |layer| &frame.all_draws[layer.0].calls);
        let inputs = range.inputs.map(|id| &frame.inputs[id.0]);
        calls[range.calls.clone()].iter().try_for_each(|call| self.draw(call, range, inputs))
    }

    #[inline]
    fn draw(
        &mut self,
        call: &DrawCall,
        range: &DrawRange,
        inputs: Option<&ShaderInputs>,
    ) -> Result<()> {
        let Self { state, resources, programs, frame, shader_failure } = self;
        let gl = state.gl;
        let material = &call.material;
        let features = call.features
            | material.features()
            | inputs.map_or(Features::NONE, |inputs| inputs.features(material.is_lit))
            | Features::MULTI_PAGE.when(frame.is_multi_page)
            | Features::COARSE.when(gl.is_coarse && range.projection.is_snapped_finely());
        let custom = inputs.and_then(|inputs| inputs.custom.as_ref());
        let program = programs.select(
            state,
            call.pipeline,
            features,
            custom.map(|custom| &custom.shader),
            shader_failure,
        )?;

        let quads = call.first_quad.max(range.quads.start)..call.end_quad.min(range.quads.end);
        let base = quads.start / INSTANCE_ALIGNMENT * INSTANCE_ALIGNMENT;
        let paint = Paint {
            tint: material.tint,
            features: features.bits(),
            blend_mode: material.blending.in_shader().map_or(0, |blend| blend as u32),
            quads: match call.geometry {
                Geometry::Instanced { .. } => [quads.start - base, quads.end - base],
                _ => [0; 2],
            },
        };
        program.paint.set(gl, &paint);
        program.projection.set(gl, &range.projection);
        program.own.set_words(gl, &call.uniforms[..call.pipeline.uniforms.words]);
        if features.contains(Features::EMISSION) {
            program.emission.set(gl, &EmissionUniforms { emission_strength: material.emission });
        }
        if let Some(inputs) = inputs {
            set_inputs(program, inputs, state, resources, frame)?;
        }
        for &(input, unit) in &program.samplers {
            let (source, sampler, blank) = source_of(input, call, range, inputs, frame);
            let sampler = resources.samplers.get(gl, sampler)?;
            texture(source, blank, resources).bind(state, unit, sampler);
        }
        state.blend(if inputs.is_some_and(|inputs| inputs.redraw.is_some()) {
            Blending::Over
        } else {
            material.blending
        });
        state.count_draw(quads.len() as u32);
        self.draw_geometry(call, range, quads, base)
    }

    #[inline]
    fn draw_geometry(
        &mut self,
        call: &DrawCall,
        range: &DrawRange,
        quads: Range<u32>,
        base: u32,
    ) -> Result<()> {
        let state = &mut *self.state;
        let layout = call.pipeline.vertex_layout;
        let Resources { vertex_arrays, unit_square, .. } = self.resources;
        let vertices = range.layer.and_then(|layer| vertex_arrays.get_mut(layer.0)?.as_mut());
        match (call.geometry, vertices) {
            (Geometry::Indexed { list }, Some(vertices)) => {
                vertices.draw_indexed(state, layout, list, quads)
            }
            (Geometry::Instanced { quads_each, words_each }, Some(vertices)) => {
                let layout = VertexLayout { words_each, ..layout };
                vertices.draw_instanced(state, layout, quads_each, base..quads.end)
            }
            (Geometry::Indexed { .. } | Geometry::Instanced { .. }, None) => {}
            (Geometry::UnitSquares, _) => {
                made(unit_square, || UnitSquare::new(state))?.draw(state, quads.len() as u32)
            }
            (Geometry::Viewport, _) => {
                made(unit_square, || UnitSquare::new(state))?.draw_triangle(state)
            }
        }
        Ok(())
    }
}

fn set_inputs(
    program: &mut Program,
    inputs: &ShaderInputs,
    state: &mut State<'_>,
    resources: &mut Resources,
    frame: &Frame<'_>,
) -> Result<()> {
    let gl = state.gl;
    if let Some(light) = &inputs.light {
        program.light.set(gl, &light.uniforms);
    }
    if let Some(shadows) = &inputs.shadows {
        program.shadows.set(gl, &shadows.uniforms);
    }
    if let Some(redraw) = &inputs.redraw {
        program.redraw.set(gl, &redraw.uniforms);
    }
    let Some(CustomShader { shader, frame: shader_frame }) = &inputs.custom else { return Ok(()) };
    program.shader_frame.set(gl, shader_frame);
    for declared in &mut program.declared {
        let value = shader.uniforms().get(&declared.name);
        let Some(unit) = declared.unit else {
            declared.set(gl, value.map_or(&[], Uniform::numbers));
            continue;
        };
        let id = value.and_then(Uniform::identity).and_then(|owner| frame.images.find(owner));
        let sampler =
            resources.samplers.get(gl, Sampler { wraps: [true; 2], ..Sampler::LINEAR })?;
        texture(id.map(TextureSource::Texture), Blank::Color, resources).bind(state, unit, sampler);
    }
    Ok(())
}

/// The texture that one of a program's samplers reads in a call, the sampler settings, and the
/// blank to bind if the call has no such texture.
#[inline]
fn source_of(
    input: Input,
    call: &DrawCall,
    range: &DrawRange,
    inputs: Option<&ShaderInputs>,
    frame: &Frame<'_>,
) -> (Option<TextureSource>, Sampler, Blank) {
    let table =
        |id: Option<_>| (id.map(TextureSource::Texture), Sampler::default(), Blank::Integers);
    let target = |id: Option<_>| (id.map(TextureSource::Target), Sampler::default(), Blank::Color);
    match input {
        Input::Atlas => {
            (frame.atlas.map(TextureSource::Texture), call.material.sampler, Blank::Array)
        }
        Input::Image => (call.image, call.material.sampler, Blank::Color),
        Input::Lookup => (call.lookup, call.material.sampler, Blank::Color),
        Input::Templates => table(frame.templates),
        Input::DrawData => table(frame.draw_data),
        Input::LayerData => table(call.layer_data),
        Input::Backdrop => target(range.backdrop),
        Input::ShadowMask => {
            target(inputs.and_then(|inputs| Some(inputs.shadows.as_ref()?.target)))
        }
        Input::LightMap => target(inputs.and_then(|inputs| Some(inputs.light.as_ref()?.target))),
    }
}

#[inline]
fn texture(source: Option<TextureSource>, blank: Blank, resources: &Resources) -> &Texture {
    match source {
        Some(TextureSource::Texture(id)) => &resources.planned(id).texture,
        Some(TextureSource::Target(id)) => &resources.targets.get(id).framebuffer.texture,
        None => resources.blanks.as_ref().expect("blanks are made before any pass runs").get(blank),
    }
}

#[inline]
fn made<T>(place: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    Ok(match place {
        Some(object) => object,
        empty => empty.insert(make()?),
    })
}
