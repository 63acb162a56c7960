use std::fmt;
use std::str::FromStr;

use bytemuck::{Pod, Zeroable};

use super::{Error, ErrorKind, Result};

/// An sRGB colour with straight (not premultiplied) alpha.
///
/// A colour converts to and from arrays and tuples of bytes, and arrays of `f32` from 0 to 1. It
/// parses from and prints as CSS hexadecimal notation.
///
/// ```
/// use multiplane::Color;
///
/// let gold = Color::hex(0xffcc00);
/// assert_eq!("#fc0".parse(), Ok(gold));
/// assert_eq!(Color::from([1.0, 0.8, 0.0]), gold);
/// assert_eq!(gold.with_alpha(128).to_string(), "#ffcc0080");
/// assert_eq!(gold.lerp(Color::WHITE, 0.5), Color::rgb(255, 230, 128));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent and 255 opaque.
    pub a: u8,
}

impl Color {
    /// Opaque white. As a tint, white leaves colours unchanged.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Fully transparent black.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// Creates an opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// Creates a colour with straight alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Creates an opaque colour from a number such as `0xffcc00`. The top eight bits are ignored.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// Returns the colour with its alpha replaced.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Interpolates from this colour, where `share` is 0, to `other`, where it is 1. `share` is
    /// clamped to that range.
    ///
    /// As in CSS, the interpolation uses premultiplied alpha, so a fade to
    /// [`TRANSPARENT`](Self::TRANSPARENT) does not darken.
    #[must_use]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        let mix = |from: u8, to: u8, share: f64| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8
        };
        let weight = f64::from(other.a) * share;
        let total = f64::from(self.a) * (1.0 - share) + weight;
        let color_share = if total > 0.0 { weight / total } else { share };
        Self {
            r: mix(self.r, other.r, color_share),
            g: mix(self.g, other.g, color_share),
            b: mix(self.b, other.b, color_share),
            a: mix(self.a, other.a, share),
        }
    }

    /// Parses a colour as Tiled and LDtk write it: `RGB`, `RRGGBB` or `AARRGGBB`, with or without
    /// `#`.
    #[cfg(any(feature = "tiled-core", feature = "ldtk"))]
    pub(crate) fn from_editor_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let color = Self::from_css_digits(digits)?;
        match digits.len() {
            4 => None,
            8 => Some(Self::rgba(color.g, color.b, color.a, color.r)),
            _ => Some(color),
        }
    }

    fn from_css_digits(digits: &str) -> Option<Self> {
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        let doubled = |value: u32| [12, 8, 4, 0].map(|shift| (value >> shift & 15) as u8 * 17);
        match digits.len() {
            3 => Some(doubled(value << 4 | 15).into()),
            4 => Some(doubled(value).into()),
            6 => Some(Self::hex(value)),
            8 => Some(value.to_be_bytes().into()),
            _ => None,
        }
    }

    pub(crate) const fn bytes(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    #[inline(always)]
    pub(crate) fn premultiplied_bytes(self) -> [u8; 4] {
        if self.a == 255 {
            return self.bytes();
        }
        let scale = |channel: u8| ((u16::from(channel) * u16::from(self.a) + 127) / 255) as u8;
        [scale(self.r), scale(self.g), scale(self.b), self.a]
    }

    /// The colour times an opacity, as the premultiplied floats that shaders take. NaN counts as 0.
    #[inline]
    pub(crate) fn premultiplied(self, opacity: f64) -> [f32; 4] {
        let opacity = if opacity > 0.0 { opacity.min(1.0) as f32 } else { 0.0 };
        let [r, g, b, a] = self.bytes().map(|channel| f32::from(channel) / 255.0);
        [r, g, b, 1.0].map(|channel| channel * a * opacity)
    }
}

/// Reads `RGB`, `RGBA`, `RRGGBB` or `RRGGBBAA` in hexadecimal, with or without a `#`.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_css_digits(text.strip_prefix('#').unwrap_or(text)).ok_or_else(|| {
            let cause = format_args!("\"{text}\" is not a colour such as #RRGGBB or #RRGGBBAA");
            Error::new(ErrorKind::Argument, cause)
        })
    }
}

/// Writes `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let channels = if self.a == 255 { 3 } else { 4 };
        f.write_str("#")?;
        self.bytes()[..channels].iter().try_for_each(|channel| write!(f, "{channel:02x}"))
    }
}

macro_rules! conversions {
    ($($from:ty => $to:ty: |$value:pat_param| $converted:expr;)*) => {$(
        impl From<$from> for $to {
            #[inline]
            fn from($value: $from) -> Self {
                $converted
            }
        }
    )*};
}

conversions! {
    [u8; 3] => Color: |[r, g, b]| Self::rgb(r, g, b);
    [u8; 4] => Color: |[r, g, b, a]| Self::rgba(r, g, b, a);
    (u8, u8, u8) => Color: |(r, g, b)| Self::rgb(r, g, b);
    (u8, u8, u8, u8) => Color: |(r, g, b, a)| Self::rgba(r, g, b, a);
    [f32; 3] => Color: |[r, g, b]| [r, g, b, 1.0].into();
    [f32; 4] => Color: |channels| channels.map(|channel| (channel * 255.0).round() as u8).into();
    Color => [u8; 4]: |color| color.bytes();
    Color => (u8, u8, u8, u8): |color| color.bytes().into();
    Color => [f32; 4]: |color| color.bytes().map(|channel| f32::from(channel) / 255.0);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_floats_give_a_colour_back() {
        for level in 0..=255 {
            let color = Color::rgba(level, 255 - level, 7, level.rotate_left(3));
            assert_eq!(color.to_string().parse(), Ok(color));
            assert_eq!(Color::from(<[f32; 4]>::from(color)), color);
        }
        assert_eq!("1234".parse(), Ok(Color::rgba(0x11, 0x22, 0x33, 0x44)));
        assert_eq!(Color::from([-1.0, 2.0, f32::NAN]), Color::rgb(0, 255, 0));
        for wrong in ["", "#", "#12", "+12345", "red", "#1234567", "é12"] {
            assert!(wrong.parse::<Color>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_fade_to_transparent_keeps_its_colour() {
        let red = Color::rgb(255, 0, 0);
        assert_eq!(red.lerp(Color::TRANSPARENT, 0.5), red.with_alpha(128));
        let ends = [-1.0, f64::NAN, 1.0, 9.0].map(|share| red.lerp(Color::TRANSPARENT, share));
        assert_eq!(ends, [red, red, Color::TRANSPARENT, Color::TRANSPARENT]);
    }
}
