//! Sprites by the million: bullets, rain, sparks.
//!
//! The game keeps a [`SwarmLayer`]'s records up to date, and they go to the GPU as they are.

mod emit;
mod particle;
mod picking;
mod pipeline;

use std::fmt;

use nalgebra_glm::DVec2;

use super::{DrawInput, Drawable, EmitContext, Layer, LayerView, Settings, impl_layer};
use crate::art::Tile;
use crate::base::Result;
use crate::gpu::{LayerDraws, Pipeline};
pub use particle::{Particle, Record, StyledParticle};

/// A layer of light sprites, which the game simulates.
///
/// They are drawn in the order of their list, in one draw call. Unlike
/// [characters](crate::CharactersLayer) they are not sorted or culled, and have no handles, clips or
/// shadows. Positions have single precision, which holds a hundredth of a pixel up to 100,000 from
/// the origin; further out, bring the origin along with [`Layer::set_offset`].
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
pub struct SwarmLayer<P = Particle> {
    settings: Settings,
    tiles: Vec<Tile>,
    anchor: DVec2,
    particles: Vec<P>,
    /// Counts the times that `particles` may have changed.
    revision: u64,
}

impl SwarmLayer {
    /// An empty layer of [`Particle`]s, which show these tiles.
    pub fn new(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles.into_iter().collect())
    }
}

impl SwarmLayer<StyledParticle> {
    /// An empty layer of [`StyledParticle`]s, which show these tiles.
    pub fn styled(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::empty(tiles.into_iter().collect())
    }
}

impl<P: Record> SwarmLayer<P> {
    /// The tiles that particles name by index. They may be flipped or animated, and from any
    /// tilesets. All of their art is kept on the GPU while the layer has particles.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Sets the [tiles](Self::tiles).
    pub fn set_tiles(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        self.tiles.clear();
        self.tiles.extend(tiles);
    }

    /// The point of each tile that is at its particle's position, and that it scales and rotates
    /// about, as fractions from the top left. `[0.5, 0.5]` by default.
    pub fn anchor(&self) -> DVec2 {
        self.anchor
    }

    /// Sets the [anchor](Self::anchor).
    pub fn set_anchor(&mut self, anchor: impl Into<DVec2>) {
        self.anchor = anchor.into();
    }

    /// The layer, with its [anchor](Self::anchor) set.
    #[must_use]
    pub fn with_anchor(self, anchor: impl Into<DVec2>) -> Self {
        Self { anchor: anchor.into(), ..self }
    }

    /// The particles, from the bottom to the top.
    pub fn particles(&self) -> &[P] {
        &self.particles
    }

    /// The particles, to change, add and remove. The next draw uploads them all; until this is
    /// called again, later ones need not.
    pub fn particles_mut(&mut self) -> &mut Vec<P> {
        self.revision += 1;
        &mut self.particles
    }

    /// The index of the topmost particle that is drawn under a screen point, given this layer's
    /// view. Transparent pixels are missed. It looks at every particle.
    pub fn pick(&self, view: &LayerView, pointer: impl Into<DVec2>) -> Option<usize> {
        let point = view.sampled_at(&self.settings, pointer.into())?;
        picking::topmost(self, &view.as_drawn(&self.settings), point)
    }

    fn empty(tiles: Vec<Tile>) -> Self {
        let (settings, anchor) = (Settings::default(), DVec2::repeat(0.5));
        Self { settings, tiles, anchor, particles: Vec::new(), revision: 0 }
    }

    /// From a particle's position to the top left corner of its tile, before any scale or turn.
    fn offset_of(&self, tile: &Tile) -> DVec2 {
        -self.anchor.component_mul(&tile.size().cast())
    }
}

impl_layer!(SwarmLayer<P>, P: Record);

impl<P: Record> Drawable for SwarmLayer<P> {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        static EITHER: [[&Pipeline; 1]; 2] = [[&pipeline::SWARM], [&pipeline::STYLED_SWARM]];
        &EITHER[usize::from(P::IS_STYLED)]
    }

    fn for_each_tile(&self, tell: &mut dyn FnMut(&Tile)) {
        self.tiles().iter().for_each(tell);
    }

    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()> {
        emit::emit(self, input, draws, context)
    }
}

impl<P: Record> fmt::Debug for SwarmLayer<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SwarmLayer")
            .field("name", &self.name())
            .field("len", &self.particles.len())
            .finish_non_exhaustive()
    }
}
