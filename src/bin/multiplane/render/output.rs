//! A PNG file that is written row by row, and appears whole or not at all.

use std::io::Write;
use std::path::Path;

use multiplane::glm::UVec2;
use png::{BitDepth, ColorType, Compression, Encoder};

use crate::Failure;
use crate::file::AtomicFile;

/// `rows` writes all the pixels, top row first.
pub fn write_png(
    path: &Path,
    size: UVec2,
    rows: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let write = || AtomicFile::new(path)?.write(|out| encode(out, size, rows));
    write().map_err(|cause| match cause.is::<multiplane::Error>() {
        true => cause,
        false => format!("{}: cannot write the file: {cause}", path.display()).into(),
    })
}

fn encode(
    out: &mut dyn Write,
    size: UVec2,
    rows: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut encoder = Encoder::new(out, size.x, size.y);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(if size.product() > 1 << 24 { Compression::Fast } else { Compression::Balanced });
    let mut png = encoder.write_header()?;
    let mut stream = png.stream_writer_with_size(1 << 20)?;
    rows(&mut stream)?;
    stream.finish()?;
    Ok(png.finish()?)
}
