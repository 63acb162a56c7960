//! The framebuffers behind a frame's pool of targets.

use glow::HasContext;

use super::context::Gl;
use super::framebuffer::{Framebuffer, HostFramebuffers};
use super::state::{State, Unit};
use super::texture::TexelFormat;
use crate::base::Result;
use crate::frame::{TargetFormat, TargetId, TargetPool};

/// By [`TargetId`].
#[derive(Default)]
pub(super) struct Targets(Vec<Option<Framebuffer>>);

impl Targets {
    /// Makes the framebuffers that a frame uses, and deletes those that have been given up.
    pub fn update(&mut self, state: &mut State<'_>, pool: &TargetPool) -> Result<()> {
        self.0.resize_with(pool.specs().len(), || None);
        for (held, wanted) in self.0.iter_mut().zip(pool.specs()) {
            let wanted = match wanted {
                Some((spec, true)) => Some((texel_format(state.gl, spec.format), spec.size)),
                Some((_, false)) => continue,
                None => None,
            };
            if let Some(old) =
                held.take_if(|old| Some((old.texture.format, old.texture.size)) != wanted)
            {
                old.delete(state);
            }
            if let Some((format, size)) = wanted
                && held.is_none()
            {
                let host = HostFramebuffers::find(state.gl);
                let made = Framebuffer::new(state, Unit::Picture, format, size);
                host.restore(state.gl);
                *held = Some(made?);
            }
        }
        Ok(())
    }

    pub fn get(&self, id: TargetId) -> &Framebuffer {
        self.0[id.0].as_ref().expect("a frame's targets are made before its passes run")
    }

    pub fn delete(self, state: &mut State<'_>) {
        for framebuffer in self.0.into_iter().flatten() {
            framebuffer.delete(state);
        }
    }
}

/// The host's framebuffer must be bound.
fn texel_format(gl: &Gl, format: TargetFormat) -> TexelFormat {
    match format {
        TargetFormat::Mask => TexelFormat::R8,
        TargetFormat::LikeHost if gl.integer(glow::SAMPLE_BUFFERS) > 0 => bound_format(gl),
        TargetFormat::LikeHost => TexelFormat::RGBA8,
    }
}

/// Multisampling can be resolved only into the very same format.
fn bound_format(gl: &Gl) -> TexelFormat {
    let attachment = match gl.integer(glow::DRAW_BUFFER0) as u32 {
        glow::BACK if !gl.is_embedded => glow::BACK_LEFT,
        glow::FRONT => glow::FRONT_LEFT,
        attachment => attachment,
    };
    // SAFETY: the context is current.
    let bits = |name| unsafe {
        gl.get_framebuffer_attachment_parameter_i32(glow::DRAW_FRAMEBUFFER, attachment, name)
    };
    match [glow::FRAMEBUFFER_ATTACHMENT_RED_SIZE, glow::FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE].map(bits)
    {
        [5, 0] if gl.is_embedded => TexelFormat::RGB565,
        [8, 0] => TexelFormat::RGB8,
        [10, _] => TexelFormat::RGB10_A2,
        [11, _] => TexelFormat::RG11B10F,
        [16, _] => TexelFormat::RGBA16F,
        [32, _] => TexelFormat::RGBA32F,
        _ => TexelFormat::RGBA8,
    }
}
