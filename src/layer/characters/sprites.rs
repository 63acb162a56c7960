//! The fast path: characters that are drawn just as they were painted, at 12 bytes each.

use nalgebra_glm::DVec2;

use super::packed_aabb::{CullBounds, PackedAabb};
use super::sprite_cache::{CachedSprite, SpriteLookup};
use super::view::CharactersView;
use super::{Character, Sort};
use crate::base::{Rect, math};
use crate::mesh::{Material, ScratchVec, Sorter, Sprite};

/// Scratch, for sorting.
#[derive(Default)]
pub(super) struct Sprites {
    keys: ScratchVec<u64>,
    sorter: Sorter<Sprite>,
}

impl Sprites {
    /// Whether the layer and the camera ask for nothing that a [`Sprite`] cannot do.
    pub fn can_draw(
        CharactersView { layer, view, .. }: &CharactersView<'_>,
        material: &Material,
    ) -> bool {
        layer.shadows.is_none()
            && layer.settings.repeat.axes == [false; 2]
            && !material.reads_backdrop()
            && !view.scene.camera.snaps
    }

    /// Fills `out` with whole instances, and returns how many characters are in them. Gives up if
    /// one in view is scaled, rotated or coloured.
    pub fn pack(
        &mut self,
        seen: &CharactersView<'_>,
        near: &mut Vec<u32>,
        lookup: &mut SpriteLookup<'_>,
        out: &mut ScratchVec<Sprite>,
    ) -> Option<usize> {
        let store = &seen.layer.store;
        let count = match seen.near(seen.visible, 1.0, near) {
            Some(characters) => self.arrange(
                seen,
                characters.iter().map(|&index| &store.characters[index as usize]),
                lookup,
                out,
            ),
            None => self.arrange(seen, store.characters.iter(), lookup, out),
        };
        let used = count.unwrap_or(0);
        out.open(used.next_multiple_of(Sprite::PER_INSTANCE))[used..].fill(Sprite::default());
        count
    }

    fn arrange<'a>(
        &mut self,
        seen: &CharactersView<'_>,
        characters: impl ExactSizeIterator<Item = &'a Option<Character>>,
        lookup: &mut SpriteLookup<'_>,
        out: &mut ScratchVec<Sprite>,
    ) -> Option<usize> {
        let (sort, most) = (seen.layer.sort, characters.len());
        if sort == Sort::Insertion {
            return gather(seen, characters, lookup, out.open(most), |_, _, _| ());
        }
        let (sprites, keys) = (out.open(most), self.keys.open(most));
        let origin_y = seen.origin.y;
        let mut note = move |sort: Sort, at: usize, character: &Character, drop_to_feet: f32| {
            keys[at] =
                sort.key(character, character.position().y + f64::from(drop_to_feet), origin_y);
        };
        // Each order gets a loop of its own.
        let count = match sort {
            Sort::Feet => gather(seen, characters, lookup, sprites, move |at, it, drop| {
                note(Sort::Feet, at, it, drop)
            }),
            _ => gather(seen, characters, lookup, sprites, move |at, it, drop| {
                note(sort, at, it, drop)
            }),
        }?;
        self.sorter.sort(&mut sprites[..count], &self.keys[..count]);
        Some(count)
    }
}

/// Writes the characters in view to the start of `out`, and returns how many there are. `note` is
/// told of each that is written: where, and how far below it its feet are.
#[inline(never)]
fn gather<'a>(
    seen: &CharactersView<'_>,
    characters: impl Iterator<Item = &'a Option<Character>>,
    lookup: &mut SpriteLookup<'_>,
    out: &mut [Sprite],
    mut note: impl FnMut(usize, &Character, f32),
) -> Option<usize> {
    let (time, origin) = (seen.view.scene.time, seen.origin);
    let limits = CullBounds::of(&seen.visible.moved(-origin));
    let mut count = 0;
    for character in characters.filter_map(Option::as_ref) {
        let (tile, pose) = (character.tile(time), character.pose());
        let Some(mut cached) = lookup.get(tile, pose) else {
            if may_show(character, &seen.visible) {
                return None;
            }
            continue;
        };
        let [x, y] = math::to_f32(character.position() - origin);
        if !is_in_view(cached, [x, y], limits) {
            continue;
        }
        if !cached.is_loaded() {
            cached = lookup.load(tile, pose);
            if !is_in_view(cached, [x, y], limits) {
                continue;
            }
        }
        let sprite = &mut out[count];
        sprite.position[0] = x;
        sprite.position[1] = y;
        sprite.template = cached.template;
        note(count, character, cached.drop_to_feet);
        count += 1;
    }
    Some(count)
}

#[inline(always)]
fn is_in_view(cached: &CachedSprite, position: [f32; 2], limits: CullBounds) -> bool {
    // An anchor in view settles it, without waiting for the bounds to come from memory.
    PackedAabb::point(position).is_within(limits) || cached.bounds.moved(position).is_within(limits)
}

#[cold]
fn may_show(character: &Character, visible: &Rect) -> bool {
    character.is_visible()
        && Rect::around(character.position(), DVec2::repeat(character.reach())).overlaps(visible)
}
