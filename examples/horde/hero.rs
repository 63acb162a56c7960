//! The witch: her walk, her health and her level.

use multiplane::glm::Vec2;
use multiplane::{
    Character, CharacterId, CharactersLayer, Clip, Color, Flip, LayerId, Result, Scene, Tile,
};

use crate::art::{self, Art};

pub const MAX_HEALTH: f32 = 100.0;
/// In pixels a second.
const SPEED: f32 = 52.0;

pub struct Hero {
    pub layer: LayerId<CharactersLayer>,
    pub position: Vec2,
    pub health: f32,
    /// 1 while she is bitten, and then falling to 0.
    pub pain: f32,
    pub level: u32,
    /// The gems that she has taken at this level.
    gems: u32,
    direction: Vec2,
    character: CharacterId,
    standing: Tile,
    walking: Clip,
}

impl Hero {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let layer = scene.add(CharactersLayer::new());
        let standing = art.witch.tile(0)?;
        Ok(Self {
            layer,
            position: Vec2::zeros(),
            health: MAX_HEALTH,
            pain: 0.0,
            level: 1,
            gems: 0,
            direction: Vec2::zeros(),
            character: scene[layer].add(Character::new(standing.clone())),
            standing,
            walking: art::clip(&art.witch, 0)?,
        })
    }

    pub fn walk(&mut self, direction: Vec2, dt: f32) {
        self.direction = direction;
        self.position += direction * SPEED * dt;
    }

    pub fn suffer(&mut self, damage_per_second: f32, dt: f32) {
        self.health = (self.health - damage_per_second * dt).max(0.0);
        self.pain = if damage_per_second > 0.0 { 1.0 } else { (self.pain - 5.0 * dt).max(0.0) };
    }

    /// Heals her, and returns whether the gem has raised her level.
    pub fn take_gem(&mut self) -> bool {
        self.health = (self.health + 4.0).min(MAX_HEALTH);
        self.gems += 1;
        let is_promoted = self.progress() >= 1.0;
        if is_promoted {
            self.level += 1;
            self.gems = 0;
        }
        is_promoted
    }

    /// The way to her next level, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.gems as f32 / (4 * self.level) as f32
    }

    pub fn show(&self, scene: &mut Scene) {
        let now = scene.time();
        let character = &mut scene[self.layer][self.character];
        character.set_position(self.position.cast());
        character.set_flash(Color::rgb(255, 60, 60), f64::from(self.pain) * 0.7);
        character.set_visible(self.health > 0.0);
        if self.direction == Vec2::zeros() {
            character.set_tile(self.standing.clone());
        } else {
            character.play(&self.walking, now);
        }
        if self.direction.x != 0.0 {
            character.set_flip(if self.direction.x < 0.0 { Flip::HORIZONTAL } else { Flip::NONE });
        }
    }
}
