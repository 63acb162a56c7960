//! Finds the characters near a place without looking at all of them.
//!
//! The plain way is to test every character. For a large crowd that is mostly out of view and
//! mostly still, that costs a hundred times as much as drawing it. Here each character is *filed*
//! under the grid square that holds its position, and only the characters that the store's journal
//! names are filed again. Larger characters go in coarser squares, so that one giant does not widen
//! every search.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::{Character, CharacterStore};
use crate::base::{Area, Rect, math};

/// Filing a crowd costs about as much as this many scans of it. A crowd that changes wholesale more
/// often than that is never filed.
const SCANS_BEFORE_FILING: u32 = 4;
/// The squares of each level are twice as wide as those of the last.
const LEVELS: usize = 32;
const LINE_BITS: u32 = 29;
const LINE_MASK: u64 = (1 << LINE_BITS) - 1;
/// Ends a list.
const NONE: u32 = u32::MAX;
/// The square of a character that is hidden or gone.
const NOWHERE: u64 = u64::MAX;

/// What to look for.
pub(super) struct Search {
    pub area: Rect,
    /// How far from `area` a character can be and still count, as a multiple of its reach.
    pub reach_factor: f64,
    /// The layer's period on each axis along which it repeats.
    pub periods: [Option<f64>; 2],
}

#[derive(Default)]
pub(super) struct SpatialHash {
    /// The revision of the store's journal that the hash reflects.
    revision: u64,
    /// The journal's revision at the last search that scanned, and how many searches have scanned
    /// since the crowd last changed wholesale.
    searched: (u64, u32),
    /// Positions are filed within one period, on an axis that has one.
    periods: [Option<f64>; 2],
    /// Squares of level 0 per layer pixel.
    squares_per_unit: f64,
    /// A character with no more reach than this takes the fast path: it is filed on level 0 at its
    /// own position.
    usual_reach: f64,
    /// For each level up to the highest in use: the greatest reach that has been filed on it, if
    /// any.
    reaches: Vec<Option<f64>>,
    /// The first node of each linked list. A square's hash picks its list, so squares can share
    /// one.
    heads: Vec<u32>,
    /// Each character's square, by index in the store.
    squares: Vec<u64>,
    /// A character that changes square leaves its old node behind, since unlinking the node would
    /// miss the CPU's cache three times. The lists are rebuilt once half of the nodes are stale.
    nodes: Vec<Node>,
    /// The squares of the last search. Its `answer` is updated as characters enter and leave them.
    blocks: Vec<Block>,
    answer: Vec<u32>,
    is_answer_current: bool,
    /// Scratch: the blocks of a new search.
    new_blocks: Vec<Block>,
    /// Scratch: a bit set of indices, for sorting a long answer. It is left all clear.
    found: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Node {
    index: u32,
    next: u32,
}

/// Some columns and rows of squares on one level.
#[derive(PartialEq)]
struct Block {
    level: usize,
    squares: Area,
}

impl Block {
    fn contains(&self, square: u64) -> bool {
        let lines = [square, square >> LINE_BITS];
        let spans = |axis: usize| {
            (lines[axis].wrapping_sub(self.squares.min[axis] as u64) & LINE_MASK)
                < self.squares.length(axis) as u64
        };
        square >> (2 * LINE_BITS) == self.level as u64 && spans(0) && spans(1)
    }
}

impl SpatialHash {
    /// The sorted indices of the visible characters that match a search, and perhaps of others too.
    /// `None` if testing every character would be quicker.
    pub fn find(&mut self, store: &CharacterStore, search: &Search) -> Option<&[u32]> {
        if !math::is_finite(search.area.size()) || !self.update(store, search.periods) {
            return None;
        }
        self.new_blocks.clear();
        for level in (0..self.reaches.len()).filter(|&level| self.reaches[level].is_some()) {
            let [columns, rows] = [0, 1].map(|axis| self.ranges(search, level, axis));
            for (columns, rows) in
                columns.iter().flat_map(|columns| rows.iter().map(move |rows| (columns, rows)))
            {
                let squares =
                    Area { min: [columns.start, rows.start], max: [columns.end, rows.end] };
                self.new_blocks.extend((!squares.is_empty()).then_some(Block { level, squares }));
            }
        }
        let lookups =
            self.new_blocks.iter().map(|block| block.squares.count()).fold(0, u64::saturating_add);
        if lookups > self.squares.len() as u64 / 2 {
            return None;
        }
        if !self.is_answer_current || self.new_blocks != self.blocks {
            std::mem::swap(&mut self.blocks, &mut self.new_blocks);
            self.answer_blocks();
        }
        Some(&self.answer)
    }

    fn answer_blocks(&mut self) {
        self.answer.clear();
        for block in &self.blocks {
            for at in block.squares.points() {
                let square = square(block.level, at);
                let mut node = self.heads[self.list_of(square)];
                while let Some(&Node { index, next }) = self.nodes.get(node as usize) {
                    if self.squares.get(index as usize) == Some(&square) {
                        self.answer.push(index);
                    }
                    node = next;
                }
            }
        }
        self.is_answer_current = true;
        if self.answer.len() < self.found.len() / 16 {
            self.answer.sort_unstable();
            return self.answer.dedup();
        }
        for index in self.answer.drain(..) {
            self.found[index as usize / 64] |= 1 << (index % 64);
        }
        for (first, word) in (0..).step_by(64).zip(&mut self.found) {
            while *word != 0 {
                self.answer.push(first + word.trailing_zeros());
                *word &= *word - 1;
            }
        }
    }

    /// Catches up with the store's changes. Returns whether the hash is ready for a search.
    #[inline(never)]
    fn update(&mut self, store: &CharacterStore, periods: [Option<f64>; 2]) -> bool {
        let journal = &store.journal;
        let (last_search, scans) = self.searched;
        if periods != self.periods {
            self.periods = periods;
            self.revision = 0;
            self.searched = (journal.revision(), 0);
            return false;
        }
        let is_crowded = store.items.len() > 8 * self.heads.len();
        if let Some(changed) = journal.since(self.revision).filter(|_| !is_crowded) {
            self.make_room(store.items.len());
            for index in changed {
                self.file(index, store.items[index as usize].as_ref());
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
        self.squares_per_unit = 1.0 / square_side(store);
        self.usual_reach = -1.0;
        self.is_answer_current = false;
        self.reaches.clear();
        self.heads.clear();
        self.heads.resize((store.items.len() / 2).next_power_of_two().max(2), NONE);
        self.squares.clear();
        self.nodes.clear();
        self.make_room(store.items.len());
        for (index, character) in (0..).zip(&store.items) {
            self.file(index, character.as_ref());
        }
    }

    fn make_room(&mut self, count: usize) {
        self.squares.resize(count, NOWHERE);
        self.nodes.reserve((2 * count + 1).saturating_sub(self.nodes.len()));
        self.found.resize(count.div_ceil(64), 0);
    }

    #[inline(always)]
    fn file(&mut self, index: u32, character: Option<&Character>) {
        let new = character
            .map_or(NOWHERE, |character| self.square_for(character.position(), character.reach()));
        let old = self.squares[index as usize];
        if old != new {
            self.squares[index as usize] = new;
            self.relink(index, old, new);
        }
    }

    #[inline(always)]
    fn square_for(&mut self, position: DVec2, reach: f64) -> u64 {
        if reach <= self.usual_reach {
            return square(0, (position * self.squares_per_unit).map(line).into());
        }
        self.unusual_square_for(position, reach)
    }

    #[cold]
    fn unusual_square_for(&mut self, mut position: DVec2, reach: f64) -> u64 {
        if !reach.is_finite() {
            return NOWHERE;
        }
        let level =
            (0..LEVELS).find(|&level| reach * self.scale(level) <= 0.5).unwrap_or(LEVELS - 1);
        self.reaches.resize(self.reaches.len().max(level + 1), None);
        self.reaches[level] = Some(self.reaches[level].unwrap_or(0.0).max(reach));
        if level == 0 && self.periods == [None; 2] {
            self.usual_reach = reach;
        }
        for (axis, period) in self.periods.iter().enumerate() {
            if let Some(period) = period {
                position[axis] = position[axis].rem_euclid(*period);
            }
        }
        square(level, (position * self.scale(level)).map(line).into())
    }

    /// Squares per layer pixel on a level.
    fn scale(&self, level: usize) -> f64 {
        self.squares_per_unit / (1u64 << level) as f64
    }

    #[cold]
    fn relink(&mut self, index: u32, old: u64, new: u64) {
        let [was_found, is_found] =
            [old, new].map(|square| self.blocks.iter().any(|block| block.contains(square)));
        if was_found != is_found {
            self.toggle_in_answer(index);
        }
        if self.nodes.len() < 2 * self.squares.len() {
            self.link(index);
        } else {
            self.nodes.clear();
            self.heads.fill(NONE);
            for index in 0..self.squares.len() as u32 {
                self.link(index);
            }
        }
    }

    fn link(&mut self, index: u32) {
        let square = self.squares[index as usize];
        if square != NOWHERE {
            let list = self.list_of(square);
            let next = std::mem::replace(&mut self.heads[list], self.nodes.len() as u32);
            self.nodes.push(Node { index, next });
        }
    }

    fn list_of(&self, square: u64) -> usize {
        math::fibonacci_hash(square, self.heads.len())
    }

    fn toggle_in_answer(&mut self, index: u32) {
        /// Many changes to a longer answer would cost more than rebuilding it.
        const LONGEST_MENDED: usize = 4096;
        self.is_answer_current &= self.answer.len() <= LONGEST_MENDED;
        if self.is_answer_current {
            match self.answer.binary_search(&index) {
                Ok(at) => _ = self.answer.remove(at),
                Err(at) => self.answer.insert(at, index),
            }
        }
    }

    /// The columns or rows of one level to search. There is a second range where a search wraps
    /// round.
    fn ranges(&self, search: &Search, level: usize, axis: usize) -> [Range<i64>; 2] {
        let scale = self.scale(level);
        let lines = |low: f64, high: f64| line(low * scale)..line(high * scale) + 1;
        // A little more than the reach, for the rounding of positions that are folded into one
        // period.
        let margin =
            self.reaches[level].unwrap_or(0.0) * search.reach_factor + 1.0 / (64.0 * scale);
        let low = search.area.min[axis] - margin;
        let length = search.area.size()[axis] + 2.0 * margin;
        let Some(period) = self.periods[axis] else { return [lines(low, low + length), 0..0] };
        if length >= period {
            return [lines(0.0, period), 0..0];
        }
        let start = low.rem_euclid(period);
        let wrapped = start + length - period;
        [
            lines(start, period.min(start + length)),
            if wrapped >= 0.0 { lines(0.0, wrapped) } else { 0..0 },
        ]
    }
}

/// The column or row at a distance, which is in squares. Any monotonic rounding will do.
#[inline]
fn line(distance: f64) -> i64 {
    const FAR: f64 = (1u64 << 50) as f64;
    math::nearest(distance.clamp(-FAR, FAR))
}

/// Packs a level, a column and a row into a key. Squares that are 2²⁹ apart share a key, which can
/// slow a search but cannot make it miss a character.
#[inline]
fn square(level: usize, [column, row]: [i64; 2]) -> u64 {
    (level as u64) << (2 * LINE_BITS)
        | (row as u64 & LINE_MASK) << LINE_BITS
        | column as u64 & LINE_MASK
}

/// Chooses the side of a square of level 0, in layer pixels, from a sample of the crowd. Sizing
/// squares by the typical reach suits any unit that a game may count in. Characters leave large
/// squares less often, while small squares save most of the tests in a dense crowd.
fn square_side(store: &CharacterStore) -> f64 {
    const SAMPLE: usize = 31;
    const CHARACTERS_PER_SQUARE: f64 = 8.0;
    let quartiles = |measure: fn(&Character) -> f64| {
        let mut sample = [0.0; SAMPLE];
        let mut count = 0;
        let measures = store.items.iter().flatten().step_by(store.len() / SAMPLE + 1).map(measure);
        for (slot, value) in sample.iter_mut().zip(measures.filter(|value| value.is_normal())) {
            *slot = value;
            count += 1;
        }
        sample[..count].sort_unstable_by(f64::total_cmp);
        [1, 2, 3].map(|quarters| sample[count * quarters / 4])
    };
    let reach = Some(quartiles(Character::reach)[1]).filter(|reach| *reach > 0.0).unwrap_or(1.0);
    let [across, down] = [
        quartiles(|character| character.position().x),
        quartiles(|character| character.position().y),
    ]
    .map(|[low, _, high]| 2.0 * (high - low));
    (CHARACTERS_PER_SQUARE * across * down / store.len() as f64)
        .sqrt()
        .max(2.01 * reach)
        .min(8.0 * reach)
}
