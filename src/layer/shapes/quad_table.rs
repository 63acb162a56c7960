//! The texture that caches a layer's quads, and the spans that draw them.
//!
//! The [`ShapeQuad`]s of a layer's labels and unchanging paths stay in a texture from draw to draw.
//! The layer's other quads are *transient*, and go in the draw data. The vertex buffer holds only a
//! [`QuadSpan`] for every eight quads of either sort, so moving a short word uploads twelve bytes.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::quad::{QuadShift, ShapeQuad};
use crate::base::Result;
use crate::gpu::{
    Band, DataTexel, DataTexture, OwnedTextures, TextureId, Upload, Uploader, VertexLayout,
};

/// One instance of the draw call: up to [`LENGTH`](Self::LENGTH) consecutive quads, and a shift
/// that moves them all.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct QuadSpan {
    /// A [`QuadShift::whole`].
    shift: u32,
    /// The address of the first quad in the table. With [`Self::TRANSIENT`] set, it is an index
    /// among the transient quads instead.
    address: u32,
    /// The number of quads in the lowest byte, and the [`QuadShift::fraction`] above that.
    count: u32,
}

/// The range of the table that is reserved for one item's quads and their data.
#[derive(Clone, Copy, Default)]
pub(crate) struct QuadSlot {
    address: u32,
    room: u32,
    pub count: u32,
}

#[derive(Default)]
pub(crate) struct QuadTable {
    quads: Vec<ShapeQuad>,
    texture: DataTexture,
    /// The latest changed range, not yet reported to the texture. Changes to neighbouring items
    /// mostly merge into one range.
    changed: Range<usize>,
}

impl QuadSpan {
    pub const LENGTH: u32 = 8;
    pub const LAYOUT: VertexLayout = VertexLayout { attributes: 1, words_each: 3 };
    const TRANSIENT: u32 = 1 << 31;

    /// Appends the spans for a range of the transient quads.
    pub fn add_transient(quads: Range<u32>, shift: QuadShift, out: &mut Vec<Self>) {
        Self::add(quads.start | Self::TRANSIENT, quads.len() as u32, shift, out);
    }

    #[inline]
    pub fn add_retained(slot: &QuadSlot, shift: QuadShift, out: &mut Vec<Self>) {
        Self::add(slot.address, slot.count, shift, out);
    }

    #[inline]
    fn add(mut address: u32, mut count: u32, shift: QuadShift, out: &mut Vec<Self>) {
        let QuadShift { whole: shift, fraction } = shift;
        if (1..=Self::LENGTH).contains(&count) {
            return out.push(Self { shift, address, count: count | fraction });
        }
        while count > 0 {
            let length = count.min(Self::LENGTH);
            out.push(Self { shift, address, count: length | fraction });
            (address, count) = (address + length, count - length);
        }
    }
}

impl QuadTable {
    /// The number of texels past which the table is cleared and refilled. It is half the capacity
    /// of the smallest texture allowed.
    const FULL: usize = 1 << 20;

    pub fn is_full(&self) -> bool {
        self.quads.len() > Self::FULL
    }

    /// Empties the table. The caller must then discard every slot.
    pub fn clear(&mut self) {
        self.quads.clear();
    }

    /// Stores quads in a slot along with their [`SdfQuad`](super::quad::SdfQuad)s, which are `data`
    /// and started at the address `first`. Returns false if the data would leave too little room
    /// for blits.
    #[inline]
    pub fn keep(
        &mut self,
        slot: &mut QuadSlot,
        quads: &[ShapeQuad],
        data: &[DataTexel],
        first: u32,
    ) -> bool {
        let texels = quads.len() + data.len();
        let must_move = texels > slot.room as usize;
        if !data.is_empty() && must_move && self.quads.len() + 2 * texels > Self::FULL / 4 * 3 {
            return false;
        }
        slot.count = quads.len() as u32;
        let (kept_quads, kept_data) = self.rewrite(slot, texels).split_at_mut(quads.len());
        let moved_by = (slot.address + slot.count).wrapping_sub(first);
        kept_quads
            .iter_mut()
            .zip(quads)
            .for_each(|(kept, quad)| *kept = quad.readdressed(moved_by));
        if !data.is_empty() {
            kept_data.copy_from_slice(bytemuck::cast_slice(data));
        }
        true
    }

    /// Returns the first `texels` texels of a slot, to be overwritten. A slot that is too small
    /// moves to the end and at least doubles, so the gaps never outgrow the slots in use.
    #[inline]
    fn rewrite(&mut self, slot: &mut QuadSlot, texels: usize) -> &mut [ShapeQuad] {
        if texels > slot.room as usize {
            slot.address = self.quads.len() as u32;
            slot.room = (texels as u32).max(2 * slot.room).next_multiple_of(QuadSpan::LENGTH);
            self.quads.resize((slot.address + slot.room) as usize, ShapeQuad::default());
        }
        let range = slot.address as usize..slot.address as usize + texels;
        if !(self.changed.start..self.changed.end + QuadSpan::LENGTH as usize)
            .contains(&range.start)
        {
            self.texture.outdate(std::mem::replace(&mut self.changed, range.clone()));
        }
        self.changed.end = self.changed.end.max(range.end);
        &mut self.quads[range]
    }

    pub fn delete(self, owner: &mut OwnedTextures, gpu: &mut dyn Uploader) {
        self.texture.delete(owner, gpu);
    }

    /// Uploads the changes. Returns the texture, unless the table is empty.
    pub fn upload(&mut self, upload: &mut Upload<'_>) -> Result<Option<TextureId>> {
        self.texture.outdate(std::mem::take(&mut self.changed));
        let band = Band::of(bytemuck::cast_slice(&self.quads));
        (!self.quads.is_empty()).then(|| self.texture.update(&[band], upload)).transpose()
    }
}
