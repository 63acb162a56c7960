//! Where characters are put in one view. Drawing and picking share it, which is why they agree.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::spatial_hash::Search;
use super::{Character, CharactersLayer};
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::layer::LayerView;
use crate::layer::texel_snap::TexelSnap;

/// A short period at a small zoom asks for any number of copies.
pub(super) const MOST_COPIES: usize = 1 << 20;

/// One layer of characters in one view.
pub(super) struct CharactersView<'a> {
    pub layer: &'a CharactersLayer,
    pub view: &'a LayerView,
    /// The layer point that vertices count from.
    pub origin: DVec2,
    pub visible: Rect,
    pub texel_snap: TexelSnap,
    /// On each axis along which the layer repeats.
    pub periods: [Option<f64>; 2],
}

/// A character's box, with its top left at the origin, goes through `transform` and on to `position`.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub position: DVec2,
    pub transform: Affine,
}

impl<'a> CharactersView<'a> {
    pub fn new(layer: &'a CharactersLayer, view: &'a LayerView) -> Self {
        let origin = view.center.map(|at| math::floor(at) as f64);
        Self {
            layer,
            view,
            origin,
            visible: view.culling_rect(),
            texel_snap: view.texel_snap(origin),
            periods: [0, 1].map(|axis| layer.settings.repeat.period(axis, 0.0)),
        }
    }

    /// The indices, in order, of at least the visible characters that come within `reach_factor` times
    /// their reach of an area. `None` stands for all of them.
    pub fn near<'b>(&self, area: Rect, reach_factor: f64, scratch: &'b mut Vec<u32>) -> Option<&'b [u32]> {
        let search = Search { area, reach_factor, periods: self.periods };
        self.layer.cull_cache.find(&self.layer.store, &search, scratch)
    }

    /// Places a character, or a copy of it, whose tile has this size. `painted` gives the box around its paint.
    #[inline(always)]
    pub fn place(
        &self,
        character: &Character,
        position: DVec2,
        size: DVec2,
        painted: impl Fn() -> Rect,
    ) -> Placement {
        let mut placement = Placement { position, transform: character.transform(size) };
        if self.view.scene.camera.snaps && character.snaps() {
            placement.position = self.view.whole_pixels(position);
            placement.transform.shift = self.view.whole_pixels(placement.transform.shift);
        } else if character.scale() != DVec2::repeat(1.0) {
            self.fit_edges(&mut placement, 0, size, &painted);
            self.fit_edges(&mut placement, 1, size, &painted);
        }
        placement
    }

    /// The positions inside `near` of a character and, on a repeating layer, of its copies, row by row.
    #[inline]
    pub fn copies(&self, position: DVec2, near: &Rect) -> impl Iterator<Item = DVec2> + use<> {
        let along = |axis: usize| -> Range<i64> {
            let low = near.min[axis] - position[axis];
            let high = near.max[axis] - position[axis];
            match self.periods[axis] {
                Some(period) if (high - low).is_finite() => {
                    math::ceil(low / period)..math::ceil(high / period)
                }
                _ => 0..i64::from(low <= 0.0 && 0.0 < high),
            }
        };
        let columns = along(0);
        let rows = if columns.is_empty() { 0..0 } else { along(1) };
        let [width, height] = self.periods.map(|period| period.unwrap_or(0.0));
        rows.flat_map(move |row| {
            columns
                .clone()
                .map(move |column| position + DVec2::new(column as f64 * width, row as f64 * height))
        })
    }

    /// Stretches an upright character by under a pixel, so that it meets its neighbours along one axis.
    ///
    /// The shader snaps a character's position and measures its corners from there. At a fractional scale,
    /// that can put an edge on another pixel than it does the same edge of the next character. So an
    /// edge that has paint on it is snapped on its own. The others are left to move with the position.
    #[inline(always)]
    fn fit_edges(&self, placement: &mut Placement, axis: usize, size: DVec2, painted: impl Fn() -> Rect) {
        let Affine { linear, shift } = &mut placement.transform;
        // The axis of the picture that lies along this one.
        let source = usize::from(linear[(axis, 0)] == 0.0);
        let scale = linear[(axis, source)];
        if linear[(axis, 1 - source)] != 0.0 || scale == math::round(scale) {
            return;
        }
        let snap = &self.texel_snap;
        if snap.keeps(axis, shift[axis]) && snap.keeps(axis, scale * size[source]) {
            return;
        }
        let painted = painted();
        let (near, far) = (painted.min[source], painted.max[source]);
        let is_full = far - near == size[source];
        let position = placement.position[axis];
        let snapped = snap.along(axis, position);
        let fitted = |at: f64, is_edge: bool| {
            let offset = shift[axis] + scale * at;
            if is_edge { snap.along(axis, position + offset) - snapped } else { offset }
        };
        if near < far {
            let start = fitted(near, is_full || near == 0.0);
            let end = fitted(far, is_full || far == size[source]);
            linear[(axis, source)] = (end - start) / (far - near);
            shift[axis] = start - linear[(axis, source)] * near;
            placement.position[axis] = snapped;
        }
    }
}
