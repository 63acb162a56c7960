//! Glyphs whose pictures hold each pixel's distance from their edge.
//!
//! A value of a half is on the edge, and higher ones are inside. A multi-channel field has three distances, whose median
//! keeps corners sharp. A field is turned into coverage on the CPU, at the size that it has on the screen, so from
//! there on it is drawn as an outline font is.

use nalgebra_glm::Vec2;

use super::bitmap::BitmapGlyph;
use super::coverage::Scaler;
use super::glyph::{GlyphPicture, Raster};

/// A pixel is the mean of up to so many samples a side, where the field is drawn smaller than it is.
const MAX_SAMPLES: f32 = 8.0;
/// So many pixels are enough to tell a distance field by.
const MEASURED_PIXELS: usize = 1 << 14;

/// `size` is the field's pixels to the em, and `range` the distance from a value of 0 to one of 255.
pub(super) fn draw(
    glyph: &BitmapGlyph,
    size: f32,
    range: f32,
    phase: u32,
    raster: &Raster,
) -> Option<GlyphPicture> {
    let scaler = Scaler::new(raster, phase, 0.0);
    let extent: Vec2 = glyph.picture.as_ref()?.size.cast();
    let frame = scaler.frame_of_rect(glyph.corner / size, extent / size)?;
    let scale = scaler.em.x / size;
    let samples = scale.recip().ceil().clamp(1.0, MAX_SAMPLES);
    // How much of a sample's coverage the whole range stands for. Under 1, what is far outside would be a haze.
    let contrast = (range * scale * samples).max(1.0);
    // A little more hides the rounding of the field to bytes, which would leave faint paint beside a sharp edge.
    let contrast = contrast / (1.0 - contrast / 250.0).max(0.8);
    let coverage = |pixel: Vec2| {
        let point = scaler.to_ems(pixel) * size - glyph.corner;
        [(0.5 + contrast * (value_at(glyph, point) / 255.0 - 0.5)).clamp(0.0, 1.0)]
    };
    let fill: Vec<_> = frame
        .supersample(samples as u32, coverage)
        .map(|[share]| (255.0 * share + 0.5) as u8)
        .collect();
    scaler.finish(frame, &fill, |grower| grower.add_edge_of(&fill))
}

/// The range of the fields that some glyphs hold, or `None` if they are painted. Several exporters do not say.
///
/// A distance rises at one rate wherever it is not clamped. Paint has steps, and a blur is steeper in its middle.
pub(super) fn measure_range(glyphs: &[BitmapGlyph]) -> Option<f32> {
    let pixels = glyphs.iter().flat_map(|glyph| {
        let [width, height] =
            glyph.picture.as_ref().map_or([0; 2], |picture| picture.size.cast::<i32>().into());
        (1..height).flat_map(move |y| (1..width).map(move |x| (glyph, x, y)))
    });
    let (mut slopes, mut steepest, mut crossings) = (Vec::new(), 0.0f32, 0);
    for (glyph, x, y) in pixels.take(MEASURED_PIXELS) {
        let [a, b, c, d] = square_around(glyph, x - 1, y - 1).map(median);
        let slope = (b + d - a - c).hypot(c + d - a - b) / 2.0;
        let (least, most) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        steepest = steepest.max(slope);
        crossings += usize::from(least < 127.5 && most > 127.5);
        slopes.extend((least > 0.0 && most < 255.0).then_some(slope));
    }
    slopes.sort_unstable_by(f32::total_cmp);
    let usual = *slopes.get(slopes.len() / 2)?;
    let even = slopes.iter().filter(|slope| (*slope - usual).abs() <= 0.15 * usual).count();
    let is_field =
        crossings >= 16 && even >= crossings && 2 * even > slopes.len() && steepest < 2.0 * usual;
    is_field.then(|| 255.0 / usual)
}

/// The field at a point of its picture, from 0 to 255. Each channel is interpolated before their median is taken.
fn value_at(glyph: &BitmapGlyph, point: Vec2) -> f32 {
    let [x, y] = [point.x - 0.5, point.y - 0.5];
    let [a, b, c, d] = square_around(glyph, x.floor() as i32, y.floor() as i32);
    let mix = |from: f32, to: f32, at: f32| from + (to - from) * (at - at.floor());
    median([0, 1, 2].map(|at| mix(mix(a[at], b[at], x), mix(c[at], d[at], x), y)))
}

/// A pixel, the one to its right, and the two below those.
fn square_around(glyph: &BitmapGlyph, x: i32, y: i32) -> [[f32; 3]; 4] {
    [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[across, down]| {
        glyph.distances_at(x.saturating_add(across), y.saturating_add(down)).map(f32::from)
    })
}

fn median([a, b, c]: [f32; 3]) -> f32 {
    a.min(b).max(a.max(b).min(c))
}
