//! The data that a shapes layer uploads for each quad. `shaders/shapes/shapes.vert` reads it.
//!
//! Most glyphs are *blits*: quads that are upright and at a whole scale, so that one texel
//! describes them fully. A [polygon's](super::polygon) quad is two indexed triangles. Any other
//! quad is a *piece*, which points to an [`SdfQuad`] in the draw data. Points are in physical
//! pixels along the layer's axes.

use std::ops::BitOrAssign;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use crate::base::math;
use crate::gpu::{Filter, TEMPLATE_BITS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShapeQuad {
    /// For a blit, its top left corner: 16 bits each of x and y, counted from -2¹⁵. For a piece or
    /// a polygon, the address of its data.
    pub place: u32,
    /// From the lowest bits up: the template, 8 bits of a blit's scale, and the [`QuadKind`].
    content: u32,
    /// For a piece, its premultiplied colour and its [gradient](PieceGradient::word). For a blit,
    /// its colour and the [fraction](QuadShift::fraction) of its position. For a polygon, four
    /// vertex indices of 16 bits each, as its colour and gradient are in its header.
    paint: [u32; 2],
}

/// A translation in screen pixels, packed for the shader.
#[derive(Clone, Copy, Default)]
pub(crate) struct QuadShift {
    /// The whole pixels: 16 bits each of x and y. Adding this to a blit's `place` moves the blit.
    pub whole: u32,
    /// The remainder in 256ths of a pixel: x in the second byte, and y in the third.
    pub fraction: u32,
}

/// Flags for what a set of quads needs from its draw call, beyond what blits on whole pixels need.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs(u8);

/// How a quad's texture is sampled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sampling {
    Nearest,
    Linear,
    /// The mean over each pixel's area. A panel uses the layer's own filter for this.
    Area,
}

/// The kinds of quad other than a blit, whose kind is 0. The values match
/// `shaders/shapes/shapes.frag`, which explains each kind's [`SdfQuad::form`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum QuadKind {
    Box = 1,
    Ellipse,
    Stretched,
    Repeated,
    /// A few consecutive sides of a [line](super::line).
    Stretch,
    Triangles,
    /// A cell of a [translucent label](super::glyph_stack).
    Stack,
}

/// The address of a gradient in the draw data, and which of a piece's colours it multiplies.
#[derive(Clone, Copy)]
pub(crate) enum PieceGradient {
    OnColor(u32),
    /// The gradient multiplies the stroke of a box or an ellipse.
    OnStroke(u32),
}

impl PieceGradient {
    /// Packs the gradient for a piece at an address. The low bits are the distance back from the
    /// piece to the gradient, so that the two can be moved together. The top bit is set for a
    /// stroke.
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
    /// For each corner, its position and the matching point of the box or the picture.
    pub corners: [[[f32; 2]; 2]; 4],
    pub form: [[f32; 4]; 2],
}

impl ShapeQuad {
    pub const MAX_SCALE: u32 = 255;
    /// How far from the origin a blit can be, in screen pixels.
    pub const BLIT_RANGE: i64 = 1 << 14;
    const KIND_AT: u32 = TEMPLATE_BITS + 8;

    /// Creates a blit. `corner` is its top left corner, relative to the origin.
    #[inline]
    pub fn blit(corner: QuadShift, template: u32, scale: u32, color: u32) -> Self {
        let place = corner.whole.wrapping_add(0x8000_8000);
        Self { place, content: template | scale << TEMPLATE_BITS, paint: [color, corner.fraction] }
    }

    pub fn piece(kind: QuadKind, address: u32, template: u32, paint: [u32; 2]) -> Self {
        Self { place: address, content: template | (kind as u32) << Self::KIND_AT, paint }
    }

    /// Creates a quad of a polygon. `address` is the address of the polygon's header.
    pub fn triangles(address: u32, [a, b, c, d]: [usize; 4]) -> Self {
        Self::piece(
            QuadKind::Triangles,
            address,
            0,
            [a | b << 16, c | d << 16].map(|pair| pair as u32),
        )
    }

    /// Returns the quad adjusted for its data having moved by `by` texels. A blit has no data, and
    /// is unchanged.
    #[inline]
    pub fn readdressed(self, by: u32) -> Self {
        let is_blit = self.content >> Self::KIND_AT == 0;
        Self { place: self.place.wrapping_add(if is_blit { 0 } else { by }), ..self }
    }
}

impl QuadShift {
    #[inline]
    pub fn whole([x, y]: [i64; 2]) -> Self {
        Self { whole: (x as u32).wrapping_add((y as u32) << 16), fraction: 0 }
    }

    #[inline]
    pub fn exact(by: DVec2) -> Self {
        let [x, y] = [by.x, by.y].map(|pixels| math::nearest(256.0 * pixels));
        Self {
            fraction: u32::from_le_bytes([0, x as u8, y as u8, 0]),
            ..Self::whole([x >> 8, y >> 8])
        }
    }

    /// What a blit needs once it has this shift. A blit that lies between pixels must be filtered.
    #[inline]
    pub fn needs(self) -> Needs {
        if self.fraction == 0 {
            Needs::default()
        } else {
            Needs(Needs::SDF_QUADS.0 | Needs::FILTERING.0)
        }
    }
}

impl Needs {
    /// The program that draws more than plain blits.
    pub const SDF_QUADS: Self = Self(1);
    /// A sampler that interpolates between texels.
    pub const FILTERING: Self = Self(2);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOrAssign for Needs {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sampling {
    #[inline]
    pub fn of(filter: Filter) -> Self {
        match filter {
            Filter::Nearest => Self::Nearest,
            Filter::Linear => Self::Linear,
            Filter::Smooth | Filter::Painted => Self::Area,
        }
    }

    /// The sampling mode as a number, for a picture's [form](SdfQuad::form).
    pub fn in_form(self) -> f32 {
        f32::from(self as u8)
    }
}
