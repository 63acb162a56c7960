//! The workloads' data files, as `benches/peers/README.md` defines them.

use std::path::Path;
use std::{fs, io};

pub const EMPTY: u16 = 0xFFFF;
pub const MAP_SIDE: usize = 1024;
pub const CROWD_BOUNDS: [u32; 2] = [1248, 688];
pub const TOWN_BOUNDS: [u32; 2] = [16_368; 2];

const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

struct Xorshift(u32);

impl Xorshift {
    fn draw(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    fn cell(&mut self, layer: usize) -> u16 {
        let ((percent, first, count), r) =
            ([(100, 0, 128), (40, 0, 256), (15, 128, 128), (5, 128, 128)][layer], self.draw());
        if (r & 0xFFFF) % 100 < percent { first + (r >> 16) as u16 % count } else { EMPTY }
    }
}

pub fn write_all(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("tiles.rgba"), image([256, 256], tile_texel))?;
    for back in 0..5 {
        fs::write(
            folder.join(format!("back{back}.rgba")),
            image([640, 720], |x, y| backdrop_texel(back, x, y)),
        )?;
    }
    let mut random = Xorshift(1);
    let cells: Vec<_> = (0..4 * MAP_SIDE * MAP_SIDE)
        .map(|at| random.cell(at / (MAP_SIDE * MAP_SIDE)).to_le_bytes())
        .collect();
    fs::write(folder.join("map.bin"), cells.as_flattened())?;
    fs::write(folder.join("crowd.bin"), sprites(Xorshift(2), CROWD_BOUNDS, 100_000))?;
    fs::write(folder.join("town.bin"), sprites(Xorshift(3), TOWN_BOUNDS, 100_000))?;
    fs::write(folder.join("million.bin"), sprites(Xorshift(6), CROWD_BOUNDS, 1_000_000))?;
    let no_font = |cause| io::Error::other(format!("{FONT}, from fonts-dejavu-core: {cause}"));
    fs::copy(std::env::var_os("FONT").unwrap_or(FONT.into()), folder.join("font.ttf"))
        .map_err(no_font)?;
    fs::write(folder.join("dots.rgba"), image([64, 64], dot_texel))?;

    let mut random = Xorshift(5);
    let phases = (0..100_000).flat_map(|_| ((random.draw() % 400) as u16).to_le_bytes());
    fs::write(folder.join("phases.bin"), phases.collect::<Vec<_>>())?;

    let mut random = Xorshift(4);
    let edit = |_| {
        let [layer, dx, dy] = [2, 80, 45].map(|count| (random.draw() % count) as u16);
        [layer, dx, dy, random.cell(layer.into())].map(u16::to_le_bytes)
    };
    fs::write(folder.join("edits.bin"), (0..200_000).flat_map(edit).flatten().collect::<Vec<_>>())
}

fn image([width, height]: [i32; 2], texel: impl Fn(i32, i32) -> [i32; 4]) -> Vec<u8> {
    (0..width * height)
        .flat_map(|at| texel(at % width, at / width))
        .map(|channel| channel as u8)
        .collect()
}

fn tile_texel(x: i32, y: i32) -> [i32; 4] {
    let (tile, u, v) = (y / 16 * 16 + x / 16, x % 16, y % 16);
    let is_outside_disc = (2 * u - 15).pow(2) + (2 * v - 15).pow(2) > 196;
    if tile >= 128 && is_outside_disc {
        [0; 4]
    } else {
        [tile * 37 + u * 4, tile * 91 + v * 4, tile * 53, 255]
    }
}

fn dot_texel(x: i32, y: i32) -> [i32; 4] {
    let (tile, u, v) = (y / 4 * 16 + x / 4, x % 4, y % 4);
    if u % 3 == 0 && v % 3 == 0 {
        [0; 4]
    } else {
        [tile * 37 + u * 16, tile * 91 + v * 16, tile * 53, 255]
    }
}

fn backdrop_texel(back: i32, x: i32, y: i32) -> [i32; 4] {
    let is_sky = back > 0 && y < 392 + ((x + 40 * back) % 160 - 80).abs();
    if is_sky { [0; 4] } else { [x + 50 * back, y, 60 * back, 255] }
}

fn sprites(mut random: Xorshift, bounds: [u32; 2], count: usize) -> Vec<u8> {
    let sprite = |_| {
        let [x, y] = bounds.map(|bound| (random.draw() % (bound * 256)) as f32 / 256.0);
        let [vx, vy] = [(); 2].map(|()| ((random.draw() % 512 * 2) as f32 - 511.0) / 256.0);
        [
            x.to_le_bytes(),
            y.to_le_bytes(),
            vx.to_le_bytes(),
            vy.to_le_bytes(),
            (128 + random.draw() % 128).to_le_bytes(),
        ]
    };
    (0..count).flat_map(sprite).flatten().collect()
}
