//! The fast path, held to counts: draw calls, quads, bytes, allocations and objects.

use fastrand::Rng;
use multiplane::glm::vec2;
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, on_both};

fn filled(side: u32) -> GridLayer {
    let mut grid = GridLayer::new([8, 8]).unwrap();
    grid.fill([0, 0], [side, side], &plain([8, 8], GREEN)).unwrap();
    grid
}

fn buffer_bytes(gpu: &Gpu) -> i32 {
    gpu.buffers(100).iter().map(|(size, _)| size).sum()
}

#[test]
fn an_ordinary_layer_is_one_draw_from_one_vertex_array() {
    on_both(|gpu| {
        let mut scene =
            scene_of(ImageLayer::new(noise(1, [30, 30], true)).with_repeat(Repeat::BOTH));
        scene.add(scatter(
            GridLayer::new([8, 8]).unwrap(),
            &mut Rng::with_seed(1),
            &tiles(),
            100,
            0.5,
        ));
        scene.add(cast(
            tiles().into_iter().map(|tile| Character::new(tile).with_position([30.0, 30.0])),
        ));
        assert_eq!((gpu.draw(&scene, &gpu.camera()).draw_calls, gpu.objects(100)[1]), (3, 3));
    });
}

#[test]
fn grids_are_static_and_characters_dynamic() {
    on_both(|gpu| {
        let largest_usage = |gpu: &Gpu| gpu.buffers(100).into_iter().max().unwrap().1;
        gpu.draw(
            &scene_of(cast(vec![
                Character::new(plain([8, 8], RED)).with_position([9.0, 9.0]);
                100
            ])),
            &gpu.camera(),
        );
        assert_eq!(largest_usage(gpu), glow::DYNAMIC_DRAW);
        gpu.draw(&scene_of(filled(200)), &gpu.camera());
        assert_eq!(largest_usage(gpu), glow::STATIC_DRAW);
    });
}

#[test]
fn cost_follows_the_view_and_not_the_map() {
    let [small, large] = [256, 4096].map(|side| scene_of(filled(side)));
    on_both(|gpu| {
        let mut other = gpu.new_renderer();
        for frame in 0..300 {
            let camera =
                gpu.camera_at([400.0 + f64::from(frame) * 3.25, 400.0 + f64::from(frame) * 1.75]);
            let stats = gpu.draw(&small, &camera);
            assert_eq!(other.draw(&large, &camera).unwrap(), stats);
            // 20x15 cells are in view, and 8 columns of margin are listed with them.
            assert!((300..=17 * 30).contains(&stats.quads), "{stats:?}");
        }
    });
}

#[test]
fn ground_recently_seen_uploads_no_vertices_even_for_two_cameras_far_apart() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let ground = scene.add(filled(1500));
        let mut pass = |scene: &Scene, step: i32| {
            let cameras = [300.0, 10_000.0]
                .map(|start| gpu.camera_at([start + f64::from(step) * 5.0, start]));
            gpu.draw(scene, &cameras[0]) + gpu.draw(scene, &cameras[1])
        };
        assert!((0..200).map(|step| pass(&scene, step).vertex_bytes).sum::<u64>() > 0);
        assert!((0..200).rev().all(|step| pass(&scene, step).vertex_bytes == 0));
        scene[ground].set_opacity(0.5);
        scene[ground].set_tint(RED);
        assert!((0..20).all(|_| pass(&scene, 0).uploaded_bytes() == 0));
    });
}

#[test]
fn an_edit_uploads_one_quad() {
    on_both(|gpu| {
        let (mut scene, rock) = (Scene::new(), plain([8, 8], RED));
        let ground = scene.add(filled(500));
        scene[ground].set([0, 0], &rock);
        gpu.draw(&scene, &gpu.camera());
        scene[ground].set([5, 5], &rock);
        assert_eq!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes(), 32);
        scene[ground].set([400, 400], &rock);
        assert_eq!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes(), 0);
    });
}

#[test]
fn hidden_cells_and_characters_out_of_view_are_not_drawn() {
    on_both(|gpu| {
        let mut scene = scene_of(filled(100));
        let alone = gpu.draw(&scene, &gpu.camera()).quads;
        let upper = scene.add(filled(100));
        assert_eq!(gpu.draw(&scene, &gpu.camera()).quads, alone);
        scene[upper].set_opacity(0.9);
        assert_eq!(gpu.draw(&scene, &gpu.camera()).quads, 2 * alone);

        let tile = plain([8, 8], RED);
        let row = cast((0..100_000).map(|at| {
            Character::new(tile.clone()).with_position([f64::from(at) * 10.0 + 5.0, 50.0])
        }));
        let stats = gpu.draw(&scene_of(row), &gpu.camera());
        assert_eq!((stats.quads, stats.vertex_bytes), (16, 16 * 12));
    });
}

#[test]
#[ignore = "slow"]
fn a_steady_frame_allocates_nothing() {
    let (tiles, mut random) = (tiles(), Rng::with_seed(1));
    let walk = Clip::looping(tiles.iter().map(|tile| (tile.clone(), 0.05))).unwrap();
    let entities: Vec<_> = (0..2000).map(|_| vec2(random.f64(), random.f64()) * 500.0).collect();
    on_both(|gpu| {
        let mut scene = lavish_scene();
        let ground = scene.add(filled(300).with_order(-1));
        let [mirrored, town] =
            [(); 2].map(|()| scene.add(CharactersLayer::new().with_sort(Sort::Feet)));
        let folk: Vec<_> = entities
            .iter()
            .map(|at| scene[town].add(Character::new(tiles[4].clone()).with_position(*at)))
            .collect();
        let mut camera = gpu.camera();
        let mut lap = || {
            for frame in 0..200 {
                let angle = f64::from(frame) / 200.0 * std::f64::consts::TAU;
                scene.set_time(angle);
                scene.lighting_mut().lamps[0].position.x = 20.0 * angle;
                scene.groups_mut()[0].effects[2].shader_mut().unwrap().set("unused", [angle; 4]);
                let dress = |at: &glm::DVec2| {
                    Character::from_clip(&walk, at.x)
                        .with_position(*at)
                        .with_tint(RED)
                        .with_rotation(angle)
                };
                scene[mirrored].replace_all(entities.iter().map(dress));
                scene[town][folk[frame as usize]].move_by([0.01, 0.0]);
                scene[ground].set([frame % 20, 9], &tiles[frame as usize % 3]);
                camera.follow(vec2(angle.cos(), angle.sin()).add_scalar(1.0) * 150.0, 1.0 / 60.0);
                gpu.draw(&scene, &camera);
            }
        };
        (0..3).for_each(|_| lap());
        assert_eq!(allocations::during(lap).allocations, 0);
    });
}

#[test]
#[ignore = "slow"]
fn flying_and_streaming_stay_within_the_budget() {
    on_both(|gpu| {
        let (mut scene, tile, mut busiest) = (Scene::new(), plain([8, 8], GREEN), 0);
        let ground = scene.add(GridLayer::new([8, 8]).unwrap());
        let mut fly = |regions: std::ops::Range<i32>| {
            for region in regions {
                scene[ground].fill([region * 32 + 64, 0], [32, 96], &tile).unwrap();
                scene[ground].clear_block([region * 32 - 64, 0], [32, 96]);
                for step in 0..4 {
                    let stats = gpu
                        .draw(&scene, &gpu.camera_at([f64::from(region * 256 + step * 64), 400.0]));
                    busiest = busiest.max(stats.vertex_bytes * u64::from(region > 100));
                    assert!(region < 3 || stats.quads >= 300);
                }
            }
        };
        fly(0..500);
        // By now the flight is past where 16 bits of column wrap round.
        assert!(allocations::during(|| fly(500..2500)).kept.abs() < 4096);
        assert!(
            buffer_bytes(gpu) <= 5 << 20 && busiest <= 8 * 32 * 1024,
            "{} and {busiest} bytes",
            buffer_bytes(gpu)
        );
    });
}

#[test]
#[ignore = "slow"]
fn ten_thousand_frames_of_comings_and_goings_leave_nothing_behind() {
    let (gpu, mut scene) = (&mut Gpu::new(Api::Desktop), Scene::new());
    gpu.resize([16, 16]);
    let lasting = scene.add(CharactersLayer::new());
    let mut passing = std::collections::VecDeque::new();
    let mut churn = |gpu: &mut Gpu, frames| {
        for frame in 0..frames {
            let image = noise(frame, [8 + frame as u32 % 5, 8], false);
            let (tile, mut grid) = (tile_of(image.clone()), GridLayer::new([8, 8]).unwrap());
            grid.set([0, 0], &tile);
            let character = Character::new(tile).with_position([8.0, 8.0]);
            let layers = [
                scene.add(grid).erased(),
                scene.add(ImageLayer::new(image)).erased(),
                scene.add(cast([character.clone()])).erased(),
            ];
            passing.push_back((layers, scene[lasting].add(character)));
            if passing.len() > 3 {
                let (layers, character) = passing.pop_front().unwrap();
                layers.into_iter().for_each(|layer| _ = scene.remove(layer));
                scene[lasting].remove(character);
            }
            gpu.draw(&scene, &gpu.camera());
            gpu.clear();
        }
    };
    churn(gpu, 500);
    let objects = gpu.objects(200_000);
    let usage = allocations::during(|| churn(gpu, 10_000));
    assert_eq!(gpu.objects(200_000), objects);
    assert!(usage.kept < 16 << 10, "{usage:?}");
}

#[test]
fn loading_takes_at_most_twelve_bytes_for_each_further_cell() {
    let folder = tempfile::tempdir().unwrap();
    noise(1, [256, 256], false).save_png(folder.path().join("art.png")).unwrap();
    let formats = [
        (
            r#"<map width="500" height="HEIGHT" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8">
            <image source="art.png"/></tileset><layer><data encoding="csv">CELLS</data></layer></map>"#,
            "1001,",
        ),
        (
            r#"{"type": "map", "width": 500, "height": HEIGHT, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer",
            "data": [CELLS]}], "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "art.png"}]}"#,
            "1001, ",
        ),
    ];
    for (text, cell) in formats {
        let [small, large] = [400, 4000].map(|height| {
            let (path, cells) = (folder.path().join("map"), cell.repeat(500 * height - 1) + "1");
            std::fs::write(
                &path,
                text.replace("HEIGHT", &height.to_string()).replace("CELLS", &cells),
            )
            .unwrap();
            allocations::during(|| drop(tiled::open(&path).unwrap())).peak
        });
        assert!(
            large - small <= 12 * 500 * 3600,
            "{} bytes a cell",
            (large - small) as f64 / (500.0 * 3600.0)
        );
    }
}

#[test]
fn a_tileset_is_decoded_when_a_tile_of_it_is_first_taken() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    painted([8, 8], |_, _| RED).save_png(path("used.png")).unwrap();
    painted([2048, 2048], |_, _| GREEN).save_png(path("unused.png")).unwrap();
    let mut damaged = std::fs::read(path("unused.png")).unwrap();
    damaged[100..200].fill(0);
    std::fs::write(path("damaged.png"), damaged).unwrap();
    let write_map = |gid| {
        let tileset = |(first, name)| {
            format!(
                r#"<tileset firstgid="{first}" tilewidth="8" tileheight="8"><image source="{name}.png"/></tileset>"#
            )
        };
        let tilesets = [(1, "used"), (2, "unused"), (70_000, "damaged")].map(tileset).concat();
        let layer = format!(r#"<layer><data encoding="csv">{gid}</data></layer>"#);
        let map = format!(
            r#"<map width="1" height="1" tilewidth="8" tileheight="8">{tilesets}{layer}</map>"#
        );
        std::fs::write(path("map.tmx"), map).unwrap();
    };

    write_map(1);
    let mut map = None;
    assert!(allocations::during(|| map = tiled::open(path("map.tmx")).ok()).peak < 2 << 20);
    let tile_of_set = |index: usize| map.as_ref().unwrap().tilesets()[index].tileset().tile(9);
    assert_eq!(tile_of_set(1).unwrap().image(), painted([8, 8], |_, _| GREEN));
    assert_eq!(tile_of_set(2).unwrap_err().file(), Some(&*path("damaged.png")));
    write_map(70_000);
    assert_eq!(tiled::open(path("map.tmx")).unwrap_err().file(), Some(&*path("damaged.png")));
}
