//! Groups: ranges of layers that are drawn together and then composited as one image.

use std::cmp::{Ordering, Reverse};
use std::ops::{RangeBounds, RangeInclusive};

use nalgebra_glm::DVec2;

use super::{LayerId, Scene};
use crate::base::{List, Rect, field_builders};
use crate::effect::{Effect, Mask, inclusive};
use crate::gpu::Blend;
use crate::layer::{Layer, LayerView, SceneView};

/// Draws a range of layers as one image, so that they can be faded, blended, clipped, masked or
/// given effects together.
///
/// A group holds every layer whose [order](crate::Layer::order) is in its range. A
/// [linked](Scene::link) layer counts as being at its host's order. The scene's background belongs
/// to any group whose range has no lower end.
///
/// Groups can be nested, but cannot partly overlap. If a group starts inside another and runs past
/// that group's end, the inner group is cut short there.
///
/// ```
/// use multiplane::Scene;
/// use multiplane::effects::Group;
///
/// let mut scene = Scene::new();
/// let roof = scene.groups_mut().add(Group::new(10..=12));
/// scene.groups_mut()[roof].opacity = 0.4;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// The [orders](crate::Layer::order) of the layers in the group.
    pub orders: RangeInclusive<i32>,
    /// The opacity of the whole group, from 0 to 1. The default is 1.
    ///
    /// The layers fade as one image, so whatever one of them hides of another stays hidden.
    pub opacity: f64,
    /// How the group's image is blended with what is behind the group. The default is
    /// [`Blend::Normal`].
    ///
    /// The layers inside the group blend only with each other. `Add` and `Screen` layers are the
    /// exception: if the group is `Normal`, they also brighten what is behind it.
    pub blend: Blend,
    /// A rectangle outside which the group is neither drawn nor picked, in the pixels of its
    /// [`space`](Self::space). The default is `None`.
    pub clip: Option<Rect>,
    /// A mask that shows the group only inside, or only outside, what some layers draw. The default
    /// is `None`. The mask and the clip both apply after the effects.
    pub mask: Option<Mask>,
    /// The effects that are applied to the group's image, in order, before it is blended into the
    /// scene. There are none by default.
    pub effects: List<Effect>,
    /// How far past the edges of the view the group's layers are drawn, in the pixels of its
    /// [`space`](Self::space). The default is 0.
    ///
    /// Set a margin if an effect, such as a blur, should take in what is just out of view. An
    /// effect that samples beyond the margin gets the nearest edge pixel. The margin is limited to
    /// the view's longer side, and by the GPU's largest texture size.
    pub margin: f64,
    /// The layer whose coordinates are used for the clip, the margin and the effects' lengths. That
    /// layer need not be in the group, or be visible.
    ///
    /// The group uses world coordinates if this is `None`, which is the default, or if the layer
    /// has been removed.
    pub space: Option<LayerId>,
}

/// A group's range of orders, and its position in the tree of nested groups.
#[derive(Clone, Copy)]
pub(crate) struct Nested {
    /// The group's index in [`Scene::groups`].
    pub index: usize,
    pub first: i32,
    pub last: i32,
    /// Whether the group takes effect. While a mask is drawn, this is false for the masked group
    /// and the groups around it.
    pub applies: bool,
    /// The index of the enclosing group, in the same list of `Nested`.
    parent: Option<usize>,
    /// The index, in that list, of the innermost group that could hide part of a layer. That is
    /// this group or an enclosing one.
    nearest_hiding: Option<usize>,
}

impl Group {
    /// Creates a group of the layers in a range of orders, with full opacity, normal blending, and
    /// no clip, mask or effects.
    ///
    /// Even such a group can change the image, because it isolates [blend modes](Self::blend): a
    /// `Multiply` layer inside the group does not darken the layers behind the group.
    pub fn new(orders: impl RangeBounds<i32>) -> Self {
        Self {
            orders: inclusive(orders),
            opacity: 1.0,
            blend: Blend::Normal,
            clip: None,
            mask: None,
            effects: List::new(),
            margin: 0.0,
            space: None,
        }
    }

    field_builders! {
        with_opacity => opacity: f64;
        with_blend => blend: Blend;
        with_clip => clip: impl Into<Option<Rect>>;
        with_mask => mask: impl Into<Option<Mask>>;
        with_margin => margin: f64;
        with_space => space: impl Into<Option<LayerId>>;
    }

    /// Returns the group with an effect added to the end of its [`effects`](Self::effects).
    #[must_use]
    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    /// The implicit group that a layer is drawn in, if the layer has a clip of its own.
    #[inline]
    pub(crate) fn clipping(layer: &dyn Layer) -> Option<Self> {
        let settings = layer.settings();
        settings.clip.map(|clip| Self::new(..).with_clip(clip).with_blend(settings.blend))
    }

    /// Whether the group does nothing but isolate its layers' blend modes. Any mask is ignored.
    pub(crate) fn is_plain(&self) -> bool {
        self.opacity >= 1.0
            && self.blend == Blend::Normal
            && self.clip.is_none()
            && self.effects.is_empty()
    }

    /// The part of the clip that is in or near the view, in the group's space. Returns `None` if
    /// nothing of the group can show.
    pub(crate) fn shown_part(&self, space: &LayerView) -> Option<Rect> {
        let visible = space.visible_rect();
        let near = visible.grown(visible.size());
        let clip = self.clip.unwrap_or(near);
        let part = clip.intersection(&near);
        (self.opacity > 0.0 && space.is_drawable() && !clip.is_empty() && !part.is_empty())
            .then_some(part)
    }
}

impl Nested {
    pub fn contains(&self, order: i32) -> bool {
        (self.first..=self.last).contains(&order)
    }

    /// The indices in `list` of the group at `start` and of its enclosing groups, innermost first.
    pub fn outwards(list: &[Self], start: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(start, |&at| list[at].parent)
    }

    /// The groups in `list` that contain an order and take effect, innermost first.
    pub fn around(list: &[Self], order: i32) -> impl Iterator<Item = &Self> {
        let begun = &list[..list.partition_point(|group| group.first <= order)];
        let all = Self::outwards(list, innermost(begun, order)).map(|at| &list[at]);
        all.filter(|group| group.applies)
    }
}

impl Scene {
    /// The scene's [groups](Group). A new scene has none.
    pub fn groups(&self) -> &List<Group> {
        &self.groups
    }

    /// The scene's [groups](Group), for adding, changing or removing them.
    pub fn groups_mut(&mut self) -> &mut List<Group> {
        &mut self.groups
    }

    pub(crate) fn space_of(&self, group: &Group, scene_view: &SceneView) -> LayerView {
        match group.space.and_then(|id| self.get(id)) {
            Some(layer) => scene_view.view_of(layer),
            None => scene_view.view_at(DVec2::repeat(1.0)),
        }
    }

    /// Replaces `nested` with the scene's groups. Each comes before the groups inside it or above
    /// it.
    pub(super) fn nest_groups(&self, nested: &mut Vec<Nested>) {
        nested.clear();
        nested.extend(self.groups.iter().enumerate().map(|(index, group)| Nested {
            index,
            first: *group.orders.start(),
            last: *group.orders.end(),
            applies: true,
            parent: None,
            nearest_hiding: None,
        }));
        nested.sort_unstable_by_key(|group| (group.first, Reverse(group.last), group.index));
        for at in 0..nested.len() {
            let parent = innermost(&nested[..at], nested[at].first);
            let group = &self.groups[nested[at].index];
            let may_hide = group.clip.is_some()
                || group.space.is_some()
                || group.opacity.partial_cmp(&0.0) != Some(Ordering::Greater);
            nested[at].parent = parent;
            nested[at].last =
                nested[at].last.min(parent.map_or(i32::MAX, |parent| nested[parent].last));
            nested[at].nearest_hiding = if may_hide {
                Some(at)
            } else {
                parent.and_then(|parent| nested[parent].nearest_hiding)
            };
        }
    }

    /// Narrows a layer's view to the clips of its host and of the groups around that host.
    #[inline]
    pub(super) fn clip(&self, view: &mut LayerView, host: &dyn Layer, nested: &[Nested]) {
        let mut narrow = |group: &Group| {
            let space = self.space_of(group, &view.scene);
            match group.shown_part(&space) {
                None => view.clip = Rect::EMPTY,
                Some(part) if group.clip.is_some() => view.clip_to(&part, &space),
                Some(_) => {}
            }
        };
        if let Some(own) = Group::clipping(host) {
            narrow(&own);
        }
        let begun = &nested[..nested.partition_point(|group| group.first <= host.order())];
        let mut around = innermost(begun, host.order());
        while let Some(at) = around.and_then(|at| nested[at].nearest_hiding) {
            narrow(&self.groups[nested[at].index]);
            around = nested[at].parent;
        }
    }
}

/// The index of the innermost group that contains `order`. Every group in `nested` must start at or
/// before `order`, so the answer is the last group or one that encloses it.
#[inline]
fn innermost(nested: &[Nested], order: i32) -> Option<usize> {
    Nested::outwards(nested, nested.len().checked_sub(1)).find(|&at| nested[at].contains(order))
}
