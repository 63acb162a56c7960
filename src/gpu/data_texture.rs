//! A table of integers that shaders look up, and that changes from draw to draw.
//!
//! Writing to a texture that the GPU is still reading makes a driver wait or copy it. So a table that has changed has
//! several copies, which take turns, and each is sent what it has missed when its turn comes. One that never changes
//! has a single copy.

use std::ops::Range;

use super::atlas::Limits;
use super::{OwnedTextures, TexelRect, TextureFormat, TextureId, TextureSpec, Uploader};
use crate::base::{DrawClock, Error, ErrorKind, Result};

pub(crate) type DataTexel = [u32; 4];

const TEXEL_BYTES: usize = size_of::<DataTexel>();
/// Texels to a row of the texture. `shaders/common/draw_data.glsl` has it too.
const ROW: usize = 1024;
/// A copy that lacks more separate ranges than this is sent all that lies between them too.
const MAX_LACKING: usize = 16;

#[derive(Default)]
pub(crate) struct DataTexture {
    /// The one that is read is the last.
    copies: Vec<Turn>,
    /// The height of each.
    rows: usize,
}

/// One copy of the table.
struct Turn {
    texture: TextureId,
    /// Ranges of addresses that do not touch.
    lacking: Vec<Range<usize>>,
}

/// Some bytes of a table, from the address of a texel on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Band<'a> {
    pub address: usize,
    pub bytes: &'a [u8],
}

/// What it takes to bring a [`DataTexture`] up to date.
pub(crate) struct Upload<'a> {
    pub clock: DrawClock,
    pub limits: &'a Limits,
    pub owner: &'a mut OwnedTextures,
    pub gpu: &'a mut dyn Uploader,
}

impl<'a> Band<'a> {
    /// A whole table.
    pub fn of(texels: &'a [DataTexel]) -> Self {
        Self { address: 0, bytes: bytemuck::cast_slice(texels) }
    }

    /// The address after its last texel.
    pub fn end(&self) -> usize {
        self.address + self.bytes.len().div_ceil(TEXEL_BYTES)
    }
}

impl DataTexture {
    pub const ROW: usize = ROW;

    /// How many texels a table can have.
    pub fn capacity(limits: &Limits) -> usize {
        /// A sprite has 24 bits for an address.
        const MOST: usize = 1 << 24;
        (ROW * limits.largest_texture as usize).min(MOST)
    }

    /// Notes that the texels at these addresses have changed.
    pub fn outdate(&mut self, addresses: Range<usize>) {
        if addresses.is_empty() {
            return;
        }
        for Turn { lacking, .. } in &mut self.copies {
            let (mut merged, is_full) = (addresses.clone(), lacking.len() >= MAX_LACKING);
            lacking.retain(|other| {
                let joins = is_full || (other.start <= merged.end && merged.start <= other.end);
                if joins {
                    merged = merged.start.min(other.start)..merged.end.max(other.end);
                }
                !joins
            });
            lacking.push(merged);
        }
    }

    /// Returns a texture that holds these bands, having sent it whatever is [outdated](Self::outdate).
    pub fn update(&mut self, bands: &[Band<'_>], upload: &mut Upload<'_>) -> Result<TextureId> {
        let len = bands.iter().map(Band::end).max().unwrap_or(0);
        let is_outdated = self.copies.last().is_some_and(|copy| !copy.lacking.is_empty());
        let count = if is_outdated { upload.clock.textures_in_turn() } else { 1 };
        if len > self.rows * ROW || self.copies.len() < count {
            self.grow(len, count, upload)?;
        }
        if is_outdated {
            self.copies.rotate_left(1);
        }
        let Turn { texture, lacking } = self.copies.last_mut().expect("it has grown");
        for addresses in lacking.drain(..) {
            for band in bands {
                write(*texture, band, &addresses, upload.gpu);
            }
        }
        Ok(*texture)
    }

    #[cold]
    fn grow(&mut self, len: usize, count: usize, upload: &mut Upload<'_>) -> Result<()> {
        let Upload { limits, owner, gpu, .. } = upload;
        if len > Self::capacity(limits) {
            let cause =
                "there are too many styled sprites, particles, shapes, or lamps and walls, in view";
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let rows = len.div_ceil(ROW).max(1);
        if rows > self.rows {
            // A small table doubles. A large one would waste tens of megabytes by that.
            let roomy = rows.next_power_of_two().min((rows + rows / 4).max(256));
            self.rows = roomy.min(limits.largest_texture as usize);
            self.copies.drain(..).for_each(|copy| owner.delete(copy.texture, *gpu));
        }
        let size = [ROW, self.rows].map(|side| side as u32);
        let spec =
            TextureSpec { is_streamed: true, ..TextureSpec::new(TextureFormat::Rgba32Uint, size) };
        while self.copies.len() < count {
            let mut lacking = Vec::with_capacity(MAX_LACKING);
            lacking.push(0..self.rows * ROW);
            self.copies.insert(0, Turn { texture: owner.create(spec, *gpu)?, lacking });
        }
        Ok(())
    }
}

/// Sends the part of a band that is at some addresses.
fn write(texture: TextureId, band: &Band<'_>, addresses: &Range<usize>, gpu: &mut dyn Uploader) {
    let (texels, odd_bytes) = band.bytes.as_chunks::<TEXEL_BYTES>();
    let mut send = |address: usize, texels: &[[u8; TEXEL_BYTES]]| {
        let corner = [address % ROW, address / ROW].map(|at| at as u32);
        let size = [texels.len().min(ROW), texels.len().div_ceil(ROW)].map(|side| side as u32);
        gpu.write_texture(texture, TexelRect { corner, size, slice: 0 }, texels.as_flattened());
    };
    let after_whole = band.address + texels.len();
    let (mut address, end) = (addresses.start.max(band.address), addresses.end.min(after_whole));
    while address < end {
        let count = match address % ROW {
            0 if end - address >= ROW => (end - address) / ROW * ROW,
            column => (ROW - column).min(end - address),
        };
        send(address, &texels[address - band.address..][..count]);
        address += count;
    }
    if !odd_bytes.is_empty() && addresses.contains(&after_whole) {
        let mut last = [0; TEXEL_BYTES];
        last[..odd_bytes.len()].copy_from_slice(odd_bytes);
        send(after_whole, &[last]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::testing::FakeGpu;

    #[test]
    fn the_copy_that_is_read_is_right_and_was_not_read_in_the_last_two_draws_if_written() {
        let (mut random, mut gpu) = (fastrand::Rng::with_seed(1), FakeGpu::default());
        let (mut table, mut owner) = (DataTexture::default(), OwnedTextures::default());
        let (mut columns, mut read) = ([vec![1u32; 9001], vec![2; 30]], Vec::new());
        for now in 0..400 {
            for _ in 0..random.usize(..3).pow(4) {
                let which = random.usize(..2);
                let start = random.usize(..columns[which].len());
                let longest = if random.bool() { 9 } else { 9000 };
                let end = (start + random.usize(1..longest)).min(columns[which].len());
                columns[which][start..end].fill(random.u32(..));
                table.outdate(3000 * which + start / 4..3000 * which + end.div_ceil(4));
            }
            let bands = [0, 1]
                .map(|at| Band { address: 3000 * at, bytes: bytemuck::cast_slice(&columns[at]) });
            let clock = DrawClock { now, window: 8, views: 1 };
            let upload =
                &mut Upload { clock, limits: &Limits::LEAST, owner: &mut owner, gpu: &mut gpu };
            let texture = table.update(&bands, upload).unwrap();
            let (_, words) = gpu.textures[texture.0].as_ref().unwrap();
            assert!((0..2).all(|at| words[4 * bands[at].address..].starts_with(&columns[at])));
            assert!(
                gpu.written.drain(..).all(|id| !read.iter().rev().take(2).any(|old| *old == id))
            );
            read.push(texture);
        }
        assert_eq!(gpu.image_count(), 3);
    }
}
