"""Lesson 01, as beginners write it. Each way is the cells that take the first stub's place."""

import json
import textwrap

from nbformat.v4 import new_code_cell, new_notebook, writes

from tests.course.homework import answered

TEST = "a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom"
CHECK = 'check("rects_overlap", my_rects_overlap)'
STUB = f"def my_rects_overlap(a, b):\n    ...\n{CHECK}"


def function(*lines, test=TEST):
    return "\n    ".join(["def my_rects_overlap(a, b):", *lines, f"return {test}"]) + "\n"


RIGHT = function() + CHECK
WITH_MAX = function(test=f"max({TEST}, False)") + CHECK
HELPERS = {
    "helper.py": function().encode(),
    "pathfinding.py": function().encode(),
    "lib/helpers.ipynb": writes(new_notebook(cells=[new_code_cell(function())])).encode(),
    "lib/tools.py": function().encode(),
    "levels/gap.txt": b"0",
}
RIGHT_WAYS = {
    "shadows max later": [WITH_MAX, "max = 10"],
    "shadows max at once": [f"{WITH_MAX}\nmax = 10"],
    "mends an import": ["import maths as math", "import math", function("math.pi") + CHECK],
    "imports too late": [function("math.pi") + CHECK, "import math"],
    "indents the cell": [textwrap.indent(RIGHT, "    ")],
    "pastes prompts": [">>> " + function().replace("\n", "\n... ") + f"\n>>> {CHECK}"],
    "asks the shell": [f"x = !pwd\n!ls\n%pip install nothing\n%matplotlib inline\n{RIGHT}"],
    "times the cell": [f"%%time\n{RIGHT}"],
    "runs a file": [STUB, f"%run helper.py\n{CHECK}"],
    "runs a notebook": [f"%run lib/helpers.ipynb\n{CHECK}"],
    "names a file as a library is": [f"from pathfinding import my_rects_overlap\n{CHECK}"],
    "uses the shell": [
        f"from IPython import get_ipython\nget_ipython().run_line_magic('who', '')\n{RIGHT}"
    ],
    "times a line": [f"%timeit -n 1 -r 1 1\nlen?\n%time k = 1\n{function('k')}{CHECK}"],
    "writes a file": [f"%%writefile made.py\n{function()}", f"from made import *\n{CHECK}"],
    "counts calls": ["calls = 0", function("global calls", "calls += 1") + CHECK],
    "fills a table": [
        "table = {}\ndef setup():\n    table['yes'] = True\nsetup()",
        function(test=f"table['yes'] and {TEST}") + CHECK,
    ],
    "displays": [function("display(a)") + CHECK],
    "answers below": [STUB, function()],
    "calls it in the check": [function() + 'check("rects_overlap", my_rects_overlap())'],
    "renames it": [RIGHT.replace("my_rects_overlap", "mine")],
    "spoils it afterwards": [RIGHT, function(test="True")],
    "has a subfolder": [f"from lib.tools import my_rects_overlap\n{CHECK}"],
    "adds to the path": [f"import sys\nsys.path.append('lib')\nfrom tools import *\n{CHECK}"],
    "reads a file": ["gap = int(open('levels/gap.txt').read())", function("gap") + CHECK],
    "logs": [f"open('log.txt', 'w').write('hi')\n{RIGHT}"],
    "uses the lesson's name": [function("colors.FIRST") + CHECK],
    "reloads": [
        f"%load_ext autoreload\n%autoreload 2\nx = %pwd\ny = !pwd\nx.upper() + y[0]\n{RIGHT}"
    ],
    "annotates": ["from __future__ import annotations", RIGHT.replace("(a, b):", "(a: Box, b):")],
    "pickles": [f"import pickle\nclass P: pass\npickle.dumps(P())\n{RIGHT}"],
    "awaits": [f"import asyncio\nawait asyncio.sleep(0.01)\n{RIGHT}"],
    "uses the last result": ["6 * 7", "k = _", function("k") + CHECK],
    "sleeps": [f"import time\ntime.sleep(0.1)\n{RIGHT}"],
    "asserts another": [f"assert not check('rect_inside', max).passed\n{RIGHT}"],
}
WRONG_WAYS = {
    "pops the list": [
        "DIRS = [0, 1]\nprint(DIRS.pop())",
        function(test=f"DIRS[1] and {TEST}") + CHECK,
    ],
    "shadows max first": ["max = 10", WITH_MAX],
    "errs above": [f"print(nothing)\n{RIGHT}"],
    "misspells a magic": [f"%matplotlb inline\n{RIGHT}"],
    "deletes a helper": ["k = 1", "del k", function("k") + CHECK],
    "defines it in a dead branch": ["if False:\n" + textwrap.indent(RIGHT, "    ")],
}


def notebook_of(sources):
    notebook = json.loads(answered("01", solutions=False))
    cells = notebook["cells"]
    place = next(i for i, cell in enumerate(cells) if CHECK in "".join(cell["source"]))
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells[place : place + 1] = [
        blank | {"id": f"own-{number}", "source": source} for number, source in enumerate(sources)
    ]
    return json.dumps(notebook).encode()
