//! Reads terrain sets, in all three forms that Tiled has saved them in. A map is drawn without
//! them, so any fault is only a warning.

use std::collections::BTreeMap;

use super::defaults::Defaults;
use super::document::Element;
use super::terrain_set::{Transformations, WangTile};
use super::tiles::Listing;
use super::{Terrain, TerrainSet};
use crate::art::{Flip, Tileset};
use crate::base::{ErrorKind, Result};
use crate::loading::{Files, Properties};
use crate::terrain::Kind;

const KINDS: [(&str, Kind); 3] =
    [("corner", Kind::Corner), ("edge", Kind::Edge), ("mixed", Kind::Mixed)];

pub(super) struct TerrainReader<'a, 'project, 'files> {
    pub element: Element<'a>,
    pub tileset: &'a Tileset,
    pub listings: &'a BTreeMap<u32, Listing<'a>>,
    pub defaults: &'a mut Defaults<'project>,
    pub files: &'a mut Files<'files>,
}

impl TerrainReader<'_, '_, '_> {
    pub fn read(mut self) -> Vec<TerrainSet> {
        let sets = self.element.children_named("wangsets").flat_map(Element::children);
        let mut found = Vec::new();
        for element in self.element.child("terraintypes").into_iter().chain(sets) {
            let set = self.set(element).map(Some);
            found.extend(self.files.or_warn(set));
        }
        found
    }

    fn set(&mut self, element: Element<'_>) -> Result<TerrainSet> {
        // Before Tiled 1.5, corners and sides each had a list of colours.
        let [shared, corners, sides, old] =
            ["wangcolor", "wangcornercolor", "wangedgecolor", "terrain"]
                .map(|name| element.children_named(name).collect::<Vec<_>>());
        let kind = element.choice("type", &KINDS)?.unwrap_or(
            match (shared.len(), corners.len() + old.len(), sides.len()) {
                (0, _, 0) => Kind::Corner,
                (0, 0, _) => Kind::Edge,
                _ => Kind::Mixed,
            },
        );
        let first_side = corners.len();
        let colors = [shared, corners, sides, old].concat();
        if colors.len() > usize::from(u8::MAX) {
            return Err(element.error(
                ErrorKind::TooLarge,
                "a terrain set has more than the limit of 255 terrains",
            ));
        }

        let is_old = element.name() == "terraintypes";
        let listed = if is_old { self.old_tiles() } else { self.wang_tiles(element, first_side) };
        let mut tiles = Vec::new();
        let mut terrains = Vec::new();
        for tile in listed {
            let Some(tile) = self.files.or_warn(tile.map(Some)) else { continue };
            if self.tileset.contains(tile.index)
                && tile.colors.iter().all(|color| usize::from(*color) <= colors.len())
            {
                tiles.push(tile);
            } else {
                let cause = format!(
                    "a terrain set gives tile {} terrains, but it or they are missing",
                    tile.index
                );
                self.files.warn(element.malformed(cause));
            }
        }
        for color in colors {
            let class = color.raw("class").unwrap_or_default();
            terrains.push(Terrain {
                name: color.raw("name").unwrap_or_default().into(),
                class: class.into(),
                properties: self.defaults.complete(
                    &Properties::of(color, self.files),
                    class,
                    "wangcolor",
                ),
                color: self.files.or_warn(color.color("color")),
                probability: color.number("probability")?.unwrap_or(1.0),
            });
        }
        let class = element.raw("class").unwrap_or_default();
        Ok(TerrainSet {
            name: element.raw("name").unwrap_or(if is_old { "Terrains" } else { "" }).into(),
            class: class.into(),
            properties: self.defaults.complete(
                &Properties::of(element, self.files),
                class,
                "wangset",
            ),
            kind,
            terrains,
            tileset: self.tileset.clone(),
            tiles,
            transformations: self
                .element
                .child("transformations")
                .map(transformations)
                .unwrap_or_default(),
        })
    }

    fn wang_tiles(&self, set: Element<'_>, first_side: usize) -> Vec<Result<WangTile>> {
        let tile = |element: Element<'_>| {
            let colors = element
                .parsed("wangid", "eight colours", |text| wang_id(text, first_side as u8))?;
            let flips =
                [("hflip", Flip::HORIZONTAL), ("vflip", Flip::VERTICAL), ("dflip", Flip::DIAGONAL)];
            let flip = flips
                .into_iter()
                .filter(|(name, _)| is_on(element, name))
                .fold(Flip::NONE, |all, (_, one)| all | one);
            self.tile(element.integer("tileid")?.unwrap_or(0), flip, colors.unwrap_or_default())
        };
        set.children_named("wangtile").map(tile).collect()
    }

    /// Before Tiled 1.5, a tile could list the terrains of its corners row by row, counted from 0.
    fn old_tiles(&self) -> Vec<Result<WangTile>> {
        let corners = |text: &str| {
            let color = |text: &str| {
                if text.is_empty() {
                    Some(0)
                } else {
                    text.parse::<i16>().ok()?.checked_add(1)?.try_into().ok()
                }
            };
            let colors: Vec<u8> =
                text.split(',').map(str::trim).map(color).collect::<Option<_>>()?;
            let [top_left, top_right, bottom_left, bottom_right] = colors.try_into().ok()?;
            Some([0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left])
        };
        let tile = |(&index, listing): (&u32, &Listing<'_>)| {
            let colors = listing
                .with_attribute("terrain")?
                .parsed("terrain", "four terrains", corners)
                .transpose()?;
            Some(colors.and_then(|colors| self.tile(index, Flip::NONE, colors)))
        };
        self.listings.iter().filter_map(tile).collect()
    }

    fn tile(&self, index: u32, flip: Flip, colors: [u8; 8]) -> Result<WangTile> {
        let holder =
            self.listings.get(&index).and_then(|listing| listing.with_attribute("probability"));
        let probability =
            holder.map_or(Ok(None), |tile| tile.number("probability"))?.unwrap_or(1.0);
        Ok(WangTile { index, flip, colors, probability })
    }
}

/// Parses a Wang id: eight numbers or, before Tiled 1.5, one hexadecimal number. `first_side` is
/// added to the colours of the sides, which old files number separately from the corners.
fn wang_id(text: &str, first_side: u8) -> Option<[u8; 8]> {
    let mut colors: [u8; 8] = match text.strip_prefix("0x") {
        Some(digits) => {
            let packed = u32::from_str_radix(digits, 16).ok()?;
            std::array::from_fn(|spot| (packed >> (4 * spot) & 15) as u8)
        }
        None => text
            .split(',')
            .map(|number| number.trim().parse().ok())
            .collect::<Option<Vec<_>>>()?
            .try_into()
            .ok()?,
    };
    for side in colors.iter_mut().step_by(2).filter(|color| **color > 0) {
        *side = side.checked_add(first_side)?;
    }
    Some(colors)
}

fn transformations(element: Element<'_>) -> Transformations {
    let [horizontal, vertical, turns] =
        ["hflip", "vflip", "rotate"].map(|name| is_on(element, name));
    let is_allowed = |flip: &Flip| match turns {
        // Rotations and one mirror together give all eight flips.
        true => horizontal || vertical || flip.matrix().determinant() > 0.0,
        false => {
            [(Flip::HORIZONTAL, horizontal), (Flip::VERTICAL, vertical), (Flip::DIAGONAL, false)]
                .iter()
                .all(|(part, is_allowed)| *is_allowed || !flip.contains(*part))
        }
    };
    Transformations {
        flips: Flip::ALL.into_iter().skip(1).filter(is_allowed).collect(),
        prefers_untransformed: is_on(element, "preferuntransformed"),
    }
}

fn is_on(element: Element<'_>, name: &str) -> bool {
    element.flag(name) == Ok(Some(true))
}
