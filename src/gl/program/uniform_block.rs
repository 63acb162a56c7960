//! Sends a program the fields of a block of uniforms that have changed.

use glow::HasContext;

use crate::gl::context::Gl;
use crate::gpu::{BlockLayout, GlslType, UniformBlock};

/// Those of a block's fields that one program has, and what they hold.
pub(crate) struct BlockUniforms {
    fields: Vec<Located>,
    /// The block up to the end of the last of those fields, as it was last sent.
    words: Box<[u32]>,
    /// Not every driver starts uniforms at 0.
    has_been_sent: bool,
}

struct Located {
    location: glow::UniformLocation,
    glsl_type: GlslType,
    start: usize,
    end: usize,
}

impl BlockUniforms {
    /// `find` gives the location of a uniform by its name, if the program has it.
    pub fn new(layout: &BlockLayout, find: &dyn Fn(&str) -> Option<glow::UniformLocation>) -> Self {
        let mut fields = Vec::new();
        locate(layout, "u_", 0, find, &mut fields);
        Self {
            words: vec![0; fields.last().map_or(0, |last| last.end)].into(),
            fields,
            has_been_sent: false,
        }
    }

    /// Its program must be in use.
    #[inline]
    pub fn set(&mut self, gl: &Gl, block: &impl UniformBlock) {
        self.set_words(gl, block.words());
    }

    /// Its program must be in use. The block may have other words after it.
    #[inline]
    pub fn set_words(&mut self, gl: &Gl, words: &[u32]) {
        if self.has_been_sent && !differ(&self.words, words) {
            return;
        }
        for field in &self.fields {
            let new = &words[field.start..field.end];
            if !self.has_been_sent || differ(&self.words[field.start..], new) {
                field.send(gl, new);
            }
        }
        self.words.copy_from_slice(&words[..self.words.len()]);
        self.has_been_sent = true;
    }
}

impl Located {
    #[inline]
    fn send(&self, gl: &Gl, words: &[u32]) {
        let (at, floats) = (Some(&self.location), bytemuck::cast_slice(words));
        // SAFETY: the context is current, and there are as many words as the uniform holds.
        unsafe {
            match self.glsl_type {
                GlslType::Uint => gl.uniform_1_u32_slice(at, words),
                GlslType::Uvec2 => gl.uniform_2_u32_slice(at, words),
                GlslType::Float => gl.uniform_1_f32_slice(at, floats),
                GlslType::Vec2 => gl.uniform_2_f32_slice(at, floats),
                GlslType::Vec3 => gl.uniform_3_f32_slice(at, floats),
                GlslType::Vec4 => gl.uniform_4_f32_slice(at, floats),
                GlslType::Mat2 => gl.uniform_matrix_2_f32_slice(at, false, floats),
                GlslType::Mat3x2 => gl.uniform_matrix_3x2_f32_slice(at, false, floats),
                GlslType::Struct(_) => unreachable!("a struct is located by its fields"),
            }
        }
    }
}

/// As far as the shorter goes. It takes no branch for each word.
#[inline]
fn differ(one: &[u32], other: &[u32]) -> bool {
    one.iter().zip(other).fold(0, |all, (one, other)| all | (one ^ other)) != 0
}

fn locate(
    layout: &BlockLayout,
    prefix: &str,
    offset: usize,
    find: &dyn Fn(&str) -> Option<glow::UniformLocation>,
    located: &mut Vec<Located>,
) {
    for field in layout.fields {
        let (name, start) = (format!("{prefix}{}", field.name), offset + field.offset);
        match field.glsl_type {
            GlslType::Struct(inner) => locate(inner, &format!("{name}."), start, find, located),
            glsl_type => located.extend(find(&name).map(|location| Located {
                location,
                glsl_type,
                start,
                end: start + field.words,
            })),
        }
    }
}
