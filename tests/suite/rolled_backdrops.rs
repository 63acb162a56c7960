//! Images that fill the view, or are held to its edge, under a camera that rolls.

use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, SIZE, on_both};
use crate::support::pictures::*;

const ROLLS: [f64; 5] = [0.05, -0.6, std::f64::consts::FRAC_PI_2, 2.0, -3.0];

fn white(size: [u32; 2]) -> ImageLayer {
    ImageLayer::new(painted(size, |_, _| Color::WHITE))
}

fn rolled(gpu: &Gpu, roll: f64) -> Camera {
    let mut camera = gpu.camera_at([31.0, -7.0]);
    camera.set_zoom(1.5);
    camera.set_rotation(roll);
    camera
}

#[test]
fn an_image_that_covers_the_view_does_so_at_any_roll_and_no_more() {
    on_both(|gpu| {
        let layers = [
            white([16, 9]).with_fill(Fill::Cover),
            white([9, 16]).with_fill(Fill::Cover).with_view_anchor(ViewAnchor::BOTTOM_LEFT),
            white([16, 9]).with_fill(Fill::Cover).with_filter(Filter::Painted),
            white([16, 9]).with_fill(Fill::Stretch),
            white([16, 9]).with_fill(Fill::Width).with_repeat(Repeat::Y),
            white([16, 9]).with_fill(Fill::Height).with_repeat(Repeat::X),
        ];
        for (index, layer) in layers.into_iter().enumerate() {
            let size = layer.image().size().cast::<f64>();
            let mut scene = Scene::new();
            let id = scene.add(layer);
            for roll in ROLLS {
                let camera = rolled(gpu, roll);
                let paint = ink(&gpu.shot(&scene, &camera));
                assert_eq!(paint, f64::from(SIZE[0] * SIZE[1]), "layer {index} at {roll}");
                let seen = scene.view(id, &camera).visible_rect().size();
                assert!((seen - size).abs().min() < 1e-9, "layer {index} at {roll}: {seen}");
            }
        }
    });
}

#[test]
fn hills_that_are_held_to_the_bottom_leave_no_gap_under_them() {
    on_both(|gpu| {
        let hills = white([16, 30]).with_view_anchor(ViewAnchor::BOTTOM);
        for layer in [hills.clone().with_repeat(Repeat::X), hills.with_fill(Fill::Width)] {
            let mut scene = Scene::new();
            let id = scene.add(layer);
            for roll in ROLLS {
                let camera = rolled(gpu, roll);
                let view = scene.view(id, &camera);
                for (at, color) in pixels(&gpu.shot(&scene, &camera)) {
                    let y = view.from_screen(at.map(|at| f64::from(at) + 0.5)).y;
                    assert!(y.abs() < 0.01 || (color.a > 0) == (y > 0.0), "{at:?} at {roll}");
                }
            }
        }
    });
}

#[test]
fn a_camera_that_snaps_finds_the_corners_covered_too() {
    on_both(|gpu| {
        let scene = scene_of(white([4, 3]).with_fill(Fill::Cover));
        for roll in ROLLS.into_iter().chain([0.003, 0.02, 0.03]) {
            let mut camera = rolled(gpu, roll);
            camera.set_resolution([40, 30]);
            camera.set_snaps(true);
            assert_eq!(ink(&gpu.shot(&scene, &camera)), f64::from(SIZE[0] * SIZE[1]), "at {roll}");
        }
    });
}
