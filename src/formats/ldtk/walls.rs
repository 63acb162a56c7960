//! Makes walls from the values of an IntGrid layer.

use std::sync::LazyLock;

use super::LevelLayer;
use super::schema::LayerDefinition;
use crate::art::{Image, Sizing, Tile, Tileset};
use crate::base::{Area, Color, Error, ErrorKind, Result};
use crate::layer::GridLayer;
use crate::lighting::Walls;

/// The white tile of every wall. All loads share this tile, so that an unchanged wall compares
/// equal in a reload.
static WALL: LazyLock<Tile> = LazyLock::new(|| {
    let image = Image::from_fn([1, 1], |_, _| Color::WHITE).expect("that is one pixel");
    let sizing = Sizing { fills_cell: true, keeps_aspect: false };
    Tileset::collection([image]).with_sizing(sizing).tile(0).expect("it has one tile")
});

/// Makes a grid with a wall in each cell that has one of `values`, which are identifiers or
/// numbers.
pub(super) fn grid(
    layer: &LevelLayer,
    definition: &LayerDefinition,
    values: &[String],
) -> Result<GridLayer> {
    let values = values.iter().map(|value| resolve(value, layer, definition));
    let values = values.collect::<Result<Vec<_>>>()?;
    let mut grid = GridLayer::new(layer.cell_size())?.with_walls(Walls::cells());
    for cell in Area::sized(Default::default(), layer.size).points() {
        let cell = cell.map(|at| at as i32);
        if values.contains(&layer.value(cell)) {
            grid.set(cell, &WALL);
        }
    }
    Ok(grid)
}

/// The value that an identifier or a number stands for. No identifier starts with a digit.
fn resolve(value: &str, layer: &LevelLayer, definition: &LayerDefinition) -> Result<u32> {
    let exists = |number: &u32| *number == 0 || definition.values().any(|(own, _)| own == *number);
    layer.value_named(value).or_else(|| value.parse().ok().filter(exists)).ok_or_else(|| {
        let describe = |(number, name): (u32, &str)| match name {
            "" => number.to_string(),
            name => format!("{number} \"{name}\""),
        };
        let known: Vec<_> = definition.values().map(describe).collect();
        let cause = format!(
            "the IntGrid layer \"{}\" has no value \"{value}\" to make walls from; it has {}",
            layer.name,
            if known.is_empty() { "none".into() } else { known.join(", ") }
        );
        Error::new(ErrorKind::Argument, cause)
    })
}
