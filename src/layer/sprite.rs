//! The vertex data that characters and swarms share. `shaders/common/sprite.vert` reads it.
//!
//! A sprite is a position and a template, in 12 bytes. Few sprites have more than that, or many have the same, so
//! a scale, a turn and colours are [`SpriteParams`] in the draw's data, which sprites point to. One tinted character
//! then adds 32 bytes to a draw, and nothing to the others.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};
use crate::gpu::{DataTexel, DrawData, GpuAssets, VertexLayout};

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sprite {
    pub position: [f32; 2],
    pub look: SpriteRef,
}

/// How a [`Sprite`] looks: the id of a template, or the address of a [`SpriteParams`].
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

/// What very few sprites have. It is a fourth texel after their parameters.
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

impl Sprite {
    pub const PER_INSTANCE: u32 = 8;
    pub const LAYOUT: VertexLayout =
        VertexLayout { attributes: Self::PER_INSTANCE as u8, words_each: 3 };
}

impl SpriteRef {
    const HAS_PARAMS: u32 = 1 << 31;
    const CASTS_SHADOW: u32 = 1 << 30;
    const HAS_EFFECTS: u32 = 1 << 29;

    pub fn casts_shadow(self) -> bool {
        self.0 & Self::CASTS_SHADOW != 0
    }

    /// It must be the last thing that was added to `data`.
    pub fn with_effects(self, effects: SpriteEffects, data: &mut DrawData) -> Self {
        if !self.casts_shadow() {
            data.add(&[[0; 4]]);
        }
        let [value, palette, outline] = bytemuck::cast(effects);
        data.add(&[[value, palette, u32::from_le(outline), 0]]);
        Self(self.0 | Self::HAS_EFFECTS)
    }

    /// `None` for one that is just a template.
    #[inline]
    pub fn params(self, data: &DrawData) -> Option<&SpriteParams> {
        let address = (self.0 & (Self::HAS_EFFECTS - 1)) as usize;
        let bytes = || bytemuck::cast_slice(&data.texels()[address..][..SpriteParams::TEXELS]);
        (self.0 & Self::HAS_PARAMS != 0).then(|| bytemuck::from_bytes(bytes()))
    }

    /// The box around the sprite's paint in all its frames, from its position.
    #[inline]
    pub fn bounds(self, assets: &GpuAssets) -> Rect {
        let Some(params) = self.params(&assets.draw_data) else {
            return assets.templates.bounds(self.0);
        };
        let outline = DVec2::repeat(u8::from(self.0 & Self::HAS_EFFECTS != 0).into());
        assets.templates.bounds(params.template).grown(outline).through(&params.transform())
    }
}

impl SpriteParams {
    pub const TEXELS: usize = 2;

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

    /// `transform` must turn as these do.
    pub fn set_transform(&mut self, transform: &Affine) {
        let unturn = math::rotation(f64::from(self.quarter_turns) * -FRAC_PI_2);
        self.scale = math::to_f32((unturn * transform.linear).diagonal());
        self.offset = math::to_f32(unturn * transform.shift);
    }

    #[inline]
    pub fn add_to(self, data: &mut DrawData) -> SpriteRef {
        SpriteRef(
            data.add(&bytemuck::cast::<_, [DataTexel; Self::TEXELS]>(self)) | SpriteRef::HAS_PARAMS,
        )
    }

    /// For a sprite that casts a shadow. A third texel holds where that starts: at the foot of its template's
    /// paint, and lower by its lift.
    pub fn add_caster_to(self, data: &mut DrawData, painted: &Rect, lift: f64) -> SpriteRef {
        let look = SpriteRef(self.add_to(data).0 | SpriteRef::CASTS_SHADOW);
        let bounds = painted.through(&self.transform());
        data.add(&[
            [bounds.center().x, bounds.max.y, lift, 0.0].map(|length| (length as f32).to_bits())
        ]);
        look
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
