//! Keeps the *forms* of a tileset in step: the `Tileset` values that stand for one file's tileset.
//!
//! A renderer relies on a tileset's layout never changing. So a reload that adds a row or an
//! animation makes a second `Tileset`, and so does an LDtk tile that is off the grid. To the game
//! these are still one tileset. A picture has the same [name](super::Source::name_of) in every
//! form, so their tiles compare equal. Pixels or maps that the game gives to one form are passed on
//! to the others.

use std::sync::PoisonError;

use nalgebra_glm::{IVec2, UVec2};

use super::{Image, MapKind, Picture, Tileset, WeakTileset};
use crate::base::Area;

/// Identifies a picture across all forms of its tileset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PictureId {
    pub(super) lineage: u64,
    pub(super) name: u64,
}

impl Tileset {
    /// A number that all forms of one tileset share.
    pub(crate) fn lineage(&self) -> u64 {
        self.0.lineage.number
    }

    /// The id of a tile's picture. The tile must exist.
    pub(crate) fn picture_id(&self, index: u32) -> PictureId {
        PictureId { lineage: self.lineage(), name: self.0.source.name_of(index) }
    }

    /// Makes another form of this tileset, whose tiles are cut or offset differently.
    #[cfg(feature = "ldtk")]
    pub(crate) fn with_source(&self, source: super::Source, offset: IVec2) -> Self {
        Self::new(source).with_offset(offset).descended_from(self)
    }

    /// Makes this tileset a form of `earlier`, and copies in the game's edits to `earlier`.
    #[cfg(feature = "loading")]
    pub(crate) fn descended_from(self, earlier: &Self) -> Self {
        let form = self.changed(|set| set.lineage = earlier.0.lineage.clone());
        for (key, image) in earlier.0.edits.images() {
            form.take_edit(earlier, key, &image);
        }
        let mut forms = earlier.0.lineage.forms.lock().unwrap_or_else(PoisonError::into_inner);
        if forms.is_empty() {
            forms.push(earlier.downgrade());
        } else if forms.len() == forms.capacity() {
            forms.retain(|form| form.upgrade().is_some());
            // Double the capacity, so that the next sweep for dropped forms is far off.
            let alive = forms.len();
            forms.reserve(alive);
        }
        forms.push(form.downgrade());
        drop(forms);
        form
    }

    /// Writes into a tile's picture in every form.
    pub(super) fn write_pixels(&self, index: u32, corner: IVec2, pixels: &Image) {
        let name = self.0.source.name_of(index);
        for form in self.forms() {
            let source = &form.0.source;
            let Some(its_index) = source.index_of(name) else { continue };
            if source.image(its_index).is_some_and(|image| image.get().is_ok()) {
                let shift = self.0.source.inset_of(index).cast::<i32>()
                    - source.inset_of(its_index).cast::<i32>();
                let corner = corner.zip_map(&shift, i32::saturating_add);
                let original = || source.picture(its_index);
                form.0.edits.write(form.identity().number(), its_index, original, corner, pixels);
            }
        }
    }

    /// Sets the maps of some tiles, in every form. Each map must be the size of its tile.
    pub(super) fn set_maps(&self, kind: MapKind, maps: &[(u32, Image)]) {
        for form in self.forms() {
            for (index, image) in maps {
                form.take_edit(self, kind.key(*index), image);
            }
        }
    }

    /// All forms that are alive, this one included.
    fn forms(&self) -> Vec<Self> {
        let forms = self.0.lineage.forms.lock().unwrap_or_else(PoisonError::into_inner);
        if forms.is_empty() {
            return vec![self.clone()];
        }
        forms.iter().filter_map(WeakTileset::upgrade).collect()
    }

    /// Copies in the picture or map that the form `from` has under `key`. Does nothing unless
    /// `image` covers the whole of this form's tile.
    fn take_edit(&self, from: &Self, key: u32, image: &Image) {
        let source = &self.0.source;
        let its_source = &from.0.source;
        let (its_index, kind) = MapKind::split(key);
        let Some(index) = source.index_of(its_source.name_of(its_index)) else { return };
        let given = Area::sized(its_source.inset_of(its_index), image.size());
        let wanted = Area::sized(source.inset_of(index), source.size_of(index));
        if given == wanted || (source.is_cut(index) && given.encloses(&wanted)) {
            let corner: UVec2 = source.inset_of(index) - its_source.inset_of(its_index);
            let part = Picture { image: image.clone(), corner, size: source.size_of(index) };
            self.0.edits.replace(
                self.identity().number(),
                kind.map_or(index, |kind| kind.key(index)),
                part.to_image(),
            );
        }
    }
}
