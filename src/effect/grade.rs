use crate::art::Image;
use crate::base::{Color, Error, ErrorKind, Result, field_builders};

/// Colour grading. Its fields apply in the order that they are listed, and then its table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// Multiplies each colour. White by default, and its alpha is ignored.
    pub tint: Color,
    /// Multiplies each channel. 1 by default.
    pub brightness: f64,
    /// Multiplies the distance from middle grey. 1 by default.
    pub contrast: f64,
    /// 0 is grey, and 1, the default, is as painted.
    pub saturation: f64,
    table: Option<Image>,
}

impl Grade {
    /// One that changes nothing yet.
    pub fn new() -> Self {
        Self { tint: Color::WHITE, brightness: 1.0, contrast: 1.0, saturation: 1.0, table: None }
    }

    field_builders! {
        with_tint => tint: Color;
        with_brightness => brightness: f64;
        with_contrast => contrast: f64;
        with_saturation => saturation: f64;
    }

    /// The same, with a lookup table: a strip of N squares of N pixels a side, such as 256x16. Blue
    /// rises from square to square, red to the right in each, and green downwards.
    pub fn with_table(self, table: Image) -> Result<Self> {
        let [width, height] = table.size().into();
        if height < 2 || width != height * height {
            let cause = format!(
                "a lookup table is a strip of N squares of NxN, such as 256x16, and not {width}x{height}"
            );
            return Err(Error::new(ErrorKind::Argument, cause));
        }
        Ok(Self { table: Some(table), ..self })
    }

    /// Its [lookup table](Self::with_table).
    pub fn table(&self) -> Option<&Image> {
        self.table.as_ref()
    }
}

impl Default for Grade {
    fn default() -> Self {
        Self::new()
    }
}
