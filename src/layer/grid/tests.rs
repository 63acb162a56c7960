//! Mesh generation for grids, with no OpenGL: uploads go to plain vectors, and are read as the
//! shader would.

use fastrand::Rng;
use nalgebra_glm::vec2;

use super::data::plane::Plane;
use super::vertex::CellVertex;
use super::*;
use crate::base::{Rect, math};
use crate::camera::Camera;
use crate::gpu::Geometry;
use crate::layer::Repeat;
use crate::layer::testing::{TestRenderer, camera_at, plain_tile, scene_view};

const ORIENTATIONS: [Orientation; 6] = [
    Orientation::Orthogonal,
    Orientation::Isometric,
    Orientation::Staggered(Stagger::EvenRows),
    Orientation::Hexagonal { stagger: Stagger::OddRows, side: 6 },
    Orientation::Hexagonal { stagger: Stagger::EvenColumns, side: 8 },
    Orientation::Oblique { skew: [-7, 4] },
];

/// The box in the layer of each quad that is drawn, in order.
fn drawn(renderer: &TestRenderer) -> Vec<Rect> {
    let mut drawn = Vec::new();
    for batch in &renderer.draws().calls {
        let Geometry::Indexed { list } = batch.geometry else { panic!("{:?}", batch.geometry) };
        let (quads, lattice) = (batch.quads(), batch.uniforms::<pipeline::NearUniforms>());
        let buffers = renderer.buffers();
        for indices in &buffers.lists[&list][quads.start as usize..quads.end as usize] {
            let CellVertex { cell, content } = buffers.vertices()[indices[0] as usize];
            let cell = [cell, cell >> 16].map(|low_bits| low_bits as i32);
            let steps = math::per_axis(|axis| {
                f64::from(cell[axis].wrapping_sub(lattice.first_cell[axis] as i32) as i16)
            });
            let matrix = |columns: [[f32; 2]; 2]| {
                nalgebra_glm::make_mat2(columns.as_flattened()).cast::<f64>()
            };
            let foot = matrix(lattice.basis) * steps
                + matrix(lattice.zigzag) * steps.map(|at| at.rem_euclid(2.0));
            let corners = renderer.templates()[content.0 as usize]
                .map(|corner| math::to_f64(corner.position));
            drawn.push(
                Rect::bounding(corners).moved(renderer.draws().origin + foot.map(math::round)),
            );
        }
    }
    drawn
}

/// The boxes of the tiles in view, found by looking at every cell, in drawing order.
fn expected(grid: &GridLayer, visible: &Rect) -> Vec<Rect> {
    let mut cells: Vec<_> = grid.ground.cells.iter().collect();
    cells.sort_by_key(|(cell, _)| Plane::of(grid.tier(0)).rank(*cell));
    let boxes = cells.into_iter().map(|(cell, tile)| {
        let (foot, size) = (grid.lattice.foot(cell), tile.size().cast::<f64>());
        Rect::new(foot - vec2(0.0, size.y), foot + vec2(size.x, 0.0))
    });
    boxes.filter(|bounds| bounds.overlaps(visible)).collect()
}

fn filled(size: [u32; 2]) -> GridLayer {
    let mut grid = GridLayer::new([16, 16]).unwrap();
    grid.fill([0, 0], size, &plain_tile([16, 16])).unwrap();
    grid
}

#[test]
#[ignore = "slow"]
fn the_mesh_holds_every_tile_in_view_in_order_through_any_edits_and_moves() {
    let tiles = [[21, 13], [20, 70], [55, 12]].map(plain_tile);
    for (seed, orientation) in (0..).zip(ORIENTATIONS) {
        let (mut random, mut renderer) = (Rng::with_seed(seed), TestRenderer::new());
        let mut grid = GridLayer::oriented([21, 13], orientation).unwrap();
        // Around the column where 16 bits wrap, or a billion cells further.
        let home = IVec2::repeat(if seed % 2 == 0 { 32_768 } else { -1_000_000_000 });
        let mut cameras = [(); 2].map(|()| camera_at(grid.cell_to_point(home.cast()).into()));
        let mut seen = 0;
        for frame in 0..300 {
            let near = home + IVec2::new(random.i32(-50..50), random.i32(-50..50));
            let camera = &mut cameras[frame % 2];
            match random.u8(..10) {
                0 | 1 => grid
                    .fill(
                        near,
                        [random.u32(..25), random.u32(..25)],
                        random.choice(&tiles).unwrap(),
                    )
                    .unwrap(),
                2 => grid.clear_block(near, [12, 12]),
                3 => grid.set(near, random.choice(&tiles).unwrap()),
                4 => grid.set_render_order(
                    random.choice([RenderOrder::RightDown, RenderOrder::LeftUp]).unwrap(),
                ),
                5 => camera.set_position(grid.cell_to_point(near.cast())),
                6 => camera.set_zoom(0.4 + random.f64() * 2.0),
                7 => camera.set_rotation(random.f64() * 7.0),
                _ => camera.set_position(
                    camera.position() + vec2(random.f64(), random.f64()).add_scalar(-0.5) * 80.0,
                ),
            }
            renderer.draw(&grid, camera);
            let visible = scene_view(camera).view_of(&grid).visible_rect();
            let mut drawn = self::drawn(&renderer);
            drawn.retain(|bounds| !bounds.is_empty() && bounds.overlaps(&visible));
            assert!(
                drawn == expected(&grid, &visible) && renderer.draws().calls.len() <= 1,
                "{orientation:?}, frame {frame}"
            );
            seen += drawn.len();
        }
        assert!(seen > 10_000);
    }
}

#[test]
#[ignore = "slow"]
fn lone_tiles_that_come_and_go_are_always_drawn() {
    let (mut random, mut renderer) = (Rng::with_seed(1), TestRenderer::new());
    let (mut grid, tile, camera) =
        (GridLayer::new([16, 16]).unwrap(), plain_tile([16, 16]), camera_at([0.0, 0.0]));
    for frame in 0..3000 {
        // One cell in each of four chunks, with lulls that are long enough for them to count as
        // stable.
        let cell = [random.i32(-1..1), random.i32(-1..1)];
        match random.bool() {
            _ if frame % 500 > 300 => {}
            true => grid.set(cell, &tile),
            false => grid.clear_cell(cell),
        }
        renderer.draw(&grid, &camera);
        let mut drawn = self::drawn(&renderer);
        drawn.retain(|bounds| !bounds.is_empty());
        assert_eq!(
            drawn,
            expected(&grid, &scene_view(&camera).view_of(&grid).visible_rect()),
            "frame {frame}"
        );
    }
}

#[test]
fn the_last_of_many_edits_to_one_cell_is_the_one_drawn() {
    let mut grid = filled([2, 2]);
    let mut renderer = TestRenderer::new();
    let camera = camera_at([0.0, 0.0]);
    for edits in [0, 3, 12] {
        for side in 1..=edits {
            grid.set([1, 1], &plain_tile([side; 2]));
        }
        renderer.draw(&grid, &camera);
        let mut drawn = drawn(&renderer);
        drawn.retain(|bounds| !bounds.is_empty());
        assert_eq!(drawn, expected(&grid, &scene_view(&camera).view_of(&grid).visible_rect()));
    }
}

#[test]
fn a_grid_of_a_few_rows_has_quads_for_just_those() {
    let mut grid = GridLayer::new([16, 16]).unwrap();
    let mut renderer = TestRenderer::new();
    let (tile, camera) = (plain_tile([16, 16]), camera_at([0.0, 100.0]));
    for (cell, rows) in [([0, 5], 1), ([3, 5], 1), ([1, 9], 5), ([2, 7], 5), ([4, 1], 9)] {
        grid.set(cell, &tile);
        renderer.draw(&grid, &camera);
        let mut drawn = drawn(&renderer);
        drawn.retain(|bounds| !bounds.is_empty());
        assert_eq!(drawn, expected(&grid, &scene_view(&camera).view_of(&grid).visible_rect()));
        assert_eq!(renderer.buffers().vertices::<vertex::CellQuad>().len(), rows * 32);
    }
}

#[test]
fn a_grid_repeats_by_the_span_that_is_painted_now() {
    let mut grid = filled([10, 1]).with_repeat(Repeat::X);
    assert_eq!(grid.cell_at([12.5 * 16.0, 0.0]).x, 2);
    grid.clear_block([5, 0], [5, 1]);
    assert_eq!(grid.cell_at([8.5 * 16.0, 0.0]).x, 3);
    grid.set([6, 0], &plain_tile([16, 16]));
    assert_eq!(grid.cell_at([8.5 * 16.0, 0.0]).x, 1);
}

#[test]
fn cells_and_points_convert_both_ways() {
    let mut random = Rng::with_seed(1);
    for orientation in ORIENTATIONS {
        let grid = GridLayer::oriented([32, 20], orientation).unwrap();
        for _ in 0..500 {
            let cell = IVec2::new(random.i32(-999..999), random.i32(-999..999));
            let middle = cell.cast().add_scalar(0.5);
            assert_eq!(grid.cell_at(grid.cell_to_point(middle)), cell, "{orientation:?}");
            let point = vec2(random.f64(), random.f64()).add_scalar(-0.5) * 9999.0;
            assert!(
                (grid.cell_to_point(grid.point_to_cell(point)) - point).norm() < 1e-3,
                "{orientation:?}"
            );
        }
    }
}

#[test]
fn cells_can_be_set_filled_and_cleared_anywhere() {
    let (mut grid, [grass, rock]) = (GridLayer::new([8, 8]).unwrap(), [[8, 8]; 2].map(plain_tile));
    grid.fill([-2, -2], [4, 3], &grass).unwrap();
    grid.set([i32::MIN, i32::MAX], &rock);
    grid.fill([i32::MAX, 0], [9, 1], &rock).unwrap();
    grid.clear_cell([0, 0]);
    assert_eq!(
        [[-2, 0], [0, 0], [i32::MIN, i32::MAX]].map(|cell| grid.get(cell)),
        [Some(&grass), None, Some(&rock)]
    );
    assert_eq!(grid.iter().count(), 13);
    grid.clear_block([-1, i32::MIN], [u32::MAX; 2]);
    assert_eq!(grid.iter().count(), 4);
    grid.clear();
    assert_eq!(
        (
            grid.iter().count(),
            grid.ground.cells.chunk_count(),
            (0..3).filter_map(|number| grid.ground.cells.palette.tile(number)).count()
        ),
        (0, 0, 0)
    );
    assert!(GridLayer::new([0, 8]).unwrap_err().to_string().contains("0x8"));
}

#[test]
fn each_period_of_a_repeating_grid_reuses_the_mesh_of_the_last() {
    let (grid, mut renderer) = (filled([10, 4]).with_repeat(Repeat::X), TestRenderer::new());
    renderer.draw(&grid, &camera_at([50.0, 0.0]));
    let (quads, origin) = (renderer.quad_count(), renderer.draws().origin);
    renderer.draw(&grid, &camera_at([50.0 + 160.0 * 1e6, 0.0]));
    assert_eq!(
        (renderer.quad_count(), renderer.draws().origin),
        (quads, origin + vec2(160.0 * 1e6, 0.0))
    );
    assert!(quads >= 20 * 4 && renderer.gpu.cell_writes + renderer.gpu.index_writes == 0);
}

#[test]
fn cells_under_opaque_ones_are_left_out_until_those_go() {
    let (lower, mut upper, camera) = (filled([10, 10]), filled([10, 6]), camera_at([80.0, 80.0]));
    let mut renderer = TestRenderer::new();
    let mut quads_below = |upper: &GridLayer| {
        renderer.draw_stack(&[&lower, upper], &camera);
        renderer.quad_count()
    };
    assert_eq!(quads_below(&upper), 40);
    upper.set_parallax(0.9);
    assert_eq!(quads_below(&upper), 100);
    upper.set_parallax(1.0);
    upper.clear_cell([3, 3]);
    assert!(quads_below(&upper) > 40);
}

#[test]
#[ignore = "slow"]
fn a_stray_zoom_over_an_endless_grid_is_bounded() {
    // Tiles that overlap and add cannot be drawn as one quad.
    let mut grid = filled([1, 1]).with_repeat(Repeat::BOTH).with_blend(crate::Blend::Add);
    grid.set([0, 0], &plain_tile([16, 17]));
    let (mut renderer, mut camera): (_, Camera) = (TestRenderer::new(), camera_at([0.0, 0.0]));
    camera.set_zoom(1e-8);
    renderer.draw(&grid, &camera);
    assert!((1 << 20..1 << 22).contains(&renderer.quad_count()));
}

#[test]
fn the_span_follows_any_edits() {
    let mut random = Rng::with_seed(4);
    let mut grid = filled([40, 3]);
    let tile = plain_tile([16, 16]);
    for _ in 0..400 {
        let first = [random.i32(-70..70), random.i32(-70..70)];
        match random.u8(..3) {
            0 => grid.fill(first, [random.u32(..9), random.u32(..9)], &tile).unwrap(),
            _ => grid.clear_block(first, [random.u32(..90), random.u32(..90)]),
        }
        let around = grid
            .ground
            .cells
            .iter()
            .fold(Area::default(), |span, (cell, _)| span.union(&Area::single(cell)));
        assert_eq!(grid.ground.cells.span(), around);
    }
}

#[test]
fn a_block_too_large_for_memory_is_refused_whole() {
    let mut grid = filled([2, 2]);
    let tile = plain_tile([16, 16]);
    for size in [[u32::MAX; 2], [65_536; 2], [1, u32::MAX]] {
        assert_eq!(grid.fill([0, 0], size, &tile).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    assert_eq!(grid.fill([5, 5], [0, u32::MAX], &tile), Ok(()));
    assert_eq!(grid.iter().count(), 4);
}

#[test]
fn a_huge_tile_widens_the_search_only_where_it_shows() {
    let mut grid = filled([600, 600]);
    let mut renderer = TestRenderer::new();
    let mut quads_at = |grid: &GridLayer, position| {
        renderer.draw(grid, &camera_at(position));
        renderer.quad_count()
    };
    let usual = quads_at(&grid, [2000.0, 2000.0]);
    grid.set([400, 400], &plain_tile([2000, 2000]));
    assert_eq!(quads_at(&grid, [2000.0, 2000.0]), usual);

    let view = scene_view(&camera_at([8300.0, 4500.0])).view_of(&grid);
    assert_eq!(grid.pick(&view, [160.0, 120.0]), Some(IVec2::new(400, 400)));
    let spot = Rect::around(vec2(2000.0, 2000.0), vec2(1.0, 1.0));
    assert_eq!(Plane::of(grid.tier(0)).reach_near(&spot).size(), vec2(16.0, 16.0));
}
