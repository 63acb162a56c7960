//! Tiles among the letters of a label.

use multiplane::glm::vec2;
use multiplane::text::{Font, Label, Letter, Pitch, Style};
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::{dejavu, shot, smooth};
use crate::support::gpu::on_both;
use crate::support::pictures::*;

const COIN: char = '\u{e000}';

fn with_coin(font: Font, tile: Tile) -> Font {
    font.with_icons([(COIN, tile)])
}

fn bounds_of_color(picture: &Image, color: Color) -> Rect {
    bounds_of(picture, |own| own == color).unwrap()
}

#[test]
fn an_icon_keeps_its_pixels_colours_and_flip_among_bitmap_letters() {
    let art = noise(3, [7, 7], true);
    let font = with_coin(Font::default(), tile_of(art.clone()).flipped(Flip::HORIZONTAL));
    on_both(|gpu| {
        let label = Label::new(format_args!("0{COIN}0")).with_font(&font).with_size(20.0);
        assert_eq!(label.extent(), vec2(2.0 * (6.0 + 8.0 + 6.0), 24.0));
        let expected = premultiplied(&painted([14; 2], |x, y| at(&art, 6 - x / 2, y / 2)));
        for style in [Style::NONE, Style::ITALIC] {
            let picture = shot(
                gpu,
                &label
                    .clone()
                    .with_color(GREEN)
                    .with_style(style)
                    .with_spans([(0..1, Color::TRANSPARENT)]),
            );
            assert_close(&crop(&picture, [12, 6], [14; 2]), &expected, 1, "the icon");
        }
        let bold = label.with_style(Style::BOLD);
        assert_eq!(bold.extent().x, 2.0 * (7.0 + 8.0 + 7.0));
    });
}

#[test]
fn an_icon_is_one_em_high_among_smooth_letters_and_is_averaged_down() {
    let checks = painted([160, 80], |x, y| if (x + y) % 2 == 0 { RED } else { BLUE });
    let font = with_coin(dejavu(), tile_of(checks));
    on_both(|gpu| {
        let label = smooth(&COIN.to_string()).with_font(&font).with_color(GREEN);
        assert_eq!(label.extent().map(f64::round), vec2(42.0, 23.0));
        let picture = shot(gpu, &label);
        assert_eq!(painted_bounds(&picture).unwrap().size(), vec2(40.0, 20.0));
        let purple = Color::rgb(128, 0, 128);
        assert!(pixels(&picture).all(|(_, color)| color.a == 0 || distance(color, purple) <= 1));
        // It keeps its colours however large it is.
        let huge = shot(gpu, &label.with_size(2000.0).with_position([-500.0; 2]));
        assert!(pixels(&huge).all(|(_, color)| color.a == 255 && color.g == 0));
    });
}

#[test]
fn an_icon_wraps_with_the_word_that_it_touches_and_a_tall_one_grows_its_line() {
    for letter in ['$', '¤', COIN, '🪙'] {
        let label_with = |size| {
            Label::new(format_args!("00 0{letter} 00"))
                .with_font(&Font::default().with_icons([(letter, plain(size, RED))]))
        };
        assert_eq!(label_with([9, 9]).with_wrap(27.0).extent(), vec2(16.0, 36.0), "{letter}");
        let tall = label_with([9, 20]).with_wrap(27.0);
        assert_eq!(tall.extent(), vec2(16.0, 44.0));
        on_both(|gpu| {
            let picture = shot(gpu, &tall);
            assert_eq!(bounds_of_color(&picture, RED), Rect::new([6.0, 12.0], [15.0, 32.0]));
            assert_eq!(bounds_of_color(&picture, Color::WHITE).max.y, 42.0);
        });
    }
    let cells = Font::from_grid(painted([16, 8], |_, _| RED), [8, 8], " a", Pitch::Fixed).unwrap();
    let label =
        Label::new(format_args!("a{COIN}a")).with_font(&with_coin(cells, plain([8, 8], RED)));
    assert_eq!(label.extent(), vec2(24.0, 8.0));
}

#[test]
fn icons_run_from_right_to_left_inside_arabic() {
    let font = dejavu().with_icons([(COIN, plain([4, 4], RED)), ('A', plain([4, 4], BLUE))]);
    on_both(|gpu| {
        let mut order_in = |text: String| {
            let label = smooth(&text).with_font(&font);
            let picture = shot(gpu, &label);
            let mut colors = [RED, BLUE, Color::WHITE];
            let middle = |color: &Color| {
                let is_letter = |own: Color| own.a > 0 && own.g == own.a;
                bounds_of(&picture, |own| {
                    if *color == Color::WHITE { is_letter(own) } else { own == *color }
                })
                .unwrap()
                .center()
                .x
            };
            colors.sort_by(|one, other| middle(one).total_cmp(&middle(other)));
            colors
        };
        assert_eq!(order_in(format!("{COIN}A بيت")), [Color::WHITE, BLUE, RED]);
        assert_eq!(order_in(format!("بيت {COIN} A")), [BLUE, RED, Color::WHITE]);
        assert_eq!(order_in(format!("{COIN}A lot")), [RED, BLUE, Color::WHITE]);
    });
}

#[test]
fn an_icon_follows_its_animation_and_writes_to_its_tile() {
    let set =
        Tileset::sheet(painted([8, 4], |x, _| if x < 4 { RED } else { BLUE }), [4, 4]).unwrap();
    let set = set.with_animation(0, [(0, 1.0), (1, 1.0)]).unwrap();
    on_both(|gpu| {
        for font in [Font::default(), dejavu()] {
            let others = Tileset::sheet(painted([8, 4], |_, _| GREEN), [4, 4]).unwrap();
            let (still, animated) = (others.tile(0).unwrap(), set.tile(0).unwrap());
            let font = font.with_icons([('a', animated), ('b', still.clone())]);
            let mut scene = scene_of(layer_of(Label::new("ab").with_font(&font)));
            let mut shows = |scene: &Scene, wanted: [Color; 2]| {
                let picture = gpu.shot(scene, &gpu.camera());
                let mut row: Vec<_> =
                    (0..40).map(|x| at(&picture, x, 6)).filter(|color| color.a > 0).collect();
                row.dedup();
                assert_eq!(row, wanted);
            };
            shows(&scene, [RED, GREEN]);
            scene.advance(1.5);
            shows(&scene, [BLUE, GREEN]);
            still.write_pixels([0, 0], &painted([4, 4], |_, _| Color::BLACK));
            shows(&scene, [BLUE, Color::BLACK]);
            scene.advance(1.0);
            shows(&scene, [RED, Color::BLACK]);
            others.tile(1).unwrap().write_pixels([0, 0], &painted([1, 1], |_, _| RED));
            assert_eq!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes(), 12);
        }
    });
}

#[test]
fn an_icon_is_outlined_shadowed_moved_and_faded_as_a_letter_is() {
    on_both(|gpu| {
        for font in [Font::default(), dejavu()] {
            let font = with_coin(font, plain([10, 10], RED));
            let label = Label::new(COIN).with_font(&font).with_size(10.0).with_position([20.0; 2]);
            let own = bounds_of_color(&shot(gpu, &label), RED);
            let outlined = shot(gpu, &label.clone().with_outline(GREEN).with_outline_width(2.0));
            assert_eq!(bounds_of_color(&outlined, GREEN), own.grown(2.0));
            let mut label = label.with_shadow(BLUE).with_shadow_offset([3.0, 3.0]);
            assert_eq!(bounds_of_color(&shot(gpu, &label), BLUE).max, own.max.add_scalar(3.0));
            label.set_letters(|_| {
                Letter::new().with_offset([5.0, 0.0]).with_color(GREEN).with_opacity(0.5)
            });
            let faded = bounds_of_color(&shot(gpu, &label), Color::rgba(128, 0, 0, 128));
            assert_eq!([faded.min, faded.max], [own.min, own.max].map(|at| at + vec2(5.0, 0.0)));
        }
    });
}

#[test]
fn later_icons_take_the_place_of_earlier_ones() {
    let keyboard = with_coin(Font::default(), plain([4, 4], RED));
    let gamepad = with_coin(keyboard, plain([4, 4], BLUE)).with_fallback(&dejavu());
    on_both(|gpu| {
        let picture = shot(gpu, &Label::new(format_args!("{COIN}\u{fe0f}")).with_font(&gamepad));
        assert_eq!(bounds_of(&picture, |color| color == BLUE), painted_bounds(&picture));
        assert_eq!(ink(&picture), 16.0);
    });
}
