"""Games in ordinary styles. Each is a cell or a list of cells, between START and PLAY.

Its caption is the repr of what `new_game` makes, so it shows whether a visitor got the same game.
No cell with the word "secret" may go into the link.
"""

START = [
    """import random
from types import SimpleNamespace
from lesson_lib import *
from lesson_lib.exercises import check, my_answers
from lesson_lib.live import play, slider
def update(game, held, seconds): pass
def draw(game, pen): return repr(game)""",
    """import math, random
NAME = "Secret Student"
x = math.sqrt(random.randint(4, 4))
def homework(): return x""",
]
PLAY = "play(new_game, update, draw)"
FILES = {
    "level1.txt": "#.\n.#\n",
    "secret.txt": "secret",
    "scores.txt": "secret",
    "pong.py": "import parts\ndef start(): return parts.BALLS\ndef add(): parts.BALLS.append(1)\n",
    "parts.py": "BALLS = [0]\n",
    "game.py": "SPEED = 11\n",
    "unused.py": "secret = 1\n",
}


def cells_of(name):
    return [*START, *([GAMES[name]] if isinstance(GAMES[name], str) else GAMES[name]), PLAY]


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
    "modules": """import numpy as np, os.path
from random import randint
from math import hypot
from numpy import sqrt
grid = np.eye(2)
def new_game(): return np.sum(grid), randint(1, 1), hypot(3, 4), sqrt(4), os.path.sep""",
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
%matplotlib inline
def new_game(): return "蛇 🐍" """,
    "a class that keeps its objects": [
        "class Coin:\n    all = []\n    def __init__(self, x): self.all.append(x)",
        "first = Coin(1)",
        "for x in range(3):\n    Coin(x)",
        "def new_game(): return Coin.all",
    ],
    "a class that is changed afterwards": [
        "class Hero:\n    speed = 1",
        "Hero.speed = 12",
        "me = Hero()\nme.name = 'secret'",
        "def new_game(): return Hero().speed",
    ],
    "a seed": ["random.seed(7)", "R = random.random()\ndef new_game(): return R"],
    "an imported seed": [
        "from random import seed, shuffle",
        "seed(7)",
        "deck = list(range(9))",
        "shuffle(deck)",
        "top = deck.pop()",
        "print('secret', len(deck), deck)",
        "def new_game(): return deck",
    ],
    "lambdas in a loop": """moves = []
for dx in 1, 2:
    moves.append(lambda x, dx=dx: x + dx)
def new_game(): return [move(0) for move in moves]""",
    "a decorator that lists functions": [
        "RULES = []\ndef rule(f):\n    RULES.append(f)\n    return f",
        "@rule\ndef one(): return 1",
        "@rule\ndef two(): return K",
        "K = 2",
        "def new_game(): return [f() for f in RULES]",
    ],
    "a function that sets up": [
        "def set_up():\n    global best\n    best = 4\ndef grow(things): things.append(1)",
        "set_up()",
        "walls = []",
        "done = grow(walls)",
        "def new_game(): return best, walls",
    ],
    "a change through another name": [
        "coins = [SimpleNamespace(x=1)]",
        "for i, coin in enumerate(coins):\n    coin.x += 1",
        "last = coins[-1]",
        "last.y = 5",
        "def new_game(): return coins",
    ],
    "a value that is used, and then replaced": [
        "K = 'secret'",
        "def f(): return K",
        "K = 1",
        "a = f()",
        "K = 2",
        "K += 1",
        "if K > 9:\n    K = 0",
        "print(f(), 'secret')",
        "def new_game(): return a, f()",
    ],
    "an answer that is checked": [
        "def hit(a, b): return True\ncheck('circles_overlap', hit).passed",
        "result = check('circles_overlap', hit)  # secret",
        "def new_game(): return hit(1, 2)",
    ],
    "cells that only look": [
        "import matplotlib.pyplot as plt\nstats, hero = {'a': [1]}, Circle(1, 1, 1)",
        "for key, value in stats.items(): print('secret', key)",
        "moved = hero.moved(1, 1)  # secret\ncircles_overlap(hero, moved)",
        "plt.plot(stats['a'])  # secret\nplt.close()",
        "def new_game(): return stats, hero",
    ],
    "values that are replaced either way": [
        "import time\nmode = kind = 'secret'",
        "if random:\n    mode = 1\nelse:\n    mode = 2",
        "try:\n    kind = 1\nexcept OSError:\n    kind = 2",
        "import time\ndef new_game(): return mode, kind, time.__name__",
    ],
    "changes through a view": [
        "from PIL import Image, ImageDraw\nart, rows = Image.new('L', (1, 1)), [[0], [0]]",
        "brush = ImageDraw.Draw(art)",
        "brush.point((0, 0), 9)",
        "def top(): return rows[0]",
        "row = top()",
        "row += [1]",
        "def new_game(): return art.getpixel((0, 0)), rows",
    ],
    "throws after a seed": [
        "random.seed(1)",
        "one = random.random()",
        "%time two = random.random()",
        "level2 = 5",
        "def new_game(): return two, globals()['level' + str(2)]",
    ],
    "a figure": [
        """from IPython.display import display, HTML
from lesson_lib.figures import rect_rect
from lesson_lib.live import LiveFigure, stage
fig, ax = stage(4, 4)
display(HTML("a"), LiveFigure(fig, lambda: None), rect_rect.shadows())
W = 4""",
        "%%time\ndef new_game(): return W",
    ],
    "a cell that ends in an error": ["A = 1\n1 / 0", "def new_game(): return A"],
    "a level's file": 'with open("level1.txt") as f:\n    T = f.read()\ndef new_game(): return T',
    "a built name": 'def new_game(n=1): return format_map(read_map(f"level{n}.txt"))',
    "scores that it writes": """OUT = "scores.txt"
def save(name):
    with open(name, "a") as file:
        print("saved to", OUT, file=file)
def new_game(): return 1
def update(game, held, seconds): save(OUT)""",
    "modules of its own": ["import pong", "pong.add()", "new_game = pong.start"],
    "a module called game": "def new_game():\n    from game import SPEED\n    return SPEED",
}
