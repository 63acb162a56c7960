//! Makes the tiles of one level from rectangles of its tilesets.
//!
//! A tile that is off the grid comes from a copy of its tileset that has an offset. A tile that is
//! cropped has a tileset to itself. Both *variants* have the lineage of the whole sheet, so such a
//! tile equals the plain one, and shares its data and its normal map.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};

use nalgebra_glm::{IVec2, UVec2};

use super::project::Project;
use super::schema::{TileRect, TilesetDefinition};
use super::{LevelTileset, TileData};
use crate::art::{Image, LazyImage, Part, Source, Tile, Tileset};
use crate::base::paths::{local_path, normalized};
use crate::base::{Area, Error, ErrorKind, Result};
use crate::loading::{Files, TileKeys};

/// The limit on the tilesets that one level makes for offset, cropped or composed tiles.
const MAX_VARIANTS: usize = 1 << 14;

pub(super) struct TilesetCache<'a> {
    project: &'a Project,
    sheets: BTreeMap<i64, Result<Sheet>>,
    variants: HashMap<String, Tileset>,
    keys: TileKeys,
}

#[derive(Clone)]
struct Sheet {
    image: LazyImage,
    /// The sheet's cache key: the project's path and the tileset's uid.
    key: (PathBuf, i64),
    /// The sheet's tiles, or `None` if the image is too small for one tile.
    tileset: Option<Tileset>,
}

/// A rectangle of a tileset's image, and the offset to draw it with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub tileset: i64,
    /// The top left corner of the tile that the rectangle is part of, if any, in the image's
    /// pixels.
    pub tile: Option<[i64; 2]>,
    pub area: [[i64; 2]; 2],
    pub offset: IVec2,
}

impl Cut {
    pub fn of(rect: &TileRect) -> Self {
        let [x, y, width, height] = rect
            .src_rect
            .unwrap_or([rect.x, rect.y, rect.w, rect.h])
            .map(|pixels| i64::from(pixels as i32));
        Self {
            tileset: rect.tileset_uid,
            tile: None,
            area: [[x, y], [x + width, y + height]],
            offset: IVec2::zeros(),
        }
    }
}

/// Writes the words that distinguish a variant from the others of its tileset, in a [tile's
/// key](TileKeys).
impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [[left, top], [right, bottom]] = self.area;
        write!(f, "cut={left},{top},{right},{bottom} offset={},{}", self.offset.x, self.offset.y)
    }
}

impl<'a> TilesetCache<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            sheets: BTreeMap::new(),
            variants: HashMap::new(),
            keys: TileKeys::default(),
        }
    }

    pub fn project_path(&self) -> &Path {
        &self.project.path
    }

    pub fn definition(&self, uid: i64) -> Result<&'a TilesetDefinition> {
        let missing =
            || Error::new(ErrorKind::Malformed, format_args!("there is no tileset {uid}"));
        self.project.tilesets.get(&uid).ok_or_else(missing)
    }

    /// Whether a tileset has no image file, because its image is built into the editor or was never
    /// chosen.
    pub fn has_no_file(&self, uid: i64) -> bool {
        self.definition(uid).is_ok_and(|tileset| tileset.rel_path.is_empty())
    }

    /// The size of a tileset's image.
    pub fn size_of(&mut self, uid: i64, files: &mut Files<'_>) -> Result<UVec2> {
        Ok(self.sheet(uid, files)?.image.size())
    }

    /// The tile for a cut, or `None` if the cut is wholly outside the image.
    pub fn tile(&mut self, cut: Cut, files: &mut Files<'_>) -> Result<Option<Tile>> {
        let sheet = self.sheet(cut.tileset, files)?;
        let definition = self.definition(cut.tileset)?;
        let area = Area { min: cut.area[0], max: cut.area[1] }
            .intersection(&Area::sized(UVec2::zeros(), sheet.image.size()));
        if area.is_empty() {
            return Ok(None);
        }
        let corner = UVec2::from(area.min.map(|at| at as u32));
        let size = UVec2::from([0, 1].map(|axis| area.length(axis) as u32));
        let is_whole = size == UVec2::repeat(definition.tile_grid_size);
        let start = cut.tile.or(is_whole.then_some(area.min));
        let own = sheet.tileset.as_ref().and_then(|set| Some((set, set.index_at(start?)?)));
        let index = own.map_or(0, |(_, index)| index);
        let part = Part::new(sheet.image.clone(), corner, size);
        let tileset = match own {
            Some((set, _)) if is_whole && cut.offset == IVec2::zeros() => set.clone(),
            Some((set, _)) if is_whole => {
                let words = || format!("offset={},{}", cut.offset.x, cut.offset.y);
                self.variant(
                    cut,
                    format!("{:?}", (set.lineage(), cut.offset)),
                    words,
                    files,
                    || Ok(set.with_source(set.source().clone(), cut.offset)),
                )?
            }
            Some((set, index)) => self.variant(
                cut,
                format!("{:?}", (set.lineage(), cut)),
                || cut.to_string(),
                files,
                || {
                    let start = start.unwrap_or(area.min);
                    let piece = Part {
                        name: Some(set.source().name_of(index)),
                        inset: Some(
                            [0, 1].map(|axis| (area.min[axis] - start[axis]) as u32).into(),
                        ),
                        ..part
                    };
                    Ok(set.with_source(Source::collection([(index, piece)].into()), cut.offset))
                },
            )?,
            None => self.variant(
                cut,
                format!("{:?}", (&sheet.key, cut)),
                || format!("loose {cut}"),
                files,
                || Ok(Tileset::new(Source::collection([(0, part)].into())).with_offset(cut.offset)),
            )?,
        };
        tileset.tile(index).map(Some)
    }

    /// A tile whose picture `compose` builds from a cut. `recipe` holds all the other numbers that
    /// the picture depends on.
    pub fn composed(
        &mut self,
        cut: Cut,
        recipe: &[f64],
        files: &mut Files<'_>,
        compose: impl FnOnce() -> Result<Image>,
    ) -> Result<Tile> {
        let key = format!("{:?}", (self.sheet(cut.tileset, files)?.key, cut, recipe));
        let words = || {
            recipe.iter().fold(format!("{cut} fit"), |words, number| format!("{words},{number}"))
        };
        self.variant(cut, key, words, files, || Ok(Tileset::collection([compose()?])))?.tile(0)
    }

    /// Ends a load that has succeeded, and returns the level's tilesets and tile keys.
    pub fn finish(mut self, files: &mut Files<'_>) -> (Vec<LevelTileset>, TileKeys) {
        for (uid, sheet) in &self.sheets {
            if let Err(fault) = sheet
                && !self.has_no_file(*uid)
            {
                files.note_lack(fault);
            }
        }
        let public = |(uid, sheet): (i64, Result<Sheet>)| {
            let definition = self.project.tilesets.get(&uid)?;
            let tileset = sheet.ok()?.tileset?;
            Some(LevelTileset {
                name: definition.identifier.clone(),
                tiles: tile_data(definition, &tileset),
                tileset,
            })
        };
        let tilesets: Vec<_> = self.sheets.into_iter().filter_map(public).collect();
        tilesets.iter().for_each(|set| self.keys.add_tileset(&set.name, &set.tileset));
        (tilesets, self.keys)
    }

    /// Finds or makes a variant tileset. `key` identifies the variant in the cache, and `words`
    /// distinguishes it from its tileset's other variants in a tile's key.
    fn variant(
        &mut self,
        cut: Cut,
        key: String,
        words: impl FnOnce() -> String,
        files: &mut Files<'_>,
        make: impl FnOnce() -> Result<Tileset>,
    ) -> Result<Tileset> {
        if let Some(known) = self.variants.get(&key) {
            return Ok(known.clone());
        } else if self.variants.len() == MAX_VARIANTS {
            let cause = "the level's tiles are moved or cut in more ways than the limit of 16384";
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let tileset = files.share(&key, make()?)?;
        self.keys.add_variant(&self.definition(cut.tileset)?.identifier, words(), &tileset);
        self.variants.insert(key, tileset.clone());
        Ok(tileset)
    }

    fn sheet(&mut self, uid: i64, files: &mut Files<'_>) -> Result<Sheet> {
        let definition = self.definition(uid)?;
        let project = self.project;
        let read = || {
            if definition.rel_path.is_empty() {
                let cause = format!("the tileset \"{}\" has no image file", definition.identifier);
                return Err(Error::new(ErrorKind::Unsupported, cause));
            }
            let path = local_path(&project.path, &definition.rel_path)?;
            let image = files.frames(&path, UVec2::new(definition.px_wid, definition.px_hei))?;
            let tile_size = UVec2::repeat(definition.tile_grid_size);
            let source =
                Source::sheet(image.clone(), tile_size, definition.padding, definition.spacing);
            let key = (normalized(&project.path), uid);
            let tileset =
                source.ok().map(|source| files.share(&key, Tileset::new(source))).transpose()?;
            Ok(Sheet { image, key, tileset })
        };
        self.sheets.entry(uid).or_insert_with(read).clone()
    }
}

fn tile_data(definition: &TilesetDefinition, tileset: &Tileset) -> BTreeMap<u32, TileData> {
    let padding = i64::from(definition.padding);
    let pitch = i64::from(definition.tile_grid_size) + i64::from(definition.spacing);
    let columns = ((i64::from(definition.px_wid) - 2 * padding + pitch - 1) / pitch).max(1);
    let index = |id: u32| {
        let place = [i64::from(id) % columns, i64::from(id) / columns];
        tileset.index_at(place.map(|at| at.saturating_mul(pitch).saturating_add(padding)))
    };
    let mut tiles = BTreeMap::new();
    let blank = || TileData { tags: Vec::new(), text: String::new() };
    for tag in &definition.enum_tags {
        for index in tag.tile_ids.iter().filter_map(|id| index(*id)) {
            tiles.entry(index).or_insert_with(blank).tags.push(tag.enum_value_id.clone());
        }
    }
    for (index, custom) in
        definition.custom_data.iter().filter_map(|data| Some((index(data.tile_id)?, data)))
    {
        tiles.entry(index).or_insert_with(blank).text.clone_from(&custom.data);
    }
    tiles
}
