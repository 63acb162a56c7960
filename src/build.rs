//! The crate's build script.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    name_platforms();
    copy_shaders()
}

/// Defines `cfg(desktop)`, and `cfg(offscreen)` for where that feature is on and can work.
fn name_platforms() {
    println!("cargo::rustc-check-cfg=cfg(desktop, offscreen)");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|found| found == value);
    if !is("CARGO_CFG_TARGET_ARCH", "wasm32") && !is("CARGO_CFG_TARGET_OS", "android") {
        println!("cargo::rustc-cfg=desktop");
        if is("CARGO_FEATURE_OFFSCREEN", "1") {
            println!("cargo::rustc-cfg=offscreen");
        }
    }
}

/// Leaves out their comments and indentation, which are half their size and which every player on the web would download.
fn copy_shaders() -> io::Result<()> {
    println!("cargo::rerun-if-changed=shaders");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    for folder in fs::read_dir("shaders")? {
        let folder = folder?.path();
        if folder.is_dir() {
            fs::create_dir_all(Path::new(&out).join(&folder))?;
            for file in fs::read_dir(&folder)? {
                let file = file?.path();
                if file
                    .extension()
                    .is_some_and(|kind| kind == "vert" || kind == "frag" || kind == "glsl")
                {
                    fs::write(Path::new(&out).join(&file), stripped(&fs::read_to_string(&file)?))?;
                }
            }
        }
    }
    Ok(())
}

/// A line that was indented keeps one space, since that is how `custom_source.rs` tells locals from globals.
fn stripped(source: &str) -> String {
    let lines = source.lines().map(|line| line.split("//").next().unwrap_or(line));
    let lines = lines.filter(|code| !code.trim().is_empty());
    lines
        .flat_map(|code| [if code.starts_with(' ') { " " } else { "" }, code.trim(), "\n"])
        .collect()
}
