//! Decides which characters show in a view, themselves or by their shadows.

use nalgebra_glm::DVec2;

use super::Character;
use super::view::CharactersView;
use crate::base::Rect;
use crate::gpu::GpuAssets;
use crate::layer::periods::MAX_COPIES;
use crate::layer::shadows::Projector;
use crate::layer::sprite::SpriteRef;

/// The index in the store and the position of a copy of a character.
pub(super) type CharacterCopy = (u32, DVec2);

pub(super) struct Culler<'a> {
    pub crowd: &'a CharactersView<'a>,
    pub projector: Option<&'a Projector>,
    /// What is in view, and what could be blurred or snapped into it.
    around: Rect,
    /// How many times its reach a character's shadow can be from it.
    reach_factor: f64,
}

impl<'a> Culler<'a> {
    /// Shadows count within `margin` physical pixels of the picture.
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
    pub fn loosely_near(&self, character: &Character) -> Rect {
        self.around.grown(DVec2::repeat(character.reach() * self.reach_factor))
    }

    /// The indices, in order, of at least the characters that show. `None` stands for all of them.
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
            let (position, mut near) = (character.position(), self.loosely_near(character));
            if let Some(position) = periods.only_copy(position, &near) {
                out.extend(near.contains(position).then_some((index, position)));
            } else if character.is_visible() && periods.copies(position, &near).next().is_some() {
                if self.projector.is_none() && character.outline().is_none() {
                    let bounds = character.bounds_from_position(view.scene.time);
                    near = bounds.positions_touching(&self.around);
                }
                let copies = periods.copies(position, &near).take(most.saturating_sub(out.len()));
                out.extend(copies.map(|position| (index, position)));
            }
        }
    }

    /// Whether a sprite or its shadow has paint in view.
    pub fn shows(&self, assets: &GpuAssets, look: SpriteRef, position: DVec2, lift: f64) -> bool {
        let bounds = look.bounds(assets);
        let shadow_shows = |projector: &Projector| {
            let position = position + DVec2::new(0.0, lift);
            let shear = projector.shear(position, DVec2::new(bounds.center().x, bounds.max.y));
            bounds.through(&shear).moved(position).overlaps(&self.around)
        };
        bounds.moved(position).overlaps(&self.crowd.visible)
            || (look.casts_shadow() && self.projector.is_some_and(shadow_shows))
    }
}
