//! The texture that the vertex shader reads templates from.
//!
//! An animated tile rewrites its template while the GPU may still be reading the previous frame's.
//! So once any tile is animated, the texture becomes a ring of several copies. Each copy is sent
//! the changes that it has missed when its turn comes.

use super::atlas::Limits;
use super::template::Corners;
use super::{TexelRect, TextureFormat, TextureId, TextureSpec, Uploader};
use crate::base::Result;

/// The number of templates in a row of the texture.
pub(super) const ROW: usize = 256;
/// Changed templates that are up to this far apart are uploaded together, which is cheaper than
/// another call.
const LONGEST_GAP: u32 = 8;

#[derive(Default)]
pub(super) struct TemplateTexture {
    /// The ring of textures, each with the ids of its outdated templates. Shaders read the last
    /// one.
    copies: Vec<(TextureId, Vec<u32>)>,
    /// The height of each texture.
    rows: usize,
}

/// The ids of the templates that have changed since the last update.
#[derive(Default)]
pub(super) struct Unsent {
    /// New templates are uploaded to every copy at once, just as their pictures go straight to the
    /// one atlas.
    pub new: Vec<u32>,
    pub rewritten: Vec<u32>,
}

impl Unsent {
    pub fn is_empty(&self) -> bool {
        self.new.is_empty() && self.rewritten.is_empty()
    }
}

impl TemplateTexture {
    pub fn current(&self) -> Option<TextureId> {
        self.copies.last().map(|(texture, _)| *texture)
    }

    /// Uploads the templates that have changed, and grows the ring to at least `count` copies.
    pub fn update(
        &mut self,
        templates: &[Corners],
        unsent: &mut Unsent,
        count: usize,
        limits: &Limits,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        if templates.len() > self.rows * ROW {
            self.rows =
                (templates.len() / ROW).next_power_of_two().min(limits.largest_texture as usize);
            self.copies.drain(..).for_each(|(texture, _)| gpu.delete_texture(texture));
        }
        for (texture, lacking) in &mut self.copies {
            write(*texture, &mut unsent.new, templates, gpu);
            lacking.extend_from_slice(&unsent.rewritten);
        }
        if self.copies.len() >= count && !unsent.rewritten.is_empty() {
            self.copies.rotate_left(1);
        }
        unsent.new.clear();
        unsent.rewritten.clear();
        while self.copies.len() < count {
            let size = [4 * ROW, self.rows].map(|side| side as u32);
            let texture = gpu.create_texture(TextureSpec::new(TextureFormat::Rgba32Uint, size))?;
            let is_drawn = |&id: &u32| id == 0 || templates[id as usize] != Corners::default();
            let mut ids = Vec::from_iter((0..templates.len() as u32).filter(is_drawn));
            write(texture, &mut ids, templates, gpu);
            self.copies.push((texture, Vec::new()));
        }
        if let Some((texture, lacking)) = self.copies.last_mut() {
            write(*texture, lacking, templates, gpu);
            lacking.clear();
        }
        Ok(())
    }
}

fn write(texture: TextureId, ids: &mut [u32], templates: &[Corners], gpu: &mut dyn Uploader) {
    ids.sort_unstable();
    let row = |id: &u32| id / ROW as u32;
    for run in ids.chunk_by(|a, b| b - a <= LONGEST_GAP && row(a) == row(b)) {
        let first = run[0] as usize;
        let last = run[run.len() - 1] as usize;
        let corner = [4 * (first % ROW), first / ROW].map(|at| at as u32);
        let rect = TexelRect { corner, size: [4 * (last + 1 - first) as u32, 1], slice: 0 };
        gpu.write_texture(texture, rect, bytemuck::cast_slice(&templates[first..=last]));
    }
}
