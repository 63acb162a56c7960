//! What `cargo bench` prints: the CPU's share of each workload, and then the whole frame.

use std::time::{Duration, Instant};

use multiplane::Stats;

use crate::surface::Surface;
use crate::workloads::{NAMES, Workload};
use crate::{Result, child, data, loading};

const WARM_UP: usize = 4;

pub fn print() -> Result<()> {
    let folder = tempfile::tempdir()?;
    data::write_all(folder.path())?;
    let surface = Surface::open()?;
    println!("driver: {}", surface.driver());
    let gpu_heading = if surface.is_hardware() { "GPU ms" } else { "" };
    println!(
        "{:22}{:>11}{:>11}{:>11}{:>10}{:>7}{:>9}{:>12}{gpu_heading:>9}",
        "workload", "submit µs", "p99 µs", "worst µs", "frame ms", "draws", "quads", "upload KiB"
    );
    for name in NAMES {
        // Mesa reads its settings once in a process.
        let in_child = |settings| child::figures::<8>(folder.path(), ["--measure", name], settings);
        let whole = in_child(&[("LP_NUM_THREADS", "0")])?;
        let [.., frame, gpu, draws, quads, bytes] = whole;
        // A rasteriser in software works on the caller's time, so Mesa's no-op driver stands in.
        let ([submit, p99, worst, ..], gpu) = if surface.is_hardware() {
            (whole, format!("{:.3}", gpu / 1000.0))
        } else {
            (in_child(&[("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")])?, String::new())
        };
        println!(
            "{name:22}{submit:11.1}{p99:11.1}{worst:11.1}{:10.2}{draws:7.1}{quads:9.0}{:12.1}{gpu:>9}",
            frame / 1000.0,
            bytes / 1024.0
        );
    }
    loading::print(folder.path())
}

/// Prints, in microseconds: the median, 99th percentile and worst of the time to submit a frame, and
/// the medians of the time to finish it and of the GPU's own. Then its mean counts.
pub fn measure(name: &str) -> Result<()> {
    let (mut surface, mut workload) = (Surface::open()?, Workload::load(name)?);
    let (mut times, mut spent, mut total) = (Vec::new(), Duration::ZERO, Stats::default());
    for frame in 0..WARM_UP + 4000 {
        let start = Instant::now();
        workload.advance(frame);
        let draw = |surface: &mut Surface| workload.draw(surface);
        let stats = if surface.is_hardware() { surface.timed(draw) } else { draw(&mut surface) }?;
        let submitted = start.elapsed();
        surface.finish();
        let finished = start.elapsed();
        let gpu = if surface.is_hardware() { surface.gpu_time() } else { Duration::ZERO };
        if frame >= WARM_UP {
            times.push([submitted, finished, gpu]);
            (spent, total) = (spent + finished, total + stats);
        }
        if times.len() >= 5 && spent > Duration::from_secs(1) {
            break;
        }
    }
    for (which, percent) in [(0, 50), (0, 99), (0, 100), (1, 50), (2, 50)] {
        times.sort_by_key(|time| time[which]);
        print!("{} ", times[(times.len() - 1) * percent / 100][which].as_secs_f64() * 1e6);
    }
    let [draws, quads, bytes] = [total.draw_calls, total.quads, total.uploaded_bytes()]
        .map(|sum| sum as f64 / times.len() as f64);
    println!("{draws} {quads} {bytes}");
    Ok(())
}
