//! The hero, who walks and jumps.

use multiplane::formats::ldtk::Level;
use multiplane::formats::sprites::SpriteSheet;
use multiplane::glm::{DVec2, vec2};
use multiplane::*;

pub struct Hero {
    pub feet: DVec2,
    pub sheet: SpriteSheet,
    /// His speed downwards, in pixels a second.
    fall: f64,
    layer: LayerId<CharactersLayer>,
    body: CharacterId,
}

impl Hero {
    pub fn new(level: &mut Level, sheet: SpriteSheet) -> Self {
        let layer = level.find::<CharactersLayer>("Things").expect("a layer of entities");
        let idle = sheet.clip("idle").expect("a tag");
        let body = level.scene[layer].add(Character::from_clip(idle, 0.0));
        let feet = level.data.entity("Start").expect("a start").position();
        Self { feet, sheet, fall: 0.0, layer, body }
    }

    pub fn walk(&mut self, level: &mut Level, input: &Input, dt: f64) {
        let walk = input.arrows().x;
        self.fall += 900.0 * dt;
        slide(level, &mut self.feet, vec2(walk * 100.0 * dt, 0.0));
        if !slide(level, &mut self.feet, vec2(0.0, self.fall * dt)) {
            self.fall = 0.0;
        }
        let is_standing = self.fall >= 0.0 && is_blocked(level, self.feet + vec2(0.0, 1.0));
        if is_standing {
            self.feet.y = (self.feet.y / 16.0).round() * 16.0;
            self.fall = if input.was_pressed(Key::Space) { -310.0 } else { 0.0 };
        }

        let on_foot = if walk == 0.0 { "idle" } else { "run" };
        let in_air = if self.fall < 0.0 { "jump" } else { "fall" };
        let clip = self.sheet.clip(if is_standing { on_foot } else { in_air }).expect("a tag");
        let now = level.scene.time();
        let body = &mut level.scene[self.layer][self.body];
        body.set_position(self.feet);
        body.play(clip, now);
        if walk != 0.0 {
            body.set_scale([walk.signum(), 1.0]);
        }
    }
}

/// Moves the hero's feet, at most a pixel at a time. Returns false if earth stops him.
fn slide(level: &Level, feet: &mut DVec2, by: DVec2) -> bool {
    let steps = by.norm().ceil();
    for _ in 0..steps as u32 {
        if is_blocked(level, *feet + by / steps) {
            return false;
        }
        *feet += by / steps;
    }
    true
}

/// Whether a box of 10x22 pixels that stands here touches earth, which has the value 1.
fn is_blocked(level: &Level, feet: DVec2) -> bool {
    let ground = level.layer("Ground").expect("an IntGrid layer");
    let is_earth = |x, y| ground.value_at(feet + vec2(x, y)) == 1;
    [-22.0, -11.0, -0.5].into_iter().any(|y| is_earth(-5.0, y) || is_earth(5.0, y))
}
