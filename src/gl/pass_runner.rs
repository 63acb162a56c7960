//! Runs the passes of a frame whose data is already on the GPU.

use glow::HasContext;

use super::call_runner::CallRunner;
use super::objects::framebuffer::{self, Attachment, HostFramebuffers};
use super::program::programs::Programs;
use super::resources::Resources;
use super::state::State;
use crate::base::Result;
use crate::frame::{Command, Frame, Pass, Target};

struct PassRunner<'a, 'gl> {
    calls: CallRunner<'a, 'gl>,
    bound: Target,
    /// The host's bindings. Querying them can be slow, so this is `None` until a pass leaves the
    /// host's framebuffer.
    host: Option<Host>,
}

struct Host {
    framebuffers: HostFramebuffers,
    is_scissored: bool,
}

/// Runs a frame's passes. The host's framebuffers and scissor test are restored afterwards, even on
/// an error.
pub(super) fn run(
    state: &mut State<'_>,
    resources: &mut Resources,
    programs: &mut Programs,
    frame: &Frame<'_>,
) -> Result<()> {
    let calls = CallRunner { state, resources, programs, frame, shader_failure: None };
    let mut runner = PassRunner { calls, bound: Target::Host, host: None };
    let outcome = frame.passes.iter().try_for_each(|pass| runner.run(pass));
    runner.bind(Target::Host)?;
    outcome.and(runner.calls.shader_failure.map_or(Ok(()), Err))
}

impl PassRunner<'_, '_> {
    fn run(&mut self, pass: &Pass) -> Result<()> {
        let gl = self.calls.state.gl;
        self.bind(pass.target)?;
        if !matches!(pass.command, Command::Draw(_)) {
            self.calls.state.prepare_to_clear();
        }
        match &pass.command {
            Command::Clear(color) => framebuffer::clear(gl, *color),
            // Without `glInvalidateFramebuffer`, a clear also saves a tiled GPU from loading the
            // old contents.
            Command::Invalidate if !framebuffer::invalidate(gl) => framebuffer::clear(gl, [0.0; 4]),
            Command::Invalidate => {}
            Command::Draw(range) => {
                self.calls.state.viewport(pass.viewport);
                self.calls.state.cut = range.cut;
                self.calls.state.keeps_alpha = range.keeps_alpha;
                self.calls.draw_range(range)?;
            }
            Command::CopyFrom(source) => self.copy(*source, pass),
        }
        Ok(())
    }

    fn copy(&mut self, source: Target, pass: &Pass) {
        let (Some(host), Target::Pooled(id)) = (&self.host, pass.target) else { return };
        let CallRunner { state, resources, .. } = &mut self.calls;
        let to = resources.targets.get(id);
        framebuffer::invalidate(state.gl);
        if let Target::Pooled(source) = source {
            resources.targets.get(source).framebuffer.bind_for_reading(state.gl);
            framebuffer::blit(state.gl, pass.viewport);
        } else if let Some(copy) = to.copy {
            copy.copy(state, &host.framebuffers, &to.framebuffer, pass.viewport);
        }
    }

    #[inline]
    fn bind(&mut self, target: Target) -> Result<()> {
        if std::mem::replace(&mut self.bound, target) == target {
            return Ok(());
        }
        let gl = self.calls.state.gl;
        let resources = &mut *self.calls.resources;
        let host = self.host.get_or_insert_with(|| Host {
            framebuffers: HostFramebuffers::find(gl),
            // SAFETY: the context is current.
            is_scissored: unsafe { gl.is_enabled(glow::SCISSOR_TEST) },
        });
        match target {
            Target::Host => host.framebuffers.restore(gl),
            Target::Pooled(id) => resources.targets.get(id).framebuffer.bind_for_drawing(gl),
            Target::Texture(id) => {
                let planned = resources.planned_mut(id);
                match &planned.framebuffer {
                    Some(attachment) => attachment.bind(gl, glow::DRAW_FRAMEBUFFER),
                    None => planned.framebuffer = Some(Attachment::new(gl, &planned.texture)?),
                }
            }
        }
        if host.is_scissored {
            gl.switch(glow::SCISSOR_TEST, target == Target::Host);
        }
        Ok(())
    }
}
