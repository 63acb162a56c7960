//! Copies between array textures on the GPU, for an atlas that grows or is packed again.

use glow::HasContext;

use super::framebuffer::HostFramebuffers;
use super::texture::Texture;
use crate::base::Result;
use crate::gl::context::refused;
use crate::gl::state::State;
use crate::gpu::PageCopy;

pub(crate) fn copy_pages(
    state: &mut State<'_>,
    source: &Texture,
    to: &Texture,
    copies: &[PageCopy],
) -> Result<()> {
    to.bind_to_change(state);
    let gl = state.gl;
    let host = HostFramebuffers::find(gl);
    // SAFETY: the context is current.
    unsafe {
        let framebuffer = gl.create_framebuffer().map_err(refused)?;
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(framebuffer));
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
        host.restore(gl);
        gl.delete_framebuffer(framebuffer);
    }
    Ok(())
}
