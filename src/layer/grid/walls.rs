//! The cells that stop light. They are read as they are for each lamp, and so follow any edit.

use nalgebra_glm::DVec2;

use super::GridLayer;
use super::data::cells::{chunk_of, place_in_chunk};
use super::data::plane::Plane;
use super::data::tier::Tier;
use crate::base::math::Affine;
use crate::base::{Area, Rect};
use crate::lighting::{Edges, Wall, Walls};

/// Cells that are further from a lamp, in columns or rows, cast no shadow.
const FURTHEST: i64 = 512;

impl GridLayer {
    /// Which of its tiles stop the light of [lamps](crate::lighting::Lamp::casts_shadows). None by
    /// default.
    pub fn walls(&self) -> Option<&Walls> {
        self.walls.as_ref()
    }

    /// Sets the [walls](Self::walls), or given `None` removes them. They count even while the grid is
    /// hidden, and stand in their cells whatever their lift.
    pub fn set_walls(&mut self, walls: impl Into<Option<Walls>>) {
        self.walls = walls.into();
    }

    /// The grid, with its [walls](Self::walls) set.
    #[must_use]
    pub fn with_walls(self, walls: impl Into<Option<Walls>>) -> Self {
        Self { walls: walls.into(), ..self }
    }
}

/// Adds the walls of one tier. `origin` is at the lamp.
pub(super) fn add(
    grid: &GridLayer,
    height: usize,
    area: &Rect,
    origin: DVec2,
    to_lamp: &Affine,
    edges: &mut Edges,
) {
    let Some(walls) = &grid.walls else { return };
    let (plane, lattice) = (Plane::of(grid.tier(height)), &grid.lattice);
    let reach = plane.level_reach().union(&lattice.outline).grown(DVec2::repeat(walls.overhang()));
    let cells = plane.cells_over(&plane.steps_touching(&area.moved(origin), &reach));
    let cells = cells.intersection(&plane.unfolded(&plane.cells.extent));
    let mut last = None;
    for cell in cells.intersection(&Area::single(lattice.cell_at(origin)).grown(FURTHEST)).points()
    {
        let stored = plane.stored(cell);
        let key = chunk_of(stored);
        let (_, chunk) = *last.insert(
            last.filter(|&(at, _)| at == key).unwrap_or_else(|| (key, plane.cells.chunk(key))),
        );
        let number = chunk.map_or(0, |chunk| chunk.numbers[place_in_chunk(stored)]);
        let Some(tile) = plane.cells.palette.tile(number) else { continue };
        match walls.of(tile) {
            // The sides of a cell that counted twice would not cancel those of its neighbours.
            _ if is_walled_by_another(grid, walls, height, stored) => {}
            Wall::Cell => {
                edges.add(lattice.corners(cell).map(|at| to_lamp.apply(at - origin)), true)
            }
            Wall::Shapes(shapes) => {
                for shape in shapes {
                    let placement = Affine::IDENTITY
                        .moved(-tile.inset().cast())
                        .then(&tile.in_cell(tile.index(), lattice.cell_size));
                    edges.add_occluder(
                        shape,
                        &placement.moved(lattice.foot(cell) - origin).then(to_lamp),
                    );
                }
            }
        }
    }
}

/// Whether another tier makes all of a cell a wall, and stands for this one there. The lowest such does.
#[inline]
fn is_walled_by_another(grid: &GridLayer, walls: &Walls, height: usize, cell: [i64; 2]) -> bool {
    let is_wall =
        |tier: Tier<'_>| tier.cells.tile(cell).is_some_and(|it| matches!(walls.of(it), Wall::Cell));
    grid.tier_count() > 1 && grid.tiers().position(is_wall).is_some_and(|lowest| lowest != height)
}
