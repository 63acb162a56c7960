//! Has a character stand as the file of its frames says: on their pivots, and at their scale.

use std::borrow::Cow;

use super::Character;
use super::playback::Playback;
use super::pose::{Appearance, SpriteFlags, footing};
use crate::art::{Clip, Stance};

impl Playback {
    /// That of every tile that it ever shows, if they agree.
    #[inline]
    fn stance(&self) -> Option<Stance> {
        match self {
            Self::Still(tile) => Some(tile.stance()),
            Self::Playing { clip, .. } | Self::Paused { clip, .. } => clip.stance(),
        }
    }

    /// The greatest [spread](Stance::spread) of those tiles.
    #[cold]
    pub fn spread(&self) -> f32 {
        match self {
            Self::Still(tile) => tile.stance().spread(),
            Self::Playing { clip, .. } | Self::Paused { clip, .. } => clip.spread(),
        }
    }
}

impl Character {
    /// Keeps the game's anchor from now on, whatever the pivots of its frames.
    #[inline]
    pub(super) fn ignore_pivots(&mut self) {
        self.pose.set(SpriteFlags::OWN_ANCHOR, true);
        if self.clip().is_some_and(|clip| !clip.is_scaled()) {
            self.pose.set(SpriteFlags::FOLLOWS_FRAMES, false);
        }
    }

    /// Is called when its art or its flip changes. A pivot that all frames share becomes its anchor now, so
    /// that drawing it costs no more.
    #[inline]
    pub(super) fn take_stance(&mut self) {
        let shared = self.playback.stance();
        let is_settled = !self.pose.has(SpriteFlags::FOLLOWS_FRAMES)
            && (self.pose.has(SpriteFlags::OWN_ANCHOR)
                || self.appearance.anchor == Appearance::PLAIN.anchor);
        if !(is_settled && shared == Some(Stance::PLAIN)) {
            let is_scaled = match shared {
                Some(stance) => stance.pixel_size != 1.0,
                None => self.clip().is_some_and(Clip::is_scaled),
            };
            (self.appearance.anchor, self.pose) =
                footing(shared, is_scaled, self.pose, self.appearance);
        }
    }

    /// Itself, with the anchor and the scale that its frame has at a time.
    #[inline]
    pub(super) fn as_shown(&self, now: f64) -> Cow<'_, Self> {
        if self.pose.has(SpriteFlags::FOLLOWS_FRAMES) {
            Cow::Owned(self.in_frame(now))
        } else {
            Cow::Borrowed(self)
        }
    }

    #[inline(never)]
    fn in_frame(&self, now: f64) -> Self {
        let (mut shown, stance) = (self.clone(), self.tile(now).stance());
        (shown.appearance.anchor, shown.pose) =
            footing(Some(stance), false, self.pose, self.appearance);
        shown.set_scale(self.scale() * f64::from(stance.pixel_size));
        shown
    }
}
