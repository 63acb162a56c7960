//! Gets texels into a cell texture: from the grid, or from another copy of the texture.

use super::copies::{Copies, Transfers};
use super::texels::{TexelKind, Texels};
use crate::base::{Area, DrawClock, Result};
use crate::gpu::atlas::Limits;
use crate::gpu::{GpuAssets, OwnedTextures, TexelRect, TextureId, TextureSpec, Upload, Uploader};
use crate::layer::grid::data::cells::{self, CHUNK_CELLS, SIDE};
use crate::layer::grid::data::plane::Plane;

/// Writes to one grid's textures.
pub(crate) struct CellTextureWriter<'a> {
    pub(super) plane: &'a Plane<'a>,
    pub(super) scratch: &'a mut CellTextureScratch,
    pub(super) clock: DrawClock,
    pub(super) limits: Limits,
    textures: &'a mut OwnedTextures,
    gpu: &'a mut dyn Uploader,
}

#[derive(Default)]
pub(crate) struct CellTextureScratch {
    /// The areas of cells that the next [update](CellTextureWriter::update) changes or adds.
    pub(super) stale: Vec<Area>,
    transfers: Transfers,
    rects: Vec<TexelRect>,
    staging: Staging,
}

/// Texels on their way to the GPU.
struct Staging {
    /// Up to a row of chunks, at one mip level.
    strip: Vec<u32>,
    next_level: Vec<u32>,
    chunk: [u32; CHUNK_CELLS],
}

impl Default for Staging {
    fn default() -> Self {
        Self { strip: Vec::new(), next_level: Vec::new(), chunk: [0; _] }
    }
}

impl<'a> CellTextureWriter<'a> {
    pub fn new(
        plane: &'a Plane<'a>,
        scratch: &'a mut CellTextureScratch,
        assets: &GpuAssets,
        textures: &'a mut OwnedTextures,
        gpu: &'a mut dyn Uploader,
    ) -> Self {
        Self { plane, scratch, clock: assets.clock, limits: assets.limits, textures, gpu }
    }

    /// Replaces a texture's copies with one empty texture that is the size of `frame`.
    pub(super) fn restart(
        &mut self,
        copies: &mut Copies,
        kind: TexelKind,
        frame: &Area,
    ) -> Result<()> {
        copies.restart(spec_of(kind, frame), &mut self.split().0)
    }

    /// Brings the [stale](CellTextureScratch::stale) areas up to date, in the copy whose turn it
    /// is. `held` is the part of the frame that has been filled before.
    pub(super) fn update<T: Texels>(
        &mut self,
        copies: &mut Copies,
        frame: &Area,
        held: &Area,
        texels: &mut T,
    ) -> Result<()> {
        let plane = self.plane;
        let (mut upload, CellTextureScratch { stale, transfers, rects, staging }) = self.split();
        let previous = copies.current();
        copies.take_turn(spec_of(T::KIND, frame), held, stale, transfers, &mut upload)?;
        let texture = copies.current();

        let mut copy = |areas: &[Area], gpu: &mut dyn Uploader| {
            if areas.is_empty() {
                return Ok(());
            }
            rects.clear();
            for level in 0..T::KIND.levels() {
                rects.extend(areas.iter().map(|area| texel_rect(area, frame, level)));
            }
            gpu.copy_texels(previous, texture, rects)
        };
        copy(&transfers.copied_first, upload.gpu)?;
        for strip in transfers.uploaded.iter().flat_map(rows_of_chunks) {
            staging.read(plane, &strip, texels);
            staging.send(texture, T::KIND, frame, &strip, upload.gpu);
        }
        copy(&transfers.copied_last, upload.gpu)
    }

    fn split(&mut self) -> (Upload<'_>, &mut CellTextureScratch) {
        let Self { scratch, clock, limits, textures, gpu, .. } = self;
        (Upload { clock: *clock, limits, owner: textures, gpu: *gpu }, scratch)
    }
}

impl Staging {
    /// Gathers the texels of an area that lies within one row of chunks.
    fn read<T: Texels>(&mut self, plane: &Plane<'_>, area: &Area, texels: &mut T) {
        let width = area.length(0) as usize;
        self.strip.resize(area.count() as usize, 0);
        for chunk in cells::chunks_over(area).points() {
            let source = T::stored(plane, chunk).unwrap_or_else(|| {
                texels.read(plane, chunk, &mut self.chunk);
                bytemuck::cast_slice(&self.chunk)
            });
            let part = cells::cells_of(chunk).intersection(area);
            let left = (part.min[0] - area.min[0]) as usize;
            let length = part.length(0) as usize;
            for (y, out) in part.range(1).zip(self.strip.chunks_mut(width)) {
                let first = cells::place_in_chunk([part.min[0], y]);
                let out = bytemuck::cast_slice_mut(&mut out[left..][..length]);
                out.copy_from_slice(&source[first..][..length]);
            }
        }
    }

    /// Uploads the area that has been [read](Self::read), to every mip level.
    fn send(
        &mut self,
        texture: TextureId,
        kind: TexelKind,
        frame: &Area,
        area: &Area,
        gpu: &mut dyn Uploader,
    ) {
        for level in 0..kind.levels() {
            let rect = texel_rect(area, frame, level);
            if level > 0 {
                halve(&mut self.strip, 2 * rect.size[0] as usize, &mut self.next_level);
            }
            gpu.write_texture(texture, rect, bytemuck::cast_slice(&self.strip));
        }
    }
}

fn spec_of(kind: TexelKind, frame: &Area) -> TextureSpec {
    kind.spec([0, 1].map(|axis| frame.length(axis) as u32))
}

/// Where an area of cells is in a mip level of a frame's texture.
fn texel_rect(area: &Area, frame: &Area, level: u32) -> TexelRect {
    TexelRect {
        corner: [0, 1].map(|axis| (area.min[axis] - frame.min[axis]) as u32 >> level),
        size: [0, 1].map(|axis| area.length(axis) as u32 >> level),
        slice: level,
    }
}

/// The parts of an area in each row of chunks.
fn rows_of_chunks(area: &Area) -> impl Iterator<Item = Area> {
    cells::chunks_over(area).range(1).map(move |row| {
        Area { min: [area.min[0], row * SIDE], max: [area.max[0], (row + 1) * SIDE] }
            .intersection(area)
    })
}

/// Replaces rows of premultiplied texels with their next mip level. The width and the height must
/// be even.
pub(super) fn halve(texels: &mut Vec<u32>, width: usize, scratch: &mut Vec<u32>) {
    /// This mask selects two channels at a time, with spare bits above each for the sum.
    const LANES: u32 = 0x00FF_00FF;
    scratch.clear();
    for rows in texels.chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        scratch.extend(upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(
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
    texels.extend_from_slice(scratch);
}
