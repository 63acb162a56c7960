//! Reads a project's classes and enums.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::defaults::Defaults;
use super::document::Element;
use super::files::path_in;
use super::project::{Class, Enum, Project};
use crate::base::paths::{local_path, normalized};
use crate::base::{Error, ErrorKind, FileKind, Identity, Result};
use crate::loading::{Files, Properties, Value};

const DEEPEST_CLASS: usize = 32;

/// A class whose members have not yet been given the defaults of their own classes.
struct Unfinished<'a> {
    element: Element<'a>,
    members: Properties,
    /// The names of the classes that this class contains.
    needs: Vec<Arc<str>>,
}

impl Project {
    pub(super) fn open(path: &Path, files: &mut Files<'_>) -> Result<Arc<Self>> {
        files.cached(path, |files| Self::read(path, files).map(Arc::new))
    }

    fn read(path: &Path, files: &mut Files<'_>) -> Result<Self> {
        let document = files.document(path, FileKind::TiledProject)?;
        let folders = words(document.root(), "folders");
        let folders = folders.filter_map(|name| local_path(path, &name).ok());
        let mut project = Self {
            folders: folders.map(|folder| normalized(&folder)).collect(),
            classes: HashMap::new(),
            object_types: HashMap::new(),
            enums: HashMap::new(),
            properties: Properties::default(),
            identity: Identity::default(),
        };
        let mut unfinished = BTreeMap::new();
        for element in document.root().children_named("type") {
            let name = element.raw("name").unwrap_or_default();
            if element.text("type") == Some("class") {
                let members = Properties::of(element, files);
                let mut needs = Vec::new();
                for (_, value) in members.iter() {
                    add_classes_in(value, &mut needs);
                }
                unfinished.insert(name, Unfinished { element, members, needs });
            } else {
                let is_flags = element.flag("valuesAsFlags")? == Some(true);
                let values = words(element, "values").collect();
                project.enums.insert(name.into(), Enum { values, is_flags });
            }
        }

        // Each round finishes the classes that contain only finished classes.
        for _ in 0..DEEPEST_CLASS {
            let is_ready = |class: &Unfinished<'_>| {
                !class.needs.iter().any(|name| unfinished.contains_key(&**name))
            };
            let ready: Vec<_> = unfinished
                .iter()
                .filter(|(_, class)| is_ready(class))
                .map(|(name, _)| *name)
                .collect();
            for (name, class) in ready.into_iter().filter_map(|name| unfinished.remove_entry(name))
            {
                let members = Defaults::new(Some(&project)).complete(&class.members, "", "");
                let mut uses: HashSet<_> = words(class.element, "useAs").collect();
                // Before Tiled 1.9, a class was only for the values of properties.
                if uses.is_empty() {
                    uses.insert("property".into());
                }
                project.classes.insert(name.into(), Class { members, uses });
            }
        }
        if let Some(first) = unfinished.keys().next() {
            return Err(explain(first, &unfinished));
        }
        let own = Properties::of(document.root(), files);
        project.properties = Defaults::new(Some(&project)).complete(&own, "", "");
        let object_types = project.read_object_types(document.root(), files).map(Some);
        project.object_types = files.or_do_without(object_types).unwrap_or_default();
        Ok(project)
    }

    fn read_object_types(
        &self,
        root: Element<'_>,
        files: &mut Files<'_>,
    ) -> Result<HashMap<String, Properties>> {
        let Some(path) = path_in(root, "objectTypesFile")? else { return Ok(HashMap::new()) };
        let document = files.document(&path, FileKind::TiledObjectTypes)?;
        let mut defaults = Defaults::new(Some(self));
        let object_type = |element: Element<'_>| {
            let members = defaults.complete(&Properties::of(element, files), "", "");
            (element.raw("name").unwrap_or_default().to_owned(), members)
        };
        Ok(document.root().children_named("objecttype").map(object_type).collect())
    }
}

fn words<'a>(element: Element<'a>, name: &'a str) -> impl Iterator<Item = String> + 'a {
    element.children_named(name).map(|word| word.content().to_owned())
}

fn add_classes_in(value: &Value, names: &mut Vec<Arc<str>>) {
    match value {
        Value::Class(members) => {
            names.extend(members.class.clone());
            for (_, value) in members.iter() {
                add_classes_in(value, names);
            }
        }
        Value::List(items) => {
            for item in items {
                add_classes_in(item, names);
            }
        }
        _ => {}
    }
}

/// Makes the error for a class that could not be finished: it is nested too deeply, or is in a
/// cycle.
fn explain(first: &str, unfinished: &BTreeMap<&str, Unfinished<'_>>) -> Error {
    let mut name = first;
    let mut seen = HashSet::new();
    while seen.insert(name) {
        let mut needs = unfinished[name].needs.iter();
        let Some(next) = needs.find(|needed| unfinished.contains_key(&***needed)) else {
            let cause = format!("classes are nested deeper than the limit of 32 in \"{first}\"");
            return unfinished[first].element.error(ErrorKind::TooLarge, cause);
        };
        name = next;
    }
    unfinished[name].element.malformed(format_args!("the class \"{name}\" contains itself"))
}
