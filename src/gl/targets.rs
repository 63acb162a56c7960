//! The OpenGL framebuffers for the render targets in the planner's `TargetPool`.

use super::guest::host_copy::HostCopy;
use super::guest::host_format::HostFormats;
use super::objects::framebuffer::{Framebuffer, HostFramebuffers};
use super::objects::texture::TexelFormat;
use super::state::State;
use crate::base::Result;
use crate::frame::{TargetFormat, TargetPool};
use crate::gpu::TargetId;

/// Indexed by [`TargetId`].
#[derive(Default)]
pub(crate) struct Targets(Vec<Option<Target>>);

pub(crate) struct Target {
    pub framebuffer: Framebuffer,
    /// How to copy the host's framebuffer into this target, if it is used for such copies.
    pub copy: Option<HostCopy>,
}

impl Target {
    fn spec(&self) -> (Option<HostCopy>, TexelFormat, [u32; 2]) {
        (self.copy, self.framebuffer.texture.format, self.framebuffer.texture.size)
    }
}

impl Targets {
    /// Creates the framebuffers that a frame uses, and deletes those that the pool has released.
    /// The host's framebuffer must be bound.
    pub fn update(
        &mut self,
        state: &mut State<'_>,
        pool: &TargetPool,
        formats: &mut HostFormats,
    ) -> Result<()> {
        self.0.resize_with(pool.specs().len(), || None);
        for (held, wanted) in self.0.iter_mut().zip(pool.specs()) {
            let wanted = match wanted {
                Some((spec, true)) => {
                    let is_copy = spec.format == TargetFormat::LikeHost;
                    let copy = is_copy.then(|| formats.bound(state.gl).copy);
                    let own = match spec.format {
                        TargetFormat::Mask => TexelFormat::R8,
                        TargetFormat::Light if state.gl.has_float_targets => TexelFormat::RGBA16F,
                        TargetFormat::Light => TexelFormat::RGB10_A2,
                        TargetFormat::Color | TargetFormat::LikeHost => TexelFormat::RGBA8,
                    };
                    Some((copy, copy.map_or(own, |copy| copy.format), spec.size))
                }
                Some((_, false)) => continue,
                None => None,
            };
            if let Some(old) = held.take_if(|old| Some(old.spec()) != wanted) {
                old.framebuffer.delete(state);
            }
            if let Some((copy, format, size)) = wanted
                && held.is_none()
            {
                let host = HostFramebuffers::find(state.gl);
                let made = Framebuffer::new(state, format, size).and_then(|framebuffer| {
                    let target = held.insert(Target { framebuffer, copy });
                    copy.map_or(Ok(()), |copy| copy.check(state, &host, &target.framebuffer))
                });
                host.restore(state.gl);
                made?;
            }
        }
        Ok(())
    }

    pub fn get(&self, id: TargetId) -> &Target {
        self.0[id.0].as_ref().expect("a frame's targets are made before its passes run")
    }

    pub fn delete(self, state: &mut State<'_>) {
        for target in self.0.into_iter().flatten() {
            target.framebuffer.delete(state);
        }
    }
}
