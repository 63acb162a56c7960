//! How a draw call is coloured.

use super::Features;

/// How pictures are sampled when they do not land exactly on screen pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Crisp, for pixel art.
    #[default]
    Nearest,
    /// Soft: it blends the four nearest texels.
    Linear,
    /// For any zoom or angle: each pixel is the mean of all that it covers. Magnified pixel art stays
    /// sharp and does not crawl, and minified art does not shimmer. At whole zooms and whole-pixel
    /// positions it is the same as `Nearest`.
    Smooth,
    /// For painted art of a high resolution, at any zoom or angle. It is as soft as `Linear` when magnified, reads mipmaps
    /// when minified, so that thin lines do not flicker, and antialiases edges. At zoom 1 on whole pixels it is the same as
    /// `Nearest`.
    Painted,
}

/// How each tile or character is combined with what is behind it: Tiled's thirteen modes.
///
/// But for `Add`, they are the separable modes of the W3C's compositing standard. `Normal`, `Add`
/// and `Screen` cost nothing extra, nor do `Multiply` and `Exclusion` over an opaque background.
/// The rest copy the part of the framebuffer that they draw over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Paints over.
    #[default]
    Normal,
    /// Sums, up to white.
    Add,
    /// Multiplies, which darkens.
    Multiply,
    /// Multiplies the complements, which lightens.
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
    /// Multiplies where the layer is dark, and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// Subtracts the darker from the lighter.
    Difference,
    /// `Difference` with less contrast.
    Exclusion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub sampler: Sampler,
    pub blending: Blending,
    pub output: Output,
    /// A game's own shader may paint any texel, or leave it out.
    pub has_shader: bool,
    pub is_lit: bool,
    /// Multiplies every fragment. Premultiplied.
    pub tint: [f32; 4],
    /// Multiplies emission maps.
    pub emission: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sampler {
    pub filter: Filter,
    /// Per axis: whether the texture repeats.
    pub wraps: [bool; 2],
    /// Whether it reads the texture's own mip levels.
    pub has_mips: bool,
}

/// How a [`Blend`] is done. All but the last are states of OpenGL's own blending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Blending {
    Replace,
    Over,
    Add,
    Screen,
    /// Right only over what is opaque.
    Multiply,
    /// Right only over what is opaque, or properly premultiplied.
    Exclusion,
    /// Keeps the greater of each channel.
    Max,
    /// In the fragment shader, from a copy of the backdrop.
    InShader(Blend),
}

/// What the fragment shader makes of a texel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Output {
    Color,
    /// Its alpha, in every channel.
    Coverage,
}

/// How much of a picture's transparent border can be left out of its quad, and whether it needs mip levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Trim {
    #[default]
    All,
    /// All but one texel, which the filter fades into.
    LeaveFringe,
    None,
    /// As `LeaveFringe`, with mip levels. The vertex shader puts back as much as the level that it reads spreads into.
    Mipmapped,
    /// As `None`, with mip levels.
    NoneMipmapped,
}

impl Filter {
    /// The specialisation that it needs, if any.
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
    /// Whether it only makes what is behind it darker or lighter, and paints no colour of its own.
    pub(crate) fn modulates(self) -> bool {
        use Blend::{ColorBurn, ColorDodge, HardLight, Multiply, Overlay, SoftLight};
        matches!(self, Multiply | Overlay | SoftLight | HardLight | ColorDodge | ColorBurn)
    }

    /// The cheapest way to do it, given whether all that is behind is known to be opaque.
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
    /// For a pass that is no layer's.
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

    /// What it asks of a shader.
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

    /// The same, away from the edges of its quad.
    pub fn may_hide_inside(&self) -> bool {
        self.blending == Blending::Over
            && self.output == Output::Color
            && !self.has_shader
            && self.tint[3] >= 1.0
    }

    /// Whether its colour may differ within a texel.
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

    /// Whether it needs a copy of what is behind. The quads of such a call must not overlap.
    pub fn reads_backdrop(&self) -> bool {
        self.blending.in_shader().is_some()
    }

    /// The same for a call whose texels may all be opaque, which then needs no blending.
    pub fn for_texels(self, are_opaque: bool) -> Self {
        if are_opaque && self.may_hide() {
            Self { blending: Blending::Replace, ..self }
        } else {
            self
        }
    }

    /// The same with no smoothing, for tiles that lie exactly on pixels or on a canvas.
    pub fn unsmoothed(mut self) -> Self {
        if self.sampler.filter == Filter::Smooth {
            self.sampler.filter = Filter::Nearest;
        }
        self
    }

    /// The same for merging silhouettes into a mask.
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
    /// The texels that are left all round.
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

    /// The same with nothing left out.
    pub fn untrimmed(self) -> Self {
        if self.has_mips() { Self::NoneMipmapped } else { Self::None }
    }
}
