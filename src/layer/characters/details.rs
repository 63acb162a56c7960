//! Everything about a character other than its position.

use nalgebra_glm::DMat2;

use super::extras::{BoxedExtras, Extras};
use super::playback::Playback;
use crate::art::{Flip, Stance};
use crate::base::Color;
use crate::base::math::{self, bits_of};
use crate::layer::sprite::drop_to_feet;

#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Details {
    /// The store's `Option` keeps its tag in this field, so every loop over characters reads it. It
    /// comes first, to be near the position.
    pub playback: Playback,
    /// This is not part of a look, so a draw that sorts reads it every time.
    pub z: f32,
    pub appearance: Appearance,
    pub extras: BoxedExtras,
    pub tag: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Appearance {
    pub scale: [f32; 2],
    /// This applies only with the flag [`OWN_ANCHOR`](Self::OWN_ANCHOR).
    pub anchor: [f32; 2],
    pub rotation: f32,
    pub opacity: f32,
    pub tint: Color,
    /// The alpha is the amount of flash.
    pub flash: Color,
    /// In [steps](Self::LIFT_STEPS).
    pub lift: i16,
    /// In [steps](Self::GLOW_STEPS).
    pub glow: u8,
    /// Three bits of flip, and the flags below.
    pub flags: u8,
}

impl Appearance {
    pub const FLIP: u8 = 7;
    pub const VISIBLE: u8 = 1 << 3;
    pub const CASTS_SHADOW: u8 = 1 << 4;
    pub const SNAPS: u8 = 1 << 5;
    pub const SORTS_BY_POSITION: u8 = 1 << 6;
    /// The game has set an anchor, which overrides the frames' pivots.
    pub const OWN_ANCHOR: u8 = 1 << 7;
    /// Steps of lift per pixel.
    pub const LIFT_STEPS: f32 = 16.0;

    /// Steps in a glow of 1.
    pub const GLOW_STEPS: f64 = 100.0;

    /// The appearance of a new character.
    #[inline(always)]
    pub fn plain() -> Self {
        Self {
            scale: [1.0; 2],
            anchor: Stance::FEET,
            rotation: 0.0,
            opacity: 1.0,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            lift: 0,
            glow: 0,
            flags: Self::VISIBLE | Self::CASTS_SHADOW | Self::SNAPS,
        }
    }

    /// Sets a field, and returns whether its value has changed.
    #[inline(always)]
    pub fn set<T: PartialEq>(&mut self, field: impl Fn(&mut Self) -> &mut T, value: T) -> bool {
        let field = field(self);
        let is_new = *field != value;
        if is_new {
            *field = value;
        }
        is_new
    }

    #[inline(always)]
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline(always)]
    pub fn flip(&self) -> Flip {
        Flip::ALL[usize::from(self.flags & Self::FLIP)]
    }

    #[inline(always)]
    pub fn lift(&self) -> f32 {
        f32::from(self.lift) / Self::LIFT_STEPS
    }

    /// The rotation as a matrix.
    pub fn turn(&self) -> DMat2 {
        if self.rotation == 0.0 {
            return DMat2::identity();
        }
        // The matrix ends up in `f32`, so use the quicker `f32` sine.
        let (sin, cos) = self.rotation.sin_cos();
        math::rotation_by(sin.into(), cos.into())
    }

    #[inline(always)]
    pub fn own_anchor(&self) -> Option<[f32; 2]> {
        self.has(Self::OWN_ANCHOR).then_some(self.anchor)
    }

    /// The character's anchor in a frame. `stance` is the frame's, before the character's flip.
    #[inline]
    pub fn anchor_in(&self, stance: Stance) -> [f32; 2] {
        self.own_anchor().or_else(|| stance.flipped(self.flip()).pivot).unwrap_or(Stance::FEET)
    }

    /// The tint times the opacity, with premultiplied alpha and with red in the lowest byte.
    #[inline(always)]
    pub fn premultiplied_tint(&self) -> u32 {
        let tint = u32::from_le(bytemuck::cast(self.tint));
        if tint >> 24 == 255 && self.opacity >= 1.0 {
            return tint;
        }
        let channels = self.tint.premultiplied(self.opacity.into());
        u32::from_le_bytes(channels.map(|channel| (channel * 255.0 + 0.5) as u8))
    }

    /// Whether [restyling](super::stamp::IS_RESTYLED) is enough to turn this appearance into
    /// `other`.
    #[inline(always)]
    pub fn has_shape_of(&self, other: &Self) -> bool {
        (self.flags, bits_of(self.anchor)) == (other.flags, bits_of(other.anchor))
            && (self.lift != 0 || other.lift == 0)
            && (self.glow != 0 || other.glow == 0)
    }

    /// Whether the two appearances agree in every field that restyling can change.
    #[inline(always)]
    pub fn has_style_of(&self, other: &Self) -> bool {
        let style = |&Self { scale, rotation, opacity, tint, flash, lift, glow, .. }: &Self| {
            let floats = (bits_of(scale), bits_of([rotation, opacity]));
            (floats, bytemuck::cast::<_, u64>([tint, flash]), lift, glow)
        };
        style(self) == style(other)
    }
}

impl Details {
    /// How far below the character's position its feet are for sorting, in a frame with this anchor
    /// and height.
    #[inline(always)]
    pub fn drop_to_feet(&self, anchor_y: f32, height: f64) -> f64 {
        match self.extras.get().and_then(|extras| extras.mount.as_ref()) {
            Some(mount) => mount.drop_to_feet(),
            None if self.appearance.has(Appearance::SORTS_BY_POSITION) => 0.0,
            None => drop_to_feet(anchor_y.into(), height * f64::from(self.appearance.scale[1])),
        }
    }

    /// Measures the character's reach, which its [stamp](super::stamp::Stamp::reach) caches.
    pub fn reach(&self) -> f32 {
        let appearance @ Appearance { anchor, scale, rotation, .. } = &self.appearance;
        if !appearance.has(Appearance::VISIBLE) {
            return f32::NAN;
        }
        let greater = |one: f32, other: f32| if one > other { one } else { other };
        // An anchor outside the picture extends the reach, and so can a rotation.
        let lever = greater(greater((anchor[0] - 0.5).abs(), (anchor[1] - 0.5).abs()) + 0.5, 1.0);
        let diagonal = if *rotation == 0.0 { 1.0 } else { 1.415 };
        let spread = lever * diagonal * greater(scale[0].abs(), scale[1].abs());
        let reach = match self.extras.get() {
            None => self.playback.extent() * spread,
            Some(extras) => self.reach_with(extras, spread),
        };
        reach + appearance.lift().abs()
    }

    /// The reach of a character with extras, before its lift. `spread` is the factor by which the
    /// anchor, rotation and scale multiply the art's extent.
    #[inline(never)]
    fn reach_with(&self, extras: &Extras, spread: f32) -> f32 {
        let extent = self.playback.extent();
        let outline = match extras.outline_border() {
            0 => 0.0,
            // No texel is larger than the picture, however a frame is stretched.
            1 => extent,
            border => extent.max(border as f32 * self.playback.largest_pixel()),
        };
        let unwarped = (extent + outline) * spread;
        if extras.is_warped() { extras.warped_reach(unwarped) } else { unwarped }
    }
}
