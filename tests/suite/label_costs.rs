//! What labels upload and allocate as they, the camera and the art around them change.

use multiplane::shapes::ShapesLayer;
use multiplane::text::Label;
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::smooth;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

#[test]
fn painting_a_tile_sends_no_label_again() {
    on_both(|gpu| {
        let stain = plain([32, 32], Color::TRANSPARENT);
        let mut scene = scene_of(cast([Character::new(stain.clone()).with_position([40.0; 2])]));
        let names = scene.add(ShapesLayer::new());
        for _ in 0..500 {
            scene[names].add(Label::new("01234567"));
        }
        gpu.draw(&scene, &gpu.camera());
        for at in 0..5 {
            stain.write_pixels([at, at], &painted([1, 1], |_, _| RED));
            let sent = gpu.draw(&scene, &gpu.camera()).uploaded_bytes();
            assert!(sent < 500 * 12 + 1024, "{sent}");
        }
    });
}

#[test]
fn a_slow_zoom_draws_few_glyphs_and_ends_crisp() {
    on_both(|gpu| {
        for draws_to_a_step in [1, 3] {
            let scene = scene_of(layer_of(smooth("Zoom in").with_size(12.0).with_anchor([0.5; 2])));
            let mut camera = gpu.camera_at([0.0; 2]);
            let mut draws_with_glyphs = 0;
            for draw in 0..60 * draws_to_a_step {
                camera.set_zoom(1.01f64.powi(draw / draws_to_a_step));
                draws_with_glyphs += u32::from(gpu.draw(&scene, &camera).texture_bytes > 0);
            }
            // Two before the zoom is known for one, and two sizes to an octave.
            assert!(draws_with_glyphs <= 5, "{draws_with_glyphs}");
            (1..draws_to_a_step).for_each(|_| _ = gpu.draw(&scene, &camera));
            gpu.clear();
            assert_same(&gpu.shot(&scene, &camera), &gpu.fresh_shot(&scene, &camera), "at rest");
        }
    });
}

#[test]
fn a_label_that_pops_draws_few_glyphs() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let layer = scene.add(ShapesLayer::new());
        let id = scene[layer].add(smooth("128"));
        let mut draws_with_glyphs = 0;
        for step in 0..60 {
            scene[layer][id].set_scale(1.01f64.powi(step));
            draws_with_glyphs += u32::from(gpu.draw(&scene, &gpu.camera()).texture_bytes > 0);
        }
        assert!(draws_with_glyphs <= 4, "{draws_with_glyphs}");
    });
}

#[test]
fn a_label_that_only_moves_sends_only_its_spans_whatever_it_looks_like() {
    let plain = smooth("01234567");
    let labels = [plain.clone(), plain.clone().with_rotation(0.3), plain.with_scale([1.3, 0.7])];
    on_both(|gpu| {
        for filter in [Filter::Nearest, Filter::Smooth, Filter::Painted] {
            let mut scene = Scene::new();
            let layer = scene.add(ShapesLayer::new().with_filter(filter));
            labels.iter().for_each(|label| _ = scene[layer].add(label.clone()));
            gpu.draw(&scene, &gpu.camera());
            scene[layer].iter_mut::<Label>().for_each(|label| label.move_by([0.3, 2.6]));
            assert_eq!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes(), 3 * 12, "{filter:?}");
        }
    });
}

#[test]
fn views_of_unequal_zooms_each_keep_their_labels_and_are_not_taken_for_a_zoom() {
    on_both(|gpu| {
        let scene = scene_of(layer_of(smooth("01234567").with_size(9.0).with_anchor([0.5; 2])));
        let mut cameras = [0, 1, 2].map(|index| {
            let mut camera = gpu.camera_at([0.0; 2]);
            camera.set_viewport(gpu.viewport().part([0, 40 * index], [160, 40]));
            camera.set_zoom(1.0 + 0.05 * f64::from(index));
            camera
        });
        let mut draws_with_glyphs = 0;
        for frame in 0..40 {
            cameras[2].set_zoom(1.1 * 1.01f64.powi(frame));
            let sent = cameras.each_ref().map(|camera| gpu.draw(&scene, camera));
            draws_with_glyphs += u32::from(sent[2].texture_bytes > 0);
            assert!(
                frame < 6 || sent[..2].iter().all(|stats| stats.uploaded_bytes() == 12),
                "{frame}"
            );
        }
        assert!(draws_with_glyphs <= 5, "{draws_with_glyphs}");
        gpu.clear();
        for camera in &cameras[..2] {
            assert_same(
                &gpu.shot(&scene, camera),
                &gpu.fresh_shot(&scene, camera),
                "a view at rest",
            );
        }
    });
}
