"""Lesson 10: a dragon to play with. Lesson 00 shows it too."""

from collections.abc import Mapping
from typing import Any

from ipywidgets import Checkbox

from lesson_lib._checks import Point
from lesson_lib._lessons.dragon import levels
from lesson_lib._lessons.dragon.game import Game
from lesson_lib._lessons.dragon.picture import Picture, legend
from lesson_lib._lessons.dragon.playground import Playground
from lesson_lib.creature import World
from lesson_lib.exercises.calling import Function
from lesson_lib.language import tr
from lesson_lib.live import LiveFigure
from lesson_lib.live.handles import ARROWS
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


# The dragon with nothing to learn first: it comes to the pointer.


def pet() -> LiveFigure:
    """A dragon to lead round the garden, with an X-ray."""
    game = Game(levels.garden())
    picture = Picture(game.world)

    def lead(live: LiveFigure, target: Point) -> None:
        game.go_to(target)
        live.play()

    def tick(live: LiveFigure, seconds: float) -> None:
        if game.idle:
            game.hunt()
        game.advance(seconds)
        if game.still:
            live.pause()

    def hatch(_live: LiveFigure) -> None:
        nonlocal game
        game = Game(levels.garden())

    def draw(x_ray: bool) -> list[Any]:
        picture.draw(game.pose(), "dragon", x_ray=x_ray)
        words = tr("Lead it to an apple. Apples eaten: {apples}.", apples=game.eaten)
        return [words, *(legend() if x_ray else [])]

    return LiveFigure(
        picture.figure,
        draw,
        {"x_ray": Checkbox(description=tr("X-ray"), indent=False)},
        hover=True,
        on_pointer=lambda live, pointer: lead(live, pointer.point),
        on_key=lambda live, key: lead(live, game.target + ARROWS[key]),
        on_tick=tick,
        on_reset=hatch,
        description=tr("A winged dragon in a garden. It comes to the pointer, and eats apples."),
    )
