//! Aseprite's 19 blend modes, on straight alpha.

use nalgebra_glm::Vec3;

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// A function of the backdrop's and the source's value in each channel, from 0 to 1.
    Separable(fn(f32, f32) -> f32),
    /// A function of the backdrop's and the source's whole colours.
    Whole(fn(Vec3, Vec3) -> Vec3),
}

impl Mode {
    /// The mode with this number in a file. The functions are those of W3C's Compositing and
    /// Blending, except for the last three.
    pub fn from_number(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::Separable(|b, s| b * s),
            2 => Self::Separable(screen),
            3 => Self::Separable(|b, s| hard_light(s, b)),
            4 => Self::Separable(f32::min),
            5 => Self::Separable(f32::max),
            6 => Self::Separable(|b, s| divide(b, 1.0 - s)),
            7 => Self::Separable(|b, s| 1.0 - divide(1.0 - b, s)),
            8 => Self::Separable(hard_light),
            9 => Self::Separable(soft_light),
            10 => Self::Separable(|b, s| (b - s).abs()),
            11 => Self::Separable(|b, s| b + s - 2.0 * b * s),
            12 => Self::Whole(|b, s| with_luminosity(with_saturation(s, b), b)),
            13 => Self::Whole(|b, s| with_luminosity(with_saturation(b, s), b)),
            14 => Self::Whole(|b, s| with_luminosity(s, b)),
            15 => Self::Whole(with_luminosity),
            16 => Self::Separable(|b, s| (b + s).min(1.0)),
            17 => Self::Separable(|b, s| (b - s).max(0.0)),
            18 => Self::Separable(divide),
            _ => return None,
        })
    }

    /// Blends one pixel. Over a translucent backdrop this differs from W3C's formula, because
    /// Aseprite mixes towards the blended colour twice.
    #[inline]
    pub fn blend(self, backdrop: [u8; 4], source: [u8; 4], opacity: u8) -> [u8; 4] {
        let alpha = ((u32::from(source[3]) * u32::from(opacity) + 127) / 255) as u8;
        if alpha == 0 {
            return backdrop;
        } else if backdrop[3] == 0 || (alpha == 255 && matches!(self, Self::Normal)) {
            return [source[0], source[1], source[2], alpha];
        }
        let [b, s] =
            [backdrop, source].map(|[r, g, b, _]| Vec3::new(r.into(), g.into(), b.into()) / 255.0);
        let under = f32::from(backdrop[3]) / 255.0;
        let over = f32::from(alpha) / 255.0;
        let both = over + under - over * under;
        let blended = match self {
            Self::Normal => s,
            Self::Separable(function) => b.zip_map(&s, function),
            Self::Whole(function) => function(b, s),
        };
        let [plain, blended] = [s, blended].map(|color| b.lerp(&color, over / both));
        let color = plain.lerp(&blended, under).lerp(&blended, under * over);
        [color.x, color.y, color.z, both].map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

fn screen(b: f32, s: f32) -> f32 {
    b + s - b * s
}

fn hard_light(b: f32, s: f32) -> f32 {
    if s <= 0.5 { 2.0 * b * s } else { screen(b, 2.0 * s - 1.0) }
}

fn soft_light(b: f32, s: f32) -> f32 {
    let lifted = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    if s <= 0.5 { b - (1.0 - 2.0 * s) * b * (1.0 - b) } else { b + (2.0 * s - 1.0) * (lifted - b) }
}

fn divide(b: f32, s: f32) -> f32 {
    if b == 0.0 { 0.0 } else { (b / s).min(1.0) }
}

fn with_saturation(color: Vec3, of: Vec3) -> Vec3 {
    let range = color.max() - color.min();
    if range > 0.0 {
        color.add_scalar(-color.min()) * ((of.max() - of.min()) / range)
    } else {
        Vec3::zeros()
    }
}

fn with_luminosity(color: Vec3, of: Vec3) -> Vec3 {
    let [own, wanted] = [color, of].map(|rgb| rgb.dot(&Vec3::new(0.3, 0.59, 0.11)));
    let away = color.add_scalar(-own);
    let room = |limit: f32, reach: f32| if reach > limit.max(0.0) { limit / reach } else { 1.0 };
    (away * room(wanted, -away.min()).min(room(1.0 - wanted, away.max()))).add_scalar(wanted)
}
