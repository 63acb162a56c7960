//! Paints a translucent label so that each pixel is blended only once.
//!
//! The outlines of neighbouring letters overlap, and letters lie over their outlines and shadows.
//! Blended one by one at half opacity, each overlap would be darker. So the label is cut into
//! *cells* of about an em, and each cell is one quad that lists the marks that touch it, in order.
//! `shaders/shapes/stack.frag` combines them, and only the result is blended.
//!
//! ```text
//!   ┌─────┬─────┐   left:  outline of 1, outline of 2, letter 1
//!   │  1  │  2  │   right: outline of 1, outline of 2, letter 2
//!   └─────┴─────┘
//! ```

use nalgebra_glm::DVec2;

use super::marks::{Mark, MarkKind};
use super::painter::Painter;
use super::quad::{Needs, QuadKind, Sampling};
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};
use crate::gpu::DataTexel;

/// The limit on one cell's list, which every pixel of the cell goes through. It takes something
/// like hundreds of accents on one letter to reach this.
const MAX_MARKS_IN_A_CELL: usize = 128;
/// The limit on all the cells' lists together. It bounds the work when marks differ greatly in
/// size.
const MAX_LISTED: usize = 1 << 18;

/// Working memory for painting one label's cells.
#[derive(Default)]
pub(super) struct GlyphStack {
    /// One entry for each mark in each cell: the cell's index in the high 32 bits, and the mark's
    /// index in the low 32.
    listed: Vec<u64>,
}

/// A grid of equal rectangles that covers an area of the label.
struct Cells {
    area: Rect,
    size: DVec2,
    counts: [u32; 2],
}

impl GlyphStack {
    /// Paints a label's marks as cells. `em` is in label pixels, and `to_pixels` maps those to
    /// screen pixels. Returns false, having painted nothing, if the marks are too crowded.
    pub fn paint(
        &mut self,
        marks: &[Mark],
        em: f64,
        to_pixels: &Affine,
        clip: Option<Rect>,
        painter: &mut Painter<'_>,
    ) -> bool {
        // A rule's edges are antialiased, so it touches pixels outside its rectangle.
        let pixel = math::per_axis(|axis| to_pixels.linear.column(axis).norm().recip());
        let paint_of = |mark: &Mark| match mark.kind {
            MarkKind::Glyph(_) => mark.rect,
            MarkKind::Rule => mark.rect.grown(pixel),
        };
        let all = marks.iter().fold(Rect::EMPTY, |all, mark| all.union(&paint_of(mark)));
        let all = all.intersection(&clip.unwrap_or(Rect::EVERYWHERE));
        let Some(area) = painter.cut(&all, to_pixels).filter(|area| !area.is_empty()) else {
            return true;
        };
        let cells = Cells::new(area, DVec2::new(em, 2.0 * em));

        self.listed.clear();
        for (index, paint) in
            (0..).zip(marks.iter().map(paint_of)).filter(|(_, paint)| paint.overlaps(&area))
        {
            self.listed
                .extend(cells.touching(&paint).take(MAX_LISTED).map(|cell| cell << 32 | index));
            if self.listed.len() >= MAX_LISTED {
                return false;
            }
        }
        self.listed.sort_unstable();
        let lists = self.listed.chunk_by(|one, other| one >> 32 == other >> 32);
        if lists.clone().any(|list| list.len() > MAX_MARKS_IN_A_CELL) {
            return false;
        }

        let is_filtered = marks.iter().any(|mark| matches!(mark.kind, MarkKind::Glyph(glyph) if glyph.sampling != Sampling::Nearest));
        if is_filtered {
            painter.needs |= Needs::FILTERING;
        }
        let to_pixels = to_pixels.moved(Painter::bias(is_filtered));
        for list in lists {
            let corners = cells.rect(list[0] >> 32).corners().map(|at| [to_pixels.apply(at), at]);
            let form = [[list.len() as f32, 0.0, 0.0, 0.0], [0.0; 4]];
            if painter.piece(QuadKind::Stack, 0, corners, 0, form) {
                for &entry in list {
                    painter.assets.draw_data.add(&texels_of(&marks[entry as u32 as usize]));
                }
            }
        }
        true
    }
}

impl Cells {
    /// Divides an area into cells no larger than `largest`, unless that would take over 2¹⁵ cells
    /// on a side.
    fn new(area: Rect, largest: DVec2) -> Self {
        let counts = area
            .size()
            .component_div(&largest)
            .map(|count| math::ceil(count).clamp(1, 1 << 15) as u32);
        Self { area, size: area.size().component_div(&counts.cast()), counts: counts.into() }
    }

    /// The indices of the cells that a rectangle touches.
    fn touching(&self, rect: &Rect) -> impl Iterator<Item = u64> + use<> {
        let [columns, rows] = [0, 1].map(|axis| {
            let index = |at: f64| {
                (((at - self.area.min[axis]) / self.size[axis]) as u32).min(self.counts[axis] - 1)
            };
            index(rect.min[axis])..index(rect.max[axis]) + 1
        });
        rows.flat_map(move |row| columns.clone().map(move |column| u64::from(row << 16 | column)))
    }

    /// A cell's rectangle. Neighbours compute a shared corner by the same arithmetic, so no pixel
    /// falls between them.
    fn rect(&self, index: u64) -> Rect {
        let place = DVec2::new((index & 0xFFFF) as f64, (index >> 16) as f64);
        let corner = |place: DVec2| self.area.min + place.component_mul(&self.size);
        Rect::new(corner(place), corner(place.add_scalar(1.0)))
    }
}

/// Packs a mark into the two texels that `shaders/shapes/stack.frag` reads.
fn texels_of(mark: &Mark) -> [DataTexel; 2] {
    let rect = bytemuck::cast([mark.rect.min, mark.rect.max].map(math::to_f32));
    // A letter hides its outline and its shadow even if its own colour is translucent.
    let alpha = if mark.paint.is_in_front { 255 } else { mark.paint.color.a };
    let hiding = Painter::pack(Color::rgba(0, 0, 0, alpha), mark.paint.opacity);
    let MarkKind::Glyph(glyph) = mark.kind else {
        return [rect, [0, hiding, mark.paint.packed(), 0]];
    };
    let ([x, y], size) = (glyph.picture.texel.map(u32::from), glyph.picture.size);
    let reading = u32::from(glyph.picture.page)
        | (glyph.sampling as u32) << 12
        | glyph.contrast.to_bits() & 0xFFFF_0000;
    [rect, [x | y << 16, size.x | size.y << 12 | hiding, mark.paint.packed(), reading]]
}
