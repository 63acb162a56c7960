//! Lists the particles in a view in drawing order, for a swarm that cannot be drawn straight from
//! the game's lists.

use nalgebra_glm::DVec2;

use super::fields::{Field, Pose};
use super::scale_range::ScaleRange;
use super::table::SwarmTable;
use super::view::SwarmView;
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::gpu::{DepthRun, ScratchVec, Sorter};
use crate::layer::periods::MAX_COPIES;
use crate::layer::sprite::{Sort, Sprite, drop_to_feet};

/// Working memory for listing one view.
#[derive(Default)]
pub(super) struct Lister {
    keys: ScratchVec<u64>,
    index_sorter: Sorter<u32>,
    copy_sorter: Sorter<Sprite>,
}

impl Lister {
    /// Lists the indices of the particles that may be visible, for a layer that does not repeat. If
    /// the layer is interleaved, each index gets a depth run.
    pub fn list_indices(
        &mut self,
        crowd: &SwarmView<'_>,
        scales: ScaleRange,
        indices: &mut ScratchVec<u32>,
        depth_runs: &mut Vec<DepthRun>,
    ) {
        let most = crowd.swarm.fields.len();
        let keys = self.keys.open(most);
        let count = match common_drop(crowd, scales) {
            Some(drop) => {
                let reach = crowd.reach * f64::from(scales.largest);
                list_by_y(crowd, drop, reach, indices.open(most), keys)
            }
            None => list_by_pose(crowd, indices.open(most), keys),
        };
        crowd.order.arrange(indices.open(count), keys, &mut self.index_sorter, depth_runs);
    }

    /// Lists each visible copy of each particle, as a position relative to the view's origin and
    /// the particle's index.
    pub fn list_copies(
        &mut self,
        crowd: &SwarmView<'_>,
        table: &SwarmTable,
        copies: &mut ScratchVec<Sprite>,
        depth_runs: &mut Vec<DepthRun>,
    ) {
        let visible = crowd.view.culling_rect();
        let most = crowd.swarm.fields.len() + MAX_COPIES;
        copies.open(0);
        self.keys.open(0);
        for index in 0..crowd.swarm.fields.len() {
            let Some(pose) = crowd.pose(index) else { continue };
            let Some((bounds, depth)) = bounds_of(crowd, table, &pose).zip(crowd.depth(&pose))
            else {
                continue;
            };
            let near = bounds.positions_touching(&visible);
            let room = most.saturating_sub(copies.len());
            crowd.periods.for_each_copy(pose.position.into(), &near, room, |copy| {
                let position = math::to_f32(copy - crowd.origin);
                copies.push(Sprite { position, word: index as u32 });
                self.keys.push(crowd.order.key(copy.into(), depth, pose.lift));
            });
        }
        crowd.order.arrange(copies, &mut self.keys, &mut self.copy_sorter, depth_runs);
    }
}

/// The bounding box of a particle's visible pixels, relative to its position, with a margin for the
/// camera's snapping.
#[inline]
pub(super) fn bounds_of(crowd: &SwarmView<'_>, table: &SwarmTable, pose: &Pose) -> Option<Rect> {
    let mut bounds = table.bounds(pose.tile, crowd.swarm.anchor)?;
    if (pose.scale, pose.rotation, pose.lift) != ([1.0; 2], 0.0, 0.0) {
        let shift = DVec2::new(0.0, -pose.lift);
        bounds = bounds.through(&Affine { linear: pose.linear(), shift });
    }
    Some(bounds.grown(crowd.slack))
}

/// The drop from a particle's position to its feet, if that is the same for all particles and
/// nothing else affects their order.
fn common_drop(crowd: &SwarmView<'_>, scales: ScaleRange) -> Option<f64> {
    let SwarmView { swarm, order, .. } = crowd;
    let fields = &swarm.fields;
    let heights = swarm.art.height_range();
    let [least, most] =
        [0, 1].map(|end| drop_to_feet(swarm.anchor.y, heights[end] * f64::from(scales.down[end])));
    let is_plain = [fields.lift, fields.z, fields.flight].iter().all(Field::is_empty);
    let is_by_y = order.sort == Sort::Feet && order.is_on_level_ground();
    (is_plain && is_by_y && scales.down[0] > 0.0 && least == most).then_some(most)
}

/// Fills the start of `indices` and `keys` for the particles that may be visible, and returns their
/// count.
fn list_by_pose(crowd: &SwarmView<'_>, indices: &mut [u32], keys: &mut [u64]) -> usize {
    let [origin, around]: [[f64; 2]; 2] = [crowd.origin.into(), crowd.around().into()];
    let mut count = 0;
    for index in 0..indices.len() {
        let Some(pose) = crowd.pose(index) else { continue };
        let reach = crowd.reach_of(&pose);
        let is_near =
            |axis: usize| (pose.position[axis] - origin[axis]).abs() < around[axis] + reach;
        if let Some(depth) = crowd.depth(&pose).filter(|_| is_near(0) && is_near(1)) {
            indices[count] = index as u32;
            keys[count] = crowd.order.key(pose.position, depth, pose.lift);
            count += 1;
        }
    }
    count
}

/// As [`list_by_pose`], given a [`common_drop`] and the greatest reach. It reads only the
/// positions, and does not branch on whether they are visible, which makes a sorted draw twice as
/// quick.
fn list_by_y(
    crowd: &SwarmView<'_>,
    drop: f64,
    reach: f64,
    indices: &mut [u32],
    keys: &mut [u64],
) -> usize {
    let Field { source, stride, .. } = crowd.swarm.fields.position;
    let origin: [f64; 2] = crowd.origin.into();
    let around: [f64; 2] = crowd.around().add_scalar(reach).into();
    let order = crowd.order;
    let mut count = 0;
    for (index, particle) in source.bytes.chunks_exact(stride).enumerate() {
        let position: [f32; 2] = bytemuck::pod_read_unaligned(&particle[..8]);
        let [x, y] = [position[0] as f64, position[1] as f64];
        indices[count] = index as u32;
        keys[count] = order.depth_key(y + drop);
        count +=
            (((x - origin[0]).abs() < around[0]) & ((y - origin[1]).abs() < around[1])) as usize;
    }
    count
}
