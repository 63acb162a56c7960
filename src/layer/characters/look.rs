//! How a character looks, as `shaders/characters/characters.vert` reads it.

use std::f64::consts::FRAC_PI_2;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use super::details::Appearance;
use super::extras::Extras;
use crate::art::MapKinds;
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::gpu::{DataTexel, TemplateTable};
use crate::layer::sprite::{ArtTable, quarter_turns};

/// The [word](crate::layer::sprite::Sprite::word) of a character's sprite. The high bits are flags,
/// and the low bits are the id of a template or the address of a [`LookRecord`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Look(pub u32);

/// The parts of a look that a template cannot hold. The frame's box is moved to put its anchor at
/// the origin, then scaled, and then rotated.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LookRecord {
    pub scale: [f32; 2],
    pub anchor: [f32; 2],
    pub style: Style,
}

/// The second texel of a record.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Style {
    /// The rotation, clockwise, from -2 to 2. The vertex shader takes the sine.
    pub quarter_turns: f32,
    /// From the lowest bit: the address of the tile or clip, [`IS_WARPED`](Self::IS_WARPED), and a
    /// byte of glow in [steps](Appearance::GLOW_STEPS).
    art_and_glow: u32,
    /// Premultiplied, with red in the lowest byte.
    pub tint: u32,
    /// The flash's colour, with the amount as its alpha.
    pub flash: u32,
}

/// The texel that follows the record of a look that plays a clip, is lifted, has effects or is
/// warped.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Motion {
    pub lift: f32,
    pub play: Play,
}

/// A clip's progress at the [clock's](super::clip_clock::ClipClock) epoch, and its speed from
/// there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Play {
    pub microseconds: i32,
    pub fraction: f32,
    pub speed: f32,
}

/// The texels that follow the [`Motion`] of a look with an outline, a palette, additive blending or
/// shader values.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Effects {
    /// For the layer's shader.
    pub value: f32,
    /// A row of the layer's palettes.
    pub palette: u8,
    /// 1 or 0.
    pub is_additive: u8,
    /// In [steps](Extras::OUTLINE_STEPS), or 0.
    pub outline_width: u16,
    pub outline: u32,
    /// The address of the outline's [distance field](super::distance_field), or 0 if it has none.
    pub field: u32,
    /// For the layer's shader.
    pub params: [f32; 4],
}

/// The last texels of a look that is skewed or in a socket. The transform replaces the record's
/// rotation.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Warp {
    /// The columns of [`Extras::warp`].
    transform: [f32; 6],
    /// This and `root_feet` come from the character's [mount](super::socket::Mount), if it has one.
    root_rest: [f32; 2],
    root_feet: [f32; 2],
    /// 1 or 0.
    is_mounted: u32,
    padding: u32,
}

impl Effects {
    pub fn new(extras: &Extras, field: u32) -> Self {
        Self {
            value: extras.shader_value,
            palette: extras.palette,
            is_additive: extras.is_additive.into(),
            outline_width: extras.shown_outline_width(),
            outline: u32::from_le(bytemuck::cast(extras.outline)),
            field,
            params: extras.shader_params,
        }
    }
}

impl Warp {
    pub fn new(appearance: &Appearance, extras: &Extras) -> Self {
        Self {
            transform: extras.warp(appearance.turn()).columns(),
            root_rest: extras.mount.map_or([0.0; 2], |mount| mount.root_rest),
            root_feet: extras.mount.map_or([0.0; 2], |mount| mount.root_feet),
            is_mounted: extras.mount.is_some().into(),
            padding: 0,
        }
    }
}

impl Style {
    /// The look has a [`Warp`]. The flag is here because [`Look`] has no bit to spare.
    pub const IS_WARPED: u32 = 1 << 23;
    const GLOW_AT: u32 = 24;

    /// `art` is an address, with [`IS_WARPED`](Self::IS_WARPED) if need be.
    #[inline(always)]
    pub fn new(art: u32, appearance: &Appearance) -> Self {
        Self {
            quarter_turns: quarter_turns(appearance.rotation),
            art_and_glow: art | u32::from(appearance.glow) << Self::GLOW_AT,
            tint: appearance.premultiplied_tint(),
            flash: u32::from_le(bytemuck::cast(appearance.flash)),
        }
    }

    /// The address of the tile or clip.
    #[inline(always)]
    pub fn art(&self) -> u32 {
        self.art_and_glow & Look::ADDRESS
    }

    /// Returns a style with the same art and another appearance.
    #[inline(always)]
    pub fn restyled(&self, appearance: &Appearance) -> Self {
        Self::new(self.art_and_glow & (Look::ADDRESS | Self::IS_WARPED), appearance)
    }

    #[inline(always)]
    pub fn is_warped(&self) -> bool {
        self.art_and_glow & Self::IS_WARPED != 0
    }
}

impl Look {
    pub const HAS_RECORD: u32 = 1 << 31;
    pub const CASTS_SHADOW: u32 = 1 << 30;
    pub const HAS_EFFECTS: u32 = 1 << 29;
    pub const PLAYS: u32 = 1 << 28;
    pub const IS_LIFTED: u32 = 1 << 27;
    pub const SNAPS: u32 = 1 << 26;
    /// Each frame's pivot replaces the record's anchor.
    pub const ON_PIVOTS: u32 = 1 << 25;
    /// The sprite may have a fractional scale, and has visible pixels on an edge. The shader
    /// adjusts such edges to meet neighbouring sprites.
    pub const FITS_EDGES: u32 = 1 << 24;
    /// The sprite glows, or its art has a normal map or an emission map. Only the CPU reads this.
    pub const AFFECTS_LIGHT: u32 = 1 << 23;
    const ADDRESS: u32 = Self::AFFECTS_LIGHT - 1;
    /// How many texels of a table a look can address.
    pub const MAX_TEXELS: usize = Self::ADDRESS as usize + 1;
    pub const RECORD_TEXELS: usize = 2;

    /// Whether the look has any of these flags.
    #[inline(always)]
    pub fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }

    #[inline(always)]
    pub fn address(self) -> u32 {
        self.0 & Self::ADDRESS
    }

    #[inline(always)]
    pub fn flags(self) -> u32 {
        self.0 & !Self::ADDRESS
    }

    /// The address of the look's [`Effects`], if it has them.
    #[inline(always)]
    pub fn effects_address(self) -> u32 {
        self.address() + Self::RECORD_TEXELS as u32 + 1
    }

    /// The address of the look's [`Warp`], if it has one.
    #[inline(always)]
    pub fn warp_address(self) -> u32 {
        let effects_texels = (size_of::<Effects>() / size_of::<DataTexel>()) as u32;
        self.effects_address() + if self.has(Self::HAS_EFFECTS) { effects_texels } else { 0 }
    }

    /// For a look in a socket: the offset from its position to its root's feet.
    pub fn root_feet(self, table: &ArtTable) -> Option<DVec2> {
        let warp = self.warp(table).filter(|warp| warp.is_mounted != 0)?;
        Some(math::to_f64(warp.root_feet))
    }

    #[inline]
    fn warp(self, table: &ArtTable) -> Option<&Warp> {
        let is_warped =
            self.has(Self::HAS_RECORD) && table.get::<LookRecord>(self.address()).style.is_warped();
        is_warped.then(|| table.get(self.warp_address()))
    }

    pub fn lift(self, table: &ArtTable) -> f64 {
        let motion = || table.get::<Motion>(self.address() + Self::RECORD_TEXELS as u32);
        if self.has(Self::IS_LIFTED) { motion().lift.into() } else { 0.0 }
    }

    pub fn glows(self, table: &ArtTable) -> bool {
        self.has(Self::HAS_RECORD)
            && table.get::<LookRecord>(self.address()).style.art_and_glow >> Style::GLOW_AT != 0
    }

    /// The kinds of map that any of the look's frames has.
    pub fn maps(self, table: &ArtTable, templates: &TemplateTable) -> MapKinds {
        if self.has(Self::HAS_RECORD) {
            table.maps(table.get::<LookRecord>(self.address()).style.art())
        } else {
            templates.maps(self.address())
        }
    }

    /// The bounding box of the visible pixels of all the look's frames, relative to its position
    /// and before its lift.
    #[inline]
    pub fn bounds(self, table: &ArtTable, templates: &TemplateTable) -> Rect {
        if self.has(Self::HAS_RECORD) {
            self.record_bounds(table)
        } else {
            templates.bounds(self.address())
        }
    }

    #[inline]
    fn record_bounds(self, table: &ArtTable) -> Rect {
        let record = table.get::<LookRecord>(self.address());
        let anchor = (!self.has(Self::ON_PIVOTS)).then_some(record.anchor);
        let mut transform = match self.warp(table) {
            Some(warp) => Affine::from_columns(warp.transform),
            None => {
                let turn = math::rotation(f64::from(record.style.quarter_turns) * FRAC_PI_2);
                Affine { linear: turn, ..Affine::IDENTITY }
            }
        };
        transform.linear *= math::diagonal(math::to_f64(record.scale));
        table
            .header(record.style.art())
            .bounds(anchor, self.outline_border(table))
            .through(&transform)
    }

    /// As [`Extras::outline_border`].
    #[inline]
    fn outline_border(self, table: &ArtTable) -> u32 {
        let width = || table.get::<Effects>(self.effects_address()).outline_width;
        if self.has(Self::HAS_EFFECTS) { width().div_ceil(Extras::OUTLINE_STEPS).into() } else { 0 }
    }

    /// An upper bound on how far the top of the sprite is above the ground.
    #[inline]
    pub fn height_bound(self, table: &ArtTable) -> f64 {
        if !self.has(Self::HAS_RECORD) {
            return table.tallest();
        }
        if self.warp(table).is_some() || self.outline_border(table) > 1 {
            let bounds = self.record_bounds(table);
            let feet = self.root_feet(table).map_or(bounds.max.y, |feet| feet.y);
            return feet - bounds.min.y + self.lift(table);
        }
        let [across, down] = table.get::<LookRecord>(self.address()).scale;
        table.tallest() * f64::from(across.abs().max(down.abs())) + self.lift(table)
    }
}
