use nalgebra_glm::DVec2;

use super::CharactersLayer;
use crate::base::Rect;
use crate::layer::LayerView;

/// One layer of characters in one view.
pub(super) struct CharactersView<'a> {
    pub layer: &'a CharactersLayer,
    pub view: &'a LayerView,
    /// The layer point that vertices count from.
    pub origin: DVec2,
    pub visible: Rect,
}
