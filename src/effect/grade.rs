use crate::art::Image;
use crate::base::{Color, Error, ErrorKind, Result, field_builders};

/// A colour grading [effect](super::Effect::Grade). The fields apply in the order that they are
/// listed, and then the [lookup table](Self::with_table), if there is one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// A colour to multiply each pixel by. Its alpha is ignored. White by default.
    pub tint: Color,
    /// A factor for the red, green and blue channels. 1 by default.
    pub brightness: f64,
    /// A factor for each channel's distance from middle grey. 1 by default.
    pub contrast: f64,
    /// A factor for saturation: 0 gives greyscale, and the default of 1 leaves colours unchanged.
    pub saturation: f64,
    table: Option<Image>,
}

impl Grade {
    /// Creates a grade with neutral settings and no lookup table.
    pub fn new() -> Self {
        Self { tint: Color::WHITE, brightness: 1.0, contrast: 1.0, saturation: 1.0, table: None }
    }

    field_builders! {
        with_tint => tint: Color;
        with_brightness => brightness: f64;
        with_contrast => contrast: f64;
        with_saturation => saturation: f64;
    }

    /// Returns the grade with a colour lookup table (LUT).
    ///
    /// The table is a strip of N squares, each N pixels a side, such as 256x16. Blue increases from
    /// square to square. Within a square, red increases to the right and green downwards. Fails if
    /// the image has another shape, or if N is less than 2.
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

    /// The [lookup table](Self::with_table), if there is one.
    pub fn table(&self) -> Option<&Image> {
        self.table.as_ref()
    }
}

impl Default for Grade {
    fn default() -> Self {
        Self::new()
    }
}
