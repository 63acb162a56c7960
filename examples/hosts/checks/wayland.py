"""Runs the demo and the window's tests in Weston, itself a window on the current X display.

Its one argument is the program that tests/window.rs builds.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

from pictures import differing, wait_for, xdotool

WIDTH, HEIGHT = 800, 700
CONFIG = """[shell]
panel-position=none
background-color=0xff002244
background-image=
animation=none
startup-animation=none
close-animation=none
locking=false
"""
DESKTOP = Image.new("RGB", (WIDTH, HEIGHT), "#002244")


@contextmanager
def running(command: list[str], environment: dict[str, str], log: Path) -> Iterator[subprocess.Popen[bytes]]:
    with log.open("wb") as file, subprocess.Popen(command, env=environment, stderr=file) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def weston(scale: int) -> Iterator[dict[str, str]]:
    """Gives the environment for its clients."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "weston.ini").write_text(CONFIG)
        command = f"""weston --config={folder}/weston.ini --socket=test --idle-time=0 --use-pixman
            --backend=x11-backend.so --scale={scale} --width={WIDTH // scale} --height={HEIGHT // scale}"""
        environment = {**os.environ, "XDG_RUNTIME_DIR": folder}
        with running(command.split(), environment, Path("target/shots/weston.log")):
            wait_for("Weston to start", window_share, lambda share: share < 0.01)
            xdotool("search", "--class", "weston", "windowfocus", "--sync")
            yield {name: value for name, value in environment.items() if name != "DISPLAY"} | {"WAYLAND_DISPLAY": "test"}


def screen() -> Image.Image:
    return ImageGrab.grab((0, 0, WIDTH, HEIGHT))


def window_share() -> float:
    return differing(screen(), DESKTOP)


def has_title_bar() -> bool:
    return min(screen().convert("RGB").crop((20, 8, 200, 28)).convert("L").getextrema()) > 200


def minimise() -> None:
    wait_for("a window", window_share, lambda share: share > 0.05)
    # Once it is maximised, its buttons are in a known place.
    xdotool("key", "super+shift+m")
    wait_for("it to be maximised", lambda: window_share() > 0.99 and has_title_bar(), bool)

    def click() -> float:
        # The button hears of the pointer only when that moves over it.
        for y in ["15", "17"]:
            xdotool("mousemove", str(WIDTH - 92), y, "sleep", "0.3")
        xdotool("click", "1", "sleep", "1")
        return window_share()

    wait_for("it to be minimised", click, lambda share: share < 0.01)
    time.sleep(0.5)


def restore() -> None:
    xdotool("keydown", "super", "key", "Tab", "sleep", "0.5", "keyup", "super")
    wait_for("it to come back", window_share, lambda share: share > 0.9)


def quit_with_escape(program: subprocess.Popen[bytes]) -> None:
    xdotool("key", "Escape")
    if program.wait(timeout=60) != 0:
        raise SystemExit(f"{program.args!r} ended with status {program.returncode}")
    wait_for("its window to go", window_share, lambda share: share < 0.01)


def check_frames_go_on(environment: dict[str, str]) -> None:
    log = Path("target/shots/frames.log")
    with running([sys.argv[1], "--count-frames"], environment, log) as program:
        minimise()
        before, start = log.stat().st_size, time.monotonic()
        frames = wait_for("frames while minimised", lambda: log.stat().st_size - before, lambda count: count >= 60)
        rate = frames / (time.monotonic() - start)
        if rate > 70:
            raise SystemExit(f"minimised, it spins at {rate:.0f} frames a second")
        restore()
        quit_with_escape(program)
    print(f"Weston: minimised, it goes on at {rate:.0f} frames a second")


def check_demo(environment: dict[str, str]) -> None:
    with running(["target/debug/multiplane"], environment, Path("target/shots/demo.log")) as demo:
        minimise()
        restore()
        before = screen()
        xdotool("keydown", "Right")
        wait_for("the view to move", screen, lambda seen: differing(before, seen) > 0.3)
        xdotool("keyup", "Right", "key", "F11")
        wait_for("F11 to fill the screen", has_title_bar, lambda has: not has)
        time.sleep(1)
        screen().save("target/shots/demo-wayland.png")
        xdotool("key", "F11")
        wait_for("F11 to undo that", has_title_bar, bool)
        quit_with_escape(demo)
    print("Weston: the demo is minimised, comes back, moves, fills the screen and quits")


with weston(scale=1) as client:
    check_frames_go_on(client)
    check_frames_go_on(client | {"NO_VSYNC": "1"})
    check_demo(client)
with weston(scale=2) as client:
    subprocess.run([sys.argv[1], "--wayland"], env=client, check=True, timeout=120)
