//! A spatial hash that finds which of a list's bounding boxes overlap an area.
//!
//! The plain way is to test every item, at 5 to 40 ns each. Here there are several grids of
//! squares, each coarser than the last. A box goes in the finest grid whose squares are at least as
//! large as the box, under the square that holds its top left corner. In each grid, a search reads
//! the squares that its area covers, and the squares just above and to the left, whose boxes may
//! reach in.
//!
//! Squares share the buckets of a hash table, and each bucket is a linked list. So the world may be
//! of any size, and moving a box allocates nothing.
//!
//! The index keeps up with the list through its [`Journal`]. It declines to answer where the plain
//! way is as quick: for a short list, for a list that keeps changing as a whole, and for an area
//! that holds much of the list.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::{Area, Journal, Rect, math};

/// A shorter list is not indexed.
const MIN_ITEMS: usize = 256;
/// Building the index costs about as much as this many plain searches. That many are made first, in
/// case the whole list changes again.
const PLAIN_SEARCHES: u32 = 4;
/// A search may read one square or box for every this many items of the list, and then gives up.
const ITEMS_TO_A_READ: usize = 4;
/// The side of a square in the finest grid. Each further grid's squares are four times as wide.
const FINEST_SIDE: f64 = 256.0;
const GRIDS: usize = 16;
/// The end of a linked list.
const END: u32 = u32::MAX;

/// The index of one list, shared by every camera, renderer and pick. It can be rebuilt from the
/// list, so a clone starts empty.
#[derive(Default)]
pub(crate) struct BoxIndex(Mutex<Option<Box<Table>>>);

/// What an index needs to know of its list.
pub(crate) struct BoxList<'a, F> {
    pub len: usize,
    /// The indices of the items that have changed.
    pub journal: &'a Journal<u32>,
    /// Gives the bounding box of the item at an index, or `None` if no search should find the item.
    pub box_of: F,
}

#[derive(Default)]
struct Table {
    /// The journal's revision at the last search.
    seen: u64,
    /// The number of searches since the whole list last changed, up to [`PLAIN_SEARCHES`].
    plain_searches: u32,
    /// One entry for each item of the list. Empty until the index has been built.
    entries: Vec<Entry>,
    /// The first entry of each bucket. There is a power of two of buckets, plus a last one for the
    /// boxes that fit no grid.
    heads: Vec<u32>,
    /// A bit for each grid in which a box has been filed.
    used_grids: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    bounds: Rect,
    /// The entry's bucket, or [`END`] if the item has no box.
    bucket: u32,
    previous: u32,
    next: u32,
}

impl BoxIndex {
    /// Fills `found` with the indices, ascending, of the boxes that overlap `area`. Boxes that are
    /// huge, inside out or not finite are included whatever the area. Returns `None` if the caller
    /// should test every item instead.
    pub fn find<'a>(
        &self,
        list: &BoxList<'_, impl Fn(usize) -> Option<Rect>>,
        area: &Rect,
        found: &'a mut Vec<u32>,
    ) -> Option<&'a [u32]> {
        if list.len < MIN_ITEMS {
            return None;
        }
        let mut table = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let table = table.get_or_insert_default();
        table.follow(list)?;
        found.clear();
        table.search(area, found)?;
        // Two squares may share a bucket.
        found.sort_unstable();
        found.dedup();
        Some(found)
    }
}

/// The indices that a search has [found](BoxIndex::find), or `0..len` if the search declined.
pub(crate) fn found_or_all(
    found: Option<&[u32]>,
    len: usize,
) -> impl DoubleEndedIterator<Item = usize> {
    let all = 0..if found.is_some() { 0 } else { len };
    found.unwrap_or_default().iter().map(|&index| index as usize).chain(all)
}

impl Table {
    /// Applies the list's changes to the index. Returns `None` if it is not worth building yet.
    fn follow(&mut self, list: &BoxList<'_, impl Fn(usize) -> Option<Rect>>) -> Option<()> {
        let seen = std::mem::replace(&mut self.seen, list.journal.revision());
        let changes = list.journal.since(seen);
        if changes.is_none() {
            self.entries.clear();
            self.plain_searches = 0;
        }
        if self.plain_searches < PLAIN_SEARCHES {
            self.plain_searches += 1;
            return None;
        }
        if self.entries.is_empty() || list.len > 2 * self.heads.len() {
            self.entries.clear();
            self.heads.clear();
            self.heads.resize(list.len.next_power_of_two() + 1, END);
            self.used_grids = 0;
        }
        let filed = self.entries.len();
        self.entries.resize(list.len, Entry::UNFILED);
        let changed = changes?.map(|index| index as usize).filter(|index| *index < filed);
        for index in changed.chain(filed..list.len) {
            self.unlink(index);
            if let Some(bounds) = (list.box_of)(index) {
                self.file(index, bounds);
            }
        }
        Some(())
    }

    fn unlink(&mut self, index: usize) {
        let Entry { bucket, previous, next, .. } =
            std::mem::replace(&mut self.entries[index], Entry::UNFILED);
        if let Some(entry) = self.entries.get_mut(next as usize) {
            entry.previous = previous;
        }
        if let Some(entry) = self.entries.get_mut(previous as usize) {
            entry.next = next;
        } else if let Some(head) = self.heads.get_mut(bucket as usize) {
            *head = next;
        }
    }

    fn file(&mut self, index: usize, bounds: Rect) {
        let size = bounds.size();
        let fits = |grid: &usize| size.iter().all(|length| (0.0..=side_of(*grid)).contains(length));
        let (bucket, bounds) = match (0..GRIDS).find(fits) {
            Some(grid) => {
                self.used_grids |= 1 << grid;
                let square = [bounds.min.x, bounds.min.y].map(|at| square_of(at, grid));
                (self.bucket_of(grid, square), bounds)
            }
            None => (self.heads.len() - 1, Rect::EVERYWHERE),
        };
        let next = std::mem::replace(&mut self.heads[bucket], index as u32);
        self.entries[index] = Entry { bounds, bucket: bucket as u32, previous: END, next };
        if let Some(entry) = self.entries.get_mut(next as usize) {
            entry.previous = index as u32;
        }
    }

    /// Appends the boxes that overlap `area` to `found`. Returns `None` if that takes too many
    /// reads.
    fn search(&self, area: &Rect, found: &mut Vec<u32>) -> Option<()> {
        math::is_finite(area.size()).then_some(())?;
        let mut reads_left = (self.entries.len() / ITEMS_TO_A_READ) as u64;
        let mut read = |bucket: usize, reads_left: &mut u64| {
            let mut index = self.heads[bucket];
            while let Some(entry) = self.entries.get(index as usize) {
                *reads_left = reads_left.checked_sub(1)?;
                if entry.bounds.overlaps(area) {
                    found.push(index);
                }
                index = entry.next;
            }
            Some(())
        };
        for grid in (0..GRIDS).filter(|grid| self.used_grids >> grid & 1 == 1) {
            let squares = Area::from_axes(|axis| {
                square_of(area.min[axis], grid) - 1..square_of(area.max[axis], grid) + 1
            });
            reads_left = reads_left.checked_sub(squares.count())?;
            for square in squares.points() {
                read(self.bucket_of(grid, square), &mut reads_left)?;
            }
        }
        read(self.heads.len() - 1, &mut reads_left)
    }

    /// A square's bucket. The squares of one row have buckets that are adjacent in memory.
    fn bucket_of(&self, grid: usize, [column, row]: [i64; 2]) -> usize {
        let row = (row * GRIDS as i64 + grid as i64) as u64;
        let row_start = row.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        row_start.wrapping_add_signed(column) as usize & (self.heads.len() - 2)
    }
}

impl Entry {
    const UNFILED: Self = Self { bounds: Rect::EMPTY, bucket: END, previous: END, next: END };
}

fn side_of(grid: usize) -> f64 {
    FINEST_SIDE * (1_u64 << (2 * grid)) as f64
}

/// The column or row of a grid that holds a coordinate. The outermost ones extend to infinity.
fn square_of(coordinate: f64, grid: usize) -> i64 {
    math::floor((coordinate / side_of(grid)).clamp(-1e9, 1e9))
}

impl Clone for BoxIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for BoxIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoxIndex").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use fastrand::Rng;
    use nalgebra_glm::DVec2;

    use super::*;

    struct Rig {
        boxes: Vec<Option<Rect>>,
        journal: Journal<u32>,
        index: BoxIndex,
        /// How many boxes the index has asked for.
        asked: Cell<usize>,
    }

    impl Rig {
        fn new(boxes: impl Iterator<Item = Option<Rect>>) -> Self {
            Self {
                boxes: boxes.collect(),
                journal: Journal::new(256),
                index: BoxIndex::default(),
                asked: Cell::new(0),
            }
        }

        fn find(&self, area: &Rect) -> Option<Vec<u32>> {
            let box_of = |index: usize| {
                self.asked.set(self.asked.get() + 1);
                self.boxes[index]
            };
            let list = BoxList { len: self.boxes.len(), journal: &self.journal, box_of };
            self.index.find(&list, area, &mut Vec::new()).map(<[u32]>::to_vec)
        }
    }

    fn square(x: f64, y: f64, side: f64) -> Rect {
        Rect::new([x, y], [x + side, y + side])
    }

    fn row_of_boxes() -> Rig {
        Rig::new((0..5000).map(|at| Some(square(f64::from(at) * 100.0, 0.0, 10.0))))
    }

    #[test]
    fn it_finds_what_testing_every_box_does_as_they_come_go_and_move() {
        for origin in [0.0, -2.56e11, 1e14] {
            let mut random = Rng::with_seed(1);
            let any_box = |random: &mut Rng| {
                let corner = DVec2::from_fn(|_, _| origin + f64::from(random.i32(-150..150) * 64));
                let size = DVec2::from_fn(|_, _| (random.f64().powi(4) * 14.0).exp2().floor());
                Rect::new(corner, corner + size)
            };
            let mut rig = Rig::new((0..1000).map(|_| Some(any_box(&mut random))));
            let mut answers = 0;
            for round in 0..400 {
                for _ in 0..20 {
                    let index = random.usize(..rig.boxes.len());
                    rig.boxes[index] = Some(any_box(&mut random)).filter(|_| random.u8(..8) > 0);
                    rig.journal.record(index as u32);
                    rig.journal.record(rig.boxes.len() as u32);
                    rig.boxes.push(Some(any_box(&mut random)));
                }
                if round % 150 == 149 {
                    rig.boxes.drain(..rig.boxes.len() / 2);
                    rig.journal.record_all();
                }
                let area = any_box(&mut random);
                let Some(found) = rig.find(&area) else { continue };
                let meets = |index: &u32| {
                    rig.boxes[*index as usize].is_some_and(|bounds| bounds.overlaps(&area))
                };
                assert_eq!(found, (0..rig.boxes.len() as u32).filter(meets).collect::<Vec<_>>());
                answers += 1;
            }
            assert!(origin != 0.0 || answers > 300);
        }
    }

    #[test]
    fn boxes_that_make_no_sense_are_always_found() {
        let mut rig = row_of_boxes();
        rig.boxes[7] = Some(Rect::EVERYWHERE);
        rig.boxes[8] = Some(square(f64::NAN, 0.0, 1.0));
        rig.boxes[9] = Some(square(0.0, 0.0, -1.0));
        let found = (0..9).find_map(|_| rig.find(&square(1995.0, 0.0, 10.0)));
        assert_eq!(found.unwrap(), [7, 8, 9, 20]);
        assert_eq!(rig.find(&Rect::EVERYWHERE), None);
        assert_eq!(rig.find(&square(f64::NAN, 0.0, 1.0)), None);
        assert_eq!(rig.find(&square(-1e300, -1e300, 2e300)), None);
    }

    #[test]
    fn it_asks_only_for_the_boxes_that_have_changed() {
        let mut rig = row_of_boxes();
        let area = square(-5.0, -5.0, 200.0);
        assert_eq!((0..9).find_map(|_| rig.find(&area)).unwrap(), [0, 1]);
        assert_eq!(rig.asked.take(), 5000);
        rig.boxes[4000] = Some(square(50.0, 50.0, 1.0));
        rig.journal.record(4000);
        assert_eq!(rig.find(&area).unwrap(), [0, 1, 4000]);
        assert_eq!(rig.asked.take(), 1);
    }

    #[test]
    fn a_list_that_keeps_changing_as_a_whole_is_never_filed() {
        let mut rig = row_of_boxes();
        for _ in 0..20 {
            rig.journal.record_all();
            assert_eq!(rig.find(&square(0.0, 0.0, 200.0)), None);
            assert_eq!(rig.find(&square(900.0, 0.0, 200.0)), None);
        }
        assert_eq!(rig.asked.get(), 0);
    }
}
