//! Shadows: silhouettes are merged in a mask, which is then blurred and laid over the picture once.

use glow::HasContext;

use super::framebuffer::{self, Framebuffer, HostFramebuffers};
use super::painter::{self, Painter};
use super::program::Variant;
use super::state::{Blending, State, Unit};
use super::texture::TexelFormat;
use super::vertex_array::VertexArray;
use crate::base::Result;
use crate::camera::Viewport;
use crate::mesh::{Draw, Projection, ShadowPass};

impl Painter {
    /// The layer's tiles must be bound. They no longer are afterwards.
    pub fn paint_shadows(
        &mut self,
        state: &mut State<'_>,
        pass: &ShadowPass,
        picture: Viewport,
        mut projection: Projection,
        multi_page: bool,
        vertex_array: &mut VertexArray,
    ) -> Result<()> {
        // The mask has a margin, since the blur reaches into the picture from outside it.
        let (gl, margin) = (state.gl, pass.blur.ceil());
        let size: [u32; 2] = picture.size().map(|side| side.saturating_add(2 * margin as u32)).into();
        for (at, entry) in projection.clip.iter_mut().enumerate() {
            *entry *= picture.size()[at % 2] as f32 / size[at % 2] as f32;
        }

        let host = HostFramebuffers::find(gl);
        // SAFETY: the context is current.
        let is_scissored = unsafe { gl.is_enabled(glow::SCISSOR_TEST) };
        // SAFETY: as above.
        unsafe { gl.disable(glow::SCISSOR_TEST) };
        let drawn = self.draw_mask(state, pass, size, &projection, multi_page, vertex_array);
        let drawn =
            drawn.and_then(|()| if margin > 0.0 { self.blur_across(state, pass, size) } else { Ok(()) });
        host.restore(gl);
        if is_scissored {
            // SAFETY: as above.
            unsafe { gl.enable(glow::SCISSOR_TEST) };
        }
        let viewport @ [left, bottom, ..] = picture.to_gl();
        state.viewport(viewport);
        drawn?;

        let program = self.programs.select(state, Variant::Shadow)?;
        program.tint.set(gl, pass.color);
        program.offset.set(gl, [margin - left as f32, margin - bottom as f32]);
        program.blur.set(gl, [0.0, 1.0, pass.blur, 0.0]);
        self.masks[usize::from(margin > 0.0)].iter().for_each(|mask| mask.texture.bind(state));
        state.blend(Blending::Over);
        self.draw_fullscreen(state)
    }

    fn draw_mask(
        &mut self,
        state: &mut State<'_>,
        pass: &ShadowPass,
        size: [u32; 2],
        projection: &Projection,
        multi_page: bool,
        vertex_array: &mut VertexArray,
    ) -> Result<()> {
        Framebuffer::bind(&mut self.masks[0], state, Unit::Picture, TexelFormat::R8, size)?;
        // A new mask takes the atlas's unit, but as a 2D texture, which leaves the array bound.
        framebuffer::clear(state.gl, [0.0; 4]);
        state.viewport([0, 0, size[0] as i32, size[1] as i32]);
        let program = self.programs.select(state, Variant::Mask { multi_page })?;
        painter::project(state.gl, program, projection);
        state.blend(Blending::Greatest);
        vertex_array.draw(state, &Draw::Quads(pass.quads.clone()));
        state.count_draw(pass.quads.len() as u32);
        Ok(())
    }

    fn blur_across(&mut self, state: &mut State<'_>, pass: &ShadowPass, size: [u32; 2]) -> Result<()> {
        let (gl, margin) = (state.gl, pass.blur.ceil() as i32);
        Framebuffer::bind(&mut self.masks[1], state, Unit::Picture, TexelFormat::R8, size)?;
        state.viewport([margin, 0, size[0] as i32 - 2 * margin, size[1] as i32]);
        let program = self.programs.select(state, Variant::Shadow)?;
        program.tint.set(gl, [1.0; 4]);
        program.offset.set(gl, [0.0; 2]);
        program.blur.set(gl, [1.0, 0.0, pass.blur, 0.0]);
        self.masks[0].iter().for_each(|mask| mask.texture.bind(state));
        state.blend(Blending::Off);
        self.draw_fullscreen(state)
    }
}
