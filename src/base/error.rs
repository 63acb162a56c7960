use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong and, where a file is at fault, in which file.
///
/// It prints as `FILE:LINE: CAUSE`, less the parts that do not apply. Where a file could not be read or
/// written, its [`source`](std::error::Error::source) is the [`io::Error`].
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

/// An `io::Error` is neither `Clone` nor `Eq`. It is never changed here, so unwinding past it is safe.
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
    /// A file's content is damaged or makes no sense.
    Malformed,
    /// A file uses something that this crate does not draw.
    Unsupported,
    /// Something is past one of the documented limits.
    TooLarge,
    /// An argument is out of range.
    Argument,
    /// OpenGL is missing, too old, or refused a request.
    Graphics,
    /// There is no display to open a window on.
    NoDisplay,
    /// A game's own shader does not compile. All else has been drawn.
    Shader,
}

impl Error {
    /// Causes quote files, and a file can hold anything.
    const LONGEST_CAUSE: usize = 600;

    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        let cause = printable(&cause.to_string(), Self::LONGEST_CAUSE);
        Self(Box::new(Details { kind, file: None, line: None, cause, source: None }))
    }

    /// Keeps every line of a cause, however long.
    pub(crate) fn in_full(kind: ErrorKind, cause: &str) -> Self {
        let lines: Vec<_> = cause.lines().map(|line| printable(line, usize::MAX)).collect();
        let cause = lines.join("\n");
        Self(Box::new(Details { kind, file: None, line: None, cause, source: None }))
    }

    /// `failure` is the start of the message, such as "cannot read the file".
    pub(crate) fn from_io(failure: &str, source: io::Error) -> Self {
        let mut error = Self::from(source);
        error.0.cause = printable(&format!("{failure}: {}", error.0.cause), Self::LONGEST_CAUSE);
        error
    }

    pub(crate) fn unreadable(file: &Path, source: io::Error) -> Self {
        Self::from_io("cannot read the file", source).in_file(file, None)
    }

    /// Blames a file, unless one nearer to the fault has been blamed already.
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

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, which may be a tileset or an image rather than the map that uses it.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line of that file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

/// Lets a game use `?` on its own reading and writing.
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
            f.write_str(&printable(&file.to_string_lossy(), Self::LONGEST_CAUSE))?;
            if let Some(line) = self.0.line {
                write!(f, ":{line}")?;
            }
            f.write_str(": ")?;
        }
        f.write_str(&self.0.cause)
    }
}

/// Reads as a sentence, since this is what `fn main() -> Result<()>` prints.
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

/// Keeps both ends of a long text, and keeps control characters off the user's terminal.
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
