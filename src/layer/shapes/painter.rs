//! Writes the quads of one layer for one view.

use nalgebra_glm::DVec2;

use super::quad::{Needs, PieceGradient, QuadKind, SdfQuad, ShapeQuad};
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};
use crate::gpu::{Filter, GpuAssets, Trim};
use crate::layer::LayerView;

/// The limit on any number sent to the shader, where the square of a larger one would overflow.
const MAX_MAGNITUDE: f32 = 1e18;

/// Collects a layer's quads and their draw data. Points are in physical pixels along the layer's
/// axes, relative to the view's pivot.
pub(super) struct Painter<'a> {
    pub assets: &'a mut GpuAssets,
    pub quads: &'a mut Vec<ShapeQuad>,
    /// The bounding box of each quad, if the layer's blend mode needs them.
    pub bounds: Option<&'a mut Vec<Rect>>,
    /// The area that is in view, with a small margin.
    pub visible: Rect,
    pub filter: Filter,
    /// How panels' templates are trimmed.
    pub trim: Trim,
    /// Whether the layer is translucent.
    pub is_faded: bool,
    /// Whether the layer uses ordinary alpha blending.
    pub paints_over: bool,
    /// Whether the layer hides what is behind it at all, which an additive layer does not.
    pub covers: bool,
    /// The opacity of the item that is being painted.
    pub opacity: f64,
    /// The gradient of the item that is being painted.
    pub gradient: Option<PieceGradient>,
    /// What the quads painted so far need from their draw call.
    pub needs: Needs,
    /// How many quads other than blits have been offered, whether in view or culled.
    pub pieces_tried: usize,
    /// Whether any panel has an emission map.
    pub has_emission_map: bool,
}

/// The size of a screen pixel, in layer pixels.
pub(super) fn screen_pixel(view: &LayerView) -> f64 {
    (view.supersampling / view.scale.product().abs()).sqrt()
}

impl Painter<'_> {
    /// Applies the current opacity to a colour, and packs it as a quad stores it.
    #[inline]
    pub fn color(&self, color: Color) -> u32 {
        Self::pack(color, self.opacity)
    }

    #[inline]
    pub fn pack(color: Color, opacity: f64) -> u32 {
        if color.a == 255 && opacity >= 1.0 {
            return u32::from_le_bytes(color.bytes());
        }
        u32::from_le_bytes(
            color.premultiplied(opacity).map(|channel| (channel * 255.0 + 0.5) as u8),
        )
    }

    /// Whether an opaque colour hides what is behind it, so that painting it twice does not show.
    pub fn is_opaque(&self) -> bool {
        self.paints_over && !self.is_faded && self.opacity >= 1.0
    }

    /// The part of a rectangle that is in view, if any.
    pub fn cut(&self, rect: &Rect, to_pixels: &Affine) -> Option<Rect> {
        if self.visible.encloses(&rect.through(to_pixels)) {
            return Some(*rect);
        }
        let visible = self.visible.through(&to_pixels.inverse());
        rect.overlaps(&visible).then(|| rect.intersection(&visible))
    }

    /// The offset of a textured quad, in physical pixels. With it, a pixel whose centre is on the
    /// edge between two texels takes the first texel, as it does for tiles.
    pub fn bias(is_filtered: bool) -> DVec2 {
        DVec2::repeat(if is_filtered { 0.0 } else { 1.0 / 128.0 })
    }

    /// Paints a part of a template's picture. `part` is in the coordinates that `to_pixels` maps.
    pub fn picture(
        &mut self,
        kind: QuadKind,
        template: u32,
        part: Rect,
        to_pixels: &Affine,
        color: u32,
        form: [[f32; 4]; 2],
    ) {
        let Some(part) = self.cut(&part, to_pixels) else { return };
        let is_filtered = form[0][2] > 0.0;
        let bias = Self::bias(is_filtered);
        if is_filtered {
            self.needs |= Needs::FILTERING;
        }
        self.piece(
            kind,
            template,
            part.corners().map(|at| [to_pixels.apply(at) + bias, at]),
            color,
            form,
        );
    }

    /// Paints an [`SdfQuad`]. Each corner is a position in physical pixels, and the matching point
    /// in the quad's own coordinates. Returns false if the quad is culled, or has a number too
    /// large to draw.
    pub fn piece(
        &mut self,
        kind: QuadKind,
        template: u32,
        corners: [[DVec2; 2]; 4],
        color: u32,
        form: [[f32; 4]; 2],
    ) -> bool {
        let piece = SdfQuad { corners: corners.map(|corner| corner.map(math::to_f32)), form };
        let is_sane =
            bytemuck::cast::<_, [f32; 24]>(piece).iter().all(|number| number.abs() < MAX_MAGNITUDE);
        let is_painted = is_sane && self.admit(corners.map(|[at, _]| at));
        if is_painted {
            let address = self.assets.draw_data.add(bytemuck::cast_slice(&[piece]));
            self.quads.push(ShapeQuad::piece(
                kind,
                address,
                template,
                [color, self.gradient_word(address)],
            ));
        }
        is_painted
    }

    /// Paints a [polygon](super::polygon). Each quad is the indices of four vertices.
    pub fn triangles(
        &mut self,
        vertices: &[DVec2],
        quads: impl Iterator<Item = [usize; 4]>,
        color: Color,
    ) {
        if !vertices.iter().all(|vertex| vertex.iter().all(|at| at.abs() < MAX_MAGNITUDE.into())) {
            return;
        }
        let address = self.assets.draw_data.end();
        let count_before = self.quads.len();
        for quad in quads {
            if self.admit(quad.map(|index| vertices[index])) {
                self.quads.push(ShapeQuad::triangles(address, quad));
            }
        }
        if self.quads.len() > count_before {
            let header = [self.color(color), self.gradient_word(address), 0, 0];
            self.assets.draw_data.add(&[header]);
            for pair in vertices.as_chunks::<2>().0 {
                self.assets.draw_data.add(&[bytemuck::cast(pair.map(math::to_f32))]);
            }
        }
    }

    /// Whether a quad other than a blit is in view. If so, its bounds are recorded, and the caller
    /// must add the quad.
    fn admit(&mut self, corners: [DVec2; 4]) -> bool {
        self.pieces_tried += 1;
        let bounds = Rect::bounding(corners);
        let is_in_view = bounds.overlaps(&self.visible);
        if is_in_view {
            self.needs |= Needs::SDF_QUADS;
            if let Some(all) = &mut self.bounds {
                all.push(bounds);
            }
        }
        is_in_view
    }

    fn gradient_word(&self, address: u32) -> u32 {
        self.gradient.map_or(0, |gradient| gradient.word(address))
    }
}
