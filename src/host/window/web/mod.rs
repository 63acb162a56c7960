//! A web page's canvas as a window. The page's layout decides the canvas's size.

mod listener;
mod page;
mod text_field;

use std::cell::Cell;
use std::fmt::Display;
use std::rc::Rc;

use nalgebra_glm::UVec2;
use web_sys::js_sys::Reflect;
use web_sys::wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};
use winit::application::ApplicationHandler;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{CursorGrabMode, Window};

use crate::art::Image;
use crate::base::{Error, ErrorKind, Rect, Result};
use crate::gl::Renderer;
use crate::input::Event;
use listener::Listener;
use text_field::TextField;

const NO_WEBGL: &str = "it needs WebGL2, which this browser lacks or has turned off";

pub(super) struct Surface {
    pub window: Window,
    canvas: HtmlCanvasElement,
    context: WebGl2RenderingContext,
    /// Whether the context has been lost since the renderer was made. The browser may have restored
    /// it since, but without its objects.
    was_lost: Rc<Cell<bool>>,
    _on_loss: Listener,
    /// Created when the game first sets a text caret.
    text_field: Option<TextField>,
    has_presented: Cell<bool>,
}

/// Hands the game to the browser's event loop, and returns at once.
pub(super) fn run<Game: ApplicationHandler + 'static>(game: Game) -> Result<Option<Game>> {
    page::take_over();
    EventLoop::new().map_err(no_canvas)?.spawn_app(game);
    Ok(None)
}

pub(super) fn report_end(error: Option<&dyn Display>) {
    match error {
        Some(error) => page::report_failure(error),
        None => page::say("The game has ended. Reload the page to play again."),
    }
}

impl Surface {
    pub fn open(active: &ActiveEventLoop, title: &str, _size: UVec2) -> Result<Self> {
        let canvas = page::canvas().ok_or_else(|| no_canvas("the page has no body"))?;
        let attributes = WebGlContextAttributes::new();
        attributes.set_alpha(false);
        attributes.set_antialias(false);
        attributes.set_depth(false);
        let context = canvas.get_context_with_context_options("webgl2", &attributes).ok().flatten();
        let context =
            context.ok_or_else(|| Error::new(ErrorKind::Graphics, NO_WEBGL))?.unchecked_into();

        let was_lost = Rc::new(Cell::new(false));
        let noted = was_lost.clone();
        let on_loss = Listener::new(&canvas, "webglcontextlost", move |event| {
            // Otherwise the browser would never restore the context.
            event.prevent_default();
            noted.set(true);
        });
        let window =
            active.create_window(Window::default_attributes().with_canvas(Some(canvas.clone())));
        page::set_title(title);
        Ok(Self {
            window: window.map_err(no_canvas)?,
            canvas,
            context,
            was_lost,
            _on_loss: on_loss,
            text_field: None,
            has_presented: Cell::new(false),
        })
    }

    pub fn new_renderer(&self) -> Result<Renderer> {
        Renderer::new(self.context.clone())
    }

    /// Does nothing: WebGL has no current context.
    pub fn make_current(&self) -> Result<()> {
        Ok(())
    }

    /// The browser shows the canvas when the frame's callback returns.
    pub fn present(&self) -> Result<()> {
        if !self.has_presented.replace(true) {
            page::hide_status();
        }
        Ok(())
    }

    pub fn is_lost(&self) -> bool {
        self.was_lost.get() || self.context.is_context_lost()
    }

    /// Makes a new renderer after a lost context, or returns `None` until the browser has restored
    /// the context.
    pub fn restore(&mut self) -> Result<Option<Renderer>> {
        if self.context.is_context_lost() {
            return Ok(None);
        }
        self.was_lost.set(false);
        self.new_renderer().map(Some)
    }

    /// Always false: a hidden page keeps its canvas, and simply gets no frames.
    pub fn is_suspended(&self) -> bool {
        false
    }

    pub fn suspend(&mut self) {}

    pub fn resume(&mut self) -> Result<()> {
        Ok(())
    }

    pub fn is_on_wayland(&self) -> bool {
        false
    }

    /// A browser hides a pointer that it has locked, and shows it again when the player takes it
    /// back with Escape.
    pub fn set_pointer(&mut self, is_visible: bool, is_held: bool) {
        self.window.set_cursor_visible(is_visible);
        // An iPhone has no pointer lock, and would throw an exception through the frame.
        if Reflect::has(&self.canvas, &"requestPointerLock".into()) == Ok(true) {
            _ = self.window.set_cursor_grab(if is_held {
                CursorGrabMode::Locked
            } else {
                CursorGrabMode::None
            });
        }
    }

    pub fn motion_scale(&self) -> f64 {
        1.0
    }

    /// Resizes the canvas's drawing buffer to the physical pixels that it covers, and returns that
    /// size.
    pub fn fit(&self) -> UVec2 {
        let size = self.window.inner_size();
        if size.width.min(size.height) == 0 {
            return UVec2::zeros();
        }
        let shown = || [self.canvas.client_width(), self.canvas.client_height()];
        let before = shown();
        self.canvas.set_width(size.width);
        self.canvas.set_height(size.height);
        // A canvas with no CSS size is laid out at the size of its drawing buffer. On a
        // high-density screen it would grow at every resize, so its CSS size is pinned.
        for (side, (before, after)) in
            ["width", "height"].into_iter().zip(before.into_iter().zip(shown()))
        {
            if before != after {
                _ = self.canvas.style().set_property(side, &format!("{before}px"));
            }
        }
        UVec2::new(size.width, size.height)
    }

    pub fn set_swap_waits(&self, _: bool) {}

    pub fn set_title(&self, title: &str) {
        page::set_title(title);
    }

    pub fn set_icon(&self, icon: &Image) {
        page::set_icon(icon);
    }

    pub fn set_size(&self, _: UVec2) {}

    pub fn set_min_size(&self, _: UVec2) {}

    pub fn set_text_caret(&mut self, caret: Option<Rect>) {
        if self.text_field.is_none() && caret.is_some() {
            self.text_field = TextField::new(&self.canvas);
        }
        if let Some(field) = &mut self.text_field {
            field.set_caret(caret, self.window.scale_factor());
        }
    }

    /// Whether the canvas lacks the focus only because its text field has it.
    pub fn has_lent_focus(&self) -> bool {
        self.text_field.as_ref().is_some_and(TextField::has_focus)
    }

    /// Passes on the events that the text field has collected.
    pub fn take_typing(&self, record: impl FnMut(Event)) {
        if let Some(field) = &self.text_field {
            field.take_events().into_iter().for_each(record);
        }
    }
}

fn no_canvas(cause: impl Display) -> Error {
    Error::new(ErrorKind::NoDisplay, format_args!("cannot draw on the page: {cause}"))
}
