//! The order that sprites are drawn in, and the keys that they are sorted by.

use crate::gpu::{DepthRun, Sorter};
use crate::layer::{Interleaving, LayerView, Link};

/// How a layer decides which of two overlapping characters or particles is in front. In a tie, the
/// one that was added later is in front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sort {
    /// The sprite that was added later is in front. This is the default.
    #[default]
    Insertion,
    /// The sprite whose feet are lower is in front, as in a top-down game. This is often called
    /// y-sorting.
    ///
    /// The feet are the bottom of the sprite's picture before any rotation. The sprite's
    /// [`z`](crate::Character::z) is added to their y. Depths are compared to 1/1024 of a pixel,
    /// provided that `z` is within ±10¹².
    Feet,
    /// The sprite with the greater [`z`](crate::Character::z) is in front.
    Z,
}

/// How one layer's sprites are ordered in one view. Of two sprites, the one with the greater key is
/// in front.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    /// The layer's own sort, or [`Sort::Feet`] if the layer is linked.
    pub sort: Sort,
    /// The layer's link, if the layer is sorted together with others in this view.
    pub interleaved: Option<&'a Link<'a>>,
    /// A whole number near the view's y, which keys count from. It has no effect on the order, so
    /// sprites do not swap places as the camera moves.
    origin_y: f64,
}

/// Around this number, an `f64` counts in steps of 1/1024.
const ROUNDER: f64 = (3u64 << 41) as f64;

impl<'a> Order<'a> {
    pub fn new(sort: Sort, link: Option<&'a Link<'a>>, origin_y: f64) -> Self {
        Self {
            sort: if link.is_some() { Sort::Feet } else { sort },
            interleaved: link.filter(|link| link.is_interleaved),
            origin_y,
        }
    }

    /// The sort key of a sprite at a position. `depth` is the sprite's z, plus under [`Sort::Feet`]
    /// the [drop to its feet](drop_to_feet).
    #[inline]
    pub fn key(&self, position: [f64; 2], depth: f64, lift: f64) -> u64 {
        self.biased_key(position, depth, lift, 0.0)
    }

    /// As [`key`](Self::key), for a sprite whose `depth` is another sprite's plus a small `bias`. A
    /// floor covers both sprites or neither.
    #[inline]
    pub fn biased_key(&self, [x, y]: [f64; 2], depth: f64, lift: f64, bias: f64) -> u64 {
        match (self.sort, self.interleaved) {
            (Sort::Insertion, _) => 0,
            (Sort::Z, _) => Self::z_key(depth),
            (Sort::Feet, Some(link)) => {
                self.depth_key(link.depth_at([x, y + (depth - bias)].into(), lift) + bias)
            }
            (Sort::Feet, None) => self.depth_key(y + depth),
        }
    }

    /// Whether, under [`Sort::Feet`], a sprite that is not lifted has the [key](Self::depth_key) of
    /// its feet's y.
    pub fn is_on_level_ground(&self) -> bool {
        self.interleaved.is_none_or(Link::are_floors_level)
    }

    #[inline(always)]
    pub fn depth_key(&self, depth: f64) -> u64 {
        // The bits of positive floats sort in the same order as their values.
        let rounded = depth + (ROUNDER - self.origin_y);
        if rounded > 0.0 { rounded } else { 0.0 }.to_bits()
    }

    #[inline]
    pub fn depth_of(&self, key: u64) -> f64 {
        f64::from_bits(key) - (ROUNDER - self.origin_y)
    }

    /// The key under [`Sort::Z`].
    #[inline(always)]
    pub fn z_key(z: f64) -> u64 {
        let size = u64::from((z.abs() as f32).to_bits());
        if z < 0.0 { (1 << 32) - size } else { (1 << 32) + size }
    }

    /// Sorts sprites by their keys, which are at the start of `keys`. If the layer is interleaved,
    /// this also adds a depth run for each sprite.
    pub fn arrange<T: Copy + Default>(
        &self,
        sprites: &mut [T],
        keys: &mut [u64],
        sorter: &mut Sorter<T>,
        runs: &mut Vec<DepthRun>,
    ) {
        if self.sort == Sort::Insertion {
            return;
        }
        let keys = &mut keys[..sprites.len()];
        if self.interleaved.is_none() {
            return sorter.sort(sprites, keys);
        }
        sorter.sort_both(sprites, keys);
        runs.extend(keys.iter().enumerate().map(|(quad, &key)| DepthRun {
            depth: self.depth_of(key),
            quads: quad as u32..quad as u32 + 1,
        }));
    }
}

/// Whether sprites of these heights, in layer pixels, are large enough on the screen to be worth
/// sorting together with other layers.
pub(crate) fn interleaving_of(
    mut heights: impl Iterator<Item = f64>,
    view: &LayerView,
) -> Interleaving {
    /// The height, in physical pixels, from which a sprite is more than a dot.
    const TALL: f64 = 3.0;
    let least = TALL / view.scale.y.abs();
    if heights.any(|height| height.abs() >= least) {
        Interleaving::Needed
    } else {
        Interleaving::Indifferent
    }
}

/// How far a sprite's feet are below its position. `height` includes the scale, so it is negative
/// if the sprite is upside down.
#[inline(always)]
pub(crate) fn drop_to_feet(anchor_y: f64, height: f64) -> f64 {
    if height > 0.0 { (1.0 - anchor_y) * height } else { -anchor_y * height }
}
