//! Sorts wall faces into bins, so that each pixel of `shaders/light/shadows.frag` tests only the
//! few faces that could shadow it.
//!
//! A lamp's bins are sectors around it. Each bin lists its faces from the nearest to the furthest.
//! A pixel stops at the first face that hides it, or that is further from the lamp than the pixel
//! is. So a pixel usually tests two or three faces, and shadows stay sharp at any zoom.
//!
//! The sun's bins are boxes, in columns that run along its light. Each bin lists the faces whose
//! shadows could reach into it, starting with the face furthest from the sun. A pixel stops once
//! the remaining faces are nearer to the sun than a face that its ray has crossed.
//!
//! A table starts with a texel for each face, with an empty texel before and after them. The
//! table's *address* is that of the next texel. From there on it holds 32-bit words: where each
//! bin's list starts, where the last list ends, and then the lists. A list refers to a face by how
//! many texels it lies before the address. Here are two faces, of which the first is in bins 0 and
//! 1, and the second is in bin 1:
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

/// The sun has about one bin for each face, up to this many.
const MAX_BOXES: usize = 1 << 16;
/// The least width and height of the sun's bins, in world pixels. Narrower bins would all list the
/// same faces.
const NARROWEST_BOX: f64 = 4.0;

/// What a shader needs to read a table.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub address: u32,
    pub bins: Bins,
}

#[derive(Clone, Copy)]
pub(crate) enum Bins {
    /// A lamp's bins. `size` is the largest radius of light source that they allow for.
    Sectors { count: u32, size: f64 },
    /// The sun's bins. `from_world` maps the first bin to the unit square. The faces, the shadows'
    /// `length` and the walls' `rim` are in the same units.
    Boxes { columns: u32, rows: u32, length: f64, rim: f64, from_world: Affine },
}

/// Working memory for building tables.
#[derive(Default)]
pub(crate) struct FaceTable {
    /// A sort key for each face: the bits of its distance in the high half, and its index in the
    /// low half.
    order: Vec<u64>,
    /// A lamp's spans, by the index of their face.
    unsorted: Vec<Span>,
    /// The spans, in the order in which bins should list their faces.
    spans: Vec<Span>,
}

/// A run of consecutive bins that all list one face. The run may wrap from the last bin to the
/// first.
#[derive(Clone, Copy)]
struct Span {
    face: u32,
    first_bin: u32,
    bins: u32,
}

impl FaceTable {
    /// Appends the table for a lamp at the faces' origin. `size` is the radius of its light source.
    pub fn add_sectors(&mut self, faces: &[Face], size: f64, texels: &mut Vec<[u32; 4]>) -> Table {
        let count = faces.len().next_power_of_two().clamp(16, 256);
        self.unsorted.clear();
        self.unsorted.extend(
            (0..).zip(faces).map(|(index, face)| sectors_of(face, index, size, count as u32)),
        );
        self.sort_by(faces, Face::gap);
        self.spans.clear();
        self.spans.extend(self.order.iter().map(|&key| self.unsorted[key as u32 as usize]));
        let ends = faces.iter().map(|face| [face.from, face.to]);
        let bins = Bins::Sectors { count: count as u32, size };
        Table { address: self.write(ends, count, texels), bins }
    }

    /// Appends the sun's table for `lit`, a rectangle of the world centred on the faces' origin.
    pub fn add_boxes(
        &mut self,
        faces: &[Face],
        sun: &SunShadows,
        lit: &Rect,
        texels: &mut Vec<[u32; 4]>,
    ) -> Table {
        let turned = lit.moved(-lit.center()).through(&sun.turn());
        let area_each = turned.size().product() / faces.len().clamp(16, MAX_BOXES) as f64;
        // With this height, a shadow of any length is in at most ten boxes of a column.
        let height = area_each.sqrt().max(sun.length / 8.0).min(turned.size().y).max(NARROWEST_BOX);
        let size = DVec2::new((area_each / height).max(NARROWEST_BOX), height);
        let [columns, rows] = [0, 1].map(|axis| (turned.size()[axis] / size[axis]) as u32 + 1);
        let to_boxes =
            Affine::IDENTITY.moved(-turned.min).then(&Affine::scaling(size.map(f64::recip)));
        let ends_of = |face: &Face| sun.turned([face.from, face.to]).map(|end| to_boxes.apply(end));
        self.sort_by(faces, |face| {
            let [from, to] = ends_of(face);
            f64::from(rows) - from.y.max(to.y)
        });

        let length = sun.length / height;
        self.spans.clear();
        for face in self.order.iter().map(|&key| key as u32) {
            let [from, to] = ends_of(&faces[face as usize]);
            let [left, right] = if from.x < to.x { [from, to] } else { [to, from] };
            let slope = (right.y - left.y) / (right.x - left.x).max(1e-12);
            for column in touched(left.x, right.x, columns) {
                let [one, other] = [column, column + 1]
                    .map(|side| left.y + slope * (f64::from(side).clamp(left.x, right.x) - left.x));
                let shadow = touched(one.min(other), one.max(other) + length, rows);
                if !shadow.is_empty() {
                    self.spans.push(Span {
                        face,
                        first_bin: column * rows + shadow.start,
                        bins: shadow.len() as u32,
                    });
                }
            }
        }
        let from_world = sun.turn().moved(sun.turn().linear * -lit.center()).then(&to_boxes);
        let address = self.write(faces.iter().map(ends_of), (columns * rows) as usize, texels);
        Table {
            address,
            bins: Bins::Boxes { columns, rows, length, rim: SunShadows::RIM / height, from_world },
        }
    }

    /// Fills [`order`](Self::order). Distances under 0 count as 0.
    #[inline]
    fn sort_by(&mut self, faces: &[Face], distance: impl Fn(&Face) -> f64) {
        self.order.clear();
        self.order.extend((0..).zip(faces).map(|(index, face): (u64, _)| {
            // Floats that are not negative sort in the same order as their bits.
            let bits = (distance(face) as f32).to_bits().cast_signed().max(0);
            u64::from(bits.cast_unsigned()) << 32 | index
        }));
        self.order.sort_unstable();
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
        let wrapped = |bin: u32| {
            if (bin as usize) < bin_count { bin as usize } else { bin as usize - bin_count }
        };

        // Each bin's word first holds how many more faces it has than the previous bin. A running
        // sum then turns that into where its list ends.
        for &Span { first_bin, bins, .. } in &self.spans {
            let end = first_bin + bins;
            starts[first_bin as usize] = starts[first_bin as usize].wrapping_add(1);
            starts[wrapped(end)] = starts[wrapped(end)].wrapping_sub(1);
            starts[0] = starts[0].wrapping_add((end as usize >= bin_count).into());
        }
        let mut count = 0_u32;
        let mut end = starts.len() as u32;
        for word in &mut starts[..bin_count] {
            count = count.wrapping_add(*word);
            end += count;
            *word = end;
        }
        starts[bin_count] = end;
        // Filling each list backwards leaves the bin's word pointing at the list's start.
        for span in self.spans.iter().rev() {
            for bin in (span.first_bin..span.first_bin + span.bins).map(wrapped) {
                starts[bin] -= 1;
                lists[starts[bin] as usize - starts.len()] =
                    (address - first_face) as u32 - span.face;
            }
        }
        address as u32
    }
}

/// Which of `count` columns or rows lie between two coordinates, with a margin for `f32` rounding.
fn touched(low: f64, high: f64, count: u32) -> Range<u32> {
    (low - 1e-3) as u32..((high + 1.001) as u32).min(count)
}

/// The sectors in which a face could hide any part of a light source of radius `size`. `count` is
/// the number of sectors, and must be a power of two.
#[inline(always)]
fn sectors_of(face: &Face, index: u32, size: f64, count: u32) -> Span {
    let [one, other] = [face.from, face.to].map(|end| bearing(math::to_f32(end)));
    // A face takes up less than half a turn, so it goes the short way round.
    let apart = (one - other).abs();
    let wraps = apart > 2.0;
    let start = if (one < other) != wraps { one } else { other };
    let width = if wraps { 4.0 - apart } else { apart };
    // A bearing changes no faster than the angle, and this margin is no less than the arcsine.
    let for_flame = if size > 0.0 { 1.571 * size / face.distance_to(DVec2::zeros()) } else { 0.0 };
    let margin = for_flame as f32 + 1e-3;
    let [first, last] = [start - margin, start + width + margin]
        .map(|bearing| ((bearing + 4.0) * (count / 4) as f32) as i32 as u32);
    // Rounding could send a face that all but touches the lamp the long way round.
    let bins = if width > 1.99 { count } else { count.min(last + 1 - first) };
    Span { face: index, first_bin: first & (count - 1), bins }
}

/// A pseudo-angle: it rises from 0 to 4 with a point's angle, but needs no arctangent.
#[inline(always)]
fn bearing([x, y]: [f32; 2]) -> f32 {
    let rise = y / (x.abs() + y.abs() + 1e-20);
    2.0 + (rise - 1.0) * 1.0_f32.copysign(x)
}
