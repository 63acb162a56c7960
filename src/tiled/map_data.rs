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

/// The game data of a [`Map`](super::Map): its layers, objects, properties and tilesets.
///
/// A layer is looked up by its *path*: the names of its groups and then its own name, separated by
/// `/`, such as `"House/Roof"`. You may leave out leading groups. If several layers match, a layer
/// whose whole path matches is preferred, and then the lowest layer.
#[derive(Debug)]
pub struct MapData {
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    pub(super) layers: Vec<MapLayer>,
    pub(super) tilesets: Vec<MapTileset>,
    pub(super) keys: TileKeys,
    pub(super) project: Option<Arc<Project>>,
    /// For each object's id, the index of its layer and its index within that layer.
    pub(super) by_id: FxHashMap<u32, [usize; 2]>,
    pub(super) bounds: Rect,
    pub(super) export_bounds: Rect,
    pub(super) warnings: Vec<Error>,
    pub(super) record: Option<Box<ReloadState>>,
}

impl MapData {
    /// The map's class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The map's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The bounding box of the map's grid in world pixels, which suits a camera's bounds. For an
    /// infinite map, the box covers the blocks of 16x16 cells that hold a tile.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The area that Tiled exports as an image, in world pixels: the [bounds](Self::bounds), grown
    /// to include image layers and the offsets of tile layers.
    pub fn export_bounds(&self) -> Rect {
        self.export_bounds
    }

    /// The faults in the files that did not stop the load, and anything in the map that is not
    /// drawn.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// All the layers and groups, from the bottom up. Each group comes before its contents.
    pub fn layers(&self) -> &[MapLayer] {
        &self.layers
    }

    /// Finds a layer or a group by its path.
    pub fn layer(&self, path: &str) -> Option<&MapLayer> {
        self.find_indices(path).next().map(|at| &self.layers[at])
    }

    /// Finds the scene layer of type `L` that draws the layer with this path, and returns its
    /// handle.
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

    /// Finds an object by its [id](Object::id), such as the id in an [object
    /// property](Properties::object).
    pub fn object_by_id(&self, id: u32) -> Option<&Object> {
        self.by_id.get(&id).map(|&[layer, place]| &self.layers[layer].objects[place])
    }

    /// The layer that contains the object with this id.
    pub fn layer_of(&self, id: u32) -> Option<&MapLayer> {
        self.by_id.get(&id).map(|&[layer, _]| &self.layers[layer])
    }

    /// The project that the map [belongs to](crate::loading::Loader::with_tiled_project), if any.
    pub fn project(&self) -> Option<&Project> {
        self.project.as_deref()
    }

    /// The tilesets of the map and of its templates, leaving out any that could not be read.
    pub fn tilesets(&self) -> &[MapTileset] {
        &self.tilesets
    }

    /// Returns a short text that identifies one of the map's tiles with its flips, for use in a
    /// saved game. [`tile_by_key`](Self::tile_by_key) finds the tile again.
    ///
    /// A key stays valid when the map is edited, as long as the tileset keeps its name and the tile
    /// keeps its position in the tileset. Returns `None` for a tile that is not from the map's
    /// tilesets.
    pub fn key_of(&self, tile: &Tile) -> Option<String> {
        self.keys.key_of(tile)
    }

    /// Finds the tile that a [key](Self::key_of) identifies, if the map has that tile.
    pub fn tile_by_key(&self, key: &str) -> Option<Tile> {
        self.keys.tile(key)
    }

    /// A tile's class, properties and collision shapes, however the tile is flipped. Returns `None`
    /// if none of the map's tilesets has an entry for the tile.
    pub fn tile_data(&self, tile: &Tile) -> Option<&TileData> {
        self.tilesets.iter().find_map(|set| set.tile_data(tile))
    }

    /// The [collision shapes](TileData::shapes) of the tile in a cell, in the grid's pixels. The
    /// shapes are flipped, offset and scaled as the tile is.
    ///
    /// A rectangle that ends up axis-aligned has a rotation of 0, and its position is its top left
    /// corner.
    pub fn shapes_in_cell(
        &self,
        grid: &GridLayer,
        cell: impl Vec2Like<i32>,
    ) -> impl Iterator<Item = Object> {
        self.shapes_at(grid.placed_tile(cell.into_glm()))
    }

    /// Like [`shapes_in_cell`](Self::shapes_in_cell), but for a tile object, in the pixels of its
    /// layer. Other kinds of object give no shapes.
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
        data.into_iter().flat_map(|(data, placement)| {
            data.shapes.iter().map(move |shape| shape.placed(&placement))
        })
    }

    /// The [collision shapes](TileData::shapes) of all the map's tiles, as walls that block light.
    /// Pass the result to [`GridLayer::set_walls`].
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
            for (place, object) in
                layer.objects.iter().enumerate().filter(|(_, object)| object.id != 0)
            {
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

    /// Applies the visibility of the layer at index `top`, and of its contents, to the scene.
    pub(super) fn apply_visibility(&self, scene: &mut Scene, top: usize) {
        for (at, id) in subtree(&self.layers, top) {
            if let Some(layer) = scene.get_mut(id) {
                layer.set_visible(ancestors(&self.layers, at).all(|at| self.layers[at].visible));
            }
        }
    }

    /// Applies the opacity of the layer at index `top`, and of its contents, to the scene.
    pub(super) fn apply_opacity(&self, scene: &mut Scene, top: usize) {
        for (at, id) in subtree(&self.layers, top) {
            if let Some(layer) = scene.get_mut(id) {
                layer.set_opacity(
                    ancestors(&self.layers, at).map(|at| self.layers[at].opacity).product(),
                );
            }
        }
    }

    /// The indices of the layers that a path matches, best first.
    fn find_indices(&self, path: &str) -> impl Iterator<Item = usize> {
        let fitting = move |is_whole| {
            (0..self.layers.len()).filter(move |&at| self.match_path(at, path) == Some(is_whole))
        };
        fitting(true).chain(fitting(false))
    }

    /// `None` if `path` does not match the layer at index `at`, and otherwise whether `path` is
    /// that layer's whole path.
    fn match_path(&self, at: usize, path: &str) -> Option<bool> {
        let layer = &self.layers[at];
        match path.strip_suffix(&*layer.name)? {
            "" => Some(layer.group.is_none()),
            groups => self.match_path(layer.group?, groups.strip_suffix('/')?),
        }
    }
}

/// The index of a layer, followed by the indices of its groups from the innermost out.
fn ancestors(layers: &[MapLayer], at: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(at), |&at| layers[at].group)
}

/// The scene handles of the layer at index `top` and of its contents, each with its layer's index.
fn subtree(layers: &[MapLayer], top: usize) -> impl Iterator<Item = (usize, LayerId)> {
    (top..layers.len())
        .take_while(move |&at| ancestors(layers, at).any(|above| above == top))
        .flat_map(|at| layers[at].handles().map(move |id| (at, id)))
}
