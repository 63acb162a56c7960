//! Seeded levels with every kind of wall, each beside a heap of plain polygons to cast rays against.

use fastrand::Rng;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Occluder, Walls};
use multiplane::*;

use super::art::*;

/// A white floor in the dark, under hidden walls that touch and overlap in every way.
pub struct Level {
    pub scene: Scene,
    /// The middle of the walls, where the regions of the outline meet.
    pub middle: DVec2,
    /// Convex, in the world. A line is a thin one.
    pub polygons: Vec<Vec<DVec2>>,
}

impl Level {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let middle = vec2(256.0, -512.0) * [0.0, 1.0, 40_000.0][seed as usize % 3];
        let mut level = Self { scene: unlit_floor(Color::WHITE), middle, polygons: Vec::new() };
        // Two grids on one lattice, and a room whose cells lie across theirs.
        for offset in [[0.0, 0.0], [8.0, -16.0], [3.25, 5.5]] {
            level.add_grid(&mut random, middle + DVec2::from(offset));
        }
        for _ in 0..4 {
            let center = level.any_point(&mut random);
            let size = vec2(random.f64(), random.f64()).add_scalar(0.2) * 14.0;
            let turn = random.f64() * 6.0;
            let corner = |step: f64| {
                center + vec2((turn + step).cos() * size.x, (turn + step).sin() * size.y)
            };
            let mut corners = [0.0, 1.1, 2.9, 4.0, 5.2].map(corner);
            if random.bool() {
                corners.reverse();
            }
            level.scene.lighting_mut().occluders.push(Occluder::polygon(corners));
            level.polygons.push(corners.into());
        }
        for _ in 0..2 {
            let start = level.any_point(&mut random).map(f64::round);
            let line = [start, start + vec2(0.0, 20.0), start + vec2(17.0, 31.0)];
            level.scene.lighting_mut().occluders.push(Occluder::polyline(line));
            for ends in line.windows(2) {
                let across = vec2(1e-5, 0.0);
                level.polygons.push(vec![ends[0], ends[1], ends[1] + across, ends[0] + across]);
            }
        }
        level
    }

    fn add_grid(&mut self, random: &mut Rng, offset: DVec2) {
        let shapes = [
            vec![vec2(0.0, 0.0), vec2(8.0, 0.0), vec2(8.0, 8.0), vec2(0.0, 8.0)],
            vec![vec2(0.0, 0.0), vec2(8.0, 0.0), vec2(8.0, 4.0), vec2(0.0, 4.0)],
            vec![vec2(0.0, 8.0), vec2(8.0, 0.0), vec2(8.0, 8.0)],
        ];
        let tiles = [RED, GREEN, BLUE].map(|color| plain([8, 8], color));
        let walls = (1..3).fold(Walls::cells(), |walls, kind| {
            walls.with_shapes(&tiles[kind], [Occluder::polygon(shapes[kind].clone())])
        });
        let mut grid = GridLayer::new([8, 8]).unwrap().with_walls(walls);
        for _ in 0..5 {
            let mut cell = [random.i32(-10..10), random.i32(-8..8)];
            let axis = random.usize(..2);
            for _ in 0..random.usize(1..6) {
                grid.set(cell, &tiles[random.usize(..5).saturating_sub(2)]);
                cell[axis] += 1;
            }
        }
        for cell in (-10..16).flat_map(|x| (-8..14).map(move |y| [x, y])) {
            if let Some(kind) = tiles.iter().position(|tile| Some(tile) == grid.get(cell)) {
                let corner = offset + DVec2::from(cell.map(f64::from)) * 8.0;
                self.polygons.push(shapes[kind].iter().map(|point| point + corner).collect());
            }
        }
        self.scene.add(grid.with_offset(offset).with_visible(false));
    }

    fn any_point(&self, random: &mut Rng) -> DVec2 {
        self.middle + vec2(random.f64() - 0.5, random.f64() - 0.5) * 130.0
    }

    /// A point that is at least so far from any wall, on either axis.
    pub fn open_point(&self, random: &mut Rng, room: f64) -> DVec2 {
        let is_clear = |point: &DVec2| {
            let square = Rect::new(*point, *point).grown(room);
            let side = |pair: (&DVec2, &DVec2)| Rect::from_corners(*pair.0, *pair.1);
            self.polygons.iter().all(|corners| {
                let sides = corners.iter().zip(&corners[1..]).map(side);
                !sides.reduce(|all, one| all.union(&one)).unwrap().overlaps(&square)
            })
        };
        std::iter::repeat_with(|| self.any_point(random)).find(is_clear).unwrap()
    }

    /// The stretches of a ray that are in walls, in order and as shares of its length. Those that touch are one.
    pub fn walls_along(&self, from: DVec2, to: DVec2) -> Vec<[f64; 2]> {
        let mut stretches: Vec<_> =
            self.polygons.iter().filter_map(|corners| within(corners, from, to)).collect();
        stretches.sort_by(|one, other| one[0].total_cmp(&other[0]));
        stretches.dedup_by(|next, kept| {
            let touches = next[0] < kept[1] + 1e-7;
            kept[1] = if touches { kept[1].max(next[1]) } else { kept[1] };
            touches
        });
        stretches
    }

    /// Whether a ray gets there without coming out of a wall.
    pub fn arrives(&self, from: DVec2, to: DVec2) -> bool {
        self.walls_along(from, to).iter().all(|stretch| stretch[1] == 1.0)
    }
}

/// The stretch of a ray that is within a convex polygon.
fn within(corners: &[DVec2], from: DVec2, to: DVec2) -> Option<[f64; 2]> {
    let inwards = (corners[1] - corners[0]).perp(&(corners[2] - corners[1])).signum();
    let mut stretch = [0.0_f64, 1.0];
    for (index, corner) in corners.iter().enumerate() {
        let side = corners[(index + 1) % corners.len()] - corner;
        let [start, end] = [from, to].map(|point| inwards * side.perp(&(point - corner)));
        match [start < 0.0, end < 0.0] {
            [true, true] => return None,
            [true, false] => stretch[0] = stretch[0].max(start / (start - end)),
            [false, true] => stretch[1] = stretch[1].min(start / (start - end)),
            [false, false] => {}
        }
    }
    (stretch[0] < stretch[1]).then_some(stretch)
}

/// One that looks at a level, and that is turned and zoomed for odd seeds.
pub fn camera_on(level: &Level, seed: u64, viewport: Viewport) -> Camera {
    let mut camera = Camera::new(viewport);
    camera.set_position(level.middle + vec2(0.137, 0.291));
    if seed % 2 == 1 {
        camera.set_rotation(seed as f64);
        camera.set_zoom(1.2);
    }
    camera
}

/// Every so many of a picture's pixels, each as the point of the world that it shows, and its red.
pub fn samples(shot: &Image, world: &LayerView, step: usize) -> impl Iterator<Item = (DVec2, u8)> {
    let all = super::pictures::pixels(shot).step_by(step);
    all.map(|(at, color)| (world.from_screen(at.map(|at| f64::from(at) + 0.5)), color.r))
}

/// The least and the greatest of some value at and just around a point.
fn range_around(point: DVec2, value: impl Fn(DVec2) -> f64) -> [f64; 2] {
    let around = [[0.0, 0.0], [0.05, 0.0], [-0.05, 0.0], [0.0, 0.05], [0.0, -0.05]];
    let values = around.map(|step| value(point + DVec2::from(step)));
    [values.into_iter().fold(f64::MAX, f64::min), values.into_iter().fold(f64::MIN, f64::max)]
}

/// Holds a level of red to a share of the light. A point on a shadow's very edge may be on either side of it.
#[track_caller]
pub fn assert_level(level: u8, point: DVec2, slack: f64, share: impl Fn(DVec2) -> f64, what: &str) {
    let level = f64::from(level);
    if (level - 255.0 * share(point)).abs() > slack {
        let [least, most] = range_around(point, share).map(|share| 255.0 * share);
        assert!(
            (least - slack..=most + slack).contains(&level),
            "{what}: {level} for {least} to {most} at {point:?}"
        );
    }
}
