//! *Marks*: a label's glyphs and *rules* (underlines and strikeouts), once each has been placed and
//! coloured.

use nalgebra_glm::DVec2;

use super::painter::Painter;
use super::quad::{QuadKind, QuadShift, Sampling, ShapeQuad};
use super::tessellation::{Brush, paint_box};
use crate::base::math::Affine;
use crate::base::{Color, Rect};
use crate::gpu::LoadedGlyph;

#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// The mark's rectangle in label pixels, relative to the label's position.
    pub rect: Rect,
    pub paint: MarkPaint,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct MarkPaint {
    pub color: Color,
    pub opacity: f64,
    /// Whether the mark belongs to the letters themselves, and not to their outline or shadow.
    pub is_in_front: bool,
}

#[derive(Clone, Copy)]
pub(super) enum MarkKind {
    Glyph(GlyphMark),
    /// An underline or a strikeout.
    Rule,
}

#[derive(Clone, Copy)]
pub(super) struct GlyphMark {
    pub picture: LoadedGlyph,
    /// Screen pixels per texel, if the glyph can be drawn as a blit.
    pub blit_scale: Option<u32>,
    pub sampling: Sampling,
    pub contrast: f32,
}

impl MarkPaint {
    /// The premultiplied colour, packed as a quad stores it.
    #[inline]
    pub fn packed(&self) -> u32 {
        Painter::pack(self.color, self.opacity)
    }
}

impl Mark {
    /// Paints the mark as a separate quad, clipped to `clip`. `to_pixels` maps label pixels to
    /// screen pixels.
    pub fn paint(&self, to_pixels: &Affine, clip: Option<Rect>, painter: &mut Painter<'_>) {
        match &self.kind {
            MarkKind::Glyph(glyph) => self.paint_glyph(glyph, to_pixels, clip, painter),
            MarkKind::Rule => self.paint_rule(to_pixels, clip, painter),
        }
    }

    fn paint_glyph(
        &self,
        glyph: &GlyphMark,
        to_pixels: &Affine,
        clip: Option<Rect>,
        painter: &mut Painter<'_>,
    ) {
        let template = glyph.picture.template;
        let size = glyph.picture.size.cast::<f64>();
        let corner = to_pixels.apply(self.rect.min);
        let can_blit = clip.is_none()
            && painter.bounds.is_none()
            && corner.amax() < ShapeQuad::BLIT_RANGE as f64;
        if let Some(scale) = glyph.blit_scale.filter(|_| can_blit) {
            let place = QuadShift::exact(corner);
            painter.needs |= place.needs();
            return painter.quads.push(ShapeQuad::blit(
                place,
                template,
                scale,
                self.paint.packed(),
            ));
        }
        let to_label = Affine::scaling(self.rect.size().component_div(&size)).moved(self.rect.min);
        let whole = Rect::new(DVec2::zeros(), size);
        let part =
            clip.map_or(whole, |clip| whole.intersection(&clip.through(&to_label.inverse())));
        let form =
            [[size.x as f32, size.y as f32, glyph.sampling.in_form(), glyph.contrast], [0.0; 4]];
        if !part.is_empty() {
            painter.picture(
                QuadKind::Stretched,
                template,
                part,
                &to_label.then(to_pixels),
                self.paint.packed(),
                form,
            );
        }
    }

    fn paint_rule(&self, to_pixels: &Affine, clip: Option<Rect>, painter: &mut Painter<'_>) {
        let rect = self.rect.intersection(&clip.unwrap_or(Rect::EVERYWHERE));
        let brush =
            Brush { fill: self.paint.color, stroke: Color::TRANSPARENT, width: 0.0, radius: 0.0 };
        let opacity = std::mem::replace(&mut painter.opacity, self.paint.opacity);
        paint_box(QuadKind::Box, rect, to_pixels, &brush, painter);
        painter.opacity = opacity;
    }
}
