"""Holds the web host, in headless Chromium, against the native program."""

import http.server
import subprocess
import tempfile
import threading

from PIL import Image

from chromium import Chromium
from pictures import differing, wait_for

# The canvas, less the page's own scroll bar.
MAP_AREA = (0, 0, 960, 534)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def native(path: str, center: str) -> Image.Image:
    output = "target/shots/host-web-native.png"
    view = ["--center", center, "--size", "960x540", "--zoom", "2"]
    subprocess.run(["target/debug/multiplane", "render", path, "-o", output, *view], check=True)
    picture = Image.open(output)
    return Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture).crop(MAP_AREA)


def expect(browser: Chromium, what: str, expected: Image.Image, is_same: bool = True) -> None:
    def look() -> float:
        shot = browser.screenshot()
        shot.save("target/shots/host-web.png")
        if browser.complaints:
            raise SystemExit("\n".join(browser.complaints))
        return differing(shot.crop(MAP_AREA), expected)

    wait_for(what, look, lambda share: share == 0 if is_same else share > 0.3)
    print(f"host-web: {what}")


def check(browser: Chromium, page: str) -> None:
    # The canvas is multisampled and has no alpha, which is the hard case for a blend mode.
    blend = "tests/fixtures/maps/blend-soft-light.tmx"
    browser.open(f"{page}&map=/{blend}")
    expect(browser, "a blend mode matches the native picture", native(blend, "72,56"))

    island = native("assets/island/island.tmx", "512,352")
    browser.open(page)
    expect(browser, "the island matches the native picture", island)

    browser.evaluate("window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context')")
    browser.evaluate("loser.loseContext()")
    expect(browser, "the context is lost", island, is_same=False)
    browser.evaluate("loser.restoreContext()")
    expect(browser, "the picture is back once it is restored", island)

    browser.key("keyDown", "ArrowRight")
    expect(browser, "an arrow key moves the view", island, is_same=False)
    browser.key("keyDown", "Escape")
    wait_for("Escape to end the game", lambda: browser.evaluate("document.body.innerText"), lambda text: "Goodbye" in text)


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), QuietHandler)
threading.Thread(target=server.serve_forever, daemon=True).start()
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile_folder:
    chromium = Chromium(profile_folder)
    try:
        check(chromium, f"http://127.0.0.1:{server.server_port}/examples/hosts/web/?still")
    finally:
        chromium.close()
