"""Holds the web host, which owns its canvas and its loop, against the native program."""

from PIL import Image

from browser import Browser
from pages import ISLAND, MAP_AREA, at_night, cases, native
from pictures import differing, wait_for

CASES = list(cases())
NIGHT = at_night(native(ISLAND, "512,352"))
CONTEXT = "document.querySelector('canvas').getContext('webgl2')"


def expect(browser: Browser, what: str, expected: Image.Image, is_same: bool = True) -> None:
    def look() -> float:
        shot = browser.screenshot()
        shot.save(f"target/shots/host-web-{browser.name}.png")
        if browser.complaints:
            raise SystemExit("\n".join(browser.complaints))
        return differing(shot.crop(MAP_AREA), expected)

    wait_for(what, look, lambda share: share == 0 if is_same else share > 0.3)
    print(f"{browser.name}, host-web: {what}")


def check(browser: Browser, site: str) -> None:
    page = f"{site}/examples/hosts/web/"
    for options, expected in CASES:
        browser.open(f"{page}?{options}")
        expect(browser, f"?{options} shows the right picture", expected)
        if error := browser.evaluate(f"{CONTEXT}.getError()"):
            raise SystemExit(f"?{options} leaves the error {error:#x}")

    browser.open(f"{page}?still")
    expect(browser, "the island is drawn", NIGHT)
    browser.evaluate(f"(window.loser = {CONTEXT}.getExtension('WEBGL_lose_context')).loseContext()")
    expect(browser, "the context is lost", NIGHT, is_same=False)
    browser.evaluate("window.loser.restoreContext()")
    expect(browser, "the picture is back once it is restored", NIGHT)

    browser.key("ArrowRight", True)
    expect(browser, "an arrow key moves the view", NIGHT, is_same=False)
    browser.key("ArrowRight", False)
    browser.key("Escape", True)
    browser.key("Escape", False)
    wait_for("Escape to end the game", lambda: browser.evaluate("document.body.innerText"), lambda text: "Goodbye" in text)
