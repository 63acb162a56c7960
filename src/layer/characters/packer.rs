//! Turns the characters in a view into sprites, in the order that they are drawn.

use super::culler::Culler;
use super::gather::{Candidates, CharacterCopy, Everyone, Found, Gathered, RestartDue, gather};
use super::kept_looks::KeptLooks;
use super::look::Look;
use crate::gpu::{DepthRun, GpuAssets, ScratchVec, Sorter};
use crate::layer::periods::Periods;
use crate::layer::sprite::{Order, Sort, Sprite};

/// Working memory for packing one view.
#[derive(Default)]
pub(super) struct Packer {
    near: Vec<u32>,
    copies: Vec<CharacterCopy>,
    keys: ScratchVec<u64>,
    sorter: Sorter<Sprite>,
}

/// One layer's sprites, as they are being written.
pub(super) struct Packing<'a> {
    pub culler: &'a Culler<'a>,
    pub kept: &'a mut KeptLooks,
    pub assets: &'a mut GpuAssets,
    pub sprites: &'a mut ScratchVec<Sprite>,
}

impl Packer {
    /// Writes the sprites and, if the layer is interleaved, a depth run for each. Returns the union
    /// of their looks' flags.
    pub fn pack(&mut self, mut packing: Packing<'_>, depth_runs: &mut Vec<DepthRun>) -> Look {
        let Self { near, copies, keys, sorter } = self;
        let culler = packing.culler;
        let crowd = culler.crowd;
        let everyone = crowd.layer.store.items.len();
        let flags = match (culler.near(near), crowd.periods == Periods::NONE) {
            (None, true) => packing.fill(Everyone(everyone), keys),
            (Some(near), true) => packing.fill(near, keys),
            (near, false) => {
                match near {
                    Some(near) => culler.list(near.iter().copied(), copies),
                    None => culler.list(0..everyone as u32, copies),
                }
                packing.fill(&copies[..], keys)
            }
        };
        crowd.order.arrange(packing.sprites, keys, sorter, depth_runs);
        Look(flags)
    }
}

impl Packing<'_> {
    /// Gathers the sprites and their keys. Each sort has a loop of its own, since a branch within
    /// the loop would slow every crowd.
    fn fill(&mut self, candidates: impl Candidates, keys: &mut ScratchVec<u64>) -> u32 {
        let order = self.culler.crowd.order;
        let count = candidates.count();
        let by_feet = move |found: Found<'_>| order.depth_key(found.position[1] + found.depth());
        match (order.sort, order.interleaved) {
            (Sort::Insertion, _) => self.gather(candidates, |_| (), &mut vec![(); count]),
            (Sort::Z, _) => {
                self.gather(candidates, |found| Order::z_key(found.depth()), keys.open(count))
            }
            (Sort::Feet, None) => self.gather(candidates, by_feet, keys.open(count)),
            (Sort::Feet, Some(_)) => {
                // Level ground can cover only a character with a negative lift.
                let is_level = order.is_on_level_ground();
                let among_floors = |found: Found<'_>| {
                    if !is_level || found.look.has(Look::IS_LIFTED) {
                        let bias = found.character.details().extras.depth_bias();
                        order.biased_key(
                            found.position,
                            found.depth(),
                            found.character.lift(),
                            bias,
                        )
                    } else {
                        by_feet(found)
                    }
                };
                self.gather(candidates, among_floors, keys.open(count))
            }
        }
    }

    fn gather<K>(
        &mut self,
        candidates: impl Candidates,
        key: impl Fn(Found<'_>) -> K + Copy,
        keys: &mut [K],
    ) -> u32 {
        loop {
            let sprites = self.sprites.open(candidates.count());
            let mut out = Gathered { sprites, keys, count: 0, flags: 0 };
            match gather(self.culler, candidates, key, self.kept, self.assets, &mut out) {
                Ok(()) if !self.kept.has_overflowed(self.assets) => {
                    let Gathered { count, flags, .. } = out;
                    self.sprites.open(count);
                    return flags;
                }
                Ok(()) | Err(RestartDue) => self.kept.restart(self.assets),
            }
        }
    }
}
