//! Lights what stands up from the ground as at its foot.
//!
//! The light map holds the light on the ground. A fragment of an upright quad knows its *rise*, which is how far it is above
//! its foot, and reads the map that much further down. The feet of what is in view may be below the
//! view, so the map goes on past it by the *fall*: the longest way from any fragment to its foot.
//!
//! For example, a tree 48 pixels tall stands with its foot 10 pixels below the view. Its top has a rise of 48, and reads the
//! map 10 pixels below the view.
//!
//! A sprite's foot is the ground under the bottom of its paint. A tile's is the front of its cell.
//!
//! With normals in view, reading the map at a foot would give a quad the ground's relief. So the [normals](super::normals)
//! then also note each pixel's rise, the lamps are worked out at that pixel's foot, and every fragment reads its own
//! texel.

use nalgebra_glm::DVec2;

use crate::frame::schedule::{Schedule, Step};
use crate::gpu::LayerDraws;

/// The fall of a draw whose layers have emitted their calls, in the camera's picture. It is at most `longest`.
pub(in crate::frame) fn fall_of(
    schedule: &Schedule,
    all_draws: &[LayerDraws],
    longest: f64,
) -> DVec2 {
    let mut fall = DVec2::zeros();
    for group in schedule.steps.iter().filter_map(Step::layers) {
        for index in group.layers.clone() {
            let tallest = all_draws[schedule.plans[index].draws.0].tallest;
            if tallest > 0.0 {
                // The light is taken from a little in front of the foot.
                let own =
                    group.down(&schedule.stack.layers[index].view) * (tallest.min(1e12) + 1.0);
                fall = if own.norm() > fall.norm() { own } else { fall };
            }
        }
    }
    fall.cap_magnitude(longest)
}
