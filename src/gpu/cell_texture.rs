//! What shaders need to know of a grid's textures, which have a texel for each cell.
//! `shaders/cells.glsl` reads them.

use nalgebra_glm::{DMat2, DVec2};

use crate::base::math;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TexelKind {
    /// With straight alpha.
    Colors,
    /// [`CellContent`](super::CellContent)s.
    Contents,
    /// What a cell comes to as one premultiplied colour.
    MipColors,
    /// No grid's, but a [`QuadTable`](super::QuadTable), with four numbers to a texel.
    Marks,
}

/// Texels for one mip level of a cell texture.
pub(crate) struct TexelRows<'a> {
    pub level: u32,
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub texels: &'a [u32],
}

/// One of a mesh's cell textures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellWindow {
    pub texture: usize,
    pub size: [f32; 2],
    /// The texel of the cell at the mesh's origin.
    pub origin: [f32; 2],
    /// The first and the last texel that can be read.
    pub filled: [[f32; 2]; 2],
    /// Where a repeating grid's one period starts, and its length. That is 0 on an axis that is held
    /// in full.
    pub wrap_start: [f32; 2],
    pub periods: [f32; 2],
}

/// A lattice as a shader walks it. A cell's foot is at `unit * step`, from the mesh's origin, and
/// the cell is `floor(to_cell * step + bias)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellSteps {
    pub unit: DMat2,
    pub to_cell: DMat2,
    pub bias: f64,
    /// Only steps whose coordinates have an even sum are cells.
    pub is_checkered: bool,
    /// The middle of a cell, from its foot.
    pub center: DVec2,
    /// How far a cell reaches towards the middle of a neighbour, as a share of the way.
    pub reach: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Coloring {
    pub window: CellWindow,
    /// If colours are smooth.
    pub steps: Option<CellSteps>,
}

/// A whole grid as one quad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FarQuad {
    /// Left, top, right and bottom, from the mesh's origin.
    pub rect: [f32; 4],
    pub window: CellWindow,
    pub method: FarMethod,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FarMethod {
    TileLookup {
        /// They grow in the order that cells are drawn.
        steps: CellSteps,
        /// From a point to the last cell that could cover it, in steps.
        to_last: [f32; 2],
        /// How many cells to try on each axis.
        count: [f32; 2],
        /// The top and bottom of any tile that is not lifted, from its foot.
        heights: [f32; 2],
        /// If pixels look at random points: the mesh's origin within a pattern that repeats after 1024
        /// pixels, and a pixel's size. Both are in the layer's pixels.
        jitter: Option<[[f32; 2]; 2]>,
    },
    MipColors {
        cell_size: [f32; 2],
        level: f32,
    },
}

impl TexelKind {
    /// How many mip levels it has. The last of `MipColors` has a texel for each chunk.
    pub fn levels(self) -> u32 {
        if self == Self::MipColors { 6 } else { 1 }
    }
}

impl CellWindow {
    pub fn uniform(&self) -> [f32; 12] {
        let Self { origin, filled: [first, last], wrap_start, periods, .. } = *self;
        let frequencies = periods.map(|period| if period > 0.0 { period.recip() } else { 0.0 });
        bytemuck::cast([first, last, origin, wrap_start, periods, frequencies])
    }
}

impl FarQuad {
    pub fn uniform(&self) -> [f32; 12] {
        bytemuck::cast(match self.method {
            FarMethod::TileLookup { to_last, count, heights, jitter, .. } => {
                let [phase, pixel] = jitter.unwrap_or_default();
                [to_last, count, phase, pixel, heights, [0.0; 2]]
            }
            FarMethod::MipColors { cell_size, .. } => {
                let [cell, texel] = [cell_size, self.window.size].map(|it| it.map(f32::recip));
                [cell, texel, [0.0; 2], [0.0; 2], [0.0; 2], [0.0; 2]]
            }
        })
    }
}

impl CellSteps {
    pub fn uniform(&self) -> [f32; 20] {
        let inverse = self.unit.try_inverse().unwrap_or_default();
        let [x, y] = math::to_f32(self.center);
        let [unit, inverse, to_cell] = [self.unit, inverse, self.to_cell].map(math::columns);
        let flags = [self.bias as f32, u8::from(self.is_checkered).into(), 0.0, 0.0];
        bytemuck::cast([unit, inverse, to_cell, [x, y, self.reach as f32, 0.0], flags])
    }
}
