//! What a layer is told of the others that it is drawn among, in one order of depth.
//!
//! A *depth* is a y in the layer's pixels. Of two things that overlap, the deeper is in front.

use std::ops::Range;

use nalgebra_glm::{DVec2, IVec2};

use super::store::Handle;
use super::{LayerView, Shadows};
use crate::gpu::ShadowCasters;

/// What a grid's tiles are to the characters that it is [linked](crate::Scene::link) with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// Ground, to be walked on. A tile covers only those who are behind or under it, and whose
    /// [lift](crate::Character::lift) is less than its cell's. Shadows fall on it.
    Floor,
    /// Trees and walls, to be walked round. A tile covers those whose feet are behind the front edge
    /// of its cell, or behind the middle where that edge is not level. It casts a shadow.
    Upright,
}

#[derive(Clone)]
pub(crate) struct Link<'a> {
    /// `None` for the layer that the others are linked with.
    pub role: Option<Role>,
    /// A floor has a sliver of depth behind each cell's far edge, after those of the floors below it.
    /// Its tile is at the end of that, and whoever it covers is within.
    pub depth_bias: Range<f64>,
    /// The characters' shadows, and how they are painted.
    pub shadows: Option<(Shadows, ShadowCasters)>,
    pub floors: &'a dyn Floors,
    /// The layer's place among those that are linked.
    pub rank: usize,
    /// For a layer of sprites: a bit for each of the first 128 floors that could cover anyone near the view.
    pub near_floors: u128,
    /// Whether depth counts between layers in this view. If so, the layer must emit
    /// [depth runs](crate::gpu::LayerDraws::depth_runs).
    pub is_interleaved: bool,
    /// Whether [their bounds](crate::gpu::LayerDraws::run_bounds) could save draw calls.
    pub wants_bounds: bool,
}

impl Link<'_> {
    /// The depth of a sprite whose feet are at a point: their y, unless a floor must cover it.
    #[inline]
    pub fn depth_at(&self, feet: DVec2, lift: f64) -> f64 {
        self.floors.depth_at(self.rank, feet, lift, self.near_floors)
    }

    /// Whether no floor near the view is lifted anywhere, so that a sprite that is not lifted either has the depth of
    /// its feet.
    pub fn are_floors_level(&self) -> bool {
        self.floors.are_level(self.near_floors)
    }
}

/// What a view gains from a layer's being drawn in one order of depth with the layers that it is
/// linked with, rather than each in turn. Of the layers' answers, the greatest decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Interleaving {
    Indifferent,
    /// It takes a draw for each line, and all that it could hide is a dot.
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

    /// What one [part](super::Drawable::part) has on top under a screen point, and its depth.
    fn pick_in_depth(
        &self,
        part: usize,
        view: &LayerView,
        link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(Picked, f64)>;

    /// The shadows that it and the layers linked with it cast.
    fn shadows(&self) -> Option<Shadows> {
        None
    }

    /// Whether its depth runs are small things that it can give the bounds of.
    fn has_run_bounds(&self) -> bool {
        false
    }

    /// Whether it asks for [depths among the floors](Link::depth_at).
    fn stands_on_floors(&self) -> bool {
        false
    }

    /// `Some` for a kind that can be walked on.
    fn floor(&self) -> Option<&dyn Floor> {
        None
    }
}

/// Something in a layer.
pub(crate) enum Picked {
    Cell(IVec2),
    Character(Handle),
    Item(Handle),
    Mesh(Handle),
    Particle(usize),
}

/// A layer in the role of [`Role::Floor`].
pub(crate) trait Floor {
    /// The least and the greatest of its lifts.
    fn lift_range(&self) -> [f64; 2];

    /// Whether it has any cell within a view's size of a view.
    fn is_near(&self, view: &LayerView) -> bool;

    /// The depth at which it would cover a character, if it should. `bias` is its [`Link::depth_bias`].
    fn depth_under(&self, feet: DVec2, lift: f64, bias: &Range<f64>) -> Option<f64>;
}

/// All the floors that are linked with one layer. `near` is [`Link::near_floors`].
pub(crate) trait Floors {
    /// As [`Link::depth_at`], for the layer of a rank.
    fn depth_at(&self, rank: usize, feet: DVec2, lift: f64, near: u128) -> f64;

    /// As [`Link::are_floors_level`].
    fn are_level(&self, near: u128) -> bool;
}
