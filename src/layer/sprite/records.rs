//! How a tile or a clip is laid out in an [`ArtTable`](super::ArtTable): a header, and then its
//! frames.

use std::f64::consts::FRAC_2_PI;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use crate::art::MapKinds;
use crate::base::{Rect, math};

/// The header of a tile or a clip. Each box is `[min x, min y, max x, max y]`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ArtHeader {
    /// The bounding box of the visible pixels of all frames, with each frame's top left at the
    /// origin.
    pub(super) from_corner: [f32; 4],
    /// As `from_corner`, with each frame's pivot at the origin.
    pub(super) from_pivot: [f32; 4],
    /// The least and the greatest of the frames' sizes.
    pub(super) sizes: [f32; 4],
    /// The clip's length in microseconds. Shaders read only the texel that starts here.
    pub(super) length: u32,
    pub(super) frame_count: u32,
    /// 1 or 0.
    pub(super) loops: u32,
    /// The greatest of the frames' pixel sizes.
    pub(super) pixel_size: f32,
}

/// One frame, after flipping. Its template has the top left of the frame's box at the origin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameRecord {
    pub size: [f32; 2],
    pub pixel_size: f32,
    pub template: u32,
    /// As fractions of `size`.
    pub pivot: [f32; 2],
    /// When the frame ends, in microseconds from the start of its clip.
    pub end: u32,
    /// In the first frame, the maps that any frame of its clip has. Shaders do not read this.
    pub maps: MapKinds,
    pub padding: [u8; 3],
    /// The bounding box of the frame's visible pixels.
    pub paint: [f32; 4],
}

impl ArtHeader {
    /// The bounding box of the visible pixels of all frames, grown by `border` texels. It is
    /// relative to `anchor` or, given `None`, to each frame's pivot.
    #[inline]
    pub fn bounds(&self, anchor: Option<[f32; 2]>, border: u32) -> Rect {
        let paint = anchor.map(math::to_f64).map_or(unpack_box(self.from_pivot), |anchor| {
            let paint = unpack_box(self.from_corner);
            let sizes = unpack_box(self.sizes);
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

/// Converts radians to quarter turns, from -2 to 2, which is what `rotation` in
/// `shaders/common/sprite.vert` takes.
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
