//! The shaders that draw grids: a pipeline for each [`Method`](super::method::Method) of drawing.
//!
//! Points are in layer pixels. Points and cells count from the vertices' origin, which is the foot
//! of a cell in view.

use super::data::lattice::{CellSteps, Lattice, Orientation};
use super::vertex::CellVertex;
use crate::base::math;
use crate::gpu::{Features, Pipeline, UniformBlock, VertexLayout, glsl, layer_fragment, uniforms};
use crate::layer::shadows::ShadowLight;

/// Each cell has a colour.
pub(super) const FLAT_COLORS: Features = Features::own(0);
/// Cells' colours blend into their neighbours'.
pub(super) const SMOOTH_COLORS: Features = Features::own(1);
/// Some tiles may have translucent pixels. Only the `Painted` filter uses this feature, since it
/// joins opaque tiles more cheaply.
pub(super) const TRANSLUCENT: Features = Features::own(2);

const OWN_FEATURES: &[&str] = &["FLAT_COLORS", "SMOOTH_COLORS", "TRANSLUCENT"];
const EVERYTHING: Features = Features::all([
    FLAT_COLORS,
    SMOOTH_COLORS,
    Features::ANY_LAYER,
    Features::SILHOUETTE,
    Features::RECEIVES_SHADOWS,
    Features::MULTI_PAGE,
]);
/// There is no specialisation for `Smooth`, since a grid is smoothed as a whole, on a canvas.
const SPECIALIZATIONS: Features =
    Features::all([Features::PAINTED, Features::BACKDROP, Features::CUSTOM]);

uniforms! {
    /// How to find a cell in a texture that has a texel for each.
    struct CellWindow {
        /// The texel of the cell at the origin.
        origin: [f32; 2],
        /// The first and the last texel that can be read.
        first: [f32; 2],
        last: [f32; 2],
        /// The texel at which a repeating grid's period starts.
        wrap_start: [f32; 2],
        /// The length of that period in cells, and its reciprocal. Both are 0 on an axis that does
        /// not wrap.
        periods: [f32; 2],
        frequencies: [f32; 2],
    }

    /// [`CellSteps`], as a shader takes them.
    struct Steps {
        to_foot: [[f32; 2]; 2],
        from_foot: [[f32; 2]; 2],
        to_cell: [[f32; 2]; 2],
        bias: f32,
        center: [f32; 2],
        reach: f32,
        /// 1 for true, or 0 for false.
        is_checkered: f32,
    }

    /// The sides of a cell that face the viewer: a level side, if there is one, and a side that
    /// slopes back from each of its ends.
    struct CellFront {
        /// The middle of the level side, from the cell's foot.
        middle: [f32; 2],
        /// How far from `middle` the level side reaches in x, and how far the sloping sides reach.
        level_reach: f32,
        reach: f32,
        slope: f32,
        /// The y of the cell's far corner or side, from its foot.
        back: f32,
    }

    struct NearUniforms {
        /// The low 16 bits of the column and the row of the cell at the origin. Both are even.
        first_cell: [f32; 2],
        /// The step to the next column, and to the next row.
        basis: [[f32; 2]; 2],
        /// The extra shift of an odd column, and of an odd row.
        zigzag: [[f32; 2]; 2],
        color_window: CellWindow,
        steps: Steps,
        shadow_light: ShadowLight,
        front: CellFront,
        /// For the `Painted` filter: the width, in screen pixels, over which tiles fade into each
        /// other.
        edge_pixels: f32,
    }

    struct TileLookupUniforms {
        /// Left, top, right and bottom of the quad.
        rect: [f32; 4],
        cell_window: CellWindow,
        color_window: CellWindow,
        /// The lattice's steps, which increase in drawing order.
        steps: Steps,
        /// From a point to the last cell that could cover it, in steps.
        to_last_candidate: [f32; 2],
        /// How many cells to test on each axis.
        candidates: [f32; 2],
        /// The top and bottom of any tile that is not lifted, from its foot.
        tile_top: f32,
        tile_bottom: f32,
        /// The size of a screen pixel, if each samples a random point within itself, or else 0.
        jitter_size: [f32; 2],
        /// Where the origin is in the pattern of those points, which repeats after 1024 pixels.
        jitter_phase: [f32; 2],
        shadow_light: ShadowLight,
    }

    struct MipColorsUniforms {
        /// Left, top, right and bottom of the quad.
        rect: [f32; 4],
        cell_window: CellWindow,
        cells_per_pixel: [f32; 2],
        /// The reciprocal of the texture's size.
        texel_size: [f32; 2],
        mip_level: f32,
    }
}

pub(super) static NEAR: Pipeline = Pipeline {
    name: "grid",
    vertex: glsl!(
        "common/mip_levels.glsl",
        "common/templates.glsl",
        "common/silhouette.glsl",
        "common/project.vert",
        "common/feet.vert",
        "common/quad.vert",
        "grid/cells.glsl",
        "grid/colors.glsl",
        "grid/near.vert",
    ),
    fragment: layer_fragment!(
        "common/atlas.frag",
        "common/quad.frag",
        "common/quad_sprite.frag",
        "grid/cells.glsl",
        "grid/colors.glsl",
        "grid/near.frag"
    ),
    vertex_layout: CellVertex::LAYOUT,
    uniforms: NearUniforms::LAYOUT,
    own_features: OWN_FEATURES,
    variants: &[
        Features::NONE,
        Features::all([FLAT_COLORS, TRANSLUCENT]),
        Features::all([Features::TINT, Features::LIGHT, TRANSLUCENT]),
        Features::all([EVERYTHING, Features::COARSE, TRANSLUCENT]),
    ],
    specializations: SPECIALIZATIONS,
};

pub(super) static TILE_LOOKUP: Pipeline = Pipeline {
    name: "far grid",
    vertex: glsl!("common/project.vert", "grid/far.vert"),
    fragment: layer_fragment!(
        "common/templates.glsl",
        "common/silhouette.glsl",
        "common/atlas.frag",
        "grid/cells.glsl",
        "grid/colors.glsl",
        "grid/tile_lookup.frag",
    ),
    vertex_layout: VertexLayout::NONE,
    uniforms: TileLookupUniforms::LAYOUT,
    own_features: OWN_FEATURES,
    variants: &[Features::NONE, EVERYTHING],
    specializations: SPECIALIZATIONS,
};

pub(super) static MIP_COLORS: Pipeline = Pipeline {
    name: "averaged grid",
    vertex: glsl!("common/project.vert", "grid/far.vert"),
    fragment: layer_fragment!("grid/cells.glsl", "grid/mip_colors.frag"),
    vertex_layout: VertexLayout::NONE,
    uniforms: MipColorsUniforms::LAYOUT,
    own_features: &[],
    variants: &[Features::NONE, Features::ANY_LAYER],
    specializations: Features::all([Features::PAINTED, Features::BACKDROP]),
};

impl CellFront {
    pub fn of(lattice: &Lattice) -> Self {
        let outline = lattice.outline;
        let [width, height] = math::components(outline.size());
        // The length of the level side, and how far back the sloping sides go.
        let [level, depth] = match (lattice.orientation, lattice.orientation.stagger()) {
            (Orientation::Isometric, _) => [0.0, height / 2.0],
            (_, Some((stagger, side))) if stagger.axis() == 0 => [side, height / 2.0],
            (_, Some((_, side))) => [0.0, (height - side) / 2.0],
            _ => [width, 0.0],
        };
        Self {
            middle: [outline.center().x as f32, outline.max.y as f32],
            level_reach: (level.min(width) / 2.0) as f32,
            reach: (width / 2.0) as f32,
            back: outline.min.y as f32,
            slope: (2.0 * depth / (width - level).max(1.0)) as f32,
        }
    }
}

impl From<CellSteps> for Steps {
    fn from(steps: CellSteps) -> Self {
        Self {
            to_foot: math::columns(steps.unit),
            from_foot: math::columns(steps.unit.try_inverse().unwrap_or_default()),
            to_cell: math::columns(steps.to_cell),
            bias: steps.bias as f32,
            center: math::to_f32(steps.center),
            reach: steps.reach as f32,
            is_checkered: u8::from(steps.is_checkered).into(),
        }
    }
}
