//! Fonts, and the first draw of a TrueType font's glyphs.

use multiplane::Image;
use multiplane::shapes::ShapesLayer;
use multiplane::text::{Font, Label};

use super::{Files, Format, joined, png};
use crate::Result;
use crate::stage::{Stage, TILE, disc_pixel, font_file};
use crate::surface::Surface;
use crate::table::Row;
use crate::timing::{Seconds, median, once};

/// Glyphs to a row of a BMFont's page.
const COLUMNS: u32 = 64;

pub fn rows() -> Vec<Row> {
    let bitmap = Format {
        name: "BMFont",
        unit: "glyph",
        sizes: [95, 7000],
        files: bmfont,
        open: |loader| loader.open_font("font"),
    };
    let outline = Format {
        name: "TrueType",
        unit: "byte",
        sizes: [800_000, 8_000_000],
        files: padded,
        ..bitmap
    };
    let drawing = Row::new("unpack: TrueType", "glyph", [25, 500], first_draw);
    bitmap.rows().into_iter().chain(outline.rows()).chain([drawing]).collect()
}

fn bmfont(count: usize, edit: u8) -> Result<Files> {
    let glyphs = joined(count, "\n", |at| {
        let [x, y] = [at as u32 % COLUMNS, at as u32 / COLUMNS].map(|place| place * TILE);
        let advance = TILE + u32::from(at == 0 && edit == 1);
        let picture = format!("x={x} y={y} width={TILE} height={TILE} xoffset=0 yoffset=0");
        format!("char id={} {picture} xadvance={advance} page=0", at + 32)
    });
    let text = format!("common lineHeight={TILE} base=12\npage id=0 file=\"page.png\"\n{glyphs}\n");
    let page =
        Image::from_fn([COLUMNS * TILE, (count as u32).div_ceil(COLUMNS) * TILE], disc_pixel)?;
    Ok(vec![("font", text.into_bytes()), ("page.png", png(&page)?)])
}

/// A TrueType font, lengthened to stand for one of more glyphs. Opening reads none of those.
fn padded(length: usize, edit: u8) -> Result<Files> {
    let mut bytes = font_file()?;
    bytes.resize(length.max(bytes.len()), edit);
    Ok(vec![("font", bytes)])
}

/// So many different Latin letters, in a font that has just been opened.
fn first_draw(count: usize) -> Result<Seconds> {
    let file = font_file()?;
    let letters: String = ('A'..).filter(|letter| letter.is_alphabetic()).take(count).collect();
    let mut surface = Surface::open()?;
    let Stage { mut scene, camera } = Stage::new();
    let layer = scene.add(ShapesLayer::new());
    let label = scene[layer].add(Label::new(letters).with_size(18.0).with_wrap(900.0));
    median(|_| {
        let font = Font::decode(file.clone())?;
        once(|| {
            scene[layer][label].set_font(&font);
            Ok(surface.renderer.draw(&scene, &camera)?)
        })
    })
}
