//! Shapes numbers from a table of pairs of symbols. Numbers change too often for the shaper's cache
//! of words to help.

use super::glyph::Shaped;

const SYMBOLS: &[u8; 14] = b"0123456789 +-.";
const NONE: usize = SYMBOLS.len();

/// The shaped glyph of each symbol when followed by each other symbol, and in the last column when
/// followed by nothing. An entry is `None` if the font does more to the pair than kern it.
pub(super) struct Numerals([[Option<Shaped>; NONE + 1]; NONE]);

impl Numerals {
    #[inline]
    pub fn is_number(word: &str) -> bool {
        word.bytes().all(|byte| index_of(byte) < NONE)
    }

    #[cold]
    pub fn learn(mut shape: impl FnMut(&str) -> Vec<Shaped>) -> Box<Self> {
        let mut pairs = Box::new(Self([[None; NONE + 1]; NONE]));
        let letters = SYMBOLS.map(char::from);
        let alone = letters.map(|letter| <[_; 1]>::try_from(shape(&letter.to_string())).ok());
        for (first, row) in pairs.0.iter_mut().enumerate() {
            row[NONE] = alone[first].map(|[glyph]| glyph);
            for (second, pair) in row[..NONE].iter_mut().enumerate() {
                if let [one, other] = shape(&format!("{}{}", letters[first], letters[second]))[..] {
                    *pair = (alone[second] == Some([Shaped { byte: 0, ..other }])).then_some(one);
                }
            }
        }
        // Some fonts group thousands, or treat punctuation between digits specially. The table is
        // left empty for those.
        let holds = ["0123456789", "1-2.3+4 5", "1...2"].iter().all(|word| {
            let mut glyphs = Vec::new();
            !pairs.shape(word, &mut glyphs, |glyph| glyph) || glyphs == shape(word)
        });
        if holds { pairs } else { Box::new(Self([[None; NONE + 1]; NONE])) }
    }

    /// Appends what `place` makes of each glyph of a [number](Self::is_number), and returns true.
    /// If the table lacks a pair, this appends nothing and returns false.
    #[inline]
    pub fn shape<T>(&self, number: &str, out: &mut Vec<T>, place: impl Fn(Shaped) -> T) -> bool {
        let bytes = number.as_bytes();
        let first = out.len();
        for (at, &byte) in bytes.iter().enumerate() {
            let next = bytes.get(at + 1).map_or(NONE, |&next| index_of(next));
            let Some(glyph) = self.0[index_of(byte)][next] else {
                out.truncate(first);
                return false;
            };
            out.push(place(Shaped { byte: at as u32, ..glyph }));
        }
        true
    }
}

/// A byte's index in [`SYMBOLS`], or [`NONE`]. The match avoids a search.
#[inline(always)]
fn index_of(byte: u8) -> usize {
    match byte {
        b'0'..=b'9' => usize::from(byte - b'0'),
        b' ' => 10,
        b'+' => 11,
        b'-' => 12,
        b'.' => 13,
        _ => NONE,
    }
}
