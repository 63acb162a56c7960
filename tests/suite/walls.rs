//! The shadows of walls and occluders, held against rays that are cast on the CPU.

use fastrand::Rng;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Occluder, Walls};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

/// A white floor under one lamp that does not fade, and whose light goes right through a wall's body.
fn hall(lamp: impl Vec2Like) -> Scene {
    let mut scene = unlit_floor(Color::WHITE);
    scene.lighting_mut().wall_depth = f64::INFINITY;
    scene
        .lighting_mut()
        .lamps
        .push(Lamp::point(lamp, 300.0).with_falloff(0.0).with_casts_shadows(true));
    scene
}

/// Walks along a ray, and tells whether it gets there without coming out of anything solid.
fn arrives(from: DVec2, to: DVec2, step: f64, is_solid: &impl Fn(DVec2) -> bool) -> bool {
    let count = ((to - from).norm() / step).ceil();
    let mut walk = (0..=count as u32).map(|at| is_solid(from.lerp(&to, f64::from(at) / count)));
    !(walk.any(|solid| solid) && walk.any(|solid| !solid))
}

/// `is_solid` takes a point of the screen.
#[track_caller]
fn assert_as_rays(
    gpu: &mut Gpu,
    scene: &Scene,
    camera: &Camera,
    is_solid: impl Fn(DVec2) -> bool,
    what: &str,
) {
    let (shot, lamp) = (gpu.shot(scene, camera), &scene.lighting().lamps[0]);
    let from = scene.view_at(lamp.parallax, camera).to_screen(lamp.position);
    let (mut seen, mut wrong) = ([0; 2], Vec::new());
    for ([x, y], color) in pixels(&shot).step_by(7) {
        let (to, is_lit) = (vec2(f64::from(x) + 0.5, f64::from(y) + 0.5), color == Color::WHITE);
        assert!(is_lit || color == Color::BLACK, "{what}: {color:?} at {x}, {y}");
        seen[usize::from(is_lit)] += 1;
        // Long steps can miss a corner.
        if [1.0, 0.003].iter().all(|&step| arrives(from, to, step, &is_solid) != is_lit) {
            wrong.push([x, y]);
        }
    }
    assert!(wrong.len() <= 1 && seen[0] > 100 && seen[1] > 100, "{what}: {wrong:?} of {seen:?}");
}

#[test]
#[ignore = "slow"]
fn cells_of_any_orientation_cast_the_shadows_that_rays_do_and_follow_edits() {
    on_both(|gpu| {
        let (stone, grass) = (plain([12, 8], RED), plain([12, 8], GREEN));
        for (seed, orientation) in (0..).zip(ORIENTATIONS) {
            let grid = GridLayer::oriented([12, 8], orientation)
                .unwrap()
                .with_walls(Walls::tiles([&stone]));
            let mut grid =
                scatter(grid, &mut Rng::with_seed(seed), &[stone.clone(), grass.clone()], 9, 0.16);
            let (mut scene, mut camera) = (hall([3.3, 2.1]), gpu.camera_at([10.13, 5.21]));
            if seed % 2 == 1 {
                grid = grid.with_repeat(Repeat::BOTH).with_parallax(0.5).with_scale([-1.25, 1.0]);
                camera.set_rotation(0.4);
                camera.set_zoom(1.3);
                scene.lighting_mut().lamps[0].parallax = vec2(1.5, 1.0);
            }
            let id = scene.add(grid.with_visible(false));
            let (view, lamp) = (scene.view(id, &camera), &scene.lighting().lamps[0]);
            let own = scene[id]
                .cell_at(scene.view_at(lamp.parallax, &camera).to_layer(lamp.position, &view));
            scene[id].clear_cell(own);
            gpu.shot(&scene, &camera);
            scene[id].fill(own.add_scalar(2), [3, 1], &stone).unwrap();
            let is_solid = |point| {
                let tile = scene[id].get(scene[id].cell_at(view.from_screen(point)));
                tile.is_some_and(|tile| tile.tileset() == stone.tileset())
            };
            assert_as_rays(gpu, &scene, &camera, is_solid, &format!("{orientation:?}"));
        }
    });
}

#[test]
fn polygons_and_a_lamp_out_of_view_still_count() {
    on_both(|gpu| {
        let (mut scene, camera) = (hall([-40.0, 50.3]), gpu.camera());
        let boxes =
            [[-20.0, 30.0, -10.0, 45.0], [60.0, 60.0, 70.0, 100.0], [30.0, 90.0, 60.0, 100.0]];
        let boxes = boxes.map(|[left, top, right, bottom]| Rect::new([left, top], [right, bottom]));
        let hook = [[0.0, 30.0], [0.0, 40.0], [40.0, 40.0], [40.0, 0.0], [30.0, 0.0], [30.0, 30.0]];
        scene.lighting_mut().occluders =
            vec![Occluder::rect(boxes[0]), Occluder::polygon(hook).with_position([30.0, 60.0])];
        assert_as_rays(
            gpu,
            &scene,
            &camera,
            |point| boxes.iter().any(|it| it.contains(point)),
            "polygons",
        );

        for line in [[[20.0, -500.0], [20.0, 500.0]], [[20.0, 500.0], [20.0, -500.0]]] {
            scene.lighting_mut().occluders = vec![Occluder::polyline(line)];
            let expected =
                painted([160, 120], |x, _| if x < 20 { Color::WHITE } else { Color::BLACK });
            assert_same(&gpu.shot(&scene, &camera), &expected, "a line");
        }
    });
}

#[test]
fn collision_shapes_from_a_map_are_flipped_with_their_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let is_solid = |x, y| (x >= 4 && y < 6) || (x >= 10 && y < 14);
    painted([16, 16], |x, y| if is_solid(x, y) { RED } else { Color::TRANSPARENT })
        .save_png(folder.path().join("a.png"))
        .unwrap();
    let gids =
        [1_u32, 0x8000_0001, 0, 0x4000_0001, 0, 0, 0, 0, 0x2000_0001, 0, 0xE000_0001, 0xA000_0001];
    let text = format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/><tile id="0"><objectgroup>
        <object x="4" y="0"><polygon points="0,0 12,0 12,14 6,14 6,6 0,6"/></object><object x="1" y="9"><point/></object>
        </objectgroup></tile></tileset>
        <layer name="w" width="4" height="3"><data encoding="csv">{}</data></layer></map>"#,
        gids.map(|gid| gid.to_string()).join(",")
    );
    std::fs::write(folder.path().join("a.tmx"), text).unwrap();
    let map = tiled::open(folder.path().join("a.tmx")).unwrap();
    let grid = map.scene[map.find::<GridLayer>("w").unwrap()].clone().with_walls(map.walls());
    on_both(|gpu| {
        let (mut scene, art) = (hall([30.2, 24.1]), gpu.shot(&map.scene, &gpu.camera()));
        scene.add(grid.clone().with_visible(false));
        let mut camera = gpu.camera_at([32.0, 24.0]);
        camera.set_zoom(2.0);
        let world = scene.view_at(1.0, &camera);
        let is_painted = |point| {
            let at = world.from_screen(point);
            at.min() >= 0.0 && art.pixel(at.map(|it| it as u32)) == Some(RED)
        };
        assert_as_rays(gpu, &scene, &camera, is_painted, "shapes");
    });
}

#[test]
fn a_maps_objects_stop_light_where_they_are_and_its_groups_have_orders() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="below"/>
        <group name="house"><objectgroup name="a"/><objectgroup name="b">
        <object x="100" y="20" width="30" height="12" rotation="40"/><object x="9" y="9"><point/></object>
        <object x="20" y="70"><polygon points="0,0 25,9 7,30"/></object>
        </objectgroup></group><group name="empty"/></map>"#;
    std::fs::write(folder.path().join("a.tmx"), text).unwrap();
    let map = tiled::open(folder.path().join("a.tmx")).unwrap();
    assert_eq!(
        ["house", "below", "empty"].map(|it| map.orders(it)),
        [Some(-2..=-1), Some(-3..=-3), None]
    );
    on_both(|gpu| {
        let (mut scene, camera) = (hall([80.2, 60.1]), gpu.camera());
        scene.lighting_mut().occluders.extend(map.objects().filter_map(tiled::Object::to_occluder));
        assert_eq!(scene.lighting().occluders.len(), 2);
        assert_as_rays(
            gpu,
            &scene,
            &camera,
            |point| map.objects().any(|it| it.contains(point)),
            "objects",
        );
    });
}

#[test]
fn no_light_gets_out_of_a_ring_of_cells_that_touch_only_at_their_corners() {
    on_both(|gpu| {
        let mut grid =
            GridLayer::new([8, 8]).unwrap().with_walls(Walls::cells()).with_visible(false);
        let ring = |cell: [i32; 2]| cell[0].abs() + cell[1].abs();
        for cell in
            (-4..=4).flat_map(|x| (-4..=4).map(move |y| [x, y])).filter(|cell| ring(*cell) == 4)
        {
            grid.set(cell, &plain([8, 8], RED));
        }
        for (position, size) in [
            ([4.0, 4.0], 0.0),
            ([0.5, 0.5], 0.0),
            ([8.0, 0.0], 3.0),
            ([32.0, 4.0], 0.0),
            ([31.0, 1.0], 30.0),
        ] {
            let (mut scene, camera) = (hall(position), gpu.camera_at([0.0; 2]));
            scene.lighting_mut().lamps[0].size = size;
            scene.lighting_mut().lamps[0].strength = 50.0;
            scene.add(grid.clone());
            for ([x, y], color) in pixels(&gpu.shot(&scene, &camera)) {
                let ring = ring([(x as i32 - 80) >> 3, (y as i32 - 60) >> 3]);
                assert!(
                    ring <= 4 || color == Color::BLACK,
                    "{color:?} at {x}, {y} from {position:?}"
                );
                assert!(ring > 0 || color == Color::WHITE);
            }
        }
    });
}

#[test]
fn a_wall_is_lit_evenly_along_its_face_and_only_so_deep() {
    on_both(|gpu| {
        let mut grid =
            GridLayer::new([8, 8]).unwrap().with_walls(Walls::cells()).with_visible(false);
        grid.fill([-5, 2], [40, 6], &plain([8, 8], RED)).unwrap();
        let mut scene = hall([10.0, 70.0]);
        scene.lighting_mut().wall_depth = 12.0;
        scene.add(grid);
        let shot = gpu.shot(&scene, &gpu.camera());
        for x in 0..160 {
            let levels = [100, 58, 55, 51, 20, 5].map(|y| at(&shot, x, y).r);
            assert!(matches!(levels, [255, 255, 150..170, 0, 0, 0]), "{levels:?} at {x}");
        }
    });
}

#[test]
fn a_soft_shadow_is_the_share_of_the_flame_that_rays_reach() {
    on_both(|gpu| {
        // Both hide the same side of the flame.
        let posts = [Rect::new([50.0, 45.0], [62.0, 65.0]), Rect::new([36.0, 47.0], [40.0, 56.0])];
        let lamp = vec2(20.0, 50.0);
        let mut scene = hall(lamp);
        scene.lighting_mut().lamps[0].size = 6.0;
        scene.lighting_mut().occluders.extend(posts.map(Occluder::rect));
        let (shot, mut grey) = (gpu.shot(&scene, &gpu.camera()), 0);
        for (x, y) in [70, 100, 150].into_iter().flat_map(|x| (0..120).map(move |y| (x, y))) {
            let to = vec2(f64::from(x) + 0.5, f64::from(y) + 0.5);
            let across = vec2(lamp.y - to.y, to.x - lamp.x).normalize() * 6.0;
            let reaches = |ray: &i32| {
                arrives(lamp + across * f64::from(*ray) / 25.0, to, 0.1, &|at| {
                    posts.iter().any(|post| post.contains(at))
                })
            };
            let expected = (-25..=25).filter(reaches).count() as u8 * 5;
            assert!(
                at(&shot, x, y).r.abs_diff(expected) <= 8,
                "{:?} for {expected} at {x}, {y}",
                at(&shot, x, y)
            );
            grey += u32::from((20..235).contains(&expected));
        }
        assert!(grey > 50);
    });
}

#[test]
fn an_endless_wall_stops_light() {
    on_both(|gpu| {
        let mut scene = hall([80.0, 20.0]);
        let wall = Rect::new([f64::NEG_INFINITY, 50.0], [f64::INFINITY, 60.0]);
        scene.lighting_mut().occluders.push(Occluder::rect(wall));
        let shot = gpu.shot(&scene, &gpu.camera());
        assert_eq!([at(&shot, 10, 45), at(&shot, 10, 65)], [Color::WHITE, Color::BLACK]);
    });
}
