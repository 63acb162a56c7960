//! Where particles are placed in one view, which drawing and picking share.

use nalgebra_glm::DVec2;

use super::art::SwarmArt;
use super::fields::{Fields, Pose};
use crate::layer::periods::Periods;
use crate::layer::sprite::{Order, Sort, drop_to_feet};
use crate::layer::{LayerView, Link, Settings};

/// A borrowed [`SwarmLayer`](super::SwarmLayer) of any form.
pub(super) struct Swarm<'a> {
    pub settings: &'a Settings,
    pub art: &'a SwarmArt,
    pub anchor: DVec2,
    pub glow: f64,
    pub sort: Sort,
    pub fields: Fields<'a>,
}

/// One swarm in one view.
pub(super) struct SwarmView<'a> {
    pub swarm: &'a Swarm<'a>,
    pub view: &'a LayerView,
    pub order: Order<'a>,
    pub periods: Periods,
    /// The layer point that vertices are relative to.
    pub origin: DVec2,
    /// An upper bound on how far from its position a particle of scale 1 is drawn, on either axis.
    pub reach: f64,
    /// How far snapping can move a particle, in the layer's pixels.
    pub slack: DVec2,
}

impl<'a> SwarmView<'a> {
    pub fn new(swarm: &'a Swarm<'a>, view: &'a LayerView, link: Option<&'a Link<'a>>) -> Self {
        let origin = view.center.map(f64::floor);
        // An anchor outside the picture extends the reach, and so can a rotation.
        let lever = (swarm.anchor.add_scalar(-0.5).amax() + 0.5).max(1.0);
        let diagonal = if swarm.fields.rotation.is_empty() { 1.0 } else { 1.415 };
        Self {
            swarm,
            view,
            order: Order::new(swarm.sort, link, origin.y),
            periods: Periods::of(&swarm.settings.repeat),
            origin,
            slack: view.scale.map(|scale| 1.5 * view.snap_unit().unwrap_or(0.0) / scale.abs()),
            reach: swarm.art.extent() * lever * diagonal,
        }
    }

    /// Half the size of the box around the origin in which a particle with a reach of 0 might be
    /// visible.
    pub fn around(&self) -> DVec2 {
        // The origin is within a pixel of the middle.
        (self.view.culling_rect().size() / 2.0 + self.slack).add_scalar(1.0)
    }

    #[inline(always)]
    pub fn pose(&self, index: usize) -> Option<Pose> {
        self.swarm.fields.pose(index, self.view.scene.time)
    }

    /// An upper bound on how far from its position a particle is drawn, on either axis.
    #[inline(always)]
    pub fn reach_of(&self, pose: &Pose) -> f64 {
        let [across, down] = [pose.scale[0].abs(), pose.scale[1].abs()];
        self.reach * if across > down { across } else { down } + pose.lift.abs()
    }

    /// The `depth` argument of [`Order::key`], or `None` if the particle's index names no tile or
    /// clip.
    #[inline(always)]
    pub fn depth(&self, pose: &Pose) -> Option<f64> {
        let height = self.swarm.art.height(pose.tile)? * pose.scale[1];
        let is_by_feet = self.order.sort == Sort::Feet;
        Some(pose.z + if is_by_feet { drop_to_feet(self.swarm.anchor.y, height) } else { 0.0 })
    }
}
