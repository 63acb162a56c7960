//! Places a level's background image.

use nalgebra_glm::DVec2;

use super::schema::{BackgroundPlacement, Level};
use crate::art::Image;
use crate::base::Rect;
use crate::layer::{ImageLayer, Layer, Repeat, Sealed};

pub(super) fn layer(image: &Image, level: &Level) -> ImageLayer {
    let size = image.size().cast::<f64>();
    let bounds = Rect::new([0.0; 2], [level.px_wid, level.px_hei]);
    let whole = BackgroundPlacement {
        top_left_px: [0.0; 2],
        scale: [1.0; 2],
        crop_rect: [0.0, 0.0, size.x, size.y],
    };
    let &BackgroundPlacement { top_left_px, scale, crop_rect: [x, y, width, height] } =
        level.bg_placement.as_ref().unwrap_or(&whole);
    let corner = DVec2::from(top_left_px);
    let scale = DVec2::from(scale);
    let piece = DVec2::new(width, height).component_mul(&scale);

    let (mut layer, shown) = if level.bg_mode == "Repeat" {
        let cut = image
            .crop([x as u32, y as u32], [width as u32, height as u32])
            .unwrap_or_else(|_| image.clone());
        let offset =
            (bounds.max - piece).component_mul(&DVec2::new(level.bg_pivot_x, level.bg_pivot_y));
        (ImageLayer::new(cut).with_offset(offset).with_repeat(Repeat::BOTH), bounds)
    } else {
        let offset = corner - DVec2::new(x, y).component_mul(&scale);
        (
            ImageLayer::new(image.clone()).with_offset(offset),
            Rect::new(corner, corner + piece).intersection(&bounds),
        )
    };
    let drawn = Rect::new(layer.offset(), layer.offset() + size.component_mul(&scale));
    let sticks_out = layer.repeat() != Repeat::NONE || !shown.grown(1e-6).encloses(&drawn);
    layer.settings_mut().clip = sticks_out.then_some(shown);
    layer.with_scale(scale).with_name("Background")
}
