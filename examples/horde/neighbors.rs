//! A grid around the hero that finds the enemies near a point.
//!
//! It is one list, sorted by cell in rows, so the cells of a row that a search covers are one slice of it.

use hecs::Entity;
use multiplane::glm::{Vec2, vec2};

/// The side of a cell, in pixels.
const CELL: f32 = 10.0;
/// The cells along each side. An enemy that is outside the grid counts as in the nearest cell.
const SIDE: usize = 168;

#[derive(Clone, Copy)]
pub struct Body {
    pub entity: Entity,
    pub position: Vec2,
}

#[derive(Default)]
pub struct Neighbors {
    center: Vec2,
    unsorted: Vec<Body>,
    sorted: Vec<Body>,
    /// The index in `sorted` at which each cell starts, and then the length of `sorted`.
    starts: Vec<u32>,
}

impl Neighbors {
    /// Sorts the bodies into their cells by counting, with no allocation after the first call.
    pub fn rebuild(&mut self, center: Vec2, bodies: impl Iterator<Item = Body>) {
        self.center = center;
        self.unsorted.clear();
        self.unsorted.extend(bodies);
        self.sorted.clone_from(&self.unsorted);
        self.starts.clear();
        self.starts.resize(SIDE * SIDE + 1, 0);

        for body in &self.unsorted {
            let cell = self.cell_of(body.position);
            self.starts[cell] += 1;
        }
        // Running totals are the cells' ends. Filling each cell backwards turns them into its start.
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        for body in &self.unsorted {
            let cell = self.cell_of(body.position);
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell] as usize] = *body;
        }
    }

    /// Visits each body within `radius` of a point, with the offset from the point to the body.
    pub fn within(&self, point: Vec2, radius: f32, mut visit: impl FnMut(Entity, Vec2)) {
        let middle = point - self.center;
        let left = column_or_row(middle.x - radius);
        let right = column_or_row(middle.x + radius);
        for row in column_or_row(middle.y - radius)..column_or_row(middle.y + radius) + 1 {
            let start = self.starts[row * SIDE + left] as usize;
            let end = self.starts[row * SIDE + right + 1] as usize;
            for body in &self.sorted[start..end] {
                let across = body.position.x - point.x;
                let down = body.position.y - point.y;
                if across * across + down * down < radius * radius {
                    visit(body.entity, vec2(across, down));
                }
            }
        }
    }

    fn cell_of(&self, position: Vec2) -> usize {
        let offset = position - self.center;
        column_or_row(offset.y) * SIDE + column_or_row(offset.x)
    }
}

/// The column or the row that is so many pixels from the grid's centre.
fn column_or_row(pixels: f32) -> usize {
    ((pixels / CELL + SIDE as f32 / 2.0) as usize).min(SIDE - 1)
}
