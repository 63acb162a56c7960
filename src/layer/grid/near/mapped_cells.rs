//! Which cells of a chunk have tiles with maps, so that a draw can tell whether any is in view.

use crate::art::{MapKind, MapKinds};
use crate::base::Area;
use crate::layer::grid::data::cells::{self, Bits, SIDE};

/// By [`MapKind`].
#[derive(Default)]
pub(crate) struct MappedCells([Bits; MapKind::COUNT]);

impl MappedCells {
    /// `place` counts the cells of the chunk row by row.
    #[inline]
    pub fn set(&mut self, place: usize, maps: MapKinds) {
        let column = place % SIDE as usize;
        for (kind, bits) in MapKind::ALL.into_iter().zip(&mut self.0) {
            let row = &mut bits[place / SIDE as usize];
            *row = *row & !(1 << column) | u32::from(maps.has(kind)) << column;
        }
    }

    /// The maps that any of some cells has, if this is the chunk at `chunk`.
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
