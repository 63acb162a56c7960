"""Runs the demo and the window's tests in Weston, itself a window on a wider X display.

Its one argument is the program that tests/window.rs builds.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

from pictures import differing, wait_for, xdotool

WIDTH, HEIGHT = 1400, 900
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


def in_weston(scale: int, check: Callable[[dict[str, str]], object]) -> None:
    """Gives a check the environment for Weston's clients."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "weston.ini").write_text(CONFIG)
        # With --use-pixman, Weston 10 can crash when a window is resized.
        command = f"""weston --config={folder}/weston.ini --socket=test --idle-time=0
            --backend=x11-backend.so --scale={scale} --width={WIDTH // scale} --height={HEIGHT // scale}"""
        environment = {**os.environ, "XDG_RUNTIME_DIR": folder}
        wait_for("the last Weston to go", window_share, lambda share: share > 0.99)
        with running(command.split(), environment, Path("target/shots/weston.log")):
            wait_for("Weston to start", window_share, lambda share: share < 0.01)
            xdotool("search", "--class", "weston", "windowfocus", "--sync")
            del environment["DISPLAY"]
            check(environment | {"WAYLAND_DISPLAY": "test"})


def screen() -> Image.Image:
    return ImageGrab.grab((0, 0, WIDTH, HEIGHT))


def window_share() -> float:
    return differing(screen(), DESKTOP)


def title_bar() -> tuple[int, int] | None:
    """The right end and the top of the highest long run of its pale grey."""
    rows = screen().convert("L").point(lambda level: 1 if 225 < level < 245 else 0).tobytes()
    top = rows.find(bytes([1]) * 250) // WIDTH
    if top < 0:
        return None
    # Lower down, it is past its rounded corner.
    start = rows.find(bytes([1]) * 8, (top + 30) * WIDTH)
    return rows.find(0, start) % WIDTH, top


def minimise() -> None:
    def click() -> float:
        if bar := title_bar():
            # Weston adds up the pointer's movements, and learns where it is only when it comes in.
            xdotool("mousemove", str(WIDTH + 20), "400", "sleep", "0.3")
            # The button hears of the pointer only when that moves over it.
            for y in [15, 17]:
                xdotool("mousemove", str(bar[0] - 92), str(bar[1] + y), "sleep", "0.3")
            xdotool("click", "1", "sleep", "1")
        return window_share()

    wait_for("a window", title_bar, bool)
    wait_for("it to be minimised", click, lambda share: share < 0.01)


def restore() -> None:
    xdotool("keydown", "super", "key", "Tab", "sleep", "0.5", "keyup", "super")
    wait_for("it to come back", title_bar, bool)


def quit_with_escape(program: subprocess.Popen[bytes]) -> None:
    xdotool("key", "Escape")
    if program.wait(timeout=60) != 0:
        raise SystemExit(f"{program.args!r} ended with status {program.returncode}")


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
        wait_for("the view to move", screen, lambda seen: differing(before, seen) > 0.2)
        xdotool("keyup", "Right", "key", "F11")
        wait_for("F11 to fill the screen", window_share, lambda share: share > 0.99)
        screen().save("target/shots/demo-wayland.png")
        xdotool("sleep", "1", "key", "F11")
        wait_for("F11 to undo that", window_share, lambda share: share < 0.9)
        quit_with_escape(demo)
    print("Weston: the demo is minimised, comes back, moves, fills the screen and quits")


in_weston(1, check_frames_go_on)
in_weston(1, lambda client: check_frames_go_on(client | {"NO_VSYNC": "1"}))
in_weston(1, check_demo)
in_weston(2, lambda client: subprocess.run([sys.argv[1], "--wayland"], env=client, check=True, timeout=120))
