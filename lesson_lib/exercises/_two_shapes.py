"""An exercise in which one shape moves round another, and when rounding could decide a case."""

from collections.abc import Callable
from typing import Any

from lesson_lib.exercises import _placing
from lesson_lib.exercises._calling import Case, Function
from lesson_lib.exercises._exercise import Exercise
from lesson_lib.exercises._placing import anchor, middle, placed
from lesson_lib.exercises._values import same
from lesson_lib.shapes import RotatedRect

_NUDGES = [(2e-7, 1e-7), (-2e-7, -1e-7), (1e-7, -2e-7), (-1e-7, 2e-7)]


class TwoShapes(Exercise):
    """The argument at index `moving` is tried in many places. The one at `_fixed` stays put."""

    moving: int
    _fixed: int
    _jump = 1e-4  # a nudge that changes the answer by more than this has crossed an edge
    draw_answer: Callable[[Any, Case, Any, str], object] | None

    def _moved(self, case: Case, x: float, y: float) -> Case:
        return (*case[: self.moving], placed(case[self.moving], x, y), *case[self.moving + 1 :])

    def _on_edge(self, function: Function, case: Case) -> bool:
        x, y = anchor(case[self.moving])
        here = self._call(function, case)
        nearby = (self._call(function, self._moved(case, x + dx, y + dy)) for dx, dy in _NUDGES)
        return not all(
            there.error is here.error and same(there.answer, here.answer, self._jump)
            for there in nearby
        )

    def _is_fair(self, function: Function, case: Case, *, quarters: bool = False) -> bool:
        exact = isinstance(self._expected(case), bool) and self._is_exact(case, quarters)
        return exact or not self._on_edge(function, case)

    def _is_noise(self, function: Function, case: Case) -> bool:
        """It is wrong on exact touching, and right again when the scene is moved bodily.

        The cosine of 90° comes out as 6e-17, which can tip a touch. Far along an axis that noise
        is lost in larger numbers, while a fault of logic goes wherever the scene does.
        """
        expected = self._expected(case)
        elsewhere = (_placing.all_moved(case, *step) for step in [(4096, 0), (0, 4096)])
        faults = (self._fault(each, self._call(function, each), expected) for each in elsewhere)
        return isinstance(expected, bool) and self._on_edge(self.solution, case) and None in faults

    def _is_exact(self, case: Case, quarters: bool) -> bool:
        """Whether every honest method gets exact touching right."""
        mover, fixed = case[self.moving], case[self._fixed]
        if isinstance(mover, RotatedRect) or isinstance(fixed, RotatedRect):
            # Even a turn of 0° is noisy when done with atan2, except along the axes.
            dx, dy = middle(mover) - middle(fixed)
            if dx and dy:
                return False
        return self._is_upright(case, quarters=quarters)

    def _is_upright(self, case: Case, *, quarters: bool = False) -> bool:
        return all(
            _placing.is_whole(each, quarters=quarters)
            for each in case
            if isinstance(each, _placing.SHAPES)
        )
