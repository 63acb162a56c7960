//! The box at the bottom of the screen.

use std::ops::Range;
use std::path::PathBuf;

use multiplane::shapes::{ItemId, Panel, ShapesLayer};
use multiplane::text::{Font, Label, Letter, LetterAt, Style};
use multiplane::{Color, Layer, LayerId, Rect, Result, Scene, ViewAnchor};

use crate::art;

struct Line {
    text: &'static str,
    /// The words to pick out, and how they move.
    stress: &'static str,
    motion: Motion,
}

#[derive(Clone, Copy)]
enum Motion {
    Wave,
    Shake,
    /// All together, so that letters that join stay joined.
    Bob,
}

const LINES: [Line; 3] = [
    Line {
        text: "Sailors come here from every shore, and I greet each one as at home: \
               Καλημέρα! Добро пожаловать! أهلاً وسهلاً! ようこそ！ \
               The crossing costs 7¤ in any tongue at all, but do bring a 🏮.",
        stress: "in any tongue at all",
        motion: Motion::Wave,
    },
    Line {
        text: "雲の上の島へようこそ。渡し舟は夜明けに出ます。🏮と上着を忘れないでください。",
        stress: "夜明け",
        motion: Motion::Shake,
    },
    Line {
        text: "تغادر العبّارة عند الفجر، وثمن الرحلة 7¤. لا تنسَ أن تحضر معك 🏮 ومعطفًا، فالبرد شديد فوق الغيوم.",
        stress: "عند الفجر",
        motion: Motion::Bob,
    },
];
const LETTERS_A_SECOND: f64 = 45.0;
/// So many of the newest letters are still fading in.
const FADING_LETTERS: f64 = 6.0;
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
    prompt: ItemId<Label>,
    line: usize,
    /// The bytes of its stressed words.
    stress: Range<usize>,
    /// How many letters have been typed.
    typed: f64,
}

impl Speech {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        let mut layer = ShapesLayer::new().with_hud(ViewAnchor::BOTTOM);
        let frame = art::frame()?;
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
            .with_font(&font()?.with_icons(art::icons()?))
            .with_size(9.0)
            .with_wrap(312.0)
            .with_line_spacing(1.15);
        let text = layer.add(
            text.with_position([-156.0, -54.0])
                .with_shadow(Color::BLACK)
                .with_shadow_offset([0.4, 0.7]),
        );
        let prompt =
            Label::new(art::SPACE_BAR).with_font(&Font::default().with_icons(art::icons()?));
        let prompt = layer.add(prompt.with_anchor([0.5, 0.5]).with_position([150.0, -20.0]));
        Ok(Self { layer: scene.add(layer), text, prompt, line: 0, stress: 0..0, typed: 0.0 })
    }

    pub fn update(&mut self, scene: &mut Scene, dt: f64, goes_on: bool) {
        if goes_on {
            self.line = (self.line + 1) % LINES.len();
            self.typed = 0.0;
        }
        let (line, time) = (&LINES[self.line], scene.time());
        let layer = &mut scene[self.layer];
        let text = &mut layer[self.text];
        if self.typed == 0.0 {
            self.stress = line.text.find(line.stress).map_or(0..0, |at| at..at + line.stress.len());
            text.set_text(line.text);
            text.set_spans([(self.stress.clone(), GOLD)]);
            text.set_style_spans([(self.stress.clone(), Style::BOLD)]);
        }
        self.typed += LETTERS_A_SECOND * dt;
        text.set_letters(|at| self.letter(at, line.motion, time));

        let prompt = &mut layer[self.prompt];
        prompt.set_visible(self.typed as usize >= line.text.chars().count());
        prompt.set_letters(|_| Letter::new().with_offset([0.0, (5.0 * time).sin()]));
    }

    fn letter(&self, at: LetterAt, motion: Motion, time: f64) -> Letter {
        let index = at.index as f64;
        let letter = Letter::new().with_opacity((self.typed - index) / FADING_LETTERS);
        if !self.stress.contains(&at.byte) {
            return letter;
        }
        letter.with_offset(match motion {
            Motion::Wave => [0.0, 1.2 * (6.0 * time - 0.6 * index).sin()],
            Motion::Shake => [47.0, 61.0].map(|rate| 0.5 * (rate * (time + index)).sin()),
            Motion::Bob => [0.0, (5.0 * time).sin()],
        })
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
