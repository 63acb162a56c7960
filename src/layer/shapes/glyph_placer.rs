//! Places the glyphs of one strike in their label.

use nalgebra_glm::DVec2;

use super::marks::{GlyphMark, Mark, MarkKind, MarkPaint};
use super::quad::{QuadShift, ShapeQuad};
use super::strikes::StrikeChoice;
use crate::base::{Rect, math};
use crate::gpu::GlyphLoader;
use crate::text::{Glyph, Raster};

pub(super) struct GlyphPlacer<'a> {
    choice: &'a StrikeChoice,
    /// The point that pen positions are relative to, in label pixels.
    corner: DVec2,
    /// Screen pixels per label pixel.
    scale: f64,
    /// For blits, the screen pixel that pen positions are relative to.
    origin: [i64; 2],
    /// The factors from label pixels to the strike's subpixel phases in x, and to screen rows in y.
    to_phases: [f64; 2],
    /// How many of the [`Raster::PHASES`] make one phase of this strike.
    step: i64,
}

impl<'a> GlyphPlacer<'a> {
    #[inline]
    pub fn new(corner: DVec2, scale: f64, choice: &'a StrikeChoice) -> Self {
        Self {
            choice,
            corner,
            scale,
            origin: [corner.x, corner.y]
                .map(|at| math::round((at * scale).clamp(-1e15, 1e15)) as i64),
            to_phases: [scale * f64::from(choice.phases), scale],
            step: if choice.phases == 1 { Raster::PHASES.into() } else { 1 },
        }
    }

    /// Loads a glyph and places it at a pen position. Returns `None` for a blank glyph.
    pub fn place(
        &self,
        id: u32,
        pen: [f32; 2],
        paint: MarkPaint,
        strike: &mut GlyphLoader<'_>,
    ) -> Option<Mark> {
        let &StrikeChoice { texel, is_blitted, sampling, contrast, .. } = self.choice;
        let (pen, phase) = if is_blitted {
            let ([x, y], phase) = self.pixel_of(pen);
            (DVec2::new(x as f64, y as f64) / self.scale, phase)
        } else {
            (self.corner + math::to_f64(pen), 0)
        };
        let picture = *strike.load(id, phase)?;
        let side = texel / self.scale;
        let corner = pen + picture.corner.cast() * side;
        let rect = Rect::new(corner, corner + picture.size.cast() * side);
        let blit_scale = is_blitted.then_some(texel as u32);
        Some(Mark {
            rect,
            paint,
            kind: MarkKind::Glyph(GlyphMark { picture, blit_scale, sampling, contrast }),
        })
    }

    /// A fast path for blits of one colour in a label at the origin. It does the work of
    /// [`place`](Self::place) and [`Mark::paint`] in integer arithmetic.
    #[inline(never)]
    pub fn blit_all(
        &self,
        run: &[Glyph],
        color: u32,
        strike: &mut GlyphLoader<'_>,
        out: &mut Vec<ShapeQuad>,
    ) {
        const RANGE: i64 = ShapeQuad::BLIT_RANGE;
        let texel = self.choice.texel as i64;
        for glyph in run {
            let (pen, phase) = self.pixel_of(glyph.pen);
            let Some(picture) = strike.load(glyph.id, phase) else { continue };
            let corner = [0, 1].map(|axis| pen[axis] + i64::from(picture.corner[axis]) * texel);
            if (((corner[0] + RANGE) | (corner[1] + RANGE)) as u64) < 2 * RANGE as u64 {
                out.push(ShapeQuad::blit(
                    QuadShift::whole(corner),
                    picture.template,
                    texel as u32,
                    color,
                ));
            }
        }
    }

    /// The screen pixel that contains a pen position, and the subpixel phase within that pixel.
    #[inline]
    fn pixel_of(&self, pen: [f32; 2]) -> ([i64; 2], u32) {
        let [across, down] = [0, 1].map(|axis| {
            i64::from(math::nearest(f64::from(pen[axis]) * self.to_phases[axis] + 1e-6) as i32)
        });
        let across = across * self.step;
        let pixel = [self.origin[0] + (across >> Raster::PHASES.ilog2()), self.origin[1] + down];
        (pixel, across as u32 % Raster::PHASES)
    }
}
