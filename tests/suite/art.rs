//! Art that a game cuts and changes.

use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

#[test]
fn tiles_cut_from_rectangles_draw_as_their_crops_do() {
    let sheet = noise(1, [40, 30], true);
    let rects = [([0, 0], [40, 30]), ([7, 3], [11, 20]), ([9, 29], [31, 1])];
    let cut = Tileset::from_rects(sheet.clone(), rects).unwrap();
    let cropped =
        Tileset::collection(rects.map(|(corner, size)| sheet.crop(corner, size).unwrap()));
    let [cut, cropped] = [cut, cropped].map(|set| {
        let place = |index| {
            Character::new(set.tile(index).unwrap())
                .with_position([f64::from(index) * 30.0 + 30.0, 50.0])
        };
        scene_of(cast((0..3).map(place)).with_filter(Filter::Linear).with_scale(1.3))
    });
    on_both(|gpu| {
        assert_same(&gpu.shot(&cut, &gpu.camera()), &gpu.shot(&cropped, &gpu.camera()), "cut")
    });
}

#[test]
fn a_write_into_an_image_layer_uploads_only_itself_and_spares_clones() {
    on_both(|gpu| {
        let original = noise(1, [100, 100], false);
        let mut scene = Scene::new();
        let canvas = scene.add(ImageLayer::new(original.clone()));
        let before = gpu.shot(&scene, &gpu.camera());
        for (corner, bytes) in [([10, 20], 4 * 5 * 4), ([97, -2], 4 * 3 * 2), ([100, 0], 0)] {
            scene[canvas].write_pixels(corner, &noise(2, [5, 4], true));
            assert_eq!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes(), bytes);
            let same =
                scene_of(ImageLayer::new(scene[canvas].image().crop([0, 0], [100, 100]).unwrap()));
            assert_same(&gpu.take(), &gpu.fresh_shot(&same, &gpu.camera()), "written");
        }
        assert_eq!(scene[canvas].image().pixel([10, 20]), Some(Color::TRANSPARENT));
        scene[canvas].set_image(original);
        assert_same(&gpu.shot(&scene, &gpu.camera()), &before, "replaced");
    });
}

#[test]
#[ignore = "slow"]
fn a_write_at_an_edge_reaches_every_border_that_shows_it() {
    // The first is cut into two textures, and the second is spread over two pages.
    let (wide, tall) = (noise(1, [4200, 6], false), noise(2, [6, 2100], false));
    on_both(|gpu| {
        let mut scene = Scene::new();
        let strip = scene.add(
            ImageLayer::new(wide.clone()).with_repeat(Repeat::BOTH).with_filter(Filter::Linear),
        );
        let tower = tile_of(tall.clone());
        scene.add(
            cast([Character::new(tower.clone()).with_anchor([0.0, 0.0])])
                .with_filter(Filter::Linear),
        );
        let cameras = [[0.3, 0.3], [4094.3, 0.0], [0.0, 2046.3], [0.0, 2100.0]].map(|position| {
            let mut camera = gpu.camera_at(position);
            camera.set_zoom(5.0);
            camera
        });
        for (seed, [x, y]) in
            (3..).zip([[0, 0], [4198, 4], [4092, 2], [4094, 0], [0, 2044], [4, 2046], [4, 2098]])
        {
            for camera in &cameras {
                assert_same(
                    &gpu.shot(&scene, camera),
                    &gpu.fresh_shot(&scene, camera),
                    &format!("before {x}, {y}"),
                );
            }
            scene[strip].write_pixels([x, y], &noise(seed, [2, 2], false));
            tower.write_pixels([x, y], &noise(seed, [2, 2], false));
        }
        assert_same(
            &gpu.shot(&scene, &cameras[3]),
            &gpu.fresh_shot(&scene, &cameras[3]),
            "at last",
        );
    });
}

#[test]
fn a_hole_in_a_tile_shows_what_it_hid_and_is_missed_by_picking() {
    on_both(|gpu| {
        let set = Tileset::sheet(painted([32, 16], |_, _| RED), [16, 16]).unwrap();
        let wall = set.tile(0).unwrap();
        let mut scene = Scene::new();
        let [floor, walls] = [(); 2].map(|()| scene.add(GridLayer::new([16, 16]).unwrap()));
        scene[floor].fill([0, 0], [4, 4], &plain([16, 16], GREEN)).unwrap();
        scene[walls].fill([0, 0], [4, 4], &wall.clone().flipped(Flip::HORIZONTAL)).unwrap();
        scene[walls].set([1, 0], &set.tile(1).unwrap());
        let camera = gpu.camera();
        assert_eq!(gpu.draw(&scene, &camera).quads, 16);

        wall.write_pixels([2, 2], &painted([2, 2], |_, _| BLUE));
        assert_eq!(gpu.draw(&scene, &camera).uploaded_bytes(), 16);
        wall.write_pixels([5, 5], &painted([3, 1], |_, _| Color::TRANSPARENT));
        assert_eq!(gpu.draw(&scene, &camera).texture_bytes, 12);
        let picture = gpu.take();
        assert_eq!(
            [[13, 2], [10, 5], [26, 5]].map(|[x, y]| at(&picture, x, y)),
            [BLUE, GREEN, RED]
        );
        assert_eq!(scene[walls].pick(&scene.view(walls, &camera), [10.0, 5.0]), None);

        wall.write_pixels([9, 9], &painted([1, 1], |_, _| Color::TRANSPARENT));
        assert_eq!(gpu.draw(&scene, &camera).uploaded_bytes(), 4);
    });
}

#[test]
fn more_writes_than_a_journal_holds_are_not_lost() {
    on_both(|gpu| {
        let tile = plain([80, 80], RED);
        let mut scene = scene_of(cast([Character::new(tile.clone()).with_position([40.0, 80.0])]));
        let canvas = scene.add(ImageLayer::new(tile.image()).with_offset([80.0, 0.0]));
        gpu.shot(&scene, &gpu.camera());
        let dot = painted([1, 1], |_, _| GREEN);
        for at in 0..5000 {
            tile.write_pixels([at % 80, at / 80], &dot);
            scene[canvas].write_pixels([at % 80, at / 80], &dot);
        }
        let picture = gpu.shot(&scene, &gpu.camera());
        assert_eq!(pixels(&picture).filter(|(_, color)| *color == GREEN).count(), 10_000);
    });
}
