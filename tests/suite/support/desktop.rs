//! The program in a real window, on an X server of its own, driven with xdotool.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use multiplane::{Color, Image};
use tempfile::TempDir;

use super::PROGRAM;
use super::art::painted;

const NO_X: &str = "these tests need Xvfb and xdotool; tests/run installs them";

pub struct Desktop {
    program: Child,
    server: Child,
    display: String,
    window: String,
    folder: TempDir,
}

impl Desktop {
    pub fn run(arguments: &[&OsStr], settings: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nocursor",
                "-screen",
                "0",
                "1280x720x24",
                "-fbdir",
            ])
            .arg(folder.path());
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(NO_X);
        let display = format!(
            ":{}",
            BufReader::new(server.stdout.take().unwrap()).lines().next().expect(NO_X).unwrap()
        );

        let mut program = Command::new(PROGRAM);
        program
            .args(arguments)
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        program
            .envs(settings.iter().copied())
            .current_dir(&folder)
            .stderr(File::create(folder.path().join("log")).unwrap());
        let mut desktop = Self {
            program: program.spawn().unwrap(),
            server,
            display,
            window: String::new(),
            folder,
        };
        desktop.window = desktop.wait_for("a window", |it| {
            it.xdotool("search --onlyvisible --class multiplane").lines().next().map(String::from)
        });
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    /// `WINDOW` stands for the program's window.
    pub fn xdotool(&self, command: &str) -> String {
        let command = command.replace("WINDOW", &self.window);
        let output = Command::new("xdotool")
            .args(command.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect(NO_X);
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn screen(&self) -> Image {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let (pixels, _) = dump[dump.len() - 1280 * 720 * 4..].as_chunks();
        painted([1280, 720], |x, y| {
            let [b, g, r, _] = pixels[(y * 1280 + x) as usize];
            Color::rgb(r, g, b)
        })
    }

    /// What the program has written to stderr.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(60) {
            match look(self) {
                Some(found) => return found,
                None => sleep(Duration::from_millis(40)),
            }
        }
        self.screen().save_png(concat!(env!("CARGO_TARGET_TMPDIR"), "/screen.png")).unwrap();
        panic!(
            "gave up waiting for {what}; see target/tmp/screen.png. The program said:\n{}",
            self.log()
        );
    }

    #[track_caller]
    pub fn quit_with_escape(mut self) {
        self.xdotool("key Escape");
        let status = self.wait_for("the program to end", |it| it.program.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", self.log());
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        _ = self.program.kill();
        // Asked nicely, the server removes its lock file.
        _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        _ = (self.program.wait(), self.server.wait());
    }
}
