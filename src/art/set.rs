use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, Weak};

use nalgebra_glm::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::edits::Edits;
use super::{Image, LazyImage, MapKind, Part, Picture, Source, Timeline};
use crate::base::{Error, ErrorKind, Identity, Result, Vec2Like, unique_number};

/// A set of pictures for grid cells and characters: either a sheet cut into tiles, or a collection
/// of images.
///
/// Tiles need no padding between them, under any filter. Clones are cheap, and a
/// [`Tile`](super::Tile) keeps its tileset alive.
///
/// ```
/// use multiplane::{Flip, Image, Tileset};
///
/// let sheet = Image::from_rgba([64, 32], vec![255; 64 * 32 * 4])?;
/// let terrain = Tileset::sheet(sheet, [16, 16])?.with_animation(4, [(4, 0.25), (5, 0.25)])?;
/// let water = terrain.tile(4)?;
/// assert_eq!(water, terrain.tile_at([0, 1])?);
/// let cliff = terrain.tile(2)?.flipped(Flip::HORIZONTAL);
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone)]
pub struct Tileset(pub(super) Arc<Contents>);

/// A weak reference to a tileset, as renderers hold.
pub(crate) struct WeakTileset(Weak<Contents>);

/// A tileset's data. Renderers rely on every field but `edits` staying fixed for one identity.
#[derive(Clone)]
pub(super) struct Contents {
    pub identity: Identity,
    pub lineage: Arc<Lineage>,
    pub source: Source,
    pub edits: Edits,
    pub animations: FxHashMap<u32, Timeline<u32>>,
    pub offset: IVec2,
    pub sizing: Sizing,
    /// The longer side of a tile in pixels, if this is a sheet with no offset. It is cached because
    /// culling characters asks for it often.
    pub uniform_span: Option<f64>,
}

/// How tiles are scaled: Tiled's `tilerendersize` and `fillmode`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sizing {
    pub fills_cell: bool,
    pub keeps_aspect: bool,
}

impl Tileset {
    /// Reads an image file, and cuts it into tiles as [`sheet`](Self::sheet) does.
    pub fn open(path: impl AsRef<Path>, tile_size: impl Vec2Like<u32>) -> Result<Self> {
        let path = path.as_ref();
        Self::sheet(Image::open(path)?, tile_size).map_err(|error| error.in_file(path, None))
    }

    /// Cuts a sheet with no margin or spacing into tiles of `tile_size` pixels. Tiles are numbered
    /// row by row from 0.
    ///
    /// Partial tiles at the right and bottom edges are left out. Fails if not even one tile fits.
    pub fn sheet(image: Image, tile_size: impl Vec2Like<u32>) -> Result<Self> {
        Self::spaced_sheet(image, tile_size, 0, 0)
    }

    /// Like [`sheet`](Self::sheet), for a sheet with `margin` pixels above and to the left of its
    /// tiles, and `spacing` pixels between them.
    pub fn spaced_sheet(
        image: Image,
        tile_size: impl Vec2Like<u32>,
        margin: u32,
        spacing: u32,
    ) -> Result<Self> {
        Source::sheet(LazyImage::Ready(image), tile_size.into_glm(), margin, spacing).map(Self::new)
    }

    /// Makes one tile from each image. The images may differ in size. Tiles are numbered from 0.
    pub fn collection(images: impl IntoIterator<Item = Image>) -> Self {
        let parts = images.into_iter().map(LazyImage::Ready).map(Part::whole);
        Self::new(Source::collection((0..).zip(parts).collect()))
    }

    /// Cuts tiles of any sizes from a sheet. Each rectangle is a top left corner and a size, in
    /// pixels. Rectangles may overlap, and tiles are numbered from 0.
    ///
    /// Fails if a rectangle is empty or reaches outside the image.
    ///
    /// ```
    /// # use multiplane::{Color, Image, Tileset};
    /// # let sheet = Image::from_fn([64, 64], |_, _| Color::WHITE)?;
    /// let props = Tileset::from_rects(sheet, [([0, 0], [24, 40]), ([24, 8], [16, 12])])?;
    /// let (tree, barrel) = (props.tile(0)?, props.tile(1)?);
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    pub fn from_rects(
        image: Image,
        rects: impl IntoIterator<Item = (impl Vec2Like<u32>, impl Vec2Like<u32>)>,
    ) -> Result<Self> {
        let mut parts = BTreeMap::new();
        for (index, (corner, size)) in (0..).zip(rects) {
            let part =
                Part::new(LazyImage::Ready(image.clone()), corner.into_glm(), size.into_glm());
            image
                .check_rect(part.corner, part.size)
                .map_err(|cause| Error::new(cause.kind(), format_args!("tile {index}: {cause}")))?;
            parts.insert(index, part);
        }
        Ok(Self::new(Source::collection(parts)))
    }

    /// Animates the tile at `index`. Each frame is the index of a tile in this set and a duration
    /// in seconds. The animation loops on the scene's clock, so all copies of the tile are in step.
    ///
    /// This returns a new tileset, and does not affect tiles that were taken before the call. Fails
    /// if an index does not exist, if there are no frames, or if a duration is negative or not
    /// finite.
    pub fn with_animation(
        self,
        index: u32,
        frames: impl IntoIterator<Item = (u32, f64)>,
    ) -> Result<Self> {
        let timeline = Timeline::new(frames)?;
        for &frame in timeline.frames().chain([&index]) {
            self.check_index(frame)?;
        }
        Ok(self.changed(|set| drop(set.animations.insert(index, timeline))))
    }

    /// Shifts where every tile is drawn by whole pixels, for instance to centre a wide tree on its
    /// cell.
    ///
    /// This returns a new tileset, and does not affect tiles that were taken before the call.
    #[must_use]
    pub fn with_offset(self, offset: impl Vec2Like<i32>) -> Self {
        self.changed(|set| {
            set.offset = offset.into_glm();
            set.uniform_span = None;
        })
    }

    /// Gives every tile a [normal map](super::Tile::set_normal_map), cut from an image that has the
    /// same size and layout as the sheet. Fails if the size differs.
    ///
    /// This also applies to tiles that are already in use, such as those of a loaded map.
    pub fn set_normal_map(&self, normals: &Image) -> Result<()> {
        self.set_sheet_map(MapKind::Normals, normals)
    }

    /// Gives every tile an [emission map](super::Tile::set_emission_map), cut from an image that
    /// has the same size and layout as the sheet. Fails if the size differs.
    ///
    /// This also applies to tiles that are already in use. A tile whose part of the image is all
    /// black or transparent is given no map, unless it had one, so it is no dearer to draw.
    pub fn set_emission_map(&self, emission: &Image) -> Result<()> {
        self.set_sheet_map(MapKind::Emission, emission)
    }

    /// The number of tiles in the set.
    pub fn tile_count(&self) -> u32 {
        self.0.source.count()
    }

    #[cfg(feature = "loading")]
    pub(crate) fn source(&self) -> &Source {
        &self.0.source
    }

    /// Whether a clone of this tileset, or a tile from it, exists.
    #[cfg(feature = "loading")]
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// Replaces pictures in this form of the tileset alone.
    #[cfg(feature = "loading")]
    pub(crate) fn redraw(&self, pictures: Vec<(u32, Image)>) {
        for (index, image) in pictures {
            self.0.edits.replace(self.identity().number(), index, image);
        }
    }

    /// Whether two tilesets have equal animations, offsets and sizing.
    #[cfg(feature = "loading")]
    pub(crate) fn places_like(&self, other: &Self) -> bool {
        let own = &self.0;
        let other = &other.0;
        (&own.animations, own.offset, own.sizing) == (&other.animations, other.offset, other.sizing)
    }

    pub(crate) fn identity(&self) -> &Identity {
        &self.0.identity
    }

    pub(crate) fn downgrade(&self) -> WeakTileset {
        WeakTileset(Arc::downgrade(&self.0))
    }

    #[cfg(feature = "tiled-core")]
    pub(crate) fn offset(&self) -> nalgebra_glm::DVec2 {
        self.0.offset.cast()
    }

    /// A counter that grows with each write to any of the tiles.
    pub(crate) fn revision(&self) -> u64 {
        self.0.edits.revision()
    }

    /// A number that changes with each write to one tile.
    pub(crate) fn revision_of(&self, index: u32) -> u64 {
        self.0.edits.revision_of(index)
    }

    pub(crate) fn contains(&self, index: u32) -> bool {
        self.0.source.image(index).is_some()
    }

    /// A tile's size in pixels. The tile must exist.
    pub(crate) fn size_of(&self, index: u32) -> UVec2 {
        self.0.source.size_of(index)
    }

    /// The index of the tile whose top left corner is at a pixel of the sheet, if there is one.
    #[cfg(feature = "ldtk")]
    pub(crate) fn index_at(&self, corner: [i64; 2]) -> Option<u32> {
        let Source::Sheet { tile_size, margin, spacing, grid, .. } = &self.0.source else {
            return None;
        };
        let place = |axis: usize| {
            let from_first = u32::try_from(corner[axis]).ok()?.checked_sub(*margin)?;
            let pitch = tile_size[axis].saturating_add(*spacing);
            Some(from_first / pitch).filter(|place| from_first % pitch == 0 && *place < grid[axis])
        };
        Some(place(1)? * grid.x + place(0)?)
    }

    pub(crate) fn with_sizing(self, sizing: Sizing) -> Self {
        self.changed(|set| set.sizing = sizing)
    }

    pub(crate) fn new(source: Source) -> Self {
        let uniform_span = match &source {
            Source::Sheet { tile_size, .. } => Some(tile_size.max().into()),
            Source::Collection { .. } => None,
        };
        Self(Arc::new(Contents {
            identity: new_identity(),
            lineage: Lineage::new(),
            source,
            edits: Edits::default(),
            animations: FxHashMap::default(),
            offset: IVec2::zeros(),
            sizing: Sizing::default(),
            uniform_span,
        }))
    }

    pub(super) fn check_index(&self, index: u32) -> Result<()> {
        if self.contains(index) {
            return Ok(());
        }
        let cause = format!("there is no tile {index} in a tileset of {} tiles", self.tile_count());
        Err(Error::new(ErrorKind::Argument, cause))
    }

    pub(super) fn changed(self, change: impl FnOnce(&mut Contents)) -> Self {
        let mut contents = Contents {
            identity: new_identity(),
            lineage: Lineage::new(),
            ..Arc::unwrap_or_clone(self.0)
        };
        change(&mut contents);
        Self(Arc::new(contents))
    }
}

/// Tilesets have their own counter, since a [`TileKey`](super::TileKey) has only 30 bits for the
/// tileset's number.
fn new_identity() -> Identity {
    static COUNTER: AtomicU64 = AtomicU64::new(1);
    Identity::counted_by(&COUNTER)
}

impl WeakTileset {
    pub fn upgrade(&self) -> Option<Tileset> {
        self.0.upgrade().map(Tileset)
    }
}

impl Contents {
    /// A tile's picture, with any edits. The index must be in the set.
    pub fn picture(&self, index: u32) -> Picture {
        self.edits.image(index).map_or_else(|| self.source.picture(index), Picture::whole)
    }
}

impl PartialEq for Tileset {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Tileset {}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tileset({} tiles)", self.tile_count())
    }
}

/// What the [forms](super::lineage) of one tileset share.
pub(super) struct Lineage {
    pub number: u64,
    /// All forms of the tileset. The list is empty until a second form is made.
    pub forms: Mutex<Vec<WeakTileset>>,
}

impl Lineage {
    pub fn new() -> Arc<Self> {
        Arc::new(Self { number: unique_number(), forms: Mutex::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::testing::plain_image;

    #[test]
    fn the_margin_counts_at_the_top_and_left_only() {
        let set = Tileset::spaced_sheet(plain_image([2 + 8 + 1 + 8, 2 + 8 + 1 + 7]), [8, 8], 2, 1)
            .unwrap();
        assert_eq!(set.tile_count(), 2);
        assert_eq!(set.0.picture(1).corner, UVec2::new(11, 2));
    }

    #[test]
    fn bad_requests_name_their_cause() {
        let cause = |error: Error| error.to_string();
        let sheet = |size| Tileset::sheet(plain_image([32, 16]), size);
        assert!(cause(sheet([0, 16]).unwrap_err()).contains("tile size"));
        assert!(cause(sheet([64, 16]).unwrap_err()).contains("no room"));
        let set = sheet([16, 16]).unwrap();
        let rects = [([0, 0], [32, 16]), ([30, 0], [3, 3])];
        assert!(
            cause(Tileset::from_rects(plain_image([32, 16]), rects).unwrap_err())
                .starts_with("tile 1: ")
        );
        assert!(cause(set.tile(2).unwrap_err()).contains("no tile 2"));
        assert!(cause(set.tile_at([2, 0]).unwrap_err()).contains("column 2"));
        assert!(cause(set.with_animation(0, [(7, 0.1)]).unwrap_err()).contains("no tile 7"));
    }

    #[test]
    fn changing_a_set_leaves_earlier_tiles_alone() {
        let set = Tileset::collection([plain_image([4, 4])]);
        let before = set.tile(0).unwrap();
        assert_ne!(before, set.with_offset([1, 0]).tile(0).unwrap());
        assert_eq!(before.tileset().0.offset, IVec2::zeros());
    }
}
