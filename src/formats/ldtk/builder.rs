//! Turns a level's layers into scene layers.

use std::any::TypeId;
use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::{DVec2, UVec2};
use rustc_hash::FxBuildHasher;

use super::art::{Cut, TilesetCache};
use super::entities::Fitting;
use super::project::Project;
use super::schema::{EntityDefinition, LayerDefinition};
use super::stacking::{MAX_CHUNKS, Stacker};
use super::{Entity, LevelData, LevelLayer, background, fields, schema, walls};
use crate::base::paths::local_path;
use crate::base::{Color, Error, ErrorKind, Rect, Result};
use crate::formats::json;
use crate::layer::{CHUNK_SIDE, CharactersLayer, GridLayer, Layer};
use crate::loading::{Files, Options};
use crate::scene::{LayerId, Scene};

/// The limit on a level's layers, counting each tier of a grid as one.
const MAX_LAYERS: usize = 1 << 14;
const MAX_CELL: u32 = 1 << 15;
/// The limit on IntGrid cells in the sparse form from before LDtk 0.8. Only that form can declare
/// more cells than the file holds.
const MAX_OLD_VALUES: usize = 1 << 26;

struct LevelBuilder<'a, 'files> {
    project: &'a Project,
    /// The file that the level is in, which may be the project's.
    file: &'a Path,
    size: DVec2,
    /// The values that block light, by the names of their IntGrid layers.
    wall_values: &'a BTreeMap<String, Vec<String>>,
    files: &'a mut Files<'files>,
    art: TilesetCache<'a>,
    scene: Scene,
    tags: HashMap<i64, Arc<[String]>>,
    /// This and the next three fields count what the level has used, to check against the limits.
    chunks: usize,
    upper_tiers: usize,
    pixels: f64,
    old_values: usize,
}

pub(super) fn read(
    project: &Project,
    name: &str,
    files: &mut Files<'_>,
    options: &mut Options<'_>,
) -> Result<(Scene, LevelData)> {
    let (info, mut level) = project.level(name)?;
    let bounds = Rect::new(DVec2::zeros(), info.bounds.size());
    (options.bounds_check)(bounds)
        .map_err(|cause| Error::new(ErrorKind::TooLarge, cause).in_file(&project.path, None))?;
    let mut file = project.path.clone();
    let external = &mut None;
    if level.layer_instances.is_none() && !level.external_rel_path.is_empty() {
        file = local_path(&file, &level.external_rel_path)
            .map_err(|error| error.in_file(&file, None))?;
        level = external.insert(json::read(&file, "an LDtk level", files)?);
    }
    let blame = |error: Error| error.in_file(&file, None);
    let Some(listed) = &level.layer_instances else {
        return Err(blame(Error::new(
            ErrorKind::Malformed,
            format_args!("the level \"{}\" has no layerInstances", info.name),
        )));
    };
    let is_int_grid = |name: &&String| {
        listed.iter().any(|layer| layer.identifier == **name && layer.kind == "IntGrid")
    };
    if let Some(name) = options.int_grid_walls.keys().find(|name| !is_int_grid(name)) {
        let cause = format!(
            "the level \"{}\" has no IntGrid layer \"{name}\" to make walls from",
            info.name
        );
        return Err(blame(Error::new(ErrorKind::Argument, cause)));
    }

    let mut scene = Scene::new();
    scene.set_background(Color::from_editor_hex(&level.bg_color));
    let mut background = None;
    if !level.bg_rel_path.is_empty() {
        let image =
            files.image(&local_path(&project.path, &level.bg_rel_path).map_err(blame)?, None)?;
        let order = -1 - listed.len() as i32;
        background = Some(scene.add(background::layer(image.get()?, level).with_order(order)));
    }
    let mut builder = LevelBuilder {
        project,
        file: &file,
        size: bounds.max,
        wall_values: &options.int_grid_walls,
        files,
        art: TilesetCache::new(project),
        scene,
        tags: HashMap::new(),
        chunks: 0,
        upper_tiers: 0,
        pixels: 0.0,
        old_values: 0,
    };
    let layers =
        listed.iter().enumerate().rev().map(|(depth, layer)| builder.add(layer, -1 - depth as i32));
    let layers = layers.collect::<Result<Vec<_>>>().map_err(blame)?;
    let LevelBuilder { mut art, scene, files, .. } = builder;

    let mut by_iid = HashMap::new();
    for (at, layer) in layers.iter().enumerate() {
        let named = layer.entities.iter().enumerate().filter(|(_, entity)| !entity.iid.is_empty());
        by_iid.extend(named.map(|(place, entity)| (entity.iid.clone(), [at, place])));
    }
    let properties = fields::read(&level.field_instances, &mut art, files);
    let (tilesets, keys) = art.finish(files);
    let data = LevelData {
        info: info.clone(),
        bounds,
        properties,
        layers,
        background,
        exports_background: project.exports_background,
        by_iid,
        tilesets,
        keys,
        warnings: files.take_warnings(&project.path),
        record: None,
    };
    Ok((scene, data))
}

impl LevelBuilder<'_, '_> {
    fn add(&mut self, layer: &schema::Layer, order: i32) -> Result<LevelLayer> {
        let name = &layer.identifier;
        let plain = LayerDefinition::default();
        if !(1..=MAX_CELL).contains(&layer.grid_size) {
            let cause = format!(
                "the grid size of \"{name}\" is {}; it must be from 1 to the limit of 32768",
                layer.grid_size
            );
            return Err(Error::new(ErrorKind::Malformed, cause));
        }
        let definition = self.project.layers.get(&layer.layer_def_uid).unwrap_or(&plain);
        let mut handles = Vec::new();
        let mut entities = Vec::new();
        if layer.kind == "Entities" {
            let mut characters = CharactersLayer::new();
            for entity in &layer.entity_instances {
                entities.push(self.entity(entity, &mut characters));
            }
            handles.push(self.add_to_scene(characters, layer, definition, order));
        }
        if let Some(grid) = self.grid(layer, definition)? {
            self.upper_tiers += grid.tier_count() - 1;
            handles.push(self.add_to_scene(grid, layer, definition, order));
        }
        if (self.scene.layer_count() + self.upper_tiers).max(order.unsigned_abs() as usize)
            > MAX_LAYERS
        {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the level has more layers and stacked tiers than the limit of 16384",
            ));
        }
        let values = self.values(layer)?;
        let named = definition.values().filter(|(_, name)| !name.is_empty());
        let mut built = LevelLayer {
            name: name.clone(),
            key: if layer.iid.is_empty() { name } else { &layer.iid }.clone(),
            is_visible: layer.visible != Some(false),
            cell_size: layer.grid_size,
            size: UVec2::new(layer.columns, layer.rows),
            offset: DVec2::new(layer.total_offset_x, layer.total_offset_y),
            values,
            value_names: named.map(|(value, name)| (value, name.into())).collect(),
            entities,
            handles,
            walls: None,
        };
        if let Some(values) = self.wall_values.get(name) {
            self.count_wall_chunks(layer)?;
            let grid = walls::grid(&built, definition, values)?;
            let id = self.add_to_scene(grid, layer, definition, order).0;
            self.scene[id].set_name(&format!("{name} walls"));
            self.scene[id].set_visible(false);
            built.walls = Some(id.assumed());
        }
        Ok(built)
    }

    /// Counts all of a layer's cells against the level's limit, since any of them may be a wall.
    fn count_wall_chunks(&mut self, layer: &schema::Layer) -> Result<()> {
        let [columns, rows] =
            [layer.columns, layer.rows].map(|cells| cells.div_ceil(CHUNK_SIDE as u32) as usize);
        self.chunks = self.chunks.saturating_add(columns.saturating_mul(rows));
        if self.chunks > MAX_CHUNKS {
            let cause = format!(
                "the walls of \"{}\" are past the limit of 64 M cells in squares of 32x32",
                layer.identifier
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        Ok(())
    }

    fn add_to_scene<L: Layer>(
        &mut self,
        mut layer: L,
        listed: &schema::Layer,
        definition: &LayerDefinition,
        order: i32,
    ) -> (LayerId, TypeId) {
        let factor = DVec2::new(definition.parallax_factor_x, definition.parallax_factor_y);
        let mut scale = 1.0;
        if definition.parallax_scaling == Some(false) {
            layer.settings_mut().parallax_origin =
                (self.size - DVec2::new(listed.px_offset_x, listed.px_offset_y)) / 2.0;
        } else {
            scale = (1.0 - factor.x).max(0.01);
        }
        let layer = layer
            .with_name(&listed.identifier)
            .with_order(order)
            .with_visible(listed.visible != Some(false))
            .with_opacity(listed.opacity.unwrap_or(1.0))
            .with_offset(DVec2::new(listed.total_offset_x, listed.total_offset_y) * scale)
            .with_scale(scale)
            .with_parallax(factor.map(|factor| 1.0 - factor));
        (self.scene.add(layer).erased(), TypeId::of::<L>())
    }

    /// Builds a layer's grid, if the layer has a tileset. A tileset that cannot be read is an error
    /// only if the layer shows tiles from it.
    fn grid(
        &mut self,
        layer: &schema::Layer,
        definition: &LayerDefinition,
    ) -> Result<Option<GridLayer>> {
        let has_tiles = !(layer.grid_tiles.is_empty() && layer.auto_layer_tiles.is_empty());
        let Some(tileset) = layer.tileset else { return Ok(None) };
        let mut stack = || {
            self.art.size_of(tileset, self.files)?;
            let tile_size = self.art.definition(tileset)?.tile_grid_size;
            if !(1..=MAX_CELL).contains(&tile_size) {
                return Err(Error::new(
                    ErrorKind::Malformed,
                    format_args!("a tileset's tileGridSize is {tile_size}"),
                ));
            }
            Stacker::new(layer, definition, tileset, tile_size, self.size)?.stack(
                &mut self.art,
                self.files,
                &mut self.chunks,
            )
        };
        match stack() {
            Err(fault)
                if !has_tiles || layer.visible == Some(false) || self.art.has_no_file(tileset) =>
            {
                let fault = fault.in_file(self.file, None);
                if has_tiles && self.art.has_no_file(tileset) {
                    self.files.warn(fault);
                } else if has_tiles {
                    self.files.do_without(fault);
                }
                GridLayer::new([layer.grid_size; 2]).map(Some)
            }
            grid => grid.map(Some),
        }
    }

    fn values(&mut self, layer: &schema::Layer) -> Result<Vec<u32>> {
        let count = u64::from(layer.columns) * u64::from(layer.rows);
        let found = layer.int_grid_csv.len();
        if found > 0 && found as u64 != count {
            let cause = format!(
                "expected {count} IntGrid values in \"{}\", but there are {found}",
                layer.identifier
            );
            return Err(Error::new(ErrorKind::Malformed, cause));
        } else if found > 0 || layer.int_grid.is_empty() {
            return Ok(layer.int_grid_csv.clone());
        }
        self.old_values = self.old_values.saturating_add(count.try_into().unwrap_or(usize::MAX));
        if self.old_values > MAX_OLD_VALUES {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the IntGrid layers are past the limit of 64 M cells",
            ));
        }
        let mut values = vec![0; count as usize];
        for old in &layer.int_grid {
            if let Some(value) = values.get_mut(old.coord_id as usize) {
                *value = old.v.saturating_add(1);
            }
        }
        Ok(values)
    }

    /// Reads an entity, and adds its character. Many games draw entities with art of their own, so
    /// a tile that cannot be loaded is only a warning.
    fn entity(&mut self, listed: &schema::Entity, characters: &mut CharactersLayer) -> Entity {
        let plain = EntityDefinition::default();
        let definition = self.project.entities.get(&listed.def_uid).unwrap_or(&plain);
        let position = DVec2::from(listed.px);
        let pivot = DVec2::from(listed.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]));
        let size = DVec2::new(
            listed.width.unwrap_or(definition.width),
            listed.height.unwrap_or(definition.height),
        );
        let corner = position - pivot.component_mul(&size);
        let bounds = Rect::new(corner, corner + size);

        let cut =
            listed.tile.as_ref().map(Cut::of).filter(|cut| !self.art.has_no_file(cut.tileset));
        let tile = cut.map_or(Ok(None), |cut| self.art.tile(cut, self.files));
        let tile = self.files.or_do_without(tile.map_err(|error| error.in_file(self.file, None)));
        let mut character = None;
        if let Some((cut, tile)) = cut.zip(tile.as_ref()) {
            let fitted = Fitting { definition, cut, tile, bounds, pivot }.character(
                &mut self.art,
                self.files,
                &mut self.pixels,
            );
            character = self.files.or_warn(fitted.map_err(|error| error.in_file(self.file, None)));
        }
        // A reload matches characters by their tags.
        let tag = FxBuildHasher.hash_one(&listed.iid);
        Entity {
            class: listed.identifier.clone(),
            iid: listed.iid.clone(),
            tags: self
                .tags
                .entry(listed.def_uid)
                .or_insert_with(|| definition.tags.as_slice().into())
                .clone(),
            position,
            bounds,
            properties: fields::read(&listed.field_instances, &mut self.art, self.files),
            character: character
                .map(|fitted| characters.add(fitted.with_position(position).with_tag(tag))),
            tile,
        }
    }
}
