//! Reads custom properties.

use std::sync::Arc;

use super::document::Element;
use crate::loading::{Files, Properties, Property, Value};

impl Properties {
    /// Reads an element's custom properties. A value that does not fit its type is kept as a
    /// string, with a warning.
    pub(super) fn of(owner: Element<'_>, files: &mut Files<'_>) -> Self {
        // In the XML of object types, properties have no `properties` element around them.
        let lists = owner
            .children_named("properties")
            .chain((owner.name() == "objecttype").then_some(owner));
        let elements = lists.flat_map(|list| list.children_named("property"));
        let property = |element: Element<'_>| {
            let property = Property {
                value: value_of(element, files),
                custom_type: element.text("propertytype").map(Arc::from),
                variants: None,
                untyped_in: element.raw("untyped").map(|_| element.shared_file()),
            };
            (element.raw("name").unwrap_or_default().to_owned(), property)
        };
        Self::new(elements.map(property).collect())
    }
}

fn value_of(element: Element<'_>, files: &mut Files<'_>) -> Value {
    let key = if element.raw("default").is_some() { "default" } else { "value" };
    let text = element.raw(key).unwrap_or(element.content());
    let kind = element.text("type").unwrap_or("string");
    let typed = match kind {
        "bool" => element.flag(key).ok().map(|flag| Value::Bool(flag.unwrap_or_default())),
        "int" => element.integer(key).ok().map(|number| Value::Int(number.unwrap_or_default())),
        "float" => element.number(key).ok().map(|number| Value::Float(number.unwrap_or_default())),
        "color" => element.color(key).ok().map(Value::Color),
        "object" => element.integer(key).ok().map(|id| Value::Object(id.filter(|id| *id != 0))),
        "file" => Some(Value::file(text, element.file())),
        "class" => {
            let class = element.text("propertytype").map(Arc::from);
            Some(Value::Class(Properties { class, ..Properties::of(element, files) }))
        }
        "list" => Some(Value::List(
            element.children_named("item").map(|item| value_of(item, files)).collect(),
        )),
        _ => Some(Value::String(text.to_owned())),
    };
    typed.unwrap_or_else(|| {
        let name = element.raw("name").unwrap_or_default();
        files.warn(
            element.malformed(format_args!(
                "the property \"{name}\" is not a valid {kind}: \"{text}\""
            )),
        );
        Value::String(text.to_owned())
    })
}
