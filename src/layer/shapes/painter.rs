//! Writes the quads of one layer for one view.

use nalgebra_glm::DVec2;

use super::quad::{Needs, PieceGradient, QuadKind, SdfQuad, ShapeQuad};
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};
use crate::gpu::{Filter, GpuAssets, Trim};
use crate::layer::LayerView;

/// The square of a larger number would overflow in a shader.
const LARGEST: f32 = 1e18;

/// Points are in physical pixels along the layer's axes, from the view's pivot.
pub(super) struct Painter<'a> {
    pub assets: &'a mut GpuAssets,
    pub quads: &'a mut Vec<ShapeQuad>,
    /// The box around each quad, if the layer's blend mode needs that.
    pub bounds: Option<&'a mut Vec<Rect>>,
    /// What is in view, and a little more.
    pub visible: Rect,
    pub filter: Filter,
    /// That of panels' templates.
    pub trim: Trim,
    /// Whether the layer is translucent.
    pub is_faded: bool,
    /// Whether the layer paints over what is behind it, and whether it hides that at all, which one that adds does not.
    pub paints_over: bool,
    pub covers: bool,
    /// Those of what is being painted.
    pub opacity: f64,
    pub gradient: Option<PieceGradient>,
    /// What the quads so far need.
    pub needs: Needs,
    /// How many pieces it has been given, in view or not.
    pub pieces_tried: usize,
    /// Whether any panel has an emission map.
    pub has_emission_map: bool,
}

/// The side of one of the screen's pixels, in the layer's.
pub(super) fn screen_pixel(view: &LayerView) -> f64 {
    (view.supersampling / view.scale.product().abs()).sqrt()
}

impl Painter<'_> {
    /// As a quad has it.
    #[inline]
    pub fn color(&self, color: Color) -> u32 {
        Self::pack(color, self.opacity)
    }

    #[inline]
    pub fn pack(color: Color, opacity: f64) -> u32 {
        if color.a == 255 && opacity >= 1.0 {
            return u32::from_le_bytes(color.bytes());
        }
        u32::from_le_bytes(color.premultiplied(opacity).map(|it| (it * 255.0 + 0.5) as u8))
    }

    /// Whether painting an opaque colour twice looks as painting it once does.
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

    /// How far a picture's quad is moved. As for tiles, a pixel whose centre is on an edge between texels takes the first.
    pub fn bias(is_filtered: bool) -> DVec2 {
        DVec2::repeat(if is_filtered { 0.0 } else { 1.0 / 128.0 })
    }

    /// Shows a part of a template's picture.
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

    /// Each corner is where it lies, and which of the piece's own points is there. Returns whether it was painted.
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
            bytemuck::cast::<_, [f32; 24]>(piece).iter().all(|number| number.abs() < LARGEST);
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
        if !vertices.iter().all(|vertex| vertex.iter().all(|at| at.abs() < LARGEST.into())) {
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

    /// Whether a quad that is no blit is in view. If so, it must be added.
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
