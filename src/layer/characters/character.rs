use nalgebra_glm::DVec2;

use crate::base::math::{self, Affine};
use crate::base::{Color, PerAxis};
use crate::tileset::{Clip, Flip, Tile};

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
    art: Art,
    position: DVec2,
    z: f32,
    flip: Flip,
    visible: bool,
    /// [`CASTS_SHADOW`] and [`SNAPS`].
    flags: u8,
    /// Follows from the other fields.
    pose: Pose,
    tag: u64,
    anchor: [f32; 2],
    scale: [f32; 2],
    rotation: f32,
    opacity: f32,
    tint: Color,
    /// Its alpha is the amount.
    flash: Color,
}

const CASTS_SHADOW: u8 = 1;
const SNAPS: u8 = 2;

#[derive(Clone, Debug, PartialEq)]
enum Art {
    Still(Tile),
    /// With the time at which it started.
    Playing(Clip, f64),
}

/// A flip and an anchor that can be baked into a template, leaving only a position to upload.
///
/// From the lowest bit: three of flip, two each for the anchor's x and y in halves, and one that
/// says that the character is not plain: it is hidden, or needs more than a template can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pose(pub u8);

impl Pose {
    const STYLED: u8 = 1 << 7;

    /// Anchored at the top left.
    #[inline]
    pub fn flipped(flip: Flip) -> Self {
        Self(flip.bits())
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.0 & Self::STYLED == 0
    }

    pub fn flip(self) -> Flip {
        Flip::ALL[usize::from(self.0 & 7)]
    }

    pub fn anchor(self) -> DVec2 {
        DVec2::new((self.0 >> 3 & 3).into(), (self.0 >> 5 & 3).into()) / 2.0
    }
}

impl Character {
    /// A character with its feet, the middle of its bottom edge, at the layer's origin.
    #[inline]
    pub fn new(tile: Tile) -> Self {
        let mut character = Self {
            position: DVec2::zeros(),
            art: Art::Still(tile),
            tag: 0,
            anchor: [0.5, 1.0],
            scale: [1.0; 2],
            rotation: 0.0,
            z: 0.0,
            opacity: 1.0,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            flip: Flip::NONE,
            visible: true,
            flags: CASTS_SHADOW | SNAPS,
            pose: Pose(0),
        };
        character.update_pose();
        character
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

    /// The tile that it shows at a [time on the scene's clock](crate::Scene::time).
    #[inline]
    pub fn tile(&self, now: f64) -> &Tile {
        match &self.art {
            Art::Still(tile) => tile,
            Art::Playing(clip, start) => clip.tile_after(now - start),
        }
    }

    /// Shows a tile, and stops any clip.
    #[inline]
    pub fn set_tile(&mut self, tile: Tile) {
        self.art = Art::Still(tile);
    }

    /// The clip that it is playing, or has finished.
    pub fn clip(&self) -> Option<&Clip> {
        match &self.art {
            Art::Still(_) => None,
            Art::Playing(clip, _) => Some(clip),
        }
    }

    /// Starts a clip at a time on the scene's clock, unless it is the current [clip](Self::clip)
    /// already. So a walk cycle can be asked for on every frame.
    pub fn play(&mut self, clip: &Clip, now: f64) {
        if self.clip() != Some(clip) {
            self.set_clip(clip, now);
        }
    }

    /// Shows a clip that started, or will start, at a time on the scene's clock.
    #[inline]
    pub fn set_clip(&mut self, clip: &Clip, start: f64) {
        self.art = Art::Playing(clip.clone(), start);
    }

    /// Whether a clip that plays once has reached its end by a time on the scene's clock.
    pub fn has_finished(&self, now: f64) -> bool {
        matches!(&self.art, Art::Playing(clip, start) if clip.is_over_after(now - start))
    }

    /// The point of its picture that is at its position, and that it scales and rotates about, as
    /// fractions from the top left. `[0.5, 1.0]` by default.
    #[inline]
    pub fn anchor(&self) -> DVec2 {
        math::to_f64(self.anchor)
    }

    /// Sets the [anchor](Self::anchor).
    #[inline]
    pub fn set_anchor(&mut self, anchor: impl Into<DVec2>) {
        self.anchor = math::to_f32(anchor.into());
        self.update_pose();
    }

    /// Layer pixels to one of its own. 1 by default.
    #[inline]
    pub fn scale(&self) -> DVec2 {
        math::to_f64(self.scale)
    }

    /// Sets the [scale](Self::scale).
    #[inline]
    pub fn set_scale(&mut self, scale: impl Into<PerAxis>) {
        self.scale = math::to_f32(scale.into().0);
        self.update_pose();
    }

    /// How far it is turned clockwise, in radians.
    pub fn rotation(&self) -> f64 {
        self.rotation.into()
    }

    /// Sets the [rotation](Self::rotation).
    #[inline]
    pub fn set_rotation(&mut self, radians: f64) {
        self.rotation = radians as f32;
        self.update_pose();
    }

    /// How its picture is flipped within its box, on top of any flip of the tile.
    #[inline]
    pub fn flip(&self) -> Flip {
        self.flip
    }

    /// Sets the [flip](Self::flip).
    #[inline]
    pub fn set_flip(&mut self, flip: Flip) {
        self.flip = flip;
        self.update_pose();
    }

    /// A colour that multiplies it. White by default.
    pub fn tint(&self) -> Color {
        self.tint
    }

    /// Sets the [tint](Self::tint).
    #[inline]
    pub fn set_tint(&mut self, tint: Color) {
        self.tint = tint;
        self.update_pose();
    }

    /// From 0 to 1, the default.
    pub fn opacity(&self) -> f64 {
        self.opacity.into()
    }

    /// Sets the [opacity](Self::opacity).
    #[inline]
    pub fn set_opacity(&mut self, opacity: f64) {
        self.opacity = opacity as f32;
        self.update_pose();
    }

    /// A colour that it is faded towards after its tint, and how far, from 0 to 1.
    pub fn flash(&self) -> (Color, f64) {
        (Color { a: 255, ..self.flash }, f64::from(self.flash.a) / 255.0)
    }

    /// Sets the [flash](Self::flash). Unlike a tint, it can lighten. The colour's alpha scales the
    /// amount.
    #[inline]
    pub fn set_flash(&mut self, color: Color, amount: f64) {
        self.flash =
            Color { a: (amount.clamp(0.0, 1.0) * f64::from(color.a) + 0.5) as u8, ..color };
        self.update_pose();
    }

    /// Whether it is drawn at all.
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Shows or hides it.
    #[inline]
    pub fn set_visible(&mut self, visible: bool) {
        self.visible = visible;
        self.update_pose();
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

    /// Whether it has a shadow when its layer has [shadows](crate::Shadows), as it does by default.
    #[inline]
    pub fn casts_shadow(&self) -> bool {
        self.flags & CASTS_SHADOW != 0
    }

    /// Sets whether it [casts a shadow](Self::casts_shadow).
    #[inline]
    pub fn set_casts_shadow(&mut self, casts: bool) {
        self.set_flag(CASTS_SHADOW, casts);
    }

    /// Whether a camera that [snaps](crate::Camera::snaps) moves it onto a whole pixel, as it does
    /// by default. Turn it off for pieces of scenery that must stay joined at any zoom.
    #[inline]
    pub fn snaps(&self) -> bool {
        self.flags & SNAPS != 0
    }

    /// Sets whether it [snaps](Self::snaps).
    #[inline]
    pub fn set_snaps(&mut self, snaps: bool) {
        self.set_flag(SNAPS, snaps);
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
        with_clip => set_clip(clip: &Clip, start: f64);
        with_anchor => set_anchor(anchor: impl Into<DVec2>);
        with_scale => set_scale(scale: impl Into<PerAxis>);
        with_rotation => set_rotation(radians: f64);
        with_flip => set_flip(flip: Flip);
        with_tint => set_tint(tint: Color);
        with_opacity => set_opacity(opacity: f64);
        with_flash => set_flash(color: Color, amount: f64);
        with_visible => set_visible(visible: bool);
        with_z => set_z(z: f64);
        with_casts_shadow => set_casts_shadow(casts: bool);
        with_snaps => set_snaps(snaps: bool);
        with_tag => set_tag(tag: u64);
    }

    #[inline]
    pub(super) fn pose(&self) -> Pose {
        self.pose
    }

    /// Maps a box of this size, with its top left at the origin, to the layer less the position.
    #[inline(always)]
    pub(super) fn transform(&self, size: DVec2) -> Affine {
        let mut linear = math::diagonal(self.scale());
        if self.rotation != 0.0 {
            // The matrix ends up in `f32`, whose sine is the quicker.
            let (sin, cos) = self.rotation.sin_cos();
            linear = math::rotation_by(sin.into(), cos.into()) * linear;
        }
        Affine { linear, shift: linear * -self.anchor().component_mul(&size) }
    }

    /// How far below its position the bottom of its unrotated box is.
    #[inline]
    pub(crate) fn drop_to_feet(&self, height: f64) -> f64 {
        let (anchor, height) = (self.anchor().y, height * self.scale().y);
        ((1.0 - anchor) * height).max(-anchor * height)
    }

    /// A bound on how far from its position it is drawn, on either axis and at any time.
    #[inline(always)]
    pub(super) fn reach(&self) -> f64 {
        let span = match &self.art {
            Art::Still(tile) => tile.span(),
            Art::Playing(clip, _) => clip.span(),
        };
        if self.pose.is_plain() {
            return span;
        }
        let sides: f32 =
            self.anchor.iter().map(|anchor| anchor.abs().max((1.0 - anchor).abs())).sum();
        span * f64::from((sides + 1.0) * self.scale[0].abs().max(self.scale[1].abs()))
    }

    /// Its tint, premultiplied by its opacity, and its flash.
    #[inline]
    pub(super) fn colors(&self) -> ([u8; 4], [u8; 4]) {
        let tint = if self.tint.a == 255 && self.opacity >= 1.0 {
            self.tint.bytes()
        } else {
            self.tint.premultiplied(self.opacity()).map(|channel| (channel * 255.0 + 0.5) as u8)
        };
        (tint, self.flash.bytes())
    }

    #[inline]
    fn set_flag(&mut self, flag: u8, is_on: bool) {
        self.flags = if is_on { self.flags | flag } else { self.flags & !flag };
    }

    #[inline]
    fn update_pose(&mut self) {
        let halves = self.anchor.map(|anchor| ((anchor * 2.0) as u8).min(2));
        let is_plain = self.visible
            && self.anchor == halves.map(|halves| f32::from(halves) / 2.0)
            && (self.scale, self.rotation, self.opacity) == ([1.0; 2], 0.0, 1.0)
            && (self.tint, self.flash.a) == (Color::WHITE, 0);
        self.pose = Pose(
            self.flip.bits()
                | halves[0] << 3
                | halves[1] << 5
                | if is_plain { 0 } else { Pose::STYLED },
        );
    }
}
