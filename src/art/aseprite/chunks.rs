//! Reads a file's header, frames and chunks.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use nalgebra_glm::{IVec2, UVec2};
use rustc_hash::FxBuildHasher;

use super::blend::Mode;
use super::cursor::Cursor;
use super::{Cel, Data, Document, Frame, Layer, LayerKind, Palette, Tileset, malformed};
use crate::art::Image;
use crate::art::markers::{SliceKey, SliceTrack, Tag};
use crate::base::{Error, ErrorKind, Result};

/// The limit on the pixels of the canvas, of one cel, and of one tileset.
const MAX_PIXELS: u64 = 1 << 26;
const MAX_LAYERS: usize = 1 << 12;
const MAX_TILESETS: usize = 1 << 10;
const MAX_GROUP_DEPTH: usize = 50;
const MAX_CHUNKS: usize = 1 << 21;

struct Reader<'a> {
    bytes: &'a [u8],
    document: Document,
    has_layer_opacity: bool,
    palette: Arc<Palette>,
    /// Whether a new-style palette chunk has been read, after which old-style ones are ignored.
    has_new_palette: bool,
    /// The groups that the next layer could be in, from the outermost.
    open_groups: Vec<usize>,
    ranks: HashMap<Option<usize>, i64>,
    /// The cels of the frame that is being read.
    cels: Vec<Cel>,
    chunks: usize,
}

impl Document {
    /// Reads the size of the canvas. Fails if it is past the limits.
    pub fn size_in_header(bytes: &[u8]) -> Result<UVec2> {
        let mut header = Cursor::new(bytes);
        header.skip(8)?;
        let size = size(&mut header)?;
        Image::check_size(size)?;
        check_pixels("the canvas", size, 1).map(|_| size)
    }

    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let size = Self::size_in_header(&bytes)?;
        let mut file = Cursor::new(&bytes);
        let mut header = file.part(128)?;
        header.skip(6)?;
        let frames = header.u16()?;
        header.skip(4)?;
        let bits = header.u16()?;
        let flags = header.u32()?;
        let usual_milliseconds = header.u16()?;
        header.skip(8)?;
        if frames == 0 || ![8, 16, 32].contains(&bits) {
            return Err(malformed(format_args!("it has {frames} frames of {bits} bits a pixel")));
        }
        let document = Self {
            bytes: Vec::new(),
            size,
            depth: usize::from(bits / 8),
            transparent_index: header.u8()?,
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        let mut reader = Reader {
            bytes: &bytes,
            document,
            has_layer_opacity: flags & 1 != 0,
            palette: Arc::new([[0; 4]; 256]),
            has_new_palette: false,
            open_groups: Vec::new(),
            ranks: HashMap::new(),
            cels: Vec::new(),
            chunks: 0,
        };
        for _ in 0..frames {
            reader.frame(file.sized_part()?, usual_milliseconds)?;
        }
        let Reader { document, .. } = reader;
        Ok(Self { bytes, ..document })
    }
}

impl Reader<'_> {
    fn frame(&mut self, mut frame: Cursor<'_>, usual_milliseconds: u16) -> Result<()> {
        if frame.u16()? != 0xF1FA {
            return Err(malformed(format_args!(
                "frame {} is not where it should be",
                self.document.frames.len()
            )));
        }
        let old_count = frame.u16()?;
        let milliseconds = frame.u16()?;
        frame.skip(2)?;
        let count = frame.u32()?;
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.sized_part()?;
            self.chunks += 1;
            check_count("chunks", self.chunks, MAX_CHUNKS)?;
            match chunk.u16()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, |value| value)?,
                0x0011 if !self.has_new_palette => {
                    self.old_palette(chunk, |value| value << 2 | value >> 4)?
                }
                0x2004 => self.layer(chunk)?,
                0x2005 => self.cel(chunk)?,
                0x2018 => self.tags(chunk)?,
                0x2019 => self.new_palette(chunk)?,
                0x2022 => self.slice(chunk)?,
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        let mut cels = std::mem::take(&mut self.cels);
        cels.sort_by_key(|cel| cel.layer);
        cels.dedup_by_key(|cel| cel.layer);
        let milliseconds = if milliseconds == 0 { usual_milliseconds } else { milliseconds };
        self.document.frames.push(Frame { milliseconds, cels, palette: self.palette.clone() });
        Ok(())
    }

    fn layer(&mut self, mut chunk: Cursor<'_>) -> Result<()> {
        let flags = chunk.u16()?;
        let kind = chunk.u16()?;
        let depth = chunk.u16()?;
        chunk.skip(4)?;
        let mode = chunk.u16()?;
        let opacity = chunk.u8()?;
        chunk.skip(3)?;
        let name = chunk.string()?;
        let unsupported = |what: String| {
            Error::new(
                ErrorKind::Unsupported,
                format_args!("the layer \"{name}\" has an unknown {what}"),
            )
        };
        let kind = match kind {
            0 if flags & 64 != 0 => LayerKind::Reference,
            0 if flags & 8 != 0 => LayerKind::Background,
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap(chunk.u32()?),
            _ => return Err(unsupported(format!("kind, {kind}"))),
        };
        let is_plain = kind == LayerKind::Background
            || (kind == LayerKind::Group && !self.document.composes_groups);
        let mode_number = if is_plain { 0 } else { mode };
        let mode = Mode::from_number(mode_number)
            .ok_or_else(|| unsupported(format!("blend mode, {mode_number}")))?;
        let opacity = if self.has_layer_opacity && !is_plain { opacity } else { 255 };

        let layers = &mut self.document.layers;
        self.open_groups.truncate(depth.into());
        let group = self.open_groups.last().copied();
        if kind == LayerKind::Group {
            self.open_groups.push(layers.len());
        }
        // Groups take a rank too. In a group that is flattened on its own, ranks start again.
        let count = self.ranks.entry(group.filter(|_| self.document.composes_groups)).or_default();
        *count += 1;
        layers.push(Layer {
            name,
            group,
            rank: *count,
            is_visible: flags & 1 != 0,
            kind,
            mode,
            mode_number,
            opacity,
        });
        check_count("layers", layers.len(), MAX_LAYERS)?;
        check_count("groups within each other", self.open_groups.len(), MAX_GROUP_DEPTH)
    }

    fn cel(&mut self, mut chunk: Cursor<'_>) -> Result<()> {
        let layer = usize::from(chunk.u16()?);
        let corner = IVec2::new(chunk.i16()?.into(), chunk.i16()?.into());
        let opacity = chunk.u8()?;
        let kind = chunk.u16()?;
        let z = chunk.i16()?;
        chunk.skip(5)?;
        let Document { layers, frames, depth, .. } = &self.document;
        let owner = layers.get(layer).filter(|owner| owner.kind != LayerKind::Group);
        let owner = owner.ok_or_else(|| {
            malformed(format_args!("a cel names layer {layer}, which does not exist or is a group"))
        })?;
        if kind == 1 {
            let number = chunk.u16()?;
            let frame = frames.get(usize::from(number));
            let frame = frame.ok_or_else(|| {
                malformed(format_args!(
                    "a cel is linked to frame {number}, which is not an earlier one"
                ))
            })?;
            let original = frame.cels.binary_search_by_key(&layer, |cel| cel.layer).ok();
            self.cels.extend(original.map(|at| Cel {
                corner,
                opacity,
                z,
                ..frame.cels[at].clone()
            }));
            return Ok(());
        } else if kind > 3 || (kind == 3) != matches!(owner.kind, LayerKind::Tilemap(_)) {
            return Err(malformed(format_args!(
                "the layer \"{}\" cannot have a cel of kind {kind}",
                owner.name
            )));
        }
        let size = size(&mut chunk)?;
        let mut masks = None;
        if kind == 3 {
            if chunk.u16()? != 32 {
                return Err(malformed("a tilemap's tiles are not of 32 bits"));
            }
            masks = Some([chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?]);
            chunk.skip(10)?;
        }
        let length = check_pixels("a cel", size, 1)? * if kind == 3 { 4 } else { *depth as u64 };
        let data = self.data(chunk.rest, kind != 0, length);
        self.cels.extend((length > 0).then_some(Cel {
            layer,
            corner,
            opacity,
            z,
            size,
            data,
            masks,
        }));
        Ok(())
    }

    fn data(&self, range: Range<usize>, is_compressed: bool, length: u64) -> Data {
        let digest = FxBuildHasher.hash_one(&self.bytes[range.clone()]);
        Data { range, is_compressed, length, digest }
    }

    fn new_palette(&mut self, mut chunk: Cursor<'_>) -> Result<()> {
        chunk.skip(4)?;
        let first = chunk.u32()?;
        let last = chunk.u32()?;
        chunk.skip(8)?;
        self.has_new_palette = true;
        // No pixel can name a colour past the first 256.
        for index in first..=last.min(255) {
            let has_name = chunk.u16()? & 1 != 0;
            Arc::make_mut(&mut self.palette)[index as usize] = chunk.array()?;
            if has_name {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Cursor<'_>, widen: fn(u8) -> u8) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(widen);
                if let Some(entry) = Arc::make_mut(&mut self.palette).get_mut(index) {
                    *entry = [r, g, b, 255];
                }
                index += 1;
            }
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Cursor<'_>) -> Result<()> {
        let id = chunk.u32()?;
        let flags = chunk.u32()?;
        let count = chunk.u32()?;
        let tile_size = size(&mut chunk)?;
        chunk.skip(16)?;
        chunk.string()?;
        chunk.skip(if flags & 1 != 0 { 8 } else { 0 })?;
        if tile_size.min() == 0 {
            return Err(malformed("a tileset's tiles have no size"));
        }
        let length =
            check_pixels("a tileset's tile", tile_size, count.max(1))? * self.document.depth as u64;
        let mut data = None;
        if flags & 2 != 0 {
            let packed = chunk.u32()?;
            let length = if count == 0 { 0 } else { length };
            data = Some(self.data(chunk.part(packed as usize)?.rest, true, length));
        }
        self.document.tilesets.push(Tileset { id, tile_size, data });
        check_count("tilesets", self.document.tilesets.len(), MAX_TILESETS)
    }

    fn tags(&mut self, mut chunk: Cursor<'_>) -> Result<()> {
        let count = chunk.u16()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let from = chunk.u16()?;
            let to = chunk.u16()?;
            let direction = chunk.u8()?;
            let passes = chunk.u16()?;
            chunk.skip(10)?;
            self.document.tags.push(Tag {
                name: chunk.string()?,
                from: from.into(),
                to: to.into(),
                is_reversed: matches!(direction, 1 | 3),
                is_ping_pong: matches!(direction, 2 | 3),
                passes: passes.into(),
            });
        }
        self.chunks += usize::from(count);
        Ok(())
    }

    fn slice(&mut self, mut chunk: Cursor<'_>) -> Result<()> {
        let count = chunk.u32()?;
        let flags = chunk.u32()?;
        chunk.skip(4)?;
        let name = chunk.string()?;
        let mut keys = Vec::new();
        for _ in 0..count {
            self.chunks += 1;
            check_count("chunks", self.chunks, MAX_CHUNKS)?;
            keys.push(SliceKey {
                frame: chunk.u32()? as usize,
                bounds: chunk.i32s()?,
                center: (flags & 1 != 0).then(|| chunk.i32s()).transpose()?,
                pivot: (flags & 2 != 0).then(|| chunk.i32s()).transpose()?,
            });
        }
        self.document.slices.push(SliceTrack { name, keys });
        Ok(())
    }
}

fn size(cursor: &mut Cursor<'_>) -> Result<UVec2> {
    Ok(UVec2::new(cursor.u16()?.into(), cursor.u16()?.into()))
}

/// Counts the pixels in `count` pictures of a size. Fails if that is past the limit.
fn check_pixels(what: &str, size: UVec2, count: u32) -> Result<u64> {
    let pixels = u64::from(size.product()) * u64::from(count);
    if pixels > MAX_PIXELS {
        let times = if count > 1 { format!(", {count} times") } else { String::new() };
        let cause = format!("{what} is {}x{}{times}; the limit is 64 M pixels", size.x, size.y);
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(pixels)
}

fn check_count(what: &str, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Error::new(
            ErrorKind::TooLarge,
            format_args!("there are more {what} than the limit of {most}"),
        ));
    }
    Ok(())
}
