//! Chooses how a grid is drawn in one view.
//!
//! The cost of a quad for each cell grows with the number of cells, so a far view of a large grid
//! would take gigabytes and seconds. The two [far](super::far) methods draw one quad, and shade
//! each of its pixels from a texture of the cells.
//!
//! Take 4096x4096 cells of 16 pixels on a screen of 1280x720. At zoom 1 there are 3,600 cells in
//! view, and each is a quad. At zoom 1/8 there are 230,000 cells of 4 pixels each, and looking up a
//! tile for each pixel is cheaper than drawing their quads. At zoom 1/32 a cell is smaller than a
//! pixel, so a `Smooth` grid is drawn from its cells' mean colours. A `Painted` grid switches to
//! mean colours as soon as it would otherwise use the lookup, which cannot antialias the edges of
//! cells. Mean colours are used only for a grid that passes [`can_average`].

use super::cell_texture::{Coverage, TexelKind};
use super::data::cells::{CHUNK_CELLS, SIDE};
use super::data::plane::Plane;
use super::data::tier::Tier;
use super::far::quad::Candidates;
use super::view::GridView;
use crate::base::Area;
use crate::gpu::{Blending, Filter};
use crate::layer::{Interleaving, LayerView, Link};

/// One quad costs a GPU about as much as testing this many cells in the fragment shader.
const QUAD_COST: f64 = 12.0;
/// With fewer cells than this in view, quads are cheap enough to keep.
const FEW_CELLS: u64 = 1 << 14;
/// With more cells than this in view, listing their quads stalls a frame.
const MANY_CELLS: u64 = 300_000;
/// With more cells than this in view, sorting them among characters stalls a frame.
const TOO_MANY_CELLS: u64 = 1 << 20;
const MAX_CANDIDATES: f64 = 256.0;
/// When a cell covers fewer screen pixels than this, a character is only a dot.
const DOT_AREA: f64 = 2.5;
/// The height, in screen pixels, of the tallest tile that such a dot can be drawn over unnoticed.
const LOW_TILE: f64 = 12.0;

/// What the choice depends on, apart from the grid and its view.
#[derive(Clone, Copy)]
pub(super) struct Circumstances<'a> {
    pub is_linked: bool,
    /// The grid's link, which is known only once the grid's render target has been chosen.
    pub link: Option<&'a Link<'a>>,
    pub blending: Blending,
    /// False once the grid's render target has been chosen.
    pub may_use_canvas: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// A quad for each cell.
    Quads,
    /// The grid is drawn unsmoothed on a [`Canvas`](crate::layer::Canvas), which is then smoothed
    /// as one picture.
    Canvas,
    /// One quad, in which each pixel tests the cells that could cover it. With `jitters`, each
    /// pixel samples a random point within itself, since evenly spaced points would make a moiré
    /// pattern with the tiles.
    TileLookup { jitters: bool },
    /// One quad, over a mipmapped texture of each cell's mean colour.
    MipColors,
}

impl Method {
    /// Chooses a method. After [`Canvas`](Self::Canvas), the caller chooses again with the grid's
    /// view of that canvas.
    #[inline]
    pub fn choose(
        tier: Tier<'_>,
        view: &LayerView,
        circumstances: Circumstances<'_>,
        largest: u32,
    ) -> Self {
        let Circumstances { is_linked, link, blending, may_use_canvas } = circumstances;
        if view.filter == Filter::Smooth && !view.is_aligned() {
            if !is_linked && is_subpixel(tier, view) && can_average(tier, view, largest) {
                return Self::MipColors;
            } else if may_use_canvas {
                return Self::Canvas;
            }
        }
        if cell_area(tier, view) >= QUAD_COST || link.is_some_and(|link| link.is_interleaved) {
            return Self::Quads;
        }
        let method =
            Self::quads_or_lookup(tier, view, &GridView::new(tier, view, link), blending, largest);
        // Mean colours fade out at a grid's edge, which would let the background show between
        // rooms.
        let averages = view.filter == Filter::Painted
            && (method != Self::Quads || cell_area(tier, view) <= 1.0)
            && !(is_linked || view.is_aligned() || tier.settings.is_in_room())
            && can_average(tier, view, largest);
        if averages { Self::MipColors } else { method }
    }

    fn quads_or_lookup(
        tier: Tier<'_>,
        view: &LayerView,
        grid_view: &GridView<'_>,
        blending: Blending,
        largest: u32,
    ) -> Self {
        let candidates = Candidates::new(grid_view).total();
        let tries_per_cell = cell_area(tier, view) * view.supersampling * candidates;
        let cells = cells_in_view(grid_view);
        let jitters = view.supersampling > 1.0 && is_subpixel(tier, view);
        let pays =
            jitters || cells > MANY_CELLS || (cells >= FEW_CELLS && tries_per_cell < QUAD_COST);

        // The lookup blends with the backdrop once, while overlapping quads would each blend with
        // it.
        let blends_alike = blending == Blending::Over
            || !grid_view.plane.has_overhangs()
            || tier.cells.chunk_count() == 0;
        let can = blends_alike && candidates <= MAX_CANDIDATES;
        if pays && can && fits(&grid_view.plane, TexelKind::Contents, &grid_view.in_view, largest) {
            Self::TileLookup { jitters }
        } else {
            Self::Quads
        }
    }
}

/// Whether a grid that is not linked can be drawn from [mean colours](Method::MipColors). That
/// needs each cell's rectangle to show only its own tile, with no animation, custom shader or
/// emission map.
fn can_average(tier: Tier<'_>, view: &LayerView, largest: u32) -> bool {
    tier.cells.palette.animated == 0
        && tier.settings.shader.is_none()
        && {
            let plane = Plane::of(tier);
            let fits = |cells: &Area| fits(&plane, TexelKind::MipColors, cells, largest);
            // Testing the whole grid is quicker than finding the part in view, and is usually
            // enough.
            plane.is_orthogonal()
                && !plane.has_overhangs()
                && (fits(&plane.extent()) || fits(&GridView::new(tier, view, None).in_view))
        }
        && !tier.cells.palette.has_emission_map()
}

pub(super) fn interleaving(tier: Tier<'_>, view: &LayerView) -> Interleaving {
    let grid_view = GridView::new(tier, view, None);
    let area = cell_area(tier, view);
    if tier.cells.is_empty() {
        Interleaving::Indifferent
    } else if area < QUAD_COST && cells_in_view(&grid_view) > TOO_MANY_CELLS {
        Interleaving::Unaffordable
    } else if grid_view.reach.size().y * view.scale.y.abs() > LOW_TILE {
        Interleaving::Needed
    } else if area < DOT_AREA && view.scale.amax() < 0.25 {
        Interleaving::Wasted
    } else {
        Interleaving::Indifferent
    }
}

/// The area of one cell, in screen pixels.
#[inline]
fn cell_area(tier: Tier<'_>, view: &LayerView) -> f64 {
    (tier.lattice.basis.determinant() * view.scale.product()).abs() / view.supersampling
}

/// Whether the grid is smoothed, and a cell covers no more than one screen pixel.
fn is_subpixel(tier: Tier<'_>, view: &LayerView) -> bool {
    tier.settings.filter == Filter::Smooth && cell_area(tier, view) <= 1.0 && !view.is_aligned()
}

/// How many quads there would be, roughly.
fn cells_in_view(grid_view: &GridView<'_>) -> u64 {
    let plane = &grid_view.plane;
    let cells =
        grid_view.in_view.intersection(&plane.extent()).count() >> u32::from(plane.is_isometric());
    if plane.is_endless() { cells } else { cells.min(stored_cells(plane)) }
}

fn stored_cells(plane: &Plane<'_>) -> u64 {
    (plane.cells.chunk_count() * CHUNK_CELLS) as u64
}

/// Whether a cell texture can hold a box of steps and lines without being mostly gaps between
/// cells.
fn fits(plane: &Plane<'_>, kind: TexelKind, steps: &Area, largest: u32) -> bool {
    let area = Coverage::new(plane, kind, &plane.cells_over(steps).grown(SIDE)).wanted;
    let spare: u64 = if plane.is_endless() { 1 << 25 } else { 1 << 20 };
    area.length(0).max(area.length(1)) <= largest.into()
        && area.count() <= spare + 8 * stored_cells(plane)
}
