//! Unicode properties of letters. Without the feature `text` there are no tables, and each `char`
//! stands alone.

#[cfg(feature = "text")]
mod tables {
    use harfrust::Script;

    /// Splits a word into grapheme clusters, each a letter with its accents, and gives the byte
    /// where each starts.
    pub fn clusters(word: &str) -> impl Iterator<Item = (usize, &str)> {
        unicode_segmentation::UnicodeSegmentation::grapheme_indices(word, true)
    }

    /// A cluster's script, or `None` for digits and punctuation, which go with any script.
    pub fn script_of(cluster: &str) -> Option<Script> {
        let script = harfrust::unicode::script(cluster.chars().next()?.into());
        (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
    }

    /// The precomposed letter for a letter and an accent, if there is one.
    pub fn compose(letter: char, accent: char) -> Option<char> {
        char::from_u32(harfrust::unicode::compose(letter.into(), accent.into())?)
    }

    /// What a bracket or the like turns into where text runs from right to left.
    pub fn mirror(letter: char) -> Option<char> {
        unicode_bidi_mirroring::get_mirrored(letter)
    }
}

#[cfg(not(feature = "text"))]
mod tables {
    pub fn clusters(word: &str) -> impl Iterator<Item = (usize, &str)> {
        word.match_indices(|_| true)
    }

    pub fn script_of(_: &str) -> Option<u32> {
        None
    }

    pub fn compose(_: char, _: char) -> Option<char> {
        None
    }

    pub fn mirror(_: char) -> Option<char> {
        None
    }
}

pub(super) use tables::{clusters, mirror, script_of};

/// A letter with more accents than this is not composed, and only these decide which face draws it.
pub(super) const MAX_ACCENTS: usize = 7;

/// Composes a cluster's letter with as many of its accents as give a letter that the face `has`.
/// Returns that letter, and the accents that remain.
pub(super) fn composed(cluster: &str, has: impl Fn(char) -> bool) -> Option<(char, &str)> {
    let mut rest = cluster.chars();
    let mut letter = rest.next()?;
    let mut best = (letter, rest.as_str());
    for _ in 0..MAX_ACCENTS {
        let Some(both) = rest.next().and_then(|accent| tables::compose(letter, accent)) else {
            break;
        };
        letter = both;
        if has(letter) {
            best = (letter, rest.as_str());
        }
    }
    Some(best)
}

/// Whether a letter has no glyph of its own, as with joiners, direction marks and soft hyphens.
pub(super) fn is_invisible(letter: char) -> bool {
    matches!(letter,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
