//! Programs, each compiled from `shaders/` when it is first needed, and their uniforms.

use glow::HasContext;

use super::context::{Gl, refused};
use super::state::{State, Unit};
use super::variant::Variant;
use crate::base::Result;

#[derive(Default)]
pub(super) struct Programs(Vec<(Variant, Program)>);

/// Each program has only some of these uniforms. Setting another does nothing.
pub(super) struct Program {
    name: glow::Program,
    pub translation: Uniform<2>,
    pub parallax: Uniform<2>,
    pub offset: Uniform<2>,
    pub scale: Uniform<2>,
    pub snap: Uniform<2>,
    pub clip: Uniform<6>,
    pub mapping: Uniform<6>,
    pub first_cell: Uniform<2>,
    pub basis: Uniform<4>,
    pub zigzag: Uniform<4>,
    pub steps: Uniform<20>,
    pub color_window: Uniform<12>,
    pub cell_window: Uniform<12>,
    pub rect: Uniform<4>,
    pub far: Uniform<12>,
    pub shade: Uniform<8>,
    pub counts: Uniform<4>,
    pub light: Uniform<4>,
    pub swarm: Uniform<4>,
    pub patch: Uniform<16>,
    pub tint: Uniform<4>,
    pub blur: Uniform<4>,
}

/// A uniform of `N` numbers, which is sent only when it changes.
pub(super) struct Uniform<const N: usize> {
    location: Option<glow::UniformLocation>,
    bits: [u32; N],
}

impl Programs {
    /// Puts a program in use.
    pub fn select(&mut self, state: &mut State<'_>, variant: Variant) -> Result<&mut Program> {
        let at = self.0.iter().position(|(known, _)| *known == variant).unwrap_or(self.0.len());
        if at == self.0.len() {
            self.0.push((variant, Program::new(state, variant)?));
        }
        state.use_program(self.0[at].1.name);
        Ok(&mut self.0[at].1)
    }

    pub fn delete(self, gl: &Gl) {
        // SAFETY: the context is current.
        unsafe {
            // One that is in use would live on.
            gl.use_program(None);
            for (_, program) in self.0 {
                gl.delete_program(program.name);
            }
        }
    }
}

impl Program {
    #[cold]
    fn new(state: &mut State<'_>, variant: Variant) -> Result<Self> {
        let gl = state.gl;
        let name = link(gl, variant.sources(gl.is_embedded))?;
        state.use_program(name);
        for (sampler, unit) in [
            ("u_picture", Unit::Picture),
            ("u_templates", Unit::Templates),
            ("u_backdrop", Unit::Backdrop),
            ("u_colors", Unit::CellColors),
            ("u_shadows", Unit::Shadows),
            ("u_cells", Unit::for_cells(variant.blend().is_some())),
        ] {
            // SAFETY: the context is current, and the program is in use.
            unsafe {
                if let Some(location) = gl.get_uniform_location(name, sampler) {
                    gl.uniform_1_i32(Some(&location), unit as i32);
                }
            }
        }
        Ok(Self {
            name,
            translation: Uniform::find(gl, name, "u_translation"),
            parallax: Uniform::find(gl, name, "u_parallax"),
            offset: Uniform::find(gl, name, "u_offset"),
            scale: Uniform::find(gl, name, "u_scale"),
            snap: Uniform::find(gl, name, "u_snap"),
            clip: Uniform::find(gl, name, "u_clip"),
            mapping: Uniform::find(gl, name, "u_mapping"),
            first_cell: Uniform::find(gl, name, "u_first_cell"),
            basis: Uniform::find(gl, name, "u_basis"),
            zigzag: Uniform::find(gl, name, "u_zigzag"),
            steps: Uniform::find(gl, name, "u_steps"),
            color_window: Uniform::find(gl, name, "u_color_window"),
            cell_window: Uniform::find(gl, name, "u_cell_window"),
            rect: Uniform::find(gl, name, "u_rect"),
            far: Uniform::find(gl, name, "u_far"),
            shade: Uniform::find(gl, name, "u_shade"),
            counts: Uniform::find(gl, name, "u_counts"),
            light: Uniform::find(gl, name, "u_light"),
            swarm: Uniform::find(gl, name, "u_swarm"),
            patch: Uniform::find(gl, name, "u_patch"),
            tint: Uniform::find(gl, name, "u_tint"),
            blur: Uniform::find(gl, name, "u_blur"),
        })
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

    fn find(gl: &Gl, program: glow::Program, name: &str) -> Self {
        // SAFETY: the context is current.
        let location = unsafe { gl.get_uniform_location(program, name) };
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

fn link(gl: &Gl, sources: [String; 2]) -> Result<glow::Program> {
    // SAFETY: the context is current.
    unsafe {
        let program = gl.create_program().map_err(refused)?;
        let mut log = String::new();
        let mut shaders = Vec::new();
        for (stage, source) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(sources)
        {
            let shader = gl.create_shader(stage).map_err(refused)?;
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
            return Err(refused(format_args!("the driver cannot compile a shader: {log}")));
        }
        Ok(program)
    }
}
