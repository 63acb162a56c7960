//! A character at one instant, from which the CPU works out its bounds and its feet, and picks it.

use nalgebra_glm::DVec2;

use super::details::{Appearance, Details};
use crate::art::Tile;
use crate::base::Rect;
use crate::base::math::{self, Affine};

/// A character's current frame, with that frame's pivot and pixel size.
pub(super) struct Pose<'a> {
    pub appearance: &'a Appearance,
    pub details: &'a Details,
    /// The tile, before the character's own flip.
    pub unflipped: &'a Tile,
    /// The tile's size, after the character's flip.
    pub size: DVec2,
    anchor: [f32; 2],
    pub pixel_size: f32,
}

impl<'a> Pose<'a> {
    pub fn new(details: &'a Details, now: f64) -> Self {
        let appearance = &details.appearance;
        let tile = details.playback.tile(now);
        let size = tile.size_flipped(appearance.flip()).cast();
        let stance = tile.stance();
        Self {
            appearance,
            details,
            unflipped: tile,
            size,
            anchor: appearance.anchor_in(stance),
            pixel_size: stance.pixel_size,
        }
    }

    /// The tile, after the character's flip.
    pub fn tile(&self) -> Tile {
        self.unflipped.clone().flipped(self.appearance.flip())
    }

    /// The transform from the tile's box, with its top left at the origin, to offsets from the
    /// character's position. It leaves out the lift.
    pub fn transform(&self) -> Affine {
        let scale = math::to_f64(self.appearance.scale.map(|scale| scale * self.pixel_size));
        let turn = self.appearance.turn();
        let warp = match self.details.extras.get() {
            Some(extras) => extras.warp(turn),
            None => Affine { linear: turn, ..Affine::IDENTITY },
        };
        let linear = warp.linear * math::diagonal(scale);
        let anchor = math::to_f64(self.anchor).component_mul(&self.size);
        Affine { linear, shift: warp.shift - linear * anchor }
    }

    /// The picture's bounding box at a time, relative to the character's position.
    pub fn bounds(&self, now: f64) -> Rect {
        let lift = DVec2::new(0.0, -f64::from(self.appearance.lift()));
        let flipped;
        let tile = if self.appearance.has(Appearance::FLIP) {
            flipped = self.tile();
            &flipped
        } else {
            self.unflipped
        };
        let frame = tile.frame_at(now);
        tile.rect_of(frame).through(&tile.in_box(frame).then(&self.transform().moved(lift)))
    }

    /// How far below the character's position its feet are for sorting.
    pub fn drop_to_feet(&self) -> f64 {
        self.details.drop_to_feet(self.anchor[1], self.size.y * f64::from(self.pixel_size))
    }
}
