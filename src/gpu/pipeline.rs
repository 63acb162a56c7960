//! A pipeline is a pair of shaders, with the few *variants* of them that are worth a program each.
//!
//! Linking a program can take a driver 200 ms. So all of a pipeline's variants are linked when its
//! layer first appears, and not as they are needed in play. The last variant has every feature
//! compiled in, each behind a branch on a uniform. The earlier variants leave most features out, so
//! they need fewer registers on a GPU and less time in a software renderer.
//!
//! For example, characters have three variants: plain, styled, and everything. A crowd is drawn by
//! the first. When one of them flashes, the call uses `STYLED` and gets the second. When one gains
//! an outline, it gets the third.
//!
//! Four features are too costly to leave behind a branch: [`SMOOTH`](Features::SMOOTH),
//! [`PAINTED`](Features::PAINTED), [`BACKDROP`](Features::BACKDROP) and
//! [`CUSTOM`](Features::CUSTOM). A layer that has such a filter, blend mode or shader gets
//! *specialised* programs, in which that feature is always on.

use std::ops::BitOr;

use super::BlockLayout;

/// Expands to a list of the contents of files in `shaders/`. The files are joined only when a
/// program is linked, so a binary holds each file once.
macro_rules! glsl {
    ($($file:literal),* $(,)?) => {
        &[$(include_str!(concat!(env!("OUT_DIR"), "/shaders/", $file))),*]
    };
}

/// The fragment shader of a kind of layer: what all kinds share, and then these files.
macro_rules! layer_fragment {
    ($($file:literal),* $(,)?) => {
        $crate::gpu::glsl!(
            "common/blend.frag", "common/smooth.frag", "common/mip_levels.glsl", "common/painted.frag",
            "common/custom.frag", "common/light.frag", "common/layer.frag", $($file),*
        )
    };
}

pub(crate) use {glsl, layer_fragment};

/// A vertex and a fragment shader, with their uniforms and variants. A pipeline must be a `static`,
/// since a renderer identifies it by its address.
pub(crate) struct Pipeline {
    pub name: &'static str,
    pub vertex: &'static [&'static str],
    pub fragment: &'static [&'static str],
    pub vertex_layout: VertexLayout,
    pub uniforms: &'static BlockLayout,
    /// The GLSL names of the pipeline's [own](Features::own) features, in order.
    pub own_features: &'static [&'static str],
    /// The features that each variant has, from the cheapest variant to the one that has them all.
    pub variants: &'static [Features],
    /// The features that the pipeline can be specialised for.
    pub specializations: Features,
}

/// Attributes of unsigned integers, side by side in a layer's vertex buffer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct VertexLayout {
    pub attributes: u8,
    pub words_each: u8,
}

/// A set of things that a shader can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl VertexLayout {
    /// For a pipeline that is drawn from the shared unit square.
    pub const NONE: Self = Self { attributes: 0, words_each: 0 };

    pub fn stride(self) -> usize {
        4 * usize::from(self.attributes) * usize::from(self.words_each)
    }
}

impl Features {
    pub const NONE: Self = Self(0);
    /// The layer has a tint or an opacity.
    pub const TINT: Self = Self(1);
    /// Colours are multiplied by the light map.
    pub const LIGHT: Self = Self(1 << 1);
    /// Normals are drawn in place of colours.
    pub const NORMALS: Self = Self(1 << 2);
    /// Quads are laid on the ground as shadows, and only their alpha is drawn.
    pub const SILHOUETTE: Self = Self(1 << 3);
    pub const RECEIVES_SHADOWS: Self = Self(1 << 4);
    /// Some picture is larger than a page of the atlas.
    pub const MULTI_PAGE: Self = Self(1 << 5);
    /// The rasteriser has too few sub-pixel bits for this zoom. Other contexts never compile it in.
    pub const COARSE: Self = Self(1 << 6);
    /// The `Smooth` filter.
    pub const SMOOTH: Self = Self(1 << 7);
    /// The fragment shader blends with a copy of what is behind.
    pub const BACKDROP: Self = Self(1 << 8);
    /// A game's own shader.
    pub const CUSTOM: Self = Self(1 << 9);
    /// Emission maps are read. The programs with this feature also support sprites' glow amounts,
    /// which need no branch.
    pub const EMISSION: Self = Self(1 << 10);
    /// Only what glows is drawn in colour, and the rest in black.
    pub const GLOW_ONLY: Self = Self(1 << 11);
    /// Quads stand up from the ground, and take the light that is at their feet.
    pub const UPRIGHT: Self = Self(1 << 12);
    /// The `Painted` filter.
    pub const PAINTED: Self = Self(1 << 13);
    /// The features that the last variant of every kind of layer has.
    pub const ANY_LAYER: Self = Self::all([
        Self::TINT,
        Self::LIGHT,
        Self::NORMALS,
        Self::EMISSION,
        Self::GLOW_ONLY,
        Self::UPRIGHT,
    ]);
    pub const SPECIALIZATIONS: Self =
        Self::all([Self::SMOOTH, Self::PAINTED, Self::BACKDROP, Self::CUSTOM]);

    /// The GLSL name of each shared feature, indexed by bit.
    const NAMES: [&str; 14] = [
        "TINT",
        "LIGHT",
        "NORMALS",
        "SILHOUETTE",
        "RECEIVES_SHADOWS",
        "MULTI_PAGE",
        "COARSE",
        "SMOOTH",
        "BACKDROP",
        "CUSTOM",
        "EMISSION",
        "GLOW_ONLY",
        "UPRIGHT",
        "PAINTED",
    ];

    /// One of a pipeline's [`own_features`](Pipeline::own_features), by its index.
    pub const fn own(index: usize) -> Self {
        Self(1 << (Self::NAMES.len() + index))
    }

    /// The union of some sets, for constants.
    pub const fn all<const COUNT: usize>(sets: [Self; COUNT]) -> Self {
        let mut bits = 0;
        let mut index = 0;
        while index < COUNT {
            bits |= sets[index].0;
            index += 1;
        }
        Self(bits)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Returns this set if `applies` is true, or else the empty set.
    #[inline]
    pub fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::NONE }
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Features {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Pipeline {
    /// The features of each program that calls with these specialisations may need, cheapest first.
    #[inline]
    pub fn programs(&self, specializations: Features) -> impl Iterator<Item = Features> + use<> {
        let specializations = specializations.within(self.specializations);
        // A specialised program is costly whatever else it leaves out, so it has fewer variants.
        // `SMOOTH` keeps two, since it multiplies the cost of the last variant by its many taps.
        // `PAINTED` keeps all, since whole games are drawn with it.
        let count = match specializations {
            Features::NONE | Features::PAINTED => self.variants.len(),
            Features::SMOOTH => self.variants.len().min(2),
            _ => 1,
        };
        self.variants[self.variants.len() - count..]
            .iter()
            .map(move |&variant| variant | specializations)
    }

    /// The features of the cheapest program that has every feature in `used`. Features that this
    /// pipeline lacks altogether are ignored.
    #[inline]
    pub fn program_for(&self, used: Features) -> Features {
        let known = used.within(self.variants[self.variants.len() - 1]);
        self.programs(used).find(|program| program.contains(known)).unwrap_or_default()
    }

    /// The GLSL name of each feature of a set, with the feature.
    pub fn names_of(
        &self,
        set: Features,
    ) -> impl Iterator<Item = (&'static str, Features)> + use<> {
        let names = Features::NAMES.into_iter().chain(self.own_features.iter().copied());
        let features = (0..).map(|bit| Features(1 << bit));
        names.zip(features).filter(move |(_, feature)| set.contains(*feature))
    }
}
