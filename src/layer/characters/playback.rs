//! What a character shows, and how it plays a clip.

use crate::art::{Clip, Stance, Tile};

/// A plain tile, or a clip and its progress. Each speed is an `f32`, to fit in what would be
/// padding.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Playback {
    Still(Tile),
    /// `start` is when the clip would have started, had it always had this speed.
    Playing {
        clip: Clip,
        start: f64,
        speed: f32,
    },
    /// `elapsed` is how far into the clip it was paused, in the clip's own seconds.
    Paused {
        clip: Clip,
        elapsed: f64,
        speed: f32,
        /// Whether the game has paused the clip, rather than only giving it a speed of 0.
        is_held: bool,
    },
}

impl Playback {
    /// The clip, and how many of its own seconds have elapsed at a time. A plain tile is returned
    /// as the `Err`.
    #[inline(always)]
    pub fn progress(&self, now: f64) -> Result<(&Clip, f64), &Tile> {
        match self {
            Self::Still(tile) => Err(tile),
            Self::Playing { clip, start, speed } => Ok((clip, (now - start) * f64::from(*speed))),
            Self::Paused { clip, elapsed, .. } => Ok((clip, *elapsed)),
        }
    }

    #[inline]
    pub fn tile(&self, now: f64) -> &Tile {
        self.progress(now).map_or_else(|tile| tile, |(clip, elapsed)| clip.tile_after(elapsed))
    }

    /// Returns the playback that carries on from `now` with another speed, or paused.
    pub fn changed(&self, now: f64, speed: f32, is_paused: bool) -> Self {
        let Ok((clip, elapsed)) = self.progress(now) else { return self.clone() };
        let clip = clip.clone();
        if is_paused || speed == 0.0 {
            Self::Paused { clip, elapsed, speed, is_held: is_paused }
        } else {
            Self::Playing { clip, start: now - elapsed / f64::from(speed), speed }
        }
    }

    pub fn is_held(&self) -> bool {
        matches!(self, Self::Paused { is_held: true, .. })
    }

    /// The greatest [extent](Tile::extent) of the tiles that can be shown.
    #[inline(always)]
    pub fn extent(&self) -> f32 {
        match self {
            Self::Still(tile) => tile.extent(),
            Self::Playing { clip, .. } | Self::Paused { clip, .. } => clip.extent(),
        }
    }

    /// The greatest pixel size of the tiles that can be shown.
    pub fn largest_pixel(&self) -> f32 {
        let pixel_size = |tile: &Tile| tile.stance().pixel_size;
        match self.progress(0.0) {
            Ok((clip, _)) => match clip.stance() {
                Some(shared) => shared.pixel_size,
                None => clip.tiles().map(pixel_size).fold(0.0, f32::max),
            },
            Err(tile) => pixel_size(tile),
        }
    }

    /// The stance of the tiles that can be shown, if they all have the same one.
    pub fn stance(&self) -> Option<Stance> {
        match self {
            Self::Still(tile) => Some(tile.stance()),
            Self::Playing { clip, .. } | Self::Paused { clip, .. } => clip.stance(),
        }
    }

    /// As `==`, except that a reloaded tile differs from its earlier version.
    #[inline(always)]
    pub fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Still(own), Self::Still(other)) => own.key() == other.key(),
            _ => self == other,
        }
    }
}
