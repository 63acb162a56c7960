//! Says what a file is, for the error when it is not what was wanted.

use image::ImageFormat;

/// By what the file starts with, and at what offset.
const SIGNATURES: [(usize, &[u8], &str); 11] = [
    (
        4,
        b"\xE0\xA5",
        if cfg!(feature = "aseprite") {
            "an Aseprite file"
        } else {
            "an Aseprite file, and that feature is off"
        },
    ),
    (0, b"8BPS", "a Photoshop file"),
    (0, b"gimp xcf", "a GIMP file"),
    (0, b"%PDF", "a PDF file"),
    (0, b"\xABKTX", "a KTX texture"),
    (0, b"PVR\x03", "a PVR texture"),
    (0, b"/* XPM */", "an XPM image"),
    (0, b"PK\x03\x04", "a ZIP archive"),
    (0, b"\x1F\x8B", "compressed with gzip"),
    (0, b"version https://git-lfs", "a Git LFS pointer, whose content has not been fetched"),
    (0, b"return {", "a Lua export"),
];

/// By what a file of XML or JSON has near its start.
const MARKS: [(&str, &str); 7] = [
    ("<svg", "an SVG image"),
    ("<map", "a Tiled map"),
    ("<template", "a Tiled template"),
    ("<tileset", "a Tiled tileset"),
    ("\"LDtk Project JSON\"", "an LDtk file"),
    ("\"frames\"", "a sprite sheet"),
    ("\"layers\"", "a Tiled map"),
];

/// Words that can follow "it is".
pub(crate) fn file_kind(bytes: &[u8]) -> Option<String> {
    let is_at = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(mark));
    if let Some((_, _, kind)) = SIGNATURES.iter().find(|(at, mark, _)| is_at(*at, mark)) {
        return Some((*kind).into());
    }
    if let Ok(format) = image::guess_format(bytes) {
        return Some(format!("an image in the {} format", name_of(format)));
    }
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
    let head = head.trim_start_matches('\u{FEFF}').trim_start();
    let opening = |mark: &str| if mark.starts_with('<') { '<' } else { '{' };
    let found =
        MARKS.iter().find(|(mark, _)| head.starts_with(opening(mark)) && head.contains(mark));
    found.map(|(_, kind)| (*kind).into())
}

fn name_of(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}
