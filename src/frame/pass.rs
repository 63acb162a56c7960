use std::ops::Range;

use super::{InputsId, TargetId};
use crate::base::math::Affine;
use crate::gpu::atlas::TextureId;
use crate::gpu::{Blending, DrawsId, LayerDraws, Projection};
use crate::layer::LayerView;

/// One step of a frame: something done to a rectangle of one target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pass {
    pub target: Target,
    /// Left, bottom, width and height, as OpenGL counts them.
    pub viewport: [i32; 4],
    pub command: Command,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// The framebuffer that the host has bound, within the host's scissor.
    Host,
    Pooled(TargetId),
    /// A game's own. Like an image's, its first row is the top one.
    Texture(TextureId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// Makes all of the target transparent.
    Clear,
    /// Paints the viewport with a premultiplied colour.
    Fill {
        color: [f32; 4],
        blending: Blending,
    },
    Draw(DrawRange),
    /// Paints the viewport with a premultiplied colour, through a mask that is blurred along one
    /// axis.
    Blur {
        mask: TargetId,
        /// From a pixel of the target to its texel of the mask.
        offset: [f32; 2],
        axis: usize,
        radius: f32,
        color: [f32; 4],
        blending: Blending,
        /// Only its light counts.
        shading: Option<InputsId>,
    },
    /// Adds the light of some records among the styles.
    Lamps {
        kind: LampKind,
        address: u32,
        count: u32,
        /// A target that lies on this one, with the way that each pixel faces.
        normals: Option<TargetId>,
    },
    /// Lays one target on another.
    Composite {
        source: TargetId,
        /// From a point of the target to one of the source.
        mapping: Affine,
        composite: Composite,
        backdrop: Option<TargetId>,
    },
    /// Paints the viewport with what a kernel makes of another target.
    Filter {
        source: TargetId,
        /// How much of the source holds a picture. Past that, a kernel finds the edge again.
        size: [u32; 2],
        /// From a point of the target to one of the source.
        mapping: Affine,
        kernel: Kernel,
        blending: Blending,
    },
    /// Copies the host's pixels in the viewport to the same place in the target. Only a copy to the
    /// same place can resolve multisampling.
    CopyHost,
}

/// Lamps that one program can draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LampKind {
    pub is_cone: bool,
    pub has_picture: bool,
    pub has_shadows: bool,
    /// Its falloff is 2, which needs no `pow`. That saves a third of a lamp's time in software.
    pub is_quadratic: bool,
}

/// What `shaders/filter.frag` does for each pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kernel {
    Copy,
    /// The mean of four texels, of each as much as is brighter than a threshold.
    Halve {
        threshold: f32,
    },
    Blur {
        axis: usize,
        radius: f32,
    },
    /// A copy that covers as much as it lights.
    Glow {
        strength: f32,
    },
    Grade {
        gain: [f32; 3],
        contrast: f32,
        saturation: f32,
        table: Option<TextureId>,
    },
    Custom(InputsId),
}

/// How a target is laid down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Composite {
    pub blending: Blending,
    /// Premultiplied.
    pub tint: [f32; 4],
    /// Only the points that this takes to the unit square are painted.
    pub clip: Option<Affine>,
    /// Each pixel takes the mean of what it covers, rather than the texel at its centre.
    pub is_smooth: bool,
}

/// Some of a mesh's batches.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawRange {
    pub draws: DrawsId,
    pub batches: Range<usize>,
    /// Their other quads are left out.
    pub quads: Range<u32>,
    pub projection: Projection,
    /// A copy of the target, for a material that reads the backdrop.
    pub backdrop: Option<TargetId>,
    pub shade: Option<ShadowMask>,
    pub shading: Option<InputsId>,
}

/// Shadows for a floor to take on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShadowMask {
    /// It has them as they would lie on level ground.
    pub mask: TargetId,
    /// From a pixel of the target to its texel of the mask, and further for each pixel of lift.
    pub offsets: [[f32; 2]; 2],
    /// Premultiplied.
    pub color: [f32; 4],
}

impl LampKind {
    pub const COUNT: usize = 16;

    pub fn from_index(index: usize) -> Self {
        let [is_cone, has_picture, has_shadows, is_quadratic] =
            [1, 2, 4, 8].map(|bit| index & bit != 0);
        Self { is_cone, has_picture, has_shadows, is_quadratic }
    }

    pub fn index(self) -> usize {
        usize::from(self.is_cone)
            | usize::from(self.has_picture) << 1
            | usize::from(self.has_shadows) << 2
            | usize::from(self.is_quadratic) << 3
    }
}

impl Composite {
    pub fn plain(blending: Blending) -> Self {
        Self { blending, tint: [1.0; 4], clip: None, is_smooth: false }
    }
}

impl DrawRange {
    /// All of a mesh but its silhouettes.
    #[inline]
    pub(super) fn of(draws: &LayerDraws, view: &LayerView) -> Self {
        Self {
            draws: draws.id,
            batches: usize::from(draws.shadows.is_some())..draws.batches.len(),
            quads: 0..u32::MAX,
            projection: view.projection(draws.origin),
            backdrop: None,
            shade: None,
            shading: None,
        }
    }
}
