//! A template is one way of showing a tile: the positions and texels of its quad's four corners.
//!
//! Flips, offsets, stretching and trimming are all worked out here, once. Animating a tile rewrites
//! its template and leaves the vertices that name it alone.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use super::Trim;
use super::atlas::{Atlas, Entry, Region};
use crate::art::{MapKind, MapKinds, Picture, Tile, Timeline};
use crate::base::Rect;
use crate::base::math::{self, Affine};

/// One texel of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub position: [f32; 2],
    /// The position in the atlas page: x in the low 16 bits, and y in the high 16.
    pub texel: u32,
    /// From the lowest bit: 12 bits for the page, 6 for the number of columns of pages that the
    /// picture is spread over, and 14 for a *note*.
    ///
    /// The first two corners' notes are the low and the high bits of the id of the frame's
    /// [`Places`], or 0 if it has none. The last corner's note is how far the quad extends below
    /// its lowest visible pixel.
    pub page: u32,
}

impl Corner {
    const COLUMNS_AT: u32 = 12;
    const NOTE_AT: u32 = 18;
    const NOTE_BITS: u32 = u32::BITS - Self::NOTE_AT;

    /// A corner whose texel is `pixel` of the picture in `region`.
    fn new(position: [f32; 2], region: Region, pixel: [u32; 2]) -> Self {
        let columns = region.page_grid().map_or(0, |[columns, _]| columns);
        Self {
            position,
            texel: (region.corner[0] + pixel[0]) | (region.corner[1] + pixel[1]) << 16,
            page: region.page | columns << Self::COLUMNS_AT,
        }
    }

    fn add_note(&mut self, note: u32) {
        self.page |= note.min(u32::MAX >> Self::NOTE_AT) << Self::NOTE_AT;
    }
}

pub(crate) type Corners = [Corner; 4];

/// Where a frame's normal map, emission map and mip levels are in the atlas. A frame that has any
/// of them takes one more id in the table, to hold these four texels.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Places {
    /// Indexed by [`MapKind`]. The position is the map's offset in texels from the frame's own
    /// picture. The note is the map's page plus 1, or 0 if there is no such map. The texel, page
    /// and columns locate the map's mip sheet.
    maps: [Corner; MapKind::COUNT],
    /// The same fields for the frame's own picture.
    art: Corner,
    /// The first texel of that picture before any trimming, with its size as the position.
    whole: Corner,
}

/// A frame of a tile, with all that goes with it in the atlas.
pub(super) struct PackedFrame {
    entry: Entry,
    maps: MapKinds,
    /// `None` if the frame has neither maps nor mip levels.
    places: Option<Places>,
}

impl PackedFrame {
    /// Finds or packs the frame's picture, its maps and their mip sheets.
    pub fn new(tile: &Tile, frame: u32, has_mips: bool, atlas: &mut Atlas, draw: u64) -> Self {
        let tileset = tile.tileset();
        let entry = atlas.entry(tileset.identity(), frame, draw, || tile.picture(frame));
        let own = entry.region;
        let mut place_of = |index, picture: &dyn Fn() -> Picture| {
            let region = atlas.entry(tileset.identity(), index, draw, picture).region;
            let sheet = if has_mips {
                atlas.sheet(tileset.identity(), index, draw, picture)
            } else {
                region
            };
            let offset = [0, 1].map(|axis| region.corner[axis] as f32 - own.corner[axis] as f32);
            let mut place = Corner::new(offset, sheet, [0; 2]);
            place.add_note(region.page + 1);
            place
        };
        let mut maps = MapKinds::NONE;
        let mut places = Places::default();
        for kind in MapKind::ALL.into_iter().filter(|&kind| tileset.has_map(frame, kind)) {
            places.maps[kind as usize] = place_of(kind.key(frame), &|| tileset.map(frame, kind));
            maps |= kind.into();
        }
        if has_mips {
            places.art = place_of(frame, &|| tile.picture(frame));
            places.whole = Corner::new(own.size.map(|side| side as f32), own, [0; 2]);
        }
        Self { entry, maps, places: (has_mips || !maps.is_empty()).then_some(places) }
    }
}

/// What a layer needs to know of a template, over all of its frames.
#[derive(Clone, Debug)]
pub(crate) struct QuadTemplate {
    pub bounds: Rect,
    /// The bounding box without the transparent border, even if the quad is not trimmed. Shadows
    /// start from this box.
    pub paint: Rect,
    /// Whether every texel of the quad is opaque.
    pub is_opaque: bool,
    /// Whether the quad is opaque, and every frame fills `bounds`.
    pub is_solid: bool,
    /// The maps that any frame has.
    pub maps: MapKinds,
    /// The ids of the frames' [`Places`], which must be freed with the template.
    pub(super) map_ids: Vec<u32>,
    pub(super) frames: Frames,
}

#[derive(Clone, Debug)]
pub(super) enum Frames {
    Still(Corners),
    Animated(Timeline<Corners>),
}

impl QuadTemplate {
    /// Packs all of a tile's frames. `place` maps a frame's pixels to the layer. `add_places` puts
    /// a frame's [`Places`] in the table, and returns their id.
    pub(super) fn new(
        tile: &Tile,
        place: impl Fn(u32) -> Affine,
        trim: Trim,
        atlas: &mut Atlas,
        draw: u64,
        mut add_places: impl FnMut(&Corners) -> u32,
    ) -> Self {
        let mut bounds: Option<Rect> = None;
        let mut paint = Rect::EMPTY;
        let mut is_opaque = true;
        let mut maps = MapKinds::NONE;
        let mut map_ids = Vec::new();
        let mut is_one_box = tile.turns() == 0;
        let mut corners_of = |&frame: &u32| {
            let packed = PackedFrame::new(tile, frame, trim.has_mips(), atlas, draw);
            let entry = packed.entry;
            let region = entry.region;
            let painted = entry.coverage.bounds;
            let drawn = painted
                .grown(DVec2::repeat(trim.fringe().into()))
                .intersection(&tile.rect_of(frame));
            let placement = place(frame);
            let mut corners = drawn.corners().map(|pixel| {
                let position = math::to_f32(placement.apply(pixel));
                Corner::new(position, region, [pixel.x as u32, pixel.y as u32])
            });

            maps |= packed.maps;
            if let Some(places) = packed.places {
                let id = add_places(&bytemuck::cast(places));
                corners[0].add_note(id % (1 << Corner::NOTE_BITS));
                corners[1].add_note(id >> Corner::NOTE_BITS);
                map_ids.push(id);
            }

            let own = Rect::bounding(corners.map(|corner| math::to_f64(corner.position)));
            let own_paint =
                if trim == trim.untrimmed() { painted.through(&placement) } else { own };
            corners[3].add_note((own.max.y - own_paint.max.y).round() as u32);
            paint = paint.union(&own_paint);
            is_opaque &= entry.coverage.is_opaque && drawn == painted;
            is_one_box &= bounds.is_none_or(|others| others == own);
            bounds = Some(bounds.map_or(own, |others| others.union(&own)));
            corners
        };
        let frames = match tile.animation() {
            Some(frames) => Frames::Animated(frames.map(corners_of)),
            None => Frames::Still(corners_of(&tile.index())),
        };
        Self {
            bounds: bounds.unwrap_or_default(),
            paint,
            is_opaque,
            is_solid: is_opaque && is_one_box,
            maps,
            map_ids,
            frames,
        }
    }

    pub fn is_animated(&self) -> bool {
        matches!(self.frames, Frames::Animated(_))
    }

    pub fn corners_at(&self, time: f64) -> &Corners {
        match &self.frames {
            Frames::Still(corners) => corners,
            Frames::Animated(frames) => frames.looped(time),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::{Image, Tileset};

    #[test]
    fn transparent_borders_are_trimmed_less_a_fringe_for_the_linear_filter() {
        let pixels = (0..64).flat_map(|at| if at == 3 * 8 + 4 { [255; 4] } else { [0; 4] });
        let dot = Image::from_rgba([8, 8], pixels.collect::<Vec<_>>()).unwrap();
        let tile = Tileset::collection([dot]).tile(0).unwrap();
        let trimmed = |trim| {
            let template = QuadTemplate::new(
                &tile,
                |frame| tile.in_box(frame),
                trim,
                &mut Atlas::default(),
                0,
                |_| unreachable!("the tile has no maps"),
            );
            (template.bounds, template.is_opaque)
        };
        assert_eq!(trimmed(Trim::All), (Rect::new([4.0, 3.0], [5.0, 4.0]), true));
        assert_eq!(trimmed(Trim::LeaveFringe), (Rect::new([3.0, 2.0], [6.0, 5.0]), false));
    }
}
