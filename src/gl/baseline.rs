//! The state that every draw starts from, whatever the host left.

use super::context::Gl;

/// Capabilities that would spoil the picture. The scissor test is not among them: it is the host's.
const SWITCHED_OFF: [u32; 12] = [
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_COVERAGE,
    glow::STENCIL_TEST,
    // The rest are for the desktop.
    glow::COLOR_LOGIC_OP,
    glow::FRAMEBUFFER_SRGB,
    glow::POLYGON_SMOOTH,
    glow::PRIMITIVE_RESTART,
    // Not every desktop has this. On OpenGL ES it does no harm, and WebGL cannot switch it off.
    glow::PRIMITIVE_RESTART_FIXED_INDEX,
];

/// How pixels are laid out in memory, as the context starts out and as uploads need it.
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
