//! A character's methods for showing tiles and playing clips.

use super::Character;
use super::playback::Playback;
use crate::art::{Clip, Tile};

impl Character {
    /// As [`new`](Self::new), with a clip that starts at a time on the scene's clock.
    #[inline]
    pub fn from_clip(clip: &Clip, start: f64) -> Self {
        Self::showing(Playback::Playing { clip: clip.clone(), start, speed: 1.0 })
    }

    /// The tile that it shows at a [time on the scene's clock](crate::Scene::time).
    #[inline]
    pub fn tile(&self, now: f64) -> &Tile {
        self.playback().tile(now)
    }

    /// Shows a tile, and stops any clip.
    #[inline]
    pub fn set_tile(&mut self, tile: Tile) {
        self.set_playback(Playback::Still(tile));
    }

    /// The clip that it is playing, or has finished.
    #[inline]
    pub fn clip(&self) -> Option<&Clip> {
        self.playback().progress(0.0).ok().map(|(clip, _)| clip)
    }

    /// Starts a clip at a time on the scene's clock, unless it is the current [clip](Self::clip)
    /// already. So a walk cycle can be asked for on every frame.
    pub fn play(&mut self, clip: &Clip, now: f64) {
        if self.clip() != Some(clip) {
            self.set_clip(clip, now);
        }
    }

    /// Shows a clip that started, or will start, at a time on the scene's clock, at a speed of 1.
    #[inline]
    pub fn set_clip(&mut self, clip: &Clip, start: f64) {
        self.set_playback(Playback::Playing { clip: clip.clone(), start, speed: 1.0 });
    }

    /// Whether a clip that plays once has reached its end by a time on the scene's clock.
    pub fn has_finished(&self, now: f64) -> bool {
        self.playback().progress(now).is_ok_and(|(clip, elapsed)| clip.is_over_after(elapsed))
    }

    /// Which frame of its clip it shows at a time on the scene's clock, counted from 0 in the order that
    /// they play: to time a hit by, say.
    pub fn frame(&self, now: f64) -> Option<usize> {
        self.playback().progress(now).ok().map(|(clip, elapsed)| clip.frame_after(elapsed))
    }

    /// How many times as fast as it was made its clip plays. Each clip starts at 1.
    pub fn speed(&self) -> f64 {
        match *self.playback() {
            Playback::Still(_) => 1.0,
            Playback::Playing { speed, .. } | Playback::Paused { speed, .. } => speed.into(),
        }
    }

    /// Sets the [speed](Self::speed) from a time on the scene's clock, with no jump. A negative one
    /// plays backwards, and one that is not finite is ignored.
    pub fn set_speed(&mut self, speed: f64, now: f64) {
        if (speed as f32).is_finite() && speed as f32 != self.speed() as f32 {
            let is_paused = self.is_paused() && self.speed() != 0.0;
            self.set_playback(self.playback().changed(now, speed as f32, is_paused));
        }
    }

    /// Whether its clip stands still, having been paused or given a speed of 0.
    pub fn is_paused(&self) -> bool {
        matches!(self.playback(), Playback::Paused { .. })
    }

    /// Pauses its clip, or has it go on, at a time on the scene's clock.
    pub fn set_paused(&mut self, is_paused: bool, now: f64) {
        if is_paused != self.is_paused() {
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
}
