//! Checks a map's tile layers against the limits, before any memory is spent on their cells.

use rustc_hash::FxHashSet;

use super::cells::Block;
use super::document::Element;
use crate::base::{ErrorKind, Result};
use crate::layer::CHUNK_SIDE;

const MAX_IN_A_LAYER: u64 = 1 << 26;
const MAX_IN_A_MAP: u64 = 1 << 28;
/// The limit on stored cells. A grid stores whole chunks, so scattered cells take more room. The
/// margin over `MAX_IN_A_MAP` allows for partly filled chunks at the edges.
const MAX_STORED: u64 = MAX_IN_A_MAP + MAX_IN_A_LAYER;
/// A map that stores more cells than this is first read without keeping them. Otherwise a fault
/// near its end would be found only after much memory had been spent.
const DRY_RUN_THRESHOLD: u64 = 1 << 26;

#[derive(Default)]
struct CellCounts {
    cells: u64,
    stored: u64,
}

/// Checks the limits. Returns whether the map is so large that it should first be read without
/// keeping its cells.
pub(super) fn check(map: Element<'_>) -> Result<bool> {
    let mut counts = CellCounts::default();
    counts.add_layers(map, map)?;
    Ok(counts.stored > DRY_RUN_THRESHOLD)
}

impl CellCounts {
    fn add_layers(&mut self, parent: Element<'_>, map: Element<'_>) -> Result<()> {
        for group in parent.children_named("group") {
            self.add_layers(group, map)?;
        }
        for layer in parent.children_named("layer") {
            self.add_layer(layer, map)?;
        }
        Ok(())
    }

    fn add_layer(&mut self, layer: Element<'_>, map: Element<'_>) -> Result<()> {
        let too_large = |cause: String| Err(layer.error(ErrorKind::TooLarge, cause));
        let blocks = Block::all_of(layer, map)?;
        let cells = blocks.iter().map(Block::cell_count).fold(0, u64::saturating_add);
        if cells > MAX_IN_A_LAYER {
            return too_large(format!("the layer has {cells} cells; the limit is 64 M"));
        }
        self.cells += cells;
        if self.cells > MAX_IN_A_MAP {
            return too_large(
                "the map's layers have more than the limit of 256 M cells in all".into(),
            );
        }
        let mut chunks = FxHashSet::default();
        for block in blocks.iter().filter(|block| block.cell_count() > 0) {
            let [columns, rows] = [0, 1].map(|axis| {
                let last = block.first[axis] + i64::from(block.size[axis]) - 1;
                block.first[axis].div_euclid(CHUNK_SIDE)..=last.div_euclid(CHUNK_SIDE)
            });
            for chunk in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
                if chunks.insert(chunk) {
                    self.stored += (CHUNK_SIDE * CHUNK_SIDE) as u64;
                }
                if self.stored > MAX_STORED {
                    return too_large(
                        "the map's cells, counted in squares of 32x32, are past the limit of 320 M"
                            .into(),
                    );
                }
            }
        }
        Ok(())
    }
}
