//! BMFonts whose pages hold distance fields.

use multiplane::text::{Font, Label, Style};
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::shot;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

/// The value of a field with a range of 4, so far inside its edge.
fn level(inside: f64) -> u8 {
    (255.0 * (0.5 + inside / 4.0).clamp(0.0, 1.0)).round() as u8
}

/// A page of 32x32 pixels. `paint` is given points from its middle.
fn page(paint: impl Fn(f64, f64) -> Color) -> Image {
    painted([32; 2], |x, y| paint(f64::from(x) - 15.5, f64::from(y) - 15.5))
}

/// A square of 16 pixels, whose sides are in different channels.
fn square() -> Image {
    page(|x, y| {
        let [across, down] = [x, y].map(|at| level(8.0 - at.abs()));
        Color::rgb(across, down, across.min(down))
    })
}

/// Its `A` is all of the page, and its size is the page's.
fn font(page: Image, tag: &str) -> Result<Font> {
    let file = format!(
        "info size=32\ncommon lineHeight=32 base=24\npage id=0 file=a.png\n{tag}\n\
         char id=65 x=0 y=0 width=32 height=32 xoffset=0 yoffset=0 xadvance=32.5"
    );
    Font::from_bmfont(file.as_bytes(), &[page])
}

fn letter(font: &Font, size: f64) -> Label {
    Label::new("A").with_font(font).with_size(size)
}

#[test]
fn a_multi_channel_field_keeps_its_corners_at_any_size() {
    on_both(|gpu| {
        for tag in ["distanceField fieldType=msdf distanceRange=4", ""] {
            let font = font(square(), tag).unwrap();
            assert_eq!((font.size(), letter(&font, 64.0).extent().x), (32.0, 65.0));
            for size in [8, 32, 64, 128] {
                let is_inside = |at: u32| (size / 4..size / 4 * 3).contains(&at);
                let expected = painted([120; 2], |x, y| match is_inside(x) && is_inside(y) {
                    true => Color::WHITE,
                    false => Color::TRANSPARENT,
                });
                let picture = crop(&shot(gpu, &letter(&font, size.into())), [0, 0], [120; 2]);
                assert_close(&picture, &expected, 4, &format!("{tag} at {size}"));
            }
        }
    });
}

#[test]
fn a_single_channel_field_is_read_from_alpha_or_from_grey() {
    let disc = |x: f64, y: f64| level(10.0 - x.hypot(y));
    let in_alpha = page(|x, y| Color::rgba(9, 9, 9, disc(x, y)));
    let in_grey = page(|x, y| Color::rgb(disc(x, y), disc(x, y), disc(x, y)));
    let expected = painted([64; 2], |x, y| {
        let inside = 20.0 - (f64::from(x) - 31.5).hypot(f64::from(y) - 31.5);
        let alpha = level(4.0 * inside);
        Color::rgba(alpha, alpha, alpha, alpha)
    });
    on_both(|gpu| {
        for page in [&in_alpha, &in_grey] {
            for tag in ["distanceField fieldType=sdf distanceRange=4", ""] {
                let picture = shot(gpu, &letter(&font(page.clone(), tag).unwrap(), 64.0));
                assert_close(&crop(&picture, [0, 0], [64; 2]), &expected, 12, tag);
            }
        }
    });
}

#[test]
fn paint_that_is_soft_or_shaded_is_not_taken_for_a_field() {
    let white = |alpha: f64| Color::rgba(255, 255, 255, (255.0 * alpha.clamp(0.0, 1.0)) as u8);
    let antialiased = page(|x, y| white(10.5 - x.hypot(y)));
    let blurred = page(|x, y| white(0.5 + 0.5 * ((10.0 - x.hypot(y)) / 2.0).tanh()));
    let fading = page(|x, y| white(if x.abs() < 10.0 { 0.5 + y / 36.0 } else { 0.0 }));
    let glowing = page(|x, y| white(if x.hypot(y) < 6.0 { 1.0 } else { 0.7 - x.hypot(y) / 22.0 }));
    on_both(|gpu| {
        for page in [&antialiased, &blurred, &fading, &glowing] {
            let picture = shot(gpu, &letter(&font(page.clone(), "").unwrap(), 32.0));
            assert_close(&crop(&picture, [0, 0], [32; 2]), &premultiplied(page), 1, "paint");
        }
    });
}

#[test]
fn a_field_takes_styles_and_an_outline_wider_than_its_range() {
    let label = letter(&font(square(), "").unwrap(), 64.0);
    on_both(|gpu| {
        let outlined = shot(gpu, &label.clone().with_outline(RED).with_outline_width(12.0));
        let row: Vec<_> = [3, 4, 15, 16].map(|x| at(&outlined, x, 32)).into();
        assert_eq!(row, [Color::TRANSPARENT, RED, RED, Color::WHITE]);
        assert_eq!([at(&outlined, 6, 6).a, at(&outlined, 9, 9).a], [0, 255]);
        let mut bounds =
            |style| painted_bounds(&shot(gpu, &label.clone().with_style(style))).unwrap();
        assert_eq!(bounds(Style::BOLD).size().y, 36.0);
        assert_eq!(bounds(Style::ITALIC).max.x, 55.0);
    });
}

#[test]
fn a_field_of_no_known_kind_or_range_is_measured() {
    on_both(|gpu| {
        let expected = shot(gpu, &letter(&font(square(), "").unwrap(), 64.0));
        for tag in
            ["fieldType=other distanceRange=9", "fieldType=msdf distanceRange=0", "fieldType=msdf"]
        {
            let font = font(square(), &format!("distanceField {tag}")).unwrap();
            assert_same(&shot(gpu, &letter(&font, 64.0)), &expected, tag);
        }
    });
}
