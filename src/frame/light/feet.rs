//! Lights upright things, such as trees and characters, with the light that falls at their feet.
//!
//! The light map holds the light on the ground. Each fragment of an upright quad knows its *rise*,
//! which is its height above the quad's foot, and samples the map that much further down. A visible
//! quad's foot may be below the view. So the map extends past the view by the *fall*, which is the
//! greatest distance from any fragment to its foot.
//!
//! For example, a tree 48 pixels tall stands with its foot 10 pixels below the view. Its top has a
//! rise of 48, and reads the map 10 pixels below the view.
//!
//! A sprite's foot is the ground under its lowest visible pixel. A tile's foot is the front of its
//! cell.
//!
//! When normal maps are in view, sampling at the foot would shade a quad with the ground's normals.
//! So the [normals pass](super::normals) also records each pixel's rise. The lamps are then
//! evaluated at that pixel's foot, and every fragment samples its own texel of the light map.

use nalgebra_glm::DVec2;

use crate::frame::schedule::{Schedule, Step};
use crate::gpu::LayerDraws;

/// Returns the fall in pixels of the camera's viewport, with its length capped at `longest`. The
/// layers must have emitted their calls.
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
