//! `Filter::Smooth`, against the exact mean of the picture at zoom 1.

use fastrand::Rng;
use multiplane::depth::Role;
use multiplane::swarm::{Particle, SwarmLayer};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, SIZE, on_both};
use crate::support::pictures::*;

/// The side of the square at the origin that scenes fill.
const SIDE: u32 = 1280;

fn set_filter(scene: &mut Scene, filter: Filter) {
    for id in scene.ids() {
        scene[id].set_filter(filter);
    }
}

/// Sums of a picture's channels, from which the mean over any box follows.
struct SummedArea(Vec<[f64; 4]>);

impl SummedArea {
    fn of(image: &Image) -> Self {
        let mut sums = vec![[0.0; 4]; (SIDE as usize + 1).pow(2)];
        for ([x, y], color) in pixels(image) {
            let (here, stride) = (((y + 1) * (SIDE + 1) + x + 1) as usize, SIDE as usize + 1);
            let [left, above, both] = [1, stride, stride + 1].map(|back| sums[here - back]);
            sums[here] = [0, 1, 2, 3]
                .map(|it| f64::from(channels(color)[it]) + left[it] + above[it] - both[it]);
        }
        Self(sums)
    }

    fn mean(&self, area: Rect, channel: usize) -> f64 {
        let up_to = |x: f64, y: f64| {
            let whole = |dx: usize, dy: usize| {
                self.0[(y as usize + dy) * (SIDE as usize + 1) + x as usize + dx][channel]
            };
            let row = |dy| whole(0, dy) + (whole(1, dy) - whole(0, dy)) * x.fract();
            row(0) + (row(1) - row(0)) * y.fract()
        };
        let Rect { min, max } = area;
        (up_to(max.x, max.y) - up_to(min.x, max.y) - up_to(max.x, min.y) + up_to(min.x, min.y))
            / area.size().product()
    }
}

/// Holds the mean error of `Smooth` to half of that of `Nearest`.
fn check_error(gpu: &mut Gpu, mut scene: Scene, zooms: &[f64], what: &str) {
    gpu.resize([SIDE; 2]);
    let exact = SummedArea::of(&gpu.shot(&scene, &gpu.camera()));
    for &zoom in zooms {
        gpu.resize([((f64::from(SIDE) * zoom) as u32 - 2).min(64); 2]);
        let mut camera = gpu.camera_at([640.3, 639.6]);
        camera.set_zoom(zoom);
        let view = scene.view_at(1.0, &camera);
        let [nearest, smooth] = [Filter::Nearest, Filter::Smooth].map(|filter| {
            set_filter(&mut scene, filter);
            let error = |(at, color): ([u32; 2], Color)| {
                let [min, max] =
                    [0, 1].map(|step| view.from_screen(at.map(|it| f64::from(it + step))));
                let each =
                    |it| (exact.mean(Rect { min, max }, it) - f64::from(channels(color)[it])).abs();
                (0..4).map(each).sum::<f64>()
            };
            pixels(&gpu.shot(&scene, &camera)).map(error).sum::<f64>()
        });
        println!("{what} at zoom {zoom:.3}: {:.2}", smooth / nearest);
        assert!(
            nearest > 0.0 && smooth <= nearest / 2.0,
            "{what} at zoom {zoom}: {smooth} and {nearest}"
        );
    }
    gpu.resize(SIZE);
}

/// Among them are the last before a canvas gets coarser, the first after, and some at which evenly
/// spaced samples would beat against the tiles.
const ZOOMS: [f64; 10] =
    [2.7, 0.83, 0.29, 0.28, 0.25, 0.125, 0.07, 1.0 / 24.0, 1.0 / 56.0, 1.0 / 64.0];

/// Fills the square with tiles of one colour each, cut to the shape of their cells.
fn patchwork(orientation: Orientation) -> GridLayer {
    let (mut grid, mut random) =
        (GridLayer::oriented([16, 12], orientation).unwrap(), Rng::with_seed(1));
    grid.set_paints_empty_cells(true);
    let colors = (0..400 * 400).map(|_| Color::rgb(random.u8(..), random.u8(..), random.u8(..)));
    grid.set_colors([-150, -150], 400, &Vec::from_iter(colors));
    grid
}

fn crowd() -> CharactersLayer {
    let (mut random, tiles) =
        (Rng::with_seed(2), [[8, 20], [30, 10]].map(|size| tile_of(noise(3, size, true))));
    cast((0..2500).map(|_| {
        let position = [(); 2].map(|()| f64::from(random.u32(..SIDE)));
        Character::new(any_of(&mut random, &tiles)).with_position(position)
    }))
}

/// One of each kind of layer, and some that are linked.
fn scenes() -> Vec<(String, Scene)> {
    let mut swarm = SwarmLayer::new(tiles().into_iter().take(6));
    let particle = |(tile, it): (u32, &Character)| Particle {
        position: it.position().cast().into(),
        tile: tile % 6,
    };
    swarm.particles_mut().extend((0..).zip(crowd().iter()).map(particle));
    let mut linked = Scene::new();
    let (floor, people) = (linked.add(patchwork(Orientation::Isometric)), linked.add(crowd()));
    let trees = linked.add(scatter(
        GridLayer::new([16, 16]).unwrap(),
        &mut Rng::with_seed(1),
        &tiles()[4..],
        90,
        0.3,
    ));
    linked.link(floor, people, Role::Floor);
    linked.link(trees, people, Role::Upright);

    let mut scenes = vec![
        ("characters".into(), scene_of(crowd())),
        ("a swarm".into(), scene_of(swarm)),
        (
            "an image".into(),
            scene_of(ImageLayer::new(noise(4, [300, 200], true)).with_repeat(Repeat::BOTH)),
        ),
        (
            "copies".into(),
            scene_of(
                ImageLayer::new(noise(4, [50, 40], false)).with_repeat(Repeat::BOTH.every(70.0)),
            ),
        ),
        ("linked".into(), linked),
    ];
    let ground =
        scatter(GridLayer::new([8, 8]).unwrap(), &mut Rng::with_seed(1), &tiles()[..6], 170, 0.8);
    scenes.push(("tiles".into(), scene_of(ground)));
    for orientation in ORIENTATIONS {
        scenes.push((format!("patches, {orientation:?}"), scene_of(patchwork(orientation))));
    }
    for orientation in [Orientation::Orthogonal, Orientation::Isometric] {
        scenes.push((format!("hills, {orientation:?}"), scene_of(hills(orientation, 1, 230))));
    }
    scenes
}

#[test]
#[ignore = "slow"]
fn its_error_is_at_most_half_that_of_nearest_for_every_kind_of_layer() {
    on_both(|gpu| {
        for (what, scene) in scenes() {
            check_error(gpu, scene, &ZOOMS, &what);
        }
    });
}

#[test]
fn at_whole_zooms_and_positions_it_is_nearest() {
    on_both(|gpu| {
        for (what, mut scene) in scenes() {
            for (zoom, quarters) in [(1.0, 0.0), (3.0, 1.0), (8.0, 0.0)] {
                let mut camera = gpu.camera_at([700.0, 500.0]);
                camera.set_zoom(zoom);
                camera.set_rotation(quarters * std::f64::consts::FRAC_PI_2);
                let [nearest, smooth] = [Filter::Nearest, Filter::Smooth].map(|filter| {
                    set_filter(&mut scene, filter);
                    gpu.shot(&scene, &camera)
                });
                assert_eq!(count_differences(&smooth, &nearest, 0), 0, "{what} at zoom {zoom}");
            }
        }
    });
}

#[test]
fn tiles_neither_bleed_nor_let_the_background_through() {
    on_both(|gpu| {
        let sheet = painted([48, 36], |x, y| if (x / 16, y / 12) == (1, 1) { GREEN } else { RED });
        let mut square = GridLayer::new([16, 12]).unwrap().with_repeat(Repeat::BOTH);
        square.set([0, 0], &Tileset::sheet(sheet, [16, 12]).unwrap().tile(4).unwrap());
        let shaped = ORIENTATIONS.map(|orientation| {
            let mut grid = patchwork(orientation);
            grid.reset_colors(GREEN);
            grid
        });
        for grid in shaped.into_iter().chain([square]) {
            let (what, scene) = (
                format!("{grid:?}"),
                scene_of(grid.with_filter(Filter::Smooth).with_parallax(0.7)),
            );
            gpu.resize([48; 2]);
            for zoom in [5.3, 1.0, 0.4, 0.11, 0.03] {
                let mut camera = gpu.camera_at([1e7 + 0.3, -77.7]);
                camera.set_zoom(zoom);
                camera.set_rotation(zoom * 3.0);
                let green = painted([48; 2], |_, _| GREEN);
                assert_eq!(
                    count_differences(&gpu.shot(&scene, &camera), &green, 0),
                    0,
                    "{what} at zoom {zoom}"
                );
            }
        }
    });
}

#[test]
fn a_characters_edges_are_antialiased_so_it_paints_its_own_area_wherever_it_is() {
    on_both(|gpu| {
        for step in 0..20 {
            let (step, square) = (f64::from(step), Character::new(plain([10, 10], RED)));
            let square = square
                .with_position([80.0 + step / 7.0, 60.0])
                .with_rotation(step / 3.0)
                .with_scale(1.5);
            let picture =
                gpu.shot(&scene_of(cast([square]).with_filter(Filter::Smooth)), &gpu.camera());
            let area = pixels(&picture).map(|(_, color)| f64::from(color.a) / 255.0).sum::<f64>();
            assert!((area - 225.0).abs() < 1.0, "{area} at step {step}");
            assert!(
                pixels(&picture).filter(|(_, color)| (1..255).contains(&color.a)).count() >= 28
            );
        }
    });
}

#[test]
fn a_smoothed_grid_blends_and_keeps_to_its_viewport_as_a_crisp_one_does() {
    on_both(|gpu| {
        for blend in [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Overlay] {
            let mut scene =
                scene_of(ImageLayer::new(noise(1, [40, 40], false)).with_repeat(Repeat::BOTH));
            let grid =
                scene.add(patchwork(Orientation::Isometric).with_blend(blend).with_opacity(0.7));
            let mut camera = Camera::new(gpu.viewport().part([30, 10], [101, 80]));
            camera.set_zoom(2.0);
            camera.set_position([0.25, 0.0]);
            let expected = gpu.shot(&scene, &camera);
            scene[grid].set_filter(Filter::Smooth);
            scene[grid].set_offset([0.002, 0.0]);
            assert_close(&gpu.shot(&scene, &camera), &expected, 3, &format!("{blend:?}"));
        }
    });
}

#[test]
fn a_hair_off_whole_pixels_nothing_loses_detail_or_its_shadow() {
    let mut ramp = patchwork(Orientation::Orthogonal);
    ramp.set_smooth_colors(true);
    let folder = tempfile::tempdir().unwrap();
    noise(1, [64, 64], false).save_png(folder.path().join("fine.png")).unwrap();
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="64" tileheight="64" tilerendersize="grid" columns="1" tilecount="1">
        <image source="fine.png" width="64" height="64"/></tileset>
        <layer width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
    std::fs::write(folder.path().join("fine.tmx"), map).unwrap();
    let mut glowing = Scene::new();
    glowing.set_background(GREEN);
    let shadows = Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0));
    let people = glowing.add(CharactersLayer::new().with_shadows(shadows).with_blend(Blend::Add));
    let lamps = glowing.add(GridLayer::new([16, 16]).unwrap().with_blend(Blend::Add));
    glowing[lamps].set([0, 0], &plain([8, 8], RED));
    glowing.link(lamps, people, Role::Upright);

    let mut scenes =
        [scene_of(ramp), tiled::open(folder.path().join("fine.tmx")).unwrap().scene, glowing];
    on_both(|gpu| {
        for (index, scene) in scenes.iter_mut().enumerate() {
            set_filter(scene, Filter::Smooth);
            let [whole, off] = [0.0, 0.001].map(|shift| {
                let mut camera = gpu.camera_at([16.0 + shift, 12.0]);
                camera.set_zoom(4.0);
                gpu.shot(scene, &camera)
            });
            // A pixel on the slanted edge of the shadow may fall either way.
            assert!(count_differences(&off, &whole, 3) < 70, "scene {index}");
        }
    });
}

#[test]
fn a_texel_can_be_magnified_without_end() {
    on_both(|gpu| {
        let scene =
            scene_of(ImageLayer::new(painted([2000, 2], |_, _| RED)).with_filter(Filter::Smooth));
        let mut camera = gpu.camera_at([1900.3, 1.2]);
        camera.set_zoom(3e4 + 0.5);
        assert!(pixels(&gpu.shot(&scene, &camera)).all(|(_, color)| color == RED));
    });
}
