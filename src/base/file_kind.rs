//! Detects a file's format from its content, for readers to choose a parser or to word an error.

use std::fmt;
#[cfg(feature = "loading")]
use std::path::Path;

use image::ImageFormat;

/// The format of a file, as detected from its content. It prints as a phrase that can follow "it
/// is", such as "a Tiled map".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// A Tiled map, as XML, JSON or JavaScript.
    TiledMap,
    /// A Tiled tileset.
    TiledTileset,
    /// A Tiled template.
    TiledTemplate,
    /// A Tiled world.
    TiledWorld,
    /// A Tiled project.
    TiledProject,
    /// The object types of a project from before Tiled 1.9.
    TiledObjectTypes,
    /// An LDtk project, or one of its levels.
    Ldtk,
    /// An Aseprite file.
    Aseprite,
    /// The JSON of a packed sprite sheet.
    JsonSheet,
    /// A sprite sheet in the XML of Sparrow, Starling and Kenney's packs.
    XmlAtlas,
    /// A sprite sheet in the `.atlas` format of libGDX and Spine.
    TextAtlas,
    /// A GIF image, which may be animated.
    Gif,
    /// Any other image, with the usual extension of its format. This crate may not be able to
    /// decode that format.
    Image(&'static str),
    /// A format that this crate recognises but does not read, with a description such as "a ZIP
    /// archive".
    Foreign(&'static str),
}

/// Formats that are recognised but not read, each with the bytes that its files start with.
const FOREIGN: [(&[u8], &str); 10] = [
    (b"8BPS", "a Photoshop file"),
    (b"gimp xcf", "a GIMP file"),
    (b"%PDF", "a PDF file"),
    (b"\xABKTX", "a KTX texture"),
    (b"PVR\x03", "a PVR texture"),
    (b"/* XPM */", "an XPM image"),
    (b"PK\x03\x04", "a ZIP archive"),
    (b"\x1F\x8B", "compressed with gzip"),
    (b"version https://git-lfs", "a Git LFS pointer, whose content has not been fetched"),
    (b"return {", "a Lua export"),
];

impl FileKind {
    /// Detects a file's format, or returns `None` if the content matches none.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        let start = &bytes[..bytes.len().min(256)];
        let is_text = !text_of(start).contains('\0');
        // An atlas starts with a file's name, which may look like the signature of an image.
        let as_text = is_text.then(|| Self::of_text(&text_of(bytes))).flatten();
        as_text.or_else(|| Self::by_signature(bytes))
    }

    /// Detects the formats that have a signature in their first bytes.
    pub(crate) fn by_signature(bytes: &[u8]) -> Option<Self> {
        let format = image::guess_format(bytes).ok();
        // An Aseprite file starts with its length, which can look like any signature. A JPEG can
        // have any bytes where Aseprite's first magic number is, so the second one decides.
        let has_mark = |at: usize, mark: &[u8; 2]| bytes.get(at..at + 2) == Some(mark);
        if has_mark(4, b"\xE0\xA5") && (format.is_none() || has_mark(132, b"\xFA\xF1")) {
            return Some(Self::Aseprite);
        }
        let foreign = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start));
        foreign.map(|(_, words)| Self::Foreign(words)).or(format.map(|format| match format {
            ImageFormat::Gif => Self::Gif,
            _ => Self::Image(format.extensions_str().first().unwrap_or(&"unknown")),
        }))
    }

    /// Detects the formats that have a file extension of their own.
    #[cfg(feature = "loading")]
    pub(crate) fn by_name(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "tmx" | "tmj" => Self::TiledMap,
            "world" => Self::TiledWorld,
            "ldtk" | "ldtkl" => Self::Ldtk,
            "aseprite" | "ase" => Self::Aseprite,
            "atlas" => Self::TextAtlas,
            "gif" => Self::Gif,
            _ => return None,
        })
    }

    /// Detects the text formats. A truncated file is judged by the part that is there.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        match json_in(text) {
            Some(json) => of_json(json),
            None if text.trim_start().starts_with('<') => of_xml(text),
            None => is_text_atlas(text).then_some(Self::TextAtlas),
        }
    }
}

/// Finds the JSON in a text. In Tiled's JavaScript format, the JSON is a function's argument and
/// starts on a line of its own.
pub(crate) fn json_in(text: &str) -> Option<&str> {
    if text.trim_start().starts_with(['{', '[']) {
        return Some(text);
    }
    let call = text.trim_end().trim_end_matches(';').strip_suffix(')')?;
    Some(&call[call.find("\n{")? + 1..])
}

fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    #[cfg(any(feature = "tiled-core", feature = "ldtk", feature = "sheets"))]
    return encoding_rs::UTF_8.decode(bytes).0;
    #[cfg(not(any(feature = "tiled-core", feature = "ldtk", feature = "sheets")))]
    String::from_utf8_lossy(bytes)
}

/// Detects an XML format by the name of the root element.
fn of_xml(mut text: &str) -> Option<FileKind> {
    loop {
        text = text.split_once('<')?.1;
        if text.starts_with("!--") {
            text = text.split_once("-->")?.1;
        } else if !text.starts_with(['?', '!']) {
            break;
        }
    }
    Some(match text.split(|letter: char| !letter.is_alphanumeric()).next()? {
        "map" => FileKind::TiledMap,
        "tileset" => FileKind::TiledTileset,
        "template" => FileKind::TiledTemplate,
        "objecttypes" => FileKind::TiledObjectTypes,
        "TextureAtlas" => FileKind::XmlAtlas,
        "svg" => FileKind::Foreign("an SVG image"),
        _ => return None,
    })
}

/// Detects a JSON format by the keys of the outermost object, or of the objects in an outer array.
fn of_json(json: &str) -> Option<FileKind> {
    let is_array = json.trim_start().starts_with('[');
    let members = members_at_depth(json, 1 + usize::from(is_array));
    let value_of = |key| members.iter().find(|member| member.0 == key).map(|member| member.1);
    let has = |key| value_of(key).is_some();
    let says = |kind: &str| value_of("type").is_some_and(|value| value.starts_with(kind));
    Some(match () {
        () if is_array => {
            (has("name") || members.is_empty()).then_some(FileKind::TiledObjectTypes)?
        }
        () if says("\"map\"") => FileKind::TiledMap,
        () if says("\"tileset\"") => FileKind::TiledTileset,
        () if says("\"template\"") => FileKind::TiledTemplate,
        () if says("\"world\"") => FileKind::TiledWorld,
        // Before Tiled 1.0, files had no "type".
        () if has("tilewidth") && has("layers") => FileKind::TiledMap,
        () if has("tilewidth") && (has("image") || has("tiles")) => FileKind::TiledTileset,
        () if has("maps") || has("patterns") => FileKind::TiledWorld,
        () if has("propertyTypes") || has("folders") || has("objectTypesFile") => {
            FileKind::TiledProject
        }
        () if has("__header__") || has("defs") || has("layerInstances") => FileKind::Ldtk,
        () if has("frames") || has("textures") => FileKind::JsonSheet,
        () => return None,
    })
}

/// The first keys at a nesting depth of `wanted`, each with the rest of the text from its value on.
fn members_at_depth(json: &str, wanted: usize) -> Vec<(&str, &str)> {
    const MAX_MEMBERS: usize = 1024;
    let mut members = Vec::new();
    let mut depth = 0_usize;
    let mut bytes = json.bytes().enumerate();
    while let Some((start, byte)) = bytes.next() {
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'"' => {
                let mut is_escaped = false;
                let closing = bytes.find(|&(_, byte)| {
                    let closes = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    closes
                });
                if let Some((end, _)) = closing.filter(|_| depth == wanted)
                    && let Some(value) = json[end + 1..].trim_start().strip_prefix(':')
                    && members.len() < MAX_MEMBERS
                {
                    members.push((&json[start + 1..end], value.trim_start()));
                }
            }
            _ => {}
        }
    }
    members
}

/// Detects a libGDX atlas by a field that only its pages or regions have.
fn is_text_atlas(text: &str) -> bool {
    let mut keys = text.lines().take(64).filter_map(|line| Some(line.split_once(':')?.0.trim()));
    keys.any(|key| matches!(key, "filter" | "bounds" | "xy"))
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TiledMap => "a Tiled map",
            Self::TiledTileset => "a Tiled tileset",
            Self::TiledTemplate => "a Tiled template",
            Self::TiledWorld => "a Tiled world",
            Self::TiledProject => "a Tiled project",
            Self::TiledObjectTypes => "a list of Tiled's object types",
            Self::Ldtk => "an LDtk file",
            Self::Aseprite if cfg!(feature = "aseprite") => "an Aseprite file",
            Self::Aseprite => "an Aseprite file, and that feature is off",
            Self::JsonSheet | Self::XmlAtlas | Self::TextAtlas => "a sprite sheet",
            Self::Gif => "an image in the GIF format",
            Self::Image(format) => {
                return write!(f, "an image in the {} format", format.to_ascii_uppercase());
            }
            Self::Foreign(words) => words,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outermost_names_tell_a_kind() {
        for (text, kind) in [
            (r#"{"frames": {"tilewidth": {}}, "meta": {"layers": []}}"#, Some(FileKind::JsonSheet)),
            (
                r#"{"note": "\"frames\": \\", "layers": [], "tilewidth": 8}"#,
                Some(FileKind::TiledMap),
            ),
            (r#"{"levels": [{"frames": 1}], "defs": {"tilesets": ["#, Some(FileKind::Ldtk)),
            (r#"{"name": "frames", "more": {"type": "map"}}"#, None),
            ("<?xml version='1.0'?><!-- <map> --><TextureAtlas>", Some(FileKind::XmlAtlas)),
            ("<mapping><map/></mapping>", None),
            ("\nBM.png\nsize: 8, 8\nfilter: Linear, Linear\n", Some(FileKind::TextAtlas)),
            ("BM.png\nicon\nbounds:0,0,8,8\n", Some(FileKind::TextAtlas)),
            ("GIF89a", Some(FileKind::Gif)),
            ("", None),
        ] {
            assert_eq!(FileKind::of(text.as_bytes()), kind, "{text}");
        }
    }
}
