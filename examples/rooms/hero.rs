//! Running and jumping, against whatever the game says is solid.

use multiplane::glm::{DVec2, vec2};
use multiplane::{Input, Key};

const RUN: f64 = 100.0;
const JUMP: f64 = 310.0;
const GRAVITY: f64 = 800.0;
/// Points of its body, from its feet. No cell fits between them.
const BODY: [[f64; 2]; 6] =
    [[-4.0, -0.1], [4.0, -0.1], [-4.0, -10.0], [4.0, -10.0], [-4.0, -20.0], [4.0, -20.0]];

pub struct Hero {
    pub feet: DVec2,
    pub velocity: DVec2,
}

impl Hero {
    pub fn step(&mut self, input: &Input, is_solid: impl Fn(DVec2) -> bool) {
        let is_blocked = |feet: DVec2| BODY.iter().any(|part| is_solid(feet + DVec2::from(*part)));
        let dt = input.dt().min(0.05);
        // A save may have put a wall where it stands.
        if is_blocked(self.feet) && !is_blocked(self.feet - vec2(0.0, 48.0)) {
            self.feet.y -= 1.0;
        }
        self.velocity.x = input.axis(Key::Left, Key::Right) * RUN;
        self.velocity.y = (self.velocity.y + GRAVITY * dt).min(JUMP);
        if input.was_pressed(Key::Up) && is_blocked(self.feet + vec2(0.0, 1.0)) {
            self.velocity.y = -JUMP;
        }
        for axis in 0..2 {
            let mut left = self.velocity[axis] * dt;
            while left != 0.0 {
                let (mut next, step) = (self.feet, left.clamp(-0.25, 0.25));
                next[axis] += step;
                if is_blocked(next) {
                    self.velocity[axis] = 0.0;
                    break;
                }
                self.feet = next;
                left -= step;
            }
        }
    }
}
