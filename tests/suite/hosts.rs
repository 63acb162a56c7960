//! Hosts whose framebuffers, viewports and contexts are not the plainest.

use glow::HasContext;
use multiplane::effects::RenderTexture;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, SIZE, on_both, take_turn};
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

#[test]
fn a_renderer_finds_the_current_context_with_no_loader() {
    on_both(|gpu| {
        let scene = busy_scene();
        let expected = gpu.shot(&scene, &gpu.camera());
        // SAFETY: the context is current.
        gpu.renderer = unsafe { Renderer::for_current_context() }.unwrap();
        assert_same(&gpu.shot(&scene, &gpu.camera()), &expected, "with no loader");
        assert_eq!(gpu.renderer.driver().is_embedded, gpu.api == Api::Embedded);
    });
    // SAFETY: there is no context, so no renderer is made.
    let without = std::thread::spawn(|| unsafe { Renderer::for_current_context() }.unwrap_err());
    assert!(without.join().unwrap().to_string().contains("no OpenGL context is current"));
}

#[test]
fn a_game_draws_for_itself_in_an_offscreen() {
    take_turn();
    let mut offscreen = Offscreen::new([8, 8]).unwrap();
    // SAFETY: the context is current.
    let own_drawing = |offscreen: &mut Offscreen| unsafe {
        let gl = glow::Context::from_loader_function_cstr(|name| offscreen.get_proc_address(name));
        gl.enable(glow::SCISSOR_TEST);
        gl.scissor(0, 0, 8, 2);
        gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0, 0.0, 0.0, 1.0]);
        // None of this may upset what follows.
        gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
        gl.pixel_store_i32(glow::PACK_ROW_LENGTH, 999);
    };
    offscreen.with_context(own_drawing).unwrap();
    let scene = scene_of(ImageLayer::new(painted([8, 3], |_, _| RED)));
    offscreen.draw(&scene, &Camera::new(offscreen.viewport())).unwrap();
    let picture = offscreen.take_image().unwrap();
    assert_eq!([1, 4, 7].map(|y| at(&picture, 3, y)), [RED, Color::TRANSPARENT, Color::BLACK]);
}

#[test]
fn a_camera_from_before_a_resize_draws_from_the_top_left() {
    take_turn();
    let mut offscreen = Offscreen::new([8, 8]).unwrap();
    let camera = Camera::new(offscreen.viewport());
    offscreen.resize([20, 30]).unwrap();
    offscreen.draw(&scene_of(ImageLayer::new(painted([4, 4], |_, _| RED))), &camera).unwrap();
    assert_eq!(
        painted_bounds(&offscreen.take_image().unwrap()),
        Some(Rect::new([0.0; 2], [4.0; 2]))
    );
}

#[test]
fn a_density_draws_as_a_virtual_screen_of_that_scale_does() {
    on_both(|gpu| {
        let scene = lavish_scene();
        for (density, snaps, is_pixelated) in
            [(2.0, false, false), (2.0, true, true), (1.25, true, false)]
        {
            let mut dense = gpu.camera_at([3.3, 1.6]);
            dense.set_zoom(1.5);
            dense.set_rotation(0.2);
            dense.set_snaps(snaps);
            dense.set_pixelated(is_pixelated);
            let mut scaled = dense.clone();
            dense.set_viewport(gpu.viewport().with_density(density));
            scaled.set_resolution(SIZE.map(|side| (f64::from(side) / density) as u32));
            scaled.set_scaling(Scaling::Fit);
            assert_eq!(dense.view_size(), scaled.view_size());
            assert_same(&gpu.shot(&scene, &dense), &gpu.shot(&scene, &scaled), "at a density");
        }
    });
}

#[test]
fn logical_parts_meet_at_any_density() {
    let screen = Viewport::new([1001, 500]).with_density(1.25);
    let [left, right] = [0.0, 333.0].map(|x| screen.logical_part([x, 0.0], [333.0, 400.0]));
    assert_eq!(left.rect().max, glm::vec2(416.0, 500.0));
    assert_eq!(right.rect().min.x, 416.0);
    assert_eq!([right.density(), screen.with_density(f64::NAN).density()], [1.25, 1.0]);
}
