//! The colony: its scene, its settlers and the fog that they clear.

use multiplane::depth::Role;
use multiplane::glm::{self, DVec2, IVec2, vec2};
use multiplane::{
    Character, CharacterId, CharactersLayer, Clip, Color, GridLayer, LayerId, Result, Scene,
    ShadowSource, Shadows, Tile,
};

use super::land::{self, Land, SIDE, chance};

const SETTLERS: usize = 5000;
const VILLAGES: usize = 40;
/// In cells.
const SIGHT: i32 = 12;
/// In cells a second.
const SPEED: f64 = 1.3;
const FOG: [f64; 3] = [0.36, 0.42, 0.66];

pub struct Colony {
    pub scene: Scene,
    pub ground: LayerId<GridLayer>,
    pub props: LayerId<GridLayer>,
    pub people: LayerId<CharactersLayer>,
    pub buildings: Vec<Tile>,
    /// The first is the nearest to the middle of the island.
    pub villages: Vec<IVec2>,
    pub settlers: Vec<Settler>,
    /// For each kind of settler: walking towards the viewer, and away.
    walks: Vec<Clip>,
    /// How clear of fog each cell is, row by row.
    clarity: Vec<u8>,
    /// How clear a settler makes the cells around it.
    sight: Vec<(IVec2, u8)>,
    choices: u32,
}

/// Its places count in cells.
pub struct Settler {
    pub id: CharacterId,
    pub home: DVec2,
    at: DVec2,
    velocity: DVec2,
    /// For how many more seconds it goes that way.
    pub patience: f64,
}

impl Colony {
    pub fn new() -> Result<Self> {
        let (Land { ground, props }, mut scene) = (Land::new()?, Scene::new());
        let [ground, props] = [ground, props].map(|grid| scene.add(grid));
        let shadows = Shadows::new(ShadowSource::distant([1.0, -0.35], 110.0));
        let people = scene.add(CharactersLayer::new().with_shadows(shadows));
        scene.link(ground, people, Role::Floor);
        scene.link(props, people, Role::Upright);
        scene.set_background(Color::rgb(19, 46, 120));
        scene[ground].set_smooth_colors(true);
        for grid in [ground, props] {
            scene[grid].reset_colors(fog_color(0));
        }

        let (buildings, frames) =
            (land::sheet("buildings", [32, 64])?, land::sheet("settlers", [12, 18])?);
        let walk = |row| {
            let steps = (0..4).map(|column| Ok((frames.tile_at([column, row])?, 0.15)));
            Clip::looping(steps.collect::<Result<Vec<_>>>()?)
        };
        let mut colony = Self {
            scene,
            ground,
            props,
            people,
            buildings: (0..4).map(|index| buildings.tile(index)).collect::<Result<_>>()?,
            villages: Vec::new(),
            settlers: Vec::new(),
            walks: (0..8).map(walk).collect::<Result<_>>()?,
            clarity: vec![0; (SIDE * SIDE) as usize],
            sight: sight(),
            choices: 0,
        };
        colony.found_villages();
        colony.settle(&frames.tile(0)?);
        colony.advance(0.0);
        Ok(colony)
    }

    pub fn is_free(&self, cell: IVec2) -> bool {
        land::is_dry(&self.scene[self.ground], cell) && self.scene[self.props].get(cell).is_none()
    }

    /// Does nothing where the cell is taken.
    pub fn build(&mut self, cell: IVec2, kind: usize) {
        if self.is_free(cell) {
            let lift = self.scene[self.ground].lift(cell);
            self.scene[self.props].set(cell, &self.buildings[kind]);
            self.scene[self.props].set_lift(cell, lift);
        }
    }

    pub fn advance(&mut self, dt: f64) {
        self.scene.advance(dt);
        let mut settlers = std::mem::take(&mut self.settlers);
        for (number, settler) in settlers.iter_mut().enumerate() {
            settler.patience -= dt;
            if settler.patience <= 0.0 {
                self.turn(settler, number % 4);
            }
            let next = settler.at + settler.velocity * dt;
            if cell_of(next) == cell_of(settler.at) || self.enter(settler, cell_of(next)) {
                settler.at = next;
            }
        }
        let (ground, people) = self.scene.pair_mut(self.ground, self.people).expect("two layers");
        for (character, settler) in people.iter_mut().zip(&settlers) {
            character.set_position(ground.cell_to_point(settler.at));
        }
        self.settlers = settlers;
    }

    /// Moves a settler up or down to a cell, unless that is taken.
    fn enter(&mut self, settler: &mut Settler, cell: IVec2) -> bool {
        if !self.is_free(cell) {
            // It steps aside, and soon tries another way.
            settler.velocity = vec2(settler.velocity.y, -settler.velocity.x);
            settler.patience = settler.patience.min(0.8);
            return false;
        }
        let lift = self.scene[self.ground].lift(cell);
        self.scene[self.people][settler.id].set_lift(lift.into());
        self.reveal(cell);
        true
    }

    /// Heads a settler for somewhere near its home.
    fn turn(&mut self, settler: &mut Settler, kind: usize) {
        let way = settler.home + self.scatter(16.0) - settler.at;
        settler.velocity = way.cap_magnitude(SPEED);
        settler.patience = (way.norm() / SPEED).clamp(0.5, 6.0);
        let (walk, now) = (&self.walks[2 * kind + usize::from(way.sum() < 0.0)], self.scene.time());
        self.scene[self.people][settler.id].play(walk, now - settler.patience);
    }

    /// Clears the fog around a cell that nobody has stood in before.
    fn reveal(&mut self, middle: IVec2) {
        let index = |cell: IVec2| (cell.y * SIDE + cell.x) as usize;
        if self.clarity[index(middle)] == u8::MAX {
            return;
        }
        // There is more sea around the island than anybody can see across.
        for &(offset, clarity) in &self.sight {
            let cell = vec2(middle.x + offset.x, middle.y + offset.y);
            if self.clarity[index(cell)] < clarity {
                self.clarity[index(cell)] = clarity;
                for grid in [self.ground, self.props] {
                    self.scene[grid].set_color(cell, fog_color(clarity));
                }
            }
        }
        self.clarity[index(middle)] = u8::MAX;
    }

    fn found_villages(&mut self) {
        let middle = IVec2::repeat(SIDE / 2);
        while self.villages.len() < VILLAGES {
            let site = middle + cell_of(self.scatter(f64::from(SIDE) * 0.6));
            let is_apart = self.villages.iter().all(|other| (other - site).abs().max() > 36);
            if is_apart && self.is_free(site) && self.scene[self.ground].lift(site) > 0 {
                self.villages.push(site);
                self.scene[self.props].clear_block(site.add_scalar(-9), [19, 19]);
                for kind in [2, 3, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1] {
                    let plot = site + 2 * cell_of(self.scatter(4.5));
                    self.build(plot, kind);
                }
            }
        }
        self.villages.sort_by_key(|site| (site - middle).abs().sum());
    }

    fn settle(&mut self, tile: &Tile) {
        while self.settlers.len() < SETTLERS {
            let home = self.villages[self.settlers.len() / 4 % VILLAGES].cast();
            let at = home + self.scatter(16.0);
            if self.is_free(cell_of(at)) {
                let id = self.scene[self.people].add(Character::new(tile.clone()));
                let mut settler = Settler { id, home, at, velocity: DVec2::zeros(), patience: 0.0 };
                self.enter(&mut settler, cell_of(at));
                self.settlers.push(settler);
            }
        }
    }

    /// A random offset, up to so long.
    fn scatter(&mut self, reach: f64) -> DVec2 {
        self.choices = self.choices.wrapping_add(1);
        let [length, angle] = [0, 1].map(|which| chance(vec2(self.choices as i32, which), 9));
        glm::rotate_vec2(&vec2(reach * length.sqrt(), 0.0), angle * std::f64::consts::TAU)
    }
}

fn cell_of(at: DVec2) -> IVec2 {
    // Nobody leaves the island, so nothing is negative but offsets, which may round either way.
    at.map(|at| at as i32)
}

fn sight() -> Vec<(IVec2, u8)> {
    let clarity = |offset: IVec2| {
        let distance = offset.cast::<f64>().norm() / f64::from(SIGHT);
        (offset, (254.0 * (1.0 - glm::smoothstep(0.4, 1.0, distance))) as u8)
    };
    let offsets = (-SIGHT..=SIGHT).flat_map(|y| (-SIGHT..=SIGHT).map(move |x| vec2(x, y)));
    offsets.map(clarity).filter(|(_, clarity)| *clarity > 0).collect()
}

fn fog_color(clarity: u8) -> Color {
    let [red, green, blue] =
        FOG.map(|fog| (255.0 * glm::lerp_scalar(fog, 1.0, f64::from(clarity) / 254.0)) as u8);
    Color::rgb(red, green, blue)
}
