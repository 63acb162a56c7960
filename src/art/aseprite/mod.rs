//! Reads Aseprite files, and flattens their frames as Aseprite does.
//!
//! No size in a file is trusted. Each is checked against a limit, and then against the data that is
//! really there. Pixels stay compressed until a frame is flattened.

mod blend;
mod chunks;
mod cursor;
mod fingerprint;
mod flatten;
mod pixels;

use std::ops::Range;
use std::sync::Arc;

use nalgebra_glm::{IVec2, UVec2};

use super::Image;
use super::markers::{SliceTrack, Tag};
use crate::base::{Color, Error, ErrorKind, Result};
use blend::Mode;

type Palette = [[u8; 4]; 256];

pub(crate) struct Document {
    bytes: Vec<u8>,
    pub size: UVec2,
    /// Bytes per pixel: 4 for RGBA, 2 for greyscale and 1 for indexed colour.
    depth: usize,
    transparent_index: u8,
    /// Whether each group is flattened on its own, and then blended by its own mode and opacity.
    composes_groups: bool,
    /// The layers from the bottom up, with each group before its contents.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame>,
    tilesets: Vec<Tileset>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceTrack>,
}

pub(crate) struct Layer {
    pub name: String,
    pub group: Option<usize>,
    pub is_visible: bool,
    /// The layer's position in the order that a cel's z is added to.
    rank: i64,
    kind: LayerKind,
    mode: Mode,
    /// The number of the blend mode in the file.
    mode_number: u16,
    opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum LayerKind {
    Image,
    Background,
    Reference,
    Group,
    /// A tilemap, with the id of its tileset.
    Tilemap(u32),
}

pub(crate) struct Frame {
    pub milliseconds: u16,
    /// The frame's cels, sorted by layer from the bottom up.
    cels: Vec<Cel>,
    palette: Arc<Palette>,
}

#[derive(Clone)]
struct Cel {
    layer: usize,
    corner: IVec2,
    opacity: u8,
    z: i16,
    /// The size in pixels, or in tiles for a tilemap.
    size: UVec2,
    data: Data,
    /// For a tilemap, the bit masks of a tile's id and of its x, y and diagonal flips.
    masks: Option<[u32; 4]>,
}

/// A range of the file that holds pixels, and the length in bytes that it claims to unpack to.
#[derive(Clone)]
struct Data {
    range: Range<usize>,
    is_compressed: bool,
    length: u64,
    /// A hash of the range's bytes before unpacking.
    digest: u64,
}

struct Tileset {
    id: u32,
    tile_size: UVec2,
    /// The tiles' pixels, or `None` if they are in another file.
    data: Option<Data>,
}

impl Document {
    /// Decodes a file's first frame.
    pub fn decode(bytes: &[u8]) -> Result<Image> {
        let document = Self::parse(bytes.into())?;
        document.flatten(&document.plan(0, &document.visibility())?)
    }

    /// Lays a file's frames out as a sheet, row by row, with as many as fit in `size`.
    pub fn decode_sheet(bytes: Vec<u8>, size: UVec2) -> Result<Image> {
        let document = Self::parse(bytes)?;
        let grid = size.component_div(&document.size);
        let is_visible = document.visibility();
        // `size` is not trusted either, so the sheet is no larger than the frames need.
        let count =
            document.frames.len().min((grid.x as usize).saturating_mul(grid.y as usize)) as u32;
        let used = UVec2::new(grid.x.min(count), count.div_ceil(grid.x));
        let mut sheet =
            Image::from_fn(used.component_mul(&document.size), |_, _| Color::TRANSPARENT)?;
        let frames = 0..count as usize;
        let plans =
            frames.map(|frame| document.plan(frame, &is_visible)).collect::<Result<Vec<_>>>()?;
        document.check(&plans)?;
        for (plan, at) in plans.iter().zip(0..) {
            let corner = UVec2::new(at % grid.x, at / grid.x).component_mul(&document.size);
            sheet.write(corner.cast(), &document.flatten(plan)?);
        }
        Ok(sheet)
    }

    /// Each layer's own visibility flag, whatever the visibility of its groups.
    pub fn visibility(&self) -> Vec<bool> {
        self.layers.iter().map(|layer| layer.is_visible).collect()
    }
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format_args!("corrupt Aseprite file: {cause}"))
}
