//! The uniforms that every pipeline's shaders may read. The planner fills them in, and no kind of layer does.

use super::{BlockLayout, UniformBlock, uniforms};

/// What the greatest value of a light map stands for, if the context cannot draw into floats.
pub(crate) const FIXED_LIGHT_RANGE: f32 = 4.0;

pub(crate) const SHARED_BLOCKS: [&BlockLayout; 7] = [
    Paint::LAYOUT,
    Projection::LAYOUT,
    LightUniforms::LAYOUT,
    ShadowUniforms::LAYOUT,
    RedrawUniforms::LAYOUT,
    EmissionUniforms::LAYOUT,
    ShaderFrame::LAYOUT,
];

uniforms! {
    /// What every draw call has.
    struct Paint {
        /// Premultiplied.
        tint: [f32; 4],
        /// The [`Features`](super::Features) that the call uses.
        features: u32,
        /// A [`Blend`](super::Blend), for a call that reads the backdrop.
        blend_mode: u32,
        /// For instances: the first quad to draw and the one after the last, counted from the first instance.
        quads: [u32; 2],
    }

    /// The vertex shader's view of a layer. Lengths are in physical pixels along the layer's axes.
    struct Projection {
        /// How far the camera has travelled, less whole strides.
        translation: [f32; 2],
        /// How much of that travel the layer follows.
        parallax: [f32; 2],
        /// Where the vertices' origin would be with no travel.
        offset: [f32; 2],
        /// Physical pixels to a layer pixel.
        scale: [f32; 2],
        /// The spacing of texels' edges between pixels, or 0 if they have none.
        snap: [f32; 2],
        /// On to clip space, with the camera's rotation.
        clip: [f32; 6],
    }

    /// How a lit fragment finds its light.
    struct LightUniforms {
        /// From a fragment to a texel of the light map.
        to_light: [f32; 6],
        /// How much further the texel of an upright quad's foot is, for each layer pixel above that.
        to_foot: [f32; 2],
        ambient: [f32; 3],
        /// What the light map's values are multiplied by.
        light_range: f32,
        last_light_texel: [f32; 2],
        /// Holds the dither still in the world.
        dither_phase: f32,
    }

    /// How a floor finds the shadows that fall on it. The mask has them as they would lie on level ground.
    struct ShadowUniforms {
        /// Premultiplied.
        shadow_color: [f32; 4],
        /// From a fragment to its texel of the mask.
        to_shadow_mask: [f32; 2],
        /// How much further that is for each layer pixel of lift.
        shadow_shift_per_lift: [f32; 2],
    }

    /// For a layer that is drawn once more, with its normals or its glow in place of its colours.
    struct RedrawUniforms {
        /// Only the fragments that this takes to the unit square show through the layer's groups.
        redraw_clip: [f32; 6],
        /// The opacity that those groups have between them.
        redraw_opacity: f32,
        /// How much an opaque fragment hides of what is behind it: that opacity, or 0 if it only adds.
        redraw_cover: f32,
        /// One layer pixel's share of the longest way from a fragment to its foot.
        redraw_rise: f32,
    }

    /// For a call that reads emission maps.
    struct EmissionUniforms {
        emission_strength: f32,
    }

    /// What a game's shader gets in its `Fragment`.
    struct ShaderFrame {
        /// From a fragment to layer pixels.
        to_layer: [f32; 6],
        /// From a fragment to pixels from the top left of the camera's picture.
        to_picture: [f32; 6],
        picture_size: [f32; 2],
        time: f32,
        /// The least width that the layer's filter averages over, in texels.
        filter_width: f32,
    }
}

impl Projection {
    /// Whether snapped edges come so close to pixels' centres that rounding to 16ths would reach them.
    pub fn is_snapped_finely(&self) -> bool {
        self.snap.iter().any(|&spacing| 0.0 < spacing && spacing < 1.0 / 8.0)
    }
}
