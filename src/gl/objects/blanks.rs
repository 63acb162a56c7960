//! Textures of one transparent texel, for samplers that a draw call has no texture for.
//!
//! WebGL rejects a draw call if any of the program's samplers is bound to a texture of the wrong
//! type, or to the current render target, even if the shader never reads it.

use super::texture::{TexelFormat, Texture};
use crate::base::Result;
use crate::gl::state::State;

#[derive(Clone, Copy)]
pub(crate) enum Blank {
    Color,
    Integers,
    Array,
}

/// One texture for each [`Blank`], in that order.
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
