"""Plays the folders that examples/web/build has made in target/web, each in a frame."""

import json
from collections.abc import Callable
from typing import Any

from PIL import Image, ImageChops

import server
from browser import Browser
from chromium import Chromium
from pictures import differing, wait_for

FRAME = "document.querySelector('iframe')"
PAGE = f"{FRAME}.contentDocument"


class Game:
    def __init__(self, browser: Browser, site: str, name: str, page: str = "") -> None:
        self.browser = browser
        self.name = name
        self.size = (640, 360)
        browser.open(f"{site}/examples/hosts/checks/frame.html")
        browser.complaints.clear()
        browser.evaluate(f"{FRAME}.src = '{page or f'/target/web/{name}/'}'")

    def wait(self, what: str, look: Callable[[], Any], is_ready: Callable[[Any], bool]) -> Any:
        found = wait_for(f"{self.browser.name}, {self.name}: {what}", look, is_ready)
        print(f"{self.browser.name} at density {self.browser.density}, {self.name}: {what}")
        return found

    def picture(self) -> Image.Image:
        width, height = (side * self.browser.density for side in self.size)
        shot = self.browser.screenshot().convert("RGB").crop((0, 0, width, height))
        shot.save(f"target/shots/web-{self.name}-{self.browser.name}.png")
        if self.browser.complaints:
            raise SystemExit("\n".join(self.browser.complaints))
        return shot

    def status(self) -> str | None:
        """What the page says over the game, which is nothing while that runs."""
        element = f"{PAGE}?.getElementById('multiplane-status')"
        text: str | None = self.browser.evaluate(f"{element}?.hidden ? '' : {element}?.textContent ?? null")
        return text

    def says(self, *parts: str) -> None:
        self.wait(f"says {parts}", self.status, lambda text: all(part in (text or "") for part in parts))

    def start(self) -> Image.Image:
        self.wait("starts", self.status, lambda text: text == "")
        picture: Image.Image = self.wait("draws", self.picture, lambda seen: len(set(seen.getdata())) > 12)
        return picture

    def echoes(self, **wanted: object) -> None:
        def look() -> Any:
            title = self.browser.evaluate(f"{PAGE}?.title ?? ''")
            return json.loads(title) if title.startswith("{") else {}

        self.wait(f"is given {wanted}", look, lambda found: all(found.get(name) == value for name, value in wanted.items()))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.browser.key(key, True)
            self.browser.key(key, False)

    def resize(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.browser.evaluate(f"({FRAME}.width = {width}, {FRAME}.height = {height})")

    def lose_context(self) -> None:
        context = f"{PAGE}.querySelector('canvas').getContext('webgl2')"
        listen = f"{PAGE}.querySelector('canvas').addEventListener('webglcontextlost', () => window.isLost = true)"
        self.browser.evaluate(f"({listen}, window.loser = {context}.getExtension('WEBGL_lose_context')).loseContext()")
        self.wait("loses its context", lambda: self.browser.evaluate("window.isLost"), bool)

    def restore_context(self) -> None:
        self.browser.evaluate("window.loser.restoreContext()")

    def scrolls_from(self, before: Image.Image, what: str) -> None:
        """The view follows the hero to the right, so the ground comes to match `before` best when it is moved back."""

        def edges(picture: Image.Image) -> Image.Image:
            """Where the ground gets brighter to the right. Unlike its colours, that stays put as a torch goes by."""
            ground = picture.crop((0, picture.height * 2 // 5, picture.width, picture.height * 4 // 5)).convert("L")
            return ImageChops.subtract(ground, ImageChops.offset(ground, 1, 0)).point(lambda step: 255 * (step > 4))

        def likeness(first: Image.Image, seen: Image.Image, by: int) -> float:
            """In the columns that both pictures show, the share of the edges that are in both."""
            pair = first.crop((by, 0, first.width, first.height)), seen.crop((0, 0, seen.width - by, seen.height))
            return ImageChops.darker(*pair).histogram()[255] / max(1, ImageChops.lighter(*pair).histogram()[255])

        first = edges(before)

        def shift() -> int:
            seen = edges(self.picture())
            return max(range(300), key=lambda by: likeness(first, seen, by))

        self.wait(what, shift, lambda found: found > 20)


def minimal(browser: Browser, site: str) -> None:
    server.is_flowing.clear()
    game = Game(browser, site, "minimal")
    game.says("Loading: 50%")
    server.is_flowing.set()
    first = game.start()

    game.lose_context()
    game.wait("goes blank", game.picture, lambda seen: differing(first, seen) > 0.9)
    game.restore_context()
    game.wait("draws the same again", game.picture, lambda seen: differing(first, seen) == 0)

    # Its virtual screen of 320x180 is then at half the scale, between bars.
    game.resize(320, 300)
    half = first.resize((first.width // 2, first.height // 2), Image.Resampling.NEAREST)
    expected = Image.new("RGB", (half.width, 300 * browser.density))
    expected.paste(half, (0, 60 * browser.density))
    game.wait("fills a smaller frame", game.picture, lambda seen: differing(expected, seen, 12) == 0)

    browser.key("ArrowRight", True)
    game.wait("moves", game.picture, lambda seen: differing(expected, seen) > 0.02)
    browser.key("ArrowRight", False)
    game.press("Escape")
    game.says("has ended")


def with_keys(browser: Browser, site: str, name: str) -> None:
    game = Game(browser, site, name)
    game.resize(640, 480)
    first = game.start()
    browser.key("ArrowRight", True)
    game.scrolls_from(first, "walks")
    browser.key("ArrowRight", False)
    game.press("Escape")
    game.says("has ended")


def demo(browser: Browser, site: str) -> None:
    game = Game(browser, site, "demo")
    first = game.start()
    browser.touch([(630, 200)])
    game.scrolls_from(first, "walks by touch")
    browser.touch([])


def echo(browser: Browser, site: str) -> None:
    game = Game(browser, site, "echo")
    density = browser.density
    game.echoes(first=[640, 360], pixels=[640 * density, 360 * density], world=[640, 360])
    game.resize(500, 300)
    game.echoes(pixels=[500 * density, 300 * density], world=[500, 300])
    game.wait("has its icon", lambda: browser.evaluate(f"{PAGE}.querySelector('link').href"), lambda href: "png" in href)

    browser.touch([(100, 50), (140, 50)])
    game.echoes(fingers=2, taps=[[100, 50]])
    browser.touch([(60, 50), (180, 50)])
    game.echoes(zoom=3)
    browser.touch([])
    game.echoes(fingers=0)

    game.press("a", "b", "Backspace", "F1")
    game.echoes(text="a", typing=True)
    game.wait("has a text field", lambda: browser.evaluate(f"{PAGE}.activeElement.tagName"), lambda tag: tag == "INPUT")
    game.press("c", "d", "Backspace")
    game.echoes(text="ac")
    # WebDriver has no input method.
    if isinstance(browser, Chromium):
        browser.call("Input.imeSetComposition", text="にほ", selectionStart=2, selectionEnd=2)
        game.echoes(text="ac", composition="にほ")
        browser.call("Input.insertText", text="日本")
        game.echoes(text="ac日本", composition="")
    game.press("F1")
    game.echoes(typing=False, blurs=0)

    browser.evaluate(f"{FRAME}.style.marginTop = '9000px'")
    game.echoes(blurs=1)
    browser.evaluate(f"{FRAME}.style.marginTop = '0'")

    game.lose_context()
    game.restore_context()
    game.echoes(lost=1)
    game.press("F2")
    game.says("has stopped", '"<b>" is not a colour')


def own_page(browser: Browser, site: str) -> None:
    game = Game(browser, site, "echo", "own_page.html")
    game.echoes(lost=0)
    # By the time that it has seen two keys, it has had frames in which to grow.
    for text in ["a", "aa"]:
        game.press("a")
        game.echoes(text=text, pixels=[200 * browser.density, 100 * browser.density])
    game.press("F2")
    game.says("has stopped")


def failures(browser: Browser, site: str) -> None:
    game = Game(browser, site, "echo")
    game.echoes(lost=0)
    game.press("F3")
    game.says("has stopped", "F3 was pressed")

    server.is_flowing.clear()
    game = Game(browser, site, "echo")
    game.says("Loading: 50%")
    # A canvas that has one kind of context refuses all others, as a browser with no WebGL2 does.
    browser.evaluate(f"!{PAGE}.querySelector('canvas').getContext('2d')")
    server.is_flowing.set()
    game.says("needs WebGL2")


def check(browser: Browser, site: str) -> None:
    minimal(browser, site)
    echo(browser, site)
    own_page(browser, site)
    if browser.density == 1:
        demo(browser, site)
        with_keys(browser, site, "platformer")
        with_keys(browser, site, "dungeon")
        failures(browser, site)
