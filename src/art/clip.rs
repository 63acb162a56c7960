use std::sync::Arc;

use super::{Stance, Tile, Timeline};
use crate::base::{Result, unique_number};

/// An animation for a character to [play](crate::Character::play): a list of tiles, each with a
/// duration. Each character that plays a clip keeps its own time in it.
///
/// Clones are cheap. A clip equals its clones, but not another clip that was made from the same
/// frames.
#[derive(Clone, Debug)]
pub struct Clip(Arc<Frames>);

#[derive(Debug)]
struct Frames {
    timeline: Timeline<Tile>,
    loops: bool,
    /// The unique number by which renderers cache the clip.
    number: u64,
    /// The greatest [extent](Tile::extent) of any frame.
    extent: f32,
    /// The height of the tallest frame, in pixels.
    height: u32,
    /// The stance that all frames share, or `None` if their stances differ.
    stance: Option<Stance>,
}

impl Clip {
    /// Creates a clip that repeats for ever. Each frame is a tile and its duration in seconds.
    ///
    /// Fails if there are no frames, or if a duration is negative or not finite.
    pub fn looping(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Self> {
        Ok(Self::new(Timeline::new(frames)?, true))
    }

    /// Creates a clip that plays once and then stays on its last tile. The frames are as for
    /// [`looping`](Self::looping).
    pub fn once(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Self> {
        Ok(Self::new(Timeline::new(frames)?, false))
    }

    /// Creates a clip that plays forwards and then backwards, for ever. The first and last tiles
    /// show once in each round, so the frames A, B, C play as A, B, C, B. The frames are as for
    /// [`looping`](Self::looping).
    pub fn ping_pong(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Self> {
        let there: Vec<_> = frames.into_iter().collect();
        let back = there.iter().skip(1).rev().skip(1);
        Self::looping(there.iter().chain(back).cloned())
    }

    /// The seconds that the clip takes to play once, or to go round once if it repeats.
    pub fn duration(&self) -> f64 {
        self.0.timeline.length() as f64 / 1e6
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.0.timeline.frames()
    }

    /// Whether two clips have equal tiles, sizes, stances and timing, so that they look alike in
    /// play.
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
