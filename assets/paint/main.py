"""Repaints every picture, tileset and map under assets/."""

from pathlib import Path

import cellar
import colony
import dungeon
import horde
import island
import painted
import people
import platformer
import rooms
import valley


def main() -> None:
    assets = Path(__file__).resolve().parent.parent
    top_down, side_view, isometric = assets / "island", assets / "valley", assets / "colony"
    top_down.mkdir(exist_ok=True)
    side_view.mkdir(exist_ok=True)
    isometric.mkdir(exist_ok=True)
    (assets / "dungeon").mkdir(exist_ok=True)
    people.hero().save(top_down / "hero.png")
    people.hero().save(side_view / "hero.png")
    people.friend().save(top_down / "friend.png")
    people.teams().save(top_down / "teams.png")
    island.write(top_down)
    cellar.write(top_down)
    valley.write(side_view)
    colony.write(isometric)
    dungeon.write(assets / "dungeon")
    (assets / "rooms").mkdir(exist_ok=True)
    rooms.write(assets / "rooms")
    (assets / "platformer").mkdir(exist_ok=True)
    platformer.write(assets / "platformer")
    (assets / "horde").mkdir(exist_ok=True)
    horde.write(assets / "horde")
    (assets / "painted").mkdir(exist_ok=True)
    painted.write(assets / "painted")


if __name__ == "__main__":
    main()
