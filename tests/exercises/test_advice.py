"""What the checker says must be true of the answer, however that was written."""

import heapq
import itertools
import math

import pytest

import lesson_lib
from lesson_lib import Vec2
from lesson_lib._lessons.polygons.solutions import shadow
from lesson_lib.creature import steer
from lesson_lib.exercises import check
from lesson_lib.exercises.notebook import code_cells, tags
from lesson_lib.exercises.solutions import find
from lesson_tools.edition import read
from tests.driver import LESSONS
from tests.exercises import edits

WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)
TIES = {
    "least cell": lambda cell, h, age: cell,
    "greatest cell": lambda cell, h, age: (-cell[0], -cell[1]),
    "oldest": lambda cell, h, age: age,
    "newest": lambda cell, h, age: -age,
    "least h": lambda cell, h, age: (h, age),
    "as in a set": lambda cell, h, age: hash(cell) % 32,
}


def a_star(guess=lambda dx, dy: dx + dy, tie="least cell", ways=WAYS, lowers=True):
    def search(tilemap, start, goal):
        frontier, paid, ages = [(0, 0, [start])], {start: 0}, itertools.count()
        while frontier:
            path = heapq.heappop(frontier)[-1]
            if path[-1] == goal:
                return path
            for cell in [(path[-1][0] + dx, path[-1][1] + dy) for dx, dy in ways]:
                g = paid[path[-1]] + tilemap.cost(cell)
                if g < paid.get(cell, math.inf) and (lowers or cell not in paid):
                    paid[cell], h = g, guess(abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))
                    heapq.heappush(frontier, (g + h, TIES[tie](cell, h, next(ages)), [*path, cell]))

    return search


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("guess", [lambda dx, dy: dx + dy, math.hypot, max])
def test_a_cost_that_is_never_lowered_is_caught_however_ties_fall(tie, guess):
    exercise = find("find_path")
    for ways in itertools.permutations(WAYS):
        search = a_star(guess, tie, ways, lowers=False)
        key = exercise._answer_key[:50]
        assert any(exercise.judge(case, search(*case), right) is not True for case, right in key)


@pytest.mark.slow
@pytest.mark.parametrize("tie", ["least cell", "newest", "least h"])
@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"lowers": False}, "a cell's cost is never lowered"),
        ({"guess": lambda dx, dy: 2 * (dx + dy)}, "a guess that is too high"),
        ({"guess": lambda dx, dy: dx * dx + dy * dy}, "a squared guess"),
    ],
)
def test_a_search_is_named_however_ties_fall(options, name, tie):
    assert check("find_path", a_star(tie=tie, **options)).mistake == name


def edited(name, *changes):
    return name, edits.edited(name, *map(" => ".join, changes))


def ccw(a, b, c):
    return (c.y - a.y) * (b.x - a.x) > (b.y - a.y) * (c.x - a.x)


def by_ccw(a, b):
    p, q, r, s = a.start, a.end, b.start, b.end
    return ccw(p, r, s) != ccw(q, r, s) and ccw(p, q, r) != ccw(p, q, s)


def moves_the_point(rect, point):
    point.x = max(rect.left, min(point.x, rect.right))
    return point


def not_apart(a, b):
    return not (a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top)


def leg(a, b):
    return ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) ** 1 / 2


CARET = edited("circles_overlap", ("dx * dx + dy * dy", "dx^2 + dy^2"))
FROM_ZERO = "max(spots)", "max([0, *spots])"
NAMED = [
    (("rects_overlap", not_apart), "touching counted as a hit"),
    (("segments_cross", by_ccw), "touching counted as a hit"),
    (edited("ball_hit_time", ("time < 1", "time <= 1")), "touching counted as a hit"),
    (edited("circles_contact", ("(1, 0)", "(0.7071, 0.7071)")), "the normal is not of length 1"),
    (CARET, "^ written for a power"),
    (
        ("circles_overlap", lambda a, b: leg(a, b) < a.radius + b.radius),
        "** 1/2 written for a root",
    ),
    (("closest_point_on_rect", moves_the_point), "assigning to part of a point or a shape"),
    (
        edited("polygons_overlap", ("edge.y, -edge.x", "-edge.x, edge.y")),
        "the axis is not at right angles to the edge",
    ),
    (edited("shadow", FROM_ZERO), "a search that starts from 0"),
    (edited("polygons_overlap", FROM_ZERO), "a search that starts from 0"),
    (
        edited("lost_follower", ("distance <= length", "distance < length")),
        "a link that is only just taut passes the pull on",
    ),
]


@pytest.mark.parametrize(("answer", "name"), NAMED, ids=[answer[0] for answer, _ in NAMED])
def test_a_mistake_is_named(answer, name):
    result = check(*answer)
    assert (result.state, result.mistake) == ("wrong", name), result.message


@pytest.mark.parametrize(
    "answer",
    [
        edited("find_path", ("reversed(path))", "reversed(path)) if start != goal else None")),
        edited("find_path", ("tilemap.cost(neighbor)", "tilemap.cost(neighbor) + 1")),
        edited("count_steps", ("steps[current] + 1", "steps[current] + tilemap.cost(neighbor)")),
        edited(
            "is_blocked",
            ("return not inside", "return min(x, y) >= 0 and not inside"),
            ("or rows", "or inside and rows"),
        ),
        edited("steer", ("return heading + turn", "return heading + turn * (abs(turn) > 1)")),
        edited("box_hit_time", ("opens < closes", "opens < closes + 0.001")),
        edited("circles_overlap", ("reach * reach", "reach * reach + 1e-4")),
    ],
    ids=lambda answer: answer[0],
)
def test_a_fault_that_only_looks_like_a_known_one_gets_no_name(answer):
    result = check(*answer)
    assert (result.state, result.mistake) == ("wrong", None), result.message


def test_a_mistake_is_still_named_beside_a_crash_in_a_special_case():
    changes = (
        ("return (dx / distance, dy", "return (-dx / distance, -dy"),
        ("distance == 0", "False"),
    )
    assert check(*edited("circles_contact", *changes)).mistake == "the normal points the wrong way"


def test_the_figure_tells_the_same_story_as_the_message():
    result = check(*CARET)
    assert "TypeError" in result.message
    assert "TypeError" in result._evidence.live().caption


@pytest.mark.parametrize(
    "answer",
    [
        edited("follow", ("[leader] + joints[1:]", "np.array([leader, *joints[1:]])")),
        edited("wrong_ruler", ("[leader] + joints[1:]", "np.array([leader, *joints[1:]])")),
        edited("box_hit_time", ("opens < closes", "opens < closes or opens == closes == 1")),
        edited("reach", ("range(100)", "range(10)")),
    ],
    ids=lambda answer: answer[0],
)
def test_a_subtly_wrong_answer_fails(answer):
    assert not check(*answer).passed


def axis_by_angle(start, end, quarter):
    angle = math.atan2(end.y - start.y, end.x - start.x) + quarter
    return Vec2(math.cos(angle), math.sin(angle))


@pytest.mark.parametrize("quarter", [math.pi / 2, -math.pi / 2])
def test_axes_from_cos_and_sin_pass(quarter):
    def straddles(a, b):
        axis = axis_by_angle(a.start, a.end, quarter)
        low, high = shadow(b.corners, axis)
        return low < a.start.dot(axis) < high

    axis = f"axis_by_angle(corners[i - 1], corners[i], {quarter})"
    name, overlap = edited("polygons_overlap", ("Vec2(edge.y, -edge.x)", axis))
    overlap.__globals__["axis_by_angle"] = axis_by_angle
    assert check(name, overlap).passed
    assert check("segments_cross", lambda a, b: straddles(a, b) and straddles(b, a)).passed


def test_the_head_is_in_neither_turning_circle_and_rounding_there_costs_nothing():
    exercise, case = find("too_tight"), (Vec2(1, 2), Vec2(1, 2), 30, 4)
    assert exercise.solution(*case) is False
    assert not exercise._is_fair(exercise.solution, case)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("rects_overlap", lesson_lib.rects_overlap),
        ("circles_overlap", lambda a, b: lesson_lib.contact(a, b) is not None),
        ("closest_point_on_rect", lambda *case: (n for n in lesson_lib.closest_point(*case))),
        ("is_blocked", lambda rows, cell: lesson_lib.TileMap(rows).is_blocked(cell)),
        ("mend_a_star", lesson_lib.find_path),
        ("follow_rods", lambda *case: lesson_lib.follow(*case, rigid=True)),
        ("steer", steer),
        ("circles_contact", lesson_lib.contact),
        ("ball_hit_time", lesson_lib.sweep),
        ("colliding_pairs", lesson_lib.colliding_pairs),
        ("reach", lesson_lib.reach),
        ("shadow", shadow),
    ],
)
def test_a_ready_made_function_does_not_pass(name, function):
    result = check(name, function)
    assert (result.passed, result.state) == (False, "borrowed"), result.message
    assert "now write it yourself" in result.message


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_untouched_exercise_and_bug_hunt_says_so(path):
    results = []
    for cell in (cell for cell in code_cells(read(path)) if "exercise" in tags(cell)):
        namespace = {"check": lambda *call: results.append(check(*call))}
        source = cell.source.replace("from lesson_lib.exercises import check", "")
        exec(source, namespace | {"math": math, "heapq": heapq})
        assert results[-1].state == "waiting", results[-1].message
        assert "not attempted yet" in results[-1].message
        assert bool(results[-1]._evidence) == (
            "..." not in cell.source and "____" not in cell.source
        )
