//! The passes that draw into pooled render targets, filter them, and composite them.

pub(super) mod added_light;
pub(super) mod effects;
pub(super) mod group_plan;
pub(super) mod pipeline;
pub(super) mod shadow_mask;
pub(super) mod surfaces;
