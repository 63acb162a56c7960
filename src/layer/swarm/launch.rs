//! Particles that are written once, and then left to the GPU.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::fields::{Field, Fields, Store};
use super::{Aging, Column};
use crate::base::Color;

/// A particle that the GPU moves, along a path that is fixed when the particle is
/// [launched](super::SwarmLayer::launch). It takes 48 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct LaunchedParticle {
    /// The particle's position at birth, in layer pixels.
    pub position: [f32; 2],
    /// The particle's velocity at birth, in layer pixels per second.
    pub velocity: [f32; 2],
    /// The particle's constant acceleration, such as gravity, in layer pixels per second squared.
    pub acceleration: [f32; 2],
    /// How long the particle lives, in seconds. 1 by default.
    pub life: f32,
    /// The delay from the launch to the particle's birth, in seconds. With a negative delay, the
    /// particle is already under way at the launch. 0 by default.
    pub birth: f32,
    /// The index of the particle's tile or clip, like [`Particle::tile`](super::Particle::tile). A
    /// clip starts at the particle's birth.
    pub tile: u32,
    /// A colour that multiplies the particle's picture, alpha included. White by default.
    pub color: Color,
    /// The particle's scale at birth. 1 by default.
    pub scale: f32,
    /// The particle's rotation about its anchor, in radians clockwise. 0 by default.
    pub rotation: f32,
}

/// A layer's launched particles. Dead ones stay in the list until they are most of it, so most
/// frames upload only the newly launched ones.
#[derive(Clone, Default)]
pub(super) struct Launches {
    /// The particles' births count from `epoch`, which moves on at each sweep. That keeps `f32`
    /// precise enough in a game that has run for a long time.
    particles: Column<LaunchedParticle>,
    epoch: f64,
    /// When the last particle dies, in seconds from `epoch`.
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

    /// Estimates from a sample whether most particles are dead. The sample steps by the golden
    /// ratio, so that a regular pattern in the list is unlikely to skew it.
    fn is_mostly_dead(&self, now: f64) -> bool {
        const SAMPLES: usize = 16;
        let is_dead = |step: &usize| {
            let index = (*step as f64 * 0.618_034).fract() * self.particles.len() as f64;
            !self.particles[index as usize].outlives(now - self.epoch)
        };
        2 * (1..=SAMPLES).filter(is_dead).count() > SAMPLES
    }

    /// Drops the dead particles, and moves the epoch to `now`.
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
