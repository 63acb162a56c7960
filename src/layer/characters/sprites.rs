//! The fast path: characters that are drawn just as they were painted, at 12 bytes each.

use nalgebra_glm::DVec2;

use super::mesher::Scope;
use super::nearby::Nearby;
use super::rough::{Limits, Rough};
use super::wardrobe::Dresser;
use super::{Character, Sort};
use crate::base::{Rect, math};
use crate::mesh::{Room, Sorter, Sprite};

/// Scratch, for sorting.
#[derive(Default)]
pub(super) struct Sprites {
    keys: Room<u64>,
    sorter: Sorter<Sprite>,
}

impl Sprites {
    /// Whether the layer and the camera ask for nothing that a [`Sprite`] cannot do.
    pub fn suit(Scope { layer, view, .. }: &Scope<'_>) -> bool {
        layer.shadows.is_none()
            && layer.settings.repeat.axes == [false; 2]
            && !layer.settings.blend.reads_backdrop()
            && !view.stage.lens.snaps
    }

    /// Fills `out` with whole instances, and returns how many characters are in them. Gives up if one in
    /// view is scaled, rotated or coloured.
    pub fn pack(
        &mut self,
        scope: &Scope<'_>,
        nearby: &mut Nearby,
        dresser: &mut Dresser<'_>,
        out: &mut Room<Sprite>,
    ) -> Option<usize> {
        let roster = &scope.layer.roster;
        let count = match nearby.places(roster, &scope.visible, 1.0) {
            Some(places) => {
                self.arrange(scope, places.iter().map(|&place| &roster.places[place as usize]), dresser, out)
            }
            None => self.arrange(scope, roster.places.iter(), dresser, out),
        };
        let used = count.unwrap_or(0);
        out.open(used.next_multiple_of(Sprite::PER_INSTANCE))[used..].fill(Sprite::default());
        count
    }

    fn arrange<'a>(
        &mut self,
        scope: &Scope<'_>,
        places: impl ExactSizeIterator<Item = &'a Option<Character>>,
        dresser: &mut Dresser<'_>,
        out: &mut Room<Sprite>,
    ) -> Option<usize> {
        let (sort, most) = (scope.layer.sort, places.len());
        if sort == Sort::Insertion {
            return gather(scope, places, dresser, out.open(most), |_, _, _| ());
        }
        let (sprites, keys) = (out.open(most), self.keys.open(most));
        let origin_y = scope.origin.y;
        let mut note = move |sort: Sort, at: usize, character: &Character, drop_to_feet: f32| {
            keys[at] = sort.key(character, character.position().y + f64::from(drop_to_feet), origin_y);
        };
        // Each order gets a loop of its own.
        let count = match sort {
            Sort::Feet => {
                gather(scope, places, dresser, sprites, move |at, it, drop| note(Sort::Feet, at, it, drop))
            }
            _ => gather(scope, places, dresser, sprites, move |at, it, drop| note(sort, at, it, drop)),
        }?;
        self.sorter.sort(&mut sprites[..count], &self.keys[..count]);
        Some(count)
    }
}

/// Writes the characters in view to the start of `out`, and returns how many there are. `note` is told
/// of each that is written: where, and how far below it its feet are.
#[inline(never)]
fn gather<'a>(
    scope: &Scope<'_>,
    places: impl Iterator<Item = &'a Option<Character>>,
    dresser: &mut Dresser<'_>,
    out: &mut [Sprite],
    mut note: impl FnMut(usize, &Character, f32),
) -> Option<usize> {
    let (time, origin) = (scope.view.stage.time, scope.origin);
    let (limits, mut count) = (Limits::of(&scope.visible.moved(-origin)), 0);
    for character in places.filter_map(Option::as_ref) {
        let (tile, pose) = (character.tile(time), character.pose());
        let Some(outfit) = dresser.outfit(tile, pose) else {
            match may_show(character, &scope.visible) {
                true => return None,
                false => continue,
            }
        };
        let [x, y] = math::single(character.position() - origin);
        // An anchor in view settles it, without waiting for the outfit to come from memory.
        if Rough::point([x, y]).is_within(limits) || outfit.bounds.moved([x, y]).is_within(limits) {
            let sprite = &mut out[count];
            (sprite.position[0], sprite.position[1], sprite.look) = (x, y, outfit.look);
            note(count, character, outfit.drop_to_feet);
            count += 1;
        }
    }
    Some(count)
}

#[cold]
fn may_show(character: &Character, visible: &Rect) -> bool {
    character.is_visible()
        && Rect::around(character.position(), DVec2::repeat(character.reach())).overlaps(visible)
}
