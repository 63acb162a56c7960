use std::sync::Arc;

use nalgebra_glm::DVec2;

use crate::art::Tile;
use crate::base::Rect;
use crate::layer::CharacterId;
use crate::loading::Properties;

/// Something placed in a level, as the file has it. Moving its character does not change it.
#[derive(Clone, Debug)]
pub struct Entity {
    pub(super) class: String,
    pub(super) iid: String,
    pub(super) tags: Arc<[String]>,
    pub(super) position: DVec2,
    pub(super) bounds: Rect,
    pub(super) properties: Properties,
    pub(super) tile: Option<Tile>,
    pub(super) character: Option<CharacterId>,
}

impl Entity {
    /// The identifier of its kind, such as `"Player"`.
    #[doc(alias = "identifier")]
    pub fn class(&self) -> &str {
        &self.class
    }

    /// What references know it by. Before LDtk 1.0 it is empty.
    pub fn iid(&self) -> &str {
        &self.iid
    }

    /// The tags of its class.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// Where its pivot is, in its layer's pixels.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// Its box, in its layer's pixels.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its fields, with their defaults filled in.
    #[doc(alias = "fields")]
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Its picture as it is in its tileset, before it is fitted to its box.
    pub fn tile(&self) -> Option<&Tile> {
        self.tile.as_ref()
    }

    /// What draws its tile, in its layer's [`CharactersLayer`](crate::CharactersLayer).
    pub fn character(&self) -> Option<CharacterId> {
        self.character
    }
}
