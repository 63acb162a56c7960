use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, SIZE, on_both};
use crate::support::pictures::*;

const SHADE: Color = Color::rgba(0, 0, 102, 102);

fn lit(source: ShadowSource) -> Shadows {
    let mut shadows = Shadows::new(source);
    (shadows.color, shadows.opacity) = (BLUE, 0.4);
    shadows
}

/// Straight down the screen, and as long as the caster is tall.
fn mirror() -> Shadows {
    lit(ShadowSource::distant([0.0, 1.0], 100.0))
}

fn post(x: f64, y: f64) -> Character {
    Character::new(plain([4, 20], RED)).with_position([x, y])
}

fn shadow_of(gpu: &mut Gpu, layer: CharactersLayer, camera: &Camera) -> Option<Rect> {
    bounds_of(&gpu.shot(&scene_of(layer), camera), |color| color.b > 0)
}

#[test]
fn a_shadow_is_the_silhouette_mirrored_at_the_feet() {
    let shape = noise(1, [12, 16], true);
    let tile = tile_of(painted([12, 16], |x, y| Color { a: at(&shape, x, y).a, ..RED }));
    let clip = Clip::looping([(tile.clone().flipped(Flip::DIAGONAL), 1.0)]).unwrap();
    let new = || Character::new(tile.clone()).with_position([80.0, 60.0]);
    on_both(|gpu| {
        for caster in [
            new(),
            new().with_flip(Flip::HORIZONTAL),
            new().with_scale([2.0, 3.0]),
            Character::from_clip(&clip, 0.0).with_position([80.0, 60.0]),
            new().with_rotation(std::f64::consts::FRAC_PI_2),
        ] {
            let bare = gpu.shot(&scene_of(cast([caster.clone()])), &gpu.camera());
            let feet = painted_bounds(&bare).unwrap().max.y as u32;
            let is_shaded =
                |x, y| y >= feet && bare.pixel([x, (2 * feet - 1).wrapping_sub(y)]) == Some(RED);
            let expected =
                painted(SIZE, |x, y| if is_shaded(x, y) { SHADE } else { at(&bare, x, y) });
            assert_same(
                &gpu.shot(&scene_of(cast([caster]).with_shadows(mirror())), &gpu.camera()),
                &expected,
                "mirrored",
            );
        }
    });
}

#[test]
fn length_follows_height_and_is_always_finite() {
    on_both(|gpu| {
        let mut length = |light| {
            shadow_of(gpu, cast([post(80.0, 25.0)]).with_shadows(lit(light)), &gpu.camera())
                .map(|it| it.size().y)
        };
        let heights = [200.0, 50.0, 0.0, -5.0, f64::INFINITY]
            .map(|height| length(ShadowSource::distant([0.0, 1.0], height)));
        assert_eq!(heights, [Some(10.0), Some(40.0), Some(80.0), Some(80.0), None]);
        assert_eq!(length(ShadowSource::distant([0.0, 0.0], 100.0)), None);
        assert_eq!(length(ShadowSource::point([80.0, 25.0], 1.0)), None);
        assert_eq!(length(ShadowSource::point([80.0, -175.0], 1.0)), Some(10.0));
    });
}

#[test]
fn the_skew_sweeps_round_as_a_tree_passes_a_sun_that_is_fixed_on_the_screen() {
    on_both(|gpu| {
        let leans = [-50.0, 0.0, 50.0].map(|on_screen| {
            let trees = cast([post(1000.0, 0.0)])
                .with_shadows(lit(ShadowSource::point([0.0, -100.0], 0.0)));
            shadow_of(gpu, trees, &gpu.camera_at([1000.0 - on_screen, 0.0])).unwrap().center().x
                - (80.0 + on_screen)
        });
        assert!(leans[0] < -3.0 && leans[1] == 0.0 && leans[2] == -leans[0], "{leans:?}");
    });
}

#[test]
fn shadows_merge_lie_under_every_sprite_and_can_be_declined() {
    on_both(|gpu| {
        let posts = [
            post(50.0, 70.0),
            post(50.0, 40.0),
            post(51.0, 42.0),
            post(50.0, 45.0),
            post(90.0, 40.0).with_casts_shadow(false),
        ];
        let picture = gpu.shot(&scene_of(cast(posts).with_shadows(mirror())), &gpu.camera());
        assert!(
            pixels(&picture).all(|(_, color)| [Color::TRANSPARENT, RED, SHADE].contains(&color))
        );
        assert_eq!(
            [at(&picture, 50, 47), at(&picture, 50, 55), at(&picture, 90, 47)],
            [SHADE, RED, Color::TRANSPARENT]
        );
    });
}

#[test]
fn softness_spreads_a_shadow_without_adding_to_it() {
    on_both(|gpu| {
        let [crisp, soft] = [0.0, 4.0].map(|softness| {
            let mut shadows = mirror();
            shadows.softness = softness;
            // The caster is just out of view.
            let caster = Character::new(plain([20, 40], RED)).with_position([80.0, -10.0]);
            gpu.shot(&scene_of(cast([caster]).with_shadows(shadows)), &gpu.camera())
        });
        assert_eq!(painted_bounds(&crisp), Some(Rect::new([70.0, 0.0], [90.0, 30.0])));
        assert_eq!(painted_bounds(&soft), Some(Rect::new([66.0, 0.0], [94.0, 34.0])));
        assert_eq!(at(&soft, 80, 0), SHADE);
        let [crisp, soft] = [crisp, soft]
            .map(|picture| pixels(&picture).map(|(_, color)| f64::from(color.a)).sum::<f64>());
        assert!((soft / crisp - 1.0).abs() < 0.01);
    });
}

#[test]
fn shadows_turn_and_zoom_with_the_camera() {
    on_both(|gpu| {
        let mut camera = gpu.camera_at([0.0, 0.0]);
        camera.set_zoom(2.0);
        camera.set_rotation(std::f64::consts::FRAC_PI_2);
        let shadow = shadow_of(gpu, cast([post(0.0, 0.0)]).with_shadows(mirror()), &camera);
        assert_eq!(shadow, Some(Rect::new([80.0, 56.0], [120.0, 64.0])));
    });
}

#[test]
fn shadows_cost_nothing_when_off() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(cast([post(50.0, 50.0)]));
        assert_eq!((gpu.draw(&scene, &gpu.camera()).draw_calls, gpu.objects(100)[3]), (1, 2));
        let before = gpu.draw(&scene, &gpu.camera());
        scene[id].set_shadows(mirror());
        assert_eq!((gpu.draw(&scene, &gpu.camera()).draw_calls, gpu.objects(100)[3]), (3, 3));
        scene[id].set_shadows(None);
        assert_eq!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes(), 12);
        assert_eq!(gpu.draw(&scene, &gpu.camera()), before);
    });
}
