//! A Tiled map, an LDtk level or a sprite in a page's WebGL2 canvas. `index.html` owns the canvas, the keys and the loop.
#![cfg(target_arch = "wasm32")]

mod sampler;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use multiplane::effects::{Effect, Shader};
use multiplane::glm::vec2;
use multiplane::lighting::{Lamp, Occluder};
use multiplane::loading::Loader;
use multiplane::{Camera, Character, CharactersLayer, Color, Rect, Renderer, Scene, Viewport};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext as Gl;

const SCANLINES: &str = "
uniform float dip;
vec4 shade(Fragment f) {
    return vec4(f.color.rgb * (1.0 - dip * mod(floor(f.screen.y), 2.0)), f.color.a);
}";

/// The files that the page has fetched.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(HashMap<PathBuf, Vec<u8>>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.insert(path.into(), bytes);
    }

    /// The files that a map is so far known to need, and that are not here yet.
    pub fn missing(&self, map: &str) -> Vec<String> {
        let mut missing = Vec::new();
        let read =
            |path: &Path| self.read(path).inspect_err(|_| missing.push(path.display().to_string()));
        _ = open(Loader::new().with_reader(read), map);
        missing
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.clone())
    }
}

/// A file's scene and its bounds, and the walls of its house if it has one.
fn open(mut loader: Loader, path: &str) -> multiplane::Result<(Scene, Rect, Option<Occluder>)> {
    Ok(match path.rsplit('.').next() {
        Some("sampler") => (sampler::scene()?, Rect::new([0.0; 2], [960.0, 540.0]), None),
        Some("ldtk") => {
            let level = loader.open_ldtk(path, "")?;
            (level.scene, level.data.bounds(), None)
        }
        Some("aseprite" | "ase" | "json") => {
            let (sheet, mut scene) = (loader.open_sprites(path)?, Scene::new());
            let actors = scene.add(CharactersLayer::new());
            scene[actors].add(Character::from_clip(sheet.all_frames(), 0.0).with_anchor([0.0; 2]));
            (scene, Rect::new([0.0; 2], sheet.frames()[0].tile().size().cast::<f64>()), None)
        }
        _ => {
            let map = loader.open(path)?;
            let house = map.object("indoors").and_then(|room| room.to_occluder());
            (map.scene, map.data.bounds(), house)
        }
    })
}

#[wasm_bindgen]
pub struct Game {
    scene: Scene,
    bounds: Rect,
    house: Option<Occluder>,
    camera: Camera,
    gl: Gl,
    renderer: Renderer,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(gl: Gl, files: &Files, map: &str, zoom: f64) -> Result<Self, JsError> {
        let (scene, bounds, house) = open(Loader::new().with_reader(|path| files.read(path)), map)?;
        let mut camera = Camera::new(Viewport::new([1, 1]));
        camera.set_zoom(zoom);
        camera.set_bounds(bounds);
        camera.set_position(bounds.center());
        Ok(Self { scene, bounds, house, camera, renderer: Renderer::new(gl.clone())?, gl })
    }

    /// Leaves a lantern in the middle of the view, whose light any house stops, and adds a shader.
    pub fn make_night(&mut self) {
        let lantern =
            Lamp::point(self.camera.position(), 280.0).with_color(Color::rgb(255, 170, 90));
        let lighting = self.scene.lighting_mut();
        lighting.ambient = Color::rgb(50, 60, 120);
        lighting.lamps.push(lantern.with_strength(1.2).with_casts_shadows(true));
        lighting.occluders.extend(self.house.take());
        lighting.wall_depth = 0.0;
        self.camera.effects_mut().push(Effect::Shader(Shader::new(SCANLINES).with("dip", 0.15)));
    }

    /// The scene holds nothing of OpenGL's, so a new renderer is all that a restored context needs.
    pub fn restore(&mut self) -> Result<(), JsError> {
        self.renderer = Renderer::new(self.gl.clone())?;
        Ok(())
    }

    pub fn update(&mut self, x: f64, y: f64, dt: f64, time: f64) {
        self.camera.set_position(self.camera.position() + vec2(x, y) * 160.0 * dt);
        self.scene.set_time(time);
        for lamp in &mut self.scene.lighting_mut().lamps {
            lamp.position = self.camera.position();
        }
    }

    pub fn draw(&mut self) -> Result<(), JsError> {
        let (gl, width, height) =
            (&self.gl, self.gl.drawing_buffer_width(), self.gl.drawing_buffer_height());
        self.camera.set_viewport(Viewport::new([width as u32, height as u32]));
        gl.clear_color(0.0, 0.0, 0.0, 1.0);
        gl.clear(Gl::COLOR_BUFFER_BIT);
        self.renderer.draw(&self.scene, &self.camera)?;

        // The page's own drawing: a scroll bar along the bottom.
        let (seen, bounds) = (self.scene.view_at(1.0, &self.camera).visible_rect(), self.bounds);
        let pixels = |length: f64| (length / bounds.size().x * f64::from(width)) as i32;
        gl.enable(Gl::SCISSOR_TEST);
        gl.scissor(pixels(seen.min.x - bounds.min.x), 0, pixels(seen.size().x), 6);
        gl.clear_color(1.0, 0.8, 0.2, 1.0);
        gl.clear(Gl::COLOR_BUFFER_BIT);
        gl.disable(Gl::SCISSOR_TEST);
        Ok(())
    }
}
