"""Runs the Windows build of the program, which is the one argument, under Wine on the current X display."""

import subprocess
import sys
import time

from PIL import Image, ImageGrab

from pictures import differing, wait_for, xdotool

PROGRAM = ["wine", sys.argv[1]]


def check_render(path: str) -> None:
    pictures = []
    for name, program in [("wine", PROGRAM), ("native", ["target/debug/multiplane"])]:
        subprocess.run([*program, "render", path, "-o", f"target/shots/render-{name}.png"], check=True)
        pictures.append(Image.open(f"target/shots/render-{name}.png"))
    if pictures[0].tobytes() != pictures[1].tobytes():
        raise SystemExit(f"under Wine, {path} is not the native picture")
    print(f"Wine: render draws {path} as it does natively")


def width_of(window: str) -> str:
    return xdotool("getwindowgeometry", "--shell", window).split()[3]


def check_demo() -> None:
    with subprocess.Popen(PROGRAM) as demo:
        try:
            search = ["search", "--onlyvisible", "--name", "^multiplane: "]
            window = wait_for("the demo's window", lambda: xdotool(*search), bool).split()[0]
            wait_for("the demo to draw", ImageGrab.grab, lambda seen: len(set(seen.getdata())) > 30)
            xdotool("mousemove", "600", "400", "click", "1", "windowfocus", "--sync", window)
            time.sleep(1)
            before = ImageGrab.grab()
            xdotool("keydown", "Right")
            wait_for("the view to move", ImageGrab.grab, lambda seen: differing(before, seen) > 0.25)
            xdotool("keyup", "Right", "key", "F11")
            wait_for("F11 to fill the screen", lambda: width_of(window), lambda width: width == f"WIDTH={before.width}")
            time.sleep(2)
            ImageGrab.grab().save("target/shots/demo-wine.png")
            xdotool("windowfocus", "--sync", window, "key", "Escape")
            if demo.wait(timeout=60) != 0:
                raise SystemExit(f"the demo ended with status {demo.returncode}")
        finally:
            demo.kill()
    print("Wine: the demo draws, moves, fills the screen and quits")


check_render("assets/island/island.tmx")
check_render("tests/fixtures/maps/blend-soft-light.tmx")
check_demo()
