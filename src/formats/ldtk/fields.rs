//! Makes properties of the fields of levels and entities.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::art::{Cut, TilesetCache};
use super::schema::{Field, TileRect};
use crate::base::{Color, Error, ErrorKind};
use crate::loading::{EntityRef, Files, Properties, Property, Value};

pub(super) fn read(
    fields: &[Field],
    art: &mut TilesetCache<'_>,
    files: &mut Files<'_>,
) -> Properties {
    let property = |field: &Field| {
        let kind = field
            .kind
            .strip_prefix("Array<")
            .and_then(|inner| inner.strip_suffix('>'))
            .unwrap_or(&field.kind);
        let value = value(&field.value, kind, art, files);
        let custom_type = kind.split_once("Enum.").map(|(_, name)| Arc::from(name));
        let names =
            field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice);
        let variants = custom_type
            .as_ref()
            .filter(|_| !field.value.is_null())
            .map(|_| names.iter().filter_map(Json::as_str).map(String::from).collect());
        (field.identifier.clone(), Property { value, custom_type, variants, untyped_in: None })
    };
    Properties::new(fields.iter().map(property).collect())
}

/// Converts a field's value. If `kind` is not a known type, the JSON's own type decides.
fn value(json: &Json, kind: &str, art: &mut TilesetCache<'_>, files: &mut Files<'_>) -> Value {
    let text = |key: &str| json[key].as_str().unwrap_or_default().to_owned();
    match (json, kind) {
        (Json::Array(items), _) => {
            Value::List(items.iter().map(|item| value(item, kind, art, files)).collect())
        }
        (_, "Color") => Value::Color(json.as_str().and_then(Color::from_editor_hex)),
        (_, "FilePath") => Value::file(json.as_str().unwrap_or_default(), art.project_path()),
        (Json::Bool(value), _) => Value::Bool(*value),
        (Json::Number(_), "Int")
            if json.is_f64() && json.as_f64().is_some_and(|float| float.fract() == 0.0) =>
        {
            json.as_f64().map_or(Value::Null, |whole| Value::Int(whole as i64))
        }
        (Json::Number(number), _) => match number.as_i64().filter(|_| kind != "Float") {
            Some(whole) => Value::Int(whole),
            None => number.as_f64().map_or(Value::Null, Value::Float),
        },
        (Json::String(text), _) => Value::String(text.clone()),
        (Json::Object(_), "Point") => {
            let cell = json["cx"].as_f64().zip(json["cy"].as_f64());
            cell.map_or(Value::Null, |(x, y)| Value::Cell([x as i32, y as i32].into()))
        }
        (Json::Object(_), "EntityRef") => Value::Entity(Box::new(EntityRef {
            entity: text("entityIid"),
            level: text("levelIid"),
        })),
        (Json::Object(_), "Tile") => {
            let cut = TileRect::deserialize(json).map(|rect| Cut::of(&rect)).map_err(|cause| {
                Error::new(ErrorKind::Malformed, format_args!("invalid tile in a field: {cause}"))
            });
            let tile = cut.and_then(|cut| {
                if art.has_no_file(cut.tileset) { Ok(None) } else { art.tile(cut, files) }
            });
            files
                .or_do_without(tile.map_err(|error| error.in_file(art.project_path(), None)))
                .map_or(Value::Null, Value::Tile)
        }
        _ => Value::Null,
    }
}
