//! Grows a glyph all round, by each pixel's distance from its outline.
//!
//! zeno's own stroker overflows on the degenerate curves that a damaged font has.

use zeno::{Command, Point};

/// How many pixels' distances one glyph may take. The rest of its outline is not grown.
const MAX_WORK: usize = 1 << 25;

/// `alphas` are the filled path's, in rows of `width` from `corner`.
pub(super) fn grow(alphas: &mut [u8], width: usize, path: &[Command], corner: Point, radius: f32) {
    // A pixel that the edge crosses gains a strip as wide as the radius.
    for alpha in alphas.iter_mut().filter(|alpha| **alpha > 0) {
        *alpha = alpha.saturating_add((255.0 * radius) as u8);
    }
    let (height, mut work) = (alphas.len() / width, 0);
    for_each_chord(path, |from, to| {
        let (from, along) = (from - corner, to - from);
        let span = |start: f32, length: f32, side: usize| {
            let [first, last] = [length.min(0.0) - radius - 1.0, length.max(0.0) + radius + 1.0];
            (start + first) as usize..((start + last) as usize + 1).min(side)
        };
        let (columns, rows) = (span(from.x, along.x, width), span(from.y, along.y, height));
        work += columns.len() * rows.len();
        let to_share = along * along.length_squared().max(1e-12).recip();
        for y in rows.filter(|_| work < MAX_WORK) {
            for x in columns.clone() {
                let way = Point::new(x as f32 + 0.5, y as f32 + 0.5) - from;
                let distance = (way - along * way.dot(to_share).clamp(0.0, 1.0)).length();
                let alpha = &mut alphas[y * width + x];
                *alpha = ((255.0 * (radius + 0.5 - distance)) as u8).max(*alpha);
            }
        }
    });
}

fn for_each_chord(path: &[Command], mut visit: impl FnMut(Point, Point)) {
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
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
        // As many as keep it within about a tenth of a pixel.
        let bend = (pen - first * 2.0 + second).length().max((first - second * 2.0 + end).length());
        let count = if first == pen && second == end { 1 } else { (7.5 * bend).sqrt() as u32 + 1 };
        let from = pen;
        for step in 1..=count {
            let (t, rest) = (step as f32 / count as f32, (count - step) as f32 / count as f32);
            let next = (from * rest + first * (3.0 * t)) * (rest * rest)
                + (second * (3.0 * rest) + end * t) * (t * t);
            visit(std::mem::replace(&mut pen, next), next);
        }
    }
}
