//! Custom properties.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nalgebra_glm::IVec2;

use crate::art::Tile;
use crate::base::Color;
use crate::base::paths::local_path;

/// The custom properties of a map, layer, tileset, tile or object, or the fields of an LDtk level or
/// entity. Clones are cheap.
///
/// An object also has those of its template and of its tile, unless it has its own of the same
/// name. Last come the defaults of its class, if its map
/// [is in a project](super::Loader::with_tiled_project).
#[derive(Clone, Default)]
pub struct Properties {
    /// Its own, then those that it inherits.
    pub(crate) tables: Vec<Arc<Table>>,
    /// The class that these are the members of, if they are a value.
    pub(crate) class: Option<Arc<str>>,
}

pub(crate) type Table = BTreeMap<String, Property>;

#[derive(Clone)]
pub(crate) struct Property {
    pub value: Value,
    pub custom_type: Option<Arc<str>>,
    pub variants: Option<Arc<[String]>>,
    /// The file that has it, if that does not say what type it is.
    pub untyped_in: Option<Arc<Path>>,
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
    /// A path that is ready to open, or a URL as it was written, unless it was left unset.
    File(Option<PathBuf>),
    /// The [id](crate::tiled::Object::id) of an object, unless it was left unset.
    Object(Option<u32>),
    /// The members of a class. With no project, these are only those that were set. JSON does not
    /// store their types, so a colour or a file is then a `String`, and an object or a whole float
    /// an `Int`.
    Class(Properties),
    /// Values in order.
    List(Vec<Value>),
    /// In LDtk, a point: a column and a row in the grid of its entity's layer.
    Cell(IVec2),
    /// In LDtk, a picture from a tileset.
    Tile(Tile),
    /// In LDtk, an entity.
    Entity(Box<EntityRef>),
    /// In LDtk, a value that was left unset, unless it is a colour or a file.
    Null,
}

/// Names an entity of an LDtk project, which may be in another level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntityRef {
    /// Its iid.
    pub entity: String,
    /// That of its level.
    pub level: String,
}

impl Properties {
    /// A property of any type.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.property(name).map(|property| &property.value)
    }

    /// All of them, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let all = self.tables.iter().rev().flat_map(|table| table.iter());
        all.map(|(name, it)| (name.as_str(), &it.value)).collect::<BTreeMap<_, _>>().into_iter()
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

    /// A property, if it names an object. [`object_by_id`](crate::tiled::MapData::object_by_id)
    /// finds that.
    pub fn object(&self, name: &str) -> Option<u32> {
        if let Value::Object(id) = self.get(name)? { *id } else { None }
    }

    /// The members of a property, if it is of a class.
    pub fn class(&self, name: &str) -> Option<&Self> {
        if let Value::Class(members) = self.get(name)? { Some(members) } else { None }
    }

    /// A property, if it is a list.
    pub fn list(&self, name: &str) -> Option<&[Value]> {
        if let Value::List(items) = self.get(name)? { Some(items) } else { None }
    }

    /// A property, if it is a cell.
    #[doc(alias = "point")]
    pub fn cell(&self, name: &str) -> Option<IVec2> {
        if let Value::Cell(cell) = self.get(name)? { Some(*cell) } else { None }
    }

    /// A property, if it is a tile.
    pub fn tile(&self, name: &str) -> Option<&Tile> {
        if let Value::Tile(tile) = self.get(name)? { Some(tile) } else { None }
    }

    /// A property, if it names an entity.
    pub fn entity(&self, name: &str) -> Option<&EntityRef> {
        if let Value::Entity(entity) = self.get(name)? { Some(entity) } else { None }
    }

    /// The names that are chosen in a property of an enum that its project defines, however it is
    /// stored: one or, for flags, any number.
    pub fn variants(&self, name: &str) -> Option<&[String]> {
        self.property(name)?.variants.as_deref()
    }

    /// The name of the class or enum that a property is of.
    pub fn custom_type(&self, name: &str) -> Option<&str> {
        self.property(name)?.custom_type.as_deref()
    }

    pub(crate) fn new(own: Table) -> Self {
        Self { tables: if own.is_empty() { Vec::new() } else { vec![own.into()] }, class: None }
    }

    pub(crate) fn property(&self, name: &str) -> Option<&Property> {
        self.tables.iter().find_map(|table| table.get(name))
    }

    pub(crate) fn inherit(&mut self, from: &Self) {
        self.tables.extend_from_slice(&from.tables);
    }
}

impl Value {
    /// The file that some other file names.
    pub(crate) fn file(name: &str, holder: &Path) -> Self {
        let path = || local_path(holder, name).unwrap_or_else(|_| PathBuf::from(name));
        Self::File((!name.is_empty()).then(path))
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
