//! Fits tiles to the spots that have been painted, and works outwards for as long as neighbouring
//! cells stop fitting.
//!
//! Cells are counted in steps from the painted cell, and spots in half steps. So the cells that
//! share a spot have the same coordinates for it.

use std::collections::VecDeque;

use nalgebra_glm::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::spot::DIRECTIONS;
use super::wang_set::APART;
use super::{Spot, WangSet, spot};
use crate::base::Vec2Like;
use crate::layer::GridLayer;

/// How many steps from the painted cell the mending may spread. In a set that lacks many tiles, it
/// could otherwise go on for ever.
const MAX_STEPS: i32 = 16;

type Point = [i32; 2];

pub(super) struct Painter<'a> {
    set: &'a WangSet,
    grid: &'a mut GridLayer,
    origin: IVec2,
    terrain: u8,
    /// The terrain of each spot that has been painted, or that belongs to a finished cell.
    settled: FxHashMap<Point, u8>,
}

impl<'a> Painter<'a> {
    pub fn new(set: &'a WangSet, grid: &'a mut GridLayer, origin: IVec2, terrain: u8) -> Self {
        Self { set, grid, origin, terrain, settled: FxHashMap::default() }
    }

    /// Paints some spots of the origin cell, and returns the cells that changed.
    pub fn paint(mut self, spots: impl Iterator<Item = usize>) -> Vec<IVec2> {
        let mut changed = Vec::new();
        if self.set.distance(self.terrain, self.terrain) == APART {
            return changed;
        }
        let mut queue = VecDeque::new();
        for place in spots.map(|spot| DIRECTIONS[spot]) {
            self.settled.insert(place, self.terrain);
            queue.extend(sharers(place).map(|(cell, _)| cell));
        }
        // Start with the cells that have the most painted spots, since they have the least choice.
        queue.make_contiguous().sort_by_key(|[x, y]| x.abs() + y.abs());

        let mut done = FxHashSet::default();
        while let Some(cell) = queue.pop_front() {
            let Some(at) = self.in_grid(cell).filter(|_| done.insert(cell)) else { continue };
            let terrains = self.best_for(cell);
            changed.extend(self.set.lay(self.grid, at, terrains).then_some(at));
            for spot in self.set.kind.spots() {
                let place = place_of(cell, spot);
                let terrain = *self.settled.entry(place).or_insert(terrains[spot]);
                let unfitting = sharers(place)
                    .filter(|&(other, spot)| self.needs_mending(other, spot, terrain));
                queue.extend(unfitting.map(|(other, _)| other));
            }
        }
        changed
    }

    /// Chooses a cell's terrains. The best choice keeps the most settled spots, and then keeps the
    /// other spots nearest to their current terrains.
    fn best_for(&self, cell: Point) -> [u8; 8] {
        let set = self.set;
        let own = self.terrains_in(cell);
        let settled =
            [0, 1, 2, 3, 4, 5, 6, 7].map(|spot| self.settled.get(&place_of(cell, spot)).copied());
        let mut wanted = [0; 8];
        for spot in set.kind.spots() {
            let around = || {
                sharers(place_of(cell, spot))
                    .find_map(|(other, at)| Some(self.terrains_in(other)?[at]))
            };
            wanted[spot] = settled[spot].or(own.map(|own| own[spot])).or_else(around).unwrap_or(0);
        }
        if own == Some(wanted) || set.choices.contains_key(&wanted) {
            return wanted;
        }
        let cost = |terrains: &[u8; 8]| {
            let sum = |of: &dyn Fn(usize) -> u8| {
                set.kind.spots().map(|spot| u32::from(of(spot))).sum::<u32>()
            };
            (
                sum(&|spot| settled[spot].is_some_and(|terrain| terrain != terrains[spot]).into()),
                sum(&|spot| set.distance(wanted[spot], terrains[spot])),
                sum(&|spot| set.distance(self.terrain, terrains[spot])),
            )
        };
        set.choices.keys().copied().chain([[0; 8]]).min_by_key(cost).unwrap_or_default()
    }

    /// Whether a cell must change to have `terrain` at a spot. A tile from outside the set is left
    /// alone, and so is a cell whose terrain has no chain of transitions to `terrain`.
    fn needs_mending(&self, cell: Point, spot: usize, terrain: u8) -> bool {
        let is_empty = || self.in_grid(cell).is_some_and(|at| self.grid.get(at).is_none());
        let own = self
            .terrains_in(cell)
            .map(|terrains| terrains[spot])
            .or_else(|| is_empty().then_some(0));
        own.is_some_and(|own| ![0, APART].contains(&self.set.distance(own, terrain)))
    }

    fn terrains_in(&self, cell: Point) -> Option<[u8; 8]> {
        self.set.terrains_of(self.grid.get(self.in_grid(cell)?)?)
    }

    fn in_grid(&self, cell: Point) -> Option<IVec2> {
        let is_near = cell.iter().all(|steps| steps.abs() <= MAX_STEPS);
        spot::step(self.grid.orientation(), self.origin, cell).filter(|_| is_near)
    }
}

fn place_of([x, y]: Point, spot: usize) -> Point {
    [2 * x + DIRECTIONS[spot][0], 2 * y + DIRECTIONS[spot][1]]
}

/// The cells that share a spot, each with the spot's index in that cell.
fn sharers([x, y]: Point) -> impl Iterator<Item = (Point, usize)> {
    let middles = DIRECTIONS.into_iter().map(move |[right, down]| [x - right, y - down]).zip(0..);
    middles.filter(|([x, y], _)| (x | y) & 1 == 0).map(|([x, y], spot)| ([x / 2, y / 2], spot))
}

impl WangSet {
    /// Paints `terrain` on one corner or side of a cell, and gives every cell that shares that spot
    /// a tile that fits. Returns the cells that changed.
    ///
    /// If the set has no tile that fits a cell, the closest tile is used, and that cell's
    /// neighbours are adjusted in turn, up to 16 cells away. That is how a shore appears between
    /// grass and water. A cell that is left with no terrain is emptied, unless the set has a tile
    /// with no terrain. A tile from outside the set is replaced only in the cells that share the
    /// spot.
    ///
    /// The call does nothing if the set's [`Kind`](super::Kind) does not use `spot`, or if the set
    /// does not have `terrain`.
    pub fn paint(
        &self,
        grid: &mut GridLayer,
        cell: impl Vec2Like<i32>,
        spot: Spot,
        terrain: u8,
    ) -> Vec<IVec2> {
        let spots = self.kind.spots().filter(|index| *index == spot as usize);
        Painter::new(self, grid, cell.into_glm(), terrain).paint(spots)
    }

    /// Like [`paint`](Self::paint), but paints all the spots of a cell at once.
    pub fn paint_cell(
        &self,
        grid: &mut GridLayer,
        cell: impl Vec2Like<i32>,
        terrain: u8,
    ) -> Vec<IVec2> {
        Painter::new(self, grid, cell.into_glm(), terrain).paint(self.kind.spots())
    }
}
