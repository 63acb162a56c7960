//! Avoids shading the rows of a backdrop that do not show.
//!
//! A backdrop is mostly transparent sky and opaque ground. Transparent rows are culled, and opaque
//! rows are drawn without blending. The rows of lower images that are behind opaque rows are culled
//! too.

use std::ops::Range;

use nalgebra_glm::UVec2;

use crate::art::{Image, Picture};
use crate::base::{Area, Rect, math};
use crate::layer::LayerView;

/// An opaque band that covers fewer screen pixels than this is not worth a draw call of its own.
const SMALLEST_BAND: f64 = 524_288.0;

/// Where an image has visible pixels, and where it is opaque.
#[derive(Clone, Debug)]
pub(super) struct ImageCoverage {
    pub bounds: Rect,
    /// The longest run of rows that are opaque from side to side.
    opaque_rows: Range<i64>,
    height: i64,
}

impl ImageCoverage {
    pub fn of(image: &Image) -> Self {
        let mut longest = 0..0;
        let mut start = 0;
        for y in 0..image.size().y {
            if image.row(y).iter().any(|pixel| pixel[3] < 255) {
                start = i64::from(y) + 1;
            } else if i64::from(y) + 1 - start > longest.end - longest.start {
                longest = start..i64::from(y) + 1;
            }
        }
        Self {
            bounds: Picture::whole(image.clone()).painted_bounds(),
            opaque_rows: longest,
            height: image.size().y.into(),
        }
    }

    /// The coverage of a render texture, whose pixels cannot be read: all visible, and none opaque.
    pub fn unknown(size: UVec2) -> Self {
        Self { bounds: Rect::new([0.0; 2], size.cast()), opaque_rows: 0..0, height: size.y.into() }
    }

    /// Updates the coverage after a write. Only the written area is scanned, so the result may have
    /// larger bounds and fewer opaque rows than the image really has.
    pub fn follow_write(&mut self, image: &Image, area: &Area) {
        let part = Picture::whole(image.clone()).part(area);
        let coverage = part.coverage();
        if !coverage.bounds.is_empty() {
            let added = coverage.bounds.moved(part.corner.cast());
            self.bounds = if self.bounds.is_empty() { added } else { self.bounds.union(&added) };
        }
        if !coverage.is_opaque || coverage.bounds != part.rect() {
            let Range { start, end } = self.opaque_rows;
            let above = start..area.min[1].clamp(start, end);
            let below = area.max[1].clamp(start, end)..end;
            self.opaque_rows = std::cmp::max_by_key(above, below, |rows| rows.end - rows.start);
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.opaque_rows == (0..self.height)
    }

    /// The rows in which every sample is opaque, for a filter that reads `fringe` rows further each
    /// way. `fades_ends` says whether the filter also fades the image's own top and bottom edges.
    pub fn opaque_rows(&self, fringe: i64, fades_ends: bool) -> Range<i64> {
        let Range { start, end } = self.opaque_rows;
        let inset = |is_inside: bool| fringe * i64::from(is_inside || fades_ends);
        start + inset(start > 0)..end - inset(end < self.height)
    }
}

/// Cuts the rows in view into up to three bands, each marked as opaque or not.
pub(super) fn split(
    rows: Range<i64>,
    opaque: &Range<i64>,
    view: &LayerView,
) -> [(Range<i64>, bool); 3] {
    let middle = opaque.start.max(rows.start)..opaque.end.min(rows.end);
    let pixels = (middle.end - middle.start) as f64
        * view.scale.y
        * f64::from(view.scene.camera.picture.size().x);
    if middle == rows || pixels < SMALLEST_BAND {
        return [(rows.clone(), middle == rows), (0..0, false), (0..0, false)];
    }
    [(rows.start..middle.start, false), (middle.clone(), true), (middle.end..rows.end, false)]
}

/// Converts between the rows of an unrotated image and the rows of the viewport.
pub(super) struct RowMap {
    /// The y of the image's top edge, in the viewport's pixels.
    top: f64,
    scale: f64,
    height: f64,
}

impl RowMap {
    /// A margin in pixels. Snapping moves a layer by up to half a pixel, and a multisampled pixel
    /// is sampled away from its centre.
    const SLACK: f64 = 0.75;

    pub fn new(view: &LayerView) -> Self {
        let height = f64::from(view.scene.camera.picture.size().y);
        Self { top: height / 2.0 - view.center.y * view.scale.y, scale: view.scale.y, height }
    }

    /// Trims from either end of `rows` the image rows that are wholly behind the viewport's
    /// `hidden` rows.
    pub fn trim(&self, rows: Range<i64>, hidden: &Range<f64>) -> Range<i64> {
        if hidden.is_empty() {
            return rows;
        }
        // Hidden rows may run on without end, so only those among `rows` are counted.
        let row = |y: f64| (y - self.top) / self.scale;
        let first = math::ceil(row(hidden.start + Self::SLACK)).max(rows.start);
        let end = math::floor(row(hidden.end - Self::SLACK)).min(rows.end);
        if first >= end {
            rows
        } else if first == rows.start {
            end..rows.end
        } else if end == rows.end {
            rows.start..first
        } else {
            rows
        }
    }

    /// Adds opaque image rows, which must span the viewport's width, to the viewport's `hidden`
    /// rows. If the two ranges do not touch, the longer one is kept.
    pub fn hide(&self, rows: &Range<i64>, hidden: &mut Range<f64>) {
        let [top, bottom] = [rows.start, rows.end].map(|row| self.top + row as f64 * self.scale);
        let start = if top <= 0.0 { f64::MIN } else { top + Self::SLACK };
        let end = if bottom >= self.height { f64::MAX } else { bottom - Self::SLACK };
        let in_view = |rows: &Range<f64>| rows.end.min(self.height) - rows.start.max(0.0);
        if start < end && !hidden.is_empty() && start <= hidden.end && hidden.start <= end {
            *hidden = start.min(hidden.start)..end.max(hidden.end);
        } else if in_view(&(start..end)) > in_view(hidden) {
            *hidden = start..end;
        }
    }
}
