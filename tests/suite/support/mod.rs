pub mod allocations;
pub mod art;
pub mod aseprite;
pub mod desktop;
pub mod folder;
pub mod fonts;
pub mod gpu;
pub mod levels;
pub mod meshes;
pub mod mutation;
pub mod painter;
pub mod pictures;
pub mod spy;
pub mod swarms;
pub mod true_type;

use std::path::{Path, PathBuf};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_multiplane");

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(path)
}

pub fn asset(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(path)
}

/// The rows of a table of cases, less its heading.
pub fn cases<const COLUMNS: usize>(path: &str) -> Vec<[String; COLUMNS]> {
    let text = std::fs::read_to_string(fixture(path)).unwrap();
    let rows =
        text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect::<Vec<_>>());
    let rows: Vec<_> = rows.map(|row| row.try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}
