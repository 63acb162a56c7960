//! Textures with a texel for each cell around a view.
//!
//! A texture has a *frame* of cells, with room to spare, and is filled only where a view has been.
//! A view that leaves its frame is given another.

use super::data::cells::{self, CHUNK_CELLS, SIDE};
use super::data::plane::{Plane, RepeatRanges};
use super::pipeline::CellWindow;
use crate::art::TileKey;
use crate::base::{Area, DrawClock, Result};
use crate::gpu::{
    GpuAssets, OwnedTextures, TexelRect, TextureFormat, TextureId, TextureSpec, Uploader,
};

/// A frame is made larger than this only for a view that needs it.
const MAX_SPARE_FRAME: i64 = 5120;
/// The side of the largest texture of colours that may be mostly gaps.
const SPARSE_SIDE: i64 = 4096;
/// A texture that no view has used in so many draws is deleted.
const DRAWS_KEPT: u64 = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TexelKind {
    /// With straight alpha.
    Colors,
    /// [`CellContent`](super::vertex::CellContent)s.
    Contents,
    /// What a cell comes to as one premultiplied colour.
    MipColors,
}

/// A texture that is up to date for some cells.
#[derive(Clone, Copy)]
pub(crate) struct CoveredCells {
    pub texture: TextureId,
    pub size: [f32; 2],
    pub window: CellWindow,
}

/// What a texture holds.
pub(super) trait Texels {
    const KIND: TexelKind;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]);

    /// The texels that [`read`](Self::read) would give, if the grid stores them in that form. A small edit then costs
    /// no copy of its whole chunk.
    fn stored<'a>(_plane: &Plane<'a>, _chunk: [i64; 2]) -> Option<&'a [[u8; 4]]> {
        None
    }
}

/// All of one grid's.
#[derive(Default)]
pub(super) struct CellTextures(Vec<Option<CellTexture>>);

struct CellTexture {
    texture: TextureId,
    key: Key,
    frame: Area,
    /// The part of the frame that is filled. Both are whole chunks.
    filled: Area,
    seen_cells: u64,
    seen_colors: u64,
    last_used: u64,
}

/// What all of a texture depends on: its kind, the plane's folds, and the tile of its empty cells.
type Key = (TexelKind, RepeatRanges, Option<TileKey>);

/// What a texture must hold for some cells to be read. Its areas are whole chunks.
pub(super) struct Coverage {
    pub wanted: Area,
    /// The cells that can differ from each other, and a chunk more all round. Shaders read what is
    /// beyond from the edge.
    bounds: Area,
    /// The axes on which it holds one period, and shaders wrap round.
    wraps: RepeatRanges,
}

/// Writes to one grid's textures.
pub(super) struct CellTextureWriter<'a> {
    plane: &'a Plane<'a>,
    scratch: &'a mut CellTextureScratch,
    clock: DrawClock,
    largest_texture: u32,
    textures: &'a mut OwnedTextures,
    gpu: &'a mut dyn Uploader,
}

pub(super) struct CellTextureScratch {
    stale: Vec<Area>,
    staged: Vec<u32>,
    chunk: [u32; CHUNK_CELLS],
}

/// Collects the areas of a texture that edits to stored cells have made stale.
pub(crate) struct Changes<'a> {
    plane: &'a Plane<'a>,
    filled: Area,
    stale: &'a mut Vec<Area>,
}

impl Default for CellTextureScratch {
    fn default() -> Self {
        Self { stale: Vec::new(), staged: Vec::new(), chunk: [0; _] }
    }
}

impl TexelKind {
    /// How many mip levels it has. The last of `MipColors` has a texel for each chunk.
    fn levels(self) -> u32 {
        if self == Self::MipColors { 6 } else { 1 }
    }
}

impl CellTextures {
    /// Brings a texture up to date for some cells, and says how to read it from the cell `origin`.
    pub fn cover<T: Texels>(
        &mut self,
        cells: &Area,
        origin: [i64; 2],
        texels: &mut T,
        writer: &mut CellTextureWriter<'_>,
    ) -> Result<CoveredCells> {
        let plane = writer.plane;
        let Coverage { wanted, bounds, wraps } = Coverage::new(plane, T::KIND, cells);
        let mut longest = writer.largest_texture.into();
        // Two colours that are far apart should not cost all the cells between them.
        if T::KIND == TexelKind::Colors
            && wanted.count() > (SPARSE_SIDE * SPARSE_SIDE) as u64 + 8 * plane.colors.stored()
        {
            longest = SPARSE_SIDE.min(longest);
        }
        let wanted = centred(&wanted, longest);
        let index = self.pick(T::KIND, &wanted, &bounds, writer)?;
        let window = self.0[index].as_mut().expect("it has just been picked");
        window.last_used = writer.clock.now;

        let mut stale = std::mem::take(&mut writer.scratch.stale);
        let mut changes = Changes { plane, filled: window.filled, stale: &mut stale };
        if T::KIND != TexelKind::Contents {
            let seen = std::mem::replace(&mut window.seen_colors, plane.colors.journal.revision());
            changes.add_colors_since(seen);
        }
        if T::KIND != TexelKind::Colors {
            let seen = std::mem::replace(&mut window.seen_cells, plane.cells.journal.revision());
            changes.add_edits(seen);
        }
        let filled = window.filled.union(&wanted);
        stale.extend(filled.without(&window.filled));
        window.filled = filled;
        for area in stale.drain(..) {
            let area = if T::KIND.levels() > 1 { whole_chunks(&area) } else { area };
            writer.write(window.texture, &window.frame, &area, texels);
        }
        writer.scratch.stale = stale;

        let in_frame = |cell: [i64; 2]| {
            [0, 1].map(|axis| (cell[axis] - window.frame.min[axis]).clamp(-1 << 22, 1 << 22) as f32)
        };
        let periods = wraps.map(|wrap| wrap.map_or(0.0, |(_, period)| period as f32));
        Ok(CoveredCells {
            texture: window.texture,
            size: [0, 1].map(|axis| window.frame.length(axis) as f32),
            window: CellWindow {
                origin: in_frame(origin),
                first: in_frame(filled.min),
                last: in_frame(filled.max.map(|end| end - 1)),
                wrap_start: in_frame(wraps.map(|wrap| wrap.map_or(0, |(first, _)| first))),
                periods,
                frequencies: periods.map(|period| if period > 0.0 { period.recip() } else { 0.0 }),
            },
        })
    }

    /// Has every texture filled again, for when what tiles come to has changed.
    pub fn forget(&mut self) {
        for window in self.0.iter_mut().flatten() {
            window.filled = Area::default();
        }
    }

    #[inline]
    pub fn free_unused(
        &mut self,
        clock: DrawClock,
        textures: &mut OwnedTextures,
        gpu: &mut dyn Uploader,
    ) {
        for held in &mut self.0 {
            if let Some(unused) = held.take_if(|held| held.last_used + DRAWS_KEPT < clock.recent())
            {
                textures.delete(unused.texture, gpu);
            }
        }
    }

    /// Finds a window whose frame holds `wanted`, or makes one.
    fn pick(
        &mut self,
        kind: TexelKind,
        wanted: &Area,
        bounds: &Area,
        writer: &mut CellTextureWriter<'_>,
    ) -> Result<usize> {
        let blank = writer.plane.cells.blank_key().filter(|_| kind != TexelKind::Colors);
        let key = (kind, writer.plane.repeat_ranges, blank);
        let suits = |it: &CellTexture| {
            it.key == key
                && it.frame.encloses(wanted)
                && it.filled.union(wanted).count() <= it.filled.count() + 2 * wanted.count()
        };
        if let Some(index) = self.0.iter().position(|it| it.as_ref().is_some_and(suits)) {
            return Ok(index);
        }
        let is_spare = |it: &CellTexture| it.last_used < writer.clock.recent();
        let index = self.0.iter().position(|it| it.as_ref().is_none_or(is_spare));
        let index = index.unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        });
        let frame = frame_around(wanted, bounds, writer.largest_texture.into());
        let size = [0, 1].map(|axis| frame.length(axis) as u32);
        if let Some(old) = self.0[index].take() {
            writer.textures.delete(old.texture, writer.gpu);
        }
        let format =
            if kind == TexelKind::Contents { TextureFormat::R32Uint } else { TextureFormat::Rgba8 };
        let spec = TextureSpec { levels: kind.levels(), ..TextureSpec::new(format, size) };
        self.0[index] = Some(CellTexture {
            texture: writer.textures.create(spec, writer.gpu)?,
            key,
            frame,
            filled: Area::default(),
            seen_cells: 0,
            seen_colors: 0,
            last_used: 0,
        });
        Ok(index)
    }
}

impl Coverage {
    #[inline(always)]
    pub fn new(plane: &Plane<'_>, kind: TexelKind, cells: &Area) -> Self {
        let stored = match kind {
            TexelKind::Colors => plane.colors.extent,
            TexelKind::MipColors if !plane.colors.extent.is_empty() && plane.cells.blank != 0 => {
                plane.cells.extent.union(&plane.colors.extent)
            }
            _ => plane.cells.extent,
        };
        let wraps = [0, 1].map(|axis| {
            plane.repeat_ranges[axis].filter(|(_, period)| cells.length(axis) > period + 2 * SIDE)
        });
        let one_period = |area: Area| {
            Area::from_axes(|axis| {
                wraps[axis].map_or(area.range(axis), |(first, period)| first..first + period)
            })
        };
        let bounds = whole_chunks(&one_period(plane.unfolded(&stored))).grown(SIDE);
        let [first, last] = [cells.min, cells.max.map(|end| end - 1)]
            .map(|cell| cells::cells_of(cells::chunk_of(bounds.nearest(cell))));
        let near = first.union(&last);
        let wanted =
            Area::from_axes(|axis| if wraps[axis].is_some() { bounds } else { near }.range(axis));
        Self { wanted, bounds, wraps }
    }
}

fn whole_chunks(area: &Area) -> Area {
    let chunks = cells::chunks_over(area);
    Area { min: chunks.min.map(|at| at * SIDE), max: chunks.max.map(|at| at * SIDE) }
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
    let ample = (4 * wanted.length(0).max(wanted.length(1))).min(MAX_SPARE_FRAME);
    Area::from_axes(|axis| {
        let (length, whole) = (wanted.length(axis), bounds.length(axis));
        // A small grid is likely to grow.
        if whole > 8 * SIDE && whole <= (2 * ample).min(MAX_SPARE_FRAME).min(largest) {
            return bounds.range(axis);
        }
        let side = ample.min(whole.max(8 * SIDE)).max(length + length / 4).min(largest);
        let margin = (side - length) / (2 * SIDE) * SIDE;
        wanted.min[axis] - margin..wanted.max[axis] + margin
    })
}

impl<'a> CellTextureWriter<'a> {
    pub fn new(
        plane: &'a Plane<'a>,
        scratch: &'a mut CellTextureScratch,
        assets: &GpuAssets,
        textures: &'a mut OwnedTextures,
        gpu: &'a mut dyn Uploader,
    ) -> Self {
        let (clock, largest_texture) = (assets.clock, assets.limits.largest_texture);
        Self { plane, scratch, clock, largest_texture, textures, gpu }
    }

    /// Sends an area, a row of chunks at a time.
    fn write<T: Texels>(&mut self, texture: TextureId, frame: &Area, area: &Area, texels: &mut T) {
        let (chunks, width) = (cells::chunks_over(area), area.length(0) as usize);
        let CellTextureScratch { staged, chunk, .. } = self.scratch;
        for row in chunks.range(1) {
            let strip =
                Area { min: [area.min[0], row * SIDE], max: [area.max[0], (row + 1) * SIDE] }
                    .intersection(area);
            staged.resize(strip.count() as usize, 0);
            for column in chunks.range(0) {
                let source = T::stored(self.plane, [column, row]).unwrap_or_else(|| {
                    texels.read(self.plane, [column, row], chunk);
                    bytemuck::cast_slice(chunk)
                });
                let part = cells::cells_of([column, row]).intersection(&strip);
                let (left, length) =
                    ((part.min[0] - strip.min[0]) as usize, part.length(0) as usize);
                for (y, out) in part.range(1).zip(staged.chunks_mut(width)) {
                    let first = cells::place_in_chunk([part.min[0], y]);
                    let out = bytemuck::cast_slice_mut(&mut out[left..][..length]);
                    out.copy_from_slice(&source[first..][..length]);
                }
            }
            let corner = [0, 1].map(|axis| (strip.min[axis] - frame.min[axis]) as u32);
            for level in 0..T::KIND.levels() {
                if level > 0 {
                    halve(staged, width >> (level - 1));
                }
                let (corner, width) = (corner.map(|at| at >> level), width as u32 >> level);
                let size = [width, staged.len() as u32 / width];
                self.gpu.write_texture(
                    texture,
                    TexelRect { corner, size, slice: level },
                    bytemuck::cast_slice(staged),
                );
            }
        }
    }
}

impl Changes<'_> {
    fn add_colors_since(&mut self, seen: u64) {
        let colors = self.plane.colors;
        match colors.areas_changed_since(seen) {
            Some(areas) => areas.for_each(|area| self.add(&area)),
            None if colors.was_reset_since(seen) => self.add_all(),
            None => self.add_chunks(|chunk| colors.has_chunk_changed_since(chunk, seen)),
        }
    }

    /// Adds an area of stored cells, wherever it shows.
    #[inline]
    pub fn add(&mut self, stored: &Area) {
        /// More copies than this are not worth telling apart.
        const MAX_COPIES: u64 = 64;
        if !self.plane.repeats() {
            return self.push(stored);
        }
        let periods = self.plane.repeat_ranges.map(|fold| fold.map_or(0, |(_, period)| period));
        let copies = Area::from_axes(|axis| match periods[axis] {
            0 => 0..1,
            period => {
                (self.filled.min[axis] - stored.max[axis]).div_euclid(period) + 1
                    ..(self.filled.max[axis] - 1 - stored.min[axis]).div_euclid(period) + 1
            }
        });
        if copies.count() > MAX_COPIES {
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

    /// Adds the cells whose tiles or lifts have changed after a revision.
    fn add_edits(&mut self, seen: u64) {
        let stored = self.plane.cells;
        let Some(edits) = stored.journal.since(seen) else {
            let revision = |key| stored.chunk(key).map_or(stored.last_removal, |it| it.revision);
            return self.add_chunks(|key| revision(key) > seen);
        };
        for (cell, _) in edits {
            self.add(&Area::single(cell.map(i64::from)));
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

/// Replaces rows of premultiplied texels with their next mip level. Both sides must be even.
fn halve(texels: &mut Vec<u32>, width: usize) {
    /// Two channels at a time, each with room to add up.
    const LANES: u32 = 0x00FF_00FF;
    let mut half = Vec::with_capacity(texels.len() / 4);
    for rows in texels.chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        half.extend(upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(
            |(&[a, b], &[c, d])| {
                let mean = |shift: u32| {
                    let sum: u32 =
                        [a, b, c, d].iter().map(|texel: &u32| texel >> shift & LANES).sum();
                    ((sum + 0x0002_0002) >> 2 & LANES) << shift
                };
                mean(0) | mean(8)
            },
        ));
    }
    texels.clear();
    texels.extend(half);
}

/// A plane's colours, with straight alpha.
pub(crate) struct ColorTexels;

impl Texels for ColorTexels {
    const KIND: TexelKind = TexelKind::Colors;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]) {
        plane.read_colors(chunk, &mut bytemuck::cast_slice_mut(out).as_chunks_mut().0[0]);
    }

    fn stored<'a>(plane: &Plane<'a>, chunk: [i64; 2]) -> Option<&'a [[u8; 4]]> {
        let colors = plane.colors.unfaded(chunk).filter(|_| !plane.repeats())?;
        Some(bytemuck::cast_slice(colors))
    }
}
