//! Plans a frame: from a scene and a camera to uploads and a list of passes, with no OpenGL.

mod interleave;
mod linked_plan;
mod mesh_cache;
mod pass;
mod pass_list;
mod planner;
mod shadow_mask;
mod target_pool;
#[cfg(test)]
mod tests;
mod view_history;

pub(crate) use pass::{Command, Drawing, Pass, Shade, Target};
pub(crate) use planner::{Frame, Planner, Request};
pub(crate) use target_pool::{TargetFormat, TargetId, TargetPool};
