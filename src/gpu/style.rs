//! A style is what a sprite has beyond its template: a scale, a turn and colours.
//!
//! Few sprites have one, or many have the same, so styles lie in a table that sprites point into.
//! One tinted character then adds 32 bytes to a draw, and nothing to the others.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use bytemuck::{Pod, Zeroable};

use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};

/// How a [`Sprite`](super::Sprite) looks: the id of a template, or the address of a [`SpriteParams`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct SpriteRef(pub u32);

/// A template's corners are scaled, moved by `offset` and then turned.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpriteParams {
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

/// What very few sprites have. It is a fourth texel of their style.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpriteEffects {
    /// For the layer's shader.
    pub value: f32,
    /// A row of the layer's palettes.
    pub palette: u32,
    /// Opaque or transparent.
    pub outline: Color,
}

pub(crate) type DataTexel = [u32; 4];

/// The styles of one draw. They go to the same texture as the templates, beside them.
#[derive(Default)]
pub(crate) struct DrawData {
    texels: Vec<DataTexel>,
    /// How many [`SpriteEffects`] it has ever been given.
    pub extras_added: u64,
}

impl SpriteRef {
    const STYLED: u32 = 1 << 31;
    const CASTS_SHADOW: u32 = 1 << 30;
    const HAS_EXTRAS: u32 = 1 << 29;

    pub fn has_extras(self) -> bool {
        self.0 & Self::HAS_EXTRAS != 0
    }

    fn address(self) -> usize {
        (self.0 & (Self::HAS_EXTRAS - 1)) as usize
    }

    pub fn casts_shadow(self) -> bool {
        self.0 & Self::CASTS_SHADOW != 0
    }
}

impl SpriteParams {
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

impl DrawData {
    /// Texels to a row of the texture.
    pub const ROW: usize = 1024;
    /// Texels to a style that casts no shadow.
    const STRIDE: usize = 2;

    pub fn texels(&self) -> &[DataTexel] {
        &self.texels
    }

    pub fn clear(&mut self) {
        self.texels.clear();
    }

    /// The address that the next style will have.
    pub fn end(&self) -> u32 {
        self.texels.len() as u32
    }

    /// Whether [`add`](Self::add) would allocate nothing.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.texels.capacity().wrapping_sub(self.texels.len()) >= Self::STRIDE
    }

    #[inline]
    pub fn add(&mut self, style: SpriteParams) -> SpriteRef {
        let look = SpriteRef(self.end() | SpriteRef::STYLED);
        self.texels.extend_from_slice(&bytemuck::cast::<_, [DataTexel; Self::STRIDE]>(style));
        look
    }

    /// A third texel holds where its shadow starts: at the foot of its template's paint, and lower
    /// by its lift.
    pub fn add_caster(&mut self, style: SpriteParams, painted: &Rect, lift: f64) -> SpriteRef {
        let look = SpriteRef(self.add(style).0 | SpriteRef::CASTS_SHADOW);
        let bounds = painted.through(&style.transform());
        self.texels
            .push([bounds.center().x, bounds.max.y, lift, 0.0].map(|it| (it as f32).to_bits()));
        look
    }

    /// `look` must be the last that was added.
    pub fn add_extras(&mut self, look: SpriteRef, extras: SpriteEffects) -> SpriteRef {
        let [value, palette, outline] = bytemuck::cast(extras);
        self.texels.resize(look.address() + Self::STRIDE + 1, [0; 4]);
        self.texels.push([value, palette, u32::from_le(outline), 0]);
        self.extras_added += 1;
        SpriteRef(look.0 | SpriteRef::HAS_EXTRAS)
    }

    /// Lends room to what else a draw's shaders must look up, and returns its address.
    pub fn add_texels(&mut self, texels: &[DataTexel]) -> u32 {
        let address = self.end();
        self.texels.extend_from_slice(texels);
        address
    }

    /// `None` for a look that is just a template.
    pub fn get(&self, look: SpriteRef) -> Option<&SpriteParams> {
        let texels = || bytemuck::cast_slice(&self.texels[look.address()..][..Self::STRIDE]);
        (look.0 & SpriteRef::STYLED != 0).then(|| bytemuck::from_bytes(texels()))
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
            let mut style = SpriteParams {
                quarter_turns: SpriteParams::quarter_turns(radians),
                ..SpriteParams::plain(1)
            };
            style.set_transform(&expected);
            let corner = vec2(10.0, 10.0);
            assert!(style.quarter_turns.abs() <= 2.0);
            assert!((style.transform().apply(corner) - expected.apply(corner)).norm() < 1e-5);
        }
    }
}
