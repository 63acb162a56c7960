use std::borrow::Cow;

use glow::{HasContext, PixelUnpackData};

use super::samplers;
use crate::base::Result;
use crate::gl::context::refused;
use crate::gl::state::State;
use crate::gl::unit::Unit;
use crate::gpu::Sampler;

/// A texture's internal format, with the format and type of the pixels that are uploaded to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TexelFormat {
    stored: u32,
    channels: u32,
    kind: u32,
    bytes: usize,
}

impl TexelFormat {
    pub const R8: Self = Self::new(glow::R8, glow::RED, glow::UNSIGNED_BYTE, 1);
    pub const RGB565: Self = Self::new(glow::RGB565, glow::RGB, glow::UNSIGNED_SHORT_5_6_5, 2);
    pub const RGB8: Self = Self::new(glow::RGB8, glow::RGB, glow::UNSIGNED_BYTE, 3);
    pub const RGBA8: Self = Self::new(glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE, 4);
    pub const RGB10: Self =
        Self::new(glow::RGB10, glow::RGBA, glow::UNSIGNED_INT_2_10_10_10_REV, 4);
    pub const RGB10_A2: Self =
        Self::new(glow::RGB10_A2, glow::RGBA, glow::UNSIGNED_INT_2_10_10_10_REV, 4);
    pub const RG11B10F: Self =
        Self::new(glow::R11F_G11F_B10F, glow::RGB, glow::UNSIGNED_INT_10F_11F_11F_REV, 4);
    pub const RGBA32F: Self = Self::new(glow::RGBA32F, glow::RGBA, glow::FLOAT, 16);
    pub const RGBA16F: Self = Self::new(glow::RGBA16F, glow::RGBA, glow::HALF_FLOAT, 8);
    pub const R32UI: Self = Self::new(glow::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT, 4);
    pub const RGBA32UI: Self =
        Self::new(glow::RGBA32UI, glow::RGBA_INTEGER, glow::UNSIGNED_INT, 16);

    const fn new(stored: u32, channels: u32, kind: u32, bytes: usize) -> Self {
        Self { stored, channels, kind, bytes }
    }
}

/// A 2D texture or an array texture. Without a sampler object, it has nearest filtering.
pub(crate) struct Texture {
    pub name: glow::Texture,
    pub format: TexelFormat,
    pub size: [u32; 2],
    /// The number of array layers, or 0 for a 2D texture.
    pub pages: u32,
}

impl Texture {
    /// Allocates a texture, whose contents are undefined until they are written.
    pub fn new(
        state: &mut State<'_>,
        format: TexelFormat,
        size: [u32; 2],
        pages: u32,
        levels: u32,
    ) -> Result<Self> {
        let gl = state.gl;
        // SAFETY: the context is current.
        let name = unsafe { gl.create_texture() }.map_err(refused)?;
        let texture = Self { name, format, size, pages };
        texture.bind_to_change(state);
        state.prepare_to_unpack();
        let last_level = (glow::TEXTURE_MAX_LEVEL, levels as i32 - 1);
        for (name, value) in
            samplers::parameters(Sampler::default()).into_iter().chain([last_level])
        {
            // SAFETY: the context is current.
            unsafe { gl.tex_parameter_i32(texture.target(), name, value) };
        }

        let TexelFormat { stored, channels, kind, bytes } = format;
        let [width, height, depth, stored] =
            [size[0], size[1], pages, stored].map(|value| value as i32);
        let bytes = [size[0], size[1], pages.max(1), bytes as u32].map(u64::from).iter().product();
        let target = texture.target();
        // SAFETY: the context is current, and no pixels are read.
        let allocated = gl.allocate(bytes, || unsafe {
            for level in 0..levels as i32 {
                let [width, height] = [width, height].map(|side| (side >> level).max(1));
                let nothing = PixelUnpackData::Slice(None);
                match pages {
                    0 => gl.tex_image_2d(
                        target, level, stored, width, height, 0, channels, kind, nothing,
                    ),
                    _ => gl.tex_image_3d(
                        target, level, stored, width, height, depth, 0, channels, kind, nothing,
                    ),
                }
            }
        });
        if let Err(error) = allocated {
            texture.delete(state);
            return Err(error);
        }
        Ok(texture)
    }

    /// Replaces a rectangle of texels. `part` is the page of an array texture, or the mip level of
    /// a 2D texture. A row's length in bytes must be a multiple of 4.
    pub fn write(
        &self,
        state: &mut State<'_>,
        part: u32,
        corner: [u32; 2],
        size: [u32; 2],
        texels: &[u8],
    ) {
        let TexelFormat { channels, kind, bytes, .. } = self.format;
        let row = size[0] as usize * bytes;
        assert!(row.is_multiple_of(4) && texels.len() == row * size[1] as usize);
        self.bind_to_change(state);
        state.prepare_to_unpack();

        let [x, y, part, width, height] =
            [corner[0], corner[1], part, size[0], size[1]].map(|at| at as i32);
        let words = (kind != glow::UNSIGNED_BYTE).then(|| aligned_words(texels));
        let texels = words.as_deref().map_or(texels, bytemuck::cast_slice);
        let texels = PixelUnpackData::Slice(Some(texels));
        let gl = state.gl;
        let target = self.target();
        // SAFETY: the context is current, and with this unpacking it reads just the bytes counted
        // above, which are aligned for their type.
        unsafe {
            match self.pages {
                0 => gl.tex_sub_image_2d(target, part, x, y, width, height, channels, kind, texels),
                _ => gl.tex_sub_image_3d(
                    target, 0, x, y, part, width, height, 1, channels, kind, texels,
                ),
            }
        }
    }

    /// Binds the texture to a unit, for shaders to read.
    #[inline]
    pub fn bind(&self, state: &mut State<'_>, unit: Unit, sampler: Option<glow::Sampler>) {
        state.bind_texture(unit, self.target(), self.name);
        state.bind_sampler(unit, sampler);
    }

    /// Binds the texture to the active unit, so that `glTex*` calls apply to it.
    pub fn bind_to_change(&self, state: &mut State<'_>) {
        state.bind_texture(Unit::Picture, self.target(), self.name);
        state.activate(Unit::Picture);
    }

    pub fn delete(self, state: &mut State<'_>) {
        state.forget_bindings();
        // SAFETY: the context is current.
        unsafe { state.gl.delete_texture(self.name) };
    }

    fn target(&self) -> u32 {
        if self.pages == 0 { glow::TEXTURE_2D } else { glow::TEXTURE_2D_ARRAY }
    }
}

/// The same bytes, copied only if they do not start on a multiple of 4.
///
/// WebGL takes texels of any type but bytes as a typed array, and glow lays that array over the
/// slice without checking its alignment.
fn aligned_words(bytes: &[u8]) -> Cow<'_, [u32]> {
    let copy = |_| bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
    bytemuck::try_cast_slice(bytes).map_or_else(copy, Cow::Borrowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texels_at_any_address_are_sent_from_an_aligned_one() {
        let memory = [0x0403_0201u32, 0x0807_0605, 0x0C0B_0A09];
        for start in 0..4 {
            let bytes = &bytemuck::cast_slice::<_, u8>(&memory)[start..start + 8];
            let words = aligned_words(bytes);
            assert_eq!(bytemuck::cast_slice::<_, u8>(&words), bytes);
            assert_eq!(matches!(words, Cow::Borrowed(_)), start == 0);
        }
    }
}
