//! Panels under the filters that blend texels.

use multiplane::shapes::Panel;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

const SMOOTHING: [Filter; 2] = [Filter::Smooth, Filter::Painted];

#[test]
fn a_thin_line_on_a_small_panel_keeps_its_paint_as_it_slides() {
    on_both(|gpu| {
        let line = tile_of(painted([256, 256], |x, _| {
            if x / 2 == 64 { Color::WHITE } else { Color::TRANSPARENT }
        }));
        for (filter, step) in
            SMOOTHING.into_iter().flat_map(|filter| (0..5).map(move |step| (filter, step)))
        {
            let panel = Panel::new(line.clone(), [8; 4], Rect::new([0.0; 2], [256.0; 2]));
            let layer = layer_of(panel)
                .with_filter(filter)
                .with_scale(0.25)
                .with_offset([f64::from(step) / 5.0, 9.0]);
            let paint = ink(&gpu.shot(&scene_of(layer), &gpu.camera())) / 32.0;
            assert!((paint - 1.0).abs() < 0.1, "{filter:?} shows {paint}");
        }
    });
}

#[test]
fn a_panel_that_repeats_is_an_image_that_repeats() {
    on_both(|gpu| {
        let art = noise(1, [8, 8], false);
        for (filter, scale) in [
            (Filter::Linear, 4.3),
            (Filter::Smooth, 4.3),
            (Filter::Smooth, 0.4),
            (Filter::Painted, 4.3),
        ] {
            let panel = Panel::new(tile_of(art.clone()), [0; 4], Rect::new([-80.0; 2], [800.0; 2]))
                .with_repeats(true);
            let panel =
                layer_of(panel).with_filter(filter).with_scale(scale).with_offset([0.3, 0.2]);
            let image = ImageLayer::new(art.clone()).with_repeat(Repeat::BOTH).with_filter(filter);
            let expected =
                gpu.shot(&scene_of(image.with_scale(scale).with_offset([0.3, 0.2])), &gpu.camera());
            assert_close(
                &gpu.shot(&scene_of(panel), &gpu.camera()),
                &expected,
                3,
                &format!("{filter:?} at {scale}"),
            );
        }
    });
}

#[test]
fn a_turned_panel_has_smooth_edges_and_its_own_area() {
    on_both(|gpu| {
        for filter in SMOOTHING {
            let panel =
                Panel::new(plain([9, 9], RED), [3; 4], Rect::new([-30.0, -20.0], [30.0, 20.0]));
            let layer =
                layer_of(panel.with_position([80.0, 60.0]).with_rotation(0.3)).with_filter(filter);
            let shot = gpu.shot(&scene_of(layer), &gpu.camera());
            assert!((ink(&shot) - 2400.0).abs() < 5.0, "{}", ink(&shot));
            assert!(pixels(&shot).filter(|(_, color)| (9..246).contains(&color.a)).count() > 150);
        }
    });
}
