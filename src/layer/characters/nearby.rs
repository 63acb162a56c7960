//! Finds the characters near a view without looking at all of them.
//!
//! For each view it keeps the set of characters within a generous margin. While the view stays inside
//! that margin, only the characters that the journal names need to be looked at again.

use nalgebra_glm::DVec2;

use super::Character;
use super::roster::Roster;
use crate::base::Rect;

/// With fewer characters than this, the bookkeeping costs more than it saves.
const FEW: usize = 512;
const MOST_VIEWS: usize = 8;

#[derive(Default)]
pub(super) struct Nearby {
    /// The most recently used first.
    neighbourhoods: Vec<Neighbourhood>,
    /// The journal's revision at the last draw, and whether it could account for the time before.
    last_draw: (u64, bool),
}

#[derive(Default)]
struct Neighbourhood {
    area: Rect,
    reach_factor: f64,
    seen: u64,
    /// A bit for each place in the roster.
    members: Vec<u64>,
}

impl Nearby {
    /// Visits, in the order that they were added, at least those characters that come within
    /// `reach_factor` times their reach of `visible`. Stops at the first that `visit` refuses.
    #[inline]
    pub fn all(
        &mut self,
        roster: &Roster,
        visible: &Rect,
        reach_factor: f64,
        mut visit: impl FnMut(&Character) -> bool,
    ) -> bool {
        let Some(members) = self.members(roster, visible, reach_factor) else {
            return roster.places.iter().flatten().all(visit);
        };
        for (&word, places) in members.iter().zip(roster.places.chunks(64)) {
            let mut bits = word;
            while bits != 0 {
                if !places[bits.trailing_zeros() as usize].as_ref().is_none_or(&mut visit) {
                    return false;
                }
                bits &= bits - 1;
            }
        }
        true
    }

    fn members(&mut self, roster: &Roster, visible: &Rect, reach_factor: f64) -> Option<&[u64]> {
        // When most characters change between frames, no set would last until the next.
        let (journal, (seen, was_calm)) = (&roster.journal, self.last_draw);
        let is_calm = if seen == journal.revision() { was_calm } else { journal.since(seen).is_some() };
        self.last_draw = (journal.revision(), is_calm || seen == journal.revision());
        if roster.places.len() < FEW || !is_calm {
            return None;
        }

        let area = visible.grown(DVec2::repeat(visible.size().min() / 3.0));
        let fits = |known: &Neighbourhood| {
            known.area.encloses(visible)
                && known.area.size().x < 2.0 * area.size().x
                && known.reach_factor == reach_factor
        };
        let is_lapsed = |known: &Neighbourhood| journal.since(known.seen).is_none();
        let found = self.neighbourhoods.iter().position(|known| fits(known) && !is_lapsed(known));
        let at = found.or_else(|| self.neighbourhoods.iter().position(is_lapsed)).unwrap_or_else(|| {
            self.neighbourhoods.resize_with(MOST_VIEWS.min(self.neighbourhoods.len() + 1), Default::default);
            self.neighbourhoods.len() - 1
        });
        self.neighbourhoods[..=at].rotate_right(1);

        let known = &mut self.neighbourhoods[0];
        known.members.resize(roster.places.len().div_ceil(64), 0);
        match journal.since(known.seen).filter(|_| found.is_some()) {
            Some(changed) => changed.for_each(|place| known.review(roster, place as usize)),
            None => {
                (known.area, known.reach_factor) = (area, reach_factor);
                known.members.fill(0);
                (0..roster.places.len()).for_each(|place| known.review(roster, place));
            }
        }
        known.seen = journal.revision();
        Some(&known.members)
    }
}

impl Neighbourhood {
    #[inline]
    fn review(&mut self, roster: &Roster, place: usize) {
        let is_near = roster.places[place].as_ref().is_some_and(|character| {
            let reach = DVec2::repeat(character.reach() * self.reach_factor);
            Rect::around(character.position(), reach).overlaps(&self.area)
        });
        let (word, bit) = (&mut self.members[place / 64], place % 64);
        *word = *word & !(1 << bit) | u64::from(is_near) << bit;
    }
}
