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
        #[doc = concat!("Returns the character after [`", stringify!($set), "`](Self::", stringify!($set), ").")]
        #[must_use]
        #[inline(always)]
        pub fn $with(mut self, $($name: $type),*) -> Self {
            self.$set($($name),*);
            self
        }
    )*};
}

/// A sprite in a [`CharactersLayer`](crate::CharactersLayer). It shows a tile or plays a clip, and
/// has its own position, transform and colours.
///
/// Making a character does not allocate. Setting a less common property, such as an outline or a
/// skew, takes one small allocation, which is reused after the character is dropped.
///
/// The position is stored as `f64`. Other numbers are stored as `f32` or in fixed steps, so a
/// getter may return a rounded value.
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
    // Unless a character's look has changed, a draw reads only the position and the stamp, so those
    // two lie side by side.
    pub(super) position: [f64; 2],
    pub(super) stamp: Stamp,
    details: Details,
}

impl Character {
    /// Makes a character that shows a tile, with its [anchor](Self::anchor) at the layer's origin.
    #[inline(always)]
    pub fn new(tile: Tile) -> Self {
        Self::showing(Playback::Still(tile))
    }

    /// The position of the character's [anchor](Self::anchor), in layer pixels. To stand a
    /// character on a cell, use [`GridLayer::cell_to_point`](crate::GridLayer::cell_to_point).
    ///
    /// A character that is [in a socket](Self::place_in) has its owner's position instead.
    #[inline(always)]
    pub fn position(&self) -> DVec2 {
        DVec2::new(self.position[0], self.position[1])
    }

    /// Sets the [position](Self::position).
    #[inline(always)]
    pub fn set_position(&mut self, position: impl Vec2Like) {
        self.position = math::components(position.into_glm());
    }

    /// Moves the character by adding `step`, in layer pixels, to its [position](Self::position).
    #[inline(always)]
    pub fn move_by(&mut self, step: impl Vec2Like) {
        let [x, y] = math::components(step.into_glm());
        self.position = [self.position[0] + x, self.position[1] + y];
    }

    /// How far above its position the character is drawn, in layer pixels. 0 by default.
    ///
    /// Use a lift for a jump, or to stand on raised ground. The character still sorts by its
    /// position, and its shadow stays on the ground.
    #[inline]
    pub fn lift(&self) -> f64 {
        self.details.appearance.lift().into()
    }

    /// Sets the [lift](Self::lift), which is rounded to a 16th of a pixel and clamped to about
    /// ±2048.
    #[inline]
    pub fn set_lift(&mut self, pixels: f64) {
        let steps = math::round(pixels * f64::from(Appearance::LIFT_STEPS)) as i16;
        // The look of a character with no lift has no texel to patch a lift into.
        if self.details.appearance.lift == 0 {
            self.reshape(|own| &mut own.lift, steps);
        } else {
            self.resize(|own| &mut own.lift, steps);
        }
    }

    /// The character's axis-aligned bounding box in layer pixels, at a time on the scene's clock.
    ///
    /// The box covers the whole picture, transparent pixels included, but not the outline or the
    /// shadow. It allows for the anchor, scale, skew, rotation, flip, lift and socket.
    pub fn bounds(&self, now: f64) -> Rect {
        self.pose(now).bounds(now).moved(self.position())
    }

    /// The point of the picture that is placed at the character's position, as fractions of the
    /// picture's size from its top left. The character scales and rotates about this point.
    ///
    /// Until you set an anchor, each frame of a sprite sheet uses its own pivot, and any other
    /// picture uses `[0.5, 1.0]`, the middle of its bottom edge. For a clip whose frames have
    /// different pivots, this method returns `[0.5, 1.0]`.
    #[inline]
    pub fn anchor(&self) -> DVec2 {
        let stance = self.details.playback.stance().unwrap_or(Stance::PLAIN);
        math::to_f64(self.details.appearance.anchor_in(stance))
    }

    /// Sets the [anchor](Self::anchor), which then overrides the frames' pivots.
    #[inline(always)]
    pub fn set_anchor(&mut self, anchor: impl Vec2Like) {
        let own = &mut self.details.appearance;
        let anchor = math::to_f32(anchor.into_glm());
        if own.own_anchor() != Some(anchor) {
            own.anchor = anchor;
            own.flags |= Appearance::OWN_ANCHOR;
            self.stamp = Stamp::wiped();
        }
    }

    /// The character's scale about its anchor, on each axis. 1 by default.
    #[inline]
    pub fn scale(&self) -> DVec2 {
        math::to_f64(self.details.appearance.scale)
    }

    /// Sets the [scale](Self::scale).
    #[inline]
    pub fn set_scale(&mut self, scale: impl PerAxis) {
        self.resize(|own| &mut own.scale, math::to_f32(scale.into_axes()));
    }

    /// The character's rotation about its anchor, in radians clockwise. 0 by default.
    pub fn rotation(&self) -> f64 {
        self.details.appearance.rotation.into()
    }

    /// Sets the [rotation](Self::rotation).
    #[inline(always)]
    pub fn set_rotation(&mut self, radians: f64) {
        // The reach at any angle but 0 allows for every angle, so it need not be measured again.
        if self.details.appearance.rotation == 0.0 {
            self.resize(|own| &mut own.rotation, radians as f32);
        } else {
            self.restyle(|own| &mut own.rotation, radians as f32);
        }
    }

    /// The character's skew about its anchor, as two angles in radians. The skew applies after the
    /// scale and before the rotation. Zero by default.
    ///
    /// A positive `x` leans the top of the picture to the right, and keeps its height. A positive
    /// `y` lowers the right side, and keeps its width. Both turn an edge clockwise.
    pub fn skew(&self) -> DVec2 {
        math::to_f64(self.details.extras.skew)
    }

    /// Sets the [skew](Self::skew).
    #[inline]
    pub fn set_skew(&mut self, radians: impl Vec2Like) {
        self.set_extra(|own| &mut own.skew, math::to_f32(radians.into_glm()));
    }

    /// How the character's picture is flipped, on top of any flip that the tile has. [`Flip::NONE`]
    /// by default.
    ///
    /// The picture is flipped within its own rectangle. A frame's pivot is flipped with it, but an
    /// anchor that you have [set](Self::set_anchor) is not.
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

    /// A colour that multiplies the character's picture. White by default.
    pub fn tint(&self) -> Color {
        self.details.appearance.tint
    }

    /// Sets the [tint](Self::tint).
    #[inline]
    pub fn set_tint(&mut self, tint: Color) {
        self.restyle(|own| &mut own.tint, tint);
    }

    /// The character's opacity, from 0 to 1. 1 by default.
    pub fn opacity(&self) -> f64 {
        self.details.appearance.opacity.into()
    }

    /// Sets the [opacity](Self::opacity).
    #[inline]
    pub fn set_opacity(&mut self, opacity: f64) {
        self.restyle(|own| &mut own.opacity, opacity as f32);
    }

    /// The colour that the character is blended towards after its tint, and the amount of that
    /// blend. The amount is from 0 to 1, and is 0 by default.
    pub fn flash(&self) -> (Color, f64) {
        let flash = self.details.appearance.flash;
        (Color { a: 255, ..flash }, f64::from(flash.a) / 255.0)
    }

    /// Sets the [flash](Self::flash), for example to turn the character white when it is hit.
    /// Unlike a tint, a flash can lighten the picture. `amount` is multiplied by the colour's
    /// alpha.
    #[inline]
    pub fn set_flash(&mut self, color: Color, amount: f64) {
        let amount = (amount.clamp(0.0, 1.0) * f64::from(color.a) + 0.5) as u8;
        self.restyle(|own| &mut own.flash, Color { a: amount, ..color });
    }

    /// How much of the character's colour is emissive, from 0 to 1. 0 by default.
    ///
    /// That share of the colour stays bright in the dark, and is spread by
    /// [`Bloom::of_glow`](crate::effects::Bloom::of_glow).
    pub fn glow(&self) -> f64 {
        f64::from(self.details.appearance.glow) / Appearance::GLOW_STEPS
    }

    /// Sets the [glow](Self::glow), which is rounded to a hundredth.
    #[inline]
    pub fn set_glow(&mut self, amount: f64) {
        let steps = (amount.clamp(0.0, 1.0) * Appearance::GLOW_STEPS + 0.5) as u8;
        // The look of a character with no glow lacks the flag by which a draw finds glowing ones.
        if self.details.appearance.glow == 0 {
            self.reshape(|own| &mut own.glow, steps);
        } else {
            self.restyle(|own| &mut own.glow, steps);
        }
    }

    /// Whether the character is blended additively, as a flame is. False by default.
    ///
    /// An additive character adds its colour to what is behind it, instead of covering that. It is
    /// sorted like any other character, and casts no shadow.
    ///
    /// If the layer's [blend mode](crate::Layer::blend) is not `Normal`, that mode applies instead.
    pub fn is_additive(&self) -> bool {
        self.details.extras.is_additive
    }

    /// Sets whether the character [is additive](Self::is_additive).
    #[inline]
    pub fn set_additive(&mut self, is_additive: bool) {
        self.set_extra(|own| &mut own.is_additive, is_additive);
    }

    /// The colour of the outline around the character's visible pixels. `None` by default.
    pub fn outline(&self) -> Option<Color> {
        Some(self.details.extras.outline).filter(|color| color.a > 0)
    }

    /// Sets the colour of the [outline](Self::outline). Pass `None` to remove the outline.
    ///
    /// The colour's alpha is ignored: the outline is as opaque as the character. The character's
    /// flash and the colour of its tint do not affect the outline.
    #[inline]
    pub fn set_outline(&mut self, color: impl Into<Option<Color>>) {
        let color = color.into().map_or(Color::TRANSPARENT, |color| Color { a: 255, ..color });
        self.set_extra(|own| &mut own.outline, color);
    }

    /// The width of the [outline](Self::outline), in pixels of the character's picture. 1 by
    /// default.
    pub fn outline_width(&self) -> f64 {
        f64::from(self.details.extras.outline_width) / f64::from(Extras::OUTLINE_STEPS)
    }

    /// Sets the [outline's width](Self::outline_width), which is rounded to a 256th of a pixel and
    /// clamped to the range 0 to 255.
    #[inline]
    pub fn set_outline_width(&mut self, pixels: f64) {
        let steps = pixels.clamp(0.0, 255.0) * f64::from(Extras::OUTLINE_STEPS) + 0.5;
        self.set_extra(|own| &mut own.outline_width, steps as u16);
    }

    /// The row of [the layer's palettes](crate::CharactersLayer::set_palettes) that recolours the
    /// character. With 0, the default, or a row that does not exist, the character keeps its
    /// original colours.
    pub fn palette(&self) -> u8 {
        self.details.extras.palette
    }

    /// Sets the [palette](Self::palette).
    #[inline]
    pub fn set_palette(&mut self, row: u8) {
        self.set_extra(|own| &mut own.palette, row);
    }

    /// The number that [the layer's shader](crate::Layer::shader) receives as `value` for this
    /// character. 0 by default.
    pub fn shader_value(&self) -> f64 {
        self.details.extras.shader_value.into()
    }

    /// Sets the [shader value](Self::shader_value).
    #[inline]
    pub fn set_shader_value(&mut self, value: f64) {
        self.set_extra(|own| &mut own.shader_value, value as f32);
    }

    /// The four numbers that [the layer's shader](crate::Layer::shader) receives as `params` for
    /// this character. Zeros by default.
    pub fn shader_params(&self) -> DVec4 {
        self.details.extras.shader_params.map(f64::from).into()
    }

    /// Sets the [shader parameters](Self::shader_params).
    #[inline]
    pub fn set_shader_params(&mut self, params: impl Into<DVec4>) {
        self.set_extra(|own| &mut own.shader_params, params.into().cast::<f32>().into());
    }

    /// Whether the character is drawn. True by default.
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.details.appearance.has(Appearance::VISIBLE)
    }

    /// Shows or hides the character.
    #[inline]
    pub fn set_visible(&mut self, visible: bool) {
        self.set_flag(Appearance::VISIBLE, visible);
    }

    /// The character's depth for sorting. 0 by default.
    ///
    /// Under [`Sort::Z`](crate::Sort::Z), the character with the greater `z` is in front. Under
    /// [`Sort::Feet`](crate::Sort::Feet), `z` is an offset in layer pixels that is added to the y
    /// of the character's feet.
    #[inline]
    pub fn z(&self) -> f64 {
        self.details.z.into()
    }

    /// Sets [`z`](Self::z).
    #[inline]
    pub fn set_z(&mut self, z: f64) {
        self.details.z = z as f32;
    }

    /// Whether [`Sort::Feet`](crate::Sort::Feet) sorts the character by its position, rather than
    /// by the bottom of its picture. False by default.
    #[inline]
    pub fn sorts_by_position(&self) -> bool {
        self.details.appearance.has(Appearance::SORTS_BY_POSITION)
    }

    /// Sets whether the character [sorts by its position](Self::sorts_by_position).
    #[inline]
    pub fn set_sorts_by_position(&mut self, sorts: bool) {
        self.set_flag(Appearance::SORTS_BY_POSITION, sorts);
    }

    /// Whether the character casts a shadow when its layer has [shadows](crate::Shadows). True by
    /// default.
    #[inline]
    pub fn casts_shadow(&self) -> bool {
        self.details.appearance.has(Appearance::CASTS_SHADOW)
    }

    /// Sets whether the character [casts a shadow](Self::casts_shadow).
    #[inline]
    pub fn set_casts_shadow(&mut self, casts: bool) {
        self.set_flag(Appearance::CASTS_SHADOW, casts);
    }

    /// Whether a camera that [snaps](crate::Camera::snaps) moves the character onto a whole pixel.
    /// True by default.
    ///
    /// Turn this off for pieces of scenery that lie edge to edge, since snapping each piece
    /// separately can open gaps between them at some zooms.
    #[inline]
    pub fn snaps(&self) -> bool {
        self.details.appearance.has(Appearance::SNAPS)
    }

    /// Sets whether the character [snaps](Self::snaps).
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

    /// Replaces this character with `other`, and keeps as much of the stamp as the setters would.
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

    /// How far below the character's position its feet are for sorting, at time 0.
    #[cfg(feature = "tiled-core")]
    pub(crate) fn drop_to_feet(&self) -> f64 {
        self.pose(0.0).drop_to_feet()
    }

    /// The character's *reach*: an upper bound on how far from its position it is drawn, on either
    /// axis and in any frame. NaN if the character is hidden.
    #[inline(always)]
    pub(super) fn reach(&self) -> f64 {
        self.stamp.reach(|| self.details.reach()).into()
    }

    /// Sets a field that a renderer can patch, and that does not affect the reach.
    #[inline(always)]
    fn restyle<T: PartialEq>(&mut self, field: impl Fn(&mut Appearance) -> &mut T, value: T) {
        if self.details.appearance.set(field, value) {
            self.stamp.mark_restyled();
        }
    }

    /// Sets a field that a renderer can patch, and that affects the reach.
    #[inline(always)]
    fn resize<T: PartialEq>(&mut self, field: impl Fn(&mut Appearance) -> &mut T, value: T) {
        if self.details.appearance.set(field, value) {
            self.stamp.mark_resized();
        }
    }

    /// Sets a field that a renderer cannot patch, so the look must be worked out again.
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
