"""Each edit that a lesson or the guide suggests, made as a student would make it."""

import itertools
import re

import pytest

from lesson_lib import Circle, Vec2, overlaps
from lesson_lib.exercises.notebook import prose_cells, tags
from lesson_tools.edition import find_lesson, lesson_files, read
from tests.driver import figures_in, healthy, move, press, tick
from tests.lessons.test_every_control import ends

LEVEL = "......#.......\n......#.......\n......#...#...\n......#...#...\n"
# The lesson, the words that suggest the edit, the code before it, and some things to put there.
EDITS = [
    ("00", 'Try changing `"--"`', '"--"', ['":"']),
    ("01", "Change a number in it", "= 8, 13", ["= 1, 19", "= 13, 8", "= 8.5, 30"]),
    ("05", "Change `x // tile`", "x // tile", ["int(x / tile)"]),
    (
        "06",
        "Put a `#` or a `~`",
        "..~~.........",
        ["..~~..#......", "..~~.~~......", "..~#.#......."],
    ),
    (
        "07",
        "Change the numbers",
        "make_joints(8, 8)",
        ["make_joints(1, 8)", "make_joints(60, 1.5)"],
    ),
    ("08", "add `max_bend=35`", "leader, 6)", ["leader, 6, max_bend=35)"]),
    ("09", "Change the 4 to a 1", "in range(4)", ["in range(1)"]),
    ("10", "Change something", "colors.CLEAR", ['"gold"']),
    ("10", "link length of 0.3", "leader, 0.3)", ["leader, 0.1)", "leader, 1)"]),
    ("10", "turn of 10°", "max_turn=10", ["max_turn=1", "max_turn=90"]),
    ("10", "change `obstacles + walls`", "obstacles + walls", ["[]"]),
    ("10", "Change `level`", LEVEL, ["##############\n" * 4, ""]),
    (
        "10",
        "and `obstacles`",
        "Circle(3, 2, 0.8), ",
        ["", "Rect(11, 1, 2, 1), Circle(4.5, 3.5, 1), "],
    ),
    (
        "10",
        'Change `"steer": unwrapped`',
        '"steer": unwrapped',
        ['"circles_contact": no_contact'],
    ),
    ("15", "Change `280`", "280", ["120"]),
    ("15", "Change `* 3`", "]] * 3", ["]] * 30"]),
    ("12", "Add a `Circle`", "[Circle(11, 7.5, 2)", ["[Rect(6, 1, 1, 3), Circle(3, 5, 1)"]),
    ("14", "Change the lengths", "[30, 25, 20, 15]", ["[10, 10]", "[70]", "[9] * 12"]),
    ("14", "a curve of your own", "15 + 8 * math.cos(5 * angle)", ["degrees / 4"]),
    ("16", "Change `gravity = 20`", "gravity = 20", ["gravity = 30"]),
    ("16", "Change `dx = 8`", "dx = 8", ["dx = 12"]),
    ("17", "Change `spread = 35`", "spread = 35", ["spread = 180"]),
    ("17", "Change `ahead * 1.5`", "ahead * 1.5", ["ahead * 3"]),
]


def edited(number, old, new):
    return [live for _, live in figures_in(find_lesson(number), edit=(old, new))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "old", "new"), [(number, old, new) for number, _, old, news in EDITS for new in news]
)
def test_the_lesson_runs_on_and_its_figures_work(number, old, new):
    for tags_, live in figures_in(find_lesson(number), edit=(old, new)):
        for end in () if "main-figure" in tags_ else (0, -1):
            move(live, **{name: ends(control)[end] for name, control in live.controls.items()})
            live.play()
            tick(live, 5, seconds=0.1)
            press(live, "Reset")
        healthy(live).close()


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_no_suggested_edit_is_left_out(path):
    talk = [cell.source for cell in prose_cells(read(path)) if "code" in tags(cell)]
    tried = [words for number, words, *_ in EDITS if number == path.name[:2]]
    assert all(words in "".join(talk) for words in tried)
    for text in talk:
        if re.search(r"\b([Cc]hang(e|ing)|[Aa]dd|Put) ", text):
            assert any(words in text for words in tried), text


def test_with_int_the_cell_left_of_the_map_is_wrongly_column_0():
    live = edited("05", "x // tile", "int(x / tile)")[2]
    live.set(x=-15)
    assert "in cell (0, 1)" in live.caption


def test_the_limit_holds_the_u_turn_at_35_degrees():
    live = edited("08", "leader, 6)", "leader, 6, max_bend=35)")[1]
    assert live.caption == "The sharpest bend is 35°."


@pytest.mark.slow
def test_with_nothing_solid_the_worm_crosses_the_rock_and_ends_every_trip():
    lesson = {}
    figures_in(find_lesson("10"), edit=("obstacles + walls", "[]"), namespace=lesson)
    places = [
        (3, 0.5),
        (3, 3.5),
        (5.5, 0.5),
        (7.5, 0.5),
        (9.5, 6.5),
        (11.5, 6.5),
        (0, 0),
        (13.9, 3),
    ]
    on_the_rock = False
    for there, back in itertools.permutations(places, 2):
        lesson["hatch"]()
        for target in Vec2(*there), Vec2(*back):
            for _ in range(1000):
                on_the_rock |= overlaps(lesson["worm"].joints[0], Circle(3, 2, 0.8))
                if not lesson["step"](target):
                    break
            assert (lesson["worm"].joints[0] - target).length < 0.4
    assert on_the_rock
