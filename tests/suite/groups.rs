//! Layers that are laid down as one.

use fastrand::Rng;
use multiplane::effects::Group;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;

fn floor(seed: u64, order: i32) -> GridLayer {
    let grid = GridLayer::new([8, 8]).unwrap().with_order(order);
    scatter(grid, &mut Rng::with_seed(seed), &tiles()[..4], 30, 0.8)
}

#[test]
fn a_group_is_its_layers_picture_laid_down_as_an_image() {
    on_both(|gpu| {
        let camera = gpu.camera();
        let mut house = Scene::new();
        house.add(floor(2, 1));
        house.add(floor(3, 2));
        let picture = gpu.shot(&house, &camera);
        house.add(floor(1, 0));
        for (blend, opacity) in
            [(Blend::Normal, 0.4), (Blend::Add, 1.0), (Blend::Multiply, 0.7), (Blend::Overlay, 1.0)]
        {
            *house.groups_mut() =
                vec![Group::new(1..).with_opacity(opacity).with_blend(blend)].into();
            let mut flat = scene_of(floor(1, 0));
            flat.add(ImageLayer::new(picture.clone()).with_opacity(opacity).with_blend(blend));
            assert_close(
                &gpu.shot(&house, &camera),
                &gpu.shot(&flat, &camera),
                1,
                &format!("{blend:?}"),
            );
        }
    });
}

#[test]
fn any_scene_looks_the_same_in_a_group_in_any_part_of_the_screen() {
    on_both(|gpu| {
        let mut scene = busy_scene();
        scene.add(floor(4, -1).with_filter(Filter::Smooth).with_blend(Blend::Darken));
        let mut camera = Camera::new(gpu.viewport().part([33, -10], [101, 90]));
        camera.set_zoom(1.5);
        for rotation in [0.0, 0.4] {
            camera.set_rotation(rotation);
            scene.groups_mut().clear();
            let plain = gpu.shot(&scene, &camera);
            scene.groups_mut().extend([
                Group::new(..),
                Group::new(..=0).with_clip(Rect::new([-1e9; 2], [f64::INFINITY; 2])),
            ]);
            assert!(
                count_differences(&gpu.shot(&scene, &camera), &plain, 2) < 20,
                "turned by {rotation}"
            );
        }
    });
}

#[test]
fn a_clip_shows_and_picks_just_its_rectangle_of_its_space() {
    on_both(|gpu| {
        let mut ground = GridLayer::new([8, 8]).unwrap();
        ground.fill([-50, -50], [100, 100], &plain([8, 8], RED)).unwrap();
        let mut scene = Scene::new();
        let ground = scene.add(ground);
        let far = scene.add(CharactersLayer::new().with_parallax(0.5).with_scale(2.0));
        let clip = Rect::new([-10.0, -6.0], [21.0, 15.0]);
        let mut camera = gpu.camera_at([10.3, 4.1]);
        camera.set_zoom(1.5);
        for (space, rotation) in
            [(None, 0.0), (None, 0.7), (Some(far.erased()), 0.0), (Some(far.erased()), -2.0)]
        {
            camera.set_rotation(rotation);
            *scene.groups_mut() = vec![Group::new(0..1).with_clip(clip).with_space(space)].into();
            let space = scene.view(space.unwrap_or(ground.erased()), &camera);
            let center = |x, y| [f64::from(x) + 0.5, f64::from(y) + 0.5];
            let color = |is_shown| if is_shown { RED } else { Color::TRANSPARENT };
            let expected =
                painted(SIZE, |x, y| color(clip.contains(space.from_screen(center(x, y)))));
            assert!(count_differences(&gpu.shot(&scene, &camera), &expected, 0) <= 1);
            let view = scene.view(ground, &camera);
            let picked =
                painted(SIZE, |x, y| color(scene[ground].pick(&view, center(x, y)).is_some()));
            assert!(count_differences(&picked, &expected, 0) <= 1);
            assert!(painted_bounds(&expected).unwrap().size().x > 40.0);
        }
    });
}

#[test]
fn what_a_group_clips_or_fades_hides_nothing_below_it() {
    on_both(|gpu| {
        let solid = |color, order| {
            let mut grid = GridLayer::new([8, 8]).unwrap().with_order(order);
            grid.fill([0, 0], [20, 15], &plain([8, 8], color)).unwrap();
            grid
        };
        let sheet = |color, order| ImageLayer::new(painted(SIZE, |_, _| color)).with_order(order);
        let pairs: [[AnyLayer; 2]; 2] = [
            [Box::new(solid(RED, 0)), Box::new(solid(BLUE, 1))],
            [Box::new(sheet(RED, 0)), Box::new(sheet(BLUE, 1))],
        ];
        for layers in pairs {
            let (mut scene, camera) = (Scene::new(), gpu.camera());
            _ = layers.map(|layer| scene.add(layer));
            assert_eq!(at(&gpu.shot(&scene, &camera), 100, 50), BLUE);
            scene.groups_mut().push(Group::new(1..).with_clip(Rect::new([0.0; 2], [40.0, 200.0])));
            let expected = painted(SIZE, |x, _| if x < 40 { BLUE } else { RED });
            assert_same(&gpu.shot(&scene, &camera), &expected, "clipped");
        }
    });
}
