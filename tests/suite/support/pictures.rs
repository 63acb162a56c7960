//! Comparing pictures. A failed comparison leaves both, and their difference, in `target/tmp`.

use std::path::Path;

use multiplane::{Color, Image, Rect};

use super::art::painted;

pub fn pixels(image: &Image) -> impl Iterator<Item = ([u32; 2], Color)> {
    let width = image.size().x;
    (0..)
        .zip(image.rgba().as_chunks().0)
        .map(move |(at, &[r, g, b, a])| ([at % width, at / width], Color { r, g, b, a }))
}

pub fn channels(color: Color) -> [u8; 4] {
    [color.r, color.g, color.b, color.a]
}

pub fn distance(first: Color, second: Color) -> u8 {
    channels(first)
        .into_iter()
        .zip(channels(second))
        .map(|(first, second)| first.abs_diff(second))
        .max()
        .unwrap()
}

pub fn at(image: &Image, x: u32, y: u32) -> Color {
    image.pixel([x, y]).unwrap()
}

pub fn crop(image: &Image, [left, top]: [u32; 2], size: [u32; 2]) -> Image {
    painted(size, |x, y| at(image, left + x, top + y))
}

pub fn premultiplied(image: &Image) -> Image {
    painted(image.size().into(), |x, y| {
        let color = at(image, x, y);
        let [r, g, b, _] = channels(color)
            .map(|channel| ((u32::from(channel) * u32::from(color.a) + 127) / 255) as u8);
        Color { r, g, b, ..color }
    })
}

/// The box around the pixels that pass a test.
pub fn bounds_of(image: &Image, is_wanted: impl Fn(Color) -> bool) -> Option<Rect> {
    let found = pixels(image).filter(|(_, color)| is_wanted(*color));
    let boxes = found.map(|(at, _)| Rect::new(at.map(f64::from), at.map(|at| f64::from(at + 1))));
    boxes.reduce(|all, one| Rect::new(all.min.inf(&one.min), all.max.sup(&one.max)))
}

/// How many pixels' worth of paint it has.
pub fn ink(image: &Image) -> f64 {
    pixels(image).map(|(_, color)| f64::from(color.a) / 255.0).sum()
}

pub fn painted_bounds(image: &Image) -> Option<Rect> {
    bounds_of(image, |color| color.a > 0)
}

pub fn count_differences(first: &Image, second: &Image, levels: u8) -> usize {
    assert_eq!(first.size(), second.size());
    pixels(first)
        .zip(pixels(second))
        .filter(|((_, first), (_, second))| distance(*first, *second) > levels)
        .count()
}

#[track_caller]
pub fn assert_same(actual: &Image, expected: &Image, what: &str) {
    assert_close(actual, expected, 0, what);
}

/// Also refuses an expected picture that is blank, which would prove nothing.
#[track_caller]
pub fn assert_close(actual: &Image, expected: &Image, levels: u8, what: &str) {
    assert!(
        pixels(expected).any(|(_, color)| color != at(expected, 0, 0)),
        "{what}: the expected picture is blank"
    );
    let wrong = count_differences(actual, expected, levels);
    if wrong > 0 {
        let (width, name) =
            (actual.size().x, std::thread::current().name().unwrap().replace("::", "-"));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name + ".png");
        let sheet = painted([3 * width, actual.size().y], |x, y| {
            let pair = [expected, actual].map(|image| at(image, x % width, y));
            let mark = if distance(pair[0], pair[1]) > levels {
                Color::rgb(255, 0, 255)
            } else {
                Color::BLACK
            };
            pair.get((x / width) as usize).copied().unwrap_or(mark)
        });
        sheet.save_png(&path).unwrap();
        panic!(
            "{what}: {wrong} pixels differ; see expected, actual and difference in {}",
            path.display()
        );
    }
}
