//! A swarm's table on the GPU: its art, and after that a *band* for each of the game's lists that
//! the shader reads.
//!
//! A band has room to grow, and only its changed part is uploaded. For example, a sorted crowd in
//! which only the positions change uploads the positions' band on each frame, and the tiles' band
//! only when a tile is set.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use super::art::SwarmArt;
use super::fields::{Field, MAX_SOURCES, Source};
use super::pipeline::{ArtPlaces, FieldPlace};
use crate::art::{Flip, MapKinds};
use crate::base::{Rect, Result, math, unique_number};
use crate::gpu::{Band, DataTexture, GpuAssets, TEXEL_BYTES, TextureId, Trim, Upload};
use crate::layer::sprite::{Art, ArtTable, LoadedArt};

#[derive(Default)]
pub(super) struct SwarmTable {
    art: ArtTable,
    /// The [stamp](SwarmArt::stamp) of the tiles and clips that `art` was loaded from.
    loaded_stamp: u64,
    /// A number that changes whenever `art` does.
    art_stamp: u64,
    /// The tiles, and then the clips.
    loaded: Vec<LoadedArt>,
    places: ArtPlaces,
    /// Whether any tile or clip has a pixel size other than 1.
    is_scaled: bool,
    /// The slot of the art, and then one for each list.
    slots: [Slot; 1 + MAX_SOURCES],
    texture: DataTexture,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ClipEntry {
    first_frame: u32,
    /// The clip's length in seconds if it loops, and otherwise 0.
    lap: f32,
    padding: [u32; 2],
}

/// A band's place in the table, in texels, and the stamp and length of what has been uploaded to
/// it.
#[derive(Clone, Copy, Default)]
struct Slot {
    address: usize,
    capacity: usize,
    stamp: u64,
    bytes: usize,
}

impl SwarmTable {
    /// Gets the art ready for a draw.
    #[inline]
    pub fn follow(&mut self, art: &SwarmArt, trim: Trim, assets: &mut GpuAssets) {
        if self.loaded_stamp != art.stamp() || !self.art.is_current(trim, assets) {
            self.load(art, trim, assets);
        }
        self.art.animate(assets);
    }

    pub fn art_places(&self) -> ArtPlaces {
        self.places
    }

    /// The maps that any of the art has.
    pub fn any_maps(&self) -> MapKinds {
        self.art.any_maps()
    }

    /// The maps that any frame of a tile or a clip has.
    pub fn maps(&self, index: u32) -> MapKinds {
        self.loaded.get(index as usize).map_or(MapKinds::NONE, |loaded| loaded.maps)
    }

    /// Whether the unstyled shader can draw all of the art.
    pub fn is_plain(&self) -> bool {
        !self.is_scaled && self.places.clip_count == 0
    }

    /// The bounding box of the visible pixels of all frames of a tile or a clip, relative to an
    /// anchor.
    #[inline]
    pub fn bounds(&self, index: u32, anchor: DVec2) -> Option<Rect> {
        let loaded = self.loaded.get(index as usize)?;
        Some(self.art.header(loaded.address).bounds(Some(math::to_f32(anchor)), 0))
    }

    /// Uploads whatever the texture lacks of the art and of `fields`. Returns the texture, and the
    /// place of each field in it.
    pub fn upload<const COUNT: usize>(
        &mut self,
        fields: [&Field<'_>; COUNT],
        upload: &mut Upload<'_>,
    ) -> Result<(TextureId, [FieldPlace; COUNT])> {
        let mut sources = [Source::default(); 1 + MAX_SOURCES];
        sources[0] =
            Source { bytes: bytemuck::cast_slice(self.art.texels()), stamp: self.art_stamp };
        for field in fields.iter().filter(|field| !field.is_empty()) {
            sources[1 + field.band] = field.source;
        }
        let texels_of = |source: &Source<'_>| source.bytes.len().div_ceil(TEXEL_BYTES);
        if sources.iter().zip(&self.slots).any(|(source, slot)| texels_of(source) > slot.capacity) {
            let mut address = 0;
            for (source, slot) in sources.iter().zip(&mut self.slots) {
                let needed = texels_of(source);
                let capacity =
                    if needed > slot.capacity { needed + needed / 4 } else { slot.capacity };
                // Whole rows take fewer calls to upload.
                let capacity = capacity.next_multiple_of(DataTexture::ROW);
                *slot = Slot { address, capacity, ..Slot::default() };
                address += capacity;
            }
        }
        let mut bands = [Band::default(); 1 + MAX_SOURCES];
        for ((source, slot), band) in sources.iter().zip(&mut self.slots).zip(&mut bands) {
            if !source.bytes.is_empty() {
                *band = Band { address: slot.address, bytes: source.bytes };
            }
            let sent = if slot.stamp == source.stamp { slot.bytes } else { 0 };
            if sent < source.bytes.len() {
                self.texture.outdate(slot.address + sent / TEXEL_BYTES..band.end());
            }
            slot.stamp = source.stamp;
            slot.bytes = source.bytes.len();
        }
        let places = fields.map(|field| FieldPlace {
            address: ((TEXEL_BYTES * self.slots[1 + field.band].address + field.offset) / 4) as u32,
            stride: (field.stride / 4) as u32,
            len: field.len as u32,
        });
        Ok((self.texture.update(&bands, upload)?, places))
    }

    #[cold]
    fn load(&mut self, art: &SwarmArt, trim: Trim, assets: &mut GpuAssets) {
        self.art.restart(trim, assets);
        self.art.push([[0; 4]]);
        let clips = art.clips().iter().map(|clip| match clip.timeline().length() {
            0 if clip.loops() => Art::Tile(clip.tile_after(0.0)),
            _ => Art::Clip(clip),
        });
        let all = art.tiles().iter().map(Art::Tile).chain(clips);
        self.loaded.clear();
        self.loaded.extend(all.map(|art| self.art.add(art, Flip::NONE, assets)));
        self.places = ArtPlaces {
            first_tile: self.loaded.first().map_or(0, |first| first.address),
            tile_stride: ArtTable::TILE_TEXELS,
            tile_count: art.tiles().len() as u32,
            first_clip: self.art.texels().len() as u32,
            clip_count: art.clips().len() as u32,
        };
        for (clip, loaded) in art.clips().iter().zip(&self.loaded[art.tiles().len()..]) {
            let lap = if clip.loops() { clip.duration() as f32 } else { 0.0 };
            let entry = ClipEntry { first_frame: loaded.address, lap, padding: [0; 2] };
            self.art.push([bytemuck::cast(entry)]);
        }
        self.is_scaled = self.loaded.iter().any(|loaded| loaded.is_scaled);
        self.loaded_stamp = art.stamp();
        self.art_stamp = unique_number();
    }
}
