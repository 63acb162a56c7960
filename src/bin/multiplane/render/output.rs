//! A PNG file that is written row by row, and appears whole or not at all.

use std::io::Write;
use std::path::{Path, PathBuf};

use multiplane::glm::UVec2;
use png::{BitDepth, ColorType, Compression, Encoder};
use same_file::Handle;

use crate::Failure;
use crate::file::AtomicFile;

/// Refuses an output that is one of `inputs`, under any name.
pub fn check_is_not_an_input(path: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    let Some(output) = identify(path) else { return Ok(()) };
    if let Some(input) = inputs.iter().find(|input| identify(input).as_ref() == Some(&output)) {
        // The map chose this name, so it may hold anything.
        let input = input.display().to_string().replace(char::is_control, " ");
        let cause = format!("the output would overwrite {input}, which is the map or a file that it uses");
        return Err(format!("{}: {cause}", path.display()).into());
    }
    Ok(())
}

/// Only a regular file is opened: a pipe would wait for its other end, and is never read as an input.
fn identify(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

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
