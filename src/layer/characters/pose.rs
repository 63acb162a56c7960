//! A character at one instant, for whatever the CPU must work out of it: its bounds, its feet and picking.

use nalgebra_glm::DVec2;

use super::details::{Appearance, Details};
use crate::art::Tile;
use crate::base::Rect;
use crate::base::math::{self, Affine};

/// A character in the frame that it shows, on that frame's pivot and at its pixel size.
pub(super) struct Pose<'a> {
    pub appearance: &'a Appearance,
    pub details: &'a Details,
    /// The tile, before the character's own flip.
    pub unflipped: &'a Tile,
    /// Of the tile, as flipped.
    pub size: DVec2,
    anchor: [f32; 2],
    pub pixel_size: f32,
}

impl<'a> Pose<'a> {
    pub fn new(details: &'a Details, now: f64) -> Self {
        let (appearance, tile) = (&details.appearance, details.playback.tile(now));
        let (size, stance) = (tile.size_flipped(appearance.flip()).cast(), tile.stance());
        Self {
            appearance,
            details,
            unflipped: tile,
            size,
            anchor: appearance.anchor_in(stance),
            pixel_size: stance.pixel_size,
        }
    }

    /// With the character's flip.
    pub fn tile(&self) -> Tile {
        self.unflipped.clone().flipped(self.appearance.flip())
    }

    /// Maps the tile's box, with its top left at the origin, to the layer less the position and the lift.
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

    /// The box around its picture at a time, from its position.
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

    /// How far below its position the line is that it sorts by.
    pub fn drop_to_feet(&self) -> f64 {
        self.details.drop_to_feet(self.anchor[1], self.size.y * f64::from(self.pixel_size))
    }
}
