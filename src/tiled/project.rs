//! A project's classes and enums.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::Identity;
use crate::loading::{Properties, Shared, Value};

/// The classes, enums and properties of a `.tiled-project` file.
/// [`Loader::with_tiled_project`](crate::loading::Loader::with_tiled_project) explains how a map's
/// project is found.
#[derive(Debug)]
pub struct Project {
    /// The folders that the project lists, as [normalised](crate::base::paths::normalized) paths.
    pub(super) folders: Vec<PathBuf>,
    pub(super) classes: HashMap<String, Class>,
    /// Before Tiled 1.9, the classes of objects and tiles were in a file of their own.
    pub(super) object_types: HashMap<String, Properties>,
    pub(super) enums: HashMap<String, Enum>,
    pub(super) properties: Properties,
    /// Tells a cache which project a tileset was read with.
    pub(super) identity: Identity,
}

#[derive(Debug)]
pub(super) struct Class {
    pub members: Properties,
    /// The kinds of thing that the class gives defaults to, as the file's `useAs` names them.
    pub uses: HashSet<String>,
}

#[derive(Debug)]
pub(super) struct Enum {
    pub values: Vec<String>,
    pub is_flags: bool,
}

impl Project {
    /// The members of a class, with their default values. Use them, for example, to spawn something
    /// that is on no map.
    pub fn class(&self, name: &str) -> Option<&Properties> {
        self.classes.get(name).map(|class| &class.members).or(self.object_types.get(name))
    }

    /// The names of all the values of an enum, in order.
    pub fn variants(&self, name: &str) -> Option<&[String]> {
        self.enums.get(name).map(|definition| &*definition.values)
    }

    /// The project's own custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The number of path components in the deepest of the project's folders that contains `file`,
    /// if any does. `file` must be [normalised](crate::base::paths::normalized).
    pub(super) fn depth_over(&self, file: &Path) -> Option<usize> {
        let holders = self
            .folders
            .iter()
            .filter(|folder| file.starts_with(folder) || *folder == Path::new("."));
        holders.map(|folder| folder.components().count()).max()
    }

    /// The default properties of something whose class is `class`. `kind` is what `useAs` calls
    /// such things, such as `"object"` or `"layer"`.
    pub(super) fn defaults(&self, class: &str, kind: &str) -> Option<&Properties> {
        let object_type =
            self.object_types.get(class).filter(|_| matches!(kind, "object" | "tile"));
        let class = self.classes.get(class).filter(|class| class.uses.contains(kind));
        class.map(|class| &class.members).or(object_type)
    }
}

impl Shared for Arc<Project> {
    fn is_in_use(&self) -> bool {
        Arc::strong_count(self) > 1
    }
}

impl Enum {
    /// The names that a value stands for.
    pub fn chosen(&self, value: &Value) -> Vec<String> {
        match value {
            Value::String(names) if self.is_flags => {
                names.split(',').filter(|name| !name.is_empty()).map(String::from).collect()
            }
            Value::String(name) => vec![name.clone()],
            Value::Int(mask) if self.is_flags => {
                let set = (0..i64::BITS).zip(&self.values).filter(|(bit, _)| mask >> bit & 1 == 1);
                set.map(|(_, name)| name.clone()).collect()
            }
            Value::Int(index) => {
                let name = usize::try_from(*index).ok().and_then(|index| self.values.get(index));
                name.cloned().into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}
