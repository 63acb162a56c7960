//! Enemies that are placed and tuned in the level, and drawn by the game.

use multiplane::formats::ldtk::Entity;
use multiplane::formats::sprites::SpriteSheet;
use multiplane::{Character, CharacterId, CharactersLayer, Rect};

const CELL: f64 = 16.0;

pub struct Slime {
    sprite: CharacterId,
    /// The left and the right end of its walk.
    ends: [f64; 2],
    velocity: f64,
    is_hit: bool,
}

impl Slime {
    pub fn new(entity: &Entity, sheet: &SpriteSheet, layer: &mut CharactersLayer) -> Self {
        let (start, fields) = (entity.position(), entity.properties());
        let turn = fields.cell("turn").map_or(start.x, |cell| (f64::from(cell.x) + 0.5) * CELL);
        Self {
            sprite: layer
                .add(Character::new(sheet.frames()[0].tile().clone()).with_position(start)),
            ends: [start.x.min(turn), start.x.max(turn)],
            velocity: fields.float("speed").unwrap_or(20.0),
            is_hit: false,
        }
    }

    /// Returns whether it is still there.
    pub fn update(
        &mut self,
        layer: &mut CharactersLayer,
        sheet: &SpriteSheet,
        blade: Option<Rect>,
        now: f64,
        dt: f64,
    ) -> bool {
        let character = &mut layer[self.sprite];
        self.is_hit |= blade.is_some_and(|blade| blade.overlaps(&character.bounds(now)));
        if let Some(clip) = sheet.clip(if self.is_hit { "splat" } else { "crawl" }) {
            character.play(clip, now);
        }
        if !self.is_hit {
            let x = character.position().x;
            if x <= self.ends[0] || x >= self.ends[1] {
                self.velocity = self.velocity.copysign(self.ends[1] - x - 0.5);
            }
            character.move_by([self.velocity * dt, 0.0]);
            character.set_scale([self.velocity.signum(), 1.0]);
            // The quick ones wobble faster.
            character.set_speed(self.velocity.abs() / 25.0, now);
        }
        !character.has_finished(now) || layer.remove(self.sprite).is_none()
    }
}
