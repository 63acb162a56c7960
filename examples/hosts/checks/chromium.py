"""A headless Chromium, driven through its DevTools protocol over a pair of pipes."""

import base64
import io
import json
import os
import shutil
import subprocess
from typing import Any

from PIL import Image

from browser import Point
from pictures import wait_for

FLAGS = """--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader --hide-scrollbars
    --window-size=1100,800 --no-first-run --disable-quic --disable-background-networking --disable-component-update
    --disable-sync --disable-dev-shm-usage""".split()


class Chromium:
    name = "Chromium"

    def __init__(self, profile: str, density: int) -> None:
        self.density = density
        self.is_touched = False
        # Its sandbox does not start as root. The shell moves the pipes to where it expects them.
        flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        flags.append(f"--force-device-scale-factor={density}")
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >&2', "sh", shutil.which("chromium") or "chromium", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread = b""
        self.is_loaded = False
        self.session: dict[str, str] = {}
        # Uncaught exceptions, and WebGL's errors.
        self.complaints: list[str] = []
        page = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **page)
        self.call("Runtime.enable")
        self.call("Log.enable")
        self.call("Page.enable")
        self.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def call(self, method: str, **params: object) -> Any:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                if not (more := os.read(self.process.stdout.fileno(), 1 << 20)):
                    raise SystemExit("Chromium has stopped")
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if "error" in message:
                raise SystemExit(f"{method}: {message['error']}")
            if "id" in message:
                return message["result"]
            self.is_loaded |= message["method"] == "Page.loadEventFired"
            if message["method"] == "Runtime.exceptionThrown" or b"INVALID_" in text:
                self.complaints.append(text.decode())

    def open(self, url: str) -> None:
        self.call("Page.navigate", url=url)
        self.is_loaded = False
        # Any call will do to read the events that are waiting.
        wait_for(url, lambda: self.call("Target.getTargetInfo"), lambda _: self.is_loaded)

    def evaluate(self, expression: str) -> Any:
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"].get("value")

    def key(self, key: str, is_down: bool) -> None:
        code, text = (f"Key{key.upper()}", key) if len(key) == 1 else (key, "")
        self.call("Input.dispatchKeyEvent", type="keyDown" if is_down else "keyUp", key=key, code=code, text=text)

    def touch(self, fingers: list[Point]) -> None:
        kind = "touchEnd" if not fingers else "touchMove" if self.is_touched else "touchStart"
        points = [{"id": index, "x": x, "y": y} for index, (x, y) in enumerate(fingers)]
        self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        self.is_touched = bool(fingers)

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(base64.b64decode(self.call("Page.captureScreenshot")["data"])))

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
