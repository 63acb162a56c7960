//! `multiplane view`: a window on a map that follows the designer's saves.

mod guides;
mod inspector;
mod overlay;
mod panels;
mod toggles;
mod watch;

use multiplane::glm::DVec2;
use multiplane::tiled::Map;
use multiplane::{Button, Camera, Color, Input, Key, Window};

use crate::Failure;
use crate::source::Source;
use overlay::Overlay;
use toggles::LayerToggles;
use watch::Watch;

const KEYS: [(&str, &str); 11] = [
    ("Arrows, or drag", "pan"),
    ("Wheel, or - and =", "zoom"),
    ("Home", "show the whole map"),
    ("G", "the grid"),
    ("O", "objects and their names"),
    ("C", "tiles' collision shapes"),
    ("1 to 9, 0", "hide or show one of the first ten layers"),
    ("[ and ], Space", "choose any layer, and hide or show it"),
    ("H", "this help"),
    ("F11", "fill the screen"),
    ("Escape", "quit"),
];

/// Tiled's own backdrop is a grey like this.
const BACKGROUND: Color = Color::rgb(96, 96, 96);
/// Screen pixels a second.
const PAN_SPEED: f64 = 900.0;
/// Zooms are powers of two, in this many steps each.
const STEPS: f64 = 4.0;

pub fn help() -> String {
    KEYS.iter().fold("Keys:".into(), |all, (keys, action)| format!("{all}\n  {keys:18}{action}"))
}

pub fn run(source: &Source) -> Result<(), Failure> {
    let mut watch = Watch::new();
    let mut map = watch.load(source)?;
    let mut window = Window::open("multiplane", [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    let mut toggles = LayerToggles::new(&map);
    let mut overlay = Overlay::new();
    overlay.set_fonts(&watch.fonts);
    eprintln!("{}\nLayers:\n{toggles}", help());
    show_all(&mut camera, &map);

    let mut time = 0.0;
    let mut title = String::new();
    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        if watch.has_changed() {
            let loaded = watch.load(source);
            overlay.set_fonts(&watch.fonts);
            overlay.error = loaded.as_ref().err().map(ToString::to_string);
            match loaded {
                Ok(loaded) => {
                    eprintln!("reloaded {}", source.map.display());
                    toggles.carry_over(&loaded);
                    map = loaded;
                }
                Err(error) => eprintln!("error: {error}"),
            }
        }
        camera.set_viewport(window.viewport());
        steer(&mut camera, &input);
        if input.was_pressed(Key::F11) {
            window.set_fullscreen(!window.is_fullscreen());
        }
        if input.was_pressed(Key::Home) {
            show_all(&mut camera, &map);
        }
        toggles.update(&input, &mut map);
        overlay.update(&input);

        let state =
            if overlay.error.is_some() { " (broken: showing the last good save)" } else { "" };
        let new_title = format!(
            "{}{state} | {:.0}% | {}",
            source.map.display(),
            camera.zoom().x * 100.0,
            toggles.chosen()
        );
        if new_title != title {
            title = new_title;
            window.set_title(&title);
        }
        time += input.dt();
        map.scene.set_time(time);
        map.scene.set_background(map.scene.background().unwrap_or(BACKGROUND));
        window.draw(&map.scene, &camera)?;
        overlay.draw(&mut window, &input, &map, &camera, &toggles)?;
    }
    Ok(())
}

fn steer(camera: &mut Camera, input: &Input) {
    // With both buttons down, the same movement must not count twice.
    let drags = [Button::Left, Button::Middle].map(|button| input.drag(button));
    let drag = if drags[0] == DVec2::zeros() { drags[1] } else { drags[0] };
    let zoom = camera.zoom().x;
    let position = camera.position() + (input.arrows() * PAN_SPEED * input.dt() - drag) / zoom;

    let count = |key| input.presses().iter().filter(|&&pressed| pressed == key).count() as f64;
    let steps = input.wheel() + count(Key::Equal) - count(Key::Minus);
    let new_zoom = zoom_at(zoom.log2() * STEPS + steps);
    // The point of the ground under the pointer stays under it.
    let from_center = input
        .pointer()
        .map_or(DVec2::zeros(), |pointer| pointer - camera.viewport().rect().center());
    camera.set_position(position + from_center * (1.0 / zoom - 1.0 / new_zoom));
    camera.set_zoom(new_zoom);
}

fn show_all(camera: &mut Camera, map: &Map) {
    let bounds = map.export_bounds();
    let fit = camera.viewport().rect().size().component_div(&bounds.size()).min();
    // Pixel art looks best at a power of two.
    camera.set_zoom(zoom_at(fit.log2().floor().min(2.0) * STEPS));
    camera.set_position(bounds.center());
}

fn zoom_at(step: f64) -> f64 {
    ((step * 64.0).round() / 64.0 / STEPS).clamp(-5.0, 6.0).exp2()
}
