use std::sync::Arc;

use nalgebra_glm::DVec2;

use crate::art::Tile;
use crate::base::Rect;
use crate::layer::CharacterId;
use crate::loading::Properties;

/// An entity placed in a level, as the file has it. Moving the entity's character does not change
/// the entity.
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
    /// The identifier of the entity's definition in LDtk, such as `"Player"`.
    #[doc(alias = "identifier")]
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The entity's unique instance id, which references to the entity use. It is empty in files
    /// from before LDtk 1.0.
    pub fn iid(&self) -> &str {
        &self.iid
    }

    /// The tags of the entity's definition.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// The position of the entity's pivot, in its layer's pixels.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// The entity's bounding box, in its layer's pixels.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The entity's fields, with their defaults filled in.
    #[doc(alias = "fields")]
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The entity's tile as it is in the tileset, before it is fitted to the entity's box.
    pub fn tile(&self) -> Option<&Tile> {
        self.tile.as_ref()
    }

    /// The handle of the character that draws the entity's tile, if it has one. The character is in
    /// the [`CharactersLayer`](crate::CharactersLayer) of the entity's layer.
    pub fn character(&self) -> Option<CharacterId> {
        self.character
    }
}
