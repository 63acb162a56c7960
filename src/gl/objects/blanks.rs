//! Textures of one transparent texel, for samplers that a draw call gives nothing to read.
//!
//! WebGL refuses a draw if any of its program's samplers has a texture of the wrong type, or the one that is being
//! drawn into, even if the shader would never read it.

use super::texture::{TexelFormat, Texture};
use crate::base::Result;
use crate::gl::state::State;

#[derive(Clone, Copy)]
pub(crate) enum Blank {
    Color,
    Integers,
    Array,
}

/// By [`Blank`].
pub(crate) struct Blanks([Texture; 3]);

impl Blanks {
    #[cold]
    pub fn new(state: &mut State<'_>) -> Result<Self> {
        let mut blank = |format, pages| {
            Texture::new(state, format, [1, 1], pages, 1)
                .inspect(|texture| texture.write(state, 0, [0, 0], [1, 1], &[0; 4]))
        };
        Ok(Self([
            blank(TexelFormat::RGBA8, 0)?,
            blank(TexelFormat::R32UI, 0)?,
            blank(TexelFormat::RGBA8, 1)?,
        ]))
    }

    pub fn get(&self, blank: Blank) -> &Texture {
        &self.0[blank as usize]
    }

    pub fn delete(self, state: &mut State<'_>) {
        for texture in self.0 {
            texture.delete(state);
        }
    }
}
