//! Starts a game from an Android activity. Most games need only
//! [`android_main!`](crate::android_main), which calls [`start`].

use std::cell::OnceCell;
use std::process::{self, ExitCode, Termination};

use jni::objects::JObject;
use jni::{JavaVM, jni_sig, jni_str};
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::android::EventLoopBuilderExtAndroid;
#[doc(no_inline)]
pub use winit::platform::android::activity::AndroidApp;

use crate::base::{Error, ErrorKind, Result};

thread_local!(static APP: OnceCell<AndroidApp> = const { OnceCell::new() });

/// Calls a game's `main`, and then exits the process. Inside `main`,
/// [`Window::run`](crate::Window::run) draws in the activity `app`.
///
/// The process must exit because Android would otherwise reuse it for the next activity, and winit
/// cannot make a second event loop.
pub fn start<Outcome: Termination>(app: AndroidApp, main: impl FnOnce() -> Outcome) -> ! {
    _ = APP.with(|kept| kept.set(app));
    process::exit(i32::from(main().report() != ExitCode::SUCCESS))
}

/// Runs the event loop until the game ends, and returns the game.
pub(super) fn run<Game: ApplicationHandler>(mut game: Game) -> Result<Option<Game>> {
    let app = APP.with(|app| app.get().cloned()).ok_or_else(|| {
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

/// Whether Android is destroying the activity. Android then waits for the event loop to end, but
/// winit sends no event to say so.
pub(super) fn is_destroyed() -> bool {
    let Some(app) = APP.with(|app| app.get().cloned()) else { return false };
    // SAFETY: the pointer is to the process's Java VM.
    let machine = unsafe { JavaVM::from_raw(app.vm_as_ptr().cast()) };
    let answer = machine.attach_current_thread(|env| -> jni::errors::Result<bool> {
        let activity: jni::sys::jobject = app.activity_as_ptr().cast();
        // SAFETY: `activity` is a global reference that lasts as long as `app`, and is only
        // borrowed.
        let activity = unsafe { env.as_cast_raw::<JObject<'_>>(&activity) }?;
        env.call_method(&*activity, jni_str!("isDestroyed"), jni_sig!("()Z"), &[])?.z()
    });
    answer.unwrap_or(false)
}
