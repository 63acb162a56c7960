//! Reads what a tileset says about each of its tiles.

use std::collections::BTreeMap;

use nalgebra_glm::{DMat2, DVec2};

use super::TileData;
use super::defaults::Defaults;
use super::document::Element;
use super::gids::ID_BITS;
use super::objects::Templates;
use crate::art::Tileset;
use crate::base::math::Affine;
use crate::base::{Error, ErrorKind, Result};
use crate::loading::{Files, Properties};

/// The duration of a frame that never ends, in milliseconds. It is over 30 years.
const FOR_GOOD: f64 = 1e12;

/// All the `tile` elements with one id. A version-control merge can leave several, and they are
/// combined.
#[derive(Default)]
pub(super) struct Listing<'a>(Vec<Element<'a>>);

struct Frame<'a> {
    tile: i64,
    milliseconds: f64,
    element: Element<'a>,
}

impl<'a> Listing<'a> {
    pub fn all_of(tileset: Element<'a>) -> Result<BTreeMap<u32, Self>> {
        let mut tiles = BTreeMap::<u32, Self>::new();
        for tile in tileset.children_named("tile") {
            let id = tile.integer("id")?.unwrap_or(0);
            if id > ID_BITS {
                let cause = format!("tile id {id} is past the limit of 2^28");
                return Err(tile.error(ErrorKind::TooLarge, cause));
            }
            tiles.entry(id).or_default().0.push(tile);
        }
        Ok(tiles)
    }

    /// The last element that has a child of this name.
    pub fn with_child(&self, name: &str) -> Option<Element<'a>> {
        self.latest_first().find(|tile| tile.child(name).is_some())
    }

    /// The last element that has an attribute of this name.
    pub fn with_attribute(&self, name: &str) -> Option<Element<'a>> {
        self.latest_first().find(|tile| tile.text(name).is_some())
    }

    /// Reads the tile's class, properties and collision shapes. `to_picture` converts the shapes'
    /// positions to pixels of the tile's picture.
    pub fn data(
        &self,
        to_picture: &Affine,
        templates: &mut Templates,
        defaults: &mut Defaults<'_>,
        files: &mut Files<'_>,
    ) -> Result<TileData> {
        let holder = self.with_child("objectgroup");
        let groups = || holder.into_iter().flat_map(|tile| tile.children_named("objectgroup"));
        let mut shapes = Vec::new();
        for shape in groups().flat_map(|group| group.children_named("object")) {
            let mut shape = templates.read(shape, files, false)?.0.into_object(to_picture);
            shape.properties = defaults.complete(&shape.properties, &shape.class, "object");
            shapes.push(shape);
        }
        let mut own_properties = Properties::default();
        for owner in self.latest_first().chain(groups()) {
            own_properties.inherit(&Properties::of(owner, files));
        }
        let class = self.latest_first().find_map(Element::class).unwrap_or_default();
        let properties = defaults.complete(&own_properties, class, "tile");
        Ok(TileData { class: class.into(), properties, own_properties, shapes })
    }

    /// Gives tile `id` its animation, if it has one. If a frame's tile is in `faults`, tile `id`
    /// gets the same fault.
    pub fn animate(
        &self,
        tileset: Tileset,
        id: u32,
        faults: &mut BTreeMap<u32, Error>,
        files: &mut Files<'_>,
    ) -> Result<Tileset> {
        let mut frames = Vec::new();
        for Frame { tile, milliseconds, element } in self.frames()? {
            let shown = u32::try_from(tile).ok();
            if let Some(fault) = shown.and_then(|shown| faults.get(&shown)).cloned() {
                faults.insert(id, fault);
            }
            // The tile's own picture stands in, which keeps the other frames on time.
            let shown = shown.filter(|&shown| tileset.contains(shown)).unwrap_or_else(|| {
                files.warn(element.malformed(format_args!(
                    "an animation frame of tile {id} names tile {tile}, which is missing"
                )));
                id
            });
            // Tiled stops for good on a frame whose duration is zero.
            let is_last = milliseconds <= 0.0;
            frames.push((shown, if is_last { FOR_GOOD } else { milliseconds.min(FOR_GOOD) } / 1e3));
            if is_last {
                break;
            }
        }
        if frames.is_empty() || !tileset.contains(id) {
            return Ok(tileset);
        }
        tileset.with_animation(id, frames).map_err(|error| self.0[0].blame(error))
    }

    fn frames(&self) -> Result<Vec<Frame<'a>>> {
        let Some(tile) = self.with_child("animation") else {
            return Ok(self.frames_in_properties());
        };
        let frame = |element: Element<'a>| {
            let tile = element.integer("tileid")?.unwrap_or(0);
            Ok(Frame { tile, milliseconds: element.number("duration")?.unwrap_or(0.0), element })
        };
        tile.children_named("animation")
            .flat_map(|animation| animation.children_named("frame"))
            .map(frame)
            .collect()
    }

    /// Older maps have `animation-frame0`, `animation-delay0` and so on, in hundredths of a second.
    fn frames_in_properties(&self) -> Vec<Frame<'a>> {
        let lists = self.0.iter().flat_map(|tile| tile.children_named("properties"));
        let named: BTreeMap<_, _> = lists
            .flat_map(Element::children)
            .filter_map(|property| {
                Some((property.raw("name")?.strip_prefix("animation-")?, property))
            })
            .collect();
        let frame = |number: usize| {
            let element = *named.get(&*format!("frame{number}"))?;
            let delay = named.get(&*format!("delay{number}"))?.number("value").ok()??;
            Some(Frame {
                tile: element.integer("value").ok()??,
                milliseconds: delay * 10.0,
                element,
            })
        };
        (0..named.len()).map_while(frame).collect()
    }

    fn latest_first(&self) -> impl Iterator<Item = Element<'a>> {
        self.0.iter().rev().copied()
    }
}

/// The transform from the positions of a tile's collision shapes to pixels of its picture. On an
/// isometric grid, the shapes were drawn on one cell at the picture's bottom left.
pub(super) fn shape_projection(grid: Option<Element<'_>>, picture_height: u32) -> Affine {
    let grid = grid.filter(|grid| grid.text("orientation") == Some("isometric"));
    let cell = grid.and_then(|grid| grid.vector(["width", "height"], 0.0).ok());
    cell.filter(|cell| cell.min() > 0.0).map_or(Affine::IDENTITY, |cell| Affine {
        linear: DMat2::new(cell.x, -cell.x, cell.y, cell.y) / (2.0 * cell.y),
        shift: DVec2::new(cell.x / 2.0, f64::from(picture_height) - cell.y),
    })
}
