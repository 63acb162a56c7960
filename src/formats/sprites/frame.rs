use nalgebra_glm::DVec2;

use crate::art::Tile;
use crate::base::Rect;
use crate::layer::shapes::Panel;

/// One picture of a [`SpriteSheet`](super::SpriteSheet).
#[derive(Clone, Debug)]
pub struct Frame {
    pub(super) name: String,
    pub(super) tile: Tile,
    pub(super) duration: f64,
    pub(super) anchor: Option<DVec2>,
}

/// A rectangle marked in Aseprite, such as a hit box, as it is in one frame. A packed frame's
/// nine-slice borders are also a slice, named `"borders"`.
#[derive(Clone, Debug)]
pub struct Slice {
    pub(super) bounds: Rect,
    pub(super) pivot: Option<DVec2>,
    pub(super) borders: [u32; 4],
    pub(super) tile: Option<Tile>,
}

impl Frame {
    /// The frame's name in a packed sheet. The frames of an Aseprite file or a GIF have empty
    /// names.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The frame's picture, upright and untrimmed. The tile's index is the frame's number.
    pub fn tile(&self) -> &Tile {
        &self.tile
    }

    /// The frame's duration in seconds. If the file gives none, it is 0.1.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// The size at which a character draws each of the frame's pixels. This is 1 unless the sheet
    /// was packed at another scale. For example, it is 2 for a sheet that was packed at half size.
    pub fn pixel_size(&self) -> f64 {
        self.tile.stance().pixel_size.into()
    }

    /// The frame's pivot as a fraction of its size, like a character's
    /// [anchor](crate::Character::anchor). This is the packer's pivot, or else the pivot of the
    /// first slice that has one. A character that shows the frame uses this pivot until you give
    /// the character an anchor.
    #[doc(alias = "pivot")]
    pub fn anchor(&self) -> Option<DVec2> {
        self.anchor
    }
}

impl Slice {
    /// The slice's rectangle, in pixels from the top left corner of the unflipped frame.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The slice's pivot, in pixels from the top left corner of the unflipped frame.
    pub fn pivot(&self) -> Option<DVec2> {
        self.pivot
    }

    /// The picture inside the slice, taken from the frame in which the slice was last changed.
    /// Returns `None` if the slice lies outside the frame.
    pub fn tile(&self) -> Option<&Tile> {
        self.tile.as_ref()
    }

    /// Makes a nine-slice panel that fills `rect`, from the slice's [tile](Self::tile) and the
    /// borders around its centre. Returns `None` if the slice has no tile.
    pub fn panel(&self, rect: Rect) -> Option<Panel> {
        Some(Panel::new(self.tile.clone()?, self.borders, rect))
    }
}
