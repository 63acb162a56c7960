//! Plans a frame: from a scene and a camera to uploads and a list of passes, with no OpenGL.

mod effects;
mod group_plan;
mod interleave;
mod lamps;
mod light_map;
mod linked_plan;
mod mesh_cache;
mod normals;
mod pass;
mod pass_list;
mod planner;
mod request;
mod schedule;
mod shading;
mod shadow_mask;
mod shadow_tables;
mod surface;
mod target_pool;
#[cfg(test)]
mod tests;
mod view_history;

pub(crate) use pass::{Command, Drawing, Kernel, LampKind, Laying, Pass, Shade, Target};
pub(crate) use planner::{Frame, Planner};
pub(crate) use request::Request;
pub(crate) use shading::{LightLookup, NormalPass, ShaderCall, Shading, ShadingId};
pub(crate) use target_pool::{TargetFormat, TargetId, TargetPool};
