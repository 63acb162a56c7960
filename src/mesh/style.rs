//! A style is what a sprite has beyond its template: a scale, a turn and colours.
//!
//! Few sprites have one, or many have the same, so styles lie in a table that sprites point into.
//! One tinted character then adds 32 bytes to a draw, and nothing to the others.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use bytemuck::{Pod, Zeroable};

use crate::base::Rect;
use crate::base::math::{self, Affine};

/// How a [`Sprite`](super::Sprite) looks: the id of a template, or the address of a [`Style`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Look(pub u32);

/// A template's corners are scaled, moved by `offset` and then turned.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    pub scale: [f32; 2],
    pub offset: [f32; 2],
    /// Clockwise, from -2 to 2. The vertex shader takes the sine.
    pub quarter_turns: f32,
    pub template: u32,
    /// Premultiplied, with red in the lowest byte.
    pub tint: u32,
    /// A colour, and how far to go towards it.
    pub flash: u32,
}

pub(crate) type StyleTexel = [u32; 4];

/// The styles of one draw. They go to the same texture as the templates, beside them.
#[derive(Default)]
pub(crate) struct StyleTable(Vec<StyleTexel>);

impl Look {
    const STYLED: u32 = 1 << 31;
    const CASTS_SHADOW: u32 = 1 << 30;

    pub fn casts_shadow(self) -> bool {
        self.0 & Self::CASTS_SHADOW != 0
    }
}

impl Style {
    /// Draws a template as it is.
    pub fn plain(template: u32) -> Self {
        Self { scale: [1.0; 2], template, tint: u32::MAX, ..Self::zeroed() }
    }

    #[inline]
    pub fn quarter_turns(radians: f32) -> f32 {
        let turns = f64::from(radians) * (FRAC_2_PI / 4.0);
        (4.0 * (turns - math::round_to_even(turns))) as f32
    }

    pub fn transform(&self) -> Affine {
        let turn = math::rotation(f64::from(self.quarter_turns) * FRAC_PI_2);
        let linear = turn * math::diagonal(math::to_f64(self.scale));
        Affine { linear, shift: turn * math::to_f64(self.offset) }
    }

    /// `transform` must turn as the style does.
    pub fn set_transform(&mut self, transform: &Affine) {
        let unturn = math::rotation(f64::from(self.quarter_turns) * -FRAC_PI_2);
        self.scale = math::to_f32((unturn * transform.linear).diagonal());
        self.offset = math::to_f32(unturn * transform.shift);
    }
}

impl StyleTable {
    /// Texels to a row of the texture.
    pub const ROW: usize = 1024;
    /// Texels to a style that casts no shadow.
    const STRIDE: usize = 2;

    pub fn texels(&self) -> &[StyleTexel] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The address that the next style will have.
    pub fn end(&self) -> u32 {
        self.0.len() as u32
    }

    /// Whether [`add`](Self::add) would allocate nothing.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.0.capacity().wrapping_sub(self.0.len()) >= Self::STRIDE
    }

    #[inline]
    pub fn add(&mut self, style: Style) -> Look {
        let look = Look(self.end() | Look::STYLED);
        self.0.extend_from_slice(&bytemuck::cast::<_, [StyleTexel; Self::STRIDE]>(style));
        look
    }

    /// A third texel holds where its shadow starts: at the foot of its template's paint, and lower
    /// by its lift.
    pub fn add_caster(&mut self, style: Style, painted: &Rect, lift: f64) -> Look {
        let look = Look(self.add(style).0 | Look::CASTS_SHADOW);
        let bounds = painted.through(&style.transform());
        self.0.push([bounds.center().x, bounds.max.y, lift, 0.0].map(|it| (it as f32).to_bits()));
        look
    }

    /// `None` for a look that is just a template.
    pub fn get(&self, look: Look) -> Option<&Style> {
        let address = (look.0 & !(Look::STYLED | Look::CASTS_SHADOW)) as usize;
        let texels = || bytemuck::cast_slice(&self.0[address..][..Self::STRIDE]);
        (look.0 & Look::STYLED != 0).then(|| bytemuck::from_bytes(texels()))
    }
}

#[cfg(test)]
mod tests {
    use nalgebra_glm::vec2;

    use super::*;

    #[test]
    fn a_style_turns_as_its_angle_does_however_often_that_has_gone_round() {
        for radians in [0.0, 0.3, -2.9, 3.2, 40.0, -1e4, std::f32::consts::FRAC_PI_2] {
            let linear = math::rotation(radians.into()) * math::diagonal(vec2(2.0, -0.5));
            let expected = Affine { linear, shift: vec2(3.0, -7.0) };
            let mut style =
                Style { quarter_turns: Style::quarter_turns(radians), ..Style::plain(1) };
            style.set_transform(&expected);
            let corner = vec2(10.0, 10.0);
            assert!(style.quarter_turns.abs() <= 2.0);
            assert!((style.transform().apply(corner) - expected.apply(corner)).norm() < 1e-5);
        }
    }
}
