//! The mean colour of each cell, for a grid whose cells are smaller than pixels.

use crate::art::{Tile, TileKey, tilesets_written_since};
use crate::base::Color;
use crate::layer::grid::cell_texture::{TexelKind, Texels};
use crate::layer::grid::data::cells::CHUNK_CELLS;
use crate::layer::grid::data::palette::Palette;
use crate::layer::grid::data::plane::Plane;

/// When written pixels change a mean by no more than this, out of 255, the texture is not refilled.
const UNNOTICED: u8 = 2;

/// The mean colour of each tile in a palette. Both lists are indexed by palette number.
#[derive(Default)]
pub(crate) struct TileMeanColors {
    /// Premultiplied colours, averaged over the whole cell.
    colors: Vec<[u8; 4]>,
    /// The tile that each colour was computed from, and the revision of its tileset.
    sources: Vec<Option<(TileKey, u64)>>,
    seen_palette: u64,
    seen_writes: u64,
}

impl TileMeanColors {
    /// Catches up with the palette and its tilesets. Returns whether a known tile has changed
    /// colour.
    pub fn update(&mut self, palette: &Palette) -> bool {
        let written = tilesets_written_since(&mut self.seen_writes);
        let seen = std::mem::replace(&mut self.seen_palette, palette.journal.revision());
        if seen == self.seen_palette && written.is_some_and(|sets| sets.is_empty()) {
            return false;
        }
        self.colors.resize(palette.len(), [0; 4]);
        self.sources.resize(palette.len(), None);
        let mut has_changed = false;
        for (number, (color, source)) in (0..).zip(self.colors.iter_mut().zip(&mut self.sources)) {
            let Some(tile) = palette.tile(number) else { continue };
            let current = (tile.key(), tile.tileset().revision());
            let known = source.replace(current);
            if known == Some(current) {
                continue;
            }
            let mean = mean_of(tile, palette);
            let is_known = known.is_some_and(|(key, _)| key == tile.key());
            if !is_known || (0..4).any(|channel| mean[channel].abs_diff(color[channel]) > UNNOTICED)
            {
                *color = mean;
                has_changed |= is_known;
            }
        }
        has_changed
    }
}

impl Texels for TileMeanColors {
    const KIND: TexelKind = TexelKind::MipColors;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]) {
        let means: &mut [[u8; 4]] = bytemuck::cast_slice_mut(out);
        for (mean, &number) in means.iter_mut().zip(&plane.read_chunk(chunk)) {
            *mean = self.colors[number as usize];
        }
        if !plane.colors.is_plain() {
            let mut colors = [Color::WHITE; CHUNK_CELLS];
            plane.read_colors(chunk, &mut colors);
            for (mean, color) in means.iter_mut().zip(colors) {
                let factors = color.premultiplied(1.0);
                *mean = [0, 1, 2, 3]
                    .map(|channel| (f32::from(mean[channel]) * factors[channel] + 0.5) as u8);
            }
        }
    }
}

fn mean_of(tile: &Tile, palette: &Palette) -> [u8; 4] {
    let picture = tile.picture(tile.index());
    let mut sums = [0_u64; 4];
    for &[red, green, blue, alpha] in (0..picture.size.y).flat_map(|y| picture.row(y)) {
        for (sum, channel) in sums.iter_mut().zip([red, green, blue, 255]) {
            *sum += u64::from(channel) * u64::from(alpha);
        }
    }
    let texel_area = tile.in_cell(tile.index(), palette.cell_size).linear.determinant().abs();
    let weight = texel_area / palette.cell_box().size().product() / 255.0;
    sums.map(|sum| (sum as f64 * weight).round() as u8)
}
