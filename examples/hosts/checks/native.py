"""Runs each windowed example on the current X display: it must draw, move with a key, and quit on Escape."""

import subprocess
import time
from pathlib import Path

from PIL import Image, ImageGrab

from pictures import differing, wait_for, xdotool

EXAMPLES = ["minimal", "parallax", "infinite", "shadows", "split_screen", "tiled_rpg", "colony", "embed_winit"]
EXAMPLES += ["dungeon", "effects", "dialogue", "rooms", "platformer", "horde", "painted", "meadow"]
# In these water ripples, crowds walk or a torch flickers, so moving must change much more.
LIVELY = ["colony", "dungeon", "effects", "dialogue", "horde", "painted"]
PROGRAMS = [Path("target/debug/examples", name) for name in EXAMPLES] + [
    Path("examples/hosts/target/debug", name) for name in ["host-sdl2", "host-eframe", "host-egui", "host-macroquad"]
]


def check(path: Path) -> None:
    def ground() -> Image.Image:
        """The lower part of the screen, which drifting clouds leave nearly alone, or what is above a speech box."""
        if path.name == "horde":
            # The clearing around the hero, since all else is marching.
            return ImageGrab.grab((560, 280, 720, 440))
        top = 140 if path.name == "dialogue" else 380
        return ImageGrab.grab((0, top, 1200, top + 340))

    xdotool("mousemove", "640", "710")
    with subprocess.Popen([path]) as program:
        try:
            # macroquad does not tell X which process a window belongs to.
            owner = ["--name", "^macroquad$"] if path.name == "host-macroquad" else ["--pid", str(program.pid)]
            search = ["search", "--onlyvisible", *owner]
            window = wait_for(f"{path.name} to open a window", lambda: xdotool(*search), bool).split()[0]
            xdotool("windowmove", window, "0", "0", "windowfocus", "--sync", window)
            wait_for(f"{path.name} to draw", ground, lambda seen: len(set(seen.getdata())) > 6)
            time.sleep(1)
            before = ground()
            ImageGrab.grab().save(f"target/shots/{path.name}.png")

            time.sleep(1)
            idle = differing(before, ground())
            most_idle, least_moved = (0.35, 0.55) if path.name in LIVELY else (0.05, 0.15)
            if idle > most_idle:
                raise SystemExit(f"{path.name} moves by itself: {idle:.0%} of the ground changed")
            xdotool("keydown", "Right")
            wait_for(f"{path.name} to move", ground, lambda seen: differing(before, seen) > least_moved)
            xdotool("keyup", "Right", "key", "Escape")
            if program.wait(timeout=30) != 0:
                raise SystemExit(f"{path.name} ended with status {program.returncode}")
        finally:
            program.kill()
    print(f"{path.name}: draws, moves and quits")


for program_path in PROGRAMS:
    check(program_path)
