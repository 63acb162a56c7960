//! Distributes a layer's list of tiles among the tiers of a grid, so that the tiles are drawn from
//! static meshes and still overlap as they do in the list.
//!
//! A tier draws its cells row by row. Each tile goes in the lowest tier that draws it after all the
//! earlier tiles that it overlaps.

use std::collections::hash_map::Entry;

use nalgebra_glm::{DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::art::{Cut, TilesetCache};
use super::schema::{Layer, LayerDefinition, Tile as Listed};
use crate::art::{Flip, Tile};
use crate::base::{Area, Error, ErrorKind, Result};
use crate::layer::{CHUNK_SIDE, GridLayer};
use crate::loading::Files;

const MAX_TIERS: usize = 256;
/// The limit on the chunks in a level. A tier stores whole chunks of 4 KiB.
pub(super) const MAX_CHUNKS: usize = 1 << 16;
/// How many tiles a bucket remembers. An older tile is assumed to lie under every later tile in the
/// bucket.
const REMEMBERED: usize = 256;

pub(super) struct Stacker<'a> {
    layer: &'a Layer,
    tileset: i64,
    cell_size: i64,
    tile_size: i64,
    /// The offset of an unflipped tile within its cell, in pixels.
    shift: [i64; 2],
    level: Area,
    grid: GridLayer,
    /// A spatial hash of the tiles placed so far. Each bucket is as large as a cell or a tile,
    /// whichever is larger.
    buckets: FxHashMap<[i64; 2], Bucket>,
    chunks: FxHashSet<(usize, [i64; 2])>,
    known: FxHashMap<Cut, Option<Tile>>,
}

#[derive(Default)]
struct Bucket {
    /// The lowest tier that a tile touching this bucket may go in.
    floor: usize,
    placed: Vec<Placed>,
}

#[derive(Clone, Copy)]
struct Placed {
    area: Area,
    tier: usize,
    /// The tile's row and column, which give its drawing order within a tier.
    rank: [i64; 2],
}

impl<'a> Stacker<'a> {
    pub fn new(
        layer: &'a Layer,
        definition: &LayerDefinition,
        tileset: i64,
        tile_size: u32,
        level_size: DVec2,
    ) -> Result<Self> {
        let spare = f64::from(layer.grid_size) - f64::from(tile_size);
        Ok(Self {
            layer,
            tileset,
            cell_size: layer.grid_size.into(),
            tile_size: tile_size.into(),
            shift: [definition.tile_pivot_x, definition.tile_pivot_y]
                .map(|pivot| (spare * pivot.clamp(0.0, 1.0)).floor() as i64),
            level: Area::from_axes(|axis| 0..level_size[axis] as i64).moved(
                [layer.total_offset_x, layer.total_offset_y]
                    .map(|offset| -i64::from(offset as i32)),
            ),
            grid: GridLayer::new([layer.grid_size; 2])?,
            buckets: FxHashMap::default(),
            chunks: FxHashSet::default(),
            known: FxHashMap::default(),
        })
    }

    /// Builds the grid. `chunks` is the running count of chunks in the whole level.
    pub fn stack(
        mut self,
        art: &mut TilesetCache<'_>,
        files: &mut Files<'_>,
        chunks: &mut usize,
    ) -> Result<GridLayer> {
        let mut is_any_outside = false;
        for listed in self.layer.auto_layer_tiles.iter().chain(&self.layer.grid_tiles) {
            is_any_outside |= !self.add(listed, art, files)?;
            if self.grid.tier_count() > MAX_TIERS || *chunks + self.chunks.len() > MAX_CHUNKS {
                let cause = format!(
                    "the tiles of \"{}\" are past the limit of 256 deep, or of 64 M cells in squares of 32x32",
                    self.layer.identifier
                );
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
        }
        if is_any_outside {
            let cause = format!(
                "\"{}\" has a tile that is outside its tileset's image, and is left out",
                self.layer.identifier
            );
            files.warn(Error::new(ErrorKind::Malformed, cause).in_file(art.project_path(), None));
        }
        *chunks += self.chunks.len();
        Ok(self.grid)
    }

    /// Adds a tile to the grid. Returns `false` if the tile is outside the tileset's image.
    fn add(
        &mut self,
        listed: &Listed,
        art: &mut TilesetCache<'_>,
        files: &mut Files<'_>,
    ) -> Result<bool> {
        let [at, source] =
            [listed.px, listed.src].map(|point| point.map(|pixels| i64::from(pixels as i32)));
        let is_flipped = [1, 2].map(|bit| listed.f & bit != 0);
        let side = self.tile_size;
        let corner = [0, 1].map(|axis| {
            at[axis]
                + if is_flipped[axis] {
                    self.cell_size - side - self.shift[axis]
                } else {
                    self.shift[axis]
                }
        });
        // Converts an area of the tile between its unflipped and its flipped position.
        let mirrored = |part: Area| {
            Area::from_axes(|axis| {
                if is_flipped[axis] {
                    side - part.max[axis]..side - part.min[axis]
                } else {
                    part.range(axis)
                }
            })
        };

        let image = Area::sized(Default::default(), art.size_of(self.tileset, files)?);
        let painted =
            Area::from_axes(|_| 0..side).intersection(&image.moved(source.map(|pixels| -pixels)));
        if painted.is_empty() {
            return Ok(false);
        }
        let shown = mirrored(painted).moved(corner).intersection(&self.level);
        if shown.is_empty() {
            return Ok(true);
        }
        let cell = at.map(|pixels| (pixels + self.cell_size / 2).div_euclid(self.cell_size));
        let foot = [cell[0] * self.cell_size, (cell[1] + 1) * self.cell_size];
        let Area { min, max } = mirrored(shown.moved(corner.map(|pixels| -pixels))).moved(source);
        let offset = IVec2::new((shown.min[0] - foot[0]) as i32, (shown.max[1] - foot[1]) as i32);
        let cut = Cut { tileset: self.tileset, tile: Some(source), area: [min, max], offset };
        let tile = match self.known.entry(cut) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(art.tile(cut, files)?),
        };
        let Some(tile) = tile.clone() else { return Ok(false) };

        let tier = self.place(shown, cell);
        let tile = tile.flipped(Flip::ALL[usize::from(listed.f & 3)]);
        let opacity = (listed.a.unwrap_or(1.0) * 255.0).round() as u8;
        self.grid.set_in_tier(tier, cell, &tile, opacity);
        Ok(true)
    }

    /// Finds the tier for a tile that covers an area and belongs to a cell.
    fn place(&mut self, area: Area, cell: [i64; 2]) -> usize {
        let side = self.cell_size.max(self.tile_size);
        let rank = [cell[1], cell[0]];
        let touched = Area::from_axes(|axis| {
            area.min[axis].div_euclid(side)..(area.max[axis] - 1).div_euclid(side) + 1
        });
        let mut tier = 0;
        for bucket in touched.points().filter_map(|key| self.buckets.get(&key)) {
            let under = bucket.placed.iter().filter(|placed| placed.area.overlaps(&area));
            tier = under
                .map(|placed| placed.tier + usize::from(placed.rank >= rank))
                .fold(tier.max(bucket.floor), usize::max);
        }
        while self.grid.is_filled_in_tier(tier, cell) {
            tier += 1;
        }
        for key in touched.points() {
            let bucket = self.buckets.entry(key).or_default();
            if bucket.placed.len() == REMEMBERED {
                bucket.floor = bucket.floor.max(bucket.placed.remove(0).tier + 1);
            }
            bucket.placed.push(Placed { area, tier, rank });
        }
        self.chunks.insert((tier, cell.map(|at| at.div_euclid(CHUNK_SIDE))));
        tier
    }
}
