//! Drawing a scene into a texture.

use multiplane::effects::{RenderTexture, Shader};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both, take_turn};
use crate::support::pictures::*;

#[test]
fn a_layer_and_a_shader_show_a_texture_as_they_would_an_image_of_the_scene() {
    on_both(|gpu| {
        let (world, camera) = (busy_scene(), gpu.camera_at([0.0, 0.0]));
        let image = gpu.shot(&world, &camera);
        let texture = RenderTexture::new(SIZE).unwrap();
        let shown =
            |layer: ImageLayer| scene_of(layer.with_scale([0.5, -0.5]).with_repeat(Repeat::X));
        let minimap = shown(ImageLayer::from_texture(&texture));
        assert_eq!(painted_bounds(&gpu.shot(&minimap, &camera)), None);

        gpu.renderer.set_memory_budget(0);
        gpu.renderer.draw_to_texture(&world, &camera, &texture).unwrap();
        assert_eq!(painted_bounds(&gpu.take()), None);
        for _ in 0..300 {
            gpu.draw(&scene_of(ImageLayer::new(noise(1, [2, 2], false))), &camera);
        }
        gpu.clear();
        let expected = gpu.shot(&shown(ImageLayer::new(image.clone())), &camera);
        assert_close(&gpu.shot(&minimap, &camera), &expected, 1, "on a layer");

        let source = "uniform sampler2D old; vec4 shade(Fragment f) { return texture(old, f.screen / f.size); }";
        let mut view = gpu.camera();
        view.effects_mut().push(effects::Effect::Shader(Shader::new(source).with("old", &texture)));
        assert_close(&gpu.shot(&Scene::new(), &view), &image, 1, "in a shader");
    });
}

#[test]
fn a_draw_replaces_its_picture_alone_and_sees_the_texture_as_it_was() {
    on_both(|gpu| {
        let texture = RenderTexture::new([30, 20]).unwrap();
        let (whole, art) = (Viewport::new(texture.size()), noise(1, [10, 5], true));
        let mirror = scene_of(ImageLayer::from_texture(&texture));
        let part = |corner| Camera::new(whole.part(corner, [10, 5]));
        let solid = scene_of(ImageLayer::new(noise(2, [10, 5], false)));
        for (scene, corner) in [
            (&solid, [0, 0]),
            (&scene_of(ImageLayer::new(art.clone())), [0, 0]),
            (&mirror, [20, 10]),
        ] {
            gpu.renderer.draw_to_texture(scene, &part(corner), &texture).unwrap();
        }
        let mut expected = scene_of(ImageLayer::new(art.clone()));
        expected.add(ImageLayer::new(art).with_offset([20.0, 10.0]));
        let camera = gpu.camera();
        assert_same(&gpu.shot(&mirror, &camera), &gpu.shot(&expected, &camera), "two parts");

        let [.., textures, framebuffers, _, _] = gpu.objects(100);
        drop((texture, mirror));
        gpu.draw(&Scene::new(), &camera);
        assert_eq!(gpu.objects(100)[2..4], [textures - 1, framebuffers - 1]);
    });
}

#[test]
fn a_range_is_drawn_into_a_texture_as_it_is_on_the_screen() {
    let (world, texture) = (busy_scene(), RenderTexture::new(SIZE).unwrap());
    let shown = scene_of(ImageLayer::from_texture(&texture));
    take_turn();
    let mut offscreen = Offscreen::new(SIZE).unwrap();
    let camera = Camera::new(offscreen.viewport());
    offscreen.draw_range(&world, &camera, 1..2).unwrap();
    let expected = offscreen.take_image().unwrap();
    offscreen.draw_range_to_texture(&world, &camera, 1..2, &texture).unwrap();
    offscreen.draw(&shown, &camera).unwrap();
    assert_same(&offscreen.take_image().unwrap(), &expected, "order 1");
}
