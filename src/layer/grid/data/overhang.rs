use crate::base::Rect;

/// Keeps count of tiles that stick out of their cells, and of how far they do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overhang {
    count: u32,
    /// The box that they take up around their feet. It shrinks only when the last one goes.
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
