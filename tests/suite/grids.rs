use fastrand::Rng;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;

/// The plain path: paints grids of 8x8 cells on the CPU, tile by tile and row by row.
fn paint_by_hand(grids: &[&GridLayer], art: &[(Tile, Image)], [left, top]: [i32; 2]) -> Image {
    let mut canvas = vec![Color::TRANSPARENT; (SIZE[0] * SIZE[1]) as usize];
    for grid in grids.iter().filter(|grid| grid.is_visible()) {
        for [column, row] in
            (-5..20).flat_map(|y| (-5..25).map(move |x| [left / 8 + x, top / 8 + y]))
        {
            let Some(tile) = grid.get([column, row]) else { continue };
            let (_, image) =
                art.iter().find(|(known, _)| known.tileset() == tile.tileset()).unwrap();
            let size = tile.size().cast::<i32>();
            for ([mut x, mut y], color) in pixels(image)
                .filter(|(_, color)| color.a > 0)
                .map(|(at, color)| (at.map(|at| at as i32), color))
            {
                (x, y) = if tile.flip().contains(Flip::DIAGONAL) { (y, x) } else { (x, y) };
                x = column * 8 - left
                    + if tile.flip().contains(Flip::HORIZONTAL) { size.x - 1 - x } else { x };
                y = row * 8 + 8 - size.y - top
                    + if tile.flip().contains(Flip::VERTICAL) { size.y - 1 - y } else { y };
                if (0..SIZE[0] as i32).contains(&x) && (0..SIZE[1] as i32).contains(&y) {
                    canvas[(y * SIZE[0] as i32 + x) as usize] = color;
                }
            }
        }
    }
    painted(SIZE, |x, y| canvas[(y * SIZE[0] + x) as usize])
}

#[test]
#[ignore = "slow"]
fn any_run_of_edits_and_moves_draws_what_painting_by_hand_does() {
    let sizes =
        [([8, 8], false), ([8, 8], false), ([8, 8], true), ([11, 27], true), ([20, 9], false)];
    let images = sizes.into_iter().zip(0..).map(|((size, holes), seed)| noise(seed, size, holes));
    let art: Vec<_> = images.map(|image| (tile_of(image.clone()), image)).collect();
    let tiles: Vec<_> = art.iter().map(|(tile, _)| tile.clone()).collect();
    on_both(|gpu| {
        let (mut random, mut scene, mut corner) =
            (Rng::with_seed(gpu.api as u64), Scene::new(), [0, 0]);
        // The lower two keep to their cells, so that those above can hide them.
        let palettes = [&tiles[..2], &tiles[..3], &tiles[..]];
        let grids = [(0, 1.0), (1, 0.6), (2, 0.15)].map(|(at, share)| {
            scene.add(scatter(
                GridLayer::new([8, 8]).unwrap(),
                &mut random,
                palettes[at],
                200,
                share,
            ))
        });
        for frame in 0..900 {
            let at = random.usize(..3);
            let (grid, tile) = (&mut scene[grids[at]], any_of(&mut random, palettes[at]));
            let cell = corner.map(|at| at / 8 + random.i32(-20..40));
            match random.u8(..40) {
                0 => corner = [(); 2].map(|()| random.i32(-1400..1300)),
                1 => grid.fill(cell, [random.u32(..30), random.u32(..30)], &tile).unwrap(),
                2 => grid.clear_block(cell, [random.u32(..70), random.u32(..70)]),
                3 => grid.set_visible(at == 0 || !grid.is_visible()),
                4..12 => grid.set(cell, &tile),
                12..20 => grid.clear_cell(cell),
                _ => corner = corner.map(|at| (at + random.i32(-25..30)).clamp(-1400, 1300)),
            }
            let expected = paint_by_hand(&grids.map(|grid| &scene[grid]), &art, corner);
            let actual = gpu.shot(
                &scene,
                &gpu.camera_at([f64::from(corner[0] + 80), f64::from(corner[1] + 60)]),
            );
            match painted_bounds(&expected) {
                Some(_) => assert_same(&actual, &expected, &format!("frame {frame}")),
                None => assert_eq!(painted_bounds(&actual), None),
            }
        }
    });
}

#[test]
fn every_orientation_and_order_draws_what_its_characters_do() {
    on_both(|gpu| {
        let mut random = Rng::with_seed(2);
        for orientation in ORIENTATIONS {
            for order in [
                RenderOrder::RightDown,
                RenderOrder::LeftDown,
                RenderOrder::RightUp,
                RenderOrder::LeftUp,
            ] {
                let mut grid = scatter(
                    GridLayer::oriented([15, 9], orientation).unwrap(),
                    &mut random,
                    &tiles(),
                    45,
                    0.6,
                );
                grid.set_render_order(order);
                let (plain, fast) =
                    (scene_of(grid.to_characters().with_sort(Sort::Insertion)), scene_of(grid));
                for turn in [0.0, 0.0, 0.0, std::f64::consts::FRAC_PI_2] {
                    let mut camera = gpu.camera_at([(); 2].map(|()| random.f64() * 300.0 - 150.0));
                    camera.set_rotation(turn);
                    assert_same(
                        &gpu.shot(&fast, &camera),
                        &gpu.shot(&plain, &camera),
                        &format!("{orientation:?} {order:?}"),
                    );
                }
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_long_index_list_is_six_indices_a_quad_on_every_opengl() {
    let mut random = Rng::with_seed(5);
    let grid = scatter(GridLayer::new([8, 8]).unwrap(), &mut random, &tiles(), 120, 0.9);
    let (plain, fast) = (scene_of(grid.to_characters().with_sort(Sort::Insertion)), scene_of(grid));
    let mut uploads = Vec::new();
    on_both(|gpu| {
        gpu.resize([1200, 1000]);
        for step in 0..6 {
            let camera = gpu.camera_at([0.0, f64::from(step) * 9.0]);
            let stats = gpu.draw(&fast, &camera);
            assert_same(&gpu.take(), &gpu.shot(&plain, &camera), "a long list");
            uploads.extend((step == 0).then_some(stats.index_bytes));
        }
    });
    assert!(
        uploads[0] == uploads[1] && uploads[0] % 24 == 0 && uploads[0] > 24 << 14,
        "{uploads:?}"
    );
}

#[test]
fn what_is_picked_is_what_was_drawn() {
    on_both(|gpu| {
        let mut random = Rng::with_seed(3);
        let tiles: Vec<_> = (1..=12)
            .map(|shade| {
                let shape = noise(shade.into(), [13, 19], true);
                tile_of(painted([13, 19], |x, y| Color::rgba(shade, 0, 0, at(&shape, x, y).a)))
            })
            .collect();
        for (orientation, repeat) in
            ORIENTATIONS.into_iter().zip([Repeat::BOTH, Repeat::NONE].into_iter().cycle())
        {
            let grid = scatter(
                GridLayer::oriented([12, 8], orientation).unwrap(),
                &mut random,
                &tiles,
                5,
                0.4,
            );
            let mut scene = Scene::new();
            let id = scene.add(grid.with_parallax(0.5).with_repeat(repeat));
            let mut camera = gpu.camera_at([10.3, -7.6]);
            camera.set_zoom([2.0, 1.5]);
            let (picture, view) = (gpu.shot(&scene, &camera), scene.view(id, &camera));
            for (pixel, color) in pixels(&picture).step_by(7) {
                let picked = scene[id]
                    .pick(&view, pixel.map(f64::from))
                    .map(|cell| scene[id].get(cell).unwrap().tileset());
                assert_eq!(
                    picked,
                    (color.a > 0).then(|| tiles[usize::from(color.r) - 1].tileset()),
                    "{orientation:?} at {pixel:?}"
                );
            }
        }
    });
}

#[test]
fn tiles_animate_on_the_clock_without_touching_a_vertex() {
    let frames = Tileset::collection([RED, GREEN, BLUE].map(|color| painted([8, 8], |_, _| color)));
    let water = frames.with_animation(0, [(1, 0.1), (2, 0.2)]).unwrap().tile(0).unwrap();
    on_both(|gpu| {
        let mut grid = GridLayer::new([8, 8]).unwrap();
        grid.fill([0, 0], [20, 15], &water).unwrap();
        let mut scene = scene_of(grid);
        gpu.draw(&scene, &gpu.camera());
        for (time, color) in [(0.1, BLUE), (0.3, GREEN), (3000.25, BLUE), (0.0, GREEN)] {
            scene.set_time(time);
            let stats = gpu.draw(&scene, &gpu.camera());
            assert_eq!(
                (at(&gpu.take(), 50, 50), stats.uploaded_bytes(), stats.texture_bytes),
                (color, 64, 64)
            );
        }
    });
}

#[test]
fn offset_scale_tint_opacity_visibility_and_order_apply_to_every_kind_of_layer() {
    let white = painted([8, 8], |_, _| Color::WHITE);
    on_both(|gpu| {
        let mut grid = GridLayer::new([8, 8]).unwrap();
        grid.set([0, 0], &tile_of(white.clone()));
        let characters = cast([Character::new(tile_of(white.clone())).with_anchor([0.0, 0.0])]);
        for layer in [
            Box::new(grid) as AnyLayer,
            Box::new(characters),
            Box::new(ImageLayer::new(white.clone())),
        ] {
            let mut scene = Scene::new();
            let id = scene.add(
                layer
                    .with_offset([20.0, 40.0])
                    .with_scale([3.0, -2.0])
                    .with_tint(Color::rgb(200, 100, 0))
                    .with_opacity(0.5),
            );
            let picture = gpu.shot(&scene, &gpu.camera());
            assert_eq!(painted_bounds(&picture), Some(Rect::new([20.0, 24.0], [44.0, 40.0])));
            assert!(distance(at(&picture, 30, 30), Color::rgba(100, 50, 0, 128)) <= 1);

            let cover =
                scene.add(ImageLayer::new(white.clone()).with_fill(Fill::Stretch).with_tint(BLUE));
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 30, 30), BLUE);
            scene[cover].set_order(-1);
            assert!(
                distance(at(&gpu.shot(&scene, &gpu.camera()), 30, 30), Color::rgb(100, 50, 127))
                    <= 1
            );
            scene[id].set_visible(false);
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 30, 30), BLUE);
        }
    });
}

#[test]
fn art_larger_than_any_texture_has_no_joins() {
    let art = noise(4, [17_000, 120], false);
    on_both(|gpu| {
        let sprite = cast([Character::new(tile_of(art.clone())).with_anchor([0.0, 0.0])]);
        for layer in [Box::new(sprite) as AnyLayer, Box::new(ImageLayer::new(art.clone()))] {
            let mut scene = Scene::new();
            let id = scene.add(layer);
            for left in [0, 2000, 4050, 16_300, 16_840] {
                let (camera, part) =
                    (gpu.camera_at([f64::from(left) + 80.0, 60.0]), crop(&art, [left, 0], SIZE));
                scene[id].set_filter(Filter::Nearest);
                assert_same(&gpu.shot(&scene, &camera), &part, "nearest");

                let mut closer = camera.clone();
                closer.set_zoom(2.0);
                scene[id].set_filter(Filter::Linear);
                let small = scene_of(
                    ImageLayer::new(part)
                        .with_offset([left.into(), 0.0])
                        .with_filter(Filter::Linear),
                );
                assert_close(&gpu.shot(&scene, &closer), &gpu.shot(&small, &closer), 3, "linear");
            }
        }
    });
}

#[test]
fn all_of_a_large_map_can_be_in_view() {
    let shade = |x: u32, y: u32| ((x * 7 + y * 13 + x * y) % 200) as u8;
    let sheet =
        Tileset::sheet(painted([1600, 8], |x, _| Color::rgb((x / 8) as u8, 9, 9)), [8, 8]).unwrap();
    let mut grid = GridLayer::new([8, 8]).unwrap();
    (0..1 << 20).for_each(|at| {
        grid.set(
            [at % 1024, at / 1024],
            &sheet.tile(shade(at as u32 % 1024, at as u32 / 1024).into()).unwrap(),
        )
    });
    let scene = scene_of(grid);
    on_both(|gpu| {
        gpu.resize([1024, 1024]);
        let mut camera = gpu.camera_at([4096.0, 4096.0]);
        camera.set_zoom(0.125);
        assert_eq!(gpu.draw(&scene, &camera).draw_calls, 1);
        assert_same(
            &gpu.take(),
            &painted([1024, 1024], |x, y| Color::rgb(shade(x, y), 9, 9)),
            "overview",
        );
    });
}
