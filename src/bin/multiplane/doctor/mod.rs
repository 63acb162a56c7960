//! `multiplane doctor`: names the driver, checks the pixels that it draws for test scenes, and
//! times them.

mod cases;
mod timer;

use std::io::{self, Write};
use std::time::Duration;

use multiplane::{Camera, Color, Driver, ErrorKind, Image, Offscreen, Window};

use crate::Failure;
use crate::terminal::printable;
use cases::{CASES, Case, SIZE};
use timer::Timer;

/// How far a channel may be from its expected value, out of 255. Drivers round in different ways.
const TOLERANCE: u8 = 3;

pub fn run() -> Result<(), Failure> {
    let out = &mut io::stdout();
    let system = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
    writeln!(out, "multiplane {} on {system}\n", env!("CARGO_PKG_VERSION"))?;
    let mut offscreen = Offscreen::new(SIZE)?;
    let driver = offscreen.driver().clone();
    driver.to_string().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;

    let mut timer = Timer::new(&mut offscreen)?;
    let mut faults = Vec::new();
    let heading = format!("scene, {}x{}", SIZE[0], SIZE[1]);
    writeln!(
        out,
        "\n{heading:24}{:8}{:>11}{:>11}{:>11}",
        "pixels", "submit ms", "frame ms", "GPU ms"
    )?;
    for (name, make) in CASES {
        match examine(&make()?, &mut offscreen, &mut timer) {
            Ok(times) => writeln!(out, "{name:24}{:8}{times}", "right")?,
            Err(fault) => {
                writeln!(out, "{name:24}WRONG")?;
                faults.push(format!("{name}: {fault}"));
            }
        }
    }
    drop(offscreen);

    writeln!(out)?;
    match examine_window(&driver) {
        Ok(finding) => writeln!(out, "{}", printable(finding))?,
        Err(fault) => faults.push(format!("a window: {fault}")),
    }
    if driver.is_software() {
        writeln!(
            out,
            "This driver draws on the CPU, so games will be slow. If there is a GPU, install its driver."
        )?;
    }
    faults.iter().try_for_each(|fault| writeln!(out, "{}", printable(fault)))?;
    if faults.is_empty() {
        Ok(writeln!(out, "Every picture is right.")?)
    } else {
        Err(format!(
            "{} of the checks failed: update the driver, or report all that is above",
            faults.len()
        )
        .into())
    }
}

/// Draws and checks one case. Returns its times as columns of text, or an error that says what is
/// wrong.
fn examine(case: &Case, offscreen: &mut Offscreen, timer: &mut Timer) -> Result<String, Failure> {
    let mut camera = Camera::new(offscreen.viewport());
    camera.set_zoom(case.zoom);
    let drawn = offscreen.draw(&case.scene, &camera);
    let picture = offscreen.take_image()?;
    drawn?;
    compare(&picture, case.expected)?;

    let times =
        timer.time(offscreen, |offscreen| offscreen.draw(&case.scene, &camera).map(drop))?;
    offscreen.take_image()?;
    // A software driver's timer misses most of its work.
    let gpu = times.gpu.filter(|_| !offscreen.driver().is_software());
    let column = |time: Option<Duration>| {
        time.map_or(format!("{:>11}", "-"), |time| format!("{:11.3}", time.as_secs_f64() * 1e3))
    };
    Ok([Some(times.cpu), Some(times.whole), gpu].map(column).concat())
}

fn compare(picture: &Image, expected: fn(u32, u32) -> Color) -> Result<(), String> {
    let (pixels, _) = picture.rgba().as_chunks::<4>();
    let mut wrong = (0..).zip(pixels).filter_map(|(index, &found)| {
        let [x, y] = [index % SIZE[0], index / SIZE[0]];
        let wanted = expected(x, y);
        let mut channels = found.into_iter().zip(<[u8; 4]>::from(wanted));
        let is_off = channels.any(|(found, wanted)| found.abs_diff(wanted) > TOLERANCE);
        is_off.then_some(([x, y], Color::from(found), wanted))
    });
    let Some(([x, y], found, wanted)) = wrong.next() else { return Ok(()) };
    let count = 1 + wrong.count();
    Err(format!(
        "{count} pixels are wrong. The first, at {x},{y}, is {found} and should be {wanted}"
    ))
}

/// Opens a window and reports its renderer. A laptop may give windows a different GPU from the one
/// that was tested.
fn examine_window(tested: &Driver) -> multiplane::Result<String> {
    match Window::open("multiplane doctor", [320, 180]) {
        Ok(window) if window.driver().name == tested.name => Ok(format!(
            "A window opens on the same renderer, at a density of {}.",
            window.viewport().density()
        )),
        Ok(window) => Ok(format!(
            "A window opens on another renderer, which was not tested: {}.",
            window.driver().name
        )),
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            Ok(format!("No window was tried: {error}."))
        }
        Err(error) => Err(error),
    }
}
