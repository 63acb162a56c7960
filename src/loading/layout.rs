//! Positions and orders one map's layers in a scene that holds other maps.

use std::hash::BuildHasher;

use nalgebra_glm::DVec2;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Place;
use super::level_format::RoomData;
use crate::art::Image;
use crate::base::Rect;
use crate::layer::{ImageLayer, Layer, Sealed, Settings};
use crate::scene::{LayerId, Scene};

/// The range of orders that each map gets when rooms are not interleaved. No map has more layers.
const ORDERS_TO_A_MAP: i64 = 1 << 15;

/// A world's settings for arranging rooms. The builders of [`World`](super::World) document them.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub orders: Vec<(String, i32)>,
    pub is_confined: bool,
    pub is_interleaved: bool,
}

/// Where one map goes, both in the world and in the stack of layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RoomOffset {
    pub position: DVec2,
    /// The order of the map's top layer, unless the world gives orders by name.
    pub top: i32,
    /// The order of the layer that paints the map's background colour.
    pub bottom: i32,
    /// Sorts the map's layers among the layers of other rooms that have the same order.
    pub tie_break: [i32; 4],
}

impl Layout {
    /// The rank above those of all the places in a world's list. It is halfway through the ranks
    /// that orders below 0 can tell apart.
    pub fn first_unlisted_rank(&self) -> usize {
        if self.is_interleaved { 1 << 30 } else { (1 << 30) / ORDERS_TO_A_MAP as usize }
    }

    /// Works out where the map at a place goes. `rank` is the place's index from back to front.
    pub fn site(&self, place: &Place, rank: usize) -> RoomOffset {
        let position = place.position;
        let [south, east, file] = order_by_position(place);
        let tie_break = [rank as i32, south, east, file];
        let stride = if self.is_interleaved { 1 } else { ORDERS_TO_A_MAP };
        let bottom = (i64::from(i32::MIN) + rank as i64 * stride).min(-ORDERS_TO_A_MAP);
        let top = if self.is_interleaved { -1 } else { bottom + ORDERS_TO_A_MAP - 1 };
        RoomOffset { position, top: top as i32, bottom: bottom as i32, tie_break }
    }

    /// Moves a freshly loaded map to its site, and returns the map's bounds in the world.
    pub fn arrange(&self, site: RoomOffset, scene: &mut Scene, data: &mut impl RoomData) -> Rect {
        let ids: Vec<_> = scene.ids().collect();
        let names = self.orders.iter().filter(|_| self.is_interleaved);
        let named: FxHashMap<_, _> =
            names.filter_map(|(name, order)| Some((data.lowest_layer(name)?, *order))).collect();
        let bounds = data.move_by(site.position);
        let parallax_origin = scene.parallax_origin() + site.position;

        // Layers that share an order in the map also share one in the world.
        let runs: Vec<_> = ids.chunk_by(|a, b| scene[*a].order() == scene[*b].order()).collect();
        let given: Vec<_> =
            runs.iter().map(|run| run.iter().find_map(|id| named.get(id).copied())).collect();
        let mut changes = FxHashMap::default();
        for (run, order) in runs.into_iter().zip(fill_in_orders(&given, site.top)) {
            for &id in run {
                let is_clipped =
                    self.is_confined && may_stray(scene, id, &bounds.moved(-site.position));
                changes.insert(id, (order, is_clipped));
            }
        }
        let arrange = |id: LayerId, settings: &mut Settings| {
            let Some(&(order, is_clipped)) = changes.get(&id) else { return };
            (settings.order, settings.tie_break) = (order, site.tie_break);
            settings.offset += site.position;
            settings.parallax_origin += parallax_origin;
            settings.clip = settings
                .clip
                .map(|clip| clip.moved(site.position))
                .or(is_clipped.then_some(bounds));
        };
        for id in scene.ids() {
            arrange(id, scene[id].settings_mut());
        }
        for saved in data.record().iter_mut().flat_map(|record| &mut record.baseline.layers) {
            arrange(saved.id, &mut saved.settings);
        }
        bounds
    }

    /// Makes a layer that fills a map's bounds with its background colour.
    pub fn background(&self, site: RoomOffset, map: &Scene, bounds: Rect) -> Option<ImageLayer> {
        let color = map.background().filter(|_| self.is_confined && !bounds.is_empty())?;
        let mut layer = ImageLayer::new(Image::from_fn([1, 1], |_, _| color).ok()?);
        layer.settings_mut().tie_break = site.tie_break;
        Some(
            layer
                .with_offset(bounds.min)
                .with_scale(bounds.size())
                .with_order(site.bottom)
                .with_lit(false),
        )
    }
}

/// Sorts the rooms that are in no list. The one further south is in front, and then the one further
/// east.
pub(super) fn order_by_position(place: &Place) -> [i32; 3] {
    let file = (place.path.file_name(), &place.level);
    [place.position.y as i32, place.position.x as i32, FxBuildHasher.hash_one(file) as i32]
}

/// Whether a layer is a backdrop that could show outside its map's bounds.
fn may_stray(scene: &Scene, id: LayerId, bounds: &Rect) -> bool {
    let layer = &scene[id];
    let is_too_large = |image: LayerId<ImageLayer>| {
        let size = scene[image].image().size().cast().component_mul(&layer.scale());
        !bounds.encloses(&Rect::from_corners(layer.offset(), layer.offset() + size))
    };
    layer.parallax() != DVec2::repeat(1.0)
        || layer.repeat().axes.contains(&true)
        || scene.typed(id).is_some_and(is_too_large)
}

/// Chooses the missing orders in a list of layers that runs from the bottom up. Each counts up from
/// the layer below, but stays under the next given order. The layers below the first given order
/// count down from it. If no order is given, the top layer gets `top`.
fn fill_in_orders(given: &[Option<i32>], top: i32) -> Vec<i32> {
    let first = given.iter().enumerate().find_map(|(at, order)| Some((at, (*order)?)));
    let (start, mut last) = first.unwrap_or((given.len().saturating_sub(1), top));
    let mut orders: Vec<_> =
        (0..=start as i32).rev().map(|depth| last.saturating_sub(depth)).collect();
    let rest = given.get(start + 1..).unwrap_or_default();
    for run in rest.split_inclusive(Option::is_some) {
        let ceiling = run[run.len() - 1].map_or(i32::MAX, |next| next.saturating_sub(1).max(last));
        for order in run {
            last = order.unwrap_or(last.saturating_add(1).min(ceiling));
            orders.push(last);
        }
    }
    orders
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_with_no_order_keep_their_places_among_those_that_have_one() {
        assert_eq!(fill_in_orders(&[None; 3], -1), [-3, -2, -1]);
        let given = [None, None, Some(-3), None, None, None, Some(0), None];
        assert_eq!(fill_in_orders(&given, -1), [-5, -4, -3, -2, -1, -1, 0, 1]);
        assert_eq!(fill_in_orders(&[Some(5), None, Some(2), None], -1), [5, 5, 2, 3]);
    }
}
