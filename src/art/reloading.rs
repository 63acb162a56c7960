//! What it takes to bring a tileset up to date with its files.

use super::{Image, LazyImage, Picture, Source, Tileset};
use crate::base::Result;

impl Tileset {
    pub(crate) fn source(&self) -> &Source {
        &self.0.source
    }

    /// Whether there is a clone of it, or a tile from it.
    pub(crate) fn is_shared(&self) -> bool {
        std::sync::Arc::strong_count(&self.0) > 1
    }

    /// Whether the two differ in nothing but their pixels.
    pub(crate) fn has_layout_of(&self, other: &Self) -> bool {
        let (own, other) = (&self.0, &other.0);
        (&own.animations, own.offset, own.sizing) == (&other.animations, other.offset, other.sizing)
            && own.source.agrees_with(&other.source, |own, other| own.size() == other.size())
    }

    /// The new pictures of the tiles that differ between two saves, by index, less any that no longer
    /// fit. It fails if an image of the later save is damaged.
    pub(crate) fn redrawn(&self, before: &Source, after: &Source) -> Result<Vec<(u32, Image)>> {
        let mut redrawn = Vec::new();
        if before.agrees_with(after, LazyImage::is) {
            return Ok(redrawn);
        }
        for index in self.0.source.indices() {
            let name = self.0.source.name_of(index);
            let part_in = |source| Some(Source::part(source, source.index_of(name)?));
            let Some((image, corner, size)) = part_in(after) else { continue };
            let old = part_in(before).or(part_in(&self.0.source));
            if size != self.size_of(index)
                || old.is_some_and(|old| old.0.is(image) && (old.1, old.2) == (corner, size))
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

    /// Replaces pictures in this form of the tileset alone.
    pub(crate) fn redraw(&self, pictures: Vec<(u32, Image)>) {
        for (index, image) in pictures {
            self.0.edits.replace(self.identity().number(), index, image);
        }
    }
}

impl Source {
    /// Whether any of its images has turned out to be damaged.
    pub fn has_damage(&self) -> bool {
        match self {
            Self::Sheet { image, .. } => image.has_failed(),
            Self::Collection { parts, .. } => parts.values().any(|part| part.image.has_failed()),
        }
    }

    fn agrees_with(&self, other: &Self, agree: impl Fn(&LazyImage, &LazyImage) -> bool) -> bool {
        match (self, other) {
            (
                Self::Sheet { image, tile_size, margin, spacing, .. },
                Self::Sheet {
                    image: its_image,
                    tile_size: its_size,
                    margin: its_margin,
                    spacing: its_spacing,
                    ..
                },
            ) => {
                agree(image, its_image)
                    && (tile_size, margin, spacing) == (its_size, its_margin, its_spacing)
            }
            (Self::Collection { parts: own, .. }, Self::Collection { parts: other, .. }) => {
                own.keys().eq(other.keys())
                    && own.values().zip(other.values()).all(|(own, other)| {
                        agree(&own.image, &other.image)
                            && (own.corner, own.size, own.name, own.stance)
                                == (other.corner, other.size, other.name, other.stance)
                    })
            }
            _ => false,
        }
    }
}

fn has_same_pixels(one: &Picture, other: &Picture) -> bool {
    one.size == other.size && (0..one.size.y).all(|y| one.row(y) == other.row(y))
}
