//! Glyphs that are upright and on whole pixels.
//!
//! Those of a label that has nothing else are kept from draw to draw, and moved as one.

use nalgebra_glm::DVec2;

use super::cached_paths::CachedPath;
use super::quad::ShapeQuad;
use super::quad_table::{QuadSlot, QuadTable};
use crate::base::{Rect, math};
use crate::gpu::{Blending, Filter, GlyphLoader, LoadedGlyph};
use crate::text::{Glyph, Label, Raster};

/// All that kept quads depend on but their item: the scale; the filter; the blending; whether the layer is translucent and
/// is square to the screen; and the atlas's packing and the glyphs' sweeps.
pub(super) type Conditions = (DVec2, Filter, Blending, [bool; 2], [u64; 2]);

/// What a renderer keeps of one layer.
#[derive(Default)]
pub(super) struct RetainedText {
    conditions: Option<Conditions>,
    /// By index in the store.
    pub labels: Vec<CachedGlyphs>,
    /// Likewise, as far as the last path.
    pub paths: Vec<CachedPath>,
    /// The indices at which either holds something. A zoom forgets those on every frame, and leaves the rest alone.
    pub cached: Vec<u32>,
    /// Each label's quads are as if it were at the pivot.
    pub table: QuadTable,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CachedGlyphs {
    /// Its label's revision, and the bits of its opacity. No label has a revision of 0.
    made_for: (u64, u64),
    pub slot: QuadSlot,
    /// Its label's.
    pub reach: Rect,
}

/// Places the glyphs of one strike.
pub(super) struct GlyphPlacer {
    /// The pixel that pens count from.
    origin: [i64; 2],
    /// From the layer's pixels to the phases that the strike has, and to rows.
    scale: [f64; 2],
    /// How many of [`Raster::PHASES`] make one of the strike's.
    step: i64,
    /// Pixels to a texel.
    texel: u32,
}

impl GlyphPlacer {
    #[inline]
    pub fn new(origin: DVec2, scale: f64, texel: u32, phases: u32) -> Self {
        Self {
            origin: [origin.x, origin.y].map(|at| math::nearest(at.clamp(-1e15, 1e15))),
            scale: [scale * f64::from(phases), scale],
            step: if phases == 1 { Raster::PHASES.into() } else { 1 },
            texel,
        }
    }

    /// The pixel that its pen is in, and its phase there.
    #[inline]
    pub fn pixel_of(&self, glyph: &Glyph) -> ([i64; 2], u32) {
        let [across, down] = [0, 1].map(|axis| {
            i64::from(math::nearest(f64::from(glyph.pen[axis]) * self.scale[axis] + 1e-6) as i32)
        });
        let across = across * self.step;
        let pixel = [self.origin[0] + (across >> Raster::PHASES.ilog2()), self.origin[1] + down];
        (pixel, across as u32 % Raster::PHASES)
    }

    /// `None` if it is too far out of view for a blit to say.
    #[inline]
    pub fn blit(&self, pen: [i64; 2], glyph: &LoadedGlyph, color: u32) -> Option<ShapeQuad> {
        let corner =
            [0, 1].map(|axis| pen[axis] + i64::from(glyph.corner[axis]) * i64::from(self.texel));
        let fits = ((corner[0] + (1 << 14)) | (corner[1] + (1 << 14))) >> 15 == 0;
        fits.then(|| ShapeQuad::blit(corner, glyph.template, self.texel, color))
    }

    #[inline(never)]
    pub fn blit_all(
        &self,
        run: &[Glyph],
        color: u32,
        strike: &mut GlyphLoader<'_>,
        out: &mut Vec<ShapeQuad>,
    ) {
        for glyph in run {
            let (pen, phase) = self.pixel_of(glyph);
            if let Some(quad) =
                strike.load(glyph.id, phase).and_then(|it| self.blit(pen, it, color))
            {
                out.push(quad);
            }
        }
    }
}

impl RetainedText {
    pub fn update(&mut self, conditions: Conditions, count: usize) {
        if self.conditions.replace(conditions) != Some(conditions) || self.table.is_full() {
            for index in self.cached.drain(..).map(|index| index as usize) {
                self.labels[index] = CachedGlyphs::default();
                if let Some(path) = self.paths.get_mut(index) {
                    *path = CachedPath::default();
                }
            }
            self.table.clear();
        }
        self.labels.resize(self.labels.len().max(count), CachedGlyphs::default());
    }
}

impl CachedGlyphs {
    pub fn is_unused(&self) -> bool {
        self.made_for.0 == 0
    }

    #[inline]
    pub fn are_of(&self, label: &Label) -> bool {
        self.made_for == (label.revision, label.placement.opacity.to_bits())
            && label.placement.rotation == 0.0
    }

    /// The quads are those of the label on the pixel `at`.
    #[inline]
    pub fn keep(
        &mut self,
        label: &Label,
        quads: &[ShapeQuad],
        at: [i64; 2],
        table: &mut QuadTable,
    ) {
        self.made_for = (label.revision, label.placement.opacity.to_bits());
        self.reach = label.reach;
        table.keep(&mut self.slot, quads, ShapeQuad::shift(at).wrapping_neg());
    }
}
