//! Sends a block of uniforms to a program, only when the block has changed.

use glow::HasContext;

use crate::gl::context::Gl;
use crate::gpu::{BlockLayout, UniformBlock};

/// One program's copy of a block.
pub(crate) struct BlockUniforms {
    /// `None` if the program reads no field of the block.
    location: Option<glow::UniformLocation>,
    /// What was last sent, in whole `uvec4`s.
    words: Box<[u32]>,
}

impl BlockUniforms {
    /// Zeroes the block. The program must be in use.
    pub fn new(gl: &Gl, layout: &BlockLayout, location: Option<glow::UniformLocation>) -> Self {
        let block = Self { location, words: vec![0; layout.words.next_multiple_of(4)].into() };
        // Not every driver initialises uniforms to 0.
        block.send(gl);
        block
    }

    /// Sends the block if it has changed. The program must be in use.
    #[inline]
    pub fn set(&mut self, gl: &Gl, block: &impl UniformBlock) {
        self.set_words(gl, block.words());
    }

    /// Sends the words if they have changed. The program must be in use.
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
