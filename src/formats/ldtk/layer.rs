use std::any::TypeId;
use std::collections::BTreeMap;

use nalgebra_glm::{DVec2, UVec2};

use super::Entity;
use crate::base::Vec2Like;
use crate::layer::GridLayer;
use crate::scene::LayerId;

/// A layer, as LDtk's list has it.
#[derive(Clone, Debug)]
pub struct LevelLayer {
    pub(super) name: String,
    /// What it goes by from save to save.
    pub(super) key: String,
    pub(super) is_visible: bool,
    pub(super) cell_size: u32,
    pub(super) size: UVec2,
    pub(super) offset: DVec2,
    /// Row by row. Any that are missing are 0.
    pub(super) values: Vec<u32>,
    pub(super) value_names: BTreeMap<u32, String>,
    pub(super) entities: Vec<Entity>,
    /// Each with the type of its layer.
    pub(super) handles: Vec<(LayerId, TypeId)>,
    pub(super) walls: Option<LayerId<GridLayer>>,
}

impl LevelLayer {
    /// Its identifier.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is shown in LDtk.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// What draws it: a grid if it has a tileset, or a layer of characters if it has entities. An IntGrid
    /// layer with no tileset has neither.
    pub fn handles(&self) -> impl Iterator<Item = LayerId> + use<> {
        self.handles.clone().into_iter().map(|(id, _)| id)
    }

    /// The hidden grid that has a tile in each cell whose value stops light, if the layer was named in
    /// [`Loader::with_int_grid_walls`](crate::loading::Loader::with_int_grid_walls). It is not one of the
    /// [handles](Self::handles).
    pub fn walls(&self) -> Option<LayerId<GridLayer>> {
        self.walls
    }

    /// The size of a cell in pixels.
    pub fn cell_size(&self) -> UVec2 {
        UVec2::repeat(self.cell_size)
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Where its origin is in its level.
    pub fn offset(&self) -> DVec2 {
        self.offset
    }

    /// The IntGrid value of a cell. It is 0 if the cell is empty, or outside the level.
    pub fn value(&self, cell: impl Vec2Like<i32>) -> u32 {
        let (cell, size) = (cell.into_glm().cast::<i64>(), self.size.cast::<i64>());
        let index = ((0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y))
            .then(|| cell.y * size.x + cell.x);
        index.and_then(|index| self.values.get(usize::try_from(index).ok()?)).copied().unwrap_or(0)
    }

    /// The [value](Self::value) of the cell that a point of the layer is in.
    pub fn value_at(&self, point: impl Vec2Like) -> u32 {
        self.value((point.into_glm() / f64::from(self.cell_size)).map(|at| at.floor() as i32))
    }

    /// The identifier of one of its IntGrid values, if that has one.
    pub fn value_name(&self, value: u32) -> Option<&str> {
        self.value_names.get(&value).map(String::as_str)
    }

    /// The IntGrid value that has this identifier.
    pub fn value_named(&self, name: &str) -> Option<u32> {
        self.value_names.iter().find(|(_, own)| *own == name).map(|(value, _)| *value)
    }

    /// The entities of a layer of entities.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }
}
