//! Labels that grow, and that move between pixels.

use multiplane::glm::{DVec2, vec2};
use multiplane::shapes::ShapesLayer;
use multiplane::text::Label;
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::{shot, smooth};
use crate::support::gpu::on_both;
use crate::support::pictures::*;

/// The mean position of a picture's paint.
fn centroid(picture: &Image) -> DVec2 {
    let weighted =
        |([x, y], color): ([u32; 2], Color)| vec2(f64::from(x), f64::from(y)) * f64::from(color.a);
    pixels(picture).map(weighted).sum::<DVec2>() / 255.0 / ink(picture)
}

#[test]
#[ignore = "slow"]
fn a_label_moves_between_pixels_unless_its_filter_is_the_nearest() {
    // The last is too long to be kept.
    let long = Label::new(format_args!("Gold{}x", " ".repeat(600)));
    let labels = [Label::new("Gold"), Label::new("Gold").with_size(30.0), smooth("Gold"), long];
    on_both(|gpu| {
        for filter in [Filter::Nearest, Filter::Linear, Filter::Smooth, Filter::Painted] {
            for (label, blend) in
                labels.iter().zip([Blend::Normal, Blend::Normal, Blend::Darken, Blend::Normal])
            {
                let mut scene = Scene::new();
                let layer = scene.add(ShapesLayer::new().with_filter(filter).with_blend(blend));
                let id = scene[layer].add(label.clone().with_position([20.0; 2]));
                let still = gpu.shot(&scene, &gpu.camera());
                for step in [vec2(0.25, 0.0), vec2(0.4, -0.3), vec2(-0.125, 0.45)] {
                    scene[layer][id].set_position(step.add_scalar(20.0));
                    let moved = gpu.shot(&scene, &gpu.camera());
                    let expected = if filter == Filter::Nearest { DVec2::zeros() } else { step };
                    let error = (centroid(&moved) - centroid(&still) - expected).amax();
                    assert!(error < 0.02, "{filter:?} by {step}: {error}");
                    assert!((ink(&moved) / ink(&still) - 1.0).abs() < 0.01, "{filter:?} by {step}");
                }
            }
        }
    });
}

#[test]
fn a_pixel_font_between_pixels_is_blended_only_along_its_edges() {
    on_both(|gpu| {
        let label = Label::new("!").with_size(40.0).with_position([10.25, 0.0]);
        let picture =
            gpu.shot(&scene_of(layer_of(label).with_filter(Filter::Smooth)), &gpu.camera());
        let row: Vec<_> = (9..16).map(|x| at(&picture, x, 20).a).collect();
        assert_eq!(row, [0, 191, 255, 255, 255, 64, 0]);
    });
}

#[test]
fn a_scale_magnifies_a_label_about_its_position_and_picking_follows() {
    on_both(|gpu| {
        for label in [Label::new("128").with_size(10.0), smooth("128")] {
            let label = label.with_anchor([0.0, 1.0]).with_position([10.0, 80.0]).with_outline(RED);
            let size = label.size().unwrap();
            let larger = label.clone().with_size(2.0 * size).with_outline_width(2.0);
            let scaled = label.clone().with_scale(2.0);
            assert_eq!((scaled.extent(), scaled.bounds()), (label.extent(), larger.bounds()));
            assert_same(&shot(gpu, &scaled), &shot(gpu, &larger), "twice the size");

            let plain = painted_bounds(&shot(gpu, &label)).unwrap();
            for scale in [vec2(1.37, 1.37), vec2(3.0, 0.5), vec2(1.0, -1.5)] {
                let mut scene = Scene::new();
                let layer = scene.add(ShapesLayer::new());
                scene[layer].add(label.clone().with_scale(scale));
                let bounds = painted_bounds(&gpu.shot(&scene, &gpu.camera())).unwrap();
                let middle =
                    label.position() + (plain.center() - label.position()).component_mul(&scale);
                assert!((bounds.center() - middle).amax() <= 1.5, "{scale}");
                assert!(
                    (bounds.size() - plain.size().component_mul(&scale.abs())).amax() <= 4.0,
                    "{scale}"
                );
                let view = scene.view(layer, &gpu.camera());
                assert!(scene[layer].pick(&view, middle).is_some());
                assert!(scene[layer].pick(&view, [bounds.max.x + 4.0, middle.y]).is_none());
            }
        }
    });
}
