use std::sync::Arc;

use super::{Stance, Tile, Timeline};
use crate::base::{Result, unique_number};

/// A run of tiles that a character [plays](crate::Character::play) on a clock of its own.
///
/// Clones are cheap, and are equal to their original and to nothing else.
#[derive(Clone, Debug)]
pub struct Clip(Arc<Frames>);

#[derive(Debug)]
struct Frames {
    timeline: Timeline<Tile>,
    loops: bool,
    /// What a renderer knows it by.
    number: u64,
    /// The greatest of its tiles' [extents](Tile::extent).
    extent: f32,
    /// The greatest of their heights.
    height: u32,
    /// That of all its tiles, if they agree.
    stance: Option<Stance>,
}

impl Clip {
    /// A clip that goes round for ever. Each tile comes with its duration in seconds.
    pub fn looping(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Self> {
        Ok(Self::new(Timeline::new(frames)?, true))
    }

    /// A clip that plays through and stays on its last tile.
    pub fn once(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Self> {
        Ok(Self::new(Timeline::new(frames)?, false))
    }

    /// A clip that goes there and back for ever. Its first and last tiles show once in each round.
    pub fn ping_pong(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Self> {
        let there: Vec<_> = frames.into_iter().collect();
        let back = there.iter().skip(1).rev().skip(1);
        Self::looping(there.iter().chain(back).cloned())
    }

    /// The seconds that it takes to play through once, or to go round.
    pub fn duration(&self) -> f64 {
        self.0.timeline.length() as f64 / 1e6
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.0.timeline.frames()
    }

    /// Whether the two show the same at all times.
    #[cfg(any(feature = "aseprite", feature = "sheets"))]
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let shape = |tile: &Tile| (tile.size(), tile.stance());
        (&self.0.timeline, self.0.loops) == (&other.0.timeline, other.0.loops)
            && self.0.timeline.frames().map(shape).eq(other.0.timeline.frames().map(shape))
    }

    pub(crate) fn frame_after(&self, seconds: f64) -> usize {
        self.0.timeline.index_at(seconds, self.0.loops)
    }

    pub(crate) fn height(&self) -> u32 {
        self.0.height
    }

    #[inline]
    pub(crate) fn extent(&self) -> f32 {
        self.0.extent
    }

    pub(crate) fn stance(&self) -> Option<Stance> {
        self.0.stance
    }

    #[inline]
    pub(crate) fn number(&self) -> u64 {
        self.0.number
    }

    pub(crate) fn loops(&self) -> bool {
        self.0.loops
    }

    pub(crate) fn timeline(&self) -> &Timeline<Tile> {
        &self.0.timeline
    }

    pub(crate) fn tile_after(&self, seconds: f64) -> &Tile {
        let Frames { timeline, loops, .. } = &*self.0;
        if *loops { timeline.looped(seconds) } else { timeline.once(seconds) }
    }

    pub(crate) fn is_over_after(&self, seconds: f64) -> bool {
        !self.0.loops && self.0.timeline.is_over(seconds)
    }

    fn new(timeline: Timeline<Tile>, loops: bool) -> Self {
        let extent = timeline.frames().map(Tile::extent).fold(0.0, f32::max);
        let stances = || timeline.frames().map(Tile::stance);
        let stance = stances().next().filter(|first| stances().all(|other| other == *first));
        let height = timeline.frames().map(|tile| tile.size().y).max().unwrap_or(0);
        Self(Arc::new(Frames { timeline, loops, number: unique_number(), extent, height, stance }))
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Clip {}
