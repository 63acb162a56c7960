//! `multiplane view`: shows a map in a window, and reloads it whenever it is saved.

mod guides;
mod inspector;
mod live;
mod overlay;
mod panels;
mod player;
mod toggles;

use multiplane::glm::{DVec2, UVec2};
use multiplane::{Button, Camera, Color, Input, Key, Window};

use crate::content::Content;
use crate::source::Source;
use crate::{Failure, terminal, values};
use live::Live;
use overlay::Overlay;
use player::Player;
use toggles::LayerToggles;

const KEYS: [(&str, &str); 12] = [
    ("Arrows, or drag", "pan"),
    ("Wheel, or - and =", "zoom"),
    ("Home", "show the whole map"),
    ("Page Up and Down", "another floor of an LDtk world"),
    ("G", "the grid"),
    ("O", "objects, entities or slices, and their names"),
    ("C", "collision shapes, or IntGrid values"),
    ("1 to 9, 0", "hide or show one of the first ten layers"),
    ("[ and ], Space", "choose a layer and hide it, or a clip and pause it"),
    ("H", "this help"),
    ("F11", "fill the screen"),
    ("Escape", "quit"),
];

/// Tiled's own backdrop is a grey like this.
const BACKGROUND: Color = Color::rgb(96, 96, 96);
/// Screen pixels a second.
const PAN_SPEED: f64 = 900.0;
/// The number of zoom steps in each doubling.
const STEPS: f64 = 4.0;

pub fn help() -> String {
    KEYS.iter().fold("Keys:".into(), |all, (keys, action)| format!("{all}\n  {keys:18}{action}"))
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,

    /// Show only what a game with a screen of this size would show, enlarged by a whole number
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    resolution: Option<UVec2>,
}

pub fn run(Arguments { source, resolution }: &Arguments) -> Result<(), Failure> {
    let mut live = Live::open(source)?;
    let mut window = Window::open("multiplane", [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    if let Some(resolution) = resolution {
        camera.set_resolution(*resolution);
    }
    let mut toggles = LayerToggles::new(&live.content);
    let mut overlay = Overlay::new(&live.fonts());
    eprintln!("{}\nLayers:\n{toggles}", help());
    go_home(&mut camera, &live.content);

    let mut title = String::new();
    let mut player = Player::default();
    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        let has_new_fonts = live.follow_fonts();
        if has_new_fonts {
            overlay.set_fonts(&live.fonts());
        }
        let floors = [(Key::PageUp, true), (Key::PageDown, false)];
        let has_climbed =
            floors.iter().any(|&(key, is_up)| input.was_pressed(key) && live.climb(is_up));
        if live.update() || has_new_fonts || has_climbed {
            toggles.carry_over(&live.content);
        }
        overlay.error = live.error.as_ref().map(ToString::to_string);
        let content = &mut live.content;
        steer(&mut camera, &input);
        if input.was_pressed(Key::F11) {
            window.set_fullscreen(!window.is_fullscreen());
        }
        if input.was_pressed(Key::Home) {
            go_home(&mut camera, content);
        }
        toggles.update(&input, content.scene_mut());
        overlay.update(&input);
        content.scene_mut().advance(input.dt());
        overlay.playing = match content {
            Content::Sprite(sheet, scene) => {
                Some((player.update(&input, sheet, scene), player.frame))
            }
            _ => None,
        };

        let state =
            if overlay.error.is_some() { " (broken: showing the last good save)" } else { "" };
        let new_title = format!(
            "{}{state} | {:.0}% | {}",
            terminal::printable(source.map.display()),
            camera.zoom().x * 100.0,
            overlay.playing.clone().map_or_else(|| toggles.chosen(), |(clip, _)| clip)
        );
        if new_title != title {
            title = new_title;
            window.set_title(&title);
        }
        let scene = content.scene_mut();
        scene.set_background(scene.background().unwrap_or(BACKGROUND));
        window.draw(scene, &camera)?;
        overlay.draw(&mut window, &input, content, &camera, &toggles)?;
    }
    Ok(())
}

fn steer(camera: &mut Camera, input: &Input) {
    // With both buttons down, the same movement must not count twice.
    let drags = [Button::Left, Button::Middle].map(|button| input.drag(button));
    let drag = if drags[0] == DVec2::zeros() { drags[1] } else { drags[0] };
    let zoom = camera.zoom().x;
    let picture = camera.picture().rect();
    let pixel = camera.pixel_size();
    let position =
        camera.position() + (input.arrows() * PAN_SPEED * input.dt() - drag) / (zoom * pixel);

    let count = |key| input.presses().iter().filter(|&&pressed| pressed == key).count() as f64;
    let spread = input.pinch().map_or(0.0, |pinch| pinch.zoom.log2() * STEPS);
    let steps = input.wheel() + spread + count(Key::Equal) - count(Key::Minus);
    let new_zoom = zoom_at(zoom.log2() * STEPS + steps);
    // The point of the ground under the pointer stays under it.
    let from_center =
        input.pointer().map_or(DVec2::zeros(), |pointer| (pointer - picture.center()) / pixel);
    camera.set_position(position + from_center * (1.0 / zoom - 1.0 / new_zoom));
    camera.set_zoom(new_zoom);
}

/// Shows the whole map or, at a game's resolution, its middle at its own size.
fn go_home(camera: &mut Camera, content: &Content) {
    let Some(bounds) = content.frame() else { return };
    let fit = match camera.resolution() {
        None => camera.view_size().component_div(&bounds.size()).min(),
        Some(_) => 1.0,
    };
    let most = if matches!(content, Content::Sprite(..)) { 4.0 } else { 2.0 };
    // Pixel art looks best at a power of two.
    camera.set_zoom(zoom_at(fit.log2().floor().min(most) * STEPS));
    camera.set_position(bounds.center());
}

fn zoom_at(step: f64) -> f64 {
    ((step * 64.0).round() / 64.0 / STEPS).clamp(-5.0, 6.0).exp2()
}
