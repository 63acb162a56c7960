//! `Window` and `Offscreen`, which create an OpenGL context for a game that has none of its own.
#![allow(unsafe_code)]

#[cfg(all(any(feature = "window", offscreen), not(target_arch = "wasm32")))]
mod context;
#[cfg(all(feature = "current-context", not(target_arch = "wasm32")))]
mod current_context;
#[cfg(offscreen)]
mod offscreen;
#[cfg(feature = "window")]
mod window;

#[cfg(offscreen)]
pub use offscreen::Offscreen;
#[cfg(feature = "window")]
pub use window::Window;
#[cfg(all(feature = "window", target_os = "android"))]
pub use window::android;

/// Makes a function, usually `main`, the entry point of an Android activity. On other platforms the
/// macro expands to nothing.
///
/// ```no_run
/// multiplane::android_main!(main);
///
/// fn main() -> multiplane::Result<()> {
///     multiplane::Window::run("My game", [1280, 720], |_| Ok(()), |(), _, _| Ok(()))
/// }
/// ```
#[cfg(feature = "window")]
#[macro_export]
macro_rules! android_main {
    ($main:path) => {
        #[cfg(target_os = "android")]
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        fn android_main(app: $crate::android::AndroidApp) {
            $crate::android::start(app, $main)
        }
    };
}
