"""What the checks ask of a browser. Points are in the page's own pixels."""

from typing import Any, Protocol

from PIL import Image

Point = tuple[int, int]


class Browser(Protocol):
    name: str
    density: int
    # Uncaught exceptions and WebGL's errors, if the browser tells of them.
    complaints: list[str]

    def open(self, url: str) -> None: ...

    def evaluate(self, expression: str) -> Any: ...

    def key(self, key: str, is_down: bool) -> None:
        """`key` is a small letter, or a name such as ArrowRight."""

    def touch(self, fingers: list[Point]) -> None:
        """Puts these fingers down, or moves them if they are down. With none, it lifts all."""

    def screenshot(self) -> Image.Image: ...

    def close(self) -> None: ...
