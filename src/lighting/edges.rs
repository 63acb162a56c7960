//! The outline of all that stands around one lamp.
//!
//! Where two shapes share a side, it is dropped. They are then one body, so that a row of cells is lit
//! as one wall, and none is in the shadow of the next.

use std::hash::BuildHasher;

use nalgebra_glm::DVec2;
use rustc_hash::FxBuildHasher;

use super::Occluder;
use crate::base::math::{self, Affine};

/// Corners are rounded to so many steps a pixel, so that those that should meet do.
const STEPS: f64 = 8192.0;

type Corner = [i64; 2];

struct Side {
    /// Of its ends. Sorting by this brings equal sides together sooner than sorting by those.
    hash: u64,
    /// The lesser first.
    ends: [Corner; 2],
    /// Which way its polygon goes along it: 0 for a line.
    winding: i32,
}

/// Scratch. Points are in pixels from the lamp.
#[derive(Default)]
pub(crate) struct Edges {
    sides: Vec<Side>,
    corners: Vec<DVec2>,
}

impl Edges {
    pub fn clear(&mut self) {
        self.sides.clear();
    }

    pub fn add_occluder(&mut self, occluder: &Occluder, to_lamp: &Affine) {
        self.add(occluder.corners().map(|corner| to_lamp.apply(corner)), occluder.is_closed());
    }

    pub fn add(&mut self, corners: impl IntoIterator<Item = DVec2>, is_closed: bool) {
        self.corners.clear();
        self.corners.extend(corners);
        if is_closed && let Some(&first) = self.corners.first() {
            self.corners.push(first);
        }
        let pairs = self.corners.windows(2);
        let area: f64 =
            pairs.clone().map(|pair| (pair[0] - self.corners[0]).perp(&(pair[1] - pair[0]))).sum();
        let winding = if is_closed && area.abs() > 1e-6 { area.signum() as i32 } else { 0 };
        for pair in pairs {
            let [from, to]: [Corner; 2] =
                [pair[0], pair[1]].map(|at| at.map(|at| math::floor(at * STEPS + 0.5)).into());
            if from != to {
                let (ends, winding) =
                    if from < to { ([from, to], winding) } else { ([to, from], -winding) };
                self.sides.push(Side {
                    hash: FxBuildHasher.hash_one(ends.as_flattened()),
                    ends,
                    winding,
                });
            }
        }
    }

    /// Each runs so that the points `p` for which `(to - from).perp(p - from)` is positive are on its
    /// inner side. A line is there twice, since both of its sides are outer ones.
    pub(super) fn outline(&mut self) -> impl Iterator<Item = [DVec2; 2]> {
        self.sides.sort_unstable_by(|a, b| a.hash.cmp(&b.hash).then_with(|| a.ends.cmp(&b.ends)));
        self.sides.chunk_by(|one, other| one.ends == other.ends).flat_map(|alike| {
            let [from, to] =
                alike[0].ends.map(|corner| DVec2::from(corner.map(|at| at as f64 / STEPS)));
            let is_line = alike.iter().any(|side| side.winding == 0);
            let net: i32 = alike.iter().map(|side| side.winding).sum();
            [(is_line || net > 0).then_some([from, to]), (is_line || net < 0).then_some([to, from])]
                .into_iter()
                .flatten()
        })
    }
}
