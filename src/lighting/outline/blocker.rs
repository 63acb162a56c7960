//! What the outline asks of a layer that has walls.

use super::solids::Solids;
use crate::base::Rect;
use crate::base::math::Affine;

/// The capability of a kind of layer to stop light. Each of its parts is followed by itself. Boxes are in the layer's
/// pixels.
pub(crate) trait LightBlocker {
    /// `None` once there are no more parts.
    fn version(&self, part: usize) -> Option<WallsVersion>;

    /// A box around all of a part's walls.
    fn bounds(&self, part: usize) -> Rect;

    /// Tells of boxes around all that has been edited since a revision, or returns `None` if it cannot.
    fn edits_since(&self, part: usize, revision: u64, tell: &mut dyn FnMut(Rect)) -> Option<()>;

    /// False only if no wall is in a box. It takes no longer for a large one that is empty.
    fn may_have_walls(&self, part: usize, area: &Rect) -> bool;

    /// Adds at least the walls in a box, and returns how many cells it has looked at.
    fn add_solids(&self, part: usize, area: &Rect, to_world: &Affine, solids: &mut Solids) -> u64;
}

#[derive(Clone, Copy)]
pub(crate) struct WallsVersion {
    /// The number that the part is known by.
    pub identity: u64,
    /// A hash of the settings whose change could move any of its walls.
    pub layout: u64,
    /// It counts edits.
    pub revision: u64,
}
