//! A uniform way to read a swarm's particles, whichever form the game holds them in.
//!
//! Each property is a *field*: an offset and a stride in some list. For example, the tiles of
//! [`Columns`](super::Columns) have a list of their own, with a stride of 4 bytes. The tiles of
//! [`Particle`](super::Particle)s are in the one list, at offset 8 with a stride of 12 bytes. The
//! lists are uploaded unconverted, and `shaders/swarm/swarm.vert` reads the same fields. The CPU
//! reads them for picking, and for the jobs that [`emit`](super::emit) lists.

use bytemuck::Pod;
use nalgebra_glm::DMat2;

use super::Aging;
use crate::base::{Color, math};

/// How many lists a swarm can have.
pub(super) const MAX_SOURCES: usize = 10;

/// What holds a swarm's particles.
pub(super) trait Store: Clone + Default + Send + Sync {
    fn fields(&self) -> Fields<'_>;
}

/// The bytes of one list. While the stamp stays the same, the list can only grow at its end.
#[derive(Clone, Copy, Default)]
pub(super) struct Source<'a> {
    pub bytes: &'a [u8],
    pub stamp: u64,
}

/// One property of the particles, as strided values in a list. The default field is empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Field<'a> {
    pub source: Source<'a>,
    /// The index of `source` among the swarm's lists.
    pub band: usize,
    /// The offset of the first value. This and `stride` are in bytes.
    pub offset: usize,
    pub stride: usize,
    pub len: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Fields<'a> {
    /// This field has a value for every particle, and is at offset 0 in its list.
    pub position: Field<'a>,
    pub tile: Field<'a>,
    /// The start of a clip, or a birth, in seconds from `epoch`.
    pub start: Field<'a>,
    pub color: Field<'a>,
    pub flash: Field<'a>,
    pub glow: Field<'a>,
    pub scale_x: Field<'a>,
    pub scale_y: Field<'a>,
    pub rotation: Field<'a>,
    pub lift: Field<'a>,
    pub z: Field<'a>,
    /// Five floats: a velocity, an acceleration and a lifetime.
    pub flight: Field<'a>,
    pub aging: Aging,
    /// The time on the scene's clock that `start` counts from.
    pub epoch: f64,
    /// The time on the scene's clock from which no particle shows.
    pub last_death: Option<f64>,
}

/// A particle at one instant.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub position: [f64; 2],
    pub tile: u32,
    /// The particle's value of [`Fields::start`].
    pub start: f32,
    /// The seconds since `start`, or since the particle was last born again.
    pub age: f64,
    pub scale: [f64; 2],
    pub rotation: f64,
    pub lift: f64,
    pub z: f64,
    pub is_transparent: bool,
}

impl<'a> Field<'a> {
    /// The field at offset 0 of a list of `T`s.
    #[inline]
    pub fn first<T>(band: usize, source: Source<'a>) -> Self {
        let stride = size_of::<T>();
        Self { source, band, offset: 0, stride, len: source.bytes.len() / stride }
    }

    /// The field at another offset of the same list.
    #[inline]
    pub fn at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn get<T: Pod>(&self, index: usize) -> Option<T> {
        if index >= self.len {
            return None;
        }
        let start = self.offset + index * self.stride;
        self.source.bytes.get(start..start + size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    #[inline(always)]
    pub fn number(&self, index: usize, default: f32) -> f64 {
        self.get(index).unwrap_or(default).into()
    }
}

impl Pose {
    /// The matrix that scales and rotates the particle about its anchor.
    pub fn linear(&self) -> DMat2 {
        math::rotation(self.rotation) * math::diagonal(self.scale.into())
    }
}

impl Fields<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.position.len
    }

    /// Whether any particle may have a colour, a flash, a transform or a flight, and so needs the
    /// styled shader.
    pub fn is_styled(&self) -> bool {
        ![self.color, self.flash, self.scale_x, self.rotation, self.lift, self.flight]
            .iter()
            .all(Field::is_empty)
    }

    /// A particle at a time on the scene's clock, or `None` if it is not alive then.
    #[inline(always)]
    pub fn pose(&self, index: usize, now: f64) -> Option<Pose> {
        let [x, y]: [f32; 2] = self.position.get(index)?;
        let start: f32 = self.start.get(index).unwrap_or(0.0);
        let mut pose = Pose {
            position: [x.into(), y.into()],
            tile: self.tile.get(index).unwrap_or(0),
            start,
            age: now - self.epoch - f64::from(start),
            scale: [self.scale_x.number(index, 1.0), self.scale_y.number(index, 1.0)],
            rotation: self.rotation.number(index, 0.0),
            lift: self.lift.number(index, 0.0),
            z: self.z.number(index, 0.0),
            is_transparent: self.color.get(index).is_some_and(|color: Color| color.a == 0),
        };
        if let Some(flight) = self.flight.get::<[f32; 5]>(index) {
            let [speed_x, speed_y, pull_x, pull_y, life] = flight.map(f64::from);
            if self.aging.repeats && pose.age >= life {
                pose.age %= life;
            }
            let age = Some(pose.age).filter(|age| (0.0..life).contains(age))?;
            pose.position[0] += (speed_x + pull_x * age / 2.0) * age;
            pose.position[1] += (speed_y + pull_y * age / 2.0) * age;
            let growth = 1.0 + (f64::from(self.aging.scale) - 1.0) * age / life;
            pose.scale = pose.scale.map(|scale| scale * growth);
        }
        Some(pose)
    }
}
