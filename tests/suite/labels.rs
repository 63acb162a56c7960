//! Labels: their layout, their looks and their costs.

use fastrand::Rng;
use multiplane::glm::vec2;
use multiplane::shapes::ShapesLayer;
use multiplane::text::{Align, Font, Label, Style};
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::{dejavu, droid, shot, smooth};
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;
use crate::support::true_type::TrueType;

#[test]
fn the_built_in_font_has_a_glyph_of_its_own_for_all_of_latin_1() {
    on_both(|gpu| {
        let letters = ('!'..='~').chain('¡'..='ÿ').filter(|it| *it != '\u{ad}').chain(['\u{4e00}']);
        let mut seen = Vec::new();
        for letter in letters {
            let picture = shot(gpu, &Label::new(letter));
            assert!(painted_bounds(&picture).is_some_and(|it| it.max.y <= 12.0), "{letter}");
            let picture = crop(&picture, [0, 0], [12, 12]).rgba().to_vec();
            assert!(!seen.contains(&picture), "{letter} is like another");
            seen.push(picture);
        }
        let rows = ["#####", "..#..", "..#..", "..#..", "..#..", "..#..", "..#.."];
        let tee = painted([15, 21], |x, y| match rows[y as usize / 3].as_bytes()[x as usize / 3] {
            b'#' => RED,
            _ => Color::TRANSPARENT,
        });
        let large = Label::new("T").with_size(30.0).with_color(RED).with_position([4.2, 1.0]);
        assert_same(&crop(&shot(gpu, &large), [4, 10], [15, 21]), &tee, "at three times");
    });
}

#[test]
fn lines_wrap_between_words_and_then_within_them() {
    let lines = |text: &str, wrap: f64| Label::new(text).with_wrap(wrap).extent() / 12.0;
    // A digit is 6 wide, and a space 4.
    assert_eq!(lines("00 00", 28.0), vec2(28.0, 12.0) / 12.0);
    assert_eq!(lines("00 00", 27.0), vec2(1.0, 2.0));
    assert_eq!(lines("00      00", 12.0), vec2(1.0, 2.0));
    assert_eq!(lines("00\u{a0}00", 27.0).y, 2.0);
    assert_eq!(lines("0000000", 12.0), vec2(1.0, 4.0));
    assert_eq!(lines("000", 0.0), vec2(0.5, 3.0));
    assert_eq!(lines("0\r\n0\r0\n\n", 99.0), vec2(0.5, 5.0));
    assert_eq!(lines("0\t0", 99.0).x, 22.0 / 12.0);
    assert_eq!(Label::new("0\n0\n0").with_line_spacing(1.5).extent().y, 48.0);
    let japanese = Label::new("雲の上の島。").with_font(&droid()).with_size(10.0);
    // The full stop may not start a line, and takes the letter before it along.
    assert_eq!(japanese.with_wrap(50.0).extent().x, 40.0);
}

#[test]
fn a_soft_hyphen_shows_only_where_a_line_breaks() {
    on_both(|gpu| {
        for font in [Font::default(), smooth("").font().clone()] {
            let label = |text: &str| Label::new(text).with_font(&font);
            let with_hyphen = label("0 00-").extent().x;
            for (wrap, expected) in [
                (150.0, "0 00000"),
                (with_hyphen, "0 00-\n000"),
                (with_hyphen - 1.0, "0\n00-\n000"),
            ] {
                let wrapped = label("0 00\u{ad}000").with_wrap(wrap);
                assert_same(&shot(gpu, &wrapped), &shot(gpu, &label(expected)), expected);
            }
        }
    });
}

#[test]
fn anchors_alignment_and_rotation_place_it_and_picking_agrees() {
    on_both(|gpu| {
        for (align, left) in [(Align::Start, 0.0), (Align::Center, 9.0), (Align::Right, 18.0)] {
            let label = Label::new("0000\n0")
                .with_align(align)
                .with_anchor([0.5, 1.0])
                .with_position([60.0, 50.0]);
            assert_eq!(label.bounds(), Rect::new([48.0, 26.0], [72.0, 50.0]));
            let last_line = crop(&shot(gpu, &label), [48, 38], [24, 12]);
            assert_eq!(
                painted_bounds(&last_line),
                Some(Rect::new([left, 3.0], [left + 5.0, 10.0]))
            );
        }
        let justified = Label::new("0 0 0000").with_wrap(31.0).with_align(Align::Justify);
        assert_eq!(painted_bounds(&shot(gpu, &justified)).unwrap().max.x, 30.0);

        let label = Label::new("Turn").with_anchor([0.5, 0.5]).with_position([60.0, 60.0]);
        let (level, mut scene) = (shot(gpu, &label), Scene::new());
        let layer = scene.add(ShapesLayer::new());
        let id = scene[layer].add(label.with_rotation(std::f64::consts::FRAC_PI_2));
        let expected = painted([120; 2], |x, y| at(&level, y, 119 - x));
        assert_same(&crop(&gpu.shot(&scene, &gpu.camera()), [0, 0], [120; 2]), &expected, "turned");
        let view = scene.view(layer, &gpu.camera());
        assert!(scene[layer].pick(&view, [60.0, 69.0]).is_some_and(|found| found == id));
        assert_eq!(scene[layer].pick(&view, [69.0, 60.0]), None);
    });
}

#[test]
fn outlines_shadows_and_spans_have_their_colours() {
    on_both(|gpu| {
        let label = Label::new("a<b>é").with_position([9.0; 2]);
        let plain = shot(gpu, &label);
        let is_near = |x: u32, y: u32, reach: u32| {
            let around = |at: u32, side: u32| at.saturating_sub(reach)..(at + reach + 1).min(side);
            around(x, SIZE[0]).any(|x| around(y, SIZE[1]).any(|y| at(&plain, x, y).a > 0))
        };
        let expected = painted(SIZE, |x, y| match () {
            _ if is_near(x, y, 0) && (14..18).contains(&x) => GREEN,
            _ if is_near(x, y, 0) => Color::WHITE,
            _ if is_near(x, y, 2) => RED,
            _ if is_near(x.saturating_sub(1), y.saturating_sub(3), 2) => BLUE,
            _ => Color::TRANSPARENT,
        });
        let dressed = label
            .with_outline(RED)
            .with_outline_width(2.0)
            .with_shadow(BLUE)
            .with_shadow_offset(vec2(1.0, 3.0))
            .with_spans([(1..2, GREEN)]);
        assert_same(&shot(gpu, &dressed), &expected, "dressed");

        // An outline does not show through letters that fade.
        let stem =
            smooth("l").with_size(60.0).with_outline(RED).with_outline_width(3.0).with_opacity(0.5);
        let (picture, bare) = (
            shot(gpu, &stem),
            painted_bounds(&shot(gpu, &stem.clone().with_outline(None))).unwrap(),
        );
        assert_eq!(at(&picture, bare.center().x as u32, 30), Color::rgba(128, 128, 128, 128));
        assert!(
            (painted_bounds(&picture).unwrap().size() - bare.size() - vec2(6.0, 6.0)).amax() <= 1.0
        );
    });
}

#[test]
fn styles_thicken_slant_and_rule_both_kinds_of_font() {
    on_both(|gpu| {
        for label in [Label::new("HIH").with_size(20.0), smooth("HIH")] {
            let mut with = |style| {
                let picture = shot(gpu, &label.clone().with_style(style).with_position([9.0; 2]));
                (ink(&picture), painted_bounds(&picture).unwrap())
            };
            let (plain, bounds) = with(Style::NONE);
            assert!(with(Style::BOLD).0 > 1.25 * plain);
            assert!(with(Style::ITALIC).1.max.x >= bounds.max.x + 2.0);
            assert!(with(Style::UNDERLINE).1.max.y > bounds.max.y + 1.0);
            let struck = with(Style::STRIKEOUT);
            assert!(struck.0 > plain + 5.0 && struck.1.max.y == bounds.max.y);
        }
    });
}

#[test]
fn a_span_has_a_style_of_its_own() {
    on_both(|gpu| {
        for style in [Style::BOLD, Style::ITALIC, Style::UNDERLINE | Style::STRIKEOUT] {
            let mut pieces = ShapesLayer::new();
            let mut width = 0.0;
            for (text, style, color) in [
                ("one ", Style::NONE, RED),
                ("t", style, RED),
                ("wo", style, GREEN),
                (" 3", Style::NONE, GREEN),
            ] {
                let piece = Label::new(text)
                    .with_style(style)
                    .with_color(color)
                    .with_position([width, 0.0]);
                width += piece.extent().x + if text.ends_with(' ') { 4.0 } else { 0.0 };
                pieces.add(piece);
            }
            let expected = gpu.shot(&scene_of(pieces), &gpu.camera());
            let plain = Label::new("one two 3").with_color(RED).with_spans([(5..9, GREEN)]);
            let styled = plain.clone().with_style_spans([(4..7, style)]);
            let inverted = plain
                .with_style(style)
                .with_style_spans([(7..9, Style::NONE), (0..4, Style::NONE)]);
            for mut label in [styled, inverted] {
                assert_eq!(label.extent().x, width);
                assert_same(&shot(gpu, &label), &expected, &format!("{style:?}"));
                label.set_text("one two 4");
                let fresh = Label::new("one two 4").with_color(RED).with_style(label.style());
                assert_same(&shot(gpu, &label), &shot(gpu, &fresh), "a new text");
            }
        }
    });
}

#[test]
fn a_hud_is_still_and_unlit_whatever_the_camera_does() {
    on_both(|gpu| {
        for (anchor, corner) in
            [(ViewAnchor::TOP_LEFT, [0.0, 0.0]), (ViewAnchor::BOTTOM, [80.0, 120.0])]
        {
            let label = Label::new("HUD").with_position([4.0, 2.0 - corner[1] / 6.0]);
            let expected = shot(
                gpu,
                &label.clone().with_position(label.position() + glm::DVec2::from(corner)),
            );
            let mut scene = Scene::new();
            let hud = scene.add(layer_of(label).with_lit(true).with_parallax(0.3).with_hud(anchor));
            scene.lighting_mut().ambient = Color::BLACK;
            let mut camera = gpu.camera_at([900.3, -41.0]);
            camera.set_zoom(2.7);
            camera.set_rotation(0.6);
            assert_same(&gpu.shot(&scene, &camera), &expected, "a HUD");
            let middle = painted_bounds(&expected).unwrap().center();
            assert!(scene[hud].pick(&scene.view(hud, &camera), middle).is_some());
        }
    });
}

#[test]
fn showing_more_letters_moves_none() {
    on_both(|gpu| {
        let label = smooth("Où est le bateau du soir").with_wrap(110.0).with_align(Align::Center);
        let mut before = shot(gpu, &label.clone().with_shown(0));
        assert_eq!(ink(&before), 0.0);
        for (count, letter) in (1..).zip(label.text().chars()) {
            let now = shot(gpu, &label.clone().with_shown(count));
            assert!(pixels(&before).all(|([x, y], color)| at(&now, x, y).a >= color.a), "{count}");
            assert_eq!(ink(&now) > ink(&before), letter != ' ', "{count}");
            before = now;
        }
        assert_same(&before, &shot(gpu, &label), "all");
    });
}

#[test]
fn outline_fonts_kern_compose_join_reorder_and_fall_back() {
    let width = |text: &str| smooth(text).extent().x;
    assert!(width("AV") < width("A") + width("V") - 1.0);
    on_both(|gpu| {
        let mut same = |one: Label, other: Label| {
            assert_same(&shot(gpu, &one), &shot(gpu, &other), one.text())
        };
        same(smooth("e\u{301}A\u{308}"), smooth("éÄ"));
        // The presentation forms are what joining must choose, here set from the left.
        same(smooth("بيت"), smooth("\u{202d}\u{fe96}\u{fef4}\u{fe91}"));
        same(smooth("a אב 12 ג b"), smooth("\u{202d}a ג 12 בא b"));
        same(smooth("אב (ג)\nא"), smooth("\u{202d}(ג) בא\nא").with_align(Align::Right));

        let chain = dejavu().with_fallback(&droid());
        let [boxed, found, alone] = [dejavu(), chain, droid()].map(|font| {
            let picture = shot(gpu, &smooth("島").with_font(&font).with_size(48.0));
            (ink(&picture), painted_bounds(&picture).unwrap(), picture)
        });
        assert!((found.0 - alone.0).abs() < 0.03 * alone.0 && found.0 > 1.5 * boxed.0);
        let middle = boxed.1.center().map(|it| it as u32);
        assert_eq!(
            [
                at(&boxed.2, middle.x, middle.y).a,
                at(&boxed.2, boxed.1.min.x as u32 + 2, middle.y).a
            ],
            [0, 255]
        );
        let mixed = Label::new("a島").with_font(&Font::default().with_fallback(&droid()));
        assert_eq!(mixed.extent().x, 5.0 + 10.0);
    });
}

#[test]
fn an_outline_font_is_crisp_at_any_zoom_and_angle() {
    on_both(|gpu| {
        for (zoom, turn) in [
            (1.0, 0.0),
            (1.5, 0.0),
            (2.37, 0.0),
            (7.0, 0.0),
            (7.0, 0.1),
            (90.0, 0.0),
            (3000.0, 0.0),
        ] {
            // The camera is on the left edge of the stem.
            let mut camera = gpu.camera_at([20.0 * 193.0 / 2048.0, 12.0]);
            camera.set_zoom(zoom);
            camera.set_rotation(turn);
            let picture = gpu.shot(&scene_of(layer_of(smooth("l"))), &camera);
            let row: Vec<_> = (0..SIZE[0]).map(|x| at(&picture, x, 60).a).collect();
            let grey = row.iter().filter(|alpha| (16..240).contains(*alpha)).count();
            assert!(
                grey <= 4 && row.iter().any(|alpha| *alpha > 200) && row[0] == 0,
                "at {zoom}: {row:?}"
            );
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_kept_label_is_drawn_as_a_fresh_renderer_draws_it() {
    let fonts = [Font::default(), dejavu()];
    on_both(|gpu| {
        let (mut random, mut scene) = (Rng::with_seed(7), Scene::new());
        let (layer, mut ids) = (scene.add(signs()), Vec::new());
        let mut cameras = [gpu.camera_at([0.0; 2]), gpu.camera_at([9.3, 4.0])];
        gpu.renderer.set_memory_budget(0);
        for step in 0..500 {
            if ids.len() < 6 {
                ids.push(scene[layer].add(Label::new(step).with_font(&fonts[step % 2])));
            }
            let (which, number) = (random.usize(..ids.len()), random.f64());
            let label = &mut scene[layer][ids[which]];
            match random.u8(..14) {
                0 => label.set_text(format_args!("{} wide words", random.u8(..))),
                1 => label.set_size(10.0 * (1.0 + number * 3.0).round()),
                2 => label.set_color(Color::rgb(random.u8(..), 255, 0)),
                3 => label.set_opacity(0.5 + number),
                4 => label.set_outline(random.bool().then_some(RED)),
                5 => label.set_shown(random.usize(..20)),
                6 => label.set_anchor([number, 0.5]),
                7 => label.set_spans([(1..random.usize(..9), BLUE)]),
                8 => label.set_wrap(40.0 + 90.0 * number),
                9 => _ = scene[layer].remove(ids.swap_remove(which)),
                10 => cameras[step % 2].set_zoom([1.0, 2.0][random.usize(..2)]),
                11 => label.set_font(
                    &Font::open(crate::support::fonts::dejavu_path("Serif"))
                        .unwrap()
                        .with_fallback(&fonts[0]),
                ),
                _ => label.set_position([number * 120.0 - 60.0, random.f64() * 80.0 - 40.0]),
            }
            let camera = &cameras[step / 7 % 2];
            let kept = gpu.shot(&scene, camera);
            if step % 9 == 0 {
                assert_close(&kept, &gpu.fresh_shot(&scene, camera), 1, &format!("step {step}"));
            }
        }
    });
}

#[test]
fn a_move_sends_twelve_bytes_a_word_and_a_new_text_only_its_own_glyphs() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let layer = scene.add(multiplane::shapes::ShapesLayer::new());
        let ids: Vec<_> = (0..500).map(|_| scene[layer].add(Label::new("01234567"))).collect();
        gpu.draw(&scene, &gpu.camera());
        scene[layer].iter_mut::<Label>().for_each(|label| label.move_by([3.0, 2.0]));
        let moved = gpu.draw(&scene, &gpu.camera());
        assert_eq!((moved.vertex_bytes, moved.texture_bytes), (500 * 12, 0));
        // The table has three copies, which are each sent a change in their turn.
        let sent = [765, 876, 987, 198].map(|number| {
            scene[layer][ids[200]].set_text(number);
            gpu.draw(&scene, &gpu.camera()).uploaded_bytes()
        });
        assert_eq!(sent[3], 500 * 12 + 3 * 16);
    });
}

#[test]
fn numbers_are_set_as_the_shaper_sets_them() {
    // A joiner shows nothing, but keeps a number from being put together from pairs.
    let fonts = [dejavu(), Font::open(crate::support::fonts::dejavu_path("Serif")).unwrap()];
    on_both(|gpu| {
        for (font, number) in
            fonts.iter().chain([&Font::default()]).zip(["-1174.1", "+90210", "7.1"])
        {
            let [quick, plain] = ["", "\u{2060}"]
                .map(|end| shot(gpu, &smooth(&format!("{number}{end}")).with_font(font)));
            assert!(ink(&quick) > 0.0);
            assert_same(&quick, &plain, font.family());
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_label_whose_text_changes_is_as_one_that_was_made_with_it() {
    let stems =
        ["0", "Unit ", "AV", "-", "1.", "x\t", "two\nlines ", "שלום ", "é\u{301}", "$", "7 "];
    let ends = ["", " fps", ".5 x", " ", "%", "٣", " 10", "\u{301}", "\nx", "-V"];
    let kerning = vec![(' ', '7', -100), ('1', ' ', -200), ('1', '1', -300), ('7', '.', -200)];
    let kerned = TrueType { kerning, ..TrueType::wedges(".0123456789") }.font();
    let icons =
        Font::default().with_icons([('1', plain([5, 30], RED)), ('2', plain([5, 5], BLUE))]);
    let mut random = Rng::with_seed(1);
    on_both(|gpu| {
        for plain in [
            smooth(""),
            smooth("").with_style(Style::BOLD),
            Label::new(""),
            Label::new("").with_font(&icons),
            smooth("").with_font(&kerned.clone().with_fallback(&dejavu())).with_size(10.0),
            smooth("").with_wrap(70.0),
        ] {
            let plain =
                plain.with_anchor([0.5, 0.0]).with_align(Align::Right).with_position([80.0, 4.0]);
            let mut label = plain.clone();
            for stem in stems {
                let (mut length, mut end) = (0, "");
                for round in 0..8 {
                    if round % 4 == 0 {
                        (length, end) = (random.usize(..5), random.choice(ends).unwrap());
                    }
                    let digits: String =
                        (0..length).map(|_| random.choice(['0', '1', '2', '7']).unwrap()).collect();
                    let mut fresh = plain.clone();
                    label.set_text(format_args!("{stem}{digits}{end}"));
                    fresh.set_text([stem, &digits, end].concat());
                    assert_eq!((label.text(), label.bounds()), (fresh.text(), fresh.bounds()));
                    assert_same(&shot(gpu, &label), &shot(gpu, &fresh), "a changed label");
                }
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn any_text_and_any_number_is_drawn_or_left_out_with_bounded_work() {
    let texts = [
        "word ".repeat(1 << 18),
        "x".repeat(1 << 20),
        format!("e{}", "\u{301}".repeat(1 << 19)),
        "\n\t".repeat(1 << 19),
        "(א\u{2067}1[a".repeat(1 << 17),
        ('\0'..'\u{2100}').collect(),
    ];
    on_both(|gpu| {
        for (text, font) in texts.iter().zip([Font::default(), dejavu()].iter().cycle()) {
            let label = Label::new("").with_font(font).with_wrap(150.0);
            let mut scene = Scene::new();
            let layer = scene.add(ShapesLayer::new());
            let id = scene[layer].add(label);
            scene[layer][id].set_text(text);
            assert!(gpu.draw(&scene, &gpu.camera()).quads < 2000);
            assert_eq!(scene[layer][id].text(), text);
        }
        for odd in [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-30, 1e5, 1e8, 1e300] {
            for label in [Label::new("Ag\tx y"), smooth("Ag\tx y")] {
                let mut layer = layer_of(
                    label.clone().with_size(odd).with_outline(RED).with_outline_width(odd),
                );
                layer.add(
                    label.clone().with_wrap(odd).with_align(Align::Justify).with_line_spacing(odd),
                );
                layer.add(label.clone().with_anchor([odd, 0.0]).with_rotation(odd));
                layer.add(
                    label
                        .with_shadow(RED)
                        .with_shadow_offset(vec2(odd, odd))
                        .with_outline(RED)
                        .with_outline_width(odd),
                );
                assert!(gpu.draw(&scene_of(layer), &gpu.camera()).quads < 100);
            }
        }
    });
}
