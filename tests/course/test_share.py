"""A game, packed from a notebook's cells into a link, is the same game and holds nothing else."""

import base64
import io
import json
import linecache
import random
import sys
import zlib
from types import ModuleType

import nbformat
import pytest
from PIL import Image, PngImagePlugin

from lesson_lib.exercises.notebook import code_of
from lesson_lib.exercises.shell import Shell
from lesson_lib.live import Held
from lesson_lib.live.game import STEP, on_play
from lesson_tools.edition import find_lesson, read
from lesson_tools.share import button, link, player

START = """from types import SimpleNamespace
from lesson_lib import *
from lesson_lib.live import play, slider
NAME = "Secret Student"
def homework(): return "secret"
def update(game, held, seconds): pass
def draw(game, pen): return repr(game)
"""
PLAY = "play(new_game, update, draw)"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """A student's folder. Afterwards, undo what the player does to its Python."""
    (tmp_path / "student").mkdir()
    monkeypatch.chdir(tmp_path / "student")
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path / "student")])
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    yield
    on_play.clear()
    for name in "mine_1", "mine_2", "helpers":
        sys.modules.pop(name, None)


def notebook(*cells):
    shell = Shell()
    for cell in cells:
        shell.run_cell(cell, f"<ipython-input-{len(linecache.cache)}>", None)
    return shell.names["_"]


def unpacked(fragment):
    assert fragment.startswith("1.")
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(fragment[2:] + "==")))


def share(game):
    answer = button._answer(game)
    assert "problem" not in answer, answer
    return unpacked(answer["fragment"])


def visit(files):
    """The game, in a folder that has none of the student's files."""
    folder = player.Path.cwd().with_name("visitor")
    folder.mkdir()
    sys.modules.pop("helpers", None)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        game = player.run(files)
    assert game.error is None
    return game


def problem(*cells):
    return button._answer(notebook(START, *cells, PLAY))["problem"]


GAMES = {
    "constants": """SPEED, FAR, ART = 2.5, float("inf"), '''
ab
"c\\\\'''
ROWS = [[1, 0], (3,), {"a": {2}}, set(), range(3), b"x", None]
def new_game(): return SPEED, FAR, ART, ROWS""",
    "shapes": """from lesson_lib import Circle as Ball
THINGS = [Ball(1, 2, 3), Rect(0, 0, 2, 1), Vec2(1, 2), RotatedRect(Rect(1, 1, 2, 3), 30),
          Polygon([(0, 0), (1, 0), (0, 1)]), Segment((0, 0), (1, 1))]
def new_game(): return THINGS""",
    "a list filled by a loop": """bricks = []
for i in range(40):
    bricks.append(Rect(i, 0, 1, 1))
def new_game(): return bricks""",
    "a map": """level = parse_map("#.P\\n..#", walls="#")
def new_game(): return format_map(level), level.find("P")""",
    "other maps": """maps = [TileMap([[0, 2], [0, 0]], tile_size=3, mud=[(0, 1)]),
        parse_map("#~\\n.."), parse_map("10,0\\n7,0", walls=[10])]
def new_game(): return [(m.rows, m.mud, m.tile_size, m.find(7), m.find("~")) for m in maps]""",
    "modules": """import math, numpy as np, os.path
from random import randint
from math import hypot
from numpy import sqrt
grid = np.eye(2)
def new_game(): return math.pi, np.sum(grid), randint(1, 1), hypot(3, 4), sqrt(4), os.path.sep""",
    "dice": """import random
dice = random.Random(3)
def new_game(): return random.Random(str(dice.getstate())).random()""",
    "classes": """import dataclasses, enum, collections
class Mode(enum.Enum):
    RUN = 1
Pair = collections.namedtuple("Pair", "a b", defaults=[5])
SIZE = 4
@dataclasses.dataclass(frozen=True)
class Thing:
    x: int = SIZE
class Hero(Thing):
    SIZE = SIZE
    def __init__(self): super().__init__(7)
    @property
    def big(self): return twice(self.x)
def twice(x): return 2 * x
hero, mode, pair = Hero(), Mode.RUN, Pair(1)
def new_game(): return hero.big, Hero.SIZE, Thing(), mode, pair, Pair(2)""",
    "one object under two names": """hero = SimpleNamespace(x=1)
things = [hero]
def new_game(): return things[0] is hero""",
    "lambdas": """ups, down = {"a": lambda x: x + STEP, "b": lambda: (lambda: 9)}, lambda x: x - 1
STEP = 3
new_game = lambda: (ups["a"](1), ups["b"]()(), down(1))""",
    "an earlier version": """def speed(): return 1
old = speed
def speed(): return old() + 1
def new_game(): return speed(), old()""",
    "a closure": """def make(n):
    count = 0
    def new_game():
        nonlocal count
        count += 0
        return n, count, '''a
    b'''
    return new_game
new_game = make(5)""",
    "decorators and defaults": """import functools
@functools.cache
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
BASE = 6
def usual(): return BASE
def new_game(n=usual()): return fib(n)""",
    "a decorator on a method": """FACTOR = 3
def scaled(method):
    method.factor = FACTOR
    return method
class Hero:
    @scaled
    def speed(self): pass
def new_game(): return Hero.speed.factor""",
    "global": """best = 3
def new_game():
    global best
    best += 0
    return [best for _ in range(2)]""",
    "magics": """%pwd
def new_game(): return "蛇 🐍" """,
}


@pytest.mark.parametrize("name", GAMES)
def test_a_shared_game_is_the_same_game_and_has_nothing_else(name):
    game = notebook(START, GAMES[name], PLAY)
    assert game.error is None
    files = share(game)
    assert "secret" not in json.dumps(files).lower()
    assert len(files) == 1 + (name in ("modules", "dice"))  # all else is code that can be read
    assert visit(files).caption == game.caption


@pytest.mark.parametrize("place", [0, 1, -1])
def test_lesson_15_plays_the_same_from_its_link(place):
    cells = code_of(read(find_lesson("15")))
    places = [i for i, cell in enumerate(cells) if "\nplay(" in cell]
    game = notebook(*cells[: places[place] + 1])
    copy = visit(share(game))
    for each in game, copy:
        random.seed(1)
        each.reset()
        for step in range(200):
            each.functions["update"](each.game, Held(["ArrowLeft"][: step % 2]), STEP)
        each.redraw()
    assert game.snapshot().tobytes() == copy.snapshot().tobytes()


def test_the_code_is_readable_and_sliders_stay_where_they_were():
    rules = 'LEVEL = """\n#.\n.#"""\ndef new_game(speed):\n    return speed, LEVEL  # a comment'
    options = 'size=(8, 4), sliders={"speed": slider("s", 1, 0, 9), "x": slider("x", 1, 0, 9)}'
    game = notebook(START, rules, f"play(new_game, update, draw, {options})")
    game.set(speed=7)
    [(name, _, text)] = files = share(game)
    assert name == "game.py"
    assert "speed, LEVEL  # a comment" in text
    assert 'LEVEL = """\n#.\n.#"""' in text
    assert text.endswith("play(partial(new_game, speed=7), update, draw, size=(8, 4))\n")
    assert visit(files).caption == game.caption


@pytest.mark.parametrize(
    "use",
    [
        "mine = my_answers()\nhit = mine.get('circles_overlap', circles_overlap)",
        "mine = my_answers()\ndef hit(a, b): return mine['circles_overlap'](a, b)",
        "my = my_answers() | {'x': homework}\ndef hit(a, b): return my['circles_overlap'](a, b)",
        "mine = my_answers()\ndef hit(a, b, n='circles_overlap'): return mine[n](a, b)",
        "mine = my_answers()\ndef hit(a, b): 'rects_overlap'; return mine['circles_overlap'](a, b)",
        "def hit(a, b): return my_answers()['circles_overlap'](a, b)",
    ],
)
def test_only_the_answers_that_it_uses_go_with_it(use):
    answers = """from lesson_lib.exercises import check
def gap(a, b): return (a.x - b.x) ** 2 + (a.y - b.y) ** 2  # my own way
def my_circles_overlap(a, b): return gap(a, b) < (a.radius + b.radius) ** 2
def my_rects_overlap(a, b):  # secret
    return -a.width < a.x - b.x < b.width and -a.height < a.y - b.y < b.height
check("circles_overlap", my_circles_overlap)
check("rects_overlap", my_rects_overlap)"""
    saved = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(answers)])
    nbformat.write(saved, "Secret Student.ipynb")
    rules = "gap = 5\ndef new_game(): return gap, hit(Circle(0, 0, 2), Circle(1, 1, 1))"
    game = notebook(START, "from lesson_lib.exercises import my_answers", use, rules, PLAY)
    files = share(game)
    assert "# my own way" in json.dumps(files)
    assert "secret" not in json.dumps(files).lower()
    assert visit(files).caption == game.caption == "(5, True)"


def test_levels_and_pictures_go_without_their_makers_name(tmp_path):
    signed = PngImagePlugin.PngInfo()
    signed.add_text("Author", "Secret Student")
    (tmp_path / "student/art").mkdir()
    for name in "hero.png", "walk0.png", "walk1.png", "art/coin.png", "secret.png":
        Image.new("RGBA", (4, 4), (len(name) * 20, 0, 0, 200)).save(name, pnginfo=signed)
    for name in "cave.txt", "secret.txt":
        (tmp_path / "student" / name).write_text("#.\n.#\n")
    rules = """from PIL import Image
from pathlib import Path
hero = Image.open("hero.png")
def new_game(): return read_map("cave.txt")
def draw(game, pen):
    pen.cells(game)
    for i, picture in enumerate([hero, f"walk{0}.png", Path("art") / "coin.png"]):
        pen.sprite(picture, (4 + 4 * i, 5), size=3)"""
    game = notebook(START, rules, PLAY)
    files = share(game)
    names = "art/coin.png cave.txt game.py hero.png walk0.png walk1.png"
    assert sorted(name for name, _, _ in files) == names.split()
    for _, _, content in (file for file in files if file[1] == "base64"):
        assert "Author" not in Image.open(io.BytesIO(base64.b64decode(content))).info
    assert visit(files).snapshot().tobytes() == game.snapshot().tobytes()


def test_of_a_students_own_module_only_what_is_used_goes(tmp_path):
    text = "SPEED = 4\ndef fast(): return 2 * SPEED\ndef other(): return 'secret'\n"
    (tmp_path / "student/helpers.py").write_text(text)
    files = share(notebook(START, "import helpers\ndef new_game(): return helpers.fast()", PLAY))
    assert "secret" not in json.dumps(files)
    assert visit(files).caption == "8"
    assert "import of helpers" in problem("def new_game():\n    import helpers\n    return 1")


def test_a_game_may_start_in_a_module_that_the_notebook_uses_too(tmp_path):
    text = "def new_game(): return twice(2)\ndef twice(n): return 2 * n\n"
    (tmp_path / "student/helpers.py").write_text(text)
    rules = "from helpers import *\ndef draw(game, pen): return str(twice(game))"
    assert visit(share(notebook(START, rules, PLAY))).caption == "8"


def test_a_game_too_large_is_told_its_largest_part():
    Image.frombytes("L", (200, 200), random.Random(1).randbytes(40_000)).save("photo.png")
    said = problem("def new_game(): return 'photo.png'")
    assert "too large for a link" in said
    assert "photo.png" in said
    with pytest.raises(link.CannotShare, match=r"level\.txt"):
        link.fragment({"game.py": "", "level.txt": "." * link.MOST_BYTES})


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("thing = (n for n in range(3))", "uses thing, which cannot go"),
        ("thing = slider('a', 1, 0, 2)", "uses thing, which cannot go"),
        ("thing = []\nthing.append(thing)", "uses thing, which cannot go"),
        ("exec('def thing(): pass')", "code of thing cannot be found"),
        ("thing = 'work.ipynb'\nopen(thing, 'w').close()", "names work.ipynb"),
        ("thing = '../a.txt'\nopen(thing, 'w').close()", "names ../a.txt"),
    ],
)
def test_what_cannot_be_packed_is_named(cell, words):
    assert words in problem(cell, "def new_game(): return [thing is None]")


def test_a_game_keeps_its_names_when_a_later_cell_takes_them():
    game = notebook(START, "def new_game(): return 1", f"first = {PLAY}", "update = 5\nfirst")
    assert share(game)[0][2].endswith(f"{PLAY}\n")


def test_sharing_pauses_the_game_and_a_broken_game_gets_no_link():
    game = notebook(START, "def new_game(): return 1", PLAY)
    game.play()
    share(game)
    assert not game.playing
    assert "Fix that" in problem("def new_game(): return 1 / 0")


def test_only_the_site_has_the_button():
    from lesson_tools import share

    def has_button():
        game = notebook(START, "def new_game(): return 1", PLAY)
        return any(isinstance(part, button._Button) for part in game.widget.children)

    assert not has_button()
    share.offer()
    assert has_button()
