//! Sends pictures to textures, with the borders that filters read.

use std::ops::Range;

use nalgebra_glm::UVec2;

use super::Limits;
use crate::art::Picture;
use crate::base::{Area, Error, ErrorKind, Result};
use crate::gpu::{TexelRect, TextureId, Uploader};

/// The most pixels that are staged at a time, so that an upload does not need a second copy of a
/// large image.
const MAX_STAGED: i64 = 1 << 18;

/// A source of texels to upload.
pub(super) trait Texels {
    fn size(&self) -> UVec2;

    /// As [`Picture::read`].
    fn read(&self, area: &Area, wraps: [bool; 2], out: &mut Vec<[u8; 4]>);
}

impl Texels for Picture {
    fn size(&self) -> UVec2 {
        self.size
    }

    fn read(&self, area: &Area, wraps: [bool; 2], out: &mut Vec<[u8; 4]>) {
        Self::read(self, area, wraps, out);
    }
}

/// Where the first texel of a piece goes.
#[derive(Clone, Copy)]
pub(super) struct Destination {
    pub texture: TextureId,
    /// The page of the atlas, or the mip level of any other texture.
    pub slice: u32,
    pub corner: [u32; 2],
}

/// The part of a picture that goes into one page or texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    /// The area in the picture's pixels. It may include a border outside the picture, for filters
    /// to read.
    pub area: Area,
    /// Per axis: whether the border holds the picture's opposite edge, rather than a copy of the
    /// near edge.
    pub wraps: [bool; 2],
    /// The piece's coarsest mip level.
    pub last_level: u32,
}

impl Piece {
    /// The piece for a whole picture. It has no border, so `wraps` is free to mark it as different
    /// from an image layer's piece, which is read through another sampler.
    pub(super) fn whole(size: UVec2, limits: &Limits) -> Result<Self> {
        if size.max() > limits.largest_texture {
            let cause = format!(
                "a texture of {}x{} is past OpenGL's limit of {}",
                size.x, size.y, limits.largest_texture
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        Ok(Self { area: Area::sized(UVec2::zeros(), size), wraps: [true; 2], last_level: 0 })
    }

    pub(super) fn is_whole(&self) -> bool {
        self.wraps == [true; 2] && self.area.min == [0; 2]
    }

    pub fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.area.length(axis) as u32)
    }

    /// Uploads every texel of the piece that shows `area` of the picture.
    pub(super) fn upload(
        &self,
        picture: &dyn Texels,
        area: &Area,
        place: Destination,
        staged: &mut Vec<[u8; 4]>,
        gpu: &mut dyn Uploader,
    ) {
        for part in self.parts_showing(area, picture.size()) {
            self.upload_texels(picture, &part, place, staged, gpu);
        }
    }

    /// The parts of the piece that show `area` of a picture of this size, including any in the
    /// border. Each part touches the picture.
    pub(super) fn parts_showing(&self, area: &Area, size: UVec2) -> impl Iterator<Item = Area> {
        let [columns, rows] = [0, 1].map(|axis| {
            let Range { start, end } = area.range(axis);
            let length = i64::from(size[axis]);
            if self.wraps[axis] && end - start < length {
                let before = start - length..end - length;
                let after = start + length..end + length;
                [
                    start..end,
                    if before.end > self.area.min[axis] { before.start..0 } else { 0..0 },
                    if after.start < self.area.max[axis] { length..after.end } else { 0..0 },
                ]
            } else {
                let first = if start == 0 { i64::MIN } else { start };
                [first..if end == length { i64::MAX } else { end }, 0..0, 0..0]
            }
        });
        let parts = Area { min: [0; 2], max: [3; 2] }.points().map(move |[column, row]| {
            let ranges = [&columns[column as usize], &rows[row as usize]];
            Area::from_axes(|axis| ranges[axis].clone()).intersection(&self.area)
        });
        parts.filter(|part| !part.is_empty())
    }

    fn upload_texels(
        &self,
        picture: &dyn Texels,
        part: &Area,
        to: Destination,
        staged: &mut Vec<[u8; 4]>,
        gpu: &mut dyn Uploader,
    ) {
        let rows = MAX_STAGED / part.length(0);
        for top in part.range(1).step_by(rows as usize) {
            let strip =
                Area { min: [part.min[0], top], max: [part.max[0], part.max[1].min(top + rows)] };
            picture.read(&strip, self.wraps, staged);
            let corner =
                [0, 1].map(|axis| to.corner[axis] + (strip.min[axis] - self.area.min[axis]) as u32);
            let size = [0, 1].map(|axis| strip.length(axis) as u32);
            gpu.write_texture(
                to.texture,
                TexelRect { corner, size, slice: to.slice },
                staged.as_flattened(),
            );
        }
    }
}
