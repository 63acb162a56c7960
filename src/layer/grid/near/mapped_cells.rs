//! Records which cells of a chunk have tiles with normal or emission maps, so that a draw can tell
//! whether any such tile is in view.

use crate::art::{MapKind, MapKinds};
use crate::base::Area;
use crate::layer::grid::data::cells::{self, Bits, SIDE};

/// One mask of cells for each [`MapKind`].
#[derive(Default)]
pub(crate) struct MappedCells([Bits; MapKind::COUNT]);

impl MappedCells {
    /// Records one cell's maps. `place` is the cell's index within the chunk, row by row.
    #[inline]
    pub fn set(&mut self, place: usize, maps: MapKinds) {
        let column = place % SIDE as usize;
        for (kind, bits) in MapKind::ALL.into_iter().zip(&mut self.0) {
            let row = &mut bits[place / SIDE as usize];
            *row = *row & !(1 << column) | u32::from(maps.has(kind)) << column;
        }
    }

    /// The kinds of map that any cell in `wanted` has. `chunk` is this chunk's coordinates.
    pub fn within(&self, chunk: [i64; 2], wanted: &Area) -> MapKinds {
        let own = cells::cells_of(chunk);
        let part = own.intersection(wanted).moved(own.min.map(|at| -at));
        let mut maps = MapKinds::NONE;
        if part.is_empty() {
            return maps;
        }
        let columns = ((1_u64 << part.max[0]) - (1 << part.min[0])) as u32;
        for (kind, bits) in MapKind::ALL.into_iter().zip(&self.0) {
            if part.range(1).any(|row| bits[row as usize] & columns != 0) {
                maps |= kind.into();
            }
        }
        maps
    }
}
