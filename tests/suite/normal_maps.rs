//! Relief, held against a ball that looks the same however it is flipped or turned.

use multiplane::depth::Role;
use multiplane::effects::Group;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::Lamp;
use multiplane::shapes::Panel;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

const GREY: Color = Color::rgb(100, 100, 100);
const LAMP: DVec2 = DVec2::new(-30.0, 5.0);

/// The x and y of the normal at a point of a picture of 32x32, with y down.
fn lean_at(point: DVec2) -> DVec2 {
    point.add_scalar(-16.0) / 40.0
}

fn ball() -> Image {
    painted([32, 32], |x, y| {
        let lean = lean_at(vec2(f64::from(x) + 0.5, f64::from(y) + 0.5));
        let [r, g, b] = [lean.x, -lean.y, (1.0 - lean.norm_squared()).sqrt()]
            .map(|it| (128.0 + 127.0 * it).round() as u8);
        Color::rgb(r, g, b)
    })
}

fn ball_tile() -> Tile {
    let tile = plain([32, 32], GREY);
    tile.set_normal_map(&ball()).unwrap();
    tile
}

fn under_a_lamp(layer: impl Layer) -> Scene {
    let mut scene = unlit_floor(GREY);
    scene.add(layer);
    scene.lighting_mut().lamps.push(Lamp::point(LAMP, 400.0).with_falloff(0.0).with_height(40.0));
    scene
}

/// Looks at the middle of a ball from [0, 0] to [32, 32], with so much of its relief.
#[track_caller]
fn assert_ball(
    gpu: &mut Gpu,
    scene: &Scene,
    camera: &Camera,
    relief: impl Fn(DVec2) -> f64,
    what: &str,
) {
    let (shot, world) = (gpu.shot(scene, camera), scene.view_at(1.0, camera));
    for point in [[8.5, 8.5], [23.5, 9.5], [9.5, 22.5], [24.5, 23.5], [4.5, 15.5], [50.5, 20.5]]
        .map(DVec2::from)
    {
        let lean = if point.x < 32.0 { lean_at(point) * relief(point) } else { DVec2::zeros() };
        let expected =
            100.0 * ((1.0 - lean.norm_squared()).sqrt() + lean.dot(&(LAMP - point)) / 40.0);
        let pixel = world.to_screen(point);
        let level = f64::from(at(&shot, pixel.x as u32, pixel.y as u32).r);
        let tolerance = if lean == DVec2::zeros() { 0.5 } else { 4.0 };
        assert!(
            (level - expected).abs() < tolerance,
            "{what}: {level} for {expected:.1} at {point:?}"
        );
    }
}

#[test]
fn a_ball_is_lit_from_the_lamp_on_any_layer_under_any_flip_turn_or_camera() {
    on_both(|gpu| {
        let mut layers: Vec<AnyLayer> = Vec::new();
        for flip in Flip::ALL {
            let mut grid = GridLayer::new([32, 32]).unwrap();
            grid.set([0, 0], &ball_tile().flipped(flip).turned((flip == Flip::HORIZONTAL).into()));
            let character = Character::new(ball_tile())
                .with_anchor([0.5; 2])
                .with_position([16.0; 2])
                .with_flip(flip);
            layers.extend([
                Box::new(grid) as AnyLayer,
                Box::new(cast([character.with_rotation(2.0).with_outline(RED)])),
            ]);
        }
        let mut swarm = swarm::SwarmLayer::new([ball_tile()]);
        swarm.particles_mut().push(swarm::Particle { position: [16.0; 2], tile: 0 });
        let mut image =
            ImageLayer::new(ball_tile().image()).with_scale([-1.0, 1.0]).with_offset([32.0, 0.0]);
        image.set_normal_map(ball()).unwrap();
        layers.extend([Box::new(swarm) as AnyLayer, Box::new(image)]);

        let [plain, mut turned, mut pixelated] = [(); 3].map(|()| gpu.camera_at([24.0, 16.0]));
        turned.set_zoom([2.0, -2.0]);
        turned.set_rotation(0.7);
        turned.set_viewport(gpu.viewport().part([10, 0], [141, 111]));
        pixelated.set_resolution([80, 60]);
        pixelated.set_pixelated(true);
        for (case, layer) in layers.into_iter().enumerate() {
            let mut scene = under_a_lamp(
                layer.with_filter([Filter::Nearest, Filter::Linear, Filter::Smooth][case % 3]),
            );
            for (camera, quantum) in
                [(&plain, None), (&turned, None), (&turned, Some(1.0)), (&pixelated, None)]
            {
                scene.lighting_mut().quantum = quantum;
                assert_ball(gpu, &scene, camera, |_| 1.0, &format!("layer {case}, {quantum:?}"));
            }
        }
    });
}

#[test]
fn what_is_seen_on_top_has_the_relief() {
    on_both(|gpu| {
        let camera = gpu.camera_at([24.0, 16.0]);
        let mut scene =
            under_a_lamp(CharactersLayer::new().with_name("people").with_lit_at_feet(false));
        let (people, grid) = (
            scene.find::<CharactersLayer>("people").unwrap(),
            scene.add(GridLayer::new([32, 32]).unwrap().with_lit_at_feet(false)),
        );
        scene.link(grid, people, Role::Upright);
        scene[grid].set([0, 0], &ball_tile());
        let cover =
            scene[people].add(Character::new(plain([16, 60], GREY)).with_position([8.0, 30.0]));
        assert_ball(gpu, &scene, &camera, |_| 1.0, "behind the ball");
        scene[people][cover].move_by([0.0, 4.0]);
        assert_ball(gpu, &scene, &camera, |at| (at.x > 16.0).into(), "before the ball");

        scene[people].clear();
        scene[people].set_order(1);
        scene
            .groups_mut()
            .push(Group::new(1..).with_opacity(0.5).with_clip(Rect::new([0.0; 2], [32.0, 16.0])));
        assert_ball(gpu, &scene, &camera, |at| if at.y < 16.0 { 0.5 } else { 0.0 }, "in a group");
    });
}

#[test]
fn what_is_lit_at_its_foot_has_its_own_relief_under_the_light_that_comes_there() {
    on_both(|gpu| {
        let ball = Character::new(ball_tile()).with_position([16.0, 32.0]);
        let scene = under_a_lamp(cast([ball]).with_sort(Sort::Feet));
        let shot = gpu.shot(&scene, &gpu.camera());
        for point in [[8.5, 8.5], [23.5, 9.5], [9.5, 22.5], [24.5, 23.5]].map(DVec2::from) {
            let lean = lean_at(point);
            let to_lamp = LAMP - vec2(point.x, 32.5);
            let expected = 100.0 * ((1.0 - lean.norm_squared()).sqrt() + lean.dot(&to_lamp) / 40.0);
            let level = f64::from(at(&shot, point.x as u32, point.y as u32).r);
            assert!((level - expected).abs() <= 2.5, "{level} for {expected} at {point:?}");
        }
    });
}

#[test]
fn a_sheet_takes_its_normal_map_after_it_has_been_drawn() {
    on_both(|gpu| {
        let sheet = Tileset::spaced_sheet(painted([70, 36], |_, _| GREY), [32, 32], 2, 1).unwrap();
        let mut grid = GridLayer::new([32, 32]).unwrap();
        grid.set([0, 0], &sheet.tile(1).unwrap());
        let (scene, camera, ball) = (under_a_lamp(grid), gpu.camera_at([24.0, 16.0]), ball());
        assert_eq!(gpu.draw(&scene, &camera).draw_calls, 3);
        assert_ball(gpu, &scene, &camera, |_| 0.0, "before");
        let within =
            |x: u32, y: u32| ball.pixel([x.wrapping_sub(35), y.wrapping_sub(2)]).unwrap_or(RED);
        sheet.set_normal_map(&painted([70, 36], within)).unwrap();
        assert_ball(gpu, &scene, &camera, |_| 1.0, "after");
        sheet.set_normal_map(&painted([70, 36], |_, _| Color::rgb(127, 127, 255))).unwrap();
        assert_ball(gpu, &scene, &camera, |_| 0.0, "made flat");
        let error = sheet.set_normal_map(&ball).unwrap_err().to_string();
        assert_eq!(error, "the normal map is 32x32, but its art is 70x36");
    });
}

#[test]
fn normals_cost_no_draw_once_they_have_left_the_view() {
    // Each has flat art at the origin, and a ball at x = 320, which for a grid is in the same chunk.
    let layers = || -> [AnyLayer; 5] {
        let flat = plain([32, 32], GREY);
        let mut grid = GridLayer::new([32, 32]).unwrap();
        grid.set([0, 0], &flat);
        grid.set([10, 0], &ball_tile());
        let clip = Clip::looping([(flat.clone(), 1.0), (ball_tile(), 1.0)]).unwrap();
        let pair = |ball: Character| {
            Box::new(cast([Character::new(flat.clone()), ball.with_position([320.0, 16.0])]))
        };
        let mut swarm = swarm::SwarmLayer::new([flat.clone(), ball_tile()]);
        let particle = |tile: u32| swarm::Particle { position: [320.0 * tile as f32, 0.0], tile };
        swarm.particles_mut().extend([0, 1].map(particle));
        [
            Box::new(grid),
            Box::new(swarm),
            pair(Character::new(ball_tile())),
            pair(Character::new(ball_tile()).with_rotation(1.0)),
            pair(Character::from_clip(&clip, 0.0)),
        ]
    };
    on_both(|gpu| {
        for (case, layer) in layers().into_iter().enumerate() {
            let mut scene = under_a_lamp(layer);
            scene.lighting_mut().lamps[0].radius = 2000.0;
            let calls =
                [0.0, 320.0, 0.0].map(|x| gpu.draw(&scene, &gpu.camera_at([x, 0.0])).draw_calls);
            // The lamp, the floor and the layer. The floor is below all normals, so only the layer is drawn again.
            assert_eq!(calls, [3, 4, 3], "layer {case}");
        }
    });
}

#[test]
fn normals_cost_no_draw_in_a_cell_that_was_repainted_in_an_unlit_layer_or_in_a_panel() {
    on_both(|gpu| {
        let camera = gpu.camera();
        let mut scene =
            under_a_lamp(layer_of(Panel::new(ball_tile(), [4; 4], Rect::new([0.0; 2], [40.0; 2]))));
        let mut swarm = swarm::SwarmLayer::new([ball_tile()]).with_lit(false);
        swarm.particles_mut().push(swarm::Particle::default());
        scene.add(swarm);
        let grid = scene.add(GridLayer::new([32, 32]).unwrap());
        let flat = plain([32, 32], GREY);
        let calls = [&flat, &ball_tile(), &flat].map(|tile| {
            scene[grid].set([1, 1], tile);
            gpu.draw(&scene, &camera).draw_calls
        });
        assert_eq!(calls, [5, 6, 5]);
    });
}
