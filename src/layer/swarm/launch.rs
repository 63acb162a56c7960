//! Particles that are written once, and then left to the GPU.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::fields::{Field, Fields, Store};
use super::{Aging, Column};
use crate::base::Color;

/// A particle whose whole flight is known when it is [launched](super::SwarmLayer::launch), in 48 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct LaunchedParticle {
    /// Where it is born, in the layer's pixels.
    pub position: [f32; 2],
    /// At its birth, in pixels a second.
    pub velocity: [f32; 2],
    /// What each second adds to its velocity.
    pub acceleration: [f32; 2],
    /// The seconds that it is shown for. 1 by default.
    pub life: f32,
    /// The seconds from its launch to its birth. With a negative number it is already under way. 0 by default.
    pub birth: f32,
    /// As [`Particle::tile`](super::Particle::tile). A clip starts at its birth.
    pub tile: u32,
    /// Multiplies the tile, alpha too. White by default.
    pub color: Color,
    /// At its birth. 1 by default.
    pub scale: f32,
    /// Clockwise, in radians.
    pub rotation: f32,
}

/// The dead stay in the list until they are most of it, so a frame sends only those that it has launched.
#[derive(Clone, Default)]
pub(super) struct Launches {
    /// Their births count from `epoch`, which keeps single precision enough however long a game has run.
    particles: Column<LaunchedParticle>,
    epoch: f64,
    /// In seconds from `epoch`.
    last_death: f32,
    pub aging: Aging,
}

impl Launches {
    pub fn launch(&mut self, now: f64, particles: impl Iterator<Item = LaunchedParticle>) {
        if self.particles.is_empty() || (!self.aging.repeats && self.is_mostly_dead(now)) {
            self.sweep(now);
        }
        let elapsed = now - self.epoch;
        self.particles.append_in_place(particles.map(|mut particle| {
            particle.birth = (f64::from(particle.birth) + elapsed) as f32;
            self.last_death = self.last_death.max(particle.death());
            particle
        }));
    }

    pub fn clear(&mut self) {
        self.particles.clear();
    }

    /// Goes by a sample, at steps of the golden ratio so that no pattern in the list can hide from it.
    fn is_mostly_dead(&self, now: f64) -> bool {
        const SAMPLES: usize = 16;
        let is_dead = |step: &usize| {
            let index = (*step as f64 * 0.618_034).fract() * self.particles.len() as f64;
            !self.particles[index as usize].outlives(now - self.epoch)
        };
        2 * (1..=SAMPLES).filter(is_dead).count() > SAMPLES
    }

    /// Drops the dead, and counts from a new epoch.
    fn sweep(&mut self, now: f64) {
        let elapsed = now - std::mem::replace(&mut self.epoch, now);
        self.particles.retain(|particle| particle.outlives(elapsed));
        self.last_death = 0.0;
        for particle in &mut self.particles {
            particle.birth = (f64::from(particle.birth) - elapsed) as f32;
            self.last_death = self.last_death.max(particle.death());
        }
    }
}

impl LaunchedParticle {
    fn death(&self) -> f32 {
        self.birth + self.life
    }

    fn outlives(&self, time: f64) -> bool {
        f64::from(self.death()) > time
    }
}

impl Store for Launches {
    fn fields(&self) -> Fields<'_> {
        let position = Field::first::<LaunchedParticle>(0, self.particles.source());
        let scale = position.at(offset_of!(LaunchedParticle, scale));
        Fields {
            position,
            tile: position.at(offset_of!(LaunchedParticle, tile)),
            start: position.at(offset_of!(LaunchedParticle, birth)),
            color: position.at(offset_of!(LaunchedParticle, color)),
            scale_x: scale,
            scale_y: scale,
            rotation: position.at(offset_of!(LaunchedParticle, rotation)),
            flight: position.at(offset_of!(LaunchedParticle, velocity)),
            aging: self.aging,
            epoch: self.epoch,
            last_death: (!self.aging.repeats).then(|| self.epoch + f64::from(self.last_death)),
            ..Fields::default()
        }
    }
}

impl Default for LaunchedParticle {
    #[inline]
    fn default() -> Self {
        Self { life: 1.0, color: Color::WHITE, scale: 1.0, ..Self::zeroed() }
    }
}
