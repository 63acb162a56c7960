//! The methods of `Window` that do not draw: closing, the title, the size, the pointer and text
//! input.

use winit::window::Fullscreen;

use super::Window;
use super::frames::check_size;
use crate::art::Image;
use crate::base::{Rect, Result, Vec2Like};
use crate::input::Key;

impl Window {
    /// Ends the game after this frame. [`run`](Self::run) stops calling the game, and `next_frame`
    /// returns `None`.
    pub fn close(&mut self) {
        self.is_closing = true;
    }

    /// Whether the game or the player has asked to close the window, which makes this frame the
    /// last. Under [`run`](Self::run), save the game when this is true.
    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    /// Cancels a request to [close](Self::is_closing), for example to ask "Are you sure?" first.
    pub fn stay_open(&mut self) {
        self.is_closing = false;
    }

    /// Sets whether frames wait for the screen's refresh. Vsync is on by default. A driver may
    /// override this setting, and a browser always waits.
    pub fn set_vsync(&mut self, waits: bool) {
        self.pacing.has_vsync = waits;
        self.surface.set_swap_waits(self.pacing.swap_waits());
    }

    /// Sets the text in the title bar or, on the web, the title of the page.
    pub fn set_title(&mut self, title: &str) {
        self.surface.set_title(title);
    }

    /// Sets the icon in the title bar and the task bar or, on the web, the page's icon. 64x64
    /// pixels is a good size.
    ///
    /// This has no effect on macOS, Wayland or Android, which take the icon from the game's
    /// package.
    pub fn set_icon(&mut self, icon: &Image) {
        self.surface.set_icon(icon);
    }

    /// Asks the system to resize the window, in logical pixels. The change can take a few frames,
    /// and the system may refuse it. On the web this has no effect, since the page sizes the
    /// canvas.
    ///
    /// Fails if either side is 0 or over 16,384.
    pub fn set_size(&mut self, size: impl Vec2Like<u32>) -> Result<()> {
        let size = size.into_glm();
        check_size(size)?;
        self.surface.set_size(size);
        // Platforms that resize at once send no `Resized` event.
        self.is_resized = true;
        Ok(())
    }

    /// Sets the smallest size that the player can drag the window to, in logical pixels. On the web
    /// this has no effect.
    ///
    /// Fails if either side is over 16,384.
    pub fn set_min_size(&mut self, size: impl Vec2Like<u32>) -> Result<()> {
        let size = size.into_glm().map(|side| side.max(1));
        check_size(size)?;
        self.surface.set_min_size(size);
        self.is_resized = true;
        Ok(())
    }

    /// Whether the window is fullscreen. A change can take a few frames to show here.
    pub fn is_fullscreen(&self) -> bool {
        self.surface.window.fullscreen().is_some()
    }

    /// Enters or leaves borderless fullscreen, on the screen that the window is on and at that
    /// screen's own resolution. A browser allows fullscreen only just after a key press or a click.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.surface.window.set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// Sets whether the system draws the mouse pointer while it is over the window. The pointer is
    /// visible by default.
    pub fn set_pointer_visible(&mut self, is_visible: bool) {
        self.is_pointer_visible = is_visible;
        self.apply_pointer();
    }

    /// Sets whether the mouse pointer is hidden and held inside the window while the window has the
    /// focus. Capture is off by default. While it is on, read the mouse with
    /// [`Input::motion`](crate::Input::motion).
    ///
    /// A browser captures the pointer at the next click, and releases it when the player presses
    /// Escape.
    pub fn set_pointer_captured(&mut self, is_captured: bool) {
        self.is_pointer_captured = is_captured;
        self.apply_pointer();
    }

    /// Starts or stops text input. While the player is typing, pass the caret's rectangle, in
    /// physical pixels from the window's top left. Pass `None` when they stop.
    ///
    /// A caret turns on the input method (IME), which shows its candidate words beside the caret,
    /// and a phone's on-screen keyboard. Both are off by default, since they would take the keys
    /// that the game is played with.
    pub fn set_text_caret(&mut self, caret: impl Into<Option<Rect>>) {
        self.surface.set_text_caret(caret.into());
    }

    /// The text to show the player for a key, in their own keyboard layout. For example, [`Key::W`]
    /// is "Z" on a French keyboard.
    ///
    /// The window learns a key's label when that key is pressed with no modifier, as happens when
    /// the player rebinds it. Until then, and for keys that type nothing, this returns the key's
    /// [name](Key::name).
    pub fn key_label(&self, key: Key) -> String {
        self.translator.label(key).unwrap_or_else(|| key.to_string())
    }

    pub(super) fn apply_pointer(&mut self) {
        let is_held = self.is_pointer_captured && self.input.has_focus();
        self.surface.set_pointer(self.is_pointer_visible, is_held);
    }
}
