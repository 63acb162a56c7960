//! Gives a program what a drawing's [`ShaderInputs`] holds.

use super::objects::targets::FIXED_LIGHT_RANGE;
use super::objects::texture::{TexelFormat, Texture};
use super::pass_runner::PassRunner;
use super::program::variant::Variant;
use super::resources::Resources;
use super::state::{State, Unit};
use crate::base::{ErrorKind, Result};
use crate::effect::{Shader, Uniform};
use crate::frame::{InputsId, LightLookup, ShaderCall, ShaderInputs};
use crate::gpu::Sampler;

impl<'a> PassRunner<'a, '_> {
    pub(super) fn shading(&self, id: Option<InputsId>) -> Option<&'a ShaderInputs> {
        id.map(|id| &self.frame.shadings[id.0])
    }

    /// Returns the game's shader that the variant is to be selected with, if there is one that works.
    #[inline]
    pub(super) fn prepare_shading(
        &mut self,
        variant: Variant,
        shading: Option<&'a ShaderInputs>,
    ) -> Result<Option<&'a Shader>> {
        let Some(ShaderInputs { call, light, .. }) = shading else { return Ok(None) };
        let mut shader = None;
        if let Some(call) = call {
            match self.prepare_call(variant, call) {
                Ok(()) => shader = Some(&call.shader),
                Err(error) if error.kind() == ErrorKind::Shader => {
                    _ = self.shader_failure.get_or_insert(error)
                }
                Err(error) => return Err(error),
            }
        }
        if let Some(light) = light {
            self.prepare_light(variant, shader, light)?;
        }
        Ok(shader)
    }

    pub(super) fn prepare_light(
        &mut self,
        variant: Variant,
        shader: Option<&Shader>,
        light: &LightLookup,
    ) -> Result<()> {
        let (gl, program) =
            (self.state.gl, self.resources.programs.select(self.state, variant, shader)?);
        let LightLookup { map, mapping, size, ambient: [red, green, blue, _], phase } = *light;
        let range = if gl.has_float_targets { 1.0 } else { FIXED_LIGHT_RANGE };
        let [right, top] = size.map(|side| (side - 1) as f32);
        program.to_light.set(gl, mapping.columns());
        program.lighting.set(gl, [red, green, blue, range, right, top, phase, 0.0]);
        self.read_from(map, Unit::LightMap);
        Ok(())
    }

    fn prepare_call(&mut self, variant: Variant, call: &ShaderCall) -> Result<()> {
        let (gl, Resources { programs, images, blank, .. }) = (self.state.gl, &mut *self.resources);
        let program = programs.select(self.state, variant, Some(&call.shader))?;
        program.to_layer.set(gl, call.to_layer.columns());
        program.to_picture.set(gl, call.to_picture.columns());
        program
            .size_and_time
            .set(gl, [call.size.x, call.size.y, call.time, 0.0].map(|it| it as f32));
        for declared in &mut program.declared {
            let value = call.shader.uniforms().get(&declared.name);
            let Some(unit) = declared.unit else {
                declared.set(gl, value.map_or(&[], Uniform::numbers));
                continue;
            };
            let id = value.and_then(Uniform::identity).and_then(|it| self.frame.images.find(it));
            let texture = match (id.and_then(|id| images[id.0].as_mut()), &mut *blank) {
                (Some(texture), _) | (None, Some(texture)) => texture,
                (None, blank) => blank.insert(transparent(self.state)?),
            };
            texture.sample_on(self.state, unit, Sampler { wraps: [true; 2], ..Sampler::LINEAR });
        }
        Ok(())
    }
}

fn transparent(state: &mut State<'_>) -> Result<Texture> {
    let texture = Texture::new(state, Unit::Picture, TexelFormat::RGBA8, [1, 1], 0)?;
    texture.write(state, 0, [0, 0], [1, 1], &[0; 4]);
    Ok(texture)
}
