"""A student's notebook from an earlier release updates, and is marked, with nothing lost.

saved_on_a_site.json is the Chinese lesson 02 as commit 5a921a8 handed it out, less its outputs.
It has one answer, and the `edits` that the site then recorded. Its stubs' docstrings are English.
"""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from lesson_lib.exercises import my_answers
from lesson_lib.exercises.notebook import code_of, parse, tags
from lesson_lib.exercises.released import course_digests, digest
from lesson_lib.language import languages
from lesson_tools import cli
from lesson_tools.edition import load_edition, read
from lesson_tools.merge import merge
from tests.course.homework import answered
from tests.course.test_grade import grade

SAVED = Path(__file__).with_name("saved_on_a_site.json")
NAME = "02_circle_circle.ipynb"


def test_it_is_marked_the_same_before_and_after_an_update(tmp_path):
    for student in "before", "after":
        (tmp_path / "in" / student).mkdir(parents=True)
        shutil.copyfile(SAVED, tmp_path / "in" / student / NAME)
    assert cli.main(["update", str(tmp_path / "in/after")]) == 0

    old, new = read(SAVED), read(tmp_path / "in/after" / NAME)
    nbformat.validate(new)
    (answer,) = (cell for cell in old.cells if "# 我的" in cell.source)
    newest = load_edition("zh").lessons[NAME]
    expected = {cell.id: cell.source for cell in newest.cells} | {answer.id: answer.source}
    assert [(cell.id, cell.source) for cell in new.cells] == list(expected.items())
    assert new.metadata.edits == old.metadata.edits
    stub = next(code for code in code_of(new) if "def circle_inside" in code)
    assert not stub.isascii()

    rows = grade(tmp_path / "in")
    for student in "before", "after":
        assert (rows[student]["circles_overlap"], rows[student]["total"]) == ("1", "1")
        answers = my_answers(tmp_path / "in" / student)
        assert answers.state("circles_overlap") == "right"
        assert answers.state("circle_inside") == "waiting"


@pytest.mark.parametrize("code", languages())
def test_an_untouched_stub_is_known_in_each_language(code):
    lessons = [*load_edition(code).lessons.values(), read(SAVED)]
    stubs = [cell.source for each in lessons for cell in each.cells if "exercise" in tags(cell)]
    assert ["# 我的" in stub for stub in stubs if digest(stub) not in course_digests()] == [True]


def test_a_translated_docstring_is_no_clash_with_an_answer_but_a_correction_is():
    mine = answered("02")
    newest = parse(json.dumps(load_edition("zh").lessons[NAME]))
    assert merge(parse(mine), newest).clashes == []
    stub = next(cell for cell in newest["cells"] if "def circle_inside" in cell["source"])
    stub["source"] += "  # corrected"
    assert merge(parse(mine), newest).clashes == [stub["source"]]
