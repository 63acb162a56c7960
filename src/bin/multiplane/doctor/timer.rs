//! Times a draw on the CPU and, with a timer query, on the GPU.
#![allow(unsafe_code)]

use std::time::{Duration, Instant};

use glow::HasContext;
use multiplane::{Offscreen, Result};

use crate::Failure;

const MAX_FRAMES: usize = 31;
/// No frame is begun after this long, so that a slow driver still finishes soon.
const PATIENCE: Duration = Duration::from_millis(150);

pub struct Timer {
    gl: glow::Context,
    /// OpenGL ES has timer queries only as an extension.
    query: Option<glow::Query>,
}

/// The times of one frame, or the medians of several.
pub struct Times {
    /// The time taken to submit the frame.
    pub cpu: Duration,
    /// The time until the GPU has finished the frame.
    pub whole: Duration,
    pub gpu: Option<Duration>,
}

impl Timer {
    pub fn new(offscreen: &mut Offscreen) -> Result<Self> {
        // SAFETY: the loader is that of the context, which is current.
        offscreen.with_context(|offscreen| unsafe {
            let gl =
                glow::Context::from_loader_function_cstr(|name| offscreen.get_proc_address(name));
            let driver = offscreen.driver();
            let has_timer = !driver.is_embedded
                || gl.supported_extensions().contains("GL_EXT_disjoint_timer_query");
            let query = has_timer.then(|| gl.create_query().ok());
            Self { query: query.flatten(), gl }
        })
    }

    /// `offscreen` must be the one that the timer was made with.
    pub fn time(
        &mut self,
        offscreen: &mut Offscreen,
        mut draw: impl FnMut(&mut Offscreen) -> Result<()>,
    ) -> Result<Times, Failure> {
        let start = Instant::now();
        let mut frames = Vec::new();
        while frames.is_empty() || (frames.len() < MAX_FRAMES && start.elapsed() < PATIENCE) {
            frames.push(offscreen.with_context(|offscreen| self.time_one(|| draw(offscreen)))??);
        }
        Ok(Times {
            cpu: median(frames.iter().map(|frame| frame.cpu)).unwrap_or_default(),
            whole: median(frames.iter().map(|frame| frame.whole)).unwrap_or_default(),
            gpu: median(frames.iter().filter_map(|frame| frame.gpu)),
        })
    }

    /// The context must be current.
    fn time_one(&self, draw: impl FnOnce() -> Result<()>) -> Result<Times, Failure> {
        let gl = &self.gl;
        // SAFETY: the context is current, and the query is one of its own.
        unsafe {
            self.query.inspect(|&query| gl.begin_query(glow::TIME_ELAPSED, query));
            let start = Instant::now();
            let drawn = draw();
            let cpu = start.elapsed();
            self.query.inspect(|_| gl.end_query(glow::TIME_ELAPSED));
            gl.finish();
            let whole = start.elapsed();
            drawn?;
            let nanoseconds =
                self.query.map(|query| gl.get_query_parameter_u32(query, glow::QUERY_RESULT));
            match gl.get_error() {
                glow::NO_ERROR => Ok(Times {
                    cpu,
                    whole,
                    gpu: nanoseconds.map(|count| Duration::from_nanos(count.into())),
                }),
                error => Err(format!("OpenGL reports the error {error:#06x}").into()),
            }
        }
    }
}

fn median(times: impl Iterator<Item = Duration>) -> Option<Duration> {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    times.get(times.len() / 2).copied()
}
