//! The general path: any character, its copies and its shadow, at 44 bytes each.

use nalgebra_glm::DVec2;

use super::character::Pose;
use super::shadows::Lighting;
use super::sprite_cache::SpriteLookup;
use super::view::{CharactersView, MOST_COPIES, Placement};
use super::{Character, Sort};
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::mesh::{Material, Quad, Runs, Sorter};

/// Scratch, for one view.
#[derive(Default)]
pub(super) struct Quads {
    shadows: Vec<Quad>,
    keys: Vec<u64>,
    sorter: Sorter<Quad>,
    /// Whether the last view had a character that is not plain.
    pub any_styled: bool,
    /// The rest is only for blend modes that read the backdrop.
    boxes: Vec<Rect>,
    box_sorter: Sorter<Rect>,
    runs: Runs,
}

/// What is the same for all characters in a view.
struct Packing<'a> {
    seen: &'a CharactersView<'a>,
    lighting: Option<Lighting>,
    /// What is in view, and what could be blurred or snapped into it.
    around: Rect,
    /// How many times its reach a character's shadow can be from it.
    reach_factor: f64,
    needs_runs: bool,
}

impl Packing<'_> {
    /// The positions from which a character, or its shadow, might show.
    #[inline]
    fn loosely_near(&self, character: &Character) -> Rect {
        self.around.grown(DVec2::repeat(character.reach() * self.reach_factor))
    }
}

impl Quads {
    /// Fills `out` with the characters in view, in order, and then with the shadows. Returns where
    /// those start.
    pub fn pack(
        &mut self,
        seen: &CharactersView<'_>,
        material: &Material,
        near: &mut Vec<u32>,
        lookup: &mut SpriteLookup<'_>,
        out: &mut Vec<Quad>,
    ) -> u32 {
        let CharactersView { layer, view, .. } = *seen;
        let lighting = layer.shadows.map(|shadows| shadows.lighting(view));
        let margin =
            layer.shadows.map_or(0.0, |shadows| shadows.blur(view)) + 1.0 + view.scene.camera.pixel;
        let around = seen.visible.grown(view.scale.map(|scale| 1.5 * margin / scale.abs()));
        let reach_factor = if lighting.is_some() { Lighting::REACH } else { 1.0 };
        let packing =
            Packing { seen, lighting, around, reach_factor, needs_runs: material.reads_backdrop() };
        self.shadows.clear();
        self.keys.clear();
        self.boxes.clear();
        self.any_styled = false;
        out.clear();

        let all = &layer.store.characters;
        match seen.near(around, reach_factor, near) {
            Some(indices) => self.add_all(
                &packing,
                indices.iter().map(|&index| &all[index as usize]),
                lookup,
                out,
            ),
            None => self.add_all(&packing, all.iter(), lookup, out),
        }

        let count = out.len();
        if layer.sort != Sort::Insertion {
            self.sorter.sort(out, &self.keys);
            if !self.boxes.is_empty() {
                self.box_sorter.sort(&mut self.boxes, &self.keys);
            }
        }
        out.extend_from_slice(&self.shadows);
        count as u32
    }

    /// The characters last packed, cut where one overlaps another. The layer must read the
    /// backdrop.
    pub fn runs(&mut self) -> &Runs {
        self.runs.clear();
        for &bounds in &self.boxes {
            self.runs.push(bounds);
        }
        &self.runs
    }

    #[inline(never)]
    fn add_all<'a>(
        &mut self,
        packing: &Packing<'_>,
        characters: impl Iterator<Item = &'a Option<Character>>,
        lookup: &mut SpriteLookup<'_>,
        out: &mut Vec<Quad>,
    ) {
        let characters = characters.flatten().filter(|character| character.is_visible());
        if packing.seen.periods == [None; 2] {
            for character in characters {
                let position = character.position();
                if packing.around.contains(position)
                    || packing.loosely_near(character).contains(position)
                {
                    self.add(packing, character, position, lookup, out);
                }
            }
        } else {
            let mut copies_left = packing.seen.layer.len() + MOST_COPIES;
            for character in characters {
                let near = packing.loosely_near(character);
                match packing.seen.only_copy(character.position(), &near) {
                    Some(position) if near.contains(position) => {
                        self.add(packing, character, position, lookup, out)
                    }
                    Some(_) => {}
                    None => {
                        copies_left -= self.add_copies(packing, character, copies_left, lookup, out)
                    }
                }
            }
        }
    }

    /// Returns how many it added.
    fn add_copies(
        &mut self,
        packing: &Packing<'_>,
        character: &Character,
        most: usize,
        lookup: &mut SpriteLookup<'_>,
        out: &mut Vec<Quad>,
    ) -> usize {
        let seen = packing.seen;
        let mut near = packing.loosely_near(character);
        if seen.copies(character.position(), &near).next().is_none() {
            return 0;
        }
        if packing.lighting.is_none() {
            near = bounds_of(seen, character, lookup).positions_touching(&packing.around);
        }
        let mut count = 0;
        for position in seen.copies(character.position(), &near).take(most) {
            self.add(packing, character, position, lookup, out);
            count += 1;
        }
        count
    }

    #[inline(always)]
    fn add(
        &mut self,
        Packing { seen, lighting, around, needs_runs, .. }: &Packing<'_>,
        character: &Character,
        position: DVec2,
        lookup: &mut SpriteLookup<'_>,
        out: &mut Vec<Quad>,
    ) {
        let CharactersView { layer, view, origin, visible, .. } = seen;
        let tile = character.tile(view.scene.time);
        let mut cached =
            *lookup.get(tile, Pose::flipped(character.flip())).expect("a flip alone is plain");
        if !cached.is_loaded() {
            let loose =
                cached.bounds.rect().through(&character.transform(math::to_f64(cached.size)));
            if lighting.is_none() && !loose.moved(position).overlaps(around) {
                return;
            }
            cached = *lookup.load(tile, Pose::flipped(character.flip()));
        }
        let (size, painted) = (math::to_f64(cached.size), cached.bounds.rect());
        let Placement { position: place, transform } =
            seen.place(character, position, size, || painted);
        let (tint, flash) = character.colors();
        let quad = |transform: &Affine| Quad {
            position: math::to_f32(place - origin),
            shift: math::to_f32(transform.shift),
            matrix: math::columns(transform.linear),
            template: cached.template as u32,
            tint,
            flash,
        };

        let bounds = || painted.through(&transform);
        if visible.contains(place) || bounds().moved(place).overlaps(visible) {
            out.push(quad(&transform));
            if layer.sort != Sort::Insertion {
                self.keys.push(layer.sort.key(
                    character,
                    position.y + character.drop_to_feet(size.y),
                    origin.y,
                ));
            }
            self.any_styled |= !character.pose().is_plain();
            if *needs_runs {
                self.boxes.push(bounds().moved(place - origin));
            }
        }
        if let Some(lighting) = lighting.as_ref().filter(|_| character.casts_shadow()) {
            let bounds = bounds();
            let shadow =
                transform.then(&lighting.shear(place, DVec2::new(bounds.center().x, bounds.max.y)));
            if painted.through(&shadow).moved(place).overlaps(around) {
                self.shadows.push(quad(&shadow));
            }
        }
    }
}

/// A box around a character's paint, from its position. It is loose until its art is loaded.
fn bounds_of(
    seen: &CharactersView<'_>,
    character: &Character,
    lookup: &mut SpriteLookup<'_>,
) -> Rect {
    let tile = character.tile(seen.view.scene.time);
    let cached = lookup.get(tile, Pose::flipped(character.flip())).expect("a flip alone is plain");
    cached.bounds.rect().through(&character.transform(math::to_f64(cached.size)))
}
