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
struct Setting<'a> {
    scope: &'a CharactersView<'a>,
    lighting: Option<Lighting>,
    /// What is in view, and what could be blurred or snapped into it.
    around: Rect,
    needs_runs: bool,
}

impl Quads {
    /// Fills `out` with the characters in view, in order, and then with the shadows. Returns where those start.
    pub fn pack(
        &mut self,
        scope: &CharactersView<'_>,
        material: &Material,
        near: &mut Vec<u32>,
        lookup: &mut SpriteLookup<'_>,
        out: &mut Vec<Quad>,
    ) -> u32 {
        let CharactersView { layer, view, .. } = *scope;
        let lighting = layer.shadows.map(|shadows| shadows.lighting(view));
        let margin = layer.shadows.map_or(0.0, |shadows| shadows.blur(view)) + 1.0 + view.scene.camera.pixel;
        let around = scope.visible.grown(view.scale.map(|scale| 1.5 * margin / scale.abs()));
        let reach_factor = if lighting.is_some() { Lighting::REACH } else { 1.0 };
        let setting = Setting { scope, lighting, around, needs_runs: material.reads_backdrop() };
        self.shadows.clear();
        self.keys.clear();
        self.boxes.clear();
        self.any_styled = false;
        out.clear();

        let mut copies_left = layer.len() + MOST_COPIES;
        let mut visit = |character: &Character| {
            if !character.is_visible() {
                return;
            }
            let position = character.position();
            let loosely_near = || around.grown(DVec2::repeat(character.reach() * reach_factor));
            if scope.periods == [None; 2] {
                if around.contains(position) || loosely_near().contains(position) {
                    self.add(&setting, character, position, lookup, out);
                }
            } else if scope.copies(position, &loosely_near()).next().is_some() {
                let near = match setting.lighting {
                    Some(_) => loosely_near(),
                    None => bounds_of(scope, character, lookup).positions_touching(&around),
                };
                for position in scope.copies(position, &near).take(copies_left) {
                    copies_left -= 1;
                    self.add(&setting, character, position, lookup, out);
                }
            }
        };
        let all = &layer.store.characters;
        match scope.near(around, reach_factor, near) {
            Some(indices) => {
                for character in indices.iter().filter_map(|&index| all[index as usize].as_ref()) {
                    visit(character);
                }
            }
            None => {
                for character in layer.iter() {
                    visit(character);
                }
            }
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

    /// The characters last packed, cut where one overlaps another. The layer must read the backdrop.
    pub fn runs(&mut self) -> &Runs {
        self.runs.clear();
        for &bounds in &self.boxes {
            self.runs.push(bounds);
        }
        &self.runs
    }

    fn add(
        &mut self,
        Setting { scope, lighting, around, needs_runs }: &Setting<'_>,
        character: &Character,
        position: DVec2,
        lookup: &mut SpriteLookup<'_>,
        out: &mut Vec<Quad>,
    ) {
        let CharactersView { layer, view, origin, visible, .. } = scope;
        let tile = character.tile(view.scene.time);
        let cached = lookup.get_loaded(tile, Pose::flipped(character.flip()));
        let (size, painted) = (math::to_f64(cached.size), cached.bounds.rect());
        let Placement { position: place, transform } = scope.place(character, position, size, || painted);
        let (tint, flash) = character.colors();
        let quad = |transform: &Affine| Quad {
            position: math::to_f32(place - origin),
            shift: math::to_f32(transform.shift),
            matrix: math::columns(transform.linear),
            template: cached.template as u32,
            tint,
            flash,
        };

        let bounds = painted.through(&transform);
        if bounds.moved(place).overlaps(visible) {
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
                self.boxes.push(bounds.moved(place - origin));
            }
        }
        if let Some(lighting) = lighting.as_ref().filter(|_| character.casts_shadow()) {
            let shadow = transform.then(&lighting.shear(place, DVec2::new(bounds.center().x, bounds.max.y)));
            if painted.through(&shadow).moved(place).overlaps(around) {
                self.shadows.push(quad(&shadow));
            }
        }
    }
}

/// The box around a character's paint, from its position.
fn bounds_of(scope: &CharactersView<'_>, character: &Character, lookup: &mut SpriteLookup<'_>) -> Rect {
    let tile = character.tile(scope.view.scene.time);
    let cached = lookup.get_loaded(tile, Pose::flipped(character.flip()));
    cached.bounds.rect().through(&character.transform(math::to_f64(cached.size)))
}
