//! TrueType and OpenType: HarfRust reads and shapes them, and zeno fills their outlines.

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Language, ShapeOptions, ShapePlan, ShapePlanKey,
    ShaperFont, Tag,
};
use nalgebra_glm::Vec2;
use zeno::{Command, Mask, Point};

use super::bitmap::BitmapGlyph;
use super::chords::for_each_chord;
use super::coverage::{Frame, Scaler};
use super::glyph::{GlyphPicture, MISSING, Manner, Raster, Shaped, white};
use super::pixel_grid::PixelGrid;
use crate::art::Image;

/// The advance of the box that stands for a missing letter, in ems.
pub(super) const MISSING_ADVANCE: f32 = 0.6;
/// The number of letters and digits that are examined to detect a pixel font. That is all of
/// ASCII's, if the font has them.
const SAMPLED_GLYPHS: usize = 62;
/// A glyph with more path commands than this is not drawn.
const MAX_COMMANDS: usize = 1 << 14;

pub(super) struct OutlineFace {
    pub font: harfrust::Font,
    /// The height of the letter x, in ems.
    x_height: f32,
    /// The face's grid, if it is a pixel font.
    pub grid: Option<PixelGrid>,
}

/// What shaping keeps from word to word.
#[derive(Default)]
pub(super) struct Scratch {
    language: Option<Language>,
    buffer: Buffer,
    /// The cached shaping plans, each with the identifier of its face.
    plans: Vec<(u64, ShapePlan)>,
}

impl Scratch {
    /// `language` is a BCP 47 tag, or empty.
    pub fn for_language(language: &str) -> Self {
        Self { language: Language::new(language), ..Self::default() }
    }
}

impl OutlineFace {
    pub fn new(font: harfrust::Font, x_height: f32) -> Self {
        let mut face = Self { font, x_height, grid: None };
        let mapped = face.font.charmap().unicodes().take(1 << 12);
        let letters =
            mapped.filter(|(code, _)| char::from_u32(*code).is_some_and(char::is_alphanumeric));
        let paths = letters
            .take(SAMPLED_GLYPHS)
            .filter_map(|(_, id)| face.path(id.to_u32(), |x, y| Point::new(x, -y)));
        face.grid = PixelGrid::find(&paths.collect::<Vec<_>>());
        face
    }

    /// Rounds a length in the font's units to the squares of a pixel font. Any other font leaves it
    /// as it is.
    pub fn on_grid(&self, length: f32) -> f32 {
        let square = self.grid.map(|grid| f32::from(self.font.units_per_em()) / grid.size);
        square.map_or(length, |square| (length / square).round() * square)
    }

    pub fn has(&self, letter: char) -> bool {
        self.font.charmap().map_unicode(letter).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// Shapes a run of letters, each with its byte offset in the word, and appends the glyphs in
    /// the letters' order. `number` is the face's identifier.
    pub fn shape(
        &self,
        number: u64,
        letters: impl Iterator<Item = (u32, char)>,
        manner: Manner,
        Scratch { language, buffer, plans }: &mut Scratch,
        out: &mut Vec<Shaped>,
    ) {
        buffer.clear();
        for (byte, letter) in letters {
            buffer.push(letter.into(), byte);
        }
        let direction =
            if manner.is_reversed { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.set_direction(direction);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_language(language.clone());
        buffer.guess_segment_properties();

        let unkerned = [Feature::new(Tag::new(b"kern"), 0, ..)];
        let features = &unkerned[..usize::from(!manner.kerns)];
        let script = buffer.script();
        let language = language.as_ref();
        let key =
            ShapePlanKey::new(&self.font, script, direction).language(language).features(features);
        let known = plans.iter().position(|(face, plan)| *face == number && key.matches(plan));
        let plan = known.unwrap_or_else(|| {
            plans.push((number, ShapePlan::new(&self.font, direction, script, language, features)));
            plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&plans[plan].1)).features(features);
        if harfrust::shape(&ShaperFont::new(&self.font), buffer, options).is_err() {
            return;
        }
        let first = out.len();
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let mut glyph = Shaped { id: info.glyph_id, byte: info.cluster, ..Shaped::default() };
            if glyph.id == 0 {
                glyph.id = MISSING;
                glyph.advance = MISSING_ADVANCE * f32::from(self.font.units_per_em());
            } else {
                glyph.advance = place.x_advance as f32;
                glyph.offset = [place.x_offset as f32, -(place.y_offset as f32)];
            }
            out.push(glyph);
        }
        if self.grid.is_some() {
            self.space_on_grid(&mut out[first..]);
        }
        if manner.is_reversed {
            out[first..].reverse();
        }
    }

    /// Puts a pixel font's glyphs, which are given from left to right, a whole number of squares
    /// apart.
    fn space_on_grid(&self, glyphs: &mut [Shaped]) {
        // The shaper may split a pair's kerning between the two, and each half would then be
        // rounded.
        for at in 1..glyphs.len() {
            if glyphs[at].advance > 0.0 {
                let half = std::mem::take(&mut glyphs[at].offset[0]);
                glyphs[at - 1].advance += half;
                glyphs[at].advance -= half;
            }
        }
        for glyph in glyphs {
            glyph.advance = self.on_grid(glyph.advance);
            glyph.offset = glyph.offset.map(|length| self.on_grid(length));
        }
    }

    pub fn draw(&self, id: u32, phase: u32, raster: &Raster) -> Option<GlyphPicture> {
        if let Some(grid) = self.grid.filter(|_| raster.size == Raster::OWN_PIXELS) {
            return self.squares_of(id, grid)?.draw(raster);
        }
        let scaler = Scaler::new(raster, phase, self.x_height);
        let (path, [least, most]) = self.placed_path(id, |point| scaler.to_pixels(point))?;
        let frame = scaler.frame(least, most)?;
        let fill = fill(&path, frame);
        scaler.finish(frame, &fill, |grower| {
            for_each_chord(&path, |from, to| {
                grower.add_chord(Vec2::new(from.x, from.y), Vec2::new(to.x, to.y))
            });
        })
    }

    /// A pixel font's glyph, with a pixel for each square that is mostly inside it.
    fn squares_of(&self, id: u32, grid: PixelGrid) -> Option<BitmapGlyph> {
        if id == MISSING {
            return BitmapGlyph::missing(grid.size.into());
        }
        let shift = grid.shift_for(&self.path(id, |x, y| Point::new(x, -y))?);
        let (path, [least, most]) =
            self.placed_path(id, |point| point * grid.size + Vec2::new(shift.x, shift.y))?;
        let frame = Frame::around(least, most)?;
        let fill = fill(&path, frame);
        let paint = |x: u32, y: u32| {
            white(if fill[(y * frame.size[0] + x) as usize] > 127 { 255 } else { 0 })
        };
        Some(BitmapGlyph::new(Image::from_fn(frame.size, paint).ok()?, frame.corner, 0.0))
    }

    /// A glyph's path and its bounding box. `place` transforms each point, which is in ems with y
    /// down.
    fn placed_path(
        &self,
        id: u32,
        place: impl Fn(Vec2) -> Vec2,
    ) -> Option<(Vec<Command>, [Vec2; 2])> {
        let mut least = Vec2::repeat(f32::MAX);
        let mut most = Vec2::repeat(f32::MIN);
        let path = self.path(id, |x, y| {
            let point = place(Vec2::new(x, -y));
            (least, most) = (least.inf(&point), most.sup(&point));
            Point::new(point.x, point.y)
        })?;
        Some((path, [least, most]))
    }

    /// A glyph's path. `place` transforms each point, which is in ems with y up.
    fn path(&self, id: u32, mut place: impl FnMut(f32, f32) -> Point) -> Option<Vec<Command>> {
        if id == MISSING {
            let frame = [[0.07, 0.0, 0.53, 0.7], [0.46, 0.07, 0.14, 0.63]].map(|[a, b, c, d]| {
                let [first, rest @ ..] = [[a, b], [c, b], [c, d], [a, d]].map(|[x, y]| place(x, y));
                let [second, third, fourth] = rest.map(Command::LineTo);
                [Command::MoveTo(first), second, third, fourth, Command::Close]
            });
            return Some(frame.concat());
        }
        let mut elements = Vec::<PathElement>::new();
        let glyph = self.font.outline_glyphs().get(id.into())?;
        glyph.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut elements).ok()?;
        let em = f32::from(self.font.units_per_em().max(1));
        let mut at = |x: f32, y: f32| place(x / em, y / em);
        let command = |element: &PathElement| match *element {
            PathElement::MoveTo { x, y } => Command::MoveTo(at(x, y)),
            PathElement::LineTo { x, y } => Command::LineTo(at(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => Command::QuadTo(at(cx0, cy0), at(x, y)),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                Command::CurveTo(at(cx0, cy0), at(cx1, cy1), at(x, y))
            }
            PathElement::Close => Command::Close,
        };
        (1..=MAX_COMMANDS).contains(&elements.len()).then(|| elements.iter().map(command).collect())
    }
}

/// How much of each of a frame's pixels a path covers.
fn fill(path: &[Command], Frame { corner, size: [width, height] }: Frame) -> Vec<u8> {
    Mask::new(path).offset([-corner.x, -corner.y]).size(width, height).render().0
}
