//! Medians of repeated work.

use std::hint::black_box;
use std::time::Instant;

use crate::Result;

pub type Seconds = f64;

/// How long work is repeated for, unless that gives fewer rounds than [`MIN_ROUNDS`].
const PATIENCE: Seconds = 0.25;
const MIN_ROUNDS: usize = 5;
/// Calls to a round, for work that is too short for the clock.
const BATCH: usize = 32;

/// The median of the times that `round` returns. It is given the round's number.
pub fn median(mut round: impl FnMut(usize) -> Result<Seconds>) -> Result<Seconds> {
    // The first round warms the caches, and does not count.
    round(0)?;
    let start = Instant::now();
    let mut times = Vec::new();
    while times.len() < MIN_ROUNDS || start.elapsed().as_secs_f64() < PATIENCE {
        times.push(round(times.len() + 1)?);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// The time of one call, without that of dropping its result.
pub fn once<T>(work: impl FnOnce() -> Result<T>) -> Result<Seconds> {
    let start = Instant::now();
    let _result = black_box(work()?);
    Ok(start.elapsed().as_secs_f64())
}

/// The usual time of a short call.
pub fn per_call<T>(mut call: impl FnMut() -> T) -> Result<Seconds> {
    let mut batch = || {
        for _ in 0..BATCH {
            black_box(call());
        }
        Ok(())
    };
    Ok(median(|_| once(&mut batch))? / BATCH as f64)
}
