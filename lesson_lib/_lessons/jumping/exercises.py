"""The exercises of lesson 16."""

import itertools
import math
import random
from collections.abc import Iterator
from typing import Any

from lesson_lib._lessons.jumping.solutions import jump_speed, lands_on_ledge, move_down
from lesson_lib._lessons.shared.mistakes import halved_for_root
from lesson_lib.collision import rects_overlap
from lesson_lib.exercises import Exercise, Mistake
from lesson_lib.exercises.calling import Case, Function
from lesson_lib.exercises.compare import drawable, still
from lesson_lib.exercises.shapes import one_number
from lesson_lib.exercises.values import is_yes_or_no
from lesson_lib.language import tr
from lesson_lib.live import Pen, colors
from lesson_lib.shapes import Rect

_HAIR = 2**-22  # a fraction that a float holds exactly


def _draw_jump(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    height, gravity = case
    half = height or 1  # of the jump's width
    pen.line([(-half, -height), (half, -height)], colors.GHOST, dashed=True)
    for speed, color, width in (expected, colors.CLEAR, 9), (got, colors.HIT, 3):
        if speed is not None and drawable(speed):
            peak = speed * abs(speed) / (2 * gravity)
            shares = [step / 20 - 1 for step in range(41)]
            pen.line([(half * s, peak * (s * s - 1)) for s in shares], color, width=width)


def _draw_move(pen: Pen, before: Rect, after: Rect, walls: list[Rect], color: str) -> None:
    for wall in walls:
        pen.shape(wall, color, fill=0.8, width=0)
    pen.shape(before, colors.FIRST)
    pen.shape(after, colors.GHOST, fill=0, dashed=True)
    pen.arrow(before.center, after.center, colors.FIRST)


def _draw_fall(pen: Pen, case: Case, got: Any, expected: Any) -> None:
    box, dy, walls = case
    _draw_move(pen, box, box.moved(0, dy), walls, colors.WALL)
    for answer, color, width in (expected, colors.CLEAR, 6), (got, colors.HIT, 2.5):
        if answer and drawable(answer[0]):
            pen.shape(box.moved(0, answer[0] - box.y), color, fill=0, width=width)


def _draw_pass(pen: Pen, case: Case, _got: Any, _expected: Any) -> str:
    _draw_move(pen, case[0], case[1], [case[2]], colors.MUD)
    return tr("The blue box moves to the dashed box, unless something stops it.")


def _jumps(rng: random.Random) -> Iterator[Case]:
    yield from [(5, 10), (2, 16), (3, 24), (0, 40), (2e-5, 10), (150, 2000)]
    for _ in range(200):
        yield rng.uniform(0.1, 12), rng.uniform(0.5, 80)


def _falls(rng: random.Random) -> Iterator[Case]:
    floor, step, roof = Rect(2, 5, 8, 2), Rect(6, 4, 3, 1), Rect(2, 0, 8, 2)
    for y, dy in (2, 2), (1, 1), (3, 1), (2, 1), (3, 0), (3, -1), (3, _HAIR):
        yield Rect(4, y, 1, 2), dy, [floor]
    for y, dy in (3, -2), (2, 1), (2, -_HAIR), (3, -1):
        yield Rect(4, y, 1, 2), dy, [roof]
    yield Rect(1, 3, 1, 2), 1, [floor]
    yield Rect(4, 3, 1, 2), 1, []
    for walls in [floor, step], [step, floor]:
        yield Rect(5, 1, 2, 3), 3, walls
    for _ in range(300):
        box = Rect(rng.randint(16, 28) / 4, rng.randint(8, 16) / 4, 1.5, rng.randint(4, 8) / 4)
        near = [Rect(rng.randint(3, 8), rng.randint(0, 28) / 4, 2, 1) for _ in range(6)]
        dy = rng.randint(-8, 8) / 8 * box.height
        yield box, dy, [wall for wall in near if not rects_overlap(box, wall)]
    for x, dy in itertools.product((4.25, 5, 6.5), (2, -2)):  # a small wall meets a wide box
        yield Rect(4, 3, 3, 2), dy, [Rect(x, 4 + dy * 0.75, 0.25, 0.25)]
    for y, dy in itertools.product((-640, 640), (24, -24)):  # in pixels, far from (0, 0)
        tiles = [Rect(y + 32 * (i - 30), y + 2 * dy, 32, 32) for i in range(31)]
        for walls in tiles, [Rect(-999, y + 2 * dy, 1998, 32)]:
            yield Rect(y + 4, y, 24, 32), dy, walls


def _passes(rng: random.Random) -> Iterator[Case]:
    ledge = Rect(4, 4, 5, 1)
    moves: list[Any] = [(5, 3, 1), (5, 1, 2), (5, 2, 1), (5, 1, 1), (5, 3, -2), (5, 0, 5)]
    moves += [(5, 2, 0), (3, 1, 2), (9, 1, 2), (5, 2, _HAIR), (5, 2 + _HAIR, 1), (3 + _HAIR, 1, 2)]
    for x, y, dy in moves:
        yield Rect(x, y, 1, 2), Rect(x, y + dy, 1, 2), ledge
    for _ in range(400):
        before = Rect(rng.randint(4, 40) / 4, rng.randint(0, 20) / 4, 1, rng.choice([1, 1.5]))
        yield before, before.moved(0, rng.randint(-6, 14) / 4), Rect(4, 4, rng.randint(1, 5), 0.5)
    for top, x, dy in itertools.product((6, -300, 300), (-2, 3, 6, 9), (1, 3, 90)):  # a wide hero
        before = Rect(x, top - 4, 4, 2)
        yield before, before.moved(0, dy), Rect(5 if top > 0 else -1, top, 1, 1)


def _read_landing(value: Any) -> tuple[float, bool]:
    y, landed = value
    if not is_yes_or_no(landed):
        raise TypeError("landed is True or False")
    return one_number(y), bool(landed)


def _stopping(place: Function, landed: Function = lambda dy: dy > 0) -> Function:
    """`move_down`, where `place(box, dy, walls that it overlaps)` gives y after a hit."""

    def answer(box: Rect, dy: float, walls: list[Rect]) -> tuple[float, bool]:
        met = [wall for wall in walls if rects_overlap(box.moved(0, dy), wall)]
        return (place(box, dy, met), landed(dy)) if met else (box.y + dy, False)

    return answer


def _flush(box: Rect, dy: float, walls: list[Rect]) -> float:
    return move_down(box, dy, walls)[0]


def _on_the_tops(box: Rect, dy: float, walls: list[Rect]) -> float:
    return min(box.y + dy, *(wall.top for wall in walls)) if dy > 0 else _flush(box, dy, walls)


def _ledge_rule(rule: Function) -> Function:
    return lambda a, b, ledge: b.left < ledge.right and ledge.left < b.right and rule(a, b, ledge)


EXERCISES = [
    Exercise(
        "jump_speed",
        jump_speed,
        _jumps,
        read=one_number,
        picture=still(_draw_jump),
        mistakes=[
            Mistake(
                "the speed left squared",
                "2 × gravity × height is the square of the speed. Take its square root.",
                lambda height, gravity: 2 * gravity * height,
            ),
            Mistake(
                "the 2 left out",
                "The hero slows down on the way up, so the average speed is only half.",
                lambda height, gravity: math.sqrt(gravity * height),
            ),
            Mistake(
                "a velocity in place of a speed",
                "A speed is never negative. The game adds the minus sign that means up.",
                lambda height, gravity: -jump_speed(height, gravity),
            ),
            halved_for_root(lambda height, gravity: (2 * gravity * height) ** 1 / 2),
            Mistake(
                "the root of only one part",
                "Put the whole of 2 * gravity * height in brackets, and take the root of that.",
                lambda height, gravity: 2 * gravity * height**0.5,
                lambda height, gravity: 2 * height * gravity**0.5,
                lambda height, gravity: height * gravity * 2**0.5,
                lambda height, gravity: 2 * (gravity * height) ** 0.5,
                lambda height, gravity: height * (2 * gravity) ** 0.5,
            ),
            Mistake(
                "dividing in place of multiplying",
                "The formula divides v² by 2 × gravity. To undo that, multiply by 2 × gravity.",
                lambda height, gravity: math.sqrt(height / (2 * gravity)),
                lambda height, gravity: math.sqrt(height / 2 * gravity),
                lambda height, gravity: math.sqrt(2 * height / gravity),
            ),
        ],
    ),
    Exercise(
        "move_down",
        move_down,
        _falls,
        read=_read_landing,
        picture=still(_draw_fall),
        mistakes=[
            Mistake(
                "the box's height forgotten",
                "y is the top of the box. Its feet are on the wall at wall.top - box.height.",
                _stopping(lambda box, dy, met: _flush(box, dy, met) + box.height * (dy > 0)),
                _stopping(_on_the_tops),
            ),
            Mistake(
                "a ceiling taken for the ground",
                "A box that hits a wall on its way up has not landed. Look at the sign of dy.",
                _stopping(_flush, lambda _: True),
                _stopping(lambda box, _, met: min(w.top for w in met) - box.height, lambda _: True),
            ),
            Mistake(
                "the whole move refused",
                "The box would hang in the air. Move it as far as the wall.",
                _stopping(lambda box, *_: box.y),
            ),
            Mistake(
                "only one of the walls counted",
                "The box can overlap two walls at once. The nearer one must stop it.",
                _stopping(lambda box, dy, met: _flush(box, dy, met[:1])),
                _stopping(lambda box, dy, met: _flush(box, dy, met[-1:])),
            ),
            Mistake(
                "only the first wall tested",
                "A later wall may stop the box. Put the return after the loop, not inside it.",
                lambda box, dy, walls: move_down(box, dy, walls[:1]),
                lambda box, dy, walls: move_down(box, dy, walls[:1]) if walls else None,
            ),
            Mistake(
                "the box's height used at a ceiling",
                "y is the top of the box. So a rising box stops with y equal to wall.bottom.",
                _stopping(lambda box, dy, met: _flush(box, dy, met) + box.height * (dy < 0)),
                _stopping(lambda box, dy, met: _flush(box, dy, met) - box.height * (dy < 0)),
            ),
        ],
    ),
    Exercise(
        "lands_on_ledge",
        lands_on_ledge,
        _passes,
        picture=still(_draw_pass),
        mistakes=[
            Mistake(
                "feet that were already below the ledge",
                "Falling is not enough. Before the move, the feet must not be below its top.",
                _ledge_rule(lambda a, b, ledge: b.y > a.y and b.bottom > ledge.top),
                _ledge_rule(lambda a, b, ledge: b.y > a.y and rects_overlap(b, ledge)),
                planted=True,
            ),
            Mistake(
                "a standing hero falls through",
                "A hero who stands on the ledge has feet exactly at its top. Use <= there.",
                _ledge_rule(lambda a, b, ledge: a.bottom < ledge.top < b.bottom),
            ),
            Mistake(
                "a fast fall is missed",
                "One move can take the hero right past the ledge. Compare only with its top.",
                _ledge_rule(lambda a, b, ledge: a.bottom <= ledge.top and rects_overlap(b, ledge)),
            ),
            Mistake(
                "the head tested in place of the feet",
                "before.y and before.top are the hero's head. The feet are at before.bottom.",
                _ledge_rule(lambda a, b, ledge: b.y > a.y and a.y <= ledge.top < b.bottom),
                _ledge_rule(lambda a, b, ledge: b.y > a.y and a.y < ledge.top < b.bottom),
                _ledge_rule(lambda a, b, ledge: a.y <= ledge.top < b.bottom),
                _ledge_rule(lambda a, b, ledge: a.y < ledge.top < b.bottom),
            ),
            Mistake(
                "above and below swapped",
                "y runs down. Feet that are above the ledge have a smaller y than its top.",
                _ledge_rule(lambda a, b, ledge: b.y > a.y and a.bottom >= ledge.top),
                _ledge_rule(lambda a, b, ledge: b.y > a.y and a.bottom > ledge.top),
                _ledge_rule(lambda a, b, ledge: a.bottom >= ledge.top < b.bottom),
                _ledge_rule(lambda a, b, ledge: a.bottom > ledge.top < b.bottom),
            ),
            Mistake(
                "stopped before crossing the ledge's top",
                "Test both boxes. After the move, the feet must be below the top of the ledge.",
                _ledge_rule(lambda a, b, ledge: b.y > a.y and a.bottom <= ledge.top),
                _ledge_rule(lambda a, b, ledge: b.y > a.y and a.bottom <= ledge.top <= b.bottom),
                _ledge_rule(lambda a, b, ledge: a.bottom <= ledge.top <= b.bottom),
            ),
        ],
    ),
]
