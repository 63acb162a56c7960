//! Plans a frame: from a scene and a camera to uploads and a list of passes, with no OpenGL.

mod effects;
mod group_plan;
mod interleave;
mod linked_plan;
mod mesh_cache;
mod pass;
mod pass_list;
mod planner;
mod request;
mod schedule;
mod shading;
mod shadow_mask;
mod surface;
mod target_pool;
#[cfg(test)]
mod tests;
mod view_history;

pub(crate) use pass::{Command, Drawing, Kernel, Laying, Pass, Shade, Target};
pub(crate) use planner::{Frame, Planner};
pub(crate) use request::Request;
pub(crate) use shading::{ShaderCall, Shading, ShadingId};
pub(crate) use target_pool::{TargetFormat, TargetId, TargetPool};
