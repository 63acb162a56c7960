use std::any::TypeId;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{MapLayer, MapTileset, Object, Project, Shape, TileData};
use crate::art::{Flip, Tile};
use crate::base::math::Affine;
use crate::base::{Error, Rect, Vec2Like};
use crate::layer::{AnyLayer, GridLayer, Layer};
use crate::lighting::Walls;
use crate::loading::{Properties, ReloadState, TileKeys};
use crate::scene::{LayerId, Scene};

/// All that a [`Map`](super::Map) knows but its scene.
///
/// A layer is looked up by its *path*, the names of its groups and then its own with `/` between,
/// such as `"House/Roof"`. Leading groups may be left out. Of several that fit, one whose path is
/// given whole is preferred, and then the lowest.
#[derive(Debug)]
pub struct MapData {
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    pub(super) layers: Vec<MapLayer>,
    pub(super) tilesets: Vec<MapTileset>,
    pub(super) keys: TileKeys,
    pub(super) project: Option<Arc<Project>>,
    /// Each object's layer, and its place there.
    pub(super) by_id: FxHashMap<u32, [usize; 2]>,
    pub(super) bounds: Rect,
    pub(super) export_bounds: Rect,
    pub(super) warnings: Vec<Error>,
    pub(super) record: Option<Box<ReloadState>>,
}

impl MapData {
    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The box around its grid, in world pixels: the natural bounds for a camera. On an infinite
    /// map it is around the blocks of 16x16 cells that hold a tile.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// What Tiled exports as an image: the [bounds](Self::bounds), grown for image layers and
    /// offsets.
    pub fn export_bounds(&self) -> Rect {
        self.export_bounds
    }

    /// What was wrong in the files but did not stop the load, and what is not drawn.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// All layers from the bottom up, each group coming before what is in it.
    pub fn layers(&self) -> &[MapLayer] {
        &self.layers
    }

    /// A layer or group by its path.
    pub fn layer(&self, path: &str) -> Option<&MapLayer> {
        self.find_indices(path).next().map(|at| &self.layers[at])
    }

    /// The handle of a layer of type `L`, by its path.
    pub fn find<L: Layer>(&self, path: &str) -> Option<LayerId<L>> {
        let fits = |kind| [kind, TypeId::of::<AnyLayer>()].contains(&TypeId::of::<L>());
        let mut handles = self.find_indices(path).flat_map(|at| &self.layers[at].handles);
        handles.find(|(_, kind)| fits(*kind)).map(|(id, _)| id.assumed())
    }

    /// The objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The first object with this name.
    pub fn object(&self, name: &str) -> Option<&Object> {
        self.objects().find(|object| *object.name == *name)
    }

    /// The object with this [id](Object::id), as a [property](Properties::object) names it.
    pub fn object_by_id(&self, id: u32) -> Option<&Object> {
        self.by_id.get(&id).map(|&[layer, place]| &self.layers[layer].objects[place])
    }

    /// The layer that has the object with this id.
    pub fn layer_of(&self, id: u32) -> Option<&MapLayer> {
        self.by_id.get(&id).map(|&[layer, _]| &self.layers[layer])
    }

    /// The project that it [belongs to](crate::loading::Loader::with_tiled_project), if any.
    pub fn project(&self) -> Option<&Project> {
        self.project.as_deref()
    }

    /// The tilesets of the map and of its templates, less any that could not be read.
    pub fn tilesets(&self) -> &[MapTileset] {
        &self.tilesets
    }

    /// A short text that names one of its tiles, with any flips, for a game to save. It stays good when the map is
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

    /// What its tileset says about a tile, however that is flipped.
    pub fn tile_data(&self, tile: &Tile) -> Option<&TileData> {
        self.tilesets.iter().find_map(|set| set.tile_data(tile))
    }

    /// The [collision shapes](TileData::shapes) of the tile in a cell, where they are in the grid: flipped,
    /// offset and scaled as the tile is. A box that is level has no rotation, and its position is its
    /// top left corner.
    pub fn shapes_in_cell(
        &self,
        grid: &GridLayer,
        cell: impl Vec2Like<i32>,
    ) -> impl Iterator<Item = Object> {
        self.shapes_at(grid.placed_tile(cell.into_glm()))
    }

    /// As [`shapes_in_cell`](Self::shapes_in_cell), for a tile object.
    pub fn shapes_of(&self, object: &Object) -> impl Iterator<Item = Object> {
        let Shape::Tile(tile) = &object.shape else { return self.shapes_at(None) };
        let own = tile.size().cast::<f64>();
        let size =
            if tile.flip().contains(Flip::DIAGONAL) { object.size.yx() } else { object.size };
        let scale = tile.scale_to(own, size);
        // The object's box has been moved by the tileset's offset already.
        let to_box = (tile.in_box(tile.index()).moved(-tile.tileset().offset()))
            .then(&Affine::scaling(scale).moved((size - own.component_mul(&scale)) / 2.0))
            .then(&Affine::scaling(object.size.component_div(&size)));
        self.shapes_at(Some((tile, to_box.then(&object.placement))))
    }

    fn shapes_at<'a>(
        &'a self,
        placed: Option<(&Tile, Affine)>,
    ) -> impl Iterator<Item = Object> + use<'a> {
        let data = placed.and_then(|(tile, placement)| Some((self.tile_data(tile)?, placement)));
        data.into_iter()
            .flat_map(|(data, placement)| data.shapes.iter().map(move |it| it.placed(&placement)))
    }

    /// The [collision shapes](TileData::shapes) of all its tiles, for
    /// [a grid](crate::GridLayer::set_walls) to stop light with.
    pub fn walls(&self) -> Walls {
        let mut walls = Walls::default();
        for MapTileset { tileset, tiles, .. } in &self.tilesets {
            for (&index, data) in tiles
                .iter()
                .filter(|(index, data)| !data.shapes.is_empty() && tileset.contains(**index))
            {
                walls = walls.with_shapes_at(
                    tileset,
                    index,
                    data.shapes.iter().filter_map(Object::to_occluder).collect(),
                );
            }
        }
        walls
    }

    pub(super) fn index_objects(layers: &[MapLayer]) -> FxHashMap<u32, [usize; 2]> {
        let mut by_id = FxHashMap::default();
        for (at, layer) in layers.iter().enumerate() {
            for (place, object) in layer.objects.iter().enumerate().filter(|(_, it)| it.id != 0) {
                by_id.entry(object.id).or_insert([at, place]);
            }
        }
        by_id
    }

    pub(super) fn lowest_in(&self, path: &str) -> Option<LayerId> {
        subtree(&self.layers, self.find_indices(path).next()?).next().map(|(_, id)| id)
    }

    pub(super) fn set_visible_in(&mut self, scene: &mut Scene, path: &str, visible: bool) -> bool {
        let Some(at) = self.find_indices(path).next() else { return false };
        self.layers[at].visible = visible;
        self.apply_visibility(scene, at);
        true
    }

    pub(super) fn set_opacity_in(&mut self, scene: &mut Scene, path: &str, opacity: f64) -> bool {
        let Some(at) = self.find_indices(path).next() else { return false };
        self.layers[at].opacity = opacity;
        self.apply_opacity(scene, at);
        true
    }

    pub(super) fn orders_in(&self, scene: &Scene, path: &str) -> Option<RangeInclusive<i32>> {
        let layers = subtree(&self.layers, self.find_indices(path).next()?);
        let orders = layers.filter_map(|(_, id)| Some(scene.get(id)?.order()));
        orders
            .map(|order| order..=order)
            .reduce(|all, one| *all.start().min(one.start())..=*all.end().max(one.end()))
    }

    /// Brings a scene into line with the visibility of one layer and of all that is in it.
    pub(super) fn apply_visibility(&self, scene: &mut Scene, top: usize) {
        for (at, id) in subtree(&self.layers, top) {
            if let Some(layer) = scene.get_mut(id) {
                layer.set_visible(ancestors(&self.layers, at).all(|at| self.layers[at].visible));
            }
        }
    }

    /// Brings a scene into line with the opacity of one layer and of all that is in it.
    pub(super) fn apply_opacity(&self, scene: &mut Scene, top: usize) {
        for (at, id) in subtree(&self.layers, top) {
            if let Some(layer) = scene.get_mut(id) {
                layer.set_opacity(
                    ancestors(&self.layers, at).map(|at| self.layers[at].opacity).product(),
                );
            }
        }
    }

    /// The layers that a path fits, the best first.
    fn find_indices(&self, path: &str) -> impl Iterator<Item = usize> {
        let fitting = move |is_whole| {
            (0..self.layers.len()).filter(move |&at| self.match_path(at, path) == Some(is_whole))
        };
        fitting(true).chain(fitting(false))
    }

    /// If a path fits a layer, whether it is all of that layer's path.
    fn match_path(&self, at: usize, path: &str) -> Option<bool> {
        let layer = &self.layers[at];
        match path.strip_suffix(&*layer.name)? {
            "" => Some(layer.group.is_none()),
            groups => self.match_path(layer.group?, groups.strip_suffix('/')?),
        }
    }
}

/// The index of a layer, and then those of the groups that it is in.
fn ancestors(layers: &[MapLayer], at: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(at), |&at| layers[at].group)
}

/// The index and handle of a layer and of each that is in it, less those that have no handle.
fn subtree(layers: &[MapLayer], top: usize) -> impl Iterator<Item = (usize, LayerId)> {
    (top..layers.len())
        .take_while(move |&at| ancestors(layers, at).any(|above| above == top))
        .flat_map(|at| layers[at].handles().map(move |id| (at, id)))
}
