//! Fonts from Debian's packages, which tests/run installs.

use std::path::{Path, PathBuf};

use multiplane::text::Font;

pub fn dejavu_path(name: &str) -> PathBuf {
    Path::new("/usr/share/fonts/truetype/dejavu").join(format!("DejaVu{name}.ttf"))
}

pub fn dejavu() -> Font {
    Font::open(dejavu_path("Sans")).unwrap()
}

/// It has Chinese and Japanese, and no Latin.
pub fn droid() -> Font {
    Font::open("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf").unwrap()
}
