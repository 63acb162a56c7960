//! Everything that a renderer keeps between draws, and the steps of a draw.

use std::time::Duration;

use web_time::Instant;

use super::context::{self, Gl, refused};
use super::guest::host_format::HostFormats;
use super::objects::blanks::Blanks;
use super::pass_runner;
use super::program::programs::{Programs, Urgency};
use super::resources::Resources;
use super::state::State;
use super::uploader::GlUploader;
use crate::base::{Error, ErrorKind, Result};
use crate::frame::{Planner, Preparation, Request, for_each_program_need};
use crate::gpu::atlas::Limits;

/// Everything here can be rebuilt from the scene, except the pixels of render textures.
pub(super) struct Cache {
    pub planner: Planner,
    resources: Resources,
    programs: Programs,
    /// Whether a draw links every program that its scene could need, or only those that it uses.
    pub links_ahead: bool,
    host_formats: HostFormats,
}

impl Cache {
    pub fn new(gl: &Gl) -> Self {
        let limits = Limits {
            largest_texture: gl.largest_texture,
            most_pages: gl.most_pages,
            has_float_targets: gl.has_float_targets,
            budget: Limits::DEFAULT_BUDGET,
            is_memory_short: false,
        };
        Self {
            planner: Planner::new(limits),
            resources: Resources::default(),
            programs: Programs::default(),
            links_ahead: true,
            host_formats: HostFormats::default(),
        }
    }

    pub fn draw(&mut self, state: &mut State<'_>, request: Request<'_>) -> Result<()> {
        let request = &self.check(state.gl, request)?;
        // This comes before `free_dropped`, so that a shader that replaces another with the same
        // source reuses its programs.
        if self.links_ahead {
            for_each_program_need(request.scene, request.camera, |need| {
                self.programs.want(need, Urgency::Now)
            });
        }
        self.programs.free_dropped(state);
        self.programs.link_due(state);
        self.plan(state, request)?;
        let outcome =
            pass_runner::run(state, &mut self.resources, &mut self.programs, &self.planner.frame());
        self.planner.end_frame();
        state.viewport(request.camera.picture().to_gl());
        outcome
    }

    /// Takes steps of preparation until `budget` is spent, or until only waiting for the driver is
    /// left. The budget is first checked after one step.
    pub fn prepare(
        &mut self,
        state: &mut State<'_>,
        request: Request<'_>,
        preparation: &mut Preparation,
        budget: Duration,
    ) -> Result<()> {
        let start = Instant::now();
        let request = &self.check(state.gl, request)?;
        preparation
            .begin(request.scene, request.camera, |need| self.programs.want(need, Urgency::Ahead));
        loop {
            preparation.count_programs(self.programs.left_ahead());
            if self.programs.link_ahead(state) {
                // Programs come first, so that the driver's threads link them while the art is
                // uploaded.
            } else if let Some(art) = preparation.next_art() {
                self.with_uploader(state, |planner, gpu| planner.upload_ahead(&art, gpu))?;
            } else if self.programs.left_ahead() == 0 && preparation.take_last_step() {
                self.plan(state, request)?;
                self.planner.end_frame();
            } else {
                return Ok(());
            }
            if start.elapsed() >= budget {
                preparation.count_programs(self.programs.left_ahead());
                return Ok(());
            }
        }
    }

    pub fn delete(&mut self, state: &mut State<'_>) {
        self.start_afresh(state, false);
        std::mem::take(&mut self.programs).delete(state);
    }

    /// Rejects a request that OpenGL would draw wrongly, and notes in it whether the host's
    /// framebuffer is multisampled.
    #[inline]
    fn check<'a>(&mut self, gl: &Gl, mut request: Request<'a>) -> Result<Request<'a>> {
        let [width, height] = request.camera.picture().size().into();
        if width.max(height) > gl.largest_viewport {
            let cause = format!(
                "a viewport of {width}x{height} is past OpenGL's limit of {}",
                gl.largest_viewport
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        // Desktop OpenGL needs no check, since it can disable both multisampling and sRGB encoding.
        if gl.is_embedded && request.texture.is_none() {
            let format = self.host_formats.bound(gl);
            if format.encodes_srgb {
                return Err(refused(
                    "the framebuffer is sRGB, and OpenGL ES would encode colours that are sRGB already: \
                    draw into a linear one, such as RGBA8",
                ));
            }
            request.is_host_multisampled = format.is_multisampled;
        }
        Ok(request)
    }

    /// Plans a frame, and creates the render targets that its passes need.
    #[inline]
    fn plan(&mut self, state: &mut State<'_>, request: &Request<'_>) -> Result<()> {
        let mut attempt = || {
            self.with_uploader(state, |planner, gpu| planner.plan(request, gpu))?;
            self.make_targets(state).inspect_err(|error| self.recover(state, error))
        };
        // A failed attempt empties the caches, so the second needs memory for this view alone.
        attempt().or_else(|_| attempt())
    }

    #[inline]
    fn with_uploader(
        &mut self,
        state: &mut State<'_>,
        work: impl FnOnce(&mut Planner, &mut GlUploader<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let outcome =
            work(&mut self.planner, &mut GlUploader { state, resources: &mut self.resources });
        self.resources.staging.flush(state.gl);
        outcome.inspect_err(|error| self.recover(state, error))
    }

    fn make_targets(&mut self, state: &mut State<'_>) -> Result<()> {
        if self.resources.blanks.is_none() && !self.planner.frame().passes.is_empty() {
            self.resources.blanks = Some(Blanks::new(state)?);
        }
        self.resources.targets.update(state, self.planner.frame().targets, &mut self.host_formats)
    }

    /// Empties the caches after an error, since the planner may have recorded uploads that never
    /// happened.
    #[cold]
    fn recover(&mut self, state: &mut State<'_>, error: &Error) {
        log::warn!("{error}, so the renderer starts afresh");
        let is_out_of_memory = context::is_out_of_memory(error);
        state.stats.memory_resets += u64::from(is_out_of_memory);
        self.planner.limits_mut().is_memory_short |= is_out_of_memory;
        self.start_afresh(state, !is_out_of_memory);
    }

    fn start_afresh(&mut self, state: &mut State<'_>, keeps_render_textures: bool) {
        let kept = self.planner.start_afresh(keeps_render_textures);
        self.resources.delete_all_but(state, &kept);
    }
}
