//! A template is one way of showing a tile: the positions and texels of its quad's four corners.
//!
//! Flips, offsets, stretching and trimming are all worked out here, once. Animating a tile rewrites
//! its template and leaves the vertices that name it alone.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use super::Trim;
use super::atlas::{Atlas, PAGE};
use crate::art::{NORMAL_MAP, Tile, Timeline};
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
    /// The first two corners' notes are how far across and down its normal map is, plus a page's side,
    /// and the third's is that one's page plus 1. The last is how far the quad goes on below its paint.
    pub page: u32,
}

impl Corner {
    const COLUMNS_AT: u32 = 12;
    const NOTE_AT: u32 = 18;

    fn add_note(&mut self, note: u32) {
        self.page |= note.min(u32::MAX >> Self::NOTE_AT) << Self::NOTE_AT;
    }
}

pub(crate) type Corners = [Corner; 4];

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
    pub(super) has_normals: bool,
    pub(super) frames: Frames,
}

#[derive(Clone, Debug)]
pub(super) enum Frames {
    Still(Corners),
    Animated(Timeline<Corners>),
}

impl QuadTemplate {
    /// Packs all of a tile's frames. `place` maps a frame's pixels to the layer.
    pub(super) fn new(
        tile: &Tile,
        place: impl Fn(u32) -> Affine,
        trim: Trim,
        atlas: &mut Atlas,
        draw: u64,
    ) -> Self {
        let mut bounds: Option<Rect> = None;
        let mut paint = Rect::EMPTY;
        let (mut is_opaque, mut has_normals) = (true, false);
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

            if let Some(picture) = tile.normal_map(frame) {
                let normals = atlas
                    .entry(tile.tileset().identity(), frame | NORMAL_MAP, draw, || picture)
                    .region;
                for (axis, corner) in corners[..2].iter_mut().enumerate() {
                    corner.add_note(PAGE + normals.corner[axis] - region.corner[axis]);
                }
                corners[2].add_note(normals.page + 1);
                has_normals = true;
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
            has_normals,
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
            );
            (template.bounds, template.is_opaque)
        };
        assert_eq!(trimmed(Trim::All), (Rect::new([4.0, 3.0], [5.0, 4.0]), true));
        assert_eq!(trimmed(Trim::LeaveFringe), (Rect::new([3.0, 2.0], [6.0, 5.0]), false));
    }
}
