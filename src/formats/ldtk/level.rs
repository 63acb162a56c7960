use std::any::TypeId;
use std::collections::HashMap;
use std::ops::Deref;

use super::{Entity, LevelInfo, LevelLayer, LevelTileset, TileData};
use crate::art::Tile;
use crate::base::{Error, Rect};
use crate::layer::{AnyLayer, ImageLayer, Layer};
use crate::loading::{Properties, ReloadState, TileKeys};
use crate::scene::{LayerId, Scene};

/// A loaded LDtk level: a scene to draw, and the data that a game needs. A level derefs to
/// [`LevelData`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Level {
    /// The level's layers, with its background colour and image.
    ///
    /// There is a `GridLayer` for each layer that has a tileset, and a `CharactersLayer` for each
    /// layer of entities. The top layer has the order -1, and the level's top left corner is the
    /// origin.
    pub scene: Scene,
    /// The level's entities, fields and IntGrid values. Go through this field to read those while
    /// you change the scene.
    pub data: LevelData,
}

/// The game data of a [`Level`]: its layers, entities, fields and tilesets.
#[derive(Debug)]
pub struct LevelData {
    pub(super) info: LevelInfo,
    pub(super) bounds: Rect,
    pub(super) properties: Properties,
    pub(super) layers: Vec<LevelLayer>,
    pub(super) background: Option<LayerId<ImageLayer>>,
    pub(super) exports_background: bool,
    /// For each entity's iid, the index of its layer and its index within that layer.
    pub(super) by_iid: HashMap<String, [usize; 2]>,
    pub(super) tilesets: Vec<LevelTileset>,
    pub(super) keys: TileKeys,
    pub(super) warnings: Vec<Error>,
    pub(super) record: Option<Box<ReloadState>>,
}

impl Deref for Level {
    type Target = LevelData;

    fn deref(&self) -> &LevelData {
        &self.data
    }
}

impl LevelData {
    /// The level's name, its position in its world, and its neighbours.
    pub fn info(&self) -> &LevelInfo {
        &self.info
    }

    /// The level's bounding box in its scene, in pixels, which suits a camera's bounds. The box
    /// starts at the origin, unless the level is a room of a world.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The level's fields.
    #[doc(alias = "fields")]
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The faults in the files that did not stop the load.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// All layers, from the bottom up.
    pub fn layers(&self) -> &[LevelLayer] {
        &self.layers
    }

    /// Finds a layer by its identifier.
    pub fn layer(&self, name: &str) -> Option<&LevelLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// Finds the scene layer of type `L` that draws the layer with this identifier, and returns its
    /// handle. One grid holds all of a layer's tiles, however they are stacked.
    pub fn find<L: Layer>(&self, name: &str) -> Option<LayerId<L>> {
        self.find_all(name).next()
    }

    /// All the [handles](LevelLayer::handles) of the layer with this identifier that are of type
    /// `L`.
    pub fn find_all<L: Layer>(&self, name: &str) -> impl Iterator<Item = LayerId<L>> + use<L> {
        let fits = |kind| [kind, TypeId::of::<AnyLayer>()].contains(&TypeId::of::<L>());
        let handles = self.layer(name).map(|layer| layer.handles.clone()).unwrap_or_default();
        handles.into_iter().filter(move |(_, kind)| fits(*kind)).map(|(id, _)| id.assumed())
    }

    /// The handle of the layer that draws the level's background image, if it has one.
    pub fn background_layer(&self) -> Option<LayerId<ImageLayer>> {
        self.background
    }

    /// Whether the project is set to include the background colour and image when LDtk exports a
    /// picture of the level.
    pub fn exports_background(&self) -> bool {
        self.exports_background
    }

    /// The entities of all layers.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> + Clone {
        self.layers.iter().flat_map(|layer| &layer.entities)
    }

    /// The first entity of this [class](Entity::class).
    pub fn entity(&self, class: &str) -> Option<&Entity> {
        self.entities().find(|entity| entity.class == class)
    }

    /// Finds an entity by its iid, such as the iid in a [reference field](Properties::entity).
    pub fn entity_by_iid(&self, iid: &str) -> Option<&Entity> {
        self.by_iid.get(iid).map(|&[layer, place]| &self.layers[layer].entities[place])
    }

    /// The layer that contains the entity with this iid.
    pub fn layer_of(&self, iid: &str) -> Option<&LevelLayer> {
        self.by_iid.get(iid).map(|&[layer, _]| &self.layers[layer])
    }

    /// The tilesets that the level's layers, entities and fields use, leaving out any that could
    /// not be read.
    pub fn tilesets(&self) -> &[LevelTileset] {
        &self.tilesets
    }

    /// Returns a short text that identifies one of the level's tiles with its flips, for use in a
    /// saved game. [`tile_by_key`](Self::tile_by_key) finds the tile again.
    ///
    /// A key stays valid when the project is edited, as long as the tileset keeps its name and the
    /// tile keeps its position in the tileset. Returns `None` for a tile that is not from the
    /// level's tilesets.
    pub fn key_of(&self, tile: &Tile) -> Option<String> {
        self.keys.key_of(tile)
    }

    /// Finds the tile that a [key](Self::key_of) identifies, if the level has that tile.
    pub fn tile_by_key(&self, key: &str) -> Option<Tile> {
        self.keys.tile(key)
    }

    /// A tile's enum tags and custom data, however the tile is flipped, offset or cropped. Returns
    /// `None` if the tile has neither.
    pub fn tile_data(&self, tile: &Tile) -> Option<&TileData> {
        self.tilesets.iter().find_map(|set| set.tile_data(tile))
    }
}
