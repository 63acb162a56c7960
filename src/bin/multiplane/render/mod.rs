//! `multiplane render`: draws a map piece by piece, and streams the pieces to a PNG.

mod output;
mod progress;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use multiplane::glm::{DVec2, UVec2};
use multiplane::tiled::Loader;
use multiplane::{Camera, GridLayer, Offscreen, Rect, Scene};

use crate::Failure;
use crate::file::read_file;
use crate::source::Source;
use output::Output;
use progress::Progress;

const LONGEST_SIDE: f64 = 65_536.0;
const MOST_PIXELS: f64 = (1 << 30) as f64;
const ADVICE: &str = "try a smaller --zoom, or --center and --size";
/// Every OpenGL has framebuffers this wide. The height bounds the strip that is kept in memory.
const LARGEST_PIECE: [f64; 2] = [2048.0, 512.0];
/// Cells to a side of a piece, which bounds the vertices of a map that is zoomed far out.
const MOST_CELLS: f64 = 1024.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,

    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    /// Draw a camera's view of this map point, with parallax and background, instead of the whole
    /// map
    #[arg(long, value_name = "X,Y", requires = "size", allow_hyphen_values = true, value_parser = point)]
    center: Option<DVec2>,

    /// The size of that view in output pixels
    #[arg(long, value_name = "WxH", requires = "center", value_parser = size)]
    size: Option<UVec2>,

    /// Output pixels to a map pixel
    #[arg(long, value_name = "Z", default_value = "1", allow_negative_numbers = true, value_parser = zoom)]
    zoom: f64,

    /// The time in milliseconds at which to show animations
    #[arg(long, value_name = "MS", default_value = "0", allow_negative_numbers = true, value_parser = number)]
    time: f64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let zoom = arguments.zoom;
    let view = arguments.center.zip(arguments.size);
    if let Some((_, size)) = view {
        check_size(size.cast()).map_err(|excess| format!("--size asks for {excess}"))?;
    }
    let output = Output::new(&arguments.output)?;

    let mut inputs = Vec::new();
    let mut read = |path: &Path| {
        inputs.push(path.to_owned());
        read_file(path)
    };
    let mut loader =
        Loader::new().with_fonts(&arguments.source.fonts(&mut read)?).with_reader(read);
    if view.is_none() {
        loader = loader.with_bounds_check(|bounds| {
            check_size(picture_size(bounds, zoom))
                .map(drop)
                .map_err(|excess| format!("the picture would be at least {excess}; {ADVICE}"))
        });
    }
    let map = arguments.source.load(loader)?;
    output.check_is_not_among(&inputs)?;

    let bounds = map.export_bounds();
    let mut scene = map.scene;
    scene.set_time(arguments.time / 1000.0);
    let (center, size) = match view {
        Some(view) => view,
        None => {
            let size = check_size(picture_size(bounds, zoom)).map_err(|excess| {
                format!(
                    "{}: the picture would be {excess}; {ADVICE}",
                    arguments.source.map.display()
                )
            })?;
            let center = bounds.min + size.cast() / (2.0 * zoom);
            // With the camera on the parallax origin, no layer is displaced.
            scene.set_parallax_origin(center);
            scene.set_background(None);
            (center, size)
        }
    };
    output.write_png(size, |rows| draw(&mut scene, center, size, zoom, rows))
}

fn picture_size(bounds: Rect, zoom: f64) -> DVec2 {
    (bounds.size() * zoom).map(|side| (side + 1e-6).floor().max(1.0))
}

/// The size as integers or, if it is past the limit, the end of a sentence that says so.
fn check_size(size: DVec2) -> Result<UVec2, String> {
    if size.max() <= LONGEST_SIDE && size.product() <= MOST_PIXELS {
        return Ok(size.map(|side| side as u32));
    }
    Err(format!(
        "{}x{} pixels, and the limit is 65536 a side and 2^30 in all",
        size.x as u64, size.y as u64
    ))
}

fn draw(
    scene: &mut Scene,
    center: DVec2,
    size: UVec2,
    zoom: f64,
    rows: &mut dyn Write,
) -> Result<(), Failure> {
    let piece = piece_size(scene, zoom).inf(&size);
    let origin = scene.parallax_origin();
    let mut offscreen = Offscreen::new(piece)?;
    let mut camera = Camera::new(offscreen.viewport());
    camera.set_zoom(zoom);
    let mut progress =
        Progress::new(u64::from(size.x.div_ceil(piece.x)) * u64::from(size.y.div_ceil(piece.y)));

    let row_bytes = size.x as usize * 4;
    let piece_bytes = piece.x as usize * 4;
    let mut strip = Vec::new();
    for top in (0..size.y).step_by(piece.y as usize) {
        strip.resize(row_bytes * piece.y.min(size.y - top) as usize, 0);
        for left in (0..size.x).step_by(piece.x as usize) {
            // The parallax origin moves with the camera, so that each layer stays where the whole
            // view has it.
            let shift =
                (UVec2::new(left, top).cast() + (piece.cast() - size.cast::<f64>()) / 2.0) / zoom;
            camera.set_position(center + shift);
            scene.set_parallax_origin(origin + shift);
            offscreen.draw(scene, &camera)?;
            let image = offscreen.take_image()?;
            for (row, drawn) in strip.chunks_mut(row_bytes).zip(image.rgba().chunks(piece_bytes)) {
                let rest = &mut row[left as usize * 4..];
                let length = rest.len().min(piece_bytes);
                rest[..length].copy_from_slice(&drawn[..length]);
            }
            progress.step();
        }
        rows.write_all(&strip)?;
    }
    Ok(())
}

fn piece_size(scene: &Scene, zoom: f64) -> UVec2 {
    let grids = scene.ids().filter_map(|id| scene.typed::<GridLayer>(id));
    let smallest_cell =
        grids.map(|grid| f64::from(scene[grid].cell_size().min())).fold(f64::INFINITY, f64::min);
    LARGEST_PIECE.map(|side| side.min(MOST_CELLS * smallest_cell * zoom).ceil() as u32).into()
}

fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn point(text: &str) -> Result<DVec2, &'static str> {
    let point = pair::<f64>(text, &[',']).filter(|point| point.iter().all(|at| at.abs() < 1e14));
    point.map(DVec2::from).ok_or("expected two numbers within ±1e14, such as 320,-12.5")
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let size = pair::<u32>(text, &['x', 'X']).filter(|size| !size.contains(&0));
    size.map(UVec2::from).ok_or("expected two whole numbers above 0, such as 1280x720")
}

fn zoom(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|zoom| (1e-6..=1e6).contains(zoom))
        .ok_or("expected a number from 0.000001 to 1000000")
}

fn number(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("expected a finite number")
}
