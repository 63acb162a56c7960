//! Draws a grid from far away as one quad, over a texture that has a texel for each cell.
//! `shaders/grid/tile_lookup.frag` or `mip_colors.frag` does the rest.

use nalgebra_glm::DVec2;

use super::means::TileMeanColors;
use crate::base::math::{self, Affine};
use crate::base::{Area, Rect, Result};
use crate::gpu::atlas::Mipmaps;
use crate::gpu::{Filter, TextureId};
use crate::layer::LayerView;
use crate::layer::grid::cell_texture::{
    CellTextureWriter, CellTextures, CoveredCells, TexelKind, Texels,
};
use crate::layer::grid::data::cells::{CHUNK_CELLS, SIDE};
use crate::layer::grid::data::lattice::CellSteps;
use crate::layer::grid::data::plane::Plane;
use crate::layer::grid::near::slot::CellSource;
use crate::layer::grid::pipeline::{MipColorsUniforms, TileLookupUniforms};
use crate::layer::grid::vertex::CellContent;
use crate::layer::grid::view::GridView;

/// The cells whose tiles could cover a point, counted back from the one that is drawn last.
pub(crate) struct Candidates {
    steps: CellSteps,
    /// The offset from the point to the cell that is drawn last, in steps.
    to_last: DVec2,
    count: DVec2,
}

/// The part of a grid that one far view needs.
pub(crate) struct FarView<'a> {
    grid_view: &'a GridView<'a>,
    view: &'a LayerView,
    pub cells: Area,
    /// The cell at the vertices' origin. Both coordinates are even.
    pub origin: [i64; 2],
}

impl Candidates {
    pub fn new(grid_view: &GridView<'_>) -> Self {
        let mut steps = grid_view.plane.lattice.steps();
        let signs = grid_view.plane.backwards.map(|backwards| if backwards { -1.0 } else { 1.0 });
        let order = math::diagonal(signs.into());
        steps.unit *= order;
        steps.to_cell *= order;
        // A foot between two pixels is drawn on the later one.
        let rounding = steps.unit.diagonal().map(|length| length.fract().abs());
        let reach = Rect::new(grid_view.reach.min, grid_view.reach.max + rounding);
        let to_steps = steps.unit.try_inverse().unwrap_or_default();
        let range = Rect::bounding(reach.corners().map(|corner| to_steps * -corner));
        let mut count = range.size().map(|length| (length - 1e-9).ceil());
        if steps.is_checkered {
            count.x = (count.x / 2.0).ceil();
        }
        Self { steps, to_last: range.max, count }
    }

    pub fn total(&self) -> f64 {
        self.count.product()
    }
}

impl<'a> FarView<'a> {
    pub fn new(grid_view: &'a GridView<'a>, view: &'a LayerView) -> Option<Self> {
        let plane = &grid_view.plane;
        let needed = grid_view.in_view.intersection(&plane.extent());
        let middle = (!needed.is_empty()).then(|| needed.nearest(grid_view.in_view.middle()))?;
        let origin = plane.cells_over(&Area::single(middle)).min.map(|at| at & !1);
        Some(Self { grid_view, view, cells: plane.cells_over(&needed), origin })
    }

    /// Updates the texture of cells for the tile lookup. Returns the texture, and all uniforms
    /// except those for colours and shadows.
    pub fn look_up(
        &self,
        jitters: bool,
        source: &mut CellSource<'_>,
        cell_textures: &mut CellTextures,
        writer: &mut CellTextureWriter<'_>,
    ) -> Result<(TextureId, TileLookupUniforms)> {
        source.templates.reload(&source.plane.cells.palette, source.assets);
        let CoveredCells { texture, window, .. } =
            cell_textures.cover(&self.cells.grown(2), self.origin, source, writer)?;
        let Candidates { steps, to_last, count } = Candidates::new(self.grid_view);
        let origin = self.grid_view.plane.lattice.foot(self.origin) + self.grid_view.periods;
        let pixel = self.view.scale.map(|scale| 1.0 / scale.abs());
        let phase = origin.zip_map(&pixel, |at, size| at.rem_euclid(1024.0 * size));
        let reach = self.grid_view.plane.level_reach();
        let uniforms = TileLookupUniforms {
            rect: self.rect(),
            cell_window: window,
            steps: steps.into(),
            to_last_candidate: math::to_f32(to_last),
            candidates: math::to_f32(count),
            tile_top: reach.min.y as f32,
            tile_bottom: reach.max.y as f32,
            jitter_size: if jitters { math::to_f32(pixel) } else { [0.0; 2] },
            jitter_phase: math::to_f32(phase),
            ..TileLookupUniforms::default()
        };
        Ok((texture, uniforms))
    }

    pub fn average(
        &self,
        means: &mut TileMeanColors,
        cell_textures: &mut CellTextures,
        writer: &mut CellTextureWriter<'_>,
    ) -> Result<(TextureId, MipColorsUniforms)> {
        if means.update(&self.grid_view.plane.cells.palette) {
            cell_textures.forget();
        }
        let CoveredCells { texture, size, mut window } =
            cell_textures.cover(&self.cells.grown(SIDE), self.origin, means, writer)?;
        // One texel of the coarsest mip level covers a whole chunk.
        let inset = (SIDE - 1) as f32 / 2.0;
        window.first = window.first.map(|at| at + inset);
        window.last = window.last.map(|at| at - inset);
        let cell_size = self.grid_view.plane.lattice.box_size;
        let on_screen = cell_size.component_mul(&self.view.scale).abs();
        let mip_level = match self.view.filter {
            Filter::Painted => Mipmaps::level_for(on_screen.min().recip()).min(SIDE.ilog2()) as f32,
            _ => mip_level(on_screen.product()),
        };
        let uniforms = MipColorsUniforms {
            rect: self.rect(),
            cell_window: window,
            cells_per_pixel: math::to_f32(cell_size).map(f32::recip),
            texel_size: size.map(f32::recip),
            mip_level,
        };
        Ok((texture, uniforms))
    }

    /// The quad's left, top, right and bottom, from the vertices' origin: a box around the tiles in
    /// view.
    fn rect(&self) -> [f32; 4] {
        let GridView { plane, visible, reach, .. } = self.grid_view;
        let mut rect = *visible;
        if plane.cells.blank == 0 {
            let Area { min, max } = self.cells.intersection(&plane.unfolded(&plane.cells.extent));
            let lattice = plane.lattice;
            let cells = Rect::new(min.map(|at| at as f64), max.map(|at| at as f64));
            let feet = cells.through(&Affine { linear: lattice.basis, shift: lattice.first_foot });
            // The edge of a mipmapped texture fades out over one more pixel.
            let fade = self.view.scale.map(|scale| 1.0 / scale.abs());
            let slack = fade + lattice.zigzag.abs().column_sum();
            let painted = Rect::new(feet.min + reach.min, feet.max + reach.max).grown(slack);
            rect = rect.intersection(&painted);
        }
        let Rect { min, max } = rect.moved(-plane.lattice.foot(self.origin));
        bytemuck::cast([min, max.sup(&min)].map(math::to_f32))
    }
}

/// The mip level at which to sample a texture whose texels each cover `texel_area` screen pixels.
fn mip_level(texel_area: f64) -> f32 {
    // Two filtered levels are blurrier than a pixel's footprint, so take half a level off.
    let level = (-texel_area.log2() / 2.0 - 0.5).max(0.0) as f32;
    // Levels are blended over only the middle half of each interval. Elsewhere one level is read.
    level.floor() + (2.0 * level.fract() - 0.5).clamp(0.0, 1.0)
}

impl Texels for CellSource<'_> {
    const KIND: TexelKind = TexelKind::Contents;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]) {
        *out = plane.read_chunk(chunk);
        for texel in out.iter_mut() {
            *texel =
                self.templates.get(*texel, &plane.cells.palette, self.assets, || true).template;
        }
        if !plane.is_level() {
            for (texel, lift) in out.iter_mut().zip(plane.read_lifts(chunk)) {
                *texel = CellContent::new(*texel, lift).0;
            }
        }
    }
}
