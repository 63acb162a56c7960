//! The kinds of enemy, and where each is found.

use multiplane::Color;
use multiplane::glm::Vec2;

pub struct Kind {
    /// Its row in the sheet of enemies.
    pub row: u32,
    pub health: i32,
    /// In pixels a second, at the start of a run.
    pub speed: f32,
    /// The health that it takes from the hero in each second that they touch.
    pub bite: f32,
    /// The colour of the sparks that it dies in.
    pub blood: Color,
    pub drops_gem: bool,
}

const SLIME: Kind = Kind {
    row: 0,
    health: 8,
    speed: 11.0,
    bite: 6.0,
    blood: Color::rgb(176, 220, 104),
    drops_gem: false,
};
const IMP: Kind =
    Kind { row: 1, health: 12, speed: 16.0, blood: Color::rgb(238, 110, 70), ..SLIME };
const SKELETON: Kind = Kind { row: 2, health: 18, bite: 10.0, blood: Color::WHITE, ..SLIME };
const BAT: Kind =
    Kind { row: 3, health: 5, speed: 22.0, blood: Color::rgb(178, 121, 240), ..SLIME };
const OGRE: Kind = Kind {
    row: 4,
    health: 70,
    speed: 14.0,
    bite: 30.0,
    blood: Color::rgb(247, 195, 72),
    drops_gem: true,
};

/// A kind to be born at a position. Waves across the moor gather each kind into packs.
pub fn native_to(position: Vec2) -> &'static Kind {
    let across = (position.x / 83.0 + (position.y / 131.0).sin() * 2.0).sin();
    let down = (position.y / 71.0 + (position.x / 149.0).cos() * 2.0).sin();
    let stray = (fastrand::f32() - 0.5) * 0.6;
    match (across > stray, down > stray) {
        _ if fastrand::u32(..90) == 0 => &OGRE,
        (false, false) => &SLIME,
        (false, true) => &IMP,
        (true, false) => &SKELETON,
        (true, true) => &BAT,
    }
}
