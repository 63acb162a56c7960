//! Groups that show only inside, or only outside, what other layers paint.

use fastrand::Rng;
use multiplane::depth::Role;
use multiplane::effects::{Bloom, Effect, Group, Mask, Shader};
use multiplane::lighting::Lamp;
use multiplane::shapes::Shape;
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::{Gpu, SIZE, on_both};
use crate::support::pictures::*;

const WINDOW: [[f64; 2]; 2] = [[24.0, 16.0], [104.0, 80.0]];

fn floor(seed: u64, share: f64, order: i32) -> GridLayer {
    let grid = GridLayer::new([8, 8]).unwrap().with_order(order);
    scatter(grid, &mut Rng::with_seed(seed), &tiles()[..6], 30, share)
}

fn solid(color: Color, order: i32) -> GridLayer {
    let mut grid = GridLayer::new([8, 8]).unwrap().with_order(order);
    grid.fill([-30, -30], [60, 60], &plain([8, 8], color)).unwrap();
    grid
}

/// An opaque rectangle that fills [`WINDOW`].
fn pane(order: i32) -> ImageLayer {
    ImageLayer::new(painted([80, 64], |_, _| GREEN)).with_offset(WINDOW[0]).with_order(order)
}

/// It has every alpha.
fn veil(order: i32) -> ImageLayer {
    let ramp = painted([64, 40], |x, y| Color::rgba(9, 200, 90, (x * 5 * (y / 20)).min(255) as u8));
    ImageLayer::new(ramp).with_repeat(Repeat::BOTH).with_order(order)
}

fn hidden(mask: Mask) -> Mask {
    mask.with_hides_layers(true)
}

fn shot_of(gpu: &mut Gpu, scene: &Scene, camera: &Camera, order: i32) -> Image {
    gpu.renderer.draw_range(scene, camera, order..=order).unwrap();
    gpu.take()
}

/// Works out each channel from those of two premultiplied pictures, and from the second one's alpha.
fn combined(first: &Image, second: &Image, formula: impl Fn(f64, f64, f64) -> f64) -> Image {
    painted(first.size().into(), |x, y| {
        let [first, second] =
            [first, second].map(|image| channels(at(image, x, y)).map(|c| f64::from(c) / 255.0));
        let [r, g, b, a] = std::array::from_fn(|channel| {
            (255.0 * formula(first[channel], second[channel], second[3])).round() as u8
        });
        Color { r, g, b, a }
    })
}

fn cut(picture: &Image, mask: &Image, is_inverted: bool) -> Image {
    combined(picture, mask, |color, _, alpha| color * if is_inverted { 1.0 - alpha } else { alpha })
}

fn over(below: &Image, above: &Image) -> Image {
    combined(below, above, |below, above, alpha| above + below * (1.0 - alpha))
}

fn cameras(gpu: &Gpu) -> [Camera; 3] {
    let mut turned = Camera::new(gpu.viewport().part([33, -10], [101, 90]));
    turned.set_zoom(1.5);
    turned.set_rotation(0.4);
    let mut pixelated = gpu.camera_at([3.3, 1.7]);
    pixelated.set_resolution([50, 36]);
    pixelated.set_pixelated(true);
    pixelated.set_rotation(-0.3);
    [gpu.camera_at([0.0; 2]), turned, pixelated]
}

#[test]
#[ignore = "slow"]
fn a_masked_group_is_its_picture_times_the_alpha_of_the_masks() {
    let stripes = "vec4 shade(Fragment f) { return f.color * fract(f.screen.x / 32.0); }";
    let kinds: [(&str, &dyn Fn() -> AnyLayer); 5] = [
        ("a soft image", &|| Box::new(veil(0).with_parallax(0.5))),
        ("a smooth grid", &|| Box::new(floor(2, 0.5, 0).with_filter(Filter::Smooth))),
        ("characters", &|| Box::new(floor(3, 0.2, 0).to_characters().with_opacity(0.7))),
        ("a HUD", &|| Box::new(signs().with_view_anchor(ViewAnchor::CENTER).with_rotates(false))),
        ("a shader", &|| Box::new(solid(RED, 0).with_shader(Shader::new(stripes)))),
    ];
    on_both(|gpu| {
        for (name, make) in kinds {
            let mut scene = scene_of(floor(1, 0.9, 1));
            let stencil = scene.add(make());
            for (camera, order) in cameras(gpu).iter().flat_map(|camera| [(camera, 0), (camera, 2)])
            {
                scene[stencil].set_order(order);
                scene.groups_mut().clear();
                let [picture, alpha] = [1, order].map(|order| shot_of(gpu, &scene, camera, order));
                for mask in [Mask::inside(order..=order), Mask::outside(order..=order)] {
                    let what = format!("{name}, {mask:?}, turned by {}", camera.rotation());
                    let masked = cut(&picture, &alpha, mask.is_inverted);
                    *scene.groups_mut() = vec![Group::new(1..=1).with_mask(mask.clone())].into();
                    let both =
                        if order == 0 { over(&alpha, &masked) } else { over(&masked, &alpha) };
                    assert_close(&gpu.shot(&scene, camera), &both, 2, &what);
                    assert_close(&shot_of(gpu, &scene, camera, 1), &masked, 1, &what);
                    *scene.groups_mut() = vec![Group::new(..).with_mask(hidden(mask))].into();
                    assert_close(&gpu.shot(&scene, camera), &masked, 1, &what);
                }
            }
        }
    });
}

#[test]
fn a_covered_layer_masks_whole_and_a_masked_group_hides_nothing() {
    on_both(|gpu| {
        let (mut scene, camera) = (scene_of(floor(1, 0.5, 0)), gpu.camera());
        let alpha = gpu.shot(&scene, &camera);
        scene.add(solid(RED, 1));
        scene.add(solid(BLUE, 2));
        scene.groups_mut().push(Group::new(2..).with_mask(Mask::inside(..=0)));
        let expected = painted(SIZE, |x, y| if at(&alpha, x, y).a > 0 { BLUE } else { RED });
        assert_same(&gpu.shot(&scene, &camera), &expected, "under opaque cells");
    });
}

#[test]
fn the_background_shadows_and_added_light_are_no_part_of_a_mask() {
    on_both(|gpu| {
        let (mut scene, camera) = (scene_of(solid(RED, 9)), gpu.camera());
        let crowd = scene.add(floor(3, 0.05, 0).to_characters());
        let expected =
            cut(&shot_of(gpu, &scene, &camera, 9), &shot_of(gpu, &scene, &camera, 0), false);
        scene[crowd].set_shadows(Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0)));
        scene[crowd].set_blend(Blend::Overlay);
        scene.set_background(BLUE);
        scene.add(pane(1).with_blend(Blend::Add));
        scene.add(pane(2));
        scene.groups_mut().push(Group::new(2..=2).with_blend(Blend::Screen));
        scene.groups_mut().push(Group::new(9..).with_mask(Mask::inside(..9)));
        assert_same(&shot_of(gpu, &scene, &camera, 9), &expected, "only the characters");
    });
}

#[test]
fn a_mask_can_cut_the_background_alone() {
    on_both(|gpu| {
        let (mut scene, camera) = (scene_of(floor(1, 0.5, 0)), gpu.camera());
        let expected = cut(&painted(SIZE, |_, _| BLUE), &gpu.shot(&scene, &camera), false);
        scene.set_background(BLUE);
        scene.groups_mut().push(Group::new(..).with_mask(hidden(Mask::inside(0..))));
        assert_same(&gpu.fresh_shot(&scene, &camera), &expected, "the background");
    });
}

/// A hero among linked trees, over a rug, with a layer of blue above them all that the trees and the rug mask.
fn wood() -> (Scene, LayerId<CharactersLayer>) {
    let mut trees = GridLayer::new([16, 16]).unwrap().with_order(1);
    for cell in [[3, 3], [4, 5]] {
        trees.set(cell, &plain([16, 48], GREEN));
    }
    let mut scene = Scene::new();
    scene.add(ImageLayer::new(painted([90, 4], |_, _| GREEN)).with_offset([0.0, 70.0]));
    let hero = Character::new(plain([24, 40], RED)).with_position([64.0, 80.0]);
    let (trees, actors) = (scene.add(trees), scene.add(cast([hero]).with_order(2)));
    scene.link(trees, actors, Role::Upright);
    let everywhere = Character::new(plain(SIZE, BLUE)).with_anchor([0.0; 2]);
    let ghosts = scene.add(cast([everywhere]).with_order(3));
    (scene, ghosts)
}

#[test]
#[ignore = "slow"]
fn a_linked_layer_masks_as_far_as_it_is_in_front_in_its_link() {
    on_both(|gpu| {
        let ((mut scene, ghosts), camera) = (wood(), gpu.camera());
        let [rug, linked] = [0, 2].map(|order| shot_of(gpu, &scene, &camera, order));
        assert_eq!([at(&linked, 60, 50), at(&linked, 68, 50)], [RED, GREEN]);
        let in_front = painted(SIZE, |x, y| blue_if(at(&linked, x, y) == GREEN));
        let shape_of = |image| painted(SIZE, |x, y| blue_if(at(image, x, y).a > 0));
        let cases = [
            (Mask::inside(0..=1), over(&shape_of(&rug), &in_front)),
            (Mask::inside(1..=1), in_front),
            (Mask::inside(2..=2), shape_of(&linked)),
        ];
        for (mask, expected) in cases {
            let what = format!("{mask:?}");
            *scene.groups_mut() = vec![Group::new(3..).with_mask(mask)].into();
            assert_same(&shot_of(gpu, &scene, &camera, 3), &expected, &what);
            assert_same(&picked(&scene, ghosts, &camera), &expected, &what);
        }
    });
}

fn blue_if(is_blue: bool) -> Color {
    if is_blue { BLUE } else { Color::TRANSPARENT }
}

fn picked(scene: &Scene, layer: LayerId<CharactersLayer>, camera: &Camera) -> Image {
    let center = |x, y| [f64::from(x) + 0.5, f64::from(y) + 0.5];
    painted(SIZE, |x, y| blue_if(scene.pick(layer, camera, center(x, y)).is_some()))
}

#[test]
fn what_is_picked_is_what_the_masks_let_show() {
    on_both(|gpu| {
        let mut scene = scene_of(floor(2, 0.5, 1).with_parallax(0.5));
        scene.add(
            ImageLayer::new(noise(4, [7, 5], true))
                .with_repeat(Repeat::X.every(9.0))
                .with_scale(3.0)
                .with_order(2),
        );
        let everywhere = Character::new(plain([400, 400], BLUE)).with_anchor([0.5; 2]);
        let blue = scene.add(cast([everywhere]));
        let mut camera = gpu.camera_at([3.25, 1.5]);
        camera.set_zoom(2.0);
        *scene.groups_mut() = vec![
            Group::new(0..=0).with_mask(hidden(Mask::outside(1..=1))),
            Group::new(1..=1).with_mask(hidden(Mask::outside(2..=2))),
        ]
        .into();
        assert_same(&picked(&scene, blue, &camera), &gpu.shot(&scene, &camera), "a masked mask");
        scene.groups_mut()[1].mask = Some(hidden(Mask::inside(0..=0)));
        assert_eq!(painted_bounds(&picked(&scene, blue, &camera)), None);
    });
}

#[test]
fn a_mask_comes_after_effects_and_takes_those_of_the_groups_that_its_group_is_not_in() {
    on_both(|gpu| {
        let (mut scene, camera) = (scene_of(floor(1, 0.7, 0)), gpu.camera());
        scene.add(pane(1));
        scene.add(veil(2));
        let content = Group::new(0..=0).with_effect(Effect::Blur(3.0)).with_margin(5.0);
        let feather = Group::new(1..=1).with_effect(Effect::Blur(6.0)).with_opacity(0.8);
        *scene.groups_mut() = vec![content.clone(), feather.clone()].into();
        let [picture, soft, ramp] = [0, 1, 2].map(|order| shot_of(gpu, &scene, &camera, order));
        *scene.groups_mut() = vec![
            Group::new(..).with_opacity(0.5),
            content.with_mask(hidden(Mask::inside(1..=1))),
            feather.with_mask(hidden(Mask::outside(2..=2))),
        ]
        .into();
        let masked = cut(&picture, &cut(&soft, &ramp, true), false);
        let expected = combined(&masked, &masked, |color, _, _| color / 2.0);
        assert_close(&gpu.shot(&scene, &camera), &expected, 1, "a feathered, masked mask");
    });
}

/// The picture with a group cut by [`pane`], and with that group clipped to the same rectangle.
fn masked_and_clipped(
    gpu: &mut Gpu,
    scene: &mut Scene,
    camera: &Camera,
    group: Group,
) -> [Image; 2] {
    let stencil = scene.add(pane(99));
    scene.groups_mut().push(group.clone().with_mask(hidden(Mask::inside(99..))));
    let masked = gpu.shot(scene, camera);
    scene.remove(stencil);
    scene.groups_mut().pop();
    scene.groups_mut().push(group.with_clip(Rect::new(WINDOW[0], WINDOW[1])));
    let clipped = gpu.shot(scene, camera);
    scene.groups_mut().pop();
    [masked, clipped]
}

#[test]
fn normals_and_glow_are_masked_as_they_are_clipped() {
    on_both(|gpu| {
        let bumpy = |seed, order| {
            let tile = tile_of(noise(seed, [8, 8], false));
            tile.set_normal_map(&noise(seed + 1, [8, 8], false)).unwrap();
            tile.set_emission_map(&noise(seed + 2, [8, 8], true)).unwrap();
            let mut grid = GridLayer::new([8, 8]).unwrap().with_order(order).with_emission(0.2);
            grid.fill([-30, -30], [60, 60], &tile).unwrap();
            grid
        };
        let mut scene = scene_of(bumpy(1, 0));
        scene.add(bumpy(5, 1));
        scene.lighting_mut().ambient = Color::rgb(30, 30, 30);
        scene.lighting_mut().lamps.push(Lamp::point([70.0, 50.0], 150.0));
        let mut camera = Camera::new(gpu.viewport().part([9, 4], [140, 100]));
        camera.effects_mut().push(Effect::Bloom(Bloom::of_glow(6.0)));
        for group in [Group::new(1..=1), Group::new(1..=1).with_opacity(0.6), Group::new(0..=1)] {
            let what = format!("{:?} at {}", group.orders, group.opacity);
            let [masked, clipped] = masked_and_clipped(gpu, &mut scene, &camera, group);
            assert_close(&masked, &clipped, 2, &what);
        }
    });
}

#[test]
fn a_mask_reaches_into_the_margin_of_a_group_around_its_own() {
    on_both(|gpu| {
        let mut scene = scene_of(solid(RED, 0));
        scene.groups_mut().push(Group::new(..9).with_effect(Effect::Blur(8.0)).with_margin(10.0));
        let camera = gpu.camera_at([108.0, 79.0]);
        let group = Group::new(0..=0).with_blend(Blend::Multiply);
        let [masked, clipped] = masked_and_clipped(gpu, &mut scene, &camera, group);
        assert_same(&masked, &clipped, "at the edge of the view");
    });
}

#[test]
fn a_mask_that_paints_nothing_in_view_opens_no_target() {
    on_both(|gpu| {
        let (mut scene, camera) = (scene_of(floor(1, 0.7, 0)), gpu.camera());
        let unmasked = gpu.shot(&scene, &camera);
        scene.add(pane(1).with_offset([900.0, 0.0]));
        for orders in [1..2, 5..9, 0..0] {
            *scene.groups_mut() =
                vec![Group::new(0..=0).with_mask(Mask::outside(orders.clone()))].into();
            assert_eq!(gpu.draw(&scene, &camera).draw_calls, 1);
            assert_same(&gpu.take(), &unmasked, "outside nothing");
            *scene.groups_mut() = vec![Group::new(0..=0).with_mask(Mask::inside(orders))].into();
            assert_eq!(gpu.draw(&scene, &camera).draw_calls, 0);
        }
        assert_eq!(gpu.objects(100)[3], 2, "only the test's own framebuffers");
    });
}

#[test]
fn a_hero_with_no_linked_tree_in_view_needs_no_mask() {
    on_both(|gpu| {
        let (mut scene, _) = wood();
        scene.groups_mut().push(Group::new(3..).with_mask(Mask::inside(1..=1)));
        let trees = scene.ids().nth(1).unwrap();
        scene[trees].set_offset([5000.0, 0.0]);
        // The rug and the hero.
        assert_eq!(gpu.draw(&scene, &gpu.camera()).draw_calls, 2);
    });
}

#[test]
fn a_picture_that_is_drawn_in_pieces_is_masked_as_a_whole_one_is() {
    on_both(|gpu| {
        let mut scene = scene_of(floor(1, 0.9, 0));
        scene.add(veil(1));
        scene.groups_mut().push(Group::new(..).with_mask(hidden(Mask::inside(1..))));
        let expected = gpu.shot(&scene, &gpu.camera());
        for corner in [[0, 0], [80, 0], [0, 60], [80, 60]] {
            let mut piece = Camera::new(gpu.viewport().part(corner, [80, 60]));
            piece.set_position(piece.viewport().rect().center());
            gpu.draw(&scene, &piece);
        }
        assert_same(&gpu.take(), &expected, "in quarters");
    });
}

#[test]
fn masks_that_mask_each_other_come_to_an_end() {
    on_both(|gpu| {
        gpu.resize([8, 8]);
        let mut scene = Scene::new();
        for order in 0..24 {
            scene.add(veil(order).with_offset([-9.0, -25.0]));
            scene.groups_mut().push(Group::new(order..=order).with_mask(Mask::inside(..)));
        }
        let camera = gpu.camera();
        assert!(gpu.draw(&scene, &camera).draw_calls < 2 * 3 * 24 * 24 + 3 * 24);
        assert!(!scene.is_masked_at(scene.ids().next().unwrap(), &camera, [4.0, 4.0]));
    });
}

#[test]
fn a_mask_links_no_program_allocates_nothing_when_steady_and_is_freed() {
    on_both(|gpu| {
        let ((mut scene, _), camera) = (wood(), gpu.camera());
        scene.add(layer_of(Shape::ellipse([80.0, 60.0], 50.0).with_fill(RED)).with_order(4));
        gpu.draw(&scene, &camera);
        let buffers = gpu.objects(200)[0];
        *scene.groups_mut() = vec![
            Group::new(..).with_mask(hidden(Mask::inside(4..))),
            Group::new(3..=3).with_mask(Mask::outside(0..=1)),
        ]
        .into();
        assert_eq!(gpu.draw(&scene, &camera).programs_linked, 0);
        (0..20).for_each(|_| _ = gpu.draw(&scene, &camera));
        assert_eq!(allocations::during(|| _ = gpu.draw(&scene, &camera)).allocations, 0);
        assert!(gpu.objects(200)[0] > buffers);

        scene.groups_mut().clear();
        (0..602).for_each(|_| _ = gpu.renderer.draw_range(&scene, &camera, 9..));
        assert_eq!(gpu.objects(200)[0], buffers);
    });
}

#[test]
fn masks_that_change_in_play_draw_what_a_fresh_renderer_does() {
    on_both(|gpu| {
        let (mut random, tiles, mut scene) = (Rng::with_seed(4), tiles(), Scene::new());
        let mut grids = [0, 1, 2, 3].map(|order| scene.add(floor(order as u64, 0.6, order)));
        for step in 0..40 {
            let (order, other) = (random.i32(0..4), random.i32(0..4));
            let grid = &mut grids[order as usize];
            match random.u8(..4) {
                0 => _ = scene[*grid].fill([-3, -3], [6, 6], &any_of(&mut random, &tiles)),
                1 => {
                    scene.remove(*grid);
                    *grid = scene.add(floor(step, 0.6, order));
                }
                _ => {
                    let mut mask = Mask::inside(other..=other);
                    mask.is_inverted = random.bool();
                    scene.groups_mut().insert(0, Group::new(order..=order).with_mask(mask));
                    scene.groups_mut().truncate(3);
                }
            }
            let camera = gpu.camera_at([(); 2].map(|()| f64::from(random.i32(-60..60))));
            let kept = gpu.shot(&scene, &camera);
            if step % 4 == 3 {
                assert_same(&kept, &gpu.fresh_shot(&scene, &camera), &format!("step {step}"));
            }
        }
    });
}

#[test]
fn a_hero_with_soft_edges_has_no_halo_in_front_of_a_tree() {
    on_both(|gpu| {
        let fading = painted([20, 20], |x, _| Color::rgba(255, 0, 0, 12 * x as u8));
        let hero = Character::new(tile_of(fading)).with_position([30.0, 50.0]);
        let mut trees = GridLayer::new([40, 40]).unwrap().with_order(2);
        trees.set([0, 0], &plain([40, 40], BLUE));
        let mut scene = Scene::new();
        let trees = scene.add(trees);
        let actors = scene.add(cast([hero.clone()]).with_order(3));
        scene.link(trees, actors, depth::Role::Upright);
        let expected = gpu.shot(&scene, &gpu.camera());
        scene.add(cast([hero.with_flash(Color::WHITE, 1.0)]).with_order(4));
        scene.groups_mut().push(Group::new(4..=4).with_mask(Mask::inside(2..=2)));
        assert_same(&gpu.shot(&scene, &gpu.camera()), &expected, "in front");
    });
}
