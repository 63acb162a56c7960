//! Gradients on the fills and strokes of shapes.

use multiplane::glm::{DVec2, rotate_vec2, vec2};
use multiplane::shapes::{Gradient, Shape, ShapesLayer};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

const STOPS: [(f64, Color); 4] =
    [(0.1, RED), (0.5, Color::rgba(0, 255, 0, 100)), (0.7, BLUE), (1.0, Color::WHITE)];

/// Premultiplied.
fn ramp(offset: f64) -> [f64; 4] {
    let offset = offset.clamp(0.1, 1.0);
    let [(start, from), (end, to)] =
        [0, 1].map(|step| STOPS[STOPS[1..].partition_point(|(end, _)| *end < offset) + step]);
    let share = (offset - start) / (end - start);
    let premultiplied = |color: Color, at: usize| {
        f64::from(channels(color)[at]) * if at < 3 { f64::from(color.a) / 255.0 } else { 1.0 }
    };
    [0, 1, 2, 3].map(|at| premultiplied(from, at) * (1.0 - share) + premultiplied(to, at) * share)
}

fn shapes() -> [Shape; 5] {
    let star = (0..10).map(|at| {
        rotate_vec2(
            &vec2(f64::from(45 - at % 2 * 20), 0.0),
            f64::from(at) * std::f64::consts::PI / 5.0,
        )
    });
    let wave = (0..30).map(f64::from).map(|at| [at * 2.5 - 40.0, 15.0 * (at * 0.3).sin()]);
    [
        Shape::rounded_rect(Rect::new([-40.0, -25.0], [40.0, 25.0]), 9.0),
        Shape::ellipse([0.0; 2], [45.0, 30.0]),
        Shape::arc([0.0; 2], 40.0, 0.5..5.0),
        Shape::polygon(star),
        Shape::polygon(wave.chain([[35.0, 45.0], [-40.0, 45.0]])),
    ]
    .map(|shape| shape.with_position([80.0, 60.0]).with_rotation(0.4).with_stroke_width(9.0))
}

#[test]
fn a_gradient_colors_the_pixels_that_a_plain_fill_or_stroke_covers() {
    type OffsetAt = fn(DVec2) -> f64;
    let gradients: [(Gradient, OffsetAt); 2] = [
        (Gradient::linear([-30.0, 0.0], [30.0, 20.0], STOPS), |at| {
            (at + vec2(30.0, 0.0)).dot(&vec2(60.0, 20.0)) / 4000.0
        }),
        (Gradient::radial([5.0, 0.0], [50.0, 35.0], STOPS.into_iter().rev()), |at| {
            ((at.x - 5.0) / 50.0).hypot(at.y / 35.0)
        }),
    ];
    on_both(|gpu| {
        for (index, shape) in shapes().into_iter().enumerate() {
            for ((gradient, offset_at), is_fill) in
                gradients.iter().flat_map(|both| [(both, true), (both, false)])
            {
                let [plain, graded] = match is_fill {
                    true => [
                        shape.clone().with_fill(Color::WHITE),
                        shape.clone().with_fill_gradient(gradient.clone()),
                    ],
                    false => [
                        shape.clone().with_stroke(Color::WHITE),
                        shape.clone().with_stroke_gradient(gradient.clone()),
                    ],
                };
                let mask = gpu.shot(&scene_of(layer_of(plain)), &gpu.camera());
                let scene = scene_of(layer_of(graded));
                // From the second draw on, a path's quads are those that have been kept.
                let shots = [(); 3].map(|()| gpu.shot(&scene, &gpu.camera()));
                assert_same(&shots[2], &shots[0], "kept");
                let is_deep = |[x, y]: [u32; 2]| {
                    x > 0
                        && y > 0
                        && pixels(&crop(&mask, [x - 1, y - 1], [3, 3]))
                            .all(|(_, near)| near.a == 255)
                };
                let inside = Vec::from_iter(
                    pixels(&mask).filter(|&(at, color)| color.a == 255 && is_deep(at)),
                );
                assert!(inside.len() > 400);
                for ([x, y], _) in inside {
                    let own = rotate_vec2(&(vec2(x, y).cast::<f64>() - vec2(79.5, 59.5)), -0.4);
                    let [r, g, b, a] = ramp(offset_at(own)).map(|channel| channel.round() as u8);
                    let color = at(&shots[0], x, y);
                    assert!(
                        distance(color, Color { r, g, b, a }) <= 3,
                        "shape {index}, {is_fill}, {x}, {y}: {color:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn a_box_can_have_a_gradient_on_both_and_is_picked_by_either() {
    on_both(|gpu| {
        let one_color = |color| Gradient::linear([0.0; 2], [9.0, 0.0], [(0.0, color)]);
        let shape = Shape::rect(Rect::new([10.0; 2], [90.0; 2])).with_stroke_width(5.0);
        let expected = gpu.shot(
            &scene_of(layer_of(shape.clone().with_fill(RED).with_stroke(BLUE))),
            &gpu.camera(),
        );
        let mut scene = Scene::new();
        let layer = scene.add(ShapesLayer::new());
        let id = scene[layer]
            .add(shape.with_fill_gradient(one_color(RED)).with_stroke_gradient(one_color(BLUE)));
        assert_same(&gpu.shot(&scene, &gpu.camera()), &expected, "both");
        assert_eq!(scene[layer].pick(&scene.view(layer, &gpu.camera()), [50.0; 2]).unwrap(), id);
    });
}

#[test]
fn a_gradient_with_no_size_has_its_last_color_and_one_with_no_stops_has_none() {
    on_both(|gpu| {
        let cases = [
            (Gradient::linear([5.0; 2], [5.0; 2], STOPS), Color::WHITE),
            (Gradient::radial([f64::NAN; 2], 0.0, STOPS), Color::WHITE),
            (Gradient::radial([0.0; 2], 9.0, [(f64::NAN, RED)]), Color::TRANSPARENT),
        ];
        for (gradient, expected) in cases {
            let shape = Shape::rect(Rect::new([0.0; 2], [9.0; 2])).with_fill_gradient(gradient);
            assert_eq!(at(&gpu.shot(&scene_of(layer_of(shape)), &gpu.camera()), 4, 4), expected);
        }
    });
}

#[test]
fn a_polygon_sends_under_48_bytes_for_each_corner() {
    on_both(|gpu| {
        let corners = (0..400)
            .map(|at| rotate_vec2(&vec2(50.0, 0.0), f64::from(at) * std::f64::consts::TAU / 400.0));
        let scene =
            scene_of(layer_of(Shape::polygon(corners).with_position([80.0, 60.0]).with_fill(RED)));
        let bytes = gpu.draw(&scene, &gpu.camera()).vertex_bytes;
        assert!((400 * 16..400 * 48).contains(&bytes), "{bytes}");
    });
}
