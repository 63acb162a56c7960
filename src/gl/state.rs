//! Tracks the OpenGL state during one draw, to skip redundant calls. A tracked value starts as
//! `None`, for unknown, since the host may have changed it.

use glow::HasContext;

use super::baseline::{UNPACKING, switched_off};
use super::blending::Formula;
use super::context::Gl;
#[cfg(not(target_arch = "wasm32"))]
use super::guest::host_state::HostState;
use super::stats::Stats;
use super::unit::Unit;
use crate::frame::Cut;
use crate::gpu::Blending;

pub(super) struct State<'a> {
    pub gl: &'a Gl,
    pub stats: Stats,
    /// The current pass's cut, which overrides each call's blending.
    pub cut: Option<Cut>,
    /// The current pass's [`DrawRange::keeps_alpha`](crate::frame::DrawRange::keeps_alpha).
    pub keeps_alpha: bool,
    viewport: Option<[i32; 4]>,
    is_blending: Option<bool>,
    formula: Option<Formula>,
    /// The program in use. `Some(None)` means that no program is.
    program: Option<Option<glow::Program>>,
    vertex_array: Option<glow::VertexArray>,
    unit: Option<Unit>,
    textures: [Option<glow::Texture>; Unit::COUNT],
    /// The sampler object of each unit that has been used.
    samplers: [Option<Option<glow::Sampler>>; Unit::COUNT],
    can_unpack: bool,
    /// The state to restore at the end, if the host has asked for that.
    #[cfg(not(target_arch = "wasm32"))]
    host: Option<HostState>,
}

impl<'a> State<'a> {
    pub fn begin(gl: &'a Gl) -> Self {
        // SAFETY: the context is current.
        unsafe {
            for &capability in switched_off(gl) {
                gl.disable(capability);
            }
            gl.color_mask(true, true, true, true);
            if !gl.is_embedded {
                gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
                gl.disable(glow::MULTISAMPLE);
            }
        }
        #[cfg(target_arch = "wasm32")]
        gl.provoking_vertex.iter().for_each(|vertex| vertex.set_first(true));
        Self {
            gl,
            stats: Stats::default(),
            cut: None,
            keeps_alpha: false,
            viewport: None,
            is_blending: None,
            formula: None,
            program: None,
            vertex_array: None,
            unit: None,
            textures: [None; _],
            samplers: [None; _],
            can_unpack: false,
            #[cfg(not(target_arch = "wasm32"))]
            host: None,
        }
    }

    /// Like [`begin`](Self::begin), but first saves the host's state for [`end`](Self::end) to
    /// restore.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn begin_to_restore(gl: &'a Gl) -> Self {
        let host = Some(HostState::save(gl));
        Self { host, ..Self::begin(gl) }
    }

    /// Sets the state that `docs/embedding.md` documents, or restores the host's state if it was
    /// saved.
    pub fn end(mut self) -> Stats {
        self.cut = None;
        self.blend(Blending::Over);
        self.activate(Unit::Picture);
        self.prepare_to_clear();
        if !self.gl.is_embedded {
            self.gl.switch(glow::MULTISAMPLE, true);
        }
        #[cfg(target_arch = "wasm32")]
        self.gl.provoking_vertex.iter().for_each(|vertex| vertex.set_first(false));
        // SAFETY: the context is current.
        unsafe {
            self.gl.bind_vertex_array(None);
            // A sampler object that stayed bound would override the filters of the host's textures.
            for (unit, _) in
                (0..).zip(self.samplers).filter(|(_, sampler)| matches!(sampler, Some(Some(_))))
            {
                self.gl.bind_sampler(unit, None);
            }
        }
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(host) = &self.host {
            host.restore(self.gl);
        }
        self.stats
    }

    pub fn viewport(&mut self, viewport: [i32; 4]) {
        if changes(&mut self.viewport, viewport) {
            let [left, bottom, width, height] = viewport;
            // SAFETY: the context is current.
            unsafe { self.gl.viewport(left, bottom, width, height) };
        }
    }

    pub fn blend(&mut self, blending: Blending) {
        let formula = self.cut.map(Formula::of_cut).or(Formula::of(blending, self.keeps_alpha));
        if changes(&mut self.is_blending, formula.is_some()) {
            self.gl.switch(glow::BLEND, formula.is_some());
        }
        if let Some(formula @ Formula { equation, color, alpha }) = formula
            && changes(&mut self.formula, formula)
        {
            // SAFETY: the context is current.
            unsafe {
                self.gl.blend_equation(equation);
                self.gl.blend_func_separate(
                    color.source,
                    color.destination,
                    alpha.source,
                    alpha.destination,
                );
            }
        }
    }

    pub fn use_program(&mut self, program: glow::Program) {
        if changes(&mut self.program, Some(program)) {
            // SAFETY: the context is current.
            unsafe { self.gl.use_program(Some(program)) };
        }
    }

    /// Unbinds the program. Call this before any clear or blit, including the host's: some drivers,
    /// such as NVIDIA's, would otherwise recompile the bound program for it.
    #[inline]
    pub fn prepare_to_clear(&mut self) {
        if changes(&mut self.program, None) {
            // SAFETY: the context is current.
            unsafe { self.gl.use_program(None) };
        }
    }

    pub fn bind_vertex_array(&mut self, vertex_array: glow::VertexArray) {
        if changes(&mut self.vertex_array, vertex_array) {
            // SAFETY: the context is current.
            unsafe { self.gl.bind_vertex_array(Some(vertex_array)) };
        }
    }

    #[inline]
    pub fn bind_texture(&mut self, unit: Unit, target: u32, texture: glow::Texture) {
        if changes(&mut self.textures[unit as usize], texture) {
            self.activate(unit);
            #[cfg(not(target_arch = "wasm32"))]
            if let Some(host) = &mut self.host {
                host.save_active_unit(self.gl, unit);
            }
            // SAFETY: the context is current.
            unsafe { self.gl.bind_texture(target, Some(texture)) };
        }
    }

    /// Binds a sampler object. Call `bind_texture` for the unit first, since that saves the host's
    /// bindings.
    #[inline]
    pub fn bind_sampler(&mut self, unit: Unit, sampler: Option<glow::Sampler>) {
        if changes(&mut self.samplers[unit as usize], sampler) {
            // SAFETY: the context is current.
            unsafe { self.gl.bind_sampler(unit as u32, sampler) };
        }
    }

    pub fn activate(&mut self, unit: Unit) {
        if changes(&mut self.unit, unit) {
            // SAFETY: the context is current.
            unsafe { self.gl.active_texture(glow::TEXTURE0 + unit as u32) };
        }
    }

    /// Forgets which objects are bound. Call this on deleting an object, since OpenGL may reuse its
    /// name.
    pub fn forget_bindings(&mut self) {
        self.program = None;
        self.vertex_array = None;
        self.textures = [None; _];
    }

    /// Sets the default pixel unpacking, so that uploads read from client memory, with rows aligned
    /// to 4 bytes.
    pub fn prepare_to_unpack(&mut self) {
        if std::mem::replace(&mut self.can_unpack, true) {
            return;
        }
        // SAFETY: the context is current.
        unsafe {
            self.gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            for (name, value) in UNPACKING {
                self.gl.pixel_store_i32(name, value);
            }
            #[cfg(not(target_arch = "wasm32"))]
            if !self.gl.is_embedded {
                self.gl.pixel_store_i32(glow::UNPACK_SWAP_BYTES, 0);
            }
            #[cfg(target_arch = "wasm32")]
            {
                self.gl.pixel_store_i32(web_sys::WebGl2RenderingContext::UNPACK_FLIP_Y_WEBGL, 0);
                self.gl.pixel_store_i32(
                    web_sys::WebGl2RenderingContext::UNPACK_PREMULTIPLY_ALPHA_WEBGL,
                    0,
                );
            }
        }
    }

    pub fn count_draw(&mut self, quads: u32) {
        self.stats.draw_calls += 1;
        self.stats.quads += u64::from(quads);
    }
}

/// Stores `value` in `known`, and returns whether that changed it.
pub(super) fn changes<T: PartialEq + Copy>(known: &mut Option<T>, value: T) -> bool {
    known.replace(value) != Some(value)
}
