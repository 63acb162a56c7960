//! Flattens a glyph's outline into straight lines.
//!
//! zeno's own stroker overflows on the degenerate curves of a damaged font, so glyphs are thickened
//! and outlined from these lines instead.

use zeno::{Command, Point};

pub(super) fn for_each_chord(path: &[Command], mut visit: impl FnMut(Point, Point)) {
    let mut start = Point::ZERO;
    let mut pen = Point::ZERO;
    for command in path {
        let [first, second, end] = match *command {
            Command::MoveTo(to) => {
                (start, pen) = (to, to);
                continue;
            }
            Command::LineTo(to) => [pen, to, to],
            Command::Close => [pen, start, start],
            Command::QuadTo(by, to) => [(pen + by * 2.0) / 3.0, (to + by * 2.0) / 3.0, to],
            Command::CurveTo(first, second, to) => [first, second, to],
        };
        // Use enough chords to stay within about a tenth of a pixel of the curve.
        let bend = (pen - first * 2.0 + second).length().max((first - second * 2.0 + end).length());
        let count = if first == pen && second == end { 1 } else { (7.5 * bend).sqrt() as u32 + 1 };
        let from = pen;
        for step in 1..=count {
            let t = step as f32 / count as f32;
            let rest = (count - step) as f32 / count as f32;
            let next = (from * rest + first * (3.0 * t)) * (rest * rest)
                + (second * (3.0 * rest) + end * t) * (t * t);
            visit(std::mem::replace(&mut pen, next), next);
        }
    }
}
