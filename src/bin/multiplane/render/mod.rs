//! `multiplane render`: draws any file that `view` can show to a PNG.

mod load;
mod output;
mod pieces;
mod progress;
mod selection;

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use multiplane::glm::{DVec2, UVec2};

use multiplane::{Filter, Rect};

use crate::file::read_file;
use crate::source::{Source, print_warnings};
use crate::{Failure, values};
use output::Output;
use selection::Selection;

const LONGEST_SIDE: f64 = 65_536.0;
const MAX_PIXELS: f64 = (1 << 30) as f64;
const ADVICE: &str = "try a smaller --zoom, or --center and --size";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,

    /// The same as -o
    #[arg(value_name = "OUT.png", conflicts_with = "output")]
    bare_output: Option<PathBuf>,

    /// The PNG file to write, or - for standard output
    #[arg(short, long, value_name = "OUT.png", required_unless_present = "bare_output")]
    output: Option<PathBuf>,

    /// Draw a camera's view centred on this point of the map, with parallax and background, instead
    /// of the whole map
    #[arg(long, value_name = "X,Y", requires = "size", allow_hyphen_values = true, value_parser = values::point)]
    center: Option<DVec2>,

    /// The size of that view in output pixels. With no --center, one number is the same as --fit
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,

    /// Make a thumbnail: shrink the whole map, smoothly, until it fits this size or square
    #[arg(long, value_name = "WxH", conflicts_with = "size", value_parser = values::size_or_side)]
    fit: Option<UVec2>,

    /// Output pixels for each map pixel. For a thumbnail, this is the largest zoom allowed
    #[arg(
        long, short_alias = 's', visible_alias = "scale", value_name = "Z", default_value = "1",
        allow_negative_numbers = true, value_parser = values::zoom
    )]
    zoom: f64,

    /// The time in milliseconds at which to show animations
    #[arg(
        long, visible_alias = "advance-animations", value_name = "MS", default_value = "0",
        allow_negative_numbers = true, value_parser = values::number
    )]
    time: f64,

    /// The frame of a sprite to draw, counted from 0 [default: the first]
    #[arg(long, value_name = "N")]
    frame: Option<usize>,

    /// Keep a thumbnail's pixels sharp, as other pictures' are by default
    #[arg(long, conflicts_with = "filter")]
    no_smoothing: bool,

    /// When drawing a whole world, give each map its background colour and clip its backdrops to
    /// its bounds, as --center does
    #[arg(long)]
    confine: bool,

    #[command(flatten)]
    selection: Selection,
}

/// Which part of the content the picture shows.
#[derive(Clone, Copy)]
enum Framing {
    Whole,
    Thumbnail(UVec2),
    View { center: DVec2, size: UVec2 },
}

#[derive(Clone, Copy)]
enum Size {
    Both(UVec2),
    Side(UVec2),
}

fn size(text: &str) -> Result<Size, &'static str> {
    values::size(text).map(Size::Both).or_else(|_| values::size_or_side(text).map(Size::Side))
}

impl Arguments {
    fn framing(&self) -> Framing {
        match (self.center, self.size) {
            (None, None) => self.fit.map_or(Framing::Whole, Framing::Thumbnail),
            (None, Some(Size::Side(size))) => Framing::Thumbnail(size),
            (Some(center), Some(Size::Both(size))) => Framing::View { center, size },
            _ => {
                let cause = "--center and --size WxH go together; for a thumbnail, use --fit\n";
                clap::Error::raw(ErrorKind::ArgumentConflict, cause).exit()
            }
        }
    }

    fn too_large(&self, excess: String) -> String {
        format!("{}: the picture would be {excess}; {ADVICE}", self.source.map.display())
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let source = &arguments.source;
    let framing = arguments.framing();
    let mut zoom = arguments.zoom;
    if let Framing::View { size, .. } = framing {
        check_size(size.cast()).map_err(|excess| format!("--size asks for {excess}"))?;
    }
    let path = arguments.output.as_ref().or(arguments.bare_output.as_ref());
    let output = Output::new(path.ok_or("there is no output")?)?;

    let mut inputs = Vec::new();
    let mut read = |path: &Path| {
        inputs.push(path.to_owned());
        read_file(path)
    };
    let loader = source.loader(&source.fonts(&mut read)?).with_reader(read);
    let (mut content, frame) = load::load(arguments, framing, loader)?;
    print_warnings(&content);
    arguments.selection.check_names(&content);
    output.check_is_not_among(&inputs)?;

    let (center, size) = if let Framing::View { center, size } = framing {
        (center, size)
    } else {
        let frame =
            frame.ok_or_else(|| format!("{}: there is nothing to draw", source.map.display()))?;
        if let Framing::Thumbnail(room) = framing {
            zoom = zoom.min(room.cast().component_div(&frame.size()).min());
        }
        let size =
            check_size(picture_size(frame, zoom)).map_err(|excess| arguments.too_large(excess))?;
        (frame.min + size.cast() / (2.0 * zoom), size)
    };
    let is_smoothed =
        matches!(framing, Framing::Thumbnail(_)) && zoom < 1.0 && !arguments.no_smoothing;
    source.set_filter(&mut content, is_smoothed.then_some(Filter::Smooth));
    content.scene_mut().set_time(arguments.time / 1000.0);
    output.write_png(size, |rows| pieces::draw(content.scene_mut(), center, size, zoom, rows))
}

fn picture_size(bounds: Rect, zoom: f64) -> DVec2 {
    (bounds.size() * zoom).map(|side| (side + 1e-6).floor().max(1.0))
}

/// Returns the size as integers. If the size is over the limit, the error is the end of a sentence
/// that says so.
fn check_size(size: DVec2) -> Result<UVec2, String> {
    if size.max() <= LONGEST_SIDE && size.product() <= MAX_PIXELS {
        return Ok(size.map(|side| side as u32));
    }
    Err(format!(
        "{}x{} pixels, and the limit is 65536 a side and 2^30 in all",
        size.x as u64, size.y as u64
    ))
}
