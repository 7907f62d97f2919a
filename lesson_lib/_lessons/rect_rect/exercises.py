"""The exercises of lesson 01."""

from operator import le, lt

from lesson_lib._lessons.rect_rect.solutions import rect_inside
from lesson_lib._lessons.shared import mistakes as common
from lesson_lib._lessons.shared.mistakes import centered, depth, flipped
from lesson_lib.collision import rects_overlap
from lesson_lib.exercises import Mistake, ShapeExercise
from lesson_lib.exercises.calling import Function
from lesson_lib.shapes import Rect


def _lamps(a: Rect, b: Rect, less: Function = lt) -> list[bool]:
    pairs = (a.left, b.right), (b.left, a.right), (a.top, b.bottom), (b.top, a.bottom)
    return [less(start, end) for start, end in pairs]


def _walls(inner: Rect, outer: Rect, less: Function = le) -> list[bool]:
    across = [less(outer.left, inner.left), less(inner.right, outer.right)]
    return [*across, less(outer.top, inner.top), less(inner.bottom, outer.bottom)]


_SOME_ORS: list[Function] = [
    lambda p, q, r, s: (p and q) or (r and s),
    lambda p, q, r, s: p or (q and r and s),
    lambda p, q, r, s: (p and q and r) or s,
]
_OR_ON_EACH_AXIS: list[Function] = [
    lambda p, q, r, s: p or q or r or s,
    lambda p, q, r, s: (p or q) and (r or s),
]


def _with_or(conditions: Function, joins: list[Function]) -> list[Function]:
    return [lambda a, b, join=join: join(*conditions(a, b)) for join in joins]


def _corner_tests(less: Function) -> list[Function]:
    def pokes(a: Rect, b: Rect) -> bool:
        return any(less(0, depth(b, *corner)) for corner in a.corners)

    return [lambda a, b: pokes(a, b) or pokes(b, a), pokes, lambda a, b: pokes(b, a)]


def _hanging_up(rect: Rect) -> Rect:
    return Rect(rect.x, rect.y - rect.height, rect.width, rect.height)


def _nested(a: Rect, b: Rect) -> bool:
    return all(_walls(a, b, lt)) or all(_walls(b, a, lt))


def _one_axis(conditions: Function) -> Mistake:
    return Mistake(
        "only one axis tested",
        "It looks at the shadows on one axis and ignores the other. Both must agree.",
        lambda a, b: all(conditions(a, b)[:2]),
        lambda a, b: all(conditions(a, b)[2:]),
    )


EXERCISES = [
    ShapeExercise(
        "rects_overlap",
        rects_overlap,
        [
            (Rect(3, 3, 4, 2), Rect(5, 4, 6, 4)),
            (Rect(3, 5, 8, 2), Rect(6, 3, 2, 6)),  # a cross, with no corner inside
            (Rect(3, 3, 7, 5), Rect(5, 4, 3, 2)),
            (Rect(4, 4, 3, 3), Rect(5, 5, 3, 3)),
        ],
        mistakes=[
            common.touching_counts(lambda a, b: all(_lamps(a, b, le))),
            common.or_for_and(*_with_or(_lamps, _SOME_ORS)),
            Mistake(
                "always True",
                "It says True wherever the rectangles are. One way to get this is to mix up "
                "“and” and “or”: on each axis, one of the two tests for a hit always holds.",
                *_with_or(_lamps, _OR_ON_EACH_AXIS),
            ),
            Mistake(
                "always False",
                "It says False wherever the rectangles are. Check which way each comparison "
                "points. On a screen y runs down, so top is less than bottom.",
                lambda a, b: all(_lamps(a, b)[:2]) and a.top > b.bottom and b.top > a.bottom,
            ),
            Mistake(
                "testing corners only",
                "Two rectangles can overlap with no corner of one inside the other: think of "
                "a cross. Compare their shadows on each axis instead.",
                *_corner_tests(lt),
                *_corner_tests(le),
            ),
            common.corner_for_center(lambda a, b: rects_overlap(centered(a), centered(b))),
            common.width_and_height_swapped(lambda a, b: rects_overlap(flipped(a), flipped(b))),
            common.inside_missed(lambda a, b: rects_overlap(a, b) and not _nested(a, b)),
            common.back_to_front(lambda a, b: not rects_overlap(a, b)),
            _one_axis(_lamps),
            Mistake(
                "y taken as running up",
                "On a screen y runs down, so the bottom edge is at y + height.",
                lambda a, b: rects_overlap(_hanging_up(a), _hanging_up(b)),
            ),
        ],
    ),
    ShapeExercise(
        "rect_inside",
        rect_inside,
        [
            (Rect(5, 4, 3, 2), Rect(3, 3, 8, 5)),
            (Rect(3, 3, 6, 4), Rect(4, 4, 3, 2)),
            (Rect(4, 4, 3, 4), Rect(4, 4, 3, 4)),
        ],
        mistakes=[
            common.touching_is_outside(lambda a, b: all(_walls(a, b, lt))),
            common.or_for_and(*_with_or(_walls, _SOME_ORS + _OR_ON_EACH_AXIS)),
            common.overlap_for_inside(rects_overlap),
            common.roles_swapped(
                lambda a, b: rect_inside(b, a),
                lambda a, b: rect_inside(a, b) or rect_inside(b, a),
            ),
            common.corner_for_center(lambda a, b: rect_inside(centered(a), centered(b))),
            common.width_and_height_swapped(lambda a, b: rect_inside(flipped(a), flipped(b))),
            _one_axis(_walls),
            Mistake(
                "only the top-left corner tested",
                "The corner (x, y) can be inside while the right or bottom edge sticks out. "
                "Test those two edges as well.",
                lambda a, b: b.left <= a.x <= b.right and b.top <= a.y <= b.bottom,
            ),
        ],
    ),
]
