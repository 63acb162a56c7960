//! Loads a map, a world, or a tileset on its own.

use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::DVec2;

use super::defaults::Defaults;
use super::document::Element;
use super::geometry::Geometry;
use super::layers::MapBuilder;
use super::text::Fonts;
use super::tilesets::Tilesets;
use super::{Map, MapData, MapTileset, Project, limits, project_search};
use crate::base::{Error, ErrorKind, FileKind, Rect, Result};
use crate::layer::{GridLayer, ImageLayer, Layer};
use crate::loading::{Files, Loader, Options, Properties, TileKeys, World};
use crate::scene::Scene;

/// Loads a Tiled map from the file system, with the tilesets, templates and images that it uses.
/// For options, use a [`Loader`].
pub fn open(path: impl AsRef<Path>) -> Result<Map> {
    Loader::new().open(path)
}

impl Loader<'_> {
    /// Loads a Tiled map, in XML or JSON. An error names the file at fault, which may be a tileset,
    /// template or image that the map uses.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<Map> {
        self.open_level(path.as_ref(), "").map(|(scene, data)| Map { scene, data })
    }

    /// Reads the positions of the maps in a Tiled `.world` file. No map is loaded yet: see
    /// [`World`] for how to stream them.
    pub fn open_world(&mut self, path: impl AsRef<Path>) -> Result<World<Map>> {
        self.open_places(path.as_ref(), "")
    }

    /// Loads a Tiled tileset on its own. An image that cannot be read is an error. Faults that
    /// would only be warnings in a map are ignored.
    pub fn open_tileset(&mut self, path: impl AsRef<Path>) -> Result<MapTileset> {
        self.load(|files, options| {
            let project = read_project(path.as_ref(), files, options)?;
            let set = Tilesets::new(project.as_ref()).open(path.as_ref(), files)?;
            set.faults.values().next().map_or(Ok(set.public), |fault| Err(fault.clone()))
        })
    }
}

/// The project that the game has named, or else the project that `file` belongs to.
fn read_project(
    file: &Path,
    files: &mut Files<'_>,
    options: &Options<'_>,
) -> Result<Option<Arc<Project>>> {
    match &options.project {
        Some(path) => Project::open(path, files).map(Some),
        None => Ok(project_search::find(file, files)),
    }
}

pub(super) fn read_map(
    path: &Path,
    files: &mut Files<'_>,
    options: &mut Options<'_>,
) -> Result<(Scene, MapData)> {
    let document = files.document(path, FileKind::TiledMap)?;
    let root = document.root();
    let geometry = Geometry::read(root)?;
    let origin = root.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    let needs_dry_run = limits::check(root)?;
    let check_bounds = |options: &mut Options<'_>, bounds| {
        (options.bounds_check)(bounds)
            .map_err(|cause| Error::new(ErrorKind::TooLarge, cause).in_file(path, None))
    };
    if !geometry.is_infinite() {
        check_bounds(options, geometry.bounds(&Rect::EMPTY))?;
    }
    let fonts = Fonts(&options.fonts);
    if needs_dry_run {
        MapBuilder::read(root, geometry, files, None, fonts, false)?;
        files.forget_warnings();
    }

    let project = read_project(path, files, options)?;
    let MapBuilder { tilesets, mut scene, layers, painted, .. } =
        MapBuilder::read(root, geometry, files, project.as_ref(), fonts, true)?;
    let tilesets = tilesets.finish(files);
    let is_flipped = options.flips_parallax_origin.unwrap_or_else(|| flips_parallax_origin(root));
    scene.set_parallax_origin(if is_flipped { -origin } else { origin });
    scene.set_background(files.or_warn(root.color("backgroundcolor")));
    // Orders are negative, so that a layer that the game adds goes on top by default.
    for (layer, depth) in layers.iter().rev().filter(|layer| !layer.handles.is_empty()).zip(1..) {
        for id in layer.handles() {
            scene[id].set_order(-depth);
        }
    }

    let bounds = geometry.bounds(&painted);
    if geometry.is_infinite() {
        check_bounds(options, bounds)?;
    }
    let class = root.raw("class").unwrap_or_default();
    let own = Properties::of(root, files);
    let mut keys = TileKeys::default();
    tilesets.iter().for_each(|set| keys.add_tileset(set.name(), set.tileset()));
    let data = MapData {
        keys,
        class: class.into(),
        properties: Defaults::new(project.as_deref()).complete(&own, class, "map"),
        by_id: MapData::index_objects(&layers),
        warnings: files.take_warnings(path),
        export_bounds: export_bounds(&scene, bounds),
        bounds,
        layers,
        tilesets,
        project,
        record: None,
    };
    for at in (0..data.layers.len()).filter(|&at| data.layers[at].group.is_none()) {
        data.apply_visibility(&mut scene, at);
        data.apply_opacity(&mut scene, at);
    }
    Ok((scene, data))
}

/// Whether the editor that saved a map adds the parallax origin, where Tiled's manual subtracts it.
fn flips_parallax_origin(map: Element<'_>) -> bool {
    let version = map.text("tiledversion").unwrap_or_default().trim_start_matches([' ', 'v']);
    let numbers = version.split(|letter: char| !letter.is_ascii_digit());
    let numbers: Vec<u32> = numbers.map_while(|number| number.parse().ok()).collect();
    // Snapshots from before 1.8 have a date for their version.
    (&[1, 10, 91][..]..&[2000][..]).contains(&&numbers[..])
}

/// Grows the grid's bounds to include image layers, and then pads them by the offsets of tile
/// layers.
fn export_bounds(scene: &Scene, mut bounds: Rect) -> Rect {
    let mut offsets = Rect::default();
    for id in scene.ids() {
        let offset = scene[id].offset();
        let around =
            |size: DVec2| Rect::new(offset.map(f64::floor), (offset + size).map(f64::ceil));
        if scene.typed::<GridLayer>(id).is_some() {
            offsets = offsets.union(&around(DVec2::zeros()));
        } else if let Some(id) = scene.typed::<ImageLayer>(id) {
            let both = bounds.union(&around(scene[id].image().size().cast()));
            for axis in (0..2).filter(|&axis| !scene[id].repeat().axes[axis]) {
                bounds.min[axis] = both.min[axis];
                bounds.max[axis] = both.max[axis];
            }
        }
    }
    Rect::new(bounds.min + offsets.min, bounds.max + offsets.max)
}
