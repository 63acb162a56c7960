//! Being a guest in someone else's context.

use glow::HasContext;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, SIZE, on_both, take_turn};
use crate::support::pictures::*;

const SWITCHES: [u32; 8] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::STENCIL_TEST,
    glow::DITHER,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_COVERAGE,
];
const UNPACKING: [u32; 6] = [
    glow::UNPACK_ALIGNMENT,
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_SKIP_ROWS,
    glow::UNPACK_SKIP_PIXELS,
    glow::UNPACK_IMAGE_HEIGHT,
    glow::UNPACK_SKIP_IMAGES,
];

/// Runs a test on each API, with a scene that has no light or effects and with one that has all.
fn on_each(test: impl Fn(&mut Gpu, Scene)) {
    for scene in [busy_scene, lavish_scene] {
        on_both(|gpu| test(gpu, scene()));
    }
}

/// Leaves the context in a state in which a careless renderer would draw nothing, or rubbish.
fn make_odd(gpu: &Gpu) {
    let gl = &gpu.gl;
    // SAFETY: the context is current.
    unsafe {
        let storage = gl.create_renderbuffer().ok();
        gl.bind_renderbuffer(glow::RENDERBUFFER, storage);
        gl.renderbuffer_storage(
            glow::RENDERBUFFER,
            glow::DEPTH24_STENCIL8,
            SIZE[0] as i32,
            SIZE[1] as i32,
        );
        gl.framebuffer_renderbuffer(
            glow::FRAMEBUFFER,
            glow::DEPTH_STENCIL_ATTACHMENT,
            glow::RENDERBUFFER,
            storage,
        );
        SWITCHES[1..].iter().for_each(|&switch| gl.enable(switch));
        gl.disable(glow::BLEND);
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.depth_func(glow::NEVER);
        gl.stencil_func(glow::NEVER, 0, 0);
        gl.color_mask(false, true, false, false);
        gl.blend_equation_separate(glow::FUNC_SUBTRACT, glow::MIN);
        gl.blend_func_separate(glow::DST_COLOR, glow::ZERO, glow::SRC_ALPHA, glow::DST_ALPHA);
        gl.viewport(3, 4, 5, 6);
        gl.clear_color(1.0, 0.5, 0.25, 1.0);
        UNPACKING.iter().for_each(|&name| gl.pixel_store_i32(name, 8));
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        for target in [
            glow::PIXEL_UNPACK_BUFFER,
            glow::ARRAY_BUFFER,
            glow::ELEMENT_ARRAY_BUFFER,
            glow::COPY_READ_BUFFER,
        ] {
            gl.bind_buffer(target, gl.create_buffer().ok());
        }
        for unit in 0..12 {
            let sampler = gl.create_sampler().unwrap();
            gl.sampler_parameter_i32(
                sampler,
                glow::TEXTURE_MIN_FILTER,
                glow::LINEAR_MIPMAP_LINEAR as i32,
            );
            gl.bind_sampler(unit, Some(sampler));
            gl.active_texture(glow::TEXTURE0 + unit);
            [glow::TEXTURE_2D, glow::TEXTURE_2D_ARRAY]
                .into_iter()
                .for_each(|target| gl.bind_texture(target, gl.create_texture().ok()));
        }
        if gpu.api == Api::Desktop {
            [
                glow::PRIMITIVE_RESTART,
                glow::PRIMITIVE_RESTART_FIXED_INDEX,
                glow::COLOR_LOGIC_OP,
                glow::FRAMEBUFFER_SRGB,
            ]
            .into_iter()
            .for_each(|switch| gl.enable(switch));
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::LINE);
            gl.pixel_store_i32(glow::UNPACK_SWAP_BYTES, 1);
        }
    }
}

fn query(gpu: &Gpu, name: u32) -> [i32; 4] {
    let mut values = [0; 4];
    // SAFETY: the context is current, and no parameter asked for has more than four values.
    unsafe { gpu.gl.get_parameter_i32_slice(name, &mut values) };
    values
}

fn whole_state(gpu: &Gpu) -> Vec<(u32, [i32; 4])> {
    use glow::*;
    let mut names = vec![
        VIEWPORT,
        SCISSOR_TEST,
        SCISSOR_BOX,
        COLOR_WRITEMASK,
        COLOR_CLEAR_VALUE,
        CURRENT_PROGRAM,
        ACTIVE_TEXTURE,
    ];
    names.extend([
        BLEND_EQUATION_RGB,
        BLEND_EQUATION_ALPHA,
        BLEND_SRC_RGB,
        BLEND_DST_RGB,
        BLEND_SRC_ALPHA,
        BLEND_DST_ALPHA,
    ]);
    names.extend([
        VERTEX_ARRAY_BINDING,
        ARRAY_BUFFER_BINDING,
        ELEMENT_ARRAY_BUFFER_BINDING,
        PIXEL_UNPACK_BUFFER_BINDING,
    ]);
    names.extend([
        COPY_READ_BUFFER_BINDING,
        COPY_WRITE_BUFFER_BINDING,
        DRAW_FRAMEBUFFER_BINDING,
        READ_FRAMEBUFFER_BINDING,
    ]);
    names.extend(SWITCHES.into_iter().chain(UNPACKING));
    if gpu.api == Api::Desktop {
        names.extend([PRIMITIVE_RESTART, PRIMITIVE_RESTART_FIXED_INDEX]);
        names.extend([COLOR_LOGIC_OP, FRAMEBUFFER_SRGB, POLYGON_MODE, UNPACK_SWAP_BYTES]);
    }
    let mut state: Vec<_> = names.into_iter().map(|name| (name, query(gpu, name))).collect();
    for unit in (TEXTURE0..TEXTURE12).chain([query(gpu, ACTIVE_TEXTURE)[0] as u32]) {
        // SAFETY: the context is current.
        unsafe { gpu.gl.active_texture(unit) };
        state.extend(
            [TEXTURE_BINDING_2D, TEXTURE_BINDING_2D_ARRAY, SAMPLER_BINDING]
                .map(|name| (name, query(gpu, name))),
        );
    }
    state
}

#[test]
fn odd_host_state_gives_the_same_picture_and_the_documented_exit_state() {
    on_each(|gpu, scene| {
        let camera = gpu.camera_at([0.0, 0.0]);
        let expected = gpu.fresh_shot(&scene, &camera);
        for draw in ["the first draw, which uploads", "a later draw"] {
            make_odd(gpu);
            gpu.draw(&scene, &camera);
            assert_eq!(SWITCHES.map(|switch| query(gpu, switch)[0]), [1, 0, 0, 0, 0, 0, 0, 0]);
            assert_eq!(
                [glow::VIEWPORT, glow::COLOR_WRITEMASK].map(|name| query(gpu, name)),
                [[0, 0, 160, 120], [1; 4]]
            );
            let names = [
                glow::BLEND_EQUATION_RGB,
                glow::BLEND_SRC_RGB,
                glow::BLEND_DST_ALPHA,
                glow::VERTEX_ARRAY_BINDING,
                glow::ACTIVE_TEXTURE,
            ];
            assert_eq!(
                names.map(|name| query(gpu, name)[0] as u32),
                [glow::FUNC_ADD, glow::ONE, glow::ONE_MINUS_SRC_ALPHA, 0, glow::TEXTURE0]
            );
            assert_eq!(query(gpu, glow::CURRENT_PROGRAM)[0], 0);
            assert_same(&gpu.take(), &expected, draw);
        }
    });
}

#[test]
fn when_asked_it_restores_the_hosts_state_whole() {
    on_each(|gpu, scene| {
        make_odd(gpu);
        let before = whole_state(gpu);
        let mut renderer = gpu.new_renderer();
        renderer.set_restores_state(true);
        let camera = gpu.camera_at([0.0, 0.0]);
        assert!(renderer.draw(&scene, &camera).unwrap().texture_bytes > 0);
        assert_eq!(whole_state(gpu), before, "after uploads");
        renderer.draw(&scene, &camera).unwrap();
        assert_eq!(whole_state(gpu), before, "after a draw");
        renderer.destroy();
        assert_eq!(whole_state(gpu), before, "after destroy");
    });
}

#[test]
fn the_hosts_scissor_is_respected() {
    on_each(|gpu, scene| {
        let camera = gpu.camera_at([0.0, 0.0]);
        let whole = gpu.fresh_shot(&scene, &camera);
        // SAFETY: the context is current.
        unsafe {
            gpu.gl.enable(glow::SCISSOR_TEST);
            gpu.gl.scissor(30, 10, 100, 70);
            gpu.draw(&scene, &camera);
            assert_eq!(
                [glow::SCISSOR_TEST, glow::SCISSOR_BOX].map(|name| query(gpu, name)),
                [[1, 0, 0, 0], [30, 10, 100, 70]]
            );
            gpu.gl.disable(glow::SCISSOR_TEST);
        }
        let inside = |x, y| {
            if (30..130).contains(&x) && (40..110).contains(&y) {
                at(&whole, x, y)
            } else {
                Color::TRANSPARENT
            }
        };
        assert_same(&gpu.take(), &painted(SIZE, inside), "scissored");
    });
}

#[test]
fn a_blend_mode_works_on_any_multisampled_format_or_says_that_it_cannot() {
    on_both(|gpu| {
        let common = [glow::RGB10_A2, glow::RGB565, glow::RGBA4, glow::RGB5_A1];
        for format in common.into_iter().chain((gpu.api == Api::Desktop).then_some(glow::RGB10)) {
            gpu.set_target(SIZE, 4, format);
            match gpu.renderer.draw(&multiplied(), &gpu.camera()) {
                Ok(_) => assert!(distance(at(&gpu.take(), 9, 9), PRODUCT) <= 12, "{format:#x}"),
                Err(error) => {
                    assert!(error.to_string().contains("copy of the framebuffer"), "{error}");
                    assert!([glow::RGBA4, glow::RGB5_A1].contains(&format), "{format:#x}");
                    gpu.forgive_errors();
                }
            }
        }
    });
}

#[test]
fn a_blend_mode_works_in_a_multisampled_window_of_any_depth() {
    use glutin::config::{ColorBufferType, GlConfig};
    for api in [Api::Desktop, Api::Embedded] {
        for (bits, alpha) in [(10, 0), (10, 2), (8, 0), (8, 8)] {
            let (mut gpu, _surface) = Gpu::with_own_framebuffer(api, |config| {
                let color = ColorBufferType::Rgb { r_size: bits, g_size: bits, b_size: bits };
                (config.color_buffer_type(), config.alpha_size(), config.num_samples())
                    == (Some(color), alpha, 4)
            });
            gpu.draw(&multiplied(), &gpu.camera());
            let mut pixel = [0; 4];
            let out = glow::PixelPackData::Slice(Some(&mut pixel));
            // SAFETY: the context is current, and there is room for one pixel.
            unsafe { gpu.gl.read_pixels(9, 110, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, out) };
            let [r, g, b, _] = pixel;
            assert!(
                distance(Color::rgb(r, g, b), PRODUCT) <= 1,
                "{pixel:?} on {api:?} at {bits}, {alpha}"
            );
        }
    }
}

const PRODUCT: Color = Color::rgb(100, 50, 20);

/// The lower image does not cover the view, so the upper one needs a copy of it.
fn multiplied() -> Scene {
    let mut scene = scene_of(ImageLayer::new(painted([99, 99], |_, _| Color::rgb(200, 100, 40))));
    scene.add(
        ImageLayer::new(painted([50, 50], |_, _| Color::rgb(128, 128, 128)))
            .with_blend(Blend::Multiply),
    );
    scene
}

#[test]
#[ignore = "slow"]
fn the_framebuffer_may_be_multisampled_lack_alpha_or_be_a_texture() {
    on_each(|gpu, mut scene| {
        let camera = gpu.camera_at([0.0, 0.0]);
        let expected = gpu.shot(&scene, &camera);
        for (samples, format) in [(4, glow::RGBA8), (4, glow::RGB8), (0, glow::RGB8)] {
            gpu.set_target(SIZE, samples, format);
            assert_close(
                &gpu.shot(&scene, &camera),
                &expected,
                1,
                &format!("{samples} samples of format {format:#x}"),
            );
        }
        gpu.resize(SIZE);
        // SAFETY: the context is current.
        unsafe {
            let (gl, texture, nothing) =
                (&gpu.gl, gpu.gl.create_texture().ok(), glow::PixelUnpackData::Slice(None));
            gl.bind_texture(glow::TEXTURE_2D, texture);
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::RGBA8 as i32,
                160,
                120,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                nothing,
            );
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                texture,
                0,
            );
        }
        assert_same(&gpu.shot(&scene, &camera), &expected, "a texture");

        // Nor does it clear: with no background, the last picture shows through.
        gpu.draw(&scene, &camera);
        scene = Scene::new();
        assert_same(&gpu.shot(&scene, &camera), &expected, "drawn over");
    });
}

#[test]
fn destroy_leaves_no_object_and_drop_makes_no_call() {
    on_each(|gpu, scene| {
        let before = gpu.objects(1000);
        gpu.fresh_shot(&scene, &gpu.camera());
        assert_eq!(gpu.objects(1000), before);

        let mut renderer = gpu.new_renderer();
        renderer.draw(&scene, &gpu.camera()).unwrap();
        let in_use = gpu.objects(1000);
        assert!(in_use.iter().zip(before).all(|(now, before)| *now > before));
        // On a thread with no context at all.
        std::thread::spawn(move || drop(renderer)).join().unwrap();
        assert_eq!(gpu.objects(1000), in_use);
    });
}

#[test]
fn a_fresh_renderer_on_a_fresh_context_draws_the_same() {
    let scene = busy_scene();
    let [first, second, embedded] = [Api::Desktop, Api::Desktop, Api::Embedded].map(|api| {
        let mut gpu = Gpu::new(api);
        gpu.shot(&scene, &gpu.camera_at([0.0, 0.0]))
    });
    assert_same(&second, &first, "after losing the context");
    assert_same(&embedded, &first, "on OpenGL ES");
    let mut offscreen = Offscreen::new(SIZE).unwrap();
    let mut camera = Camera::new(offscreen.viewport());
    camera.set_position([0.0, 0.0]);
    offscreen.draw(&scene, &camera).unwrap();
    assert_same(&offscreen.take_image().unwrap(), &first, "offscreen");
    assert_eq!(painted_bounds(&offscreen.take_image().unwrap()), None);
}

#[test]
fn two_renderers_share_a_changing_scene() {
    on_both(|gpu| {
        let (mut scene, mut other, tiles) = (Scene::new(), gpu.new_renderer(), tiles());
        let grid = scene.add(GridLayer::new([8, 8]).unwrap());
        for frame in 0..40 {
            scene[grid]
                .fill(
                    [frame % 13, frame % 7],
                    [frame as u32 % 20 + 1, 9],
                    &tiles[frame as usize % 8],
                )
                .unwrap();
            let picture = gpu.shot(&scene, &gpu.camera());
            if frame % 3 == 0 {
                other.draw(&scene, &gpu.camera()).unwrap();
                assert_same(&gpu.take(), &picture, &format!("frame {frame}"));
            }
        }
    });
}

#[test]
fn offscreens_take_turns_and_refuse_impossible_sizes() {
    take_turn();
    let mut pair = [RED, BLUE].map(|color| (Offscreen::new([4, 4]).unwrap(), color));
    for (offscreen, color) in &mut pair {
        offscreen.resize([9, 7]).unwrap();
        assert!(offscreen.resize([0, 7]).is_err() && offscreen.viewport() == Viewport::new([9, 7]));
        let mut scene = Scene::new();
        scene.set_background(Color { a: 128, ..*color });
        offscreen.draw(&scene, &Camera::new(offscreen.viewport())).unwrap();
    }
    for (offscreen, color) in &mut pair {
        assert_eq!(at(&offscreen.take_image().unwrap(), 8, 6), Color { a: 128, ..*color });
    }
    assert_eq!(
        [[0, 4], [40_000, 4]].map(|size| Offscreen::new(size).unwrap_err().kind()),
        [ErrorKind::Argument, ErrorKind::TooLarge]
    );
}
