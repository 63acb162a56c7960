//! What shaders need to know of a grid's textures, which have a texel for each cell.
//! `shaders/cells.glsl` reads them.

use nalgebra_glm::{DMat2, DVec2};

use crate::base::math;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TexelKind {
    Colors,
}

/// One of a mesh's cell textures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellWindow {
    pub texture: usize,
    /// The texel of the cell at the mesh's origin.
    pub origin: [f32; 2],
    /// The first and the last texel that can be read.
    pub filled: [[f32; 2]; 2],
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

impl CellWindow {
    pub fn uniform(&self) -> [f32; 8] {
        bytemuck::cast([self.filled[0], self.filled[1], self.origin, [0.0; 2]])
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
