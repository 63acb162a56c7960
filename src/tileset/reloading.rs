//! What it takes to bring a tileset up to date with its files.

use super::{LazyImage, Source, Tile, Tileset};
use crate::base::{Picture, Result};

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

    /// The same, as a later form of another.
    pub(crate) fn descended_from(self, earlier: &Self) -> Self {
        self.changed(|set| set.lineage = earlier.0.lineage)
    }

    /// Redraws each tile whose picture differs between two sources, if the new one fits. Both must have
    /// been [decoded](Source::decode).
    pub(crate) fn follow_art(&self, before: &Source, after: &Source) {
        for index in self.0.source.indices() {
            let picture = |source: &Source| source.image(index).map(|_| source.picture(index));
            if let Some(new) = picture(after).filter(|new| new.size == self.size_of(index))
                && !picture(before).is_some_and(|old| has_same_pixels(&old, &new))
            {
                self.0.edits.replace(self.identity().number(), index, new.to_image());
            }
        }
    }
}

impl Tile {
    /// Whether it is the same tile, laid down the same way, of any form of the same tileset.
    pub(crate) fn is_akin_to(&self, other: &Self) -> bool {
        let traits = |it: &Self| (it.tileset().lineage(), it.index(), it.flip(), it.turns());
        traits(self) == traits(other)
    }
}

impl Source {
    /// Whether the two cut the very same images in the same way.
    pub fn has_images_of(&self, other: &Self) -> bool {
        self.agrees_with(other, LazyImage::is)
    }

    /// Fails if any of its images is damaged.
    pub fn decode(&self) -> Result<()> {
        match self {
            Self::Sheet { image, .. } => image.get().map(drop),
            Self::Collection(parts) => parts.values().try_for_each(|it| it.image.get().map(drop)),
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
            (Self::Collection(own), Self::Collection(other)) => {
                own.keys().eq(other.keys())
                    && own.values().zip(other.values()).all(|(own, other)| {
                        agree(&own.image, &other.image)
                            && (own.corner, own.size) == (other.corner, other.size)
                    })
            }
            _ => false,
        }
    }
}

fn has_same_pixels(one: &Picture, other: &Picture) -> bool {
    one.size == other.size && (0..one.size.y).all(|y| one.row(y) == other.row(y))
}
