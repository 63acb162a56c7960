//! Links a program in two steps, so that between them the driver can compile several programs on
//! its own threads.

use glow::HasContext;

use super::custom_source::HiddenNames;
use super::linked::Program;
use super::source::{Dialect, Source};
use crate::gl::context::Gl;
use crate::gl::state::State;
use crate::gpu::{Features, Pipeline};

/// A program that the driver has been asked to link.
pub(super) struct Linking {
    pub name: glow::Program,
    shaders: [glow::Shader; 2],
    names: HiddenNames,
    is_custom: bool,
}

impl Linking {
    /// Starts compiling and linking. It queries nothing, since any query would block until the link
    /// is done.
    #[cold]
    pub fn start(
        state: &mut State<'_>,
        pipeline: &Pipeline,
        features: Features,
        custom: Option<&str>,
    ) -> Result<Self, String> {
        let gl = state.gl;
        let Gl { is_embedded, is_coarse, has_float_targets, .. } = *gl;
        let Source { stages, names } = Source::new(
            pipeline,
            features,
            custom,
            Dialect { is_embedded, is_coarse, has_float_targets },
        );
        state.stats.programs_linked += 1;
        // SAFETY: the context is current.
        unsafe {
            let name = gl.create_program()?;
            let shaders =
                [gl.create_shader(glow::VERTEX_SHADER)?, gl.create_shader(glow::FRAGMENT_SHADER)?];
            for (shader, source) in shaders.into_iter().zip(stages) {
                gl.shader_source(shader, &source);
                gl.compile_shader(shader);
                gl.attach_shader(name, shader);
            }
            gl.link_program(name);
            Ok(Self { name, shaders, names, is_custom: custom.is_some() })
        }
    }

    /// Whether [`finish`](Self::finish) would block. Always false if the driver cannot be polled.
    pub fn is_busy(&self, gl: &Gl) -> bool {
        // SAFETY: the context is current, and has the extension.
        gl.links_in_parallel && !unsafe { gl.get_program_completion_status(self.name) }
    }

    /// Waits for the link. On failure, deletes the program and returns the driver's log.
    #[cold]
    pub fn finish(&self, state: &mut State<'_>, pipeline: &Pipeline) -> Result<Program, String> {
        let gl = state.gl;
        // SAFETY: the context is current.
        let program = unsafe {
            if gl.get_program_link_status(self.name) {
                Program::new(state, self.name, pipeline, &self.names, self.is_custom)
            } else {
                Err(self.shaders.map(|shader| gl.get_shader_info_log(shader)).concat()
                    + &gl.get_program_info_log(self.name))
            }
        };
        self.delete_shaders(gl);
        program.inspect_err(|_| delete_program(state, self.name))
    }

    /// Flags the shaders for deletion. OpenGL keeps them for as long as they are attached.
    pub fn delete_shaders(&self, gl: &Gl) {
        for shader in self.shaders {
            // SAFETY: the context is current.
            unsafe { gl.delete_shader(shader) };
        }
    }
}

pub(super) fn delete_program(state: &mut State<'_>, program: glow::Program) {
    state.forget_bindings();
    // SAFETY: the context is current.
    unsafe {
        // OpenGL would not free a program that is in use.
        state.gl.use_program(None);
        state.gl.delete_program(program);
    }
}
