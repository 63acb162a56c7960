//! The framebuffers behind a frame's pool of targets.

use super::backdrop::BackdropCopy;
use super::framebuffer::{Framebuffer, HostFramebuffers};
use super::state::{State, Unit};
use super::texture::TexelFormat;
use crate::base::Result;
use crate::frame::{TargetFormat, TargetId, TargetPool};

/// By [`TargetId`].
#[derive(Default)]
pub(super) struct Targets(Vec<Option<Target>>);

pub(super) struct Target {
    pub framebuffer: Framebuffer,
    /// How the host's pixels get there, if they do.
    pub copy: Option<BackdropCopy>,
}

impl Targets {
    /// Makes the framebuffers that a frame uses, and deletes those that have been given up. The host's
    /// must be bound.
    pub fn update(&mut self, state: &mut State<'_>, pool: &TargetPool) -> Result<()> {
        self.0.resize_with(pool.specs().len(), || None);
        for (held, wanted) in self.0.iter_mut().zip(pool.specs()) {
            let wanted = match wanted {
                Some((spec, true)) => {
                    let is_copy = spec.format == TargetFormat::LikeHost;
                    Some((is_copy.then(|| BackdropCopy::find(state.gl)), spec.size))
                }
                Some((_, false)) => continue,
                None => None,
            };
            if let Some(old) =
                held.take_if(|old| Some((old.copy, old.framebuffer.texture.size)) != wanted)
            {
                old.framebuffer.delete(state);
            }
            if let Some((copy, size)) = wanted
                && held.is_none()
            {
                let host = HostFramebuffers::find(state.gl);
                let format = copy.map_or(TexelFormat::R8, |copy| copy.format);
                let made =
                    Framebuffer::new(state, Unit::Picture, format, size).and_then(|framebuffer| {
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
