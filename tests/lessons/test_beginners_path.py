"""What lessons 00 to 08 offer a beginner: an opening, answers, skeletons and a first game."""

import ast
import itertools
import re

import pytest
from bs4 import BeautifulSoup

from lesson_lib.exercises import check
from lesson_lib.exercises.notebook import code_cells, prose_cells, tags
from lesson_lib.language import languages
from lesson_lib.live import Held
from lesson_tools.edition import find_lesson, lesson_files, read
from lesson_tools.export import prose
from tests.driver import figures_in, tick

early = pytest.mark.parametrize("path", lesson_files()[:9], ids=lambda path: path.stem)
# The teacher's guide gives the same.
GAPS = {
    ("06", "steps-skeleton", "count_steps"): [
        "steps[goal]",
        "(x, y - 1)",
        "steps[current] + 1",
        "neighbor",
    ],
    ("06", "path-skeleton", "find_path"): [
        "came_from[path[-1]]",
        "cost_so_far[current] + tilemap.cost(neighbor)",
        "current",
        "abs(neighbor[0] - goal[0]) + abs(neighbor[1] - goal[1])",
        "g + h",
    ],
    ("07", "follow-skeleton", "follow"): [
        "new[i - 1]",
        "distance <= length",
        "length / distance * (x - ahead_x)",
        "ahead_y + length / distance * (y - ahead_y)",
    ],
}


@early
def test_the_prediction_comes_first_and_the_main_figure_soon_after(path):
    cells = read(path).cells
    headings = re.findall(r"(?m)^## (.*)", "\n".join(cell.source for cell in cells))
    assert headings[0] == "Predict"
    main = next(i for i, cell in enumerate(cells) if "main-figure" in tags(cell))
    above = [cell for cell in cells[:main] if cell.get("outputs")]
    assert not above or "dragon.pet()" in above[0].source  # lesson 00 opens on the dragon


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("number", range(9))
def test_each_question_above_a_figure_holds_its_folded_answer(code, number):
    cells = read(lesson_files(code)[number]).cells
    questions = []
    for cell, after in itertools.pairwise(cells):
        if cell.cell_type == "markdown" and re.fullmatch(r"\w+\.\w+\(\)", after.source):
            page = BeautifulSoup(prose(cell.source), "html.parser")
            if cell.id != "448e60cc":  # the three steps of lesson 08's rule
                questions += page.select("ol > li")
            assert len(page("ol")) <= 1  # an answer does not restart the numbers
    assert len(questions) >= 2
    for question in questions:
        assert question.select_one("details > summary + p").text, question.text


@early
def test_code_to_read_keeps_to_what_a_beginner_knows(path):
    for cell in code_cells(read(path)):
        for node in ast.walk(ast.parse(cell.source)):
            assert not isinstance(node, ast.Lambda | ast.Starred | ast.NamedExpr), cell.source


@pytest.mark.parametrize(("number", "cell_id", "exercise"), GAPS)
def test_a_skeleton_names_its_gaps_until_all_are_filled(number, cell_id, exercise):
    (text,) = [c.source for c in prose_cells(read(find_lesson(number))) if c.id == cell_id]
    code = re.search(r"(?s)```python\n(.*?)```", text)[1]
    gaps = GAPS[number, cell_id, exercise]

    def verdict(fillings):
        names, parts = {}, iter(fillings)
        exec("import heapq, math\n" + re.sub("____", lambda _: next(parts), code), names)
        return check(exercise, names[re.match(r"def (\w+)", code)[1]])

    assert verdict(gaps).state == "right"
    assert verdict(["____"] * len(gaps)).mistake == "a gap not filled in"
    for left in range(len(gaps)):
        result = verdict([*gaps[:left], "____", *gaps[left + 1 :]])
        assert result.mistake == "a gap not filled in"
        line = code[: code.index(f"# {left + 1}")].count("\n") + 2  # after the imports
        assert re.search(rf"line {line}\b", result.message)


@pytest.fixture
def lesson_03():
    names = {}
    *_, (_, names["live"]) = figures_in(find_lesson("03"), namespace=names)
    return names


def test_the_first_game_catches_a_ball_only_with_the_students_function(lesson_03):
    live = lesson_03["live"]
    live.play()
    tick(live, 120)
    assert (live.caption, live.ending) == ("Balls caught: 1", "")

    lesson_03["my_circle_rect_overlap"] = lambda circle, rect: None  # as the stub does
    live.buttons["Reset"].click()
    live.play()
    tick(live, 130)
    assert (live.caption, live.ending) == ("Balls caught: 0", "Game over")


def test_a_player_who_follows_the_ball_keeps_catching_it(lesson_03):
    game = lesson_03["new_game"]()
    while game.score < 5:
        arrow = "ArrowLeft" if game.ball.x < game.basket.center.x else "ArrowRight"
        assert lesson_03["update"](game, Held([arrow]), 1 / 60) is None
