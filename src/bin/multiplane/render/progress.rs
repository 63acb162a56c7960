use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

/// A percentage on the terminal, which appears only if the work is slow and is wiped when it ends.
pub struct Progress {
    done: u64,
    steps: u64,
    start: Instant,
    shown: Option<u64>,
}

impl Progress {
    const DELAY: Duration = Duration::from_secs(1);

    pub fn new(steps: u64) -> Self {
        Self { done: 0, steps, start: Instant::now(), shown: None }
    }

    pub fn step(&mut self) {
        self.done += 1;
        let percent = 100 * self.done / self.steps;
        if self.shown != Some(percent)
            && self.start.elapsed() > Self::DELAY
            && stderr().is_terminal()
        {
            eprint!("\rrendering: {percent:3}%");
            self.shown = Some(percent);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown.is_some() {
            eprint!("\r{:15}\r", "");
        }
    }
}
