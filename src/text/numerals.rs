//! Numbers change too often to be kept as words, so they are put together from pairs of symbols.

use super::glyph::Shaped;

const SYMBOLS: &[u8; 14] = b"0123456789 +-.";
const NONE: usize = SYMBOLS.len();

/// The glyph of each symbol before each other, and last before none. It is missing where the font does more
/// to the pair than kern it.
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
        let alone = letters.map(|it| <[_; 1]>::try_from(shape(&it.to_string())).ok());
        for (first, row) in pairs.0.iter_mut().enumerate() {
            row[NONE] = alone[first].map(|[glyph]| glyph);
            for (second, pair) in row[..NONE].iter_mut().enumerate() {
                if let [one, other] = shape(&format!("{}{}", letters[first], letters[second]))[..] {
                    *pair = (alone[second] == Some([Shaped { byte: 0, ..other }])).then_some(one);
                }
            }
        }
        // Some fonts group thousands, or set what is between digits in a way of its own.
        let holds = ["0123456789", "1-2.3+4 5", "1...2"]
            .iter()
            .all(|word| pairs.shape(word).is_none_or(|glyphs| glyphs.eq(shape(word))));
        if holds { pairs } else { Box::new(Self([[None; NONE + 1]; NONE])) }
    }

    /// The glyphs of a [number](Self::is_number), if it has them all.
    #[inline]
    pub fn shape(&self, number: &str) -> Option<impl Iterator<Item = Shaped>> {
        let glyph = move |at| self.glyph(number.as_bytes(), at);
        let glyphs = (0..number.len())
            .map(move |at| Shaped { byte: at as u32, ..glyph(at).unwrap_or_default() });
        (0..number.len()).all(|at| glyph(at).is_some()).then_some(glyphs)
    }

    #[inline(always)]
    fn glyph(&self, number: &[u8], at: usize) -> &Option<Shaped> {
        &self.0[index_of(number[at])][number.get(at + 1).map_or(NONE, |&next| index_of(next))]
    }
}

/// Its place in [`SYMBOLS`], spelled out to spare a search.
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
