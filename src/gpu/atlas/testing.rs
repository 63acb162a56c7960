//! Textures with no GPU, for unit tests.

use super::{Destination, PageCopy, TextureId, TextureUploader};
use crate::base::Result;

/// Remembers each rectangle that is written, by its corner, its size and its first pixel.
#[derive(Default)]
pub(crate) struct FakeTextures {
    pub pages: u32,
    pub on_pages: Vec<([u32; 3], [u32; 2], [u8; 4])>,
    pub textures: Vec<TextureId>,
    pub pixels_written: usize,
}

impl TextureUploader for FakeTextures {
    fn replace_atlas(&mut self, pages: u32, copies: &[PageCopy]) -> Result<()> {
        self.pages = pages;
        self.on_pages.retain_mut(|(corner, size, _)| {
            let is_copied = |copy: &&PageCopy| {
                let spans = |axis: usize| {
                    copy.from[axis] <= corner[axis]
                        && corner[axis] + size[axis] <= copy.from[axis] + copy.size[axis]
                };
                copy.from[2] == corner[2] && spans(0) && spans(1)
            };
            let Some(copy) = copies.iter().find(is_copied) else { return false };
            *corner = [0, 1, 2].map(|axis| corner[axis] - copy.from[axis] + copy.to[axis]);
            true
        });
        Ok(())
    }

    fn create_texture(&mut self, id: TextureId, _: [u32; 2]) -> Result<()> {
        assert!(!self.textures.contains(&id));
        self.textures.push(id);
        Ok(())
    }

    fn delete_texture(&mut self, id: TextureId) {
        self.textures.retain(|other| *other != id);
    }

    fn write_pixels(
        &mut self,
        to: Destination,
        [x, y]: [u32; 2],
        size: [u32; 2],
        pixels: &[[u8; 4]],
    ) {
        self.pixels_written += pixels.len();
        if let Destination::Page(page) = to {
            assert!(page < self.pages && (x + size[0]).max(y + size[1]) <= super::PAGE);
            let corner = [x, y, page];
            self.on_pages.retain(|(other, other_size, _)| {
                let apart = |axis: usize| {
                    corner[axis] + size[axis] <= other[axis]
                        || other[axis] + other_size[axis] <= corner[axis]
                };
                other[2] != page || apart(0) || apart(1)
            });
            self.on_pages.push((corner, size, pixels[0]));
        }
    }
}
