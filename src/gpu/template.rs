//! A template is one way of showing a tile: the positions and texels of its quad's four corners.
//!
//! Flips, offsets, stretching and trimming are all worked out here, once. Animating a tile rewrites
//! its template and leaves the vertices that name it alone.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use super::Trim;
use super::atlas::{Atlas, Region};
use crate::art::{MapKind, MapKinds, Tile, Timeline};
use crate::base::Rect;
use crate::base::math::{self, Affine};

/// One texel of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub position: [f32; 2],
    /// 16 bits of x, then of y.
    pub texel: u32,
    /// 12 bits of page, 6 of the columns of pages that the picture is spread over, and 14 of a *note*.
    ///
    /// The first two corners' notes are the low and the high bits of the id of the frame's [`MapPlace`]s, or 0 if it has
    /// no maps. The last is how far the quad goes on below its paint.
    pub page: u32,
}

impl Corner {
    const COLUMNS_AT: u32 = 12;
    const NOTE_AT: u32 = 18;
    const NOTE_BITS: u32 = u32::BITS - Self::NOTE_AT;

    fn add_note(&mut self, note: u32) {
        self.page |= note.min(u32::MAX >> Self::NOTE_AT) << Self::NOTE_AT;
    }
}

pub(crate) type Corners = [Corner; 4];

/// Where one of a frame's maps is in the atlas. A frame that has any takes one more id in the table, whose texels are
/// these, by [`MapKind`].
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct MapPlace {
    /// In texels, from the frame's own picture.
    offset: [f32; 2],
    /// The map's page plus 1, or 0 if there is no such map.
    page: u32,
    padding: u32,
}

impl MapPlace {
    fn new(map: Region, picture: Region) -> Self {
        let offset = [0, 1].map(|axis| map.corner[axis] as f32 - picture.corner[axis] as f32);
        Self { offset, page: map.page + 1, padding: 0 }
    }
}

/// What a layer needs to know of a template, over all of its frames.
#[derive(Clone, Debug)]
pub(crate) struct QuadTemplate {
    pub bounds: Rect,
    /// What `bounds` would be, had it been trimmed. Shadows start from it.
    pub paint: Rect,
    /// Every texel of its quad is opaque.
    pub is_opaque: bool,
    /// It is opaque, and every frame fills `bounds`.
    pub is_solid: bool,
    /// The maps that any frame has.
    pub maps: MapKinds,
    /// The ids of its frames' [`MapPlace`]s, which are to be freed with it.
    pub(super) map_ids: Vec<u32>,
    pub(super) frames: Frames,
}

#[derive(Clone, Debug)]
pub(super) enum Frames {
    Still(Corners),
    Animated(Timeline<Corners>),
}

impl QuadTemplate {
    /// Packs all of a tile's frames. `place` maps a frame's pixels to the layer. `add_places` puts a frame's
    /// [`MapPlace`]s in the table, and returns their id.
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
            let entry = atlas.entry(tile.tileset().identity(), frame, draw, || tile.picture(frame));
            let (region, painted) = (entry.region, entry.coverage.bounds);
            let drawn = painted
                .grown(DVec2::repeat(trim.fringe().into()))
                .intersection(&tile.rect_of(frame));
            let placement = place(frame);
            let mut corners = drawn.corners().map(|pixel| Corner {
                position: math::to_f32(placement.apply(pixel)),
                texel: (region.corner[0] + pixel.x as u32)
                    | (region.corner[1] + pixel.y as u32) << 16,
                page: region.page
                    | region.page_grid().map_or(0, |[columns, _]| columns << Corner::COLUMNS_AT),
            });

            let mut places = [MapPlace::default(); 4];
            for (kind, map) in pack_maps(tile, frame, atlas, draw) {
                places[kind as usize] = MapPlace::new(map, region);
                maps |= kind.into();
            }
            if places.iter().any(|place| place.page > 0) {
                let id = add_places(&bytemuck::cast(places));
                corners[0].add_note(id % (1 << Corner::NOTE_BITS));
                corners[1].add_note(id >> Corner::NOTE_BITS);
                map_ids.push(id);
            }

            let own = Rect::bounding(corners.map(|corner| math::to_f64(corner.position)));
            let own_paint = if trim == Trim::None { painted.through(&placement) } else { own };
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

/// Finds or packs each map of a tile's frame, as it is iterated.
pub(super) fn pack_maps(
    tile: &Tile,
    frame: u32,
    atlas: &mut Atlas,
    draw: u64,
) -> impl Iterator<Item = (MapKind, Region)> {
    let tileset = tile.tileset();
    MapKind::ALL.into_iter().filter(move |&kind| tileset.has_map(frame, kind)).map(move |kind| {
        let picture = || tileset.map(frame, kind);
        (kind, atlas.entry(tileset.identity(), kind.key(frame), draw, picture).region)
    })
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
