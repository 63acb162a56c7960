//! Decides where each picture goes in a renderer's one array texture.
//!
//! A picture is packed when it is first drawn, with its edge pixels repeated once all round, so that
//! neither filter ever reads a neighbour. One too large for a page is spread over whole pages.

use std::sync::{Arc, Weak};

use etagere::{AllocId, BucketedAtlasAllocator, size2};
use rustc_hash::FxHashMap;

use super::set::Contents;
use super::{TexelRect, Tile};
use crate::base::Rect;

/// The side of a page: the largest texture that every GLES 3.0 device has.
pub(crate) const PAGE: u32 = 2048;
/// The side of the largest picture that fits on one page.
const INSIDE: u32 = PAGE - 2;

/// Where a picture is in the atlas, and what is known of its paint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub page: u32,
    /// The texel of the picture's top left pixel.
    pub corner: [u32; 2],
    /// The columns and rows of pages that it is spread over, or zeros if it shares one page.
    pub pages: [u32; 2],
    /// The box around its paint, in its own pixels.
    pub painted: Rect,
    /// Whether all of that box is opaque.
    pub opaque: bool,
    allocation: Option<AllocId>,
}

/// Pixels to copy into the texture.
pub(crate) struct AtlasUpload<'a> {
    pub page: u32,
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub pixels: &'a [[u8; 4]],
}

#[derive(Default)]
pub(crate) struct Atlas {
    pages: Vec<Page>,
    sets: FxHashMap<u64, PackedSet>,
    /// Pictures packed since the last upload: a tileset's number and an index.
    fresh: Vec<(u64, u32)>,
    evictions: u64,
}

enum Page {
    Free,
    Shared(BucketedAtlasAllocator),
    Taken,
}

struct PackedSet {
    contents: Weak<Contents>,
    regions: FxHashMap<u32, Region>,
}

impl Atlas {
    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    /// Grows each time that a dropped tileset is evicted.
    pub fn evictions(&self) -> u64 {
        self.evictions
    }

    /// Finds one frame of a tile, packing it if need be. The region lasts as long as the tileset.
    pub fn region(&mut self, tile: &Tile, frame: u32) -> Region {
        let contents = &tile.tileset().0;
        let number = contents.identity.number();
        let new_set = || PackedSet { contents: Arc::downgrade(contents), regions: FxHashMap::default() };
        *self.sets.entry(number).or_insert_with(new_set).regions.entry(frame).or_insert_with(|| {
            self.fresh.push((number, frame));
            let picture = tile.picture(frame);
            let (painted, opaque) = picture.painted();
            let blank = Region { page: 0, corner: [1, 1], pages: [0, 0], painted, opaque, allocation: None };
            match picture.size.max() <= INSIDE {
                true => share_page(&mut self.pages, picture.size.into(), blank),
                false => take_pages(&mut self.pages, picture.size.into(), blank),
            }
        })
    }

    /// Frees the room of tilesets that have been dropped.
    pub fn evict_dropped(&mut self) {
        let before = self.sets.len();
        for (_, set) in self.sets.extract_if(|_, set| set.contents.strong_count() == 0) {
            set.regions.values().for_each(|region| release(&mut self.pages, region));
        }
        if self.sets.len() < before {
            self.evictions += 1;
            while self.pages.pop_if(|page| matches!(page, Page::Free)).is_some() {}
        }
    }

    pub fn has_fresh(&self) -> bool {
        !self.fresh.is_empty()
    }

    /// Has everything uploaded again, for a new texture.
    pub fn mark_all_fresh(&mut self) {
        self.fresh.clear();
        for (&number, set) in &self.sets {
            self.fresh.extend(set.regions.keys().map(|&index| (number, index)));
        }
    }

    /// Hands over the pixels of what has been packed since the last call.
    pub fn upload_fresh(&mut self, mut upload: impl FnMut(AtlasUpload<'_>)) {
        let mut pixels = Vec::new();
        for (number, index) in self.fresh.drain(..) {
            let Some(set) = self.sets.get(&number) else { continue };
            let (region, contents) = (set.regions[&index], set.contents.upgrade());
            let Some(picture) = contents.as_ref().and_then(|set| set.picture(index)) else { continue };
            let [columns, rows] = region.pages.map(|count| count.max(1));
            for piece in 0..columns * rows {
                let from = [piece % columns * INSIDE, piece / columns * INSIDE];
                let size = [0, 1].map(|axis| (picture.size[axis] - from[axis]).min(INSIDE) + 2);
                picture.read(
                    &TexelRect { corner: from.map(|at| at as i32 - 1), size, wraps: [false; 2] },
                    &mut pixels,
                );
                let corner = region.corner.map(|at| at - 1);
                upload(AtlasUpload { page: region.page + piece, corner, size, pixels: &pixels });
            }
        }
    }
}

fn share_page(pages: &mut Vec<Page>, [width, height]: [u32; 2], blank: Region) -> Region {
    let wanted = size2(width as i32 + 2, height as i32 + 2);
    for (number, page) in pages.iter_mut().enumerate() {
        if matches!(page, Page::Free) {
            *page = Page::Shared(BucketedAtlasAllocator::new(size2(PAGE as i32, PAGE as i32)));
        }
        let Page::Shared(allocator) = page else { continue };
        if let Some(room) = allocator.allocate(wanted) {
            let corner = room.rectangle.min.to_array().map(|at| at as u32 + 1);
            return Region { page: number as u32, corner, allocation: Some(room.id), ..blank };
        }
    }
    pages.push(Page::Free);
    share_page(pages, [width, height], blank)
}

fn take_pages(pages: &mut Vec<Page>, size: [u32; 2], blank: Region) -> Region {
    // A picture that ends exactly where a page does gets one more, for samples on its very edge.
    let grid = size.map(|side| side / INSIDE + 1);
    let count = (grid[0] * grid[1]) as usize;
    let is_free = |start: &usize| pages[*start..].iter().take(count).all(|page| matches!(page, Page::Free));
    let start = (0..pages.len()).find(is_free).unwrap_or(pages.len());
    pages.resize_with(pages.len().max(start + count), || Page::Free);
    pages[start..start + count].fill_with(|| Page::Taken);
    Region { page: start as u32, pages: grid, ..blank }
}

fn release(pages: &mut [Page], region: &Region) {
    let pages = &mut pages[region.page as usize..];
    if let (Page::Shared(allocator), Some(allocation)) = (&mut pages[0], region.allocation) {
        allocator.deallocate(allocation);
        if allocator.is_empty() {
            pages[0] = Page::Free;
        }
    }
    pages[..(region.pages[0] * region.pages[1]) as usize].fill_with(|| Page::Free);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::plain_image;
    use crate::tileset::Tileset;

    #[test]
    fn patches_stay_on_their_pages_and_never_overlap() {
        let mut random = fastrand::Rng::with_seed(1);
        let sizes = (0..60).map(|_| [random.u32(1..400), random.u32(1..400)]);
        let set = Tileset::collection(sizes.chain([[INSIDE; 2], [2 * INSIDE, 3], [1, 1]]).map(plain_image));
        let mut atlas = Atlas::default();
        (0..set.tile_count()).for_each(|index| _ = atlas.region(&set.tile(index).unwrap(), index));
        let mut taken: Vec<(u32, Rect)> = Vec::new();
        atlas.upload_fresh(|patch| {
            let [x, y, width, height] = [patch.corner[0], patch.corner[1], patch.size[0], patch.size[1]];
            assert!(x + width <= PAGE && y + height <= PAGE);
            let rect = Rect::new([x, y].map(f64::from), [x + width, y + height].map(f64::from));
            assert!(taken.iter().all(|(page, other)| *page != patch.page || !other.overlaps(&rect)));
            taken.push((patch.page, rect));
        });
        assert_eq!(taken.len(), 60 + 1 + 3 + 1);
    }

    #[test]
    fn a_dropped_tileset_gives_its_pages_back() {
        let mut atlas = Atlas::default();
        let [kept, dropped] =
            [[8, 8], [3000, 8]].map(|size| Tileset::collection([plain_image(size)]).tile(0).unwrap());
        atlas.region(&kept, 0);
        atlas.region(&dropped, 0);
        assert_eq!(atlas.page_count(), 3);
        drop(dropped);
        atlas.evict_dropped();
        assert_eq!(atlas.page_count(), 1);
    }
}
