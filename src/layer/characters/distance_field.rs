//! A distance field: how far each pixel around a picture is from the picture's visible pixels. An
//! outline of any width then takes one lookup for each texel, where the plain way would read every
//! texel within that width.
//!
//! Each cell records the nearest visible pixel that is known so far, and offers it to its
//! neighbours, in one sweep down and one up. A partly transparent pixel counts as further away by
//! its transparency, so the distances around antialiased art follow its smooth edge rather than the
//! steps of its pixels.
//!
//! For example, a row with the alphas `0 0 128 255` has the distances `2.5 1.5 0.5 0`.

use bytemuck::{Pod, Zeroable};

use crate::art::Picture;
use crate::base::Area;
use crate::gpu::DataTexel;

/// Art with no more levels of alpha than this is pixel art, whose outline has no soft edge.
const MAX_CRISP_ALPHAS: usize = 8;

/// The header that `shaders/characters/effects.vert` reads before a field's distances. The
/// distances are a byte each, row by row, in 255ths of `range`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    width: u32,
    /// The greatest distance, in pixels. The field extends this far past each side of its area.
    range: u32,
    /// 1 or 0.
    is_soft: u32,
    /// The alpha of the picture's most opaque pixel, from 0 to 1.
    greatest_alpha: f32,
}

/// A cell's nearest painted pixel.
#[derive(Clone, Copy)]
struct Nearest {
    place: [u16; 2],
    /// How transparent that pixel is, from 0 to 1.
    inset: f32,
    distance: f32,
}

struct Cells {
    all: Vec<Nearest>,
    width: usize,
}

/// Builds the header and the distances for an area of a picture, with a margin of `range` pixels.
pub(super) fn distance_field(picture: &Picture, area: &Area, range: u32) -> Vec<DataTexel> {
    let alpha_at = |[x, y]: [i64; 2]| picture.row(y as u32)[x as usize][3];
    let mut has_alpha = [false; 256];
    area.points().for_each(|point| has_alpha[usize::from(alpha_at(point))] = true);
    let greatest_alpha = has_alpha.iter().rposition(|&has| has).unwrap_or(0).max(1) as f32;

    let whole = area.grown(range.into());
    let width = whole.length(0) as usize;
    let unknown = Nearest { place: [0; 2], inset: f32::INFINITY, distance: f32::INFINITY };
    let mut cells = Cells { all: vec![unknown; whole.count() as usize], width };
    for point in area.points() {
        let inset = 1.0 - f32::from(alpha_at(point)) / greatest_alpha;
        // A faint haze around the art is not what a player takes for its edge.
        if inset <= 0.75 {
            let [x, y] = [0, 1].map(|axis| (point[axis] - whole.min[axis]) as usize);
            cells.all[y * width + x] =
                Nearest { place: [x as u16, y as u16], inset, distance: inset };
        }
    }
    cells.spread();

    let header = Header {
        width: width as u32,
        range,
        is_soft: (has_alpha.iter().filter(|&&has| has).count() > MAX_CRISP_ALPHAS).into(),
        greatest_alpha: greatest_alpha / 255.0,
    };
    let mut texels = vec![[0; 4]; 1 + cells.all.len().div_ceil(size_of::<DataTexel>())];
    texels[0] = bytemuck::cast(header);
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut texels[1..]);
    for (byte, cell) in bytes.iter_mut().zip(&cells.all) {
        *byte = (cell.distance * (255.0 / range as f32) + 0.5) as u8;
    }
    texels
}

impl Cells {
    fn spread(&mut self) {
        let height = self.all.len() / self.width;
        for y in 1..height {
            self.sweep_row(y, y - 1);
        }
        for y in (0..height - 1).rev() {
            self.sweep_row(y, y + 1);
        }
    }

    /// Propagates nearest pixels into row `y` from the row `before`, and then along the row in both
    /// directions.
    fn sweep_row(&mut self, y: usize, before: usize) {
        let last = self.width - 1;
        for x in 0..=last {
            let left = x.saturating_sub(1);
            for from in [[x, before], [left, before], [last.min(x + 1), before], [left, y]] {
                self.offer(from, [x, y]);
            }
        }
        for x in (0..last).rev() {
            self.offer([x + 1, y], [x, y]);
        }
    }

    #[inline(always)]
    fn offer(&mut self, from: [usize; 2], [x, y]: [usize; 2]) {
        let offered = self.all[from[1] * self.width + from[0]];
        let own = &mut self.all[y * self.width + x];
        if offered.place != own.place {
            let across = x as f32 - f32::from(offered.place[0]);
            let down = y as f32 - f32::from(offered.place[1]);
            let distance = (across * across + down * down).sqrt() + offered.inset;
            if distance < own.distance {
                *own = Nearest { distance, ..offered };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::Image;
    use crate::base::Color;

    #[test]
    #[ignore = "slow"]
    fn the_distances_are_those_that_a_look_at_every_pixel_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        for sparseness in [2, 20, 200] {
            let paint =
                |_, _| Color { a: 255 * u8::from(random.u32(..sparseness) == 0), ..Color::WHITE };
            let picture = Picture::whole(Image::from_fn([31, 23], paint).unwrap());
            let area = picture.area();
            let is_painted = |&[x, y]: &[i64; 2]| picture.row(y as u32)[x as usize][3] > 0;
            let field = distance_field(&picture, &area, 16);
            let bytes: &[u8] = bytemuck::cast_slice(&field[1..]);
            for ([x, y], &byte) in area.grown(16).points().zip(bytes) {
                let distance =
                    |paint: [i64; 2]| ((paint[0] - x) as f64).hypot((paint[1] - y) as f64);
                let least = area.points().filter(is_painted).map(distance).fold(16.0, f64::min);
                assert!((f64::from(byte) * 16.0 / 255.0 - least).abs() < 0.13, "{x}, {y}");
            }
        }
    }
}
