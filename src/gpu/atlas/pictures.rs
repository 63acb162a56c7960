//! [`Atlas`]: packs, uploads, evicts and repacks the pictures in a renderer's array texture.

use std::cmp::Reverse;

use nalgebra_glm::UVec2;
use rustc_hash::FxHashMap;

use super::packer::{PAGE_BYTES, Packer, Region};
use super::{Destination, Limits, Mipmaps, PAGE, Texels};
use crate::art::{Coverage, Picture};
use crate::base::{Area, Error, ErrorKind, Identity, Rect, Result, Watchlist};
use crate::gpu::{PageCopy, TextureFormat, TextureId, TextureSpec, Uploader};

/// The bit that turns a picture's index into the index of its mip sheet.
const SHEET: u32 = 1 << 29;

/// The pictures in a renderer's one array texture. A picture is identified by its source, such as a
/// tileset, and its index in that source.
#[derive(Default)]
pub(crate) struct Atlas {
    packer: Packer,
    /// By the source's number, and then by index.
    entries: FxHashMap<u64, FxHashMap<u32, Entry>>,
    sources: Watchlist,
    /// The uploads that wait for the end of the draw, so that the texture grows only once however
    /// many pictures arrive.
    queued: Vec<(Picture, Area, Region)>,
    /// The waiting uploads of mip sheets: each one's source number, index and area.
    queued_sheets: Vec<(u64, u32, Area)>,
    /// A CPU copy of each mip sheet, by source number and index, so that a write need not recompute
    /// every level.
    sheets: FxHashMap<(u64, u32), Mipmaps>,
    texture: Option<TextureId>,
    /// The number of pages that the array texture has.
    held_pages: u32,
    bytes: u64,
    freed_since_repack: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub region: Region,
    pub coverage: Coverage,
    last_used: u64,
}

impl Atlas {
    /// Finds a picture, and packs it if it is not in the atlas.
    pub fn entry(
        &mut self,
        source: &Identity,
        index: u32,
        draw: u64,
        picture: impl FnOnce() -> Picture,
    ) -> Entry {
        let entries = self.entries.entry(source.number()).or_insert_with(|| {
            self.sources.add(source);
            FxHashMap::default()
        });
        let entry = entries.entry(index).or_insert_with(|| {
            let picture = picture();
            let region = self.packer.allocate(picture.size.into());
            let coverage = picture.coverage();
            self.bytes += region.bytes();
            let area = picture.area();
            self.queued.push((picture, area, region));
            Entry { region, coverage, last_used: draw }
        });
        entry.last_used = draw;
        *entry
    }

    /// Finds or creates a picture's sheet of [mip levels](Mipmaps). The picture must already be in
    /// the atlas.
    pub fn sheet(
        &mut self,
        source: &Identity,
        index: u32,
        draw: u64,
        picture: impl FnOnce() -> Picture,
    ) -> Region {
        let index = index | SHEET;
        let entries = self.entries.get_mut(&source.number()).expect("the picture is there");
        let entry = entries.entry(index).or_insert_with(|| {
            let picture = picture();
            let mut sheet = Mipmaps::new(picture.size);
            sheet.update(picture.area(), |area, out| picture.read(area, [false; 2], out));
            let region = self.packer.allocate(sheet.size().into());
            self.bytes += region.bytes();
            let area = Area::sized(UVec2::zeros(), sheet.size());
            self.queued_sheets.push((source.number(), index, area));
            self.sheets.insert((source.number(), index), sheet);
            let coverage = Coverage { bounds: Rect::default(), is_opaque: false };
            Entry { region, coverage, last_used: draw }
        });
        entry.last_used = draw;
        entry.region
    }

    /// Like [`entry`](Self::entry), but returns `None` if the picture is not in the atlas.
    pub fn find(&mut self, source: &Identity, index: u32, draw: u64) -> Option<Entry> {
        let entry = self.entries.get_mut(&source.number())?.get_mut(&index)?;
        entry.last_used = draw;
        Some(*entry)
    }

    pub fn texture(&self) -> Option<TextureId> {
        self.texture
    }

    /// Whether any picture is spread over several pages.
    pub fn is_multi_page(&self) -> bool {
        self.packer.has_multi_page_region()
    }

    /// Updates areas of a picture and of its mip sheet, if they are in the atlas. Returns whether
    /// the picture's coverage has changed.
    pub(super) fn rewrite(
        &mut self,
        source: &Identity,
        index: u32,
        picture: &Picture,
        areas: Vec<Area>,
    ) -> bool {
        if let Some(sheet) = self.sheets.get_mut(&(source.number(), index | SHEET)) {
            for area in Area::merged(areas.clone()) {
                let changed = sheet.update(area, |area, out| picture.read(area, [false; 2], out));
                let queued = |area| (source.number(), index | SHEET, area);
                self.queued_sheets.extend(Area::merged(changed).into_iter().map(queued));
            }
        }
        let entries = self.entries.get_mut(&source.number());
        let Some(entry) = entries.and_then(|entries| entries.get_mut(&index)) else { return false };
        let before = entry.coverage;
        let around = areas.iter().fold(Area::default(), |all, area| all.union(area));
        entry.coverage = picture.coverage_after(&around, before);
        for area in Area::merged(areas) {
            self.queued.push((picture.clone(), area, entry.region));
        }
        entry.coverage != before
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The draw in which each picture was last used, and its size in bytes.
    pub(super) fn usage(&self) -> impl Iterator<Item = (u64, u64)> {
        self.entries
            .values()
            .flat_map(FxHashMap::values)
            .map(|entry| (entry.last_used, entry.region.bytes()))
    }

    pub(super) fn free_dropped(&mut self) {
        let mut freed = 0;
        self.sources.poll(|source| {
            for (index, entry) in self.entries.remove(&source).unwrap_or_default() {
                self.sheets.remove(&(source, index));
                self.packer.release(&entry.region);
                freed += entry.region.bytes();
            }
        });
        self.count_freed(freed);
    }

    pub(super) fn evict_unused_since(&mut self, draw: u64) {
        let mut freed = 0;
        for (&source, entries) in &mut self.entries {
            for (index, entry) in entries.extract_if(|_, entry| entry.last_used < draw) {
                self.sheets.remove(&(source, index));
                self.packer.release(&entry.region);
                freed += entry.region.bytes();
            }
        }
        self.count_freed(freed);
    }

    /// Whether the texture is mostly holes, and enough has been freed to pay for moving the rest.
    pub(super) fn is_fragmented(&self) -> bool {
        u64::from(self.held_pages) >= 2 * self.bytes.div_ceil(PAGE_BYTES) + 2
            && 2 * self.freed_since_repack >= self.bytes
    }

    /// Moves every picture to a smaller texture. No uploads may be queued.
    pub(super) fn repack(&mut self, limits: &Limits, gpu: &mut dyn Uploader) -> Result<()> {
        let mut entries: Vec<_> =
            self.entries.values_mut().flat_map(FxHashMap::values_mut).collect();
        entries.sort_by_key(|entry| Reverse([entry.region.size[1], entry.region.size[0]]));
        self.packer = Packer::default();
        let mut copies = Vec::new();
        for entry in entries {
            let old = entry.region;
            entry.region = self.packer.allocate(old.size);
            for ((piece, from), (_, to)) in old.pieces().zip(entry.region.pieces()) {
                copies.push(PageCopy { from, to, size: piece.size() });
            }
        }
        copies.sort_by_key(|copy| copy.from[2]);
        self.freed_since_repack = 0;
        self.replace_texture(&copies, limits, gpu)
    }

    /// Grows the texture if need be, and sends what is queued.
    pub(super) fn upload(&mut self, limits: &Limits, gpu: &mut dyn Uploader) -> Result<()> {
        if self.packer.page_count() > self.held_pages {
            let whole = |page| PageCopy { from: [0, 0, page], to: [0, 0, page], size: [PAGE; 2] };
            let copies: Vec<_> = (0..self.held_pages).map(whole).collect();
            self.replace_texture(&copies, limits, gpu)?;
        }
        let Some(texture) = self.texture else { return Ok(()) };
        let mut staged = Vec::new();
        let mut send = |texels: &dyn Texels, area: Area, region: Region| {
            for (piece, [x, y, page]) in region.pieces() {
                let place = Destination { texture, slice: page, corner: [x, y] };
                piece.upload(texels, &area, place, &mut staged, gpu);
            }
        };
        for (picture, area, region) in self.queued.drain(..) {
            send(&picture, area, region);
        }
        for (source, index, area) in self.queued_sheets.drain(..) {
            if let Some(sheet) = self.sheets.get(&(source, index)) {
                send(sheet, area, self.entries[&source][&index].region);
            }
        }
        Ok(())
    }

    fn replace_texture(
        &mut self,
        copies: &[PageCopy],
        limits: &Limits,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let needed = self.packer.page_count();
        if needed > limits.most_pages {
            let cause = format!(
                "the tiles in use need {needed} pages of texture memory, and OpenGL has {}",
                limits.most_pages
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        // An array texture cannot be resized, so spare pages put off the next copy.
        let spare = if limits.is_memory_short { 0 } else { needed / 4 };
        self.held_pages = (needed + spare).clamp(1, limits.most_pages);
        let page = TextureSpec::new(TextureFormat::Rgba8, [PAGE; 2]);
        let new = gpu.create_texture(TextureSpec { pages: self.held_pages, ..page })?;
        let Some(old) = self.texture.replace(new) else { return Ok(()) };
        let outcome = gpu.copy_pages(old, new, copies);
        gpu.delete_texture(old);
        outcome
    }

    fn count_freed(&mut self, bytes: u64) {
        self.bytes -= bytes;
        self.freed_since_repack += bytes;
    }
}
