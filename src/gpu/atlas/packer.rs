//! Finds room for pictures on the pages of an array texture.
//!
//! Each picture is padded with one copy of its edge pixels, so that no filter reads a neighbour. A
//! picture that is too large for a page is cut into pieces, which take consecutive whole pages.

use etagere::{AllocId, AtlasAllocator, size2};

use super::Piece;
use crate::base::Area;

/// The side of a page: the largest texture that every GLES 3.0 device has.
pub(crate) const PAGE: u32 = 2048;
pub(super) const PAGE_BYTES: u64 = 4 * (PAGE * PAGE) as u64;
/// The side of the largest picture that fits on one page.
const INSIDE: u32 = PAGE - 2;

/// A picture's location in the atlas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub page: u32,
    /// The texel of the picture's top left pixel.
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// The allocation on a shared page, or `None` if the picture has whole pages.
    allocation: Option<AllocId>,
}

#[derive(Default)]
pub(super) struct Packer {
    /// The last page is never `Free`.
    pages: Vec<Page>,
    multi_page_regions: usize,
}

enum Page {
    Free,
    Shared(Box<AtlasAllocator>),
    Taken,
}

impl Region {
    /// The columns and rows of pages that the picture is spread over, or `None` if it shares a
    /// page.
    pub fn page_grid(&self) -> Option<[u32; 2]> {
        // A picture that ends exactly where a page does gets one more, for samples on its very
        // edge.
        self.allocation.is_none().then(|| self.size.map(|side| side / INSIDE + 1))
    }

    /// The memory that the picture counts for: its whole pages, or its share of a page that is full
    /// of pictures of its size.
    pub(super) fn bytes(&self) -> u64 {
        match self.page_grid() {
            Some([columns, rows]) => PAGE_BYTES * u64::from(columns * rows),
            None => {
                PAGE_BYTES / u64::from((PAGE / (self.size[0] + 2)) * (PAGE / (self.size[1] + 2)))
            }
        }
    }

    /// Each piece, with the x, y and page of its first texel.
    pub(super) fn pieces(self) -> impl Iterator<Item = (Piece, [u32; 3])> {
        let [columns, rows] = self.page_grid().unwrap_or([1, 1]);
        (0..columns * rows).map(move |index| {
            let start = [index % columns * INSIDE, index / columns * INSIDE];
            let area = Area::from_axes(|axis| {
                i64::from(start[axis]) - 1..i64::from(self.size[axis].min(start[axis] + INSIDE)) + 1
            });
            (
                Piece { area, wraps: [false; 2], last_level: 0 },
                [self.corner[0] - 1, self.corner[1] - 1, self.page + index],
            )
        })
    }
}

impl Packer {
    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    pub fn has_multi_page_region(&self) -> bool {
        self.multi_page_regions > 0
    }

    pub fn allocate(&mut self, size: [u32; 2]) -> Region {
        if size[0].max(size[1]) <= INSIDE { self.share_page(size) } else { self.take_pages(size) }
    }

    pub fn release(&mut self, region: &Region) {
        let pages = &mut self.pages[region.page as usize..];
        if let Some([columns, rows]) = region.page_grid() {
            pages[..(columns * rows) as usize].fill_with(|| Page::Free);
            self.multi_page_regions -= 1;
        } else if let (Page::Shared(allocator), Some(allocation)) =
            (&mut pages[0], region.allocation)
        {
            allocator.deallocate(allocation);
            if allocator.is_empty() {
                pages[0] = Page::Free;
            }
        }
        while self.pages.pop_if(|page| matches!(page, Page::Free)).is_some() {}
    }

    fn share_page(&mut self, size: [u32; 2]) -> Region {
        let with_border = size2(size[0] as i32 + 2, size[1] as i32 + 2);
        for (page, contents) in (0..).zip(&mut self.pages) {
            if matches!(contents, Page::Free) {
                *contents =
                    Page::Shared(Box::new(AtlasAllocator::new(size2(PAGE as i32, PAGE as i32))));
            }
            if let Page::Shared(allocator) = contents
                && let Some(room) = allocator.allocate(with_border)
            {
                let corner = room.rectangle.min.to_array().map(|at| at as u32 + 1);
                return Region { page, corner, size, allocation: Some(room.id) };
            }
        }
        self.pages.push(Page::Free);
        self.share_page(size)
    }

    fn take_pages(&mut self, size: [u32; 2]) -> Region {
        let region = Region { page: 0, corner: [1, 1], size, allocation: None };
        let count = region.pieces().count();
        let are_free = |pages: &[Page]| pages.iter().all(|page| matches!(page, Page::Free));
        let start = self.pages.windows(count).position(are_free).unwrap_or(self.pages.len());
        self.pages.resize_with(self.pages.len().max(start + count), || Page::Free);
        self.pages[start..start + count].fill_with(|| Page::Taken);
        self.multi_page_regions += 1;
        Region { page: start as u32, ..region }
    }
}
