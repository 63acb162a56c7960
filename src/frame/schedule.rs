//! What a draw does, in order: which layers there are, and on what surface each is drawn.
//!
//! The camera's view has the *main* schedule, and each [mask](super::masks) has one of its own. The
//! [scheduler](super::scheduler) makes them.

use super::composite::group_plan::GroupPlan;
use super::depth_group_plan::{DepthGroupPlan, LayerPlan};
use super::layer_passes::EmittedGroup;
use super::level::Level;
use super::request::Request;
use super::target_rect::TargetRect;
use crate::base::Color;
use crate::effect::Effect;
use crate::gpu::{Blending, LayerDraws};
use crate::scene::{DepthGroup, Scene, Stack};

#[derive(Default)]
pub(super) struct Schedule {
    /// The mask that this schedule draws, or `None` for the main schedule.
    pub mask: Option<MaskSubject>,
    pub stack: Stack,
    /// One plan for each of the stack's layers.
    pub plans: Vec<LayerPlan>,
    pub steps: Vec<Step>,
    /// The groups that have a render target.
    pub groups: Vec<GroupPlan>,
    /// Scratch space for the scheduler: the parent levels, innermost last.
    pub open: Vec<Level>,
}

/// The mask that a schedule draws.
#[derive(Clone, Copy)]
pub(super) struct MaskSubject {
    /// The index of the masked group in the scene's groups.
    pub group: usize,
    pub rect: TargetRect,
}

/// What a draw knows of one group's mask.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MaskState {
    Unasked,
    /// The mask is being planned. The masks of any groups that its layers are in come first.
    Waiting,
    /// The mask's layers draw nothing in view.
    Empty,
    Painted,
}

pub(super) enum Step {
    Background(Color),
    Layers(DepthGroupPlan),
    /// Opens a surface for the steps up to the matching `Close`, which composites it with this
    /// blending.
    Open(TargetRect, Blending),
    /// Closes a surface. Holds the group's index in [`Schedule::groups`].
    Close(usize),
}

/// Steps, seen as a tree.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Layers(&'a DepthGroupPlan),
    /// A group, and the steps between its `Open` and its `Close`.
    Group(&'a GroupPlan, &'a [Step]),
}

impl Schedule {
    /// Drops the layers that emitted no calls, and the groups that are left empty by that.
    #[inline]
    pub fn prune(&mut self, request: &Request<'_>, all_draws: &[LayerDraws]) {
        let mut kept = 0;
        for at in 0..self.steps.len() {
            match &self.steps[at] {
                Step::Layers(depth_group)
                    if self.plans[depth_group.layers.clone()]
                        .iter()
                        .all(|plan| plan.erases || all_draws[plan.draws.0].calls.is_empty()) => {}
                // An empty group can go, unless a game's shader could draw something in it.
                Step::Close(group)
                    if matches!(self.steps[kept - 1], Step::Open(..))
                        && !self.groups[*group]
                            .effects(request)
                            .iter()
                            .any(|effect| matches!(effect, Effect::Shader(_))) =>
                {
                    kept -= 1
                }
                _ => {
                    if kept != at {
                        self.steps.swap(kept, at);
                    }
                    kept += 1;
                }
            }
        }
        self.steps.truncate(kept);
    }

    #[inline]
    pub fn emitted<'a>(
        &'a self,
        plan: &DepthGroupPlan,
        scene: &'a Scene,
        all_draws: &'a [LayerDraws],
    ) -> EmittedGroup<'a> {
        let group = DepthGroup {
            scene,
            members: &self.stack.layers[plan.layers.clone()],
            is_interleaved: plan.is_interleaved,
        };
        EmittedGroup { group, plans: &self.plans[plan.layers.clone()], all_draws }
    }

    /// Every depth group, from the bottom up.
    pub fn all_emitted<'a>(
        &'a self,
        scene: &'a Scene,
        all_draws: &'a [LayerDraws],
    ) -> impl Iterator<Item = (&'a DepthGroupPlan, EmittedGroup<'a>)> {
        self.steps
            .iter()
            .filter_map(Step::layers)
            .map(|plan| (plan, self.emitted(plan, scene, all_draws)))
    }

    /// The top level of the tree in `steps`: depth groups and outermost groups, from the bottom up.
    pub fn nodes<'a>(&'a self, mut steps: &'a [Step]) -> impl Iterator<Item = Node<'a>> {
        let spans =
            std::iter::from_fn(move || steps.split_off(..=distance_to_match(steps.iter())?));
        spans.filter_map(|span| match span {
            [Step::Layers(plan)] => Some(Node::Layers(plan)),
            [_, within @ .., Step::Close(group)] => Some(Node::Group(&self.groups[*group], within)),
            _ => None,
        })
    }

    /// The steps between a group's `Open` and its `Close`. `group` indexes
    /// [`groups`](Self::groups).
    pub fn steps_within(&self, group: usize) -> &[Step] {
        let is_close = |step: &Step| matches!(step, Step::Close(own) if *own == group);
        let within = self.steps.iter().position(is_close).and_then(|close| {
            let open = close - distance_to_match(self.steps[..=close].iter().rev())?;
            Some(&self.steps[open + 1..close])
        });
        within.unwrap_or_default()
    }

    /// The viewport with the widest margin that a lit layer is drawn on, or `None` if no layer is
    /// lit.
    pub fn lit_rect(&self) -> Option<TargetRect> {
        let is_lit = |depth_group: &&DepthGroupPlan| {
            self.plans[depth_group.layers.clone()].iter().any(|plan| plan.material.is_lit)
        };
        self.steps
            .iter()
            .filter_map(Step::layers)
            .filter(is_lit)
            .map(|depth_group| depth_group.rect)
            .max_by_key(|rect| rect.margin)
    }
}

impl Step {
    pub fn layers(&self) -> Option<&DepthGroupPlan> {
        if let Self::Layers(depth_group) = self { Some(depth_group) } else { None }
    }

    /// Whether `next` can be drawn on this step's canvas, so that the canvas is composited only
    /// once.
    pub fn shares_canvas_with(&self, next: &Self) -> bool {
        self.layers().zip(next.layers()).is_some_and(|(own, other)| own.shares_canvas_with(other))
    }
}

/// The number of steps from an `Open` to its `Close`, or in reverse from a `Close` to its `Open`.
/// Returns 0 for any other first step.
fn distance_to_match<'a>(mut steps: impl Iterator<Item = &'a Step>) -> Option<usize> {
    let mut depth = 0;
    steps.position(|step| {
        depth +=
            i32::from(matches!(step, Step::Open(..))) - i32::from(matches!(step, Step::Close(_)));
        depth == 0
    })
}
