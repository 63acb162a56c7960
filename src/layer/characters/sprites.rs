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
    pub fn can_draw(CharactersView { layer, view, .. }: &CharactersView<'_>, material: &Material) -> bool {
        layer.shadows.is_none()
            && layer.settings.repeat.axes == [false; 2]
            && !material.reads_backdrop()
            && !view.scene.camera.snaps
    }

    /// Fills `out` with whole instances, and returns how many characters are in them. Gives up if one in
    /// view is scaled, rotated or coloured.
    pub fn pack(
        &mut self,
        scope: &CharactersView<'_>,
        near: &mut Vec<u32>,
        lookup: &mut SpriteLookup<'_>,
        out: &mut ScratchVec<Sprite>,
    ) -> Option<usize> {
        let store = &scope.layer.store;
        let count = match scope.near(scope.visible, 1.0, near) {
            Some(places) => self.arrange(
                scope,
                places.iter().map(|&place| &store.characters[place as usize]),
                lookup,
                out,
            ),
            None => self.arrange(scope, store.characters.iter(), lookup, out),
        };
        let used = count.unwrap_or(0);
        out.open(used.next_multiple_of(Sprite::PER_INSTANCE))[used..].fill(Sprite::default());
        count
    }

    fn arrange<'a>(
        &mut self,
        scope: &CharactersView<'_>,
        places: impl ExactSizeIterator<Item = &'a Option<Character>>,
        lookup: &mut SpriteLookup<'_>,
        out: &mut ScratchVec<Sprite>,
    ) -> Option<usize> {
        let (sort, most) = (scope.layer.sort, places.len());
        if sort == Sort::Insertion {
            return gather(scope, places, lookup, out.open(most), |_, _, _| ());
        }
        let (sprites, keys) = (out.open(most), self.keys.open(most));
        let origin_y = scope.origin.y;
        let mut note = move |sort: Sort, at: usize, character: &Character, drop_to_feet: f32| {
            keys[at] = sort.key(character, character.position().y + f64::from(drop_to_feet), origin_y);
        };
        // Each order gets a loop of its own.
        let count = match sort {
            Sort::Feet => {
                gather(scope, places, lookup, sprites, move |at, it, drop| note(Sort::Feet, at, it, drop))
            }
            _ => gather(scope, places, lookup, sprites, move |at, it, drop| note(sort, at, it, drop)),
        }?;
        self.sorter.sort(&mut sprites[..count], &self.keys[..count]);
        Some(count)
    }
}

/// Writes the characters in view to the start of `out`, and returns how many there are. `note` is told
/// of each that is written: where, and how far below it its feet are.
#[inline(never)]
fn gather<'a>(
    scope: &CharactersView<'_>,
    places: impl Iterator<Item = &'a Option<Character>>,
    lookup: &mut SpriteLookup<'_>,
    out: &mut [Sprite],
    mut note: impl FnMut(usize, &Character, f32),
) -> Option<usize> {
    let (time, origin) = (scope.view.scene.time, scope.origin);
    let limits = CullBounds::of(&scope.visible.moved(-origin));
    let mut count = 0;
    for character in places.filter_map(Option::as_ref) {
        let (tile, pose) = (character.tile(time), character.pose());
        let Some(mut cached) = lookup.get(tile, pose) else {
            if may_show(character, &scope.visible) {
                return None;
            }
            continue;
        };
        let [x, y] = math::to_f32(character.position() - origin);
        // An anchor in view settles it, without waiting for the bounds to come from memory.
        let is_in_view = |cached: &CachedSprite| {
            PackedAabb::point([x, y]).is_within(limits) || cached.bounds.moved([x, y]).is_within(limits)
        };
        if !is_in_view(cached) {
            continue;
        }
        if !cached.is_loaded() {
            cached = lookup.load(tile, pose);
            if !is_in_view(cached) {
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

#[cold]
fn may_show(character: &Character, visible: &Rect) -> bool {
    character.is_visible()
        && Rect::around(character.position(), DVec2::repeat(character.reach())).overlaps(visible)
}
