//! [`CharactersLayer`]: its characters, and (in `emit`) how they reach a renderer.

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

/// Finds one character in the layer that it was added to, and nothing once it has been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CharacterId(pub(crate) Handle);

/// A layer of sprites that come, go and move freely.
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
    /// An empty layer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Which of two overlapping characters is in front.
    #[must_use = "this only tells the order; the layer is sorted as it is drawn"]
    pub fn sort(&self) -> Sort {
        self.sort
    }

    /// Sets the [sort](Self::sort).
    pub fn set_sort(&mut self, sort: Sort) {
        self.sort = sort;
    }

    /// The layer, with its [sort](Self::sort) set.
    #[must_use]
    pub fn with_sort(self, sort: Sort) -> Self {
        Self { sort, ..self }
    }

    /// The shadows that its characters cast. None by default.
    pub fn shadows(&self) -> Option<&Shadows> {
        self.shadows.as_ref()
    }

    /// Turns [shadows](Self::shadows) on or, given `None`, off.
    pub fn set_shadows(&mut self, shadows: impl Into<Option<Shadows>>) {
        self.shadows = shadows.into();
    }

    /// The layer, with its [shadows](Self::shadows) set.
    #[must_use]
    pub fn with_shadows(self, shadows: impl Into<Option<Shadows>>) -> Self {
        Self { shadows: shadows.into(), ..self }
    }

    /// The colours that its characters can [swap](Character::palette) theirs for. None by default.
    pub fn palettes(&self) -> Option<&Image> {
        self.palettes.as_ref()
    }

    /// Sets the [palettes](Self::palettes), or given `None` removes them.
    ///
    /// The first row holds colours exactly as they are in the art, and each further row those that
    /// take their places. It may be up to 256 pixels a side.
    pub fn set_palettes(&mut self, palettes: impl Into<Option<Image>>) -> Result<()> {
        let palettes = palettes.into();
        if let Some(size) = palettes.as_ref().map(Image::size).filter(|size| size.max() > 256) {
            let cause = format!("palettes of {}x{} are past the limit of 256x256", size.x, size.y);
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        self.palettes = palettes;
        Ok(())
    }

    /// How many characters it has.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a character.
    #[inline]
    pub fn add(&mut self, character: Character) -> CharacterId {
        CharacterId(self.store.add(self.owner(), character))
    }

    /// Takes a character out. The rest keep their order.
    pub fn remove(&mut self, id: CharacterId) -> Option<Character> {
        self.store.remove(self.owner(), id.0)
    }

    /// Takes out the characters for which `keep` returns false. The rest keep their order and their handles.
    pub fn retain(&mut self, keep: impl FnMut(&Character) -> bool) {
        self.store.retain(keep);
    }

    /// Takes every character out.
    pub fn clear(&mut self) {
        self.replace_all([]);
    }

    /// Replaces every character, for a game that keeps its entities elsewhere and calls this each
    /// frame. It allocates only when there are more than ever before. Earlier handles find nothing
    /// afterwards.
    pub fn replace_all(&mut self, characters: impl IntoIterator<Item = Character>) {
        self.store.replace_all(self.owner(), characters.into_iter(), |old, new| old.overwrite(new));
    }

    /// A character, unless it has been removed or belongs to another layer.
    #[inline]
    pub fn get(&self, id: CharacterId) -> Option<&Character> {
        self.store.get(self.owner(), id.0)
    }

    /// A character to change, unless it has been removed or belongs to another layer.
    #[inline]
    pub fn get_mut(&mut self, id: CharacterId) -> Option<&mut Character> {
        self.store.get_mut(self.owner(), id.0)
    }

    /// The characters in the order that they were added.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Character> {
        self.store.items.iter().filter_map(Option::as_ref)
    }

    /// The characters in the order that they were added, to change. To change a few out of very
    /// many, use their handles: the next draw then need not look at the rest.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Character> {
        self.store.journal.record_all();
        self.store.items.iter_mut().filter_map(Option::as_mut)
    }

    /// The characters' handles, in the same order as [`iter`](Self::iter).
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = CharacterId> {
        let filled = (0..self.store.items.len()).filter(|&place| self.store.items[place].is_some());
        filled.map(|place| CharacterId(self.store.id_at(self.owner(), place)))
    }

    /// The topmost character that is drawn under a screen point, given this layer's view.
    /// Transparent pixels are missed.
    pub fn pick(&self, view: &LayerView, pointer: impl Vec2Like) -> Option<CharacterId> {
        self.topmost(view, None, pointer.into_glm()).map(|(id, _)| id)
    }

    /// The visible characters whose [bounds](Character::bounds) overlap a rectangle at a time on the
    /// scene's clock, in the order that they were added. On a repeating layer, any copy counts.
    ///
    /// Many such searches in a frame cost what they find, however large the layer is.
    pub fn overlapping(&self, area: Rect, now: f64) -> Vec<CharacterId> {
        let mut found = Vec::new();
        picking::for_each_overlapping(self, &area, now, |index| {
            found.push(CharacterId(self.store.id_at(self.owner(), index)));
        });
        found
    }

    /// Puts some in the order given. The others keep their places.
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

    /// Panics where [`get`](Self::get) gives `None`.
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
            f64::from(height) * character.scale().y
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
