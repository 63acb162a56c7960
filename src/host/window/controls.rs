//! What a game can ask of its window, other than drawing.

use winit::window::Fullscreen;

use super::Window;
use super::frames::check_size;
use crate::art::Image;
use crate::base::{Rect, Result, Vec2Like};
use crate::input::Key;

impl Window {
    /// Ends the game after this frame.
    pub fn close(&mut self) {
        self.is_closing = true;
    }

    /// Whether this frame is the last, because the game or the user has asked to close the window. Under
    /// [`run`](Self::run), this is the time to save.
    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    /// Takes back a request to [close](Self::is_closing), for a game that would rather ask "Are you sure?".
    pub fn stay_open(&mut self) {
        self.is_closing = false;
    }

    /// Sets whether frames wait for the screen's refresh, if the driver lets it. In a browser they always do.
    pub fn set_vsync(&mut self, waits: bool) {
        self.pacing.has_vsync = waits;
        self.surface.set_swap_waits(self.pacing.swap_waits());
    }

    /// Sets the text in the title bar, or the title of the page.
    pub fn set_title(&mut self, title: &str) {
        self.surface.set_title(title);
    }

    /// Sets the picture in the title bar and the task bar, or the page's icon. 64x64 pixels is a good size.
    ///
    /// macOS, Wayland and Android take a program's icon from its package instead.
    pub fn set_icon(&mut self, icon: &Image) {
        self.surface.set_icon(icon);
    }

    /// Asks for another size, in logical pixels. The change can take a few frames, and the system may refuse it. On the
    /// web, the page decides.
    pub fn set_size(&mut self, size: impl Vec2Like<u32>) -> Result<()> {
        let size = size.into_glm();
        check_size(size)?;
        self.surface.set_size(size);
        // Where the change is made at once, no event tells of it.
        self.is_resized = true;
        Ok(())
    }

    /// Sets the least size that the user can give the window, in logical pixels. On the web, the page decides.
    pub fn set_min_size(&mut self, size: impl Vec2Like<u32>) -> Result<()> {
        let size = size.into_glm().map(|side| side.max(1));
        check_size(size)?;
        self.surface.set_min_size(size);
        self.is_resized = true;
        Ok(())
    }

    /// Whether it fills its screen. A change can take a few frames to show here.
    pub fn is_fullscreen(&self) -> bool {
        self.surface.window.fullscreen().is_some()
    }

    /// Makes it fill the screen that it is on, with no border and at the screen's own resolution, or
    /// go back to what it was. A browser allows this only just after a key or a click.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.surface.window.set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// Sets whether the system draws the pointer while it is over the window, as it does by default.
    pub fn set_pointer_visible(&mut self, is_visible: bool) {
        self.is_pointer_visible = is_visible;
        self.apply_pointer();
    }

    /// Sets whether the pointer is hidden and kept in the window while that has the focus. The game then steers by
    /// [`Input::motion`](crate::Input::motion).
    ///
    /// A browser gives the pointer at the next click, and takes it back at Escape.
    pub fn set_pointer_captured(&mut self, is_captured: bool) {
        self.is_pointer_captured = is_captured;
        self.apply_pointer();
    }

    /// Says that the player is typing, with the caret in this rectangle of physical pixels, or with `None` that they
    /// have stopped.
    ///
    /// That turns on the input method, as for Chinese, whose list of words is shown by the caret, and a phone's
    /// keyboard. Both are off otherwise, since they would take the keys that a game is played with.
    pub fn set_text_caret(&mut self, caret: impl Into<Option<Rect>>) {
        self.surface.set_text_caret(caret.into());
    }

    /// What to call a key on the screen: what is printed on it in the player's layout, such as "Z" for [`Key::W`] in
    /// France.
    ///
    /// That is known once the key has been pressed with no modifier, as it has when a game rebinds it. Until then, and for keys that
    /// type nothing, this is the key's [name](Key::name).
    pub fn key_label(&self, key: Key) -> String {
        self.translator.label(key).unwrap_or_else(|| key.to_string())
    }

    pub(super) fn apply_pointer(&mut self) {
        let is_held = self.is_pointer_captured && self.input.has_focus();
        self.surface.set_pointer(self.is_pointer_visible, is_held);
    }
}
