//! Very large numbers of simple sprites: bullets, rain, sparks, and the entities of an ECS.
//!
//! A [`SwarmLayer`] holds plain numbers, which are uploaded to the GPU unconverted. The layer has
//! one of three forms:
//!
//! | Made by | Holds | Suits |
//! |---|---|---|
//! | [`new`](SwarmLayer::new), [`styled`](SwarmLayer::styled) | One list of [`Particle`]s or [`StyledParticle`]s | Bullets that the game moves |
//! | [`columnar`](SwarmLayer::columnar) | [`Columns`]: a list for each property | An ECS, and crowds in which little but positions changes |
//! | [`launched`](SwarmLayer::launched) | [`LaunchedParticle`]s, which the GPU moves | Sparks, smoke and rain |

mod aging;
mod art;
mod column;
mod columns;
mod emit;
mod fields;
mod launch;
mod lister;
mod maps;
mod particle;
mod picking;
mod pipeline;
mod scale_range;
mod table;
mod view;

use std::fmt;

use nalgebra_glm::DVec2;

use super::sprite::interleaving_of;
use super::{
    DepthSorted, DrawInput, Drawable, EmitContext, Interleaving, Layer, LayerView, Link, LinkHost,
    Linkable, Picked, Settings, Sort, impl_layer,
};
use crate::art::{Clip, Tile};
use crate::base::{Result, Vec2Like};
use crate::gpu::{Asset, LayerDraws, Pipeline};
pub use aging::Aging;
use art::SwarmArt;
pub use column::Column;
pub use columns::Columns;
use fields::Store;
pub use launch::LaunchedParticle;
use launch::Launches;
pub use particle::{Particle, Record, StyledParticle};
use view::Swarm;

/// A layer of very many lightweight sprites, called particles.
///
/// Unlike [characters](crate::CharactersLayer), particles have no handles, outlines, palettes or
/// shadows. The layer takes one draw call, unless it is [linked](crate::Scene::link) or its blend
/// mode copies the framebuffer. The [module's documentation](crate::swarm) compares its three
/// forms.
///
/// Positions are `f32`, which is accurate to a hundredth of a pixel up to 100,000 pixels from the
/// layer's origin. Further out, move the origin near the action with [`Layer::set_offset`].
///
/// ```
/// use multiplane::swarm::{Particle, SwarmLayer};
/// use multiplane::{Blend, Layer};
///
/// # let spark = multiplane::Tileset::collection([multiplane::Image::from_rgba([1, 1], [0; 4])?]).tile(0)?;
/// let mut sparks = SwarmLayer::new([spark]).with_blend(Blend::Add);
/// sparks.particles_mut().push(Particle { position: [40.0, 96.0], tile: 0 });
/// for spark in sparks.particles_mut() {
///     spark.position[1] += 2.5;
/// }
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone)]
pub struct SwarmLayer<P: Form = Particle> {
    settings: Settings,
    art: SwarmArt,
    anchor: DVec2,
    glow: f64,
    sort: Sort,
    store: P::Store,
}

/// The form in which a [`SwarmLayer`] holds its particles: a list of [`Record`]s, [`Columns`] or
/// [`LaunchedParticle`]s. The trait is sealed.
#[expect(private_bounds, reason = "this is the seal")]
pub trait Form: Stored + Clone + 'static {}

trait Stored {
    type Store: Store;
}

impl<P: Record> Form for P {}

impl<P: Record> Stored for P {
    type Store = Column<P>;
}

impl Form for Columns {}

impl Stored for Columns {
    type Store = Self;
}

impl Form for LaunchedParticle {}

impl Stored for LaunchedParticle {
    type Store = Launches;
}

impl SwarmLayer {
    /// Makes an empty layer of [`Particle`]s, which name these tiles by index.
    pub fn new(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles)
    }
}

impl SwarmLayer<StyledParticle> {
    /// Makes an empty layer of [`StyledParticle`]s, which name these tiles by index.
    pub fn styled(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles)
    }
}

impl<P: Record> SwarmLayer<P> {
    /// The layer's particles.
    pub fn particles(&self) -> &[P] {
        &self.store
    }

    /// Borrows the list of particles mutably, to change, add or remove them.
    ///
    /// Each call marks the whole list as changed, so the next draw uploads all of it.
    pub fn particles_mut(&mut self) -> &mut Vec<P> {
        &mut self.store
    }
}

impl SwarmLayer<Columns> {
    /// Makes an empty layer of [`Columns`], whose particles name these tiles by index.
    pub fn columnar(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles)
    }

    /// The layer's particles, as one list for each property.
    pub fn columns(&self) -> &Columns {
        &self.store
    }

    /// Borrows the columns mutably, to change, add or remove particles. The next draw uploads only
    /// the columns that you access mutably.
    pub fn columns_mut(&mut self) -> &mut Columns {
        &mut self.store
    }
}

impl SwarmLayer<LaunchedParticle> {
    /// Makes an empty layer of [`LaunchedParticle`]s, which name these tiles by index.
    ///
    /// ```
    /// use multiplane::Color;
    /// use multiplane::swarm::{Aging, LaunchedParticle, SwarmLayer};
    ///
    /// # let puff = multiplane::Tileset::collection([multiplane::Image::from_rgba([1, 1], [0; 4])?]).tile(0)?;
    /// # let scene = multiplane::Scene::new();
    /// let fading = Aging { tint: Color::TRANSPARENT, scale: 3.0, ..Aging::default() };
    /// let mut smoke = SwarmLayer::launched([puff]).with_aging(fading);
    /// let rising = LaunchedParticle { position: [40.0, 96.0], velocity: [0.0, -20.0], life: 2.0, ..Default::default() };
    /// smoke.launch(scene.time(), [rising]);
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    pub fn launched(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles)
    }

    /// Launches particles at `now` on the scene's clock. The next draw uploads them, and the GPU
    /// moves them from then on.
    ///
    /// If most of the layer's particles have died, this also drops the dead ones. The survivors
    /// then get new indices, and are uploaded again.
    pub fn launch(&mut self, now: f64, particles: impl IntoIterator<Item = LaunchedParticle>) {
        self.store.launch(now, particles.into_iter());
    }

    /// Removes every particle.
    pub fn clear(&mut self) {
        self.store.clear();
    }

    /// How the layer's particles fade and grow over their lives.
    pub fn aging(&self) -> Aging {
        self.store.aging
    }

    /// Sets the [aging](Self::aging), which also applies to the particles that are already
    /// launched.
    pub fn set_aging(&mut self, aging: Aging) {
        self.store.aging = aging;
    }

    /// Returns the layer with its [aging](Self::aging) set.
    #[must_use]
    pub fn with_aging(mut self, aging: Aging) -> Self {
        self.set_aging(aging);
        self
    }
}

impl<P: Form> SwarmLayer<P> {
    /// The tiles that particles name by index. The tiles may be flipped or animated, and may come
    /// from any tilesets. All of them are kept on the GPU while the layer has particles.
    pub fn tiles(&self) -> &[Tile] {
        self.art.tiles()
    }

    /// Sets the [tiles](Self::tiles).
    pub fn set_tiles(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        self.art.set_tiles(tiles);
    }

    /// The clips that particles name by index. The first clip's index is the number of
    /// [tiles](Self::tiles). There are no clips by default.
    ///
    /// The GPU plays a clip from its particle's [start time](Columns::starts) or birth. For a
    /// particle that has neither, the clip starts at time 0.
    pub fn clips(&self) -> &[Clip] {
        self.art.clips()
    }

    /// Sets the [clips](Self::clips). Returns an error if a clip is longer than about 536 seconds.
    pub fn set_clips(&mut self, clips: impl IntoIterator<Item = Clip>) -> Result<()> {
        self.art.set_clips(clips.into_iter().collect())
    }

    /// Returns the layer with its [clips](Self::clips) set, or the error of
    /// [`set_clips`](Self::set_clips).
    pub fn with_clips(mut self, clips: impl IntoIterator<Item = Clip>) -> Result<Self> {
        self.set_clips(clips).map(|()| self)
    }

    /// The point of each picture that is placed at its particle's position, as fractions of the
    /// picture's size from its top left. `[0.5, 0.5]` by default.
    ///
    /// Particles scale and rotate about this point. A swarm ignores the pivots of a sprite sheet's
    /// frames.
    pub fn anchor(&self) -> DVec2 {
        self.anchor
    }

    /// Sets the [anchor](Self::anchor).
    pub fn set_anchor(&mut self, anchor: impl Vec2Like) {
        self.anchor = anchor.into_glm();
    }

    /// Returns the layer with its [anchor](Self::anchor) set.
    #[must_use]
    pub fn with_anchor(self, anchor: impl Vec2Like) -> Self {
        Self { anchor: anchor.into_glm(), ..self }
    }

    /// The [glow](crate::Character::glow) of all the layer's particles, from 0 to 1. 0 by default.
    /// [`Columns::glows`] can give individual particles more.
    pub fn glow(&self) -> f64 {
        self.glow
    }

    /// Sets the [glow](Self::glow).
    pub fn set_glow(&mut self, amount: f64) {
        self.glow = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
    }

    /// Returns the layer with its [glow](Self::glow) set.
    #[must_use]
    pub fn with_glow(mut self, amount: f64) -> Self {
        self.set_glow(amount);
        self
    }

    /// How the layer decides which of two overlapping particles is in front. By default it is
    /// [`Sort::Insertion`], which puts the later particle in the list in front.
    ///
    /// Sorting does not reorder your list. A [linked](crate::Scene::link) swarm always sorts by
    /// [`Sort::Feet`]. The feet of a clip are those of its first frame.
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

    /// Finds the index of the topmost particle under a screen point, such as the pointer.
    ///
    /// `view` is this layer's [view](crate::Scene::view), and `pointer` is in physical pixels.
    /// Transparent pixels do not count as hits. The search tests every particle.
    pub fn pick(&self, view: &LayerView, pointer: impl Vec2Like) -> Option<usize> {
        picking::topmost(&self.swarm(), view, None, pointer.into_glm()).map(|(index, _)| index)
    }

    fn empty(tiles: impl IntoIterator<Item = Tile>) -> Self {
        let mut art = SwarmArt::default();
        art.set_tiles(tiles);
        Self {
            settings: Settings::default(),
            art,
            anchor: DVec2::repeat(0.5),
            glow: 0.0,
            sort: Sort::default(),
            store: Default::default(),
        }
    }

    fn swarm(&self) -> Swarm<'_> {
        let Self { settings, art, anchor, glow, sort, store } = self;
        Swarm { settings, art, anchor: *anchor, glow: *glow, sort: *sort, fields: store.fields() }
    }
}

impl_layer!(SwarmLayer<P>, P: Form);

impl<P: Form> Linkable for SwarmLayer<P> {}

impl<P: Form> LinkHost for SwarmLayer<P> {}

impl<P: Form> Drawable for SwarmLayer<P> {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        static ALL: [&Pipeline; 1] = [&pipeline::SWARM];
        &ALL
    }

    fn for_each_asset(&self, tell: &mut dyn FnMut(Asset)) {
        self.tiles()
            .iter()
            .chain(self.clips().iter().flat_map(Clip::tiles))
            .map(Asset::from)
            .for_each(tell);
    }

    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()> {
        emit::emit(&self.swarm(), input, draws, context)
    }

    fn depth_sorted(&self) -> Option<&dyn DepthSorted> {
        Some(self)
    }
}

impl<P: Form> DepthSorted for SwarmLayer<P> {
    fn interleaving(&self, view: &LayerView) -> Interleaving {
        let fields = self.store.fields();
        let [_, tallest] = self.art.height_range();
        let scales = (0..fields.len()).map(|index| fields.scale_y.number(index, 1.0));
        let growth = f64::from(fields.aging.scale.abs().max(1.0));
        interleaving_of(scales.map(|scale| tallest * growth * scale), view)
    }

    fn pick_in_depth(
        &self,
        _part: usize,
        view: &LayerView,
        link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(Picked, f64)> {
        let (index, depth) = picking::topmost(&self.swarm(), view, link, pointer)?;
        Some((Picked::Particle(index), depth))
    }

    fn has_run_bounds(&self) -> bool {
        self.store.fields().len() <= emit::MAX_BOUNDED
    }

    fn stands_on_floors(&self) -> bool {
        true
    }
}

impl<P: Form> fmt::Debug for SwarmLayer<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SwarmLayer")
            .field("name", &self.name())
            .field("len", &self.store.fields().len())
            .finish_non_exhaustive()
    }
}
