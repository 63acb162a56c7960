//! A swarm with one list for each property, as an ECS holds its entities.

use bytemuck::Pod;

use super::Column;
use super::fields::{Field, Fields, Store};
use crate::base::Color;

/// A swarm's particles, as one list for each of their properties. A draw sends only the columns that have been written
/// to since the last.
///
/// There are as many particles as positions. Where another column is shorter, or empty, the rest have its default. So
/// to use a column, give it a value for every particle that you add.
///
/// ```
/// use multiplane::swarm::SwarmLayer;
///
/// # let bat = multiplane::Tileset::collection([multiplane::Image::from_rgba([1, 1], [0; 4])?]).tile(0)?;
/// let mut bats = SwarmLayer::columnar([bat]);
/// let columns = bats.columns_mut();
/// columns.positions.extend([[40.0, 96.0], [70.0, 80.0]]);
/// columns.scales.extend([[1.0, 1.0], [-1.0, 1.0]]);
///
/// // On every frame. Only the positions are sent again.
/// for position in &mut bats.columns_mut().positions {
///     position[0] += 2.5;
/// }
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Columns {
    /// Where the layer's [anchor](super::SwarmLayer::anchor) is, in the layer's pixels.
    pub positions: Column<[f32; 2]>,
    /// Indices in the layer's [tiles](super::SwarmLayer::tiles), which go on through its
    /// [clips](super::SwarmLayer::clips). Any greater index draws nothing. 0 by default.
    pub tiles: Column<u32>,
    /// When each clip starts, on the scene's clock. 0 by default.
    pub starts: Column<f32>,
    /// Each multiplies its tile, alpha too. White by default.
    pub colors: Column<Color>,
    /// Each particle goes towards its colour here, by that colour's alpha, as for a hit. Transparent by default.
    pub flashes: Column<Color>,
    /// From 0 to 1, as a character's [glow](crate::Character::glow). The [layer's](super::SwarmLayer::glow) counts
    /// where that is greater. 0 by default.
    pub glows: Column<f32>,
    /// Across and down, about the anchor. A negative scale mirrors. 1 by default.
    pub scales: Column<[f32; 2]>,
    /// Clockwise, in radians. 0 by default.
    pub rotations: Column<f32>,
    /// How far each is drawn above its position, as a character's [lift](crate::Character::lift) is. 0 by default.
    pub lifts: Column<f32>,
    /// What the layer's [sort](super::SwarmLayer::sort) adds to the y of each one's feet, or goes by alone. 0 by default.
    pub z: Column<f32>,
}

impl Columns {
    /// Removes a particle from every column, and puts the last in its place. Panics if there is no such position.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) {
        fn fill<T: Copy>(column: &mut Column<T>, index: usize, last: usize, default: T) {
            if index < column.len() {
                column[index] = column.get(last).copied().unwrap_or(default);
                column.truncate(last);
            }
        }
        self.positions.swap_remove(index);
        let last = self.positions.len();
        fill(&mut self.tiles, index, last, 0);
        fill(&mut self.starts, index, last, 0.0);
        fill(&mut self.colors, index, last, Color::WHITE);
        fill(&mut self.flashes, index, last, Color::TRANSPARENT);
        fill(&mut self.glows, index, last, 0.0);
        fill(&mut self.scales, index, last, [1.0; 2]);
        fill(&mut self.rotations, index, last, 0.0);
        fill(&mut self.lifts, index, last, 0.0);
        fill(&mut self.z, index, last, 0.0);
    }

    /// Empties every column, and keeps their memory.
    pub fn clear(&mut self) {
        let Self { positions, tiles, starts, colors, flashes, glows, scales, rotations, lifts, z } =
            self;
        positions.clear();
        tiles.clear();
        colors.clear();
        flashes.clear();
        scales.clear();
        for column in [starts, glows, rotations, lifts, z] {
            column.clear();
        }
    }
}

impl Store for Columns {
    fn fields(&self) -> Fields<'_> {
        fn whole<T: Pod>(band: usize, column: &Column<T>) -> Field<'_> {
            Field::first::<T>(band, column.source())
        }
        let scales = whole(4, &self.scales);
        Fields {
            position: whole(0, &self.positions),
            tile: whole(1, &self.tiles),
            start: whole(2, &self.starts),
            color: whole(3, &self.colors),
            scale_x: scales,
            scale_y: scales.at(size_of::<f32>()),
            rotation: whole(5, &self.rotations),
            lift: whole(6, &self.lifts),
            z: whole(7, &self.z),
            flash: whole(8, &self.flashes),
            glow: whole(9, &self.glows),
            ..Fields::default()
        }
    }
}
