"""The smooth, painted art of a forest glade at dusk, for a view of 1600x900."""

from pathlib import Path

import painted_ground
import painted_hero
import painted_props
import painted_sky
import painted_spirit
import painted_strips
import painted_tree
from painted_png import save_indexed, save_smooth, save_white


def write(folder: Path) -> None:
    spirit = painted_spirit.spirit()
    save_smooth(painted_sky.sky(), folder / "sky.png")
    save_white(painted_sky.mist(), folder / "mist.png")
    save_white(painted_sky.shafts(), folder / "shafts.png")
    save_indexed(painted_strips.far(), folder / "far.png", 80)
    save_indexed(painted_strips.middle(), folder / "middle.png", 128)
    save_indexed(painted_strips.near(), folder / "near.png", 112)
    save_indexed(painted_tree.tree(), folder / "tree.png", 176)
    save_indexed(painted_ground.ground(), folder / "ground.png", 88)
    save_indexed(painted_ground.tufts(), folder / "tufts.png", 160)
    save_indexed(painted_ground.front(), folder / "front.png", 20)
    save_indexed(spirit, folder / "spirit.png", 200)
    save_white(painted_spirit.glow(spirit), folder / "spirit-glow.png")
    save_indexed(painted_hero.hero(), folder / "hero.png", 240)
    save_indexed(painted_hero.scarf(), folder / "scarf.png", 64)
    save_indexed(painted_props.rope(), folder / "rope.png", 48)
    save_indexed(painted_props.lantern(), folder / "lantern.png", 96)
    save_smooth(painted_props.trail(), folder / "trail.png")
    save_white(painted_props.spark(), folder / "spark.png")
