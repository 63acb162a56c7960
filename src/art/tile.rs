use std::fmt;
use std::hash::{Hash, Hasher};

use nalgebra_glm::{DVec2, IVec2, UVec2};

use super::{Flip, Image, MapKind, Picture, PictureId, Stance, Tileset, Timeline};
use crate::base::math::{self, Affine};
use crate::base::{Error, ErrorKind, Rect, Result, Vec2Like};

/// One picture of a [`Tileset`], with its flips and turns. Clones are cheap.
///
/// Two tiles are equal if they are the same picture of the same tileset, with the same flips and
/// turns. They stay equal across a [reload](crate::loading::Loader::reload), even one that gives
/// the picture another [index](Self::index).
#[derive(Clone)]
pub struct Tile {
    set: Tileset,
    key: TileKey,
}

/// A tile's identity packed into one word, so that drawing need not follow a pointer.
///
/// From the lowest bit: 28 bits of index, 3 of flip, 3 of turns, and 30 of the tileset's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TileKey(pub u64);

const FLIP_AT: u32 = 28;
const TURNS_AT: u32 = 31;
const SET_AT: u32 = 34;

impl TileKey {
    /// The key's slot in a cache whose length is a power of two.
    #[inline]
    pub fn bucket(self, length: usize) -> usize {
        math::fibonacci_hash(self.0, length)
    }
}

impl Tile {
    pub(super) fn new(set: Tileset, index: u32) -> Self {
        Self { key: TileKey(set.0.identity.number() << SET_AT | u64::from(index)), set }
    }

    /// The tileset that the tile comes from.
    pub fn tileset(&self) -> &Tileset {
        &self.set
    }

    /// The tile's index in its [tileset](Self::tileset).
    #[inline]
    pub fn index(&self) -> u32 {
        (self.key.0 & ((1 << FLIP_AT) - 1)) as u32
    }

    /// How the tile is flipped.
    #[inline]
    pub fn flip(&self) -> Flip {
        Flip((self.key.0 >> FLIP_AT & 7) as u8)
    }

    /// How far the tile is [turned](Self::turned) clockwise, in steps of 60°, from 0 to 5.
    #[inline]
    pub fn turns(&self) -> i32 {
        (self.key.0 >> TURNS_AT & 7) as i32
    }

    /// The width and height in pixels. A diagonal flip swaps them, and turns do not affect them.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.size_flipped(Flip::NONE)
    }

    /// The size that the tile would have after a further flip.
    #[inline]
    pub(crate) fn size_flipped(&self, flip: Flip) -> UVec2 {
        let size = self.set.0.source.size_of(self.index());
        if self.flip().then(flip).contains(Flip::DIAGONAL) { size.yx() } else { size }
    }

    /// Returns the tile with `flip` applied after any flips that it already has.
    #[must_use]
    pub fn flipped(mut self, flip: Flip) -> Self {
        self.key = self.key_with(FLIP_AT, self.flip().then(flip).0.into());
        self
    }

    /// Returns the tile turned a further `sixths` steps of 60° clockwise about its centre, as
    /// hexagonal grids need. The turn applies after all flips. For a quarter turn, use a [`Flip`].
    #[must_use]
    pub fn turned(mut self, sixths: i32) -> Self {
        self.key = self.key_with(TURNS_AT, (self.turns() + sixths.rem_euclid(6)) as u64 % 6);
        self
    }

    /// Copies the tile's picture, including any [written pixels](Self::write_pixels). Flips, turns
    /// and animation are not applied.
    pub fn image(&self) -> Image {
        self.picture(self.index()).to_image()
    }

    /// Overwrites part of the tile's picture with `pixels`, with no blending. `corner` is where the
    /// top left of `pixels` goes in the unflipped picture. Pixels that fall outside the picture are
    /// ignored.
    ///
    /// The change shows in every cell, character and animation that uses this picture of this
    /// tileset, and renderers upload only the changed rectangle. The image that the tileset was cut
    /// from is not modified.
    ///
    /// ```
    /// use multiplane::{Color, Image, Tileset};
    ///
    /// let wall = Tileset::collection([Image::from_fn([32, 32], |_, _| Color::WHITE)?]).tile(0)?;
    /// wall.write_pixels([10, 12], &Image::from_fn([3, 3], |_, _| Color::TRANSPARENT)?);
    /// assert_eq!(wall.image().pixel([11, 13]), Some(Color::TRANSPARENT));
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    pub fn write_pixels(&self, corner: impl Vec2Like<i32>, pixels: &Image) {
        self.set.write_pixels(self.index(), corner.into_glm(), pixels);
    }

    /// Gives the tile's picture a normal map, so that [lamps](crate::lighting::Lamp) pick out its
    /// relief. Red points right and green points up. The map matches the unflipped picture, and the
    /// call fails if their sizes differ.
    ///
    /// Like [written pixels](Self::write_pixels), the map applies wherever this picture of this
    /// tileset is used.
    pub fn set_normal_map(&self, normals: &Image) -> Result<()> {
        self.set.set_tile_map(self.index(), MapKind::Normals, normals)
    }

    /// Gives the tile's picture an emission map: the light that each pixel gives off, which
    /// darkness does not dim. The map matches the unflipped picture, and the call fails if their
    /// sizes differ.
    ///
    /// Black and transparent pixels emit nothing. In full light, each channel of a pixel shows the
    /// greater of its colour and its emission. [`Layer::emission`](crate::Layer::emission) scales
    /// the emission.
    ///
    /// Like [written pixels](Self::write_pixels), the map applies wherever this picture of this
    /// tileset is used.
    pub fn set_emission_map(&self, emission: &Image) -> Result<()> {
        self.set.set_tile_map(self.index(), MapKind::Emission, emission)
    }

    /// The tile's stance, with its flips applied.
    #[inline]
    pub(crate) fn stance(&self) -> Stance {
        self.stance_if_any().unwrap_or(Stance::PLAIN)
    }

    /// The tile's stance, or `None` if every stance in its tileset is plain, which takes one test.
    #[inline]
    pub(crate) fn stance_if_any(&self) -> Option<Stance> {
        let source = &self.set.0.source;
        source.has_stances().then(|| source.stance_of(self.index(), self.flip()))
    }

    pub(crate) fn picture_id(&self) -> PictureId {
        self.set.picture_id(self.index())
    }

    /// The tile's top left corner within its named picture, if it is only a piece of that.
    pub(crate) fn inset(&self) -> UVec2 {
        self.set.0.source.inset_of(self.index())
    }

    #[inline]
    pub(crate) fn key(&self) -> TileKey {
        self.key
    }

    pub(crate) fn animation(&self) -> Option<&Timeline<u32>> {
        self.set.0.animations.get(&self.index())
    }

    /// The indices of the pictures that the tile shows: its animation's frames, or else its own.
    pub(crate) fn frames(&self) -> impl Iterator<Item = u32> {
        let still = self.animation().is_none().then(|| self.index());
        self.animation().into_iter().flat_map(|frames| frames.frames().copied()).chain(still)
    }

    /// The index of the picture shown at a time on the scene's clock.
    pub(crate) fn frame_at(&self, time: f64) -> u32 {
        self.animation().map_or(self.index(), |frames| *frames.looped(time))
    }

    /// The picture of a frame. `frame` is this tile's index, or an index from its animation.
    pub(crate) fn picture(&self, frame: u32) -> Picture {
        self.set.0.picture(frame)
    }

    /// The rectangle of a frame's picture, in that picture's pixels.
    pub(crate) fn rect_of(&self, frame: u32) -> Rect {
        Rect::new(DVec2::zeros(), self.set.0.source.size_of(frame).cast())
    }

    /// An upper bound, in pixels on either axis, on how far the drawn picture reaches from any
    /// point of the tile's box.
    #[inline(always)]
    pub(crate) fn span(&self) -> f64 {
        match self.set.0.uniform_span {
            Some(span) if self.turns() == 0 => span,
            _ => self.own_span(),
        }
    }

    /// The [`span`](Self::span) for a character, which also allows for the stance's pivot and
    /// scale.
    #[inline]
    pub(crate) fn extent(&self) -> f32 {
        self.span() as f32 * self.stance_if_any().map_or(1.0, Stance::spread)
    }

    #[inline(never)]
    fn own_span(&self) -> f64 {
        let offset = self.set.0.offset;
        let side = f64::from(self.set.0.source.size_of(self.index()).max());
        if offset == IVec2::zeros() && self.turns() == 0 {
            return side;
        }
        // A smaller frame is stretched to the tile's size, and the offset is stretched with it.
        let stretch = if self.animation().is_some() { side } else { 1.0 };
        2.0 * side + stretch * f64::from(offset.x.unsigned_abs().max(offset.y.unsigned_abs()))
    }

    /// Maps the pixels of a frame to a box of the tile's own size with its top left at the origin.
    pub(crate) fn in_box(&self, frame: u32) -> Affine {
        self.placement(frame, self.set.0.source.size_of(self.index()).cast()).0
    }

    /// Maps the pixels of a frame to a cell whose bottom left corner is the origin.
    pub(crate) fn in_cell(&self, frame: u32, cell_size: UVec2) -> Affine {
        let size = if self.set.0.sizing.fills_cell {
            cell_size
        } else {
            self.set.0.source.size_of(self.index())
        };
        let (mut placement, height) = self.placement(frame, size.cast());
        placement.shift.y -= height;
        placement
    }

    /// The bounding box of all the tile's frames, transparent borders included, placed as by
    /// [`in_cell`](Self::in_cell).
    pub(crate) fn bounds_in_cell(&self, cell_size: UVec2) -> Rect {
        let bounds = |frame| self.rect_of(frame).through(&self.in_cell(frame, cell_size));
        self.frames().map(bounds).fold(Rect::EMPTY, |all, one| all.union(&one))
    }

    /// The bounding box of the non-transparent pixels of all the tile's frames, placed as by
    /// [`in_box`](Self::in_box).
    pub(crate) fn painted_bounds(&self) -> Rect {
        let bounds = |frame| self.picture(frame).painted_bounds().through(&self.in_box(frame));
        self.frames().map(bounds).fold(Rect::EMPTY, |all, one| all.union(&one))
    }

    /// The scale that fits a picture to a box, keeping its aspect ratio if the tileset says to.
    pub(crate) fn scale_to(&self, picture_size: DVec2, box_size: DVec2) -> DVec2 {
        let scale = box_size.component_div(&picture_size);
        if self.set.0.sizing.keeps_aspect { DVec2::repeat(scale.min()) } else { scale }
    }

    /// Whether a frame has a non-transparent pixel at a point, once `placement` is applied to it.
    pub(crate) fn is_painted_at(&self, frame: u32, placement: &Affine, point: DVec2) -> bool {
        placement.undo(point).is_some_and(|pixel| self.picture(frame).is_painted_at(pixel))
    }

    /// Maps the pixels of a frame to a box, and also returns the box's height after flipping.
    fn placement(&self, frame: u32, box_size: DVec2) -> (Affine, f64) {
        let scale = self.scale_to(self.set.0.source.size_of(frame).cast(), box_size);
        let turn = math::rotation(f64::from(self.turns()) * std::f64::consts::FRAC_PI_3);
        let linear = turn * self.flip().matrix() * math::diagonal(scale);
        let flipped_box =
            if self.flip().contains(Flip::DIAGONAL) { box_size.yx() } else { box_size };
        let center = flipped_box / 2.0 + self.set.0.offset.cast().component_mul(&scale);
        let shift = center - linear * self.set.0.source.size_of(frame).cast() / 2.0;
        (Affine { linear, shift }, flipped_box.y)
    }

    #[inline]
    fn key_with(&self, at: u32, three_bits: u64) -> TileKey {
        TileKey(self.key.0 & !(7 << at) | three_bits << at)
    }
}

impl PartialEq for Tile {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
            || (self.set != other.set
                && self.set.lineage() == other.set.lineage()
                && (self.picture_id(), self.flip(), self.turns())
                    == (other.picture_id(), other.flip(), other.turns()))
    }
}

impl Eq for Tile {}

impl Hash for Tile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.picture_id(), self.flip(), self.turns()).hash(state);
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let index = self.index();
        let flip = self.flip();
        let turns = self.turns();
        f.debug_struct("Tile")
            .field("index", &index)
            .field("flip", &flip)
            .field("turns", &turns)
            .finish()
    }
}

impl Tileset {
    /// Returns the tile at an index, or an error if there is none.
    ///
    /// Loading a map decodes only the images that the map uses. Any other image of its tilesets is
    /// decoded when a tile is first taken from it, so this call also fails if that image is
    /// damaged.
    pub fn tile(&self, index: u32) -> Result<Tile> {
        self.check_index(index)?;
        let tile = Tile::new(self.clone(), index);
        for image in tile.frames().chain([index]).filter_map(|frame| self.0.source.image(frame)) {
            image.get()?;
        }
        Ok(tile)
    }

    /// Returns the tile at a column and row, counted from 0, or an error if there is none. A
    /// collection counts as one row.
    pub fn tile_at(&self, column_and_row: impl Vec2Like<u32>) -> Result<Tile> {
        let at = column_and_row.into_glm();
        let grid = self.0.source.grid();
        if at.x >= grid.x || at.y >= grid.y {
            let place = format!("column {}, row {}", at.x, at.y);
            let cause =
                format!("there is no tile at {place} in a tileset of {}x{} tiles", grid.x, grid.y);
            return Err(Error::new(ErrorKind::Argument, cause));
        }
        self.tile(at.y * grid.x + at.x)
    }

    /// Returns a tile without decoding its image, which waits until the tile is drawn. The tile
    /// must exist, and its image must be known to decode.
    #[cfg(any(feature = "aseprite", feature = "sheets"))]
    pub(crate) fn lazy_tile(&self, index: u32) -> Tile {
        Tile::new(self.clone(), index)
    }

    /// The index of a tile's picture in this tileset, if the tile is from any form of this tileset.
    #[cfg(feature = "loading")]
    pub(crate) fn index_of(&self, tile: &Tile) -> Option<u32> {
        let PictureId { lineage, name } = tile.picture_id();
        self.0.source.index_of(name).filter(|_| lineage == self.lineage())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::testing::plain_image;

    #[test]
    fn every_flip_keeps_the_bottom_left_corner_and_the_offset() {
        let set = Tileset::collection([plain_image([8, 20])]).with_offset([3, -1]);
        for flip in Flip::ALL {
            let tile = set.tile(0).unwrap().flipped(flip);
            let size = tile.size().cast::<f64>();
            let placed = tile.rect_of(0).through(&tile.in_cell(0, UVec2::new(16, 16)));
            assert_eq!(placed, Rect::new([3.0, -1.0 - size.y], [3.0 + size.x, -1.0]));
        }
    }

    #[test]
    fn flips_and_turns_undo_themselves() {
        let tile = Tileset::collection([plain_image([8, 8])]).tile(0).unwrap();
        assert_eq!(tile.clone().flipped(Flip::VERTICAL).flipped(Flip::VERTICAL), tile);
        assert_eq!(tile.clone().turned(-1).turns(), 5);
        assert_eq!(tile.clone().turned(4).turned(2), tile);
    }
}
