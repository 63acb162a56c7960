//! Glyphs that are stored as images: either painted by an artist, or [distance
//! fields](super::distance_field).

use nalgebra_glm::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::glyph::{GlyphPicture, MISSING, Manner, Raster, Shaped, white};
use super::unicode::{clusters, composed, is_invisible, mirror};
use crate::art::{Image, Picture};
use crate::base::Color;

/// A face whose glyphs are images. A glyph's id is its letter's code point.
#[derive(Default)]
pub(super) struct BitmapFace {
    pub glyphs: FxHashMap<u32, BitmapGlyph>,
    pub kerning: FxHashMap<[u32; 2], f32>,
    /// If the images are distance fields, the distance in pixels between the values 0 and 255.
    pub field_range: Option<f32>,
}

pub(super) struct BitmapGlyph {
    pub picture: Option<Picture>,
    /// The offset from the pen to the picture's top left, in pixels. This and the advance are whole
    /// numbers, unless the picture is a distance field.
    pub corner: Vec2,
    pub advance: f32,
    pub ink: Ink,
}

/// How a picture's channels show a glyph.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    /// The picture has its own colours and alpha.
    Color,
    /// The picture is opaque, with a light glyph on black.
    OnBlack,
    /// One channel of the picture holds the glyph's coverage.
    Channel(usize),
}

impl Ink {
    pub fn of_sheet(sheet: &Image) -> Self {
        let is_opaque = sheet.rgba().as_chunks().0.iter().all(|[_, _, _, alpha]| *alpha == 255);
        if is_opaque { Self::OnBlack } else { Self::Color }
    }
}

impl BitmapFace {
    pub fn has(&self, letter: char) -> bool {
        self.glyphs.contains_key(&letter.into())
    }

    /// The advance of a space, or half of `size` if the face has no space.
    pub fn space(&self, size: f64) -> f32 {
        self.glyphs.get(&u32::from(' ')).map_or((size as f32 / 2.0).floor(), |space| space.advance)
    }

    /// The letters that the face draws for a text, each with the byte where its cluster starts.
    /// Accents are composed and brackets are mirrored, where the face has glyphs for the results.
    pub fn spell(&self, text: &str, manner: Manner) -> impl Iterator<Item = (usize, char)> {
        let spell_cluster = move |(at, cluster)| {
            let (letter, accents) = composed(cluster, |letter| self.has(letter))?;
            let mirrored = mirror(letter).filter(|&other| manner.is_reversed && self.has(other));
            let letters = [mirrored.unwrap_or(letter)].into_iter().chain(accents.chars());
            Some(letters.map(move |letter| (at, letter)))
        };
        clusters(text).filter_map(spell_cluster).flatten()
    }

    /// Appends a glyph for each visible letter. Each letter comes with its byte offset in the word.
    pub fn shape(
        &self,
        letters: impl Iterator<Item = (u32, char)>,
        size: f64,
        kerns: bool,
        out: &mut Vec<Shaped>,
    ) {
        let first = out.len();
        for (byte, letter) in letters.filter(|(_, letter)| !is_invisible(*letter)) {
            let (id, advance) = match self.glyphs.get(&letter.into()) {
                Some(glyph) => (letter.into(), glyph.advance),
                None if letter.is_whitespace() => (' '.into(), self.space(size)),
                None => (MISSING, missing_size(size).x as f32 + 1.0),
            };
            if kerns && let Some(last) = out[first..].last_mut() {
                last.advance += self.kerning.get(&[last.id, id]).unwrap_or(&0.0);
            }
            out.push(Shaped { id, byte, advance, ..Shaped::default() });
        }
    }

    /// Calls `draw` with the glyph for an id from [`shape`](Self::shape), which may be the box for
    /// a missing letter.
    pub fn with_glyph<T>(
        &self,
        id: u32,
        size: f64,
        draw: impl FnOnce(&BitmapGlyph) -> Option<T>,
    ) -> Option<T> {
        if id == MISSING { draw(&BitmapGlyph::missing(size)?) } else { draw(self.glyphs.get(&id)?) }
    }
}

impl BitmapGlyph {
    pub fn new(image: Image, corner: Vec2, advance: f32) -> Self {
        Self { picture: Some(Picture::whole(image)), corner, advance, ink: Ink::Color }
    }

    /// Draws a painted glyph at its own size, with a raster's style and outline.
    pub fn draw(&self, raster: &Raster) -> Option<GlyphPicture> {
        let own: IVec2 = self.picture.as_ref()?.size.cast();
        let corner = self.corner.map(|at| at as i32);
        let growth = (f64::from(raster.growth) / Raster::STEPS).round() as i32;
        let slant = |y: i32| if raster.is_italic { (-1 - y - corner.y).div_euclid(3) } else { 0 };
        let first = IVec2::new(slant(own.y - 1), 0).add_scalar(-growth - 1);
        let end =
            (own + IVec2::new(slant(0) + i32::from(raster.is_bold), 0)).add_scalar(growth + 1);
        let size = (end - first).map(i32::unsigned_abs);
        if size.max() > Raster::MAX_SIDE {
            return None;
        }
        let paint = |x: u32, y: u32| {
            let y = y as i32 + first.y;
            let x = x as i32 + first.x - slant(y);
            let own = self.at(x, y);
            let smeared = self.at(x - i32::from(raster.is_bold), y);
            if smeared.a > own.a { smeared } else { own }
        };
        let mut image = Image::from_fn(size, paint).ok()?;
        if growth > 0 {
            image = grown(&image, growth as usize)?;
        }
        let is_painted = image.rgba().as_chunks().0.iter().any(|[_, _, _, alpha]| *alpha > 0);
        is_painted.then(|| GlyphPicture { image, corner: corner + first })
    }

    /// The box that stands for a letter that no face has, in a font of some size.
    pub fn missing(size: f64) -> Option<Self> {
        let size = missing_size(size);
        let [right, bottom] = size.map(|side| side as u32 - 1).into();
        let paint = |x, y| white(if x % right == 0 || y % bottom == 0 { 255 } else { 0 });
        let image = Image::from_fn([right + 1, bottom + 1], paint).ok()?;
        Some(Self::new(image, Vec2::new(0.0, -size.y as f32), 0.0))
    }

    /// The colour of one pixel of the glyph. Pixels outside its picture are transparent.
    pub fn at(&self, x: i32, y: i32) -> Color {
        let pixel = self.pixel(x, y);
        match self.ink {
            Ink::Color => bytemuck::cast(pixel),
            Ink::OnBlack => white(pixel[1]),
            Ink::Channel(channel) => white(pixel[channel]),
        }
    }

    /// The three values of a distance field at one pixel. They are equal if the field has one
    /// channel.
    pub fn distances_at(&self, x: i32, y: i32) -> [u8; 3] {
        let pixel @ [red, green, blue, alpha] = self.pixel(x, y);
        match self.ink {
            Ink::Color => [alpha; 3],
            Ink::OnBlack => [red, green, blue],
            Ink::Channel(channel) => [pixel[channel]; 3],
        }
    }

    fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        let has = |picture: &&Picture| (x as u32) < picture.size.x && (y as u32) < picture.size.y;
        self.picture
            .as_ref()
            .filter(has)
            .map_or([0; 4], |picture| picture.row(y as u32)[x as usize])
    }
}

fn missing_size(em: f64) -> IVec2 {
    [0.5, 0.7].map(|share| ((share * em).round() as i32).clamp(3, 1024)).into()
}

/// The silhouette of an image, dilated by `radius` pixels with a square kernel.
fn grown(image: &Image, radius: usize) -> Option<Image> {
    let width = image.size().x as usize;
    let own = image.rgba().as_chunks::<4>().0;
    let mut alphas: Vec<u8> = own.iter().map(|pixel| pixel[3]).collect();
    // The border is wider than the radius, so nothing spreads from one row to the next.
    for stride in [1, width] {
        let mut reach = 0;
        while reach < radius {
            let step = (reach + 1).min(radius - reach);
            let before = alphas.clone();
            let at = |index: usize| before.get(index).copied().unwrap_or(0);
            for (index, alpha) in alphas.iter_mut().enumerate() {
                let around = at(index.wrapping_sub(step * stride)).max(at(index + step * stride));
                *alpha = around.max(*alpha);
            }
            reach += step;
        }
    }
    let paint = |x: u32, y: u32| white(alphas[y as usize * width + x as usize]);
    Image::from_fn(image.size(), paint).ok()
}
