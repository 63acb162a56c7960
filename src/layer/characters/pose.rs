//! All that decides how a character looks, in the forms that are quickest to compare.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use crate::art::{Flip, Stance};
use crate::base::{Color, math};
use crate::layer::sprite::SpriteParams;

/// From the lowest bit: three of flip, two each for the anchor's x and y in halves, the flags
/// below, and 16 of lift. The first seven can be baked into a template, leaving only a position to upload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SpriteFlags(pub u32);

/// What a template cannot hold, unless it is an anchor in halves and no more.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Appearance {
    pub anchor: [f32; 2],
    pub scale: [f32; 2],
    pub rotation: f32,
    pub opacity: f32,
    pub tint: Color,
    /// Its alpha is the amount.
    pub flash: Color,
}

impl SpriteFlags {
    pub const FLIP: u32 = 7;
    const ANCHOR: u32 = 15 << 3;
    /// It has an [`Appearance`] that needs [`SpriteParams`].
    pub const STYLED: u32 = 1 << 7;
    pub const HIDDEN: u32 = 1 << 8;
    pub const CASTS_SHADOW: u32 = 1 << 9;
    pub const SNAPS: u32 = 1 << 10;
    pub const SORTS_BY_POSITION: u32 = 1 << 11;
    pub const OUTLINED: u32 = 1 << 12;
    /// It has an outline, a palette or a value, and so counts as styled.
    pub const EXTRAS: u32 = 1 << 13;
    /// The game has set its anchor, so the pivots of its frames do not count.
    pub const OWN_ANCHOR: u32 = 1 << 14;
    /// It is drawn as [`as_shown`](super::Character::as_shown) gives it, and is in no cache as it is.
    pub const FOLLOWS_FRAMES: u32 = 1 << 15;
    pub const LIFT: u32 = 0xFFFF << 16;
    /// That of a new character, whose anchor is in the middle of its bottom edge.
    pub const PLAIN: Self = Self(Self::CASTS_SHADOW | Self::SNAPS | 1 << 3 | 2 << 5);
    const LIFT_STEPS: f64 = 16.0;

    /// Whether it has any of these flags.
    #[inline]
    pub fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }

    #[inline]
    pub fn set(&mut self, flag: u32, is_on: bool) {
        self.replace(flag, if is_on { flag } else { 0 });
    }

    #[inline]
    pub fn flip(self) -> Flip {
        Flip::ALL[(self.0 & Self::FLIP) as usize]
    }

    #[inline]
    pub fn set_flip(&mut self, flip: Flip) {
        self.replace(Self::FLIP, flip.bits().into());
    }

    #[inline]
    pub fn lift(self) -> f64 {
        f64::from(self.0 as i32 >> 16) / Self::LIFT_STEPS
    }

    #[inline]
    pub fn set_lift(&mut self, pixels: f64) {
        self.replace(Self::LIFT, (math::round(pixels * Self::LIFT_STEPS) as i16 as u32) << 16);
    }

    pub fn anchor(self) -> DVec2 {
        DVec2::new((self.0 >> 3 & 3).into(), (self.0 >> 5 & 3).into()) / 2.0
    }

    /// Brings it into line with an appearance.
    #[inline]
    pub fn follow(&mut self, it: &Appearance) {
        let halves = it.anchor.map(|anchor| ((anchor * 2.0) as u32).min(2));
        let is_plain = it.anchor == halves.map(|halves| halves as f32 / 2.0)
            && (it.scale, it.rotation, it.opacity) == ([1.0; 2], 0.0, 1.0)
            && (it.tint, it.flash.a) == (Color::WHITE, 0)
            && !self.has(Self::EXTRAS);
        let bits = if is_plain { halves[0] << 3 | halves[1] << 5 } else { Self::STYLED };
        self.replace(Self::ANCHOR | Self::STYLED, bits);
    }

    /// The part that a template holds.
    pub fn baked(self) -> u8 {
        (self.0 & (Self::FLIP | Self::ANCHOR)) as u8
    }

    #[inline]
    fn replace(&mut self, mask: u32, bits: u32) {
        self.0 = self.0 & !mask | bits;
    }
}

impl Appearance {
    pub const PLAIN: Self = Self {
        anchor: [0.5, 1.0],
        scale: [1.0; 2],
        rotation: 0.0,
        opacity: 1.0,
        tint: Color::WHITE,
        flash: Color::TRANSPARENT,
    };

    /// Unlike `==`, it takes no branch for each field.
    #[inline]
    pub fn has_bits_of(&self, other: &Self) -> bool {
        bytemuck::bytes_of(self) == bytemuck::bytes_of(other)
    }

    /// The parameters that give it to a template of this size, which has its top left at the origin.
    #[inline(always)]
    pub fn style(&self, template: u32, size: [f32; 2]) -> SpriteParams {
        SpriteParams {
            scale: self.scale,
            offset: [0, 1].map(|axis| -(self.anchor[axis] * size[axis]) * self.scale[axis]),
            quarter_turns: SpriteParams::quarter_turns(self.rotation),
            template,
            tint: self.premultiplied_tint(),
            flash: u32::from_le(bytemuck::cast(self.flash)),
        }
    }

    /// With its opacity.
    #[inline(always)]
    pub fn premultiplied_tint(&self) -> u32 {
        let tint = u32::from_le(bytemuck::cast(self.tint));
        if tint >> 24 == 255 && self.opacity >= 1.0 {
            return tint;
        }
        let channels = self.tint.premultiplied(self.opacity.into());
        u32::from_le_bytes(channels.map(|channel| (channel * 255.0 + 0.5) as u8))
    }
}

/// The anchor and the pose that a character takes from its art. `shared` is the stance of all its frames, if they agree.
///
/// It takes values and not the character, so that one which is being built can stay in registers. Otherwise
/// `replace_all` takes three times as long.
#[cold]
#[inline(never)]
pub(super) fn footing(
    shared: Option<Stance>,
    is_scaled: bool,
    mut pose: SpriteFlags,
    mut appearance: Appearance,
) -> ([f32; 2], SpriteFlags) {
    let uses_pivots = !pose.has(SpriteFlags::OWN_ANCHOR);
    pose.set(SpriteFlags::FOLLOWS_FRAMES, is_scaled || (uses_pivots && shared.is_none()));
    if uses_pivots {
        let pivot = shared.and_then(|stance| stance.flipped(pose.flip()).pivot);
        appearance.anchor = pivot.unwrap_or(Appearance::PLAIN.anchor);
        pose.follow(&appearance);
    }
    (appearance.anchor, pose)
}
