//! The rooms, and the lamps that stand in them.

use multiplane::depth::Role;
use multiplane::glm::{DVec2, IVec2, vec2};
use multiplane::lighting::{Lamp, Occluder, Walls};
use multiplane::{
    Character, CharactersLayer, Color, GridLayer, Layer, LayerId, Rect, Result, Scene, Sort,
};

use crate::art::{self, Art};

pub const SIZE: [i32; 2] = [34, 20];
pub const FIRE: Color = Color::rgb(255, 158, 70);

const PLAN: [&[u8; SIZE[0] as usize]; SIZE[1] as usize] = [
    b"##################################",
    b"##################################",
    b"####G###B###B###G######c..v.######",
    b"##bb..............u##.......c.####",
    b"##b................#..v........###",
    b"##....P...P...P....#.....r....h###",
    b"##.................%...........###",
    b"##.F............x..#.c......v..###",
    b"##.................##...o.....####",
    b"##.................#####..c.######",
    b"##....P...s...P....###############",
    b"##..o..............####B##G##B####",
    b"##u.............................##",
    b"#######...#########....P....P...##",
    b"#######...#########..........x..##",
    b"####B##...##B######b.....F......##",
    b"###...........u####bb..........u##",
    b"###h...x..F....###################",
    b"##################################",
    b"##################################",
];
/// As their sheets have them.
const PROPS: &[u8] = b"PsFbhcvu";
const DECALS: &[u8] = b"xor";
const WALL_FRONTS: &[u8] = b"BG%";

pub struct Level {
    pub actors: LayerId<CharactersLayer>,
    floor: LayerId<GridLayer>,
    walls: LayerId<GridLayer>,
    plan: [[u8; SIZE[0] as usize]; SIZE[1] as usize],
}

impl Level {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let grid = || GridLayer::new([16, 16]);
        let (floor, decals) = (scene.add(grid()?), scene.add(grid()?));
        let walls = scene.add(grid()?.with_walls(Walls::cells()));
        let base = Occluder::rect(Rect::new([2.0, 21.0], [14.0, 31.0]));
        let pillars = Walls::default().with_shapes(&art.props.tile(0)?, [base]);
        let props = scene.add(grid()?.with_walls(pillars));
        let crystals = scene.add(grid()?.with_lit(false));
        let actors = scene.add(CharactersLayer::new().with_sort(Sort::Feet));
        scene.link(props, actors, Role::Upright);
        scene.link(crystals, actors, Role::Upright);

        let level = Self { actors, floor, walls, plan: PLAN.map(|row| *row) };
        for cell in cells() {
            let (kind, middle) = (level.at(cell), middle_of(cell));
            level.lay_stone(scene, art, cell)?;
            if let Some(column) = column_in(DECALS, kind) {
                scene[decals].set(cell, &art.tiles.tile_at([5 + column, 2])?);
            }
            if let Some(column) = column_in(PROPS, kind) {
                let layer = if b"cv".contains(&kind) { crystals } else { props };
                scene[layer].set(cell, &art.props.tile(column)?);
            }
            if kind == b'F' {
                let flame = Character::from_clip(&art::clip(&art.flames, 0)?, middle.x);
                // Its z puts it just in front of its brazier.
                scene[actors]
                    .add(flame.with_position(middle - vec2(0.0, 5.0)).with_z(14.0).with_glow(1.0));
            }
            scene.lighting_mut().lamps.extend(lamp(kind, middle, art));
        }
        Ok(level)
    }

    pub fn is_wall(&self, cell: IVec2) -> bool {
        self.at(cell) == b'#' || WALL_FRONTS.contains(&self.at(cell))
    }

    pub fn is_free(&self, point: DVec2) -> bool {
        let cell = cell_at(point);
        !self.is_wall(cell) && !PROPS.contains(&self.at(cell))
    }

    /// Breaks any cracked wall that is within reach. Its shadow goes with its cell.
    pub fn strike(&mut self, scene: &mut Scene, art: &Art, from: DVec2) -> Result<bool> {
        let is_hit =
            |cell: &IVec2| self.at(*cell) == b'%' && (middle_of(*cell) - from).norm() < 30.0;
        let Some(cell) = cells().find(is_hit) else { return Ok(false) };
        self.plan[cell.y as usize][cell.x as usize] = b',';
        self.lay_stone(scene, art, cell)?;
        self.lay_stone(scene, art, cell - IVec2::y())?;
        Ok(true)
    }

    fn at(&self, cell: IVec2) -> u8 {
        let row = self.plan.get(cell.y as usize);
        row.and_then(|row| row.get(cell.x as usize)).copied().unwrap_or(b'#')
    }

    /// A wall shows its front where there is floor before it, and its top elsewhere.
    fn lay_stone(&self, scene: &mut Scene, art: &Art, cell: IVec2) -> Result<()> {
        let seed =
            (cell.x as u32 * 73 + cell.y as u32 * 151).pow(2).wrapping_mul(0x9e37_79b9) >> 16;
        let (kind, is_wall) = (self.at(cell), self.is_wall(cell));
        let tile = match (is_wall, self.is_wall(cell + IVec2::y())) {
            (false, _) if kind == b',' => [7, 0],
            (false, _) => [if seed.is_multiple_of(17) { 5 + seed / 17 % 2 } else { seed % 5 }, 0],
            (true, false) => [column_in(WALL_FRONTS, kind).map_or(seed % 5, |it| 5 + it), 1],
            (true, true) if kind == b'%' => [7, 1],
            (true, true) => [seed % 4, 2],
        };
        scene[self.walls].clear_cell(cell);
        scene[if is_wall { self.walls } else { self.floor }].set(cell, &art.tiles.tile_at(tile)?);
        Ok(())
    }
}

fn lamp(kind: u8, middle: DVec2, art: &Art) -> Option<Lamp> {
    let glow = |color, radius| {
        Lamp::point(middle, radius).with_color(color).with_casts_shadows(true).with_size(3.0)
    };
    Some(match kind {
        b'F' => glow(FIRE, 110.0).with_strength(1.2),
        b'c' => glow(Color::rgb(20, 140, 190), 84.0).with_height(16.0),
        b'v' => glow(Color::rgb(150, 40, 200), 84.0).with_height(16.0),
        b'r' => glow(Color::rgb(60, 140, 140), 26.0),
        b'G' => Lamp::picture(middle + vec2(0.0, 27.0), 19.0, art.grate.clone())
            .with_direction(std::f64::consts::PI)
            .with_color(Color::rgb(44, 70, 120))
            .with_height(60.0),
        _ => return None,
    })
}

fn column_in(kinds: &[u8], kind: u8) -> Option<u32> {
    (0..).zip(kinds).find_map(|(column, other)| (*other == kind).then_some(column))
}

/// Row by row.
pub fn cells() -> impl Iterator<Item = IVec2> {
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| vec2(x, y)))
}

pub fn cell_at(point: DVec2) -> IVec2 {
    point.map(|at| (at / 16.0).floor() as i32)
}

pub fn middle_of(cell: IVec2) -> DVec2 {
    cell.cast::<f64>().add_scalar(0.5) * 16.0
}
