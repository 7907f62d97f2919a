"""The creature: it plans a route, steers along it in fixed steps, eats, and comes to rest."""

import math
from collections.abc import Iterable

from numpy.typing import ArrayLike

from lesson_lib import _checks
from lesson_lib._checks import Joints, Point
from lesson_lib._joints import as_joints
from lesson_lib.chain import heading_to, wrap
from lesson_lib.creature.body import HEAD_RADIUS, Body
from lesson_lib.creature.rules import cornering_speed
from lesson_lib.creature.world import Navigator, World
from lesson_lib.shapes import Circle
from lesson_lib.tilemap import MUD_COST
from lesson_lib.vector import Vec2

STEP = 1 / 60  # seconds
TOP_SPEED = 12  # tiles a second: any faster, and a step would be longer than a joint may move
_JOINTS_A_MEAL = 3
_ARRIVED, _PASSED = 0.4, 0.85  # how near counts, for the end of a route and for a point on the way
_BRAKING = 5  # its speed is at most this many times the distance left
_SWAY = 24  # degrees from side to side, once a second
_PATIENCE = 30  # steps of pushing straight at something before it gives up


class Creature:
    """A snake or dragon in a `World`. Tell it where to `go_to`, then `advance` the time.

    `joints` are its first pose, head first, at most a quarter of a tile apart; they may all be
    one point. `speed` is in tiles a second and `turn_rate` in degrees a second. Both may be
    changed later, and so may `food`, a list of circles that it eats when its head meets them.
    Each meal adds three joints, up to `most_joints`.
    """

    def __init__(
        self,
        world: World,
        joints: ArrayLike,
        *,
        speed: float = 6,
        turn_rate: float = 360,
        food: Iterable[Circle] = (),
        most_joints: int = 64,
    ) -> None:
        _checks.kind("world", world, World)
        points = _checks.points("joints", joints)
        if len(points) < 2:
            raise ValueError("joints must hold at least two (x, y) pairs, got one")
        self.world, self.speed, self.turn_rate, self.food = world, speed, turn_rate, list(food)
        self._most_joints = int(_checks.size("most_joints", most_joints))
        self._check_settings()
        self.heading, self.eaten = heading_to(points[1], points[0]), 0
        self._body, self._navigator = Body(world, points), Navigator(world, HEAD_RADIUS)
        self._target, self._before = points[0], list(points)
        self._route: list[Point] = []
        self._spare_time = 0.0
        self._steps = self._stalled = 0

    @property
    def joints(self) -> Joints:
        """A new (n, 2) array, head first."""
        return as_joints(self._body.joints)

    @property
    def head(self) -> Vec2:
        return Vec2(*self._body.joints[0])

    @property
    def resting(self) -> bool:
        """True once it has arrived, or got as near as it can. Then nothing moves at all."""
        return not self._route

    def go_to(self, target: Iterable[float]) -> None:
        """Head for a point. If there is no way to it, head for the nearest place there is."""
        self._target, self._stalled = _checks.point("target", target), 0
        self._plan()

    def advance(self, seconds: float) -> None:
        """Let time pass, in whole steps, so the frame rate never changes the motion."""
        self._check_settings()
        self._spare_time += _checks.not_negative("seconds", seconds)
        while self._spare_time > STEP - 1e-9 and not self.resting:
            self._spare_time -= STEP
            self._step()
        if self.resting:
            self._spare_time = 0

    def _step(self) -> None:
        """One sixtieth of a second."""
        self._before, self._steps = list(self._body.joints), self._steps + 1
        way = -self.head + self._route[0]
        wanted = way.heading + self._sway(way)
        self.heading = self._body.rules.steer(self.heading, wanted, self.turn_rate * STEP)
        off_course = wrap(way.heading - self.heading)
        stride = self._pace(way.length, off_course) * STEP
        bumped = self._body.move_head(self.head + Vec2(stride, 0).rotated(self.heading))
        self._eat()
        moved = math.dist(self._before[0], self.head)
        self._review_route(bumped, blocked=abs(off_course) < 45 and moved < stride / 20)

    def _sway(self, way: Vec2) -> float:
        """Slither in the open, but hold steady between walls and on the last stretch."""
        room = min(max(way.length - 1, 0) / 2, 1) if len(self._route) == 1 else 0
        return _SWAY * room * math.sin(math.tau * self._steps * STEP)

    def _pace(self, distance: float, off_course: float) -> float:
        """As fast as the ground, the turn and the distance left allow."""
        tilemap = self.world.tilemap
        ground = self.speed / min(tilemap.cost(tilemap.cell_at(self.head)), MUD_COST)
        turning = 0.8 * cornering_speed(distance, off_course, self.turn_rate)
        return min(ground, turning, _BRAKING * (distance + len(self._route) - 1))

    def _eat(self) -> None:
        mouth = Circle(*self.head, HEAD_RADIUS)
        for morsel in [each for each in self.food if self._body.rules.overlap(mouth, each)]:
            self.food.remove(morsel)
            self.eaten += 1
            for _ in range(min(_JOINTS_A_MEAL, self._most_joints - len(self._body.joints))):
                self._body.grow()

    def _review_route(self, bumped: bool, *, blocked: bool) -> None:
        self._stalled = self._stalled + 1 if blocked else 0
        if self._stalled == _PATIENCE:
            self._route = []
        elif self._stalled == _PATIENCE // 3 or (bumped and len(self._route) == 1):
            self._plan()  # a wide turn may have put a wall between it and its route
        else:
            self._tick_off()

    def _plan(self) -> None:
        self._route = self._navigator.route(self.head, self._target, self._body.rules)
        self._tick_off()

    def _tick_off(self) -> None:
        """Drop the points of the route that it has come to."""
        route = self._route
        while route and math.dist(self.head, route[0]) < (_PASSED if route[1:] else _ARRIVED):
            del route[0]

    def _check_settings(self) -> None:
        for morsel in self.food:
            _checks.kind("each item of food", morsel, Circle)
        _checks.size("turn_rate", self.turn_rate)
        if _checks.size("speed", self.speed) > TOP_SPEED:
            raise ValueError(f"speed must be at most {TOP_SPEED} tiles a second, got {self.speed}")
