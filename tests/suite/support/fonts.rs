//! Fonts from Debian's packages, which tests/run installs, and labels in them.

use std::path::{Path, PathBuf};

use multiplane::Image;
use multiplane::text::{Font, Label};

use super::art::{layer_of, scene_of};
use super::gpu::Gpu;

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

/// A label in an outline font.
pub fn smooth(text: &str) -> Label {
    Label::new(text).with_font(&dejavu()).with_size(20.0)
}

/// A picture of a label alone.
pub fn shot(gpu: &mut Gpu, label: &Label) -> Image {
    gpu.shot(&scene_of(layer_of(label.clone())), &gpu.camera())
}
