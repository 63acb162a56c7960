//! Formats a value over a text, in the room that it has, and notes what differs.

use std::fmt::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    None,
    /// Digits at its end have come or gone.
    LastDigits,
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
    let change = change.max(Change::of(&text.as_bytes()[at..]));
    text.truncate(at);
    change
}

impl Change {
    /// That of adding or removing some bytes at the end.
    #[inline]
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [] => Self::None,
            _ if bytes.iter().all(u8::is_ascii_digit) => Self::LastDigits,
            _ => Self::Any,
        }
    }
}

impl Write for Overwriter<'_> {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        let (old, new) = (&self.text.as_bytes()[self.at..], part.as_bytes());
        let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        if same < new.len() {
            self.change = self.change.max(Change::of(&old[same..])).max(Change::of(&new[same..]));
            self.text.truncate(self.at);
            self.text.push_str(part);
        }
        self.at += part.len();
        Ok(())
    }
}
