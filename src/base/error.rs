use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The error type of this crate: what went wrong and, if a file is at fault, where.
///
/// An error prints as `FILE:LINE: CAUSE`, without the parts that do not apply. If a file could not
/// be read or written, the error's [`source`](std::error::Error::source) is the [`io::Error`].
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
    source: Option<IoSource>,
}

/// Wraps an `io::Error`, which is neither `Clone` nor `Eq`. The error is never modified, so it is
/// safe to unwind past.
#[derive(Clone)]
struct IoSource(Arc<AssertUnwindSafe<io::Error>>);

impl PartialEq for IoSource {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for IoSource {}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// A file's content is damaged or invalid.
    Malformed,
    /// A file uses a format or a feature that this crate does not support.
    Unsupported,
    /// A size or a count is past one of the documented limits.
    TooLarge,
    /// An argument is invalid or out of range.
    Argument,
    /// OpenGL is missing, too old, or refused a request.
    Graphics,
    /// There is no display to open a window on.
    NoDisplay,
    /// One of the game's own shaders does not compile. The rest of the scene has been drawn.
    Shader,
}

impl Error {
    /// The limit on a cause's length in characters, since a cause may quote anything from a file.
    const MAX_CAUSE: usize = 600;

    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        let cause = printable(&cause.to_string(), Self::MAX_CAUSE);
        Self(Box::new(Details { kind, file: None, line: None, cause, source: None }))
    }

    /// Creates an error that keeps every line of its cause, however long.
    pub(crate) fn in_full(kind: ErrorKind, cause: &str) -> Self {
        let lines: Vec<_> = cause.lines().map(|line| printable(line, usize::MAX)).collect();
        let cause = lines.join("\n");
        Self(Box::new(Details { kind, file: None, line: None, cause, source: None }))
    }

    /// Wraps an I/O error. `failure` is the start of the message, such as "cannot read the file".
    pub(crate) fn from_io(failure: &str, source: io::Error) -> Self {
        let mut error = Self::from(source);
        error.0.cause = printable(&format!("{failure}: {}", error.0.cause), Self::MAX_CAUSE);
        error
    }

    pub(crate) fn unreadable(file: &Path, source: io::Error) -> Self {
        Self::from_io("cannot read the file", source).in_file(file, None)
    }

    /// Names the file at fault, unless the error already names one, which is nearer to the fault.
    pub(crate) fn in_file(mut self, file: &Path, line: Option<usize>) -> Self {
        if self.0.file.is_none() {
            self.0.file = Some(file.to_owned());
            self.0.line = line;
        }
        self
    }

    #[cfg(feature = "loading")]
    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    #[cfg(feature = "loading")]
    pub(crate) fn with_remark(mut self, remark: impl fmt::Display) -> Self {
        self.0.cause = format!("{} {remark}", self.0.cause);
        self
    }

    /// The broad cause of the error, for matching on.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, if any. That may be a tileset or an image rather than the map that uses
    /// it.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line of the [file](Self::file) at fault, counted from 1, if it is known.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

/// Lets a game use `?` on its own file operations.
impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let kind = match source.kind() {
            io::ErrorKind::FileTooLarge => ErrorKind::TooLarge,
            _ => ErrorKind::Io,
        };
        let mut error = Self::new(kind, &source);
        error.0.source = Some(IoSource(Arc::new(AssertUnwindSafe(source))));
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.0.file {
            f.write_str(&printable(&file.to_string_lossy(), Self::MAX_CAUSE))?;
            if let Some(line) = self.0.line {
                write!(f, ":{line}")?;
            }
            f.write_str(": ")?;
        }
        f.write_str(&self.0.cause)
    }
}

/// Prints the message and the kind, since `Debug` is what `fn main() -> Result<()>` shows.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({:?})", self.0.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| &source.0.0 as _)
    }
}

/// Shortens a long text by cutting out its middle, and replaces control characters with spaces so
/// that they do not reach the user's terminal.
fn printable(text: &str, longest: usize) -> String {
    let count = text.chars().count();
    let cut = longest / 2..count.saturating_sub(longest / 2);
    let shown = |(at, letter): (usize, char)| {
        if cut.contains(&at) {
            (at == cut.start).then_some('…')
        } else {
            Some(if letter.is_control() { ' ' } else { letter })
        }
    };
    text.chars().enumerate().filter_map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_file_is_blamed() {
        let error = Error::new(ErrorKind::Malformed, "no image")
            .in_file(Path::new("set.tsx"), Some(3))
            .in_file(Path::new("map.tmx"), Some(9));
        assert_eq!(error.to_string(), "set.tsx:3: no image");
    }

    #[test]
    fn an_io_error_converts_and_stays_the_source() {
        let error = Error::from(io::Error::new(io::ErrorKind::NotFound, "no save"));
        assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Io, "no save"));
        assert!(std::error::Error::source(&error).unwrap().is::<io::Error>());
    }

    #[test]
    fn long_causes_keep_their_ends() {
        let cause = format!("start\x1b{} end", "x".repeat(10_000));
        let text = Error::new(ErrorKind::Malformed, cause).to_string();
        assert!(text.starts_with("start x") && text.ends_with("x end"));
        assert_eq!(text.chars().count(), 601);
    }
}
