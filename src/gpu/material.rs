//! How a draw call is coloured.

use super::Features;

/// How a layer's textures are sampled when they are scaled, rotated or placed between screen
/// pixels. Choose one with [`Layer::set_filter`](crate::Layer::set_filter).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Takes the nearest texel, which keeps pixel art crisp. This is the default.
    #[default]
    Nearest,
    /// Blends the four nearest texels (bilinear filtering), which looks soft.
    Linear,
    /// Averages the texels under each screen pixel, for pixel art at any zoom or angle.
    ///
    /// Magnified art stays sharp and does not crawl as it moves, and minified art shimmers far less
    /// than with `Nearest`. Where a pixel spans more than about 8 texels, the average is estimated
    /// from samples. Unrotated art at a whole-number zoom and a whole-pixel position looks the same
    /// as with `Nearest`.
    Smooth,
    /// Uses mipmaps and antialiased edges, for high-resolution painted art at any zoom or angle.
    ///
    /// Magnified art is as soft as with `Linear`. Minified art is read from mipmaps, so that thin
    /// lines do not flicker. Unrotated art at its own size and a whole-pixel position looks the
    /// same as with `Nearest`.
    Painted,
}

/// How a layer or a group is combined with the *backdrop*, which is whatever has been drawn behind
/// it. These are the thirteen blend modes of Tiled. All but `Add` are the separable modes of the
/// W3C's compositing standard.
///
/// A layer's mode applies to each tile or character in turn, so overlapping ones blend with each
/// other too. The exception is a layer that is first drawn off screen, as it is with a pixelated
/// camera and can be with [`Filter::Smooth`]. In any mode but `Add` and `Screen`, that layer is
/// blended as one image.
///
/// `Normal`, `Add` and `Screen` use the GPU's own blending. So do `Multiply` and `Exclusion` if the
/// backdrop is known to be opaque, as it is with an opaque [background](crate::Scene::background).
/// Every other case is slower, because it first copies the part of the framebuffer that it draws
/// over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Paints over the backdrop. This is the default.
    #[default]
    Normal,
    /// Adds the layer's colour to the backdrop, up to white.
    Add,
    /// Multiplies the two colours, which darkens.
    Multiply,
    /// Multiplies the inverses of the two colours and inverts the result, which lightens.
    Screen,
    /// Multiplies where the backdrop is dark, and screens where it is light.
    Overlay,
    /// Keeps the darker of each channel.
    Darken,
    /// Keeps the lighter of each channel.
    Lighten,
    /// Brightens the backdrop by the layer's colour.
    ColorDodge,
    /// Darkens the backdrop by the layer's colour.
    ColorBurn,
    /// Multiplies where the layer is dark, and screens where the layer is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// Subtracts the darker colour from the lighter, in each channel.
    Difference,
    /// `Difference` with less contrast.
    Exclusion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub sampler: Sampler,
    pub blending: Blending,
    pub output: Output,
    /// Whether a game's shader runs. Such a shader may colour any texel, or discard it.
    pub has_shader: bool,
    pub is_lit: bool,
    /// A premultiplied colour that multiplies every fragment.
    pub tint: [f32; 4],
    /// Multiplies emission maps.
    pub emission: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sampler {
    pub filter: Filter,
    /// Per axis: whether the texture repeats.
    pub wraps: [bool; 2],
    /// Whether the sampler reads the texture's own mip levels.
    pub has_mips: bool,
}

/// How a [`Blend`] is implemented. All but the last variant use OpenGL's fixed-function blending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Blending {
    Replace,
    Over,
    Add,
    Screen,
    /// Correct only over an opaque backdrop.
    Multiply,
    /// Correct only over a backdrop that is opaque, or properly premultiplied.
    Exclusion,
    /// Keeps the greater of each channel.
    Max,
    /// In the fragment shader, from a copy of the backdrop.
    InShader(Blend),
}

/// What the fragment shader writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Output {
    Color,
    /// The fragment's alpha, in every channel.
    Coverage,
}

/// How much of a picture's transparent border is trimmed from its quad, and whether the picture
/// needs mip levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Trim {
    #[default]
    All,
    /// Trims all but one texel, which the filter fades into.
    LeaveFringe,
    None,
    /// Like `LeaveFringe`, with mip levels. The vertex shader grows the quad by as much as the
    /// sampled level spreads.
    Mipmapped,
    /// Like `None`, with mip levels.
    NoneMipmapped,
}

impl Filter {
    /// The shader specialisation that the filter needs, if any.
    #[inline]
    pub(crate) fn features(self) -> Features {
        Features::SMOOTH.when(self == Self::Smooth) | Features::PAINTED.when(self == Self::Painted)
    }

    /// Whether a quad's edge paints the pixels that it covers only in part.
    #[inline]
    pub(crate) fn has_soft_edges(self) -> bool {
        matches!(self, Self::Smooth | Self::Painted)
    }
}

impl Blend {
    /// Whether the mode only darkens or lightens the backdrop, and paints no colour of its own.
    pub(crate) fn modulates(self) -> bool {
        use Blend::{ColorBurn, ColorDodge, HardLight, Multiply, Overlay, SoftLight};
        matches!(self, Multiply | Overlay | SoftLight | HardLight | ColorDodge | ColorBurn)
    }

    /// The cheapest implementation of the mode, given whether the whole backdrop is known to be
    /// opaque.
    pub(crate) fn blending(self, is_over_opaque: bool) -> Blending {
        match self {
            Self::Normal => Blending::Over,
            Self::Add => Blending::Add,
            Self::Screen => Blending::Screen,
            Self::Multiply if is_over_opaque => Blending::Multiply,
            Self::Exclusion if is_over_opaque => Blending::Exclusion,
            _ => Blending::InShader(self),
        }
    }
}

impl Sampler {
    pub const LINEAR: Self = Self { filter: Filter::Linear, wraps: [false; 2], has_mips: false };
}

impl Blending {
    pub fn in_shader(self) -> Option<Blend> {
        if let Self::InShader(blend) = self { Some(blend) } else { None }
    }
}

impl Material {
    /// The material for a draw call that belongs to no layer.
    pub fn for_pass(blending: Blending, tint: [f32; 4]) -> Self {
        let sampler = Sampler::LINEAR;
        Self {
            sampler,
            blending,
            output: Output::Color,
            has_shader: false,
            is_lit: false,
            tint,
            emission: 0.0,
        }
    }

    /// The shader features that the material needs.
    #[inline]
    pub fn features(&self) -> Features {
        Features::TINT.when(self.tint != [1.0; 4])
            | Features::SILHOUETTE.when(self.output == Output::Coverage)
            | self.sampler.filter.features()
            | Features::BACKDROP.when(self.reads_backdrop())
    }

    /// Whether an opaque texel hides all that is behind it.
    pub fn may_hide(&self) -> bool {
        self.may_hide_inside() && !self.sampler.filter.has_soft_edges()
    }

    /// Like [`may_hide`](Self::may_hide), but only away from the edges of the quad.
    pub fn may_hide_inside(&self) -> bool {
        self.blending == Blending::Over
            && self.output == Output::Color
            && !self.has_shader
            && self.tint[3] >= 1.0
    }

    /// Whether the colour that is drawn may vary within one texel.
    pub fn is_shaded(&self) -> bool {
        self.has_shader || self.is_lit
    }

    pub fn trim(&self) -> Trim {
        let trim = match self.sampler.filter {
            Filter::Nearest | Filter::Smooth => Trim::All,
            Filter::Linear => Trim::LeaveFringe,
            Filter::Painted => Trim::Mipmapped,
        };
        if self.has_shader { trim.untrimmed() } else { trim }
    }

    /// Whether the material needs a copy of the backdrop. The quads of such a call must not
    /// overlap.
    pub fn reads_backdrop(&self) -> bool {
        self.blending.in_shader().is_some()
    }

    /// Returns the material with blending turned off, if the call's texels are all opaque and that
    /// gives the same result.
    pub fn for_texels(self, are_opaque: bool) -> Self {
        if are_opaque && self.may_hide() {
            Self { blending: Blending::Replace, ..self }
        } else {
            self
        }
    }

    /// Returns the material with `Smooth` replaced by `Nearest`, for tiles that are aligned with
    /// the pixels of the screen or of a canvas.
    pub fn unsmoothed(mut self) -> Self {
        if self.sampler.filter == Filter::Smooth {
            self.sampler.filter = Filter::Nearest;
        }
        self
    }

    /// Returns the material that merges silhouettes into a shadow mask.
    pub fn for_silhouettes(self) -> Self {
        Self {
            blending: Blending::Max,
            output: Output::Coverage,
            is_lit: false,
            tint: [1.0; 4],
            ..self
        }
    }
}

impl Trim {
    /// How many transparent texels are left on each side.
    pub fn fringe(self) -> u16 {
        match self {
            Self::All => 0,
            Self::LeaveFringe | Self::Mipmapped => 1,
            Self::None | Self::NoneMipmapped => u16::MAX,
        }
    }

    pub fn has_mips(self) -> bool {
        matches!(self, Self::Mipmapped | Self::NoneMipmapped)
    }

    /// Returns the variant that trims nothing, and has mip levels if this one has.
    pub fn untrimmed(self) -> Self {
        if self.has_mips() { Self::NoneMipmapped } else { Self::None }
    }
}
