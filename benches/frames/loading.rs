//! How the time to load a Tiled map grows with its cells.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Instant;

use multiplane::{Image, tiled};

use crate::{Result, child};

pub fn print(folder: &Path) -> Result<()> {
    Image::from_rgba([256, 256], fs::read(folder.join("tiles.rgba"))?)?
        .save_png(folder.join("tiles.png"))?;
    let maps = [1000, 10_000].map(|height| (format!("{height}.tmx"), height));
    for (name, height) in &maps {
        let mut text =
            format!(r#"<map width="1000" height="{height}" tilewidth="16" tileheight="16">"#);
        text += r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#;
        text += r#"<layer><data encoding="csv">"#;
        let mut random = fastrand::Rng::with_seed(1);
        (0..1000 * height).try_for_each(|_| write!(text, "{},", random.u32(1..=256)))?;
        fs::write(folder.join(name), text + "</data></layer></map>")?;
    }
    // In one process the allocator would give the small map warm memory each time, but never the
    // large one.
    let load = |name: &str| child::figures(folder, ["--load", name], &[]).map(|[time]| time);
    // The small map is loaded ten times over, so that noise has as long to find it as the large
    // one.
    let mut best = [f64::INFINITY; 2];
    for round in 0..10 {
        let (which, times) = (round % 2, [10, 1][round % 2]);
        let total = (0..times).map(|_| load(&maps[which].0)).sum::<Result<f64>>()?;
        best[which] = best[which].min(total / f64::from(times));
    }
    let [small, large] = best;
    let ratio = large / small;
    println!(
        "loading CSV, best of 5: 1 M cells in {small:.0} ms, 10 M in {large:.0} ms ({ratio:.1} times as long)"
    );
    Ok(())
}

/// Prints how long a map takes to load, in milliseconds.
pub fn measure(path: &Path) -> Result<()> {
    let start = Instant::now();
    let _map = tiled::open(path)?;
    println!("{}", start.elapsed().as_secs_f64() * 1e3);
    Ok(())
}
