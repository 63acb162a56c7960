//! multiplane in a panel of an eframe application, with sliders for parallax and light. The arrows
//! scroll.

#[path = "../../../valley/mod.rs"]
mod valley;

use std::error::Error;
use std::sync::{Arc, Mutex};

use eframe::egui::{self, Key, Slider};
use eframe::egui_glow::CallbackFn;
use multiplane::{
    Camera, CharactersLayer, Layer, LayerId, Renderer, Scene, ShadowSource, Shadows, Viewport,
};

/// What the paint callback needs. It runs after `ui`, so the two share this.
struct World {
    scene: Scene,
    camera: Camera,
    renderer: Option<Renderer>,
}

struct App {
    world: Arc<Mutex<World>>,
    trees: LayerId<CharactersLayer>,
    /// The light's direction in degrees, its height, and the shadows' softness.
    light: [f64; 3],
}

impl App {
    fn new(creation: &eframe::CreationContext<'_>) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let loader = creation.get_proc_address.as_deref().ok_or("eframe is not using OpenGL")?;
        // SAFETY: eframe keeps its context current for callbacks and for `on_exit`.
        let renderer = Some(unsafe { Renderer::new(loader) }?);
        let mut scene = valley::landscape()?;
        for (id, name) in scene.ids().zip(["", "clouds", "mountains", "hills", "forest", "meadow"])
        {
            scene[id].set_name(name);
        }
        let trees = scene.add(
            valley::row("tree", 1.0, &[[70.0, 143.0], [400.0, 150.0], [240.0, 147.0]])?
                .with_name("trees"),
        );
        let world = World { scene, camera: valley::camera(Viewport::new([1, 1])), renderer };
        Ok(Self { world: Arc::new(Mutex::new(world)), trees, light: [40.0, 170.0, 0.5] })
    }

    fn sliders(&mut self, ui: &mut egui::Ui) {
        let scene = &mut self.world.lock().unwrap().scene;
        ui.heading("Parallax");
        for id in scene.ids().skip(1) {
            let mut factor = scene[id].parallax().x;
            ui.add(Slider::new(&mut factor, -1.0..=2.0).text(scene[id].name()));
            scene[id].set_parallax([factor, 1.0]);
        }
        ui.heading("Light");
        let [degrees, height, softness] = &mut self.light;
        ui.add(Slider::new(degrees, 0.0..=180.0).text("direction"));
        ui.add(Slider::new(height, 40.0..=400.0).text("height"));
        ui.add(Slider::new(softness, 0.0..=4.0).text("softness"));
        let mut shadows = Shadows::new(ShadowSource::distant(
            [degrees.to_radians().cos(), degrees.to_radians().sin()],
            *height,
        ));
        shadows.softness = *softness;
        scene[self.trees].set_shadows(shadows);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        context.input(|input| {
            let World { scene, camera, .. } = &mut *self.world.lock().unwrap();
            let run = i8::from(input.key_down(Key::ArrowRight))
                - i8::from(input.key_down(Key::ArrowLeft));
            scene.set_time(input.time);
            camera.set_position([
                camera.position().x + f64::from(run) * 120.0 * f64::from(input.stable_dt),
                90.0,
            ]);
        });
        if context.input(|input| input.key_pressed(Key::Escape)) {
            context.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        egui::Panel::left("sliders").show(ui, |ui| self.sliders(ui));
        egui::CentralPanel::default().show(ui, |ui| {
            let world = self.world.clone();
            let paint = CallbackFn::new(move |info, _| {
                let World { scene, camera, renderer: Some(renderer) } = &mut *world.lock().unwrap()
                else {
                    return;
                };
                let panel = info.viewport_in_pixels();
                let size = [panel.width_px as u32, panel.height_px as u32];
                camera.set_viewport(
                    Viewport::new(info.screen_size_px).part([panel.left_px, panel.top_px], size),
                );
                if let Err(error) = renderer.draw(scene, camera) {
                    eprintln!("{error}");
                }
            });
            ui.painter()
                .add(egui::PaintCallback { rect: ui.max_rect(), callback: Arc::new(paint) });
        });
        context.request_repaint();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Some(renderer) = self.world.lock().unwrap().renderer.take() {
            renderer.destroy();
        }
    }
}

fn main() -> eframe::Result {
    // Beside the sliders, this leaves room for the valley's 320x180 pixels at three times their size.
    let viewport = egui::ViewportBuilder::default().with_inner_size([1250.0, 580.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("eframe", options, Box::new(|creation| Ok(Box::new(App::new(creation)?))))
}
