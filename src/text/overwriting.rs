//! Formats a value over an existing string, reusing its memory, and reports what changed.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Change {
    None,
    /// Digits in this range of bytes were replaced by other digits, and nothing else changed.
    Digits(RangeInclusive<usize>),
    Any,
}

struct Overwriter<'a> {
    text: &'a mut String,
    at: usize,
    change: Change,
}

#[inline]
pub(super) fn overwrite(text: &mut String, new: impl fmt::Display) -> Change {
    let mut writer = Overwriter { text, at: 0, change: Change::None };
    _ = write!(writer, "{new}");
    let Overwriter { at, change, .. } = writer;
    if at == text.len() {
        return change;
    }
    text.truncate(at);
    Change::Any
}

impl Write for Overwriter<'_> {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        let start = self.at;
        let end = self.at + part.len();
        self.at = end;
        let old = &self.text.as_bytes()[start..];
        let new = part.as_bytes();
        if old.starts_with(new) {
            return Ok(());
        }
        let mut differences =
            (start..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
        let change = &mut self.change;
        let are_digits = old.len() >= new.len()
            && differences.all(|(at, (old, new))| {
                let first = if let Change::Digits(bytes) = change { *bytes.start() } else { at };
                *change = Change::Digits(first..=at);
                old.is_ascii_digit() && new.is_ascii_digit()
            });
        if are_digits {
            self.text.replace_range(start..end, part);
        } else {
            // Truncating makes the text end with this part, so every later part is appended here
            // too.
            self.change = Change::Any;
            self.text.truncate(start);
            self.text.push_str(part);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_digits_that_replace_digits_are_less_than_any_change() {
        for (old, [first, second], change) in [
            ("é 12 x", ["é 1", "2 x"], Change::None),
            ("é 12 x", ["é 3", "2 x"], Change::Digits(3..=3)),
            ("é 12 x", ["é 3", "4 x"], Change::Digits(3..=4)),
            ("é 12 x", ["é 3", "4 y"], Change::Any),
            ("é 12 x", ["è 1", "3 x"], Change::Any),
            ("é 12 x", ["é 1", "23 x"], Change::Any),
            ("é 12 x", ["é 1", "3"], Change::Any),
            ("é", ["1", ""], Change::Any),
            ("", ["1", "2"], Change::Any),
        ] {
            let mut text = String::from(old);
            assert_eq!(overwrite(&mut text, format_args!("{first}{second}")), change);
            assert_eq!(text, [first, second].concat());
        }
    }
}
