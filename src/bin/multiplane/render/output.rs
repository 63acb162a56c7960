//! A PNG file that is written row by row, and appears whole or not at all.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::Path;

use multiplane::glm::UVec2;
use png::{BitDepth, ColorType, Compression, Encoder};

use crate::Failure;

/// `rows` writes all the pixels, top row first.
pub fn write_png(
    path: &Path,
    size: UVec2,
    rows: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let write = || -> Result<(), Failure> {
        // A pipe or a device must not be replaced.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return encode(&OpenOptions::new().write(true).open(path)?, size, rows);
        }
        // Nor must a link: write to what it leads to.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        // A file with no name goes with the process, even if that is killed during the long part.
        let mut nameless = tempfile::tempfile_in(folder)?;
        encode(&nameless, size, rows)?;
        nameless.rewind()?;
        let mut draft =
            tempfile::Builder::new().suffix(".part").make_in(folder, |draft| File::create_new(draft))?;
        io::copy(&mut nameless, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(&path).map(drop).map_err(|failure| failure.error)?)
    };
    write().map_err(|cause| match cause.is::<multiplane::Error>() {
        true => cause,
        false => format!("{}: cannot write the file: {cause}", path.display()).into(),
    })
}

fn encode(
    file: &File,
    size: UVec2,
    rows: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut encoder = Encoder::new(file, size.x, size.y);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(if size.product() > 1 << 24 { Compression::Fast } else { Compression::Balanced });
    let mut png = encoder.write_header()?;
    let mut stream = png.stream_writer_with_size(1 << 20)?;
    rows(&mut stream)?;
    stream.finish()?;
    Ok(png.finish()?)
}
