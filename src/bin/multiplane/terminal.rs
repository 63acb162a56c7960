//! Prints warnings and errors. They quote names from files, which may contain any character.

use std::fmt::Display;

/// Replaces control characters with spaces, so that the text is safe for a terminal or a title bar.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

pub fn warn(warning: impl Display) {
    eprintln!("warning: {}", printable(warning));
}

pub fn report(error: impl Display) {
    eprintln!("error: {}", printable(error));
}
