//! The box at the bottom of the screen.

use std::path::PathBuf;

use multiplane::shapes::{ItemId, Panel, Shape, ShapesLayer};
use multiplane::text::{Font, Label};
use multiplane::{Color, Image, Layer, LayerId, Rect, Result, Scene, Tileset, ViewAnchor};

use crate::INK;

/// Each with the words to pick out.
const LINES: [(&str, &str); 3] = [
    (
        "Sailors come here from every shore, and I greet each one as at home: \
         Καλημέρα! Добро пожаловать! أهلاً وسهلاً! ようこそ！ \
         The crossing is seven coins in any tongue.",
        "seven coins",
    ),
    ("雲の上の島へようこそ。渡し舟は夜明けに出ます。灯りと上着を忘れないでください。", "夜明け"),
    (
        "تغادر العبّارة عند الفجر، وثمن الرحلة 7 قطع نقدية. لا تنسَ أن تحضر معك مصباحًا ومعطفًا، فالبرد شديد فوق الغيوم.",
        "عند الفجر",
    ),
];
const LETTERS_A_SECOND: f64 = 45.0;
const GOLD: Color = Color::rgb(255, 208, 96);

/// Where Debian, Windows and macOS keep fonts that have those scripts.
const SYSTEM_FONTS: [&str; 5] = [
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "C:/Windows/Fonts/segoeui.ttf",
    "C:/Windows/Fonts/msgothic.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
];

pub struct Speech {
    layer: LayerId<ShapesLayer>,
    text: ItemId<Label>,
    arrow: ItemId<Shape>,
    line: usize,
    /// How many letters have been typed.
    typed: f64,
}

impl Speech {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        let mut layer = ShapesLayer::new().with_view_anchor(ViewAnchor::new(Some(0.5), Some(1.0)));
        let frame = Tileset::collection([frame()?]).tile(0)?;
        layer.add(Panel::new(frame.clone(), [5; 4], Rect::new([-170.0, -66.0], [170.0, -8.0])));
        let name = Label::new("Ferrywoman").with_position([-150.0, -75.0]).with_color(GOLD);
        let Rect { min, max } = name.bounds();
        layer.add(Panel::new(
            frame,
            [5; 4],
            Rect::new([min.x - 8.0, min.y - 2.0], [max.x + 7.0, max.y + 5.0]),
        ));
        layer.add(name);

        let text = Label::new("")
            .with_font(&font()?)
            .with_size(9.0)
            .with_wrap(312.0)
            .with_line_spacing(1.15);
        let text = layer.add(
            text.with_position([-156.0, -54.0])
                .with_shadow(Color::BLACK)
                .with_shadow_offset([0.4, 0.7]),
        );
        let arrow = layer
            .add(Shape::polygon([[-3.5, 0.0], [0.0, 1.5], [3.5, 0.0], [0.0, 5.0]]).with_fill(GOLD));
        Ok(Self { layer: scene.add(layer), text, arrow, line: 0, typed: 0.0 })
    }

    pub fn update(&mut self, scene: &mut Scene, dt: f64, goes_on: bool) {
        if goes_on {
            self.line = (self.line + 1) % LINES.len();
            self.typed = 0.0;
        }
        let (line, stress) = LINES[self.line];
        let (bob, layer) = ((scene.time() * 5.0).sin(), &mut scene[self.layer]);
        if self.typed == 0.0 {
            layer[self.text].set_text(line);
            layer[self.text].set_spans(line.find(stress).map(|at| (at..at + stress.len(), GOLD)));
        }
        self.typed += LETTERS_A_SECOND * dt;
        layer[self.text].set_shown(self.typed as usize);
        layer[self.arrow].set_visible(self.typed as usize >= line.chars().count());
        layer[self.arrow].set_position([158.0, -21.0 + bob]);
    }
}

fn font() -> Result<Font> {
    let mut paths: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    if paths.is_empty() {
        paths.extend(SYSTEM_FONTS.map(PathBuf::from).into_iter().filter(|path| path.exists()));
    }
    let fonts = paths.iter().map(Font::open).collect::<Result<Vec<_>>>()?;
    Ok(fonts.into_iter().reduce(|all, next| all.with_fallback(&next)).unwrap_or_default())
}

/// Its top left quarter is mirrored to make the rest.
fn frame() -> Result<Image> {
    const QUARTER: [&[u8; 6]; 6] =
        [b"  ####", b" #oooo", b"#oo+++", b"#o+###", b"#o+#..", b"#o+#.."];
    Image::from_fn([11, 11], |x, y| match QUARTER[y.min(10 - y) as usize][x.min(10 - x) as usize] {
        b'#' => INK,
        b'o' => Color::rgb(246, 226, 176),
        b'+' => Color::rgb(186, 134, 84),
        b'.' => Color::rgb(48, 46, 84),
        _ => Color::TRANSPARENT,
    })
}
