//! Single characters that add their colour, among others that do not.

use multiplane::effects::{Bloom, Effect, Group};
use multiplane::lighting::Lamp;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

/// Dark enough that no sum reaches white, past which the order of blending would tell.
const DIM: Color = Color::rgb(90, 90, 90);

/// From the back: a wall, a flame, and a post.
fn trio() -> [Character; 3] {
    let wall = tile_of(noise(1, [60, 40], false));
    wall.set_normal_map(&noise(2, [60, 40], false)).unwrap();
    let flame = painted([40, 30], |x, y| Color::rgba(200, 6 * x as u8, 40, 8 * y as u8));
    [
        Character::new(wall).with_position([70.0, 60.0]).with_tint(DIM).with_glow(0.3),
        Character::new(tile_of(flame))
            .with_position([90.3, 66.0])
            .with_flash(BLUE, 0.3)
            .with_opacity(0.8),
        Character::new(plain([8, 50], GREEN)).with_position([90.0, 70.0]),
    ]
}

fn backdrop() -> Scene {
    let mut scene = scene_of(
        ImageLayer::new(noise(3, [16, 16], false)).with_repeat(Repeat::BOTH).with_tint(DIM),
    );
    scene.set_background(Color::BLACK);
    scene
}

#[test]
#[ignore = "slow"]
fn it_is_drawn_as_on_a_layer_that_adds_and_in_one_call() {
    on_both(|gpu| {
        for filter in [Filter::Nearest, Filter::Linear, Filter::Smooth, Filter::Painted] {
            let [wall, flame, post] = trio();
            let mut layered = backdrop();
            for (character, blend) in
                [(&wall, Blend::Normal), (&flame, Blend::Add), (&post, Blend::Normal)]
            {
                layered.add(cast([character.clone()]).with_blend(blend).with_filter(filter));
            }
            let mut mixed = backdrop();
            let layer = cast([post, flame.with_additive(true), wall]);
            mixed.add(layer.with_sort(Sort::Feet).with_filter(filter).with_order(1));
            let mut camera = gpu.camera();
            camera.set_zoom(1.3);
            let expected = gpu.shot(&layered, &camera);
            assert_eq!(
                gpu.draw(&mixed, &camera).draw_calls,
                gpu.draw(&backdrop(), &camera).draw_calls + 1
            );
            assert_close(&gpu.shot(&mixed, &camera), &expected, 1, &format!("{filter:?}"));
            mixed
                .groups_mut()
                .push(Group::new(1..).with_effect(Effect::Blur(0.0)).with_opacity(0.999));
            assert_close(&gpu.shot(&mixed, &camera), &expected, 2, "in a group");
            camera.set_resolution([80, 60]);
            camera.set_position([80.0, 50.0]);
            camera.set_pixelated(true);
            let expected = gpu.shot(&layered, &camera);
            assert_close(&gpu.shot(&mixed, &camera), &expected, 2, "on a canvas");
        }
    });
}

#[test]
fn it_is_lit_but_casts_no_shadow_and_hides_neither_normals_nor_glow() {
    let scene_with = |flame: Option<Character>| {
        let [wall, ..] = trio();
        let mut scene = backdrop();
        let shadows = Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0));
        scene.add(cast([wall].into_iter().chain(flame)).with_shadows(shadows));
        scene.lighting_mut().ambient = Color::rgb(60, 60, 60);
        scene.lighting_mut().lamps.push(Lamp::point([60.0, 30.0], 90.0));
        scene
    };
    let black = Character::new(plain([50, 50], Color::BLACK)).with_position([80.0, 70.0]);
    let grey =
        Character::new(plain([8, 8], Color::rgb(100, 100, 100))).with_position([150.0, 118.0]);
    on_both(|gpu| {
        let mut camera = gpu.camera();
        camera.effects_mut().push(Effect::Bloom(Bloom::of_glow(4.0)));
        let without = gpu.shot(&scene_with(None), &camera);
        let shot = gpu.shot(&scene_with(Some(black.clone().with_additive(true))), &camera);
        assert_same(&shot, &without, "black adds nothing");

        let mut added = |glow| {
            let flame = grey.clone().with_additive(true).with_glow(glow);
            let shot = gpu.shot(&scene_with(Some(flame)), &camera);
            [[150, 114], [150, 108]].map(|[x, y]| at(&shot, x, y).r - at(&without, x, y).r)
        };
        let [inside, beside] = added(0.0);
        assert!(inside.abs_diff(24) <= 1 && beside == 0, "only the ambient light: {inside}");
        let [inside, beside] = added(1.0);
        assert!(inside >= 100 && beside > 0, "it glows and blooms: {inside}, {beside}");
    });
}

#[test]
fn it_is_picked_and_gives_way_to_its_layers_blend_mode() {
    on_both(|gpu| {
        for blend in [Blend::Multiply, Blend::Overlay, Blend::Screen] {
            let [shot, expected] = [true, false].map(|is_additive| {
                let [_, flame, _] = trio();
                let mut scene = backdrop();
                let id = scene.add(cast([flame.with_additive(is_additive)]).with_blend(blend));
                assert!(scene[id].pick(&scene.view(id, &gpu.camera()), [90.0, 60.0]).is_some());
                gpu.shot(&scene, &gpu.camera())
            });
            assert_same(&shot, &expected, &format!("{blend:?}"));
        }
    });
}
