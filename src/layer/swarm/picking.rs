//! Finds the particle that is drawn under a point.

use nalgebra_glm::DVec2;

use super::view::{Swarm, SwarmView};
use crate::base::Rect;
use crate::base::math::Affine;
use crate::layer::periods::MAX_COPIES;
use crate::layer::{LayerView, Link};

/// The index of the topmost particle that has a visible pixel under a screen point, and its depth,
/// which is meaningful only if there is a link.
pub(super) fn topmost(
    swarm: &Swarm<'_>,
    view: &LayerView,
    link: Option<&Link<'_>>,
    pointer: DVec2,
) -> Option<(usize, f64)> {
    let point = view.sampled_at(swarm.settings, pointer)?;
    let view = view.as_drawn(swarm.settings);
    let crowd = SwarmView::new(swarm, &view, link);
    let spot = view.snapping_into(point);
    let hit = |index| Some((key_if_hit(&crowd, index, point, &spot)?, index));
    let (key, index) = (0..swarm.fields.len()).filter_map(hit).max()?;
    Some((index, crowd.order.depth_of(key)))
}

/// The greatest sort key among the copies of a particle that have a visible pixel at `point`, which
/// is the middle of `spot`.
#[inline]
fn key_if_hit(crowd: &SwarmView<'_>, index: usize, point: DVec2, spot: &Rect) -> Option<u64> {
    let SwarmView { swarm, view, periods, .. } = crowd;
    let pose = crowd.pose(index).filter(|pose| !pose.is_transparent)?;
    let position = DVec2::from(pose.position);
    periods.copies(position, &spot.grown(DVec2::repeat(crowd.reach_of(&pose)))).next()?;

    let tile = swarm.art.shown(&pose)?;
    let frame = tile.frame_at(view.scene.time);
    let linear = pose.linear() * f64::from(tile.stance().pixel_size);
    let shift = view.snapped_offset(linear * -swarm.anchor.component_mul(&tile.size().cast()));
    let transform = Affine { linear, shift };
    let placement = tile.in_box(frame).then(&transform);
    let lift = view.snapped_offset(DVec2::new(0.0, pose.lift));
    let texel_snap = view.texel_snap(crowd.origin);
    let is_hit = |copy: &DVec2| {
        let drawn_at = texel_snap.of_sprite(view.snapped_position(*copy) - lift, &transform);
        tile.is_painted_at(frame, &placement, point - drawn_at)
    };
    let depth = crowd.depth(&pose)?;
    let bounds = tile.rect_of(frame).through(&placement).moved(-lift);
    let copies = periods.copies(position, &bounds.positions_touching(spot)).take(MAX_COPIES);
    copies.filter(is_hit).map(|copy| crowd.order.key(copy.into(), depth, pose.lift)).max()
}
