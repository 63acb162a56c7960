//! Sends a program a block of uniforms, if it has changed.

use glow::HasContext;

use crate::gl::context::Gl;
use crate::gpu::{BlockLayout, UniformBlock};

/// One program's copy of a block.
pub(crate) struct BlockUniforms {
    /// `None` if the program reads nothing of it.
    location: Option<glow::UniformLocation>,
    /// What was last sent, in whole `uvec4`s.
    words: Box<[u32]>,
}

impl BlockUniforms {
    /// Its program must be in use.
    pub fn new(gl: &Gl, layout: &BlockLayout, location: Option<glow::UniformLocation>) -> Self {
        let block = Self { location, words: vec![0; layout.words.next_multiple_of(4)].into() };
        // Not every driver starts uniforms at 0.
        block.send(gl);
        block
    }

    /// Its program must be in use.
    #[inline]
    pub fn set(&mut self, gl: &Gl, block: &impl UniformBlock) {
        self.set_words(gl, block.words());
    }

    /// Its program must be in use.
    #[inline]
    pub fn set_words(&mut self, gl: &Gl, words: &[u32]) {
        if self.location.is_some() && self.words[..words.len()] != *words {
            self.words[..words.len()].copy_from_slice(words);
            self.send(gl);
        }
    }

    fn send(&self, gl: &Gl) {
        if let Some(location) = &self.location {
            // SAFETY: the context is current.
            unsafe { gl.uniform_4_u32_slice(Some(location), &self.words) };
        }
    }
}
