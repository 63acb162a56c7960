//! Keeps one renderer's vertex and index buffers up to date with a grid.
//!
//! In most frames an [`IndexList`](super::index_list::IndexList) already covers the view, and
//! nothing is uploaded. When the view leaves that list's margin, the list is rebuilt, missing
//! chunks are written to the [`ChunkCache`], and the listed cells' tiles are loaded into the atlas.

use std::sync::Arc;

use super::chunk_cache::{CellWriter, ChunkCache, Eviction};
use super::index_list::{ChunkLookup, DepthSorter};
use super::list_cache::ListCache;
use super::slot::Edit;
use crate::art::{MapKinds, TileKey};
use crate::base::{Area, Result};
use crate::gpu::QuadIndices;
use crate::layer::grid::data::cells::{self, Bits};
use crate::layer::grid::data::plane::RepeatRanges;
use crate::layer::occlusion::{HiddenCells, Solids, StackId};

#[derive(Default)]
pub(crate) struct Buffers {
    seen_cells: u64,
    settings: ListSettings,
    chunks: ChunkCache,
    pub lists: ListCache,
    /// A counter that goes up whenever cells may have stopped hiding what is behind them.
    pub uncoverings: u64,
}

/// What index lists depend on, apart from the cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ListSettings {
    pub repeat_ranges: RepeatRanges,
    pub backwards: [bool; 2],
    pub blank: Option<TileKey>,
    /// Whether overlapping quads must be in separate runs, for a blend mode that reads the
    /// backdrop.
    pub needs_runs: bool,
    pub by_depth: bool,
}

#[derive(Default)]
pub(crate) struct ListScratch {
    lookup: ChunkLookup,
    sorter: DepthSorter,
    indices: Vec<QuadIndices>,
}

impl Buffers {
    pub fn follow_edits(
        &mut self,
        settings: ListSettings,
        writer: &mut CellWriter<'_>,
    ) -> Result<()> {
        let plane = writer.source.plane;
        let seen = std::mem::replace(&mut self.seen_cells, plane.cells.journal.revision());
        let old_settings = std::mem::replace(&mut self.settings, settings);
        if seen == self.seen_cells && settings == old_settings {
            return Ok(());
        }
        let edits = plane.cells.journal.since(seen);
        if self.chunks.fit_slots(plane)
            || (settings.repeat_ranges, settings.blank)
                != (old_settings.repeat_ranges, old_settings.blank)
            || (edits.is_none() && plane.repeats())
        {
            self.forget_chunks();
            return Ok(());
        }
        if settings != old_settings || edits.is_none() {
            self.invalidate_lists();
        }
        let Some(edits) = edits else { return self.chunks.refresh(writer) };

        let mut changed = std::mem::take(&mut writer.scratch.changed_chunks);
        for (cell, number) in edits {
            let report = |chunk, edit: Option<&Edit>| {
                self.uncoverings += u64::from(edit.is_some_and(|edit| edit.changes_lists));
                if edit.is_none_or(|edit| {
                    edit.changes_lists || (settings.needs_runs && edit.overhangs)
                }) {
                    changed.push(chunk);
                }
            };
            self.chunks.edit(
                cell.map(i64::from),
                plane.cells.shown(number),
                writer,
                |steps| self.lists.cover(steps),
                report,
            );
        }
        for chunk in changed.drain(..) {
            let steps = plane.steps_over(&cells::cells_of(chunk));
            self.lists.invalidate(|list| list.area.overlaps(&steps));
        }
        writer.scratch.changed_chunks = changed;
        self.chunks.send_edits(writer)
    }

    pub fn forget_chunks(&mut self) {
        self.chunks.clear();
        self.invalidate_lists();
    }

    fn invalidate_lists(&mut self) {
        self.lists.invalidate(|_| true);
        self.uncoverings += 1;
    }

    pub fn build_list(
        &mut self,
        index: usize,
        mut above: Option<(&mut HiddenCells, StackId)>,
        scratch: &mut ListScratch,
        writer: &mut CellWriter<'_>,
    ) -> Result<()> {
        /// The scratch list shrinks to this, so that one view of a whole large map does not keep
        /// its memory.
        const MAX_QUADS_KEPT: usize = 1 << 18;

        self.admit_chunks(index, writer)?;
        self.load_list(index, writer);

        let plane = writer.source.plane;
        let list = &mut self.lists.lists[index];
        scratch.lookup.reset(cells::chunks_over(&plane.cells_over(&list.area)));
        for (slot, first_quad) in list.chunks.iter().filter_map(|&chunk| self.chunks.get(chunk)) {
            let listed = if slot.is_recently_edited(writer.source.assets.clock.now) {
                self.chunks.cells_with_quads()
            } else {
                let hidden = above
                    .as_mut()
                    .map(|(cells, stack)| cells.hidden(*stack, slot.chunk))
                    .unwrap_or_default();
                std::array::from_fn(|row| slot.filled[row] & (slot.overhanging[row] | !hidden[row]))
            };
            scratch.lookup.set(slot.chunk, first_quad, listed);
        }
        let ListScratch { lookup, sorter, indices, .. } = scratch;
        if self.settings.by_depth {
            list.build_by_depth(plane, lookup, self.settings.needs_runs, sorter, indices);
        } else {
            list.build(plane, lookup, self.settings.needs_runs, indices);
        }
        if !scratch.indices.is_empty() {
            writer.gpu.write_indices(writer.draws, index, &scratch.indices)?;
        }
        scratch.indices.clear();
        scratch.indices.shrink_to(MAX_QUADS_KEPT);
        Ok(())
    }

    /// Finds the chunks in a list's area, and gives each a slot.
    fn admit_chunks(&mut self, index: usize, writer: &mut CellWriter<'_>) -> Result<()> {
        let plane = writer.source.plane;
        let clock = writer.source.assets.clock;
        for list in self.lists.lists.iter().filter(|list| list.last_used < clock.now) {
            self.chunks.touch(&list.chunks, list.last_used);
        }
        let list = &mut self.lists.lists[index];
        // A recently edited chunk may be empty, but its next edit relies on the chunk being listed.
        let is_recently_edited = |chunk| {
            self.chunks.get(chunk).is_some_and(|(slot, _)| slot.is_recently_edited(clock.now))
        };
        let is_wanted = |&chunk: &[i64; 2]| {
            plane.steps_over(&cells::cells_of(chunk)).overlaps(&list.area)
                && (plane.has_chunk(chunk) || is_recently_edited(chunk))
        };
        list.chunks.clear();
        list.chunks
            .extend(cells::chunks_over(&plane.cells_over(&list.area)).points().filter(is_wanted));

        let eviction = self.chunks.admit(&list.chunks, &list.area, writer)?;
        if eviction != Eviction::None {
            self.lists
                .invalidate(|list| eviction == Eviction::All || list.last_used < clock.recent());
            self.uncoverings += 1;
        }
        Ok(())
    }

    pub fn load_list(&mut self, index: usize, writer: &mut CellWriter<'_>) {
        let list = &mut self.lists.lists[index];
        self.uncoverings += u64::from(self.chunks.load(&list.chunks, &list.area, writer));
        list.generation = writer.source.assets.textures.generation();
        list.uncoverings = None;
    }

    /// The normal and emission maps that the tiles in `cells` have, within the chunks of one list.
    pub fn maps_within(&self, index: usize, cells: &Area) -> MapKinds {
        let chunks = self.lists.lists[index].chunks.iter();
        let slots = chunks.filter_map(|&chunk| self.chunks.get(chunk));
        slots.fold(MapKinds::NONE, |maps, (slot, _)| maps | slot.mapped.within(slot.chunk, cells))
    }

    /// The cells in a list's chunks that hide lower grids. The result holds until `uncoverings`
    /// changes.
    pub fn solids(&mut self, index: usize, draw: u64) -> &Solids {
        let list = &mut self.lists.lists[index];
        if list.uncoverings.replace(self.uncoverings) != Some(self.uncoverings) {
            let slots = list
                .chunks
                .iter()
                .filter_map(|&chunk| self.chunks.get(chunk))
                .map(|(slot, _)| slot);
            let stable = slots
                .filter(|slot| slot.solid != Bits::default() && !slot.is_recently_edited(draw));
            let solids = Arc::make_mut(&mut list.solids);
            solids.clear();
            solids.extend(stable.map(|slot| (slot.chunk, slot.solid)));
        }
        &list.solids
    }
}
