//! Tests whether a grid covers a whole view with opaque pixels. If so, a layer above can use
//! `Multiply` without copying the framebuffer.

use super::data::plane::Plane;
use super::data::tier::Tier;
use crate::gpu::{GpuAssets, Layout, TemplateKey, Trim};
use crate::layer::LayerView;

/// With more cells than this in view, testing each would cost more than it could save.
const MAX_CELLS: u64 = 1 << 16;

pub(super) fn covers(tier: Tier<'_>, view: &LayerView, trim: Trim, assets: &mut GpuAssets) -> bool {
    let plane = Plane::of(tier);
    let palette = &tier.cells.palette;
    // Only the centres of pixels count.
    let centers = view.visible_rect().grown(view.scale.map(|scale| -0.25 / scale.abs()));
    let visible = centers.moved(-plane.periods_to(view.center));
    let in_view = plane.cells_over(&plane.steps_touching(&visible, &palette.cell_box()));
    if !plane.is_orthogonal() || !plane.is_level() || in_view.count() > MAX_CELLS {
        return false;
    }
    let mut last_solid = None;
    let mut is_solid = |number: u32| {
        last_solid.replace(number) == Some(number)
            || palette.tile(number).is_some_and(|tile| {
                let key = TemplateKey {
                    tile: tile.key(),
                    layout: Layout::Cell(palette.cell_size.into()),
                    trim,
                };
                let (_, template) =
                    assets.load(key, tile, |frame| tile.in_cell(frame, palette.cell_size));
                template.is_solid && template.bounds.encloses(&palette.cell_box())
            })
    };
    let mut cells = in_view.points().map(|cell| plane.stored(cell));
    // Smooth colours could bring in the alpha of a cell that is out of view.
    (tier.colors.is_plain() || !tier.has_smooth_colors)
        && cells.all(|cell| {
            is_solid(tier.cells.shown(tier.cells.number(cell)))
                && (tier.colors.is_plain() || tier.colors.shown(cell).a == 255)
        })
}
