//! Completes properties from their project, which has the defaults of classes, the names in enums,
//! and the types that JSON leaves out.

use std::collections::HashMap;
use std::sync::Arc;

use super::Project;
use crate::base::Color;

use crate::loading::{Properties, Property, Table, Value};

/// Applies a project's defaults to properties. With no project, properties are returned unchanged.
pub(super) struct Defaults<'a> {
    pub project: Option<&'a Project>,
    /// A cache of the completed tables of templates and tiles. The key is the addresses of a table
    /// and of the table that it inherits from. Each entry keeps both tables alive, so that their
    /// addresses cannot be reused.
    known: HashMap<[*const Table; 2], Completed>,
}

struct Completed {
    table: Arc<Table>,
    _inputs: [Option<Arc<Table>>; 2],
}

impl<'a> Defaults<'a> {
    pub fn new(project: Option<&'a Project>) -> Self {
        Self { project, known: HashMap::new() }
    }

    /// Completes the properties of something whose class is `class`. `kind` is what a project's
    /// `useAs` calls such things, such as `"object"` or `"layer"`.
    pub fn complete(&mut self, own: &Properties, class: &str, kind: &str) -> Properties {
        let Some(project) = self.project else { return own.clone() };
        self.lay(own, project.defaults(class, kind).cloned().unwrap_or_default())
    }

    /// Completes each table of `own` against the tables that it inherits from, and stacks them all
    /// over the defaults in `under`.
    fn lay(&mut self, own: &Properties, mut under: Properties) -> Properties {
        for table in own.tables.iter().rev() {
            let inputs = [Some(table), under.tables.first()];
            let key = inputs.map(|input| input.map_or(std::ptr::null(), Arc::as_ptr));
            if let Some(known) = self.known.get(&key) {
                under.tables.insert(0, known.table.clone());
                continue;
            }
            let each = table.iter().map(|(name, property)| {
                (name.clone(), self.property(property, under.property(name)))
            });
            let completed = Arc::new(each.collect::<Table>());
            if Arc::strong_count(table) > 1 {
                let _inputs = inputs.map(Option::<&_>::cloned);
                self.known.insert(key, Completed { table: completed.clone(), _inputs });
            }
            under.tables.insert(0, completed);
        }
        Properties { class: own.class.clone(), ..under }
    }

    /// Completes one property. `under` is the property that would be inherited if `own` were not
    /// set.
    fn property(&mut self, own: &Property, under: Option<&Property>) -> Property {
        let declared = under.zip(own.untyped_in.as_ref());
        let custom_type = declared.map_or(own, |(under, _)| under).custom_type.clone();
        let under = under.filter(|under| under.custom_type == custom_type);
        let value = match (
            &own.value,
            under.map(|inherited| &inherited.value),
            declared.map(|(_, file)| file),
        ) {
            (Value::Class(own), Some(Value::Class(under)), _) => {
                Value::Class(self.lay(own, under.clone()))
            }
            (Value::String(text), Some(Value::Color(_)), Some(_)) => {
                Value::Color(Color::from_editor_hex(text))
            }
            (Value::String(text), Some(Value::File(_)), Some(file)) => Value::file(text, file),
            (Value::Int(number), Some(Value::Float(_)), Some(_)) => Value::Float(*number as f64),
            (Value::Float(number), Some(Value::Int(_)), Some(_)) if number.fract() == 0.0 => {
                Value::Int(*number as i64)
            }
            (Value::Int(id), Some(Value::Object(_)), Some(_)) => {
                Value::Object(u32::try_from(*id).ok().filter(|id| *id != 0))
            }
            (value, ..) => self.value(value),
        };
        let definition = custom_type.as_deref().and_then(|name| self.project?.enums.get(name));
        let variants = definition.map(|known| known.chosen(&value).into());
        Property { value, custom_type, variants, untyped_in: None }
    }

    /// Completes a value that overrides no inherited one.
    fn value(&mut self, own: &Value) -> Value {
        match own {
            Value::Class(members) => {
                let class = members.class.as_deref().unwrap_or_default();
                Value::Class(self.complete(members, class, "property"))
            }
            Value::List(items) => Value::List(items.iter().map(|item| self.value(item)).collect()),
            _ => own.clone(),
        }
    }
}
