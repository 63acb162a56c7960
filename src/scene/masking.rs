//! Finds the layers that make up a group's [`Mask`], and tests masks under a pointer.

use std::any::Any;

use nalgebra_glm::DVec2;

use super::{DepthGroup, LayerId, Nested, Scene, ShownLayer, Stack};
use crate::base::Vec2Like;
use crate::camera::Camera;
use crate::effect::Mask;
use crate::gpu::Blend;
use crate::layer::{ImageLayer, Layer, SceneView};

/// The longest chain of masks whose layers are themselves masked. Any deeper mask is ignored.
pub(crate) const MAX_MASK_DEPTH: usize = 16;

/// Evaluates masks at one screen point, on the CPU.
struct MaskProbe<'a> {
    scene: &'a Scene,
    scene_view: SceneView,
    pointer: DVec2,
    /// A cache, by group index, of the fraction of each group that its mask lets show.
    shares: Vec<Option<f64>>,
}

impl Scene {
    /// Returns whether [masks](crate::effects::Mask) completely hide a layer at a screen point.
    ///
    /// A layer that serves [only as a mask](crate::effects::Mask::hides_layers) is hidden
    /// everywhere. The result is false for a layer that is not in this scene.
    ///
    /// [`Scene::pick`] makes this test itself. A layer's own `pick` method cannot see other layers,
    /// so call this first if the layer may be masked.
    ///
    /// The test approximates what is drawn. A mask counts as covering the point if one of its
    /// layers could be picked there, or if an image layer is not transparent there. Shaders and
    /// effects are not run.
    pub fn is_masked_at<L>(
        &self,
        layer: LayerId<L>,
        camera: &Camera,
        pointer: impl Vec2Like,
    ) -> bool {
        let Some(place) = self.place(layer).filter(|_| self.has_masks()) else { return false };
        let order = self.layer_at(self.host_of(place).0).order();
        let mut groups = Vec::new();
        self.nest_groups(&mut groups);
        let mut probe = MaskProbe {
            scene: self,
            scene_view: self.seen_by(camera),
            pointer: pointer.into_glm(),
            shares: vec![None; self.groups.len()],
        };
        self.is_only_a_mask(order)
            || Nested::around(&groups, order).any(|group| probe.share_of(group.index, 0) <= 0.0)
    }

    #[inline]
    pub(crate) fn has_masks(&self) -> bool {
        self.groups.iter().any(|group| group.mask.is_some())
    }

    /// Whether the layers at an order serve only as a mask, and so are not drawn on screen.
    pub(crate) fn is_only_a_mask(&self, order: i32) -> bool {
        let mut masks = self.groups.iter().filter_map(|group| group.mask.as_ref());
        masks.any(|mask| mask.hides_layers && mask.orders.contains(&order))
    }

    /// Fills `stack` with the layers that make up a group's mask, and the layers linked with them.
    pub(crate) fn show_mask(
        &self,
        group: usize,
        mask: &Mask,
        scene_view: &SceneView,
        stack: &mut Stack,
    ) {
        // A linked layer is drawn at its host's order, which may be anywhere.
        let orders = if self.links.is_empty() { mask.orders.clone() } else { i32::MIN..=i32::MAX };
        self.show(&orders, scene_view, stack);
        let Stack { layers, groups, .. } = stack;

        // The masked group and the groups around it apply to the masked result. Applying them to
        // the mask too would count them twice.
        let mut shared = groups.iter().position(|nested| nested.index == group);
        while let Some(at) = shared {
            groups[at].applies = false;
            shared = Nested::outwards(groups, shared).nth(1);
        }

        let covers = |blend| !matches!(blend, Blend::Add | Blend::Screen);
        layers.retain(|layer| {
            covers(self.layer_at(layer.place).blend())
                && Nested::around(groups, layer.order)
                    .all(|nested| covers(self.groups[nested.index].blend))
        });

        let mut start = 0;
        while let Some(members) = layers[start..].chunk_by(ShownLayer::is_linked_with).next() {
            let end = start + members.len();
            if members.iter().any(|member| member.paints(mask, self)) {
                start = end;
            } else {
                layers.drain(start..end);
            }
        }
    }
}

impl ShownLayer {
    /// Whether this layer adds to a mask. A layer in the mask's stack that does not add erases the
    /// mask where it is in front.
    pub fn paints(&self, mask: &Mask, scene: &Scene) -> bool {
        mask.orders.contains(&self.order)
            || mask.orders.contains(&scene.layer_at(self.place).order())
    }

    fn is_linked_with(&self, other: &Self) -> bool {
        self.host == other.host
    }
}

impl MaskProbe<'_> {
    /// The fraction of a group that its own mask lets show, from 0 to 1. `depth` is the depth of
    /// recursion through other masks.
    fn share_of(&mut self, group: usize, depth: usize) -> f64 {
        let scene = self.scene;
        let Some(mask) = &scene.groups[group].mask else { return 1.0 };
        if self.shares[group].is_none() && depth < MAX_MASK_DEPTH {
            // This breaks cycles: a mask that depends on itself sees its group as unmasked.
            self.shares[group] = Some(1.0);
            let bare = self.bare_share(group, mask, depth);
            self.shares[group] = Some(if mask.is_inverted { bare } else { 1.0 - bare });
        }
        self.shares[group].unwrap_or(1.0)
    }

    /// One minus the alpha of a group's mask.
    fn bare_share(&mut self, group: usize, mask: &Mask, depth: usize) -> f64 {
        let scene = self.scene;
        let mut stack = Stack::default();
        scene.show_mask(group, mask, &self.scene_view, &mut stack);
        let mut bare = 1.0;
        for members in stack.layers.chunk_by(ShownLayer::is_linked_with) {
            let mut alpha = self.alpha_of(&DepthGroup::new(scene, members), mask);
            for nested in Nested::around(&stack.groups, members[0].order) {
                alpha *= scene.groups[nested.index].opacity.min(1.0)
                    * self.share_of(nested.index, depth + 1);
            }
            bare *= 1.0 - alpha;
        }
        bare
    }

    /// The alpha that one depth group contributes to a mask.
    fn alpha_of(&self, layers: &DepthGroup<'_>, mask: &Mask) -> f64 {
        let opacity = |layer: &dyn Layer| f64::from(layer.tint().premultiplied(layer.opacity())[3]);
        if let Some(image) = (layers.layer(0) as &dyn Any).downcast_ref::<ImageLayer>() {
            return opacity(image) * image.alpha_at(&layers.members[0].view, self.pointer);
        }
        let hit = |rank| layers.pick_member(rank, self.pointer).map(|(_, depth)| (depth, rank));
        let mut hits: Vec<_> = (0..layers.members.len()).filter_map(hit).collect();
        hits.sort_unstable();
        hits.into_iter().fold(0.0, |behind, (_, rank)| {
            let own = opacity(layers.layer(rank));
            behind * (1.0 - own) + own * f64::from(layers.members[rank].paints(mask, self.scene))
        })
    }
}
