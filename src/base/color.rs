use bytemuck::{Pod, Zeroable};

/// An sRGB colour with straight (not premultiplied) alpha.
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
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Reads `RGB`, `RRGGBB` or `AARRGGBB`, with or without a `#`.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub(crate) fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        let [a, r, g, b] = value.to_be_bytes();
        match digits.len() {
            3 => Some(Self::rgb(g * 17, (b >> 4) * 17, (b & 15) * 17)),
            6 => Some(Self::rgb(r, g, b)),
            8 => Some(Self::rgba(r, g, b, a)),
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

    /// The form that shaders take. An opacity that is not a number counts as 0.
    #[inline]
    pub(crate) fn premultiplied(self, opacity: f64) -> [f32; 4] {
        let opacity = if opacity > 0.0 { opacity.min(1.0) as f32 } else { 0.0 };
        let [r, g, b, a] = self.bytes().map(|channel| f32::from(channel) / 255.0);
        [r, g, b, 1.0].map(|channel| channel * a * opacity)
    }
}
