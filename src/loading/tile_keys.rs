//! Text keys for a map's tiles, so that a game can save a tile and find it again in its next run.
//!
//! Games store these keys, so their form must never change:
//!
//! ```text
//! ground:3,2                the tile in column 3 and row 2 of the sheet "ground"
//! props:17 flip=hd          tile 17 of a collection of images, flipped horizontally and diagonally
//! ground#2:3,2 turns=1      from the second tileset named "ground", turned by a sixth
//! ground:3,2 offset=4,0     an LDtk tile that is off the grid
//! ```
//!
//! A sheet's tiles are keyed by column and row, since their indices change if the image is widened.

use std::collections::HashMap;
use std::fmt::Write;

use crate::art::{Flip, Source, Tile, Tileset};

const FLIPS: [(char, Flip); 3] =
    [('h', Flip::HORIZONTAL), ('v', Flip::VERTICAL), ('d', Flip::DIAGONAL)];

#[derive(Debug, Default)]
pub(crate) struct TileKeys {
    /// The map's own tilesets, by the names that keys use for them.
    plain: HashMap<String, Tileset>,
    /// The names in `plain`, by each tileset's lineage.
    names: HashMap<u64, String>,
    variants: HashMap<Variant, Tileset>,
    /// The inverse of `variants`, by each tileset's identity number.
    variant_of: HashMap<u64, Variant>,
}

/// Identifies a tileset that a loader has derived from one of the map's, by moving, cutting or
/// stretching its tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Variant {
    name: String,
    /// How the variant differs from the original, such as `offset=4,0`.
    words: String,
}

impl TileKeys {
    /// Adds one of the map's tilesets. Tilesets that share a name are numbered in the order that
    /// they are added.
    pub fn add_tileset(&mut self, name: &str, tileset: &Tileset) {
        let numbered = (2..).map(|number| format!("{name}#{number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        let name = names.find(|name| !self.plain.contains_key(name)).unwrap_or_default();
        self.names.entry(tileset.lineage()).or_insert_with(|| name.clone());
        self.plain.insert(name, tileset.clone());
    }

    /// Adds a variant of the tileset `name`. `words` must distinguish it from that tileset's other
    /// variants, and must not contain a colon.
    #[cfg(feature = "ldtk")]
    pub fn add_variant(&mut self, name: &str, words: String, tileset: &Tileset) {
        let variant = Variant { name: name.into(), words };
        self.variants.insert(variant.clone(), tileset.clone());
        self.variant_of.insert(tileset.identity().number(), variant);
    }

    pub fn key_of(&self, tile: &Tile) -> Option<String> {
        let variant = self.variant_of.get(&tile.tileset().identity().number());
        let mut key = match self.names.get(&tile.tileset().lineage()) {
            Some(name) => {
                let plain = &self.plain[name];
                let index = plain.index_of(tile)?;
                match plain.source() {
                    Source::Sheet { grid, .. } => {
                        format!("{name}:{},{}", index % grid.x, index / grid.x)
                    }
                    Source::Collection { .. } => format!("{name}:{index}"),
                }
            }
            None => format!("{}:-", variant?.name),
        };
        if tile.flip() != Flip::NONE {
            key.push_str(" flip=");
            key.extend(
                FLIPS
                    .iter()
                    .filter(|(_, flip)| tile.flip().contains(*flip))
                    .map(|(letter, _)| letter),
            );
        }
        if tile.turns() != 0 {
            _ = write!(key, " turns={}", tile.turns());
        }
        if let Some(variant) = variant {
            _ = write!(key, " {}", variant.words);
        }
        Some(key)
    }

    pub fn tile(&self, key: &str) -> Option<Tile> {
        let (name, rest) = key.rsplit_once(':')?;
        let mut words = rest.split_whitespace().peekable();
        let place = words.next()?;
        let mut value_of = |label: &str| {
            words.next_if(|word| word.starts_with(label)).map(|word| &word[label.len()..])
        };
        let flip = value_of("flip=").map_or(Some(Flip::NONE), read_flip)?;
        let turns = value_of("turns=").map_or(Ok(0), str::parse).ok()?;
        let variant = Variant { name: name.into(), words: words.collect::<Vec<_>>().join(" ") };
        let variant = self.variants.get(&variant);
        let tile = if place == "-" {
            variant?.tile(0).ok()?
        } else {
            let plain = self.plain.get(name)?;
            let tile = match place.split_once(',') {
                Some((column, row)) => plain.tile_at([column.parse().ok()?, row.parse().ok()?]),
                None => plain.tile(place.parse().ok()?),
            }
            .ok()?;
            // If the level has no such variant, fall back on the plain tile, which compares equal.
            variant.and_then(|variant| variant.tile(variant.index_of(&tile)?).ok()).unwrap_or(tile)
        };
        Some(tile.flipped(flip).turned(turns))
    }
}

fn read_flip(letters: &str) -> Option<Flip> {
    letters.chars().try_fold(Flip::NONE, |all, letter| {
        FLIPS.iter().find(|(known, _)| *known == letter).map(|(_, flip)| all | *flip)
    })
}
