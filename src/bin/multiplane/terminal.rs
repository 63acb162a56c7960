//! What the program says. Names come from files and their users, so they may hold anything.

use std::fmt::Display;

/// The same text, with nothing that a terminal or a title bar would act on.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

pub fn warn(warning: impl Display) {
    eprintln!("warning: {}", printable(warning));
}

pub fn report(error: impl Display) {
    eprintln!("error: {}", printable(error));
}
