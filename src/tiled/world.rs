//! Reads the positions of the maps in a `.world` file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use nalgebra_glm::DVec2;
use regex_lite::{Regex, RegexBuilder};

use super::cells::Block;
use super::document::Element;
use super::files::path_in;
use super::geometry::Geometry;
use crate::base::paths::local_path;
use crate::base::{Error, ErrorKind, FileKind, Rect, Result};
use crate::loading::{Files, Place};

const MAX_MAPS: usize = 1 << 15;
/// The limit on the size of a compiled pattern. A search takes time proportional to that size times
/// the length of the name.
const MAX_PATTERN: usize = 1 << 14;
const MAX_PATTERNS: usize = 64;
/// The limit on the total length of the file names, times the number of patterns.
const MAX_SEARCHED_BYTES: usize = 1 << 22;

struct WorldBuilder<'a, 'files> {
    files: &'a mut Files<'files>,
    places: Vec<Place>,
    /// The bounds of the maps whose size the world does not give.
    measured: HashMap<PathBuf, Rect>,
}

pub(super) fn read(path: &Path, files: &mut Files<'_>) -> Result<Vec<Place>> {
    let document = files.document(path, FileKind::TiledWorld)?;
    let root = document.root();
    let mut world = WorldBuilder { files, places: Vec::new(), measured: HashMap::new() };
    for map in root.children_named("map") {
        let path =
            path_in(map, "fileName")?.ok_or_else(|| map.malformed("a map has no fileName"))?;
        world.add(
            map,
            path,
            map.vector(["x", "y"], 0.0)?,
            map.vector(["width", "height"], 0.0)?,
        )?;
    }
    let patterns: Vec<_> = root.children_named("pattern").collect();
    if !patterns.is_empty() {
        let names = world.names_beside(root, patterns.len())?;
        for pattern in patterns {
            world.add_matches(pattern, &names)?;
        }
    }
    if world.places.is_empty() {
        world.files.warn(root.malformed("the world has no maps"));
    }
    Ok(world.places)
}

impl WorldBuilder<'_, '_> {
    fn add(
        &mut self,
        element: Element<'_>,
        path: PathBuf,
        position: DVec2,
        size: DVec2,
    ) -> Result<()> {
        if self.places.len() == MAX_MAPS {
            return Err(element
                .error(ErrorKind::TooLarge, "the world has more than the limit of 32768 maps"));
        } else if position.amax() > f64::from(i32::MAX) {
            let cause =
                format!("a map at {},{} is past the limit of ±2^31 pixels", position.x, position.y);
            return Err(element.error(ErrorKind::TooLarge, cause));
        }
        let bounds = if size.min() > 1.0 {
            Rect::new(DVec2::zeros(), size)
        } else {
            // Any fault is reported when the map is loaded.
            let measure = || measure(&path, self.files).unwrap_or_default();
            *self.measured.entry(path.clone()).or_insert_with(measure)
        };
        let position = position.map(f64::round);
        self.places.push(Place::new(path, position).with_bounds(bounds.moved(position)));
        Ok(())
    }

    /// The names of the files beside the world's file that could be maps, in Tiled's order.
    fn names_beside(&mut self, world: Element<'_>, patterns: usize) -> Result<Vec<String>> {
        let mut names = self.files.list(&local_path(world.file(), ".")?).map_err(|cause| {
            world.blame(Error::from_io("cannot list its folder for the patterns", cause))
        })?;
        let is_picture = |name: &str| image::ImageFormat::from_path(name).is_ok();
        names.retain(|name| {
            !(name.starts_with('.') || name.ends_with(".world") || is_picture(name))
        });
        if patterns > MAX_PATTERNS
            || patterns * names.iter().map(String::len).sum::<usize>() > MAX_SEARCHED_BYTES
        {
            let cause =
                "the patterns are past the limit of 64, or of 4 MiB of names to search in all";
            return Err(world.error(ErrorKind::TooLarge, cause));
        }
        names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
        Ok(names)
    }

    fn add_matches(&mut self, pattern: Element<'_>, names: &[String]) -> Result<()> {
        let regex = compile(pattern)?;
        let multiplier = pattern.vector(["multiplierX", "multiplierY"], 1.0)?;
        let offset = pattern.vector(["offsetX", "offsetY"], 0.0)?;
        let size = DVec2::new(
            pattern.number("mapWidth")?.unwrap_or(multiplier.x.abs()),
            pattern.number("mapHeight")?.unwrap_or(multiplier.y.abs()),
        );
        for (name, found) in names.iter().filter_map(|name| Some((name, regex.captures(name)?))) {
            let cell = [1, 2].map(|group| {
                let text = found.get(group).map_or("", |capture| capture.as_str());
                text.parse::<i32>().map(f64::from).unwrap_or_else(|_| {
                    let cause =
                        format!("the pattern finds \"{text}\" in \"{name}\", which is taken for 0");
                    self.files.warn(pattern.malformed(cause));
                    0.0
                })
            });
            let position = multiplier.component_mul(&DVec2::from(cell)) + offset;
            self.add(pattern, local_path(pattern.file(), name)?, position, size)?;
        }
        Ok(())
    }
}

fn compile(pattern: Element<'_>) -> Result<Regex> {
    let text = pattern.raw("regexp").unwrap_or_default();
    let invalid = |cause: &dyn std::fmt::Display| {
        pattern.malformed(format_args!("invalid regexp pattern \"{text}\": {cause}"))
    };
    let regex =
        RegexBuilder::new(text).size_limit(MAX_PATTERN).build().map_err(|cause| invalid(&cause))?;
    match regex.captures_len() - 1 {
        2 => Ok(regex),
        count => Err(invalid(&format_args!("it needs two captures, for x and y, and has {count}"))),
    }
}

/// Finds a map's bounds without decoding its cells or reading its tilesets. For an infinite map,
/// these are the bounds of its chunks.
fn measure(path: &Path, files: &mut Files<'_>) -> Result<Rect> {
    let document = files.document(path, FileKind::TiledMap)?;
    let mut parents = vec![document.root()];
    let mut cells = Rect::EMPTY;
    while let Some(parent) = parents.pop() {
        parents.extend(parent.children_named("group"));
        for layer in parent.children_named("layer") {
            for Block { first, size, .. } in Block::all_of(layer, document.root())? {
                let first = DVec2::from(first.map(|at| at as f64));
                cells = cells.union(&Rect::new(first, first + DVec2::from(size.map(f64::from))));
            }
        }
    }
    Ok(Geometry::read(document.root())?.bounds(&cells))
}
