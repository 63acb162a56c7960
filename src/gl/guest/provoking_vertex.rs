//! Chooses the provoking vertex in a browser: the vertex of a triangle that supplies its `flat`
//! values.
//!
//! OpenGL uses the last vertex, while Direct3D and Metal use the first. A browser that runs on
//! either of those emulates OpenGL's rule with a geometry shader or a compute pass, unless it is
//! told to use the first vertex. Either rule suits us, since all the vertices of a quad have the
//! same `flat` values.

use web_sys::WebGl2RenderingContext;
use web_sys::js_sys::{Function, Object, Reflect};
use web_sys::wasm_bindgen::JsCast;

const FIRST_VERTEX: u32 = 0x8E4D;
const LAST_VERTEX: u32 = 0x8E4E;

/// The `WEBGL_provoking_vertex` extension, which a browser offers only where the first vertex is
/// faster.
pub(crate) struct ProvokingVertex {
    extension: Object,
    set: Function,
}

impl ProvokingVertex {
    pub fn find(web: &WebGl2RenderingContext) -> Option<Self> {
        let extension = web.get_extension("WEBGL_provoking_vertex").ok()??;
        let set = Reflect::get(&extension, &"provokingVertexWEBGL".into()).ok()?.dyn_into().ok()?;
        Some(Self { extension, set })
    }

    pub fn set_first(&self, is_first: bool) {
        _ = self
            .set
            .call1(&self.extension, &if is_first { FIRST_VERTEX } else { LAST_VERTEX }.into());
    }
}
