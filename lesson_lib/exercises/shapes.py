"""An exercise on two shapes. Its cases, its picture and its live figure come ready-made."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from lesson_lib.exercises import placing
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.exercise import Exercise
from lesson_lib.exercises.placing import HAIR, TINY, anchor, each_shape, middle, placed
from lesson_lib.exercises.values import same
from lesson_lib.shapes import Circle, RotatedRect, Shape
from lesson_lib.vector import Vec2

# (size, decimals): whole numbers, fractions, pixels, and shapes smaller than 1
_SCALES = [(8, 0), (8, 1), (300, 0), (0.8, 2)]
_FAR_SCALES = [(0.05, 3), (50_000, 0)]
_WAYS = Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)
_NUDGES = [(2e-7, 1e-7), (-2e-7, -1e-7), (1e-7, -2e-7), (-1e-7, 2e-7)]
_MOST_ACROSS = 20  # places along each side of a scene


@dataclass(eq=False, repr=False)
class ShapeExercise(Exercise):
    """A question about two shapes, with a yes/no answer or any other.

    Each of `scenes` is a tuple of arguments in small whole numbers, with at least two shapes (a
    `Vec2` counts). The argument at index `moving` is tried all round the last other shape; then
    come `extra_cases(rng)`, and random shapes of the same kinds. Cases that rounding noise
    could decide are not graded. `draw_answer(ax, case, answer, color)` adds an answer that is
    not yes or no to the figure. The other options are those of `Exercise`.
    """

    cases: Callable[[random.Random], Iterable[Case]] = field(init=False)
    scenes: Sequence[Case]
    _: KW_ONLY
    moving: int = 0
    extra_cases: Callable[[random.Random], Iterable[Case]] | None = None
    draw_answer: Callable[[Any, Case, Any, str], object] | None = None

    _jump = 1e-4  # a nudge that changes the answer by more than this has crossed an edge
    _shrunk = 1e-4  # the scale of a tiny scene: its areas are between 1e-9 and 1e-6

    def __post_init__(self) -> None:
        self.scenes, self.cases = tuple(self.scenes), self._cases
        self.live = self.live or self._figure
        super().__post_init__()
        first = self.scenes[0] if self.scenes else ()
        shapes = [index for index, each in enumerate(first) if isinstance(each, Shape)]
        if self.moving not in shapes or len(shapes) < 2:
            raise ValueError(
                f"each scene needs a shape at index {self.moving}, and one other shape"
            )
        self._fixed = max(set(shapes) - {self.moving})

    def _figure(self, function: Any, case: Case) -> object:
        from lesson_lib.exercises.shading import shape_figure  # it loads matplotlib

        return shape_figure(self, function, case)

    # Making the cases

    def _cases(self, rng: random.Random) -> Iterator[Case]:
        yield from self.scenes
        for scene in self.scenes:
            yield from self._all_round(scene)
        if self.extra_cases:
            yield from self.extra_cases(rng)
        for (scale, decimals), count in itertools.product(_SCALES, range(100)):
            yield (case := self._random(count, rng, [(scale, decimals)]))
            if count % 4 == 0:  # where a yes turns into a no, to catch what is nearly right
                way = Vec2(3 * scale, 0).rotated(rng.uniform(0, 360))
                for place in self._boundary(case, way, decimals + 2):
                    yield self._moved(case, *place)
        for count in range(60):  # whole numbers beside fractions, then the very small and large
            yield self._random(count, rng, [(8, 0), (8, 2)])
            yield self._random(count, rng, [rng.choice(_FAR_SCALES)])
        for scene in self.scenes:
            yield from self._close_together(scene)
        yield from next(filter(None, map(self._nearly_touching, self.scenes)), [])

    def _random(self, count: int, rng: random.Random, scales: list[tuple[float, int]]) -> Case:
        scene = self.scenes[count % len(self.scenes)]
        return each_shape(scene, lambda shape: placing.random_like(shape, rng, *rng.choice(scales)))

    def _all_round(self, scene: Case) -> Iterator[Case]:
        """The mover on a lattice of whole numbers round the other shape, nearest first."""
        mover = scene[self.moving]
        left, top, right, bottom = placing.surroundings(mover, scene[self._fixed])
        step = math.ceil(max(right - left, bottom - top, 1) / _MOST_ACROSS)
        xs = range(math.floor(left) - 2 * step, math.ceil(right) + 2 * step + 1, step)
        ys = range(math.floor(top) - 2 * step, math.ceil(bottom) + 2 * step + 1, step)
        start = anchor(mover)
        for x, y in sorted(itertools.product(xs, ys), key=lambda at: math.dist(at, start)):
            yield self._moved(scene, x, y)

    def _boundary(self, case: Case, way: Vec2, digits: int) -> list[Vec2]:
        """A place on each side of where the verdict changes, as the mover leaves the middle."""

        def rounded(place: Vec2) -> Vec2:
            return Vec2(round(place.x, digits), round(place.y, digits))

        def says_no(place: Vec2) -> bool:
            answer = self._expected(self._moved(case, *rounded(place)))
            return answer is None or answer is False

        near = self._centered(case)
        far, inner = near + way, says_no(near)
        if says_no(far) == inner:
            return []
        for _ in range(11):
            half = (near + far) / 2
            near, far = (half, far) if says_no(half) == inner else (near, half)
        return [rounded(near), rounded(far)]

    def _centered(self, case: Case) -> Vec2:
        """The place for the mover that gives both shapes one middle."""
        mover = case[self.moving]
        return anchor(mover) + middle(case[self._fixed]) - middle(mover)

    def _close_together(self, scene: Case) -> Iterator[Case]:
        """One shape twice, two middles in one place or almost, and the scene made very small."""
        if type(scene[self.moving]) is type(scene[self._fixed]):
            yield (*scene[: self.moving], scene[self._fixed], *scene[self.moving + 1 :])
        place = self._centered(scene)
        yield (centered := self._moved(scene, *place))
        yield from (self._just_off(scene, place, way * TINY) for way in _WAYS)
        if isinstance(self._expected(scene), bool):
            for case in scene, centered:
                yield each_shape(case, lambda shape: placing.scaled(shape, self._shrunk))

    def _nearly_touching(self, scene: Case) -> list[Case]:
        """A hair short of touching and a hair past it, on each side of an upright scene."""
        cases = []
        for way in _WAYS if self._is_upright(scene) else ():
            for place in self._boundary(scene, way * 32, 2)[:1]:
                touching = Vec2(*(round(4 * number) / 4 for number in place))
                cases += [self._just_off(scene, touching, way * gap) for gap in (HAIR, -HAIR)]
        return cases

    def _just_off(self, scene: Case, place: Vec2, offset: Vec2) -> Case:
        """The mover that far from `place`. It is made the origin, so the offset is easy to read."""
        case = list(self._moved(scene, *offset))
        case[self._fixed] = placing.placed(case[self._fixed], *anchor(case[self._fixed]) - place)
        return tuple(case)

    # Leaving out the cases that rounding could decide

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

    def _is_a_close_call(self, case: Case) -> bool:
        return not self._is_fair(self.solution, case, quarters=True)  # as the sliders step

    def _is_noise(self, function: Function, case: Case) -> bool:
        """It is wrong on exact touching, and right again when the scene is moved bodily.

        The cosine of 90° comes out as 6e-17, which can tip a touch. Far along an axis that noise
        is lost in larger numbers, while a fault of logic goes wherever the scene does.
        """
        expected = self._expected(case)
        elsewhere = (placing.all_moved(case, *step) for step in [(4096, 0), (0, 4096)])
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
        shapes = (each for each in case if isinstance(each, Shape))
        return all(placing.is_whole(shape, quarters=quarters) for shape in shapes)


# Exercises whose answers are numbers.


class ExactExercise(ShapeExercise):
    """Grades touching and ties on whole numbers too, although its answers are not yes or no."""

    _jump = 1e-2  # a time or a normal comes from a division, and a tiny divisor magnifies a nudge

    def _is_fair(self, function: Any, case: Case, *, quarters: bool = False) -> bool:
        shapes = [each for each in case if not isinstance(each, Vec2)]
        steps = [abs(step) for each in case if isinstance(each, Vec2) for step in each]
        # Only a power of two can be divided by, in any order, with no rounding at all.
        exact = all(map(placing.is_whole, shapes)) and set(steps) <= {0, 1, 2, 4, 8, 16}
        if steps and isinstance(shapes[0], Circle):  # a slanting move has a root for its length
            exact &= 0 in steps
        return exact or super()._is_fair(function, case, quarters=quarters)


def one_number(value: Any) -> float:
    return float(value - 0)  # which refuses text


def two_numbers(value: Any) -> tuple[float, float]:
    first, second = value
    return float(first), float(second)
