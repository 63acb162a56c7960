//! Custom properties.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::Element;
use super::files::{self, Files};
use crate::base::Color;

/// The custom properties of a map, layer, tileset, tile or object. Clones are cheap.
///
/// An object also has those of its template and of its tile, unless it has its own of the same
/// name. The defaults of a class are in Tiled's project file, which is not read.
#[derive(Clone, Default)]
pub struct Properties {
    /// Its own, then those that it inherits.
    sources: Vec<Arc<BTreeMap<String, Value>>>,
}

/// The value of a custom property. An enum is a `String` or an `Int`, as the project has it stored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text.
    String(String),
    /// A colour, unless it was left unset.
    Color(Option<Color>),
    /// A path that is ready to open, unless it was left unset.
    File(Option<PathBuf>),
    /// The [id](super::Object::id) of an object, unless it was left unset.
    Object(Option<u32>),
    /// The members of a class that were set. JSON does not store their types, so there a colour or
    /// a file is a `String`, and an object or a whole float an `Int`.
    Class(Properties),
    /// Values in order.
    List(Vec<Value>),
}

impl Properties {
    /// A property of any type.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.sources.iter().find_map(|source| source.get(name))
    }

    /// All of them, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let all = self.sources.iter().rev().flat_map(|source| source.iter());
        all.map(|(name, value)| (name.as_str(), value)).collect::<BTreeMap<_, _>>().into_iter()
    }

    /// A property, if it is a bool.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Value::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// A property, if it is an int.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Value::Int(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// A property, if it is a float or an int.
    pub fn float(&self, name: &str) -> Option<f64> {
        if let Value::Float(value) = self.get(name)? {
            Some(*value)
        } else {
            self.int(name).map(|value| value as f64)
        }
    }

    /// A property, if it is a string.
    pub fn string(&self, name: &str) -> Option<&str> {
        if let Value::String(value) = self.get(name)? { Some(value) } else { None }
    }

    /// A property, if it is a colour that is set.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Value::Color(value) = self.get(name)? { *value } else { None }
    }

    /// A property, if it is a file that is set.
    pub fn file(&self, name: &str) -> Option<&Path> {
        if let Value::File(value) = self.get(name)? { value.as_deref() } else { None }
    }

    /// Reads those of an element. One whose value does not fit its type is kept as text, with a
    /// warning.
    pub(super) fn of(owner: Element<'_>, files: &mut Files<'_>) -> Self {
        let elements =
            owner.children_named("properties").flat_map(|list| list.children_named("property"));
        let own: BTreeMap<_, _> = elements
            .map(|it| (it.raw("name").unwrap_or_default().to_owned(), Value::of(it, files)))
            .collect();
        Self { sources: if own.is_empty() { Vec::new() } else { vec![Arc::new(own)] } }
    }

    pub(super) fn inherit(&mut self, from: &Self) {
        self.sources.extend_from_slice(&from.sources);
    }
}

impl Value {
    fn of(element: Element<'_>, files: &mut Files<'_>) -> Self {
        let text = element.raw("value").unwrap_or(element.content());
        let kind = element.text("type").unwrap_or("string");
        let typed = match kind {
            "bool" => element.flag("value").ok().map(|value| Self::Bool(value.unwrap_or_default())),
            "int" => {
                element.integer("value").ok().map(|value| Self::Int(value.unwrap_or_default()))
            }
            "float" => {
                element.number("value").ok().map(|value| Self::Float(value.unwrap_or_default()))
            }
            "color" => element.color("value").ok().map(Self::Color),
            "object" => {
                element.integer("value").ok().map(|id| Self::Object(id.filter(|id| *id != 0)))
            }
            "file" => {
                Some(Self::File((!text.is_empty()).then(|| files::beside(element.file(), text))))
            }
            "class" => Some(Self::Class(Properties::of(element, files))),
            "list" => Some(Self::List(
                element.children_named("item").map(|item| Self::of(item, files)).collect(),
            )),
            _ => Some(Self::String(text.to_owned())),
        };
        typed.unwrap_or_else(|| {
            let name = element.raw("name").unwrap_or_default();
            files.warn(element.malformed(format_args!(
                "the property \"{name}\" is not a valid {kind}: \"{text}\""
            )));
            Self::String(text.to_owned())
        })
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
