//! Says what is under the pointer, as a game would find it.

use multiplane::formats::ldtk::LevelData;
use multiplane::glm::DVec2;
use multiplane::loading::{Properties, Value};
use multiplane::tiled::{MapData, Shape};
use multiplane::{Camera, Flip, Scene, Tile};

use super::guides::shown_layers;
use crate::content::{Content, Data};

const MAX_LINES: usize = 20;
const LONGEST_LINE: usize = 80;

/// Describes what is under the pointer: a line for the position, and then lines for each tile and
/// object there, from the top layer down.
pub fn describe(content: &Content, camera: &Camera, pointer: DVec2) -> String {
    let scene = content.scene();
    let world = scene.view_at(1.0, camera).from_screen(pointer);
    let mut lines = vec![format!("{}, {}", world.x.floor(), world.y.floor())];
    let mut parts = content.parts();
    if parts.len() > 1 {
        parts.retain(|(data, _)| data.bounds().contains(world));
    }
    if let Content::Maps(maps, _) = content
        && let Some(room) = maps.room_at(world)
    {
        lines[0] +=
            &format!("   {}", room.place().path().file_name().unwrap_or_default().display());
    }
    match parts.last() {
        Some(&(Data::Map(map), _)) => describe_map(map, scene, camera, pointer, &mut lines),
        Some(&(Data::Level(level), origin)) => describe_level(level, world - origin, &mut lines),
        None => {}
    }
    let cut = |(at, line): (usize, &String)| match line.char_indices().nth(LONGEST_LINE) {
        _ if at == MAX_LINES => "…".to_owned(),
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.clone(),
    };
    let lines = lines.iter().enumerate().take(MAX_LINES + 1).map(cut);
    lines.map(|line| line.trim_end().replace(char::is_control, " ")).collect::<Vec<_>>().join("\n")
}

fn describe_level(level: &LevelData, point: DVec2, lines: &mut Vec<String>) {
    lines[0] += &format!("   {}", level.info().name());
    for layer in level.layers().iter().rev() {
        let point = point - layer.offset();
        if let value @ 1.. = layer.value_at(point) {
            lines.push(format!(
                "{}: {value} {}",
                layer.name(),
                layer.value_name(value).unwrap_or_default()
            ));
        }
        for entity in layer
            .entities()
            .iter()
            .rev()
            .filter(|entity| entity.bounds().contains(point))
            .take(MAX_LINES)
        {
            lines.push(format!("{}: {}", layer.name(), entity.class()));
            lines.extend(property_lines(entity.properties()));
        }
    }
}

fn describe_map(
    map: &MapData,
    scene: &Scene,
    camera: &Camera,
    pointer: DVec2,
    lines: &mut Vec<String>,
) {
    if let Some(cell) = shown_layers(map, scene, camera)
        .find_map(|(_, grid, view)| Some(grid?.cell_at(view.from_screen(pointer))))
    {
        lines[0] += &format!("   cell {}, {}", cell.x, cell.y);
    }
    for (layer, grid, view) in shown_layers(map, scene, camera).rev() {
        let point = view.from_screen(pointer);
        if let Some(grid) = grid {
            let cell = grid.pick(&view, pointer).unwrap_or(grid.cell_at(point));
            if let Some(tile) = grid.get(cell) {
                let data = map.tile_data(tile);
                let class = data.map_or("", |data| data.class());
                lines.push(format!(
                    "{} {}, {}: {} {class}",
                    layer.name(),
                    cell.x,
                    cell.y,
                    tile_name(map, tile)
                ));
                lines.extend(data.into_iter().flat_map(|data| property_lines(data.properties())));
            }
        }
        let is_near = |at: DVec2| (view.to_screen(at) - pointer).norm() < 8.0;
        let objects = layer
            .objects()
            .iter()
            .rev()
            .filter(|object| object.contains(point) || is_near(object.position()));
        for object in objects.take(MAX_LINES) {
            let tile = if let Shape::Tile(tile) = object.shape() {
                tile_name(map, tile)
            } else {
                String::new()
            };
            let words =
                [object.name(), object.class(), &tile].into_iter().filter(|word| !word.is_empty());
            lines.push(format!(
                "{} #{}: {}",
                layer.name(),
                object.id(),
                words.collect::<Vec<_>>().join(", ")
            ));
            lines.extend(property_lines(object.properties()));
        }
    }
}

fn tile_name(map: &MapData, tile: &Tile) -> String {
    let set = map.tilesets().iter().find(|set| set.tileset() == tile.tileset());
    let flipped = if tile.flip() == Flip::NONE { "" } else { " flipped" };
    format!("{} {}{flipped}", set.map_or("", |set| set.name()), tile.index())
}

fn property_lines(properties: &Properties) -> impl Iterator<Item = String> {
    properties
        .iter()
        .take(MAX_LINES)
        .map(|(name, value)| format!("    {name} = {}", spell(value, 2)))
}

/// Formats a property's value. Classes and lists are expanded to `depth` levels.
fn spell(value: &Value, depth: u32) -> String {
    let list = |items: Vec<String>| items.join(", ");
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Float(value) => value.to_string(),
        Value::String(text) => {
            format!("\"{}\"", text.chars().take(LONGEST_LINE).collect::<String>())
        }
        Value::Color(Some(color)) => {
            format!("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b)
        }
        Value::File(Some(path)) => path.display().to_string(),
        Value::Object(Some(id)) => format!("object #{id}"),
        Value::Class(_) | Value::List(_) if depth == 0 => "…".into(),
        Value::Class(members) => {
            let members = members
                .iter()
                .take(MAX_LINES)
                .map(|(name, member)| format!("{name} = {}", spell(member, depth - 1)));
            format!("{{{}}}", list(members.collect()))
        }
        Value::List(items) => {
            format!(
                "[{}]",
                list(items.iter().take(MAX_LINES).map(|item| spell(item, depth - 1)).collect())
            )
        }
        Value::Cell(cell) => format!("cell {}, {}", cell.x, cell.y),
        Value::Tile(_) => "a tile".into(),
        Value::Entity(reference) => format!("entity {}", reference.entity),
        _ => "none".into(),
    }
}

#[cfg(test)]
mod tests {
    use multiplane::Viewport;

    use super::*;

    #[test]
    fn it_lists_the_cell_and_each_tile_and_object_with_its_properties() {
        let map = multiplane::tiled::open(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/island/island.tmx"
        ));
        let camera = Camera::new(Viewport::new([1024, 704]));
        let text = describe(&Content::Map(map.unwrap()), &camera, [310.0, 330.0].into());
        assert!(text.starts_with("310, 330   cell 19, 20\n"), "{text}");
        assert!(text.contains("\nObjects #4: stairs, door\n    arrive = \""), "{text}");
        assert!(text.contains("\nGround 19, 20: ground "), "{text}");
    }
}
