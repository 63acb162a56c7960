//! Which cells a texture must hold for a view, and how large a frame to allocate around them.

use super::texels::TexelKind;
use crate::base::Area;
use crate::layer::grid::data::cells::{self, SIDE};
use crate::layer::grid::data::plane::{Plane, RepeatRanges};

/// A frame's side is longer than this, in cells, only for a view that needs it.
const MAX_SPARE_FRAME: i64 = 5120;

/// What a texture must hold for a box of cells to be read. The areas are whole chunks.
pub(crate) struct Coverage {
    pub wanted: Area,
    /// The cells that can differ from each other, and one more chunk all round. For a cell beyond
    /// this box, shaders read the nearest texel on its edge.
    pub(super) bounds: Area,
    /// The axes on which the texture holds one period of a repeating grid, and shaders wrap round.
    pub(super) wraps: RepeatRanges,
}

impl Coverage {
    #[inline(always)]
    pub fn new(plane: &Plane<'_>, kind: TexelKind, cells: &Area) -> Self {
        let stored = match kind {
            TexelKind::Colors => plane.colors.extent,
            TexelKind::MipColors if !plane.colors.extent.is_empty() && plane.cells.blank != 0 => {
                plane.cells.extent.union(&plane.colors.extent)
            }
            _ => plane.cells.extent,
        };
        let wraps = [0, 1].map(|axis| {
            plane.repeat_ranges[axis].filter(|(_, period)| cells.length(axis) > period + 2 * SIDE)
        });
        let one_period = |area: Area| {
            Area::from_axes(|axis| {
                wraps[axis].map_or(area.range(axis), |(first, period)| first..first + period)
            })
        };
        let bounds = whole_chunks(&one_period(plane.unfolded(&stored))).grown(SIDE);
        let [first, last] = [cells.min, cells.max.map(|end| end - 1)]
            .map(|cell| cells::cells_of(cells::chunk_of(bounds.nearest(cell))));
        let near = first.union(&last);
        let wanted =
            Area::from_axes(|axis| if wraps[axis].is_some() { bounds } else { near }.range(axis));
        Self { wanted, bounds, wraps }
    }
}

pub(super) fn whole_chunks(area: &Area) -> Area {
    let chunks = cells::chunks_over(area);
    Area { min: chunks.min.map(|at| at * SIDE), max: chunks.max.map(|at| at * SIDE) }
}

/// Crops an area of whole chunks about its middle, to at most `most` cells on each side.
pub(super) fn centred(area: &Area, most: i64) -> Area {
    Area::from_axes(|axis| {
        let start = area.min[axis] + (area.length(axis) - most).max(0) / (2 * SIDE) * SIDE;
        start..area.max[axis].min(start + most)
    })
}

/// Chooses a texture's frame. It is up to four times as long as the view, so that zooming out
/// seldom needs a new texture. If the view holds much of the grid, the frame holds all of it.
pub(super) fn frame_around(wanted: &Area, bounds: &Area, largest: i64) -> Area {
    let ample = (4 * wanted.length(0).max(wanted.length(1))).min(MAX_SPARE_FRAME);
    Area::from_axes(|axis| {
        let length = wanted.length(axis);
        let whole = bounds.length(axis);
        // A small grid is likely to grow.
        if whole > 8 * SIDE && whole <= (2 * ample).min(MAX_SPARE_FRAME).min(largest) {
            return bounds.range(axis);
        }
        let side = ample.min(whole.max(8 * SIDE)).max(length + length / 4).min(largest);
        let margin = (side - length) / (2 * SIDE) * SIDE;
        wanted.min[axis] - margin..wanted.max[axis] + margin
    })
}
