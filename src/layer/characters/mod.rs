//! [`CharactersLayer`] and its characters. `emit` turns them into draw calls.

mod animation;
mod character;
mod clip_clock;
mod cull_cache;
mod culler;
mod details;
mod distance_field;
mod emit;
mod extras;
mod gather;
mod kept_looks;
mod look;
mod look_table;
mod outline_fields;
mod packer;
mod picking;
mod pipeline;
mod playback;
mod pose;
mod socket;
mod spatial_hash;
mod stamp;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;
use std::ops::{Index, IndexMut};

use nalgebra_glm::DVec2;

use super::sprite::interleaving_of;
use super::store::Handle;
use super::{
    DepthSorted, DrawInput, Drawable, EmitContext, Interleaving, Layer, LayerView, Link, LinkHost,
    Picked, Settings, Shadows, Sort, impl_layer,
};
use crate::art::{Clip, Image};
use crate::base::{Error, ErrorKind, Rect, Result, Vec2Like};
use crate::gpu::{Asset, LayerDraws, Pipeline};
pub use character::Character;
use character::CharacterStore;
use cull_cache::CullCache;
pub use socket::Socket;

/// A handle to a character in a [`CharactersLayer`].
///
/// A handle is valid only in the layer that returned it, not in a clone of that layer, and only
/// until the character is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CharacterId(pub(crate) Handle);

/// A layer of [`Character`]s: sprites that can be added, moved and removed individually.
///
/// ```
/// use multiplane::{Character, CharactersLayer, Sort};
///
/// # let tile = multiplane::Tileset::collection([multiplane::Image::from_rgba([1, 1], [0; 4])?]).tile(0)?;
/// let mut actors = CharactersLayer::new().with_sort(Sort::Feet);
/// let hero = actors.add(Character::new(tile).with_position([416.0, 256.0]));
/// actors[hero].move_by([2.5, 0.0]);
/// assert!(actors.remove(hero).is_some() && actors.get(hero).is_none());
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct CharactersLayer {
    settings: Settings,
    store: CharacterStore,
    cull_cache: CullCache,
    sort: Sort,
    shadows: Option<Shadows>,
    palettes: Option<Image>,
}

impl CharactersLayer {
    /// Makes an empty layer.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the layer decides which of two overlapping characters is in front. [`Sort::Insertion`]
    /// by default.
    #[must_use = "this only tells the order; the layer is sorted as it is drawn"]
    pub fn sort(&self) -> Sort {
        self.sort
    }

    /// Sets the [sort](Self::sort).
    pub fn set_sort(&mut self, sort: Sort) {
        self.sort = sort;
    }

    /// Returns the layer with its [sort](Self::sort) set.
    #[must_use]
    pub fn with_sort(self, sort: Sort) -> Self {
        Self { sort, ..self }
    }

    /// The settings of the shadows that the layer's characters cast. `None` by default.
    pub fn shadows(&self) -> Option<&Shadows> {
        self.shadows.as_ref()
    }

    /// Turns [shadows](Self::shadows) on. Pass `None` to turn them off.
    pub fn set_shadows(&mut self, shadows: impl Into<Option<Shadows>>) {
        self.shadows = shadows.into();
    }

    /// Returns the layer with its [shadows](Self::shadows) set.
    #[must_use]
    pub fn with_shadows(self, shadows: impl Into<Option<Shadows>>) -> Self {
        Self { shadows: shadows.into(), ..self }
    }

    /// The image of palettes that characters can be [recoloured](Character::palette) with. `None`
    /// by default.
    pub fn palettes(&self) -> Option<&Image> {
        self.palettes.as_ref()
    }

    /// Sets the [palettes](Self::palettes), for team colours and other palette swaps. Pass `None`
    /// to remove them.
    ///
    /// The image's first row lists the colours to replace, exactly as they are in the art. Each
    /// further row is a palette, and has the replacement for each colour in the same column.
    ///
    /// Returns an error if the image is more than 256 pixels wide or tall.
    pub fn set_palettes(&mut self, palettes: impl Into<Option<Image>>) -> Result<()> {
        let palettes = palettes.into();
        if let Some(size) = palettes.as_ref().map(Image::size).filter(|size| size.max() > 256) {
            let cause = format!("palettes of {}x{} are past the limit of 256x256", size.x, size.y);
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        self.palettes = palettes;
        Ok(())
    }

    /// The number of characters in the layer.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether the layer has no characters.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a character, and returns its handle.
    #[inline]
    pub fn add(&mut self, character: Character) -> CharacterId {
        CharacterId(self.store.add(self.owner(), character))
    }

    /// Removes a character and returns it, or returns `None` if the handle is not valid. The other
    /// characters keep their order and their handles.
    pub fn remove(&mut self, id: CharacterId) -> Option<Character> {
        self.store.remove(self.owner(), id.0)
    }

    /// Removes the characters for which `keep` returns false. The others keep their order and their
    /// handles.
    pub fn retain(&mut self, keep: impl FnMut(&Character) -> bool) {
        self.store.retain(keep);
    }

    /// Removes every character.
    pub fn clear(&mut self) {
        self.replace_all([]);
    }

    /// Replaces every character. A game that keeps its entities elsewhere, as in an ECS, can call
    /// this on every frame.
    ///
    /// The layer reuses its memory, so it allocates only when it needs more than before. All
    /// earlier handles become invalid.
    pub fn replace_all(&mut self, characters: impl IntoIterator<Item = Character>) {
        self.store.replace_all(self.owner(), characters.into_iter(), |old, new| old.overwrite(new));
    }

    /// The character with this handle, or `None` if it has been removed or belongs to another
    /// layer.
    #[inline]
    pub fn get(&self, id: CharacterId) -> Option<&Character> {
        self.store.get(self.owner(), id.0)
    }

    /// Borrows the character with this handle mutably. Returns `None` if it has been removed or
    /// belongs to another layer.
    #[inline]
    pub fn get_mut(&mut self, id: CharacterId) -> Option<&mut Character> {
        self.store.get_mut(self.owner(), id.0)
    }

    /// Iterates over the characters, in the order that they were added.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Character> {
        self.store.items.iter().filter_map(Option::as_ref)
    }

    /// Iterates mutably over the characters, in the order that they were added.
    ///
    /// The next draw then has to check every character. To change a few characters out of very
    /// many, use their handles instead.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Character> {
        self.store.journal.record_all();
        self.store.items.iter_mut().filter_map(Option::as_mut)
    }

    /// The characters' handles, in the same order as [`iter`](Self::iter).
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = CharacterId> {
        let filled = (0..self.store.items.len()).filter(|&place| self.store.items[place].is_some());
        filled.map(|place| CharacterId(self.store.id_at(self.owner(), place)))
    }

    /// Finds the topmost character under a screen point, such as the pointer.
    ///
    /// `view` is this layer's [view](crate::Scene::view), and `pointer` is in physical pixels.
    /// Transparent pixels, outlines and shadows do not count as hits.
    pub fn pick(&self, view: &LayerView, pointer: impl Vec2Like) -> Option<CharacterId> {
        self.topmost(view, None, pointer.into_glm()).map(|(id, _)| id)
    }

    /// Finds the visible characters whose [bounds](Character::bounds) overlap a rectangle, in the
    /// order that they were added.
    ///
    /// `area` is in layer pixels, and `now` is a time on the scene's clock. On a repeating layer,
    /// any copy of a character counts.
    ///
    /// A layer of 512 characters or more builds a spatial hash once it has been searched a few
    /// times with few changes in between. A search then tests only the characters near `area`.
    /// Otherwise it tests every character.
    pub fn overlapping(&self, area: Rect, now: f64) -> Vec<CharacterId> {
        let mut found = Vec::new();
        picking::for_each_overlapping(self, &area, now, |index| {
            found.push(CharacterId(self.store.id_at(self.owner(), index)));
        });
        found
    }

    /// Puts some characters in the given order. The others keep their places.
    #[cfg(feature = "loading")]
    pub(crate) fn reorder(&mut self, ids: impl Iterator<Item = CharacterId>) {
        self.store.reorder(self.owner(), ids.map(|id| id.0));
    }

    #[inline]
    fn owner(&self) -> u32 {
        self.settings.identity.number() as u32
    }
}

impl Extend<Character> for CharactersLayer {
    fn extend<I: IntoIterator<Item = Character>>(&mut self, added: I) {
        for one in added {
            self.add(one);
        }
    }
}

impl Index<CharacterId> for CharactersLayer {
    type Output = Character;

    /// Panics if the character has been removed, or belongs to another layer.
    #[inline]
    #[track_caller]
    fn index(&self, id: CharacterId) -> &Character {
        self.get(id).expect("the character has been removed, or belongs to another layer")
    }
}

impl IndexMut<CharacterId> for CharactersLayer {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: CharacterId) -> &mut Character {
        self.get_mut(id).expect("the character has been removed, or belongs to another layer")
    }
}

impl_layer!(CharactersLayer);

impl LinkHost for CharactersLayer {}

impl Drawable for CharactersLayer {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        static ALL: [&Pipeline; 1] = [&pipeline::CHARACTERS];
        &ALL
    }

    fn for_each_asset(&self, tell: &mut dyn FnMut(Asset)) {
        for character in self.iter() {
            match character.clip() {
                Some(clip) => clip.tiles().map(Asset::from).for_each(&mut *tell),
                None => tell(character.tile(0.0).into()),
            }
        }
    }

    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()> {
        emit::emit(self, input, draws, context)
    }

    fn depth_sorted(&self) -> Option<&dyn DepthSorted> {
        Some(self)
    }
}

impl DepthSorted for CharactersLayer {
    fn interleaving(&self, view: &LayerView) -> Interleaving {
        let height_of = |character: &Character| {
            let height =
                character.clip().map_or_else(|| character.tile(0.0).size().y, Clip::height);
            let pixel = character.details().playback.largest_pixel();
            f64::from(height) * f64::from(pixel) * character.scale().y
        };
        interleaving_of(self.iter().map(height_of), view)
    }

    fn pick_in_depth(
        &self,
        _part: usize,
        view: &LayerView,
        link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(Picked, f64)> {
        self.topmost(view, link, pointer).map(|(id, depth)| (Picked::Character(id.0), depth))
    }

    fn has_run_bounds(&self) -> bool {
        true
    }

    fn stands_on_floors(&self) -> bool {
        true
    }

    fn shadows(&self) -> Option<Shadows> {
        self.shadows
    }
}

impl fmt::Debug for CharactersLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CharactersLayer")
            .field("name", &self.name())
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
