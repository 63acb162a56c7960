//! Boxes of text at the edges of the window.

use multiplane::glm::DVec2;
use multiplane::shapes::{Shape, ShapesLayer};
use multiplane::text::{Font, Label};
use multiplane::{Color, Rect};

pub const PLAIN: Color = Color::rgba(18, 20, 30, 225);
pub const ALARM: Color = Color::rgb(150, 20, 35);

pub struct Theme {
    /// The built-in font, with the user's fonts as fallbacks.
    pub font: Font,
    /// Screen pixels for each pixel of the font.
    pub unit: f64,
    pub screen: DVec2,
}

impl Theme {
    pub fn label(&self, text: &str) -> Label {
        Label::new(text).with_font(&self.font).with_size(self.font.size() * self.unit)
    }

    /// Adds a box of text. `anchor` is the point of the window that the box is pinned to, as
    /// fractions of the window's size.
    pub fn add_panel(&self, text: &str, anchor: [f64; 2], color: Color, out: &mut ShapesLayer) {
        let margin = 8.0 * self.unit;
        let padding = 4.0 * self.unit;
        let room = self.screen.add_scalar(-2.0 * margin);
        let label =
            (self.label(text).with_wrap(room.x * if anchor[0] == 0.5 { 0.9 } else { 0.48 }))
                .with_anchor(anchor)
                .with_position(room.component_mul(&DVec2::from(anchor)).add_scalar(margin));
        let Rect { min, max } = label.bounds();
        let around = Rect::new(min.add_scalar(-padding), max.add_scalar(padding));
        out.add(Shape::rounded_rect(around, 3.0 * self.unit).with_fill(color));
        out.add(label);
    }
}
