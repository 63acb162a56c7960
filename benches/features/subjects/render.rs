//! The `multiplane render` program, from its start to its end.

use std::process::Command;

use super::loaders::{maps, save};
use crate::Result;
use crate::table::Row;
use crate::timing::{Seconds, median, once};

pub fn rows() -> Vec<Row> {
    let whole = |cells| render(cells, &[]);
    let thumbnail = |cells| render(cells, &["--fit", "256"]);
    vec![
        Row::new("render: a whole map", "cell", [30 * 30, 200 * 200], whole).with_pixels(),
        Row::new("render: a thumbnail", "cell", [30 * 30, 900 * 900], thumbnail).with_pixels(),
    ]
}

fn render(cells: usize, options: &[&str]) -> Result<Seconds> {
    save(&maps::tmx(cells, 0)?)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_multiplane"));
    command.args(["render", maps::TMX, "-o", "map.png"]).args(options);
    median(|_| {
        once(|| match command.output()? {
            output if output.status.success() => Ok(()),
            output => Err(String::from_utf8_lossy(&output.stderr).into()),
        })
    })
}
