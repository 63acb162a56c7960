//! Which glyphs a text becomes, and in what order: direction, accents, kerning, language and weight.

use multiplane::text::{Font, Label, Pitch};
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::{dejavu, droid, shot, smooth};
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;
use crate::support::true_type::TrueType;

const LETTERS: [char; 10] = ['x', '(', ')', '<', '«', '»', 'א', 'ב', 'e', 'ế'];

/// Each letter is a bar, in a red that tells which it is.
fn bars() -> Font {
    let sheet = painted([40, 4], |x, _| match x % 4 {
        1 => Color::rgb(x as u8 / 4, 0, 0),
        _ => Color::TRANSPARENT,
    });
    Font::from_grid(sheet, [4, 4], &String::from_iter(LETTERS), Pitch::Fixed).unwrap()
}

/// The letters of a label in [`bars`], from left to right.
fn as_shown(gpu: &mut Gpu, text: &str) -> Vec<char> {
    let picture = shot(gpu, &Label::new(text).with_font(&bars()));
    let row = (0..80).map(|x| at(&picture, x, 1)).filter(|color| color.a > 0);
    row.map(|color| LETTERS.get(usize::from(color.r)).copied().unwrap_or('?')).collect()
}

#[test]
fn a_bitmap_font_mirrors_the_brackets_that_it_has_in_right_to_left_text() {
    on_both(|gpu| {
        assert_eq!(as_shown(gpu, "א(ב)"), ['(', 'ב', ')', 'א']);
        assert_eq!(as_shown(gpu, "א«ב»"), ['«', 'ב', '»', 'א']);
        assert_eq!(as_shown(gpu, "א<ב"), ['ב', '<', 'א']);
        assert_eq!(as_shown(gpu, "x(x)"), ['x', '(', 'x', ')']);
    });
}

#[test]
fn columns_follow_the_direction_of_their_paragraph() {
    on_both(|gpu| {
        assert_eq!(as_shown(gpu, "x\tא\tב"), ['x', 'א', 'ב']);
        assert_eq!(as_shown(gpu, "א\tx\te"), ['e', 'x', 'א']);
    });
}

#[test]
fn a_bitmap_font_composes_accents_before_any_fallback_is_tried() {
    on_both(|gpu| {
        // The font lacks the letter that has only the first accent.
        assert_eq!(as_shown(gpu, "xe\u{302}\u{301}x"), ['x', 'ế', 'x']);
        for font in [Font::default(), Font::default().with_fallback(&dejavu())] {
            let [apart, whole] = ["Cafe\u{301} A\u{308}", "Café Ä"]
                .map(|text| shot(gpu, &Label::new(text).with_font(&font)));
            assert_same(&apart, &whole, "accents");
        }
    });
}

#[test]
fn a_space_is_kerned_against_the_letters_on_both_sides() {
    let kerning = vec![(' ', '7', -100), (' ', 'H', -300), ('H', ' ', -200)];
    let kerned = TrueType { kerning, ..TrueType::wedges("7H") }.font();
    for font in [kerned.clone(), droid().with_fallback(&kerned)] {
        let mut label = Label::new("").with_font(&font).with_size(10.0);
        let mut width_of = |text: &str| {
            label.set_text(text);
            label.extent().x.round()
        };
        assert_eq!(width_of("H H"), 30.0 - 5.0);
        assert_eq!(width_of("7 7"), 30.0 - 1.0);
        assert_eq!(width_of("7 77"), 40.0 - 1.0);
        assert_eq!(width_of("7  H"), 40.0 - 3.0);
        // A space at which a line breaks takes no room on the next.
        assert_eq!(label.with_wrap(15.0).extent().x, 10.0);
    }
}

#[test]
fn a_variable_font_takes_a_weight_within_its_range() {
    let variable = TrueType { boldening: Some(200), ..TrueType::wedges("l") }.font();
    let font = Font::default().with_fallback(&variable);
    on_both(|gpu| {
        for (weight, stem) in [(400.0, 4.0), (650.0, 8.0), (900.0, 12.0), (2e3, 12.0), (0.0, 4.0)] {
            let label = Label::new("l").with_font(&variable.clone().with_weight(weight));
            let label = label.with_size(40.0);
            assert_eq!(painted_bounds(&shot(gpu, &label)).unwrap().size().x, stem, "{weight}");
            assert_eq!(label.extent().x.round(), 36.0 + stem, "{weight}");
        }
        let [plain, heavy] = [font.clone(), font.clone().with_weight(900.0)]
            .map(|font| shot(gpu, &Label::new("l").with_font(&font)));
        assert_same(&heavy, &plain, "a font that is not variable");
    });
}

#[test]
fn a_language_chooses_its_own_forms_of_letters() {
    let serbian = dejavu().with_language("sr").with_fallback(&droid()).with_weight(700.0);
    assert_eq!(serbian.language(), "sr");
    on_both(|gpu| {
        let mut differences = |text: &str, font: &Font| {
            let [plain, local] =
                [&dejavu(), font].map(|font| shot(gpu, &smooth(text).with_font(font)));
            count_differences(&plain, &local, 0)
        };
        assert!(differences("б", &serbian) > 20);
        assert_eq!(differences("а", &serbian), 0);
        assert_eq!(differences("б", &dejavu().with_language("ru")), 0);
        assert_eq!(differences("б", &dejavu().with_language("no such\0tag, é")), 0);
    });
}

#[test]
fn a_space_before_a_fallback_letter_keeps_its_width() {
    let font = Font::default().with_fallback(&TrueType::wedges("Ж").font());
    assert_eq!(Label::new("0 Ж").with_font(&font).extent().x.round(), 6.0 + 4.0 + 10.0);
}
