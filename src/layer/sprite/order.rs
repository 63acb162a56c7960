//! Depths as keys to sort sprites by.

use crate::gpu::DepthRun;

/// Around this number, an `f64` counts in steps of 1/1024.
const ROUNDER: f64 = (3u64 << 41) as f64;

/// The sprite with the greater key is in front. `origin_y` is any whole number near the view. It has no effect on the
/// order, so two sprites never swap places as the camera moves.
#[inline(always)]
pub(crate) fn depth_key(depth: f64, origin_y: f64) -> u64 {
    // The bits of floats of one sign are in the order of their sizes.
    let rounded = depth + (ROUNDER - origin_y);
    if rounded > 0.0 { rounded } else { 0.0 }.to_bits()
}

#[inline]
pub(crate) fn depth_of(key: u64, origin_y: f64) -> f64 {
    f64::from_bits(key) - (ROUNDER - origin_y)
}

/// Adds a run for each sprite, given their keys in order.
pub(crate) fn push_depth_runs(keys: &[u64], origin_y: f64, runs: &mut Vec<DepthRun>) {
    runs.extend(keys.iter().enumerate().map(|(quad, &key)| DepthRun {
        depth: depth_of(key, origin_y),
        quads: quad as u32..quad as u32 + 1,
    }));
}
