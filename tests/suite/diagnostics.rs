//! What goes into a bug report: `multiplane doctor`, and the log.

use std::cell::RefCell;
use std::process::Command;

use multiplane::*;

use crate::support::PROGRAM;
use crate::support::folder::Folder;
use crate::support::gpu::take_turn;

/// Its status, and all that it prints.
fn doctor(settings: &[(&str, &str)]) -> (Option<i32>, String) {
    let mut command = Command::new(PROGRAM);
    command.arg("doctor").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.envs(settings.iter().copied()).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_doctor_passes_a_good_driver_on_gl_and_on_es() {
    for (version, name) in [("3.3", "3.3 (Core Profile)"), ("2.1", "OpenGL ES 3")] {
        let (status, report) = doctor(&[("MESA_GL_VERSION_OVERRIDE", version)]);
        assert_eq!(status, Some(0), "{report}");
        assert_eq!(report.matches("   right ").count(), 10, "{report}");
        assert!(report.contains(name), "{report}");
    }
}

#[test]
fn the_doctor_names_each_scene_that_a_driver_gets_wrong() {
    let (status, report) = doctor(&[("GALLIUM_NOOP", "1")]);
    assert_eq!(status, Some(1), "{report}");
    assert_eq!(report.matches("WRONG").count(), 10, "{report}");
    assert!(report.contains("and should be #000078"), "{report}");
}

#[test]
fn the_doctor_says_what_to_do_with_no_driver() {
    let (status, report) = doctor(&[("__EGL_VENDOR_LIBRARY_FILENAMES", "")]);
    assert_eq!(status, Some(1), "{report}");
    assert!(report.contains("install Mesa"), "{report}");
}

#[test]
fn warnings_and_the_driver_are_logged() {
    // Other tests count what their threads keep, so only this one's lines are kept.
    thread_local!(static LINES: RefCell<Option<Vec<String>>> = const { RefCell::new(None) });
    struct Recorder;
    impl log::Log for Recorder {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &log::Record<'_>) {
            LINES.with_borrow_mut(|lines| {
                lines
                    .iter_mut()
                    .for_each(|lines| lines.push(format!("{} {}", record.level(), record.args())));
            });
        }
        fn flush(&self) {}
    }
    LINES.set(Some(Vec::new()));
    log::set_logger(&Recorder).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    let count = |line: String| {
        LINES.with_borrow(|lines| lines.iter().flatten().filter(|found| **found == line).count())
    };

    let folder = Folder::new();
    let text = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset source="gone.tsx"/></map>"#;
    let map = tiled::open(folder.save("map.tmx", text)).unwrap();
    assert_eq!(count(format!("WARN {}", map.warnings()[0])), 1);

    take_turn();
    let driver = Offscreen::new([1, 1]).unwrap().driver().clone();
    assert_eq!(count(format!("INFO drawing with {} ({})", driver.name, driver.version)), 1);
}
