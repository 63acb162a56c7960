//! Compares two saves of a tileset.

use crate::art::{Image, LazyImage, Picture, Source, Tileset};
use crate::base::Result;

/// Whether two tilesets differ in nothing but their pixels.
pub(super) fn have_one_layout(one: &Tileset, other: &Tileset) -> bool {
    one.places_like(other)
        && agree(one.source(), other.source(), |one, other| one.size() == other.size())
}

/// The index and new picture of each tile that differs between two saves, leaving out any tile
/// whose size has changed. Fails if an image of the later save is damaged.
pub(super) fn redrawn(
    tileset: &Tileset,
    before: &Source,
    after: &Source,
) -> Result<Vec<(u32, Image)>> {
    let mut redrawn = Vec::new();
    if agree(before, after, LazyImage::is_known_to_equal) {
        return Ok(redrawn);
    }
    for index in tileset.source().indices() {
        let name = tileset.source().name_of(index);
        let part_in = |source| Some(Source::part(source, source.index_of(name)?));
        let Some((image, corner, size)) = part_in(after) else { continue };
        let old = part_in(before).or(part_in(tileset.source()));
        if size != tileset.size_of(index)
            || old.is_some_and(|old| {
                old.0.is_known_to_equal(image) && (old.1, old.2) == (corner, size)
            })
        {
            continue;
        }
        let new = Picture { image: image.get()?.clone(), corner, size };
        let old = old.and_then(|(image, corner, size)| {
            Some(Picture { image: image.get().ok()?.clone(), corner, size })
        });
        if !old.is_some_and(|old| has_same_pixels(&old, &new)) {
            redrawn.push((index, new.to_image()));
        }
    }
    Ok(redrawn)
}

/// Whether any of a tileset's images has turned out to be damaged.
pub(super) fn has_damage(source: &Source) -> bool {
    match source {
        Source::Sheet { image, .. } => image.has_failed(),
        Source::Collection { parts, .. } => parts.values().any(|part| part.image.has_failed()),
    }
}

fn agree(
    own: &Source,
    other: &Source,
    images_agree: impl Fn(&LazyImage, &LazyImage) -> bool,
) -> bool {
    match (own, other) {
        (
            Source::Sheet { image, tile_size, margin, spacing, .. },
            Source::Sheet {
                image: its_image,
                tile_size: its_size,
                margin: its_margin,
                spacing: its_spacing,
                ..
            },
        ) => {
            images_agree(image, its_image)
                && (tile_size, margin, spacing) == (its_size, its_margin, its_spacing)
        }
        (Source::Collection { parts: own, .. }, Source::Collection { parts: other, .. }) => {
            own.keys().eq(other.keys())
                && own.values().zip(other.values()).all(|(own, other)| {
                    images_agree(&own.image, &other.image)
                        && (own.corner, own.size, own.name, own.stance)
                            == (other.corner, other.size, other.name, other.stance)
                })
        }
        _ => false,
    }
}

fn has_same_pixels(one: &Picture, other: &Picture) -> bool {
    one.size == other.size && (0..one.size.y).all(|y| one.row(y) == other.row(y))
}
