//! multiplane in an SDL2 game's multisampled window. The arrows scroll, and the game draws its own
//! gauge.

#[path = "../../../valley/mod.rs"]
mod valley;

use std::error::Error;
use std::time::Instant;

use glow::HasContext;
use multiplane::{Renderer, ShadowSource, Shadows, Viewport};
use sdl2::event::Event;
use sdl2::keyboard::Scancode;
use sdl2::video::GLProfile;

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let video = sdl.video()?;
    video.gl_attr().set_context_profile(GLProfile::Core);
    video.gl_attr().set_context_version(3, 3);
    video.gl_attr().set_multisample_samples(4);
    let window = video.window("sdl2", 1280, 720).opengl().resizable().allow_highdpi().build()?;
    let _context = window.gl_create_context()?;

    let load = |name: &std::ffi::CStr| video.gl_get_proc_address(&name.to_string_lossy()).cast();
    // SAFETY: the context is current on this thread until the end of `main`.
    let (gl, mut renderer) =
        unsafe { (glow::Context::from_loader_function_cstr(load), Renderer::new(load)?) };

    let mut scene = valley::landscape()?;
    let trees = valley::row("tree", 1.0, &[[60.0, 143.0], [400.0, 150.0], [240.0, 147.0]])?;
    scene.add(trees.with_shadows(Shadows::new(ShadowSource::distant([1.0, 0.5], 180.0))));
    let mut camera = valley::camera(Viewport::new([1280, 720]));

    let (mut events, mut last_frame, mut speed) = (sdl.event_pump()?, Instant::now(), 0.0);
    let quits = |event| {
        matches!(
            event,
            Event::Quit { .. } | Event::KeyDown { scancode: Some(Scancode::Escape), .. }
        )
    };
    while !events.poll_iter().any(quits) {
        let dt = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
        let held = |key| f64::from(u8::from(events.keyboard_state().is_scancode_pressed(key)));
        speed += (held(Scancode::Right) - held(Scancode::Left) - speed) * (1.0 - (-4.0 * dt).exp());
        scene.advance(dt);
        camera.set_viewport(Viewport::new(<[u32; 2]>::from(window.drawable_size())));
        camera.set_position([camera.position().x + speed * 160.0 * dt, 90.0]);

        let fill = |[left, bottom, width, height]: [i32; 4], [red, green, blue]: [f32; 3]| {
            // SAFETY: the context is current.
            unsafe {
                gl.enable(glow::SCISSOR_TEST);
                gl.scissor(left, bottom, width, height);
                gl.clear_color(red, green, blue, 1.0);
                gl.clear(glow::COLOR_BUFFER_BIT);
                gl.disable(glow::SCISSOR_TEST);
            }
        };
        fill(camera.viewport().to_gl(), [0.0; 3]);
        renderer.draw(&scene, &camera)?;
        fill([24, 24, 248, 24], [0.1, 0.1, 0.2]);
        fill([140 + (speed * 112.0) as i32, 28, 16, 16], [1.0, 0.8, 0.2]);
        window.gl_swap_window();
    }
    renderer.destroy();
    Ok(())
}
