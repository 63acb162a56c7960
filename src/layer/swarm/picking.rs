//! Finds the particle that is drawn under a point.

use nalgebra_glm::DVec2;

use super::{Record, StyledParticle, SwarmLayer};
use crate::base::math::{self, Affine};
use crate::layer::LayerView;
use crate::layer::periods::{MAX_COPIES, Periods};

/// The index of the topmost particle that has paint at a layer point.
pub(super) fn topmost<P: Record>(
    layer: &SwarmLayer<P>,
    view: &LayerView,
    point: DVec2,
) -> Option<usize> {
    let (periods, spot) = (Periods::of(&layer.settings.repeat), view.snapping_into(point));
    let texel_snap = view.texel_snap(view.center.map(f64::floor));
    let lever = 1.415 * (layer.anchor.add_scalar(-0.5).amax() + 0.5).max(1.0);

    layer.particles.iter().rposition(|&record| {
        let particle: StyledParticle = record.into();
        let Some(tile) = layer.tiles.get(particle.tile as usize) else { return false };
        let position = math::to_f64(particle.position);
        let reach = DVec2::repeat(tile.span() * lever * f64::from(particle.scale.abs()));
        if particle.color.a == 0 || periods.copies(position, &spot.grown(reach)).next().is_none() {
            return false;
        }
        let (frame, linear) = (tile.frame_at(view.scene.time), particle.linear());
        let shift = view.snapped_offset(linear * layer.offset_of(tile));
        let placement = tile.in_box(frame).then(&Affine { linear, shift });
        let bounds = tile.rect_of(frame).through(&placement);
        periods.copies(position, &bounds.positions_touching(&spot)).take(MAX_COPIES).any(|copy| {
            tile.is_painted_at(
                frame,
                &placement,
                point
                    - texel_snap.of_sprite(view.snapped_position(copy), &Affine { linear, shift }),
            )
        })
    })
}
