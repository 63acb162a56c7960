//! A host of the tests' own: an EGL context with debug output, and a framebuffer to draw into.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glow::HasContext;
use glutin::api::egl::config::Config;
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::api::egl::surface::Surface;
use glutin::config::{self, ConfigSurfaceTypes, ConfigTemplateBuilder, GetGlConfig};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};
use multiplane::{Camera, Image, Renderer, Scene, Stats, Viewport};

use super::spy;

const NO_GL: &str =
    "these tests need OpenGL through EGL, such as Mesa's llvmpipe; tests/run installs it";

pub const SIZE: [u32; 2] = [160, 120];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Api {
    Desktop,
    Embedded,
}

pub struct Gpu {
    pub api: Api,
    pub gl: glow::Context,
    pub renderer: Renderer,
    size: [u32; 2],
    /// The one to draw into and the one to read from, which differ if there is multisampling.
    framebuffers: [glow::Framebuffer; 2],
    complaints: Arc<Mutex<Vec<String>>>,
    context: PossiblyCurrentContext,
}

/// Waits until no other test is using OpenGL, and keeps them out until this one ends. Mesa 22's
/// llvmpipe can crash when contexts are used on two threads at once.
pub fn take_turn() {
    static OPENGL: Mutex<()> = Mutex::new(());
    thread_local!(static TURN: MutexGuard<'static, ()> = OPENGL.lock().unwrap_or_else(PoisonError::into_inner));
    TURN.with(|_| {});
}

/// Runs a test on OpenGL 3.3 core and on OpenGL ES 3.0. It fails if the driver complains at all.
pub fn on_both(mut test: impl FnMut(&mut Gpu)) {
    for api in [Api::Desktop, Api::Embedded] {
        println!("on {api:?}");
        test(&mut Gpu::new(api));
    }
}

impl Gpu {
    pub fn new(api: Api) -> Self {
        Self::with_config(api, ConfigSurfaceTypes::empty(), |_| true)
    }

    /// Draws into framebuffer 0 until the surface that is returned with it is dropped.
    pub fn with_own_framebuffer(
        api: Api,
        is_wanted: impl Fn(&Config) -> bool,
    ) -> (Self, Surface<PbufferSurface>) {
        let gpu = Self::with_config(api, ConfigSurfaceTypes::PBUFFER, is_wanted);
        let [width, height] = SIZE.map(|side| side.try_into().unwrap());
        let attributes = SurfaceAttributesBuilder::<PbufferSurface>::new().build(width, height);
        // SAFETY: no native handle is involved, and the context is current.
        unsafe {
            let surface = gpu
                .context
                .display()
                .create_pbuffer_surface(&gpu.context.config(), &attributes)
                .unwrap();
            gpu.context.make_current(&surface).unwrap();
            gpu.gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            (gpu, surface)
        }
    }

    fn with_config(
        api: Api,
        surfaces: ConfigSurfaceTypes,
        is_wanted: impl Fn(&Config) -> bool,
    ) -> Self {
        take_turn();
        let (wanted, request) = match api {
            Api::Desktop => (config::Api::OPENGL, ContextApi::OpenGl(Some(Version::new(3, 3)))),
            Api::Embedded => (config::Api::GLES3, ContextApi::Gles(Some(Version::new(3, 0)))),
        };
        let template = ConfigTemplateBuilder::new()
            .with_api(wanted)
            .with_surface_type(surfaces)
            .with_alpha_size(0)
            .with_depth_size(0)
            .with_stencil_size(0)
            .build();
        let request =
            ContextAttributesBuilder::new().with_context_api(request).with_debug(true).build(None);
        let complaints = Arc::new(Mutex::new(Vec::new()));
        // SAFETY: no native handle is involved, and the context is current for as long as a test
        // uses it.
        unsafe {
            let mut devices = Device::query_devices().expect(NO_GL);
            let display =
                devices.find_map(|device| Display::with_device(&device, None).ok()).expect(NO_GL);
            let config = display
                .find_configs(template)
                .expect(NO_GL)
                .find(is_wanted)
                .expect("EGL has no such configuration");
            let context = display
                .create_context(&config, &request)
                .expect(NO_GL)
                .make_current_surfaceless()
                .expect(NO_GL);
            let mut gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let driver = gl.get_parameter_string(glow::RENDERER);
            assert!(
                driver.contains(&std::env::var("EXPECTED_DRIVER").unwrap_or_default()),
                "{driver}"
            );
            let log = complaints.clone();
            gl.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
            gl.debug_message_callback(move |_, _, _, severity, message| {
                // Mesa's driver for NVIDIA notes how much local memory each shader spills into.
                let spills = message.contains(", local: ") && !message.contains(", local: 0,");
                let is_complaint = severity != glow::DEBUG_SEVERITY_NOTIFICATION || spills;
                log.lock().unwrap().extend(is_complaint.then(|| message.to_owned()));
            });
            let renderer = Renderer::new(|name| display.get_proc_address(name)).unwrap();
            let framebuffers = [(); 2].map(|()| gl.create_framebuffer().unwrap());
            let mut gpu = Self { api, gl, renderer, size: SIZE, framebuffers, complaints, context };
            gpu.set_target(SIZE, 0, glow::RGBA8);
            gpu
        }
    }

    pub fn new_renderer(&self) -> Renderer {
        // SAFETY: the context is current.
        unsafe { Renderer::new(|name| self.context.display().get_proc_address(name)) }.unwrap()
    }

    /// One whose calls go through [`spy`].
    pub fn spied_renderer(&self) -> Renderer {
        let find = |name: &std::ffi::CStr| {
            spy::intercept(name, self.context.display().get_proc_address(name))
        };
        // SAFETY: the context is current, and each stand-in has the signature of the function that
        // it is for.
        unsafe { Renderer::new(find) }.unwrap()
    }

    /// Makes and binds a new framebuffer, with a depth and stencil buffer only if a test attaches
    /// one.
    pub fn set_target(&mut self, size: [u32; 2], samples: i32, format: u32) {
        let gl = &self.gl;
        self.size = size;
        // SAFETY: the context is current.
        unsafe {
            for (framebuffer, samples) in self.framebuffers.into_iter().zip([samples, 0]).rev() {
                let storage = gl.create_renderbuffer().ok();
                gl.bind_renderbuffer(glow::RENDERBUFFER, storage);
                gl.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples,
                    format,
                    size[0] as i32,
                    size[1] as i32,
                );
                gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::RENDERBUFFER,
                    storage,
                );
            }
        }
        self.clear();
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        self.set_target(size, 0, glow::RGBA8);
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.size)
    }

    /// A camera with the origin in its top left corner.
    pub fn camera(&self) -> Camera {
        Camera::new(self.viewport())
    }

    pub fn camera_at(&self, position: [f64; 2]) -> Camera {
        let mut camera = self.camera();
        camera.set_position(position);
        camera
    }

    pub fn draw(&mut self, scene: &Scene, camera: &Camera) -> Stats {
        self.renderer.draw(scene, camera).unwrap()
    }

    /// Draws a scene and takes the picture.
    pub fn shot(&mut self, scene: &Scene, camera: &Camera) -> Image {
        self.draw(scene, camera);
        self.take()
    }

    /// The same, through a renderer that has never drawn anything.
    pub fn fresh_shot(&mut self, scene: &Scene, camera: &Camera) -> Image {
        let mut renderer = self.new_renderer();
        renderer.draw(scene, camera).unwrap();
        renderer.destroy();
        self.take()
    }

    /// Returns the framebuffer's pixels, whose alpha is premultiplied, and clears it.
    pub fn take(&mut self) -> Image {
        let (gl, [width, height]) = (&self.gl, self.size.map(|side| side as i32));
        let mut rgba = vec![0; (width * height * 4) as usize];
        // SAFETY: the context is current, and there is room for the pixels.
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.framebuffers[1]));
            gl.blit_framebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffers[1]));
            gl.read_pixels(
                0,
                0,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                glow::PixelPackData::Slice(Some(&mut rgba)),
            );
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffers[0]));
        }
        self.clear();
        Image::from_rgba(
            self.size,
            rgba.rchunks(width as usize * 4).flatten().copied().collect::<Vec<_>>(),
        )
        .unwrap()
    }

    /// For a test that has had the driver refuse something.
    pub fn forgive_errors(&self) {
        // SAFETY: the context is current.
        while unsafe { self.gl.get_error() } != glow::NO_ERROR {}
        self.complaints.lock().unwrap().clear();
    }

    pub fn clear(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0; 4]) };
    }

    /// The size and usage of each buffer that exists, among the first `names` names.
    pub fn buffers(&self, names: u32) -> Vec<(i32, u32)> {
        let (gl, target) = (&self.gl, glow::COPY_WRITE_BUFFER);
        let describe = |name: u32| {
            let buffer = glow::NativeBuffer(name.try_into().unwrap());
            // SAFETY: the context is current.
            unsafe {
                gl.is_buffer(buffer).then(|| {
                    gl.bind_buffer(target, Some(buffer));
                    let [size, usage] = [glow::BUFFER_SIZE, glow::BUFFER_USAGE]
                        .map(|name| gl.get_buffer_parameter_i32(target, name));
                    gl.bind_buffer(target, None);
                    (size, usage as u32)
                })
            }
        };
        (1..=names).filter_map(describe).collect()
    }

    /// How many buffers, vertex arrays, textures, framebuffers, programs and shaders exist, among
    /// the first `names` names.
    pub fn objects(&self, names: u32) -> [usize; 6] {
        [
            c"glIsBuffer",
            c"glIsVertexArray",
            c"glIsTexture",
            c"glIsFramebuffer",
            c"glIsProgram",
            c"glIsShader",
        ]
        .map(|name| {
            // SAFETY: the context is current, and each of these functions has this signature.
            unsafe {
                let exists: unsafe extern "system" fn(u32) -> u8 =
                    std::mem::transmute(self.context.display().get_proc_address(name));
                (1..=names).filter(|&name| exists(name) != 0).count()
            }
        })
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.context.make_current_surfaceless().unwrap();
            // SAFETY: the context is current.
            let error = unsafe { self.gl.get_error() };
            // One that is still current when its thread ends is never freed.
            self.context.make_not_current_in_place().unwrap();
            assert_eq!(
                (error, &self.complaints.lock().unwrap()[..]),
                (glow::NO_ERROR, &[][..]),
                "on {:?}",
                self.api
            );
        }
    }
}
