//! The steps of rasterising that all scalable glyphs share: size, synthetic italics and bold, and
//! outlines.

use nalgebra_glm::{IVec2, Vec2};

use super::glyph::{GlyphPicture, Raster, white};
use crate::art::Image;

/// The shear of synthetic italics, for a face that has no italics of its own.
const SLANT: f32 = 0.21;
/// The most distance calculations that growing one glyph may take. Past this limit, the rest of its
/// edge is not grown.
const MAX_WORK: usize = 1 << 25;

/// Maps a glyph from ems to pixels. Both are relative to the pen, with y down.
pub(super) struct Scaler<'a> {
    raster: &'a Raster,
    /// Pixels per em, on each axis.
    pub em: Vec2,
    slant: f32,
    shift: f32,
    /// How far the glyph is grown all round, in pixels, for bold and its outline together.
    radius: f32,
}

/// The rectangle of pixels that a glyph's picture covers.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The top left corner, relative to the pen.
    pub corner: Vec2,
    pub size: [u32; 2],
}

/// Dilates a glyph, using each pixel's distance from the glyph's edge.
pub(super) struct Grower {
    alphas: Vec<u8>,
    frame: Frame,
    radius: f32,
    work: usize,
}

impl<'a> Scaler<'a> {
    /// Creates a scaler. `phase` moves the glyph right by a fraction of a pixel. `x_height` is in
    /// ems, or is 0 if it is not known.
    pub fn new(raster: &'a Raster, phase: u32, x_height: f32) -> Self {
        let [size, growth] =
            [raster.size, raster.growth].map(|steps| (f64::from(steps) / Raster::STEPS) as f32);
        let x_height = x_height * size;
        let fit = if raster.is_fitted && x_height > 4.0 {
            (x_height + 0.1).round() / x_height
        } else {
            1.0
        };
        let weight = if raster.is_bold { size / 48.0 } else { 0.0 };
        Self {
            raster,
            em: Vec2::new(size, size * fit),
            slant: if raster.is_italic { SLANT } else { 0.0 },
            shift: phase as f32 / Raster::PHASES as f32 + weight,
            radius: weight + growth,
        }
    }

    pub fn to_pixels(&self, point: Vec2) -> Vec2 {
        Vec2::new((point.x - self.slant * point.y) * self.em.x + self.shift, point.y * self.em.y)
    }

    pub fn to_ems(&self, pixel: Vec2) -> Vec2 {
        let y = pixel.y / self.em.y;
        Vec2::new((pixel.x - self.shift) / self.em.x + self.slant * y, y)
    }

    /// The frame for a glyph that lies within a box of pixels, with room for it to grow.
    pub fn frame(&self, least: Vec2, most: Vec2) -> Option<Frame> {
        let margin = self.radius + f32::from(u8::from(self.raster.has_border));
        Frame::around(least.add_scalar(-margin), most.add_scalar(margin))
    }

    /// Like [`frame`](Self::frame), for a rectangle in ems.
    pub fn frame_of_rect(&self, corner: Vec2, size: Vec2) -> Option<Frame> {
        let least = self.to_pixels(corner + Vec2::new(0.0, size.y));
        let most = self.to_pixels(corner + Vec2::new(size.x, 0.0));
        self.frame(least.inf(&most), least.sup(&most))
    }

    /// Makes a glyph's picture from `fill`, its coverage of each pixel. If the glyph must be grown,
    /// `trace` is called to supply its edge.
    pub fn finish(
        &self,
        frame: Frame,
        fill: &[u8],
        trace: impl FnOnce(&mut Grower),
    ) -> Option<GlyphPicture> {
        // A pixel that the edge crosses gains a strip as wide as the radius.
        let thicken = |&alpha: &u8| {
            if alpha > 0 { alpha.saturating_add((255.0 * self.radius) as u8) } else { 0 }
        };
        let alphas = fill.iter().map(thicken).collect();
        let mut grower = Grower { alphas, frame, radius: self.radius, work: 0 };
        if self.radius > 0.0 {
            trace(&mut grower);
        }
        let paint = |x: u32, y: u32| white(grower.alphas[(y * frame.size[0] + x) as usize]);
        Some(frame.holding(Image::from_fn(frame.size, paint).ok()?))
    }
}

impl Frame {
    /// The frame around a box. Returns `None` if the box is empty, or too large to draw.
    pub fn around(least: Vec2, most: Vec2) -> Option<Self> {
        let corner = least.map(f32::floor);
        let size = (most.map(f32::ceil) - corner).map(|side| side as u32);
        let is_sane = size.min() > 0 && size.max() <= Raster::MAX_SIDE && corner.norm() <= 1e4;
        is_sane.then(|| Self { corner, size: size.into() })
    }

    pub fn holding(self, image: Image) -> GlyphPicture {
        GlyphPicture { image, corner: IVec2::new(self.corner.x as i32, self.corner.y as i32) }
    }

    /// Averages `sample` over `count` by `count` points in each pixel, row by row. Points are
    /// relative to the pen.
    pub fn supersample<const N: usize>(
        self,
        count: u32,
        sample: impl Fn(Vec2) -> [f32; N],
    ) -> impl Iterator<Item = [f32; N]> {
        (0..self.size[0] * self.size[1]).map(move |at| {
            let pixel =
                self.corner + Vec2::new((at % self.size[0]) as f32, (at / self.size[0]) as f32);
            let mut sum = [0.0; N];
            for step in 0..count * count {
                let within =
                    [step % count, step / count].map(|at| (at as f32 + 0.5) / count as f32);
                let values = sample(pixel + Vec2::from(within));
                sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
            }
            sum.map(|sum| sum / (count * count) as f32)
        })
    }
}

impl Grower {
    /// Grows the glyph around a straight piece of its edge, whose ends are relative to the pen.
    #[cfg(feature = "text")]
    pub fn add_chord(&mut self, from: Vec2, to: Vec2) {
        self.add_capsule((from - self.frame.corner).into(), (to - from).into(), self.radius);
    }

    /// Grows the glyph around the edge found in its coverage. This is for glyphs with no vector
    /// outline.
    pub fn add_edge_of(&mut self, fill: &[u8]) {
        let width = self.frame.size[0] as usize;
        for (at, &alpha) in fill.iter().enumerate().filter(|(_, alpha)| **alpha > 0) {
            let around = [at, at.wrapping_sub(1), at + 1, at.wrapping_sub(width), at + width];
            if around.iter().any(|&other| fill.get(other) != Some(&255)) {
                // A pixel's coverage, less a half, is how far its middle is inside the edge.
                let middle = [at % width, at / width].map(|at| at as f32 + 0.5);
                self.add_capsule(middle, [0.0; 2], self.radius + f32::from(alpha) / 255.0 - 0.5);
            }
        }
    }

    /// Paints everything within `radius` of a segment. `from` is relative to the frame's corner.
    fn add_capsule(&mut self, from: [f32; 2], along: [f32; 2], radius: f32) {
        let [columns, rows] = [0, 1].map(|axis| {
            let first = from[axis] + along[axis].min(0.0) - radius - 1.0;
            let last = from[axis] + along[axis].max(0.0) + radius + 1.0;
            first as usize..(last as usize + 1).min(self.frame.size[axis] as usize)
        });
        self.work += columns.len() * rows.len();
        let length_squared = (along[0] * along[0] + along[1] * along[1]).max(1e-12);
        for y in rows.filter(|_| self.work < MAX_WORK) {
            for x in columns.clone() {
                let way = [x as f32 + 0.5 - from[0], y as f32 + 0.5 - from[1]];
                let share =
                    ((way[0] * along[0] + way[1] * along[1]) / length_squared).clamp(0.0, 1.0);
                let [across, down] = [way[0] - along[0] * share, way[1] - along[1] * share];
                let distance = (across * across + down * down).sqrt();
                let alpha = &mut self.alphas[y * self.frame.size[0] as usize + x];
                *alpha = ((255.0 * (radius + 0.5 - distance)) as u8).max(*alpha);
            }
        }
    }
}
