"""For generated notebooks, the mark is the verdict of a real kernel."""

import json
import os
import random

import nbformat
import pytest
from nbclient import NotebookClient

from lesson_lib.exercises import my_answers
from lesson_lib.exercises.notebook import VERDICT
from tests.course.beginners import CHECK, HELPERS, RIGHT_WAYS, WRONG_WAYS, function, notebook_of
from tests.course.homework import lay_out
from tests.course.test_grade import ONE, grade

SEEDS = 40 if os.environ.get("ENDURANCE") else 16
WAYS = [*RIGHT_WAYS.values(), *WRONG_WAYS.values()]
UPSETS = [
    "max = 10",
    "del max",
    "calls = None",
    "table = {}",
    "math = 3",
    "del my_rects_overlap",
    "check = print",
    "1 / 0",
    "%reset -f",
    "def broken(:",
    function(test="a.left < b.right"),
    function(test="a.left < b.right") + CHECK,
]
# The rule's last clause, and a clean start for the next notebook.
AFTERWARDS = [
    f"from lesson_lib.exercises import check\n{CHECK}",
    "import sys\nfor name in 'helper', 'pathfinding', 'made', 'tools', 'lib', 'lib.tools':\n"
    "    sys.modules.pop(name, None)\nsys.path = [each for each in sys.path if each != 'lib']",
    "%reset -f",
]


def generated(seed):
    dice = random.Random(seed)
    cells = [cell.replace("%pip install nothing\n", "") for cell in dice.choice(WAYS)]
    for upset in dice.sample(UPSETS, dice.randint(1, 3)):
        place = dice.randrange(len(cells) + 1)
        if place < len(cells) and dice.random() < 0.5:
            cells[place] = f"{upset}\n{cells[place]}"
        else:
            cells.insert(place, upset)
    return notebook_of(cells)


def kernels_verdicts(notebooks, folder):
    """One kernel runs every cell of them all, but for the main figure, which only draws."""
    runs = []
    for content in notebooks:
        cells = nbformat.reads(content.decode(), 4).cells
        code = [c.source for c in cells if c.cell_type == "code" and "shadows()" not in c.source]
        runs.append([*map(nbformat.v4.new_code_cell, [*code, "!rm -f made.py", *AFTERWARDS])])
    whole = nbformat.v4.new_notebook(cells=[cell for run in runs for cell in run])
    NotebookClient(whole, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    cells = iter(whole.cells)
    passed = {"exercise": "rects_overlap", "state": "right"}
    outputs = [[output for _ in run for output in next(cells).outputs] for run in runs]
    return [any(each.get("metadata", {}).get(VERDICT) == passed for each in run) for run in outputs]


@pytest.mark.slow
def test_the_mark_and_my_answers_agree_with_a_real_kernel(tmp_path):
    notebooks = {f"{seed:02}": generated(seed) for seed in range(SEEDS)}
    for seed, content in notebooks.items():
        lay_out(tmp_path / "in" / seed, HELPERS | {ONE: content})
        if b"helpers.ipynb" not in content:  # or the answer in it would count
            (tmp_path / "in" / seed / "lib/helpers.ipynb").unlink()
    truth = kernels_verdicts(notebooks.values(), str(lay_out(tmp_path / "kernel", HELPERS)))
    assert 1 / 4 <= sum(truth) / SEEDS <= 3 / 4
    rows = grade(tmp_path / "in")
    for (seed, content), passed in zip(notebooks.items(), truth, strict=True):
        cells = [cell["source"] for cell in json.loads(content)["cells"] if "own-" in cell["id"]]
        assert (rows[seed]["rects_overlap"] == "1") == passed, cells
        assert ("rects_overlap" in my_answers(tmp_path / "in" / seed)) == passed, cells
