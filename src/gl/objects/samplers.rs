//! Sampler objects, which let a texture be read in several ways without changing its parameters.

use glow::HasContext;

use crate::base::Result;
use crate::gl::context::{Gl, refused};
use crate::gpu::{Filter, Sampler};

/// One sampler object for each combination of settings, made when it is first needed.
#[derive(Default)]
pub(crate) struct Samplers([Option<glow::Sampler>; 32]);

impl Samplers {
    /// The sampler object for some settings. Returns `None` for the default settings, which every
    /// texture already has.
    #[inline]
    pub fn get(&mut self, gl: &Gl, sampler: Sampler) -> Result<Option<glow::Sampler>> {
        let Sampler { filter, wraps: [across, down], has_mips } = sampler;
        let choices = [
            filter != Filter::Nearest,
            across,
            down,
            has_mips,
            has_mips && filter == Filter::Painted,
        ];
        let index: usize = (0..).zip(choices).map(|(bit, is_on)| usize::from(is_on) << bit).sum();
        if index > 0 && self.0[index].is_none() {
            self.0[index] = Some(create(gl, sampler)?);
        }
        Ok(self.0[index])
    }

    pub fn delete(self, gl: &Gl) {
        for sampler in self.0.into_iter().flatten() {
            // SAFETY: the context is current.
            unsafe { gl.delete_sampler(sampler) };
        }
    }
}

/// The OpenGL parameters for a sampler's settings. They suit a sampler object or a texture.
pub(crate) fn parameters(sampler: Sampler) -> [(u32, i32); 4] {
    let filter = if sampler.filter == Filter::Nearest { glow::NEAREST } else { glow::LINEAR };
    let [across, down] =
        sampler.wraps.map(|wraps| if wraps { glow::REPEAT } else { glow::CLAMP_TO_EDGE });
    let minified = match sampler.filter {
        _ if !sampler.has_mips => filter,
        // The `Painted` filter's shaders ask for one whole mip level at a time.
        Filter::Painted => glow::LINEAR_MIPMAP_NEAREST,
        _ => glow::LINEAR_MIPMAP_LINEAR,
    };
    [
        (glow::TEXTURE_MIN_FILTER, minified),
        (glow::TEXTURE_MAG_FILTER, filter),
        (glow::TEXTURE_WRAP_S, across),
        (glow::TEXTURE_WRAP_T, down),
    ]
    .map(|(name, value)| (name, value as i32))
}

#[cold]
fn create(gl: &Gl, sampler: Sampler) -> Result<glow::Sampler> {
    // SAFETY: the context is current.
    unsafe {
        let object = gl.create_sampler().map_err(refused)?;
        for (name, value) in parameters(sampler) {
            gl.sampler_parameter_i32(object, name, value);
        }
        Ok(object)
    }
}
