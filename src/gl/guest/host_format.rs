//! Finds the format of the framebuffer that the host has bound.

use glow::HasContext;

use super::host_copy::HostCopy;
use crate::gl::context::Gl;
#[cfg(target_arch = "wasm32")]
use crate::gl::objects::framebuffer::HostFramebuffers;

#[derive(Clone, Copy)]
pub(crate) struct HostFormat {
    pub is_multisampled: bool,
    /// Whether the framebuffer encodes its input as sRGB, with no way to disable that.
    pub encodes_srgb: bool,
    pub copy: HostCopy,
}

/// A cache of framebuffers' formats. Only the web uses it, where each query waits for another
/// process.
#[derive(Default)]
pub(crate) struct HostFormats {
    #[cfg(target_arch = "wasm32")]
    known: std::collections::VecDeque<(HostFramebuffers, HostFormat)>,
}

impl HostFormats {
    /// The format of the framebuffer that is bound for drawing.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn bound(&mut self, gl: &Gl) -> HostFormat {
        HostFormat::find(gl)
    }

    /// The format of the framebuffer that is bound for drawing.
    #[cfg(target_arch = "wasm32")]
    pub fn bound(&mut self, gl: &Gl) -> HostFormat {
        const MAX_KNOWN: usize = 8;
        let bound = HostFramebuffers::find(gl);
        if let Some((_, format)) = self.known.iter().find(|(known, _)| known.draws_like(&bound)) {
            return *format;
        }
        self.known.truncate(MAX_KNOWN - 1);
        self.known.push_front((bound, HostFormat::find(gl)));
        self.known[0].1
    }
}

impl HostFormat {
    fn find(gl: &Gl) -> Self {
        let is_multisampled = gl.integer(glow::SAMPLE_BUFFERS) > 0;
        Self {
            is_multisampled,
            encodes_srgb: gl.is_embedded && is_srgb(gl),
            copy: HostCopy::find(gl, is_multisampled),
        }
    }
}

fn is_srgb(gl: &Gl) -> bool {
    let attachment = gl.integer(glow::DRAW_BUFFER0) as u32;
    // SAFETY: the context is current.
    let ask = |name| unsafe {
        gl.get_framebuffer_attachment_parameter_i32(glow::DRAW_FRAMEBUFFER, attachment, name) as u32
    };
    // Querying the encoding of a missing attachment would be an error.
    attachment != glow::NONE
        && ask(glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != glow::NONE
        && ask(glow::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == glow::SRGB
}
