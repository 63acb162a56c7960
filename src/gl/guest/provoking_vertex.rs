//! Which vertex of a triangle gives its `flat` values, in a browser.
//!
//! OpenGL takes the last, and Direct3D and Metal take the first. A browser that runs on either of those makes up the
//! difference with a geometry shader or a compute pass, unless it is told that the first will do. All the vertices of
//! one of our quads have the same `flat` values.

use web_sys::WebGl2RenderingContext;
use web_sys::js_sys::{Function, Object, Reflect};
use web_sys::wasm_bindgen::JsCast;

const FIRST_VERTEX: u32 = 0x8E4D;
const LAST_VERTEX: u32 = 0x8E4E;

/// The `WEBGL_provoking_vertex` extension, which a browser offers only where it gains by it.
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
