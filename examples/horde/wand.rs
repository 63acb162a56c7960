//! The bolts that the hero fires. They stop at enemies, so the game moves them, and a swarm of records shows them.

use std::f32::consts::TAU;

use multiplane::glm::Vec2;
use multiplane::swarm::{StyledParticle, SwarmLayer};
use multiplane::{Blend, Layer, LayerId, Result, Scene};

use crate::art::Art;
use crate::effects::Effects;
use crate::hero::Hero;
use crate::horde::{Horde, heading};

const SECONDS_TO_RELOAD: f32 = 0.16;
/// How far she aims, in pixels.
const RANGE: f32 = 150.0;
/// In pixels a second.
const SPEED: f32 = 240.0;
/// The pixels above the ground at which bolts are drawn. They hit enemies by their feet.
const HEIGHT: f64 = 7.0;

struct Bolt {
    position: Vec2,
    angle: f32,
    seconds_left: f32,
    hits_left: u32,
}

pub struct Wand {
    layer: LayerId<SwarmLayer<StyledParticle>>,
    bolts: Vec<Bolt>,
    /// The seconds until the next volley.
    reload: f32,
}

impl Wand {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let swarm = SwarmLayer::styled([art.magic.tile(0)?]);
        let layer = scene.add(swarm.with_offset([0.0, -HEIGHT]).with_blend(Blend::Add));
        Ok(Self { layer, bolts: Vec::new(), reload: 0.0 })
    }

    /// Fires a volley at the nearest enemies, if one is due. Each level adds a bolt.
    pub fn fire(&mut self, hero: &Hero, horde: &Horde, dt: f32) {
        self.reload -= dt;
        if self.reload > 0.0 {
            return;
        }
        self.reload += SECONDS_TO_RELOAD;

        let mut targets = Vec::new();
        horde.neighbors.within(hero.position, RANGE, |_, offset| targets.push(offset));
        targets.sort_unstable_by(|one, other| one.norm_squared().total_cmp(&other.norm_squared()));
        // A bolt goes through several enemies, so a volley skips some and fans out.
        for target in targets.iter().step_by(3).take(4 + hero.level as usize) {
            self.loose(hero.position, target.y.atan2(target.x), 4);
        }
    }

    /// Fires a ring of bolts that go deep into the horde.
    pub fn nova(&mut self, position: Vec2) {
        for spoke in 0..120 {
            self.loose(position, spoke as f32 / 120.0 * TAU, 12);
        }
    }

    /// Moves the bolts, and strikes what they meet.
    pub fn fly(&mut self, horde: &mut Horde, effects: &mut Effects, dt: f32) {
        self.bolts.retain_mut(|bolt| {
            bolt.position += heading(bolt.angle) * SPEED * dt;
            bolt.seconds_left -= dt;
            let is_critical = fastrand::u32(..12) == 0;
            let damage = fastrand::i32(7..14) * if is_critical { 4 } else { 1 };
            let hits = horde.strike(bolt.position, damage, bolt.hits_left);
            bolt.hits_left -= hits;
            if hits > 0 {
                effects.hit(bolt.position, bolt.angle, damage, is_critical);
            }
            bolt.seconds_left > 0.0 && bolt.hits_left > 0
        });
    }

    pub fn show(&self, scene: &mut Scene) {
        let particles = scene[self.layer].particles_mut();
        particles.clear();
        particles.extend(self.bolts.iter().map(|bolt| StyledParticle {
            position: bolt.position.into(),
            rotation: bolt.angle,
            ..Default::default()
        }));
    }

    fn loose(&mut self, position: Vec2, angle: f32, hits_left: u32) {
        self.bolts.push(Bolt { position, angle, seconds_left: 1.0, hits_left });
    }
}
