//! Translucent labels, in which outlines, shadows and letters overlap.

use multiplane::effects::{Effect, Group, Shader};
use multiplane::lighting::Lamp;
use multiplane::text::{Font, Label, Letter, Style};
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::{shot, smooth};
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;

fn halved(picture: &Image) -> Image {
    painted(SIZE, |x, y| {
        let [r, g, b, a] = channels(at(picture, x, y)).map(|channel| channel.div_ceil(2));
        Color::rgba(r, g, b, a)
    })
}

#[test]
fn a_label_that_fades_is_the_opaque_label_faded() {
    let words = "1280 and\nبيت 47";
    let labels = [
        Label::new(words).with_outline(BLUE),
        Label::new(words)
            .with_size(20.0)
            .with_outline(BLUE)
            .with_outline_width(8.0)
            .with_shadow(RED),
        smooth(words).with_shadow(RED).with_style(Style::UNDERLINE | Style::STRIKEOUT),
        smooth(words).with_outline(BLUE).with_outline_width(2.5).with_spans([(1..3, GREEN)]),
        smooth(words).with_outline(BLUE).with_size(300.0).with_outline_width(20.0),
    ];
    on_both(|gpu| {
        for (index, label) in labels.iter().enumerate() {
            let label = label.clone().with_position([20.25, 12.5]);
            for filter in [Filter::Nearest, Filter::Smooth, Filter::Painted] {
                let layer = layer_of(label.clone()).with_filter(filter);
                let expected = halved(&gpu.shot(&scene_of(layer.clone()), &gpu.camera()));
                let by_label = layer_of(label.clone().with_opacity(0.5)).with_filter(filter);
                for layer in [by_label, layer.with_opacity(0.5)] {
                    let picture = gpu.shot(&scene_of(layer), &gpu.camera());
                    assert_close(&picture, &expected, 4, &format!("label {index}, {filter:?}"));
                }
            }
        }
    });
}

#[test]
fn a_label_that_fades_while_it_is_turned_has_no_seams() {
    let label =
        smooth("mmmm\nmmmm").with_outline(BLUE).with_outline_width(10.0).with_anchor([0.5; 2]);
    on_both(|gpu| {
        for step in 1..12 {
            let turned =
                label.clone().with_position([80.0, 60.0]).with_rotation(0.37 * f64::from(step));
            let turned = turned.with_scale([1.0, 0.9]);
            let expected = halved(&shot(gpu, &turned));
            let picture = shot(gpu, &turned.with_opacity(0.5));
            assert_close(&picture, &expected, 8, "turned");
        }
    });
}

#[test]
fn translucent_colours_are_each_painted_once() {
    let veil = Color::rgba(0, 0, 255, 128);
    on_both(|gpu| {
        let label =
            Label::new("1280").with_position([9.0; 2]).with_outline(BLUE).with_outline_width(3.0);
        let opaque = shot(gpu, &label);
        let mut expect = |label: Label, letters: Color, outline: Color| {
            let expected = painted(SIZE, |x, y| match at(&opaque, x, y) {
                Color::WHITE => letters,
                BLUE => outline,
                other => other,
            });
            assert_close(&shot(gpu, &label), &premultiplied(&expected), 1, "colours");
        };
        expect(label.clone().with_outline(veil), Color::WHITE, veil);
        expect(label.clone().with_color(Color::TRANSPARENT), Color::TRANSPARENT, BLUE);
        expect(label.with_outline(RED).with_color(veil), veil, RED);
    });
}

#[test]
fn a_label_that_adds_light_adds_it_once() {
    on_both(|gpu| {
        let dim = Color::rgb(60, 0, 0);
        let layer =
            layer_of(Label::new("1280").with_outline(dim).with_color(dim)).with_blend(Blend::Add);
        let picture = gpu.shot(&scene_of(layer), &gpu.camera());
        assert_eq!(pixels(&picture).map(|(_, color)| color.r).max(), Some(60));
    });
}

#[test]
fn a_heap_of_accents_that_fades_is_still_drawn() {
    on_both(|gpu| {
        let heap =
            smooth(&format!("e{}", "\u{338}".repeat(400))).with_outline(BLUE).with_opacity(0.5);
        assert!(ink(&shot(gpu, &heap)) > 50.0);
    });
}

#[test]
fn a_label_that_has_only_begun_to_fade_looks_the_same_among_all_other_features() {
    let font = Font::default().with_icons([('¤', tile_of(noise(1, [7, 7], false)))]);
    let mut label =
        Label::new("12¤ gold").with_font(&font).with_outline(BLUE).with_anchor([0.5; 2]);
    label.set_letters(|at| Letter::new().with_offset([0.0, (at.index % 3) as f64]));
    let swapped = Shader::new("vec4 shade(Fragment f) { return f.color.bgra; }");
    let scene_with = |opacity: f64, case: usize| {
        let layer = layer_of(label.clone().with_opacity(opacity));
        let mut scene = Scene::new();
        let people =
            scene.add(cast([Character::new(plain([8, 30], GREEN)).with_position([0.0, 9.0])]));
        let words = scene.add(match case {
            0 => layer.with_parallax(0.5).with_repeat(Repeat::BOTH.every([60.0, 20.0])),
            1 => layer.with_shader(swapped.clone()),
            2 => layer.with_scale([-1.0, 2.0]),
            _ => layer,
        });
        match case {
            3 => scene.link_shapes(words, people),
            4 => scene.groups_mut().push(Group::new(..).with_effect(Effect::Blur(1.0))),
            5 => {
                scene.lighting_mut().ambient = Color::BLACK;
                scene.lighting_mut().lamps.push(Lamp::point([0.0, 0.0], 30.0));
            }
            _ => {}
        }
        scene
    };
    on_both(|gpu| {
        for case in 0..6 {
            for rotation in [0.0, std::f64::consts::FRAC_PI_2] {
                let mut camera = gpu.camera_at([4.0, 2.0]);
                camera.set_zoom(2.0);
                camera.set_rotation(rotation);
                let [opaque, fading] =
                    [1.0, 0.9999].map(|opacity| gpu.shot(&scene_with(opacity, case), &camera));
                assert!(ink(&opaque) > 1500.0, "case {case}");
                assert_close(&fading, &opaque, 1, &format!("case {case}, turned by {rotation}"));
            }
        }
    });
}
