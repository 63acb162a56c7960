use std::borrow::Cow;

use nalgebra_glm::DVec2;

use super::playback::Playback;
use super::pose::{Appearance, SpriteFlags, footing};
use crate::art::{Clip, Flip, Tile};
use crate::base::math::{self, Affine};
use crate::base::{Color, PerAxis, Rect};
use crate::layer::store::Store;

/// Declares the builder that goes with each setter.
macro_rules! builders {
    ($($with:ident => $set:ident($($name:ident: $type:ty),*);)*) => {$(
        #[doc = concat!("The character, after [`", stringify!($set), "`](Self::", stringify!($set), ").")]
        #[must_use]
        #[inline]
        pub fn $with(mut self, $($name: $type),*) -> Self {
            self.$set($($name),*);
            self
        }
    )*};
}

/// A sprite in a [`CharactersLayer`](crate::CharactersLayer): a tile or a clip, and how it is
/// placed.
///
/// Making one allocates nothing. Its position has double precision; its other numbers have single.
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
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub struct Character {
    // A crowd is walked through twice a frame, so every byte here costs time. All that is read of a
    // plain character comes first, so as to lie in few cache lines.
    pub(super) playback: Playback,
    position: DVec2,
    z: f32,
    pub(super) pose: SpriteFlags,
    pub(super) appearance: Appearance,
    tag: u64,
    shader_value: f32,
    /// Red, green, blue and the row of the palettes, from the lowest byte. As separate bytes they would be copied
    /// through the stack by every builder.
    outline_and_palette: u32,
}

impl Character {
    /// A character with its [anchor](Self::anchor) at the layer's origin.
    #[inline]
    pub fn new(tile: Tile) -> Self {
        let plain = (Appearance::PLAIN.anchor, SpriteFlags::PLAIN);
        let (anchor, pose) = tile.stance_if_any().map_or(plain, |stance| {
            footing(Some(stance), stance.pixel_size != 1.0, SpriteFlags::PLAIN, Appearance::PLAIN)
        });
        Self {
            position: DVec2::zeros(),
            playback: Playback::Still(tile),
            tag: 0,
            shader_value: 0.0,
            outline_and_palette: 0,
            z: 0.0,
            pose,
            appearance: Appearance { anchor, ..Appearance::PLAIN },
        }
    }

    /// Where its anchor is, in the layer's pixels. For cells, see
    /// [`GridLayer::cell_to_point`](crate::GridLayer::cell_to_point).
    #[inline]
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// Sets the [position](Self::position).
    #[inline]
    pub fn set_position(&mut self, position: impl Into<DVec2>) {
        self.position = position.into();
    }

    /// Adds to the [position](Self::position).
    #[inline]
    pub fn move_by(&mut self, step: impl Into<DVec2>) {
        self.position += step.into();
    }

    /// How many pixels higher than its position it is drawn, as on a terrace or in a jump. Its
    /// place in the sort and its shadow stay where they were. 0 by default.
    #[inline]
    pub fn lift(&self) -> f64 {
        self.pose.lift()
    }

    /// Sets the [lift](Self::lift), which is kept to a 16th of a pixel and within ±2047.
    #[inline]
    pub fn set_lift(&mut self, pixels: f64) {
        self.pose.set_lift(pixels);
    }

    /// The upright box around its picture, transparent pixels too, at a time on the scene's clock.
    /// It is in the layer's pixels, and follows its anchor, scale, rotation, flip and lift.
    pub fn bounds(&self, now: f64) -> Rect {
        self.bounds_from_position(now).moved(self.position)
    }

    /// The point of its picture that is at its position, and that it scales and rotates about, as
    /// fractions from the top left.
    ///
    /// Until one is set, each frame of a sprite sheet stands on its own pivot, and
    /// any other picture on `[0.5, 1.0]`. While a clip's pivots differ, this gives the latter.
    #[inline]
    pub fn anchor(&self) -> DVec2 {
        math::to_f64(self.appearance.anchor)
    }

    /// Sets the [anchor](Self::anchor).
    #[inline]
    pub fn set_anchor(&mut self, anchor: impl Into<DVec2>) {
        self.appearance.anchor = math::to_f32(anchor.into());
        self.ignore_pivots();
        self.update_pose();
    }

    /// Layer pixels to one of its own. 1 by default.
    #[inline]
    pub fn scale(&self) -> DVec2 {
        math::to_f64(self.appearance.scale)
    }

    /// Sets the [scale](Self::scale).
    #[inline]
    pub fn set_scale(&mut self, scale: impl Into<PerAxis>) {
        self.appearance.scale = math::to_f32(scale.into().0);
        self.update_pose();
    }

    /// How far it is turned clockwise, in radians.
    pub fn rotation(&self) -> f64 {
        self.appearance.rotation.into()
    }

    /// Sets the [rotation](Self::rotation).
    #[inline]
    pub fn set_rotation(&mut self, radians: f64) {
        self.appearance.rotation = radians as f32;
        self.update_pose();
    }

    /// How its picture is flipped within its box, on top of any flip of the tile.
    #[inline]
    pub fn flip(&self) -> Flip {
        self.pose.flip()
    }

    /// Sets the [flip](Self::flip).
    #[inline]
    pub fn set_flip(&mut self, flip: Flip) {
        self.pose.set_flip(flip);
        if !self.pose.has(SpriteFlags::OWN_ANCHOR) {
            self.take_stance();
        }
    }

    /// A colour that multiplies it. White by default.
    pub fn tint(&self) -> Color {
        self.appearance.tint
    }

    /// Sets the [tint](Self::tint).
    #[inline]
    pub fn set_tint(&mut self, tint: Color) {
        self.appearance.tint = tint;
        self.update_pose();
    }

    /// From 0 to 1, the default.
    pub fn opacity(&self) -> f64 {
        self.appearance.opacity.into()
    }

    /// Sets the [opacity](Self::opacity).
    #[inline]
    pub fn set_opacity(&mut self, opacity: f64) {
        self.appearance.opacity = opacity as f32;
        self.update_pose();
    }

    /// A colour that it is faded towards after its tint, and how far, from 0 to 1.
    pub fn flash(&self) -> (Color, f64) {
        (Color { a: 255, ..self.appearance.flash }, f64::from(self.appearance.flash.a) / 255.0)
    }

    /// Sets the [flash](Self::flash). Unlike a tint, it can lighten. The colour's alpha scales the
    /// amount.
    #[inline]
    pub fn set_flash(&mut self, color: Color, amount: f64) {
        self.appearance.flash =
            Color { a: (amount.clamp(0.0, 1.0) * f64::from(color.a) + 0.5) as u8, ..color };
        self.update_pose();
    }

    /// The colour of a line around its paint, one of its own pixels wide. None by default.
    pub fn outline(&self) -> Option<Color> {
        let [red, green, blue, _] = self.outline_and_palette.to_le_bytes();
        self.pose.has(SpriteFlags::OUTLINED).then_some(Color::rgb(red, green, blue))
    }

    /// Sets the [outline](Self::outline), or given `None` removes it. It is as opaque as the character,
    /// whatever the colour's alpha, and takes neither its tint nor its flash.
    pub fn set_outline(&mut self, color: impl Into<Option<Color>>) {
        let color = color.into();
        let Color { r, g, b, .. } = color.unwrap_or(Color::BLACK);
        self.outline_and_palette = u32::from_le_bytes([r, g, b, self.palette()]);
        self.pose.set(SpriteFlags::OUTLINED, color.is_some());
        self.update_extras();
    }

    /// The row of [its layer's palettes](crate::CharactersLayer::set_palettes) that it is coloured by.
    /// With 0, the default, or a row that is not there, it is as painted.
    pub fn palette(&self) -> u8 {
        (self.outline_and_palette >> 24) as u8
    }

    /// Sets the [palette](Self::palette).
    pub fn set_palette(&mut self, row: u8) {
        self.outline_and_palette = self.outline_and_palette & 0xFF_FFFF | u32::from(row) << 24;
        self.update_extras();
    }

    /// What [its layer's shader](crate::Layer::shader) gets as `value`. 0 by default.
    pub fn shader_value(&self) -> f64 {
        self.shader_value.into()
    }

    /// Sets the [shader value](Self::shader_value).
    pub fn set_shader_value(&mut self, value: f64) {
        self.shader_value = value as f32;
        self.update_extras();
    }

    /// Whether it is drawn at all.
    #[inline]
    pub fn is_visible(&self) -> bool {
        !self.pose.has(SpriteFlags::HIDDEN)
    }

    /// Shows or hides it.
    #[inline]
    pub fn set_visible(&mut self, visible: bool) {
        self.pose.set(SpriteFlags::HIDDEN, !visible);
    }

    /// Its place under [`Sort::Z`](crate::Sort::Z). Under [`Sort::Feet`](crate::Sort::Feet), an
    /// offset in pixels that is added to the y of its feet. 0 by default.
    #[inline]
    pub fn z(&self) -> f64 {
        self.z.into()
    }

    /// Sets [`z`](Self::z).
    #[inline]
    pub fn set_z(&mut self, z: f64) {
        self.z = z as f32;
    }

    /// Whether [`Sort::Feet`](crate::Sort::Feet) takes its position for its feet, whatever its
    /// anchor and size. A weapon that has its owner's position then stays with its owner. Off by
    /// default.
    #[inline]
    pub fn sorts_by_position(&self) -> bool {
        self.pose.has(SpriteFlags::SORTS_BY_POSITION)
    }

    /// Sets whether it [sorts by its position](Self::sorts_by_position).
    #[inline]
    pub fn set_sorts_by_position(&mut self, sorts: bool) {
        self.pose.set(SpriteFlags::SORTS_BY_POSITION, sorts);
    }

    /// Whether it has a shadow when its layer has [shadows](crate::Shadows), as it does by default.
    #[inline]
    pub fn casts_shadow(&self) -> bool {
        self.pose.has(SpriteFlags::CASTS_SHADOW)
    }

    /// Sets whether it [casts a shadow](Self::casts_shadow).
    #[inline]
    pub fn set_casts_shadow(&mut self, casts: bool) {
        self.pose.set(SpriteFlags::CASTS_SHADOW, casts);
    }

    /// Whether a camera that [snaps](crate::Camera::snaps) moves it onto a whole pixel, as it does
    /// by default. Turn it off for pieces of scenery that must stay joined at any zoom.
    #[inline]
    pub fn snaps(&self) -> bool {
        self.pose.has(SpriteFlags::SNAPS)
    }

    /// Sets whether it [snaps](Self::snaps).
    #[inline]
    pub fn set_snaps(&mut self, snaps: bool) {
        self.pose.set(SpriteFlags::SNAPS, snaps);
    }

    /// A number for the game's own use, such as an entity's id. 0 by default.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// Sets the [tag](Self::tag).
    #[inline]
    pub fn set_tag(&mut self, tag: u64) {
        self.tag = tag;
    }

    builders! {
        with_position => set_position(position: impl Into<DVec2>);
        with_lift => set_lift(pixels: f64);
        with_clip => set_clip(clip: &Clip, start: f64);
        with_anchor => set_anchor(anchor: impl Into<DVec2>);
        with_scale => set_scale(scale: impl Into<PerAxis>);
        with_rotation => set_rotation(radians: f64);
        with_flip => set_flip(flip: Flip);
        with_tint => set_tint(tint: Color);
        with_opacity => set_opacity(opacity: f64);
        with_flash => set_flash(color: Color, amount: f64);
        with_outline => set_outline(color: impl Into<Option<Color>>);
        with_palette => set_palette(row: u8);
        with_shader_value => set_shader_value(value: f64);
        with_visible => set_visible(visible: bool);
        with_z => set_z(z: f64);
        with_sorts_by_position => set_sorts_by_position(sorts: bool);
        with_casts_shadow => set_casts_shadow(casts: bool);
        with_snaps => set_snaps(snaps: bool);
        with_tag => set_tag(tag: u64);
    }

    #[inline]
    pub(super) fn pose(&self) -> SpriteFlags {
        self.pose
    }

    #[inline]
    pub(super) fn appearance(&self) -> &Appearance {
        &self.appearance
    }

    /// Maps a box of this size, with its top left at the origin, to the layer less the position.
    #[inline(always)]
    pub(super) fn transform(&self, size: DVec2) -> Affine {
        let mut linear = math::diagonal(self.scale());
        if self.appearance.rotation != 0.0 {
            // The matrix ends up in `f32`, whose sine is the quicker.
            let (sin, cos) = self.appearance.rotation.sin_cos();
            linear = math::rotation_by(sin.into(), cos.into()) * linear;
        }
        Affine { linear, shift: linear * -self.anchor().component_mul(&size) }
    }

    pub(super) fn bounds_from_position(&self, now: f64) -> Rect {
        let mut tile = Cow::Borrowed(self.tile(now));
        if self.flip() != Flip::NONE {
            tile = Cow::Owned(tile.into_owned().flipped(self.flip()));
        }
        let frame = tile.frame_at(now);
        let transform =
            self.as_shown(now).transform(tile.size().cast()).moved(DVec2::new(0.0, -self.lift()));
        tile.rect_of(frame).through(&tile.in_box(frame).then(&transform))
    }

    /// How far below its position the line is that it sorts by.
    #[inline]
    pub(crate) fn drop_to_feet(&self, height: f64) -> f64 {
        if self.sorts_by_position() {
            return 0.0;
        }
        let (anchor, height) = (self.anchor().y, height * self.scale().y);
        ((1.0 - anchor) * height).max(-anchor * height)
    }

    /// A bound on how far from its position it is drawn, on either axis and at any time.
    #[inline(always)]
    pub(super) fn reach(&self) -> f64 {
        let span = self.playback.span();
        if !self.pose.has(SpriteFlags::STYLED | SpriteFlags::LIFT | SpriteFlags::FOLLOWS_FRAMES) {
            return span;
        }
        let Appearance { anchor, scale, rotation, .. } = self.appearance;
        let span = if self.pose.has(SpriteFlags::OUTLINED) { span + 1.0 } else { span };
        let spread =
            if self.pose.has(SpriteFlags::FOLLOWS_FRAMES) { self.playback.spread() } else { 1.0 };
        let span = span * f64::from(spread);
        // An anchor outside its box takes it further, as may a turn.
        let lever = ((anchor[0] - 0.5).abs().max((anchor[1] - 0.5).abs()) + 0.5).max(1.0);
        let diagonal = if rotation == 0.0 { 1.0 } else { 1.415 };
        span * f64::from(lever * diagonal * scale[0].abs().max(scale[1].abs())) + self.lift().abs()
    }

    fn update_extras(&mut self) {
        let has_any =
            self.pose.has(SpriteFlags::OUTLINED) || self.palette() != 0 || self.shader_value != 0.0;
        self.pose.set(SpriteFlags::EXTRAS, has_any);
        self.update_pose();
    }

    #[inline]
    fn update_pose(&mut self) {
        self.pose.follow(&self.appearance);
    }
}

pub(super) type CharacterStore = Store<Character>;
