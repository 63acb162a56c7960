//! The part of a grid that one view needs.

use nalgebra_glm::DVec2;

use super::data::plane::Plane;
use super::data::tier::Tier;
use crate::base::{Area, Rect};
use crate::gpu::ShadowCasters;
use crate::layer::shadows::Projector;
use crate::layer::{LayerView, Link, Role};

/// The most steps or lines in view. With margins added, the differences between cells' coordinates
/// still fit in 16 bits.
const LONGEST_VIEW: i64 = 24_000;
/// The most cells in view, for a finite grid and for an endless one. An endless grid gets fewer,
/// since it fills the view however far the camera zooms out.
const MAX_VIEW: [i64; 2] = [1 << 24, 1 << 21];

/// One view of a grid. On a repeating grid, the view is moved by whole periods until it is over the
/// stored cells, so that every period reuses the same buffers.
pub(super) struct GridView<'a> {
    pub plane: Plane<'a>,
    /// The whole periods, in pixels, that have been subtracted from the view's position.
    pub periods: DVec2,
    /// The rectangle in view, in layer pixels, grown to allow for the blur of shadows.
    pub visible: Rect,
    /// A box, relative to a cell's foot, that holds any tile in view and its shadow.
    pub reach: Rect,
    /// The steps and lines of the cells whose tiles or shadows could be in view.
    pub in_view: Area,
    /// Set if the grid's tiles cast shadows.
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
    // On an isometric grid, only half of the pairs of a step and a line are cells.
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
