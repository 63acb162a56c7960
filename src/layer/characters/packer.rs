//! Turns the characters in a view into sprites, in the order that they are drawn.

use nalgebra_glm::DVec2;

use super::culler::{CharacterCopy, Culler};
use super::gather::Gatherer;
use super::sprite_cache::SpriteLookup;
use super::{Character, Sort};
use crate::layer::periods::Periods;
use crate::mesh::{ScratchVec, Sorter, Sprite};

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
}

impl Packer {
    pub fn pack(&mut self, culler: &Culler<'_>, lookup: &mut SpriteLookup<'_>) -> &[Sprite] {
        let Self { near, copies, output } = self;
        let all = &culler.seen.layer.store.characters;
        let at = |index: u32| all[index as usize].as_ref();
        let in_place = |character| (character, Character::position(character));
        match (culler.near(near), culler.seen.periods == Periods::NONE) {
            (None, true) => output.fill(culler, lookup, all, |it| it.as_ref().map(in_place)),
            (Some(near), true) => output.fill(culler, lookup, near, |&it| at(it).map(in_place)),
            (near, false) => {
                match near {
                    Some(near) => culler.list(near.iter().copied(), copies),
                    None => culler.list(0..all.len() as u32, copies),
                }
                output.fill(culler, lookup, copies, |&(index, place)| at(index).zip(Some(place)))
            }
        }
    }
}

impl Output {
    /// `find` gives an item's character, and the position to draw it at.
    fn fill<'a, T>(
        &mut self,
        culler: &'a Culler<'a>,
        lookup: &mut SpriteLookup<'_>,
        items: &'a [T],
        find: impl Fn(&'a T) -> Option<(&'a Character, DVec2)>,
    ) -> &[Sprite] {
        let (gatherer, sprites) = (Gatherer::new(culler), self.sprites.open(items.len()));
        let (sort, origin_y) = (culler.seen.layer.sort, culler.seen.origin.y);
        if sort == Sort::Insertion {
            let no_keys = &mut vec![(); items.len()];
            let count = gatherer.gather(items, find, |_, _| (), lookup, sprites, no_keys);
            return &sprites[..count];
        }
        let key = move |character: &Character, feet_y| sort.key(character, feet_y, origin_y);
        let keys = self.keys.open(items.len());
        let count = gatherer.gather(items, find, key, lookup, sprites, keys);
        self.sorter.sort(&mut sprites[..count], &keys[..count]);
        &sprites[..count]
    }
}
