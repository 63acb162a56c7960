//! Plans a frame: from a scene and a camera to uploads and a list of passes, with no OpenGL.
//!
//! [`Planner::plan`] works in three steps, which `docs/architecture.md` shows in a diagram.
//!
//! 1. The `Schedule` lists the layers in view, and decides what each is drawn on: the host's
//!    framebuffer, a group's render target, or a canvas.
//! 2. Each layer *emits* its draw calls. This goes from the top layer down, so that a layer can
//!    cull what the layers above it hide.
//! 3. The `PassList` gets the passes that run those calls, from the bottom layer up.
//!
//! For example, take a sky, and over it a lit crowd in a group at half opacity. The schedule is
//! `Layers(sky), Open, Layers(crowd), Close`. The passes are: clear target 0 and add the lamps to
//! it; draw the sky on the host; clear target 1 and draw the crowd on it, reading target 0;
//! composite target 1 on the host.

mod composite;
mod depth_group_plan;
mod draws_cache;
mod emitter;
mod glow_pass;
mod interleave;
mod layer_passes;
mod level;
mod light;
mod masks;
mod pass;
mod pass_list;
mod pass_writer;
mod planner;
mod preparation;
mod program_needs;
mod redraw;
mod request;
mod schedule;
mod scheduler;
mod shader_inputs;
mod target_pool;
mod target_rect;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod view_history;

pub(crate) use pass::{Command, Cut, DrawRange, Pass, Target};
pub(crate) use planner::{Frame, Planner};
pub use preparation::Preparation;
pub(crate) use program_needs::{ProgramNeed, for_each_program_need};
pub(crate) use request::Request;
pub(crate) use shader_inputs::{CustomShader, ShaderInputs};
pub(crate) use target_pool::{TargetFormat, TargetPool};
