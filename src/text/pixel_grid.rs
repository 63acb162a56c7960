//! Detects a pixel font in a TrueType or OpenType file from its outlines.
//!
//! Such a font's glyphs have only horizontal and vertical sides, and their corners lie near a
//! square grid. The corners are seldom exactly on the grid: the side of a square need not be a
//! whole number of font units, and designers let squares overlap a little so that they join up.
//!
//! To find the grid, the height from the lowest corner to the highest is cut into 2 rows, then 3,
//! and so on. With corners at heights of 0, 300, 400 and 600, the first count that has a line near
//! each is 6, so a square is 100 high.

use std::f32::consts::TAU;

use zeno::{Command, Point};

/// How far a corner may be from the grid, in squares.
const TOLERANCE: f32 = 0.15;
/// How many squares an em may have.
const SIZES: std::ops::RangeInclusive<f32> = 4.0..=64.0;
/// The fraction of glyphs that must fit the grid.
const LEAST_SHARE: f32 = 0.9;

/// The grid of squares that a pixel font is drawn on, with y down.
#[derive(Clone, Copy, Debug)]
pub(super) struct PixelGrid {
    /// Squares per em.
    pub size: f32,
    /// How far the lines between rows are from whole squares, in squares.
    row_phase: f32,
}

/// The distinct x coordinates of a glyph's corners, and then the distinct y coordinates.
type Corners = [Vec<f32>; 2];

impl PixelGrid {
    /// Finds the grid that fits the paths of a font's letters and digits, which are in ems.
    pub fn find(paths: &[Vec<Command>]) -> Option<Self> {
        let is_most = |count: usize| count as f32 >= LEAST_SHARE * paths.len() as f32;
        let glyphs: Vec<_> = paths.iter().filter_map(|path| square_corners(path)).collect();
        let mut heights: Vec<f32> = glyphs.iter().flat_map(|[_, ys]| ys).copied().collect();
        heights.sort_unstable_by(f32::total_cmp);
        heights.dedup();
        // Plain bars would fit any grid.
        if !is_most(glyphs.len()) || heights.len() < 4 {
            return None;
        }
        let grids = (2..=2 * *SIZES.end() as u32).map(|rows| Self::through(&heights, rows));
        grids
            .filter(|grid| SIZES.contains(&grid.size))
            .find(|grid| is_most(glyphs.iter().filter(|glyph| grid.holds(glyph)).count()))
    }

    /// How far a glyph must move to be on whole squares. Some fonts centre each glyph in its width,
    /// off the grid.
    pub fn shift_for(&self, path: &[Command]) -> Point {
        let column_phase = square_corners(path).map_or(0.0, |[xs, _]| phase(&xs, self.size));
        // A glyph that is half a square off must always go the same way.
        let nearest = |phase: f32| (phase + 0.4).floor() - phase;
        Point::new(nearest(column_phase), nearest(self.row_phase))
    }

    /// The grid that best fits some sorted heights, given that `rows` rows lie between the first
    /// and the last.
    fn through(heights: &[f32], rows: u32) -> Self {
        let first = heights[0];
        let span = heights[heights.len() - 1] - heights[0];
        let mean = heights.iter().sum::<f32>() / heights.len() as f32;
        // A least-squares fit of each height's row number against the height.
        let row_of = |height: f32| ((height - first) / span * rows as f32).round();
        let covariance: f32 = heights.iter().map(|&height| (height - mean) * row_of(height)).sum();
        let size = covariance / heights.iter().map(|height| (height - mean).powi(2)).sum::<f32>();
        let size = if (size / size.round() - 1.0).abs() < 0.005 { size.round() } else { size };
        Self { size, row_phase: phase(heights, size) }
    }

    fn holds(&self, [xs, ys]: &Corners) -> bool {
        let are_near = |lengths: &[f32], phase: f32| {
            let mut squares = lengths.iter().map(|length| length * self.size - phase);
            squares.all(|at| (at - at.round()).abs() <= TOLERANCE)
        };
        are_near(ys, self.row_phase) && are_near(xs, phase(xs, self.size))
    }
}

/// The circular mean of how far some lengths are from whole squares, from -0.5 to 0.5.
fn phase(lengths: &[f32], size: f32) -> f32 {
    let turns = lengths.iter().map(|length| (length * size * TAU).sin_cos());
    let (sin, cos) = turns.fold((0.0, 0.0), |sum, turn| (sum.0 + turn.0, sum.1 + turn.1));
    f32::atan2(sin, cos) / TAU
}

/// The corners of a path, or `None` if any of its sides is slanted or curved.
fn square_corners(path: &[Command]) -> Option<Corners> {
    let mut corners = Corners::default();
    let mut start = Point::ZERO;
    let mut pen = Point::ZERO;
    for command in path {
        let side @ [.., end] = match *command {
            Command::MoveTo(to) => {
                (start, pen) = (to, to);
                [to; 3]
            }
            Command::LineTo(to) => [to; 3],
            Command::QuadTo(by, to) => [by, by, to],
            Command::CurveTo(first, second, to) => [first, second, to],
            Command::Close => [start; 3],
        };
        if side.iter().any(|point| point.x != pen.x) && side.iter().any(|point| point.y != pen.y) {
            return None;
        }
        corners[0].push(end.x);
        corners[1].push(end.y);
        pen = end;
    }
    for lengths in &mut corners {
        lengths.sort_unstable_by(f32::total_cmp);
        lengths.dedup();
    }
    Some(corners)
}
