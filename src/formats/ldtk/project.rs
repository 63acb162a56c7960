//! A parsed project file, in which levels and definitions are looked up.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nalgebra_glm::DVec2;

use super::schema::{EntityDefinition, LayerDefinition, Level, Root, TilesetDefinition, World};
use super::{Direction, LevelInfo, Neighbour};
use crate::base::{Error, ErrorKind, Rect, Result};
use crate::formats::json;
use crate::loading::{Files, Place, Shared};

const MAX_LEVELS: usize = 1 << 15;
/// The limit on a level's width and height, and on its distance from the origin.
const MAX_PIXELS: f64 = (1 << 30) as f64;
/// The gap between the levels of a linear layout, in pixels.
const GAP: f64 = 48.0;

pub(super) struct Project {
    pub path: PathBuf,
    pub layers: HashMap<i64, LayerDefinition>,
    pub entities: HashMap<i64, EntityDefinition>,
    pub tilesets: HashMap<i64, TilesetDefinition>,
    pub exports_background: bool,
    /// The levels, each with the index of its world in `worlds`.
    pub levels: Vec<(LevelInfo, Level, usize)>,
    /// The index in `levels` of each level, by identifier and by iid.
    places: HashMap<String, usize>,
    /// The identifier and iid of each world.
    worlds: Vec<[String; 2]>,
}

impl Shared for Arc<Project> {
    fn is_in_use(&self) -> bool {
        Arc::strong_count(self) > 1
    }
}

impl Project {
    pub fn open(path: &Path, files: &mut Files<'_>) -> Result<Arc<Self>> {
        files.cached(path, |files| {
            let root = json::read(path, "an LDtk project", files)?;
            Self::new(root, path).map(Arc::new).map_err(|error| error.in_file(path, None))
        })
    }

    /// Finds a level by its identifier or iid. An empty name means the first level.
    pub fn level(&self, name: &str) -> Result<(&LevelInfo, &Level)> {
        let at = if name.is_empty() { Some(&0) } else { self.places.get(name) };
        let found = at.and_then(|at| self.levels.get(*at)).map(|(info, level, _)| (info, level));
        found.ok_or_else(|| {
            self.lacks("level", name, self.levels.iter().map(|(info, ..)| info.name()))
        })
    }

    /// The places of one world's levels, from the lowest floor up. An empty name means the first
    /// world.
    pub fn places(&self, world: &str) -> Result<Vec<Place>> {
        let at = self
            .worlds
            .iter()
            .position(|names| world.is_empty() || names.iter().any(|name| name == world));
        let at = at.ok_or_else(|| {
            self.lacks("world", world, self.worlds.iter().map(|[name, _]| &**name))
        })?;
        let mut levels: Vec<_> =
            self.levels.iter().filter(|(.., world)| *world == at).map(|(info, ..)| info).collect();
        levels.sort_by_key(|level| level.depth);
        let place = |level: &LevelInfo| {
            Place::new(&self.path, level.bounds.min)
                .with_bounds(level.bounds)
                .with_level(&level.iid)
                .with_depth(level.depth)
        };
        Ok(levels.into_iter().map(place).collect())
    }

    fn new(root: Root, path: &Path) -> Result<Self> {
        let Root { defs, world_layout, levels, mut worlds, export_level_bg, px_wid } = root;
        let Some(definitions) = defs else {
            let cause = if px_wid.is_some() {
                "it is one level; open the project that names it"
            } else {
                "it has no definitions"
            };
            return Err(Error::new(
                ErrorKind::Malformed,
                format_args!("not an LDtk project: {cause}"),
            ));
        };
        if !levels.is_empty() || worlds.is_empty() {
            worlds.insert(0, World { world_layout, levels, ..World::default() });
        }
        if worlds.iter().map(|world| world.levels.len()).sum::<usize>() > MAX_LEVELS {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "there are more levels than the limit of 32768",
            ));
        }
        let mut project = Self {
            path: path.into(),
            layers: definitions.layers.into_iter().map(|layer| (layer.uid, layer)).collect(),
            entities: definitions.entities.into_iter().map(|entity| (entity.uid, entity)).collect(),
            tilesets: definitions
                .tilesets
                .into_iter()
                .map(|tileset| (tileset.uid, tileset))
                .collect(),
            exports_background: export_level_bg != Some(false),
            levels: Vec::new(),
            places: HashMap::new(),
            worlds: Vec::new(),
        };
        for world in worlds {
            project.add_world(world)?;
        }
        Ok(project)
    }

    fn add_world(&mut self, World { identifier, iid, world_layout, levels }: World) -> Result<()> {
        let axis = ["LinearHorizontal", "LinearVertical"]
            .iter()
            .position(|layout| *layout == world_layout);
        let mut next = DVec2::zeros();
        for level in levels {
            let size = DVec2::new(level.px_wid, level.px_hei);
            let corner = axis.map_or(
                [level.world_x, level.world_y].map(Option::unwrap_or_default).into(),
                |_| next,
            );
            if size.min() < 0.0 || size.max().max(corner.amax()) > MAX_PIXELS {
                let name = level.identifier;
                let [width, height] = size.into();
                let cause = format!(
                    "the level \"{name}\" is {width}x{height} at {},{}; the limit is 2^30",
                    corner.x, corner.y
                );
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
            if let Some(axis) = axis {
                next[axis] += size[axis] + GAP;
            }
            let or_number =
                |iid: &String, uid: i64| if iid.is_empty() { uid.to_string() } else { iid.clone() };
            let neighbours = level.neighbours.iter().filter_map(|listed| {
                Some(Neighbour {
                    level: or_number(&listed.level_iid, listed.level_uid.unwrap_or(0)),
                    direction: Direction::from_code(&listed.dir)?,
                })
            });
            let info = LevelInfo {
                name: level.identifier.clone(),
                iid: or_number(&level.iid, level.uid),
                world: identifier.clone(),
                bounds: Rect::new(corner, corner + size),
                depth: level.world_depth,
                neighbours: neighbours.collect(),
            };
            for name in [&info.name, &info.iid] {
                self.places.entry(name.clone()).or_insert(self.levels.len());
            }
            self.levels.push((info, level, self.worlds.len()));
        }
        self.worlds.push([identifier, iid]);
        Ok(())
    }

    fn lacks<'a>(&self, kind: &str, name: &str, names: impl Iterator<Item = &'a str>) -> Error {
        let names = names.take(40).collect::<Vec<_>>().join(", ");
        Error::new(
            ErrorKind::Argument,
            format_args!("there is no {kind} \"{name}\" among: {names}"),
        )
        .in_file(&self.path, None)
    }
}
