//! The part of a grid that one view needs.

use nalgebra_glm::DVec2;

use super::data::plane::Plane;
use super::data::tier::Tier;
use crate::base::{Area, Rect};
use crate::gpu::ShadowCasters;
use crate::layer::shadows::Projector;
use crate::layer::{LayerView, Link, Role};

/// The most steps or lines in view. With margins, cells then differ by less than 16 bits can tell.
const LONGEST_VIEW: i64 = 24_000;
/// The most cells in view. An endless grid gets less, as a stray zoom always fills its view.
const MAX_VIEW: [i64; 2] = [1 << 24, 1 << 21];

/// A repeating grid is seen as if the view were over the stored cells, so each period reuses the
/// last.
pub(super) struct GridView<'a> {
    pub plane: Plane<'a>,
    /// What has been taken off the view's position for that.
    pub periods: DVec2,
    /// What is in view, and what could be blurred or lifted into it as a shadow.
    pub visible: Rect,
    /// A box that, around the foot of its cell, holds each tile in view and its shadow.
    pub reach: Rect,
    /// The steps and lines of those cells.
    pub in_view: Area,
    /// If its tiles cast shadows.
    pub shadows: Option<(Projector, ShadowCasters)>,
}

impl<'a> GridView<'a> {
    #[inline]
    pub fn new(tier: Tier<'a>, view: &LayerView, link: Option<&Link<'_>>) -> Self {
        let plane = Plane::of(tier);
        let periods = plane.periods_to(view.center);
        let mut visible = view.culling_rect().moved(-periods);
        let mut reach = plane.reach_near(&visible);
        let shadows =
            link.filter(|link| link.role == Some(Role::Upright)).and_then(|link| link.shadows);
        let shadows = shadows.map(|(shadows, silhouettes)| (shadows.projector(view), silhouettes));
        if let Some((projector, silhouettes)) = &shadows {
            let margin = 1.5 * f64::from(silhouettes.margin());
            visible = visible.grown(view.scale.map(|scale| margin / scale.abs()));
            reach = plane.at_any_lift(&projector.around(&plane.level_reach()));
        }
        let in_view = plane.steps_touching(&visible, &reach);
        Self { plane, periods, visible, reach, in_view, shadows }
    }

    /// The steps and lines in view that have cells and can be drawn, and a cell near their middle
    /// whose coordinates are even.
    #[inline]
    pub fn needed(&self) -> Option<(Area, [i64; 2])> {
        let (needed, middle) = within_limits(&self.plane, &self.in_view)?;
        Some((needed, self.plane.cells_over(&Area::single(middle)).min.map(|at| at & !1)))
    }
}

/// The part of a view that has cells and can be drawn, and its point nearest to the view's middle.
fn within_limits(plane: &Plane<'_>, in_view: &Area) -> Option<(Area, [i64; 2])> {
    let mut needed = in_view.intersection(&plane.extent());
    let middle = (!needed.is_empty()).then(|| needed.nearest(in_view.middle()))?;
    // Half of an isometric grid's steps and lines meet between cells.
    let largest = MAX_VIEW[usize::from(plane.is_endless())] << u32::from(plane.is_isometric());
    let mut reach = LONGEST_VIEW / 2;
    loop {
        needed = needed
            .intersection(&Area::from_axes(|axis| middle[axis] - reach..middle[axis] + reach));
        if needed.length(0) * needed.length(1) <= largest {
            return Some((needed, middle));
        }
        reach -= reach / 8;
    }
}
