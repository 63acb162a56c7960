//! Reads a JSON file, within limits on its size.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::base::{Error, ErrorKind, FileKind, Result};
use crate::loading::Files;

/// Parsed structs are larger than their text, so this limit and the next bound the memory that a
/// small file can demand.
const MAX_OBJECTS: usize = 1 << 22;
const MAX_VALUES: usize = 1 << 25;

/// Reads and parses a file. `kind` describes the expected file in errors, such as
/// `"an LDtk level"`.
pub(super) fn read<T: DeserializeOwned>(
    path: &Path,
    kind: &str,
    files: &mut Files<'_>,
) -> Result<T> {
    let bytes = files.read(path)?;
    parse(&bytes, kind).map_err(|(error, line)| error.in_file(path, line))
}

/// Parses JSON. An error comes with its line number, if that is known.
pub(super) fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    kind: &str,
) -> Result<T, (Error, Option<usize>)> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if !text.trim_start().starts_with('{') {
        return Err((is_not(kind, bytes), None));
    }
    let count = |wanted: u8| text.bytes().filter(|byte| *byte == wanted).count();
    if count(b'{') > MAX_OBJECTS || count(b',') > MAX_VALUES {
        let cause = "the file is past the limit of 4 M objects or 32 M values";
        return Err((Error::new(ErrorKind::TooLarge, cause), None));
    }
    serde_json::from_str(&text).map_err(|cause| {
        (
            Error::new(ErrorKind::Malformed, format_args!("invalid JSON for {kind}: {cause}")),
            Some(cause.line()),
        )
    })
}

fn is_not(kind: &str, bytes: &[u8]) -> Error {
    let otherwise = if bytes.is_empty() { "empty" } else { "not a JSON object" };
    let found = FileKind::of(bytes).map_or(otherwise.into(), |found| found.to_string());
    Error::new(ErrorKind::Malformed, format_args!("not {kind}: it is {found}"))
}
