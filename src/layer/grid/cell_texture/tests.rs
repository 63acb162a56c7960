//! Cell textures with no OpenGL, read back from plain vectors.

use fastrand::Rng;

use super::copies::STILL_FRAMES;
use super::writer::halve;
use super::*;
use crate::base::Color;
use crate::gpu::atlas::Limits;
use crate::gpu::testing::FakeGpu;
use crate::gpu::{GpuAssets, TexelRect};
use crate::layer::grid::GridLayer;
use crate::layer::grid::data::cells::{CHUNK_CELLS, SIDE, cells_of, chunks_over};
use crate::layer::grid::data::plane::Plane;
use crate::layer::testing::plain_tile;

/// What a renderer keeps for one grid's cell textures.
struct Rig {
    gpu: FakeGpu,
    assets: GpuAssets,
    owner: OwnedTextures,
    scratch: CellTextureScratch,
    textures: CellTextures,
}

/// Palette numbers.
struct Numbers;

/// Colours plus palette numbers, with mip levels.
struct Sums;

impl Texels for Numbers {
    const KIND: TexelKind = TexelKind::Contents;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]) {
        *out = plane.read_chunk(chunk);
    }
}

impl Texels for Sums {
    const KIND: TexelKind = TexelKind::MipColors;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]) {
        ColorTexels.read(plane, chunk, out);
        for (texel, number) in out.iter_mut().zip(plane.read_chunk(chunk)) {
            *texel = texel.wrapping_add(number);
        }
    }
}

impl Rig {
    fn new(views: u64) -> Self {
        let mut assets = GpuAssets::new(Limits::LEAST);
        assets.clock = DrawClock { now: 0, window: 8.max(2 * views), views, view: 0 };
        Self {
            gpu: FakeGpu::default(),
            assets,
            owner: OwnedTextures::default(),
            scratch: CellTextureScratch::default(),
            textures: CellTextures::default(),
        }
    }

    /// The GPU's records of writes start from nothing.
    fn draw(&mut self, grid: &GridLayer, view: &Area, texels: &mut impl Texels) -> CoveredCells {
        let Self { gpu, assets, owner, scratch, textures } = self;
        assets.clock.now += 1;
        gpu.written.clear();
        gpu.pixels_written = 0;
        textures.free_unused(assets.clock, owner, gpu);
        let plane = Plane::of(grid.tier(0));
        let writer = &mut CellTextureWriter::new(&plane, scratch, assets, owner, gpu);
        textures.cover(view, [0, 0], texels, writer).unwrap()
    }

    /// Whether a texture has every chunk of a view right, at every mip level.
    fn holds<T: Texels>(
        &self,
        covered: &CoveredCells,
        grid: &GridLayer,
        view: &Area,
        texels: &mut T,
    ) -> bool {
        let plane = Plane::of(grid.tier(0));
        chunks_over(&Coverage::new(&plane, T::KIND, view).wanted).points().all(|chunk| {
            let mut expected = [0; CHUNK_CELLS];
            texels.read(&plane, chunk, &mut expected);
            let mut expected = expected.to_vec();
            let area = cells_of(chunk).moved(covered.window.origin.map(|at| at as i64));
            (0..T::KIND.levels()).all(|slice| {
                let side = SIDE as u32 >> slice;
                if slice > 0 {
                    halve(&mut expected, 2 * side as usize, &mut Vec::new());
                }
                let corner = area.min.map(|at| at as u32 >> slice);
                let rect = TexelRect { corner, size: [side; 2], slice };
                self.gpu.texels(covered.texture, rect) == expected
            })
        })
    }
}

/// A grid that has tiles and colours at two corners of a square of cells.
fn square(side: i32) -> GridLayer {
    let mut grid = GridLayer::new([8, 8]).unwrap();
    for corner in [[0; 2], [side - 1; 2]] {
        grid.set(corner, &plain_tile([8, 8]));
        grid.set_color(corner, Color::BLACK);
    }
    grid
}

fn any_color(random: &mut Rng) -> Color {
    Color::rgb(random.u8(..), random.u8(..), random.u8(..))
}

fn follow_random_changes(views: usize, texels: &mut impl Texels) {
    let mut random = Rng::with_seed(views as u64);
    let mut rig = Rig::new(views as u64);
    let mut grid = square(1500);
    let tiles = [[8, 8]; 3].map(plain_tile);
    let mut cameras = [0, 60].map(|left| Area { min: [left, 0], max: [left + 200, 130] });
    let mut read = Vec::new();
    let mut draws_that_wrote = 0;
    for draw in 0..300 {
        let view = &mut cameras[draw % views];
        for _ in 0..random.usize(..4) {
            let cell = [0, 1].map(|axis| random.i64(view.range(axis)) as i32);
            let side = random.choice([1, 1, 20, 150]).unwrap();
            match random.u8(..40) {
                0 => rig.textures.forget(),
                1 => *view = view.moved([random.i64(-700..700), 0]),
                2..12 => *view = view.moved([random.i64(-20..40), random.i64(-20..25)]),
                12..26 => grid.fill(cell, [side; 2], random.choice(&tiles).unwrap()).unwrap(),
                _ => {
                    let colors = vec![any_color(&mut random); side.pow(2) as usize];
                    grid.set_colors(cell, side as usize, &colors);
                }
            }
            *view = view.moved(view.min.map(|at| at.clamp(0, 1200) - at));
        }
        let covered = rig.draw(&grid, view, texels);
        assert!(rig.holds(&covered, &grid, view, texels), "draw {draw} of {views} views");
        let last_two_frames = &read[read.len().saturating_sub(2 * views)..];
        assert!(!rig.gpu.written.iter().any(|id| last_two_frames.contains(id)), "draw {draw}");
        read.push(covered.texture);
        draws_that_wrote += usize::from(!rig.gpu.written.is_empty());
    }
    assert!(draws_that_wrote > 100, "{draws_that_wrote}");
}

#[test]
#[ignore = "slow"]
fn the_copy_that_is_read_is_right_and_was_not_read_in_the_last_two_frames_if_written() {
    for views in [1, 2] {
        follow_random_changes(views, &mut ColorTexels);
        follow_random_changes(views, &mut Numbers);
        follow_random_changes(views, &mut Sums);
    }
}

#[test]
fn a_texture_has_spare_copies_once_it_changes_and_a_large_one_only_until_it_is_still() {
    for (side, copies_when_still) in [(100, 3), (1000, 1)] {
        let mut rig = Rig::new(1);
        let mut grid = square(side);
        let view = Area { min: [0; 2], max: [side.into(); 2] };
        for _ in 0..10 {
            rig.draw(&grid, &view, &mut ColorTexels);
        }
        assert_eq!(rig.gpu.image_count(), 1);

        for round in 0..2 {
            for step in 0..10 {
                grid.set_color([step * side / 10, step % 3 * 40], Color::rgb(round, 9, 9));
                rig.draw(&grid, &view, &mut ColorTexels);
                assert!(side < 1000 || (1..=3).contains(&rig.gpu.pixels_written));
            }
            assert_eq!(rig.gpu.image_count(), 3);
            for _ in 0..=STILL_FRAMES {
                rig.draw(&grid, &view, &mut ColorTexels);
                assert_eq!(rig.gpu.written, []);
            }
            assert_eq!(rig.gpu.image_count(), copies_when_still);
            let covered = rig.draw(&grid, &view, &mut ColorTexels);
            assert!(rig.holds(&covered, &grid, &view, &mut ColorTexels));
        }
    }
}

#[test]
fn an_area_that_changes_on_every_frame_is_uploaded_once_a_frame_and_never_copied() {
    for side in [25, 200] {
        let mut rig = Rig::new(1);
        let mut grid = square(300);
        for frame in 0..10 {
            grid.set_colors([10, 0], side, &vec![Color::rgb(frame, 0, 0); side * side]);
            rig.gpu.texels_copied = 0;
            rig.draw(&grid, &Area { min: [0; 2], max: [300; 2] }, &mut ColorTexels);
        }
        assert_eq!(rig.gpu.pixels_written, side * side);
        assert_eq!(rig.gpu.texels_copied, 0);
    }
}

#[test]
fn many_views_or_short_memory_limit_the_copies_of_a_large_texture() {
    for (is_memory_short, copies) in [(false, 5), (true, 1)] {
        let mut rig = Rig::new(16);
        rig.assets.limits.is_memory_short = is_memory_short;
        let mut grid = square(600);
        let view = Area { min: [0; 2], max: [600; 2] };
        for step in 0..12 {
            grid.set_color([step * 40, 7], Color::BLACK);
            let covered = rig.draw(&grid, &view, &mut ColorTexels);
            assert!(rig.holds(&covered, &grid, &view, &mut ColorTexels));
        }
        assert_eq!(rig.gpu.image_count(), copies);
    }
}
