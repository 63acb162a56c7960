//! Gives a program what a drawing's [`Shading`](crate::frame::Shading) holds.

use super::pass_runner::PassRunner;
use super::resources::Resources;
use super::state::{State, Unit};
use super::texture::{TexelFormat, Texture};
use super::variant::Variant;
use crate::base::{ErrorKind, Result};
use crate::effect::{Shader, Uniform};
use crate::frame::{ShaderCall, ShadingId};
use crate::mesh::Sampler;

impl<'a> PassRunner<'a, '_> {
    /// Returns the game's shader that the variant is to be selected with, if there is one that works.
    #[inline]
    pub(super) fn prepare_shading(
        &mut self,
        variant: Variant,
        id: Option<ShadingId>,
    ) -> Result<Option<&'a Shader>> {
        let Some(call) = id.and_then(|id| self.frame.shadings[id.0].call.as_ref()) else {
            return Ok(None);
        };
        match self.prepare_call(variant, call) {
            Err(error) if error.kind() == ErrorKind::Shader => {
                self.shader_failure.get_or_insert(error);
                Ok(None)
            }
            outcome => outcome.map(|()| Some(&call.shader)),
        }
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
