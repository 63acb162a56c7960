//! Which layers make a group's [`Mask`], and what they let show of it under a pointer.

use std::any::Any;

use nalgebra_glm::DVec2;

use super::{DepthGroup, LayerId, Nested, Scene, ShownLayer, Stack};
use crate::base::Vec2Like;
use crate::camera::Camera;
use crate::effect::Mask;
use crate::gpu::Blend;
use crate::layer::{ImageLayer, Layer, SceneView};

/// A mask's layers may be masked in turn, by so many masks in a row. Any further one is ignored.
pub(crate) const MAX_MASK_DEPTH: usize = 16;

/// Looks at masks under one point of the screen, on the CPU.
struct MaskProbe<'a> {
    scene: &'a Scene,
    scene_view: SceneView,
    pointer: DVec2,
    /// By the index of a group: the share of it that its mask lets show, once that has been asked for.
    shares: Vec<Option<f64>>,
}

impl Scene {
    /// Whether [masks](crate::effects::Mask) leave nothing of a layer to see under a screen point.
    ///
    /// [`pick`](Self::pick) asks this by itself. A layer's own `pick` knows nothing of other layers, so ask it first.
    ///
    /// A mask is taken to be wherever its layers could be picked, or an image has paint. Shaders and effects are not run.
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

    /// Whether the layers at an order are left out of the picture.
    pub(crate) fn is_only_a_mask(&self, order: i32) -> bool {
        let mut masks = self.groups.iter().filter_map(|group| group.mask.as_ref());
        masks.any(|mask| mask.hides_layers && mask.orders.contains(&order))
    }

    /// Fills a stack with the layers that make a group's mask, and with all that are linked with those.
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

        // The group's surroundings apply to all of it anyway, and would otherwise count twice.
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
    /// Whether it adds to a mask. If it is in the mask's stack and does not, it takes away what it stands in front of.
    pub fn paints(&self, mask: &Mask, scene: &Scene) -> bool {
        mask.orders.contains(&self.order)
            || mask.orders.contains(&scene.layer_at(self.place).order())
    }

    fn is_linked_with(&self, other: &Self) -> bool {
        self.host == other.host
    }
}

impl MaskProbe<'_> {
    /// From 0 to 1: how much of a group its own mask lets show. `depth` counts the masks that are waiting for this.
    fn share_of(&mut self, group: usize, depth: usize) -> f64 {
        let scene = self.scene;
        let Some(mask) = &scene.groups[group].mask else { return 1.0 };
        if self.shares[group].is_none() && depth < MAX_MASK_DEPTH {
            // A mask that comes round to itself finds its group unmasked.
            self.shares[group] = Some(1.0);
            let bare = self.bare_share(group, mask, depth);
            self.shares[group] = Some(if mask.is_inverted { bare } else { 1.0 - bare });
        }
        self.shares[group].unwrap_or(1.0)
    }

    /// One less the alpha of a group's mask.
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

    /// What one depth group adds to a mask.
    fn alpha_of(&self, layers: &DepthGroup<'_>, mask: &Mask) -> f64 {
        let opacity = |layer: &dyn Layer| f64::from(layer.tint().premultiplied(layer.opacity())[3]);
        if let Some(image) = (layers.layer(0) as &dyn Any).downcast_ref::<ImageLayer>() {
            return opacity(image) * image.alpha_at(&layers.members[0].view, self.pointer);
        }
        let hit = |(rank, member): (usize, &ShownLayer)| {
            let sorted = layers.layer(rank).drawable().depth_sorted()?;
            let link = layers.link(rank);
            let (_, depth) =
                sorted.pick_in_depth(member.part, &member.view, link.as_ref(), self.pointer)?;
            Some((layers.is_interleaved.then(|| layers.common_depth(rank)(depth)), rank))
        };
        let mut hits: Vec<_> = layers.members.iter().enumerate().filter_map(hit).collect();
        hits.sort_unstable();
        hits.into_iter().fold(0.0, |behind, (_, rank)| {
            let own = opacity(layers.layer(rank));
            behind * (1.0 - own) + own * f64::from(layers.members[rank].paints(mask, self.scene))
        })
    }
}
