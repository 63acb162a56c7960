//! Hosts whose framebuffers, viewports and contexts are not the plainest.

use glow::HasContext;
use multiplane::effects::RenderTexture;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, SIZE, on_both};
use crate::support::pictures::*;

#[test]
fn a_multisampled_framebuffer_gets_the_picture_of_a_plain_one() {
    on_both(|gpu| {
        let mut scene = lavish_scene();
        let mut camera = gpu.camera_at([0.3, 0.6]);
        camera.set_viewport(gpu.viewport().part([-9, 7], [150, 130]));
        camera.set_zoom(1.37);
        camera.set_rotation(0.4);
        for background in [Some(BLUE), None] {
            scene.set_background(background);
            let [plain, multisampled] = [0, 4].map(|samples| {
                gpu.set_target(SIZE, samples, glow::RGBA8);
                // SAFETY: the context is current.
                unsafe { gpu.gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.2, 0.4, 0.0, 0.6]) };
                gpu.shot(&scene, &camera)
            });
            assert_same(&multisampled, &plain, "with four samples");
        }
        // SAFETY: the context is current.
        assert!(gpu.api == Api::Embedded || unsafe { gpu.gl.is_enabled(glow::MULTISAMPLE) });
    });
}

#[test]
fn an_srgb_framebuffer_gets_the_right_colours_or_on_es_an_error() {
    on_both(|gpu| {
        let (gray, mut scene) = (Color::rgb(100, 128, 200), Scene::new());
        scene.set_background(gray);
        gpu.set_target(SIZE, 0, glow::SRGB8_ALPHA8);
        let outcome = gpu.renderer.draw(&scene, &gpu.camera());
        match gpu.api {
            Api::Desktop => assert_eq!(at(&gpu.take(), 3, 3), gray),
            Api::Embedded => assert!(outcome.unwrap_err().to_string().contains("sRGB")),
        }
    });
}

#[test]
fn a_framebuffer_that_is_said_to_be_opaque_is_multiplied_in_one_draw() {
    on_both(|gpu| {
        let stain =
            |x| Character::new(plain([20, 20], Color::rgb(200, 100, 50))).with_position([x, 30.0]);
        let scene = scene_of(cast([20.0, 25.0, 30.0].map(stain)).with_blend(Blend::Multiply));
        let [copied, direct] = [false, true].map(|is_opaque| {
            // SAFETY: the context is current.
            unsafe { gpu.gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.8, 0.8, 0.8, 1.0]) };
            gpu.renderer.set_framebuffer_opaque(is_opaque);
            (gpu.draw(&scene, &gpu.camera()).draw_calls, gpu.take())
        });
        assert_eq!([copied.0, direct.0], [3, 1]);
        assert_close(&direct.1, &copied.1, 1, "with no copies");
    });
}

#[test]
fn an_offscreen_gives_back_the_context_that_was_current() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let (scene, camera) = (busy_scene(), gpu.camera());
    let expected = gpu.shot(&scene, &camera);
    let mut check = |after| assert_same(&gpu.shot(&scene, &camera), &expected, after);
    let mut offscreen = Offscreen::new([16, 16]).unwrap();
    check("new");
    offscreen.draw(&scene, &Camera::new(offscreen.viewport())).unwrap();
    check("draw");
    offscreen.resize([0, 9]).unwrap_err();
    check("an error");
    offscreen.take_image().unwrap();
    check("take_image");
    drop(offscreen);
    check("drop");
}

#[test]
fn errors_other_than_a_lack_of_memory_leave_render_textures_as_they_are() {
    on_both(|gpu| {
        let (texture, mut red) = (RenderTexture::new([8, 8]).unwrap(), Scene::new());
        red.set_background(RED);
        gpu.renderer.draw_to_texture(&red, &Camera::new(Viewport::new([8, 8])), &texture).unwrap();

        // A blend mode needs a copy of all of the framebuffer.
        let blended = scene_of(ImageLayer::new(noise(1, [9, 9], false)).with_blend(Blend::Overlay));
        let on_wide = Camera::new(Viewport::new([99_000, 120]).part([0, 0], SIZE));
        let endless = Camera::new(Viewport::new([u32::MAX; 2]));
        for (scene, camera) in [(&blended, &on_wide), (&lavish_scene(), &endless)] {
            assert_eq!(gpu.renderer.draw(scene, camera).unwrap_err().kind(), ErrorKind::TooLarge);
            let shown = gpu.shot(&scene_of(ImageLayer::from_texture(&texture)), &gpu.camera());
            assert_eq!(
                bounds_of(&shown, |color| color == RED),
                Some(Rect::new([0.0; 2], [8.0; 2]))
            );
        }
    });
}
