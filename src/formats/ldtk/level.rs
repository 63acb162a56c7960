use std::any::TypeId;
use std::collections::HashMap;
use std::ops::Deref;

use super::{Entity, LevelInfo, LevelLayer, LevelTileset, TileData};
use crate::art::Tile;
use crate::base::{Error, Rect};
use crate::layer::{AnyLayer, ImageLayer, Layer};
use crate::loading::{Properties, ReloadState, TileKeys};
use crate::scene::{LayerId, Scene};

/// A loaded level: its scene, and what a game needs to know about it. It has every method of
/// [`LevelData`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Level {
    /// The level's background colour and image, a `GridLayer` for each layer that has tiles, and a
    /// `CharactersLayer` for each layer of entities. Their orders end at -1, and the level's top left
    /// corner is the origin.
    pub scene: Scene,
    /// The rest, which can be borrowed while the scene is changed.
    pub data: LevelData,
}

/// All that a [`Level`] knows but its scene.
#[derive(Debug)]
pub struct LevelData {
    pub(super) info: LevelInfo,
    pub(super) bounds: Rect,
    pub(super) properties: Properties,
    pub(super) layers: Vec<LevelLayer>,
    pub(super) background: Option<LayerId<ImageLayer>>,
    pub(super) exports_background: bool,
    /// Each entity's layer, and its place there.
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
    /// Its name, its place in its world, and its neighbours.
    pub fn info(&self) -> &LevelInfo {
        &self.info
    }

    /// The box around it in its scene: the natural bounds for a camera.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its fields.
    #[doc(alias = "fields")]
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// What was wrong in the files but did not stop the load.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// All layers, from the bottom up.
    pub fn layers(&self) -> &[LevelLayer] {
        &self.layers
    }

    /// A layer by its identifier.
    pub fn layer(&self, name: &str) -> Option<&LevelLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The handle of a layer of type `L`. It governs all of that layer, however its tiles are stacked.
    pub fn find<L: Layer>(&self, name: &str) -> Option<LayerId<L>> {
        self.find_all(name).next()
    }

    /// Those of a layer's [handles](LevelLayer::handles) that are of type `L`.
    pub fn find_all<L: Layer>(&self, name: &str) -> impl Iterator<Item = LayerId<L>> + use<L> {
        let fits = |kind| [kind, TypeId::of::<AnyLayer>()].contains(&TypeId::of::<L>());
        let handles = self.layer(name).map(|layer| layer.handles.clone()).unwrap_or_default();
        handles.into_iter().filter(move |(_, kind)| fits(*kind)).map(|(id, _)| id.assumed())
    }

    /// What draws its background image.
    pub fn background_layer(&self) -> Option<LayerId<ImageLayer>> {
        self.background
    }

    /// Whether the pictures that LDtk exports of it have its background colour and image.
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

    /// The entity with this iid, as a [reference](Properties::entity) names it.
    pub fn entity_by_iid(&self, iid: &str) -> Option<&Entity> {
        self.by_iid.get(iid).map(|&[layer, place]| &self.layers[layer].entities[place])
    }

    /// The layer that has the entity with this iid.
    pub fn layer_of(&self, iid: &str) -> Option<&LevelLayer> {
        self.by_iid.get(iid).map(|&[layer, _]| &self.layers[layer])
    }

    /// The tilesets that its layers, entities and fields name, less any that could not be read.
    pub fn tilesets(&self) -> &[LevelTileset] {
        &self.tilesets
    }

    /// A short text that names one of its tiles, with any flips, for a game to save. It stays good when the project is
    /// edited, as long as the tileset keeps its name and the tile its place there.
    ///
    /// There is none for a tile that is not from its tilesets.
    pub fn key_of(&self, tile: &Tile) -> Option<String> {
        self.keys.key_of(tile)
    }

    /// The tile that a [key](Self::key_of) names, if it has that tile.
    pub fn tile_by_key(&self, key: &str) -> Option<Tile> {
        self.keys.tile(key)
    }

    /// What its tileset says about a tile, however that is flipped, moved or cut.
    pub fn tile_data(&self, tile: &Tile) -> Option<&TileData> {
        self.tilesets.iter().find_map(|set| set.tile_data(tile))
    }
}
