//! Finds the character that is drawn under a point, and those in a rectangle.

use std::cell::LazyCell;

use nalgebra_glm::DVec2;

use super::spatial_hash::Search;
use super::view::CharactersView;
use super::{Character, CharacterId, CharactersLayer, Sort};
use crate::base::Rect;
use crate::layer::periods::{MAX_COPIES, Periods};
use crate::layer::{LayerView, Link};

/// The sort key and the store index of the topmost character that has a visible pixel at a layer
/// point.
pub(super) fn topmost(crowd: &CharactersView<'_>, point: DVec2) -> Option<(u64, usize)> {
    let CharactersView { layer, view, .. } = crowd;
    let spot = view.snapping_into(point);
    let hit = |index: usize| {
        let character = layer.store.items[index].as_ref()?;
        Some((key_if_hit(crowd, character, point, &spot)?, index))
    };
    match crowd.near(spot, 1.0, &mut Vec::new()) {
        Some(indices) => indices.iter().filter_map(|&index| hit(index as usize)).max(),
        None => (0..layer.store.items.len()).filter_map(hit).max(),
    }
}

/// The greatest sort key among the copies of a character that have a visible pixel at `point`,
/// which is the middle of `spot`.
fn key_if_hit(
    crowd: &CharactersView<'_>,
    character: &Character,
    point: DVec2,
    spot: &Rect,
) -> Option<u64> {
    crowd
        .periods
        .copies(character.position(), &spot.grown(DVec2::repeat(character.reach())))
        .next()?;
    if !character.is_visible() || character.details().appearance.premultiplied_tint() == 0 {
        return None;
    }
    let time = crowd.view.scene.time;
    let pose = character.pose(time);
    let tile = pose.tile();
    let frame = tile.frame_at(time);
    let in_box = tile.in_box(frame);
    let painted = LazyCell::new(|| tile.painted_bounds());

    let is_hit = |position: &DVec2| {
        let placement = crowd.place(&pose, *position, || *painted);
        let offset = point - crowd.snapped_to_texels(&pose, &placement);
        tile.is_painted_at(frame, &in_box.then(&placement.transform), offset)
    };
    let depth =
        character.z() + if crowd.order.sort == Sort::Feet { pose.drop_to_feet() } else { 0.0 };
    let bias = character.details().extras.depth_bias();
    let key =
        |position: DVec2| crowd.order.biased_key(position.into(), depth, character.lift(), bias);
    let bounds = pose.bounds(time);
    let copies = crowd.periods.copies(character.position(), &bounds.positions_touching(spot));
    copies.take(MAX_COPIES).filter(is_hit).map(key).max()
}

/// Visits, in order, the index of each visible character that overlaps `area`, itself or by a copy.
pub(super) fn for_each_overlapping(
    layer: &CharactersLayer,
    area: &Rect,
    time: f64,
    visit: impl FnMut(usize),
) {
    let all = &layer.store.items;
    let periods = Periods::of(&layer.settings.repeat);
    let area = periods.within_one(area);
    let overlaps = |character: &Character| {
        let touches = |bounds: Rect| {
            let middle = area.center() - bounds.center();
            bounds.moved(periods.nearest_copy(character.position(), middle)).overlaps(&area)
        };
        touches(Rect::around(DVec2::zeros(), DVec2::repeat(character.reach())))
            && character.is_visible()
            && touches(character.pose(time).bounds(time))
    };
    let is_wanted = |index: &usize| all[*index].as_ref().is_some_and(overlaps);
    let search = Search { area, reach_factor: 1.0, periods: periods.0 };
    match layer.cull_cache.find(&layer.store, &search, &mut Vec::new()) {
        Some(near) => near.iter().map(|&index| index as usize).filter(is_wanted).for_each(visit),
        None => (0..all.len()).filter(is_wanted).for_each(visit),
    }
}

impl CharactersLayer {
    /// As [`pick`](Self::pick), but also returns the character's depth, which is meaningful only if
    /// there is a link.
    pub(super) fn topmost(
        &self,
        view: &LayerView,
        link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(CharacterId, f64)> {
        let point = view.sampled_at(&self.settings, pointer)?;
        let view = view.as_drawn(&self.settings);
        let crowd = CharactersView::new(self, &view, link);
        let (key, index) = topmost(&crowd, point)?;
        Some((CharacterId(self.store.id_at(self.owner(), index)), crowd.order.depth_of(key)))
    }
}
