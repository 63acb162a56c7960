use std::fmt;
use std::ops::RangeBounds;
use std::time::Duration;

use super::headless::Headless;
use super::previous_context::PreviousContext;
use crate::art::Image;
use crate::base::{Color, Result, Vec2Like};
use crate::camera::{Camera, Viewport};
use crate::effect::RenderTexture;
use crate::frame::Preparation;
use crate::gl::{OffscreenTarget, Renderer, Stats};
use crate::scene::Scene;

/// Draws into an [`Image`], with no display: for tests, thumbnails and servers.
///
/// It has a context of its own. Each method makes that current, and then gives back the context that
/// was current before, if there was one. A program can have any number, on any threads.
/// The exceptions are macOS, and Linux with no EGL: there each
/// opens a hidden window, which takes the `window` feature and the main thread.
///
/// ```no_run
/// use multiplane::{Camera, Offscreen, Scene};
///
/// # let scene = Scene::new();
/// let mut offscreen = Offscreen::new([640, 360])?;
/// offscreen.draw(&scene, &Camera::new(offscreen.viewport()))?;
/// offscreen.take_image()?.save_png("scene.png")?;
/// # Ok::<(), multiplane::Error>(())
/// ```
pub struct Offscreen {
    renderer: Renderer,
    target: OffscreenTarget,
    context: Headless,
}

impl Offscreen {
    /// A transparent picture of this size. Every OpenGL allows 2048 pixels a side, and most allow
    /// more.
    pub fn new(size: impl Vec2Like<u32>) -> Result<Self> {
        let _previous = PreviousContext::leave();
        let (context, renderer) = Headless::open()?;
        Ok(Self { target: OffscreenTarget::new(&renderer, size.into_glm())?, renderer, context })
    }

    /// The whole picture.
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.target.size())
    }

    /// Starts a new, transparent picture of another size. On an error, the old one stays.
    pub fn resize(&mut self, size: impl Vec2Like<u32>) -> Result<()> {
        let _previous = self.enter()?;
        self.target.resize(&self.renderer, size.into_glm())
    }

    /// Draws a scene over what is there, as [`Renderer::draw`] does.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera) -> Result<Stats> {
        self.draw_range(scene, camera, ..)
    }

    /// Draws some of a scene's layers, as [`Renderer::draw_range`] does.
    pub fn draw_range(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        orders: impl RangeBounds<i32>,
    ) -> Result<Stats> {
        let _previous = self.enter()?;
        self.renderer.draw_range(scene, camera, orders)
    }

    /// As [`Renderer::draw_to_texture`].
    pub fn draw_to_texture(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        texture: &RenderTexture,
    ) -> Result<Stats> {
        self.draw_range_to_texture(scene, camera, .., texture)
    }

    /// As [`Renderer::draw_range_to_texture`].
    pub fn draw_range_to_texture(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        orders: impl RangeBounds<i32>,
        texture: &RenderTexture,
    ) -> Result<Stats> {
        let _previous = self.enter()?;
        self.renderer.draw_range_to_texture(scene, camera, orders, texture)
    }

    /// As [`Renderer::prepare`].
    pub fn prepare(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        preparation: &mut Preparation,
        budget: Duration,
    ) -> Result<Stats> {
        let _previous = self.enter()?;
        self.renderer.prepare(scene, camera, preparation, budget)
    }

    /// As [`Renderer::set_memory_budget`].
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.renderer.set_memory_budget(bytes);
    }

    /// Sets whether a scene's first draw links every program that the scene could come to need, as it does by
    /// default. A program that draws one still picture has no later frames to protect, and is quicker without.
    pub fn set_links_ahead(&mut self, links_ahead: bool) {
        self.renderer.set_links_ahead(links_ahead);
    }

    /// Returns all that has been drawn, and starts a new, transparent picture.
    pub fn take_image(&mut self) -> Result<Image> {
        let _previous = self.enter()?;
        let image = self.target.read(&self.renderer);
        self.renderer.clear(Color::TRANSPARENT);
        image
    }

    /// Makes its context current, until the result is dropped.
    fn enter(&self) -> Result<PreviousContext> {
        let previous = PreviousContext::leave();
        self.context.make_current().map(|()| previous)
    }
}

impl fmt::Debug for Offscreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Offscreen").field("size", &self.target.size()).finish_non_exhaustive()
    }
}
