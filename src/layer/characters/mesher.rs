//! Culls, sorts and packs a layer's characters for one view.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::character::Pose;
use super::nearby::Nearby;
use super::shadows::Lighting;
use super::wardrobe::{Dresser, Wardrobe};
use super::{Character, CharactersLayer, Sort};
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::layer::{LayerView, Repeat};
use crate::mesh::{Batch, Mesh, Quad, Runs, ShadowPass, Shape, Sorter, Sprite, Workspace};
use crate::tileset::Flip;

/// A short period at a small zoom asks for any number of copies.
const MOST_COPIES: usize = 1 << 20;

#[derive(Default)]
struct Mesher {
    wardrobe: Wardrobe,
    nearby: Nearby,
    /// Whether the last view had a character that a [`Sprite`] cannot describe.
    was_styled: bool,
    /// Scratch, before sorting.
    sprites: Vec<Sprite>,
    quads: Vec<Quad>,
    keys: Vec<i64>,
    sorter: Sorter,
    /// Scratch, for blend modes that read the backdrop.
    boxes: [Vec<Rect>; 2],
    runs: Runs,
}

/// One layer in one view.
struct Scope<'a> {
    layer: &'a CharactersLayer,
    view: &'a LayerView,
    origin: DVec2,
    visible: Rect,
}

pub(super) fn mesh(layer: &CharactersLayer, view: &LayerView, mesh: &mut Mesh, work: &mut Workspace) {
    let (settings, uploads) = (&layer.settings, &mut work.uploads);
    let Mesher { wardrobe, nearby, was_styled, sprites, quads, keys, sorter, boxes, runs } =
        mesh.memory.get_or_default();
    let mut dresser = wardrobe.open(settings.blurs(), &mut mesh.looks, &mut work.atlas);
    mesh.origin = view.center.map(|at| math::floor(at) as f64);
    let scope = Scope { layer, view, origin: mesh.origin, visible: view.culling_rect() };
    let mut add = |shape: Shape, bounds: Option<Rect>| {
        if shape.quad_count() > 0 {
            mesh.batches.push(Batch { shape, opaque: false, bounds });
        }
    };

    if scope.allows_sprites() && !*was_styled {
        let is_sorted = layer.sort != Sort::Insertion;
        if scope.gather_sprites(
            nearby,
            &mut dresser,
            if is_sorted { sprites } else { &mut uploads.sprites },
            keys,
        ) {
            if is_sorted {
                sorter.sort_into(sprites, keys, &mut uploads.sprites);
            }
            let count = uploads.sprites.len();
            uploads.sprites.resize(count.next_multiple_of(Sprite::PER_INSTANCE), Sprite::default());
            return add(Shape::Sprites(count as u32), None);
        }
        uploads.sprites.clear();
    }

    let [unsorted_boxes, sorted_boxes] = boxes;
    let mut found =
        Found { shadows: &mut uploads.quads, quads, keys, boxes: unsorted_boxes, any_styled: false };
    scope.gather_quads(nearby, &mut dresser, &mut found);
    *was_styled = found.any_styled;
    let first = uploads.quads.len() as u32;
    sorter.sort_into(quads, keys, &mut uploads.quads);
    if settings.blend.reads_backdrop() {
        sorted_boxes.clear();
        sorter.sort_into(unsorted_boxes, keys, sorted_boxes);
        runs.clear();
        sorted_boxes.iter().for_each(|&bounds| runs.push(bounds));
        runs.iter()
            .for_each(|(run, bounds)| add(Shape::Quads(first + run.start..first + run.end), Some(bounds)));
    } else {
        add(Shape::Quads(first..uploads.quads.len() as u32), None);
    }
    mesh.shadows = layer.shadows.filter(|_| first > 0).map(|shadows| ShadowPass {
        quads: first,
        color: shadows
            .color
            .premultiplied(shadows.opacity * settings.opacity.min(1.0) * f64::from(settings.tint.a) / 255.0),
        blur: shadows.blur(view) as f32,
    });
}

struct Found<'a> {
    shadows: &'a mut Vec<Quad>,
    quads: &'a mut Vec<Quad>,
    keys: &'a mut Vec<i64>,
    boxes: &'a mut Vec<Rect>,
    any_styled: bool,
}

impl Scope<'_> {
    fn allows_sprites(&self) -> bool {
        let settings = &self.layer.settings;
        self.layer.shadows.is_none()
            && settings.repeat.axes == [false; 2]
            && !settings.blend.reads_backdrop()
            && !self.view.stage.lens.snaps
    }

    /// The fast path, at 12 bytes a character. Gives up if one in view is scaled, rotated or coloured.
    fn gather_sprites(
        &self,
        nearby: &mut Nearby,
        dresser: &mut Dresser<'_>,
        out: &mut Vec<Sprite>,
        keys: &mut Vec<i64>,
    ) -> bool {
        let all = &self.layer.roster.places;
        out.clear();
        keys.clear();
        match nearby.places(&self.layer.roster, &self.visible, 1.0) {
            Some(places) => self.pack(places.iter().map(|&place| &all[place as usize]), dresser, out, keys),
            None => self.pack(all.iter(), dresser, out, keys),
        }
    }

    fn pack<'a>(
        &self,
        places: impl Iterator<Item = &'a Option<Character>>,
        dresser: &mut Dresser<'_>,
        out: &mut Vec<Sprite>,
        keys: &mut Vec<i64>,
    ) -> bool {
        let (sort, time, origin) = (self.layer.sort, self.view.stage.time, self.origin);
        let visible = self.visible.moved(-origin);
        for place in places {
            let Some(character) = place.as_ref().filter(|character| character.is_visible()) else { continue };
            let position = character.position() - origin;
            if !character.pose().is_plain() {
                if Rect::around(position, DVec2::repeat(character.reach())).overlaps(&visible) {
                    return false;
                }
                continue;
            }
            let outfit = dresser.outfit(character.tile(time), character.pose());
            if outfit.bounds.moved(position).overlaps(&visible) {
                out.push(Sprite { position: math::single(position), look: outfit.look as f32 });
                if sort != Sort::Insertion {
                    keys.push(sort.key(character, character.position().y + f64::from(outfit.drop_to_feet)));
                }
            }
        }
        true
    }

    fn gather_quads(&self, nearby: &mut Nearby, dresser: &mut Dresser<'_>, found: &mut Found<'_>) {
        let (layer, view) = (self.layer, self.view);
        let lighting = layer.shadows.map(|shadows| shadows.lighting(view));
        // A blurred shadow shows from further out, and a snapped character may be moved by a whole pixel.
        let margin = layer.shadows.map_or(0.0, |shadows| shadows.blur(view)) + 1.0 + view.stage.lens.pixel;
        let around = self.visible.grown(view.scale.map(|scale| 1.5 * margin / scale.abs()));
        let reach_factor = if lighting.is_some() { Lighting::REACH } else { 1.0 };
        found.quads.clear();
        found.keys.clear();
        found.boxes.clear();

        let mut budget = layer.len() + MOST_COPIES;
        let visit = |character: &Character| {
            let near = around.grown(DVec2::repeat(character.reach() * reach_factor));
            let copies = copies(character.position(), &layer.settings.repeat, &near);
            for position in copies.take(if character.is_visible() { budget } else { 0 }) {
                self.add_quads(character, position, lighting.as_ref(), &around, dresser, found);
                budget -= 1;
            }
        };
        let is_finite = layer.settings.repeat.axes == [false; 2];
        match is_finite.then(|| nearby.places(&layer.roster, &around, reach_factor)).flatten() {
            Some(places) => places
                .iter()
                .filter_map(|&place| layer.roster.places[place as usize].as_ref())
                .for_each(visit),
            None => layer.iter().for_each(visit),
        }
    }

    fn add_quads(
        &self,
        character: &Character,
        position: DVec2,
        lighting: Option<&Lighting>,
        around: &Rect,
        dresser: &mut Dresser<'_>,
        found: &mut Found<'_>,
    ) {
        let view = self.view;
        let tile = character.tile(view.stage.time);
        let outfit = *dresser.outfit(tile, Pose::flipped(character.flip()));
        let size: DVec2 =
            if character.flip().contains(Flip::DIAGONAL) { tile.size().yx() } else { tile.size() }.cast();
        let mut transform = character.transform(size);
        transform.shift = view.whole_pixels(transform.shift);
        let (place, (tint, flash)) = (view.whole_pixels(position), character.colors());
        let quad = |transform: &Affine| Quad {
            position: math::single(place - self.origin),
            shift: math::single(transform.shift),
            matrix: math::columns(transform.linear),
            look: outfit.look,
            tint,
            flash,
        };

        let bounds = outfit.bounds.through(&transform);
        if bounds.moved(place).overlaps(&self.visible) {
            found.quads.push(quad(&transform));
            found.keys.push(self.layer.sort.key(character, position.y + character.drop_to_feet(size.y)));
            found.any_styled |= !character.pose().is_plain();
            if self.layer.settings.blend.reads_backdrop() {
                found.boxes.push(bounds.moved(place - self.origin));
            }
        }
        if let Some(lighting) = lighting.filter(|_| character.casts_shadow()) {
            let shadow = transform.then(&lighting.shear(place, DVec2::new(bounds.center().x, bounds.max.y)));
            if outfit.bounds.through(&shadow).moved(place).overlaps(around) {
                found.shadows.push(quad(&shadow));
            }
        }
    }
}

/// The positions inside `near` of a character and, on a repeating layer, of its copies, row by row.
#[inline]
pub(super) fn copies(position: DVec2, repeat: &Repeat, near: &Rect) -> impl Iterator<Item = DVec2> + use<> {
    let [(columns, width), (rows, height)] = [0, 1].map(|axis| -> (Range<i64>, f64) {
        let (low, high) = (near.min[axis] - position[axis], near.max[axis] - position[axis]);
        match repeat.period(axis, 0.0) {
            Some(period) if (high - low).is_finite() => {
                (math::ceil(low / period)..math::ceil(high / period), period)
            }
            _ => (0..i64::from(low <= 0.0 && 0.0 < high), 0.0),
        }
    });
    let rows = if columns.is_empty() { 0..0 } else { rows };
    rows.flat_map(move |row| {
        columns.clone().map(move |column| position + DVec2::new(column as f64 * width, row as f64 * height))
    })
}
