//! Finds the files that one file names.

use std::path::{Component, Path, PathBuf};

use super::{Error, ErrorKind, Result};

/// The path that a file means by a name, unless that is on another machine.
pub(crate) fn local_path(file: &Path, name: &str) -> Result<PathBuf> {
    let name = name.strip_prefix("file://").filter(|path| path.starts_with('/')).unwrap_or(name);
    // On Windows, a path that starts with two separators is on another machine.
    if name.contains("://") || name.replace('\\', "/").starts_with("//") {
        let cause = format!("cannot read \"{name}\": URLs are never fetched");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    Ok(beside(file, name))
}

/// The same for all spellings of a path, as far as their text tells.
pub(crate) fn normalized(path: &Path) -> PathBuf {
    std::path::absolute(path).map_or_else(|_| tidy(path), |absolute| tidy(&absolute))
}

fn beside(file: &Path, name: &str) -> PathBuf {
    tidy(&file.parent().unwrap_or(file).join(name.replace('\\', "/")))
}

/// Resolves `..` by the text alone, as Tiled does. So an archive can be asked for the result.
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
