//! The array texture that holds the atlas's pages.

use glow::HasContext;

use super::framebuffer::HostFramebuffers;
use super::texture::{TexelFormat, Texture};
use crate::base::Result;
use crate::gl::context::refused;
use crate::gl::state::{State, Unit};
use crate::gpu::atlas::{PAGE, PageCopy};

/// Gives the atlas a texture of another length, and has the GPU fill it from the old one.
pub(crate) fn replace(
    state: &mut State<'_>,
    atlas: &mut Option<Texture>,
    pages: u32,
    copies: &[PageCopy],
) -> Result<()> {
    let new = Texture::new(state, Unit::Picture, TexelFormat::RGBA8, [PAGE; 2], pages)?;
    let Some(old) = atlas.replace(new) else { return Ok(()) };
    let outcome = copy_to_bound(state, &old, copies);
    old.delete(state);
    outcome
}

/// The array texture to write must be bound to the active unit.
fn copy_to_bound(state: &State<'_>, source: &Texture, copies: &[PageCopy]) -> Result<()> {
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
