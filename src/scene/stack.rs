//! Which of a scene's layers a camera draws, and in what order.

use std::ops::{Range, RangeBounds};

use super::group::Nested;
use super::{LayerId, Scene};
use crate::gpu::Filter;
use crate::layer::{LayerView, Role, SceneView, Settings};

/// The layers and groups that one camera draws.
#[derive(Default)]
pub(crate) struct Stack {
    /// The visible layers, from the bottom to the top.
    pub layers: Vec<ShownLayer>,
    pub groups: Vec<Nested>,
    /// Scratch space for sorting.
    places: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct ShownLayer {
    pub place: usize,
    /// Which of the layer's [parts](crate::layer::Drawable::part) this is. A layer is listed once
    /// for each part.
    pub part: usize,
    /// The place of the layer's host, or the layer's own place if it has no host.
    pub host: usize,
    /// The host's order.
    pub order: i32,
    pub role: Option<Role>,
    pub view: LayerView,
}

impl Stack {
    /// Whether the first of `layers` is a room's `Smooth` layer, and the range has a neighbour in
    /// the stack that is also a room's `Smooth` layer at the same order.
    #[inline]
    pub fn meets_room(&self, scene: &Scene, layers: &Range<usize>) -> bool {
        let own = &self.layers[layers.start];
        let is_alike = |other: &ShownLayer| {
            let layer = scene.layer_at(other.place);
            other.order == own.order
                && layer.filter() == Filter::Smooth
                && layer.settings().is_in_room()
        };
        let neighbours = [layers.start.wrapping_sub(1), layers.end];
        own.view.filter == Filter::Smooth
            && is_alike(own)
            && neighbours.iter().any(|&at| self.layers.get(at).is_some_and(is_alike))
    }
}

impl Scene {
    /// Fills `stack` with the drawable layers in a range of orders.
    #[inline]
    pub(crate) fn show(
        &self,
        orders: &impl RangeBounds<i32>,
        scene_view: &SceneView,
        stack: &mut Stack,
    ) {
        let Stack { layers, groups, places } = stack;
        self.sort(orders, places);
        self.nest_groups(groups);
        layers.clear();
        for &place in places.iter().filter(|&&place| self.layer_at(place).settings().is_shown()) {
            let mut view = scene_view.view_of(self.layer_at(place));
            let (host, role) = self.host_of(place);
            let order = self.layer_at(host).order();
            self.clip(&mut view, self.layer_at(host), groups);
            if view.is_drawable() && !view.clip.is_empty() {
                let drawable = self.layer_at(place).drawable();
                for part in (0..).take_while(|&part| part == 0 || drawable.part(part).is_some()) {
                    layers.push(ShownLayer { place, part, host, order, role, view });
                }
            }
        }
    }

    /// Replaces `places` with the places of the layers in a range of orders, from the bottom to the
    /// top.
    pub(super) fn sort(&self, orders: &impl RangeBounds<i32>, places: &mut Vec<usize>) {
        let settings = |place| self.layer_at(place).settings();
        let rank = |place| (settings(place), place);
        let compare = |(one, its_place): (&Settings, usize), (other, place): (&Settings, usize)| {
            (one.order, &one.tie_break, its_place).cmp(&(other.order, &other.tie_break, place))
        };
        places.clear();
        places.extend(
            (0..self.layers.len())
                .filter(|&place| orders.contains(&settings(self.host_of(place).0).order)),
        );
        places.sort_unstable_by(|&one, &other| {
            let [(one_host, one_role), (other_host, other_role)] =
                [one, other].map(|place| self.host_of(place));
            // Among linked layers, floors come first, then uprights, and then their host.
            compare(rank(one_host), rank(other_host))
                .then_with(|| {
                    (one_role.is_none(), one_role).cmp(&(other_role.is_none(), other_role))
                })
                .then_with(|| compare(rank(one), rank(other)))
        });
    }

    /// The place of the last host in a layer's chain of links, and the layer's own role. A layer
    /// that has no link is its own host.
    #[inline]
    pub(super) fn host_of(&self, place: usize) -> (usize, Option<Role>) {
        let link = self.links.get(&self.layers[place].0);
        link.and_then(|&(host, role)| {
            Some((self.place(self.hosts_from(host).last()?)?, Some(role)))
        })
        .unwrap_or((place, None))
    }

    /// The chain of links from `first`: that layer, its host, that host's host, and so on.
    pub(super) fn hosts_from(&self, first: LayerId) -> impl Iterator<Item = LayerId> {
        std::iter::successors(Some(first), |layer| Some(self.links.get(&layer.number)?.0))
    }
}
