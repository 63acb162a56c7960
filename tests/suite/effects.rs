//! Blur, bloom and colour grading.

use multiplane::effects::{Bloom, Effect, Grade};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

fn through(gpu: &mut Gpu, scene: &Scene, camera: &Camera, effect: Effect) -> Image {
    let mut camera = camera.clone();
    camera.effects_mut().push(effect);
    gpu.shot(scene, &camera)
}

/// A square of 16 in the middle of the picture, on black.
fn square(color: Color) -> Scene {
    let mut scene =
        scene_of(ImageLayer::new(painted([16, 16], |_, _| color)).with_offset([-8.0; 2]));
    scene.set_background(Color::BLACK);
    scene
}

#[test]
fn a_blur_keeps_the_light_and_spreads_it_evenly_over_its_radius_in_the_world() {
    on_both(|gpu| {
        let (scene, mut camera) = (square(Color::WHITE), gpu.camera_at([0.0; 2]));
        for (radius, zoom) in [(3.0, 1.0_f64), (11.0, 1.0), (13.0, 1.0), (3.0, 2.0), (15.0, 2.0)] {
            camera.set_zoom(zoom);
            let shot = through(gpu, &scene, &camera, Effect::Blur(radius));
            let light: f64 = pixels(&shot).map(|(_, color)| f64::from(color.r) / 255.0).sum();
            assert!((light / (16.0 * zoom).powi(2) - 1.0).abs() < 0.03, "{radius}: {light}");
            let bounds = bounds_of(&shot, |color| color.r > 1).unwrap();
            let reach = (bounds.size().x / zoom - 16.0) / 2.0;
            assert!((0.7 * radius..1.15 * radius).contains(&reach), "{radius}: {reach}");
            assert_eq!((bounds.center(), bounds.size().x), ([80.0, 60.0].into(), bounds.size().y));
        }
    });
}

#[test]
fn effects_keep_to_their_half_of_a_split_screen_and_do_not_darken_its_edges() {
    on_both(|gpu| {
        let flat =
            |color| scene_of(ImageLayer::new(painted([3, 3], |_, _| color)).with_fill(Fill::Cover));
        for (left, color) in [(0, RED), (81, BLUE)] {
            let mut camera = Camera::new(gpu.viewport().part([left, 0], [79, 120]));
            camera.effects_mut().extend([Effect::Blur(30.0), Effect::Bloom(Bloom::new(9.0))]);
            gpu.draw(&flat(color), &camera);
        }
        let side = |x, _| {
            if x < 79 {
                RED
            } else if x < 81 {
                Color::TRANSPARENT
            } else {
                BLUE
            }
        };
        assert_close(&gpu.take(), &painted([160, 120], side), 1, "two halves");
    });
}

#[test]
fn only_what_is_over_the_threshold_blooms() {
    on_both(|gpu| {
        let (camera, bloom) = (gpu.camera_at([0.0; 2]), Bloom::new(20.0).with_threshold(0.5));
        let dim = square(Color::rgb(120, 120, 120));
        assert_same(
            &through(gpu, &dim, &camera, Effect::Bloom(bloom.clone())),
            &gpu.shot(&dim, &camera),
            "dim",
        );
        let [once, twice] = [1.0, 2.0].map(|strength| {
            let shot = through(
                gpu,
                &square(RED),
                &camera,
                Effect::Bloom(bloom.clone().with_strength(strength)),
            );
            assert_eq!([at(&shot, 80, 60), at(&shot, 115, 60)], [RED, Color::BLACK]);
            at(&shot, 92, 60)
        });
        assert!(
            once.r > 30 && once.g == 0 && twice.r.abs_diff(2 * once.r) <= 2,
            "{once:?} {twice:?}"
        );
    });
}

#[test]
fn a_grade_follows_its_formula_and_its_table() {
    type Map = fn([f64; 3]) -> [f64; 3];
    on_both(|gpu| {
        let art = noise(3, [160, 120], false);
        let (scene, camera) = (scene_of(ImageLayer::new(art.clone())), gpu.camera());
        let mapped = |map: Map| {
            painted([160, 120], |x, y| {
                let Color { r, g, b, .. } = at(&art, x, y);
                let [r, g, b] = map([r, g, b].map(|it| f64::from(it) / 255.0))
                    .map(|it| (it * 255.0).round() as u8);
                Color::rgb(r, g, b)
            })
        };
        let table = painted([256, 16], |x, y| {
            Color::rgb(y as u8 * 17, (x / 16) as u8 * 17, 255 - (x % 16) as u8 * 17)
        });
        let cases: [(Grade, Map); 4] = [
            (Grade::new(), |color| color),
            (Grade::new().with_saturation(0.0), |[r, g, b]| {
                [0.2126 * r + 0.7152 * g + 0.0722 * b; 3]
            }),
            (
                Grade::new()
                    .with_tint(Color::rgb(255, 51, 255))
                    .with_brightness(1.5)
                    .with_contrast(0.5),
                |[r, g, b]| [r, g * 0.2, b].map(|it| it * 0.75 + 0.25),
            ),
            (Grade::new().with_table(table).unwrap(), |[r, g, b]| [g, b, 1.0 - r]),
        ];
        for (case, (grade, map)) in cases.into_iter().enumerate() {
            assert_close(
                &through(gpu, &scene, &camera, Effect::Grade(grade)),
                &mapped(map),
                1,
                &format!("case {case}"),
            );
        }
    });
    assert!(
        Grade::new()
            .with_table(noise(1, [64, 64], false))
            .unwrap_err()
            .to_string()
            .contains("64x64")
    );
}

#[test]
fn numbers_that_make_no_sense_do_no_harm() {
    on_both(|gpu| {
        let (scene, camera) = (square(RED), gpu.camera_at([0.0; 2]));
        let plain = gpu.shot(&scene, &camera);
        for number in [0.0, -1.0, f64::NAN] {
            for effect in [Effect::Blur(number), Effect::Bloom(Bloom::new(number))] {
                assert_same(&through(gpu, &scene, &camera, effect), &plain, "no radius");
            }
        }
        let even = through(gpu, &scene, &camera, Effect::Blur(f64::INFINITY));
        assert!(distance(at(&even, 0, 0), at(&even, 80, 60)) <= 1);
    });
}
