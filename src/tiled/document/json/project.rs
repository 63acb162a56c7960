//! Builds elements from the JSON of worlds, projects and object types.

use super::fields::{Fields, Json};
use super::{Builder, each, element, leaf, properties};
use crate::base::Result;

pub(super) fn world(fields: &Fields<'_>, out: &mut Builder<'_>) -> Result<()> {
    element("world", fields, out, |out| {
        each(fields, "maps", out, leaf("map"))?;
        each(fields, "patterns", out, leaf("pattern"))
    })
}

/// A `project` has a `type` for each class and enum. A class's members are its properties.
pub(super) fn project(fields: &Fields<'_>, out: &mut Builder<'_>) -> Result<()> {
    element("project", fields, out, |out| {
        words(fields, "folders", out)?;
        each(fields, "propertyTypes", out, |fields, out| {
            element("type", fields, out, |out| {
                if let Some(members) = fields.get("members") {
                    properties(members, &Fields::default(), out)?;
                }
                words(fields, "useAs", out)?;
                words(fields, "values", out)
            })
        })
    })
}

pub(super) fn object_types(list: Json<'_>, out: &mut Builder<'_>) -> Result<()> {
    element("objecttypes", &Fields::default(), out, |out| {
        list.items(out)?
            .into_iter()
            .try_for_each(|item| leaf("objecttype")(&item.fields(out)?, out))
    })
}

/// Builds an element called `name` for each string in the array `name`.
fn words(fields: &Fields<'_>, name: &str, out: &mut Builder<'_>) -> Result<()> {
    for word in fields.items(name, out)? {
        out.open(name)?;
        out.content(&word.scalar().unwrap_or_default());
        out.close();
    }
    Ok(())
}
