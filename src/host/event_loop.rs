//! winit's event loop, of which a process can only ever make one. Every window shares it.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::WindowId;

use crate::base::{Error, ErrorKind, Result};

thread_local! {
    /// It is never dropped, since some platforms cannot have that while the process is ending.
    static SHARED: ManuallyDrop<RefCell<Option<Shared>>> = const { ManuallyDrop::new(RefCell::new(None)) };
    static IS_LISTENED_TO: Cell<bool> = const { Cell::new(false) };
}

struct Shared {
    events: EventLoop<()>,
    /// Those that have come and not been asked for.
    queue: Vec<(WindowId, WindowEvent)>,
}

/// A window's use of the loop.
pub(super) struct Events {
    is_listening: bool,
    /// It belongs to the main thread.
    _not_send: std::marker::PhantomData<*const ()>,
}

struct Handler<'a, OnActive> {
    queue: &'a mut Vec<(WindowId, WindowEvent)>,
    on_active: OnActive,
}

impl Events {
    /// Only one at a time can listen. It panics off the main thread, as winit does.
    pub fn new(is_listening: bool) -> Result<Self> {
        if is_listening && IS_LISTENED_TO.get() {
            return Err(Error::new(
                ErrorKind::Argument,
                "a program can have only one window at a time",
            ));
        }
        SHARED.with(|shared| {
            if shared.borrow().is_none() {
                let events = EventLoop::new().map_err(|cause| match cause {
                    EventLoopError::RecreationAttempt => Error::new(ErrorKind::Argument, TAKEN),
                    _ => {
                        Error::new(ErrorKind::NoDisplay, "there is no display to open a window on")
                    }
                })?;
                shared.replace(Some(Shared { events, queue: Vec::new() }));
            }
            IS_LISTENED_TO.set(IS_LISTENED_TO.get() || is_listening);
            Ok(Self { is_listening, _not_send: std::marker::PhantomData })
        })
    }

    /// Calls `make` from inside the running loop, as some platforms require for making a window.
    pub fn inside<T>(&self, make: impl FnOnce(&ActiveEventLoop) -> T) -> Option<T> {
        let mut make = Some(make);
        let mut made = None;
        for _ in 0..100 {
            run(Duration::from_millis(1), |active| {
                made = made.take().or_else(|| Some(make.take()?(active)))
            });
            if made.is_some() {
                break;
            }
        }
        made
    }

    /// Waits up to `timeout` for events, and hands over those of one window. Returns whether the
    /// system still wants the program to run.
    pub fn pump(
        &self,
        window: WindowId,
        timeout: Duration,
        mut on_event: impl FnMut(WindowEvent),
    ) -> bool {
        let is_running = run(timeout, |_| {});
        with_shared(|shared| {
            for (_, event) in shared.queue.drain(..).filter(|(id, _)| *id == window) {
                on_event(event);
            }
        });
        is_running
    }
}

/// A window that has been dropped may stay on the screen until the loop has run.
impl Drop for Events {
    fn drop(&mut self) {
        IS_LISTENED_TO.set(IS_LISTENED_TO.get() && !self.is_listening);
        if !std::thread::panicking() {
            run(Duration::ZERO, |_| {});
        }
    }
}

const TAKEN: &str = "winit's event loop is not to be had: the program has made one of its own, or has \
    tried to open a window before and failed";

fn run(timeout: Duration, on_active: impl FnMut(&ActiveEventLoop)) -> bool {
    with_shared(|Shared { events, queue }| {
        if !IS_LISTENED_TO.get() {
            queue.clear();
        }
        matches!(
            events.pump_app_events(Some(timeout), &mut Handler { queue, on_active }),
            PumpStatus::Continue
        )
    })
}

fn with_shared<T>(work: impl FnOnce(&mut Shared) -> T) -> T {
    SHARED.with(|shared| {
        work(shared.borrow_mut().as_mut().expect("it is made with the first `Events`"))
    })
}

impl<OnActive: FnMut(&ActiveEventLoop)> ApplicationHandler for Handler<'_, OnActive> {
    fn resumed(&mut self, active: &ActiveEventLoop) {
        (self.on_active)(active);
    }

    fn about_to_wait(&mut self, active: &ActiveEventLoop) {
        (self.on_active)(active);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.queue.push((id, event));
    }
}
