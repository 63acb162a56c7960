//! People's walking animations, and the hero's movement.

use multiplane::glm::DVec2;
use multiplane::{Character, Clip, Result, Tile};

use super::assets;

/// The walking speed, in world pixels a second.
const SPEED: f64 = 80.0;
/// The corners of the hero's collision box, in pixels from the feet.
const FOOTPRINT: [[f64; 2]; 4] = [[-4.5, -5.0], [4.5, -5.0], [-4.5, -0.5], [4.5, -0.5]];
/// How many pixels the hero may sidestep to get round a corner or through a door.
const SIDESTEP: i32 = 6;

pub struct WalkAnimation {
    /// Standing and walking, for down, left, right and up.
    poses: Vec<(Tile, Clip)>,
    facing: usize,
}

impl WalkAnimation {
    pub fn load(sheet: &str) -> Result<Self> {
        let sheet = assets::person(sheet)?;
        let pose = |row: u32| {
            let steps =
                [1, 2, 3, 0].into_iter().map(|column| Ok((sheet.tile_at([column, row])?, 0.13)));
            Ok((sheet.tile_at([0, row])?, Clip::looping(steps.collect::<Result<Vec<_>>>()?)?))
        };
        Ok(Self { poses: (0..4).map(pose).collect::<Result<_>>()?, facing: 0 })
    }

    pub fn character(&self) -> Character {
        Character::new(self.poses[self.facing].0.clone())
    }

    /// Turns a character to face along `direction`, unless that is zero.
    pub fn apply(
        &mut self,
        character: &mut Character,
        direction: DVec2,
        is_walking: bool,
        now: f64,
    ) {
        self.facing = match (direction.x, direction.y) {
            (0.0, 0.0) => self.facing,
            (x, y) if x.abs() >= y.abs() => 1 + usize::from(x > 0.0),
            (_, y) => 3 * usize::from(y < 0.0),
        };
        let (standing, walking) = &self.poses[self.facing];
        if is_walking { character.play(walking, now) } else { character.set_tile(standing.clone()) }
    }
}

/// Returns the position of the feet after walking for `dt` seconds, sliding along any walls.
pub fn walk(
    mut feet: DVec2,
    direction: DVec2,
    dt: f64,
    is_ground: impl Fn(DVec2) -> bool,
) -> DVec2 {
    let fits = |feet: DVec2| FOOTPRINT.iter().all(|corner| is_ground(feet + DVec2::from(*corner)));
    // Short steps, so that a slow frame stops at a wall just as a quick one does.
    let steps = (SPEED * dt * 4.0).ceil();
    let step = direction * SPEED * dt / steps;
    for _ in 0..steps as u32 {
        for along in [DVec2::new(step.x, 0.0), DVec2::new(0.0, step.y)] {
            let aside = |pixels: i32| along.yx().normalize() * f64::from(pixels);
            let opening = || {
                (1..=SIDESTEP)
                    .flat_map(|far| [far, -far])
                    .find(|&far| fits(feet + along + aside(far)))
            };
            if fits(feet + along) {
                feet += along;
            } else if along == step
                && let Some(far) = opening()
            {
                let sidestep = feet + aside(far.signum()) * step.norm();
                if fits(sidestep) {
                    feet = sidestep;
                }
            }
        }
    }
    feet
}
