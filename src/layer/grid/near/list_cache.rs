//! Picks the index list for a view. Each camera comes to have one of its own, with a margin around
//! it.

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
    /// Whether a list covers what is needed, without much to spare for a view of this size.
    fn fits(&self, list: &IndexList) -> bool {
        let width = self.in_view.length(0);
        list.area.encloses(&self.needed) && list.area.length(0) <= width + 2 * margin(width)
    }
}

/// How many steps or lines are listed beyond those in view. Steps cost vertices in every frame;
/// lines cost only indices, since just those in view are drawn. Both cost the art of their tiles,
/// which is large where few cells fill the view.
fn margin(in_view: i64) -> i64 {
    (in_view / 8).clamp(8, 64).min(in_view / 2).max(2)
}

impl ListCache {
    /// Returns the index of a list for a view. If it is not valid, it has its area and must be
    /// built.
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

    /// Whether some steps and lines may be drawn with no list being built first.
    pub fn cover(&self, steps: &Area) -> bool {
        self.lists.iter().any(|list| list.is_valid && list.area.overlaps(steps))
    }

    /// Adds the margin: ahead of a view that has just slid out of its list, and otherwise all
    /// round.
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

    /// One that no view is using any more, or else a new one.
    fn spare(&mut self, clock: DrawClock) -> usize {
        let oldest = (0..self.lists.len()).min_by_key(|&index| self.lists[index].last_used);
        oldest.filter(|&index| self.lists[index].last_used < clock.recent()).unwrap_or_else(|| {
            self.lists.push(IndexList::default());
            self.lists.len() - 1
        })
    }
}
