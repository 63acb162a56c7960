//! Resolves the paths by which one file refers to another.

use std::path::{Component, Path, PathBuf};

use super::{Error, ErrorKind, Result};

/// Resolves a path that is written in `file`. Fails for a URL or a path on another machine.
pub(crate) fn local_path(file: &Path, name: &str) -> Result<PathBuf> {
    let name = name.strip_prefix("file://").filter(|path| path.starts_with('/')).unwrap_or(name);
    // On Windows, a path that starts with two separators is on another machine.
    if name.contains("://") || name.replace('\\', "/").starts_with("//") {
        let cause = format!("cannot read \"{name}\": URLs are never fetched");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    Ok(beside(file, name))
}

/// Reads the image that a sprite sheet or a font refers to. Returns the image, its path, and a
/// warning if another file was used in its place.
///
/// Exporters write paths on the artist's machine, and files get renamed afterwards. So if `name`
/// does not exist, this looks beside `file` for an image with the same base name, and then for one
/// with `file`'s own stem. It takes the first that `fits`. `page` is the image's index, for a file
/// that has several.
pub(crate) fn find_image<T>(
    file: &Path,
    name: &str,
    page: Option<usize>,
    mut read: impl FnMut(&Path) -> Result<T>,
    fits: impl Fn(&T) -> bool,
) -> Result<(T, PathBuf, Option<Error>)> {
    let fault = match local_path(file, name).and_then(|path| Ok((read(&path)?, path))) {
        Ok((image, path)) => return Ok((image, path, None)),
        Err(fault) if fault.kind() == ErrorKind::Io || fault.file().is_none() => fault,
        Err(fault) => return Err(fault),
    };
    let mut misfit = None;
    for other in other_names(file, name, page) {
        let path = beside(file, &other);
        match read(&path) {
            Ok(image) if fits(&image) => {
                let cause = format!("there is no image \"{name}\", so \"{other}\" is used");
                return Ok((
                    image,
                    path,
                    Some(Error::new(ErrorKind::Io, cause).in_file(file, None)),
                ));
            }
            Ok(_) => misfit = misfit.or(Some(other)),
            Err(fault) if fault.kind() == ErrorKind::Io => {}
            Err(fault) => return Err(fault),
        }
    }
    Err(misfit.map_or(fault, |other| {
        let cause = format!("there is no image \"{name}\", and \"{other}\" is of another size");
        Error::new(ErrorKind::Io, cause).in_file(file, None)
    }))
}

fn other_names(file: &Path, name: &str, page: Option<usize>) -> Vec<String> {
    let base = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let (named, extension) = base.rsplit_once('.').unwrap_or((base, "png"));
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    // Such as the "_1" of "Untitled_1.png".
    let unnumbered = named.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = &named[unnumbered.strip_suffix(['_', '-']).unwrap_or(unnumbered).len()..];
    let plain = (page.unwrap_or(0) == 0).then_some("");
    let mut endings: Vec<_> =
        plain.into_iter().chain((!number.is_empty()).then_some(number)).collect();
    if page.is_some() {
        endings.reverse();
    }
    let mut names = vec![base.to_owned()];
    for ending in endings {
        names.extend([extension, "png"].map(|extension| format!("{stem}{ending}.{extension}")));
    }
    names.dedup();
    names.retain(|other| !other.is_empty() && other != name);
    names
}

/// An absolute, tidy path, for comparing different spellings of one path. Links are not resolved.
#[cfg(any(feature = "tiled-core", feature = "ldtk", feature = "aseprite", feature = "sheets"))]
pub(crate) fn normalized(path: &Path) -> PathBuf {
    std::path::absolute(path).map_or_else(|_| tidy(path), |absolute| tidy(&absolute))
}

fn beside(file: &Path, name: &str) -> PathBuf {
    tidy(&file.parent().unwrap_or(file).join(name.replace('\\', "/")))
}

/// Resolves `.` and `..` without asking the file system, as Tiled does, so that the result can also
/// be looked up in an archive.
pub(crate) fn tidy(untidy: &Path) -> PathBuf {
    let mut path = PathBuf::new();
    for component in untidy.components() {
        match (component, path.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => _ = path.pop(),
            (Component::CurDir, _) => {}
            _ => path.push(component),
        }
    }
    if path.as_os_str().is_empty() { ".".into() } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_relative_to_their_file_and_tidy() {
        let resolved = |file, name| beside(Path::new(file), name);
        assert_eq!(resolved("maps/one.tmx", r"..\art\.\a.png"), Path::new("art/a.png"));
        assert_eq!(resolved("one.tmx", "../../a.png"), Path::new("../../a.png"));
        assert_eq!(resolved("./maps/one.tmx", "/art/a.png"), Path::new("/art/a.png"));
    }
}
