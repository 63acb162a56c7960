//! The uniforms that every pipeline's shaders may read. The planner fills them in, so a kind of
//! layer does not have to.

use super::{BlockLayout, UniformBlock, uniforms};

/// The brightest light that a light map can hold, if the context cannot render to floats.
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
    /// The uniforms that every draw call has.
    struct Paint {
        /// The tint, with premultiplied alpha.
        tint: [f32; 4],
        /// The [`Features`](super::Features) that the call uses.
        features: u32,
        /// A [`Blend`](super::Blend), for a call that reads the backdrop.
        blend_mode: u32,
        /// For instances: the first quad to draw and the one after the last, counted from the first
        /// instance.
        quads: [u32; 2],
    }

    /// The vertex shader's view of a layer. Lengths are in physical pixels along the layer's axes.
    struct Projection {
        /// How far the camera has travelled, minus the whole strides that are folded into `offset`.
        translation: [f32; 2],
        /// How much of that travel the layer follows.
        parallax: [f32; 2],
        /// Where the vertices' origin would be with no travel.
        offset: [f32; 2],
        /// Physical pixels to a layer pixel.
        scale: [f32; 2],
        /// The spacing, in pixels, of the positions at which texel edges can fall, or 0 for no
        /// snapping.
        snap: [f32; 2],
        /// The transform from there to clip space, including the camera's rotation.
        clip: [f32; 6],
    }

    /// How a lit fragment finds its light.
    struct LightUniforms {
        /// The transform from a fragment's position to a texel of the light map.
        to_light: [f32; 6],
        /// For an upright quad, the offset in the light map towards its foot, per layer pixel of
        /// rise.
        to_foot: [f32; 2],
        ambient: [f32; 3],
        /// What the light map's values are multiplied by.
        light_range: f32,
        last_light_texel: [f32; 2],
        /// An offset that holds the dither pattern still in the world.
        dither_phase: f32,
    }

    /// How a floor samples the shadows that fall on it. The mask holds the shadows as they would
    /// lie on level ground.
    struct ShadowUniforms {
        /// The shadows' colour, with premultiplied alpha.
        shadow_color: [f32; 4],
        /// The offset from a fragment's position to its texel of the mask.
        to_shadow_mask: [f32; 2],
        /// A further offset for each layer pixel that the floor is lifted.
        shadow_shift_per_lift: [f32; 2],
    }

    /// For a layer that is drawn once more, with its normals or its glow in place of its colours.
    struct RedrawUniforms {
        /// Maps the clip of the layer's groups to the unit square. Fragments that fall outside are
        /// not drawn.
        redraw_clip: [f32; 6],
        /// The combined opacity of the layer's groups.
        redraw_opacity: f32,
        /// How much an opaque fragment hides of what is behind it: that opacity, or 0 if it only
        /// adds.
        redraw_cover: f32,
        /// The rise of one layer pixel, as a fraction of the greatest distance from a fragment to
        /// its foot.
        redraw_rise: f32,
    }

    /// For a call that reads emission maps.
    struct EmissionUniforms {
        emission_strength: f32,
    }

    /// What a game's shader gets in its `Fragment`.
    struct ShaderFrame {
        /// The transform from a fragment's position to layer pixels.
        to_layer: [f32; 6],
        /// The transform from a fragment's position to pixels from the top left of the camera's
        /// viewport.
        to_picture: [f32; 6],
        picture_size: [f32; 2],
        time: f32,
        /// The least width that the layer's filter averages over, in texels.
        filter_width: f32,
    }
}

impl Projection {
    /// Whether snapped texel edges come so close to pixel centres that a rasteriser's rounding to
    /// 16ths of a pixel could cross them.
    pub fn is_snapped_finely(&self) -> bool {
        self.snap.iter().any(|&spacing| 0.0 < spacing && spacing < 1.0 / 8.0)
    }
}
