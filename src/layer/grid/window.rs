//! Textures with a texel for each cell around a view.
//!
//! A texture has a *frame* of cells, with room to spare, and is filled only where a view has been.
//! A view that leaves its frame is given another.

use super::cells::{self, CHUNK_CELLS, SIDE};
use super::plane::{Folds, Plane};
use crate::base::{Area, DrawClock, Result};
use crate::mesh::{CellWindow, MeshId, TexelKind, Uploader};

/// A frame is made larger than this only for a view that needs it.
const LARGEST_SPARE_FRAME: i64 = 5120;
/// A texture that no view has used in so many draws is deleted.
const DRAWS_KEPT: u64 = 120;

/// What a texture holds.
pub(super) trait Texels {
    const KIND: TexelKind;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]);
}

/// All of one grid's, by the index that the GPU knows them by.
#[derive(Default)]
pub(super) struct Windows(Vec<Option<Window>>);

struct Window {
    kind: TexelKind,
    frame: Area,
    /// The part of the frame that is filled. Both are whole chunks.
    filled: Area,
    folds: Folds,
    seen_colors: u64,
    last_used: u64,
}

/// Writes to one grid's textures.
pub(super) struct WindowWriter<'a> {
    pub plane: &'a Plane<'a>,
    pub scratch: &'a mut WindowScratch,
    pub clock: DrawClock,
    pub largest_texture: u32,
    pub mesh: MeshId,
    pub gpu: &'a mut dyn Uploader,
}

#[derive(Default)]
pub(super) struct WindowScratch {
    stale: Vec<Area>,
    staged: Vec<u32>,
}

/// Collects the areas of a texture that edits to stored cells have made stale.
pub(super) struct Changes<'a> {
    plane: &'a Plane<'a>,
    filled: Area,
    stale: &'a mut Vec<Area>,
}

impl Windows {
    /// Brings a texture up to date for some cells, and says how to read it from the cell `origin`.
    pub fn cover<T: Texels>(
        &mut self,
        cells: &Area,
        origin: [i64; 2],
        texels: &mut T,
        writer: &mut WindowWriter<'_>,
    ) -> Result<CellWindow> {
        let plane = writer.plane;
        let bounds = bounds(plane, T::KIND);
        let wanted = centred(&wanted(cells, &bounds), writer.largest_texture.into());
        let index = self.pick(T::KIND, &wanted, &bounds, writer)?;
        let window = self.0[index].as_mut().expect("it has just been picked");
        window.last_used = writer.clock.now;

        let mut stale = std::mem::take(&mut writer.scratch.stale);
        let mut changes = Changes { plane, filled: window.filled, stale: &mut stale };
        let seen = std::mem::replace(&mut window.seen_colors, plane.colors.journal.revision());
        plane.colors.report(seen, &mut changes);
        let filled = window.filled.union(&wanted);
        stale.extend(filled.without(&window.filled));
        window.filled = filled;
        for area in stale.drain(..) {
            writer.write(index, &window.frame, &area, texels)?;
        }
        writer.scratch.stale = stale;

        let in_frame = |cell: [i64; 2]| {
            [0, 1].map(|axis| (cell[axis] - window.frame.min[axis]).clamp(-1 << 22, 1 << 22) as f32)
        };
        let last = filled.max.map(|end| end - 1);
        Ok(CellWindow {
            texture: index,
            origin: in_frame(origin),
            filled: [filled.min, last].map(in_frame),
        })
    }

    #[inline]
    pub fn free_unused(&mut self, clock: DrawClock, mesh: MeshId, gpu: &mut dyn Uploader) {
        for (index, window) in self.0.iter_mut().enumerate() {
            if window.take_if(|it| it.last_used + DRAWS_KEPT < clock.recent()).is_some() {
                gpu.delete_cell_texture(mesh, index);
            }
        }
    }

    /// Finds a window whose frame holds `wanted`, or makes one.
    fn pick(
        &mut self,
        kind: TexelKind,
        wanted: &Area,
        bounds: &Area,
        writer: &mut WindowWriter<'_>,
    ) -> Result<usize> {
        let folds = writer.plane.folds;
        let suits = |it: &Window| {
            (it.kind, it.folds) == (kind, folds)
                && it.frame.encloses(wanted)
                && it.filled.union(wanted).count() <= it.filled.count() + 2 * wanted.count()
        };
        if let Some(index) = self.0.iter().position(|it| it.as_ref().is_some_and(suits)) {
            return Ok(index);
        }
        let is_spare = |it: &Window| it.last_used < writer.clock.recent();
        let index = self.0.iter().position(|it| it.as_ref().is_none_or(is_spare));
        let index = index.unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        });
        let frame = frame_around(wanted, bounds, writer.largest_texture.into());
        let size = [0, 1].map(|axis| frame.length(axis) as u32);
        writer.gpu.replace_cell_texture(writer.mesh, index, kind, size)?;
        self.0[index] = Some(Window {
            kind,
            frame,
            filled: Area::default(),
            folds,
            seen_colors: 0,
            last_used: 0,
        });
        Ok(index)
    }
}

/// The cells that can differ from each other, and a chunk more all round. Shaders read what is
/// beyond from the edge.
fn bounds(plane: &Plane<'_>, _kind: TexelKind) -> Area {
    plane.unfolded(&plane.colors.extent).grown(SIDE)
}

/// The whole chunks within `bounds` that reading some cells will come to.
fn wanted(cells: &Area, bounds: &Area) -> Area {
    let [first, last] = [cells.min, cells.max.map(|end| end - 1)]
        .map(|cell| cells::cells_of(cells::chunk_of(bounds.nearest(cell))));
    first.union(&last)
}

/// The middle of an area of whole chunks, if it is longer than `most`.
fn centred(area: &Area, most: i64) -> Area {
    Area::from_axes(|axis| {
        let start = area.min[axis] + (area.length(axis) - most).max(0) / (2 * SIDE) * SIDE;
        start..area.max[axis].min(start + most)
    })
}

/// Four times as long as the view, so that zooming out starts afresh seldom, and never when the view
/// holds most of the grid.
fn frame_around(wanted: &Area, bounds: &Area, largest: i64) -> Area {
    let ample = (4 * wanted.length(0).max(wanted.length(1))).min(LARGEST_SPARE_FRAME);
    Area::from_axes(|axis| {
        let (length, whole) = (wanted.length(axis), bounds.length(axis));
        // A small grid is likely to grow.
        if whole > 8 * SIDE && whole <= (2 * ample).min(LARGEST_SPARE_FRAME).min(largest) {
            return bounds.range(axis);
        }
        let side = ample.min(whole.max(8 * SIDE)).max(length + length / 4).min(largest);
        let margin = (side - length) / (2 * SIDE) * SIDE;
        wanted.min[axis] - margin..wanted.max[axis] + margin
    })
}

impl WindowWriter<'_> {
    /// Sends an area, a row of chunks at a time.
    fn write<T: Texels>(
        &mut self,
        index: usize,
        frame: &Area,
        area: &Area,
        texels: &mut T,
    ) -> Result<()> {
        let (chunks, width) = (cells::chunks_over(area), area.length(0) as usize);
        let (staged, mut chunk) = (&mut self.scratch.staged, [0; CHUNK_CELLS]);
        for row in chunks.range(1) {
            let strip =
                Area { min: [area.min[0], row * SIDE], max: [area.max[0], (row + 1) * SIDE] }
                    .intersection(area);
            staged.resize(strip.count() as usize, 0);
            for column in chunks.range(0) {
                texels.read(self.plane, [column, row], &mut chunk);
                let part = cells::cells_of([column, row]).intersection(&strip);
                let (left, length) =
                    ((part.min[0] - strip.min[0]) as usize, part.length(0) as usize);
                for (y, out) in part.range(1).zip(staged.chunks_mut(width)) {
                    let first = cells::place_in_chunk([part.min[0], y]);
                    out[left..][..length].copy_from_slice(&chunk[first..][..length]);
                }
            }
            let corner = [0, 1].map(|axis| (strip.min[axis] - frame.min[axis]) as u32);
            self.gpu.write_cell_texels(self.mesh, index, corner, width as u32, staged);
        }
        Ok(())
    }
}

impl Changes<'_> {
    /// Adds an area of stored cells, wherever it shows.
    #[inline]
    pub fn add(&mut self, stored: &Area) {
        /// More copies than this are not worth telling apart.
        const MOST_COPIES: u64 = 64;
        if !self.plane.repeats() {
            return self.push(stored);
        }
        let periods = self.plane.folds.map(|fold| fold.map_or(0, |(_, period)| period));
        let copies = Area::from_axes(|axis| match periods[axis] {
            0 => 0..1,
            period => {
                (self.filled.min[axis] - stored.max[axis]).div_euclid(period) + 1
                    ..(self.filled.max[axis] - 1 - stored.min[axis]).div_euclid(period) + 1
            }
        });
        if copies.count() > MOST_COPIES {
            return self.add_all();
        }
        for copy in copies.points() {
            self.push(&stored.moved([copy[0] * periods[0], copy[1] * periods[1]]));
        }
    }

    pub fn add_all(&mut self) {
        self.stale.clear();
        self.push(&{ self.filled });
    }

    /// Adds the stored chunks that have changed.
    pub fn add_chunks(&mut self, has_changed: impl Fn([i64; 2]) -> bool) {
        if self.plane.repeats() {
            return self.add_all();
        }
        for chunk in cells::chunks_over(&self.filled).points().filter(|&chunk| has_changed(chunk)) {
            self.push(&cells::cells_of(chunk));
        }
    }

    /// Joins an area to the last one, unless that would cost more than another call.
    #[inline]
    fn push(&mut self, area: &Area) {
        let area = area.intersection(&self.filled);
        match self.stale.last_mut() {
            _ if area.is_empty() => {}
            Some(last) if last.is_worth_joining(&area) => *last = last.union(&area),
            _ => self.stale.push(area),
        }
    }
}
