//! The cost of each feature through its public calls, at a small and a large size.
//! `docs/performance.md` explains the rows.
//!
//! It prints a table. An argument leaves out the rows whose names do not contain it.
//! `--small` and `--large` are how it runs itself, to take each time in a new process.

#[cfg(target_os = "linux")]
#[path = "../frames/child.rs"]
mod child;
#[cfg(target_os = "linux")]
mod stage;
#[cfg(target_os = "linux")]
mod subjects;
#[cfg(target_os = "linux")]
#[path = "../frames/surface.rs"]
#[expect(dead_code, reason = "no row swaps buffers or asks for the GPU's own time")]
mod surface;
#[cfg(target_os = "linux")]
mod table;
#[cfg(target_os = "linux")]
mod timing;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

#[cfg(target_os = "linux")]
fn main() -> Result<()> {
    let rows = subjects::rows();
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => table::print(&rows, ""),
        [filter] => table::print(&rows, filter),
        [size, name] => table::measure(&rows, size, name),
        _ => Err("usage: features [PART OF A NAME]".into()),
    }
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<()> {
    Err("this benchmark needs Linux, with EGL and Mesa".into())
}
