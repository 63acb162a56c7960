//! What a character shows, and how it plays a clip.

use crate::art::{Clip, Tile};

/// The speed takes room that would be padding.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Playback {
    Still(Tile),
    /// `start` is when it would have started, had it always had this speed.
    Playing {
        clip: Clip,
        start: f64,
        speed: f32,
    },
    /// It is so many of the clip's own seconds in.
    Paused {
        clip: Clip,
        elapsed: f64,
        speed: f32,
    },
}

impl Playback {
    /// The clip, and how many of its own seconds have gone by at a time.
    #[inline(always)]
    pub fn progress(&self, now: f64) -> Result<(&Clip, f64), &Tile> {
        match self {
            Self::Still(tile) => Err(tile),
            Self::Playing { clip, start, speed } => Ok((clip, (now - start) * f64::from(*speed))),
            Self::Paused { clip, elapsed, .. } => Ok((clip, *elapsed)),
        }
    }

    /// Goes on from where it is at a time, in another manner.
    pub fn change(&mut self, now: f64, speed: f32, is_paused: bool) {
        let Ok((clip, elapsed)) = self.progress(now) else { return };
        let clip = clip.clone();
        *self = if is_paused || speed == 0.0 {
            Self::Paused { clip, elapsed, speed }
        } else {
            Self::Playing { clip, start: now - elapsed / f64::from(speed), speed }
        };
    }

    /// A bound on the span of every tile that it ever shows.
    #[inline(always)]
    pub fn span(&self) -> f64 {
        match self {
            Self::Still(tile) => tile.span(),
            Self::Playing { clip, .. } | Self::Paused { clip, .. } => clip.span(),
        }
    }
}
