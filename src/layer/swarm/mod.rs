//! Sprites by the million: bullets, rain, sparks, and the entities of an ECS.
//!
//! A [`SwarmLayer`] holds plain numbers, which go to the GPU as they are. It has one of three forms:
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

/// A layer of light sprites, drawn in one call.
///
/// Unlike [characters](crate::CharactersLayer) they have no handles, outlines or shadows. Positions have single
/// precision, which holds a hundredth of a pixel up to 100,000 from the origin; further out, bring the origin along with
/// [`Layer::set_offset`].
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

/// How a [`SwarmLayer`] holds its particles: as a [`Record`], as [`Columns`] or as [`LaunchedParticle`]s.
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
    /// An empty layer of [`Particle`]s, which show these tiles.
    pub fn new(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles)
    }
}

impl SwarmLayer<StyledParticle> {
    /// An empty layer of [`StyledParticle`]s, which show these tiles.
    pub fn styled(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles)
    }
}

impl<P: Record> SwarmLayer<P> {
    /// The particles.
    pub fn particles(&self) -> &[P] {
        &self.store
    }

    /// The particles, to change, add and remove. The next draw uploads them all; until this is
    /// called again, later ones need not.
    pub fn particles_mut(&mut self) -> &mut Vec<P> {
        &mut self.store
    }
}

impl SwarmLayer<Columns> {
    /// An empty layer of [`Columns`], whose particles show these tiles.
    pub fn columnar(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles)
    }

    /// The particles.
    pub fn columns(&self) -> &Columns {
        &self.store
    }

    /// The particles, to change, add and remove. The next draw uploads each column that is then borrowed mutably.
    pub fn columns_mut(&mut self) -> &mut Columns {
        &mut self.store
    }
}

impl SwarmLayer<LaunchedParticle> {
    /// An empty layer of [`LaunchedParticle`]s, which show these tiles.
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

    /// Adds particles at a time on the scene's clock. They are uploaded once, and the GPU moves them from then on.
    ///
    /// Once most of the layer's particles have died, this also drops those, which changes the indices of the rest.
    pub fn launch(&mut self, now: f64, particles: impl IntoIterator<Item = LaunchedParticle>) {
        self.store.launch(now, particles.into_iter());
    }

    /// Takes every particle out.
    pub fn clear(&mut self) {
        self.store.clear();
    }

    /// How its particles change over their lives.
    pub fn aging(&self) -> Aging {
        self.store.aging
    }

    /// Sets the [aging](Self::aging), for the particles that are under way too.
    pub fn set_aging(&mut self, aging: Aging) {
        self.store.aging = aging;
    }

    /// The layer, with its [aging](Self::aging) set.
    #[must_use]
    pub fn with_aging(mut self, aging: Aging) -> Self {
        self.set_aging(aging);
        self
    }
}

impl<P: Form> SwarmLayer<P> {
    /// The tiles that particles name by index. They may be flipped or animated, and from any
    /// tilesets. All of their art is kept on the GPU while the layer has particles.
    pub fn tiles(&self) -> &[Tile] {
        self.art.tiles()
    }

    /// Sets the [tiles](Self::tiles).
    pub fn set_tiles(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        self.art.set_tiles(tiles);
    }

    /// The clips that particles name by the indices after the [tiles](Self::tiles). The GPU plays them, each from its
    /// particle's [start](Columns::starts) or birth, or else from time 0. None by default.
    pub fn clips(&self) -> &[Clip] {
        self.art.clips()
    }

    /// Sets the [clips](Self::clips). One of more than 536 seconds is an error.
    pub fn set_clips(&mut self, clips: impl IntoIterator<Item = Clip>) -> Result<()> {
        self.art.set_clips(clips.into_iter().collect())
    }

    /// The layer, with its [clips](Self::clips) set.
    pub fn with_clips(mut self, clips: impl IntoIterator<Item = Clip>) -> Result<Self> {
        self.set_clips(clips).map(|()| self)
    }

    /// The point of each tile that is at its particle's position, and that it scales and rotates
    /// about, as fractions from the top left. `[0.5, 0.5]` by default.
    pub fn anchor(&self) -> DVec2 {
        self.anchor
    }

    /// Sets the [anchor](Self::anchor).
    pub fn set_anchor(&mut self, anchor: impl Vec2Like) {
        self.anchor = anchor.into_glm();
    }

    /// The layer, with its [anchor](Self::anchor) set.
    #[must_use]
    pub fn with_anchor(self, anchor: impl Vec2Like) -> Self {
        Self { anchor: anchor.into_glm(), ..self }
    }

    /// The [glow](crate::Character::glow) of all its particles, from 0, the default, to 1. [`Columns::glows`] can give
    /// each one more.
    pub fn glow(&self) -> f64 {
        self.glow
    }

    /// Sets the [glow](Self::glow).
    pub fn set_glow(&mut self, amount: f64) {
        self.glow = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
    }

    /// The layer, with its [glow](Self::glow) set.
    #[must_use]
    pub fn with_glow(mut self, amount: f64) -> Self {
        self.set_glow(amount);
        self
    }

    /// Which of two overlapping particles is in front: by default, the later in the list. Sorting leaves the list as it
    /// is, and a linked swarm always sorts by its feet. A clip's feet are those of its first frame.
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

    /// The index of the topmost particle that is drawn under a screen point, given this layer's
    /// view. Transparent pixels are missed. It looks at every particle.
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
        let (fields, [_, tallest]) = (self.store.fields(), self.art.height_range());
        let scales = (0..fields.len()).map(|index| fields.scale_y.number(index, 1.0));
        interleaving_of(scales.map(|scale| tallest * scale), view)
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
