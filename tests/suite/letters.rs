//! An offset, a scale and a colour for each letter.

use multiplane::glm::vec2;
use multiplane::shapes::ShapesLayer;
use multiplane::text::{Label, Letter, LetterAt, Style};
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::fonts::{shot, smooth};
use crate::support::gpu::on_both;
use crate::support::pictures::*;

fn with_letters(mut label: Label, letter_at: impl FnMut(LetterAt) -> Letter) -> Label {
    label.set_letters(letter_at);
    label
}

#[test]
fn each_letter_is_drawn_as_a_label_of_its_own_would_be() {
    let looks =
        [(vec2(0.0, -3.0), RED, 1.0), (vec2(4.25, 9.5), GREEN, 0.5), (vec2(40.0, 0.0), BLUE, 1.0)];
    on_both(|gpu| {
        for filter in [Filter::Nearest, Filter::Smooth] {
            let plain =
                Label::new("").with_size(20.0).with_outline(Color::BLACK).with_position([9.0; 2]);
            let mut apart = ShapesLayer::new().with_filter(filter);
            let mut across = 9.0;
            for (offset, color, opacity) in looks {
                let mut label = plain.clone().with_color(color).with_opacity(opacity);
                label.set_text("é");
                label.set_position(
                    vec2(across, 9.0)
                        + if filter == Filter::Nearest { offset.map(f64::round) } else { offset },
                );
                across += label.extent().x;
                apart.add(label);
            }
            let expected = gpu.shot(&scene_of(apart), &gpu.camera());

            let mut label = plain.with_color(Color::BLACK);
            label.set_text("ééé");
            let (bounds, mut bytes) = (label.bounds(), Vec::new());
            label.set_letters(|at| {
                bytes.push(at.byte);
                let (offset, color, opacity) = looks[at.index];
                Letter::new().with_offset(offset).with_color(color).with_opacity(opacity)
            });
            assert_eq!((label.bounds(), bytes), (bounds, vec![0, 2, 4]));
            let picture = gpu.shot(&scene_of(layer_of(label).with_filter(filter)), &gpu.camera());
            assert_close(&picture, &expected, 2, &format!("{filter:?}"));
        }
    });
}

#[test]
fn a_letter_grows_about_its_middle_and_takes_its_accents_along() {
    on_both(|gpu| {
        for label in [Label::new("H").with_size(20.0), smooth("H"), smooth("H\u{332}")] {
            let label = label.with_position([70.0, 50.0]);
            let plain = painted_bounds(&shot(gpu, &label)).unwrap();
            for scale in [0.6, 2.0, 3.3] {
                let first_only = |at: LetterAt| {
                    Letter::new().with_scale(if at.index == 0 { scale } else { 1.0 })
                };
                let grown =
                    painted_bounds(&shot(gpu, &with_letters(label.clone(), first_only))).unwrap();
                assert!(
                    (grown.size() - plain.size() * scale).amax() <= 1.0 + 1.5 * scale,
                    "{scale}"
                );
                if label.text() == "H" {
                    assert!(
                        (grown.center() - plain.center()).amax() <= 1.0 + 0.5 * scale,
                        "{scale}"
                    );
                }
            }
        }
    });
}

#[test]
fn a_letter_that_has_flown_into_view_is_drawn_with_its_underline() {
    on_both(|gpu| {
        for far in [300.0, 9000.0] {
            let near = Label::new("x").with_style(Style::UNDERLINE).with_position([20.0; 2]);
            let away = near.clone().with_position([20.0 - far, 20.0]);
            let flown = with_letters(away, |_| Letter::new().with_offset([far, 0.0]));
            assert_same(&shot(gpu, &flown), &shot(gpu, &near), "flown");
        }
    });
}

#[test]
fn a_letter_that_fades_in_leaves_its_neighbours_outline_whole() {
    on_both(|gpu| {
        let label =
            Label::new("88").with_outline(BLUE).with_outline_width(3.0).with_position([9.0; 2]);
        let first = shot(gpu, &label.clone().with_shown(1));
        for opacity in [0.0, 0.02, 0.5] {
            let second_fades = |at: LetterAt| Letter::new().with_opacity([1.0, opacity][at.index]);
            let picture = shot(gpu, &with_letters(label.clone(), second_fades));
            for ([x, y], color) in pixels(&picture) {
                let most =
                    if at(&first, x, y).a > 0 { 255 } else { (255.0 * opacity).round() as u8 };
                assert!((at(&first, x, y).a..=most).contains(&color.a), "{opacity} at {x}, {y}");
            }
        }
    });
}

#[test]
fn letters_last_until_they_are_cleared_or_the_text_changes() {
    on_both(|gpu| {
        let red = with_letters(Label::new("1 2"), |_| Letter::new().with_color(RED)).with_wrap(1.0);
        let plain = Label::new("1 2").with_wrap(1.0);
        assert_same(&shot(gpu, &red), &shot(gpu, &plain.clone().with_color(RED)), "laid out again");
        let (mut cleared, mut rewritten) = (red.clone(), red);
        cleared.clear_letters();
        rewritten.set_text("1 3");
        rewritten.set_text("1 2");
        for label in [cleared, rewritten] {
            assert_same(&shot(gpu, &label), &shot(gpu, &plain), "plain again");
        }
    });
}

#[test]
fn letters_whose_numbers_make_no_sense_are_left_out() {
    on_both(|gpu| {
        let first = shot(gpu, &smooth("ab").with_shown(1));
        for odd in [f64::NAN, f64::INFINITY, -1e300, 1e300] {
            for letter in [Letter::new().with_scale(odd), Letter::new().with_offset([odd, 0.0])] {
                let label = with_letters(smooth("ab"), |at| [Letter::new(), letter][at.index]);
                assert_same(&shot(gpu, &label), &first, &format!("{letter:?}"));
            }
        }
    });
}

#[test]
fn waving_and_fading_letters_allocate_nothing_and_draw_no_new_glyphs() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let layer = scene.add(ShapesLayer::new());
        let id =
            scene[layer].add(smooth("Mind the gap").with_outline(BLUE).with_position([4.0, 30.0]));
        let camera = gpu.camera();
        let mut frame = |step: u32| {
            scene[layer][id].set_letters(|at| {
                let wave = (f64::from(step) * 0.3 + at.index as f64).sin();
                Letter::new()
                    .with_offset([wave, 3.0 * wave])
                    .with_scale(1.0 + 0.2 * wave)
                    .with_opacity(0.7 + 0.3 * wave)
            });
            gpu.draw(&scene, &camera).texture_bytes
        };
        (0..100).for_each(|step| _ = frame(step));
        let usage = allocations::during(|| assert_eq!((100..140).map(&mut frame).sum::<u64>(), 0));
        assert_eq!(usage.allocations, 0);
    });
}
