//! A PNG file that is written strip by strip, and appears whole or not at all.

use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use multiplane::glm::UVec2;
use png::{BitDepth, ColorType, Compression, Encoder, StreamWriter};
use tempfile::NamedTempFile;

use crate::Failure;

pub struct Output {
    png: StreamWriter<'static, File>,
    /// It is deleted if it is dropped. A pipe or a device is written directly, and has none.
    draft: Option<NamedTempFile>,
    path: PathBuf,
}

impl Output {
    pub fn create(path: &Path, size: UVec2) -> Result<Self, Failure> {
        let create = || -> Result<Self, Failure> {
            let is_special = path.metadata().is_ok_and(|found| !found.is_file());
            // Write to what a link leads to, rather than replace the link.
            let path = path.canonicalize().ok().filter(|_| !is_special).unwrap_or_else(|| path.to_owned());
            let new_file = |path: &Path| File::create_new(path);
            let folder = path.parent().unwrap_or(&path);
            let draft = (!is_special)
                .then(|| tempfile::Builder::new().suffix(".part").make_in(folder, new_file))
                .transpose()?;
            let file = draft.as_ref().map_or_else(
                || OpenOptions::new().write(true).open(&path),
                |draft| draft.as_file().try_clone(),
            )?;

            let mut encoder = Encoder::new(file, size.x, size.y);
            encoder.set_color(ColorType::Rgba);
            encoder.set_depth(BitDepth::Eight);
            encoder.set_compression(if size.product() > 1 << 24 {
                Compression::Fast
            } else {
                Compression::Balanced
            });
            Ok(Self { png: encoder.write_header()?.into_stream_writer_with_size(1 << 20)?, draft, path })
        };
        create().map_err(|cause| unwritable(path, cause))
    }

    pub fn write(&mut self, rows: &[u8]) -> Result<(), Failure> {
        self.png.write_all(rows).map_err(|cause| unwritable(&self.path, cause))
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.png.finish().map_err(|cause| unwritable(&self.path, cause))?;
        let Some(draft) = self.draft else { return Ok(()) };
        draft.as_file().sync_all().map_err(|cause| unwritable(&self.path, cause))?;
        draft.persist(&self.path).map(drop).map_err(|failure| unwritable(&self.path, failure.error))
    }
}

fn unwritable(path: &Path, cause: impl Display) -> Failure {
    format!("{}: cannot write the file: {cause}", path.display()).into()
}
