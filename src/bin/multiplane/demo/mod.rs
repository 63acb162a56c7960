//! The demo: a walk round a floating island. `examples/demo.rs` builds it alone, for the web and
//! for Android.

mod assets;
mod daylight;
mod hero;
pub mod world;

use multiplane::glm::DVec2;
use multiplane::shapes::ShapesLayer;
use multiplane::text::Label;
use multiplane::*;

use world::World;

pub const SIZE: [u32; 2] = [1280, 720];
const TITLE: &str = "multiplane: a walk round the island";
const KEYS: &str = "←↑↓→ walk    H hour    F11 full screen    Esc quit";
const GESTURES: &str = "hold to walk    second finger: hour";

pub fn play() -> Result<()> {
    Window::run(TITLE, SIZE, Demo::new, Demo::frame)
}

struct Demo {
    world: World,
    /// The help text, in a scene of its own so that the lighting does not affect it.
    help: Scene,
}

impl Demo {
    fn new(window: &mut Window) -> Result<Self> {
        window.set_icon(&assets::person("hero.png")?.tile(0)?.image().crop([0, 2], [16, 16])?);
        Ok(Self { world: World::new(window.viewport())?, help: help(KEYS) })
    }

    fn frame(&mut self, window: &mut Window, input: &Input) -> Result<()> {
        if input.was_pressed(Key::Escape) {
            window.close();
        }
        if input.was_pressed(Key::F11) {
            window.set_fullscreen(!window.is_fullscreen());
        }
        let fingers = input.touches();
        if fingers.first().is_some_and(|finger| finger.has_begun) {
            self.help = help(GESTURES);
        } else if !input.presses().is_empty() {
            self.help = help(KEYS);
        }
        if input.was_pressed(Key::H) || fingers.get(1).is_some_and(|finger| finger.has_begun) {
            self.world.hour.go_on();
        }
        self.world.update(self.direction(input), input.dt(), window.viewport())?;

        window.draw(self.world.scene(), self.world.camera())?;
        let mut plain = Camera::new(self.world.camera().viewport());
        plain.set_zoom((self.world.camera().zoom().x * 2.0 / 3.0).round());
        window.draw(&self.help, &plain)?;
        Ok(())
    }

    /// The direction to walk in: towards a finger or a held pointer, or else that of the arrow
    /// keys.
    fn direction(&self, input: &Input) -> DVec2 {
        match input.pointer().filter(|_| input.is_button_held(Button::Left)) {
            Some(pointer) => self.world.way_to(pointer),
            None => input.arrows(),
        }
    }
}

fn help(text: &str) -> Scene {
    let label = Label::new(text).with_anchor([0.0, 1.0]).with_position([6.0, -4.0]);
    let mut corner = ShapesLayer::new().with_view_anchor(ViewAnchor::BOTTOM_LEFT);
    corner.add(label.with_outline(Color::rgb(34, 28, 52)));
    let mut scene = Scene::new();
    scene.add(corner);
    scene
}
