//! What shaders read beyond a draw call's own data: light, shadows, and a game's shader with its
//! uniforms. Few passes have any, so they are kept apart from the passes.

use crate::base::Result;
use crate::base::math::{self, Affine};
use crate::effect::{Shader, Uniform};
use crate::gpu::{
    Features, Filter, GpuAssets, LightUniforms, RedrawUniforms, ShaderFrame, ShadowUniforms,
    TargetId, Uploader,
};
use crate::layer::{LayerView, SceneView};

/// The periods at which a game's shader sees positions (in layer pixels) and time (in seconds)
/// wrap, so that both stay precise as `f32`.
const POSITION_PERIOD: f64 = (1 << 20) as f64;
const TIME_PERIOD: f64 = 3600.0;

/// An index into [`Frame::inputs`](super::Frame::inputs).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InputsId(pub usize);

#[derive(Clone, Default)]
pub(crate) struct ShaderInputs {
    pub custom: Option<CustomShader>,
    /// The light map, for the calls whose material is lit.
    pub light: Option<TargetLookup<LightUniforms>>,
    /// The shadow mask, for a floor.
    pub shadows: Option<TargetLookup<ShadowUniforms>>,
    pub redraw: Option<RedrawInputs>,
}

/// Makes calls draw normals or glow in place of their colours. The output is blended with `Over`,
/// whatever the calls' blend mode.
#[derive(Clone, Copy)]
pub(crate) struct RedrawInputs {
    /// [`NORMALS`](Features::NORMALS) or [`GLOW_ONLY`](Features::GLOW_ONLY).
    pub output: Features,
    pub uniforms: RedrawUniforms,
}

/// A render target, and how a fragment finds its texel there.
#[derive(Clone, Copy)]
pub(crate) struct TargetLookup<U> {
    pub target: TargetId,
    pub uniforms: U,
}

/// A game's own shader, with what its `Fragment`s are made from.
#[derive(Clone)]
pub(crate) struct CustomShader {
    pub shader: Shader,
    pub frame: ShaderFrame,
}

impl ShaderInputs {
    /// The shader features that these inputs need, for a lit or an unlit call.
    #[inline]
    pub fn features(&self, is_lit: bool) -> Features {
        Features::LIGHT.when(is_lit && self.light.is_some())
            | Features::RECEIVES_SHADOWS.when(self.shadows.is_some())
            | self.redraw.map_or(Features::NONE, |redraw| redraw.output)
    }
}

impl CustomShader {
    /// Uploads the shader's images. `view` is on the target, and `scene_view` is on the screen.
    pub(super) fn new(
        shader: &Shader,
        view: &LayerView,
        to_picture: Affine,
        scene_view: &SceneView,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<Self> {
        for image in shader.uniforms().values().filter_map(Uniform::image) {
            assets.whole_image(image, gpu)?;
        }
        let origin = view.center.map(|at| math::round(at / POSITION_PERIOD) * POSITION_PERIOD);
        let frame = ShaderFrame {
            to_layer: view.sampling(view.center).moved(view.center - origin).columns(),
            to_picture: to_picture.columns(),
            picture_size: scene_view.camera.picture.size().cast().into(),
            time: scene_view.time.rem_euclid(TIME_PERIOD) as f32,
            filter_width: matches!(view.filter, Filter::Linear | Filter::Painted).into(),
        };
        Ok(Self { shader: shader.clone(), frame })
    }

    /// Adapts the shader to another target. `to_own` maps that target's pixels to the original
    /// target's.
    pub(super) fn on_other_target(mut self, to_own: &Affine) -> Self {
        for mapping in [&mut self.frame.to_layer, &mut self.frame.to_picture] {
            *mapping = to_own.then(&Affine::from_columns(*mapping)).columns();
        }
        self
    }
}
