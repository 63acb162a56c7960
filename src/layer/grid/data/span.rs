//! The bounding box of a grid's filled cells, which is the default period of a repeating grid.

use std::collections::BTreeMap;

use crate::base::Area;

/// The number of filled cells in each column and each row that has any.
///
/// Storing only the box would mean scanning every cell whenever a cell on its edge is cleared.
#[derive(Clone, Default)]
pub(crate) struct Span([BTreeMap<i64, u64>; 2]);

impl Span {
    pub fn area(&self) -> Area {
        Area::from_axes(|axis| {
            match (self.0[axis].first_key_value(), self.0[axis].last_key_value()) {
                (Some((first, _)), Some((last, _))) => *first..*last + 1,
                _ => 0..0,
            }
        })
    }

    /// Counts more cells in one column or row.
    pub fn add_to_line(&mut self, axis: usize, line: i64, cells: u64) {
        if cells > 0 {
            *self.0[axis].entry(line).or_default() += cells;
        }
    }

    pub fn add(&mut self, cell: [i64; 2]) {
        self.add_to_line(0, cell[0], 1);
        self.add_to_line(1, cell[1], 1);
    }

    pub fn remove(&mut self, cell: [i64; 2]) {
        for (counts, line) in self.0.iter_mut().zip(cell) {
            match counts.get_mut(&line) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = counts.remove(&line),
            }
        }
    }
}
