//! A picture's mip levels, for the `Painted` filter.
//!
//! Each level has half the texels of the previous level on each axis, rounded down as in OpenGL,
//! and is stretched over the whole picture. So a texel is a weighted mean of two or three finer
//! texels on each axis, and an odd size neither drops a row nor shifts the image.
//!
//! The levels are kept side by side in one *sheet*, which the atlas packs like any other picture.
//! `mip_level` in `shaders/common/mip_levels.glsl` finds them by the same arithmetic. Here is the
//! sheet of a 16x16 picture:
//!
//! ```text
//! +--------+----+
//! |        | 2  |   4x4 at 8, 0
//! |   1    +--+-+
//! |  8x8   |3 |     2x2 at 8, 5
//! |        +-++
//! +--------+4|      1x1 at 8, 8
//! ```
//!
//! A level needs no border, since the filter never reads past the middle of its outermost texels.

use nalgebra_glm::UVec2;

use super::upload::Texels;
use crate::base::Area;

pub(crate) struct Mipmaps {
    /// The picture itself is level 0, and is not held here.
    picture_size: UVec2,
    sheet_size: UVec2,
    /// The sheet's texels, row by row, with premultiplied alpha.
    sheet: Vec<[u8; 4]>,
}

impl Mipmaps {
    /// The levels of a picture of this size, all transparent until they are
    /// [updated](Self::update).
    pub(super) fn new(size: UVec2) -> Self {
        let areas = (1..=Self::last_level(size).max(1)).map(|level| area_of(size, level));
        let all = areas.fold(Area::default(), |all, area| all.union(&area));
        let sheet_size = UVec2::from(all.max.map(|side| side as u32));
        Self { picture_size: size, sheet_size, sheet: vec![[0; 4]; all.count() as usize] }
    }

    /// The level at which a picture of this size is one texel.
    pub fn last_level(size: UVec2) -> u32 {
        size.max().ilog2()
    }

    pub fn level_size(size: UVec2, level: u32) -> UVec2 {
        size.map(|side| (side >> level).max(1))
    }

    /// The finest level in which a pixel spans at most two texels. `footprint` is the pixel's width
    /// in texels of level 0.
    pub fn level_for(footprint: f64) -> u32 {
        ((footprint * 0.9999) as u32).max(1).ilog2()
    }

    /// The area of the sheet that holds a level, which must be 1 or more.
    pub(super) fn area_of(&self, level: u32) -> Area {
        area_of(self.picture_size, level)
    }

    /// Recomputes the levels after an area of the picture has changed. Returns the changed area of
    /// the sheet for each level from 1 on. `read` fetches the picture's texels, as [`Texels::read`]
    /// does.
    pub(super) fn update(
        &mut self,
        mut changed: Area,
        read: impl Fn(&Area, &mut Vec<[u8; 4]>),
    ) -> Vec<Area> {
        let mut row = Vec::new();
        let mut sums = Vec::new();
        let mut in_sheet = Vec::new();
        for level in 1..=Self::last_level(self.picture_size) {
            let finer = Self::level_size(self.picture_size, level - 1).cast::<i64>();
            let place = self.area_of(level);
            changed = Area::from_axes(|axis| {
                let first = (changed.min[axis] - finer[axis] % 2).max(0) / 2;
                first..((changed.max[axis] + 1) / 2).min(place.length(axis))
            });
            let left = 2 * changed.min[0];
            let right = (2 * changed.max[0] + 1).min(finer.x);
            for y in changed.range(1) {
                // The finer level's rows are added up first, and then the columns of their sum.
                sums.clear();
                sums.resize((right - left) as usize, [0.0; 4]);
                for (finer_y, weight) in taps(y, finer.y) {
                    let line = Area { min: [left, finer_y], max: [right, finer_y + 1] };
                    if level == 1 {
                        read(&line, &mut row);
                    } else {
                        self.read(&line.moved(self.area_of(level - 1).min), [false; 2], &mut row);
                    }
                    for (sum, &channel) in
                        sums.as_flattened_mut().iter_mut().zip(row.as_flattened())
                    {
                        *sum += f32::from(channel) * weight;
                    }
                }
                let start = (place.min[1] + y) * i64::from(self.sheet_size.x) + place.min[0];
                for x in changed.range(0) {
                    self.sheet[(start + x) as usize] = mean_of(&sums, left, taps(x, finer.x));
                }
            }
            in_sheet.push(changed.moved(place.min));
        }
        in_sheet
    }
}

impl Texels for Mipmaps {
    fn size(&self) -> UVec2 {
        self.sheet_size
    }

    /// A sheet never wraps.
    fn read(&self, area: &Area, _: [bool; 2], out: &mut Vec<[u8; 4]>) {
        let [width, height] = <[u32; 2]>::from(self.sheet_size).map(i64::from);
        out.clear();
        for y in area.range(1) {
            let row = &self.sheet[(y.clamp(0, height - 1) * width) as usize..];
            out.extend(area.range(0).map(|x| row[x.clamp(0, width - 1) as usize]));
        }
    }
}

/// The filter taps along one axis for the texel `at` of the next level: each finer texel's index
/// and weight. `length` is the finer level's size on that axis.
#[inline]
fn taps(at: i64, length: i64) -> impl Iterator<Item = (i64, f32)> {
    let half = length / 2;
    let weights = match length {
        1 => [1.0, 0.0, 0.0],
        _ if length % 2 == 0 => [0.5, 0.5, 0.0],
        _ => [half - at, half, at + 1].map(|part| part as f32 / length as f32),
    };
    (2 * at..).zip(weights).take_while(|&(_, weight)| weight > 0.0)
}

/// The weighted mean of some texels of a row, which starts at the texel `left`.
#[inline]
fn mean_of(row: &[[f32; 4]], left: i64, taps: impl Iterator<Item = (i64, f32)>) -> [u8; 4] {
    let mut mean = [0.0; 4];
    for (at, weight) in taps {
        for (sum, channel) in mean.iter_mut().zip(row[(at - left) as usize]) {
            *sum += channel * weight;
        }
    }
    mean.map(to_byte)
}

fn area_of(size: UVec2, level: u32) -> Area {
    let corner = match level {
        1 => UVec2::zeros(),
        _ => UVec2::new((size.x / 2).max(1), size.y / 2 - (size.y >> (level - 1)) + level - 2),
    };
    Area::sized(corner, Mipmaps::level_size(size, level))
}

/// Rounds to the nearest byte, with ties to even so that the levels do not drift brighter. Adding
/// 2²³ makes the processor do the rounding.
#[inline]
fn to_byte(channel: f32) -> u8 {
    (channel + 8_388_608.0).to_bits() as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::{Image, Picture};
    use crate::base::Color;

    fn noise(size: UVec2, random: &mut fastrand::Rng) -> Image {
        Image::from_fn(size, |_, _| Color::rgb(random.u8(..), random.u8(..), 0)).unwrap()
    }

    fn update(mipmaps: &mut Mipmaps, image: &Image, area: Area) {
        let picture = Picture::whole(image.clone());
        mipmaps.update(area, |area, out| picture.read(area, [false; 2], out));
    }

    fn mipmaps_of(image: &Image) -> Mipmaps {
        let mut mipmaps = Mipmaps::new(image.size());
        update(&mut mipmaps, image, Area::sized(UVec2::zeros(), image.size()));
        mipmaps
    }

    #[test]
    fn every_level_of_any_size_has_the_mean_of_the_picture() {
        let mut random = fastrand::Rng::with_seed(1);
        let mean = |texels: &[[u8; 4]]| {
            texels.iter().map(|texel| f64::from(texel[0])).sum::<f64>() / texels.len() as f64
        };
        for _ in 0..300 {
            let image = noise(UVec2::new(random.u32(1..70), random.u32(1..20)), &mut random);
            let mipmaps = mipmaps_of(&image);
            let mut texels = Vec::new();
            for level in 1..=Mipmaps::last_level(image.size()) {
                mipmaps.read(&mipmaps.area_of(level), [false; 2], &mut texels);
                let error = (mean(&texels) - mean(image.rgba().as_chunks().0)).abs();
                // Each level is rounded once.
                assert!(error <= 0.501 * f64::from(level), "level {level} of {image:?}: {error}");
                assert!(texels.iter().all(|texel| texel[3] == 255));
            }
        }
    }

    #[test]
    fn following_a_write_comes_to_the_same_as_starting_again() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let size = UVec2::new(random.u32(1..40), random.u32(1..40));
            let mut image = noise(size, &mut random);
            let mut mipmaps = mipmaps_of(&image);
            let patch = noise(UVec2::new(random.u32(1..4), random.u32(1..4)), &mut random);
            let area = image.write(size.map(|side| random.u32(..side) as i32), &patch).unwrap();
            update(&mut mipmaps, &image, area);
            assert_eq!(mipmaps.sheet, mipmaps_of(&image).sheet);
        }
    }
}
