//! Plans the masks that a draw needs. Each is a small draw of its own, of the mask's layers onto a
//! transparent target.
//!
//! A mask has its own schedule, and its layers emit draw calls for the mask alone. So the mask is
//! complete even where other layers cover its layers on screen, and even if its layers are outside
//! the range being drawn. It is smoothed or pixelated as its layers are.
//!
//! For example, take trees at order 1, and a silhouette at order 2 in a group that shows inside
//! order 1. The mask is planned first, as `Layers(trees)`. If no tree is in view, the mask is
//! empty, and the main schedule leaves the group out. Otherwise the passes are: draw the trees on
//! the host; draw the silhouette on target 0; draw the trees on target 1; multiply target 0 by the
//! alpha of target 1; composite target 0 on the host.
//!
//! The multiplying is done by blending, so no shader knows of masks.

use super::composite::group_plan::GroupPlan;
use super::emitter::Emitter;
use super::schedule::{MaskState, MaskSubject, Schedule};
use super::target_rect::TargetRect;
use crate::base::Result;
use crate::scene::{MAX_MASK_DEPTH, Nested, Stack};

/// The masks of one draw. Both lists are indexed by group.
#[derive(Default)]
pub(super) struct Masks {
    /// Empty if the scene has no masks.
    pub states: Vec<MaskState>,
    /// Only the schedules of [painted](MaskState::Painted) masks are valid.
    pub schedules: Vec<Schedule>,
}

impl Masks {
    /// Plans the masks of the groups that contain a layer of the main stack, or the background.
    #[inline]
    pub fn plan(&mut self, stack: &Stack, emitter: &mut Emitter<'_>) -> Result<()> {
        let scene = emitter.request.scene;
        self.states.clear();
        if !scene.has_masks() {
            return Ok(());
        }
        self.states.resize(scene.groups().len(), MaskState::Unasked);
        self.schedules.resize_with(scene.groups().len(), Schedule::default);
        self.plan_within(stack, 0, emitter)
    }

    pub fn painted_mut(&mut self) -> impl Iterator<Item = &mut Schedule> {
        let all = self.states.iter().zip(&mut self.schedules);
        all.filter(|(state, _)| **state == MaskState::Painted).map(|(_, schedule)| schedule)
    }

    /// `depth` is the depth of recursion through other masks. It is 0 for the main stack.
    fn plan_within(
        &mut self,
        stack: &Stack,
        depth: usize,
        emitter: &mut Emitter<'_>,
    ) -> Result<()> {
        let scene = emitter.request.scene;
        let has_background = depth == 0 && emitter.request.background().is_some();
        for (at, nested) in stack.groups.iter().enumerate() {
            let group = nested.index;
            let Some(mask) = &scene.groups()[group].mask else { continue };
            let is_needed = nested.applies
                && (has_any_layer(nested, stack) || (has_background && nested.contains(i32::MIN)));
            if !is_needed || self.states[group] != MaskState::Unasked || depth == MAX_MASK_DEPTH {
                continue;
            }
            // This breaks cycles: a mask that depends on itself finds this state, and sees its
            // group as unmasked.
            self.states[group] = MaskState::Waiting;
            let mut schedule = std::mem::take(&mut self.schedules[group]);
            schedule.mask = Some(MaskSubject { group, rect: rect_around(stack, at, emitter) });
            scene.show_mask(group, mask, emitter.scene_view, &mut schedule.stack);
            self.plan_within(&schedule.stack, depth + 1, emitter)?;
            emitter.emit(&mut schedule, &self.states)?;
            self.states[group] =
                if schedule.steps.is_empty() { MaskState::Empty } else { MaskState::Painted };
            self.schedules[group] = schedule;
        }
        Ok(())
    }
}

fn has_any_layer(group: &Nested, stack: &Stack) -> bool {
    let lowest = stack.layers.partition_point(|layer| layer.order < group.first);
    stack.layers.get(lowest).is_some_and(|layer| layer.order <= group.last)
}

/// The viewport for the mask of the stack's group at index `at`. It includes the margins of all the
/// enclosing groups.
fn rect_around(stack: &Stack, at: usize, emitter: &Emitter<'_>) -> TargetRect {
    let scene = emitter.request.scene;
    let largest_texture = emitter.context.assets.limits.largest_texture;
    let picture = TargetRect::new(emitter.scene_view.camera.picture).inner(0);
    Nested::outwards(&stack.groups, Some(at)).skip(1).fold(picture, |rect, outer| {
        let group = &scene.groups()[stack.groups[outer].index];
        let space = scene.space_of(group, emitter.scene_view);
        GroupPlan::rect_within(rect, group, &space, largest_texture)
    })
}
