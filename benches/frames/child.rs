//! Takes a measurement in a process of its own.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Result;

/// Runs this program again in `folder`, and returns the numbers that it prints.
pub fn figures<const N: usize>(
    folder: &Path,
    arguments: [&str; 2],
    settings: &[(&str, &str)],
) -> Result<[f64; N]> {
    let mut command = Command::new(env::current_exe()?);
    command
        .args(arguments)
        .envs(settings.iter().copied())
        .current_dir(folder)
        .stderr(Stdio::inherit());
    let figures = String::from_utf8(command.output()?.stdout)?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<_>, _>>()?;
    figures.try_into().map_err(|_| format!("{} failed", arguments.join(" ")).into())
}
