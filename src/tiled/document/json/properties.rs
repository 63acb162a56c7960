//! Builds the elements of custom properties.

use std::collections::BTreeMap;

use super::Builder;
use super::fields::{Fields, Json};
use crate::base::Result;

/// Builds a `properties` element. `list` is an array of typed properties or, in a class and before
/// Tiled 1.2, an object of bare values.
pub(super) fn properties(list: Json<'_>, types: &Fields<'_>, out: &mut Builder<'_>) -> Result<()> {
    out.open("properties")?;
    if list.is_object() {
        let types: BTreeMap<_, _> = types.0.iter().map(|(name, kind)| (name, *kind)).collect();
        for (name, value) in &list.fields(out)?.0 {
            let kind = types.get(name).and_then(|kind| kind.scalar());
            property("property", name, [kind.as_deref(), None], Some(*value), out)?;
        }
    } else {
        for item in list.items(out)? {
            typed_property("property", item, out)?;
        }
    }
    out.close();
    Ok(())
}

fn typed_property(element: &str, item: Json<'_>, out: &mut Builder<'_>) -> Result<()> {
    let fields = item.fields(out)?;
    let name = fields.scalar("name").unwrap_or_default();
    let kind = fields.scalar("type");
    let custom_type = fields.scalar("propertytype").or(fields.scalar("propertyType"));
    property(element, &name, [kind.as_deref(), custom_type.as_deref()], fields.value("value"), out)
}

fn property(
    element: &str,
    name: &str,
    [kind, custom_type]: [Option<&str>; 2],
    value: Option<Json<'_>>,
    out: &mut Builder<'_>,
) -> Result<()> {
    let value = value.unwrap_or(Json("\"\""));
    let apparent = match value.0 {
        _ if value.is_object() => "class",
        _ if value.is_array() => "list",
        _ if value.is_string() => "string",
        "true" | "false" => "bool",
        number if number.parse::<i64>().is_ok() => "int",
        _ => "float",
    };
    out.open(element)?;
    out.attribute("name", name)?;
    out.attribute("type", kind.unwrap_or(apparent))?;
    if kind.is_none() {
        out.attribute("untyped", "")?;
    }
    if let Some(custom_type) = custom_type {
        out.attribute("propertytype", custom_type)?;
    }
    match value.scalar() {
        Some(value) => out.attribute("value", &value)?,
        None if value.is_object() => properties(value, &Fields::default(), out)?,
        None => {
            for item in value.items(out)? {
                if item.is_object() {
                    typed_property("item", item, out)?;
                } else {
                    property("item", "", [None; 2], Some(item), out)?;
                }
            }
        }
    }
    out.close();
    Ok(())
}
