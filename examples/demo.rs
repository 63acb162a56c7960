//! The demo of the `multiplane` program without its command line, for the web and for Android.

#[path = "../src/bin/multiplane/demo/mod.rs"]
mod demo;

multiplane::android_main!(main);

fn main() -> multiplane::Result<()> {
    demo::play()
}
