//! Finds the project that a map or a tileset belongs to, since neither kind of file names its
//! project.

use std::cmp::Reverse;
use std::error::Error as _;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Project;
use crate::base::paths::{normalized, tidy};
use crate::base::{Error, ErrorKind};
use crate::loading::Files;

const EXTENSION: &str = "tiled-project";

/// Finds the nearest project, in the folder of `file` or a folder above, whose list of folders
/// includes `file`.
pub(super) fn find(file: &Path, files: &mut Files<'_>) -> Option<Arc<Project>> {
    let wanted = normalized(file);
    let folders = std::iter::successors(Some(parent(file)), |folder| Some(parent(folder)));
    for folder in folders.take(wanted.ancestors().skip(1).count()) {
        let mut holders = Vec::new();
        for name in files.names_with_extension(&folder, EXTENSION) {
            let path = tidy(&folder.join(name));
            match Project::open(&path, files) {
                Ok(project) => {
                    holders.extend(project.depth_over(&wanted).map(|depth| (depth, path, project)));
                }
                // The file system lists the project, but the game's reader does not have it.
                Err(fault) if is_not_found(&fault) => files.note_lack(&fault),
                Err(fault) => files.do_without(fault),
            }
        }
        holders.sort_by_key(|(depth, ..)| Reverse(*depth));
        if let [(depth, chosen, _), (next_depth, rival, _), ..] = &holders[..]
            && depth == next_depth
        {
            let cause = format!(
                "the project {} holds this file too, but the classes of {} are used",
                rival.display(),
                chosen.display()
            );
            files.warn(Error::new(ErrorKind::Malformed, cause).in_file(file, None));
        }
        if let Some((.., project)) = holders.into_iter().next() {
            return Some(project);
        }
    }
    // An editor may delete a project in order to save it, so a reload treats a project that has
    // vanished as broken.
    for path in files.used_before_with_extension(EXTENSION) {
        if let Err(fault) = Project::open(&path, files) {
            files.note_lack(&fault);
        }
    }
    None
}

/// The parent folder. Unlike `Path::parent`, this goes on above the start of a relative path.
fn parent(path: &Path) -> PathBuf {
    tidy(&path.join(".."))
}

fn is_not_found(error: &Error) -> bool {
    let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    source.is_some_and(|source| source.kind() == io::ErrorKind::NotFound)
}
