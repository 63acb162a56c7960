//! A program that is compiled from `shaders/`, and its uniforms.

use glow::HasContext;

use super::custom_source::PREFIX;
use super::custom_uniforms::Declared;
use super::variant::Variant;
use crate::gl::context::Gl;
use crate::gl::state::{State, Unit};

/// Declares [`Program`], with a field for each uniform: `tint` for `u_tint`.
macro_rules! program {
    ($($field:ident: $numbers:literal,)*) => {
        /// Each program has only some of these uniforms. Setting another does nothing.
        pub(crate) struct Program {
            pub name: glow::Program,
            /// Those of a game's own shader.
            pub declared: Vec<Declared>,
            $(pub $field: Uniform<$numbers>,)*
        }

        impl Program {
            fn with_locations(name: glow::Program, find: impl Fn(&str) -> Option<glow::UniformLocation>) -> Self {
                Self { name, declared: Vec::new(), $($field: Uniform::new(find(stringify!($field))),)* }
            }
        }
    };
}

program! {
    translation: 2,
    parallax: 2,
    offset: 2,
    scale: 2,
    snap: 2,
    clip: 6,
    first_cell: 2,
    basis: 4,
    zigzag: 4,
    steps: 20,
    color_window: 12,
    cell_window: 12,
    rect: 4,
    far: 12,
    shade: 8,
    counts: 4,
    light: 4,
    swarm: 4,
    patch: 16,
    tint: 4,
    mapping: 6,
    extent: 2,
    kernel: 8,
    to_layer: 6,
    to_picture: 6,
    size_and_time: 4,
    to_light: 6,
    lighting: 8,
    normals: 8,
}

/// A uniform of `N` numbers, which is sent only when it changes.
pub(crate) struct Uniform<const N: usize> {
    location: Option<glow::UniformLocation>,
    bits: [u32; N],
}

impl Program {
    /// Leaves it in use, or fails with the driver's message.
    #[cold]
    pub fn new(
        state: &mut State<'_>,
        variant: Variant,
        custom: Option<&str>,
    ) -> Result<Self, String> {
        let (gl, prefix) = (state.gl, if custom.is_some() { PREFIX } else { "" });
        let name = link(gl, variant.sources(gl.is_embedded, custom))?;
        state.use_program(name);
        // SAFETY: the context is current.
        let find = |uniform: &str| unsafe {
            gl.get_uniform_location(name, &format!("{prefix}u_{uniform}"))
        };
        for (sampler, unit) in [
            ("picture", Unit::Picture),
            ("templates", Unit::Templates),
            ("backdrop", Unit::Backdrop),
            ("colors", Unit::CellColors),
            ("shadows", Unit::Shadows),
            ("cells", Unit::for_cells(variant.blend().is_some())),
            ("lookup", Unit::Lookup),
            ("light_map", Unit::LightMap),
        ] {
            if let Some(location) = find(sampler) {
                // SAFETY: the context is current, and the program is in use.
                unsafe { gl.uniform_1_i32(Some(&location), unit as i32) };
            }
        }
        let program = Self::with_locations(name, find);
        match custom.map_or(Ok(Vec::new()), |_| Declared::all(gl, name)) {
            Ok(declared) => Ok(Self { declared, ..program }),
            Err(cause) => {
                program.delete(state);
                Err(cause)
            }
        }
    }

    pub fn delete(self, state: &mut State<'_>) {
        state.forget_bindings();
        // SAFETY: the context is current.
        unsafe {
            // One that is in use would live on.
            state.gl.use_program(None);
            state.gl.delete_program(self.name);
        }
    }
}

impl<const N: usize> Uniform<N> {
    /// Its program must be in use.
    #[inline]
    pub fn set(&mut self, gl: &Gl, value: [f32; N]) {
        if !self.changes(value.map(f32::to_bits)) {
            return;
        }
        // SAFETY: the context is current.
        unsafe {
            match N {
                2 => gl.uniform_2_f32_slice(self.location.as_ref(), &value),
                6 => gl.uniform_matrix_3x2_f32_slice(self.location.as_ref(), false, &value),
                _ => gl.uniform_4_f32_slice(self.location.as_ref(), &value),
            }
        }
    }

    #[inline]
    fn changes(&mut self, bits: [u32; N]) -> bool {
        // Comparing bits takes no branch for each number.
        let differences = (0..N).fold(0, |all, at| all | (self.bits[at] ^ bits[at]));
        self.bits = bits;
        differences != 0 && self.location.is_some()
    }

    fn new(location: Option<glow::UniformLocation>) -> Self {
        // Not every driver starts uniforms at 0.
        Self { location, bits: [u32::MAX; N] }
    }
}

impl Uniform<4> {
    /// Its program must be in use.
    pub fn set_whole(&mut self, gl: &Gl, value: [u32; 4]) {
        if self.changes(value) {
            // SAFETY: the context is current.
            unsafe { gl.uniform_4_u32_slice(self.location.as_ref(), &value) };
        }
    }
}

fn link(gl: &Gl, sources: [String; 2]) -> Result<glow::Program, String> {
    // SAFETY: the context is current.
    unsafe {
        let program = gl.create_program()?;
        let mut log = String::new();
        let mut shaders = Vec::new();
        for (stage, source) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(sources)
        {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, &source);
            gl.compile_shader(shader);
            log += &gl.get_shader_info_log(shader);
            gl.attach_shader(program, shader);
            shaders.push(shader);
        }
        gl.link_program(program);
        // They last for as long as they are attached, but some drivers need them named until now.
        for shader in shaders {
            gl.delete_shader(shader);
        }
        if !gl.get_program_link_status(program) {
            log += &gl.get_program_info_log(program);
            gl.delete_program(program);
            return Err(log);
        }
        Ok(program)
    }
}
