//! An egui panel over a game in a multiplane `Window`. The arrows scroll, unless the panel has the keyboard.

mod overlay;
#[path = "../../../valley/mod.rs"]
mod valley;

use std::error::Error;

use multiplane::{Camera, Input, Key, Layer, Scene, Stats, Window};

use overlay::Overlay;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    Window::run("egui", [1280, 720], Game::new, Game::frame)
}

struct Game {
    scene: Scene,
    camera: Camera,
    overlay: Overlay,
    title: String,
}

impl Game {
    fn new(window: &mut Window) -> Result<Self> {
        let mut scene = valley::landscape()?;
        scene.add(valley::row("tree", 1.0, &[[70.0, 143.0], [400.0, 150.0], [240.0, 147.0]])?);
        let camera = valley::camera(window.viewport());
        Ok(Self { scene, camera, overlay: Overlay::new(window)?, title: "egui".into() })
    }

    fn frame(&mut self, window: &mut Window, input: &Input) -> Result<()> {
        if input.was_pressed(Key::Escape) {
            window.close();
        }
        if !self.overlay.context.egui_wants_keyboard_input() {
            let x =
                self.camera.position().x + input.axis(Key::Left, Key::Right) * 120.0 * input.dt();
            self.camera.set_position([x, 90.0]);
        }
        self.scene.advance(input.dt());
        let stats = window.draw(&self.scene, &self.camera)?;

        let mut is_renamed = false;
        self.overlay.show(window, input, |ui| {
            egui::Window::new("Layers").default_pos([16.0, 16.0]).show(ui, |ui| {
                is_renamed |= ui.text_edit_singleline(&mut self.title).changed();
                layer_controls(ui, &mut self.scene, stats);
            });
        });
        if is_renamed {
            window.set_title(&self.title);
        }
        Ok(())
    }
}

fn layer_controls(ui: &mut egui::Ui, scene: &mut Scene, stats: Stats) {
    let names = ["sky", "clouds", "mountains", "hills", "forest", "meadow", "trees"];
    for (id, name) in scene.ids().zip(names) {
        let layer = &mut scene[id];
        let mut opacity = layer.opacity();
        ui.add(egui::Slider::new(&mut opacity, 0.0..=1.0).text(name));
        layer.set_opacity(opacity);
    }
    ui.label(format!("{} draw calls, {} quads", stats.draw_calls, stats.quads));
}
