//! Turns the characters in a view into sprites, in the order that they are drawn.

use nalgebra_glm::DVec2;

use super::pose::Pose;
use super::shadows::Lighting;
use super::sprite_cache::SpriteLookup;
use super::view::CharactersView;
use super::{Character, Sort};
use crate::base::{Rect, math};
use crate::layer::periods::{MOST_COPIES, Periods};
use crate::mesh::{Art, Look, ScratchVec, Sorter, Sprite};

/// Scratch, for one view.
#[derive(Default)]
pub(super) struct Packer {
    near: Vec<u32>,
    /// The index in the store and the position of each character or copy that might show.
    candidates: Vec<(u32, DVec2)>,
    keys: ScratchVec<u64>,
    sorter: Sorter<Sprite>,
    sprites: ScratchVec<Sprite>,
}

/// Decides which characters show in a view, themselves or by their shadows.
pub(super) struct Culler<'a> {
    seen: &'a CharactersView<'a>,
    lighting: Option<&'a Lighting>,
    /// What is in view, and what could be blurred or snapped into it.
    around: Rect,
    /// How many times its reach a character's shadow can be from it.
    reach_factor: f64,
}

impl Packer {
    pub fn pack(&mut self, culler: &Culler<'_>, lookup: &mut SpriteLookup<'_>) -> &[Sprite] {
        let Self { near, candidates, keys, sorter, sprites } = self;
        let seen = culler.seen;
        let (all, sort) = (&seen.layer.store.characters, seen.layer.sort);
        let near = seen.near(culler.around, culler.reach_factor, near);

        let count = if near.is_none() && seen.periods == Periods::NONE {
            let characters = all.iter().flatten().map(|it| (it, it.position()));
            gather(culler, characters, all.len(), lookup, sprites, keys)
        } else {
            candidates.clear();
            match near {
                Some(indices) => culler.list(indices.iter().copied(), candidates),
                None => culler.list(0..all.len() as u32, candidates),
            }
            let characters = candidates
                .iter()
                .filter_map(|&(index, position)| Some((all[index as usize].as_ref()?, position)));
            gather(culler, characters, candidates.len(), lookup, sprites, keys)
        };
        let sprites = sprites.open(count);
        if sort != Sort::Insertion {
            sorter.sort(sprites, &keys[..count]);
        }
        sprites
    }
}

impl<'a> Culler<'a> {
    pub fn new(seen: &'a CharactersView<'a>, lighting: Option<&'a Lighting>) -> Self {
        let CharactersView { layer, view, .. } = seen;
        let blur = layer.shadows.map_or(0.0, |shadows| shadows.blur(view));
        let margin = 1.5 * (blur + 1.0 + view.scene.camera.pixel);
        let around = seen.visible.grown(view.scale.map(|scale| margin / scale.abs()));
        Self { seen, lighting, around, reach_factor: lighting.map_or(1.0, Lighting::reach) }
    }

    /// The positions from which a character, or its shadow, might show.
    #[inline(always)]
    fn loosely_near(&self, character: &Character) -> Rect {
        self.around.grown(DVec2::repeat(character.reach() * self.reach_factor))
    }

    /// Lists those of some characters, and of their copies, that might show.
    fn list(&self, indices: impl Iterator<Item = u32>, out: &mut Vec<(u32, DVec2)>) {
        let CharactersView { layer, view, periods, .. } = self.seen;
        let most = layer.len() + MOST_COPIES;
        for index in indices {
            let Some(character) = &layer.store.characters[index as usize] else { continue };
            let (position, mut near) = (character.position(), self.loosely_near(character));
            if let Some(position) = periods.only_copy(position, &near) {
                out.extend(near.contains(position).then_some((index, position)));
            } else if character.is_visible() && periods.copies(position, &near).next().is_some() {
                if self.lighting.is_none() {
                    let bounds = character.bounds_from_position(view.scene.time);
                    near = bounds.positions_touching(&self.around);
                }
                let copies = periods.copies(position, &near).take(most.saturating_sub(out.len()));
                out.extend(copies.map(|position| (index, position)));
            }
        }
    }

    /// Whether a sprite or its shadow has paint in view.
    fn shows(&self, art: &Art, look: Look, position: DVec2) -> bool {
        let bounds = art.bounds(look);
        let shadow_shows = |lighting: &Lighting| {
            let shear = lighting.shear(position, DVec2::new(bounds.center().x, bounds.max.y));
            bounds.through(&shear).moved(position).overlaps(&self.around)
        };
        bounds.moved(position).overlaps(&self.seen.visible)
            || (look.casts_shadow() && self.lighting.is_some_and(shadow_shows))
    }
}

/// Writes those that show, of at most so many characters, with their keys if the layer is sorted.
/// Returns how many there are.
fn gather<'a>(
    culler: &Culler<'_>,
    characters: impl Iterator<Item = (&'a Character, DVec2)>,
    most: usize,
    lookup: &mut SpriteLookup<'_>,
    sprites: &mut ScratchVec<Sprite>,
    keys: &mut ScratchVec<u64>,
) -> usize {
    let (sort, sprites) = (culler.seen.layer.sort, sprites.open(most));
    if sort == Sort::Insertion {
        return gather_noting(culler, characters, lookup, sprites, |_, _, _| ());
    }
    let (keys, origin_y) = (keys.open(most), culler.seen.origin.y);
    gather_noting(culler, characters, lookup, sprites, move |at, character, feet_y| {
        keys[at] = sort.key(character, feet_y, origin_y);
    })
}

/// `note` is told of each character that is written: where, and the y of its feet.
#[inline(never)]
fn gather_noting<'a>(
    culler: &Culler<'_>,
    characters: impl Iterator<Item = (&'a Character, DVec2)>,
    lookup: &mut SpriteLookup<'_>,
    out: &mut [Sprite],
    mut note: impl FnMut(usize, &Character, f64),
) -> usize {
    let CharactersView { view, origin, visible, .. } = *culler.seen;
    let time = view.scene.time;
    let half_size = math::to_f32(visible.size() / 2.0 - DVec2::repeat(1.0));
    let mut ignored = Pose(0);
    ignored.set(Pose::CASTS_SHADOW, culler.lighting.is_none());
    ignored.set(Pose::SNAPS, !view.scene.camera.snaps);

    let mut count = 0;
    for (character, position) in characters {
        let pose = Pose(character.pose().0 & !ignored.0);
        let mut place = position;
        if pose.has(Pose::HIDDEN | Pose::SNAPS) {
            if pose.has(Pose::HIDDEN) {
                continue;
            }
            place = view.whole_pixels(position);
        }
        let [x, y] = math::to_f32(place - origin);
        // An anchor in view settles it, without waiting for any bounds to come from memory.
        let is_inside = x.abs() < half_size[0] && y.abs() < half_size[1];
        if !is_inside && !culler.loosely_near(character).contains(position) {
            continue;
        }
        let bucket = lookup.get(character, character.tile(time), pose, position);
        let look = bucket.look;
        note(count, character, position.y + bucket.drop_to_feet(character));
        out[count] = Sprite { position: [x, y], look };
        if is_inside || culler.shows(lookup.art(), look, place) {
            count += 1;
        }
    }
    count
}
