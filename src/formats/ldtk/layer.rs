use std::any::TypeId;
use std::collections::BTreeMap;

use nalgebra_glm::{DVec2, UVec2};

use super::Entity;
use crate::base::Vec2Like;
use crate::layer::GridLayer;
use crate::scene::LayerId;

/// A layer in LDtk's list of layers, with its IntGrid values or its entities.
#[derive(Clone, Debug)]
pub struct LevelLayer {
    pub(super) name: String,
    /// The key that matches the layer between saves: its iid, or else its name.
    pub(super) key: String,
    pub(super) is_visible: bool,
    pub(super) cell_size: u32,
    pub(super) size: UVec2,
    pub(super) offset: DVec2,
    /// The IntGrid values, row by row. Missing values count as 0.
    pub(super) values: Vec<u32>,
    pub(super) value_names: BTreeMap<u32, String>,
    pub(super) entities: Vec<Entity>,
    /// The scene layers that draw this layer, each with its Rust type.
    pub(super) handles: Vec<(LayerId, TypeId)>,
    pub(super) walls: Option<LayerId<GridLayer>>,
}

impl LevelLayer {
    /// The layer's identifier in LDtk.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the layer is marked as visible in LDtk.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// The handles of the scene layers that draw this layer: a `GridLayer` if it has a tileset, or
    /// a `CharactersLayer` if it is a layer of entities. An IntGrid layer with no tileset has no
    /// handle.
    pub fn handles(&self) -> impl Iterator<Item = LayerId> + use<> {
        self.handles.clone().into_iter().map(|(id, _)| id)
    }

    /// The hidden grid that has a tile in each cell whose value blocks light, if this layer was
    /// named in [`Loader::with_int_grid_walls`](crate::loading::Loader::with_int_grid_walls). That
    /// grid is not among the layer's [handles](Self::handles).
    pub fn walls(&self) -> Option<LayerId<GridLayer>> {
        self.walls
    }

    /// The size of a cell in pixels.
    pub fn cell_size(&self) -> UVec2 {
        UVec2::repeat(self.cell_size)
    }

    /// The number of columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The position of the layer's origin in the level, in pixels, before any parallax or parallax
    /// scaling.
    pub fn offset(&self) -> DVec2 {
        self.offset
    }

    /// The IntGrid value of a cell, given as a column and a row. The value is 0 if the cell is
    /// empty, or is outside the layer.
    pub fn value(&self, cell: impl Vec2Like<i32>) -> u32 {
        let cell = cell.into_glm().cast::<i64>();
        let size = self.size.cast::<i64>();
        let index = ((0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y))
            .then(|| cell.y * size.x + cell.x);
        index.and_then(|index| self.values.get(usize::try_from(index).ok()?)).copied().unwrap_or(0)
    }

    /// The [IntGrid value](Self::value) at a point, in the layer's pixels.
    pub fn value_at(&self, point: impl Vec2Like) -> u32 {
        self.value((point.into_glm() / f64::from(self.cell_size)).map(|at| at.floor() as i32))
    }

    /// The identifier of one of the layer's IntGrid values, if that value has one.
    pub fn value_name(&self, value: u32) -> Option<&str> {
        self.value_names.get(&value).map(String::as_str)
    }

    /// The IntGrid value that has this identifier.
    pub fn value_named(&self, name: &str) -> Option<u32> {
        self.value_names.iter().find(|(_, own)| *own == name).map(|(value, _)| *value)
    }

    /// The layer's entities. The list is empty unless this is a layer of entities.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }
}
