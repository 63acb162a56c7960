//! Tracks the tiles that stick out of their cells, which culling must allow for.

use crate::base::Rect;

/// How many tiles stick out of their cells, and how far they reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overhang {
    count: u32,
    /// The bounding box of those tiles, relative to their cells' feet. It shrinks only when the
    /// last such tile is removed.
    pub reach: Rect,
}

impl Overhang {
    pub const NONE: Self = Self { count: 0, reach: Rect::EMPTY };

    pub fn is_none(&self) -> bool {
        self.count == 0
    }

    pub fn add(&mut self, bounds: &Rect) {
        self.count += 1;
        self.reach = self.reach.union(bounds);
    }

    pub fn remove(&mut self) {
        self.count -= 1;
        if self.count == 0 {
            *self = Self::NONE;
        }
    }
}
