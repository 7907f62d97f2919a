"""The exercises of lesson 17."""

import math
import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from lesson_lib._lessons.lines_of_sight.solutions import first_wall, in_cone, leave_time
from lesson_lib._lessons.shared import grids
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib._lessons.shared.levels import level
from lesson_lib.chain import wrap
from lesson_lib.exercises import Exercise, Mistake
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import drawable, still
from lesson_lib.exercises.exercise import Imitation
from lesson_lib.exercises.shapes import one_number
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors
from lesson_lib.rays import raycast
from lesson_lib.tilemap import Cell, TileMap
from lesson_lib.vector import Vec2


def _draw_time(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    place, step = case
    pen.cells([(math.floor(place), 0)], colors.FIRST, fill=0.2)
    pen.arrow((place, 0.5), (place + step, 0.5), colors.FIRST)
    pen.dots([(place, 0.5)], colors.FIRST)
    for time, color in (expected, colors.CLEAR), (got, colors.HIT):
        if time is not None and drawable(x := place + step * time):
            pen.line([(x, -0.25), (x, 1.25)], color, width=4)


def _draw_wall(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    if expected:
        pen.cells([expected], colors.CLEAR, fill=0.6, width=4)
    if got and drawable(*got):
        pen.dots([Vec2(0.5, 0.5) + got], colors.HIT, marker="X", size=20)
    pen.arrow(case[0], case[0] + case[1], colors.FIRST, width=3)


def _draw_cone(pen: Pen, case: Case, got: Any, _expected: Any) -> str:
    eye, facing, thief = case
    pen.arc(eye, 6, facing - 35, facing + 35, colors.CLEAR, fill=0.25)
    pen.arrow(eye, eye + Vec2(2, 0).rotated(facing), colors.SECOND, width=4)
    pen.line([eye, thief], colors.GHOST if got is None else colors.HIT, dashed=True)
    pen.dots([thief], colors.FIRST, size=14)
    return tr("The guard sees what is in the green cone. The blue dot is the thief.")


def _places(rng: random.Random) -> Iterator[Case]:
    yield from [(1.5, 2), (1.25, 4), (1.25, -2), (2.5, 0), (3, 2), (3, -2), (-1.25, 2), (-1.25, -2)]
    for way in 1, -1:
        yield from [(0.5, 0.25 * way), (0.5, 2e-7 * way), (-700.25 * way, 500 * way)]
    for _ in range(200):
        yield rng.uniform(-6, 6), rng.uniform(-8, 8)


def _is_plain(start: Vec2, motion: Vec2) -> bool:
    """Whether no end is on a grid line, and no corner is on the ray."""
    (x, y), (dx, dy) = map(Fraction, start), map(Fraction, motion)
    if any(each % 1 == 0 for each in (x, y, x + dx, y + dy)):
        return False
    lines = range(math.ceil(min(x, x + dx)), math.ceil(max(x, x + dx)))
    return all((y + dy * (line - x) / dx) % 1 for line in lines)


class _RayExercise(Exercise):
    def _is_fair(self, function: Function, case: Case) -> bool:
        return _is_plain(*case[:2])


def _rays(rng: random.Random) -> Iterator[Case]:
    room = level(".......... ......#... ..#....... .....#..#. ..........")
    for start, motion in [
        *[((0.5, 0.5), (8, 4)), ((3.5, 1.5), (5, 0)), ((3.5, 1.5), (2, 0)), ((8.5, 2.5), (-8, 0))],
        *[((6.5, 4.5), (0, -4)), ((2.5, 0.5), (0, 4)), ((4.5, 0.5), (0, 0)), ((2.5, 2.5), (2, 0))],
        *[((0.5, 0.5), (-2, 0)), ((4.5, 1.5), (1.5 + 2e-6, 0)), ((4.5, 1.5), (1.5 - 2e-6, 0))],
        *[((5.75, 1.5), (0.5, 0)), ((5.5, 2.75), (0, 0.5)), ((5.5, 1.5 - 2e-6), (2, -1.99))],
        # These cut a wall's corner so briefly that points spaced along the ray miss it.
        *[((5.5, 1.5), (1.4, -1.39)), ((5.5, 1.5), (1.3, -1.3 + 2e-6))],
    ]:
        yield Vec2(*start), Vec2(*motion), room
    for _ in range(30):
        tilemap = TileMap([rng.choices([0, 1], [7, 1], k=10) for _ in range(5)])
        for _ in range(12):
            start = Vec2(rng.randint(1, 79), rng.randint(1, 39)) / 8
            motion = Vec2(rng.randint(-7, 87), rng.randint(-7, 47)) / 8 - start
            yield start, motion, tilemap
    yield from ((Vec2(*start), Vec2(2, 2.25), room) for start in [(-0.5, 0.5), (0.5, -0.5)])
    for way, far in product((1, -1), (140, 160)):  # long rays, which stop short of a wall or hit it
        start, motion = Vec2(75.5 - 74 * way, 0.5), Vec2(far * way, 1.125)
        yield start, motion, level(" ".join(["#" + "." * 149 + "#"] * 2))
        yield Vec2(*start[::-1]), Vec2(*motion[::-1]), level("## " + ".. " * 149 + "##")


def _thieves(rng: random.Random) -> Iterator[Case]:
    eye = Vec2(1, 0)
    for facing, thief in (180, (-3, -1)), (0, (5, 1)), (0, (1, 4)), (0, (7, 0)), (-170, (-3, 1)):
        yield eye, facing, Vec2(*thief)
    yield from [(eye, 720, Vec2(5, 1)), (eye, -630, Vec2(2, 4))]
    for far, turn in (6 - 2e-5, 0), (6 + 2e-5, 0), (3, 34.9), (3, 35.1), (3, -34.9), (3, -35.1):
        yield eye, 90, eye + Vec2(far, 0).rotated(90 + turn)
    for _ in range(300):
        eye, facing = Vec2(rng.randint(-12, 12), rng.randint(-4, 4)) / 4, rng.randint(-400, 400)
        yield eye, facing, eye + Vec2(rng.uniform(0.1, 7), 0).rotated(facing + rng.gauss(0, 50))


def _leaving(ahead: Function, behind: Function) -> Function:
    """`leave_time`, with its own ways to find the line on the right and the line on the left."""
    return lambda at, step: ((ahead if step > 0 else behind)(at) - at) / step if step else math.inf


def _walking(
    *, limit: float = 1, back: int = -1, pick: Function = min, size: Function = abs, skip: int = 0
) -> Function:
    """`first_wall` for a ray that goes left or up by `back`.

    It ends when `pick` of the two times reaches `limit`. A cell takes 1 / `size` of the motion.
    The first `skip` cells are not tested.
    """

    def answer(start: Vec2, motion: Vec2, tilemap: TileMap) -> Cell | None:
        cell = list(tilemap.cell_at(start))
        times = [leave_time(*axis) for axis in zip(start, motion, strict=True)]
        walked = 0
        while walked < skip or not tilemap.is_blocked(cell):
            walked += 1
            if pick(times) >= limit:
                return None
            axis = int(times[1] <= times[0])
            cell[axis] += 1 if motion[axis] > 0 else back
            times[axis] += 1 / size(motion[axis])
        return cell[0], cell[1]

    return answer


def _only_the_end(start: Vec2, motion: Vec2, tilemap: TileMap) -> Cell | None:
    cell = tilemap.cell_at(start + motion)
    return cell if tilemap.is_blocked(cell) else None


def _by_points(start: Vec2, motion: Vec2, tilemap: TileMap) -> Cell | None:
    cells = (tilemap.cell_at(start + motion * (i / 50)) for i in range(51))
    return next(filter(tilemap.is_blocked, cells), None)


def _points_could_give(case: Case, got: Any) -> bool:
    """Whether testing ten or more evenly spaced points on the ray could give this answer."""
    start, motion, tilemap = case
    times = [0.0, 1.0]
    for place, step in zip(start, motion, strict=True):
        low, high = sorted([place, place + step])
        times += [(line - place) / step for line in range(math.ceil(low), math.ceil(high))]
    for enters, leaves in pairwise(sorted(times)):
        cell, stay = tilemap.cell_at(start + motion * ((enters + leaves) / 2)), leaves - enters
        if tilemap.is_blocked(cell):
            if cell == got:
                return stay > 1e-5 or enters == 0 or leaves == 1
            if stay > 0.101 and stay * motion.length > 0.101:  # too long to step over
                return False
    return got is None


def _seeing(turn_of: Function) -> Function:
    """`in_cone`, where `turn_of(heading, facing)` must be less than 35."""
    return lambda eye, facing, thief: (
        (thief - eye).length < 6 and turn_of((thief - eye).heading, facing) < 35
    )


def _turning(size_of: Function) -> Function:
    """`in_cone`, with its own way to find the size of a turn that is not wrapped."""
    return _seeing(lambda heading, facing: size_of(heading - facing))


EXERCISES = [
    Exercise(
        "leave_time",
        leave_time,
        _places,
        read=one_number,
        picture=still(_draw_time, grid=lambda _: 1),
        mistakes=[
            Mistake(
                "always the line on the right",
                "A point that moves left leaves its cell by the line on the left.",
                _leaving(*[lambda place: math.floor(place) + 1] * 2),
            ),
            Mistake(
                "a start on a grid line",
                "A point at 3 is in the cell from 3 to 4. Its lines are floor and floor + 1.",
                _leaving(math.ceil, math.floor),
                _leaving(lambda place: math.floor(place) + 1, lambda place: math.ceil(place) - 1),
            ),
            common.toward_zero(_leaving(lambda place: int(place) + 1, int)),
            Mistake(
                "dividing by a motion of zero",
                "A point that does not move never leaves its cell. Return math.inf for it.",
                lambda place, step: (math.floor(place) + (step > 0) - place) / step,
            ),
            Mistake(
                "one line too far to the left",
                "math.floor(place) is already the left edge of the cell. Do not take 1 away.",
                _leaving(lambda place: math.floor(place) + 1, lambda place: math.floor(place) - 1),
            ),
            Mistake(
                "a negative time",
                "For a negative step, line - place is negative too. Keep both minus signs.",
                lambda place, step: math.copysign(leave_time(place, step), step or 1),
            ),
        ],
    ),
    _RayExercise(
        "first_wall",
        first_wall,
        lambda rng: (case for case in _rays(rng) if _is_plain(*case[:2])),
        read=grids.as_cell,
        picture=grids.on_map(_draw_wall, 2),
        ready_made=[raycast],
        mistakes=[
            Mistake(
                "a ray that never ends",
                "The ray ends at time 1. A wall that it would reach later is a miss.",
                _walking(limit=math.inf),
            ),
            Mistake(
                "always stepping right or down",
                "When the motion is negative, the next column or row is one less.",
                _walking(back=1),
            ),
            common.only_the_end(_only_the_end),
            Mistake(
                "the first cell not tested",
                "The ray may start in a wall. Test that cell before you cross any line.",
                _walking(skip=1),
            ),
            Mistake(
                "the ray ended too soon",
                "One time may pass 1 while the other has not. Stop only when both have.",
                _walking(pick=max),
            ),
            Mistake(
                "a time that runs backward",
                "Each line comes later than the last, whichever way the ray goes. Use abs.",
                _walking(size=float),
            ),
            Mistake(
                "only some points on the ray tested",
                "A wall's corner can lie between two points. Go from grid line to grid line.",
                Imitation(_by_points, _points_could_give),
            ),
        ],
    ),
    Exercise(
        "in_cone",
        in_cone,
        _thieves,
        picture=still(_draw_cone),
        mistakes=[
            Mistake(
                "the turn taken the long way round",
                "From 170° to −170° is a turn of 20°, not of −340°. Wrap it, as in lesson 08.",
                _turning(abs),
                _turning(lambda turn: abs(turn) % 360),
                planted=True,
            ),
            Mistake(
                "only half of the cone",
                "% 360 makes a turn of −10° into 350°. Add 180 first, and take it away after.",
                _turning(lambda turn: turn % 360),
            ),
            Mistake(
                "a turn that is only partly wrapped",
                "The turn can be several circles too large or too small. One if is not enough.",
                _turning(lambda turn: min(abs(turn), abs(abs(turn) - 360))),
                _turning(lambda turn: min(abs(turn), 360 - abs(turn))),
                _turning(lambda turn: min(abs(turn), abs(turn + 360))),
                _turning(lambda turn: min(abs(turn), abs(turn - 360))),
            ),
            Mistake(
                "an angle wrapped in place of the turn",
                "Two wrapped angles can still be 350° apart. Subtract first, and then wrap.",
                _seeing(lambda heading, facing: abs(heading % 360 - facing % 360)),
                _seeing(lambda heading, facing: abs(heading % 360 - facing)),
                _seeing(lambda heading, facing: abs(heading - facing % 360)),
                _seeing(lambda heading, facing: abs(heading - wrap(facing))),
            ),
            Mistake(
                "a guard who looks backward",
                "Your turn is wrong by 180°. Add 180 before % 360, and take 180 away after it.",
                _turning(lambda turn: abs(turn % 360 - 180)),
            ),
        ],
    ),
]
