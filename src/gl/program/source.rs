//! Assembles the GLSL of one program: a header that defines its features and declares its uniforms,
//! and then the pipeline's files.

use std::fmt::Write;

use super::custom_source;
use super::custom_source::HiddenNames;
use crate::gpu::atlas::PAGE;
use crate::gpu::{
    BlockLayout, FIXED_LIGHT_RANGE, Features, Field, GlslType, Pipeline, SHARED_BLOCKS,
};

/// The properties of a context that change the shaders' source.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub is_embedded: bool,
    pub is_coarse: bool,
    pub has_float_targets: bool,
}

pub(super) struct Source {
    /// The vertex shader and the fragment shader.
    pub stages: [String; 2],
    pub names: HiddenNames,
}

impl Source {
    /// `custom` is the text of a game's own shader.
    pub fn new(
        pipeline: &Pipeline,
        features: Features,
        custom: Option<&str>,
        dialect: Dialect,
    ) -> Self {
        let header = header(pipeline, features, dialect);
        let ours =
            [pipeline.vertex, pipeline.fragment].map(|files| header.clone() + &files.concat());
        let (stages, names) = match custom {
            Some(custom) => custom_source::join(&ours, custom),
            None => (ours, HiddenNames::default()),
        };
        Self { stages, names }
    }
}

fn header(pipeline: &Pipeline, features: Features, dialect: Dialect) -> String {
    let mut header = String::from(if dialect.is_embedded {
        "#version 300 es\nprecision highp float;\nprecision highp int;\n\
        precision highp sampler2D;\nprecision highp sampler2DArray;\n"
    } else {
        "#version 330 core\n"
    });
    _ = writeln!(
        header,
        "#define PAGE {PAGE}.0\n#define USES(feature) ((u_features & feature) != 0u)"
    );
    if !dialect.has_float_targets {
        _ = writeln!(header, "#define FIXED_LIGHT_RANGE {FIXED_LIGHT_RANGE:?}");
    }
    for (name, feature) in pipeline.names_of(features) {
        if feature != Features::COARSE || dialect.is_coarse {
            _ = writeln!(header, "#define {name} {}u", feature.bits());
        }
    }
    let mut structs = Vec::new();
    for block in SHARED_BLOCKS.into_iter().chain([pipeline.uniforms]) {
        let array = array_name(block);
        _ = writeln!(header, "uniform uvec4 {array}[{}];", block.words.div_ceil(4));
        for field in block.fields {
            if let GlslType::Struct(layout) = field.glsl_type
                && !structs.contains(&layout.name)
            {
                structs.push(layout.name);
                declare_struct(&mut header, layout);
            }
            _ = writeln!(header, "#define u_{} {}", field.name, value_of(field, &array, 0));
        }
    }
    header
}

/// The name of the uniform that holds a block.
pub(super) fn array_name(block: &BlockLayout) -> String {
    format!("u_{}", block.name)
}

/// The GLSL expression that reads a field, for a block that begins `start` words into `array`.
fn value_of(field: &Field, array: &str, start: usize) -> String {
    let start = start + field.offset;
    let words =
        (start..start + field.words).map(|word| format!("{array}[{}][{}]", word / 4, word % 4));
    let parts: Vec<_> = match field.glsl_type {
        GlslType::Struct(layout) => {
            layout.fields.iter().map(|inner| value_of(inner, array, start)).collect()
        }
        GlslType::Uint | GlslType::Uvec2 => words.collect(),
        _ => words.map(|word| format!("uintBitsToFloat({word})")).collect(),
    };
    format!("{}({})", name_of(field.glsl_type), parts.join(", "))
}

fn declare_struct(header: &mut String, layout: &BlockLayout) {
    _ = writeln!(header, "struct {} {{", layout.name);
    for field in layout.fields {
        _ = writeln!(header, "    {} {};", name_of(field.glsl_type), field.name);
    }
    header.push_str("};\n");
}

fn name_of(glsl_type: GlslType) -> &'static str {
    match glsl_type {
        GlslType::Uint => "uint",
        GlslType::Uvec2 => "uvec2",
        GlslType::Float => "float",
        GlslType::Vec2 => "vec2",
        GlslType::Vec3 => "vec3",
        GlslType::Vec4 => "vec4",
        GlslType::Mat2 => "mat2",
        GlslType::Mat3x2 => "mat3x2",
        GlslType::Struct(layout) => layout.name,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;
    use crate::frame::for_each_program_need;
    use crate::frame::testing::scene_with_every_program;

    #[test]
    #[ignore = "it needs glslangValidator; .ci/drivers runs it"]
    fn every_variant_is_valid_glsl_on_the_desktop_and_on_es() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a.vert", "a.frag"].map(|name| folder.path().join(name));
        let (scene, camera) = scene_with_every_program();
        let mut count = 0;
        for_each_program_need(&scene, &camera, |need| {
            for (pipeline, features) in need
                .pipelines
                .iter()
                .flat_map(|&pipeline| need.programs(pipeline).map(move |set| (pipeline, set)))
            {
                let custom = need
                    .shader
                    .filter(|_| features.contains(Features::CUSTOM))
                    .map(|shader| shader.text());
                for (is_embedded, is_weak) in [(false, false), (true, false), (true, true)] {
                    let dialect =
                        Dialect { is_embedded, is_coarse: is_weak, has_float_targets: !is_weak };
                    for (path, stage) in
                        paths.iter().zip(Source::new(pipeline, features, custom, dialect).stages)
                    {
                        fs::write(path, stage).unwrap();
                    }
                    let output =
                        Command::new("glslangValidator").arg("-l").args(&paths).output().unwrap();
                    let log = String::from_utf8_lossy(&output.stdout);
                    assert!(
                        output.status.success() && !log.contains("WARNING"),
                        "{} {features:?}: {log}",
                        pipeline.name
                    );
                }
                count += 1;
            }
        });
        assert!(count > 50, "{count}");
    }
}
