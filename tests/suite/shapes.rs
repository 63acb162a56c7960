//! Shapes and panels, and what a layer of them does among the other features.

use std::f64::consts::{PI, TAU};

use multiplane::depth::Hit;
use multiplane::effects::Shader;
use multiplane::glm::{DVec2, vec2};
use multiplane::shapes::{Item, Panel, Shape, ShapesLayer, Width};
use multiplane::text::Label;
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;

const GLASS: Color = Color::rgba(255, 255, 255, 128);
const ZIGZAG: [[f64; 2]; 5] =
    [[-40.0, 20.0], [-20.0, -22.0], [6.0, 4.0], [30.0, -15.0], [38.0, 24.0]];
const ARROW: [[f64; 2]; 6] =
    [[-36.0, -9.0], [-2.0, -7.0], [0.0, -28.0], [38.0, 3.0], [-4.0, 29.0], [-3.0, 9.0]];

type Figure = (Shape, Box<dyn Fn(DVec2) -> bool>);

fn distance_to(corners: &[[f64; 2]], at: DVec2) -> f64 {
    let to_side = |side: &[[f64; 2]]| {
        let (from, along) = (DVec2::from(side[0]), DVec2::from(side[1]) - DVec2::from(side[0]));
        (from + along * ((at - from).dot(&along) / along.norm_squared()).clamp(0.0, 1.0) - at)
            .norm()
    };
    corners.windows(2).map(to_side).fold(f64::INFINITY, f64::min)
}

/// Each shape, and which points are in it.
fn figures() -> Vec<Figure> {
    let rect = Rect::new([-35.3, -24.0], [31.0, 26.6]);
    let in_rounded = move |at: DVec2, inset: f64| {
        let past = (at - rect.center()).abs() - rect.size() / 2.0 + vec2(12.0, 12.0);
        past.sup(&DVec2::zeros()).norm() < 12.0 - inset
    };
    let in_arrow = |at: DVec2| {
        let angle = |corner: usize| {
            let [from, to] = [corner, (corner + 1) % 6].map(|it| DVec2::from(ARROW[it]) - at);
            from.perp(&to).atan2(from.dot(&to))
        };
        (0..6).map(angle).sum::<f64>().abs() > PI
    };
    let in_sweep = |at: DVec2| (at.y.atan2(at.x) - 0.5).rem_euclid(TAU) < 4.0;
    let near_end = |at: DVec2| {
        [0.5, 4.5].iter().any(|it: &f64| (vec2(it.cos(), it.sin()) * 27.0 - at).norm() < 3.0)
    };
    let stroked = |shape: Shape, width: f64| shape.with_stroke(GLASS).with_stroke_width(width);
    let ring = [&ARROW[..], &ARROW[..1]].concat();
    let mut backwards = ARROW;
    backwards.reverse();
    vec![
        (Shape::rect(rect).with_fill(GLASS), Box::new(move |at| rect.contains(at))),
        (Shape::rounded_rect(rect, 12.0).with_fill(GLASS), Box::new(move |at| in_rounded(at, 0.0))),
        (
            stroked(Shape::rounded_rect(rect, 12.0), 3.0),
            Box::new(move |at| in_rounded(at, 0.0) && !in_rounded(at, 3.0)),
        ),
        (
            Shape::ellipse([0.0; 2], [38.0, 17.0]).with_fill(GLASS),
            Box::new(|at| vec2(at.x / 38.0, at.y / 17.0).norm() < 1.0),
        ),
        (
            stroked(Shape::ellipse([0.0; 2], 33.0), 2.0),
            Box::new(|at| (31.0..33.0).contains(&at.norm())),
        ),
        (
            Shape::arc([0.0; 2], 30.0, 0.5..4.5).with_fill(GLASS),
            Box::new(move |at| at.norm() < 30.0 && in_sweep(at)),
        ),
        (
            stroked(Shape::arc([0.0; 2], 30.0, 0.5..4.5), 6.0),
            Box::new(move |at| ((24.0..30.0).contains(&at.norm()) && in_sweep(at)) || near_end(at)),
        ),
        (
            stroked(Shape::line(ZIGZAG[0], ZIGZAG[1]), 1.5),
            Box::new(|at| distance_to(&ZIGZAG[..2], at) < 0.75),
        ),
        (stroked(Shape::polyline(ZIGZAG), 7.0), Box::new(|at| distance_to(&ZIGZAG, at) < 3.5)),
        (Shape::polygon(ARROW).with_fill(GLASS), Box::new(in_arrow)),
        (Shape::polygon(backwards).with_fill(GLASS), Box::new(in_arrow)),
        (stroked(Shape::polygon(ARROW), 3.0), Box::new(move |at| distance_to(&ring, at) < 1.5)),
    ]
}

#[test]
#[ignore = "slow"]
fn each_pixel_has_the_share_that_a_shape_covers_and_picking_agrees() {
    on_both(|gpu| {
        for (number, (shape, is_inside)) in figures().into_iter().enumerate() {
            for (zoom, camera_turn, own_turn) in
                [([1.0; 2], 0.0, 0.0), ([1.7; 2], 0.4, 0.0), ([-1.5, 1.5], 0.0, 2.0)]
            {
                let far = vec2(3e9, -2e9);
                let mut scene = Scene::new();
                let layer = scene.add(
                    layer_of(shape.clone().with_position(far).with_rotation(own_turn))
                        .with_parallax(0.5),
                );
                let mut camera = gpu.camera_at((far * 2.0).into());
                camera.set_zoom(zoom);
                camera.set_rotation(camera_turn);
                let (shot, view) = (gpu.shot(&scene, &camera), scene.view(layer, &camera));
                let (mut wrongly_picked, mut inexact) = (0, 0);
                for ([x, y], color) in pixels(&shot) {
                    let sample = |at: u32| {
                        let point =
                            vec2(x * 16 + at % 8 * 2 + 1, y * 16 + at / 8 * 2 + 1).cast() / 16.0;
                        is_inside(glm::rotate_vec2(&(view.from_screen(point) - far), -own_turn))
                    };
                    let is_even = [7, 27, 56, 63].iter().all(|&at| sample(at) == sample(0));
                    let share = if is_even {
                        64 * u8::from(sample(0))
                    } else {
                        (0..64).filter(|&at| sample(at)).count() as u8
                    };
                    inexact += usize::from(color.a.abs_diff(2 * share) > 16);
                    let is_picked =
                        scene[layer].pick(&view, [f64::from(x), f64::from(y)]).is_some();
                    wrongly_picked += usize::from(is_even && is_picked != sample(0));
                }
                // The pixel or two at a sharp corner are not exact.
                let allowed = match number {
                    5 | 9 | 10 => 12,
                    8 | 11 => 4,
                    _ => 0,
                };
                assert!(inexact <= allowed, "shape {number} at {zoom:?}: {inexact} pixels");
                // The round ends of an arc are not picked.
                assert!(
                    wrongly_picked <= if number == 6 { 90 } else { 2 },
                    "shape {number}: {wrongly_picked}"
                );
                assert!(
                    pixels(&shot).any(|(_, color)| (20..108).contains(&color.a)),
                    "{number} is not smooth"
                );
            }
        }
    });
}

/// Samples on a slanted edge are shared between its triangles, so that is not the same picture.
#[test]
fn multisampling_leaves_a_polygon_its_area_and_opens_no_cracks() {
    on_both(|gpu| {
        let scene = scene_of(layer_of(Shape::polygon(ARROW).with_fill(RED)));
        let camera = gpu.camera_at([0.0; 2]);
        let plain = gpu.shot(&scene, &camera);
        gpu.set_target(SIZE, 4, glow::RGBA8);
        let sampled = gpu.shot(&scene, &camera);
        assert!((ink(&sampled) / ink(&plain) - 1.0).abs() < 0.005);
        let outline = [&ARROW[..], &ARROW[..1]].concat();
        let is_off_the_edge = |[x, y]: [u32; 2]| {
            distance_to(&outline, vec2(f64::from(x) - 79.5, f64::from(y) - 59.5)) >= 1.5
        };
        let changed = pixels(&sampled)
            .filter(|&([x, y], color)| color != at(&plain, x, y) && is_off_the_edge([x, y]));
        assert_eq!(changed.collect::<Vec<_>>(), []);
    });
}

#[test]
fn a_repeating_label_of_one_letter_fills_a_large_view() {
    on_both(|gpu| {
        gpu.resize([900, 900]);
        let plus = layer_of(Label::new("+")).with_repeat(Repeat::BOTH.every([4.0, 4.0]));
        let shot = gpu.shot(&scene_of(plus), &gpu.camera());
        assert!(ink(&crop(&shot, [0, 880], [20, 20])) > 0.0);
        assert_same(&crop(&shot, [0, 880], [20, 20]), &crop(&shot, [0, 0], [20, 20]), "the ends");
    });
}

#[test]
fn a_rectangle_on_whole_pixels_is_crisp_and_a_screen_width_ignores_the_zoom() {
    on_both(|gpu| {
        for (width, border) in [(Width::Layer(2.0), 6), (Width::Screen(2.0), 2)] {
            let mut shape = Shape::ellipse([0.0; 2], 9.0).with_fill(RED);
            shape.reshape(Shape::rect(Rect::new([-10.0, -5.0], [10.0, 5.0])));
            let mut camera = gpu.camera_at([0.1, 0.0]);
            camera.set_zoom(3.0);
            let shot = gpu.shot(
                &scene_of(layer_of(shape.with_stroke(BLUE).with_stroke_width(width))),
                &camera,
            );
            let expected = painted(SIZE, |x, y| {
                let is_within =
                    |by: u32| (50 + by..110 - by).contains(&x) && (45 + by..75 - by).contains(&y);
                if is_within(border) {
                    RED
                } else if is_within(0) {
                    BLUE
                } else {
                    Color::TRANSPARENT
                }
            });
            assert_same(&shot, &expected, &format!("{width:?}"));
        }
        let barely_round = Shape::rounded_rect(Rect::new([0.0; 2], [20.0; 2]), 1.2).with_fill(RED);
        let shot = gpu.shot(&scene_of(layer_of(barely_round.with_stroke(BLUE))), &gpu.camera());
        assert_eq!(at(&shot, 9, 9), RED);
    });
}

#[test]
fn a_panel_keeps_its_corners_and_stretches_or_repeats_the_rest() {
    let art = tile_of(noise(1, [9, 10], false));
    let slice = |at: u32, length: u32, [near, far, source]: [u32; 3], repeats: bool| match at {
        _ if at < near => at,
        _ if at >= length - far => source - (length - at),
        _ if repeats => near + (at - near) % (source - near - far),
        _ => near + (2 * (at - near) + 1) * (source - near - far) / (2 * (length - near - far)),
    };
    on_both(|gpu| {
        for (flip, repeats) in
            [(Flip::NONE, false), (Flip::NONE, true), (Flip::DIAGONAL | Flip::VERTICAL, true)]
        {
            let (tile, camera) = (art.clone().flipped(flip), gpu.camera());
            let whole = Character::new(tile.clone()).with_anchor([0.0; 2]);
            let (source, size) = (gpu.shot(&scene_of(cast([whole])), &camera), tile.size());
            let panel = Panel::new(tile, [2, 3, 4, 1], Rect::new([0.0; 2], [51.0, 34.0]));
            let shot = gpu.shot(&scene_of(layer_of(panel.with_repeats(repeats))), &camera);
            let expected = painted([51, 34], |x, y| {
                at(
                    &source,
                    slice(x, 51, [2, 4, size.x], repeats),
                    slice(y, 34, [3, 1, size.y], repeats),
                )
            });
            assert_same(&crop(&shot, [0, 0], [51, 34]), &expected, &format!("{flip:?} {repeats}"));
        }
    });
}

#[test]
fn a_panel_has_no_cracks_at_any_size() {
    on_both(|gpu| {
        for step in 1..40 {
            let (size, zoom) =
                (vec2(1.37, 0.93) * f64::from(step), 0.6 + 0.07 * f64::from(step % 17));
            let panel = Panel::new(plain([9, 9], GLASS), [3; 4], Rect::new(-size, size))
                .with_repeats(step % 2 == 0);
            let filter = [Filter::Nearest, Filter::Linear, Filter::Smooth][step as usize % 3];
            let mut camera = gpu.camera_at([0.3, 0.1]);
            camera.set_zoom(zoom);
            let shot = gpu.shot(&scene_of(layer_of(panel).with_filter(filter)), &camera);
            if filter == Filter::Smooth {
                let middle = vec2(80.0, 60.0) - vec2(0.3, 0.1) * zoom;
                let [low, high] = [middle - size * zoom, middle + size * zoom];
                for ([x, y], color) in pixels(&shot) {
                    let corner = vec2(x, y).cast::<f64>();
                    let covered = high.inf(&corner.add_scalar(1.0)) - low.sup(&corner);
                    let expected = 128.0 * covered.sup(&DVec2::zeros()).product();
                    assert!(
                        (f64::from(color.a) - expected).abs() <= 1.5,
                        "step {step} at {x}, {y}"
                    );
                }
                continue;
            }
            let painted = painted_bounds(&shot).unwrap();
            assert!((painted.size() - size * 2.0 * zoom).amax() <= 1.0);
            assert!(
                pixels(&shot)
                    .all(|([x, y], it)| it.a == 128
                        || !painted.contains([f64::from(x), f64::from(y)]))
            );
        }
    });
}

#[test]
fn a_mixed_layer_is_one_draw_that_repeats_blends_shades_and_crops_as_an_image_of_it_does() {
    on_both(|gpu| {
        let mut camera = gpu.camera_at([0.0; 2]);
        let stats = gpu.draw(&scene_of(signs()), &camera);
        assert_eq!(stats.draw_calls, 1);
        let drawn = gpu.take();
        let picture = painted([80, 60], |x, y| {
            let Color { r, g, b, a } = at(&drawn, 40 + x, 30 + y);
            let [r, g, b] =
                [r, g, b].map(|it| (f64::from(it) * 255.0 / f64::from(a)).round() as u8);
            Color { r, g, b, a }
        });
        let darker =
            Shader::new("vec4 shade(Fragment f) { return vec4(f.color.rgb * 0.5, f.color.a); }");
        camera.set_viewport(gpu.viewport().part([9, 6], [130, 100]));
        camera.set_position([1003.0, -77.0]);
        for look in 0..4 {
            let image = ImageLayer::new(picture.clone()).with_offset([-40.0, -30.0]);
            let [ours, expected] = [Box::new(signs()) as AnyLayer, Box::new(image)].map(|layer| {
                let layer = layer.with_repeat(Repeat::BOTH.every([80.0, 60.0])).with_parallax(2.0);
                let mut scene = scene_of(layer.with_shader((look == 1).then(|| darker.clone())));
                scene.lighting_mut().ambient =
                    if look == 2 { Color::rgb(90, 200, 20) } else { Color::WHITE };
                camera.set_pixelated(look == 3);
                gpu.shot(&scene, &camera)
            });
            assert_close(&ours, &expected, 3, &format!("look {look}"));
        }

        // Each quad must see those before it.
        let mut layer =
            layer_of(Shape::rect(Rect::new([0.0; 2], [30.0; 2])).with_fill(Color::WHITE));
        layer.add(Label::new("|").with_size(40.0));
        let mut scene = scene_of(layer.with_blend(Blend::Difference));
        scene.set_background(RED);
        let shot = gpu.shot(&scene, &gpu.camera());
        let cyan = Color::rgb(0, 255, 255);
        assert_eq!(
            [[20, 20], [1, 20], [1, 35], [50, 50]].map(|[x, y]| at(&shot, x, y)),
            [cyan, RED, cyan, RED]
        );
    });
}

#[test]
fn linked_items_sort_and_are_picked_among_characters() {
    on_both(|gpu| {
        let (mut scene, camera) = (Scene::new(), gpu.camera());
        let people = scene.add(CharactersLayer::new());
        let person =
            scene[people].add(Character::new(plain([80, 60], RED)).with_position([40.0, 60.0]));
        let signs = scene.add(ShapesLayer::new());
        let label = Label::new("|").with_size(40.0).with_anchor([0.0, 1.0]);
        let front = scene[signs].add(label.clone().with_position([10.0, 61.0]));
        let back = scene[signs].add(label.with_position([40.0, 59.0]));
        scene.link_shapes(signs, people);
        for (z, color) in [(0.0, RED), (2.0, Color::WHITE)] {
            scene[signs][back].set_z(z);
            let shot = gpu.shot(&scene, &camera);
            assert_eq!([at(&shot, 11, 40), at(&shot, 41, 40)], [Color::WHITE, color]);
            assert_eq!(
                scene.pick(people, &camera, [41.0, 40.0]) == Some(Hit::Character(person)),
                z == 0.0
            );
        }
        assert!(
            matches!(scene.pick(people, &camera, [11.0, 40.0]), Some(Hit::Item(_, id)) if id == front)
        );
    });
}

#[test]
fn handles_find_their_own_items_and_nothing_once_those_have_gone() {
    let mut layer = signs();
    let (label, line) = (layer.add(Label::new("a")), layer.add(Shape::line([0.0; 2], [1.0; 2])));
    assert_eq!([layer.iter::<Label>().count(), layer.iter::<Item>().count()], [3, 7]);
    assert!(signs().get(label).is_none());
    assert_eq!(layer.remove(label).unwrap().text(), "a");
    assert!(layer.get(label).is_none() && layer.get(line).is_some());
    layer.clear();
    assert!(layer.get(line).is_none() && layer.is_empty());
}

#[test]
fn rebuilding_shapes_and_moving_labels_allocates_nothing() {
    let frame = plain([9, 9], RED);
    on_both(|gpu| {
        let (mut scene, camera) = (Scene::new(), gpu.camera_at([0.0; 2]));
        let (rebuilt, kept) = (scene.add(ShapesLayer::new()), scene.add(signs()));
        let counter = scene[kept].add(Label::new(""));
        let mut lap = || {
            for step in (0..30).map(f64::from) {
                let layer = &mut scene[rebuilt];
                layer.clear();
                let wave = (0..200).map(f64::from).map(|x| [x - 100.0, (x + step).sin() * 9.0]);
                layer.add(Shape::polyline(wave).with_stroke(RED));
                layer.add(Shape::polygon(ARROW).with_fill(RED).with_stroke(BLUE));
                layer.add(
                    Shape::arc([0.0; 2], 20.0, 0.0..step / 5.0).with_fill(RED).with_stroke(BLUE),
                );
                layer.add(Shape::line([0.0; 2], [step, 9.0]).with_stroke(RED));
                layer.add(Panel::new(frame.clone(), [3; 4], Rect::new([0.0; 2], [step; 2])));
                for label in scene[kept].iter_mut::<Label>() {
                    label.set_position([step * 0.7, -step]);
                }
                scene[kept][counter].set_text(format_args!("{step} fps"));
                gpu.draw(&scene, &camera);
            }
        };
        (0..2).for_each(|_| lap());
        assert_eq!(allocations::during(lap).allocations, 0);
        let mut count = || {
            (1..9000)
                .rev()
                .for_each(|at| scene[kept][counter].set_text(format_args!("-{at}.5 fps")))
        };
        assert!(allocations::during(&mut count).allocations < 4);
    });
}

#[test]
fn numbers_that_make_no_sense_draw_nothing_and_huge_shapes_stay_exact() {
    let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -5.0, 1e300, 1e-300, 7.0];
    on_both(|gpu| {
        let (mut layer, camera) = (ShapesLayer::new(), gpu.camera_at([0.0; 2]));
        for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
            let rect = Rect::new([a, 0.0], [b, a]);
            let points = [[a, b], [b, 3.0], [b, 3.0], [2.0, a], [0.0; 2]];
            for shape in [
                Shape::rounded_rect(rect, b),
                Shape::ellipse([a, 1.0], [b, a]),
                Shape::arc([0.0; 2], a, b..a),
                Shape::arc([0.0; 2], a, 0.0..1.0),
                Shape::polyline([[0.0; 2], [f64::MAX, a], [f64::MAX, b]]),
                Shape::polygon(points),
                Shape::polyline(points),
                Shape::polygon([[a, b]; 0]),
                Shape::line([a, b], [a, b]),
            ] {
                let shape = shape.with_fill(GLASS).with_stroke(GLASS);
                layer.add(shape.clone().with_stroke_width(a));
                layer.add(shape.with_rotation(a).with_position([b, 0.0]).with_opacity(b).with_z(a));
            }
            layer.add(Panel::new(plain([3, 3], RED), [u32::MAX, 0, 2, 9], rect).with_repeats(true));
        }
        let mut scene = Scene::new();
        let layer = scene.add(layer);
        gpu.shot(&scene, &camera);
        scene[layer].pick(&scene.view(layer, &camera), [80.0, 60.0]);

        let nan = Shape::ellipse([f64::NAN, 0.0], 9.0).with_fill(RED);
        assert_eq!(painted_bounds(&gpu.shot(&scene_of(layer_of(nan)), &camera)), None);
        let below =
            Shape::rect(Rect::new([f64::NEG_INFINITY, 3.0], [f64::INFINITY; 2])).with_fill(RED);
        let line = Shape::line([-1e12, 4.0], [1e12, 4.0]).with_stroke(RED).with_stroke_width(2.0);
        for (shape, bottom) in [(below, 120.0), (line, 65.0)] {
            let shot = gpu.shot(&scene_of(layer_of(shape)), &camera);
            assert_eq!(
                bounds_of(&shot, |it| it == RED),
                Some(Rect::new([0.0, 63.0], [160.0, bottom]))
            );
        }
    });
    // The worst that can be asked of the triangulation.
    let mut random = fastrand::Rng::with_seed(1);
    for count in [4096, 100_000] {
        let tangle = Shape::polygon((0..count).map(|_| [random.f64(), random.f64()]));
        assert_eq!(layer_of(tangle).len(), 1);
    }
}
