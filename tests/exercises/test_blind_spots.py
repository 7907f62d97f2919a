"""Answers that are right only in a small, tidy world must fail. Model-written."""

import pytest

from lesson_lib.exercises import check
from lesson_lib.exercises.checker import judge
from tests.exercises.edits import edited

HITS = "rects_overlap(moved, wall)"
ACROSS = "after.left < ledge.right and ledge.left < after.right"
WALK = "while not level.is_blocked((x, y)):"


def points_in(xs, ys):
    """In place of HITS: some points of the moved box, a hair inside it."""
    x, y = (
        "moved.x + moved.width * i + 1e-9 * (1 - 2 * i)",
        "moved.y + moved.height * j + 1e-9 * (1 - 2 * j)",
    )
    inside = f"wall.left < {x} < wall.right and wall.top < {y} < wall.bottom"
    return f"{HITS} => any({inside} for i in {xs} for j in {ys})"


def gives_up(loop, rounds):
    """The same `while`, which stops after so many rounds."""
    return f"{loop} => n = 0\n    {loop}\n        if (n := n + 1) > {rounds}: return None"


SMALL_OBSTACLE = [
    (
        "move_down",
        f"{HITS} => {HITS} and any(wall.left <= x <= wall.right for x in (box.left, box.right))",
    ),
    ("move_down", points_in((0, 1), "[dy > 0]")),
    ("move_down", points_in((0, 1), (0, 1))),
    ("move_down", points_in((0, 0.5, 1), (0, 0.5, 1))),
    ("move_down", f"{HITS} => {HITS} and wall.width >= box.width / 4"),
    ("move_down", f"{HITS} => {HITS} and not moved.top < wall.top < wall.bottom < moved.bottom"),
    (
        "lands_on_ledge",
        f"{ACROSS} => ledge.left <= after.left < ledge.right "
        "or ledge.left < after.right <= ledge.right",
    ),
    ("lands_on_ledge", "after.right => after.x + 1"),
    (
        "rects_overlap",
        "across and down => across and down and not (a.x < b.x and b.right < a.right "
        "and b.y < a.y and a.bottom < b.bottom)",
    ),
    ("circle_rect_overlap", "return dx => return rect.width > circle.radius / 10 and dx"),
    (
        "circle_rotated_rect_overlap",
        "return circle_ => return rotated.rect.width > circle.radius / 10 and circle_",
    ),
    ("circles_overlap", "return dx => return b.radius > a.radius / 10 and dx"),
    ("box_hit_time", "opens < closes => opens < closes and wall.height > box.height / 10"),
    ("ball_hit_time", "time < 1 => time < 1 and other.radius > ball.radius / 10"),
    ("cells_under", "for x in columns => for x in (columns[0], columns[-1])"),
]
LONG_WAY = [
    *(("first_wall", gives_up(WALK, rounds)) for rounds in (20, 100)),
    ("first_wall", ">= 1: => >= 1 or abs(y - start.y) > 20:"),
    ("first_wall", ">= 1: => >= 1 or abs(x - start.x) > 20:"),
    *((name, gives_up("while frontier:", 1000)) for name in ("count_steps", "find_path")),
    ("count_steps", "and neighbor not in => and y < 100 and neighbor not in"),
    ("find_path", "if tilemap.is_blocked(neighbor): => if tilemap.is_blocked(neighbor) or y > 99:"),
    ("eight_neighbors", "!= cell and => != cell and max(to_x, to_y) < 20 and"),
    ("is_blocked", "y < len(rows) => y < min(len(rows), 100)"),
    ("skate", "while 0 => while abs(y - cell[1]) < 100 and 0"),
    ("follow", "range(1, len(new)) => range(1, min(len(new), 100))"),
    ("move_down", "in walls: => in walls[:10]:"),
    ("move_down", "min(y, wall.top - box.height) => min(y, 100, wall.top - box.height)"),
    ("move_down", f"{HITS} => {HITS} and abs(wall.x - box.x) < 20"),
    ("lands_on_ledge", "> ledge.top => > ledge.top > after.bottom - 10"),
    ("jump_speed", "math.sqrt(2 * gravity * height) => min(100, math.sqrt(2 * gravity * height))"),
    ("leave_time", "return (line - place) / step => return (line - place) / min(step, 100)"),
    ("polygons_overlap", "range(len(corners)) => range(min(len(corners), 8))"),
    ("box_hit_time", "opens < closes => opens < closes - 0.01"),
    ("shadow", "min(spots) => min(*spots, 9999)"),
]
ANOTHER_PLACE = [
    ("move_down", "max(y, wall.bottom) => max(0, y, wall.bottom)"),
    ("move_down", "return y => return abs(y) if landed else y, landed  #"),
    ("move_down", f"{HITS} => {HITS} and wall.x >= 0"),
    ("move_down", "wall.bottom => wall.top + max(1, wall.height)"),
    ("lands_on_ledge", "ledge.top => 4"),
    ("lands_on_ledge", "ledge.left => 4"),
    ("lands_on_ledge", "before.bottom <= ledge.top => abs(before.bottom) <= abs(ledge.top)"),
    ("first_wall", "level.cell_at(start) => int(start.x), int(start.y)"),
    ("first_wall", "level.is_blocked((x, y)) => (level.is_blocked((x, y)) or x >= 10 or y >= 5)"),
    ("in_cone", "thief - eye => thief - (eye.x, 0)"),
    ("in_cone", "thief - eye => thief - (eye.x, abs(eye.y))"),
    ("in_cone", "thief - eye => thief - (int(eye.x), int(eye.y))"),
    ("step_toward", "return head + => return type(head)(int(head.x), int(head.y)) +"),
    ("too_tight", "    side = =>     head = Vec2(int(head.x), int(head.y))\n    side ="),
    ("cells_under", "math.floor => int"),
    ("nearby_pairs", "x // cell_size => int(x / cell_size)"),
    ("leave_time", "math.floor => int"),
    ("closest_point_on_rect", "max(rect.left, => max(0, rect.left,"),
    ("rail_round", "joints[0][1] => abs(joints[0][1])"),
]


@pytest.mark.parametrize("answer", SMALL_OBSTACLE + LONG_WAY + ANOTHER_PLACE, ids=lambda a: a[0])
def test_it_fails(answer):
    result = judge(answer[0], edited(*answer), explain=False)
    assert not result.passed, answer[1]


GUESS = "abs(neighbor[0] - goal[0]) + abs(neighbor[1] - goal[1])"


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        ("0", "added to g"),
        ("abs(start[0] - goal[0]) + abs(start[1] - goal[1])", "added to g"),
        ("neighbor[0] - goal[0] + neighbor[1] - goal[1]", "without abs"),
        ("goal[0] - neighbor[0] + abs(goal[1] - neighbor[1])", "without abs"),
        (GUESS, ""),
        ("math.dist(neighbor, goal)", ""),
        ("max(abs(neighbor[0] - goal[0]), abs(neighbor[1] - goal[1]))", ""),
    ],
)
def test_a_search_passes_with_a_useless_guess_and_is_told_so(guess, words):
    result = check("find_path", edited("find_path", f"{GUESS} => {guess}"))
    assert result.passed
    assert words in result.message
    assert ("no guess" in result.message) == bool(words)
