//! The rows of the table, and how they are printed.

use crate::timing::Seconds;
use crate::{Result, child};

/// The arguments that ask a child process for a row's small and large size.
const SIZES: [&str; 2] = ["--small", "--large"];

/// A rasteriser in software works on the caller's time, so Mesa's no-op driver stands in.
const NO_OP_DRIVER: &[(&str, &str)] = &[("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")];
const ONE_THREAD: &[(&str, &str)] = &[("LP_NUM_THREADS", "0")];

/// One feature, at two sizes.
pub struct Row {
    name: String,
    /// What the sizes count.
    unit: &'static str,
    sizes: [usize; 2],
    /// Environment variables. Mesa reads them once in a process.
    settings: &'static [(&'static str, &'static str)],
    /// Takes a size. The working directory is an empty folder, for any files that it needs.
    time: Box<dyn Fn(usize) -> Result<Seconds>>,
}

impl Row {
    /// A row in which OpenGL takes commands and draws nothing.
    pub fn new(
        name: impl Into<String>,
        unit: &'static str,
        sizes: [usize; 2],
        time: impl Fn(usize) -> Result<Seconds> + 'static,
    ) -> Self {
        Self { name: name.into(), unit, sizes, settings: NO_OP_DRIVER, time: Box::new(time) }
    }

    /// The same, on a driver that draws.
    pub fn with_pixels(self) -> Self {
        Self { settings: ONE_THREAD, ..self }
    }
}

pub fn print(rows: &[Row], filter: &str) -> Result<()> {
    println!(
        "{:40}{:>9}{:>11}{:>9}{:>11}{:>13}{:>11}  unit",
        "feature", "small", "time", "large", "time", "each, small", "large"
    );
    for row in rows.iter().filter(|row| row.name.contains(filter)) {
        let Row { name, unit, sizes: [few, many], settings, .. } = row;
        let in_child = |size| {
            let folder = tempfile::tempdir()?;
            child::figures(folder.path(), [size, name], settings).map(|[seconds]| seconds)
        };
        let small = in_child(SIZES[0])?;
        let large = in_child(SIZES[1])?;
        println!(
            "{name:40}{few:9}{:>11}{many:9}{:>11}{:>13}{:>11}  {unit}",
            with_unit(small),
            with_unit(large),
            with_unit(small / *few as f64),
            with_unit(large / *many as f64)
        );
    }
    Ok(())
}

/// Prints the seconds that one row takes at one of [`SIZES`].
pub fn measure(rows: &[Row], size: &str, name: &str) -> Result<()> {
    let row = rows.iter().find(|row| row.name == name).ok_or("there is no such row")?;
    let size = SIZES.iter().position(|known| *known == size).ok_or("there is no such size")?;
    println!("{}", (row.time)(row.sizes[size])?);
    Ok(())
}

fn with_unit(time: Seconds) -> String {
    let (number, unit) = match time {
        ..1e-6 => (time * 1e9, "ns"),
        1e-6..1e-3 => (time * 1e6, "µs"),
        _ => (time * 1e3, "ms"),
    };
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$} {unit}")
}
