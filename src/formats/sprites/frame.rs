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

/// A rectangle that has been marked in Aseprite, as it is in some frame.
#[derive(Clone, Debug)]
pub struct Slice {
    pub(super) bounds: Rect,
    pub(super) pivot: Option<DVec2>,
    pub(super) borders: [u32; 4],
    pub(super) tile: Option<Tile>,
}

impl Frame {
    /// Its name in a packed sheet. In an Aseprite file it is empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its picture, upright and untrimmed. The tile's index is the frame's number.
    pub fn tile(&self) -> &Tile {
        &self.tile
    }

    /// In seconds. Where the file does not say, it is 0.1.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// How large a character shows each of its pixels. It is 1, unless the sheet was packed at a scale:
    /// 2 for half size.
    pub fn pixel_size(&self) -> f64 {
        self.tile.stance().pixel_size.into()
    }

    /// Its pivot, as a character's [anchor](crate::Character::anchor): the packer's, or else that of the
    /// first slice that has one. A character stands on it until it is given an anchor.
    #[doc(alias = "pivot")]
    pub fn anchor(&self) -> Option<DVec2> {
        self.anchor
    }
}

impl Slice {
    /// Where it is, in pixels from the top left of the frame.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its pivot, in the same pixels.
    pub fn pivot(&self) -> Option<DVec2> {
        self.pivot
    }

    /// The picture within it, in the frame where it was last moved. There is none if it is off the frame.
    pub fn tile(&self) -> Option<&Tile> {
        self.tile.as_ref()
    }

    /// A panel of its [tile](Self::tile) that fills a rectangle, cut in nine round its centre.
    pub fn panel(&self, rect: Rect) -> Option<Panel> {
        Some(Panel::new(self.tile.clone()?, self.borders, rect))
    }
}
