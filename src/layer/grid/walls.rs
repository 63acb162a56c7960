//! Turns the cells that block light into polygons, from which lighting builds its outline of walls.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::data::cells::{SIDE, cells_of, chunk_of, chunks_over, place_in_chunk};
use super::data::plane::Plane;
use super::{GridLayer, Orientation};
use crate::base::math::Affine;
use crate::base::{Area, Rect};
use crate::lighting::{LightBlocker, Solids, Wall, Walls, WallsVersion};

/// The most cells that are read for one region of the outline. With more, cells are under a quarter
/// of a pixel wide, and cast no shadow.
const MAX_CELLS_IN_A_REGION: u64 = 1_100_000;
/// A coordinate past any cell that can be set, or that a repeating grid shows within the world.
const FAR: i64 = 1 << 36;

impl GridLayer {
    /// Which of the grid's tiles block the light of [lamps](crate::lighting::Lamp::casts_shadows)
    /// and of the sun. `None` by default, so that no tile does.
    pub fn walls(&self) -> Option<&Walls> {
        self.walls.as_ref()
    }

    /// Sets the [walls](Self::walls), or removes them if given `None`.
    ///
    /// Walls block light even while the grid is hidden. A cell's [lift](Self::lift) does not move
    /// its wall.
    pub fn set_walls(&mut self, walls: impl Into<Option<Walls>>) {
        self.walls = walls.into();
    }

    /// Returns the grid with its [walls](Self::walls) set.
    #[must_use]
    pub fn with_walls(self, walls: impl Into<Option<Walls>>) -> Self {
        Self { walls: walls.into(), ..self }
    }
}

/// One tier of a grid that has walls.
struct WalledTier<'a> {
    plane: Plane<'a>,
    walls: &'a Walls,
    /// A box, relative to a cell's foot, that holds the wall of any cell.
    reach: Rect,
}

impl LightBlocker for GridLayer {
    #[inline]
    fn version(&self, part: usize) -> Option<WallsVersion> {
        let WalledTier { plane, walls, reach } = WalledTier::of(self, part)?;
        let reach = [reach.min.x, reach.min.y, reach.max.x, reach.max.y].map(f64::to_bits);
        Some(WallsVersion {
            identity: self.tier(part).identity.number(),
            layout: FxBuildHasher.hash_one((walls.number(), plane.repeat_ranges, reach)),
            revision: plane.cells.journal.revision(),
        })
    }

    fn bounds(&self, part: usize) -> Rect {
        WalledTier::of(self, part)
            .map_or(Rect::default(), |tier| tier.box_around(&tier.plane.cells.extent))
    }

    fn edits_since(&self, part: usize, revision: u64, tell: &mut dyn FnMut(Rect)) -> Option<()> {
        let tier = WalledTier::of(self, part)?;
        let cells = tier.plane.cells;
        if let Some(edits) = cells.journal.since(revision) {
            edits.for_each(|(cell, _)| tell(tier.box_around(&Area::single(cell.map(i64::from)))));
            return Some(());
        }
        (cells.last_removal <= revision).then(|| {
            let chunks = cells.chunks_in(chunks_over(&cells.extent));
            let edited = chunks.filter(|(_, chunk)| chunk.revision > revision);
            edited.for_each(|(key, _)| tell(tier.box_around(&cells_of(key))));
        })
    }

    fn may_have_walls(&self, part: usize, area: &Rect) -> bool {
        WalledTier::of(self, part).is_some_and(|tier| {
            let cells = tier.cells_reaching(area);
            let mut chunks = tier.plane.cells.chunks_in(chunks_over(&cells));
            !cells.is_empty() && (tier.plane.repeats() || chunks.next().is_some())
        })
    }

    fn add_solids(&self, part: usize, area: &Rect, to_world: &Affine, solids: &mut Solids) -> u64 {
        let Some(tier) = WalledTier::of(self, part) else { return 0 };
        let cells = tier.cells_reaching(area);
        if cells.count() > MAX_CELLS_IN_A_REGION {
            return 0;
        }
        let mut numbers = Vec::new();
        for row in cells.range(1) {
            read_row(&tier.plane, row, &cells, &mut numbers);
            tier.add_row([cells.min[0], row], &numbers, to_world, solids);
        }
        cells.count()
    }
}

impl<'a> WalledTier<'a> {
    #[inline]
    fn of(grid: &'a GridLayer, height: usize) -> Option<Self> {
        let walls = grid.walls.as_ref().filter(|_| height < grid.tier_count())?;
        let plane = Plane::of(grid.tier(height));
        let shapes = walls.overhang().map_or(Rect::EMPTY, |past| plane.level_reach().grown(past));
        Some(Self { plane, walls, reach: shapes.union(&grid.lattice.outline) })
    }

    /// A box in layer pixels around the walls of some stored cells, and of all their copies.
    fn box_around(&self, stored: &Area) -> Rect {
        if stored.is_empty() {
            return Rect::default();
        }
        let lattice = self.plane.lattice;
        let Area { min: [left, top], max: [right, bottom] } =
            self.plane.unfolded(stored).intersection(&Area::default().grown(FAR));
        let corners = [[left, top], [right - 1, top], [left, bottom - 1], [right - 1, bottom - 1]];
        let feet = Rect::bounding(corners.map(|cell| lattice.foot(cell)));
        // A staggered line between the corners may be shifted further than the corners' lines are.
        Rect::new(feet.min + self.reach.min, feet.max + self.reach.max)
            .grown(1.0 + lattice.zigzag.amax())
    }

    /// The box of the plane's cells whose walls could reach into `area`, which is in layer pixels.
    fn cells_reaching(&self, area: &Rect) -> Area {
        let plane = &self.plane;
        let cells = plane.cells_over(&plane.steps_touching(&area.grown(1.0), &self.reach));
        cells.intersection(&plane.unfolded(&plane.cells.extent))
    }

    /// Adds the walls of a row of cells, which starts at `cell` and has these palette numbers.
    fn add_row(&self, mut cell: [i64; 2], numbers: &[u32], to_world: &Affine, solids: &mut Solids) {
        let Plane { lattice, cells, .. } = self.plane;
        // A run of fully solid cells becomes one rectangle, but only if it is axis-aligned. With
        // slanted sides, rounding would open a gap between the run and the next row.
        let joins_cells = lattice.orientation == Orientation::Orthogonal
            && to_world.linear.m12 == 0.0
            && to_world.linear.m21 == 0.0;
        let is_whole = |number: u32| {
            cells.palette.tile(number).is_some_and(|tile| matches!(self.walls.of(tile), Wall::Cell))
        };
        let are_joined = |&one: &u32, &next: &u32| {
            one | next == 0 || (joins_cells && is_whole(one) && (one == next || is_whole(next)))
        };
        for run in numbers.chunk_by(are_joined) {
            let first = cell;
            cell[0] += run.len() as i64;
            let Some(tile) = cells.palette.tile(run[0]) else { continue };
            match self.walls.of(tile) {
                Wall::Cell => {
                    let mut corners = lattice.corners(first);
                    if run.len() > 1 {
                        // These three corners are on a cell's right side.
                        corners[1..4]
                            .copy_from_slice(&lattice.corners([cell[0] - 1, cell[1]])[1..4]);
                    }
                    solids.add_polygon(corners.map(|corner| to_world.apply(corner)));
                }
                Wall::Shapes([]) => {}
                Wall::Shapes(shapes) => {
                    let placement = Affine::IDENTITY
                        .moved(-tile.inset().cast())
                        .then(&tile.in_cell(tile.index(), lattice.cell_size))
                        .moved(lattice.foot(first))
                        .then(to_world);
                    shapes.iter().for_each(|shape| solids.add_occluder(shape, &placement));
                }
            }
        }
    }
}

/// Replaces `numbers` with the palette numbers of one row of a box of cells.
fn read_row(plane: &Plane<'_>, row: i64, cells: &Area, numbers: &mut Vec<u32>) {
    numbers.clear();
    let mut column = cells.min[0];
    while column < cells.max[0] {
        let stored = plane.stored([column, row]);
        let to_period_end =
            plane.repeat_ranges[0].map_or(SIDE, |(first, period)| first + period - stored[0]);
        let count =
            (SIDE - stored[0].rem_euclid(SIDE)).min(to_period_end).min(cells.max[0] - column);
        match plane.cells.chunk(chunk_of(stored)) {
            Some(chunk) => {
                numbers.extend(&chunk.numbers[place_in_chunk(stored)..][..count as usize])
            }
            None => numbers.resize(numbers.len() + count as usize, 0),
        }
        column += count;
    }
}
