//! The interface that each kind of layer implements for the renderer.
//!
//! A draw asks each layer in view three things, in this order:
//!
//! 1. [`framing`](Drawable::framing): how the layer's content is sized and anchored in the view.
//!    The answer becomes part of its [`LayerView`].
//! 2. [`plan`](Drawable::plan): what the planner must know to choose the layer's render target and
//!    blending. Only a layer that is smoothed, or that is under a layer which multiplies, is asked.
//! 3. [`emit`](Drawable::emit): to upload what the layer needs, and to fill in its draw calls.
//!
//! A layer's [`pipelines`](Drawable::pipelines) are linked the first time that a scene with the
//! layer is drawn.
//!
//! A kind may also have two capabilities: being [`DepthSorted`] among other layers, and being a
//! [`LightBlocker`].

use nalgebra_glm::DVec2;

use super::occlusion::Occlusion;
use super::{DepthSorted, Framing, LayerView, Link, Role, Settings, ViewSize};
use crate::base::{Identity, Result};
use crate::gpu::{Asset, GpuAssets, LayerDraws, Material, Pipeline, TypeMap, Uploader};
use crate::lighting::LightBlocker;

pub(crate) trait Drawable {
    /// Every pipeline that the layer's draw calls could use, whatever a game changes in the layer
    /// other than its filter.
    fn pipelines(&self) -> &'static [&'static Pipeline];

    /// Reports each of the layer's assets, in view or not, so that a loading screen can upload
    /// them. An asset may be reported more than once.
    fn for_each_asset(&self, _tell: &mut dyn FnMut(Asset)) {}

    /// The identity of one part, for a kind of layer that is drawn as several parts, one over
    /// another. The first `None` ends the list. Any other kind has a single part, which uses the
    /// layer's own identity.
    fn part(&self, _index: usize) -> Option<&Identity> {
        None
    }

    /// How the layer's content is sized and anchored in a view of this size. `None` if the content
    /// has no size of its own.
    fn framing(&self, _view_size: ViewSize) -> Option<Framing> {
        None
    }

    fn plan(&self, _input: PlanInput<'_>) -> Plan {
        Plan::default()
    }

    /// Fills in `draws` for one view, and uploads the data that they read. Layers are asked from
    /// the top down.
    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()>;

    fn depth_sorted(&self) -> Option<&dyn DepthSorted> {
        None
    }

    /// The layer's walls for lighting, or `None` if it currently has none.
    fn light_blocker(&self) -> Option<&dyn LightBlocker> {
        None
    }
}

pub(crate) struct PlanInput<'a> {
    pub view: &'a LayerView,
    pub is_linked: bool,
    /// Whether [`Plan::covers_view`] is wanted. Working that out can mean reading every cell in
    /// view.
    pub asks_for_cover: bool,
    pub assets: &'a mut GpuAssets,
}

#[derive(Default)]
pub(crate) struct Plan {
    /// Texels per layer pixel, if the layer's texels lie on a fixed grid. `None` if its content can
    /// move by less than a texel, and so needs the screen's full resolution.
    pub texel_density: Option<DVec2>,
    /// The layer must be smoothed as one image, through a [`Canvas`](super::Canvas).
    pub needs_canvas: bool,
    /// The layer smooths its own edges, but can also be drawn on a canvas that it shares with a
    /// neighbour.
    pub can_use_canvas: bool,
    /// The layer is sure to paint every pixel of the view with an opaque texel.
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
    /// Whether the layer with these settings is lit, and takes its light at its sprites' feet.
    #[inline]
    pub fn is_lit_at_feet(&self, settings: &Settings, sorts_by_feet: bool) -> bool {
        let stands = self.link.map_or(sorts_by_feet, |link| link.role != Some(Role::Floor));
        self.material.is_lit && settings.lit_at_feet.unwrap_or(stands)
    }
}

/// The state that all the layers of one draw share.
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
