//! Frames of labels in a TrueType font.

use fastrand::Rng;
use multiplane::Color;
use multiplane::text::{Label, Letter};

use super::shapes::{layer_of, time_mostly_out_of_view};
use crate::Result;
use crate::stage::{Scatter, Stage, font, tiles};
use crate::table::Row;
use crate::timing::{Seconds, median, once};

const LABELS: [usize; 2] = [30, 3000];
/// How many different words there are to choose from.
const VOCABULARY: usize = 3000;

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("text: new words", "label", LABELS, new_words),
        Row::new("text: words never seen", "label", LABELS, unseen_words),
        Row::new("text: a new number at the end", "label", LABELS, scores),
        Row::new("text: a new wrapped page", "word", [40, 2000], page),
        Row::new("text: a slow zoom", "label", [40, 2500], zoom),
        Row::new("text: outlined numbers that pop and fade", "label", LABELS, damage_numbers),
        Row::new("text: letters that wave", "letter", [60, 5000], waving),
        Row::new("text: moving, each with an icon", "label", LABELS, prices),
        Row::new("text: a tileset from a font", "glyph", [95, 1200], tileset),
        Row::new("text: still, 50 in view", "label", [700, 70_000], |count| {
            let label = label()?;
            time_mostly_out_of_view(count, |number, at| {
                let mut sign = label.clone().with_position(at);
                sign.set_text(format_args!("Signpost {number}"));
                sign
            })
        }),
    ]
}

fn label() -> Result<Label> {
    Ok(Label::new("").with_font(&font()?).with_size(13.0))
}

fn word(random: &mut Rng) -> String {
    (0..random.usize(2..10)).map(|_| random.lowercase()).collect()
}

fn vocabulary() -> Vec<String> {
    let mut random = Rng::with_seed(1);
    (0..VOCABULARY).map(|_| word(&mut random)).collect()
}

/// Labels in view, each of which is given to `rewrite` on every frame.
fn time_rewriting(
    count: usize,
    label: &Label,
    mut rewrite: impl FnMut(&mut Label, &mut Rng),
) -> Result<Seconds> {
    let mut stage = Stage::new();
    let labels = layer_of(count, Scatter::over_view(), |_, at| label.clone().with_position(at));
    let layer = stage.scene.add(labels);
    let mut random = Rng::with_seed(2);
    stage.time_frames(|stage, _| {
        for label in stage.scene[layer].iter_mut() {
            rewrite(label, &mut random);
        }
    })
}

fn new_words(count: usize) -> Result<Seconds> {
    let words = vocabulary();
    time_rewriting(count, &label()?, |label, random| {
        let [first, second] = [(); 2].map(|()| &words[random.usize(..VOCABULARY)]);
        label.set_text(format_args!("{first} {second}"));
    })
}

fn unseen_words(count: usize) -> Result<Seconds> {
    time_rewriting(count, &label()?, |label, random| {
        label.set_text(format_args!("{} {}", word(random), word(random)));
    })
}

fn scores(count: usize) -> Result<Seconds> {
    time_rewriting(count, &label()?, |label, random| {
        label.set_text(format_args!("Score {}", random.u32(..100_000)));
    })
}

fn page(length: usize) -> Result<Seconds> {
    let words = vocabulary();
    let mut text = String::new();
    time_rewriting(1, &label()?.with_wrap(900.0), |label, random| {
        text.clear();
        text.extend((0..length).flat_map(|_| [&words[random.usize(..VOCABULARY)], " "]));
        label.set_position([0.0, 0.0]);
        label.set_text(&text);
    })
}

/// In and out by a third, at 1% a frame.
fn zoom(count: usize) -> Result<Seconds> {
    let (mut stage, words, label) =
        (Stage::new(), vocabulary(), label()?.with_outline(Color::BLACK));
    stage.scene.add(layer_of(count, Scatter::over_view(), |number, at| {
        let mut name = label.clone().with_position(at);
        name.set_text(&words[number]);
        name
    }));
    stage.time_frames(|stage, frame| {
        stage.camera.set_zoom(0.99f64.powi((frame % 80).abs_diff(40) as i32))
    })
}

fn damage_numbers(count: usize) -> Result<Seconds> {
    let mut number = label()?.with_outline(Color::BLACK);
    number.set_text(-128);
    time_rewriting(count, &number, |label, random| {
        label.set_opacity(0.1 + 0.8 * random.f64());
        label.set_scale(1.0 + 0.5 * random.f64());
    })
}

fn waving(length: usize) -> Result<Seconds> {
    let mut page = label()?.with_wrap(900.0);
    page.set_text(&vocabulary().join(" ")[..length]);
    time_rewriting(1, &page, |label, random| {
        let phase = random.f64();
        label.set_position([0.0, 0.0]);
        label.set_letters(|at| {
            Letter::new().with_offset([0.0, 4.0 * (phase + 0.1 * at.index as f64).fract()])
        });
    })
}

fn prices(count: usize) -> Result<Seconds> {
    let mut price = label()?.with_font(&font()?.with_icons([('¤', tiles()?.tile(0)?)]));
    price.set_text("250¤");
    time_rewriting(count, &price, |label, random| label.move_by([random.f64() - 0.5, 0.0]))
}

fn tileset(count: usize) -> Result<Seconds> {
    let (font, letters) = (font()?, (' '..).take(count).collect::<String>());
    median(|_| once(|| Ok(font.tileset(&letters, [12, 20])?)))
}
