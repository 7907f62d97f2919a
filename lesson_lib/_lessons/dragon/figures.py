"""Lesson 10: a dragon to play with. Lesson 00 shows it too."""

from collections.abc import Mapping

from lesson_lib._lessons.dragon import levels
from lesson_lib._lessons.dragon.playground import Playground
from lesson_lib.creature import World
from lesson_lib.exercises._calling import Function
from lesson_lib.live import LiveFigure
from lesson_lib.tilemap import TileMap


def playground(
    place: TileMap | World | None = None, *, answers: Mapping[str, Function] | None = None
) -> LiveFigure:
    """The whole game: in the garden, on a map of your own, or in a world with obstacles.

    `answers`, as from `my_answers()`, take the place of the library's functions.
    """
    if place is None:
        return Playground(levels.garden, pointer="chase", answers=answers).live
    level = levels.own(place if isinstance(place, World) else World(place))
    return Playground(lambda: level, pointer="click", answers=answers).live
