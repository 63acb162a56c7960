//! A table of integers that shaders look up, and that changes from draw to draw.
//!
//! Writing to a texture that the GPU is still reading makes a driver stall or copy it. So a table
//! that changes has a ring of textures, and each is sent the changes that it has missed when its
//! turn comes. A table that never changes needs only one texture.

use std::ops::Range;

use super::atlas::Limits;
use super::{OwnedTextures, TexelRect, TextureFormat, TextureId, TextureSpec, Uploader};
use crate::base::{DrawClock, Error, ErrorKind, Result};

pub(crate) type DataTexel = [u32; 4];

pub(crate) const TEXEL_BYTES: usize = size_of::<DataTexel>();
/// The number of texels in a row of the texture. This must match `shaders/common/draw_data.glsl`.
const ROW: usize = 1024;

#[derive(Default)]
pub(crate) struct DataTexture {
    /// The ring of textures. Shaders read the last one.
    copies: Vec<Turn>,
    /// The height of each texture.
    rows: usize,
}

/// One copy of the table.
struct Turn {
    texture: TextureId,
    /// For each row, the smallest range of addresses that covers its outdated texels.
    lacking: Vec<Range<usize>>,
    /// The rows that have outdated texels, in no order.
    outdated_rows: Vec<usize>,
}

/// A slice of a table's bytes, which starts at the texel `address`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Band<'a> {
    pub address: usize,
    pub bytes: &'a [u8],
}

/// The context that is needed to update a [`DataTexture`].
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

    /// The address just past the band's last texel.
    pub fn end(&self) -> usize {
        self.address + self.bytes.len().div_ceil(TEXEL_BYTES)
    }
}

impl DataTexture {
    pub const ROW: usize = ROW;

    /// How many texels a table can have.
    pub fn capacity(limits: &Limits) -> usize {
        /// This many take 256 MiB.
        const MAX_TEXELS: usize = 1 << 24;
        (ROW * limits.largest_texture as usize).min(MAX_TEXELS)
    }

    /// Notes that the texels at these addresses have changed.
    #[inline]
    pub fn outdate(&mut self, addresses: Range<usize>) {
        // A table that has outgrown its copies gets new ones.
        let addresses = addresses.start..addresses.end.min(self.rows * ROW);
        if !addresses.is_empty() {
            self.copies.iter_mut().for_each(|copy| copy.outdate(&addresses));
        }
    }

    /// Uploads the [outdated](Self::outdate) parts of the bands, and returns a texture that holds
    /// them.
    pub fn update(&mut self, bands: &[Band<'_>], upload: &mut Upload<'_>) -> Result<TextureId> {
        let len = bands.iter().map(Band::end).max().unwrap_or(0);
        let is_outdated = self.copies.last().is_some_and(|copy| !copy.outdated_rows.is_empty());
        let count = if is_outdated { upload.clock.textures_in_turn() } else { 1 };
        if len > self.rows * ROW || self.copies.len() < count {
            self.grow(len, count, upload)?;
        }
        if is_outdated {
            self.copies.rotate_left(1);
        }
        let copy = self.copies.last_mut().expect("it has grown");
        copy.catch_up(bands, upload.gpu);
        Ok(copy.texture)
    }

    /// Like [`update`](Self::update), but for a large table of which small parts change. Every
    /// texture in the ring is filled as soon as it is created. Otherwise the table's first change
    /// would cost a full upload.
    pub fn update_in_part(
        &mut self,
        bands: &[Band<'_>],
        upload: &mut Upload<'_>,
    ) -> Result<TextureId> {
        let len = bands.iter().map(Band::end).max().unwrap_or(0);
        if len > self.rows * ROW {
            self.grow(len, upload.clock.textures_in_turn(), upload)?;
            self.copies.iter_mut().for_each(|copy| copy.catch_up(bands, upload.gpu));
        }
        self.update(bands, upload)
    }

    pub fn delete(self, owner: &mut OwnedTextures, gpu: &mut dyn Uploader) {
        self.copies.into_iter().for_each(|copy| owner.delete(copy.texture, gpu));
    }

    #[cold]
    fn grow(&mut self, len: usize, count: usize, upload: &mut Upload<'_>) -> Result<()> {
        let Upload { limits, owner, gpu, .. } = upload;
        if len > Self::capacity(limits) {
            let cause = "there are too many styled sprites, particles, vertices, glyphs, shapes, or lamps and walls, in view";
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let rows = len.div_ceil(ROW).max(1);
        if rows > self.rows {
            // A small table doubles in size. A large one grows by a quarter, since doubling would
            // waste tens of megabytes.
            let roomy = rows.next_power_of_two().min((rows + rows / 4).max(256));
            self.rows = roomy.min(limits.largest_texture as usize);
            self.copies.drain(..).for_each(|copy| owner.delete(copy.texture, *gpu));
        }
        let size = [ROW, self.rows].map(|side| side as u32);
        let spec =
            TextureSpec { is_streamed: true, ..TextureSpec::new(TextureFormat::Rgba32Uint, size) };
        while self.copies.len() < count {
            let mut copy = Turn {
                texture: owner.create(spec, *gpu)?,
                lacking: vec![0..0; self.rows],
                outdated_rows: Vec::with_capacity(self.rows),
            };
            copy.outdate(&(0..self.rows * ROW));
            self.copies.insert(0, copy);
        }
        Ok(())
    }
}

impl Turn {
    fn outdate(&mut self, addresses: &Range<usize>) {
        for row in addresses.start / ROW..addresses.end.div_ceil(ROW) {
            let part = addresses.start.max(row * ROW)..addresses.end.min((row + 1) * ROW);
            let lacking = &mut self.lacking[row];
            if lacking.end == 0 {
                self.outdated_rows.push(row);
                *lacking = part;
            } else {
                *lacking = lacking.start.min(part.start)..lacking.end.max(part.end);
            }
        }
    }

    /// Uploads all of this copy's outdated texels. Ranges that continue from one row into the next
    /// are merged.
    fn catch_up(&mut self, bands: &[Band<'_>], gpu: &mut dyn Uploader) {
        self.outdated_rows.sort_unstable();
        let parts = self.outdated_rows.drain(..).map(|row| std::mem::take(&mut self.lacking[row]));
        let mut parts = parts.peekable();
        while let Some(mut addresses) = parts.next() {
            while let Some(next) = parts.next_if(|next| next.start == addresses.end) {
                addresses.end = next.end;
            }
            bands.iter().for_each(|band| write(self.texture, band, &addresses, gpu));
        }
    }
}

/// Uploads the part of a band that lies within `addresses`.
fn write(texture: TextureId, band: &Band<'_>, addresses: &Range<usize>, gpu: &mut dyn Uploader) {
    let (texels, odd_bytes) = band.bytes.as_chunks::<TEXEL_BYTES>();
    let mut send = |address: usize, texels: &[[u8; TEXEL_BYTES]]| {
        let corner = [address % ROW, address / ROW].map(|at| at as u32);
        let size = [texels.len().min(ROW), texels.len().div_ceil(ROW)].map(|side| side as u32);
        gpu.write_texture(texture, TexelRect { corner, size, slice: 0 }, texels.as_flattened());
    };
    let after_whole = band.address + texels.len();
    let wanted = addresses.start.max(band.address)..addresses.end.min(after_whole);
    let Range { start: mut address, end } = in_fewest_rects(wanted, band.address..after_whole);
    while address < end {
        let count = match address % ROW {
            0 if end - address >= ROW => (end - address) / ROW * ROW,
            column => (ROW - column).min(end - address),
        };
        send(address, &texels[address - band.address..][..count]);
        address += count;
    }
    if !odd_bytes.is_empty() && addresses.contains(&after_whole) {
        let mut last = [DataTexel::default()];
        bytemuck::cast_slice_mut(&mut last)[..odd_bytes.len()].copy_from_slice(odd_bytes);
        send(after_whole, bytemuck::cast_slice(&last));
    }
}

/// Widens a range of at least a row's length to whole rows, at each end that stays inside `within`.
/// Each uploaded rectangle makes a driver issue a copy on the GPU, which costs as much CPU time as
/// uploading several more rows.
fn in_fewest_rects(wanted: Range<usize>, within: Range<usize>) -> Range<usize> {
    if wanted.len() < ROW {
        return wanted;
    }
    let start = wanted.start / ROW * ROW;
    let end = wanted.end.next_multiple_of(ROW);
    let start = if start >= within.start { start } else { wanted.start };
    let end = if end <= within.end { end } else { wanted.end };
    start..end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::testing::FakeGpu;

    #[test]
    fn a_long_change_is_sent_as_whole_rows_and_a_short_one_as_it_is() {
        assert_eq!(in_fewest_rects(1500..3100, 0..9000), 1024..4096);
        assert_eq!(in_fewest_rects(1500..3100, 1100..3500), 1500..3100);
        assert_eq!(in_fewest_rects(1000..1100, 0..9000), 1000..1100);
    }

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
            let clock = DrawClock { now, window: 8, views: 1, view: 0 };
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
