"""What a lesson shows after an exercise can be read by a beginner, as it stands."""

import ast
import builtins
import re

import pytest
from bs4 import BeautifulSoup

import lesson_lib
from lesson_lib._listing import without_types
from lesson_lib.exercises import show_answer
from lesson_lib.exercises.notebook import code_cells, tags
from lesson_lib.exercises.solutions import every_exercise, solution_source
from lesson_tools.edition import lesson_files, read


def listings(cell):
    pages = (BeautifulSoup(output.data["text/html"], "html.parser") for output in cell.outputs)
    return [page.pre.get_text() for page in pages]


def undefined(code):
    nodes = list(ast.walk(ast.parse(code)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    known = {node.id for node in names if isinstance(node.ctx, ast.Store)} | set(dir(builtins))
    known |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    known |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.alias)}
    return {node.id for node in names} - known


LISTED = [path for path in lesson_files() if path.name[:2] not in ("00", "15")]


@pytest.mark.parametrize("path", LISTED, ids=lambda path: path.stem)
def test_a_listing_is_short_and_defines_what_it_uses(path):
    for cell in (cell for cell in code_cells(read(path)) if "source" in tags(cell)):
        for code in listings(cell):
            assert len(code.splitlines()) <= 25
            assert undefined(code) == set()
            assert "max_bend" not in code or path.name >= "08"


@pytest.mark.parametrize("name", [each.name for each in every_exercise()])
def test_a_worked_answer_is_short_and_uses_nothing_private(name):
    code = solution_source(name)
    assert len(code.splitlines()) <= 25
    assert undefined(code) == set()
    assert re.findall(r"\b_\w+|\bnp\b", code) == []
    for names in re.findall(r"from lesson_lib import (.*)", code):
        assert set(names.split(", ")) <= set(lesson_lib.__all__) - {name}


def test_answers_of_two_lessons_both_show(monkeypatch):
    pages = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: pages.append(data))
    show_answer("follow", "steer")
    assert " follow(" in pages[0]["text/html"] and " steer(" in pages[0]["text/html"]


def test_an_unknown_answer_names_the_nearest():
    with pytest.raises(ValueError, match="nearest names are: follow"):
        show_answer("folow")


def test_types_go_and_comments_and_fields_stay():
    typed = (
        "class A:\n    size: int = 1\n\n"
        "    def f(\n        self, a: int = 2, *, b: str\n    ) -> list[int]:\n"
        "        # why\n        seen: list[int] = []  # so far\n        return seen\n"
    )
    assert without_types(typed) == (
        "class A:\n    size: int = 1\n\n    def f(self, a=2, *, b):\n"
        "        # why\n        seen = []  # so far\n        return seen\n"
    )
