//! Bounded reading and atomic writing.
//!
//! The `multiplane` binary includes this file by its path, so the file may use only `std`.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

const MAX_FILE: u64 = 256 << 20;
/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Reads a whole file. Refuses a file that is too large, and anything that might never end, such as
/// a pipe.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    check_file_size(metadata.len())?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(MAX_FILE + 1).read_to_end(&mut bytes)?;
    check_file_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub(crate) fn check_file_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            "it is larger than the limit of 256 MiB",
        ));
    }
    Ok(())
}

/// Fails if a path for a PNG has the extension of another image format.
pub(crate) fn check_png_name(path: &Path) -> io::Result<()> {
    const OTHER_PICTURES: &str = "ase aseprite avif bmp dds exr gif hdr heic ico jfif jpe jpeg jpg jxl \
        kra ktx ktx2 pam pbm pdf pgm pnm ppm psd qoi svg tga tif tiff webp xcf";
    let extension = path.extension().unwrap_or_default();
    match OTHER_PICTURES.split(' ').find(|other| extension.eq_ignore_ascii_case(other)) {
        Some(other) => Err(io::Error::new(
            io::ErrorKind::InvalidInput,
            format!("the picture is a PNG, so its name cannot end in .{other}"),
        )),
        None => Ok(()),
    }
}

/// Fails if a file exists at `path` and holds anything but a PNG, or the start of one.
pub(crate) fn check_replaces_only_png(path: &Path) -> io::Result<()> {
    const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
    }
    if SIGNATURE.starts_with(&start) {
        return Ok(());
    }
    let cause = "it exists and is not a PNG picture, so it is not replaced";
    Err(io::Error::new(io::ErrorKind::AlreadyExists, cause))
}

/// A file to be written atomically, so that it appears whole or not at all. If it replaces a file,
/// it takes that file's permissions.
///
/// The content first goes to an unlinked scratch file, which vanishes even if the process is
/// killed. `std` cannot give such a file a name, so the content is then copied to a draft, which is
/// renamed into place. A symbolic link is written through, and a pipe or a device is written to
/// directly.
pub(crate) struct AtomicFile {
    path: PathBuf,
    /// The unlinked scratch file, or `None` for a pipe or a device.
    scratch: Option<File>,
}

impl AtomicFile {
    /// Prepares to write to `path`, and fails if its folder is not writable. This does not open
    /// `path`, so it does not block on a pipe.
    pub fn new(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let target = follow_links(path)?;
        // `/dev/stdout` exists even when its link names nothing, as it does for a pipe.
        if path.exists() && !target.is_file() {
            return Ok(Self { path: path.to_owned(), scratch: None });
        }
        let (scratch, name) = create_beside(&target)?;
        fs::remove_file(name)?;
        Ok(Self { path: target, scratch: Some(scratch) })
    }

    /// Writes what `content` streams, unbuffered. If that fails, an existing file is left as it
    /// was.
    pub fn write<E: From<io::Error>>(
        self,
        content: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(mut scratch) = self.scratch else {
            return content(&mut File::options().write(true).open(&self.path)?);
        };
        content(&mut scratch)?;
        let (draft, name) = create_beside(&self.path)?;
        let finished = copy_and_sync(scratch, &draft)
            .and_then(|()| take_permissions(draft, &self.path))
            .and_then(|()| fs::rename(&name, &self.path));
        if let Err(error) = finished {
            _ = fs::remove_file(&name);
            return Err(error.into());
        }
        Ok(())
    }
}

/// Resolves symbolic links. Unlike `canonicalize`, this also follows a link to a missing file.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        let target = path.read_link()?;
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("there are too many levels of symbolic links"))
}

/// Creates a file in the same folder as `path`, under a name that nothing else has.
fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    // No other user may open the draft before it has the permissions of the file that it replaces.
    #[cfg(unix)]
    if path.exists() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    loop {
        // Random, because process ids repeat between containers and `process::id` panics on wasm32.
        let name = path.with_file_name(format!(".{:016x}.part", RandomState::new().hash_one(())));
        match options.open(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return Ok((created?, name)),
        }
    }
}

/// Gives a draft the permissions of the file that it will replace, if there is one.
fn take_permissions(draft: File, replaced: &Path) -> io::Result<()> {
    let Ok(replaced) = replaced.metadata() else { return Ok(()) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member of a group may give it to that group.
        _ = fchown(&draft, Some(replaced.uid()), Some(replaced.gid()))
            .or_else(|_| fchown(&draft, None, Some(replaced.gid())));
    }
    // A file system without permissions reports the same for both files, and may refuse to set any.
    if draft.metadata()?.permissions() == replaced.permissions() {
        return Ok(());
    }
    draft.set_permissions(replaced.permissions())
}

fn copy_and_sync(mut from: File, mut to: &File) -> io::Result<()> {
    from.rewind()?;
    io::copy(&mut from, &mut to)?;
    to.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        AtomicFile::new(path)?.write(|out| out.write_all(bytes))
    }

    fn count_files(folder: &Path) -> usize {
        folder.read_dir().unwrap().count()
    }

    #[test]
    fn only_regular_files_within_the_limit_are_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("huge");
        File::create(&path).unwrap().set_len(MAX_FILE + 1).unwrap();
        assert_eq!(read_file(&path).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
        assert!(read_file(folder.path()).unwrap_err().to_string().contains("not a regular file"));
    }

    #[test]
    fn an_unfinished_write_shows_nowhere_and_a_failed_one_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write(&path, b"earlier").unwrap();
        let failed = AtomicFile::new(&path).unwrap().write(|out| {
            out.write_all(b"half")?;
            // This is what a kill would leave.
            assert_eq!((read_file(&path)?, count_files(folder.path())), (b"earlier".to_vec(), 1));
            Err(io::Error::other("given up"))
        });
        assert_eq!(failed.unwrap_err().to_string(), "given up");
        assert_eq!(
            (read_file(&path).unwrap(), count_files(folder.path())),
            (b"earlier".to_vec(), 1)
        );
    }

    #[test]
    fn a_failed_rename_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        assert!(AtomicFile::new(&path).unwrap().write(|_| fs::create_dir(&path)).is_err());
        assert_eq!(count_files(folder.path()), 1);
    }

    #[test]
    fn writers_of_one_name_do_not_collide() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("n".repeat(255));
        std::thread::scope(|threads| {
            for byte in 0..4 {
                threads.spawn(move || {
                    for _ in 0..10 {
                        write(path, &[byte; 1 << 16]).unwrap();
                        let found = read_file(path).unwrap();
                        assert!(found == [found[0]; 1 << 16]);
                    }
                });
            }
        });
        assert_eq!(count_files(folder.path()), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_written_through_whether_or_not_its_file_exists() {
        use std::os::unix::fs::symlink;

        let folder = tempfile::tempdir().unwrap();
        let [first, second, file, cycle] =
            ["first", "second", "file", "cycle"].map(|name| folder.path().join(name));
        symlink("second", &first).unwrap();
        symlink(&file, &second).unwrap();
        for content in [b"new", b"old"] {
            write(&first, content).unwrap();
            assert_eq!(read_file(&file).unwrap(), content);
            assert!(first.is_symlink() && second.is_symlink());
        }
        symlink("cycle", &cycle).unwrap();
        assert!(write(&cycle, b"").is_err() && cycle.is_symlink());
    }

    #[cfg(unix)]
    #[test]
    fn a_file_that_is_written_again_keeps_its_permissions() {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir().unwrap();
        let [path, plain] = ["out", "plain"].map(|name| folder.path().join(name));
        let mode_of = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        write(&path, b"first").unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(mode_of(&path), mode_of(&plain));
        for mode in [0o600, 0o664, 0o755, 0o444] {
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            write(&path, b"again").unwrap();
            assert_eq!(mode_of(&path), mode);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_pipe_is_written_to_and_not_replaced() {
        use std::os::unix::fs::FileTypeExt;

        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        // There is no reader yet, so opening the pipe here would never return.
        let file = AtomicFile::new(&pipe).unwrap();
        std::thread::scope(|threads| {
            threads.spawn(|| file.write(|out| out.write_all(b"through")).unwrap());
            assert_eq!(fs::read(&pipe).unwrap(), b"through");
        });
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
    }
}
