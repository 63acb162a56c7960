//! multiplane between two of macroquad's own drawings: a sky behind it, and a gauge in front. The arrows scroll.

#[path = "../../../valley/mod.rs"]
mod valley;

use macroquad::prelude::*;
use multiplane::{Layer, Renderer, Viewport};

fn window() -> Conf {
    Conf {
        window_title: "macroquad".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

async fn play() -> multiplane::Result<()> {
    // SAFETY: macroquad keeps its one context current on this thread.
    let mut renderer = unsafe { Renderer::for_current_context() }?;
    // macroquad remembers what it has bound, and would not bind it again.
    renderer.set_restores_state(true);

    let mut scene = valley::landscape()?;
    scene.add(valley::row("tree", 1.0, &[[60.0, 143.0], [400.0, 150.0], [240.0, 147.0]])?);
    let sky = scene.ids().next().expect("the landscape's sky");
    scene[sky].set_visible(false);
    let mut camera = valley::camera(Viewport::new([1280, 720]));

    let mut speed = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        let dt = get_frame_time();
        let held = |key| f32::from(u8::from(is_key_down(key)));
        speed += (held(KeyCode::Right) - held(KeyCode::Left) - speed) * (1.0 - (-4.0 * dt).exp());
        scene.advance(dt.into());
        let (width, height) = miniquad::window::screen_size();
        camera.set_viewport(
            Viewport::new([width as u32, height as u32]).with_density(screen_dpi_scale().into()),
        );
        camera.set_position([camera.position().x + f64::from(speed * 160.0 * dt), 90.0]);

        clear_background(Color::from_hex(0xf4b183));
        draw_poly(
            screen_width() * 0.7,
            screen_height() * 0.3,
            64,
            90.0,
            0.0,
            Color::from_hex(0xfff1c1),
        );
        // SAFETY: nothing else has macroquad's context at this point. What it has batched must be drawn first.
        unsafe { get_internal_gl() }.flush();
        renderer.draw(&scene, &camera)?;
        draw_rectangle(24.0, 24.0, 248.0, 24.0, Color::from_hex(0x1a1a33));
        draw_rectangle(140.0 + speed * 112.0, 28.0, 16.0, 16.0, Color::from_hex(0xffcc33));
        next_frame().await;
    }
    renderer.destroy();
    Ok(())
}
