//! Frames of labels in a TrueType font.

use fastrand::Rng;
use multiplane::text::Label;

use super::shapes::{layer_of, time_mostly_out_of_view};
use crate::Result;
use crate::stage::{Scatter, Stage, font};
use crate::table::Row;
use crate::timing::Seconds;

const LABELS: [usize; 2] = [30, 3000];
/// How many different words there are to choose from.
const VOCABULARY: usize = 3000;

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("text: new words", "label", LABELS, new_words),
        Row::new("text: words never seen", "label", LABELS, unseen_words),
        Row::new("text: a new number at the end", "label", LABELS, scores),
        Row::new("text: a new wrapped page", "word", [40, 2000], page),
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
