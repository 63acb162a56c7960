//! The `multiplane` program: the demo, `view` and `render` for editors' files, and `doctor`.

mod content;
mod demo;
mod doctor;
// Shared as source, so that the library need not make it public.
#[path = "../../base/file.rs"]
mod file;
mod layer_list;
mod outlines;
mod render;
mod source;
mod terminal;
mod tour;
mod values;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Layered 2D worlds in OpenGL. With no command, it plays a demo: arrow keys walk, H changes the
/// hour, Escape quits.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show a map, a level, a world or a sprite in a window, and reload it whenever it is saved
    #[command(after_help = view::help())]
    View(view::Arguments),
    /// Draw a map, a level, a world or a sprite to a PNG file, with no display needed
    Render(render::Arguments),
    /// Check that this machine's OpenGL driver draws correctly, and print details for a bug report
    Doctor,
}

/// An error that stops the program. Its message says what is at fault, and why.
type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        None => tour::run(),
        Some(Command::Doctor) => doctor::run(),
        Some(Command::View(arguments)) => view::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            terminal::report(failure);
            ExitCode::FAILURE
        }
    }
}
