//! Finds the tile that is drawn under a point.

use nalgebra_glm::{DVec2, IVec2};

use super::data::plane::Plane;
use super::{GridLayer, depth, narrow};
use crate::base::{Rect, Vec2Like};
use crate::layer::{LayerView, Link};

impl GridLayer {
    /// Does what [`pick`](Self::pick) does, in one tier. It also returns the cell's sorting depth,
    /// which is meaningful only if there is a link.
    pub(super) fn pick_linked(
        &self,
        height: usize,
        view: &LayerView,
        link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(IVec2, f64)> {
        let origin = view.texel_snap(view.center.map(f64::floor)).apply(DVec2::zeros());
        let point = view.sampled_at(&self.settings, pointer)? - origin;
        let tier = self.tier(height);
        let plane = Plane::of(tier);
        let spot = Rect::around(point, DVec2::repeat(0.5));
        let near =
            plane.steps_touching(&spot, &plane.reach_near(&spot)).intersection(&plane.extent());
        let is_hit = |cell: &[i64; 2]| {
            let stored = plane.stored(*cell);
            tier.cells.tile(stored).filter(|_| tier.colors.shown(stored).a > 0).is_some_and(
                |tile| {
                    let frame = tile.frame_at(view.scene.time);
                    let placement = tile.in_cell(frame, self.cell_size());
                    tile.is_painted_at(frame, &placement, point - plane.base(*cell))
                },
            )
        };
        let foot_y = |cell| self.lattice.foot(cell).y;
        let candidates = (!near.is_empty()).then(|| plane.cells_over(&near))?.points();
        let cell = candidates
            .filter(is_hit)
            .max_by_key(|&cell| (link.map(|_| foot_y(cell) as i64), plane.rank(cell)))?;
        let depth = foot_y(cell) + link.map_or(0.0, |link| depth::from_foot(&self.lattice, link));
        Some((narrow(plane.stored(cell)), depth))
    }

    /// The cell that contains a point of the layer, whether the cell is filled or not. Lifts are
    /// ignored. On a repeating grid, this returns the original cell whose copy is at the point.
    pub fn cell_at(&self, point: impl Vec2Like) -> IVec2 {
        narrow(Plane::of(self.tier(0)).stored(self.lattice.cell_at(point.into_glm())))
    }

    /// Finds the topmost tile that is drawn under a screen point, and returns its cell. `view` must
    /// be this layer's view.
    ///
    /// Transparent pixels do not count as hits. A tall or lifted tile gives the cell that it
    /// belongs to, wherever the tile is hit. For the cell under the pointer, filled or not, use
    /// `grid.cell_at(view.from_screen(pointer))`.
    pub fn pick(&self, view: &LayerView, pointer: impl Vec2Like) -> Option<IVec2> {
        let pointer = pointer.into_glm();
        let hit = |height| self.pick_linked(height, view, None, pointer);
        (0..self.tier_count()).rev().find_map(hit).map(|(cell, _)| cell)
    }
}
