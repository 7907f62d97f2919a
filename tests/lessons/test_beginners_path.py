"""What lessons 00 to 08 offer a beginner: folded answers, plain code and skeletons."""

import ast
import re

import pytest
from bs4 import BeautifulSoup

from lesson_lib.exercises import check
from lesson_lib.exercises.notebook import code_cells, tags
from lesson_lib.language import languages
from lesson_tools.edition import find_lesson, lesson_files, read
from lesson_tools.export import prose

early = pytest.mark.parametrize("path", lesson_files()[:9], ids=lambda path: path.stem)
# The teacher's guide gives the same.
GAPS = {
    ("06", "steps-exercise", "count_steps"): [
        "steps[goal]",
        "(x, y - 1)",
        "steps[current] + 1",
        "neighbor",
    ],
    ("06", "a91d49fb", "find_path"): [
        "came_from[path[-1]]",
        "cost_so_far[current] + tilemap.cost(neighbor)",
        "current",
        "abs(neighbor[0] - goal[0]) + abs(neighbor[1] - goal[1])",
        "g + h",
    ],
    ("07", "c316d898", "follow"): [
        "new[i - 1]",
        "distance <= length",
        "length / distance * (x - ahead_x)",
        "ahead_y + length / distance * (y - ahead_y)",
    ],
}


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("number", range(9))
def test_each_question_beside_a_figure_holds_its_folded_answer(code, number):
    questions = []
    for cell in read(lesson_files(code)[number]).cells:
        if "beside" in tags(cell):
            page = BeautifulSoup(prose(cell.source), "html.parser")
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
    (text,) = [c.source for c in code_cells(read(find_lesson(number))) if c.id == cell_id]
    code = text.rpartition("\ncheck(")[0]
    gaps = GAPS[number, cell_id, exercise]

    def verdict(fillings):
        names, parts = {}, iter(fillings)
        exec("import heapq, math\n" + re.sub("____", lambda _: next(parts), code), names)
        return check(exercise, names[re.match(r"def (\w+)", code)[1]])

    assert verdict(gaps).state == "right"
    assert verdict(["____"] * len(gaps)).state == "waiting"
    for left in range(len(gaps)):
        result = verdict([*gaps[:left], "____", *gaps[left + 1 :]])
        assert result.state == "wrong"
        line = "".join(code.split("____")[: left + 1]).count("\n") + 2  # after the imports
        assert re.search(rf"Line {line} still has a gap", result.message)
