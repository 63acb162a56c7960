//! A PNG file that is written row by row, and appears whole or not at all.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};

use multiplane::glm::UVec2;
use png::{BitDepth, ColorType, Compression, Encoder};
use same_file::Handle;

use crate::Failure;
use crate::file::{AtomicFile, check_png_name, check_replaces_only_png};

pub struct Output<'a> {
    path: &'a Path,
    /// `None` for standard output.
    file: Option<AtomicFile>,
}

impl<'a> Output<'a> {
    /// Fails if the folder cannot be written to, or if the path names a file that is not a PNG.
    /// Nothing appears at the path until the picture is complete.
    pub fn new(path: &'a Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            if stdout().is_terminal() {
                return Err("standard output is a terminal, which cannot show a PNG".into());
            }
            return Ok(Self { path: Path::new("standard output"), file: None });
        }
        let file = check_png_name(path)
            .and_then(|()| check_replaces_only_png(path))
            .and_then(|()| AtomicFile::new(path))
            .map_err(|cause| unwritable(path, cause))?;
        Ok(Self { path, file: Some(file) })
    }

    /// Refuses an output that is one of `inputs`, under any name.
    pub fn check_is_not_among(&self, inputs: &[PathBuf]) -> Result<(), Failure> {
        let Some(output) = self.file.as_ref().and_then(|_| identify(self.path)) else {
            return Ok(());
        };
        if let Some(input) = inputs.iter().find(|input| identify(input).as_ref() == Some(&output)) {
            let input = input.display();
            let cause = format!(
                "the output would overwrite {input}, which is the map or a file that it uses"
            );
            return Err(format!("{}: {cause}", self.path.display()).into());
        }
        Ok(())
    }

    /// `rows` writes all the pixels, top row first.
    pub fn write_png(
        self,
        size: UVec2,
        rows: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let written = match self.file {
            Some(file) => file.write(|out| encode(out, size, rows)),
            None => encode(&mut stdout().lock(), size, rows),
        };
        written.map_err(|cause| {
            if cause.is::<multiplane::Error>() { cause } else { unwritable(self.path, cause) }
        })
    }
}

fn unwritable(path: &Path, cause: impl Display) -> Failure {
    format!("{}: cannot write the file: {cause}", path.display()).into()
}

/// Identifies a regular file. Anything else is skipped: opening a pipe would block, and a pipe is
/// never an input.
fn identify(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

fn encode(
    out: &mut dyn Write,
    size: UVec2,
    rows: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut encoder = Encoder::new(out, size.x, size.y);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(if size.product() > 1 << 24 {
        Compression::Fast
    } else {
        Compression::Balanced
    });
    let mut png = encoder.write_header()?;
    let mut stream = png.stream_writer_with_size(1 << 20)?;
    rows(&mut stream)?;
    stream.finish()?;
    Ok(png.finish()?)
}
