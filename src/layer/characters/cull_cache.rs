//! Finds the characters near a view without looking at all of them.
//!
//! It keeps a rough box for each character, and for each view the set of those within a margin of it.
//! While the view stays inside that margin, only the characters that the journal names are looked at
//! again. When it leaves, the boxes are, which is far less memory than the characters.

use nalgebra_glm::DVec2;

use super::Character;
use super::packed_aabb::{CullBounds, PackedAabb};
use super::store::CharacterStore;
use crate::base::Rect;

/// With fewer characters than this, the bookkeeping costs more than it saves.
const FEW: usize = 512;
/// So many cameras can take turns on a layer without disturbing each other.
const MOST_VIEWS: usize = 8;

#[derive(Default)]
pub(super) struct CullCache {
    /// By place in the store.
    boxes: Vec<PackedAabb>,
    /// The journal's revision, and the reach factor, that the boxes and sets are for.
    boxed: (u64, f64),
    sets: [VisibleSet; MOST_VIEWS],
    /// Counts the views that have been drawn.
    draw: u64,
    /// The journal's revision at the last draw, and whether it could account for the time before.
    last_draw: (u64, bool),
}

#[derive(Default)]
struct VisibleSet {
    area: Rect,
    /// The last draw for which it is kept up to date.
    lasts_until: u64,
    /// A bit for each place in the store.
    members: Vec<u64>,
    /// The members in order, unless one has since come or gone.
    places: Vec<u32>,
    is_listed: bool,
}

impl CullCache {
    /// The places in the store, in order, of at least those characters that are not hidden and come within
    /// `reach_factor` times their reach of `visible`. `None` stands for all of them.
    pub fn places(&mut self, store: &CharacterStore, visible: &Rect, reach_factor: f64) -> Option<&[u32]> {
        // When most characters change between frames, no set would last until the next.
        let (journal, (seen, was_calm)) = (&store.journal, self.last_draw);
        let is_calm = if seen == journal.revision() { was_calm } else { journal.since(seen).is_some() };
        self.last_draw = (journal.revision(), is_calm || seen == journal.revision());
        if store.characters.len() < FEW || !is_calm {
            return None;
        }
        self.draw += 1;
        self.follow_changes(store, reach_factor);
        Some(self.set_around(visible).places())
    }

    fn follow_changes(&mut self, store: &CharacterStore, reach_factor: f64) {
        let (seen, old_factor) = std::mem::replace(&mut self.boxed, (store.journal.revision(), reach_factor));
        let Some(changed) = store.journal.since(seen).filter(|_| old_factor == reach_factor) else {
            self.boxes.clear();
            self.boxes.extend(store.characters.iter().map(|place| box_of(place, reach_factor)));
            return self.sets.iter_mut().for_each(|known| known.lasts_until = 0);
        };
        self.boxes.resize(store.characters.len(), PackedAabb::NOWHERE);
        let (boxes, places) = (&mut self.boxes[..], &store.characters[..]);
        changed
            .clone()
            .for_each(|place| boxes[place as usize] = box_of(&places[place as usize], reach_factor));
        for known in self.sets.iter_mut().filter(|known| known.lasts_until >= self.draw) {
            known.review(boxes, changed.clone());
        }
    }

    /// Finds or makes one that encloses `visible`, without much to spare.
    fn set_around(&mut self, visible: &Rect) -> &mut VisibleSet {
        let (all, margin) = (&mut self.sets, visible.size().min() / 6.0);
        let live = || all.iter().enumerate().filter(|(_, known)| known.lasts_until >= self.draw);
        let widest = 2.0 * (visible.size().x + 2.0 * margin);
        let found = live().find(|(_, known)| known.area.encloses(visible) && known.area.size().x < widest);
        let at = match found {
            Some((at, _)) => at,
            None => {
                // A view that has slid out of its neighbourhood is likely to go on the same way.
                let left = live().find(|(_, known)| known.area.overlaps(visible));
                let travel = left.map_or(DVec2::zeros(), |(_, left)| visible.center() - left.area.center());
                let ahead = travel.map(|travel| travel.min(0.8 * margin).max(-0.8 * margin));
                // The first that has lapsed, since it has its memory already, or else the longest unused.
                let at =
                    (0..MOST_VIEWS).min_by_key(|&at| all[at].lasts_until.max(self.draw - 1)).unwrap_or(0);
                all[at].survey(visible.grown(DVec2::repeat(margin)).moved(ahead), &self.boxes);
                at
            }
        };
        all[at].lasts_until = self.draw + MOST_VIEWS as u64;
        &mut all[at]
    }
}

impl VisibleSet {
    /// Moves it, and looks at every box.
    fn survey(&mut self, area: Rect, boxes: &[PackedAabb]) {
        let limits = CullBounds::of(&area);
        let word = |boxes: &[PackedAabb]| {
            (0..).zip(boxes).filter(|(_, it)| it.is_within(limits)).fold(0, |bits, (bit, _)| bits | 1 << bit)
        };
        self.members.clear();
        self.members.extend(boxes.chunks(64).map(word));
        (self.area, self.is_listed) = (area, false);
    }

    /// looks at the boxes of the places that have `changed`.
    fn review(&mut self, boxes: &[PackedAabb], changed: impl Iterator<Item = u32>) {
        self.members.resize(boxes.len().div_ceil(64), 0);
        let (limits, members) = (CullBounds::of(&self.area), &mut self.members[..]);
        for place in changed {
            let (word, bit) = (&mut members[place as usize / 64], 1 << (place % 64));
            if (*word & bit != 0) != boxes[place as usize].is_within(limits) {
                *word ^= bit;
                self.is_listed = false;
            }
        }
    }

    fn places(&mut self) -> &[u32] {
        if !std::mem::replace(&mut self.is_listed, true) {
            self.places.clear();
            for (word, mut bits) in (0..).zip(self.members.iter().copied()) {
                while bits != 0 {
                    self.places.push(word * 64 + bits.trailing_zeros());
                    bits &= bits - 1;
                }
            }
        }
        &self.places
    }
}

#[inline(always)]
fn box_of(place: &Option<Character>, reach_factor: f64) -> PackedAabb {
    match place {
        Some(character) if character.is_visible() => PackedAabb::of(&Rect::around(
            character.position(),
            DVec2::repeat(character.reach() * reach_factor),
        )),
        _ => PackedAabb::NOWHERE,
    }
}
