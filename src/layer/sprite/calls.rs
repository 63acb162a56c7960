//! Adds a layer's draw call, with the bounding boxes that its link or its blend mode needs.

use nalgebra_glm::DVec2;

use crate::base::Rect;
use crate::gpu::{DrawCall, Runs};
use crate::layer::DrawInput;

/// Adds `call` to `calls`. If the material reads the backdrop, the call is split into runs of quads
/// that do not overlap.
///
/// `bounds` gives each quad's bounding box, relative to the layer point `origin`. It is read only
/// for that split, or if the link [wants bounds](crate::layer::Link::wants_bounds). `runs` is
/// scratch memory.
#[inline]
pub(crate) fn add_call(
    call: &DrawCall,
    bounds: impl Iterator<Item = Rect> + Clone,
    origin: DVec2,
    DrawInput { view, material, link, .. }: &DrawInput<'_>,
    runs: &mut Runs,
    calls: &mut Vec<DrawCall>,
    run_bounds: &mut Vec<Rect>,
) {
    if link.is_some_and(|link| link.wants_bounds) {
        let on_target = |bounds: Rect| view.pixels_touched(&bounds, origin);
        run_bounds.extend(bounds.clone().map(on_target));
    }
    if material.reads_backdrop() {
        runs.clear();
        bounds.for_each(|bounds| runs.push(bounds));
        calls.extend(runs.iter().map(|(quads, bounds)| call.part(quads, bounds)));
    } else {
        calls.push(*call);
    }
}
