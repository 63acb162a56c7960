//! Saves shading a backdrop where it does not show.
//!
//! A backdrop is mostly sky, which is transparent, and ground, which is opaque. Transparent rows
//! are left out, opaque rows are drawn without blending, and rows behind those are left out too.

use std::ops::Range;

use nalgebra_glm::UVec2;

use crate::art::{Image, Picture};
use crate::base::{Area, Rect, math};
use crate::layer::LayerView;

/// An opaque band with fewer pixels on the screen is not worth a draw call of its own.
const SMALLEST_BAND: f64 = 524_288.0;

/// Where an image has paint.
#[derive(Clone, Debug)]
pub(super) struct ImageCoverage {
    pub bounds: Rect,
    /// The longest run of rows that are opaque from side to side.
    opaque_rows: Range<i64>,
    height: i64,
}

impl ImageCoverage {
    pub fn of(image: &Image) -> Self {
        let (mut longest, mut start) = (0..0, 0);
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

    /// That of a picture whose pixels cannot be read.
    pub fn unknown(size: UVec2) -> Self {
        Self { bounds: Rect::new([0.0; 2], size.cast()), opaque_rows: 0..0, height: size.y.into() }
    }

    /// Looks only at the area that was written, so it may come to claim more paint and fewer opaque
    /// rows than there are.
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

    /// The rows in which every sample is opaque, for a filter that reaches so many rows further, and that may fade the
    /// image's own top and bottom.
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

/// Converts between rows of an upright image and rows of the picture.
pub(super) struct RowMap {
    /// Where the top of the image is in the picture.
    top: f64,
    scale: f64,
    height: f64,
}

impl RowMap {
    /// Layers are moved by up to half a pixel to snap them, and a multisampled pixel has width.
    const SLACK: f64 = 0.75;

    pub fn new(view: &LayerView) -> Self {
        let height = f64::from(view.scene.camera.picture.size().y);
        Self { top: height / 2.0 - view.center.y * view.scale.y, scale: view.scale.y, height }
    }

    /// Takes off either end of `rows` those that lie wholly behind the picture's `hidden` rows.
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

    /// Adds opaque rows that span the picture to those that are `hidden`, or keeps the longer
    /// stretch.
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
