//! What Android hands to a game's loop. [`android_main!`](crate::android_main) does all that most games need.

use std::cell::Cell;
use std::process::{self, ExitCode, Termination};

use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::android::EventLoopBuilderExtAndroid;
#[doc(no_inline)]
pub use winit::platform::android::activity::AndroidApp;

use crate::base::{Error, ErrorKind, Result};

thread_local!(static APP: Cell<Option<AndroidApp>> = const { Cell::new(None) });

/// Calls a game's `main`, in which [`Window::run`](crate::Window::run) will use this activity, and ends the process.
///
/// Android would otherwise start the next activity in the same process, where winit cannot make a second loop.
pub fn start<Outcome: Termination>(app: AndroidApp, main: impl FnOnce() -> Outcome) -> ! {
    APP.set(Some(app));
    process::exit(i32::from(main().report() != ExitCode::SUCCESS))
}

/// Runs a game to its end, and gives it back.
pub(super) fn run<Game: ApplicationHandler>(mut game: Game) -> Result<Option<Game>> {
    let app = APP.take().ok_or_else(|| {
        Error::new(
            ErrorKind::NoDisplay,
            "there is no activity: add `multiplane::android_main!(main);`",
        )
    })?;
    let events = EventLoop::builder().with_android_app(app).build();
    events
        .and_then(|events| events.run_app(&mut game))
        .map_err(|cause| Error::new(ErrorKind::NoDisplay, cause))?;
    Ok(Some(game))
}
