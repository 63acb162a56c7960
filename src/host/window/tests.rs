//! What only a phone does to a game, done to one in a real window: suspending it, and taking its
//! context.

use std::cell::RefCell;
use std::env;
use std::process::Command;
use std::rc::Rc;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::WindowId;

use super::native::Health;
use super::run::Runner;
use crate::{Camera, Color, Error, Image, ImageLayer, Input, Scene, Window};

const GREEN: Color = Color::rgb(0, 255, 0);

/// What the game found in one frame.
#[derive(Clone, Copy, Debug)]
struct Frame {
    dt: f64,
    was_told_of_rest: bool,
    programs_linked: u64,
    contexts_lost: u64,
    pixel: Option<Color>,
}

/// Stands between winit and the game, as Android would.
struct Phone {
    runner: Runner<Error>,
    frames: Rc<RefCell<Vec<Frame>>>,
    /// Turns of the loop while the game was suspended.
    turns_asleep: u32,
}

impl ApplicationHandler for Phone {
    fn resumed(&mut self, active: &ActiveEventLoop) {
        self.runner.resumed(active);
    }

    fn window_event(&mut self, active: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.runner.window_event(active, id, event);
    }

    fn about_to_wait(&mut self, active: &ActiveEventLoop) {
        let count = self.frames.borrow().len();
        let window = self.runner.window.as_mut();
        let Some(window) = window else { return };
        match count {
            2 => self.runner.suspended(active),
            3 if self.turns_asleep < 20 => {
                assert!(window.surface.is_suspended());
                window.surface.window.request_redraw();
                self.turns_asleep += 1;
            }
            3 => self.runner.resumed(active),
            5 => window.surface.health.set(Health::Lost),
            7 => window.close(),
            _ => {}
        }
        self.runner.about_to_wait(active);
        active.set_control_flow(ControlFlow::Poll);
    }
}

#[test]
fn a_game_is_suspended_and_loses_its_context_and_draws_on() {
    const NAME: &str =
        "host::window::tests::a_game_is_suspended_and_loses_its_context_and_draws_on";
    if env::var_os("IS_UNDER_XVFB").is_none() {
        let mut command = Command::new("xvfb-run");
        command.arg("--auto-servernum").arg(env::current_exe().unwrap()).args(["--exact", NAME]);
        let output =
            command.env("IS_UNDER_XVFB", "1").output().expect("tests/run installs xvfb-run");
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "{report}");
        return;
    }

    let mut scene = Scene::new();
    scene.add(ImageLayer::new(Image::from_fn([8, 8], |_, _| GREEN).unwrap()));
    let frames = Rc::new(RefCell::new(Vec::new()));
    let found = frames.clone();
    let step = move |window: &mut Window, input: &Input| {
        let stats = window.draw(&scene, &Camera::new(window.viewport()))?;
        found.borrow_mut().push(Frame {
            dt: input.dt(),
            was_told_of_rest: input.events().last() == Some(&crate::input::Event::Focus(false)),
            programs_linked: stats.programs_linked,
            contexts_lost: window.contexts_lost(),
            pixel: window.screenshot()?.pixel([4, 4]),
        });
        Ok(())
    };
    let runner = Runner::new("under test", [64, 48].into(), Box::new(step));
    let mut phone = Phone { runner, frames, turns_asleep: 0 };
    EventLoop::builder()
        .with_x11()
        .with_any_thread(true)
        .build()
        .unwrap()
        .run_app(&mut phone)
        .unwrap();

    assert_eq!(phone.runner.outcome, Ok(()));
    assert_eq!(phone.turns_asleep, 20);
    let frames: [Frame; 8] = phone.frames.take().try_into().unwrap();
    assert_eq!(frames.map(|frame| frame.pixel), [Some(GREEN); 8]);
    assert!(frames[2].was_told_of_rest);
    assert_eq!(frames[3].dt, 0.0);
    assert_eq!(frames.map(|frame| frame.contexts_lost), [0, 0, 0, 0, 0, 1, 1, 1]);
    assert_eq!(frames.map(|frame| frame.programs_linked.min(1)), [1, 0, 0, 0, 0, 1, 0, 0]);
}
