//! Layers that are drawn together, and then laid down as one.

use std::cmp::{Ordering, Reverse};
use std::ops::{RangeBounds, RangeInclusive};

use nalgebra_glm::DVec2;

use super::{LayerId, Scene};
use crate::base::{List, Rect, field_builders};
use crate::effect::{Effect, Mask, inclusive};
use crate::gpu::Blend;
use crate::layer::{Layer, LayerView, SceneView};

/// The layers in a range of [orders](crate::Layer::order), drawn together and then laid down as one.
///
/// A group may lie within another. One that starts within another ends where that does, at the
/// latest. The scene's background is in a group that has no lower end.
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
    /// Which layers are in it.
    pub orders: RangeInclusive<i32>,
    /// From 0 to 1, the default. What one of its layers hides of another stays hidden.
    pub opacity: f64,
    /// How it is combined with what is behind it. Its layers' own modes see only each other, but the light of `Add` and
    /// `Screen` goes on through a group that is `Normal`.
    pub blend: Blend,
    /// All that shows of it, and can be picked, in its [space](Self::space).
    pub clip: Option<Rect>,
    /// The layers inside or outside which it shows. Like the clip, it applies after the effects.
    pub mask: Option<Mask>,
    /// What is done to its picture, in turn, before it is laid down.
    pub effects: List<Effect>,
    /// How far past the edges of the view its layers are drawn, for its effects to read: at most
    /// the view's longer side. Further out, they find the edge again. 0 by default.
    pub margin: f64,
    /// The layer whose pixels it is measured in, which need not be in it or be visible. By default,
    /// or once that has been removed, they are the world's.
    pub space: Option<LayerId>,
}

/// A group's place among the others.
#[derive(Clone, Copy)]
pub(crate) struct Nested {
    /// In [`Scene::groups`].
    pub index: usize,
    pub first: i32,
    pub last: i32,
    /// False in the stack of a mask, for the group that has the mask and for those around that.
    pub applies: bool,
    /// In the list that this is in.
    parent: Option<usize>,
    /// Likewise: the innermost of itself and those around it that could hide any of a layer.
    nearest_hiding: Option<usize>,
}

impl Group {
    /// One that changes nothing yet.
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

    /// The same, with one more [effect](Self::effects).
    #[must_use]
    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    /// The group that a layer with a clip of its own is drawn in.
    #[inline]
    pub(crate) fn clipping(layer: &dyn Layer) -> Option<Self> {
        let settings = layer.settings();
        settings.clip.map(|clip| Self::new(..).with_clip(clip).with_blend(settings.blend))
    }

    /// Whether, but for any mask, it does nothing but keep its layers' blend modes in.
    pub(crate) fn is_plain(&self) -> bool {
        self.opacity >= 1.0
            && self.blend == Blend::Normal
            && self.clip.is_none()
            && self.effects.is_empty()
    }

    /// Its clip as far as that could be in view, if anything of it can show.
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

    /// The places in a list of one group and of those around it, from the inside out.
    pub fn outwards(list: &[Self], start: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(start, |&at| list[at].parent)
    }

    /// Those of a list that have an order and that apply, from the inside out.
    pub fn around(list: &[Self], order: i32) -> impl Iterator<Item = &Self> {
        let begun = &list[..list.partition_point(|group| group.first <= order)];
        let all = Self::outwards(list, innermost(begun, order)).map(|at| &list[at]);
        all.filter(|group| group.applies)
    }
}

impl Scene {
    /// Its groups. None by default.
    pub fn groups(&self) -> &List<Group> {
        &self.groups
    }

    /// Its groups, to change.
    pub fn groups_mut(&mut self) -> &mut List<Group> {
        &mut self.groups
    }

    pub(crate) fn space_of(&self, group: &Group, scene_view: &SceneView) -> LayerView {
        match group.space.and_then(|id| self.get(id)) {
            Some(layer) => scene_view.view_of(layer),
            None => scene_view.view_at(DVec2::repeat(1.0)),
        }
    }

    /// Replaces `nested` with the groups, each before those that are within it or above it.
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

    /// Narrows a layer's view to what its host's clip, and the groups that it is in, let show.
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

/// Of groups that all start at or before an order, the innermost that has it. That is the last, or one around it.
#[inline]
fn innermost(nested: &[Nested], order: i32) -> Option<usize> {
    Nested::outwards(nested, nested.len().checked_sub(1)).find(|&at| nested[at].contains(order))
}
