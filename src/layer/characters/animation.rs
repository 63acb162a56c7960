//! A character's methods for showing tiles and playing clips.

use super::Character;
use super::playback::Playback;
use crate::art::{Clip, Tile};

impl Character {
    /// Makes a character that plays a clip. `start` is when the clip starts, in seconds on the
    /// scene's clock. The other defaults are those of [`new`](Self::new).
    #[inline]
    pub fn from_clip(clip: &Clip, start: f64) -> Self {
        Self::showing(Playback::Playing { clip: clip.clone(), start, speed: 1.0 })
    }

    /// The tile that the character shows at a [time on the scene's clock](crate::Scene::time),
    /// before the character's own [flip](Self::flip).
    #[inline]
    pub fn tile(&self, now: f64) -> &Tile {
        self.playback().tile(now)
    }

    /// Shows a tile, and stops any clip.
    #[inline]
    pub fn set_tile(&mut self, tile: Tile) {
        self.set_playback(Playback::Still(tile));
    }

    /// The clip that the character is playing, has paused or has finished. `None` if it shows a
    /// plain tile.
    #[inline]
    pub fn clip(&self) -> Option<&Clip> {
        self.playback().progress(0.0).ok().map(|(clip, _)| clip)
    }

    /// Starts a clip at `now` on the scene's clock, unless it is already the current
    /// [clip](Self::clip). So you can ask for a walk cycle on every frame.
    ///
    /// The current clip is not restarted even if it has finished or is paused. To restart it, use
    /// [`set_clip`](Self::set_clip).
    pub fn play(&mut self, clip: &Clip, now: f64) {
        if self.clip() != Some(clip) {
            self.set_clip(clip, now);
        }
    }

    /// Plays a clip from its beginning, at a speed of 1. `start` is when the clip starts on the
    /// scene's clock, and may be in the past or the future.
    #[inline]
    pub fn set_clip(&mut self, clip: &Clip, start: f64) {
        self.set_playback(Playback::Playing { clip: clip.clone(), start, speed: 1.0 });
    }

    /// Whether the character's clip has reached its end by a time on the scene's clock. This is
    /// false for a looping clip and for a plain tile.
    pub fn has_finished(&self, now: f64) -> bool {
        self.playback().progress(now).is_ok_and(|(clip, elapsed)| clip.is_over_after(elapsed))
    }

    /// The index of the clip's frame that shows at a time on the scene's clock, or `None` if there
    /// is no clip. Frames count from 0 in the order that they play. Use this to time a hit or a
    /// footstep.
    pub fn frame(&self, now: f64) -> Option<usize> {
        self.playback().progress(now).ok().map(|(clip, elapsed)| clip.frame_after(elapsed))
    }

    /// The playback speed of the character's clip, as a multiple of its normal speed. Starting a
    /// clip resets the speed to 1.
    pub fn speed(&self) -> f64 {
        match *self.playback() {
            Playback::Still(_) => 1.0,
            Playback::Playing { speed, .. } | Playback::Paused { speed, .. } => speed.into(),
        }
    }

    /// Changes the [speed](Self::speed) at `now` on the scene's clock. The clip carries on from
    /// where it is, with no jump.
    ///
    /// A negative speed plays backwards. The call is ignored if the speed is not finite, or if the
    /// character has no clip.
    pub fn set_speed(&mut self, speed: f64, now: f64) {
        if (speed as f32).is_finite() && speed as f32 != self.speed() as f32 {
            let is_paused = self.playback().is_held();
            self.set_playback(self.playback().changed(now, speed as f32, is_paused));
        }
    }

    /// Whether the character's clip stands still, because it has been paused or has a speed of 0.
    pub fn is_paused(&self) -> bool {
        matches!(self.playback(), Playback::Paused { .. })
    }

    /// Pauses or resumes the character's clip at `now` on the scene's clock. A clip with a
    /// [speed](Self::speed) of 0 stays paused until it gets another speed.
    pub fn set_paused(&mut self, is_paused: bool, now: f64) {
        if is_paused != self.playback().is_held() {
            self.set_playback(self.playback().changed(now, self.speed() as f32, is_paused));
        }
    }

    #[inline]
    fn playback(&self) -> &Playback {
        &self.details().playback
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::Tileset;
    use crate::art::testing::plain_image;

    fn frames(count: u32) -> impl Iterator<Item = (Tile, f64)> {
        let set = Tileset::sheet(plain_image([4, 1]), [1, 1]).unwrap();
        (0..count).map(move |index| (set.tile(index).unwrap(), 0.1))
    }

    #[test]
    fn a_ping_pong_shows_no_end_twice() {
        let clip = Clip::ping_pong(frames(4)).unwrap();
        let character = Character::from_clip(&clip, 1.0);
        let at = |step: u32| 1.05 + f64::from(step) / 10.0;
        assert_eq!(
            [0, 1, 2, 3, 4, 5, 6].map(|step| character.tile(at(step)).index()),
            [0, 1, 2, 3, 2, 1, 0]
        );
        assert_eq!([0, 5, 6].map(|step| character.frame(at(step)).unwrap()), [0, 5, 0]);
        assert_eq!(
            [1, 2, 4].map(|count| Clip::ping_pong(frames(count)).unwrap().duration()),
            [0.1, 0.2, 0.6]
        );
        assert!(Clip::ping_pong([]).is_err());
    }

    #[test]
    fn speed_and_pauses_take_over_with_no_jump() {
        let clip = Clip::once(frames(4)).unwrap();
        let mut character = Character::from_clip(&clip, 10.0);
        character.set_speed(0.5, 10.15);
        assert_eq!([10.15, 10.24, 10.26].map(|now| character.frame(now).unwrap()), [1, 1, 2]);
        character.set_paused(true, 10.35);
        character.set_speed(2.0, 15.0);
        assert_eq!((character.frame(99.0), character.has_finished(99.0)), (Some(2), false));
        assert_eq!(character.tile(99.0).index(), 2);
        character.set_paused(false, 20.0);
        assert_eq!([20.07, 20.08].map(|now| character.has_finished(now)), [false, true]);

        character.set_speed(0.0, 20.0);
        character.set_speed(f64::NAN, 21.0);
        character.set_speed(-1.0, 30.0);
        assert_eq!([30.0, 30.1, 31.0].map(|now| character.frame(now).unwrap()), [2, 1, 0]);
        character.set_clip(&clip, 0.0);
        assert_eq!(character.speed(), 1.0);
    }

    #[test]
    fn a_pause_outlasts_a_speed_of_zero() {
        let clip = Clip::looping(frames(4)).unwrap();
        for pauses_first in [true, false] {
            let mut character = Character::from_clip(&clip, 0.0);
            character.set_paused(pauses_first, 0.15);
            character.set_speed(0.0, 0.15);
            character.set_paused(true, 0.15);
            character.set_speed(1.0, 1.0);
            assert_eq!(character.frame(1.2), Some(1));
        }
    }
}
