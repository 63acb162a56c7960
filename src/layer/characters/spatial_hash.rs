//! Finds the characters near a place without looking at all of them.
//!
//! The plain way is to test every character, which for a large crowd that is mostly out of view and
//! mostly still costs a hundred times what drawing it does. Here each is filed under the square that its
//! position is in, and only those that the store's journal names are filed again. Larger characters go
//! in coarser squares, so that one giant does not widen every search.

use std::ops::RangeInclusive;

use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use super::Character;
use super::store::CharacterStore;
use crate::base::{Rect, math};

/// Filing a crowd costs about as much as this many scans of it. One that changes wholesale more often
/// than that is never filed.
const SCANS_BEFORE_FILING: u32 = 4;
/// The squares of each level are twice as wide as those of the last.
const LEVELS: usize = 32;
/// Ends a list.
const NONE: u32 = u32::MAX;
/// The square of a character that is hidden or gone.
const NOWHERE: u64 = u64::MAX;

/// What to look for.
pub(super) struct Search {
    pub area: Rect,
    /// How many times its reach a character can be from `area`, and still count.
    pub reach_factor: f64,
    /// On each axis along which the layer repeats.
    pub periods: [Option<f64>; 2],
}

#[derive(Default)]
pub(super) struct SpatialHash {
    /// The revision of the store's journal that is filed.
    revision: u64,
    /// The revision at the last search, and the scans since the journal could last account for the time.
    searched: (u64, u32),
    /// Positions are filed within one period, on an axis that has one.
    periods: [Option<f64>; 2],
    /// The side of a square on level 0.
    side: f64,
    /// For each level up to the highest in use: the greatest reach that has been filed on it, if any.
    reaches: Vec<Option<f64>>,
    /// The first character in each square that has any.
    heads: FxHashMap<u64, u32>,
    /// By index in the store.
    squares: Vec<u64>,
    links: Vec<Link>,
    /// Scratch: a bit for each index, which puts what is found in order. It is left all clear.
    found: Vec<u64>,
}

/// The characters before and after one, in the list of its square.
#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
}

impl SpatialHash {
    /// Fills `out` with the indices, in order, of at least the visible characters that a search asks for.
    /// Returns false, and leaves it alone, if looking at all of them would be quicker.
    pub fn find(&mut self, store: &CharacterStore, search: &Search, out: &mut Vec<u32>) -> bool {
        if !self.update(store, search.periods) {
            return false;
        }
        let levels = 0..self.reaches.len();
        let ranges = |hash: &Self, level| {
            Some([0, 1].map(|axis| hash.ranges(search, level, axis)))
                .filter(|_| hash.reaches[level].is_some())
        };
        let length = |ranges: &[RangeInclusive<i64>; 2]| -> f64 {
            ranges.iter().map(|range| (*range.end() as f64 - *range.start() as f64 + 1.0).max(0.0)).sum()
        };
        let lookups: f64 = levels
            .clone()
            .filter_map(|level| ranges(self, level))
            .map(|[x, y]| length(&x) * length(&y))
            .sum();
        if lookups > (self.squares.len() / 2) as f64 {
            return false;
        }
        for level in levels {
            let Some([columns, rows]) = ranges(self, level) else { continue };
            for row in rows.into_iter().flatten() {
                for column in columns.clone().into_iter().flatten() {
                    self.mark_found(square(level, [column, row]));
                }
            }
        }
        out.clear();
        for (first, word) in (0..).step_by(64).zip(&mut self.found) {
            while *word != 0 {
                out.push(first + word.trailing_zeros());
                *word &= *word - 1;
            }
        }
        true
    }

    /// Follows the store's changes. Returns whether its characters are filed.
    fn update(&mut self, store: &CharacterStore, periods: [Option<f64>; 2]) -> bool {
        let journal = &store.journal;
        let (last_search, scans) = self.searched;
        if periods != self.periods {
            self.periods = periods;
            self.revision = 0;
            self.searched = (journal.revision(), 0);
            return false;
        }
        if let Some(changed) = journal.since(self.revision) {
            self.make_room(store.characters.len());
            for index in changed {
                self.file(index, store.characters[index as usize].as_ref());
            }
        } else {
            let scans = if journal.since(last_search).is_some() { scans + 1 } else { 1 };
            self.searched = (journal.revision(), scans);
            if scans < SCANS_BEFORE_FILING {
                return false;
            }
            self.file_all(store);
        }
        self.revision = journal.revision();
        true
    }

    fn file_all(&mut self, store: &CharacterStore) {
        self.side = 8.0 * typical_reach(store);
        self.reaches.clear();
        self.heads.clear();
        self.squares.clear();
        self.make_room(store.characters.len());
        for (index, character) in (0..).zip(&store.characters) {
            self.file(index, character.as_ref());
        }
    }

    fn make_room(&mut self, count: usize) {
        self.squares.resize(count, NOWHERE);
        self.links.resize(count, Link { previous: NONE, next: NONE });
        self.found.resize(count.div_ceil(64), 0);
    }

    #[inline(always)]
    fn file(&mut self, index: u32, character: Option<&Character>) {
        let new = match character {
            Some(character) if character.is_visible() => {
                self.square_for(character.position(), character.reach())
            }
            _ => NOWHERE,
        };
        let old = std::mem::replace(&mut self.squares[index as usize], new);
        if old != new {
            self.relink(index, old, new);
        }
    }

    #[inline(always)]
    fn square_for(&mut self, mut position: DVec2, reach: f64) -> u64 {
        let mut level = 0;
        let mut side = self.side;
        while reach > side / 2.0 && level + 1 < LEVELS {
            level += 1;
            side *= 2.0;
        }
        if !self.reaches.get(level).is_some_and(|known| known.is_some_and(|known| known >= reach)) {
            if !reach.is_finite() {
                return NOWHERE;
            }
            self.reaches.resize(self.reaches.len().max(level + 1), None);
            self.reaches[level] = Some(reach);
        }
        for (axis, period) in self.periods.iter().enumerate() {
            if let Some(period) = period {
                position[axis] = position[axis].rem_euclid(*period);
            }
        }
        square(level, (position / side).map(math::floor).into())
    }

    fn relink(&mut self, index: u32, old: u64, new: u64) {
        if old != NOWHERE {
            let Link { previous, next } = self.links[index as usize];
            if next != NONE {
                self.links[next as usize].previous = previous;
            }
            if previous != NONE {
                self.links[previous as usize].next = next;
            } else if next != NONE {
                self.heads.insert(old, next);
            } else {
                self.heads.remove(&old);
            }
        }
        if new != NOWHERE {
            let next = self.heads.insert(new, index).unwrap_or(NONE);
            self.links[index as usize] = Link { previous: NONE, next };
            if next != NONE {
                self.links[next as usize].previous = index;
            }
        }
    }

    /// The columns or rows of one level to search. There is a second range where a search wraps round.
    fn ranges(&self, search: &Search, level: usize, axis: usize) -> [RangeInclusive<i64>; 2] {
        const EMPTY: RangeInclusive<i64> = RangeInclusive::new(1, 0);
        let side = self.side * (1u64 << level) as f64;
        let lines = |low: f64, high: f64| math::floor(low / side)..=math::floor(high / side);
        // A little more than the reach, for the rounding of positions that are folded into one period.
        let margin = self.reaches[level].unwrap_or(0.0) * search.reach_factor + side / 64.0;
        let low = search.area.min[axis] - margin;
        let length = search.area.size()[axis] + 2.0 * margin;
        let Some(period) = self.periods[axis] else { return [lines(low, low + length), EMPTY] };
        if length >= period {
            return [lines(0.0, period), EMPTY];
        }
        let start = low.rem_euclid(period);
        let wrapped = start + length - period;
        [lines(start, period.min(start + length)), if wrapped >= 0.0 { lines(0.0, wrapped) } else { EMPTY }]
    }

    fn mark_found(&mut self, square: u64) {
        let mut index = self.heads.get(&square).copied().unwrap_or(NONE);
        while index != NONE {
            self.found[index as usize / 64] |= 1 << (index % 64);
            index = self.links[index as usize].next;
        }
    }
}

/// Squares that are 2²⁹ apart share a list, which costs a search time but never an answer.
#[inline]
fn square(level: usize, [column, row]: [i64; 2]) -> u64 {
    const BITS: u64 = (1 << 29) - 1;
    (level as u64) << 58 | (row as u64 & BITS) << 29 | column as u64 & BITS
}

/// The median of a sample. Sizing squares by it suits any unit that a game may count in.
fn typical_reach(store: &CharacterStore) -> f64 {
    let mut sample = [0.0; 31];
    let stride = store.len() / sample.len() + 1;
    let reaches = store.characters.iter().flatten().step_by(stride).map(Character::reach);
    let mut count = 0;
    for (slot, reach) in sample.iter_mut().zip(reaches.filter(|reach| reach.is_normal())) {
        *slot = reach;
        count += 1;
    }
    sample[..count].sort_unstable_by(f64::total_cmp);
    if count == 0 { 1.0 } else { sample[count / 2] }
}
