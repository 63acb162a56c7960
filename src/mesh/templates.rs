//! A template is one way of showing a tile: the positions and texels of its quad's four corners.
//!
//! Flips, offsets, stretching and trimming are all worked out here, once. Animating a tile rewrites
//! its template and leaves the vertices that name it alone.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use super::Trim;
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::tileset::atlas::Atlas;
use crate::tileset::{Tile, Timeline};

/// One texel of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub position: [f32; 2],
    /// 16 bits of x, then of y.
    pub texel: u32,
    /// 16 bits of page, then of the columns of pages that the picture is spread over.
    pub page: u32,
}

/// What meshing needs to know of a template, over all of its frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QuadTemplate {
    pub bounds: Rect,
    /// Every texel of its quad is opaque.
    pub opaque: bool,
    /// It is opaque, and every frame fills `bounds`.
    pub solid: bool,
}

/// QuadTemplate 0 is never set: it has no area, and stands for nothing.
#[derive(Default)]
pub(crate) struct TemplateTable {
    /// Whole rows.
    templates: Vec<[Corner; 4]>,
    animated: FxHashMap<u32, Timeline<[Corner; 4]>>,
    changed: Range<usize>,
    is_multi_page: bool,
}

impl QuadTemplate {
    pub const NOTHING: Self = Self { bounds: Rect::EMPTY, opaque: true, solid: false };
}

impl TemplateTable {
    /// Templates to a row of the texture.
    pub const ROW: usize = 256;

    /// `place` maps a frame's pixels to the mesh.
    pub fn set(
        &mut self,
        number: u32,
        tile: &Tile,
        place: impl Fn(u32) -> Affine,
        trim: Trim,
        atlas: &mut Atlas,
    ) -> QuadTemplate {
        let mut template: Option<QuadTemplate> = None;
        let mut corners_of = |frame: u32| {
            let (region, placement) = (atlas.region(tile, frame), place(frame));
            let fringe = DVec2::repeat(trim.fringe().into());
            let drawn = region.painted.grown(fringe).intersection(&tile.picture(frame).rect());
            let corners = drawn.corners().map(|pixel| Corner {
                position: math::to_f32(placement.apply(pixel)),
                texel: (region.corner[0] + pixel.x as u32) | (region.corner[1] + pixel.y as u32) << 16,
                page: region.page | region.pages[0] << 16,
            });
            self.is_multi_page |= region.pages[0] > 0;

            let bounds = Rect::bounding(corners.map(|corner| math::to_f64(corner.position)));
            let opaque = region.opaque && drawn == region.painted;
            let others = template.unwrap_or(QuadTemplate { bounds, opaque, solid: tile.turns() == 0 });
            template = Some(QuadTemplate {
                bounds: others.bounds.union(&bounds),
                opaque: others.opaque && opaque,
                solid: others.solid && opaque && others.bounds == bounds,
            });
            corners
        };
        if let Some(frames) = tile.animation() {
            let frames = frames.map(|&frame| corners_of(frame));
            self.animated.insert(number, frames);
            self.write(number, Default::default());
        } else {
            let corners = corners_of(tile.index());
            self.animated.remove(&number);
            self.write(number, corners);
        }
        template.unwrap_or(QuadTemplate::NOTHING)
    }

    pub fn unset(&mut self, number: u32) -> QuadTemplate {
        self.animated.remove(&number);
        self.write(number, Default::default());
        QuadTemplate::NOTHING
    }

    pub fn clear(&mut self) {
        self.templates.clear();
        self.animated.clear();
        (self.changed, self.is_multi_page) = (0..0, false);
    }

    /// Brings animated templates to a time on the scene's clock.
    pub fn animate(&mut self, time: f64) {
        for (&number, frames) in &self.animated {
            let (shown, due) = (&mut self.templates[number as usize], frames.looped(time));
            if shown != due {
                *shown = *due;
                include(&mut self.changed, number as usize..number as usize + 1);
            }
        }
    }

    pub fn all(&self) -> &[[Corner; 4]] {
        &self.templates
    }

    /// The templates that have changed since the last call.
    pub fn take_changed(&mut self) -> Range<usize> {
        std::mem::take(&mut self.changed)
    }

    /// Whether any picture is spread over several pages of the atlas.
    pub fn is_multi_page(&self) -> bool {
        self.is_multi_page
    }

    fn write(&mut self, number: u32, corners: [Corner; 4]) {
        let (at, length) = (number as usize, self.templates.len());
        if at >= length {
            self.templates.resize((at + 1).next_multiple_of(Self::ROW), Default::default());
        }
        self.templates[at] = corners;
        include(&mut self.changed, at.min(length)..at + 1);
    }
}

fn include(range: &mut Range<usize>, more: Range<usize>) {
    *range =
        if range.start == range.end { more } else { range.start.min(more.start)..range.end.max(more.end) };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Image;
    use crate::base::testing::plain_image;
    use crate::tileset::Tileset;

    #[test]
    fn transparent_borders_are_trimmed_less_a_fringe_for_the_linear_filter() {
        let pixels = (0..64).flat_map(|at| if at == 3 * 8 + 4 { [255; 4] } else { [0; 4] });
        let dot = Image::from_rgba([8, 8], pixels.collect::<Vec<_>>()).unwrap();
        let tile = Tileset::collection([dot]).tile(0).unwrap();
        let template = |trim| {
            TemplateTable::default().set(1, &tile, |frame| tile.in_box(frame), trim, &mut Atlas::default())
        };
        assert_eq!(
            (template(Trim::All).bounds, template(Trim::All).opaque),
            (Rect::new([4.0, 3.0], [5.0, 4.0]), true)
        );
        assert_eq!(
            (template(Trim::LeaveFringe).bounds, template(Trim::LeaveFringe).opaque),
            (Rect::new([3.0, 2.0], [6.0, 5.0]), false)
        );
    }

    #[test]
    fn animation_rewrites_one_look_and_only_when_the_frame_changes() {
        let set = Tileset::sheet(plain_image([16, 8]), [8, 8]).unwrap();
        let tile = set.with_animation(0, [(0, 1.0), (1, 1.0)]).unwrap().tile(0).unwrap();
        let mut table = TemplateTable::default();
        table.set(5, &tile, |frame| tile.in_box(frame), Trim::All, &mut Atlas::default());
        let changes = [0.0, 0.5, 1.5].map(|time| {
            table.animate(time);
            table.take_changed()
        });
        assert_eq!(changes, [0..6, 0..0, 5..6]);
    }
}
