//! The tiles and clips that one layer shows, as its vertex shader reads them.

use bytemuck::Pod;
use nalgebra_glm::DVec2;

use super::records::{ArtHeader, FrameRecord, pack_box};
use crate::art::{Clip, Flip, MapKinds, Stance, Tile};
use crate::base::{Rect, math};
use crate::gpu::{DataTexel, GpuAssets, Layout, TemplateKey, Trim};

/// What a sprite shows.
#[derive(Clone, Copy)]
pub(crate) enum Art<'a> {
    Tile(&'a Tile),
    Clip(&'a Clip),
}

/// A growing list of texels that holds art and the layer's own records. Nothing is removed until
/// the table is [restarted](Self::restart). An address is the index of a texel.
#[derive(Default)]
pub(crate) struct ArtTable {
    texels: Vec<DataTexel>,
    /// The atlas generation and the trim that the table's templates were loaded for.
    basis: Option<(u64, Trim)>,
    /// The templates of tiles that their tilesets animate.
    animated: Vec<u32>,
    /// The kinds of map that any template in the table has.
    any_maps: MapKinds,
    /// The longest diagonal of any frame, in layer pixels.
    tallest: f64,
}

/// Art that has been added to a table.
#[derive(Clone, Copy)]
pub(crate) struct LoadedArt {
    /// The address of the art's first frame. The header comes just before it.
    pub address: u32,
    /// Whether any frame has visible pixels on an edge, which may have to meet a neighbouring
    /// sprite.
    pub is_painted_to_edge: bool,
    /// Whether any frame has a pixel size other than 1.
    pub is_scaled: bool,
    /// The kinds of map that any frame has.
    pub maps: MapKinds,
}

impl ArtTable {
    /// The length of the longest clip that shaders can play, in microseconds.
    pub const LONGEST_CLIP: i64 = 1 << 29;

    /// How many texels each tile takes.
    pub const TILE_TEXELS: u32 =
        Self::HEADER_TEXELS + (size_of::<FrameRecord>() / size_of::<DataTexel>()) as u32;

    pub fn texels(&self) -> &[DataTexel] {
        &self.texels
    }

    /// Lends the texels, so that a layer can patch its own records.
    #[inline(always)]
    pub fn texels_mut(&mut self) -> &mut [DataTexel] {
        &mut self.texels
    }

    /// Whether the table's templates are valid for the current atlas and this trim.
    pub fn is_current(&self, trim: Trim, assets: &GpuAssets) -> bool {
        self.basis == Some((assets.textures.generation(), trim))
    }

    /// Empties the table, ready for art with this trim.
    pub fn restart(&mut self, trim: Trim, assets: &GpuAssets) {
        self.texels.clear();
        self.animated.clear();
        self.any_maps = MapKinds::NONE;
        self.tallest = 0.0;
        self.basis = Some((assets.textures.generation(), trim));
    }

    /// Advances the tiles that their tilesets animate to the scene's time.
    pub fn animate(&self, assets: &mut GpuAssets) {
        for &template in &self.animated {
            assets.templates.animate(template, assets.time);
        }
    }

    /// Adds a record, and returns its address.
    #[inline(always)]
    pub fn push<const LEN: usize>(&mut self, record: [DataTexel; LEN]) -> u32 {
        let address = self.texels.len() as u32;
        // Pushing the record itself would assemble it on the stack, and then stall to read it back.
        self.texels.extend([[0; 4]; LEN]);
        *self.texels.last_chunk_mut().expect("it has grown") = record;
        address
    }

    /// Adds any number of texels, and returns the address of the first.
    pub fn extend(&mut self, texels: &[DataTexel]) -> u32 {
        let address = self.texels.len() as u32;
        self.texels.extend_from_slice(texels);
        address
    }

    #[inline(always)]
    pub fn get<T: Pod>(&self, address: u32) -> &T {
        let texels = &self.texels[address as usize..][..size_of::<T>() / size_of::<DataTexel>()];
        bytemuck::from_bytes(bytemuck::cast_slice(texels))
    }

    /// The header of the art at an address.
    #[inline]
    pub fn header(&self, address: u32) -> &ArtHeader {
        self.get(address - Self::HEADER_TEXELS)
    }

    /// The maps that any frame of the art at an address has.
    pub fn maps(&self, address: u32) -> MapKinds {
        self.get::<FrameRecord>(address).maps
    }

    /// The kinds of map that any art in the table has.
    pub fn any_maps(&self) -> MapKinds {
        self.any_maps
    }

    /// An upper bound on the height of any art in the table, at a scale of 1 and at any rotation.
    pub fn tallest(&self) -> f64 {
        self.tallest
    }

    const HEADER_TEXELS: u32 = (size_of::<ArtHeader>() / size_of::<DataTexel>()) as u32;

    /// Loads a template for a tile with a further `flip`, and returns its id. `halves` is the point
    /// of the tile's box that goes at the origin, in halves of the box's size.
    pub fn add_template(
        &mut self,
        tile: &Tile,
        flip: Flip,
        halves: [u8; 2],
        assets: &mut GpuAssets,
    ) -> u32 {
        let (_, trim) = self.basis.expect("a table is started before it is used");
        let flipped = tile.clone().flipped(flip);
        let anchor = DVec2::from(halves.map(f64::from)).component_mul(&flipped.size().cast()) / 2.0;
        let key = TemplateKey { tile: flipped.key(), layout: Layout::Anchored(halves), trim };
        let (id, template) =
            assets.load(key, &flipped, |frame| flipped.in_box(frame).moved(-anchor));
        self.any_maps |= template.maps;
        self.tallest =
            self.tallest.max(template.bounds.size().norm() * f64::from(tile.stance().pixel_size));
        if template.is_animated() {
            self.animated.push(id);
        }
        id
    }

    /// Adds all the frames of a tile or a clip, with a further `flip`. A clip must be no longer
    /// than [`LONGEST_CLIP`](Self::LONGEST_CLIP).
    pub fn add(&mut self, art: Art<'_>, flip: Flip, assets: &mut GpuAssets) -> LoadedArt {
        let header_address = self.push([[0u32; 4]; Self::HEADER_TEXELS as usize]) as usize;
        let mut loaded = LoadedArt {
            address: self.texels.len() as u32,
            is_painted_to_edge: false,
            is_scaled: false,
            maps: MapKinds::NONE,
        };
        let mut largest_pixel = 0.0;
        let [mut from_corner, mut from_pivot, mut sizes] = [Rect::EMPTY; 3];
        let mut add_frame = |end: i64, tile: &Tile| {
            let template = self.add_template(tile, flip, [0; 2], assets);
            let bounds = assets.templates.bounds(template);
            let paint = assets.templates.paint(template);
            let flipped = tile.clone().flipped(flip);
            let size = flipped.size().cast::<f64>();
            let stance = flipped.stance();
            let pivot = stance.pivot.unwrap_or(Stance::FEET);
            let pixel_size = stance.pixel_size;
            self.push::<3>(bytemuck::cast(FrameRecord {
                size: math::to_f32(size),
                pixel_size,
                template,
                pivot,
                end: end as u32,
                maps: MapKinds::NONE,
                padding: [0; 3],
                paint: pack_box(paint),
            }));
            let join = |all: &mut Rect, Rect { min, max }: Rect| {
                let pixel_size = f64::from(pixel_size);
                all.min = all.min.inf(&(min * pixel_size));
                all.max = all.max.sup(&(max * pixel_size));
            };
            join(&mut from_corner, bounds);
            join(&mut from_pivot, bounds.moved(-math::to_f64(pivot).component_mul(&size)));
            join(&mut sizes, Rect { min: size, max: size });
            largest_pixel = pixel_size.max(largest_pixel);
            loaded.maps |= assets.templates.maps(template);
            loaded.is_scaled |= pixel_size != 1.0;
            loaded.is_painted_to_edge |=
                (0..2).any(|axis| paint.min[axis] == 0.0 || paint.max[axis] == size[axis]);
        };
        let (length, frame_count, loops) = match art {
            Art::Tile(tile) => {
                add_frame(0, tile);
                (0, 1, false)
            }
            Art::Clip(clip) => {
                let timeline = clip.timeline();
                let frames = timeline.with_ends();
                frames.iter().for_each(|(end, tile)| add_frame(*end, tile));
                (timeline.length(), frames.len(), clip.loops())
            }
        };
        let header = [ArtHeader {
            from_corner: pack_box(from_corner),
            from_pivot: pack_box(from_pivot),
            sizes: pack_box(sizes),
            length: length as u32,
            frame_count: frame_count as u32,
            loops: loops.into(),
            pixel_size: largest_pixel,
        }];
        self.texels[header_address..loaded.address as usize]
            .copy_from_slice(bytemuck::cast_slice(&header));
        let frames =
            bytemuck::cast_slice_mut::<_, FrameRecord>(&mut self.texels[loaded.address as usize..]);
        frames[0].maps = loaded.maps;
        loaded
    }
}
