//! LDtk layers that have several tiles in a cell, under one handle.

use fastrand::Rng;
use multiplane::depth::{Hit, Role};
use multiplane::formats::ldtk::{self, Level};
use multiplane::glm::IVec2;
use multiplane::lighting::{Lamp, Walls};
use multiplane::loading::Loader;
use multiplane::*;

use crate::ldtk_data::{layer, level, project};
use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

/// A cell, the column of its tile in the sheet, and its opacity.
type Listed = ([i32; 2], u32, f64);

fn text(tiles: &[Listed]) -> String {
    let tile = |([x, y], column, opacity): &Listed| {
        format!(r#"{{"px": [{}, {}], "src": [{}, 0], "a": {opacity}}}"#, 8 * x, 8 * y, 8 * column)
    };
    let tiles: Vec<_> = tiles.iter().map(tile).collect();
    project(&level("A", "", &layer("Tiles", &format!(r#""gridTiles": [{}]"#, tiles.join(",")))))
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.save_image("art.png", &noise(3, [32, 16], true));
    folder
}

fn open(folder: &Folder, tiles: &[Listed]) -> (Level, LayerId<GridLayer>) {
    let level = ldtk::open(folder.save("a.ldtk", text(tiles)), "A").unwrap();
    let grid = level.find("Tiles").unwrap();
    (level, grid)
}

fn random_tiles(random: &mut Rng) -> Vec<Listed> {
    let tile =
        |_| ([random.i32(0..5), random.i32(0..4)], random.u32(..4), [1.0, 0.5][random.usize(..2)]);
    (0..30).map(tile).collect()
}

#[test]
fn the_one_grid_draws_as_a_grid_for_each_height_would_under_any_setting() {
    let changes: [fn(&mut GridLayer); 9] = [
        |_| {},
        |grid| grid.set_opacity(0.5),
        |grid| grid.set_blend(Blend::Overlay),
        |grid| grid.set_parallax([0.5, 2.0]),
        |grid| grid.set_repeat(Repeat::BOTH.every([40.0, 32.0])),
        |grid| grid.set_colors([1, 1], 2, &[RED, GREEN, BLUE, Color::TRANSPARENT]),
        |grid| grid.set_lift([2, 2], 5),
        |grid| grid.clear_block([0, 0], [2, 3]),
        |grid| grid.set_visible(false),
    ];
    let (folder, [solid, holed]) = (Folder::new(), [false, true].map(|it| noise(3, [32, 16], it)));
    let art = painted([32, 16], |x, y| if x < 8 { &solid } else { &holed }.pixel([x, y]).unwrap());
    folder.save_image("art.png", &art);
    let cells = (0..20).map(|at| [at % 5, at / 5]);
    let heights: Vec<Vec<Listed>> = (0..3)
        .map(|height| {
            cells.clone().step_by(1 << height).map(|cell| (cell, height as u32, 1.0)).collect()
        })
        .collect();
    on_both(|gpu| {
        // With one loader both scenes sample the same place in the atlas, and so round alike.
        let mut loader = Loader::new();
        let mut open = |tiles: &[Listed]| {
            let level = loader.open_ldtk(folder.save("a.ldtk", text(tiles)), "A").unwrap();
            let grid = level.find::<GridLayer>("Tiles").unwrap();
            (level, grid)
        };
        let (mut level, grid) = open(&heights.concat());
        let floor = || ImageLayer::new(noise(1, [12, 12], false)).with_order(-9);
        level.scene.add(floor());
        let mut apart = scene_of(floor());
        for tiles in &heights {
            let (mut level, grid) = open(tiles);
            apart.add(level.scene.remove(grid).unwrap());
        }
        let mut camera = gpu.camera_at([20.0, 16.0]);
        camera.set_zoom(3.0);
        camera.set_rotation(0.3);
        for (number, change) in changes.iter().enumerate() {
            change(&mut level.scene[grid]);
            for id in apart.ids().skip(1) {
                let id = apart.typed(id).unwrap();
                change(&mut apart[id]);
            }
            let whole = gpu.shot(&level.scene, &camera);
            assert_same(&whole, &gpu.shot(&apart, &camera), &format!("change {number}"));
        }
    });
}

#[test]
fn a_cell_is_read_and_replaced_whole_and_its_opacity_outlasts_a_colour() {
    let folder = Folder::new();
    folder.save_image("art.png", &painted([32, 16], |_, _| Color::WHITE));
    on_both(|gpu| {
        let (mut level, id) =
            open(&folder, &[([0, 0], 0, 0.2), ([0, 0], 1, 0.25), ([1, 0], 2, 0.2)]);
        let tile = level.tilesets()[0].tileset().tile(3).unwrap();
        let grid = &mut level.scene[id];
        assert_eq!(grid.tiles_in([0, 0]).map(Tile::index).collect::<Vec<_>>(), [0, 1]);
        assert_eq!(
            (grid.get([0, 0]).map(Tile::index), grid.color([0, 0])),
            (Some(1), Color::WHITE)
        );
        grid.reset_colors(Color::WHITE);
        grid.set_color([1, 0], RED);
        let picture = gpu.shot(&level.scene, &gpu.camera());
        assert_eq!((at(&picture, 4, 4).a, at(&picture, 12, 4)), (102, Color::rgba(51, 0, 0, 51)));

        level.scene[id].set([0, 0], &tile);
        assert_eq!(level.scene[id].tiles_in([0, 0]).collect::<Vec<_>>(), [&tile]);
        assert_eq!(at(&gpu.shot(&level.scene, &gpu.camera()), 4, 4), Color::WHITE);
    });
}

#[test]
fn one_link_and_one_set_of_walls_reach_every_tile() {
    let folder = Folder::new();
    let art = painted([32, 16], |x, _| if x < 8 { Color::TRANSPARENT } else { GREEN });
    folder.save_image("art.png", &art);
    let row = (0..5).map(|x| ([x, 2], 0, 1.0));
    let stacked: Vec<_> = row.clone().chain([([2, 2], 1, 1.0)]).collect();
    on_both(|gpu| {
        let (mut level, grid) = open(&folder, &stacked);
        let hero = Character::new(plain([8, 8], RED)).with_position([20.0, 22.0]);
        let actors = level.scene.add(cast([hero]));
        level.scene.link(grid, actors, Role::Upright);
        assert_eq!(at(&gpu.shot(&level.scene, &gpu.camera()), 20, 18), GREEN);
        let (camera, cell) = (gpu.camera(), IVec2::new(2, 2));
        assert_eq!(level.scene.pick(actors, &camera, [20.5, 18.5]), Some(Hit::Cell(grid, cell)));
        assert_eq!(
            level.scene[grid].pick(&level.scene.view(grid, &camera), [20.5, 18.5]),
            Some(cell)
        );

        let [one, two] = [&row.clone().collect::<Vec<_>>(), &stacked].map(|tiles| {
            let (mut level, grid) = open(&folder, tiles);
            let walls = level.scene.remove(grid).unwrap().with_walls(Walls::cells());
            let mut scene = unlit_floor(Color::WHITE);
            scene.add(walls.with_visible(false));
            scene
                .lighting_mut()
                .lamps
                .push(Lamp::point([5.3, 8.3], 200.0).with_casts_shadows(true));
            gpu.shot(&scene, &gpu.camera())
        });
        assert_same(&one, &two, "walls");
        assert!(at(&one, 20, 60).r < at(&one, 60, 4).r);
    });
}

#[test]
fn after_any_saves_a_layer_looks_as_a_fresh_one_does_with_the_games_changes() {
    let dress = |grid: &mut GridLayer| {
        grid.set_opacity(0.75);
        grid.set_color([1, 1], RED);
        grid.set_lift([3, 2], 3);
    };
    on_both(|gpu| {
        let (folder, mut random) = (folder(), Rng::with_seed(2));
        let mut loader = Loader::new().with_watching(true);
        let path = folder.save("live.ldtk", text(&[([0, 0], 0, 1.0)]));
        let mut live = loader.open_ldtk(path, "A").unwrap();
        let id = live.find::<GridLayer>("Tiles").unwrap();
        dress(&mut live.scene[id]);
        for round in 0..20 {
            let tiles = random_tiles(&mut random);
            folder.save("live.ldtk", text(&tiles));
            assert_eq!((loader.reload(&mut live), live.find("Tiles")), (Ok(true), Some(id)));
            let (mut fresh, grid) = open(&folder, &tiles);
            dress(&mut fresh.scene[grid]);
            let [live, fresh] = [&live, &fresh].map(|level| gpu.shot(&level.scene, &gpu.camera()));
            assert_same(&live, &fresh, &format!("round {round}"));
        }
    });
}
