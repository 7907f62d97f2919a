"""Lesson 10: a dragon to play with."""

from lesson_lib._lessons.dragon import levels
from lesson_lib._lessons.dragon.playground import Playground
from lesson_lib.creature import World
from lesson_lib.live import LiveFigure
from lesson_lib.tilemap import TileMap


def playground(place: TileMap | World | None = None) -> LiveFigure:
    """The whole game: in the garden, on a map of your own, or in a world with obstacles."""
    if place is None:
        return Playground(levels.garden, pointer="chase").live
    level = levels.own(place if isinstance(place, World) else World(place))
    return Playground(lambda: level, pointer="click").live
