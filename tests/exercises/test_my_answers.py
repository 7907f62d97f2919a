"""`my_answers` runs the saved notebooks, and leaves no trace of that."""

import math
import os
import random
import sys
from types import SimpleNamespace

import matplotlib.pyplot as plt
import nbformat
import pytest
from IPython.core.events import EventManager, available_events

from lesson_lib import Circle, Rect
from lesson_lib.exercises import my_answers
from lesson_lib.exercises.notebook import code_of
from lesson_lib.exercises.solutions import every_exercise, exercises_of
from lesson_lib.language import tr
from lesson_tools.edition import NOTEBOOKS, find_lesson, read
from tests.course.beginners import HELPERS, RIGHT_WAYS, WRONG_WAYS, notebook_of
from tests.course.homework import lay_out, snapshot
from tests.promise.test_released import RELEASED

RIGHT = """def my_circles_overlap(a, b):
    return math.dist(a.center, b.center) < a.radius + b.radius
check("circles_overlap", my_circles_overlap)"""
INSIDE = """def rect_inside(a, b):
    return b.left <= a.left and a.right <= b.right and b.top <= a.top and a.bottom <= b.bottom
check("rect_inside", rect_inside)"""


def save(path, *sources):
    cells = list(map(nbformat.v4.new_code_cell, sources))
    path.write_text(nbformat.writes(nbformat.v4.new_notebook(cells=cells)), "utf-8")


@pytest.fixture
def answers_in(tmp_path):
    def read(*sources):
        save(tmp_path / "mine.ipynb", "from lesson_lib.exercises import check", *sources)
        return my_answers(tmp_path)

    return read


@pytest.mark.parametrize("folder", [NOTEBOOKS, NOTEBOOKS / "zh"])
def test_untouched_lessons_hold_no_answer(folder):
    assert my_answers(folder) == {}


@pytest.mark.slow
def test_every_released_worked_answer_is_found_and_nothing_is_drawn_or_changed(capsys, monkeypatch):
    monkeypatch.setattr("lesson_lib.live.LiveFigure.__init__", None)
    before = {path: path.read_bytes() for path in RELEASED.iterdir()}
    names = {exercise.name for exercise in every_exercise()}
    later = "jumping", "lines_of_sight", "skin", "legs"
    names -= {each.name for new in later for each in exercises_of(new)}
    assert names - set(my_answers(RELEASED)) == {"distance_between", "count_steps"}
    assert {path: path.read_bytes() for path in RELEASED.iterdir()} == before
    assert capsys.readouterr() == ("", "")


def test_only_what_is_asked_for_is_checked(worked):
    mine = my_answers(worked)
    assert mine["rects_overlap"](Rect(0, 0, 2, 2), Rect(1, 1, 2, 2)) is True
    assert (mine | {"steer": abs})["steer"] is abs
    assert mine.get("no such exercise") is None
    assert list(mine._attempts) == ["rects_overlap"]


@pytest.mark.parametrize(
    "cells",
    [
        ["import math", RIGHT],
        ["%matplotlib inline\n!pip list\nimport math\nmath.dist?", "%%time\n" + RIGHT],
        [RIGHT, "import math"],  # run out of order
        ["from math import *", RIGHT.replace("math.", "")],
        ["import math", RIGHT, "math = None\ndef my_circles_overlap(a, b): return 1"],
        ["import math", RIGHT.replace("check(", "# check(")],
        [
            "import math",
            RIGHT.replace('check("circles_overlap", ', 'r = check("circles_overlap", function='),
        ],
        ["import math", RIGHT, 'check("circles_overlap", lambda a, b: True)'],
        ["import math\na = 1 / 0", "b = input()", "exit()", RIGHT],
        [
            "from numpy.linalg import norm\nP = []\nfor n in 1, 1:\n    P.append(n)",
            "n = 2\nPOWER = sum(P) * n / 2",
            "n = 7\nclass math:\n    dist = staticmethod(lambda p, q: norm(p - q, POWER))",
            RIGHT,
        ],
    ],
)
def test_helpers_and_imports_come_along_however_the_notebook_is_arranged(answers_in, cells):
    mine = answers_in(*cells)
    assert list(mine) == ["circles_overlap"]
    assert mine["circles_overlap"](Circle(0, 0, 1), Circle(1, 0, 1))


@pytest.mark.parametrize(
    "broken",
    [
        RIGHT.replace("):", ")"),
        RIGHT.replace("    return", "    break\n    return"),
        RIGHT.replace("    return", "    nonlocal q\n    return"),
        RIGHT.replace("    return", "    while True: pass\n    return"),
        RIGHT.replace("    return", "    raise SystemExit\n    return"),
        "def spin():\n    while True: pass\nmath = spin()\n" + RIGHT,
        "import no_such_module as math\n" + RIGHT,
        "\0" + RIGHT,
    ],
)
def test_a_fault_costs_only_its_own_exercise(answers_in, broken, monkeypatch):
    monkeypatch.setattr("lesson_lib.exercises.calling.SECONDS_A_CALL", 0.5)
    monkeypatch.setattr("lesson_lib.exercises.run.SECONDS_A_CELL", 0.5)
    mine = answers_in("import math", broken, INSIDE)
    assert list(mine) == ["rect_inside"]
    assert mine.state("circles_overlap") == "wrong"


def test_a_damaged_file_is_named_and_a_missing_folder_refused(tmp_path, capsys):
    save(tmp_path / "whole (1).ipynb", INSIDE)
    (tmp_path / "cut.ipynb").write_text('{"cells": [', "utf-8")
    assert list(my_answers(tmp_path)) == ["rect_inside"]
    assert "cut.ipynb is damaged" in capsys.readouterr().out
    with pytest.raises(FileNotFoundError, match="no such folder"):
        my_answers(tmp_path / "nowhere")


def test_where_saved_files_are_out_of_reach_it_says_so(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert my_answers(tmp_path).get("steer") is None
    assert "cannot reach saved files" in capsys.readouterr().out


@pytest.mark.parametrize("way", RIGHT_WAYS)
def test_it_agrees_with_the_marks_and_its_function_still_works(way, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "pathfinding", raising=False)  # a peer of the benchmarks
    lay_out(tmp_path, HELPERS | {"mine.ipynb": notebook_of(RIGHT_WAYS[way])})
    before = snapshot(tmp_path)
    function = my_answers(tmp_path)["rects_overlap"]
    assert function(Rect(0, 0, 2, 2), Rect(1, 1, 2, 2)) and snapshot(tmp_path) == before


@pytest.mark.parametrize("way", WRONG_WAYS)
def test_what_fails_in_the_notebook_is_not_an_answer(way, tmp_path):
    lay_out(tmp_path, {"mine.ipynb": notebook_of(WRONG_WAYS[way])})
    assert "rects_overlap" not in my_answers(tmp_path)


MEDDLING = """import math, os, random, sys
import matplotlib.pyplot as plt
from lesson_lib.language import set_language
set_language("zh")
plt.plot([1, 2])
plt.close("all")
plt.figure()
plt.rcParams["font.size"] = 99
random.seed(1)
math.pi = 3
sys.path.append("lib")
open("notes.txt", "a").write(" and more")
assert open("notes.txt").read() == "mine and more"
plt.savefig("picture.png")
import helper
os.chdir("..")
print("hello")
"""


def test_the_callers_python_and_the_students_folder_are_left_alone(tmp_path, capsys):
    cells = [MEDDLING + INSIDE.replace("check(", "# check(")]
    harm = ["os.remove('notes.txt')", "os.mkdir('new')", "__import__('shutil').rmtree('lib')"]
    save(tmp_path / "mine.ipynb", *(f"import os\n{line}" for line in harm), *cells)
    lay_out(tmp_path, HELPERS | {"notes.txt": b"mine"})
    figure = plt.figure()

    def state():
        python = math.pi, random.getstate(), [*sys.path], os.getcwd(), tr("Correct!"), open
        pictures = plt.get_fignums(), [*figure.axes], plt.rcParams["font.size"]
        return python, pictures, sorted(tmp_path.rglob("*")), snapshot(tmp_path)

    before = state()
    assert "rect_inside" in my_answers(tmp_path)
    assert state() == before and "helper" not in sys.modules
    assert capsys.readouterr() == ("", "")
    plt.close(figure)


def test_a_prompt_and_a_change_of_folder_cost_no_answer(tmp_path):
    cells = ["cd lib", "age = int(input(prompt='Age? '))\nfrom tools import *"]
    lay_out(tmp_path, HELPERS | {"mine.ipynb": notebook_of(cells)})
    assert "rects_overlap" in my_answers(tmp_path)


def test_an_answer_may_use_my_answers_itself(tmp_path):
    save(tmp_path / "a.ipynb", "import math", RIGHT.replace("check(", "# check("))
    uses = "mine = my_answers()\nmine.get('rect_inside')\nmine['circles_overlap']\n"
    save(tmp_path / "b.ipynb", "from lesson_lib.exercises import *", uses + INSIDE)
    assert "rect_inside" in my_answers(tmp_path)


def test_a_missing_answer_says_which_exercise_to_pass(tmp_path):
    for mine in my_answers(tmp_path), my_answers(tmp_path) | {"steer": abs}:
        with pytest.raises(KeyError, match=r"'bounce' yet\. Pass it in lesson 09, save"):
            mine["bounce"]
        with pytest.raises(KeyError, match="nearest names are: bounce"):
            mine["bonce"]
    for exercise in every_exercise():
        with pytest.raises(KeyError, match=r"in lesson \d\d,"):
            my_answers(tmp_path)[exercise.name]


def test_each_cell_sees_the_newest_answers_and_checks_only_what_changed(tmp_path, monkeypatch):
    shell = SimpleNamespace(events=EventManager(None, available_events))
    monkeypatch.setattr("lesson_lib.exercises.answers.get_ipython", lambda: shell)
    imports = "import math\nfrom lesson_lib.exercises import check"
    save(tmp_path / "a.ipynb", imports, INSIDE)
    mine = my_answers(tmp_path)
    inside = mine["rect_inside"]

    def has_it_in_the_next_cell():
        shell.events.trigger("pre_run_cell", None)
        return "circles_overlap" in mine

    assert not has_it_in_the_next_cell()
    save(tmp_path / "b.ipynb", imports, RIGHT)
    assert has_it_in_the_next_cell() and mine["rect_inside"] is inside
    (tmp_path / "b.ipynb").unlink()
    assert not has_it_in_the_next_cell()
    save(tmp_path / "b.ipynb", imports, "import helper as math", RIGHT)
    (tmp_path / "helper.py").write_text("dist = max", "utf-8")
    assert not has_it_in_the_next_cell()
    (tmp_path / "helper.py").write_text("from math import dist", "utf-8")
    os.utime(tmp_path / "helper.py", (0, 0))  # some disks keep only whole seconds
    assert has_it_in_the_next_cell()


@pytest.mark.parametrize("code", ["def bounce(game):\n    game.up = 1", "def bounce(:"])
@pytest.mark.parametrize(("lesson", "state"), [("15", "waiting"), ("09", "wrong")])
def test_a_function_of_the_same_name_is_a_try_only_in_its_lesson(lesson, state, code, tmp_path):
    cells = code_of(read(find_lesson(lesson)))
    save(tmp_path / "copy.ipynb", *(cell for cell in cells if "bounce" not in cell), code)
    assert my_answers(tmp_path).state("bounce") == state
