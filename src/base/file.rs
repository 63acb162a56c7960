use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const LARGEST_FILE: u64 = 256 << 20;

/// Reads a whole file, refusing what is too large and what might never end, such as a pipe.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    check_file_size(metadata.len())?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    check_file_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub(crate) fn check_file_size(bytes: u64) -> io::Result<()> {
    match bytes <= LARGEST_FILE {
        true => Ok(()),
        false => Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the limit of 256 MiB")),
    }
}
