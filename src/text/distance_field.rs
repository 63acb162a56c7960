//! Glyphs whose pictures hold each pixel's distance from their edge.
//!
//! A value of a half is on the edge, and higher values are inside. A multi-channel field has three
//! distances, whose median keeps corners sharp. A field is turned into coverage on the CPU, at the
//! size that it has on the screen, and is then drawn like a glyph of an outline font.

use nalgebra_glm::Vec2;

use super::bitmap::BitmapGlyph;
use super::coverage::Scaler;
use super::glyph::{GlyphPicture, Raster};

/// The most samples per pixel on each axis, when a field is drawn smaller than its own size.
const MAX_SAMPLES: f32 = 8.0;
/// The number of pixels that are examined to detect a distance field.
const MEASURED_PIXELS: usize = 1 << 14;

/// Rasterises a glyph. `size` is the field's pixels per em, and `range` is the distance in its
/// pixels between the values 0 and 255.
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
    // The change in a sample's coverage over the whole range. If this were under 1, pixels far
    // outside the glyph would show as a haze.
    let contrast = (range * scale * samples).max(1.0);
    // A little extra contrast hides the field's rounding to bytes, which would leave faint marks
    // beside a sharp edge.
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

/// Detects whether glyphs are distance fields, since several exporters do not say. Returns the
/// fields' range, or `None` if the glyphs are painted.
///
/// A distance rises at a constant rate wherever it is not clamped. Painted glyphs have steps, and a
/// blur is steeper in its middle.
pub(super) fn measure_range(glyphs: &[BitmapGlyph]) -> Option<f32> {
    let pixels = glyphs.iter().flat_map(|glyph| {
        let [width, height] =
            glyph.picture.as_ref().map_or([0; 2], |picture| picture.size.cast::<i32>().into());
        (1..height).flat_map(move |y| (1..width).map(move |x| (glyph, x, y)))
    });
    let mut slopes = Vec::new();
    let mut steepest = 0.0f32;
    let mut crossings = 0;
    for (glyph, x, y) in pixels.take(MEASURED_PIXELS) {
        let [a, b, c, d] = square_around(glyph, x - 1, y - 1).map(median);
        let slope = (b + d - a - c).hypot(c + d - a - b) / 2.0;
        let least = a.min(b).min(c.min(d));
        let most = a.max(b).max(c.max(d));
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

/// The field at a point of its picture, from 0 to 255. Each channel is interpolated before their
/// median is taken.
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
