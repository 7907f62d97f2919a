"""A creature at play: fruit that grows back, the wing beat, the camera, and the last moments."""

import math
import random
from collections import deque
from collections.abc import Iterable

import numpy as np

from lesson_lib._checks import Point
from lesson_lib._lessons.dragon.levels import Level
from lesson_lib._lessons.dragon.paint import between
from lesson_lib._lessons.dragon.pose import Pose
from lesson_lib._lessons.dragon.scenery import FRUIT_RADIUS, SPARKLE
from lesson_lib.chain import heading_to
from lesson_lib.collision import clamp
from lesson_lib.creature.body import HEAD_RADIUS
from lesson_lib.creature.creature import STEP, Creature
from lesson_lib.creature.rules import LIBRARY, Rules
from lesson_lib.creature.world import Navigator, World, cells_in
from lesson_lib.shapes import Circle
from lesson_lib.skin import toward
from lesson_lib.tilemap import Cell, TileMap
from lesson_lib.vector import Vec2

FRAME = 0.06  # seconds between the frames of a film
_FILM_SECONDS = 8
_FRUIT = 3
_ROAM = 4, 2.3  # tiles across and down that the head may stray from the camera


class Game(Creature):
    """`film` holds the last few seconds of movement."""

    def __init__(self, level: Level, *, most_joints: int = 64, rules: Rules = LIBRARY) -> None:
        food = [Circle(*place, FRUIT_RADIUS) for place in level.fruit]
        super().__init__(level.world, level.pose, food=food, most_joints=most_joints)
        self._body.rules, self._led = rules, False
        self.target = Vec2(*toward(self.head, self.heading, 0.35))
        self.film: deque[Pose] = deque(maxlen=round(_FILM_SECONDS / FRAME))
        self._random = random.Random(10)
        self._beat = self._effort = self._unfilmed = 0.0
        self._wings = self._room_for_wings()
        self._bite, self._since_bite = self.head, SPARKLE
        self._camera: Point = self.head
        self.grow_fruit()

    def go_to(self, target: Iterable[float]) -> None:
        super().go_to(target)
        self.target, self._led = Vec2(*self._target), True

    def hunt(self) -> None:
        """Make for the nearest fruit that can be reached, or else for the nearest."""
        places = [fruit.center for fruit in self.food]
        places.sort(key=lambda place: math.dist(place, self.head))
        if places:
            self.go_to(next((place for place in places if self._can_reach(place)), places[0]))
        self._led = False

    def _can_reach(self, place: Point) -> bool:
        end = [self.head, *self._navigator.route(self.head, place)][-1]
        return math.dist(end, place) < HEAD_RADIUS + FRUIT_RADIUS

    def cells_taken(self) -> set[Cell]:
        """The cells that the body touches, where no wall may be painted."""
        circles = zip(self._body.joints, self._body.radii, strict=True)
        return {cell for (x, y), r in circles for cell in cells_in(x - r, y - r, x + r, y + r)}

    def edit(self, tilemap: TileMap) -> None:
        """Swap in a painted map. Fruit under a new wall is lost, and so is the film."""
        self.world = self._body.world = World(tilemap, self.world.obstacles)
        self._navigator = Navigator(self.world, HEAD_RADIUS)
        if not self.resting:
            self._plan()
        self.food = [fruit for fruit in self.food if not self._is_wall(fruit.center)]
        self.film.clear()

    def _is_wall(self, point: Point) -> bool:
        return self.world.tilemap.is_blocked(self.world.tilemap.cell_at(point))

    def advance(self, seconds: float) -> None:
        eaten = self.eaten
        super().advance(seconds)
        self._since_bite = min(self._since_bite + seconds, SPARKLE)
        if self.eaten > eaten:
            self._bite, self._since_bite = self.head, 0
            self.grow_fruit()
        self._animate(seconds)
        self._led = self._led and not self.still
        self._unfilmed += seconds
        while self._unfilmed > FRAME - 1e-9:
            self._unfilmed -= FRAME
            self.film.append(self.pose())

    @property
    def idle(self) -> bool:
        """It is at rest, and nobody is leading it, so it is free to hunt."""
        return self.resting and not self._led

    @property
    def still(self) -> bool:
        """Nothing in the picture will change any more."""
        settled = self._effort == 0 and self._since_bite == SPARKLE
        return self.resting and settled and self._wings == self._room_for_wings()

    def pose(self) -> Pose:
        return Pose(
            joints=[self._drawn(i) for i in range(len(self._body.joints))],
            radii=tuple(self._body.radii),
            heading=self.heading,
            target=self.target,
            route=tuple(self._route),
            touches=tuple(self._body.touches),
            food=[fruit.center for fruit in self.food],
            beat=self._beat,
            effort=self._effort,
            wings=self._wings,
            bite=self._bite,
            since_bite=self._since_bite,
            camera=self._camera,
        )

    def _drawn(self, i: int) -> Point:
        """Where to draw a joint. A frame falls between two steps, and blending them hides that."""
        if self.resting or len(self._before) != len(self._body.joints):
            return self._body.joints[i]
        return between(self._before[i], self._body.joints[i], self._spare_time / STEP)

    def _animate(self, seconds: float) -> None:
        self._beat += seconds
        self._effort = _near(not self.resting, self._effort, 2.5 * seconds)
        wings = zip(self._room_for_wings(), self._wings, strict=True)
        self._wings = [_near(wanted, now, 3.5 * seconds) for wanted, now in wings]
        x, y = map(_near, self._camera, self._drawn(0), _ROAM)
        self._camera = x, y

    def _room_for_wings(self) -> list[float]:
        """Wings fold between walls. They pass over a bush or a log, and over a wall on one side."""
        neck, shoulder = self._body.joints[4:6]
        heading = heading_to(shoulder, neck)
        walls = [self._is_wall(toward(shoulder, heading + turn, 0.9)) for turn in (90, -90)]
        return [0, 0] if all(walls) else [0.45 if wall else 1 for wall in walls]

    def grow_fruit(self) -> None:
        """New fruit grows where the creature can get at it: not far off, and not under its nose."""
        here = self._navigator.nearest_road(self.head)
        if here is None or len(self.food) >= _FRUIT:
            return
        left, top = max(here[0] - 12, 0), max(here[1] - 7, 0)
        near = self._navigator.region(here)[top : here[1] + 8, left : here[0] + 13]
        places = [(left + x + 0.5, top + y + 0.5) for y, x in np.argwhere(near).tolist()]
        self._random.shuffle(places)
        body = self.joints.view(complex)
        places.sort(key=lambda place: bool(abs(body - complex(*place)).min() < 1))  # hidden: last
        for place in places:
            taken = [self.head, *(fruit.center for fruit in self.food)]
            if len(taken) <= _FRUIT and all(math.dist(place, other) >= 2 for other in taken):
                self.food.append(Circle(*place, FRUIT_RADIUS))


def _near(value: float, center: float, most: float) -> float:
    """`value`, but no further than `most` from the centre."""
    return clamp(value, center - most, center + most)
