//! How a tile or a clip is laid out in an [`ArtTable`](super::ArtTable): a header, and then its frames.

use std::f64::consts::FRAC_2_PI;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use crate::art::MapKinds;
use crate::base::{Rect, math};

/// Boxes are their least x and y, and then their greatest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ArtHeader {
    /// The box around the paint of all frames, each with its top left at the origin.
    pub(super) from_corner: [f32; 4],
    /// The same with each frame's pivot at the origin.
    pub(super) from_pivot: [f32; 4],
    /// The box around the frames' sizes.
    pub(super) sizes: [f32; 4],
    /// In microseconds. Shaders read only this last texel.
    pub(super) length: u32,
    pub(super) frame_count: u32,
    /// 1 or 0.
    pub(super) loops: u32,
    /// The greatest of the frames' pixel sizes.
    pub(super) pixel_size: f32,
}

/// One tile, as flipped. Its template has the top left of its box at the origin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameRecord {
    pub size: [f32; 2],
    pub pixel_size: f32,
    pub template: u32,
    /// As fractions of its size.
    pub pivot: [f32; 2],
    /// In microseconds from the start of its clip.
    pub end: u32,
    /// In the first frame, the maps that any frame of its clip has. Shaders do not read this.
    pub maps: MapKinds,
    pub padding: [u8; 3],
    /// The box around its paint.
    pub paint: [f32; 4],
}

impl ArtHeader {
    /// The box around the paint of all frames and `border` more texels, from an anchor, or else from their pivots.
    #[inline]
    pub fn bounds(&self, anchor: Option<[f32; 2]>, border: u32) -> Rect {
        let paint = anchor.map(math::to_f64).map_or(unpack_box(self.from_pivot), |anchor| {
            let (paint, sizes) = (unpack_box(self.from_corner), unpack_box(self.sizes));
            let [one, other] = [sizes.min, sizes.max].map(|size| size.component_mul(&anchor));
            Rect { min: paint.min - one.sup(&other), max: paint.max - one.inf(&other) }
        });
        paint.grown(f64::from(border) * f64::from(self.pixel_size))
    }
}

pub(super) fn pack_box(Rect { min, max }: Rect) -> [f32; 4] {
    [min.x, min.y, max.x, max.y].map(|edge| edge as f32)
}

#[inline]
fn unpack_box([left, top, right, bottom]: [f32; 4]) -> Rect {
    Rect { min: DVec2::new(left.into(), top.into()), max: DVec2::new(right.into(), bottom.into()) }
}

/// An angle as `rotation` in `shaders/common/sprite.vert` takes it: from -2 to 2.
#[inline]
pub(crate) fn quarter_turns(radians: f32) -> f32 {
    let turns = f64::from(radians) * (FRAC_2_PI / 4.0);
    (4.0 * (turns - math::round_to_even(turns))) as f32
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn an_angle_is_kept_however_often_it_has_gone_round() {
        for radians in [0.0, 0.3, -2.9, 3.2, 40.0, -1e4, std::f32::consts::FRAC_PI_2] {
            let turns = f64::from(quarter_turns(radians));
            assert!(turns.abs() <= 2.0);
            assert!(
                (math::rotation(turns * FRAC_PI_2) - math::rotation(radians.into())).norm() < 1e-6
            );
        }
    }
}
