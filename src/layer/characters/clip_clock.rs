//! The time that the vertex shader plays clips by.
//!
//! A clip's frames change on whole microseconds of an `f64` clock, but a shader has only 32-bit
//! numbers. So each look records where its clip was at an *epoch*, and each draw passes the time
//! since that epoch. The shader can count to the microsecond until a clip has advanced by about
//! nine minutes. Then the layer's looks are worked out again, from a new epoch.

use super::look::Play;
use crate::art::Clip;
use crate::base::math;
use crate::gpu::uniforms;
use crate::layer::sprite::ArtTable;

/// How far a clip may advance from the epoch, forwards or backwards, in microseconds.
const RANGE: i64 = ArtTable::LONGEST_CLIP;
/// The greatest speed that the shader plays. A faster clip would need a new epoch every few
/// seconds.
const FASTEST: f32 = 64.0;

#[derive(Default)]
pub(super) struct ClipClock {
    epoch: f64,
    /// The greatest speed of any clip on this clock, and at least 1. `None` if there is no clip.
    fastest: Option<f32>,
}

uniforms! {
    /// The time since the epoch.
    struct Elapsed {
        microseconds: u32,
        fraction: f32,
        /// -1 before the epoch, and otherwise 1.
        direction: f32,
    }
}

impl ClipClock {
    /// Whether the shader can still play all the clips at `now`, from the current epoch.
    pub fn reaches(&self, now: f64) -> bool {
        self.fastest.is_none_or(|fastest| self.reaches_at(now, fastest))
    }

    /// The parameters with which the shader plays a clip, or `None` if the CPU must play it.
    #[inline]
    pub fn play(&mut self, clip: &Clip, start: f64, speed: f32, now: f64) -> Option<Play> {
        if self.fastest.is_none() {
            self.epoch = now;
        }
        let fastest = self.fastest.unwrap_or(1.0).max(speed.abs());
        let at_epoch = (self.epoch - start) * f64::from(speed) * 1e6;
        if !(at_epoch.abs() < 1e15 && fastest <= FASTEST) {
            return None;
        }
        // Record the speed even if the clip is out of range. The next draw then starts a new epoch,
        // from which the clip can be played.
        self.fastest = Some(fastest);
        if !self.reaches_at(now, fastest) {
            return None;
        }
        let whole = math::floor(at_epoch);
        let length = clip.timeline().length();
        let microseconds = if clip.loops() {
            // GLSL leaves the remainder of a negative number undefined, so start some laps ahead.
            RANGE + (whole - RANGE).rem_euclid(length)
        } else {
            whole.clamp(-2 * RANGE, 2 * RANGE)
        };
        Some(Play {
            microseconds: microseconds as i32,
            fraction: (at_epoch - whole as f64) as f32,
            speed,
        })
    }

    pub fn elapsed(&self, now: f64) -> Elapsed {
        let elapsed = if self.fastest.is_some() { (now - self.epoch) * 1e6 } else { 0.0 };
        let microseconds = elapsed.abs() as u32;
        let fraction = (elapsed.abs() - f64::from(microseconds)) as f32;
        Elapsed { microseconds, fraction, direction: if elapsed < 0.0 { -1.0 } else { 1.0 } }
    }

    fn reaches_at(&self, now: f64, speed: f32) -> bool {
        (now - self.epoch).abs() * 1e6 * f64::from(speed) < (RANGE - 1000) as f64
    }
}
