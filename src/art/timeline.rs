use crate::base::{Error, ErrorKind, Result};

/// A list of frames, and when each is shown.
///
/// Time is counted in whole microseconds, because in floating point three frames of 0.1 s do not
/// end at 0.3 s.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timeline<T> {
    /// Each frame's end time in microseconds, and the frame. Never empty.
    frames: Vec<(i64, T)>,
}

impl<T> Timeline<T> {
    /// Takes each frame with its duration in seconds.
    pub fn new(frames: impl IntoIterator<Item = (T, f64)>) -> Result<Self> {
        let mut ends = Vec::new();
        let mut elapsed = 0.0;
        for (frame, seconds) in frames {
            if !(seconds >= 0.0 && seconds.is_finite()) {
                return Err(Error::new(
                    ErrorKind::Argument,
                    format!("a frame cannot last {seconds} seconds"),
                ));
            }
            elapsed += seconds;
            ends.push((microseconds(elapsed), frame));
        }
        if ends.is_empty() {
            return Err(Error::new(ErrorKind::Argument, "an animation needs at least one frame"));
        }
        Ok(Self { frames: ends })
    }

    pub fn frames(&self) -> impl Iterator<Item = &T> {
        self.frames.iter().map(|(_, frame)| frame)
    }

    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Timeline<U> {
        Timeline { frames: self.frames.iter().map(|(end, frame)| (*end, convert(frame))).collect() }
    }

    /// Each frame's end time in microseconds, and the frame.
    pub fn with_ends(&self) -> &[(i64, T)] {
        &self.frames
    }

    /// The frame shown at a time, if the timeline loops.
    pub fn looped(&self, seconds: f64) -> &T {
        &self.frames[self.index_at(seconds, true)].1
    }

    /// The frame shown at a time, if the timeline stops on its last frame.
    pub fn once(&self, seconds: f64) -> &T {
        &self.frames[self.index_at(seconds, false)].1
    }

    /// The index of the frame that is shown at a time.
    pub fn index_at(&self, seconds: f64, loops: bool) -> usize {
        let time = microseconds(seconds);
        let Some(time) = (if loops { time.checked_rem_euclid(self.length()) } else { Some(time) })
        else {
            return 0;
        };
        self.frames.partition_point(|(end, _)| *end <= time).min(self.frames.len() - 1)
    }

    pub fn is_over(&self, seconds: f64) -> bool {
        microseconds(seconds) >= self.length()
    }

    /// The total duration in microseconds.
    pub fn length(&self) -> i64 {
        self.frames[self.frames.len() - 1].0
    }
}

fn microseconds(seconds: f64) -> i64 {
    (seconds * 1e6).round_ties_even() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_change_exactly_on_time() {
        let timeline = Timeline::new([('a', 0.1), ('b', 0.1), ('c', 0.1)]).unwrap();
        let shown =
            [0.0, 0.099, 0.1, 0.299, 0.3, -0.05, 2_592_000.1].map(|time| *timeline.looped(time));
        assert_eq!(shown, ['a', 'a', 'b', 'c', 'a', 'c', 'b']);
        assert_eq!((*timeline.once(-1.0), *timeline.once(9.0)), ('a', 'c'));
        assert!(!timeline.is_over(0.299) && timeline.is_over(0.3));
    }

    #[test]
    fn odd_durations_are_refused_or_harmless() {
        assert!(Timeline::<u8>::new([]).is_err());
        assert!(Timeline::new([(0, f64::NAN)]).is_err() && Timeline::new([(0, -1.0)]).is_err());
        assert_eq!(*Timeline::new([(1, 0.0), (2, 0.0)]).unwrap().looped(5.0), 1);
    }
}
