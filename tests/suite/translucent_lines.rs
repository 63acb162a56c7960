//! A line that does not cross itself is as translucent at its bends as between them.

use fastrand::Rng;
use multiplane::glm::{DVec2, vec2};
use multiplane::shapes::Shape;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

fn distance_to(corners: &[DVec2], at: DVec2) -> f64 {
    let to_side = |side: &[DVec2]| {
        let along = side[1] - side[0];
        (side[0] + along * ((at - side[0]).dot(&along) / along.norm_squared()).clamp(0.0, 1.0) - at)
            .norm()
    };
    corners.windows(2).map(to_side).fold(f64::INFINITY, f64::min)
}

fn paths() -> Vec<Vec<DVec2>> {
    let random = &mut Rng::with_seed(1);
    let wave =
        (0..50).map(f64::from).map(|at| vec2(15.0 + at * 2.5, 60.0 + 15.0 * (at * 0.3).sin()));
    let shaky = (0..240)
        .map(f64::from)
        .map(|at| vec2(20.0 + at / 2.0 + random.f64(), 30.0 + at / 4.0 + random.f64()));
    let hairpin = [[10.0, 20.0], [150.0, 24.0], [12.0, 29.0]].map(DVec2::from);
    let step = [[-1e9, 50.0], [70.0, 50.0], [71.0, 53.0], [150.0, 90.0]].map(DVec2::from);
    let ring = (0..=40)
        .map(|at| f64::from(at % 40) * 0.157)
        .map(|at| vec2(80.0 + 60.0 * at.cos(), 60.0 + 12.0 * at.sin()));
    vec![wave.collect(), shaky.collect(), hairpin.into(), step.into(), ring.collect()]
}

#[test]
#[ignore = "slow"]
fn each_pixel_has_the_paint_that_its_distance_from_the_path_gives_it() {
    on_both(|gpu| {
        for (index, path) in paths().iter().enumerate() {
            let is_closed = path.first() == path.last();
            let line = if is_closed {
                Shape::polygon(path.clone())
            } else {
                Shape::polyline(path.clone())
            };
            let line = line.with_stroke_width(14.0);
            let grey = Color::rgb(102, 102, 102);
            let layers = [
                layer_of(line.clone().with_stroke(Color::rgba(255, 255, 255, 102))),
                layer_of(line.clone().with_stroke(Color::WHITE).with_opacity(0.4)),
                layer_of(line.clone().with_stroke(Color::WHITE)).with_opacity(0.4),
                layer_of(line.with_stroke(grey)).with_blend(Blend::Add),
            ];
            let share =
                |x, y| (7.5 - distance_to(path, vec2(x, y).cast().add_scalar(0.5))).clamp(0.0, 1.0);
            let expected = painted([160, 120], |x, y| {
                let level = (102.0 * share(x, y)).round() as u8;
                Color::rgb(level, level, level)
            });
            for (way, layer) in layers.into_iter().enumerate() {
                let mut scene = scene_of(layer);
                scene.set_background(Color::BLACK);
                for _ in 0..3 {
                    assert_close(
                        &gpu.shot(&scene, &gpu.camera()),
                        &expected,
                        4,
                        &format!("path {index}, way {way}"),
                    );
                }
            }
        }
    });
}

#[test]
fn an_arc_as_wide_as_its_radius_is_even() {
    on_both(|gpu| {
        let arc = Shape::arc([80.0, 60.0], 40.0, 0.0..2.0)
            .with_stroke(Color::rgba(255, 255, 255, 102))
            .with_stroke_width(40.0);
        let shot = gpu.shot(&scene_of(layer_of(arc)), &gpu.camera());
        assert!((102..=104).contains(&pixels(&shot).map(|(_, color)| color.a).max().unwrap()));
    });
}
