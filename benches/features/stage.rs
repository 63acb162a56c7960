//! A scene with a camera, and the art and the places that rows fill it with.

use fastrand::Rng;
use multiplane::glm::{DVec2, vec2};
use multiplane::text::Font;
use multiplane::{Camera, Color, GridLayer, Image, Scene, Tileset, Viewport};

use crate::Result;
use crate::surface::{SIZE, Surface};
use crate::timing::{Seconds, median, once};

/// From fonts-dejavu-core. The variable `FONT` names another.
const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
/// Pixels along a tile, and tiles along the sheet.
pub const TILE: u32 = 16;
/// How many of the things that are spread over a world are in one view, on average.
const IN_ONE_VIEW: f64 = 50.0;

pub struct Stage {
    pub scene: Scene,
    /// It starts with the origin at its top left.
    pub camera: Camera,
}

/// Random points in a rectangle that has its top left at the origin.
pub struct Scatter {
    size: DVec2,
    random: Rng,
}

impl Stage {
    pub fn new() -> Self {
        let mut camera = Camera::new(Viewport::new(SIZE));
        camera.set_position(view_size() / 2.0);
        Self { scene: Scene::new(), camera }
    }

    /// One whose view is full of tiles.
    pub fn with_ground() -> Result<Self> {
        let mut stage = Self::new();
        stage.scene.add(filled_grid(SIZE[0] / TILE)?);
        Ok(stage)
    }

    /// The usual time of a step of the game and a finished draw. `step` is given the frame's number.
    pub fn time_frames(mut self, mut step: impl FnMut(&mut Self, usize)) -> Result<Seconds> {
        let mut surface = Surface::open()?;
        median(|frame| {
            once(|| {
                step(&mut self, frame);
                surface.clear();
                surface.renderer.draw(&self.scene, &self.camera)?;
                surface.finish();
                Ok(())
            })
        })
    }

    /// A step that takes the camera to and fro, by two pixels a frame.
    pub fn pan(&mut self, frame: usize) {
        let travelled = (2 * frame % 2000).abs_diff(1000) as f64;
        self.camera.set_position(view_size() / 2.0 + vec2(travelled, travelled / 2.0));
    }
}

impl Scatter {
    fn over(size: DVec2) -> Self {
        Self { size, random: Rng::with_seed(1) }
    }

    pub fn over_view() -> Self {
        Self::over(view_size())
    }

    /// Over a world that grows with the count of things in it, so that a view always has as many.
    pub fn over_world(count: usize) -> Self {
        Self::over(view_size() * (count as f64 / IN_ONE_VIEW).sqrt())
    }

    pub fn point(&mut self) -> DVec2 {
        self.size.map(|side| side * self.random.f64())
    }
}

fn view_size() -> DVec2 {
    SIZE.map(f64::from).into()
}

/// A pixel of a picture that is made of discs, one to a tile, each shaded in its own way.
pub fn disc_pixel(x: u32, y: u32) -> Color {
    let [across, down] = [x, y].map(|at| (2 * (at % TILE) + 1).abs_diff(TILE));
    if across * across + down * down > TILE * TILE {
        return Color::TRANSPARENT;
    }
    Color::rgb((x / TILE * 37) as u8, (y / TILE * 91) as u8, (across / 4 * 60) as u8)
}

pub fn sheet() -> Result<Image> {
    Ok(Image::from_fn([TILE * TILE; 2], disc_pixel)?)
}

pub fn tiles() -> Result<Tileset> {
    Ok(Tileset::sheet(sheet()?, [TILE; 2])?)
}

/// A square of so many cells a side.
pub fn filled_grid(side: u32) -> Result<GridLayer> {
    let mut grid = GridLayer::new([TILE; 2])?;
    grid.fill([0, 0], [side; 2], &tiles()?.tile(0)?)?;
    Ok(grid)
}

pub fn font_file() -> Result<Vec<u8>> {
    let path = std::env::var("FONT").unwrap_or(FONT.into());
    std::fs::read(&path).map_err(|cause| format!("{path}: {cause}").into())
}

pub fn font() -> Result<Font> {
    Ok(Font::decode(font_file()?)?)
}
