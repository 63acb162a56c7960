//! Finds the uniforms that a game's custom shader declares, and sends their values.

use glow::HasContext;

use super::custom_source::PREFIX;
use crate::gl::context::Gl;
use crate::gl::unit::Unit;

pub(crate) struct Declared {
    pub name: String,
    /// The texture unit, if the uniform is a sampler.
    pub unit: Option<Unit>,
    location: glow::UniformLocation,
    kind: Kind,
    /// The number of components in a vector, or in a matrix's column.
    width: usize,
    /// The value that was last sent. It starts as NaN, so that the first value always differs.
    numbers: Vec<f64>,
    /// Scratch space for `numbers`, converted to the uniform's type.
    words: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Float,
    /// `int` or `bool`.
    Int,
    Unsigned,
    Matrix,
}

/// The OpenGL types of each kind, for widths from 1 to 4.
const TYPES: [(Kind, [u32; 4]); 5] = [
    (Kind::Float, [glow::FLOAT, glow::FLOAT_VEC2, glow::FLOAT_VEC3, glow::FLOAT_VEC4]),
    (Kind::Int, [glow::INT, glow::INT_VEC2, glow::INT_VEC3, glow::INT_VEC4]),
    (Kind::Int, [glow::BOOL, glow::BOOL_VEC2, glow::BOOL_VEC3, glow::BOOL_VEC4]),
    (
        Kind::Unsigned,
        [
            glow::UNSIGNED_INT,
            glow::UNSIGNED_INT_VEC2,
            glow::UNSIGNED_INT_VEC3,
            glow::UNSIGNED_INT_VEC4,
        ],
    ),
    (Kind::Matrix, [glow::NONE, glow::FLOAT_MAT2, glow::FLOAT_MAT3, glow::FLOAT_MAT4]),
];

impl Declared {
    /// Lists the custom uniforms of a program, which must be in use, and gives each sampler a
    /// texture unit. Fails if a uniform cannot be set, or if there are too many samplers.
    pub fn all(gl: &Gl, program: glow::Program) -> Result<Vec<Self>, String> {
        let mut all = Vec::new();
        let mut units = Unit::CUSTOM.into_iter();
        // SAFETY: the context is current, and the program is in use.
        unsafe {
            let active = (0..gl.get_active_uniforms(program))
                .filter_map(|at| gl.get_active_uniform(program, at));
            for found in active.filter(|uniform| {
                !uniform.name.starts_with(PREFIX) && !uniform.name.starts_with("gl_")
            }) {
                let name = found.name.trim_end_matches("[0]").to_owned();
                let is_sampler = found.utype == glow::SAMPLER_2D && found.size == 1;
                let stored = if is_sampler { glow::INT } else { found.utype };
                let shape = TYPES.iter().find_map(|(kind, types)| {
                    Some((*kind, types.iter().position(|gl_type| *gl_type == stored)? + 1))
                });
                let Some((location, (kind, width))) =
                    gl.get_uniform_location(program, &found.name).zip(shape)
                else {
                    return Err(format!(
                        "the uniform `{name}` is in a block, or of a type that cannot be set"
                    ));
                };
                let too_many = || format!("it reads more than {} images", Unit::CUSTOM.len());
                let unit = is_sampler.then(|| units.next().ok_or_else(too_many)).transpose()?;
                let count =
                    found.size as usize * width * if kind == Kind::Matrix { width } else { 1 };
                let numbers = vec![f64::NAN; count];
                let words = Vec::with_capacity(count);
                let mut declared = Self { name, unit, location, kind, width, numbers, words };
                if let Some(unit) = unit {
                    declared.set(gl, &[f64::from(unit as u8)]);
                }
                all.push(declared);
            }
        }
        Ok(all)
    }

    /// Sends a value if it has changed. Missing components are 0. The uniform's program must be in
    /// use.
    pub fn set(&mut self, gl: &Gl, numbers: &[f64]) {
        let mut changes = false;
        for (held, &number) in
            self.numbers.iter_mut().zip(numbers.iter().chain(std::iter::repeat(&0.0)))
        {
            changes |= std::mem::replace(held, number) != number;
        }
        if changes {
            self.send(gl);
        }
    }

    fn send(&mut self, gl: &Gl) {
        let convert = |number: &f64| match self.kind {
            Kind::Float | Kind::Matrix => (*number as f32).to_bits(),
            Kind::Int => *number as i32 as u32,
            Kind::Unsigned => *number as u32,
        };
        self.words.clear();
        self.words.extend(self.numbers.iter().map(convert));
        let words = &self.words[..];
        let at = Some(&self.location);
        let floats = bytemuck::cast_slice(words);
        let ints = bytemuck::cast_slice(words);
        // SAFETY: the context is current, and there are as many numbers as the uniform holds.
        unsafe {
            match (self.kind, self.width) {
                (Kind::Float, 1) => gl.uniform_1_f32_slice(at, floats),
                (Kind::Float, 2) => gl.uniform_2_f32_slice(at, floats),
                (Kind::Float, 3) => gl.uniform_3_f32_slice(at, floats),
                (Kind::Float, _) => gl.uniform_4_f32_slice(at, floats),
                (Kind::Int, 1) => gl.uniform_1_i32_slice(at, ints),
                (Kind::Int, 2) => gl.uniform_2_i32_slice(at, ints),
                (Kind::Int, 3) => gl.uniform_3_i32_slice(at, ints),
                (Kind::Int, _) => gl.uniform_4_i32_slice(at, ints),
                (Kind::Unsigned, 1) => gl.uniform_1_u32_slice(at, words),
                (Kind::Unsigned, 2) => gl.uniform_2_u32_slice(at, words),
                (Kind::Unsigned, 3) => gl.uniform_3_u32_slice(at, words),
                (Kind::Unsigned, _) => gl.uniform_4_u32_slice(at, words),
                (Kind::Matrix, 2) => gl.uniform_matrix_2_f32_slice(at, false, floats),
                (Kind::Matrix, 3) => gl.uniform_matrix_3_f32_slice(at, false, floats),
                (Kind::Matrix, _) => gl.uniform_matrix_4_f32_slice(at, false, floats),
            }
        }
    }
}
