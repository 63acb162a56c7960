//! The gems that ogres drop. A gem is only a position, so the swarm's own list is all the state there is.

use multiplane::glm::Vec2;
use multiplane::swarm::{Particle, SwarmLayer};
use multiplane::{LayerId, Result, Scene};

use crate::art::{self, Art};

/// The pixels within which a gem flies to the hero.
const MAGNET: f32 = 44.0;

pub struct Gems {
    layer: LayerId<SwarmLayer>,
}

impl Gems {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let mut swarm = SwarmLayer::new([]).with_anchor([0.5, 1.0]);
        swarm.set_clips([art::clip(&art.magic, 4)?])?;
        Ok(Self { layer: scene.add(swarm) })
    }

    pub fn drop_at(&self, scene: &mut Scene, position: Vec2) {
        scene[self.layer].particles_mut().push(Particle { position: position.into(), tile: 0 });
    }

    /// Draws the near gems to the hero, and returns how many have reached her.
    pub fn collect(&self, scene: &mut Scene, hero: Vec2, dt: f32) -> usize {
        let gems = scene[self.layer].particles_mut();
        let before = gems.len();
        gems.retain_mut(|gem| {
            let position = Vec2::from(gem.position);
            let distance = (hero - position).norm();
            if distance < MAGNET {
                gem.position = (position + (hero - position).cap_magnitude(140.0 * dt)).into();
            }
            distance > 5.0
        });
        before - gems.len()
    }
}
