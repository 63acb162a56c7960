use nalgebra_glm::{vec2, vec4};

use super::*;
use crate::camera::{Camera, Viewport};
use crate::gpu::Projection;
use crate::layer::testing::scene_view;
use crate::layer::{CharactersLayer, Layer, ViewAnchor};

fn camera() -> Camera {
    let mut camera = Camera::new(Viewport::new([900, 700]).part([100, 50], [401, 300]));
    camera.set_position([1234.5, -77.25]);
    camera.set_zoom([2.0, 3.0]);
    camera
}

#[test]
fn parallax_follows_the_rule_of_tiled() {
    let scene_view = SceneView { parallax_origin: vec2(40.0, 8.0), ..scene_view(&camera()) };
    for factor in [0.0, 0.25, 1.0, 2.5, -1.0] {
        let layer = CharactersLayer::new().with_parallax([factor, 1.0]).with_offset([5.0, 6.0]);
        let in_world =
            scene_view.view_of(&layer).to_layer([0.0, 0.0], &scene_view.view_at(vec2(1.0, 1.0)));
        assert_eq!(in_world, vec2(5.0 + (1.0 - factor) * (1234.5 - 40.0), 6.0));
    }
}

#[test]
fn conversions_the_matrix_and_the_visible_rectangle_agree() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let mut camera = camera();
        camera.set_rotation(random.f64() * 7.0);
        let layer =
            CharactersLayer::new().with_parallax(random.f64() * 4.0 - 2.0).with_scale([0.5, -2.0]);
        let view = scene_view(&camera).view_of(&layer);
        let across = vec2(random.f64(), random.f64());
        let screen = vec2(100.0 + 401.0 * across.x, 50.0 + 300.0 * across.y);
        let point = view.from_screen(screen);
        assert!((view.to_screen(point) - screen).norm() < 1e-9);
        assert!(view.visible_rect().contains(point));
        let clip = view.matrix() * vec4(point.x, point.y, 0.0, 1.0);
        assert!((clip.xy() - vec2(2.0 * across.x - 1.0, 1.0 - 2.0 * across.y)).norm() < 1e-9);
    }
}

#[test]
fn a_hud_ignores_the_camera() {
    let mut camera = camera();
    camera.set_rotation(0.7);
    let hud = CharactersLayer::new()
        .with_view_anchor(ViewAnchor::BOTTOM_RIGHT)
        .with_zooms(false)
        .with_rotates(false);
    assert_eq!(
        scene_view(&camera).view_of(&hud.with_offset([-8.0, -4.0])).to_screen([1.0, 0.0]),
        vec2(494.0, 346.0)
    );
}

#[test]
fn the_shader_sees_small_numbers_far_from_the_origin() {
    let mut camera = camera();
    camera.set_position([1e12 + 0.25, -1e9]);
    let view = scene_view(&camera).view_of(&CharactersLayer::new().with_parallax(0.5));
    let Projection { translation, parallax, offset, .. } =
        view.projection(view.center.map(f64::floor));
    assert!(translation.iter().chain(&offset).all(|number| number.abs() < 64.0));
    // An eighth of a layer pixel to the left of the centre, which is half a pixel from the
    // pivot.
    assert_eq!(offset[0] - translation[0] * parallax[0], 0.25);
}
