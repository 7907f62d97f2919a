"""A creature at play: fruit that grows back, the wing beat, the camera, and the last moments."""

import math
import random
from collections import deque

import numpy as np
from numpy.typing import ArrayLike

from lesson_lib._checks import Point
from lesson_lib._lessons.dragon.levels import Level
from lesson_lib._lessons.dragon.picture import View
from lesson_lib._lessons.dragon.pose import Curve, Pose
from lesson_lib._lessons.dragon.scenery import FRUIT_RADIUS, SPARKLE
from lesson_lib.creature import World
from lesson_lib.creature.body import HEAD_RADIUS
from lesson_lib.creature.creature import InspectableCreature
from lesson_lib.creature.rules import LIBRARY, Rules
from lesson_lib.creature.world import cells_in
from lesson_lib.shapes import Circle
from lesson_lib.tilemap import Cell, TileMap
from lesson_lib.vector import Vec2

FRAME = 0.06  # seconds between the frames of a film
_FILM_SECONDS = 8
_FRUIT = 3


def _complex(points: ArrayLike) -> Curve:
    return np.array(points, float).reshape(-1, 2).view(complex).ravel()


class Game:
    """`film` holds the last few seconds of movement."""

    def __init__(self, level: Level, *, most_joints: int = 64, rules: Rules = LIBRARY) -> None:
        self.view = View(level.world.tilemap)
        food = [Circle(*place, FRUIT_RADIUS) for place in level.fruit]
        creature = InspectableCreature(level.world, level.pose, food=food, most_joints=most_joints)
        self.creature, creature.body.rules = creature, rules
        self.target = creature.head + Vec2(0.35, 0).rotated(creature.heading)
        self.film: deque[Pose] = deque(maxlen=round(_FILM_SECONDS / FRAME))
        self._random = random.Random(10)
        self._beat = self._effort = self._unfilmed = 0.0
        self._wings = self._room_for_wings()
        self._bite, self._since_bite = 0j, SPARKLE
        self.camera = self.view.centered_on(complex(*creature.head))
        self.grow_fruit()

    def go_to(self, target: Point) -> None:
        self.target = Vec2(*target)
        self.creature.go_to(target)

    def hunt(self) -> None:
        """Make for the nearest fruit that can be reached, or else for the nearest."""
        places = [fruit.center for fruit in self.creature.food]
        places.sort(key=lambda place: math.dist(place, self.creature.head))
        if places:
            self.go_to(next(filter(self._can_reach, places), places[0]))

    def _can_reach(self, place: Point) -> bool:
        head = self.creature.head
        end = [head, *self.creature.navigator.route(head, place)][-1]
        return math.dist(end, place) < HEAD_RADIUS + FRUIT_RADIUS

    def cells_taken(self) -> set[Cell]:
        """The cells that the body touches, where no wall may be painted."""
        body = self.creature.body
        circles = zip(body.joints, body.radii, strict=True)
        return {cell for (x, y), r in circles for cell in cells_in(x - r, y - r, x + r, y + r)}

    def edit(self, tilemap: TileMap) -> None:
        """Swap in a painted map. Fruit under a new wall is lost, and so is the film."""
        creature = self.creature
        creature.move_into(World(tilemap, creature.world.obstacles))
        creature.food = [
            fruit
            for fruit in creature.food
            if not tilemap.is_blocked(tilemap.cell_at(fruit.center))
        ]
        self.film.clear()

    def advance(self, seconds: float) -> None:
        eaten = self.creature.eaten
        self.creature.advance(seconds)
        self._since_bite = min(self._since_bite + seconds, SPARKLE)
        if self.creature.eaten > eaten:
            self._bite, self._since_bite = complex(*self.creature.head), 0
            self.grow_fruit()
        self._animate(seconds)
        self._unfilmed += seconds
        while self._unfilmed > FRAME - 1e-9:
            self._unfilmed -= FRAME
            self.film.append(self.pose())

    @property
    def still(self) -> bool:
        """Nothing in the picture will change any more."""
        settled = self._wings == self._room_for_wings() and self._since_bite == SPARKLE
        return self.creature.resting and self._effort == 0 and settled

    def pose(self) -> Pose:
        creature = self.creature
        return Pose(
            joints=_complex(creature.between_steps()),
            radii=np.array(creature.body.radii),
            heading=creature.heading,
            target=complex(*self.target),
            route=_complex(creature.route),
            touches=tuple(creature.body.touches),
            food=_complex([fruit.center for fruit in creature.food]),
            beat=self._beat,
            effort=self._effort,
            wings=self._wings,
            bite=self._bite,
            since_bite=self._since_bite,
            camera=self.camera,
        )

    def _animate(self, seconds: float) -> None:
        self._beat += seconds
        self._effort = _toward(self._effort, not self.creature.resting, 2.5 * seconds)
        right, left = self._room_for_wings()
        self._wings = (
            _toward(self._wings[0], right, 3.5 * seconds),
            _toward(self._wings[1], left, 3.5 * seconds),
        )
        head = complex(*self.creature.between_steps()[0])
        self.camera = self.view.keeping_in_sight(head, self.camera)

    def _room_for_wings(self) -> tuple[float, float]:
        """Wings fold between walls. They pass over a bush or a log, and over a wall on one side."""
        joints, tilemap = self.creature.body.joints, self.creature.world.tilemap
        shoulder = Vec2(*joints[5])
        side = (joints[4] - shoulder).unit().rotated(90)
        right, left = (
            tilemap.is_blocked(tilemap.cell_at(shoulder + side * reach)) for reach in (0.9, -0.9)
        )
        return (0, 0) if right and left else (0.45 if right else 1, 0.45 if left else 1)

    def grow_fruit(self) -> None:
        """New fruit grows where the creature can get at it: not far off, and not under its nose."""
        creature, navigator = self.creature, self.creature.navigator
        here = navigator.nearest_road(creature.head)
        if here is None or len(creature.food) >= _FRUIT:
            return
        left, top = max(here[0] - 12, 0), max(here[1] - 7, 0)
        near = navigator.region(here)[top : here[1] + 8, left : here[0] + 13]
        places = [(left + x + 0.5, top + y + 0.5) for y, x in np.argwhere(near).tolist()]
        self._random.shuffle(places)
        body = _complex(creature.joints)
        places.sort(key=lambda place: bool(abs(body - complex(*place)).min() < 1))  # hidden: last
        for place in places:
            taken = [creature.head, *(fruit.center for fruit in creature.food)]
            if len(taken) <= _FRUIT and all(math.dist(place, other) >= 2 for other in taken):
                creature.food.append(Circle(*place, FRUIT_RADIUS))


def _toward(value: float, wanted: float, most: float) -> float:
    return wanted if abs(wanted - value) <= most else value + math.copysign(most, wanted - value)
