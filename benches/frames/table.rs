//! What `cargo bench` prints: each workload on Mesa's no-op driver, and then on the real one.

use std::time::{Duration, Instant};

use multiplane::Stats;

use crate::surface::Surface;
use crate::workloads::{NAMES, Workload};
use crate::{Result, child, data, loading};

const WARM_UP: usize = 4;

pub fn print() -> Result<()> {
    let folder = tempfile::tempdir()?;
    data::write_all(folder.path())?;
    println!("driver: {}", Surface::open()?.driver());
    println!(
        "{:13}{:>11}{:>11}{:>10}{:>7}{:>9}{:>12}",
        "workload", "submit µs", "p99 µs", "frame ms", "draws", "quads", "upload KiB"
    );
    for name in NAMES {
        // Mesa reads its settings once in a process.
        let in_child = |settings| child::figures::<5>(folder.path(), ["--measure", name], settings);
        let [submit, p99, draws, quads, bytes] =
            in_child(&[("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")])?;
        let [frame, ..] = in_child(&[("LP_NUM_THREADS", "0")])?;
        println!(
            "{name:13}{submit:11.1}{p99:11.1}{:10.2}{draws:7.1}{quads:9.0}{:12.1}",
            frame / 1000.0,
            bytes / 1024.0
        );
    }
    loading::print(folder.path())
}

/// Prints the median and 99th percentile of a frame's time in microseconds, and its mean counts.
pub fn measure(name: &str) -> Result<()> {
    let (mut surface, mut workload) = (Surface::open()?, Workload::load(name)?);
    let (mut times, mut spent, mut total) = (Vec::new(), Duration::ZERO, Stats::default());
    for frame in 0..WARM_UP + 4000 {
        let start = Instant::now();
        workload.advance(frame);
        surface.clear();
        let stats = surface.renderer.draw(&workload.scene, &workload.camera)?;
        surface.finish();
        if frame >= WARM_UP {
            times.push(start.elapsed());
            (spent, total) = (spent + start.elapsed(), total + stats);
        }
        if times.len() >= 5 && spent > Duration::from_secs(1) {
            break;
        }
    }
    times.sort();
    let [median, p99] =
        [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e6);
    let [draws, quads, bytes] = [total.draw_calls, total.quads, total.uploaded_bytes()]
        .map(|sum| sum as f64 / times.len() as f64);
    println!("{median} {p99} {draws} {quads} {bytes}");
    Ok(())
}
