//! What a layer of shapes sends for each quad. `shaders/shapes/shapes.vert` reads it.
//!
//! Most glyphs are *blits*: upright, on whole pixels and at a whole scale, so one texel says it all.
//! A [polygon's](super::polygon) quad is two indexed triangles. Anything else is an [`SdfQuad`], which lies among the
//! draw's data. Points are in physical pixels along the layer's axes.

use bytemuck::{Pod, Zeroable};

use crate::gpu::TEMPLATE_BITS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShapeQuad {
    /// A blit's top left, as 16 bits of x and of y that count from -2¹⁵. Or the address of a piece or a polygon.
    pub place: u32,
    /// A template, under 8 bits of a blit's scale and then the [`QuadKind`].
    content: u32,
    /// Its premultiplied colour and its [gradient](PieceGradient::word). A polygon has those in its header, and here the
    /// indices of four vertices, of 16 bits each.
    paint: [u32; 2],
}

/// As in `shaders/shapes/shapes.frag`, which explains each one's [`SdfQuad::form`]. A blit's is 0.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum QuadKind {
    Box = 1,
    Ellipse,
    Stretched,
    Repeated,
    /// Some sides of a [line](super::line).
    Stretch,
    Triangles,
}

/// The address of a gradient in the draw's data, and which of a piece's colours it multiplies.
#[derive(Clone, Copy)]
pub(crate) enum PieceGradient {
    OnColor(u32),
    /// For a box or an ellipse.
    OnStroke(u32),
}

impl PieceGradient {
    /// How far it is before a piece's address, so that the two can be moved together, and in the top bit what it is on.
    pub fn word(self, piece: u32) -> u32 {
        match self {
            Self::OnColor(address) => piece - address,
            Self::OnStroke(address) => (piece - address) | 1 << 31,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SdfQuad {
    /// Where each is, and which point of the box or the picture is there.
    pub corners: [[[f32; 2]; 2]; 4],
    pub form: [[f32; 4]; 2],
}

impl ShapeQuad {
    pub const MAX_SCALE: u32 = 255;
    const KIND_AT: u32 = TEMPLATE_BITS + 8;

    #[inline]
    pub fn blit(corner: [i64; 2], template: u32, scale: u32, color: u32) -> Self {
        let place = Self::shift(corner).wrapping_add(0x8000_8000);
        Self { place, content: template | scale << TEMPLATE_BITS, paint: [color, 0] }
    }

    pub fn piece(kind: QuadKind, address: u32, template: u32, paint: [u32; 2]) -> Self {
        Self { place: address, content: template | (kind as u32) << Self::KIND_AT, paint }
    }

    /// `address` is that of their polygon's header.
    pub fn triangles(address: u32, [a, b, c, d]: [usize; 4]) -> Self {
        Self::piece(
            QuadKind::Triangles,
            address,
            0,
            [a | b << 16, c | d << 16].map(|pair| pair as u32),
        )
    }

    /// What moves a blit by so many pixels, when it is added to its place.
    #[inline]
    pub fn shift([x, y]: [i64; 2]) -> u32 {
        (x as u32).wrapping_add((y as u32) << 16)
    }

    #[inline]
    pub fn moved(self, shift: u32) -> Self {
        Self { place: self.place.wrapping_add(shift), ..self }
    }
}
