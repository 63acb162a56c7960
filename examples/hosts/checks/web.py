"""Holds the web host, in headless Chromium, against the native program."""

import tempfile

from PIL import Image

from chromium import Chromium
from pages import ISLAND, MAP_AREA, at_night, cases, native, serve
from pictures import differing, wait_for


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
    for options, expected in cases():
        browser.open(f"{page}?{options}")
        expect(browser, f"?{options} shows the right picture", expected)

    island = at_night(native(ISLAND, "512,352"))
    browser.open(f"{page}?still")
    expect(browser, "the island is drawn", island)
    browser.evaluate("window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context')")
    browser.evaluate("loser.loseContext()")
    expect(browser, "the context is lost", island, is_same=False)
    browser.evaluate("loser.restoreContext()")
    expect(browser, "the picture is back once it is restored", island)

    browser.key("keyDown", "ArrowRight")
    expect(browser, "an arrow key moves the view", island, is_same=False)
    browser.key("keyDown", "Escape")
    wait_for("Escape to end the game", lambda: browser.evaluate("document.body.innerText"), lambda text: "Goodbye" in text)


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile_folder:
    chromium = Chromium(profile_folder)
    try:
        check(chromium, f"{serve()}/web/")
    finally:
        chromium.close()
