//! The steps of a frame, as plain data.

use std::ops::Range;

use super::shader_inputs::InputsId;
use crate::gpu::{DrawsId, LayerDraws, Projection, TargetId, TextureId};
use crate::layer::LayerView;

/// One step of a frame: something done to a rectangle of one target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pass {
    pub target: Target,
    /// Left, bottom, width and height, in OpenGL's window coordinates.
    pub viewport: [i32; 4],
    pub command: Command,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// The framebuffer that the host has bound, within the host's scissor.
    Host,
    Pooled(TargetId),
    /// A game's render texture. Its first row is the top one, as in an image.
    Texture(TextureId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// Fills all of the target with a premultiplied colour.
    Clear([f32; 4]),
    /// Discards the target's contents, so that a tiled GPU need not load them.
    Invalidate,
    Draw(DrawRange),
    /// Copies the viewport's pixels from the same position in another target, and leaves the rest
    /// undefined. Only a copy to the same position can resolve multisampling.
    CopyFrom(Target),
}

/// A range of draw calls, with the state that the planner adds to them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DrawRange {
    /// The layer that owns the calls. If this is `None`, `calls` indexes the [frame's own
    /// calls](super::Frame::calls).
    pub layer: Option<DrawsId>,
    pub calls: Range<usize>,
    /// The calls draw only their quads that are in this range.
    pub quads: Range<u32>,
    pub projection: Projection,
    /// A copy of the target, for a material that reads the backdrop.
    pub backdrop: Option<TargetId>,
    pub inputs: Option<InputsId>,
    /// If this is set, the calls fade the target instead of drawing on it, whatever their
    /// materials' blending.
    pub cut: Option<Cut>,
    /// Whether `Add` and `Screen` leave the target's alpha as it is, so that their light hides
    /// nothing behind the target.
    pub keeps_alpha: bool,
}

/// Uses the alpha of fragments to fade what a target holds: Porter and Duff's *destination in* and
/// *destination out*.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cut {
    KeepInside,
    KeepOutside,
}

impl DrawRange {
    /// All of a layer's calls, except those that draw its silhouettes.
    #[inline]
    pub(super) fn of(draws: &LayerDraws, view: &LayerView, inputs: Option<InputsId>) -> Self {
        Self {
            layer: Some(draws.id),
            calls: draws.silhouette_count()..draws.calls.len(),
            quads: 0..u32::MAX,
            projection: view.projection(draws.origin),
            backdrop: None,
            inputs,
            cut: None,
            keeps_alpha: false,
        }
    }
}
