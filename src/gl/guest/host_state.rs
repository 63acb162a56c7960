//! Saves and restores the OpenGL state that a draw changes, for `Renderer::set_restores_state`.

use std::num::NonZeroU32;

use glow::HasContext;

use crate::gl::baseline::{UNPACKING, switched_off};
use crate::gl::context::Gl;
use crate::gl::unit::Unit;

/// Each buffer target that a draw binds, with the parameter that queries its binding.
const BUFFERS: [(u32, u32); 3] = [
    (glow::ARRAY_BUFFER, glow::ARRAY_BUFFER_BINDING),
    (glow::COPY_READ_BUFFER, glow::COPY_READ_BUFFER_BINDING),
    (glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_UNPACK_BUFFER_BINDING),
];

pub(crate) struct HostState {
    /// A bit for each of [`capabilities`].
    enabled: u32,
    viewport: [i32; 4],
    color_mask: [i32; 4],
    polygon_mode: [i32; 2],
    swaps_bytes: i32,
    blend_equations: [u32; 2],
    blend_factors: [u32; 4],
    unpacking: [i32; UNPACKING.len()],
    program: Option<NonZeroU32>,
    vertex_array: Option<NonZeroU32>,
    buffers: [Option<NonZeroU32>; BUFFERS.len()],
    active_texture: u32,
    /// The 2D texture, array texture and sampler of each unit that has been used.
    units: [Option<[Option<NonZeroU32>; 3]>; Unit::COUNT],
}

fn capabilities(gl: &Gl) -> impl Iterator<Item = (usize, u32)> {
    switched_off(gl)
        .iter()
        .copied()
        .chain([glow::BLEND])
        .chain((!gl.is_embedded).then_some(glow::MULTISAMPLE))
        .enumerate()
}

impl HostState {
    pub fn save(gl: &Gl) -> Self {
        let value = |name| gl.integer(name) as u32;
        let object = |name| NonZeroU32::new(value(name));
        let mut viewport = [0; 4];
        let mut color_mask = [0; 4];
        let mut polygon_mode = [0; 2];
        let mut swaps_bytes = 0;
        // SAFETY: the context is current, and each array has room for its parameter.
        unsafe {
            gl.get_parameter_i32_slice(glow::VIEWPORT, &mut viewport);
            gl.get_parameter_i32_slice(glow::COLOR_WRITEMASK, &mut color_mask);
            if !gl.is_embedded {
                gl.get_parameter_i32_slice(glow::POLYGON_MODE, &mut polygon_mode);
                swaps_bytes = gl.integer(glow::UNPACK_SWAP_BYTES);
            }
            Self {
                enabled: capabilities(gl)
                    .map(|(bit, name)| u32::from(gl.is_enabled(name)) << bit)
                    .sum(),
                viewport,
                color_mask,
                polygon_mode,
                swaps_bytes,
                blend_equations: [glow::BLEND_EQUATION_RGB, glow::BLEND_EQUATION_ALPHA].map(value),
                blend_factors: [
                    glow::BLEND_SRC_RGB,
                    glow::BLEND_DST_RGB,
                    glow::BLEND_SRC_ALPHA,
                    glow::BLEND_DST_ALPHA,
                ]
                .map(value),
                unpacking: UNPACKING.map(|(name, _)| gl.integer(name)),
                program: object(glow::CURRENT_PROGRAM),
                vertex_array: object(glow::VERTEX_ARRAY_BINDING),
                buffers: BUFFERS.map(|(_, binding)| object(binding)),
                active_texture: value(glow::ACTIVE_TEXTURE),
                units: [None; _],
            }
        }
    }

    /// Saves the bindings of `unit`, which must be active. Call this before binding anything to it.
    pub fn save_active_unit(&mut self, gl: &Gl, unit: Unit) {
        let names =
            [glow::TEXTURE_BINDING_2D, glow::TEXTURE_BINDING_2D_ARRAY, glow::SAMPLER_BINDING];
        self.units[unit as usize]
            .get_or_insert_with(|| names.map(|name| NonZeroU32::new(gl.integer(name) as u32)));
    }

    pub fn restore(&self, gl: &Gl) {
        let [red, green, blue, alpha] = self.color_mask.map(|writes| writes != 0);
        let [left, bottom, width, height] = self.viewport;
        let [source, destination, source_alpha, destination_alpha] = self.blend_factors;
        // SAFETY: the context is current, and every value came from it.
        unsafe {
            for (bit, name) in capabilities(gl) {
                gl.switch(name, self.enabled >> bit & 1 == 1);
            }
            gl.viewport(left, bottom, width, height);
            gl.color_mask(red, green, blue, alpha);
            if !gl.is_embedded {
                gl.polygon_mode(glow::FRONT_AND_BACK, self.polygon_mode[0] as u32);
                gl.pixel_store_i32(glow::UNPACK_SWAP_BYTES, self.swaps_bytes);
            }
            gl.blend_equation_separate(self.blend_equations[0], self.blend_equations[1]);
            gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
            for ((name, _), value) in UNPACKING.into_iter().zip(self.unpacking) {
                gl.pixel_store_i32(name, value);
            }

            // If the host deleted its program while that was in use, binding ours has destroyed it.
            gl.use_program(
                self.program.map(glow::NativeProgram).filter(|&program| gl.is_program(program)),
            );
            gl.bind_vertex_array(self.vertex_array.map(glow::NativeVertexArray));
            for ((target, _), buffer) in BUFFERS.into_iter().zip(self.buffers) {
                gl.bind_buffer(target, buffer.map(glow::NativeBuffer));
            }
            for (unit, bindings) in (0..).zip(self.units) {
                let Some([flat, array, sampler]) = bindings else { continue };
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, flat.map(glow::NativeTexture));
                gl.bind_texture(glow::TEXTURE_2D_ARRAY, array.map(glow::NativeTexture));
                gl.bind_sampler(unit, sampler.map(glow::NativeSampler));
            }
            gl.active_texture(self.active_texture);
        }
    }
}
