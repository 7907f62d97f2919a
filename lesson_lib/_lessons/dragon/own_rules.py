"""The student's functions, fitted to the dragon. One that fails is named and switched off."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ipywidgets import Box, Checkbox

from lesson_lib import _checks
from lesson_lib._checks import Point
from lesson_lib._lessons.shared.grids import as_cell
from lesson_lib._watchdog import time_limit
from lesson_lib.any_shape import closest_point
from lesson_lib.chain import wrap
from lesson_lib.creature.rules import Rules, Solid
from lesson_lib.exercises.answers import Answers
from lesson_lib.exercises.calling import SECONDS_A_CALL, Function, failure, wrong_kind
from lesson_lib.exercises.solutions import find
from lesson_lib.language import tr
from lesson_lib.separation import Contact
from lesson_lib.shapes import Circle
from lesson_lib.tilemap import Cell, TileMap
from lesson_lib.vector import Vec2

JOBS = {  # by exercise, in the order of the lessons
    "circles_overlap": tr("overlap"),
    "find_path": tr("A*"),
    "follow": tr("follow"),
    "limit_heading": tr("bend limit"),
    "circles_contact": tr("push-out"),
    "steer": tr("steer"),
}
_WHY_NOT_YOURS = {
    "wrong": tr("{job}: library's (your answer does not pass yet)"),
    "borrowed": tr("{job}: library's (your answer only calls it)"),
}
_SPECK = 0.01  # the radius of the circle that stands for a wall's closest point
_HAIR = 1e-9  # added to a push, so that rounding leaves no overlap
_LIBRARYS = object()


class StudentRules(Rules):
    """`switches` choose whose function does each job. `trouble` tells of the last failure."""

    def __init__(self, answers: Mapping[str, Function]) -> None:
        _checks.kind("answers", answers, Mapping)
        by_hand, self._saved = answers, {}
        if isinstance(answers, Answers):
            answers.read()
            by_hand = answers.swapped
            self._saved = {name: answers.state(name) for name in JOBS if name not in by_hand}
        for name in by_hand:
            find(name)  # which names a misspelling
        usable = (name for name in JOBS if self._saved.get(name, "right") == "right")
        self._own = {name: answers[name] for name in usable if answers.get(name)}
        self._on: set[str] = set()
        self.trouble: list[str] = []
        self._boxes = {name: self._switch(name) for name in JOBS}
        self.switches = {name: self._boxes[name] for name in self._own}
        self.row = Box(list(self._boxes.values()), layout={"flex_flow": "row wrap"})

    def _switch(self, name: str) -> Any:
        layout = {"width": "auto", "margin": "0 14px 0 4px"}
        box = Checkbox(
            name in self._own, disabled=name not in self._own, indent=False, layout=layout
        )

        def label(_change: object = None) -> None:
            otherwise = _WHY_NOT_YOURS.get(self._saved.get(name, ""), tr("{job}: library's"))
            words = tr("{job}: yours") if box.value else otherwise
            box.description = tr(words, job=tr(JOBS[name]))
            if box.value:
                self._on.add(name)
                self.trouble = []
            else:
                self._on.discard(name)

        box.observe(label, "value")
        label()
        return box

    def _ask(self, name: str, read: Callable[[Any], Any], *case: Any) -> Any:
        """The student's answer, tidied, or else _LIBRARYS."""
        if name not in self._on:
            return _LIBRARYS
        try:
            with time_limit(SECONDS_A_CALL):
                value = self._own[name](*case)
                try:
                    return read(value)
                except (TypeError, ValueError):
                    why, line = wrong_kind(), ""
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome = failure(error)
            why, line = outcome.trouble, outcome.line
        self._boxes[name].value = False
        said = tr("Your {job} failed, so the library's has taken over.", job=tr(JOBS[name]))
        self.trouble = [f"{said} {why}", *filter(None, [line])]
        return _LIBRARYS

    def steer(self, heading: float, wanted: float, max_turn: float) -> float:
        got = self._ask("steer", _heading, heading, wrap(wanted), max_turn)
        return super().steer(heading, wanted, max_turn) if got is _LIBRARYS else float(got)

    def follow(self, ahead: Point, joint: Point, length: float) -> Point:
        got = self._ask("follow", _follower, [tuple(ahead), tuple(joint)], tuple(ahead), length)
        return super().follow(ahead, joint, length) if got is _LIBRARYS else (got[0], got[1])

    def limit_heading(self, ahead: float, wanted: float, max_bend: float) -> float:
        got = self._ask("limit_heading", _heading, ahead, wanted, max_bend)
        return super().limit_heading(ahead, wanted, max_bend) if got is _LIBRARYS else float(got)

    def overlap(self, mouth: Circle, morsel: Circle) -> bool:
        got = self._ask("circles_overlap", bool, mouth, morsel)
        return super().overlap(mouth, morsel) if got is _LIBRARYS else bool(got)

    def contact(self, solid: Solid, circle: Circle) -> Contact | None:
        """The exercise knows only circles, so a wall becomes a speck at its closest point."""
        if "circles_contact" not in self._on:
            return super().contact(solid, circle)
        pair = solid, circle
        if not isinstance(solid, Circle):
            speck = Circle(*closest_point(solid, circle.center), _SPECK)
            pair = speck, Circle(circle.x, circle.y, circle.radius - _SPECK)
        got: Any = self._ask("circles_contact", _way_out, *pair)
        return super().contact(solid, circle) if got is _LIBRARYS else got

    def path(self, roads: TileMap, start: Cell, goal: Cell) -> Iterable[Cell] | None:
        got: Any = self._ask("find_path", _cells, roads, start, goal)
        return super().path(roads, start, goal) if got is _LIBRARYS else got


def _heading(value: Any) -> float:
    return wrap(_checks.number("a heading", value + 0.0))


def _follower(chain: Any) -> Point:
    _, (x, y) = chain
    if not math.isfinite(x + y):
        raise ValueError
    return float(x), float(y)


def _way_out(way: Any) -> Contact | None:
    if way is None:
        return None
    normal, depth = way
    return Contact(Vec2(*normal), _checks.number("depth", depth) + _HAIR)


def _cells(path: Any) -> list[Cell]:
    return [] if path is None else list(map(as_cell, path))
