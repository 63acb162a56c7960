//! The programs that can be made from `shaders/`, and their sources.

use super::custom_source;
use crate::frame::{Composite, DrawRange, Kernel, LampKind, ShaderInputs};
use crate::gl::objects::targets::FIXED_LIGHT_RANGE;
use crate::gpu::atlas::PAGE;
use crate::gpu::{Batch, Blend, Draw, Filter, Format, Output};

/// Joins files of `shaders/`.
macro_rules! shaders {
    ($($file:literal),*) => {
        concat!($(include_str!(concat!("../../../shaders/", $file))),*)
    };
}

/// What a program is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Variant {
    Layer {
        format: Format,
        /// A bit for each of [`FEATURES`].
        features: u16,
        blend: Option<Blend>,
    },
    Composite {
        is_smooth: bool,
        is_clipped: bool,
        blend: Option<Blend>,
    },
    /// With what is defined for `shaders/filter.frag`.
    Filter(&'static [&'static str]),
    Lamps {
        kind: LampKind,
        has_normals: bool,
        multi_page: bool,
        is_fixed: bool,
    },
    Blur {
        is_lit: bool,
    },
    Fill,
}

/// What can be defined for a layer's shaders. `shaders/layer.frag` explains each.
const FEATURES: [&str; 14] = [
    "MULTI_PAGE",
    "TINTED",
    "COARSE",
    "MASK",
    "FLAT_COLORS",
    "SMOOTH_COLORS",
    "SHADED",
    "SMOOTH",
    "EXTRAS",
    "PALETTES",
    "LINEAR",
    "LIT",
    "NORMALS",
    "NORMAL_MAPPED",
];

impl Variant {
    /// `multi_page` says whether a picture in the atlas may be larger than a page.
    pub fn for_batch(
        Batch { draw, material, .. }: &Batch,
        drawing: &DrawRange,
        shading: Option<&ShaderInputs>,
        multi_page: bool,
        coarse: bool,
    ) -> Self {
        let smooth_colors = match draw {
            Draw::Cells { coloring, .. } | Draw::Far { coloring, .. } => {
                coloring.as_ref().map(|it| it.steps.is_some())
            }
            _ => None,
        };
        let has_extras = matches!(draw, Draw::Sprites { has_extras: true, .. });
        let draws_normals = shading.is_some_and(|it| it.normals.is_some());
        let features: [bool; FEATURES.len()] = [
            multi_page && !matches!(draw.format(), Format::Patch | Format::MipColors),
            material.tint != [1.0; 4],
            coarse && !draws_normals && !matches!(draw, Draw::Far { .. } | Draw::Marks { .. }),
            material.output == Output::Coverage,
            smooth_colors == Some(false),
            smooth_colors == Some(true),
            drawing.shade.is_some(),
            material.sampler.filter == Filter::Smooth,
            has_extras,
            matches!(draw, Draw::Sprites { palettes: Some(_), .. }),
            has_extras && material.sampler.filter != Filter::Nearest,
            shading.is_some_and(|it| it.light.is_some()),
            draws_normals,
            draws_normals && draw.normal_map().is_some(),
        ];
        Self::Layer {
            format: draw.format(),
            features: (0..).zip(features).map(|(bit, is_on)| u16::from(is_on) << bit).sum(),
            blend: material.blending.in_shader(),
        }
    }

    pub fn for_laying(composite: &Composite) -> Self {
        Self::Composite {
            is_smooth: composite.is_smooth,
            is_clipped: composite.clip.is_some(),
            blend: composite.blending.in_shader(),
        }
    }

    pub fn for_kernel(kernel: &Kernel) -> Self {
        Self::Filter(match kernel {
            Kernel::Copy | Kernel::Custom(_) => &[],
            Kernel::Halve { .. } => &["HALVE"],
            Kernel::Blur { .. } => &["BLUR"],
            Kernel::Glow { .. } => &["GLOW"],
            Kernel::Grade { table: None, .. } => &["GRADE"],
            Kernel::Grade { table: Some(_), .. } => &["GRADE", "TABLE"],
        })
    }

    /// The mode that it blends in the shader.
    pub fn blend(self) -> Option<Blend> {
        match self {
            Self::Layer { blend, .. } | Self::Composite { blend, .. } => blend,
            _ => None,
        }
    }

    /// The vertex and fragment shaders, with a game's own function if it has one.
    pub fn sources(self, is_embedded: bool, custom: Option<&str>) -> [String; 2] {
        const DESKTOP: &str = "#version 330 core\n";
        const EMBEDDED: &str = "#version 300 es\nprecision highp float;\nprecision highp int;\n\
            precision highp sampler2D;\nprecision highp sampler2DArray;\n";

        let mut head = String::from(if is_embedded { EMBEDDED } else { DESKTOP });
        let mut define = |name: &str, applies: bool| {
            if applies {
                head += &format!("#define {name}\n");
            }
        };
        define(&format!("PAGE {PAGE}.0"), true);
        define("CUSTOM", custom.is_some());
        self.define(define);
        let ours = self.stages().map(|stage| format!("{head}{stage}"));
        match custom {
            Some(custom) => custom_source::join(&ours, custom),
            None => ours,
        }
    }

    /// `define` takes a macro, and whether it applies.
    fn define(self, mut define: impl FnMut(&str, bool)) {
        if let Some(blend) = self.blend() {
            define(&format!("BLEND {}", blend_function(blend)), true);
        }
        match self {
            Self::Layer { format, features, .. } => {
                define(format_define(format), true);
                define("FAR", matches!(format, Format::TileLookup | Format::MipColors));
                define("STYLED", format.is_styled());
                if let Format::Marks(needs) = format {
                    define("PIECES", needs.pieces);
                    define("PICTURES", needs.pictures);
                }
                for (bit, name) in FEATURES.into_iter().enumerate() {
                    define(name, features >> bit & 1 == 1);
                }
            }
            Self::Lamps { kind, has_normals, multi_page, is_fixed } => {
                define("CONE", kind.is_cone);
                define("PICTURE", kind.has_picture);
                define("SHADOWS", kind.has_shadows);
                define("QUADRATIC", kind.is_quadratic);
                define("NORMALS", has_normals);
                define("MULTI_PAGE", multi_page);
                define(&format!("FIXED {FIXED_LIGHT_RANGE:?}"), is_fixed);
            }
            Self::Composite { is_smooth, is_clipped, .. } => {
                define("SMOOTH", is_smooth);
                define("CLIPPED", is_clipped);
            }
            Self::Filter(names) => {
                for name in names {
                    define(name, true);
                }
            }
            Self::Blur { is_lit } => {
                define("BLUR", true);
                define("LIT", is_lit);
            }
            Self::Fill => {}
        }
    }

    #[rustfmt::skip]
    fn stages(self) -> [&'static str; 2] {
        const FULLSCREEN: &str = shaders!("fullscreen.vert");
        match self {
            Self::Layer { .. } => [
                shaders!(
                    "templates.glsl", "cells.glsl", "shadows.glsl",
                    "layer.vert", "cells.vert", "far.vert", "sprites.vert", "marks.vert"
                ),
                shaders!(
                    "templates.glsl", "cells.glsl", "shadows.glsl", "picture.glsl", "blend.glsl",
                    "smooth.glsl", "custom.glsl", "light.glsl",
                    "layer.frag", "quads.frag", "extras.frag", "far.frag", "marks.frag", "normals.frag"
                ),
            ],
            Self::Lamps { .. } => [
                shaders!("templates.glsl", "lamp.vert"),
                shaders!("templates.glsl", "picture.glsl", "light.glsl", "lamp.frag"),
            ],
            Self::Composite { .. } => {
                [FULLSCREEN, shaders!("blend.glsl", "smooth.glsl", "composite.frag")]
            }
            Self::Filter(_) => [FULLSCREEN, shaders!("blur.glsl", "custom.glsl", "filter.frag")],
            Self::Blur { .. } | Self::Fill => {
                [FULLSCREEN, shaders!("blur.glsl", "light.glsl", "fullscreen.frag")]
            }
        }
    }
}

fn format_define(format: Format) -> &'static str {
    match format {
        Format::Cells => "CELLS",
        Format::Sprites { .. } => "SPRITES",
        Format::Particles { .. } => "PARTICLES",
        Format::Marks(_) => "MARKS",
        Format::Patch => "PATCH",
        Format::TileLookup => "WALK",
        Format::MipColors => "MEANS",
    }
}

/// Its function in `shaders/blend.glsl`.
fn blend_function(blend: Blend) -> &'static str {
    match blend {
        Blend::Multiply => "multiply",
        Blend::Overlay => "overlay",
        Blend::Darken => "darken",
        Blend::Lighten => "lighten",
        Blend::ColorDodge => "color_dodge",
        Blend::ColorBurn => "color_burn",
        Blend::HardLight => "hard_light",
        Blend::SoftLight => "soft_light",
        Blend::Difference => "difference",
        Blend::Exclusion => "exclusion",
        Blend::Normal | Blend::Add | Blend::Screen => {
            unreachable!("OpenGL's own blending does these")
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;

    fn all() -> Vec<Variant> {
        use Blend::*;
        let blends = [
            Multiply, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
            Difference, Exclusion,
        ];
        let mut all =
            vec![Variant::Blur { is_lit: false }, Variant::Blur { is_lit: true }, Variant::Fill];
        all.extend((0..4 * LampKind::COUNT).map(|at| Variant::Lamps {
            kind: LampKind::from_index(at),
            has_normals: at & 16 != 0,
            multi_page: at & 32 != 0,
            is_fixed: at & 32 != 0,
        }));
        for (is_smooth, is_clipped) in [(false, false), (false, true), (true, false)] {
            all.extend([None, Some(Overlay)].map(|blend| Variant::Composite {
                is_smooth,
                is_clipped,
                blend,
            }));
        }
        let kernels: [&[&str]; 6] =
            [&[], &["HALVE"], &["BLUR"], &["GLOW"], &["GRADE"], &["GRADE", "TABLE"]];
        all.extend(kernels.map(Variant::Filter));
        let mut blends = blends.into_iter().cycle();
        let sprites = [false, true]
            .map(|is_styled| [Format::Sprites { is_styled }, Format::Particles { is_styled }]);
        let marks = [(false, true), (true, false), (true, true)]
            .map(|(pieces, pictures)| Format::Marks(crate::gpu::MarkNeeds { pieces, pictures }));
        for &format in [Format::Cells, Format::TileLookup, Format::MipColors, Format::Patch]
            .iter()
            .chain(sprites.as_flattened())
            .chain(&marks)
        {
            for features in (0..1 << FEATURES.len()).filter(|&it| is_possible(format, it)) {
                // Every third is enough to try each blend with each feature.
                let blend = if all.len() % 3 == 0 { blends.next() } else { None };
                all.push(Variant::Layer { format, features, blend });
            }
        }
        all
    }

    fn is_possible(format: Format, features: u16) -> bool {
        let has =
            |name: &str| features >> FEATURES.iter().position(|it| *it == name).unwrap() & 1 == 1;
        let colorings = ["FLAT_COLORS", "SMOOTH_COLORS"].into_iter().filter(|it| has(it)).count();
        let is_grid = matches!(format, Format::Cells | Format::TileLookup);
        let may_have_extras = format == Format::Sprites { is_styled: true } && !has("MASK");
        colorings <= usize::from(is_grid)
            && (if has("EXTRAS") { may_have_extras } else { !has("PALETTES") && !has("LINEAR") })
            && !(has("SMOOTH") && (has("COARSE") || is_grid))
            && !(has("COARSE") && format == Format::TileLookup)
            && (!has("SHADED") || (is_grid && !has("MASK")))
            && !(has("LIT") && has("MASK"))
            && !(has("NORMALS") && ["LIT", "MASK", "COARSE", "SHADED"].into_iter().any(has))
            && (!has("NORMAL_MAPPED") || (has("NORMALS") && format == Format::Patch))
            && !(matches!(format, Format::Marks(_))
                && ["MASK", "COARSE", "SMOOTH"].into_iter().any(has))
            && (format != Format::MipColors
                || FEATURES
                    .into_iter()
                    .all(|it| !has(it) || ["TINTED", "LIT", "NORMALS"].contains(&it)))
    }

    #[test]
    #[ignore = "it needs glslangValidator; .ci/drivers runs it"]
    fn every_variant_is_valid_glsl_on_the_desktop_and_on_es() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a.vert", "a.frag"].map(|name| folder.path().join(name));
        for (turn, variant) in all().into_iter().enumerate() {
            let may_be_custom = matches!(variant, Variant::Layer { .. }) && turn % 5 == 0
                || variant == Variant::Filter(&[]);
            let custom = may_be_custom.then_some("vec4 shade(Fragment f) { return f.color; }");
            for is_embedded in [false, true] {
                let [vertex, fragment] = variant.sources(is_embedded, custom);
                fs::write(&paths[0], vertex).unwrap();
                fs::write(&paths[1], fragment).unwrap();
                let output =
                    Command::new("glslangValidator").arg("-l").args(&paths).output().unwrap();
                let log = String::from_utf8_lossy(&output.stdout);
                assert!(output.status.success() && !log.contains("WARNING"), "{variant:?}: {log}");
            }
        }
    }
}
