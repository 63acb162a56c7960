"""What the checks share: waiting for a picture, comparing two, and pressing keys."""

import os
import subprocess
import time
from collections.abc import Callable
from typing import TypeVar

from PIL import Image, ImageChops, ImageGrab

T = TypeVar("T")


def wait_for(what: str, look: Callable[[], T], is_ready: Callable[[T], bool]) -> T:
    deadline = time.monotonic() + 60
    while not is_ready(found := look()):
        if time.monotonic() > deadline:
            if os.environ.get("DISPLAY"):
                ImageGrab.grab().save("target/shots/gave-up.png")
            raise SystemExit(f"gave up waiting for {what}, and last found {found!r}")
        time.sleep(0.1)
    return found


def differing(first: Image.Image, second: Image.Image, levels: int = 3) -> float:
    """The share of pixels that differ by more than so many levels in any channel."""
    red, green, blue = ImageChops.difference(first.convert("RGB"), second.convert("RGB")).split()
    counts = ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()
    return sum(counts[levels + 1 :]) / sum(counts)


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout
