//! The scenes, on the public API and default settings, as a game would write them.

use std::fs;
use std::time::Instant;

use multiplane::glm::{DVec2, IVec2, vec2};
use multiplane::{
    Camera, Color, Filter, GridLayer, Image, ImageLayer, Layer, LayerId, Repeat, Scene, Stats,
    Tile, Tileset, Viewport,
};

use crate::data::MAP_SIDE;
use crate::surface::{SIZE, Surface};
use crate::{Result, lights, rigs, sprites, swarms, worlds};

/// Those from `crowd-one-tinted` on have no counterpart in the peers.
pub const NAMES: [&str; 46] = [
    "empty",
    "scroll",
    "overview",
    "edit",
    "fog",
    "whole-map",
    "backdrop",
    "town",
    "million",
    "crowd",
    "crowd-sorted",
    "crowd-styled",
    "crowd-animated",
    "crowd-spinning",
    "ecs",
    "world",
    "labels",
    "rigs",
    "swarm-crowd",
    "swarm-crowd-sorted",
    "swarm-crowd-styled",
    "swarm-crowd-animated",
    "swarm-crowd-spinning",
    "swarm-ecs",
    "crowd-one-tinted",
    "crowd-anchored",
    "crowd-snapped",
    "crowd-shadows",
    "crowd-palettes",
    "crowd-linked",
    "crowd-two-cameras",
    "crowd-half-seen",
    "crowd-pulsing",
    "crowd-replaced",
    "rain",
    "lights",
    "torches",
    "torches-no-shadows",
    "sun",
    "fly",
    "stream",
    "colony",
    "colony-whole",
    "colony-characters",
    "zoom-out",
    "zoom-out-smooth",
];

/// Changes the scene for a frame, and returns the top left corner of the view.
pub type Step = Box<dyn FnMut(&mut Scene, usize) -> DVec2>;

pub struct Workload {
    scene: Scene,
    camera: Camera,
    /// A second view, of the same but for a few pixels.
    has_two_cameras: bool,
    /// When the data had been read from its files.
    pub loaded: Instant,
    step: worlds::Step,
}

impl Workload {
    pub fn load(name: &str) -> Result<Self> {
        let sheet =
            Tileset::sheet(Image::from_rgba([256, 256], fs::read("tiles.rgba")?)?, [16, 16])?;
        let tiles = (0..256).map(|index| sheet.tile(index)).collect::<Result<Vec<_>, _>>()?;
        let has_map = matches!(
            name,
            "scroll"
                | "overview"
                | "edit"
                | "fog"
                | "whole-map"
                | "lights"
                | "sun"
                | "fly"
                | "stream"
        );
        let cells = if has_map { fs::read("map.bin")? } else { Vec::new() };
        let (mut scene, loaded) = (Scene::new(), Instant::now());

        let mut camera = Camera::new(Viewport::new(SIZE));
        let step = match name {
            "colony" | "colony-whole" | "colony-characters" => {
                worlds::colony(&mut scene, &mut camera, name)?
            }
            "zoom-out" => worlds::zoom_out(&mut scene, &tiles, Filter::Nearest)?,
            "zoom-out-smooth" => worlds::zoom_out(&mut scene, &tiles, Filter::Smooth)?,
            _ => {
                let step = by_corner(name, &mut scene, tiles, cells)?;
                as_the_peers_look(name, &mut scene, &mut camera, step)
            }
        };
        Ok(Self { scene, camera, has_two_cameras: name == "crowd-two-cameras", loaded, step })
    }

    pub fn advance(&mut self, frame: usize) {
        (self.step)(&mut self.scene, &mut self.camera, frame);
    }

    pub fn draw(&self, surface: &mut Surface) -> multiplane::Result<Stats> {
        surface.clear();
        let mut stats = surface.renderer.draw(&self.scene, &self.camera)?;
        if self.has_two_cameras {
            let mut other = self.camera.clone();
            other.set_position(other.position() - vec2(3.0, 2.0));
            stats += surface.renderer.draw(&self.scene, &other)?;
        }
        Ok(stats)
    }
}

/// Builds a scene whose view is given by its corner.
fn by_corner(name: &str, scene: &mut Scene, tiles: Vec<Tile>, cells: Vec<u8>) -> Result<Step> {
    Ok(match name {
        "empty" => Box::new(|_, t| glide(t)),
        "scroll" | "overview" => {
            map(scene, &tiles, &cells).map(|_| Box::new(|_: &mut Scene, t| glide(t)))?
        }
        "edit" => edit(map(scene, &tiles, &cells)?, tiles)?,
        "fog" => fog(map(scene, &tiles, &cells)?),
        "whole-map" => {
            for grid in map(scene, &tiles, &cells)? {
                scene[grid].set_filter(Filter::Smooth);
            }
            Box::new(|_, t| vec2(-7168.0, -448.0) + vec2(3.25, 1.75) * (t % 64) as f64)
        }
        "lights" => map(scene, &tiles, &cells).and_then(|_| lights::add(scene, &tiles[0]))?,
        "torches" | "torches-no-shadows" => lights::torches(scene, &tiles[0], name == "torches")?,
        "sun" => map(scene, &tiles, &cells).and_then(|_| lights::sun(scene, &tiles[0]))?,
        "town" => sprites::town(scene, &tiles)?,
        "world" => sprites::world(scene, &tiles)?,
        "ecs" => sprites::ecs(scene, &tiles)?,
        "labels" => sprites::labels(scene)?,
        "rigs" => rigs::rigs(scene)?,
        "million" | "swarm-million" => swarms::crowd(scene, tiles, "million")?,
        "swarm-ecs" => swarms::ecs(scene, tiles)?,
        "rain" => swarms::rain(scene)?,
        _ if name.starts_with("swarm-") && NAMES.contains(&name) => {
            swarms::crowd(scene, tiles, &name["swarm-".len()..])?
        }
        "crowd-replaced" => sprites::replaced_crowd(scene, tiles)?,
        _ if name.starts_with("crowd") && NAMES.contains(&name) => {
            sprites::crowd(scene, &tiles, name)?
        }
        "backdrop" => backdrop(scene)?,
        "fly" => map(scene, &tiles, &cells).map(|_| Box::new(|_: &mut Scene, t| fly(t)))?,
        "stream" => stream(scene, tiles, cells)?,
        _ => {
            return Err(
                format!("unknown workload \"{name}\"; there are {}", NAMES.join(", ")).into()
            );
        }
    })
}

fn as_the_peers_look(
    name: &str,
    scene: &mut Scene,
    camera: &mut Camera,
    mut step: Step,
) -> worlds::Step {
    camera.set_zoom(match name {
        "overview" => 0.25,
        "whole-map" => 1.0 / 24.0,
        _ => 1.0,
    });
    camera.set_snaps(name == "crowd-snapped");
    // The peers measure parallax from the view's corner.
    scene.set_parallax_origin(camera.viewport().rect().center() / camera.zoom().x);
    Box::new(move |scene, camera, frame| {
        // Where a pixel's centre is exactly between two texels, multiplane takes the first, as
        // Tiled does, and the peers take the second. This much more travel makes it do the same.
        const TIE_BREAK: f64 = 1.0 / 512.0;
        let corner = step(scene, frame);
        camera.set_position(scene.parallax_origin() + corner.add_scalar(TIE_BREAK));
    })
}

pub fn glide(frame: usize) -> DVec2 {
    vec2(3.25, 1.75).scale((frame % 2000) as f64).add_scalar(2000.125)
}

/// 64 pixels a frame across and 27 down, turning at the map's edges.
fn fly(frame: usize) -> DVec2 {
    vec2(64.0, 27.0).map(|speed| (frame as f64 * speed % 24_000.0 - 12_000.0).abs())
}

/// Puts a square of cells, given as `map.bin` has them, into a grid.
fn paint(grid: &mut GridLayer, corner: IVec2, side: usize, cells: &[u8], tiles: &[Tile]) {
    for (y, row) in (corner.y..).zip(cells.as_chunks().0.chunks(side)) {
        for (x, number) in (corner.x..).zip(row) {
            if let Some(tile) = tiles.get(usize::from(u16::from_le_bytes(*number))) {
                grid.set([x, y], tile);
            }
        }
    }
}

fn map(scene: &mut Scene, tiles: &[Tile], cells: &[u8]) -> Result<Vec<LayerId<GridLayer>>> {
    let layer = |(cells, parallax): (&[u8], f64)| {
        let mut grid = GridLayer::new([16, 16])?.with_parallax(parallax);
        paint(&mut grid, IVec2::zeros(), MAP_SIDE, cells, tiles);
        Ok(scene.add(grid))
    };
    cells.chunks(2 * MAP_SIDE * MAP_SIDE).zip([1.0, 1.0, 1.0, 1.2]).map(layer).collect()
}

fn edit(grids: Vec<LayerId<GridLayer>>, tiles: Vec<Tile>) -> Result<Step> {
    let numbers: Vec<u16> = fs::read("edits.bin")?
        .as_chunks()
        .0
        .iter()
        .map(|bytes| u16::from_le_bytes(*bytes))
        .collect();
    Ok(Box::new(move |scene, frame| {
        let corner = glide(frame).map(|at| (at / 16.0) as i32);
        for &[layer, dx, dy, tile] in &numbers.as_chunks().0[frame % 2000 * 100..][..100] {
            let (grid, cell) =
                (&mut scene[grids[usize::from(layer)]], corner + IVec2::new(dx.into(), dy.into()));
            match tiles.get(usize::from(tile)) {
                Some(tile) => grid.set(cell, tile),
                None => grid.clear_cell(cell),
            }
        }
        glide(frame)
    }))
}

/// Colours a disc of cells in the middle of the view. As in the peers, the game keeps its own map of
/// the fog, and sends the square around the disc.
fn fog(grids: Vec<LayerId<GridLayer>>) -> Step {
    const RADIUS: i32 = 12;
    const WIDTH: usize = 2 * RADIUS as usize + 1;
    let mut fog = vec![Color::WHITE; MAP_SIDE * MAP_SIDE];
    let mut block = [[Color::WHITE; WIDTH]; WIDTH];
    Box::new(move |scene, frame| {
        let first = (glide(frame) + vec2(640.0, 360.0)).map(|at| (at / 16.0) as i32 - RADIUS);
        let k = (frame % 2000 % 64) as i32;
        for (dy, out) in (-RADIUS..).zip(&mut block) {
            let row =
                &mut fog[(first.y + RADIUS + dy) as usize * MAP_SIDE + first.x as usize..][..WIDTH];
            for (dx, color) in (-RADIUS..).zip(&mut *row) {
                let d = dx * dx + dy * dy;
                if d <= RADIUS * RADIUS {
                    *color = Color::rgb((255 - d) as u8, (255 - d - k) as u8, (255 - 2 * k) as u8);
                }
            }
            out.copy_from_slice(row);
        }
        for &grid in &grids[..3] {
            scene[grid].set_colors(first, WIDTH, block.as_flattened());
        }
        glide(frame)
    })
}

/// An unbounded grid flown over at 32 pixels a frame. Regions of 32x32 cells come in ahead, one a
/// frame at most, and go behind.
fn stream(scene: &mut Scene, tiles: Vec<Tile>, cells: Vec<u8>) -> Result<Step> {
    let grid = scene.add(GridLayer::new([16, 16])?);
    Ok(Box::new(move |scene, frame| {
        let (column, row) = ((frame / 16) as i32 + 4, (frame % 16) as i32);
        if row < 4 {
            paint(
                &mut scene[grid],
                IVec2::new(column, row) * 32,
                32,
                &cells[frame % 1024 * 2048..][..2048],
                &tiles,
            );
            scene[grid].clear_block(IVec2::new(column - 6, row) * 32, [32, 32]);
        }
        vec2(frame as f64 * 32.0, 600.0)
    }))
}

fn backdrop(scene: &mut Scene) -> Result<Step> {
    for back in 0..5 {
        let image = Image::from_rgba([640, 720], fs::read(format!("back{back}.rgba"))?)?;
        scene.add(
            ImageLayer::new(image)
                .with_repeat(Repeat::X)
                .with_parallax([0.2 * f64::from(back + 1), 0.0]),
        );
    }
    Ok(Box::new(|_, frame| glide(frame)))
}
