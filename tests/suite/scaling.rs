//! A virtual screen that keeps its shape at any scale, or expands to the viewport.

use multiplane::effects::{Effect, Grade, Group, RenderTexture};
use multiplane::swarm::{Particle, SwarmLayer};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;

const SCALINGS: [Scaling; 4] =
    [Scaling::Whole, Scaling::Fit, Scaling::Expand, Scaling::ExpandWhole];

fn scaled(viewport: Viewport, resolution: [u32; 2], scaling: Scaling) -> Camera {
    let mut camera = Camera::new(viewport);
    camera.set_resolution(resolution);
    camera.set_scaling(scaling);
    camera
}

/// Each scaling, with and without snapping and pixelation, in parts of the screen that hold no whole number of virtual pixels.
fn awkward_cameras() -> Vec<(Camera, String)> {
    let mut cameras = Vec::new();
    for size in [[151, 102], [130, 113], [31, 26]] {
        for (scaling, choice) in
            SCALINGS.into_iter().flat_map(|scaling| [0, 1, 2, 3].map(|choice| (scaling, choice)))
        {
            let mut camera = scaled(Viewport::new(SIZE).part([5, 3], size), [36, 24], scaling);
            camera.set_snaps(choice & 1 != 0);
            camera.set_pixelated(choice & 2 != 0);
            let what = format!(
                "{scaling:?} in {size:?}, snapping {}, pixelated {}",
                camera.snaps(),
                camera.is_pixelated()
            );
            cameras.push((camera, what));
        }
    }
    cameras
}

fn center_of(x: u32, y: u32) -> [f64; 2] {
    [f64::from(x) + 0.5, f64::from(y) + 0.5]
}

#[test]
fn each_scaling_has_its_picture_and_its_view() {
    let cases = [
        (Scaling::Whole, [2560, 1440], [1920, 1080], [1920.0, 1080.0]),
        (Scaling::Fit, [2560, 1440], [2560, 1440], [1920.0, 1080.0]),
        (Scaling::Fit, [3440, 1440], [2560, 1440], [1920.0, 1080.0]),
        (Scaling::Fit, [1280, 800], [1280, 720], [1920.0, 1080.0]),
        (Scaling::Expand, [3440, 1440], [3440, 1440], [2580.0, 1080.0]),
        (Scaling::Expand, [1280, 800], [1280, 800], [1920.0, 1200.0]),
        (Scaling::ExpandWhole, [5120, 2880], [5120, 2880], [2560.0, 1440.0]),
        (Scaling::ExpandWhole, [1280, 800], [1280, 800], [1920.0, 1200.0]),
        (Scaling::Expand, [0, 800], [0, 0], [1920.0, 1080.0]),
    ];
    for (scaling, window, picture, view) in cases {
        let camera = scaled(Viewport::new(window), [1920, 1080], scaling);
        assert_eq!(camera.picture().size(), glm::UVec2::from(picture), "{scaling:?} in {window:?}");
        assert_eq!(camera.picture().rect().center(), camera.viewport().rect().center());
        assert!((camera.view_size() - glm::DVec2::from(view)).norm() < 1e-9);
    }
}

#[test]
fn it_draws_what_a_plain_camera_does_at_that_zoom_in_that_picture() {
    on_both(|gpu| {
        let mut scene = busy_scene();
        scene.add(signs().with_view_anchor(ViewAnchor::BOTTOM_RIGHT).with_order(3));
        let texture = RenderTexture::new(SIZE).unwrap();
        let shown = scene_of(ImageLayer::from_texture(&texture));
        let cases = [
            (Scaling::Fit, [64, 40], 2.5),
            (Scaling::Expand, [64, 40], 2.5),
            (Scaling::ExpandWhole, [64, 40], 2.0),
            (Scaling::Expand, [200, 160], 0.75),
        ];
        for (scaling, resolution, zoom) in cases {
            let mut camera = scaled(gpu.viewport(), resolution, scaling);
            let mut plain = Camera::new(camera.picture());
            plain.set_zoom(zoom);
            for camera in [&mut camera, &mut plain] {
                camera.set_bounds(Rect::new([-150.0; 2], [20.0, 150.0]));
                camera.set_dead_zone(0.5);
                camera.set_position([0.0; 2]);
                camera.follow([90.0, 70.0], 0.1);
            }
            let expected = gpu.shot(&scene, &plain);
            assert_same(&gpu.shot(&scene, &camera), &expected, &format!("{scaling:?}"));
            gpu.renderer.draw_to_texture(&scene, &camera, &texture).unwrap();
            assert_close(&gpu.shot(&shown, &gpu.camera()), &expected, 1, "in a texture");
        }
    });
}

#[test]
fn huds_fills_and_bounded_worlds_reach_the_edges_of_the_picture() {
    let sheet = |size| ImageLayer::new(painted(size, |_, _| RED));
    let world = Rect::new([0.0; 2], [90.0, 70.0]);
    on_both(|gpu| {
        for (mut camera, what) in awkward_cameras() {
            let picture = camera.picture().rect();
            let mut reach = |layer: ImageLayer, camera: &Camera| {
                painted_bounds(&gpu.shot(&scene_of(layer), camera)).unwrap()
            };
            assert_eq!(reach(sheet([7, 5]).with_fill(Fill::Stretch), &camera), picture, "{what}");
            let first = reach(sheet([6, 6]).with_view_anchor(ViewAnchor::TOP_LEFT), &camera);
            let last = reach(sheet([6, 6]).with_view_anchor(ViewAnchor::BOTTOM_RIGHT), &camera);
            assert_eq!(Rect::new(first.min, last.max), picture, "{what}");
            assert!((first.size() - last.size()).amax() <= 1.0, "{what}: none of it is cut off");
            camera.set_bounds(world);
            for corner in [[-99.0; 2], [999.0; 2]] {
                camera.follow(corner, 0.1);
                assert_eq!(reach(sheet([90, 70]), &camera), picture, "{what} at {corner:?}");
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn what_is_picked_is_what_is_drawn_and_a_group_moves_none_of_it() {
    on_both(|gpu| {
        let figure = |position| Character::new(tiles()[4].clone()).with_position(position);
        let mut scene = Scene::new();
        let actors = scene.add(cast([figure([-4.3, 1.2])]));
        let hud =
            scene.add(cast([figure([-5.1, -1.1])]).with_view_anchor(ViewAnchor::BOTTOM_RIGHT));
        let mark = |is_painted| if is_painted { RED } else { Color::TRANSPARENT };
        for (mut camera, what) in awkward_cameras() {
            camera.set_position([0.4, 0.3]);
            scene.groups_mut().clear();
            let shot = gpu.shot(&scene, &camera);
            let views = [actors, hud].map(|layer| (&scene[layer], scene.view(layer, &camera)));
            let picked = painted(SIZE, |x, y| {
                mark(views.iter().any(|(layer, view)| layer.pick(view, center_of(x, y)).is_some()))
            });
            assert_same(&picked, &painted(SIZE, |x, y| mark(at(&shot, x, y).a > 0)), &what);
            let copy = Effect::Grade(Grade::new());
            scene.groups_mut().push(Group::new(..).with_effect(copy).with_margin(2.5));
            assert_close(&gpu.shot(&scene, &camera), &shot, 1, &what);
        }
    });
}

#[test]
fn a_snapped_camera_holds_a_character_and_a_particle_still_as_it_follows_them() {
    on_both(|gpu| {
        let art = tiles()[0].clone();
        let mut scene = Scene::new();
        let actors = scene.add(CharactersLayer::new());
        let motes = scene.add(SwarmLayer::new([art.clone()]).with_opacity(0.5));
        for (mut camera, what) in awkward_cameras().into_iter().filter(|(camera, _)| camera.snaps())
        {
            let shots = [3.125, 3.75, 4.375, 5.5625, 9.3125].map(|x| {
                let position = [f64::from(x), 0.0];
                scene[actors].replace_all([Character::new(art.clone()).with_position(position)]);
                *scene[motes].particles_mut() =
                    vec![Particle { position: [x, 0.0], ..Particle::default() }];
                camera.follow(position, 0.1);
                gpu.shot(&scene, &camera)
            });
            shots.iter().for_each(|shot| assert_same(shot, &shots[0], &what));
        }
    });
}

#[test]
fn an_empty_viewport_or_resolution_draws_nothing_and_loses_no_camera() {
    on_both(|gpu| {
        let scene = busy_scene();
        for scaling in SCALINGS {
            for (size, resolution) in [([0, 0], [36, 24]), (SIZE, [0, 0]), ([0, 0], [0, 0])] {
                let mut camera = scaled(gpu.viewport().part([0, 0], size), resolution, scaling);
                camera.set_snaps(true);
                camera.set_pixelated(true);
                camera.set_bounds(Rect::new([-500.0; 2], [500.0; 2]));
                camera.follow([7.0, 7.0], 0.1);
                assert_eq!(gpu.draw(&scene, &camera).draw_calls, 0);
                assert_eq!(camera.position(), glm::vec2(7.0, 7.0));
            }
        }
    });
}
