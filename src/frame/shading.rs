//! What a drawing needs to know beyond its material. Few have any, so it lies apart from the passes.

use nalgebra_glm::DVec2;

use super::TargetId;
use crate::base::Result;
use crate::base::math::{self, Affine};
use crate::effect::{Shader, Uniform};
use crate::gpu::{GpuAssets, Uploader};
use crate::layer::{LayerView, SceneView};

/// Where a shader's positions and clock start again, so that they stay precise as `f32`.
const POSITION_PERIOD: f64 = (1 << 20) as f64;
const TIME_PERIOD: f64 = 3600.0;

/// Its place in [`Frame::shadings`](super::Frame::shadings).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InputsId(pub usize);

#[derive(Default)]
pub(crate) struct ShaderInputs {
    pub call: Option<ShaderCall>,
    pub light: Option<LightLookup>,
    pub normals: Option<NormalPass>,
}

/// Has a layer draw the way that it faces, in place of its colour.
pub(crate) struct NormalPass {
    /// Only the points that this takes to the unit square show through its groups.
    pub clip: Affine,
    /// How much they let it cover.
    pub cover: f32,
}

/// What `shaders/light.glsl` needs to light a pixel.
#[derive(Clone, Copy)]
pub(crate) struct LightLookup {
    pub map: TargetId,
    /// From a point of the target to one of the map.
    pub mapping: Affine,
    /// How much of the map's target it takes.
    pub size: [u32; 2],
    pub ambient: [f32; 4],
    /// Holds the dither still in the world.
    pub phase: f32,
}

/// A game's own shader, with what `shaders/custom.glsl` needs to make its `Fragment`s.
#[derive(Clone)]
pub(crate) struct ShaderCall {
    pub shader: Shader,
    /// From a point of the target, as OpenGL counts it.
    pub to_layer: Affine,
    pub to_picture: Affine,
    pub size: DVec2,
    pub time: f64,
}

impl ShaderCall {
    /// Uploads the shader's images. `view` is on the target, and `scene_view` is not.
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
        Ok(Self {
            shader: shader.clone(),
            to_layer: view.sampling(view.center).moved(view.center - origin),
            to_picture,
            size: scene_view.camera.picture.size().cast(),
            time: scene_view.time.rem_euclid(TIME_PERIOD),
        })
    }
}
