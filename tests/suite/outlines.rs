//! Walls as the outline of their union: how it is lit, and how it is kept and mended.

use fastrand::Rng;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Occluder, Sun, Walls};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::levels::*;
use crate::support::pictures::*;

fn torch(position: impl Vec2Like) -> Lamp {
    Lamp::point(position, 400.0).with_falloff(0.0).with_casts_shadows(true)
}

fn lit_by(lamp: Lamp, occluders: impl IntoIterator<Item = Occluder>) -> Scene {
    let mut scene = unlit_floor(Color::WHITE);
    scene.lighting_mut().lamps.push(lamp);
    scene.lighting_mut().occluders.extend(occluders);
    scene
}

fn block(min: [f64; 2], max: [f64; 2]) -> Occluder {
    Occluder::rect(Rect::new(min, max))
}

fn hidden_walls() -> GridLayer {
    GridLayer::new([8, 8]).unwrap().with_walls(Walls::cells()).with_visible(false)
}

#[test]
#[ignore = "slow"]
fn random_levels_have_the_hard_and_soft_shadows_that_rays_cast() {
    on_both(|gpu| {
        let mut kinds = [0; 3];
        for seed in 0..18 {
            let mut level = Level::new(seed);
            let size = if seed < 12 { 0.0 } else { 3.0 };
            let lamp = level.open_point(&mut Rng::with_seed(seed), size + 0.1);
            level.scene.lighting_mut().wall_depth = f64::INFINITY;
            level.scene.lighting_mut().lamps.push(torch(lamp).with_size(size));
            let camera = camera_on(&level, seed, gpu.viewport());
            let rays = if size > 0.0 { 128 } else { 1 };
            let share = |to: DVec2| {
                let across = vec2(lamp.y - to.y, to.x - lamp.x).normalize() * size;
                let start =
                    |ray: u32| lamp + across * (f64::from(2 * ray + 1) / f64::from(rays) - 1.0);
                (0..rays).filter(|&ray| level.arrives(start(ray), to)).count() as f64
                    / f64::from(rays)
            };
            let shot = gpu.shot(&level.scene, &camera);
            let world = level.scene.view_at(1.0, &camera);
            for (point, red) in samples(&shot, &world, if size > 0.0 { 61 } else { 3 }) {
                assert_level(
                    red,
                    point,
                    if size > 0.0 { 8.0 } else { 0.0 },
                    share,
                    &format!("seed {seed}"),
                );
                kinds[usize::from(red > 0) + usize::from(red == 255)] += 1;
            }
        }
        assert!(kinds.iter().all(|&count| count > 100), "{kinds:?}");
    });
}

#[test]
#[ignore = "slow"]
fn in_random_levels_light_goes_as_deep_into_walls_as_it_should() {
    on_both(|gpu| {
        let mut kinds = [0; 2];
        for seed in 0..12 {
            let mut level = Level::new(seed);
            let lamp = level.open_point(&mut Rng::with_seed(seed), 0.1);
            level.scene.lighting_mut().wall_depth = 3.0;
            level.scene.lighting_mut().lamps.push(torch(lamp));
            let camera = camera_on(&level, seed, gpu.viewport());
            let shot = gpu.shot(&level.scene, &camera);
            for (point, red) in samples(&shot, &level.scene.view_at(1.0, &camera), 1) {
                let [[entry, 1.0]] = level.walls_along(lamp, point)[..] else { continue };
                let is_deep = (0..64).map(f64::from).all(|turn| {
                    level.walls_along(point, point + vec2(turn.cos(), turn.sin()) * 3.5)
                        == [[0.0, 1.0]]
                });
                if is_deep {
                    assert_eq!(red, 0, "seed {seed} at {point:?}");
                    kinds[0] += 1;
                } else if (1.0 - entry) * (point - lamp).norm() < 1.4 {
                    assert_level(red, point, 0.0, |to| level.arrives(lamp, to).into(), "a face");
                    kinds[1] += 1;
                }
            }
        }
        assert!(kinds.iter().all(|&count| count > 300), "{kinds:?}");
    });
}

#[test]
fn light_that_grazes_a_floor_ends_at_whatever_stands_on_it() {
    on_both(|gpu| {
        let partitions = [
            block([60.0, -99.0], [68.0, 64.0]),
            block([60.0, -99.0], [61.0, 70.0]),
            Occluder::polyline([[60.0, -99.0], [60.0, 64.0]]),
        ];
        for partition in partitions {
            let scene =
                lit_by(torch([10.0, 60.0]), [block([-99.0, 64.0], [999.0, 99.0]), partition]);
            let lit = bounds_of(&gpu.shot(&scene, &gpu.camera()), |color| color.r > 0).unwrap();
            assert!((70.0..=76.0).contains(&lit.max.x), "{lit:?}");
        }
    });
}

#[test]
fn a_curved_floor_is_lit_to_one_depth() {
    on_both(|gpu| {
        let height = |x: f64| 90.0 - (x - 80.0).powi(2) / 600.0;
        let surface = (-5..45).map(|step| f64::from(step) * 4.0).map(|x| [x, height(x)]);
        let ground = Occluder::polygon(surface.chain([[176.0, 200.0], [-20.0, 200.0]]));
        let shot = gpu.shot(&lit_by(torch([20.0, 60.0]), [ground]), &gpu.camera());
        for x in 0..160 {
            let levels = [6.0, 18.0].map(|depth| at(&shot, x, (height(x.into()) + depth) as u32).r);
            assert_eq!(levels, [255, 0], "at {x}");
        }
    });
}

#[test]
fn a_lamp_on_a_face_a_corner_or_a_line_is_outside_it() {
    on_both(|gpu| {
        let walls = [
            block([20.0, 60.0], [60.0, 100.0]),
            block([0.0, 80.0], [20.0, 100.0]),
            Occluder::polyline([[100.0, 60.0], [140.0, 60.0]]),
        ];
        let cases = [
            ([40.0, 60.0], [0.0, -1.0]),
            ([60.0, 70.0], [1.0, 0.0]),
            ([40.0, 100.0], [0.0, 1.0]),
            ([60.0, 60.0], [0.7, -0.7]),
            ([20.0, 80.0], [-0.7, -0.7]),
            ([120.0, 60.0], [0.0, -1.0]),
        ];
        for (position, outward) in cases {
            let [on, beside] = [0.0, 0.02].map(|gap| {
                let lamp = torch(DVec2::from(position) + DVec2::from(outward) * gap);
                gpu.shot(&lit_by(lamp, walls.clone()), &gpu.camera_at([80.13, 60.29]))
            });
            assert!(pixels(&on).filter(|(_, color)| color.r > 0).count() > 1000, "{position:?}");
            assert!(count_differences(&on, &beside, 2) < 40, "{position:?}");
        }
    });
}

#[test]
fn posts_in_line_hide_no_more_than_the_one_that_hides_most() {
    on_both(|gpu| {
        let mut behind = |posts: &[f64]| {
            let posts = posts.iter().map(|&x| block([x, 59.5], [x + 2.0, 61.5]));
            at(&gpu.shot(&lit_by(torch([5.0, 60.5]).with_size(4.0), posts), &gpu.camera()), 150, 60)
                .r
        };
        let alone = behind(&[70.0]);
        assert!((100..160).contains(&alone), "{alone}");
        assert_eq!(behind(&[30.0, 40.0, 55.0, 70.0]), alone);
    });
}

#[test]
fn a_soft_shadow_stays_soft_on_the_wall_that_it_falls_on() {
    on_both(|gpu| {
        let walls = [block([-999.0, 90.0], [999.0, 130.0]), block([100.0, 50.0], [108.0, 58.0])];
        let shot = gpu.shot(&lit_by(torch([80.0, 20.0]).with_size(6.0), walls), &gpu.camera());
        let row = |y: u32| Vec::from_iter((0..160).map(|x| at(&shot, x, y).r));
        assert!(row(90).iter().filter(|red| (20..235).contains(*red)).count() > 10);
        assert!(row(90).iter().zip(row(89)).all(|(wall, floor)| wall.abs_diff(floor) < 30));
    });
}

#[test]
fn a_far_lamp_keeps_the_shadows_of_walls_near_it_and_near_the_view() {
    on_both(|gpu| {
        for distance in [5e3, 1e5] {
            let mut lamp = torch([80.0 - distance, 60.0 - distance]);
            lamp.radius = 2.0 * distance;
            let stone = plain([8, 8], RED);
            let (mut scene, mut roof) = (lit_by(lamp.clone(), []), hidden_walls());
            roof.fill([0, 2], [8, 1], &stone).unwrap();
            let roof = scene.add(roof);
            let shot = gpu.shot(&scene, &gpu.camera());
            assert_eq!([at(&shot, 80, 60), at(&shot, 140, 60)], [Color::BLACK, Color::WHITE]);
            let cell = scene[roof].cell_at(lamp.position.add_scalar(40.0));
            scene[roof].fill(cell, [3, 3], &stone).unwrap();
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 140, 60), Color::BLACK);
        }
    });
}

#[test]
fn a_huge_lamp_among_endless_or_tiny_walls_is_drawn() {
    on_both(|gpu| {
        for scale in [1.0, 1e-4] {
            let mut lamp = torch([-4e8, 3e8]);
            lamp.radius = 9e8;
            let mut maze = hidden_walls().with_repeat(Repeat::BOTH.every([2048.0, 2048.0]));
            maze.set([5, 9], &plain([8, 8], RED));
            let mut scene = lit_by(lamp, []);
            scene.add(maze.with_scale(scale));
            assert!(gpu.draw(&scene, &gpu.camera()).vertex_bytes < 1 << 20);
        }
    });
}

/// A copy of a scene's walls and lamps, of which nothing has been worked out yet.
fn afresh(scene: &Scene, grids: &[LayerId<GridLayer>]) -> Scene {
    let mut copy = unlit_floor(Color::WHITE);
    *copy.lighting_mut() = scene.lighting().clone();
    for grid in grids.iter().filter_map(|&id| scene.get(id)) {
        copy.add(grid.clone());
    }
    copy
}

#[test]
#[ignore = "slow"]
fn what_is_kept_of_walls_and_lamps_follows_any_change() {
    on_both(|gpu| {
        let mut random = Rng::with_seed(4);
        let tiles = [plain([8, 8], RED), plain([20, 30], GREEN)];
        let mut scene = lit_by(torch([-30.3, 10.1]).with_strength(0.4), []);
        scene.lighting_mut().lamps.push(torch([45.2, -20.7]).with_strength(0.4).with_size(2.0));
        let mut grids = vec![scene.add(scatter(hidden_walls(), &mut random, &tiles, 12, 0.05))];
        let mut camera = gpu.camera_at([0.0; 2]);
        let mut changed = 0;
        for round in 0..160 {
            let before = (0..4).map(|_| gpu.shot(&scene, &camera)).last().unwrap();
            let cell = [random.i32(-10..10), random.i32(-8..8)];
            let point = DVec2::from(cell.map(f64::from)) * 7.7;
            let grid = *random.choice(&grids).unwrap();
            match round % 16 {
                0 | 1 => scene[grid].set(cell, &tiles[round % 2]),
                2 => scene[grid].clear_block(cell, [6, 6]),
                3 => scene[grid].set_offset(point / 4.0),
                4 => scene
                    .lighting_mut()
                    .occluders
                    .insert(0, block([0.0; 2], [9.0; 2]).with_position(point)),
                5 => scene.lighting_mut().occluders[0].position = point,
                6 if random.bool() => _ = scene.lighting_mut().occluders.pop(),
                7 => scene.lighting_mut().lamps[0].radius = random.f64() * 150.0 + 20.0,
                8 => scene.lighting_mut().lamps[1].position = point.add_scalar(0.3),
                9 => grids.push(scene.add(scatter(hidden_walls(), &mut random, &tiles, 12, 0.02))),
                10 => _ = scene.remove(grids.remove(0)),
                11 => {
                    // More edits than are itemised.
                    scene[grid].fill([40, 40], [30, 30], &tiles[round / 16 % 2]).unwrap();
                    scene[grid].set(cell, &tiles[0]);
                }
                12 => {
                    scene[grid].set_walls(Walls::cells().with_shapes(
                        &tiles[1],
                        [block([2.0; 2], [point.x.abs() / 4.0 + 3.0, 9.0])],
                    ))
                }
                13 => scene[grid].set_repeat(if random.bool() {
                    Repeat::BOTH.every([96.0, 80.0])
                } else {
                    Repeat::NONE
                }),
                14 => scene[grid].set_parallax(if random.bool() { 0.5 } else { 1.0 }),
                _ => camera.set_position(point * 1.5),
            }
            let after = gpu.shot(&scene, &camera);
            assert_close(
                &after,
                &gpu.shot(&afresh(&scene, &grids), &camera),
                1,
                &format!("round {round}"),
            );
            changed += usize::from(count_differences(&before, &after, 1) > 0);
        }
        assert!(changed > 60, "{changed}");
    });
}

#[test]
fn a_still_lamp_uploads_no_walls_while_it_flickers_and_far_ones_change() {
    on_both(|gpu| {
        let stone = plain([8, 8], RED);
        let mut scene = lit_by(torch([84.0, 60.0]), []);
        let grid = scene.add(scatter(
            hidden_walls(),
            &mut Rng::with_seed(1),
            std::slice::from_ref(&stone),
            30,
            0.1,
        ));
        let mut steady_bytes = |scene: &mut Scene, first: i32| {
            let draw = |frame: i32| {
                scene.lighting_mut().lamps[0].radius = 60.0 + f64::from(frame % 3);
                scene[grid].set([29, first + frame], &stone);
                gpu.draw(scene, &gpu.camera_at([80.0 + f64::from(frame), 60.0])).uploaded_bytes()
            };
            (0..12).map(draw).last().unwrap()
        };
        let with_shadows = steady_bytes(&mut scene, 0);
        scene.lighting_mut().lamps[0].casts_shadows = false;
        assert_eq!(with_shadows, steady_bytes(&mut scene, 12));
    });
}

#[test]
fn two_lamps_in_one_place_and_a_sun_in_two_views_upload_no_walls_either() {
    on_both(|gpu| {
        let mut scene = lit_by(Lamp::point([84.0, 60.0], 20.0).with_casts_shadows(true), []);
        scene.lighting_mut().lamps.push(torch([84.0, 60.0]));
        scene.lighting_mut().sun = Some(Sun::new(1.0, 0.5).with_shadow_length(20.0));
        let walls = scatter(hidden_walls(), &mut Rng::with_seed(1), &[plain([8, 8], RED)], 30, 0.1);
        scene.add(walls.with_repeat(Repeat::BOTH));
        let cameras = [gpu.camera(), gpu.camera_at([9000.0, 0.0])];
        let frame =
            |_| cameras.iter().map(|camera| gpu.draw(&scene, camera).uploaded_bytes()).sum::<u64>();
        // Each light in each view has a record of 64 bytes.
        let steady = Vec::from_iter((0..30).map(frame).skip(15));
        assert!(steady.iter().all(|&bytes| bytes <= 6 * 64), "{steady:?}");
    });
}

#[test]
fn a_far_view_keeps_all_of_the_suns_shadows_once_it_stands_still() {
    on_both(|gpu| {
        let mut posts = hidden_walls().with_repeat(Repeat::BOTH.every([1024.0, 1024.0]));
        posts.fill([0, 0], [32, 32], &plain([8, 8], RED)).unwrap();
        let (mut scene, mut camera) = (unlit_floor(Color::WHITE), gpu.camera());
        scene.add(posts);
        scene.lighting_mut().sun = Some(Sun::new(1.0, 0.5).with_shadow_length(300.0));
        camera.set_zoom(1.0 / 80.0);
        let first = gpu.shot(&scene, &camera);
        assert!(pixels(&first).filter(|(_, color)| color.r == 0).count() > 1000);
        assert_same(&(0..4).map(|_| gpu.shot(&scene, &camera)).last().unwrap(), &first, "kept");
    });
}
