"""Exercises whose answers are numbers."""

from typing import Any

from lesson_lib.exercises import ShapeExercise, _placing
from lesson_lib.exercises._calling import Case
from lesson_lib.shapes import Circle
from lesson_lib.vector import Vec2


class ExactExercise(ShapeExercise):
    """Grades touching and ties on whole numbers too, although its answers are not yes or no."""

    _jump = 1e-2  # a time or a normal comes from a division, and a tiny divisor magnifies a nudge

    def _is_fair(self, function: Any, case: Case, *, quarters: bool = False) -> bool:
        shapes = [each for each in case if not isinstance(each, Vec2)]
        steps = [abs(step) for each in case if isinstance(each, Vec2) for step in each]
        # Only a power of two can be divided by, in any order, with no rounding at all.
        exact = all(map(_placing.is_whole, shapes)) and set(steps) <= {0, 1, 2, 4, 8, 16}
        if steps and isinstance(shapes[0], Circle):  # a slanting move has a root for its length
            exact &= 0 in steps
        return exact or super()._is_fair(function, case, quarters=quarters)


def two_numbers(value: Any) -> tuple[float, float]:
    first, second = value
    return float(first), float(second)
