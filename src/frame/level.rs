//! What is known so far of a surface that is being scheduled: the whole view, or a group.

use super::composite::added_light::AddedLight;
use super::composite::group_plan::GroupPlan;
use super::target_rect::TargetRect;

pub(super) struct Level {
    pub rect: TargetRect,
    /// The last order that it takes.
    pub last: i32,
    pub group: Option<GroupPlan>,
    /// Whether all of its picture is known to be opaque so far.
    pub is_opaque: bool,
    /// As [`LayerPlan::cover`](super::depth_group_plan::LayerPlan::cover).
    pub cover: f32,
    /// If its mask lets nothing of it show: how many steps there were before it, which are all that will be kept.
    pub discards_from: Option<usize>,
    /// Whether light that is added to it leaves its alpha as it is.
    pub keeps_alpha: bool,
    /// What has been added to it where it may not be opaque.
    pub light: Option<AddedLight>,
}

impl Level {
    /// A transparent one for the whole view.
    pub fn new(rect: TargetRect) -> Self {
        Self {
            rect,
            last: i32::MAX,
            group: None,
            is_opaque: false,
            cover: 1.0,
            discards_from: None,
            keeps_alpha: true,
            light: None,
        }
    }

    #[inline]
    pub fn add_light(&mut self, light: Option<AddedLight>) {
        self.light = self.light.max(light.filter(|_| !self.is_opaque));
    }
}
