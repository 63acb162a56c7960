//! The textures that are outside the atlas: images' own textures, and render textures.

use nalgebra_glm::UVec2;
use rustc_hash::FxHashMap;

use super::{Destination, Limits, Mipmaps, Piece};
use crate::art::{Image, Picture};
use crate::base::{Area, Identity, Result, Watchlist};
use crate::gpu::{TextureFormat, TextureId, TextureSpec, Uploader};

/// A texture for each piece of an image that has been seen. Clones of an image share them.
#[derive(Default)]
pub(crate) struct ImageTextures {
    /// Keyed by the number of an image's identity.
    entries: FxHashMap<u64, Vec<Entry>>,
    images: Watchlist,
    bytes: u64,
}

struct Entry {
    piece: Piece,
    id: TextureId,
    /// The revision of the image's writes at the last upload.
    revision: u64,
    last_used: u64,
    /// A CPU copy of the mip levels, if there are any, so that a write need not recompute them all.
    mipmaps: Option<Box<Mipmaps>>,
    /// For an image layer, a separate texture for each mip level from 1 on. Such a layer samples
    /// one level everywhere, and a software renderer does that in a fifth less time from a texture
    /// that has no other levels.
    level_ids: Vec<TextureId>,
}

impl Entry {
    fn bytes(&self) -> u64 {
        let size = UVec2::from(self.piece.size());
        let texels = |level| Mipmaps::level_size(size, level).cast::<u64>().product();
        4 * (0..=self.piece.last_level).map(texels).sum::<u64>()
    }

    /// Uploads the pixels that have been written since the last upload.
    #[cold]
    fn update(&mut self, image: &Image, gpu: &mut dyn Uploader) {
        let picture = Picture::whole(image.clone());
        let written = image.writes().since(self.revision);
        let mut staged = Vec::new();
        for area in
            written.map_or_else(|| vec![picture.area()], |areas| Area::merged(areas.collect()))
        {
            let place = Destination { texture: self.id, slice: 0, corner: [0, 0] };
            self.piece.upload(&picture, &area, place, &mut staged, gpu);
            self.update_mipmaps(&picture, &area, &mut staged, gpu);
        }
        self.revision = image.writes().revision();
    }

    fn update_mipmaps(
        &mut self,
        picture: &Picture,
        written: &Area,
        staged: &mut Vec<[u8; 4]>,
        gpu: &mut dyn Uploader,
    ) {
        let Some(mipmaps) = &mut self.mipmaps else { return };
        let Piece { area: Area { min, .. }, wraps, last_level } = self.piece;
        for part in self.piece.parts_showing(written, picture.size) {
            let read = |area: &Area, out: &mut _| picture.read(&area.moved(min), wraps, out);
            let changed = mipmaps.update(part.moved(min.map(|at| -at)), read);
            for (level, area) in (1..=last_level).zip(changed) {
                let piece =
                    Piece { area: mipmaps.area_of(level), wraps: [false; 2], last_level: 0 };
                let place = match self.level_ids.get(level as usize - 1) {
                    Some(&texture) => Destination { texture, slice: 0, corner: [0, 0] },
                    None => Destination { texture: self.id, slice: level, corner: [0, 0] },
                };
                piece.upload(&**mipmaps, &area, place, staged, gpu);
            }
        }
    }
}

impl ImageTextures {
    /// Finds the texture of a piece, and uploads whatever it lacks.
    #[inline]
    pub fn texture(
        &mut self,
        image: &Image,
        piece: &Piece,
        draw: u64,
        gpu: &mut dyn Uploader,
    ) -> Result<TextureId> {
        let entries = self.entries.get_mut(&image.identity().number());
        match entries.and_then(|entries| entries.iter_mut().find(|entry| entry.piece == *piece)) {
            Some(entry) => {
                entry.last_used = draw;
                if entry.revision != image.writes().revision() {
                    entry.update(image, gpu);
                }
                Ok(entry.id)
            }
            None => self.add(image, piece, draw, gpu),
        }
    }

    /// Like [`texture`](Self::texture), but for one mip level of an image layer's piece.
    #[inline]
    pub fn level(
        &mut self,
        image: &Image,
        piece: &Piece,
        level: u32,
        draw: u64,
        gpu: &mut dyn Uploader,
    ) -> Result<TextureId> {
        let id = self.texture(image, piece, draw, gpu)?;
        let Some(index) = level.checked_sub(1) else { return Ok(id) };
        let entry = self.entries[&image.identity().number()].iter().find(|entry| entry.id == id);
        Ok(entry.expect("it has been found or added").level_ids[index as usize])
    }

    /// Finds or uploads a texture that holds a whole image.
    pub fn whole(
        &mut self,
        image: &Image,
        has_mips: bool,
        draw: u64,
        limits: &Limits,
        gpu: &mut dyn Uploader,
    ) -> Result<TextureId> {
        let last_level = if has_mips { Mipmaps::last_level(image.size()) } else { 0 };
        self.texture(image, &Piece { last_level, ..Piece::whole(image.size(), limits)? }, draw, gpu)
    }

    /// Finds or creates the render texture for an identity, and returns whether it is new. A render
    /// texture is never evicted, since nothing could restore its pixels.
    pub fn drawn(
        &mut self,
        owner: &Identity,
        size: UVec2,
        limits: &Limits,
        gpu: &mut dyn Uploader,
    ) -> Result<(TextureId, bool)> {
        if let Some(id) = self.find(owner) {
            return Ok((id, false));
        }
        let entry =
            Entry { last_used: u64::MAX, ..self.create(&Piece::whole(size, limits)?, gpu)? };
        Ok((self.keep(owner, entry), true))
    }

    /// Finds the texture without mip levels that [`whole`](Self::whole) or [`drawn`](Self::drawn)
    /// has made for an identity.
    pub fn find(&self, owner: &Identity) -> Option<TextureId> {
        let entries = self.entries.get(&owner.number())?;
        entries
            .iter()
            .find(|entry| entry.piece.is_whole() && entry.mipmaps.is_none())
            .map(|entry| entry.id)
    }

    /// Keeps only the [render textures](Self::drawn), other than `except`, and returns their ids.
    /// The other textures are forgotten, but not deleted on the GPU.
    pub fn retain_drawn(&mut self, except: Option<TextureId>) -> Vec<TextureId> {
        for entries in self.entries.values_mut() {
            entries.retain(|entry| entry.last_used == u64::MAX && Some(entry.id) != except);
        }
        self.bytes = self.usage().map(|(_, bytes)| bytes).sum();
        self.entries.values().flatten().map(|entry| entry.id).collect()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The draw in which each texture was last used, and its size in bytes.
    pub(super) fn usage(&self) -> impl Iterator<Item = (u64, u64)> {
        self.entries.values().flatten().map(|entry| (entry.last_used, entry.bytes()))
    }

    pub(super) fn free_dropped(&mut self, gpu: &mut dyn Uploader) {
        let mut dropped = Vec::new();
        self.images.poll(|image| dropped.extend(self.entries.remove(&image).unwrap_or_default()));
        if !dropped.is_empty() {
            self.delete(dropped, gpu);
        }
    }

    pub(super) fn evict_unused_since(&mut self, draw: u64, gpu: &mut dyn Uploader) {
        let mut unused = Vec::new();
        for entries in self.entries.values_mut() {
            unused.extend(entries.extract_if(.., |entry| entry.last_used < draw));
        }
        self.delete(unused, gpu);
    }

    #[cold]
    fn add(
        &mut self,
        image: &Image,
        piece: &Piece,
        draw: u64,
        gpu: &mut dyn Uploader,
    ) -> Result<TextureId> {
        let mut entry = match self.take_from_parent(image, piece, draw) {
            Some(entry) => entry,
            None => self.create(piece, gpu)?,
        };
        entry.update(image, gpu);
        entry.last_used = draw;
        Ok(self.keep(image.identity(), entry))
    }

    fn keep(&mut self, owner: &Identity, entry: Entry) -> TextureId {
        let id = entry.id;
        let entries = self.entries.entry(owner.number()).or_insert_with(|| {
            self.images.add(owner);
            Vec::new()
        });
        entries.push(entry);
        id
    }

    /// Takes over the texture of the image that this one was copied from on write, so that only the
    /// written pixels are uploaded. The original is seldom drawn too. If it is, it costs the one
    /// full upload that the copy would have needed.
    fn take_from_parent(&mut self, image: &Image, piece: &Piece, draw: u64) -> Option<Entry> {
        let (parent, last_shared) = image.parent()?;
        let entries = self.entries.get_mut(&parent)?;
        let is_fit = |entry: &Entry| {
            entry.piece == *piece && entry.revision <= last_shared && entry.last_used < draw
        };
        Some(entries.swap_remove(entries.iter().position(is_fit)?))
    }

    fn create(&mut self, piece: &Piece, gpu: &mut dyn Uploader) -> Result<Entry> {
        let mut create = |level, levels| {
            let size = Mipmaps::level_size(piece.size().into(), level).into();
            gpu.create_texture(TextureSpec {
                levels,
                ..TextureSpec::new(TextureFormat::Rgba8, size)
            })
        };
        let apart = if piece.is_whole() { 0 } else { piece.last_level };
        let id = create(0, 1 + piece.last_level - apart)?;
        let level_ids = (1..=apart).map(|level| create(level, 1)).collect::<Result<_>>()?;
        let mipmaps = (piece.last_level > 0).then(|| Box::new(Mipmaps::new(piece.size().into())));
        let entry = Entry { piece: *piece, id, revision: 0, last_used: 0, mipmaps, level_ids };
        self.bytes += entry.bytes();
        Ok(entry)
    }

    fn delete(&mut self, entries: Vec<Entry>, gpu: &mut dyn Uploader) {
        for entry in entries {
            gpu.delete_texture(entry.id);
            entry.level_ids.iter().for_each(|&id| gpu.delete_texture(id));
            self.bytes -= entry.bytes();
        }
    }
}
