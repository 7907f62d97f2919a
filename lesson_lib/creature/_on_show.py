"""A creature with its insides open to a figure."""

import numpy as np

from lesson_lib._support.links import Joints, Point
from lesson_lib.creature._body import HEAD_RADIUS, Body
from lesson_lib.creature._creature import STEP, Creature
from lesson_lib.creature._navigator import Navigator
from lesson_lib.creature._world import World


class OnShow(Creature):
    @property
    def body(self) -> Body:
        return self._body

    @property
    def navigator(self) -> Navigator:
        return self._navigator

    @property
    def route(self) -> list[Point]:
        return self._route

    def move_into(self, world: World) -> None:
        """The level has been edited, away from the body."""
        self.world = self._body.world = world
        self._navigator = Navigator(world, HEAD_RADIUS)
        if not self.resting:
            self._plan()

    def between_steps(self) -> Joints:
        """The joints to draw. A frame falls between two steps, and blending them hides that."""
        now = self.joints
        if self.resting or len(self._before) != len(now):
            return now
        before: Joints = np.array(self._before)
        return before + (now - before) * (self._spare_time / STEP)
