//! Glyphs that an artist has painted.

use nalgebra_glm::IVec2;
use rustc_hash::FxHashMap;

use super::glyph::{GlyphPicture, MISSING, Manner, Raster, Shaped};
use super::unicode::{clusters, composed, is_invisible, mirror};
use crate::art::{Image, Picture};
use crate::base::Color;

/// A glyph's id is its letter.
#[derive(Default)]
pub(super) struct BitmapFace {
    pub glyphs: FxHashMap<u32, BitmapGlyph>,
    pub kerning: FxHashMap<[u32; 2], i32>,
}

pub(super) struct BitmapGlyph {
    pub picture: Option<Picture>,
    /// From the pen to the picture's top left.
    pub corner: IVec2,
    pub advance: i32,
    /// The channel that holds its coverage, unless it has colours of its own.
    pub channel: Option<usize>,
}

/// A sheet with no transparency has light letters on black, and its green is their coverage.
pub(super) fn coverage_channel(sheet: &Image) -> Option<usize> {
    sheet.rgba().as_chunks().0.iter().all(|[_, _, _, alpha]| *alpha == 255).then_some(1)
}

impl BitmapFace {
    pub fn has(&self, letter: char) -> bool {
        self.glyphs.contains_key(&letter.into())
    }

    /// The advance of a space, which is made up if it has none.
    pub fn space(&self, size: f64) -> f32 {
        self.glyphs.get(&u32::from(' ')).map_or(size as i32 / 2, |space| space.advance) as f32
    }

    /// The letters that it draws for a text, each with the byte where its cluster starts. Accents are composed and
    /// brackets are mirrored, as far as it has the letters for that.
    pub fn spell(&self, text: &str, manner: Manner) -> impl Iterator<Item = (usize, char)> {
        let spell_cluster = move |(at, cluster)| {
            let (letter, accents) = composed(cluster, |letter| self.has(letter))?;
            let mirrored = mirror(letter).filter(|&other| manner.is_reversed && self.has(other));
            let letters = [mirrored.unwrap_or(letter)].into_iter().chain(accents.chars());
            Some(letters.map(move |letter| (at, letter)))
        };
        clusters(text).filter_map(spell_cluster).flatten()
    }

    /// Each letter comes with its place in the word.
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
                Some(glyph) => (letter.into(), glyph.advance as f32),
                None if letter.is_whitespace() => (' '.into(), self.space(size)),
                None => (MISSING, missing_size(size).x as f32 + 1.0),
            };
            if kerns && let Some(last) = out[first..].last_mut() {
                last.advance += self.kerning.get(&[last.id, id]).map_or(0.0, |&it| it as f32);
            }
            out.push(Shaped { id, byte, advance, ..Shaped::default() });
        }
    }

    pub fn draw(&self, id: u32, raster: &Raster, size: f64) -> Option<GlyphPicture> {
        let missing = (id == MISSING).then(|| BitmapGlyph::missing(size)).flatten();
        let glyph = missing.as_ref().or_else(|| self.glyphs.get(&id))?;
        let own: IVec2 = glyph.picture.as_ref()?.size.cast();
        let growth = (f64::from(raster.growth) / Raster::STEPS).round() as i32;
        let slant =
            |y: i32| if raster.is_italic { (-1 - y - glyph.corner.y).div_euclid(3) } else { 0 };
        let first = IVec2::new(slant(own.y - 1), 0).add_scalar(-growth - 1);
        let end =
            (own + IVec2::new(slant(0) + i32::from(raster.is_bold), 0)).add_scalar(growth + 1);
        let size = (end - first).map(i32::unsigned_abs);
        if size.max() > Raster::LARGEST {
            return None;
        }
        let paint = |x: u32, y: u32| {
            let y = y as i32 + first.y;
            let x = x as i32 + first.x - slant(y);
            let (own, smeared) = (glyph.at(x, y), glyph.at(x - i32::from(raster.is_bold), y));
            if smeared.a > own.a { smeared } else { own }
        };
        let mut image = Image::from_fn(size, paint).ok()?;
        if growth > 0 {
            image = grown(&image, growth as usize, raster.is_hollow)?;
        }
        let is_painted = image.rgba().as_chunks().0.iter().any(|[_, _, _, alpha]| *alpha > 0);
        is_painted.then(|| GlyphPicture { image, corner: glyph.corner + first })
    }
}

impl BitmapGlyph {
    pub fn new(image: Image, corner: IVec2, advance: i32) -> Self {
        Self { picture: Some(Picture::whole(image)), corner, advance, channel: None }
    }

    fn missing(size: f64) -> Option<Self> {
        let size = missing_size(size);
        let [right, bottom] = size.map(|side| side as u32 - 1).into();
        let paint = |x, y| white(if x % right == 0 || y % bottom == 0 { 255 } else { 0 });
        let image = Image::from_fn([right + 1, bottom + 1], paint).ok()?;
        Some(Self::new(image, IVec2::new(0, -size.y), 0))
    }

    /// All is transparent outside its picture.
    pub fn at(&self, x: i32, y: i32) -> Color {
        let has = |it: &&Picture| (x as u32) < it.size.x && (y as u32) < it.size.y;
        let Some(picture) = self.picture.as_ref().filter(has) else { return Color::TRANSPARENT };
        let pixel = picture.row(y as u32)[x as usize];
        self.channel.map_or(bytemuck::cast(pixel), |channel| white(pixel[channel]))
    }
}

pub(super) fn white(alpha: u8) -> Color {
    Color { a: alpha, ..Color::WHITE }
}

fn missing_size(em: f64) -> IVec2 {
    [0.5, 0.7].map(|share| ((share * em).round() as i32).clamp(3, 1024)).into()
}

/// The silhouette of an image, spread over a square of some radius.
fn grown(image: &Image, radius: usize, is_hollow: bool) -> Option<Image> {
    let (width, own) = (image.size().x as usize, image.rgba().as_chunks::<4>().0);
    let mut alphas: Vec<u8> = own.iter().map(|pixel| pixel[3]).collect();
    // The border is wider than the radius, so nothing spreads from one row to the next.
    for stride in [1, width] {
        let mut reach = 0;
        while reach < radius {
            let (step, before) = ((reach + 1).min(radius - reach), alphas.clone());
            let at = |index: usize| before.get(index).copied().unwrap_or(0);
            for (index, alpha) in alphas.iter_mut().enumerate() {
                let around = at(index.wrapping_sub(step * stride)).max(at(index + step * stride));
                *alpha = around.max(*alpha);
            }
            reach += step;
        }
    }
    let paint = |x: u32, y: u32| {
        let index = y as usize * width + x as usize;
        white(if is_hollow && own[index][3] == 255 { 0 } else { alphas[index] })
    };
    Image::from_fn(image.size(), paint).ok()
}
