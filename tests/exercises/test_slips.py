"""A common slip in Python gets one plain sentence, and right code gets none."""

import ast
import re
from types import SimpleNamespace

import pytest

from lesson_lib import _slips
from lesson_lib.exercises import check
from lesson_lib.exercises.notebook import code_cells
from lesson_lib.exercises.shell import Shell, without_writing
from lesson_lib.exercises.solutions import solution_source
from lesson_lib.live import play
from lesson_tools.edition import LIBRARY, read
from tests.driver import LESSONS
from tests.exercises import outside

SET_UP = "import math, heapq\nimport numpy as np\nfrom lesson_lib import Rect, Vec2\n"


@pytest.fixture
def cell(monkeypatch):
    """Runs a cell, and gives the sentences under it. `cell.names` are the notebook's."""
    with without_writing():
        shell, shown = Shell(), []
        shell.display_pub.publish = lambda data: shown.append(data["text/plain"])
        monkeypatch.setattr(_slips, "_shell", shell)

        def run(source):
            shown.clear()
            _slips._after_cell(shell.run_cell(source))
            return "\n".join(shown)

        run(SET_UP + "box, path, way = Rect(0, 0, 1, 1), [1, 2], Vec2(1, 2)")
        run.names = shell.user_ns
        yield run


SLIPS = [
    ("(1, 2).x", "x, y = pair"),
    ("cos = 0.5\ncos(30)", "To multiply, write *"),
    ("math.sqrt(-1)", "a square root gets a negative number"),
    ("a = 3\nmath.sqrt(a^2 + 4^2)", "^ does not make a power"),
    ("{[1, 2]: 3}", "use round brackets"),
    ("[1] + reversed([2])", "list(…) for many"),
    ("def f(p): return [0] + p + p.reverse()\nf([1])", "reverse gives back None"),
    ("import types\ntypes.SimpleNamespace(score=0).lives -= 1", "SimpleNamespace(…, lives=0)"),
    ("math.asin(2)", "asin or acos"),
    ("def f(joints): return base\nf(np.ones(2))", "check its spelling"),
    ("sqrt(4)", "from math import sqrt"),
    ("2 * pi", "from math import pi"),
    ("random.randint(1, 6)", "with: import random"),
    ("deque([1])", "from collections import deque"),
    ("Circle(1, 1, 1)", "from lesson_lib import Circle"),
    ("length = 1\nlenght", "Did you mean length?"),
    ("true", "Did you mean True?"),
    ("pirnt(1)", "Did you mean print?"),
    ("def f(rect): return left\nf(box)", "Did you mean rect.left?"),
    ("box.centre", "Did you mean .center?"),
    ("math.sqr(2)", "Did you mean .sqrt?"),
    ("dist + 1", "check its spelling"),
    ("queue.append(1)", "check its spelling"),
    ("1 + time", "check its spelling"),
    ("def f():\n    n += 1\nf()", "n has no value yet"),
    ("x = 1\ny = ____", "Line 2 still has a gap"),
    ("def f(a)：\n    pass", "： on line 1: type :"),
    ("if 2 > 1：\n    pass", "： on line 1: type :"),
    ("x = 1\nmax(x，2)", "， on line 2: type ,"),
    ("print（1）", "type ("),
    ("print(“hi”)", 'type "'),
    ('print("你好，世界”)', '” on line 1: type "'),
    ("box。x", "type ."),
    ("path【0】", "type ["),
    ("x = １", "type 1"),
    ("if path:\n\u3000\u3000pass", "Line 2 has a wide"),
    ("x = 1\nx² + 1", "type **2"),
    ("3 − 1", "type -"),
    ("if path\n    pass", "Line 1 needs a colon"),
    ("x = 1\nif x = 1: pass", "line 2, write =="),
    ("def f():\nreturn 1", "start of line 2"),
    ("def f():\n    x = 1\nreturn x", "start of line 3"),
    ('print("你好，世界"', "cannot read line 1"),
    ("1.5 ^ 2", "does not make a power"),
    ("box.x += 1", "box = box.moved(dx, dy)"),
    ("way.y = 0", "way = Vec2("),
    ("def f(p):\n    return p.reverse()", "line 2, reverse gives back None"),
    ("def f(p):\n    p = p.sort(key=abs)", "sort gives back None"),
    ("def f(p):\n    for x in p.reverse(): print(x)", "reverse gives back None"),
    ("def f(game):\n    game.shots = game.shots.append(1)", "append gives back None"),
    ("path = path.append(3)\nlen(path)", "append gives back None"),
    ("def f(game):\n    game.hero.moved(1, 0)", "Line 2 throws away the result of moved"),
    ("def f(v):\n    if v:\n        v.rotated(90)\n    return v", "result of rotated"),
    ("sorted(path)\npath", "result of sorted"),
    ("def f(p):\n    for x in p:\n        n = x\n        return n", "return on line 4"),
    ("def f(p):\n  for x in p:\n    if x: return 1\n    else: return 0", "return on line 4"),
    ("def f(p):\n  while p:\n    for x in p:\n      if x: continue\n    return 0", "on line 5"),
    ("def f(p):\n  for x in sorted(p):\n    if x: return 1\n    return 0", "return on line 4"),
    ("math.sin(90)", "math.sin(math.radians(90))"),
    ("def f(r):\n    a, b = 1, -r.degrees\n    return math.cos(b)", "line 3, cos needs radians"),
    ("def f(a, b):\n    return np.cos((a - b).heading)", "cos needs radians"),
    ("def f(y):\n    t = math.degrees(math.atan2(y, 1))\n    return math.sin(t)", "needs radians"),
    ("def f(g, s):\n    g.angle += 120 * s\ndef d(g):\n    return math.cos(g.angle)", "radians"),
]


def test_each_slip_gets_its_sentence_under_a_cell(cell):
    said = [(source, words, cell(source)) for source, words in SLIPS]
    missed = [(source, got) for source, words, got in said if words not in got or "\n" in got]
    assert not missed, str(missed)


RIGHT = [
    "box.moved(1, 0)",
    "def f(a, b): return (a ^ b) + (a ^ 1) + (a ^ 255)",
    "def f(p): return np.append(np.sort(p), np.add(1, 2))",
    "def f(p, seen): return [x for x in p if not (x in seen or seen.add(x))]",
    "def f(game):\n    if game.over: return game.log.append(1)",
    "class Ship:\n    def moved(self): pass\n    def add(self, n): return n",
    "def f(ship):\n    ship.moved()\n    return ship.add(1)",
    "def f(p):\n    for x in p:\n        return x",
    "def f(p):\n    for x in p:\n        if x: continue\n        return x",
    "def f(p):\n    for x in p:\n        if x: return x",
    "def f(p):\n    for x in filter(abs, p):\n        return abs(x)",
    "def f(p):\n    for x in p:\n        raise ValueError(x)",
    "def f(degrees):\n    degrees = math.radians(degrees)\n    return math.cos(degrees)",
    "def f(r):\n    a = r.degrees\n    a *= K\n    return math.cos(a)",
    "def f(r):\n    a = r.degrees\n    a = a * K\n    return math.cos(a)",
    "def f(r): return math.cos(r.degrees * math.pi / 180)",
    "def f(heading, angle): return math.cos(heading) + math.sin(angle + math.pi)",
    "def f(r): a = r.degrees\ndef g(a): return math.cos(a)",
    "def f(g):\n    g.time = 60\n    return math.sin(g.time)",
    "def f(g, s):\n    g.angle += 3 * s\n    return math.sin(g.angle)",
    "def f(y):\n    angle = math.atan2(y, 100)\n    return math.sin(angle)",
    "print('你好：世界')  # 注释，",
]


def test_right_code_gets_none(cell):
    assert [(source, said) for source in RIGHT if (said := cell(source))] == []


def test_no_lesson_solution_or_right_answer_is_accused():
    outside.load()
    sources = [cell.source for path in LESSONS for cell in code_cells(read(path))]
    sources += [path.read_text("utf-8") for path in LIBRARY.glob("_lessons/*/solutions.py")]
    trees = map(ast.parse, sources)
    assert [slip for tree in trees for slip in _slips._slips(tree, tree, {})] == []
    assert [f.__name__ for _, f in outside.RIGHT if _slips.slip_in(f)] == []


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("distance_between", "math.sqrt", "sqrt", "from math import sqrt"),
        ("circles_overlap", "a.radius + b.radius", "radius * 2", "a.radius / b.radius"),
        ("find_path", "list(reversed(path))", "path.reverse()", "reverse gives back None"),
        ("count_steps", "    return None", "        return None", "in its first round"),
        ("move_down", "moved = box.moved(0, dy)", "moved = box; box.moved(0, dy)", "throws away"),
        ("point_in_rotated_rect", "x, y = point.", "x, y = point; point.", "throws away"),
        ("too_tight", "Vec2(radius, 0)", "Vec2(radius * math.cos(heading), 0)", "needs radians"),
        ("polygons_overlap", "    return min(spots)", "    min(spots)", "shadow gave None"),
        ("polygons_overlap", "min(spots), max(spots)", "spots.sort()", "sort gives back None"),
    ],
)
def test_the_checker_says_it_too(cell, name, old, new, words):
    assert cell(solution_source(name).replace(old, new) + "\n# check(") == ""
    message = check(name, cell.names[name]).message
    assert words in message
    assert "a return is missing" not in message


def test_a_caret_is_named_and_not_the_square_root_that_it_spoils(cell):
    cell("def far(a, b):\n    return math.sqrt(int(b.x - a.x)^2 + int(b.y - a.y)^2)")
    result = check("distance_between", cell.names["far"])
    assert "^ does not make a power" in result.message and "negative number" not in result.message
    page = result._html()
    assert page.index("does not make a power") < page.index("Expected")  # before the numbers


def test_a_game_says_it_too(cell):
    cell("def draw(game, pen):\n    pen.shape(box.moved(score, 0), 'red')")
    game = play(lambda: SimpleNamespace(score=0), lambda *_: None, cell.names["draw"])
    assert game.error.endswith("Did you mean game.score?")


LOOPS = """def helper(n):
    while n {helper} 0:
        n -= 1

def mine(a, b):
    left = 2
    while left {mine} 0:
        helper(20_000 + 0.5)
        left -= 0.75"""


@pytest.mark.parametrize(("helper", "mine", "line"), [(">", "!=", 7), ("!=", ">", 2)])
def test_an_endless_loop_is_blamed_on_the_function_that_loops(
    cell, monkeypatch, helper, mine, line
):
    monkeypatch.setattr("lesson_lib.exercises.calling.SECONDS_A_CALL", 1)
    cell(LOOPS.format(helper=helper, mine=mine))
    message = check("rects_overlap", cell.names["mine"]).message
    assert re.findall(r"line (\d+)", message) == [str(line)]
    assert ("left =" in message) == (line == 7)


def test_a_written_return_none_is_not_called_missing_and_a_missing_one_is():
    def says_none(a, b):
        return None

    def forgets(a, b):
        a.x + b.x

    assert "missing" not in check("circles_contact", says_none).message
    assert "missing" in (said := check("circles_contact", forgets).message) and "→" not in said
