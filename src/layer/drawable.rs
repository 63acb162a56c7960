//! What a kind of layer gives to the renderer.
//!
//! A draw asks each layer in view three things, in this order:
//!
//! 1. [`framing`](Drawable::framing): how it meets the view, which becomes part of its [`LayerView`].
//! 2. [`plan`](Drawable::plan): what the planner must know to choose its render target and its blending. Only a
//!    layer that is smoothed, or that is under one which multiplies, is asked.
//! 3. [`emit`](Drawable::emit): to upload what it needs, and to fill in its draw calls.
//!
//! Its [`pipelines`](Drawable::pipelines) are linked when it is first in a scene that is drawn.
//!
//! A kind may also have two capabilities: being [`DepthSorted`] among other layers, and being a [`LightBlocker`].

use nalgebra_glm::DVec2;

use super::occlusion::Occlusion;
use super::{DepthSorted, Framing, LayerView, Link, Role, Settings, ViewSize};
use crate::base::{Identity, Result};
use crate::gpu::{Asset, GpuAssets, LayerDraws, Material, Pipeline, TypeMap, Uploader};
use crate::lighting::LightBlocker;

pub(crate) trait Drawable {
    /// Every pipeline that its calls could name, whatever a game changes in it but its filter.
    fn pipelines(&self) -> &'static [&'static Pipeline];

    /// Tells of the art that it has, in view or not, for a loading screen to upload. It may repeat any.
    fn for_each_asset(&self, _tell: &mut dyn FnMut(Asset)) {}

    /// For a kind that is drawn as several parts, one over another: what a renderer knows each by. The first
    /// `None` ends them. Any other kind has one part, which goes by the layer's own identity.
    fn part(&self, _index: usize) -> Option<&Identity> {
        None
    }

    /// How its content meets a view of this size, if it has a size of its own.
    fn framing(&self, _view_size: ViewSize) -> Option<Framing> {
        None
    }

    fn plan(&self, _input: PlanInput<'_>) -> Plan {
        Plan::default()
    }

    /// Fills in `draws` for one view, and uploads what they read. A draw asks the top layer first.
    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()>;

    fn depth_sorted(&self) -> Option<&dyn DepthSorted> {
        None
    }

    /// `None` unless it has walls now.
    fn light_blocker(&self) -> Option<&dyn LightBlocker> {
        None
    }
}

pub(crate) struct PlanInput<'a> {
    pub view: &'a LayerView,
    pub is_linked: bool,
    /// Whether [`Plan::covers_view`] is wanted, which can take a look at every cell in view.
    pub asks_for_cover: bool,
    pub assets: &'a mut GpuAssets,
}

#[derive(Default)]
pub(crate) struct Plan {
    /// If its picture is made of texels that are fixed in the layer: how many there are to a layer pixel. `None`
    /// if things in it can move by less than a texel, and so need all of the screen's resolution.
    pub texel_density: Option<DVec2>,
    /// It has to be smoothed as one picture, through a [`Canvas`](super::Canvas).
    pub needs_canvas: bool,
    /// It smooths its own edges, but would look the same through a canvas that it shared with a neighbour.
    pub can_use_canvas: bool,
    /// It is sure to paint every pixel of the view with an opaque texel.
    pub covers_view: bool,
}

/// One part of a layer, in one view.
#[derive(Clone, Copy)]
pub(crate) struct DrawInput<'a> {
    /// The index of the [part](Drawable::part).
    pub part: usize,
    pub view: &'a LayerView,
    pub material: &'a Material,
    pub link: Option<&'a Link<'a>>,
}

impl DrawInput<'_> {
    /// Whether the layer that has these settings is lit, and at its feet.
    #[inline]
    pub fn is_lit_at_feet(&self, settings: &Settings, sorts_by_feet: bool) -> bool {
        let stands = self.link.map_or(sorts_by_feet, |link| link.role != Some(Role::Floor));
        self.material.is_lit && settings.lit_at_feet.unwrap_or(stands)
    }
}

/// What all the layers of one draw share.
pub(crate) struct EmitContext<'a> {
    pub assets: &'a mut GpuAssets,
    pub gpu: &'a mut dyn Uploader,
    /// Each kind's working memory, kept so that a steady frame allocates nothing.
    pub scratch: &'a mut TypeMap,
    /// What the layers above this one hide.
    pub occlusion: &'a mut Occlusion,
    /// There is no layer below this one for it to hide.
    pub is_lowest: bool,
}
