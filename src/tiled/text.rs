//! Makes labels of text objects.

use nalgebra_glm::DVec2;

use super::Object;
use super::document::Element;
use crate::base::{Color, ErrorKind, Rect, math};
use crate::loading::Files;
use crate::text::{Align, Font, Label, Style};

/// Tiled's horizontal alignments, each with the text's anchor as a fraction of the box's width.
const ALIGNS: [(&str, (Align, f64)); 4] = [
    ("left", (Align::Left, 0.0)),
    ("center", (Align::Center, 0.5)),
    ("right", (Align::Right, 1.0)),
    ("justify", (Align::Justify, 0.0)),
];

const STYLES: [(&str, Style); 4] = [
    ("bold", Style::BOLD),
    ("italic", Style::ITALIC),
    ("underline", Style::UNDERLINE),
    ("strikeout", Style::STRIKEOUT),
];

/// The fonts that a loader was given.
#[derive(Clone, Copy)]
pub(super) struct Fonts<'a>(pub &'a [Font]);

impl Fonts<'_> {
    /// Makes the label for a text object. `text` is the object's `text` element.
    pub fn label(&self, object: &Object, text: Element<'_>, files: &mut Files<'_>) -> Label {
        let family = text.text("fontfamily").unwrap_or_default();
        let mut flag = |name| files.or_warn(text.flag(name));
        let wraps = flag("wrap") == Some(true);
        let kerns = flag("kerning") != Some(false);
        let styles = STYLES.into_iter().filter(|(name, _)| flag(name) == Some(true));
        let style = styles.fold(Style::NONE, |all, (_, one)| all | one);
        let font = &self.choose(family, style).cloned().unwrap_or_default();
        let size = files.or_warn(text.number("pixelsize")).unwrap_or(16.0);
        let (align, across) = files.or_warn(text.choice("halign", &ALIGNS)).unwrap_or(ALIGNS[0].1);
        let heights = [("top", 0.0), ("center", 0.5), ("bottom", 1.0)];
        let anchor =
            DVec2::new(across, files.or_warn(text.choice("valign", &heights)).unwrap_or(0.0));

        // Tiled starts each line on a whole pixel.
        let face = &font.faces()[0];
        let line_height = face.line_height * size / face.units_per_em;
        let anchored = anchor.component_mul(&object.size);
        let mut label = Label::new("")
            .with_font(font)
            .with_size(size)
            .with_line_spacing(line_height.round() / line_height)
            .with_wrap(wraps.then_some(object.size.x))
            .with_align(align)
            .with_anchor(anchor)
            .with_style(style)
            .with_color(files.or_warn(text.color("color")).unwrap_or(Color::BLACK))
            .with_position(object.position + math::rotation(object.rotation) * anchored)
            .with_z(-(math::rotation(object.rotation) * anchored).y)
            .with_rotation(object.rotation)
            .with_visible(object.visible);
        label.set_frame_and_kerning(Some(Rect::new(-anchored, object.size - anchored)), kerns);
        label.set_text(text.content());
        if self.0.is_empty()
            && let Some(letter) = font.first_missing(text.content())
        {
            let cause = format!("the built-in font lacks \"{letter}\", so give the loader a font");
            files.warn(text.error(ErrorKind::Unsupported, cause));
        }
        label
    }

    fn choose(&self, family: &str, style: Style) -> Option<&Font> {
        let first = self.0.first()?.family();
        self.0.iter().min_by_key(|font| {
            let face = &font.faces()[0];
            let names =
                [(&face.family, family), (&face.superfamily, family), (&face.family, first)];
            let kinship = names
                .iter()
                .position(|(own, wanted)| !own.is_empty() && own.eq_ignore_ascii_case(wanted));
            // Bold and italic can be synthesised but not removed, so an unwanted style costs more
            // than a missing one.
            let misfit =
                |has: bool, wanted| u8::from(has != style.contains(wanted)) << u8::from(has);
            kinship.map_or((usize::MAX, 0), |rank| {
                (rank, misfit(face.is_bold, Style::BOLD) + misfit(face.is_italic, Style::ITALIC))
            })
        })
    }
}
