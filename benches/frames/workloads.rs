//! The scenes, on the public API and default settings, as a game would write them.

use std::fs;
use std::time::Instant;

use multiplane::glm::{DVec2, IVec2, vec2};
use multiplane::{
    Camera, Character, CharacterId, CharactersLayer, Color, GridLayer, Image, ImageLayer, Layer,
    LayerId, Repeat, Scene, Sort, Tile, Tileset, Viewport,
};

use crate::Result;
use crate::data::{CROWD_BOUNDS, MAP_SIDE, TOWN_BOUNDS};
use crate::surface::SIZE;

/// The last three have no counterpart in the peers.
pub const NAMES: [&str; 11] = [
    "empty",
    "scroll",
    "overview",
    "edit",
    "crowd",
    "crowd-sorted",
    "town",
    "backdrop",
    "crowd-styled",
    "fly",
    "stream",
];

/// Changes the scene for a frame, and returns the top left corner of the view.
type Step = Box<dyn FnMut(&mut Scene, usize) -> DVec2>;

pub struct Workload {
    pub scene: Scene,
    pub camera: Camera,
    /// When the data had been read from its files.
    pub loaded: Instant,
    step: Step,
}

impl Workload {
    pub fn load(name: &str) -> Result<Self> {
        let sheet =
            Tileset::sheet(Image::from_rgba([256, 256], fs::read("tiles.rgba")?)?, [16, 16])?;
        let tiles = (0..256).map(|index| sheet.tile(index)).collect::<Result<Vec<_>, _>>()?;
        let has_map = matches!(name, "scroll" | "overview" | "edit" | "fly" | "stream");
        let cells = if has_map { fs::read("map.bin")? } else { Vec::new() };
        let (mut scene, loaded) = (Scene::new(), Instant::now());

        let step: Step = match name {
            "empty" => Box::new(|_, t| glide(t)),
            "scroll" | "overview" => {
                map(&mut scene, &tiles, &cells).map(|_| Box::new(|_: &mut Scene, t| glide(t)))?
            }
            "edit" => edit(map(&mut scene, &tiles, &cells)?, tiles)?,
            "crowd" => crowd(&mut scene, &tiles, Sort::Insertion, |_, _| ())?,
            "crowd-sorted" => crowd(&mut scene, &tiles, Sort::Feet, |_, _| ())?,
            "crowd-styled" => crowd(&mut scene, &tiles, Sort::Insertion, style)?,
            "town" => town(&mut scene, &tiles)?,
            "backdrop" => backdrop(&mut scene)?,
            "fly" => {
                map(&mut scene, &tiles, &cells).map(|_| Box::new(|_: &mut Scene, t| fly(t)))?
            }
            "stream" => stream(&mut scene, tiles, cells)?,
            _ => {
                return Err(
                    format!("unknown workload \"{name}\"; there are {}", NAMES.join(", ")).into()
                );
            }
        };
        let mut camera = Camera::new(Viewport::new(SIZE));
        camera.set_zoom(if name == "overview" { 0.25 } else { 1.0 });
        // The peers measure parallax from the view's corner.
        scene.set_parallax_origin(camera.viewport().rect().center() / camera.zoom().x);
        Ok(Self { scene, camera, loaded, step })
    }

    pub fn advance(&mut self, frame: usize) {
        // Where a pixel's centre is exactly between two texels, multiplane takes the first, as
        // Tiled does, and the peers take the second. This much more travel makes it do the same.
        const TIE_BREAK: f64 = 1.0 / 512.0;
        let corner = (self.step)(&mut self.scene, frame);
        self.camera.set_position(self.scene.parallax_origin() + corner.add_scalar(TIE_BREAK));
    }
}

fn glide(frame: usize) -> DVec2 {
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

/// Adds a file's sprites, and returns each one's handle and velocity.
fn populate(
    layer: &mut CharactersLayer,
    file: &str,
    tiles: &[Tile],
) -> Result<(Vec<CharacterId>, Vec<[f32; 2]>)> {
    let add = |&[x, y, vx, vy, tile]: &[[u8; 4]; 5]| {
        let character = Character::new(tiles[u32::from_le_bytes(tile) as usize].clone())
            .with_anchor([0.0, 0.0]);
        let position = [x, y].map(|at| f64::from(f32::from_le_bytes(at)));
        (layer.add(character.with_position(position)), [vx, vy].map(f32::from_le_bytes))
    };
    Ok(fs::read(file)?.as_chunks().0.as_chunks().0.iter().map(add).collect())
}

#[inline]
fn bounce(character: &mut Character, velocity: &mut [f32; 2], bounds: [u32; 2]) {
    for axis in 0..2 {
        if !(0.0..=f64::from(bounds[axis]))
            .contains(&(character.position()[axis] + f64::from(velocity[axis])))
        {
            velocity[axis] = -velocity[axis];
        }
    }
    character.move_by(velocity.map(f64::from));
}

/// Tints every character, scales every other one and turns every fourth.
fn style(number: usize, character: &mut Character) {
    character.set_tint(Color::rgb(255, number as u8, 128));
    character.set_scale(if number.is_multiple_of(2) { 0.75 } else { 1.0 });
    character.set_rotation(if number.is_multiple_of(4) {
        (number % 628) as f64 / 100.0
    } else {
        0.0
    });
}

fn crowd(
    scene: &mut Scene,
    tiles: &[Tile],
    sort: Sort,
    style: fn(usize, &mut Character),
) -> Result<Step> {
    let layer = scene.add(CharactersLayer::new().with_sort(sort));
    let (_, mut velocities) = populate(&mut scene[layer], "crowd.bin", tiles)?;
    scene[layer].iter_mut().enumerate().for_each(|(number, character)| style(number, character));
    Ok(Box::new(move |scene, frame| {
        for (character, velocity) in scene[layer].iter_mut().zip(&mut velocities) {
            bounce(character, velocity, CROWD_BOUNDS);
        }
        DVec2::repeat(-0.125 - (frame % 16) as f64)
    }))
}

fn town(scene: &mut Scene, tiles: &[Tile]) -> Result<Step> {
    let layer = scene.add(CharactersLayer::new().with_sort(Sort::Feet));
    let (ids, mut velocities) = populate(&mut scene[layer], "town.bin", tiles)?;
    Ok(Box::new(move |scene, frame| {
        let (people, first) = (&mut scene[layer], frame % 100 * 1000);
        for (id, velocity) in ids[first..][..1000].iter().zip(&mut velocities[first..]) {
            bounce(&mut people[*id], velocity, TOWN_BOUNDS);
        }
        glide(frame)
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
