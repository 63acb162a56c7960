//! The scheduler's state for one open surface: the whole view, or a group.

use super::composite::added_light::AddedLight;
use super::composite::group_plan::GroupPlan;
use super::target_rect::TargetRect;

pub(super) struct Level {
    pub rect: TargetRect,
    /// The highest order that is drawn on this surface.
    pub last: i32,
    pub group: Option<GroupPlan>,
    /// Whether the whole viewport is known to be opaque so far.
    pub is_opaque: bool,
    /// The [`cover`](super::depth_group_plan::LayerPlan::cover) of a `Normal` layer on this
    /// surface.
    pub cover: f32,
    /// If a mask hides the whole group: the index of the group's first step. The steps from there
    /// on are dropped when the group closes.
    pub discards_from: Option<usize>,
    /// Whether additive light leaves this surface's alpha unchanged.
    pub keeps_alpha: bool,
    /// The kind of light that has been added while the surface was not known to be opaque.
    pub light: Option<AddedLight>,
}

impl Level {
    /// A transparent level for the whole view.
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
