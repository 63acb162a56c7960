//! The OpenGL state that every draw starts from, whatever state the host left.

use super::context::Gl;

/// Capabilities that are disabled for a draw. The scissor test is not listed, since the host may
/// use it to clip the draw.
const SWITCHED_OFF: [u32; 12] = [
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_COVERAGE,
    glow::STENCIL_TEST,
    // The rest exist only on desktop OpenGL.
    glow::COLOR_LOGIC_OP,
    glow::FRAMEBUFFER_SRGB,
    glow::POLYGON_SMOOTH,
    glow::PRIMITIVE_RESTART,
    // Some desktop contexts lack this. On OpenGL ES it does no harm, and WebGL cannot disable it.
    glow::PRIMITIVE_RESTART_FIXED_INDEX,
];

/// OpenGL's default pixel unpacking, which texture uploads rely on.
pub(super) const UNPACKING: [(u32, i32); 6] = [
    (glow::UNPACK_ALIGNMENT, 4),
    (glow::UNPACK_IMAGE_HEIGHT, 0),
    (glow::UNPACK_ROW_LENGTH, 0),
    (glow::UNPACK_SKIP_IMAGES, 0),
    (glow::UNPACK_SKIP_PIXELS, 0),
    (glow::UNPACK_SKIP_ROWS, 0),
];

pub(super) fn switched_off(gl: &Gl) -> &'static [u32] {
    &SWITCHED_OFF[..if gl.is_embedded { 7 } else { 11 + usize::from(gl.can_switch_restart) }]
}
