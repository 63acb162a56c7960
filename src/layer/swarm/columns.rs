//! A swarm with one list for each property, as an ECS holds its entities.

use bytemuck::Pod;

use super::Column;
use super::fields::{Field, Fields, Store};
use crate::base::Color;

/// A swarm's particles as a struct of arrays, with one list for each property. A draw uploads only
/// the columns that have changed since the last draw.
///
/// There is one particle for each position. If another column is shorter, or empty, the particles
/// past its end have that column's default. So if you use a column, push a value to it for every
/// particle that you add.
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
    /// The position of each particle's [anchor](super::SwarmLayer::anchor), in layer pixels.
    pub positions: Column<[f32; 2]>,
    /// Each particle's picture, as an index that counts through the layer's
    /// [tiles](super::SwarmLayer::tiles) and then on through its [clips](super::SwarmLayer::clips).
    /// An index past the end draws nothing. 0 by default.
    pub tiles: Column<u32>,
    /// When each particle's clip starts, in seconds on the scene's clock. 0 by default.
    pub starts: Column<f32>,
    /// A colour that multiplies each particle's picture, alpha included. White by default.
    pub colors: Column<Color>,
    /// A colour that each particle is blended towards, for example when it is hit. The colour's
    /// alpha is the amount. Transparent by default.
    pub flashes: Column<Color>,
    /// Each particle's [glow](crate::Character::glow), from 0 to 1. The [layer's
    /// glow](super::SwarmLayer::glow) applies instead where that is greater. 0 by default.
    pub glows: Column<f32>,
    /// Each particle's scale in x and y, about its anchor. A negative scale mirrors the picture. 1
    /// by default.
    pub scales: Column<[f32; 2]>,
    /// Each particle's rotation about its anchor, in radians clockwise. 0 by default.
    pub rotations: Column<f32>,
    /// How far above its position each particle is drawn, in layer pixels, like a character's
    /// [lift](crate::Character::lift). 0 by default.
    pub lifts: Column<f32>,
    /// Each particle's depth for the layer's [sort](super::SwarmLayer::sort), like a character's
    /// [`z`](crate::Character::z). 0 by default.
    pub z: Column<f32>,
}

impl Columns {
    /// Removes a particle from every column, and moves the last particle into its place. Panics if
    /// `index` is past the end of `positions`.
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

    /// Empties every column, and keeps the memory for reuse.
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
