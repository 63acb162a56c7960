"""Repaints every picture, tileset and map under assets/."""

from pathlib import Path

import cellar
import island
import people
import valley


def main() -> None:
    assets = Path(__file__).resolve().parent.parent
    top_down, side_view = assets / "island", assets / "valley"
    top_down.mkdir(exist_ok=True)
    side_view.mkdir(exist_ok=True)
    people.hero().save(top_down / "hero.png")
    people.friend().save(top_down / "friend.png")
    island.write(top_down)
    cellar.write(top_down)
    valley.write(side_view)


if __name__ == "__main__":
    main()
