//! Plans a frame: from a scene and a camera to uploads and a list of passes, with no OpenGL.

mod composite;
mod depth_group_plan;
mod draws_cache;
mod interleave;
mod light;
mod pass;
mod pass_list;
mod planner;
mod request;
mod schedule;
mod shading;
#[cfg(test)]
mod tests;
mod view_history;

pub(crate) use composite::target_pool::{TargetFormat, TargetId, TargetPool};
pub(crate) use pass::{Command, Composite, DrawRange, Kernel, LampKind, Pass, ShadowMask, Target};
pub(crate) use planner::{Frame, Planner};
pub(crate) use request::Request;
pub(crate) use shading::{InputsId, LightLookup, NormalPass, ShaderCall, ShaderInputs};
