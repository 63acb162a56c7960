//! What the texels of a cell texture stand for.

use crate::gpu::{TextureFormat, TextureSpec};
use crate::layer::grid::data::cells::CHUNK_CELLS;
use crate::layer::grid::data::plane::Plane;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TexelKind {
    /// The cells' colours, with straight alpha.
    Colors,
    /// The cells' templates and lifts, as
    /// [`CellContent`](crate::layer::grid::vertex::CellContent)s.
    Contents,
    /// Each cell's mean colour, premultiplied.
    MipColors,
}

/// A source of texels for a cell texture.
pub(crate) trait Texels {
    const KIND: TexelKind;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]);

    /// The texels that [`read`](Self::read) would give, if the grid stores them in that form. A
    /// small edit then costs no copy of its whole chunk.
    fn stored<'a>(_plane: &Plane<'a>, _chunk: [i64; 2]) -> Option<&'a [[u8; 4]]> {
        None
    }
}

impl TexelKind {
    /// How many mip levels the texture has. The last level of `MipColors` has one texel for each
    /// chunk.
    pub(super) fn levels(self) -> u32 {
        if self == Self::MipColors { 6 } else { 1 }
    }

    pub(super) fn spec(self, size: [u32; 2]) -> TextureSpec {
        let format =
            if self == Self::Contents { TextureFormat::R32Uint } else { TextureFormat::Rgba8 };
        TextureSpec { levels: self.levels(), ..TextureSpec::new(format, size) }
    }
}

/// A plane's colours, with straight alpha.
pub(crate) struct ColorTexels;

impl Texels for ColorTexels {
    const KIND: TexelKind = TexelKind::Colors;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]) {
        plane.read_colors(chunk, &mut bytemuck::cast_slice_mut(out).as_chunks_mut().0[0]);
    }

    fn stored<'a>(plane: &Plane<'a>, chunk: [i64; 2]) -> Option<&'a [[u8; 4]]> {
        let colors = plane.colors.unfaded(chunk).filter(|_| !plane.repeats())?;
        Some(bytemuck::cast_slice(colors))
    }
}
