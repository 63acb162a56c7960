//! Makes a draw's [`Schedule`].
//!
//! The scheduler walks up the stack of layers once. Before each layer, it closes the groups that
//! have ended and opens the groups that begin. A group gets a render target only if that could
//! change the image. So a group with default settings gets none, as long as everything in it blends
//! by `Normal`, `Add` or `Screen`.
//!
//! For example, take layers at orders 0 to 3, a plain group around 0 and 1, and a faded group
//! around 2 and 3, where layer 3 multiplies. The steps are `Layers(0), Layers(1), Open, Layers(2),
//! Layers(3), Close`. Layer 3 needs a copy of its backdrop, unless the backdrop is known to be
//! opaque. A group's target starts out transparent, so layer 2 is asked whether it covers the view.

use super::composite::added_light::{AddedLight, keeps_alpha};
use super::composite::group_plan::{GroupPlan, MaskUse, Owner};
use super::composite::pipeline::Composite;
use super::depth_group_plan::{DepthGroupPlan, LayerPlan};
use super::draws_cache::DrawsCache;
use super::level::Level;
use super::pass::Cut;
use super::request::Request;
use super::schedule::{MaskState, Schedule, Step};
use super::target_rect::TargetRect;
use crate::base::Color;
use crate::effect::{Effect, Mask};
use crate::gpu::{Blend, Blending, GpuAssets, Material};
use crate::layer::{PlanInput, SceneView};
use crate::scene::{Group, Nested, Scene, ShownLayer, Stack};

struct Scheduler<'a> {
    schedule: &'a mut Schedule,
    request: &'a Request<'a>,
    scene: &'a Scene,
    scene_view: &'a SceneView,
    assets: &'a mut GpuAssets,
    /// The mask that is being scheduled, or `None` for the main schedule.
    mask: Option<&'a Mask>,
    /// Indexed by group. Empty if the scene has no masks.
    mask_states: &'a [MaskState],
    level: Level,
    next_group: usize,
    /// How far the search of the stack has come for the next layer whose blend mode depends on its
    /// backdrop.
    next_blended_layer: usize,
    /// How far the search has come for the next such group.
    next_blended_group: usize,
    /// The lowest layer that has not yet been asked whether it makes the level opaque.
    unasked: usize,
}

impl Schedule {
    /// Fills in the plans and the steps. The [`stack`](Self::stack) must have been filled, and the
    /// masks of its groups planned.
    pub fn make(
        &mut self,
        request: &Request<'_>,
        scene_view: &SceneView,
        mask_states: &[MaskState],
        all_draws: &mut DrawsCache,
        assets: &mut GpuAssets,
    ) {
        let scene = request.scene;
        self.plans.clear();
        self.steps.clear();
        self.groups.clear();
        let picture = TargetRect::new(scene_view.camera.picture);
        let (rect, is_opaque) = match (self.mask, request.texture) {
            (Some(mask), _) => (mask.rect, false),
            (None, Some(_)) => (picture.inner(0), false),
            (None, None) => (picture, request.is_host_opaque),
        };
        let is_on_host = self.mask.is_none() && request.texture.is_none();
        let level = Level { is_opaque, keeps_alpha: !is_on_host, ..Level::new(rect) };
        let mask = self.mask.and_then(|mask| scene.groups()[mask.group].mask.as_ref());
        let mut scheduler = Scheduler {
            schedule: self,
            request,
            scene,
            scene_view,
            assets,
            mask,
            mask_states,
            level,
            next_group: 0,
            next_blended_layer: 0,
            next_blended_group: 0,
            unasked: 0,
        };
        if mask.is_none() && !request.camera.effects().is_empty() {
            scheduler.open(GroupPlan::for_view(scene_view, rect), i32::MAX);
        }
        if let Some(color) = request.background().filter(|_| mask.is_none()) {
            scheduler.add_background(color);
        }
        for height in 0..scheduler.schedule.stack.layers.len() {
            scheduler.add_layer(height, all_draws);
        }
        while !scheduler.schedule.open.is_empty() {
            scheduler.close();
        }

        let mut below = None;
        for step in &mut self.steps {
            let Step::Layers(depth_group) = step else {
                below = None;
                continue;
            };
            let meets_room = self.stack.meets_room(scene, &depth_group.layers);
            let members = &mut self.stack.layers[depth_group.layers.clone()];
            let plans = &mut self.plans[depth_group.layers.clone()];
            depth_group.choose(scene, members, plans, assets, below, meets_room);
            below = depth_group
                .canvas
                .as_ref()
                .filter(|(_, blending)| *blending == Blending::Over)
                .map(|(canvas, _)| canvas);
        }
    }
}

impl Scheduler<'_> {
    fn add_background(&mut self, color: Color) {
        self.go_to(i32::MIN);
        self.schedule.steps.push(Step::Background(color));
        self.level.is_opaque |= color.a == 255;
    }

    #[inline]
    fn add_layer(&mut self, height: usize, all_draws: &mut DrawsCache) {
        let ShownLayer { place, part, host, order, .. } = self.schedule.stack.layers[height];
        let below = height.checked_sub(1).map(|below| self.schedule.stack.layers[below].host);
        if below != Some(host) {
            self.begin_depth_group(host, order);
        }
        let layer = self.scene.layer_at(place);
        let settings = layer.settings();
        // A host that has its own surface is drawn normally there. The surface is composited in the
        // host's mode.
        let blend = if place == host && self.is_apart() { Blend::Normal } else { settings.blend };
        let is_lit = self.scene.lighting().is_on() && settings.is_lit() && self.mask.is_none();
        let material = Material { is_lit, ..settings.material(self.blending(blend)) };
        self.level.add_light(AddedLight::of(material.blending));
        let cover = if blend == Blend::Normal { self.level.cover } else { 0.0 };
        let Schedule { mask, stack, plans, steps, .. } = self.schedule;
        let identity = layer.drawable().part(part).unwrap_or(&settings.identity);
        let erases = self.mask.is_some_and(|mask| !stack.layers[height].paints(mask, self.scene));
        plans.push(LayerPlan {
            // An erasing layer erases fully wherever it has any alpha. Otherwise a silhouette would
            // show as a halo on a hero's soft edges.
            material: if erases { Material { tint: [255.0; 4], ..material } } else { material },
            draws: match mask {
                None => all_draws.id_for(identity),
                Some(mask) => all_draws.id_in_mask(identity, mask.group),
            },
            inputs: None,
            cover,
            needs_canvas: false,
            erases,
        });
        match steps.last_mut() {
            Some(Step::Layers(depth_group))
                if stack.layers[depth_group.layers.start].host == host =>
            {
                depth_group.layers.end += 1
            }
            _ => steps.push(Step::Layers(DepthGroupPlan::new(height..height + 1, self.level.rect))),
        }
    }

    #[inline]
    fn begin_depth_group(&mut self, host: usize, order: i32) {
        if self.is_apart() {
            self.close();
        }
        self.go_to(order);
        let clipping = Group::clipping(self.scene.layer_at(host));
        // Members that erase must not reach the layers below.
        let could_erase_others = self.mask.is_some_and(|mask| !mask.orders.contains(&order))
            && !matches!(self.schedule.steps.last(), None | Some(Step::Open(..)));
        let clipping = clipping.filter(|group| self.cuts_into_view(group));
        if let Some(group) = clipping.or_else(|| could_erase_others.then(|| Group::new(..))) {
            let plan = self.plan_group(Owner::DepthGroup, &group);
            self.open(plan, order);
        }
    }

    /// The cheapest way to do a blend mode over what the level holds so far.
    #[inline]
    fn blending(&mut self, blend: Blend) -> Blending {
        // All the modes that a mask takes give the same alpha.
        if self.mask.is_some() {
            return Blending::Over;
        }
        // Few blend modes care, so the layers below are asked only for those.
        if blend.blending(true) != blend.blending(false) {
            self.ask_for_cover();
        }
        blend.blending(self.level.is_opaque)
    }

    /// Finds out whether any of the level's layers so far makes it opaque.
    fn ask_for_cover(&mut self) {
        let Schedule { stack, plans, .. } = &*self.schedule;
        if !self.level.is_opaque {
            self.level.is_opaque = (self.unasked..plans.len()).any(|below| {
                let ShownLayer { place, part, view, role, .. } = stack.layers[below];
                let view = &view.moved_to(self.level.rect.picture);
                let input = PlanInput {
                    view,
                    is_linked: role.is_some(),
                    asks_for_cover: true,
                    assets: self.assets,
                };
                plans[below].material.may_hide()
                    && part == 0
                    && self.scene.layer_at(place).drawable().plan(input).covers_view
            });
            self.unasked = plans.len();
        }
    }

    /// Closes and opens groups until the current level is the one that `order` is drawn on.
    #[inline]
    fn go_to(&mut self, order: i32) {
        while self.level.last < order {
            self.close();
        }
        while let Some(&nested) = self.schedule.stack.groups.get(self.next_group)
            && nested.first <= order
        {
            self.next_group += 1;
            if nested.contains(order) && nested.applies {
                self.enter(&nested);
            }
        }
    }

    /// Opens one of the scene's groups, if it needs a surface.
    fn enter(&mut self, nested: &Nested) {
        let group = &self.scene.groups()[nested.index];
        let state = self.mask_states.get(nested.index).copied();
        let is_inverted = group.mask.as_ref().is_some_and(|mask| mask.is_inverted);
        let cut = if is_inverted { Cut::KeepOutside } else { Cut::KeepInside };
        let mask =
            (state == Some(MaskState::Painted)).then_some(MaskUse { group: nested.index, cut });
        let is_masked_away = state == Some(MaskState::Empty) && !is_inverted;
        if mask.is_some() || is_masked_away || self.needs_surface(nested) {
            let discards_from = is_masked_away.then_some(self.schedule.steps.len());
            let plan = self.plan_group(Owner::Group(nested.index), group);
            self.open(GroupPlan { mask, ..plan }, nested.last);
            self.level.discards_from = discards_from;
        }
    }

    /// Whether the current level is the private surface of one depth group.
    fn is_apart(&self) -> bool {
        self.level.group.as_ref().is_some_and(|group| matches!(group.owner, Owner::DepthGroup))
    }

    /// Whether a group's clip cuts off any of the view. A clip that does not, as is usual for a
    /// room, needs no surface.
    fn cuts_into_view(&self, group: &Group) -> bool {
        let space = self.scene.space_of(group, self.scene_view).moved_to(self.level.rect.picture);
        let centers = space.visible_rect().grown(space.scale.map(|scale| -0.25 / scale.abs()));
        group.clip.is_some_and(|clip| !clip.encloses(&centers))
    }

    fn plan_group(&mut self, owner: Owner, group: &Group) -> GroupPlan {
        let blending = self.blending(group.blend);
        GroupPlan::new(
            self.scene,
            owner,
            group,
            self.scene_view,
            self.level.rect,
            blending,
            self.assets.limits.largest_texture,
        )
    }

    /// Whether a group needs a render target. `Normal`, `Add` and `Screen` are treated as
    /// associative, so a plain group that holds only those modes is drawn straight onto its parent.
    fn needs_surface(&mut self, nested: &Nested) -> bool {
        let Stack { layers, groups, .. } = &self.schedule.stack;
        let all = self.scene.groups();
        let layer = &mut self.next_blended_layer;
        let group = &mut self.next_blended_group;
        let needs_no_backdrop = |blend| matches!(blend, Blend::Normal | Blend::Add | Blend::Screen);
        *layer = (*layer).max(self.schedule.plans.len());
        *layer += layers[*layer..]
            .iter()
            .take_while(|shown| needs_no_backdrop(self.scene.layer_at(shown.place).blend()))
            .count();
        *group = (*group).max(self.next_group);
        *group += groups[*group..]
            .iter()
            .take_while(|inner| needs_no_backdrop(all[inner.index].blend))
            .count();
        !all[nested.index].is_plain()
            || layers.get(*layer).is_some_and(|shown| shown.order <= nested.last)
            || groups.get(*group).is_some_and(|inner| inner.first <= nested.last)
    }

    fn open(&mut self, group: GroupPlan, last: i32) {
        let Composite { blending, tint, .. } = group.composite;
        self.schedule.steps.push(Step::Open(group.rect, blending));
        let cover = if blending == Blending::Over { self.level.cover * tint[3] } else { 0.0 };
        let blank = Level::new(group.rect);
        let level =
            Level { last, group: Some(group), cover, keeps_alpha: keeps_alpha(blending), ..blank };
        self.schedule.open.push(std::mem::replace(&mut self.level, level));
        self.unasked = self.schedule.plans.len();
    }

    /// The kind of light in the finished level, if that light needs a pass of its own to be
    /// composited onto `outer`.
    fn light_to_split(&mut self, outer: &Level) -> Option<AddedLight> {
        let effects = self.level.group.as_ref()?.effects(self.request);
        let blooms = |effect: &Effect| matches!(effect, Effect::Bloom(bloom) if bloom.is_on());
        self.level.add_light(effects.iter().any(blooms).then_some(AddedLight::Halo));
        let light = self.level.light.filter(|_| self.level.keeps_alpha)?;
        let needs_alpha = !outer.keeps_alpha && !outer.is_opaque;
        if light != AddedLight::Screened && !needs_alpha {
            return None;
        }
        self.ask_for_cover();
        (!self.level.is_opaque).then_some(light)
    }

    fn close(&mut self) {
        let Some(outer) = self.schedule.open.pop() else { return };
        let split_light = self.light_to_split(&outer);
        let inner = std::mem::replace(&mut self.level, outer);
        let Some(mut group) = inner.group else { return };
        group.composite.split_light = split_light;
        let own_light = AddedLight::of(group.composite.blending);
        self.level.add_light(if inner.keeps_alpha { inner.light } else { own_light });
        self.schedule.steps.push(Step::Close(self.schedule.groups.len()));
        self.schedule.groups.push(group);
        self.schedule.steps.truncate(inner.discards_from.unwrap_or(usize::MAX));
        self.unasked = self.schedule.plans.len();
    }
}
