//! Depth sorting between linked layers: what each layer is told about the others, and what it must
//! answer.
//!
//! A *depth* is a y coordinate in layer pixels. Of two things that overlap, the one with the
//! greater depth is in front.

use std::ops::Range;

use nalgebra_glm::{DVec2, IVec2};

use super::store::Handle;
use super::{LayerView, Shadows};
use crate::gpu::ShadowCasters;

/// How a grid's tiles sort against the characters that the grid is [linked](crate::Scene::link)
/// with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// Ground that characters walk on. A tile covers a character only if the character is behind or
    /// under the cell, and has less [lift](crate::Character::lift) than the cell. Shadows fall on
    /// the tiles.
    Floor,
    /// Trees and walls that characters walk round. A tile covers a character whose feet are behind
    /// the front edge of the cell. Where that edge is not level, the middle of the cell counts
    /// instead. The tiles cast shadows, if the characters' layer has [shadows](crate::Shadows).
    Upright,
}

#[derive(Clone)]
pub(crate) struct Link<'a> {
    /// `None` for the host, which is the layer that the others are linked with.
    pub role: Option<Role>,
    /// The thin range of depth that this floor owns behind each cell's far edge. It follows the
    /// ranges of the floors below. The floor's tile sorts at the end of the range, and a sprite
    /// that the tile covers sorts within it.
    pub depth_bias: Range<f64>,
    /// The host's shadow settings, and how the shadows are painted.
    pub shadows: Option<(Shadows, ShadowCasters)>,
    pub floors: &'a dyn Floors,
    /// The layer's index among the linked layers.
    pub rank: usize,
    /// For a layer of sprites: a bit mask of the floors that could cover a sprite near the view.
    /// Only the first 128 floors have a bit.
    pub near_floors: u128,
    /// Whether the linked layers are sorted together in this view. If so, the layer must emit
    /// [depth runs](crate::gpu::LayerDraws::depth_runs).
    pub is_interleaved: bool,
    /// Whether the [bounds of those runs](crate::gpu::LayerDraws::run_bounds) could save draw
    /// calls.
    pub wants_bounds: bool,
}

impl Link<'_> {
    /// The depth of a sprite whose feet are at a layer point. It is the y of the feet, unless a
    /// floor must cover the sprite.
    #[inline]
    pub fn depth_at(&self, feet: DVec2, lift: f64) -> f64 {
        self.floors.depth_at(self.rank, feet, lift, self.near_floors)
    }

    /// Whether no floor near the view has a lifted cell. If so, the depth of a sprite with no lift
    /// is the y of its feet.
    pub fn are_floors_level(&self) -> bool {
        self.floors.are_level(self.near_floors)
    }
}

/// A layer's vote on whether linked layers are sorted together in a view, rather than drawn one
/// after another. The greatest vote decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Interleaving {
    Indifferent,
    /// Sorting would take a draw call for each line of cells, which are too small to hide more than
    /// a dot.
    Wasted,
    Needed,
    /// There are too many cells in view to sort.
    Unaffordable,
}

/// The capability of a kind of layer to be drawn in one order of depth with others.
pub(crate) trait DepthSorted {
    fn interleaving(&self, _view: &LayerView) -> Interleaving {
        Interleaving::Indifferent
    }

    /// The topmost item of one [part](super::Drawable::part) under a screen point, and the item's
    /// depth.
    fn pick_in_depth(
        &self,
        part: usize,
        view: &LayerView,
        link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(Picked, f64)>;

    /// The shadow settings for this layer and for the layers linked with it.
    fn shadows(&self) -> Option<Shadows> {
        None
    }

    /// Whether the layer's depth runs are small items for which it can give bounding boxes.
    fn has_run_bounds(&self) -> bool {
        false
    }

    /// Whether the layer uses [`Link::depth_at`] to sort its sprites among the floors.
    fn stands_on_floors(&self) -> bool {
        false
    }

    /// `Some` for a kind that can be walked on.
    fn floor(&self) -> Option<&dyn Floor> {
        None
    }
}

/// An item that picking has found in a layer.
pub(crate) enum Picked {
    Cell(IVec2),
    Character(Handle),
    Item(Handle),
    Mesh(Handle),
    Particle(usize),
}

/// A layer in the role of [`Role::Floor`].
pub(crate) trait Floor {
    /// The least and the greatest lift of the floor's cells.
    fn lift_range(&self) -> [f64; 2];

    /// Whether the floor has any cell within one view's size of the view.
    fn is_near(&self, view: &LayerView) -> bool;

    /// The depth to give a character so that this floor covers it, or `None` if the floor should
    /// not. `bias` is the floor's [`Link::depth_bias`].
    fn depth_under(&self, feet: DVec2, lift: f64, bias: &Range<f64>) -> Option<f64>;
}

/// All the floors that are linked with one layer. `near` is [`Link::near_floors`].
pub(crate) trait Floors {
    /// As [`Link::depth_at`], for the layer with this [rank](Link::rank).
    fn depth_at(&self, rank: usize, feet: DVec2, lift: f64, near: u128) -> f64;

    /// As [`Link::are_floors_level`].
    fn are_level(&self, near: u128) -> bool;
}
