//! What a layer of shapes sends for each quad. `shaders/shapes/shapes.vert` reads it.
//!
//! Most glyphs are *blits*: upright and at a whole scale, so one texel says it all.
//! A [polygon's](super::polygon) quad is two indexed triangles. Anything else is an [`SdfQuad`], which lies among the
//! draw's data. Points are in physical pixels along the layer's axes.

use std::ops::BitOrAssign;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use crate::base::math;
use crate::gpu::{Filter, TEMPLATE_BITS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShapeQuad {
    /// A blit's top left, as 16 bits of x and of y that count from -2¹⁵. Or the address of a piece or a polygon.
    pub place: u32,
    /// A template, under 8 bits of a blit's scale and then the [`QuadKind`].
    content: u32,
    /// Its premultiplied colour and its [gradient](PieceGradient::word). A blit has the [fraction](QuadShift::fraction) of its
    /// place for a gradient. A polygon has both in its header, and here the indices of four vertices, of 16 bits each.
    paint: [u32; 2],
}

/// A move by some of the screen's pixels.
#[derive(Clone, Copy, Default)]
pub(crate) struct QuadShift {
    /// 16 bits of x and of y. Adding it to a blit's place moves that.
    pub whole: u32,
    /// 256ths of a pixel on top: x in the second byte, and y in the third.
    pub fraction: u32,
}

/// What some quads need of their draw call, beyond what blits on whole pixels do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs(u8);

/// How a picture is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sampling {
    Nearest,
    Linear,
    /// By a mean over each pixel. That of a panel is the layer's filter.
    Area,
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
    /// A cell of a [translucent label](super::glyph_stack).
    Stack,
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
    /// In the screen's pixels, how far from the origin a blit can be.
    pub const BLIT_RANGE: i64 = 1 << 14;
    const KIND_AT: u32 = TEMPLATE_BITS + 8;

    /// `corner` is the way from the origin to its top left.
    #[inline]
    pub fn blit(corner: QuadShift, template: u32, scale: u32, color: u32) -> Self {
        let place = corner.whole.wrapping_add(0x8000_8000);
        Self { place, content: template | scale << TEMPLATE_BITS, paint: [color, corner.fraction] }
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

    /// The same, for data that has moved by so many texels. A blit has none.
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

    /// A blit that lies between pixels is filtered.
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
    /// A sampler that reads between texels.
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

    /// As a picture's [form](SdfQuad::form) has it.
    pub fn in_form(self) -> f32 {
        f32::from(self as u8)
    }
}
