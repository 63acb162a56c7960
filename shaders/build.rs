//! The crate's build script. It copies the shaders without their comments and indentation, which are half their size and
//! which a game on the web would otherwise make every player download.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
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
