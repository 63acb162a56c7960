//! Culls characters against a view. A character is kept if it or its shadow is visible.

use nalgebra_glm::DVec2;

use super::Character;
use super::gather::CharacterCopy;
use super::look::Look;
use super::view::CharactersView;
use crate::base::{Rect, math};
use crate::gpu::TemplateTable;
use crate::layer::periods::MAX_COPIES;
use crate::layer::shadows::Projector;
use crate::layer::sprite::ArtTable;

pub(super) struct Culler<'a> {
    pub crowd: &'a CharactersView<'a>,
    pub projector: Option<&'a Projector>,
    /// The visible rectangle of the layer, plus a margin for what could be blurred or snapped into
    /// view.
    pub around: Rect,
    /// How far a shadow can extend from its character, as a multiple of the character's reach.
    pub reach_factor: f64,
}

impl<'a> Culler<'a> {
    /// Makes a culler that keeps shadows within `margin` physical pixels of the viewport.
    pub fn new(
        crowd: &'a CharactersView<'a>,
        projector: Option<&'a Projector>,
        margin: u32,
    ) -> Self {
        let view = crowd.view;
        let margin = 1.5 * (f64::from(margin) + 1.0 + view.scene.camera.pixel);
        let around = crowd.visible.grown(view.scale.map(|scale| margin / scale.abs()));
        Self { crowd, projector, around, reach_factor: projector.map_or(1.0, Projector::reach) }
    }

    /// The positions from which a character, or its shadow, might show.
    #[inline(always)]
    fn loosely_near(&self, character: &Character) -> Rect {
        self.around.grown(DVec2::repeat(character.reach() * self.reach_factor))
    }

    #[inline]
    pub fn is_near(&self, character: &Character, position: [f64; 2]) -> bool {
        self.loosely_near(character).contains(position)
    }

    /// The sorted indices of the characters that may be visible. `None` means that every character
    /// must be tested.
    pub fn near<'b>(&self, scratch: &'b mut Vec<u32>) -> Option<&'b [u32]> {
        self.crowd.near(self.around, self.reach_factor, scratch)
    }

    /// Lists the copies of some characters that might show, on a layer that repeats.
    pub fn list(&self, indices: impl Iterator<Item = u32>, out: &mut Vec<CharacterCopy>) {
        let CharactersView { layer, view, periods, .. } = self.crowd;
        out.clear();
        let most = layer.len() + MAX_COPIES;
        for index in indices {
            let Some(character) = &layer.store.items[index as usize] else { continue };
            let position = character.position();
            let mut near = self.loosely_near(character);
            let copy = |position: DVec2| CharacterCopy { index, position: position.into() };
            if let Some(position) = periods.only_copy(position, &near) {
                out.extend(near.contains(position).then(|| copy(position)));
            } else if periods.copies(position, &near).next().is_some() {
                if self.projector.is_none() && character.outline().is_none() {
                    let bounds = character.pose(view.scene.time).bounds(view.scene.time);
                    near = bounds.positions_touching(&self.around);
                }
                let copies = periods.copies(position, &near).take(most.saturating_sub(out.len()));
                out.extend(copies.map(copy));
            }
        }
    }

    /// As [`Look::bounds`], with a margin for the camera's snapping of the anchor.
    #[inline]
    pub fn bounds(&self, look: Look, table: &ArtTable, templates: &TemplateTable) -> Rect {
        let bounds = look.bounds(table, templates);
        match self.crowd.view.snap_density() {
            Some(density) if look.has(Look::HAS_RECORD) => {
                bounds.grown(density.map(|density| 0.51 / density.abs()))
            }
            _ => bounds,
        }
    }

    /// Whether the bounding box of a sprite or of its shadow, over all its frames, overlaps the
    /// view.
    #[inline(never)]
    pub fn shows(
        &self,
        look: Look,
        offset: [f32; 2],
        table: &ArtTable,
        templates: &TemplateTable,
    ) -> bool {
        let bounds = self.bounds(look, table, templates);
        let position = self.crowd.origin + math::to_f64(offset);
        let shadow_shows = |projector: &Projector| {
            let shadow = if let Some(feet) = look.root_feet(table) {
                bounds.through(&projector.shear(position, feet))
            } else if look.has(Look::PLAYS) {
                // Each frame has its own feet.
                projector.around(&bounds)
            } else {
                bounds.through(
                    &projector.shear(position, DVec2::new(bounds.center().x, bounds.max.y)),
                )
            };
            shadow.moved(position).overlaps(&self.around)
        };
        let mut place = position;
        if look.has(Look::IS_LIFTED) {
            place -= self.crowd.view.snapped_offset(DVec2::new(0.0, look.lift(table)));
        }
        bounds.moved(place).overlaps(&self.crowd.visible)
            || (look.has(Look::CASTS_SHADOW) && self.projector.is_some_and(shadow_shows))
    }
}
