use std::fmt;

use nalgebra_glm::{DVec2, DVec4};

use super::details::{Appearance, Details};
use super::extras::{BoxedExtras, Change, Extras};
use super::playback::Playback;
use super::pose::Pose;
use super::stamp::Stamp;
use crate::art::{Flip, Stance, Tile};
use crate::base::{Color, PerAxis, Rect, Vec2Like, math};
use crate::layer::store::Store;

/// Declares the builder that goes with each setter.
macro_rules! builders {
    ($($with:ident => $set:ident($($name:ident: $type:ty),*);)*) => {$(
        #[doc = concat!("The character, after [`", stringify!($set), "`](Self::", stringify!($set), ").")]
        #[must_use]
        #[inline(always)]
        pub fn $with(mut self, $($name: $type),*) -> Self {
            self.$set($($name),*);
            self
        }
    )*};
}

/// A sprite in a [`CharactersLayer`](crate::CharactersLayer): a tile or a clip, and how it is
/// placed.
///
/// Making one allocates nothing. Rare things, such as an outline, take a small box, which is used again once the
/// character is dropped. Its position has double precision; its other numbers have single.
///
/// ```
/// use multiplane::{Character, Color, Flip};
///
/// # let tile = multiplane::Tileset::collection([multiplane::Image::from_rgba([1, 1], [0; 4])?]).tile(0)?;
/// let mut slime = Character::new(tile).with_position([40.0, 96.0]).with_tag(7);
/// slime.move_by([-0.5, 0.0]);
/// slime.set_flip(Flip::HORIZONTAL);
/// slime.set_flash(Color::WHITE, 0.8);
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone)]
#[repr(C)]
pub struct Character {
    // A draw reads only the first two of one that has not changed its look, so they lie side by side.
    pub(super) position: [f64; 2],
    pub(super) stamp: Stamp,
    details: Details,
}

impl Character {
    /// A character with its [anchor](Self::anchor) at the layer's origin.
    #[inline(always)]
    pub fn new(tile: Tile) -> Self {
        Self::showing(Playback::Still(tile))
    }

    /// Where its anchor is, in the layer's pixels. For cells, see
    /// [`GridLayer::cell_to_point`](crate::GridLayer::cell_to_point).
    ///
    /// One that is [in a socket](Self::place_in) has its owner's position instead.
    #[inline(always)]
    pub fn position(&self) -> DVec2 {
        DVec2::new(self.position[0], self.position[1])
    }

    /// Sets the [position](Self::position).
    #[inline(always)]
    pub fn set_position(&mut self, position: impl Vec2Like) {
        self.position = math::components(position.into_glm());
    }

    /// Adds to the [position](Self::position).
    #[inline(always)]
    pub fn move_by(&mut self, step: impl Vec2Like) {
        let [x, y] = math::components(step.into_glm());
        self.position = [self.position[0] + x, self.position[1] + y];
    }

    /// How many pixels higher than its position it is drawn, as on a terrace or in a jump. Its
    /// place in the sort and its shadow stay where they were. 0 by default.
    #[inline]
    pub fn lift(&self) -> f64 {
        self.details.appearance.lift().into()
    }

    /// Sets the [lift](Self::lift), which is kept to a 16th of a pixel and within ±2047.
    #[inline]
    pub fn set_lift(&mut self, pixels: f64) {
        let steps = math::round(pixels * f64::from(Appearance::LIFT_STEPS)) as i16;
        // The look of a character that is not lifted has no place for a lift.
        if self.details.appearance.lift == 0 {
            self.reshape(|own| &mut own.lift, steps);
        } else {
            self.resize(|own| &mut own.lift, steps);
        }
    }

    /// The upright box around its picture, transparent pixels too, at a time on the scene's clock.
    /// It is in the layer's pixels, and follows its anchor, scale, skew, rotation, flip, lift and socket.
    pub fn bounds(&self, now: f64) -> Rect {
        self.pose(now).bounds(now).moved(self.position())
    }

    /// The point of its picture that is at its position, and that it scales and rotates about, as
    /// fractions from the top left.
    ///
    /// Until one is set, each frame of a sprite sheet stands on its own pivot, and
    /// any other picture on `[0.5, 1.0]`. While a clip's pivots differ, this gives the latter.
    #[inline]
    pub fn anchor(&self) -> DVec2 {
        let stance = self.details.playback.stance().unwrap_or(Stance::PLAIN);
        math::to_f64(self.details.appearance.anchor_in(stance))
    }

    /// Sets the [anchor](Self::anchor).
    #[inline(always)]
    pub fn set_anchor(&mut self, anchor: impl Vec2Like) {
        let (own, anchor) = (&mut self.details.appearance, math::to_f32(anchor.into_glm()));
        if own.own_anchor() != Some(anchor) {
            own.anchor = anchor;
            own.flags |= Appearance::OWN_ANCHOR;
            self.stamp = Stamp::wiped();
        }
    }

    /// Layer pixels to one of its own. 1 by default.
    #[inline]
    pub fn scale(&self) -> DVec2 {
        math::to_f64(self.details.appearance.scale)
    }

    /// Sets the [scale](Self::scale).
    #[inline]
    pub fn set_scale(&mut self, scale: impl PerAxis) {
        self.resize(|own| &mut own.scale, math::to_f32(scale.into_axes()));
    }

    /// How far it is turned clockwise, in radians.
    pub fn rotation(&self) -> f64 {
        self.details.appearance.rotation.into()
    }

    /// Sets the [rotation](Self::rotation).
    #[inline(always)]
    pub fn set_rotation(&mut self, radians: f64) {
        // Its reach at any angle but 0 is enough for them all.
        if self.details.appearance.rotation == 0.0 {
            self.resize(|own| &mut own.rotation, radians as f32);
        } else {
            self.restyle(|own| &mut own.rotation, radians as f32);
        }
    }

    /// How far it is slanted about its anchor, in radians, after its scale and before its rotation. Zeros by default.
    ///
    /// `x` leans its top to the right, and keeps its height. `y` lowers its right side, and keeps its width. Both turn an
    /// edge clockwise.
    pub fn skew(&self) -> DVec2 {
        math::to_f64(self.details.extras.skew)
    }

    /// Sets the [skew](Self::skew).
    #[inline]
    pub fn set_skew(&mut self, radians: impl Vec2Like) {
        self.set_extra(|own| &mut own.skew, math::to_f32(radians.into_glm()));
    }

    /// How its picture is flipped within its box, on top of any flip of the tile.
    #[inline]
    pub fn flip(&self) -> Flip {
        self.details.appearance.flip()
    }

    /// Sets the [flip](Self::flip).
    #[inline]
    pub fn set_flip(&mut self, flip: Flip) {
        let flags = self.details.appearance.flags & !Appearance::FLIP | flip.bits();
        self.reshape(|own| &mut own.flags, flags);
    }

    /// A colour that multiplies it. White by default.
    pub fn tint(&self) -> Color {
        self.details.appearance.tint
    }

    /// Sets the [tint](Self::tint).
    #[inline]
    pub fn set_tint(&mut self, tint: Color) {
        self.restyle(|own| &mut own.tint, tint);
    }

    /// From 0 to 1, the default.
    pub fn opacity(&self) -> f64 {
        self.details.appearance.opacity.into()
    }

    /// Sets the [opacity](Self::opacity).
    #[inline]
    pub fn set_opacity(&mut self, opacity: f64) {
        self.restyle(|own| &mut own.opacity, opacity as f32);
    }

    /// A colour that it is faded towards after its tint, and how far, from 0 to 1.
    pub fn flash(&self) -> (Color, f64) {
        let flash = self.details.appearance.flash;
        (Color { a: 255, ..flash }, f64::from(flash.a) / 255.0)
    }

    /// Sets the [flash](Self::flash). Unlike a tint, it can lighten. The colour's alpha scales the
    /// amount.
    #[inline]
    pub fn set_flash(&mut self, color: Color, amount: f64) {
        let amount = (amount.clamp(0.0, 1.0) * f64::from(color.a) + 0.5) as u8;
        self.restyle(|own| &mut own.flash, Color { a: amount, ..color });
    }

    /// The share of its colour that is its own light, which the dark leaves alone and
    /// [a bloom of what glows](crate::effects::Bloom::of_glow) spreads. From 0, the default, to 1.
    pub fn glow(&self) -> f64 {
        f64::from(self.details.appearance.glow) / Appearance::GLOW_STEPS
    }

    /// Sets the [glow](Self::glow), which is kept to a hundredth.
    #[inline]
    pub fn set_glow(&mut self, amount: f64) {
        let steps = (amount.clamp(0.0, 1.0) * Appearance::GLOW_STEPS + 0.5) as u8;
        // The look of a character that does not glow lacks the flag by which a draw finds those that do.
        if self.details.appearance.glow == 0 {
            self.reshape(|own| &mut own.glow, steps);
        } else {
            self.restyle(|own| &mut own.glow, steps);
        }
    }

    /// Whether it adds its colour to what is behind it, as a flame does, and hides nothing. It keeps its place in the
    /// sort, and casts no shadow. Off by default.
    ///
    /// In a layer whose [blend mode](crate::Layer::blend) is not `Normal`, it is blended as the others are.
    pub fn is_additive(&self) -> bool {
        self.details.extras.is_additive
    }

    /// Sets whether it [is additive](Self::is_additive).
    #[inline]
    pub fn set_additive(&mut self, is_additive: bool) {
        self.set_extra(|own| &mut own.is_additive, is_additive);
    }

    /// The colour of a line around its paint. None by default.
    pub fn outline(&self) -> Option<Color> {
        Some(self.details.extras.outline).filter(|color| color.a > 0)
    }

    /// Sets the [outline](Self::outline), or given `None` removes it. It is as opaque as the character,
    /// whatever the colour's alpha, and takes neither its tint nor its flash.
    #[inline]
    pub fn set_outline(&mut self, color: impl Into<Option<Color>>) {
        let color = color.into().map_or(Color::TRANSPARENT, |color| Color { a: 255, ..color });
        self.set_extra(|own| &mut own.outline, color);
    }

    /// How wide its [outline](Self::outline) is, in its own pixels. 1 by default.
    pub fn outline_width(&self) -> f64 {
        f64::from(self.details.extras.outline_width) / f64::from(Extras::OUTLINE_STEPS)
    }

    /// Sets the [outline's width](Self::outline_width), which is kept to a 256th of a pixel and within 0 to 255.
    #[inline]
    pub fn set_outline_width(&mut self, pixels: f64) {
        let steps = pixels.clamp(0.0, 255.0) * f64::from(Extras::OUTLINE_STEPS) + 0.5;
        self.set_extra(|own| &mut own.outline_width, steps as u16);
    }

    /// The row of [its layer's palettes](crate::CharactersLayer::set_palettes) that it is coloured by.
    /// With 0, the default, or a row that is not there, it is as painted.
    pub fn palette(&self) -> u8 {
        self.details.extras.palette
    }

    /// Sets the [palette](Self::palette).
    #[inline]
    pub fn set_palette(&mut self, row: u8) {
        self.set_extra(|own| &mut own.palette, row);
    }

    /// What [its layer's shader](crate::Layer::shader) gets as `value`. 0 by default.
    pub fn shader_value(&self) -> f64 {
        self.details.extras.shader_value.into()
    }

    /// Sets the [shader value](Self::shader_value).
    #[inline]
    pub fn set_shader_value(&mut self, value: f64) {
        self.set_extra(|own| &mut own.shader_value, value as f32);
    }

    /// What [its layer's shader](crate::Layer::shader) gets as `params`. Zeros by default.
    pub fn shader_params(&self) -> DVec4 {
        self.details.extras.shader_params.map(f64::from).into()
    }

    /// Sets the [shader parameters](Self::shader_params).
    #[inline]
    pub fn set_shader_params(&mut self, params: impl Into<DVec4>) {
        self.set_extra(|own| &mut own.shader_params, params.into().cast::<f32>().into());
    }

    /// Whether it is drawn at all.
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.details.appearance.has(Appearance::VISIBLE)
    }

    /// Shows or hides it.
    #[inline]
    pub fn set_visible(&mut self, visible: bool) {
        self.set_flag(Appearance::VISIBLE, visible);
    }

    /// Its place under [`Sort::Z`](crate::Sort::Z). Under [`Sort::Feet`](crate::Sort::Feet), an
    /// offset in pixels that is added to the y of its feet. 0 by default.
    #[inline]
    pub fn z(&self) -> f64 {
        self.details.z.into()
    }

    /// Sets [`z`](Self::z).
    #[inline]
    pub fn set_z(&mut self, z: f64) {
        self.details.z = z as f32;
    }

    /// Whether [`Sort::Feet`](crate::Sort::Feet) takes its position for its feet, whatever its
    /// anchor and size. Off by default.
    #[inline]
    pub fn sorts_by_position(&self) -> bool {
        self.details.appearance.has(Appearance::SORTS_BY_POSITION)
    }

    /// Sets whether it [sorts by its position](Self::sorts_by_position).
    #[inline]
    pub fn set_sorts_by_position(&mut self, sorts: bool) {
        self.set_flag(Appearance::SORTS_BY_POSITION, sorts);
    }

    /// Whether it has a shadow when its layer has [shadows](crate::Shadows), as it does by default.
    #[inline]
    pub fn casts_shadow(&self) -> bool {
        self.details.appearance.has(Appearance::CASTS_SHADOW)
    }

    /// Sets whether it [casts a shadow](Self::casts_shadow).
    #[inline]
    pub fn set_casts_shadow(&mut self, casts: bool) {
        self.set_flag(Appearance::CASTS_SHADOW, casts);
    }

    /// Whether a camera that [snaps](crate::Camera::snaps) moves it onto a whole pixel, as it does
    /// by default. Turn it off for pieces of scenery that must stay joined at any zoom.
    #[inline]
    pub fn snaps(&self) -> bool {
        self.details.appearance.has(Appearance::SNAPS)
    }

    /// Sets whether it [snaps](Self::snaps).
    #[inline]
    pub fn set_snaps(&mut self, snaps: bool) {
        self.set_flag(Appearance::SNAPS, snaps);
    }

    /// A number for the game's own use, such as an entity's id. 0 by default.
    pub fn tag(&self) -> u64 {
        self.details.tag
    }

    /// Sets the [tag](Self::tag).
    #[inline]
    pub fn set_tag(&mut self, tag: u64) {
        self.details.tag = tag;
    }

    builders! {
        with_position => set_position(position: impl Vec2Like);
        with_lift => set_lift(pixels: f64);
        with_anchor => set_anchor(anchor: impl Vec2Like);
        with_scale => set_scale(scale: impl PerAxis);
        with_rotation => set_rotation(radians: f64);
        with_skew => set_skew(radians: impl Vec2Like);
        with_flip => set_flip(flip: Flip);
        with_tint => set_tint(tint: Color);
        with_opacity => set_opacity(opacity: f64);
        with_flash => set_flash(color: Color, amount: f64);
        with_glow => set_glow(amount: f64);
        with_additive => set_additive(is_additive: bool);
        with_outline => set_outline(color: impl Into<Option<Color>>);
        with_outline_width => set_outline_width(pixels: f64);
        with_palette => set_palette(row: u8);
        with_shader_value => set_shader_value(value: f64);
        with_shader_params => set_shader_params(params: impl Into<DVec4>);
        with_visible => set_visible(visible: bool);
        with_z => set_z(z: f64);
        with_sorts_by_position => set_sorts_by_position(sorts: bool);
        with_casts_shadow => set_casts_shadow(casts: bool);
        with_snaps => set_snaps(snaps: bool);
        with_tag => set_tag(tag: u64);
    }

    #[inline(always)]
    pub(super) fn showing(playback: Playback) -> Self {
        let extras = BoxedExtras::default();
        let details = Details { z: 0.0, appearance: Appearance::plain(), playback, extras, tag: 0 };
        Self { position: [0.0; 2], stamp: Stamp::wiped(), details }
    }

    #[inline(always)]
    pub(super) fn details(&self) -> &Details {
        &self.details
    }

    #[inline]
    pub(super) fn set_playback(&mut self, playback: Playback) {
        if !self.details.playback.is_identical(&playback) {
            self.details.playback = playback;
            self.stamp = Stamp::wiped();
        }
    }

    /// Takes on all of another, but keeps as much of its stamp as the setters would.
    #[inline(always)]
    pub(super) fn overwrite(&mut self, other: Self) {
        let Details { z, appearance, playback, extras, tag } = other.details;
        let own = &mut self.details;
        self.position = other.position;
        own.z = z;
        own.tag = tag;
        if !own.playback.is_identical(&playback) || !own.appearance.has_shape_of(&appearance) {
            (own.playback, own.appearance) = (playback, appearance);
            self.stamp = Stamp::wiped();
        } else if !own.appearance.has_style_of(&appearance) {
            own.appearance = appearance;
            self.stamp.mark_resized();
        }
        if own.extras.get().is_some() || extras.get().is_some() {
            self.set_extras(&extras);
        }
    }

    pub(super) fn pose(&self, now: f64) -> Pose<'_> {
        Pose::new(&self.details, now)
    }

    /// How far below its position the line is that it sorts by, at the start of the scene's clock.
    #[cfg(feature = "tiled-core")]
    pub(crate) fn drop_to_feet(&self) -> f64 {
        self.pose(0.0).drop_to_feet()
    }

    /// A bound on how far from its position it is drawn, on either axis and at any time. It is NaN if it is hidden.
    #[inline(always)]
    pub(super) fn reach(&self) -> f64 {
        self.stamp.reach(|| self.details.reach()).into()
    }

    /// Sets a field that a renderer can patch, and that leaves its reach as it is.
    #[inline(always)]
    fn restyle<T: PartialEq>(&mut self, field: impl Fn(&mut Appearance) -> &mut T, value: T) {
        if self.details.appearance.set(field, value) {
            self.stamp.mark_restyled();
        }
    }

    /// Sets a field that a renderer can patch.
    #[inline(always)]
    fn resize<T: PartialEq>(&mut self, field: impl Fn(&mut Appearance) -> &mut T, value: T) {
        if self.details.appearance.set(field, value) {
            self.stamp.mark_resized();
        }
    }

    /// Sets any field.
    #[inline(always)]
    fn reshape<T: PartialEq>(&mut self, field: impl Fn(&mut Appearance) -> &mut T, value: T) {
        if self.details.appearance.set(field, value) {
            self.stamp = Stamp::wiped();
        }
    }

    #[inline(always)]
    pub(super) fn set_extra<T: PartialEq + Copy>(
        &mut self,
        field: impl Fn(&mut Extras) -> &mut T,
        value: T,
    ) {
        let mut extras = *self.details.extras;
        if std::mem::replace(field(&mut extras), value) != value {
            self.set_extras(&extras);
        }
    }

    #[inline(always)]
    fn set_extras(&mut self, extras: &Extras) {
        match self.details.extras.set(extras) {
            Change::None => {}
            Change::Style => self.stamp.mark_resized(),
            Change::Shape => self.stamp = Stamp::wiped(),
        }
    }

    #[inline]
    fn set_flag(&mut self, flag: u8, is_on: bool) {
        let flags = self.details.appearance.flags & !flag | if is_on { flag } else { 0 };
        self.reshape(|own| &mut own.flags, flags);
    }
}

impl PartialEq for Character {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position && self.details == other.details
    }
}

impl fmt::Debug for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { z, appearance, playback, extras, tag } = &self.details;
        f.debug_struct("Character")
            .field("position", &self.position)
            .field("z", z)
            .field("playback", playback)
            .field("appearance", appearance)
            .field("extras", &extras.get())
            .field("tag", tag)
            .finish()
    }
}

pub(super) type CharacterStore = Store<Character>;
