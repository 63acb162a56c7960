//! Sorts faces into bins, so that a pixel of `shaders/light/shadows.frag` tries only the few that could shadow it.
//!
//! A lamp's bins are sectors around it. Each lists its faces from the nearest, and a pixel stops at the first that hides
//! it or that is further away than itself. So a pixel tries two or three, and its shadow is as sharp at any zoom.
//!
//! The sun's bins are boxes, in columns that run along its light. Each lists the faces whose shadows could reach into it.
//!
//! A table has a texel for each face, between two empty ones. Its *address* is that of the texel after those. From there
//! on it is words: where each bin's list starts, where the last one ends, and the lists. A list names a face by how many
//! texels before the address it is. For example, two faces, of which the first is in bins 0 and 1, and the second in bin 1:
//!
//! ```text
//! texels: empty, first, second, empty    words: 3, 4, 6,   3,   3, 2
//! ```

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::outline::Face;
use super::sun::SunShadows;
use crate::base::Rect;
use crate::base::math::{self, Affine};

/// The sun has a bin for each face, up to so many.
const MAX_BOXES: usize = 1 << 16;
/// Narrower ones, in world pixels, would all list the same faces.
const NARROWEST_BOX: f64 = 4.0;

/// What a shader needs to read a table.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub address: u32,
    pub bins: Bins,
}

#[derive(Clone, Copy)]
pub(crate) enum Bins {
    /// With the radius of the flame that they are wide enough for.
    Sectors { count: u32, size: f64 },
    /// The first box is the unit square. The faces, the shadows' length and the walls' rim are in the same units.
    Boxes { columns: u32, rows: u32, length: f64, rim: f64, from_world: Affine },
}

/// Working memory.
#[derive(Default)]
pub(crate) struct FaceTable {
    /// For each face: the bits of its distance, and under those its index.
    order: Vec<u64>,
    spans: Vec<Span>,
}

/// Some bins in a row that list one face. They go on from the last bin to the first.
#[derive(Clone, Copy)]
struct Span {
    face: u32,
    first_bin: u32,
    bins: u32,
}

impl FaceTable {
    /// Appends the table of a lamp at the faces' origin, whose flame has a radius of `size`.
    pub fn add_sectors(&mut self, faces: &[Face], size: f64, texels: &mut Vec<[u32; 4]>) -> Table {
        let count = faces.len().next_power_of_two().clamp(16, 256);
        let key = |(face, index): (&Face, u64)| {
            u64::from((face.gap().max(0.0) as f32).to_bits()) << 32 | index
        };
        self.order.clear();
        self.order.extend(faces.iter().zip(0..).map(key));
        self.order.sort_unstable();
        self.spans.clear();
        self.spans.extend(self.order.iter().map(|&key| sectors_of(faces, key as u32, size, count)));
        let ends = faces.iter().map(|face| [face.from, face.to]);
        let bins = Bins::Sectors { count: count as u32, size };
        Table { address: self.write(ends, count, texels), bins }
    }

    /// Appends the table of the sun, for a box of the world whose middle is the faces' origin.
    pub fn add_boxes(
        &mut self,
        faces: &[Face],
        sun: &SunShadows,
        lit: &Rect,
        texels: &mut Vec<[u32; 4]>,
    ) -> Table {
        let turned = lit.moved(-lit.center()).through(&sun.turn());
        let area_each = turned.size().product() / faces.len().clamp(16, MAX_BOXES) as f64;
        // A shadow is then in two or three boxes of a column, however long it is.
        let height = area_each.sqrt().max(sun.length).min(turned.size().y).max(NARROWEST_BOX);
        let size = DVec2::new((area_each / height).max(NARROWEST_BOX), height);
        let [columns, rows] = [0, 1].map(|axis| (turned.size()[axis] / size[axis]) as u32 + 1);
        let to_boxes =
            Affine::IDENTITY.moved(-turned.min).then(&Affine::scaling(size.map(f64::recip)));
        let ends = faces
            .iter()
            .map(|face| sun.turned([face.from, face.to]).map(|end| to_boxes.apply(end)));

        let length = sun.length / height;
        self.spans.clear();
        for (face, [from, to]) in (0..).zip(ends.clone()) {
            let [left, right] = if from.x < to.x { [from, to] } else { [to, from] };
            let slope = (right.y - left.y) / (right.x - left.x).max(1e-12);
            for column in touched(left.x, right.x, columns) {
                let [one, other] = [column, column + 1]
                    .map(|side| left.y + slope * (f64::from(side).clamp(left.x, right.x) - left.x));
                let shadow = touched(one.min(other), one.max(other) + length, rows);
                self.spans.push(Span {
                    face,
                    first_bin: column * rows + shadow.start,
                    bins: shadow.len() as u32,
                });
            }
        }
        let from_world = sun.turn().moved(sun.turn().linear * -lit.center()).then(&to_boxes);
        let address = self.write(ends, (columns * rows) as usize, texels);
        Table {
            address,
            bins: Bins::Boxes { columns, rows, length, rim: SunShadows::RIM / height, from_world },
        }
    }

    /// Appends the table of the [spans](Self::spans), and returns its address.
    fn write(
        &self,
        faces: impl Iterator<Item = [DVec2; 2]>,
        bin_count: usize,
        texels: &mut Vec<[u32; 4]>,
    ) -> u32 {
        texels.push([0; 4]);
        let first_face = texels.len();
        texels.extend(faces.map(|ends| bytemuck::cast::<_, [u32; 4]>(ends.map(math::to_f32))));
        texels.push([0; 4]);
        let address = texels.len();
        let listed: usize = self.spans.iter().map(|span| span.bins as usize).sum();
        texels.resize(address + (bin_count + 1 + listed).div_ceil(4), [0; 4]);
        let (starts, lists) = texels[address..].as_flattened_mut().split_at_mut(bin_count + 1);
        let bins_of = |span: &Span| {
            let bins = span.first_bin as usize..(span.first_bin + span.bins) as usize;
            bins.map(move |bin| if bin < bin_count { bin } else { bin - bin_count })
        };

        // Each bin's word holds its count, then its list's end, and at last its start, as the list is filled backwards.
        for span in &self.spans {
            bins_of(span).for_each(|bin| starts[bin] += 1);
        }
        let mut end = starts.len() as u32;
        for word in &mut *starts {
            end += *word;
            *word = end;
        }
        for span in self.spans.iter().rev() {
            for bin in bins_of(span) {
                starts[bin] -= 1;
                lists[starts[bin] as usize - starts.len()] =
                    (address - first_face) as u32 - span.face;
            }
        }
        address as u32
    }
}

/// Of so many columns or rows, those from one coordinate to another, give or take the rounding of an `f32`.
fn touched(low: f64, high: f64, count: u32) -> Range<u32> {
    (low - 1e-3) as u32..((high + 1.001) as u32).min(count)
}

/// The sectors, of a power of two, from which a face could hide any of a flame of this size.
#[inline]
fn sectors_of(faces: &[Face], index: u32, size: f64, count: usize) -> Span {
    let face = &faces[index as usize];
    let ends = if face.is_turned_to_origin() { [face.to, face.from] } else { [face.from, face.to] };
    let [start, end] = ends.map(bearing);
    // Rounding can put the ends of a face that is seen edge on in the wrong order, but not by a whole quarter.
    let end = if end < start - 1.0 { end + 4.0 } else { end };
    // A bearing turns no faster than the angle, and this is no less than the arcsine.
    let margin = if size > 0.0 { 1.571 * size / face.distance_to(DVec2::zeros()) } else { 0.0 };
    let [first, last] = [start - margin - 1e-3, end + margin + 1e-3]
        .map(|bearing| ((bearing + 4.0) * (count as f64 / 4.0)) as u32);
    let count = count as u32;
    Span { face: index, first_bin: first & (count - 1), bins: count.min(last + 1 - first) }
}

/// Rises from 0 to 4 with a point's angle, but takes no arctangent.
#[inline]
fn bearing(point: DVec2) -> f64 {
    let rise = point.y / (point.x.abs() + point.y.abs() + 1e-20);
    if point.x >= 0.0 { 1.0 + rise } else { 3.0 - rise }
}
