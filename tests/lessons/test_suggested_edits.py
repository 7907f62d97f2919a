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
    ("00", "Change each 4 to 12", "4 * 4 + 3 * 3", ["12 * 12 + 5 * 5"]),
    ("00", "change `NEAR_ENOUGH = 1`", "NEAR_ENOUGH = 1", ["NEAR_ENOUGH = 0.3"]),
    ("01", "Change `SHOW_BOXES = False`", "SHOW_BOXES = False", ["SHOW_BOXES = True"]),
    ("02", "Change `BLAST_SIZE = 2.5`", "BLAST_SIZE = 2.5", ["BLAST_SIZE = 5"]),
    ("03", "Change `Rect(x, 14.5, 6, 2)`", "Rect(x, 14.5", ["Rect(max(0, min(x, 26)), 14.5"]),
    ("04", "Change `SWING_SPEED = 450`", "SWING_SPEED = 450", ["SWING_SPEED = 4500"]),
    ("01", "Change a number in it", "= 8, 13", ["= 1, 19", "= 13, 8", "= 8.5, 30"]),
    ("05", "Change `HERO_SIZE = 0.7`", "HERO_SIZE = 0.7", ["HERO_SIZE = 1.2"]),
    ("06", "Change `in [game.spade]`", "in [game.spade]", ["in LAND"]),
    ("06", "Change `FOX_SPEED = 3`", "FOX_SPEED = 3", ["FOX_SPEED = 5"]),
    ("07", "Change `LINK = 0.3`", "LINK = 0.3", ["LINK = 1.5"]),
    ("08", "Change `MAX_BEND = 30`", "MAX_BEND = 30", ["MAX_BEND = 180", "MAX_BEND = 8"]),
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
    ("09", "Change the 4 to a 1", "_ in range(4)", ["_ in range(1)"]),
    ("09", "Change `normal, depth", "depth = hit", ["depth = hit[0], hit[1] / 20"]),
    ("10", "Change `to_pot.heading, 1.25`", "to_pot.heading, 1.25", ["to_pot.heading, 5"]),
    ("10", "Change something", '"pink"', ['"gold"']),
    ("10", "link length of 0.3", "leader, 0.3)", ["leader, 0.1)", "leader, 1)"]),
    ("10", "turn of 10°", "max_turn=10", ["max_turn=1", "max_turn=90"]),
    ("10", "change `OBSTACLES + walls`", "OBSTACLES + walls", ["[]"]),
    ("10", "Change `LEVEL`", LEVEL, ["##############\n" * 4, ""]),
    (
        "10",
        "and `OBSTACLES`",
        "Circle(3, 2, 0.8), ",
        ["", "Rect(11, 1, 2, 1), Circle(4.5, 3.5, 1), "],
    ),
    (
        "10",
        'Change `"steer": unwrapped`',
        '"steer": unwrapped',
        ['"circles_contact": no_contact'],
    ),
    ("15", "Change `4 * seconds`", "4 * seconds", ["(4 + game.score / 2) * seconds"]),
    ("15", "Change `280`", "280", ["120"]),
    ("15", "Change `* 3`", "]] * 3", ["]] * 30"]),
    ("11", "Change `Vec2(1.2, 0)`", "Vec2(1.2, 0)", ["Vec2(2.5, 0)", "Vec2(1, -1), Vec2(1, 1)"]),
    ("12", "Change `bullet, game.motion`", "bullet, game.motion", ["bullet, Vec2(0, 0)"]),
    ("13", "change `COUNT = 200`", "COUNT = 200", ["COUNT = 600"]),
    ("12", "Add a `Circle`", "[Circle(11, 7.5, 2)", ["[Rect(6, 1, 1, 3), Circle(3, 5, 1)"]),
    ("14", "Change `[2.4, 2.2, 1.6]`", "[2.4, 2.2, 1.6]", ["[0.7] * 10"]),
    ("14", "Change the lengths", "[30, 25, 20, 15]", ["[10, 10]", "[70]", "[9] * 12"]),
    ("14", "a curve of your own", "15 + 8 * math.cos(5 * angle)", ["degrees / 4"]),
    ("16", "Change `gravity = 20`", "gravity = 20", ["gravity = 30"]),
    ("16", "Change `Rect(x, y, 0.75, 1)`", "x, y, 0.75, 1", ["x, y - 1, 1.5, 2"]),
    ("17", "Change `spread = 35`", "spread = 35", ["spread = 180"]),
    ("17", "Change `wall is None`", "wall is None", ["True"]),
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
    live = edited("05", "x // tile", "int(x / tile)")[-1]
    live.set(x=-15)
    assert "in cell (0, 1)" in live.caption


def test_the_limit_holds_the_u_turn_at_35_degrees():
    live = edited("08", "leader, 6)", "leader, 6, max_bend=35)")[3]
    assert live.caption == "The sharpest bend is 35°."


@pytest.mark.slow
def test_with_nothing_solid_the_worm_crosses_the_rock_and_ends_every_trip():
    lesson = {}
    figures_in(find_lesson("10"), edit=("OBSTACLES + walls", "[]"), namespace=lesson)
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
        worm = lesson["hatch"]()
        for target in Vec2(*there), Vec2(*back):
            worm.target = target
            for _ in range(1000):
                on_the_rock |= overlaps(worm.joints[0], Circle(3, 2, 0.8))
                lesson["step"](worm)
                if (worm.joints[0] - target).length < 0.4:
                    break
            assert (worm.joints[0] - target).length < 0.4
    assert on_the_rock
