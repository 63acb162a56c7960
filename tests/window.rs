//! `Window` and its `Input`, driven with xdotool between two frames, as at a very low frame rate.
//!
//! It runs itself under `xvfb-run`. With `--wayland`, `.ci/drivers` runs it in a Weston of scale 2.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::env;
use std::process::{Command, ExitCode};
use std::rc::Rc;
use std::time::{Duration, Instant};

use glow::HasContext;
use multiplane::glm::vec2;
use multiplane::*;

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);

fn main() -> ExitCode {
    let tests: &[(&str, fn())] = match env::args().nth(1).as_deref() {
        Some("--x11") => &[
            ("no input is lost", no_input_is_lost),
            ("text follows the layout", text_follows_the_layout),
            ("losing focus releases keys", losing_focus_releases_keys),
            ("the cursor can be hidden", the_cursor_can_be_hidden),
            ("a game draws for itself", a_game_draws_for_itself),
            ("one window at a time", one_window_at_a_time),
            ("shortcuts type nothing", shortcuts_type_nothing),
            ("a held key repeats", a_held_key_repeats),
            ("cameras pick where they draw after a resize", cameras_pick_where_they_draw),
            ("it has an icon and a least size", it_has_an_icon_and_a_least_size),
            ("a captured pointer stays inside", a_captured_pointer_stays_inside),
            ("a minimised window is paced", a_minimised_window_is_paced),
            // This takes the event loop for good.
            ("a game runs in winit's loop", a_game_runs_in_winits_loop),
        ],
        Some("--dense") => {
            &[("a dense screen shows the same world", a_dense_screen_shows_the_same_world)]
        }
        Some("--wayland") => &[
            ("the scale is known at once", the_scale_is_known_at_once),
            ("fullscreen comes and goes", fullscreen_comes_and_goes),
            ("a game draws for itself", a_game_draws_for_itself),
            ("one window at a time", one_window_at_a_time),
            ("a game runs in winit's loop", a_game_runs_in_winits_loop),
        ],
        Some("--count-frames") => &[("frames are counted", frames_are_counted)],
        _ => {
            // Without EGL, an `Offscreen` opens a hidden window, as it does on macOS.
            let dense = [("WINIT_X11_SCALE_FACTOR", "2"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "")];
            let has_passed = under_xvfb("--x11", &[]) & under_xvfb("--dense", &dense);
            return ExitCode::from(u8::from(!has_passed));
        }
    };
    for (name, test) in tests {
        test();
        println!("test {name} ... ok");
    }
    ExitCode::SUCCESS
}

fn under_xvfb(tests: &str, settings: &[(&str, &str)]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let server = format!(
        "--server-args=-screen 0 640x480x24 -noreset -retro -fbdir {}",
        folder.path().display()
    );
    let status = Command::new("xvfb-run")
        .args(["--auto-servernum", &server])
        .arg(env::current_exe().unwrap())
        .arg(tests)
        .env_remove("WAYLAND_DISPLAY")
        .env("WINIT_X11_SCALE_FACTOR", "1")
        .env("SCREEN_DUMP", folder.path().join("Xvfb_screen0"))
        .env("LC_ALL", "C.UTF-8")
        .envs(settings.iter().copied())
        .status()
        .expect("this test needs xvfb-run and xdotool; tests/run installs them");
    status.success()
}

fn run(command: &str) -> String {
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).output().unwrap();
    assert!(output.status.success(), "{command}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into()
}

/// Does something to the window, and returns the one frame's input that follows.
fn after(window: &mut Window, xdotool: &str) -> Input {
    run(&format!("xdotool {xdotool} sleep 0.2"));
    window.next_frame().unwrap().unwrap()
}

#[track_caller]
fn wait_until(window: &mut Window, is_so: impl Fn(&Window, &Input) -> bool) {
    let start = Instant::now();
    loop {
        let input = window.next_frame().unwrap().unwrap();
        if is_so(window, &input) {
            return;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting");
    }
}

fn focused_window() -> Window {
    let mut window = Window::open("under test", [320, 240]).unwrap();
    run(
        "xdotool search --sync --onlyvisible --name ^under.test$ windowmove 0 0 windowfocus --sync",
    );
    wait_until(&mut window, |_, input| input.has_focus());
    window
}

fn no_input_is_lost() {
    let window = &mut focused_window();
    let input = after(window, "key a b a keydown c");
    assert_eq!(input.presses(), [Key::A, Key::B, Key::A, Key::C]);
    assert!(input.was_released(Key::A) && !input.was_released(Key::C));
    let input = after(window, "keyup c");
    assert!(input.was_released(Key::C) && !input.is_held(Key::C) && input.presses().is_empty());

    let input = after(
        window,
        "mousemove 10 10 mousedown 1 mousemove 40 5 mouseup 1 mousemove 90 90 click 3 mousemove 99 99",
    );
    assert_eq!(
        input.clicks(),
        [(Button::Left, vec2(10.0, 10.0)), (Button::Right, vec2(90.0, 90.0))]
    );
    assert_eq!(
        [input.drag(Button::Left), input.drag(Button::Right)],
        [vec2(30.0, -5.0), vec2(0.0, 0.0)]
    );
    assert!(input.was_button_released(Button::Left) && input.pointer() == Some(vec2(99.0, 99.0)));
}

fn text_follows_the_layout() {
    let window = &mut focused_window();
    let input = after(window, "key BackSpace shift+h e x BackSpace y Tab ctrl+s Return");
    let mut name = String::from("é?");
    input.edit_text(&mut name);
    assert_eq!((input.text(), &*name), ("Hexy", "éHey"));

    // By their codes: the keys that are Y, the semicolon, the equals sign and E on a US keyboard.
    run("setxkbmap de");
    after(window, "key 50");
    let input = after(window, "key 29 47 21 26");
    assert_eq!((input.text(), input.presses()[0]), ("zöé", Key::Y));
    assert_eq!([Key::Y, Key::Semicolon, Key::Q].map(|key| window.key_label(key)), ["Z", "Ö", "Q"]);
    run("setxkbmap us");
}

fn losing_focus_releases_keys() {
    let window = &mut focused_window();
    assert!(after(window, "keydown Left").is_held(Key::Left));
    let input = after(window, "search --maxdepth 0 --name .* windowfocus --sync keyup Left");
    assert!(!input.has_focus() && input.was_released(Key::Left) && !input.is_held(Key::Left));
}

fn the_cursor_can_be_hidden() {
    let window = &mut focused_window();
    after(window, "mousemove 100 100");
    // The server draws the cursor into its dump of the screen, and the window is black.
    let is_drawn = || {
        let dump = std::fs::read(env::var("SCREEN_DUMP").unwrap()).unwrap();
        let rows = dump[dump.len() - 640 * 480 * 4..].chunks(640 * 4).take(240);
        rows.flat_map(|row| row.chunks(4).take(320)).any(|pixel| pixel[..3] != [0; 3])
    };
    for is_visible in [true, false, true] {
        window.set_pointer_visible(is_visible);
        wait_until(window, |_, _| is_drawn() == is_visible);
    }
}

/// Prints a dot for each frame, for a script that minimises the window.
fn frames_are_counted() {
    let mut window = Window::open("under test", [300, 200]).unwrap();
    window.set_vsync(env::var_os("NO_VSYNC").is_none());
    while window.next_frame().unwrap().is_some_and(|input| !input.was_pressed(Key::Escape)) {
        eprint!(".");
    }
}

fn a_game_draws_for_itself() {
    let mut window = Window::open("under test", [64, 48]).unwrap();
    // SAFETY: the loader is the window's, whose context is current after each of its methods.
    let gl =
        unsafe { glow::Context::from_loader_function_cstr(|name| window.get_proc_address(name)) };
    let scene = {
        let mut scene = Scene::new();
        scene.add(ImageLayer::new(Image::from_fn([10, 10], |_, _| GREEN).unwrap()));
        scene
    };
    for _ in 0..2 {
        Offscreen::new([4, 4]).unwrap().take_image().unwrap();
        window.next_frame().unwrap();
        window.draw(&scene, &Camera::new(window.viewport())).unwrap();
        // SAFETY: as above.
        unsafe {
            let size = |name| {
                gl.get_framebuffer_attachment_parameter_i32(
                    glow::FRAMEBUFFER,
                    glow::BACK_LEFT,
                    name,
                )
            };
            assert_eq!(size(glow::FRAMEBUFFER_ATTACHMENT_RED_SIZE), 8);
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(0, 0, 5, 5);
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &[1.0, 0.0, 0.0, 1.0]);
            // None of this may upset a screenshot, or the next frame.
            gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
            gl.pixel_store_i32(glow::PACK_ROW_LENGTH, 999);
        }
        let shot = window.screenshot().unwrap();
        assert_eq!(shot.size(), window.viewport().size());
        let seen = [[2, 2], [20, 20], [2, shot.size().y - 2]].map(|at| shot.pixel(at).unwrap());
        assert_eq!(seen, [GREEN, Color::BLACK, RED]);
        // SAFETY: as above.
        let state = unsafe { (gl.get_error(), gl.get_parameter_i32(glow::PACK_ROW_LENGTH)) };
        assert_eq!(state, (0, 999));
    }
}

fn one_window_at_a_time() {
    let first = Window::open("first", [64, 48]).unwrap();
    assert!(Window::open("second", [64, 48]).unwrap_err().to_string().contains("at a time"));
    drop(first);
    assert!(Window::open("second", [64, 48]).unwrap().next_frame().unwrap().is_some());
}

fn shortcuts_type_nothing() {
    let window = &mut focused_window();
    let input = after(window, "key super+v alt+f ctrl+alt+t KP_Add KP_Enter");
    assert_eq!(input.text(), "+");
    for key in [Key::SuperLeft, Key::V, Key::NumpadAdd, Key::NumpadEnter] {
        assert!(input.was_pressed(key), "{key}");
    }
}

fn a_held_key_repeats() {
    let window = &mut focused_window();
    assert!(after(window, "keydown Down").was_pressed(Key::Down));
    wait_until(window, |_, input| {
        assert!(!input.was_pressed(Key::Down));
        input.was_pressed_or_repeated(Key::Down)
    });
    after(window, "keyup Down");
}

/// A green square of 8x8 pixels, from 12, 12 to 20, 20 in the world.
fn square() -> (Scene, LayerId<CharactersLayer>) {
    let tile =
        Tileset::collection([Image::from_fn([8, 8], |_, _| GREEN).unwrap()]).tile(0).unwrap();
    let mut scene = Scene::new();
    let layer = scene.add(CharactersLayer::new());
    scene[layer].add(Character::new(tile).with_position([16.0, 20.0]));
    (scene, layer)
}

/// The box around the pixels that show the square. They must be just those that pick it.
fn square_on_screen(window: &mut Window, camera: &Camera) -> Rect {
    let (scene, layer) = square();
    window.draw(&scene, camera).unwrap();
    let shot = window.screenshot().unwrap();
    let view = scene.view(layer, camera);
    let mut boxes = Vec::new();
    for (x, y) in (0..shot.size().y).flat_map(|y| (0..shot.size().x).map(move |x| (x, y))) {
        let corner = vec2(x, y).cast::<f64>();
        let is_drawn = shot.pixel([x, y]) == Some(GREEN);
        assert_eq!(scene[layer].pick(&view, corner).is_some(), is_drawn, "at {x}, {y}");
        boxes.extend(is_drawn.then(|| Rect::new(corner, corner.add_scalar(1.0))));
    }
    boxes.into_iter().reduce(|all, one| all.union(&one)).unwrap()
}

fn cameras_pick_where_they_draw() {
    let window = &mut Window::open("under test", [64, 48]).unwrap();
    let mut whole = Camera::new(window.viewport());
    whole.set_position([16.0, 16.0]);
    let mut dense = Camera::new(window.viewport().with_density(2.0));
    dense.set_position([16.0, 16.0]);
    let part = Camera::new(window.viewport().part([10, 0], [40, 40]));
    window.set_size([100, 80]).unwrap();
    wait_until(window, |window, _| window.viewport().size() == vec2(100, 80));
    assert_eq!(square_on_screen(window, &whole), Rect::new([46.0, 36.0], [54.0, 44.0]));
    window.next_frame().unwrap();
    assert_eq!(square_on_screen(window, &dense), Rect::new([42.0, 32.0], [58.0, 48.0]));
    window.next_frame().unwrap();
    assert_eq!(square_on_screen(window, &part), Rect::new([22.0, 12.0], [30.0, 20.0]));
    assert!(window.set_size([0, 9]).is_err());
}

fn it_has_an_icon_and_a_least_size() {
    let window = &mut focused_window();
    window.set_icon(&Image::from_fn([2, 1], |x, _| [RED, GREEN][x as usize]).unwrap());
    window.set_min_size([200, 100]).unwrap();
    window.next_frame().unwrap();
    let id = run("xdotool search --name ^under.test$");
    let property = |name| run(&format!("xprop -id {} -notype {name}", id.trim()));
    assert!(
        property("32c _NET_WM_ICON")
            .contains(&format!("2, 1, {}, {}", 0xffff0000u32, 0xff00ff00u32))
    );
    assert!(property("WM_NORMAL_HINTS").contains("minimum size: 200 by 100"));
}

fn a_captured_pointer_stays_inside() {
    let window = &mut focused_window();
    after(window, "mousemove 100 100");
    assert_eq!(after(window, "mousemove_relative 3 4").motion(), vec2(3.0, 4.0));
    window.set_pointer_captured(true);
    let input = after(window, "mousemove_relative 400 0");
    assert_eq!(input.motion(), vec2(400.0, 0.0));
    assert!(run("xdotool getmouselocation").starts_with("x:319 "));
    assert_eq!(
        after(window, "mousedown 1 mousemove_relative -- -9 0 mouseup 1").motion(),
        vec2(-9.0, 0.0)
    );
    after(window, "search --maxdepth 0 --name .* windowfocus --sync");
    after(window, "mousemove 500 100");
    assert!(run("xdotool getmouselocation").starts_with("x:500 "));
}

/// Xvfb has no window manager to minimise it, and no refresh to wait for.
fn a_minimised_window_is_paced() {
    let window = &mut Window::open("under test", [64, 48]).unwrap();
    let id = run("xdotool search --sync --name ^under.test$");
    run(&format!(
        "xprop -id {} -f _NET_WM_STATE 32a -set _NET_WM_STATE _NET_WM_STATE_HIDDEN",
        id.trim()
    ));
    window.next_frame().unwrap();
    let start = Instant::now();
    let mut frames = 0;
    while start.elapsed() < Duration::from_millis(200) {
        window.next_frame().unwrap();
        frames += 1;
    }
    assert!(frames <= 14, "{frames}");
}

fn a_game_runs_in_winits_loop() {
    let frames = Rc::new(Cell::new(0));
    let counted = frames.clone();
    let set_up = |window: &mut Window| Ok(Camera::new(window.viewport().with_density(1.0)));
    let outcome = Window::run("under test", [64, 48], set_up, move |camera, window, _| {
        counted.set(counted.get() + 1);
        assert_eq!(square_on_screen(window, camera), Rect::new([12.0; 2], [20.0; 2]));
        assert!(window.next_frame().is_err());
        assert!(Window::open("second", [64, 48]).unwrap_err().to_string().contains("at a time"));
        window.close();
        window.stay_open();
        if counted.get() == 5 {
            Err(std::io::Error::other("the end").into())
        } else {
            Ok::<_, Error>(())
        }
    });
    assert_eq!(outcome.unwrap_err().to_string(), "the end");
    assert_eq!(frames.get(), 5);
    assert!(
        Window::open("later", [64, 48]).unwrap_err().to_string().contains("`Window::run` before")
    );
}

fn a_dense_screen_shows_the_same_world() {
    let thumbnail = || Offscreen::new([4, 4])?.take_image();
    thumbnail().unwrap();
    let set_up = |window: &mut Window| Ok::<_, Error>(Camera::new(window.viewport()));
    let has_run = Rc::new(Cell::new(false));
    let noted = has_run.clone();
    Window::run("under test", [64, 48], set_up, move |camera, window, _| {
        thumbnail()?;
        assert_eq!(
            (camera.viewport().size(), camera.view_size()),
            (vec2(128, 96), vec2(64.0, 48.0))
        );
        assert_eq!(square_on_screen(window, camera), Rect::new([24.0; 2], [40.0; 2]));
        assert!(!noted.replace(true));
        window.close();
        Ok(())
    })
    .unwrap();
    assert!(has_run.get());
}

fn the_scale_is_known_at_once() {
    let window = Window::open("under test", [100, 80]).unwrap();
    assert_eq!((window.viewport().density(), window.viewport().size()), (2.0, vec2(200, 160)));
}

fn fullscreen_comes_and_goes() {
    let window = &mut Window::open("under test", [100, 80]).unwrap();
    for (is_fullscreen, size) in [(true, vec2(1400, 900)), (false, vec2(200, 160))] {
        window.set_fullscreen(is_fullscreen);
        wait_until(window, |it, _| {
            it.is_fullscreen() == is_fullscreen && it.viewport().size() == size
        });
        // Weston ignores a request to undo a change that it has not yet been shown.
        let start = Instant::now();
        wait_until(window, |_, _| start.elapsed() > Duration::from_secs(2));
    }
}
