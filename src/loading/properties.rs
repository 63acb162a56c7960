//! Custom properties.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nalgebra_glm::IVec2;

use crate::art::Tile;
use crate::base::Color;
use crate::base::paths::local_path;

/// The custom properties of a Tiled map, layer, tileset, tile or object, or the fields of an LDtk
/// level or entity. Clones are cheap.
///
/// Each typed getter returns `None` if the property is missing, is unset, or has another type.
///
/// If a Tiled object does not set a property itself, the value comes from its template, or else
/// from its tile. Last come the defaults of its class, if its map [is in a
/// project](super::Loader::with_tiled_project).
#[derive(Clone, Default)]
pub struct Properties {
    /// The owner's own table, followed by the tables that it inherits. The first match wins.
    pub(crate) tables: Vec<Arc<Table>>,
    /// The name of the class, if these are the members of a [`Value::Class`].
    pub(crate) class: Option<Arc<str>>,
}

pub(crate) type Table = BTreeMap<String, Property>;

#[derive(Clone)]
pub(crate) struct Property {
    pub value: Value,
    pub custom_type: Option<Arc<str>>,
    pub variants: Option<Arc<[String]>>,
    /// The file that the property came from, if that file does not give the property's type.
    pub untyped_in: Option<Arc<Path>>,
}

/// The value of a custom property. An enum is a `String` or an `Int`, depending on how the project
/// stores it. [`Properties::variants`] reads either form.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A floating-point number.
    Float(f64),
    /// Text.
    String(String),
    /// A colour, or `None` if it was left unset.
    Color(Option<Color>),
    /// A file, or `None` if it was left unset. A relative path has been joined to the folder of the
    /// file that holds the property, so it is ready to open. A URL is kept as it was written.
    File(Option<PathBuf>),
    /// The [id](crate::tiled::Object::id) of a Tiled object, or `None` if it was left unset.
    Object(Option<u32>),
    /// The members of a Tiled class.
    ///
    /// If the map has no project, only the members that were set are here. JSON does not store the
    /// members' types, so without a project a colour or a file is a `String`, and an object or a
    /// whole float is an `Int`.
    Class(Properties),
    /// A list of values, in order.
    List(Vec<Value>),
    /// An LDtk point: a column and a row in the grid of its entity's layer.
    Cell(IVec2),
    /// An LDtk tile: a picture from a tileset.
    Tile(Tile),
    /// A reference to an LDtk entity.
    Entity(Box<EntityRef>),
    /// An LDtk field that was left unset. An unset colour or file is `Color(None)` or `File(None)`
    /// instead.
    Null,
}

/// A reference to an entity of an LDtk project. The entity may be in another level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntityRef {
    /// The entity's iid.
    pub entity: String,
    /// The iid of the entity's level.
    pub level: String,
}

impl Properties {
    /// The value of a property of any type.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.property(name).map(|property| &property.value)
    }

    /// The names and values of all the properties, including inherited ones, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let all = self.tables.iter().rev().flat_map(|table| table.iter());
        all.map(|(name, property)| (name.as_str(), &property.value))
            .collect::<BTreeMap<_, _>>()
            .into_iter()
    }

    /// The value of a bool property.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Value::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The value of an int property.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Value::Int(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The value of a float property, or of an int property as a float.
    pub fn float(&self, name: &str) -> Option<f64> {
        if let Value::Float(value) = self.get(name)? {
            Some(*value)
        } else {
            self.int(name).map(|value| value as f64)
        }
    }

    /// The value of a string property.
    pub fn string(&self, name: &str) -> Option<&str> {
        if let Value::String(value) = self.get(name)? { Some(value) } else { None }
    }

    /// The value of a colour property.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Value::Color(value) = self.get(name)? { *value } else { None }
    }

    /// The path in a file property, ready to open.
    pub fn file(&self, name: &str) -> Option<&Path> {
        if let Value::File(value) = self.get(name)? { value.as_deref() } else { None }
    }

    /// The id in an object property. Pass it to
    /// [`object_by_id`](crate::tiled::MapData::object_by_id) to find the object.
    pub fn object(&self, name: &str) -> Option<u32> {
        if let Value::Object(id) = self.get(name)? { *id } else { None }
    }

    /// The members of a property whose type is a Tiled class.
    pub fn class(&self, name: &str) -> Option<&Self> {
        if let Value::Class(members) = self.get(name)? { Some(members) } else { None }
    }

    /// The items of a list property, or of an LDtk array.
    pub fn list(&self, name: &str) -> Option<&[Value]> {
        if let Value::List(items) = self.get(name)? { Some(items) } else { None }
    }

    /// The column and row of an LDtk point field.
    #[doc(alias = "point")]
    pub fn cell(&self, name: &str) -> Option<IVec2> {
        if let Value::Cell(cell) = self.get(name)? { Some(*cell) } else { None }
    }

    /// The tile in an LDtk tile field.
    pub fn tile(&self, name: &str) -> Option<&Tile> {
        if let Value::Tile(tile) = self.get(name)? { Some(tile) } else { None }
    }

    /// The entity that an LDtk reference field points to.
    pub fn entity(&self, name: &str) -> Option<&EntityRef> {
        if let Value::Entity(entity) = self.get(name)? { Some(entity) } else { None }
    }

    /// The names chosen in an enum property, whether the file stores them as text or as a number.
    /// There is one name, or any number of them for flags or an LDtk array. In Tiled, the map's
    /// project must define the enum.
    pub fn variants(&self, name: &str) -> Option<&[String]> {
        self.property(name)?.variants.as_deref()
    }

    /// The name of the class or enum that is a property's type.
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
    /// Makes a file value from a path that is written in the file `holder`.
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
