//! Finds the characters near a view without looking at all of them.
//!
//! It keeps a rough box for each character, and for each view the set of those within a margin of it.
//! While the view stays inside that margin, only the characters that the journal names are looked at
//! again. When it leaves, the boxes are, which is far less memory than the characters.

use nalgebra_glm::DVec2;

use super::Character;
use super::roster::Roster;
use crate::base::Rect;

/// With fewer characters than this, the bookkeeping costs more than it saves.
const FEW: usize = 512;
const MOST_VIEWS: usize = 8;

#[derive(Default)]
pub(super) struct Nearby {
    /// By place in the roster.
    boxes: Vec<Rough>,
    /// The journal's revision, and the reach factor, that the boxes are for.
    boxed: (u64, f64),
    /// The most recently used first.
    neighbourhoods: Vec<Neighbourhood>,
    /// The journal's revision at the last draw, and whether it could account for the time before.
    last_draw: (u64, bool),
    /// Scratch: the members of a neighbourhood.
    places: Vec<u32>,
}

#[derive(Default)]
struct Neighbourhood {
    area: Rect,
    seen: u64,
    /// A bit for each place in the roster.
    members: Vec<u64>,
}

/// Left, top, and the negatives of right and bottom. Rounding to `f32` keeps numbers in order, so
/// boxes that overlap still touch afterwards.
#[derive(Clone, Copy)]
struct Rough([f32; 4]);

impl Nearby {
    /// The places in the roster, in order, of at least those characters that come within `reach_factor`
    /// times their reach of `visible`. `None` stands for all of them.
    pub fn places(&mut self, roster: &Roster, visible: &Rect, reach_factor: f64) -> Option<&[u32]> {
        // When most characters change between frames, no set would last until the next.
        let (journal, (seen, was_calm)) = (&roster.journal, self.last_draw);
        let is_calm = if seen == journal.revision() { was_calm } else { journal.since(seen).is_some() };
        self.last_draw = (journal.revision(), is_calm || seen == journal.revision());
        if roster.places.len() < FEW || !is_calm {
            return None;
        }
        self.update_boxes(roster, reach_factor);
        self.update_neighbourhood(roster, visible);

        self.places.clear();
        for (word, mut bits) in (0..).zip(self.neighbourhoods[0].members.iter().copied()) {
            while bits != 0 {
                self.places.push(word * 64 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        Some(&self.places)
    }

    fn update_boxes(&mut self, roster: &Roster, reach_factor: f64) {
        let (seen, old_factor) =
            std::mem::replace(&mut self.boxed, (roster.journal.revision(), reach_factor));
        self.boxes.resize(roster.places.len(), Rough::NOWHERE);
        let mut review =
            |place: usize| self.boxes[place] = Rough::of(roster.places[place].as_ref(), reach_factor);
        match roster.journal.since(seen).filter(|_| old_factor == reach_factor) {
            Some(changed) => changed.for_each(|place| review(place as usize)),
            None => {
                (0..roster.places.len()).for_each(review);
                self.neighbourhoods.iter_mut().for_each(|known| known.seen = 0);
            }
        }
    }

    /// Brings to the front a neighbourhood that is up to date and encloses `visible`.
    fn update_neighbourhood(&mut self, roster: &Roster, visible: &Rect) {
        // A view that has slid out of its neighbourhood is likely to go on the same way.
        let (journal, margin) = (&roster.journal, visible.size().min() / 6.0);
        let left = self.neighbourhoods.iter().find(|known| known.area.overlaps(visible));
        let travel = left.map_or(DVec2::zeros(), |left| visible.center() - left.area.center());
        let ahead = travel.map(|travel| travel.min(0.8 * margin).max(-0.8 * margin));
        let area = visible.grown(DVec2::repeat(margin)).moved(ahead);
        let fits =
            |known: &Neighbourhood| known.area.encloses(visible) && known.area.size().x < 2.0 * area.size().x;
        let is_lapsed = |known: &Neighbourhood| journal.since(known.seen).is_none();
        let found = self.neighbourhoods.iter().position(|known| fits(known) && !is_lapsed(known));
        let at = found.or_else(|| self.neighbourhoods.iter().position(is_lapsed)).unwrap_or_else(|| {
            self.neighbourhoods.resize_with(MOST_VIEWS.min(self.neighbourhoods.len() + 1), Default::default);
            self.neighbourhoods.len() - 1
        });
        self.neighbourhoods[..=at].rotate_right(1);

        let known = &mut self.neighbourhoods[0];
        known.members.resize(self.boxes.len().div_ceil(64), 0);
        let changed = journal.since(known.seen).filter(|_| found.is_some());
        (known.area, known.seen) = (if changed.is_some() { known.area } else { area }, journal.revision());
        let limits = Rough::limits(&known.area);
        let Some(changed) = changed else {
            let word = |boxes: &[Rough]| {
                boxes.iter().rev().fold(0, |bits, it| bits << 1 | u64::from(it.is_within(limits)))
            };
            return known
                .members
                .iter_mut()
                .zip(self.boxes.chunks(64))
                .for_each(|(bits, boxes)| *bits = word(boxes));
        };
        changed.for_each(|place| {
            let (word, bit) = (&mut known.members[place as usize / 64], place % 64);
            *word = *word & !(1 << bit) | u64::from(self.boxes[place as usize].is_within(limits)) << bit;
        });
    }
}

impl Rough {
    const NOWHERE: Self = Self([f32::NAN; 4]);

    #[inline]
    fn of(character: Option<&Character>, reach_factor: f64) -> Self {
        character.map_or(Self::NOWHERE, |character| {
            let (at, reach) = (character.position(), character.reach() * reach_factor);
            Self([at.x, at.y, -at.x, -at.y].map(|side| (side - reach) as f32))
        })
    }

    /// The greatest that each number of a box can be if it is to touch `area`.
    fn limits(area: &Rect) -> [f32; 4] {
        [area.max.x, area.max.y, -area.min.x, -area.min.y].map(|side| side as f32)
    }

    #[inline]
    fn is_within(self, limits: [f32; 4]) -> bool {
        (0..4).fold(true, |all, side| all & (self.0[side] <= limits[side]))
    }
}
