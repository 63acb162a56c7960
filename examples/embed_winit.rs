//! A game with its own winit loop, glutin context and OpenGL drawing, and multiplane as a guest in
//! it.
//!
//! The game draws a rainbow between the hills and the forest, at a parallax of its own. The arrows
//! scroll.
#![allow(unsafe_code)]

mod valley;

use std::error::Error;
use std::time::Instant;

use glow::HasContext;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use multiplane::{Camera, Renderer, Scene, Viewport};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowId};

const VERTEX: &str = "#version 330 core
    uniform mat4 u_matrix;
    out vec2 v_point;
    void main() {
        v_point = vec2(gl_VertexID & 1, gl_VertexID >> 1) * vec2(220.0, 110.0) - 110.0;
        gl_Position = u_matrix * vec4(v_point + vec2(110.0, 50.0), 0.0, 1.0);
    }";
const FRAGMENT: &str = "#version 330 core
    in vec2 v_point;
    out vec4 o_color;
    void main() {
        float band = floor((110.0 - length(floor(v_point) + 0.5)) / 3.0);
        vec3 hue = clamp(abs(mod(band * 0.85 + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
        o_color = vec4(hue, 1.0) * (band >= 0.0 && band < 6.0 ? 0.45 : 0.0);
    }";

struct Game {
    scene: Scene,
    camera: Camera,
    renderer: Renderer,
    gl: glow::Context,
    rainbow: (glow::Program, glow::VertexArray),
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    window: Window,
    /// Whether the left and right arrows are down.
    held: [bool; 2],
    last_frame: Instant,
}

impl Game {
    fn new(events: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let attributes = Window::default_attributes()
            .with_title("embed_winit")
            .with_inner_size(LogicalSize::new(1280, 720));
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let (window, config) = builder
            .build(events, ConfigTemplateBuilder::new(), |mut all| all.next().expect("a config"))?;
        let window = window.ok_or("no window")?;
        let display = config.display();
        let request = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))));

        // SAFETY: the window outlives its surface, and the context stays current on this thread.
        unsafe {
            let surface = display.create_window_surface(
                &config,
                &window.build_surface_attributes(Default::default())?,
            )?;
            let context = display
                .create_context(&config, &request.build(Some(window.window_handle()?.as_raw())))?;
            let context = context.make_current(&surface)?;
            // The game and the renderer each load the functions that they need.
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let renderer = Renderer::new(|name| display.get_proc_address(name))?;

            let rainbow = (gl.create_program()?, gl.create_vertex_array()?);
            for (stage, source) in
                [(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, FRAGMENT)]
            {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(rainbow.0, shader);
            }
            gl.link_program(rainbow.0);

            let scene = valley::landscape()?;
            let camera = valley::camera(Viewport::new([1280, 720]));
            Ok(Self {
                scene,
                camera,
                renderer,
                gl,
                rainbow,
                context,
                surface,
                window,
                held: [false; 2],
                last_frame: Instant::now(),
            })
        }
    }

    fn frame(&mut self) -> Result<(), Box<dyn Error>> {
        let dt = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        let run = f64::from(i8::from(self.held[1]) - i8::from(self.held[0]));
        self.scene.advance(dt);
        self.camera.set_viewport(Viewport::new(<[u32; 2]>::from(self.window.inner_size())));
        self.camera.set_position([self.camera.position().x + run * 120.0 * dt, 90.0]);

        // SAFETY: the context is current.
        unsafe { self.gl.clear(glow::COLOR_BUFFER_BIT) };
        self.renderer.draw_range(&self.scene, &self.camera, ..0)?;
        // The renderer has left the viewport on the camera's picture, and premultiplied blending
        // on.
        let matrix = self.scene.view_at([0.35, 0.0], &self.camera).matrix().cast::<f32>();
        let gl = &self.gl;
        let (program, vertex_array) = self.rainbow;
        // SAFETY: the context is current.
        unsafe {
            gl.use_program(Some(program));
            gl.uniform_matrix_4_f32_slice(
                gl.get_uniform_location(program, "u_matrix").as_ref(),
                false,
                matrix.as_slice(),
            );
            gl.bind_vertex_array(Some(vertex_array));
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
        self.renderer.draw_range(&self.scene, &self.camera, 0..)?;

        self.window.request_redraw();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

struct App(Result<Option<Game>, Box<dyn Error>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Game::new(events).map(Some);
        if self.0.is_err() {
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(game)) = &mut self.0 else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Resized(_) => game.window.resize_surface(&game.surface, &game.context),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                ..
            } => match key {
                KeyCode::Escape => events.exit(),
                KeyCode::ArrowLeft => game.held[0] = state.is_pressed(),
                KeyCode::ArrowRight => game.held[1] = state.is_pressed(),
                _ => {}
            },
            WindowEvent::RedrawRequested => {
                if let Err(error) = game.frame() {
                    self.0 = Err(error);
                    events.exit();
                }
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // While the context is still there to delete things in.
        if let Some(game) = self.0.as_mut().ok().and_then(Option::take) {
            game.renderer.destroy();
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut app = App(Ok(None));
    EventLoop::new()?.run_app(&mut app)?;
    app.0.map(drop)
}
