"""A Firefox on the current X display, driven through its Marionette protocol on the loopback address."""

import base64
import io
import json
import shutil
import socket
import subprocess
from pathlib import Path
from typing import Any

from PIL import Image

from browser import Point
from pictures import wait_for

PREFERENCES: dict[str, bool | int | str] = {
    "webgl.force-enabled": True,
    "dom.w3c_touch_events.enabled": 1,
    "marionette.port": 0,
    # These keep it from calling home.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
}
# WebDriver's codes for the keys that type nothing.
KEYS = {"ArrowRight": "\ue014", "Escape": "\ue00c", "Backspace": "\ue003", "F1": "\ue031", "F2": "\ue032", "F3": "\ue033"}


class Firefox:
    name = "Firefox"

    def __init__(self, profile: str, density: int) -> None:
        self.density = density
        self.complaints: list[str] = []
        self.fingers_down = 0
        preferences = {**PREFERENCES, "layout.css.devPixelsPerPx": str(density)}
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
        Path(profile, "user.js").write_text("".join(lines))
        command = [shutil.which("firefox-esr") or "firefox", "--marionette", "--no-remote", "--profile", profile]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port_file = Path(profile, "MarionetteActivePort")
        port = wait_for("Firefox to start", lambda: port_file.read_text() if port_file.exists() else "", bool)
        self.stream = socket.create_connection(("127.0.0.1", int(port)), timeout=120).makefile("rwb")
        self.receive()
        self.call("NewSession")
        self.call("SetWindowRect", x=0, y=0, width=1100, height=760)

    def receive(self) -> Any:
        """A message is its length, a colon and some JSON."""
        length = b""
        while (digit := self.stream.read(1)) != b":":
            if not digit:
                raise SystemExit("Firefox has stopped")
            length += digit
        return json.loads(self.stream.read(int(length)))

    def call(self, command: str, **params: object) -> Any:
        message = json.dumps([0, 1, f"WebDriver:{command}", params]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise SystemExit(f"{command}: {error['message']}")
        return result

    def open(self, url: str) -> None:
        self.call("Navigate", url=url)

    def evaluate(self, expression: str) -> Any:
        return self.call("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def key(self, key: str, is_down: bool) -> None:
        action = {"type": "keyDown" if is_down else "keyUp", "value": KEYS.get(key, key)}
        self.call("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": [action]}])

    def touch(self, fingers: list[Point]) -> None:
        press = [] if self.fingers_down else [{"type": "pointerDown", "button": 0}]
        steps: list[list[Any]] = [[{"type": "pointerMove", "x": x, "y": y}, *press] for x, y in fingers]
        steps = steps or [[{"type": "pointerUp", "button": 0}]] * self.fingers_down
        finger = {"type": "pointer", "parameters": {"pointerType": "touch"}}
        # Of fingers that act in the same tick, Firefox passes on only the first.
        for index, own in enumerate(steps):
            self.call("PerformActions", actions=[{**finger, "id": f"finger {index}", "actions": own}])
        self.fingers_down = len(fingers)

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(base64.b64decode(self.call("TakeScreenshot", full=False)["value"])))

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
