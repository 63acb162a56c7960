//! Turns the characters in a view into sprites, in the order that they are drawn.

use nalgebra_glm::DVec2;

use super::culler::{CharacterCopy, Culler};
use super::gather::Gatherer;
use super::sprite_cache::SpriteLookup;
use super::{Character, Sort, sort};
use crate::gpu::{DepthRun, ScratchVec, Sorter};
use crate::layer::periods::Periods;
use crate::layer::sprite::Sprite;

/// Scratch, for one view.
#[derive(Default)]
pub(super) struct Packer {
    near: Vec<u32>,
    copies: Vec<CharacterCopy>,
    output: Output,
}

#[derive(Default)]
struct Output {
    sprites: ScratchVec<Sprite>,
    keys: ScratchVec<u64>,
    sorter: Sorter<Sprite>,
    /// For a layer that is linked.
    sorted_keys: Vec<u64>,
    key_sorter: Sorter<u64>,
}

impl Packer {
    /// Returns the sprites and, if the layer is interleaved, a depth run for each.
    pub fn pack(
        &mut self,
        culler: &Culler<'_>,
        lookup: &mut SpriteLookup<'_>,
        depth_runs: &mut Vec<DepthRun>,
    ) -> &[Sprite] {
        let Self { near, copies, output } = self;
        let all = &culler.crowd.layer.store.items;
        let at = |index: u32| all[index as usize].as_ref();
        let in_place = |character| (character, Character::position(character));
        let count = match (culler.near(near), culler.crowd.periods == Periods::NONE) {
            (None, true) => output.fill(culler, lookup, all, |it| it.as_ref().map(in_place)),
            (Some(near), true) => output.fill(culler, lookup, near, |&it| at(it).map(in_place)),
            (near, false) => {
                match near {
                    Some(near) => culler.list(near.iter().copied(), copies),
                    None => culler.list(0..all.len() as u32, copies),
                }
                output.fill(culler, lookup, copies, |&(index, place)| at(index).zip(Some(place)))
            }
        };
        if culler.crowd.link.is_some_and(|link| link.is_interleaved) {
            let Output { keys, sorted_keys, key_sorter, .. } = output;
            keys[..count].clone_into(sorted_keys);
            key_sorter.sort(sorted_keys, &keys[..count]);
            depth_runs.extend((0..).zip(sorted_keys).map(|(quad, key)| DepthRun {
                depth: sort::depth_of(*key, culler.crowd.origin.y),
                quads: quad..quad + 1,
            }));
        }
        &output.sprites[..count]
    }
}

impl Output {
    /// `find` gives an item's character, and the position to draw it at. Returns how many show.
    fn fill<'a, T>(
        &mut self,
        culler: &'a Culler<'a>,
        lookup: &mut SpriteLookup<'_>,
        items: &'a [T],
        find: impl Fn(&'a T) -> Option<(&'a Character, DVec2)>,
    ) -> usize {
        let (gatherer, sprites) = (Gatherer::new(culler), self.sprites.open(items.len()));
        let (crowd, sort, origin_y) =
            (culler.crowd, culler.crowd.layer.sort, culler.crowd.origin.y);
        if sort == Sort::Insertion && crowd.link.is_none() {
            let no_keys = &mut vec![(); items.len()];
            return gatherer.gather(items, find, |_, _| (), lookup, sprites, no_keys);
        }
        let keys = self.keys.open(items.len());
        // The call that a link needs would slow the loop for every crowd.
        let count = if crowd.link.is_some() {
            gatherer.gather(items, find, |it, feet| crowd.key(it, feet), lookup, sprites, keys)
        } else {
            let key =
                move |character: &Character, feet: DVec2| sort.key(character, feet.y, origin_y);
            gatherer.gather(items, find, key, lookup, sprites, keys)
        };
        self.sorter.sort(&mut sprites[..count], &keys[..count]);
        count
    }
}
