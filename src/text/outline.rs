//! TrueType and OpenType: HarfRust reads and shapes them, and zeno fills their outlines.

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Language, ShapeOptions, ShapePlan, ShapePlanKey,
    ShaperFont, Tag,
};
use nalgebra_glm::Vec2;
use zeno::{Command, Mask, Point};

use super::chords::for_each_chord;
use super::coverage::Scaler;
use super::glyph::{GlyphPicture, MISSING, Manner, Raster, Shaped};

/// In ems.
pub(super) const MISSING_ADVANCE: f32 = 0.6;
/// A glyph of more commands is not drawn.
const MAX_COMMANDS: usize = 1 << 14;

pub(super) struct OutlineFace {
    pub font: harfrust::Font,
    /// In ems.
    x_height: f32,
}

/// What shaping keeps from word to word.
#[derive(Default)]
pub(super) struct Scratch {
    language: Option<Language>,
    buffer: Buffer,
    /// With the number of its face.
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
        Self { font, x_height }
    }

    pub fn has(&self, letter: char) -> bool {
        self.font.charmap().map_unicode(letter).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// Each letter comes with its place in the word. Glyphs are added in the letters' order.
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
        let (script, language) = (buffer.script(), language.as_ref());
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
        if manner.is_reversed {
            buffer.reverse();
        }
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
    }

    pub fn draw(&self, id: u32, phase: u32, raster: &Raster) -> Option<GlyphPicture> {
        let scaler = Scaler::new(raster, phase, self.x_height);
        let (mut least, mut most) = (Vec2::repeat(f32::MAX), Vec2::repeat(f32::MIN));
        let path = self.path(id, |x, y| {
            let point = scaler.to_pixels(Vec2::new(x, -y));
            (least, most) = (least.inf(&point), most.sup(&point));
            Point::new(point.x, point.y)
        })?;
        let frame = scaler.frame(least, most)?;
        let [width, height] = frame.size;
        let mut mask = Mask::new(&path[..]);
        let (fill, _) =
            mask.offset([-frame.corner.x, -frame.corner.y]).size(width, height).render();
        scaler.finish(frame, &fill, |grower| {
            for_each_chord(&path, |from, to| {
                grower.add_chord(Vec2::new(from.x, from.y), Vec2::new(to.x, to.y))
            });
        })
    }

    /// `place` takes a point in ems, with y up.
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
