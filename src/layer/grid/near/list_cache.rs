//! Picks the index list for a view. Each camera ends up with its own list, which covers its view
//! and a margin.

use super::index_list::IndexList;
use crate::base::{Area, DrawClock};

#[derive(Default)]
pub(crate) struct ListCache {
    pub lists: Vec<IndexList>,
    latest: Option<usize>,
}

/// What a view asks of a list, in steps and lines.
pub(crate) struct Demand {
    /// The part of the view that has cells and can be drawn.
    pub needed: Area,
    pub in_view: Area,
    /// The fingerprint of the grids above.
    pub occluders: u64,
}

impl Demand {
    /// Whether a list covers the needed cells, without being much wider than the view.
    fn fits(&self, list: &IndexList) -> bool {
        let width = self.in_view.length(0);
        list.area.encloses(&self.needed) && list.area.length(0) <= width + 2 * margin(width)
    }
}

/// How many steps or lines are listed beyond those in view.
///
/// Extra steps cost vertices in every frame. Extra lines cost only indices, since only the lines in
/// view are drawn. Both cost atlas space for their tiles, which are large when few cells fill the
/// view.
fn margin(in_view: i64) -> i64 {
    (in_view / 8).clamp(8, 64).min(in_view / 2).max(2)
}

impl ListCache {
    /// Returns the index of a list for a view. If that list is not valid, its area has been set and
    /// the caller must build it.
    pub fn pick(&mut self, demand: &Demand, clock: DrawClock) -> usize {
        let is_ready = |list: &IndexList| {
            list.is_valid && list.occluders == demand.occluders && demand.fits(list)
        };
        let index = self.lists.iter().position(is_ready).unwrap_or_else(|| {
            let area = self.area_around(demand);
            let index = self
                .lists
                .iter()
                .position(|list| demand.fits(list))
                .unwrap_or_else(|| self.spare(clock));
            let list = &mut self.lists[index];
            list.area = area;
            list.occluders = demand.occluders;
            list.is_valid = false;
            index
        });
        self.lists[index].last_used = clock.now;
        self.latest = Some(index);
        index
    }

    pub fn invalidate(&mut self, is_wrong: impl Fn(&IndexList) -> bool) {
        for list in &mut self.lists {
            list.is_valid &= !is_wrong(list);
        }
    }

    /// Whether any valid list overlaps a box of steps and lines, which could so be drawn with no
    /// rebuild.
    pub fn cover(&self, steps: &Area) -> bool {
        self.lists.iter().any(|list| list.is_valid && list.area.overlaps(steps))
    }

    /// The area for a new list: the needed cells and a margin. The margin goes ahead of a view that
    /// has just scrolled out of its list, and otherwise all round.
    fn area_around(&self, Demand { needed, in_view, .. }: &Demand) -> Area {
        let left =
            self.latest.map(|index| self.lists[index].area).filter(|area| area.overlaps(needed));
        Area::from_axes(|axis| {
            let margin = margin(in_view.length(axis));
            let slack = left.map_or(0, |left| {
                left.min[axis] + left.max[axis] - needed.min[axis] - needed.max[axis]
            });
            let behind = match slack {
                ..-2 => 1,
                3.. => margin - 1,
                _ => margin / 2,
            };
            needed.min[axis] - behind..needed.max[axis] + margin - behind
        })
    }

    /// The index of a list that no view is using any more, or else of a new list.
    fn spare(&mut self, clock: DrawClock) -> usize {
        let oldest = (0..self.lists.len()).min_by_key(|&index| self.lists[index].last_used);
        oldest.filter(|&index| self.lists[index].last_used < clock.recent()).unwrap_or_else(|| {
            self.lists.push(IndexList::default());
            self.lists.len() - 1
        })
    }
}
