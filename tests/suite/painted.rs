//! `Filter::Painted`: it keeps the amount of paint and its place, shows no neighbour, and lets tiles meet.

use std::time::Duration;

use multiplane::effects::Shader;
use multiplane::glm::DVec2;
use multiplane::lighting::Lamp;
use multiplane::swarm::{Particle, SwarmLayer};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, on_both};
use crate::support::pictures::*;

/// The ways to show one picture with its top left corner at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Grid,
    Characters,
    Swarm,
    Image,
}

const KINDS: [Kind; 4] = [Kind::Grid, Kind::Characters, Kind::Swarm, Kind::Image];

impl Kind {
    fn scene(self, image: &Image) -> Scene {
        match self {
            Self::Image => with_filter(scene_of(ImageLayer::new(image.clone())), Filter::Painted),
            _ => self.scene_of_tile(&tile_of(image.clone())),
        }
    }

    fn scene_of_tile(self, tile: &Tile) -> Scene {
        let scene = match self {
            Self::Grid => {
                let mut grid = GridLayer::new(tile.size()).unwrap();
                grid.set([0, 0], tile);
                scene_of(grid)
            }
            Self::Characters => {
                scene_of(cast([Character::new(tile.clone()).with_anchor([0.0; 2])]))
            }
            Self::Swarm => {
                let mut swarm = SwarmLayer::new([tile.clone()]).with_anchor([0.0; 2]);
                swarm.particles_mut().push(Particle { position: [0.0; 2], tile: 0 });
                scene_of(swarm)
            }
            Self::Image => unreachable!("an image layer shows no tile"),
        };
        with_filter(scene, Filter::Painted)
    }
}

fn with_filter(mut scene: Scene, filter: Filter) -> Scene {
    for id in scene.ids() {
        scene[id].set_filter(filter);
    }
    scene
}

/// One that has a point in the middle of its view, but for a slide of so many pixels.
fn camera_on(gpu: &Gpu, point: [f64; 2], slide: f64, zoom: f64, roll: f64) -> Camera {
    let mut camera = gpu.camera_at([point[0] + slide / zoom, point[1] + 0.7 * slide / zoom]);
    camera.set_zoom(zoom);
    camera.set_rotation(roll);
    camera
}

fn slides() -> impl Iterator<Item = f64> {
    (0..6).map(|step| f64::from(step) * 0.23)
}

fn white_where(size: [u32; 2], is_white: impl Fn(u32, u32) -> bool) -> Image {
    painted(size, |x, y| if is_white(x, y) { Color::WHITE } else { Color::TRANSPARENT })
}

fn center_of_ink(image: &Image) -> DVec2 {
    let moment = |(at, color): ([u32; 2], Color)| {
        DVec2::from(at.map(|at| f64::from(at) + 0.5)) * f64::from(color.a) / 255.0
    };
    pixels(image).map(moment).sum::<DVec2>() / ink(image)
}

#[test]
#[ignore = "slow"]
fn a_thin_line_keeps_its_paint_and_its_place_as_it_slides() {
    on_both(|gpu| {
        for zoom in [2.6, 1.0, 0.9, 0.7, 0.51, 0.49, 0.25, 0.17, 1.0 / 16.0, 1.0 / 64.0, 0.006] {
            // An odd size that is some 40 pixels on the screen, and a line that 8 bits can still measure.
            let side = ((40.0_f64 / zoom) as u32).min(1500) | 1;
            let width = (0.25_f64 / zoom).ceil() as u32;
            let is_inside = |at: u32| (side / 4..side * 3 / 4).contains(&at);
            let upright =
                white_where([side; 2], |x, y| is_inside(y) && x.wrapping_sub(side / 2) < width);
            let slanted = white_where([side; 2], |x, y| is_inside(y) && x.wrapping_sub(y) < width);
            for (line, kind) in
                [&upright, &slanted].into_iter().flat_map(|line| KINDS.map(|kind| (line, kind)))
            {
                let scene = kind.scene(line);
                let center = center_of_ink(line);
                let paint = ink(line) * zoom * zoom;
                for slide in slides() {
                    let camera = camera_on(gpu, center.into(), slide, zoom, 0.0);
                    let shot = gpu.shot(&scene, &camera);
                    let share = ink(&shot) / paint;
                    assert!((share - 1.0).abs() < 0.04, "{kind:?} at {zoom}: {share}");
                    let place = scene.view_at(1.0, &camera).to_screen(center);
                    let shift = (center_of_ink(&shot) - place).amax();
                    assert!(shift < 0.6, "{kind:?} at {zoom}: it is {shift} pixels off");
                }
            }
        }
    });
}

#[test]
fn on_whole_pixels_it_is_the_nearest_filter() {
    on_both(|gpu| {
        let camera = gpu.camera_at([30.0, 20.0]);
        let singles = [false, true]
            .into_iter()
            .flat_map(|holes| KINDS.map(|kind| kind.scene(&noise(1, [37, 22], holes))));
        let grids = ORIENTATIONS.map(|orientation| scene_of(hills(orientation, 1, 12)));
        for (index, scene) in singles.chain(grids).enumerate() {
            let scene = with_filter(scene, Filter::Nearest);
            let nearest = gpu.shot(&scene, &camera);
            let shot = gpu.shot(&with_filter(scene, Filter::Painted), &camera);
            assert_same(&shot, &nearest, &format!("scene {index}"));
        }
    });
}

#[test]
fn magnified_it_is_the_linear_filter() {
    on_both(|gpu| {
        for kind in KINDS {
            let scene = kind.scene(&noise(2, [90, 90], true));
            let camera = camera_on(gpu, [45.0; 2], 0.3, 3.7, 0.3);
            let shot = gpu.shot(&scene, &camera);
            let linear = gpu.shot(&with_filter(scene, Filter::Linear), &camera);
            // A driver has 8 bits for each weight, and rounds after each axis.
            assert_close(&shot, &linear, 3, &format!("{kind:?}"));
        }
    });
}

#[test]
#[ignore = "slow"]
fn an_edge_has_the_share_of_each_pixel_that_it_covers() {
    on_both(|gpu| {
        for kind in [Kind::Characters, Kind::Swarm, Kind::Image] {
            for (side, zoom, roll) in
                [(9, 7.3, 0.3), (61, 1.0, 0.0), (61, 1.0, 0.1), (333, 0.2, 0.8)]
            {
                let scene = kind.scene(&white_where([side; 2], |_, _| true));
                let square = Rect::new([0.0; 2], [f64::from(side); 2]);
                let camera = camera_on(gpu, square.center().into(), 0.4, zoom, roll);
                let view = scene.view_at(1.0, &camera);
                let covered = painted(gpu.viewport().size().into(), |x, y| {
                    let point = |n: u32| {
                        [x * 16 + n % 16, y * 16 + n / 16].map(|at| (f64::from(at) + 0.5) / 16.0)
                    };
                    let has = |square: Rect, n| square.contains(view.from_screen(point(n)));
                    // Only a pixel near the edge needs all of its samples.
                    let count = match [2.0, -2.0].map(|pixels| has(square.grown(pixels / zoom), 0))
                    {
                        [false, _] => 0,
                        [_, true] => 256,
                        _ => (0..256).filter(|&n| has(square, n)).count(),
                    };
                    let level = count.min(255) as u8;
                    Color { r: level, g: level, b: level, a: level }
                });
                // The filter's pixel is turned with the picture, which moves up to a tenth of it at a corner.
                assert_close(
                    &gpu.shot(&scene, &camera),
                    &covered,
                    26,
                    &format!("{kind:?} at {zoom}"),
                );
            }
        }
    });
}

#[test]
fn no_neighbour_shows_and_no_fringe_is_dark() {
    on_both(|gpu| {
        for size in [[33, 33], [64, 64], [5, 70], [1, 1], [100, 3]] {
            let sheet =
                painted([3 * size[0], 3 * size[1]], |x, y| match [x / size[0], y / size[1]] {
                    [1, 1] if (x + y) % 7 == 0 => Color { a: 0, ..RED },
                    [1, 1] => GREEN,
                    _ => RED,
                });
            let set = Tileset::sheet(sheet, size).unwrap();
            let all = cast((0..9).map(|index| Character::new(set.tile(index).unwrap())));
            gpu.shot(&with_filter(scene_of(all), Filter::Painted), &gpu.camera());
            for kind in [Kind::Grid, Kind::Characters, Kind::Swarm] {
                let scene = kind.scene_of_tile(&set.tile(4).unwrap());
                for zoom in [3.0, 0.8, 0.4, 0.2, 0.1, 0.05, 0.02, 0.01] {
                    let shot = gpu.shot(&scene, &camera_on(gpu, [0.0; 2], 0.4, zoom, 0.4));
                    let is_pure =
                        |color: Color| color == Color { r: 0, g: color.a, b: 0, a: color.a };
                    assert!(
                        pixels(&shot).all(|(_, color)| is_pure(color)),
                        "{kind:?} {size:?} at {zoom}"
                    );
                }
            }
        }
    });
}

#[test]
fn tiles_meet_with_no_gap_and_no_overlap_even_between_two_grids() {
    on_both(|gpu| {
        for (alpha, opacity) in [(255, 1.0), (200, 1.0), (90, 1.0), (255, 0.6)] {
            let tile = plain([25, 18], Color { a: alpha, ..GREEN });
            let mut scene = Scene::new();
            for left in [-70, 0] {
                let mut grid = GridLayer::new([25, 18]).unwrap();
                grid.fill([0, -80], [70, 160], &tile).unwrap();
                scene.add(grid.with_offset([f64::from(left * 25), 0.0]).with_opacity(opacity));
            }
            let scene = with_filter(scene, Filter::Painted);
            let expected = (f64::from(alpha) * opacity).round() as u8;
            for (zoom, roll) in
                [(1.0, 0.0), (2.3, 0.0), (0.37, 0.0), (0.7, 0.01), (1.3, 0.5), (0.08, 0.7)]
            {
                let shot = gpu.shot(&scene, &camera_on(gpu, [0.0; 2], 0.37, zoom, roll));
                let error =
                    pixels(&shot).map(|(_, color)| color.a.abs_diff(expected)).max().unwrap();
                // Four tiles meet at a corner, and each is rounded as it is blended.
                let allowed = if expected == 255 { 0 } else { 2 };
                assert!(error <= allowed, "{alpha} x {opacity} at {zoom}, {roll}: {error}");
            }
        }
    });
}

#[test]
fn the_slanted_edge_of_a_grid_has_no_steps() {
    on_both(|gpu| {
        let mut grid = GridLayer::new([20, 20]).unwrap().with_filter(Filter::Painted);
        grid.fill([-20, 0], [40, 20], &plain([20, 20], GREEN)).unwrap();
        let shot = gpu.shot(&scene_of(grid), &camera_on(gpu, [0.0; 2], 0.0, 0.8, 0.1));
        let column = |x| ink(&crop(&shot, [x, 0], [1, shot.size().y]));
        for x in 1..shot.size().x {
            let step = (column(x) - column(x - 1)).abs();
            assert!(step < 0.3, "column {x}: {step}");
        }
    });
}

#[test]
fn a_far_grid_keeps_the_paint_of_a_road() {
    on_both(|gpu| {
        let mut grid = GridLayer::new([16, 16]).unwrap().with_filter(Filter::Painted);
        grid.fill([0, -200], [1, 400], &tile_of(white_where([16, 16], |x, _| x < 12))).unwrap();
        let scene = scene_of(grid);
        for zoom in [0.018, 0.011, 1.0 / 64.0, 0.005] {
            for slide in slides() {
                let shot = gpu.shot(&scene, &camera_on(gpu, [0.0; 2], slide, zoom, 0.0));
                let share = ink(&shot) / (12.0 * 16.0 * 400.0 * zoom * zoom);
                assert!((share - 1.0).abs() < 0.06, "at {zoom}: {share}");
            }
        }
    });
}

#[test]
fn a_grid_that_is_looked_up_reads_mip_levels() {
    on_both(|gpu| {
        // An animated grid is never averaged.
        let stripes = [0, 1].map(|_| white_where([32, 32], |x, _| x % 4 == 0));
        let set = Tileset::collection(stripes).with_animation(0, [(0, 1.0), (1, 1.0)]).unwrap();
        let mut grid = GridLayer::new([32, 32]).unwrap().with_filter(Filter::Painted);
        grid.fill([-150, -150], [300, 300], &set.tile(0).unwrap()).unwrap();
        let stats = gpu.draw(&scene_of(grid), &camera_on(gpu, [0.0; 2], 0.3, 0.03, 0.0));
        assert_eq!(stats.quads, 1);
        assert!(pixels(&gpu.take()).all(|(_, color)| color.a.abs_diff(64) <= 1));
    });
}

#[test]
#[ignore = "slow"]
fn a_picture_of_several_pages_or_pieces_has_no_seam() {
    on_both(|gpu| {
        let stripes = white_where([4500, 40], |x, _| x % 2 == 0);
        let ramp = painted([4500, 40], |x, _| Color::rgb((x % 2 * 255) as u8, (x / 18) as u8, 0));
        for kind in KINDS {
            let scene = kind.scene(&ramp);
            for (middle, zoom) in
                [(2046.0, 0.4), (4092.0, 0.4), (3840.0, 0.4), (3840.0, 0.2), (3840.0, 0.13)]
            {
                let camera = camera_on(gpu, [middle, 20.0], 0.3, zoom, 0.0);
                let view = scene.view_at(1.0, &camera);
                for ([x, _], color) in pixels(&crop(&gpu.shot(&scene, &camera), [0, 60], [160, 1]))
                {
                    let green = view.from_screen([f64::from(x) + 0.5, 0.0]).x / 18.0 - 0.5;
                    let expected = Color::rgb(128, green.round() as u8, 0);
                    assert!(
                        distance(color, expected) <= 2,
                        "{kind:?} at {middle}, {zoom}: {x} is {color:?}"
                    );
                }
            }
        }
        let endless =
            ImageLayer::new(stripes).with_repeat(Repeat::BOTH).with_filter(Filter::Painted);
        let shot = gpu.shot(&scene_of(endless), &camera_on(gpu, [0.0; 2], 0.3, 0.05, 0.2));
        assert!(pixels(&shot).all(|(_, color)| color.a.abs_diff(128) <= 1));
    });
}

#[test]
fn a_repeating_image_keeps_the_paint_of_a_line_on_its_edge() {
    on_both(|gpu| {
        for width in [1001, 4300] {
            let line =
                ImageLayer::new(white_where([width, 64], |x, _| x < 2)).with_repeat(Repeat::BOTH);
            let scene = with_filter(scene_of(line), Filter::Painted);
            for (zoom, slide) in
                [0.7, 0.2].into_iter().flat_map(|zoom| slides().map(move |slide| (zoom, slide)))
            {
                let shot = gpu.shot(&scene, &camera_on(gpu, [0.0; 2], slide, zoom, 0.0));
                let share = ink(&shot) / (2.0 * zoom * 120.0);
                assert!((share - 1.0).abs() < 0.04, "{width} at {zoom}: {share}");
            }
        }
    });
}

#[test]
fn backdrops_hide_each_other_only_where_they_are_opaque() {
    on_both(|gpu| {
        let hills =
            painted([64, 301], |x, y| if y > 150 + x % 9 { GREEN } else { Color::TRANSPARENT });
        let shots = [1.0, 0.9999].map(|opacity| {
            let mut scene =
                scene_of(ImageLayer::new(noise(1, [50, 50], false)).with_repeat(Repeat::BOTH));
            scene.add(ImageLayer::new(hills.clone()).with_repeat(Repeat::X).with_opacity(opacity));
            let scene = with_filter(scene, Filter::Painted);
            [2.5, 0.6, 0.11]
                .map(|zoom| gpu.shot(&scene, &camera_on(gpu, [0.0, 290.0], 0.4, zoom, 0.0)))
        });
        for (shot, blended) in shots[0].iter().zip(&shots[1]) {
            assert_close(shot, blended, 1, "hills");
        }
    });
}

#[test]
fn written_pixels_reach_every_level_at_the_cost_of_the_change() {
    on_both(|gpu| {
        let patch = painted([9, 7], |_, _| Color::WHITE);
        let tile = tile_of(noise(1, [501, 403], true));
        let mut scene = Kind::Characters.scene_of_tile(&tile);
        let image = ImageLayer::new(noise(2, [4200, 77], true)).with_repeat(Repeat::X);
        let image = scene.add(image.with_offset([0.0, -90.0]).with_filter(Filter::Painted));
        let cameras = [0.4, 0.15, 0.04].map(|zoom| camera_on(gpu, [100.0; 2], 0.0, zoom, 0.0));
        gpu.shot(&scene, &cameras[2]);
        for corner in [[200, 100], [1, 30], [0, 0]] {
            tile.write_pixels(corner, &patch);
            scene[image].write_pixels([corner[0], corner[1] / 2], &patch);
            let bytes = gpu.draw(&scene, &cameras[2]).texture_bytes;
            assert!(bytes < 12_000, "{corner:?}: {bytes}");
            gpu.clear();
        }
        for camera in &cameras {
            assert_same(&gpu.shot(&scene, camera), &gpu.fresh_shot(&scene, camera), "written");
        }
    });
}

#[test]
fn mip_levels_are_sent_only_for_this_filter_and_by_a_loading_screen() {
    let mut gpu = Gpu::new(Api::Desktop);
    let camera = camera_on(&gpu, [0.0; 2], 0.0, 0.3, 0.0);
    for kind in KINDS {
        let [linear, mipmapped] = [Filter::Linear, Filter::Painted].map(|filter| {
            let scene = with_filter(kind.scene(&noise(1, [512, 512], false)), filter);
            gpu.draw(&scene, &camera).texture_bytes as f64 / (4.0 * 512.0 * 512.0)
        });
        assert!(linear < 1.05, "{kind:?}: {linear}");
        assert!((1.33..1.45).contains(&mipmapped), "{kind:?}: {mipmapped}");
    }
    let scene = Kind::Characters.scene(&noise(1, [512, 512], false));
    let mut preparation = Preparation::new();
    while !preparation.is_done() {
        gpu.renderer.prepare(&scene, &camera, &mut preparation, Duration::ZERO).unwrap();
    }
    assert!(gpu.draw(&scene, &camera).texture_bytes < 4096);
}

#[test]
#[ignore = "slow"]
fn mip_levels_survive_eviction_and_repacking() {
    on_both(|gpu| {
        let camera = camera_on(gpu, [150.0; 2], 0.0, 0.2, 0.0);
        let others =
            [1, 2, 3].map(|_| Kind::Characters.scene(&white_where([1500; 2], |_, _| true)));
        let scene = Kind::Grid.scene(&noise(1, [300, 300], true));
        for other in &others {
            gpu.shot(other, &camera);
        }
        let before = gpu.shot(&scene, &camera);
        drop(others);
        assert_same(&gpu.shot(&scene, &camera), &before, "repacked");

        gpu.renderer.set_memory_budget(0);
        let other = Kind::Swarm.scene(&noise(2, [300, 300], true));
        for _ in 0..60 {
            gpu.draw(&other, &camera);
        }
        gpu.clear();
        assert!(gpu.draw(&scene, &camera).texture_bytes > 4 * 300 * 300);
        assert_same(&gpu.take(), &before, "evicted");
    });
}

#[test]
fn maps_go_through_the_same_filter() {
    on_both(|gpu| {
        let stripes = |first: Color, second: Color| {
            painted([400, 400], move |x, _| if x % 2 == 0 { first } else { second })
        };
        let camera = camera_on(gpu, [200.0; 2], 0.3, 0.23, 0.0);
        for kind in [Kind::Grid, Kind::Characters, Kind::Swarm] {
            let [fine, even] = [
                [
                    stripes(GREEN, Color::BLACK),
                    stripes(Color::rgb(38, 128, 218), Color::rgb(218, 128, 218)),
                ],
                [Color::rgb(0, 128, 0), Color::rgb(128, 128, 218)]
                    .map(|color| stripes(color, color)),
            ]
            .map(|[emission, normals]| {
                let tile = plain([400, 400], Color::rgb(200, 200, 200));
                tile.set_emission_map(&emission).unwrap();
                tile.set_normal_map(&normals).unwrap();
                let mut scene = kind.scene_of_tile(&tile);
                scene.lighting_mut().ambient = Color::BLACK;
                scene.lighting_mut().lamps.push(Lamp::point([0.0, 200.0], 300.0));
                gpu.shot(&scene, &camera)
            });
            assert_close(&fine, &even, 1, &format!("{kind:?}"));
            assert_eq!(at(&fine, 120, 60), Color::rgb(0, 128, 0), "{kind:?}");
        }
    });
}

#[test]
fn an_outlined_character_has_soft_edges_and_leaves_the_others_their_mip_levels() {
    on_both(|gpu| {
        let line = Character::new(tile_of(white_where([512, 512], |x, _| x == 200)));
        let square = Character::new(plain([40, 40], GREEN)).with_outline(RED);
        let scene = |characters: &[&Character]| {
            with_filter(scene_of(cast(characters.iter().copied().cloned())), Filter::Painted)
        };
        let alone = scene(&[&square]);
        let both = scene(&[&square, &line]);
        for slide in slides() {
            let paint = ink(&gpu.shot(&alone, &camera_on(gpu, [0.0; 2], slide, 0.6, 0.0)));
            assert!((paint / (0.36 * (42.0 * 42.0 - 4.0)) - 1.0).abs() < 0.005, "{paint}");
            let camera = camera_on(gpu, [0.0; 2], slide, 0.06, 0.0);
            let paint = ink(&gpu.shot(&both, &camera)) - ink(&gpu.shot(&alone, &camera));
            assert!((paint / (512.0 * 0.06 * 0.06) - 1.0).abs() < 0.08, "{paint}");
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_shader_that_reads_its_sprite_gets_the_same_filter() {
    on_both(|gpu| {
        let shader = Shader::new("vec4 shade(Fragment f) { return sprite_at(f.uv); }");
        for kind in KINDS {
            let mut scene = kind.scene(&noise(1, [301, 255], true));
            let camera = camera_on(gpu, [150.0, 130.0], 0.3, 0.21, 0.2);
            let plain = gpu.shot(&scene, &camera);
            for id in scene.ids() {
                scene[id].set_shader(shader.clone());
            }
            assert_close(&gpu.shot(&scene, &camera), &plain, 1, &format!("{kind:?}"));
        }
    });
}

#[test]
fn shadows_and_pixelated_cameras_keep_the_paint_of_a_thin_line() {
    on_both(|gpu| {
        let line = Character::new(tile_of(white_where([200, 200], |x, _| x == 90)));
        let layer = cast([line]).with_filter(Filter::Painted);
        let shadowed = scene_of(
            layer.clone().with_shadows(Shadows::new(ShadowSource::distant([1.0, 0.5], 0.7))),
        );
        let scene = scene_of(layer);
        let mut in_shadow = Vec::new();
        for slide in slides() {
            let mut camera = camera_on(gpu, [0.0, -80.0], slide, 0.25, 0.0);
            in_shadow.push(ink(&gpu.shot(&shadowed, &camera)) - ink(&gpu.shot(&scene, &camera)));
            camera.set_resolution([80, 60]);
            camera.set_pixelated(true);
            let share = ink(&gpu.shot(&scene, &camera)) / (200.0 * 0.5 * 0.5);
            assert!((share - 1.0).abs() < 0.04, "{share}");
        }
        assert!(
            in_shadow.iter().all(|paint| (paint / in_shadow[0] - 1.0).abs() < 0.15),
            "{in_shadow:?}"
        );
    });
}
