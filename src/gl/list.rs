//! An index buffer of quads.
//!
//! A long one is broken up by restart indices, which change nothing in a list of triangles. A software
//! renderer takes the stretches one at a time, and can then fill each quad as a rectangle: about twice
//! as fast as filling its triangles. A GPU gains nothing, and a driver that is built on Metal or Direct3D
//! must emulate it, so lists of an ordinary length are left whole.

use std::ops::Range;

use glow::HasContext;

use super::context::{Gl, refused};
use super::state::State;
use crate::base::Result;
use crate::mesh::{QuadIndices, Uploads};

/// The most quads in a list that is left whole: a view of 1920x1080 with cells of 16x16 has half as many.
const LONGEST_WHOLE: usize = 1 << 14;
/// Quads from one break to the next.
const STRETCH: usize = 32;

pub(super) struct List {
    pub name: glow::Buffer,
    has_breaks: bool,
}

impl List {
    pub fn new(gl: &Gl) -> Result<Self> {
        // SAFETY: the context is current.
        Ok(Self { name: unsafe { gl.create_buffer() }.map_err(refused)?, has_breaks: false })
    }

    /// Replaces its quads. It must be bound.
    pub fn write(&mut self, state: &mut State<'_>, quads: &[QuadIndices], scratch: &mut Vec<u32>) {
        self.has_breaks = state.gl.can_switch_restart && quads.len() > LONGEST_WHOLE;
        if self.has_breaks {
            for stretch in quads.chunks(STRETCH) {
                scratch.extend_from_slice(stretch.as_flattened());
                scratch.push(u32::MAX);
            }
        }
        let bytes = bytemuck::cast_slice(if self.has_breaks { scratch } else { quads.as_flattened() });
        // SAFETY: the context is current.
        unsafe { state.gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW) };
        state.stats.index_bytes += bytes.len() as u64;
        scratch.clear();
        scratch.shrink_to(Uploads::MOST_QUADS_KEPT * 6);
    }

    /// Draws some of its quads. It must be bound, and a program for them in use.
    pub fn draw(&self, gl: &Gl, quads: &Range<u32>) {
        let [start, end] = [quads.start as usize, quads.end as usize]
            .map(|quad| (6 * quad + if self.has_breaks { quad / STRETCH } else { 0 }) as i32);
        // SAFETY: the context is current. A layer makes shapes only of what it has uploaded.
        unsafe {
            if self.has_breaks {
                gl.enable(glow::PRIMITIVE_RESTART_FIXED_INDEX);
            }
            gl.draw_elements(
                glow::TRIANGLES,
                end - start,
                glow::UNSIGNED_INT,
                start * size_of::<u32>() as i32,
            );
            if self.has_breaks {
                gl.disable(glow::PRIMITIVE_RESTART_FIXED_INDEX);
            }
        }
    }
}
