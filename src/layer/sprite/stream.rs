//! Uploads a layer's sprites, unless they are unchanged since the last upload.

use bytemuck::Pod;

use crate::base::Result;
use crate::gpu::{DrawsId, ScratchVec, Uploader};

#[derive(Default)]
pub(crate) struct SpriteStream<T> {
    next: ScratchVec<T>,
    /// What the layer's vertex buffer holds, or an empty list if that is unknown.
    sent: ScratchVec<T>,
}

impl<T: Pod + Default> SpriteStream<T> {
    /// The list to write this view's sprites in.
    pub fn next(&mut self) -> &mut ScratchVec<T> {
        &mut self.next
    }

    /// Notes that something else has been put in the layer's vertex buffer.
    pub fn forget(&mut self) {
        self.sent.open(0);
    }

    /// Uploads the sprites to the layer's vertex buffer if they have changed, and returns them.
    #[inline]
    pub fn send(&mut self, layer: DrawsId, gpu: &mut dyn Uploader) -> Result<&[T]> {
        // In a crowd that moves, this comparison stops at the first sprite.
        let [next, sent] = [&self.next, &self.sent].map(|all| bytemuck::cast_slice::<_, u8>(all));
        if next.is_empty() || next == sent {
            return Ok(&self.next);
        }
        self.forget();
        gpu.stream_instances(layer, bytemuck::cast_slice(&self.next))?;
        std::mem::swap(&mut self.next, &mut self.sent);
        self.next.reserve_like(&self.sent);
        Ok(&self.sent)
    }
}
