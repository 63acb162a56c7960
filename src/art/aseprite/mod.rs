//! Reads Aseprite files, and flattens their frames as Aseprite does.
//!
//! Every size in a file is only a claim. Pixels stay compressed until a frame is flattened, and each
//! claim is held against a limit and then against what is really there.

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
    /// Bytes to a pixel: 4 for RGBA, 2 for grey and 1 for an index.
    depth: usize,
    transparent_index: u8,
    /// Whether a group is flattened alone, and then blended by its own mode and opacity.
    composes_groups: bool,
    /// From the bottom up, each group before what is in it.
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
    /// Its place among the layers that a cel's z moves it past.
    rank: i64,
    kind: LayerKind,
    mode: Mode,
    /// That of its mode, in the file.
    mode_number: u16,
    opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum LayerKind {
    Image,
    Background,
    Reference,
    Group,
    /// With the id of its tileset.
    Tilemap(u32),
}

pub(crate) struct Frame {
    pub milliseconds: u16,
    /// By layer, from the bottom up.
    cels: Vec<Cel>,
    palette: Arc<Palette>,
}

#[derive(Clone)]
struct Cel {
    layer: usize,
    corner: IVec2,
    opacity: u8,
    z: i16,
    /// In pixels, or in tiles.
    size: UVec2,
    data: Data,
    /// In a tilemap: the bits of a tile's id, and of its flips in x, in y and along the diagonal.
    masks: Option<[u32; 4]>,
}

/// A part of the file, and how many bytes it claims to hold.
#[derive(Clone)]
struct Data {
    range: Range<usize>,
    is_compressed: bool,
    length: u64,
    /// A hash of its bytes as they are in the file.
    digest: u64,
}

struct Tileset {
    id: u32,
    tile_size: UVec2,
    /// It has none if its tiles are in another file.
    data: Option<Data>,
}

impl Document {
    /// The first frame, as an image.
    pub fn decode(bytes: &[u8]) -> Result<Image> {
        let document = Self::parse(bytes.into())?;
        document.flatten(&document.plan(0, &document.visibility())?)
    }

    /// As many frames as fit in an image of some size, row by row.
    pub fn decode_sheet(bytes: Vec<u8>, size: UVec2) -> Result<Image> {
        let document = Self::parse(bytes)?;
        let (grid, is_visible) = (size.component_div(&document.size), document.visibility());
        // The size is only a claim too, so this goes no further than the frames do.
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

    /// Whether each layer's own eye is open.
    pub fn visibility(&self) -> Vec<bool> {
        self.layers.iter().map(|layer| layer.is_visible).collect()
    }
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format_args!("corrupt Aseprite file: {cause}"))
}
