//! What adds light does so through groups, canvases, effects and textures, and hides nothing.

use multiplane::depth::Role;
use multiplane::effects::{Bloom, Effect, Grade, Group, RenderTexture, Shader};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both, take_turn};
use crate::support::pictures::*;

const SKY: Color = Color::rgb(60, 90, 140);
const COPY: &str = "vec4 shade(Fragment f) { return f.color; }";
/// Adds by painting over with no alpha, as one character or one part of a mesh may.
const UNCOVERED: &str = "vec4 shade(Fragment f) { return vec4(f.color.rgb, 0.0); }";

/// Opaque and dim, so that no sum reaches white.
fn embers(order: i32) -> ImageLayer {
    let colors = painted([90, 70], |x, y| Color::rgb(x as u8 / 2, y as u8 / 2, 0));
    ImageLayer::new(colors).with_offset([20.0 * f64::from(order); 2]).with_order(order)
}

/// A sky, a wall with holes at order 1, and two layers of light above that.
fn night(adding: impl Fn(ImageLayer) -> ImageLayer) -> Scene {
    let mut scene = scene_of(ImageLayer::new(painted(SIZE, |_, _| SKY)));
    let bricks = |x, y| if (x + y) % 3 == 0 { Color::TRANSPARENT } else { Color::rgb(90, 20, 70) };
    scene.add(ImageLayer::new(painted([80, 120], bricks)).with_order(1));
    scene.add(adding(embers(2)));
    scene.add(adding(embers(3)));
    scene
}

fn nights() -> [(&'static str, Scene); 3] {
    [
        ("added", night(|layer| layer.with_blend(Blend::Add))),
        ("screened", night(|layer| layer.with_blend(Blend::Screen))),
        ("uncovered", night(|layer| layer.with_shader(Shader::new(UNCOVERED)))),
    ]
}

fn identities() -> [Effect; 5] {
    let table = painted([256, 16], |x, y| {
        Color::rgb((x % 16) as u8 * 17, y as u8 * 17, (x / 16) as u8 * 17)
    });
    [
        Effect::Grade(Grade::new()),
        Effect::Grade(Grade::new().with_table(table).unwrap()),
        Effect::Shader(Shader::new(COPY)),
        Effect::Blur(1e-3),
        Effect::Bloom(Bloom::new(4.0).with_threshold(0.99)),
    ]
}

#[test]
fn a_group_with_an_identity_effect_gives_the_picture_that_no_group_gives() {
    on_both(|gpu| {
        let camera = gpu.camera();
        for (name, mut scene) in nights() {
            let expected = gpu.shot(&scene, &camera);
            for effect in identities() {
                let group = |first| Group::new(first..).with_effect(effect.clone());
                for groups in [vec![group(1)], vec![group(2)], vec![group(1), group(3)]] {
                    let what = format!("{name} in {groups:?}");
                    *scene.groups_mut() = groups.into();
                    assert_close(&gpu.shot(&scene, &camera), &expected, 2, &what);
                }
                scene.groups_mut().clear();
                let mut filtered = camera.clone();
                filtered.effects_mut().push(effect);
                gpu.renderer.draw_range(&scene, &filtered, ..1).unwrap();
                gpu.renderer.draw_range(&scene, &filtered, 1..).unwrap();
                assert_close(&gpu.take(), &expected, 2, &format!("{name} in two ranges"));
            }
        }
    });
}

#[test]
fn a_group_that_adds_does_so_through_the_group_around_it() {
    on_both(|gpu| {
        let (mut scene, camera) = (night(|layer| layer), gpu.camera());
        for blend in [Blend::Add, Blend::Screen] {
            *scene.groups_mut() = vec![Group::new(2..).with_blend(blend)].into();
            let expected = gpu.shot(&scene, &camera);
            scene.groups_mut().push(Group::new(1..).with_effect(Effect::Grade(Grade::new())));
            assert_close(&gpu.shot(&scene, &camera), &expected, 2, &format!("{blend:?}"));
        }
    });
}

#[test]
fn opacity_and_brightness_scale_the_light_of_a_group() {
    on_both(|gpu| {
        let camera = gpu.camera();
        let expected =
            gpu.shot(&night(|layer| layer.with_blend(Blend::Add).with_opacity(0.5)), &camera);
        let mut scene = night(|layer| layer.with_blend(Blend::Add));
        let graded = |grade| Group::new(2..).with_effect(Effect::Grade(grade));
        for group in [
            Group::new(2..).with_opacity(0.5),
            graded(Grade::new().with_brightness(0.5)),
            graded(Grade::new().with_contrast(0.5)),
        ] {
            *scene.groups_mut() = vec![group].into();
            assert_close(
                &gpu.shot(&scene, &camera),
                &expected,
                2,
                &format!("{:?}", scene.groups()),
            );
        }
    });
}

#[test]
fn light_that_is_spread_or_blended_darkens_nothing() {
    on_both(|gpu| {
        let camera = gpu.camera();
        let unlit = gpu.shot(&night(|layer| layer.with_visible(false)), &camera);
        let with = |effect| Group::new(2..).with_effect(effect);
        let bloom = with(Effect::Bloom(Bloom::new(20.0).with_threshold(0.0)));
        let overlay = Group::new(2..).with_blend(Blend::Overlay);
        for (name, mut scene) in nights() {
            let groups = [with(Effect::Blur(3.0)), with(Effect::Blur(30.0)), bloom.clone()];
            for group in groups.into_iter().chain((name == "uncovered").then(|| overlay.clone())) {
                let what = format!("{name} in {group:?}");
                *scene.groups_mut() = vec![group].into();
                let shot = gpu.shot(&scene, &camera);
                let is_darker = |([x, y], color): ([u32; 2], Color)| {
                    channels(color)
                        .into_iter()
                        .zip(channels(at(&unlit, x, y)))
                        .any(|(now, before)| now < before)
                };
                assert!(!pixels(&shot).any(is_darker), "{what}");
                assert!(at(&shot, 110, 90).r > SKY.r + 20, "{what}");
            }
        }
    });
}

#[test]
fn a_texture_adds_the_light_that_was_drawn_into_it() {
    on_both(|gpu| {
        let (scene, camera) = (night(|layer| layer.with_blend(Blend::Add)), gpu.camera());
        let expected = gpu.shot(&scene, &camera);
        let texture = RenderTexture::new(SIZE).unwrap();
        gpu.renderer.draw_range_to_texture(&scene, &camera, 1.., &texture).unwrap();
        let mut shown = scene_of(ImageLayer::from_texture(&texture));
        shown.set_background(SKY);
        assert_close(&gpu.shot(&shown, &camera), &expected, 1, "over the sky");
    });
}

#[test]
fn a_linked_layer_adds_through_a_pixelated_canvas() {
    on_both(|gpu| {
        let mut camera = gpu.camera();
        camera.set_resolution([40, 30]);
        for blend in [Blend::Add, Blend::Screen] {
            let mut flames = GridLayer::new([8, 8]).unwrap().with_blend(blend);
            flames.fill([1, 1], [3, 2], &plain([8, 8], Color::rgb(90, 30, 0))).unwrap();
            let mut scene = Scene::new();
            scene.set_background(SKY);
            let flames = scene.add(flames);
            let hero = Character::new(plain([6, 6], GREEN)).with_position([9.0, 12.0]);
            let actors = scene.add(cast([hero]));
            scene.link(flames, actors, Role::Upright);
            let [expected, pixelated] = [false, true].map(|is_pixelated| {
                camera.set_pixelated(is_pixelated);
                gpu.shot(&scene, &camera)
            });
            assert_close(&pixelated, &expected, 1, &format!("{blend:?}"));
        }
    });
}

#[test]
fn light_on_nothing_is_not_lost_from_a_transparent_picture() {
    let flame = painted([90, 70], |x, _| Color::rgba(255, 102, 0, 75 + 2 * x as u8));
    let added = ImageLayer::new(flame.clone()).with_blend(Blend::Add);
    on_both(|gpu| {
        let (mut scene, camera) = (scene_of(added.clone()), gpu.camera());
        let expected = gpu.shot(&scene, &camera);
        assert_close(&crop(&expected, [0, 0], [90, 70]), &premultiplied(&flame), 1, "by itself");
        scene.groups_mut().push(Group::new(..).with_effect(Effect::Grade(Grade::new())));
        assert_close(&gpu.shot(&scene, &camera), &expected, 1, "in a group");
    });

    take_turn();
    let mut offscreen = Offscreen::new([90, 70]).unwrap();
    let uncovered = scene_of(ImageLayer::new(flame.clone()).with_shader(Shader::new(UNCOVERED)));
    offscreen.draw(&uncovered, &Camera::new(offscreen.viewport())).unwrap();
    assert_close(&offscreen.take_image().unwrap(), &flame, 2, "with straight alpha");
}

#[test]
fn light_survives_an_effect_that_divides_by_alpha() {
    let swaps = ["f.color", "color_on_screen(f.screen + 9.0)"].map(|color| {
        format!("vec4 shade(Fragment f) {{ vec4 c = {color}; return vec4((c.rgb / max(c.a, 1e-4)).bgr, 1.0) * c.a; }}")
    });
    on_both(|gpu| {
        for swap in &swaps {
            let fire = ImageLayer::new(painted([99, 99], |_, _| Color::rgb(100, 50, 0)));
            let mut scene = scene_of(fire.with_blend(Blend::Add).with_order(1));
            scene.set_background(Color::rgb(40, 40, 40));
            scene.groups_mut().push(Group::new(1..).with_effect(Effect::Shader(Shader::new(swap))));
            let seen = at(&gpu.shot(&scene, &gpu.camera()), 20, 20);
            assert!(distance(seen, Color::rgb(40, 90, 140)) <= 1, "{seen:?}");
        }
    });
}
