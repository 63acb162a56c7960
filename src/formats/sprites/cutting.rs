//! Restores a frame that a packer has trimmed, rotated or cut to a polygon.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};

use nalgebra_glm::UVec2;
use rustc_hash::FxBuildHasher;

use crate::art::Image;
use crate::base::{Color, Error, ErrorKind, Result};

/// Where a frame's pixels are in its image, and where they go in the frame.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cutting {
    /// The left and top of the packed piece in the image, and the piece's width and height when
    /// upright.
    pub piece: [i64; 4],
    /// How many quarter turns clockwise the packer gave the piece, up to 3.
    pub turns: u8,
    pub corner: [i64; 2],
    pub size: UVec2,
    /// Whether the whole frame is mirrored, horizontally and vertically.
    pub mirrors: [bool; 2],
    /// A polygon frame's triangles, in the image's pixels. If there are any, the rest of the piece
    /// belongs to other frames.
    pub triangles: Vec<[[i32; 2]; 3]>,
}

impl Cutting {
    /// Describes an upright, rectangular piece that goes at `corner` in a frame of `size`.
    pub fn new(piece: [f64; 4], corner: [f64; 2], size: [f64; 2]) -> Self {
        let whole = |number: f64| i64::from(number.round() as i32);
        let size = size.map(|side| whole(side).max(1) as u32).into();
        Self { piece: piece.map(whole), corner: corner.map(whole), size, ..Self::default() }
    }

    pub fn check_is_in(&self, image: UVec2, name: &str) -> Result<()> {
        let [x, y, ..] = self.piece;
        let [across, down] = self.stored();
        let size = image.cast::<i64>();
        if self.piece.iter().any(|value| *value < 0) || x + across > size.x || y + down > size.y {
            let cause = format!(
                "the frame \"{name}\" lies outside its image, whose size is {}x{}",
                size.x, size.y
            );
            return Err(Error::new(ErrorKind::Malformed, cause));
        }
        Ok(())
    }

    /// How many pixel tests it takes to rasterise the triangles.
    pub fn polygon_work(&self) -> u64 {
        let area = |triangle| {
            self.box_around(triangle).map(|along| along.count() as u64).iter().product::<u64>()
        };
        self.triangles.iter().map(area).fold(0, u64::saturating_add)
    }

    /// Extracts the whole frame, filling what was trimmed away with `blank`. The piece must be [in
    /// the image](Self::check_is_in).
    pub fn unpack(&self, image: &Image, blank: Color) -> Result<Image> {
        let [left, top, width, height] = self.piece;
        let mask = self.mask();
        let across = self.stored()[0];
        Image::from_fn(self.size, |x, y| {
            let [x, y] = [(0, x), (1, y)].map(|(axis, at)| {
                let at = if self.mirrors[axis] { self.size[axis] - 1 - at } else { at };
                i64::from(at) - self.corner[axis]
            });
            let is_in_piece = (0..width).contains(&x) && (0..height).contains(&y);
            let [x, y] = match self.turns {
                0 => [x, y],
                1 => [height - 1 - y, x],
                2 => [width - 1 - x, height - 1 - y],
                _ => [y, width - 1 - x],
            };
            let is_own = is_in_piece && (mask.is_empty() || mask[(y * across + x) as usize]);
            let pixel = is_own.then(|| image.pixel([(left + x) as u32, (top + y) as u32]));
            pixel.flatten().unwrap_or(blank)
        })
    }

    /// A hash of everything that the unpacked frame depends on. `treatment` stands for whatever the
    /// caller does to the pixels. Moving a rectangular piece within the sheet does not change the
    /// hash. The piece must be [in the image](Self::check_is_in).
    pub fn fingerprint(&self, image: &Image, treatment: impl Hash) -> Option<u64> {
        let [left, top, width, height] = self.piece;
        let [across, down] = self.stored();
        // Only the frames' sizes are limited, so hashing pieces that are larger than their frames
        // could take unbounded time.
        if width > self.size.x.into() || height > self.size.y.into() {
            return None;
        }
        let mut hasher = DefaultHasher::new();
        let piece = if self.triangles.is_empty() { [0, 0, width, height] } else { self.piece };
        (Self { piece, ..self.clone() }, treatment).hash(&mut hasher);
        for y in top..top + down {
            let row = &image.row(y as u32)[left as usize..][..across as usize];
            FxBuildHasher.hash_one(row.as_flattened()).hash(&mut hasher);
        }
        Some(hasher.finish())
    }

    /// The width and height of the piece as it lies in the image.
    fn stored(&self) -> [i64; 2] {
        let [.., width, height] = self.piece;
        if self.turns % 2 == 1 { [height, width] } else { [width, height] }
    }

    /// For each pixel of the piece, whether its centre is in a triangle. The list is empty if there
    /// are no triangles.
    fn mask(&self) -> Vec<bool> {
        let [left, top, ..] = self.piece;
        let [across, down] = self.stored();
        let mut mask =
            vec![false; if self.triangles.is_empty() { 0 } else { (across * down) as usize }];
        for triangle in &self.triangles {
            let [columns, rows] = self.box_around(triangle);
            let corners = triangle.map(|corner| corner.map(f64::from));
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let sides = [0, 1, 2].map(|edge| {
                    let [ax, ay] = corners[edge];
                    let [bx, by] = corners[(edge + 1) % 3];
                    (bx - ax) * (y as f64 + 0.5 - ay) - (by - ay) * (x as f64 + 0.5 - ax)
                });
                mask[((y - top) * across + x - left) as usize] |=
                    sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0);
            }
        }
        mask
    }

    /// The columns and rows of the image, within the piece, that a triangle may cover.
    fn box_around(&self, triangle: &[[i32; 2]; 3]) -> [std::ops::Range<i64>; 2] {
        [0, 1].map(|axis| {
            let [a, b, c] = triangle.map(|corner| i64::from(corner[axis]));
            let start = self.piece[axis];
            a.min(b).min(c).max(start)..a.max(b).max(c).min(start + self.stored()[axis])
        })
    }
}
