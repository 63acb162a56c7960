use nalgebra_glm::{DVec2, DVec4, UVec2};

use super::Image;
use crate::base::{Area, Rect};

/// A non-empty rectangle of an image. Clones share the pixels.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub image: Image,
    pub corner: UVec2,
    pub size: UVec2,
}

/// Which part of a picture is not transparent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Coverage {
    /// The bounding box of the pixels that are not fully transparent.
    pub bounds: Rect,
    /// Whether every pixel in `bounds` is fully opaque.
    pub is_opaque: bool,
}

impl Picture {
    pub fn whole(image: Image) -> Self {
        Self { corner: UVec2::zeros(), size: image.size(), image }
    }

    pub fn rect(&self) -> Rect {
        Rect::new(DVec2::zeros(), self.size.cast())
    }

    pub fn area(&self) -> Area {
        Area::sized(UVec2::zeros(), self.size)
    }

    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        &self.image.row(self.corner.y + y)[self.corner.x as usize..][..self.size.x as usize]
    }

    /// Whether the pixel at a point has any alpha. The point is in pixels from the top left.
    pub fn is_painted_at(&self, point: DVec2) -> bool {
        self.rect().contains(point) && self.row(point.y as u32)[point.x as usize][3] > 0
    }

    /// Samples the picture bilinearly, at a point in pixels from the top left. The result is
    /// premultiplied, from 0 to 1, and transparent outside the picture.
    pub fn filtered_at(&self, point: DVec2) -> DVec4 {
        if !self.rect().contains(point) {
            return DVec4::zeros();
        }
        let first = point.map(|at| (at - 0.5).floor());
        let share = point.add_scalar(-0.5) - first;
        let mut pixels = Vec::new();
        let around = Area::from_axes(|axis| first[axis] as i64..first[axis] as i64 + 2);
        self.read(&around, [false; 2], &mut pixels);
        let color = |index: usize| DVec4::from(pixels[index].map(f64::from)) / 255.0;
        color(0).lerp(&color(1), share.x).lerp(&color(2).lerp(&color(3), share.x), share.y)
    }

    /// The bounding box of the pixels that are not fully transparent. Finding it reads little more
    /// than the transparent borders.
    pub fn painted_bounds(&self) -> Rect {
        let is_painted = |pixel: &[u8; 4]| pixel[3] > 0;
        let has_paint = |y: &u32| self.row(*y).iter().any(is_painted);
        let Some(top) = (0..self.size.y).find(has_paint) else { return Rect::default() };
        let bottom = (top..self.size.y).rfind(has_paint).unwrap_or(top) + 1;
        let mut left = self.size.x as usize;
        let mut right = 0;
        for y in top..bottom {
            let row = self.row(y);
            left = row[..left].iter().position(is_painted).unwrap_or(left);
            right += row[right..].iter().rposition(is_painted).map_or(0, |last| last + 1);
        }
        Rect::new([left as f64, top.into()], [right as f64, bottom.into()])
    }

    pub fn coverage(&self) -> Coverage {
        let bounds = self.painted_bounds();
        let columns = bounds.min.x as usize..bounds.max.x as usize;
        let mut rows = bounds.min.y as u32..bounds.max.y as u32;
        let is_opaque = !bounds.is_empty()
            && rows.all(|y| self.row(y)[columns.clone()].iter().all(|pixel| pixel[3] == 255));
        Coverage { bounds, is_opaque }
    }

    /// Updates the coverage `before` for a write to an area, rescanning only if it must. The result
    /// may say that the picture is not opaque when the write has made it so.
    pub fn coverage_after(&self, written: &Area, before: Coverage) -> Coverage {
        let part = self.part(written);
        let rect = Rect::new(written.min.map(|at| at as f64), written.max.map(|at| at as f64));
        let is_opaque = part.coverage() == Coverage { bounds: part.rect(), is_opaque: true };
        // A write with transparency at the edge of the bounds may have shrunk them.
        let margin = if is_opaque { 0.0 } else { 1.0 };
        if before.bounds.encloses(&rect.grown(DVec2::repeat(margin))) {
            Coverage { is_opaque: before.is_opaque && is_opaque, ..before }
        } else {
            self.coverage()
        }
    }

    /// A rectangle of the picture. The area must lie inside the picture.
    pub fn part(&self, area: &Area) -> Self {
        let corner = self.corner + UVec2::from(area.min.map(|at| at as u32));
        let size = UVec2::from([0, 1].map(|axis| area.length(axis) as u32));
        Self { image: self.image.clone(), corner, size }
    }

    /// Copies the picture's pixels into an image of their own.
    pub fn to_image(&self) -> Image {
        self.image.part(self.corner, self.size)
    }

    /// Fills `out` with an area's pixels, premultiplied. The area may reach one pixel past the
    /// picture. Such pixels come from the opposite edge on an axis that `wraps`, and otherwise from
    /// the nearest edge.
    pub fn read(&self, area: &Area, wraps: [bool; 2], out: &mut Vec<[u8; 4]>) {
        let inside = |axis: usize, at: i64| {
            let size = i64::from(self.size[axis]);
            (if wraps[axis] { at.rem_euclid(size) } else { at.clamp(0, size - 1) }) as u32
        };
        let within = area.min[0].max(0)..area.max[0].min(self.size.x.into());
        out.clear();
        for y in area.range(1) {
            let row = self.row(inside(1, y));
            let beyond = |x: i64| premultiply(row[inside(0, x) as usize]);
            out.extend((area.min[0]..within.start).map(beyond));
            out.extend(
                row[within.start as usize..within.end as usize].iter().copied().map(premultiply),
            );
            out.extend((within.end..area.max[0]).map(beyond));
        }
    }
}

#[inline]
pub(super) fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let scale = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
    [scale(r), scale(g), scale(b), a]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_past_an_edge_repeats_it_and_never_shows_the_neighbour() {
        let image = Image::from_rgba([4, 1], [10, 20, 30, 40].map(|red| [red, 0, 0, 255]).concat())
            .unwrap();
        let middle = Picture { image, corner: UVec2::new(1, 0), size: UVec2::new(2, 1) };
        let mut out = Vec::new();
        for (wraps, reds) in [(false, [20, 20, 30, 30]), (true, [30, 20, 30, 20])] {
            middle.read(&Area { min: [-1, -1], max: [3, 0] }, [wraps; 2], &mut out);
            assert_eq!(out, reds.map(|red| [red, 0, 0, 255]));
        }
    }

    #[test]
    fn coverage_is_what_a_look_at_every_pixel_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let alphas = [(); 12].map(|()| random.choice([0, 0, 0, 0, 0, 0, 9, 255, 255]).unwrap());
            let image =
                Image::from_rgba([4, 3], alphas.map(|alpha| [9, 9, 9, alpha]).concat()).unwrap();
            let pixels = (0..12).filter(|&at| alphas[at] > 0).map(|at| {
                let corner = DVec2::new((at % 4) as f64, (at / 4) as f64);
                Rect::new(corner, corner.add_scalar(1.0))
            });
            let bounds = pixels.reduce(|all, pixel| all.union(&pixel)).unwrap_or_default();
            let opaque_pixels = alphas.iter().filter(|&&alpha| alpha == 255).count() as f64;
            let is_opaque = opaque_pixels > 0.0 && opaque_pixels == bounds.size().product();
            assert_eq!(Picture::whole(image).coverage(), Coverage { bounds, is_opaque });
        }
    }
}
