//! Finds the tile that a clip shows, for each character of a crowd.
//!
//! The plain way is [`Timeline`]'s: a division and a binary search, which take twice as long as all
//! the rest of packing a sprite. Here one lap is cut into equal slices, each with its likeliest tile.
//! The slice is found by multiplying, and the few times at which its tile is wrong are left to the
//! plain way.

use std::ops::Range;

use super::{Tile, Timeline};
use crate::base::math;

/// Where frames differ in length. Otherwise one each is enough.
const SLICES_PER_FRAME: i64 = 8;

#[derive(Debug)]
pub(super) struct FrameTable {
    /// The tile in the middle of each slice, with the times in a lap at which it shows.
    slices: Vec<(Tile, Range<i64>)>,
    /// In microseconds, like all times here.
    lap: u64,
    /// Laps to a microsecond, in 2⁻⁶⁴ths, rounded up.
    rate: u64,
    /// Up to this time, the error in `rate` adds up to less than a microsecond.
    exact_until: u64,
    /// The time at which the clip stands still.
    stop: i64,
}

impl FrameTable {
    pub fn new(timeline: &Timeline<Tile>, loops: bool) -> Self {
        let (length, frames) = (timeline.length(), timeline.frames().count() as i64);
        let lap = length as u64 + u64::from(!loops);
        let is_even = (1..frames).all(|frame| {
            let start = (length as f64 * frame as f64 / frames as f64) as i64;
            timeline.showing_at(start.saturating_add(1)).1.start.abs_diff(start) <= 1
        });
        let count = if is_even { frames } else { frames * SLICES_PER_FRAME };
        let slice = |slice: i64| {
            let middle = (slice as f64 + 0.5) * lap as f64 / count as f64;
            let (tile, times) = timeline.showing_at(middle as i64);
            (tile.clone(), times)
        };
        let rate = u64::MAX.checked_div(lap).unwrap_or(0);
        Self {
            slices: (0..count).map(slice).collect(),
            lap,
            rate: rate.wrapping_add(1),
            exact_until: rate.min(1 << 50),
            stop: if loops { i64::MAX } else { length },
        }
    }

    /// The tile at a time since the clip started, if that is quick to find.
    #[inline(always)]
    pub fn get(&self, seconds: f64) -> Option<&Tile> {
        // A time that is negative, or too large for `nearest`, comes out past the limit.
        let time = math::nearest(seconds * 1e6);
        if time as u64 >= self.exact_until {
            return None;
        }
        let fraction = (time.min(self.stop) as u64).wrapping_mul(self.rate);
        let of = |whole: u64| ((u128::from(fraction) * u128::from(whole)) >> 64) as u64;
        let (tile, times) = self.slices.get(of(self.slices.len() as u64) as usize)?;
        times.contains(&(of(self.lap) as i64)).then_some(tile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::Tileset;
    use crate::art::testing::plain_image;

    fn timeline(durations: impl Iterator<Item = f64>) -> Timeline<Tile> {
        let set = Tileset::sheet(plain_image([8, 1]), [1, 1]).unwrap();
        Timeline::new((0..8).map(|index| set.tile(index).unwrap()).zip(durations)).unwrap()
    }

    #[test]
    fn it_never_disagrees_with_its_timeline() {
        let (mut random, mut answers) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..3000 {
            let (longest, loops) = (1 << random.u32(..45), random.bool());
            let durations = (0..random.usize(1..9)).map(|_| random.i64(0..=longest) as f64 / 1e6);
            let timeline = timeline(durations);
            let (table, length) = (FrameTable::new(&timeline, loops), timeline.length().max(1));
            let mut times = vec![f64::NAN, f64::INFINITY, -1e300, 1e12];
            for _ in 0..20 {
                let edge = timeline.showing_at(random.i64(..=length)).1.start + random.i64(-1..=1);
                let laps = (random.i64(-1 << 48..1 << 52) >> random.u32(..60)) / length;
                times.push(((laps * length + edge) as f64 + f64::from(random.u8(..2)) / 2.0) / 1e6);
            }
            for time in times {
                let expected = if loops { timeline.looped(time) } else { timeline.once(time) };
                assert!(table.get(time).is_none_or(|tile| tile == expected), "{time} {timeline:?}");
                answers += u32::from(table.get(time).is_some());
            }
        }
        assert!(answers > 20_000, "{answers}");
    }

    #[test]
    fn it_answers_for_nearly_any_time() {
        for (durations, percent) in [([1.0 / 12.0; 4], 99), ([0.1, 0.25, 0.07, 0.4], 95)] {
            for loops in [true, false] {
                let table = FrameTable::new(&timeline(durations.into_iter()), loops);
                let answers = (0..100_000).filter_map(|step| table.get(f64::from(step) * 0.0137));
                assert!(answers.count() > percent * 1000, "{durations:?}");
            }
        }
    }
}
