//! The interface through which the outline reads a layer's walls.

use super::solids::Solids;
use crate::base::Rect;
use crate::base::math::Affine;

/// A kind of layer that can block light. A layer has one or more *parts*, whose changes are tracked
/// separately. Rectangles are in layer pixels.
pub(crate) trait LightBlocker {
    /// The version of a part's walls, or `None` if `part` is past the last part.
    fn version(&self, part: usize) -> Option<WallsVersion>;

    /// A bounding box of all of a part's walls.
    fn bounds(&self, part: usize) -> Rect;

    /// Calls `tell` with rectangles that cover every edit since a revision. Returns `None` if those
    /// edits are not known.
    fn edits_since(&self, part: usize, revision: u64, tell: &mut dyn FnMut(Rect)) -> Option<()>;

    /// Whether a wall may be in an area. False means that none is. A large empty area must take no
    /// longer to test than a small one.
    fn may_have_walls(&self, part: usize, area: &Rect) -> bool;

    /// Adds the walls in an area to `solids`, and perhaps some near it. Returns the number of cells
    /// visited.
    fn add_solids(&self, part: usize, area: &Rect, to_world: &Affine, solids: &mut Solids) -> u64;
}

#[derive(Clone, Copy)]
pub(crate) struct WallsVersion {
    /// The part's unique identifier.
    pub identity: u64,
    /// A hash of the settings whose change could move any of its walls.
    pub layout: u64,
    /// A counter of edits to the part.
    pub revision: u64,
}
