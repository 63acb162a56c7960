//! Has a character stand as the file of its frames says: on their pivots, and at their scale.

use std::borrow::Cow;

use super::Character;
use super::playback::Art;
use super::pose::{Appearance, Pose};
use crate::tileset::{Clip, Stance};

impl Art {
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
    /// Is called when its art, its flip or its anchor changes. A pivot that all frames share becomes its anchor now, so
    /// that drawing it costs no more.
    #[inline]
    pub(super) fn take_stance(&mut self) {
        let stance = self.art.stance();
        let follows = match stance {
            Some(stance) => stance.pixel_size != 1.0,
            None => !self.pose.has(Pose::OWN_ANCHOR) || self.clip().is_some_and(Clip::is_scaled),
        };
        self.pose.set(Pose::FOLLOWS_FRAMES, follows);
        self.stand_on(stance.unwrap_or(Stance::PLAIN));
    }

    /// Itself, with the anchor and the scale that its frame has at a time.
    #[inline]
    pub(super) fn as_shown(&self, now: f64) -> Cow<'_, Self> {
        if self.pose.has(Pose::FOLLOWS_FRAMES) {
            Cow::Owned(self.in_frame(now))
        } else {
            Cow::Borrowed(self)
        }
    }

    #[inline(never)]
    fn in_frame(&self, now: f64) -> Self {
        let (mut shown, stance) = (self.clone(), self.tile(now).stance());
        shown.pose.set(Pose::FOLLOWS_FRAMES, false);
        shown.stand_on(stance);
        shown.set_scale(self.scale() * f64::from(stance.pixel_size));
        shown
    }

    #[inline]
    fn stand_on(&mut self, stance: Stance) {
        let anchor = stance.flipped(self.flip()).pivot.unwrap_or(Appearance::PLAIN.anchor);
        if !self.pose.has(Pose::OWN_ANCHOR) && anchor != self.appearance.anchor {
            self.appearance.anchor = anchor;
            self.pose.follow(&self.appearance);
        }
    }
}
