use nalgebra_glm::DVec2;

use super::painter::Painter;
use super::quad::{QuadKind, Sampling};
use crate::art::{MapKind, Tile};
use crate::base::math::{self, Affine};
use crate::base::{Color, Placement, Rect, placement_methods, properties};
use crate::gpu::{Layout, TemplateKey};

/// A nine-slice panel, such as a button or a dialogue box, to put in a
/// [`ShapesLayer`](super::ShapesLayer).
///
/// Four [borders](Self::borders) cut a tile into nine parts, which fill a rectangle of any size.
/// The corners keep their size, while the sides and the middle stretch or [repeat](Self::repeats).
/// If the rectangle is too small for the corners, they shrink to fit.
#[derive(Clone, Debug)]
pub struct Panel {
    pub(super) placement: Placement,
    tile: Tile,
    borders: [u32; 4],
    rect: Rect,
    repeats: bool,
    tint: Color,
}

impl Panel {
    /// Creates a panel that cuts `tile` at these [borders](Self::borders) and fills `rect`.
    pub fn new(tile: Tile, borders: [u32; 4], rect: Rect) -> Self {
        Self {
            placement: Placement::default(),
            tile,
            borders,
            rect,
            repeats: false,
            tint: Color::WHITE,
        }
    }

    /// The tile that the panel is cut from. It may be flipped or animated.
    pub fn tile(&self) -> &Tile {
        &self.tile
    }

    /// Sets the [tile](Self::tile).
    pub fn set_tile(&mut self, tile: Tile) {
        self.tile = tile;
    }

    placement_methods!();

    properties! {
        /// The widths of the left, top, right and bottom borders, in the tile's pixels.
        borders, set_borders, with_borders: [u32; 4] as [u32; 4] = borders;
        /// The rectangle that the panel fills, in layer pixels, relative to its position.
        rect, set_rect, with_rect: Rect as Rect = rect;
        /// Whether the panel's sides and middle repeat to fill the rectangle. By default they
        /// stretch.
        repeats, set_repeats, with_repeats: bool as bool = repeats;
        /// A colour that multiplies the tile's colours. White by default.
        tint, set_tint, with_tint: Color as Color = tint;
    }

    /// Paints the panel as one quad. The shader does the slicing, so no cracks can open between the
    /// nine parts.
    pub(super) fn paint(&self, to_pixels: &Affine, painter: &mut Painter<'_>) {
        let tile = &self.tile;
        let source = self.tile.size().cast::<f64>();
        let [left, top, right, bottom] = self.borders.map(f64::from);
        let near = DVec2::new(left, top).inf(&source);
        let far = DVec2::new(right, bottom).inf(&(source - near));
        let size = self.rect.size().sup(&(near + far));
        let from_own = Affine::scaling(self.rect.size().component_div(&size)).moved(self.rect.min);
        if self.rect.is_empty() {
            return;
        }
        let key = TemplateKey { tile: tile.key(), layout: Layout::Panel, trim: painter.trim };
        let (template, loaded) = painter.assets.load(key, tile, |frame| tile.in_box(frame));
        painter.has_emission_map |= loaded.maps.has(MapKind::Emission);
        let to_pixels = from_own.then(to_pixels);
        let [width, height] = math::to_f32(size);
        let form = [
            [width, height, Sampling::of(painter.filter).in_form(), 0.0],
            bytemuck::cast([near, far].map(math::to_f32)),
        ];
        let kind = if self.repeats { QuadKind::Repeated } else { QuadKind::Stretched };
        let color = painter.color(self.tint);
        let mut rect = Rect::new(DVec2::zeros(), size);
        if painter.filter.has_soft_edges() {
            rect = rect.grown(math::per_axis(|axis| 0.5 / to_pixels.linear.column(axis).norm()));
        }
        painter.picture(kind, template, rect, &to_pixels, color, form);
    }
}
