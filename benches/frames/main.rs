//! The cost of a frame. `docs/performance.md` explains the workloads and the figures.
//!
//! With no arguments it prints a table. The others are for `benches/peers/run`:
//!
//! - `--data FOLDER` writes the workloads' data files.
//! - `--probe WORKLOAD` draws frames for ever, from the files in the working directory.
//! - `--probe-swarm WORKLOAD` does the same with a swarm in place of characters.
//!
//! `--measure` and `--load` are how it runs itself, to make each row of its table in a new process.

#[cfg(target_os = "linux")]
mod child;
#[cfg(target_os = "linux")]
mod data;
#[cfg(target_os = "linux")]
mod lights;
#[cfg(target_os = "linux")]
mod loading;
#[cfg(target_os = "linux")]
mod rigs;
#[cfg(target_os = "linux")]
mod sprites;
#[cfg(target_os = "linux")]
mod surface;
#[cfg(target_os = "linux")]
mod swarms;
#[cfg(target_os = "linux")]
mod table;
#[cfg(target_os = "linux")]
mod workloads;
#[cfg(target_os = "linux")]
mod worlds;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

#[cfg(target_os = "linux")]
fn main() -> Result<()> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => table::print(),
        ["--data", folder] => Ok(data::write_all(folder.as_ref())?),
        ["--measure", workload] => table::measure(workload),
        ["--load", map] => loading::measure(map.as_ref()),
        ["--probe", workload] => probe(workload),
        ["--probe-swarm", workload] => probe(&format!("swarm-{workload}")),
        _ => {
            Err("usage: frames [--data FOLDER | --probe WORKLOAD | --probe-swarm WORKLOAD]".into())
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<()> {
    Err("this benchmark needs Linux, with EGL and Mesa".into())
}

#[cfg(target_os = "linux")]
fn probe(name: &str) -> Result<()> {
    let (mut surface, mut workload) = (surface::Surface::open()?, workloads::Workload::load(name)?);
    for frame in 0.. {
        workload.advance(frame);
        workload.draw(&mut surface)?;
        if frame == 0 {
            println!("build_ms={:.1} ", workload.loaded.elapsed().as_secs_f64() * 1e3);
        }
        surface.swap()?;
    }
    Ok(())
}
