//! Reads a grid's journals to find the texels that are out of date.

use crate::base::Area;
use crate::layer::grid::data::cells;
use crate::layer::grid::data::plane::Plane;

/// Collects the areas of a texture that edits to stored cells have made stale.
pub(super) struct Changes<'a> {
    pub plane: &'a Plane<'a>,
    /// The cells that the texture holds.
    pub filled: Area,
    pub stale: &'a mut Vec<Area>,
}

impl Changes<'_> {
    pub fn add_colors_since(&mut self, seen: u64) {
        let colors = self.plane.colors;
        match colors.areas_changed_since(seen) {
            Some(areas) => areas.for_each(|area| self.add(&area)),
            None if colors.was_reset_since(seen) => self.add_all(),
            None => self.add_chunks(|chunk| colors.has_chunk_changed_since(chunk, seen)),
        }
    }

    /// Adds an area of stored cells, wherever it shows.
    #[inline]
    fn add(&mut self, stored: &Area) {
        /// With more copies than this, the whole texture is treated as stale.
        const MAX_COPIES: u64 = 64;
        if !self.plane.repeats() {
            return self.push(stored);
        }
        let periods = self.plane.repeat_ranges.map(|range| range.map_or(0, |(_, period)| period));
        let copies = Area::from_axes(|axis| match periods[axis] {
            0 => 0..1,
            period => {
                (self.filled.min[axis] - stored.max[axis]).div_euclid(period) + 1
                    ..(self.filled.max[axis] - 1 - stored.min[axis]).div_euclid(period) + 1
            }
        });
        if copies.count() > MAX_COPIES {
            return self.add_all();
        }
        for copy in copies.points() {
            self.push(&stored.moved([copy[0] * periods[0], copy[1] * periods[1]]));
        }
    }

    fn add_all(&mut self) {
        self.stale.clear();
        self.push(&{ self.filled });
    }

    /// Adds the stored chunks that have changed.
    fn add_chunks(&mut self, has_changed: impl Fn([i64; 2]) -> bool) {
        if self.plane.repeats() {
            return self.add_all();
        }
        for chunk in cells::chunks_over(&self.filled).points().filter(|&chunk| has_changed(chunk)) {
            self.push(&cells::cells_of(chunk));
        }
    }

    /// Adds the cells whose tiles or lifts have changed after a revision.
    pub fn add_edits(&mut self, seen: u64) {
        let stored = self.plane.cells;
        let Some(edits) = stored.journal.since(seen) else {
            let revision =
                |key| stored.chunk(key).map_or(stored.last_removal, |chunk| chunk.revision);
            return self.add_chunks(|key| revision(key) > seen);
        };
        for (cell, _) in edits {
            self.add(&Area::single(cell.map(i64::from)));
        }
    }

    #[inline]
    fn push(&mut self, area: &Area) {
        let area = area.intersection(&self.filled);
        if !area.is_empty() {
            area.join_or_push(self.stale);
        }
    }
}
