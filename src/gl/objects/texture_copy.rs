//! Copies between textures on the GPU.

use glow::HasContext;

use super::framebuffer::HostFramebuffers;
use super::texture::Texture;
use crate::base::Result;
use crate::gl::context::{Gl, refused};
use crate::gl::state::State;
use crate::gpu::{PageCopy, TexelRect};

/// Copies between array textures, for an atlas that grows or is packed again.
pub(crate) fn copy_pages(
    state: &mut State<'_>,
    source: &Texture,
    to: &Texture,
    copies: &[PageCopy],
) -> Result<()> {
    // SAFETY: the context is current.
    copy_into(state, to, |gl| unsafe {
        for from_one_page in copies.chunk_by(|a, b| a.from[2] == b.from[2]) {
            let page = from_one_page[0].from[2] as i32;
            gl.framebuffer_texture_layer(
                glow::READ_FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                Some(source.name),
                0,
                page,
            );
            for copy in from_one_page {
                let [from_x, from_y, _] = copy.from.map(|at| at as i32);
                let [x, y, page] = copy.to.map(|at| at as i32);
                let [width, height] = copy.size.map(|side| side as i32);
                gl.copy_tex_sub_image_3d(
                    glow::TEXTURE_2D_ARRAY,
                    0,
                    x,
                    y,
                    page,
                    from_x,
                    from_y,
                    width,
                    height,
                );
            }
        }
    })
}

/// Copies rectangles of a 2D texture to the same places in another of its format and size.
pub(crate) fn copy_texels(
    state: &mut State<'_>,
    source: &Texture,
    to: &Texture,
    rects: &[TexelRect],
) -> Result<()> {
    // SAFETY: the context is current.
    copy_into(state, to, |gl| unsafe {
        for of_one_level in rects.chunk_by(|a, b| a.slice == b.slice) {
            let level = of_one_level[0].slice as i32;
            gl.framebuffer_texture_2d(
                glow::READ_FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(source.name),
                level,
            );
            for rect in of_one_level {
                let [x, y] = rect.corner.map(|at| at as i32);
                let [width, height] = rect.size.map(|side| side as i32);
                gl.copy_tex_sub_image_2d(glow::TEXTURE_2D, level, x, y, x, y, width, height);
            }
        }
    })
}

/// Runs `copy` with the texture `to` bound, and a temporary framebuffer with no attachments bound
/// for reading.
fn copy_into(state: &mut State<'_>, to: &Texture, copy: impl FnOnce(&Gl)) -> Result<()> {
    to.bind_to_change(state);
    let gl = state.gl;
    let host = HostFramebuffers::find(gl);
    // SAFETY: the context is current.
    unsafe {
        let framebuffer = gl.create_framebuffer().map_err(refused)?;
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(framebuffer));
        copy(gl);
        host.restore(gl);
        gl.delete_framebuffer(framebuffer);
    }
    Ok(())
}
