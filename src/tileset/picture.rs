use nalgebra_glm::{DVec2, UVec2};

use crate::base::{Image, Rect};

/// A rectangle of an image: what one tile shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture<'a> {
    pub image: &'a Image,
    pub corner: UVec2,
    pub size: UVec2,
}

/// A rectangle of a picture to send to a texture. It may reach one pixel past the picture's edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TexelRect {
    pub corner: [i32; 2],
    pub size: [u32; 2],
    /// Per axis: past an edge comes the opposite edge, rather than the same edge again.
    pub wraps: [bool; 2],
}

impl<'a> Picture<'a> {
    pub fn whole(image: &'a Image) -> Self {
        Self { image, corner: UVec2::zeros(), size: image.size() }
    }

    pub fn rect(&self) -> Rect {
        Rect::new(DVec2::zeros(), self.size.cast())
    }

    pub fn row(&self, y: u32) -> &'a [[u8; 4]] {
        &self.image.row(self.corner.y + y)[self.corner.x as usize..][..self.size.x as usize]
    }

    /// Whether there is paint at a point, given in pixels from the top left.
    pub fn is_painted_at(&self, point: DVec2) -> bool {
        self.rect().contains(point) && self.row(point.y as u32)[point.x as usize][3] > 0
    }

    /// The box around all that is not transparent, and whether all of that box is opaque.
    pub fn painted(&self) -> (Rect, bool) {
        let mut painted = Rect::EMPTY;
        let mut opaque_pixels = 0;
        for y in 0..self.size.y {
            let row = self.row(y);
            let Some(left) = row.iter().position(|pixel| pixel[3] > 0) else { continue };
            let right = row.iter().rposition(|pixel| pixel[3] > 0).unwrap_or(left);
            let y = f64::from(y);
            painted = painted.union(&Rect::new([left as f64, y], [right as f64 + 1.0, y + 1.0]));
            opaque_pixels += row.iter().filter(|pixel| pixel[3] == 255).count();
        }
        match painted.is_empty() {
            true => (Rect::default(), false),
            false => (painted, opaque_pixels as f64 == painted.size().product()),
        }
    }

    /// Replaces `out` with premultiplied pixels.
    pub fn read(&self, texels: &TexelRect, out: &mut Vec<[u8; 4]>) {
        let inside = |axis: usize, at: i32| {
            let size = self.size[axis] as i32;
            (if texels.wraps[axis] { at.rem_euclid(size) } else { at.clamp(0, size - 1) }) as u32
        };
        let (left, right) = (texels.corner[0], texels.corner[0] + texels.size[0] as i32);
        let within = left.max(0)..right.min(self.size.x as i32);
        out.clear();
        for y in 0..texels.size[1] {
            let row = self.row(inside(1, texels.corner[1] + y as i32));
            let beyond = |x: i32| premultiply(row[inside(0, x) as usize]);
            out.extend((left..within.start).map(beyond));
            out.extend(row[within.start as usize..within.end as usize].iter().copied().map(premultiply));
            out.extend((within.end..right).map(beyond));
        }
    }
}

#[inline]
fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let scale = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
    [scale(r), scale(g), scale(b), a]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_past_an_edge_repeats_it_and_never_shows_the_neighbour() {
        let image = Image::from_rgba([4, 1], [10, 20, 30, 40].map(|red| [red, 0, 0, 255]).concat()).unwrap();
        let middle = Picture { image: &image, corner: UVec2::new(1, 0), size: UVec2::new(2, 1) };
        let mut out = Vec::new();
        for (wraps, reds) in [(false, [20, 20, 30, 30]), (true, [30, 20, 30, 20])] {
            middle.read(&TexelRect { corner: [-1, -1], size: [4, 1], wraps: [wraps; 2] }, &mut out);
            assert_eq!(out, reds.map(|red| [red, 0, 0, 255]));
        }
    }

    #[test]
    fn the_painted_box_leaves_out_transparent_borders() {
        let painted = |alphas: [u8; 4]| {
            let image = Image::from_rgba([4, 1], alphas.map(|alpha| [9, 9, 9, alpha]).concat()).unwrap();
            Picture::whole(&image).painted()
        };
        assert_eq!(painted([0, 255, 255, 0]), (Rect::new([1.0, 0.0], [3.0, 1.0]), true));
        assert_eq!(painted([255, 0, 255, 0]), (Rect::new([0.0, 0.0], [3.0, 1.0]), false));
        assert!(painted([0; 4]).0.is_empty());
    }
}
