"""A link holds the cells that a game needs and nothing else, and a visitor gets the same game.

These run on IPython, and the visitor in another process. tests/browser does the same on the site.
"""

import base64
import functools
import io
import json
import random
import re
import subprocess
import sys
import zlib
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from PIL import Image, PngImagePlugin

from lesson_lib.exercises.notebook import code_of
from lesson_lib.exercises.shell import Shell, working_in
from lesson_lib.live import Held
from lesson_lib.live.game import STEP, on_play
from lesson_tools.edition import find_lesson, read
from lesson_tools.share import button, history, link
from lesson_tools.worked import worked_source
from tests.course.games import FILES, GAMES, PLAY, START, cells_of
from tests.course.homework import lay_out

VISITOR = """import json, os, sys, tempfile
import lesson_tools.share.nothing
from lesson_tools.share.player import Player
for line in sys.stdin:
    os.chdir(tempfile.mkdtemp(dir=sys.argv[1]))
    path, modules, screen, sys.stdout = [*sys.path], {*sys.modules}, sys.stdout, sys.stderr
    player = Player()
    said = json.loads(player.reply(line))
    if "settings" in said:
        said = json.loads(player.reply('{"action": "restart"}')) | {"error": player._game.error}
        player._game.pause()
        player._game.snapshot().save("../seen.png")
    print(json.dumps(said), file=screen, flush=True)
    sys.path, sys.stdout = path, screen
    for name in {"pong", "parts", "game"} - modules:
        sys.modules.pop(name, None)
"""


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("visitor")
    command, pipe = [sys.executable, "-c", VISITOR, str(folder)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as visitor:

        def opened(files):
            asked = {"action": "start", "language": "en", "files": files}
            print(json.dumps(asked), file=visitor.stdin, flush=True)
            said = json.loads(visitor.stdout.readline())
            assert said.get("error", said) is None
            return said | {"picture": Image.open(folder / "seen.png").copy()}

        yield opened


class Student:
    """`page` is the notebook's code cells, by id."""

    def __init__(self, shell):
        self.shell, self.page = shell, {}

    def run(self, *cells, id=None):
        for cell in cells:
            self.page[name := id or f"cell {len(self.page)}"] = cell
            self.shell.run_cell(cell, cell_id=name)
            self.game = [*history.cells[name].games, getattr(self, "game", None)][0]
        return self.game

    def ask(self, **ticks):
        return button.answer(self.game, {"cells": self.page, "title": "Mine", "ticks": ticks})

    def share(self, **ticks):
        answer = self.ask(**ticks)
        assert "problem" not in answer, answer
        return unpacked(answer["fragment"])


@pytest.fixture
def student(tmp_path, monkeypatch):
    lay_out(tmp_path, {name: text.encode() for name, text in FILES.items()})
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / ".profile"))
    monkeypatch.setattr(sys, "addaudithook", add_once)
    monkeypatch.setattr(InteractiveShell, "_instance", shell := Shell())
    monkeypatch.setitem(sys.modules, "__main__", shell.user_module)
    history.keep(shell, button.add_to)
    with working_in(tmp_path):
        yield Student(shell)
    on_play.clear()
    history.cells.clear()


add_once = functools.cache(sys.addaudithook)


def unpacked(fragment):
    assert fragment.startswith("1.")
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(fragment[2:] + "==")))


def names(files):
    return {name for name, _, _ in files} - {link.MAIN, link.SETTINGS}


@pytest.mark.parametrize("name", GAMES)
def test_a_shared_game_is_the_same_game_and_has_nothing_else(name, student, visit):
    game = student.run(*cells_of(name))
    assert game.error is None
    files = student.share()
    assert "secret" not in json.dumps(files).lower()
    assert visit(files)["caption"] == game.caption


@pytest.mark.parametrize(
    ("lesson", "place"), [("14", 0), ("15", 0), ("15", 1), ("15", 2), ("16", 0), ("17", 0)]
)
def test_a_lessons_game_looks_the_same_from_its_link(lesson, place, student, visit):
    cells = [worked_source(cell) for cell in code_of(read(find_lesson(lesson)))]
    game = student.run(*cells[: [i for i, c in enumerate(cells) if "\nplay(" in c][place] + 1])
    student.run(*(cell for cell in cells[len(student.page) :] if "check(" in cell))
    files = student.share()
    answers = {"14": ["reach_round"], "16": ["move_down"], "17": ["first_wall"]}
    assert re.findall(r'check\("(\w+)', files[0][2]) == answers.get(lesson, [])
    assert names(files) == set() and files[0][2].count("\nplay(") == 1
    assert visit(files)["picture"].tobytes() == game.snapshot().tobytes()


def test_cells_go_whole_as_they_were_run_and_playing_changes_nothing(student, visit):
    rules = """# My rules
coins = [1, 2]
def new_game(speed): return speed, coins
def update(game, held, seconds): coins.clear()"""
    last = 'play(new_game, update, draw, sliders={"speed": slider("s", 1, 0, 9)})'
    game = student.run(*START, rules, last)
    game.set(speed=7)
    game.functions["update"](game.game, Held(), STEP)
    game.play()
    files = student.share()
    assert files[0][2] == "\n".join(f"# %%\n{cell}\n" for cell in (START[0], rules, last))
    assert visit(files)["caption"] == "(7, [1, 2])" and not game.playing


def test_cells_that_are_run_again_or_lie_below_the_game(student, visit):
    def caption():
        student.run(PLAY, id="game")
        assert visit(student.share())["caption"] == student.game.caption
        return student.game.caption

    student.run(*START)
    student.run("K = 1", id="above")
    student.run("J = K\ndef new_game(): return K")
    student.run(PLAY, id="game")
    student.run("K = 2  # secret", id="below")
    assert "secret" not in json.dumps(student.share())
    assert caption() == "2"
    student.run("K = 3", id="above")
    assert caption() == "3" and "secret" not in json.dumps(student.share())


def test_cells_that_work_only_in_the_order_that_they_were_run(student, visit):
    student.run(*START, "H = W * 2", "W = 4")
    student.run("H = W * 2", id="cell 2")
    student.run("def new_game(): return H", PLAY)
    assert visit(student.share())["caption"] == "8"


def test_an_edited_cell_is_named_only_if_the_game_needs_it(student):
    student.run(*START, "K = 1", "pass", "def new_game(): return K", PLAY)
    student.page["cell 1"] += "\n# edited"
    assert student.share()
    for cell in "cell 3", "cell 2":
        student.page[cell] = "K = 5"
        words, which = student.ask()["problem"]
        assert "edited, and not run" in words and which == cell
        assert "fragment" not in student.ask()


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["K = 1", "def new_game(): return K"], "uses K, which no earlier cell makes"),
        (["%run parts.py", "def new_game(): return BALLS"], "uses BALLS"),
        (["def new_game(): return 1\ndef update(g, h, s): input()"], "cannot wait for input"),
        (["def new_game(): return 1 / 0"], "Fix that"),
        ([f"def new_game(): return {random.Random(1).randbytes(30_000)!r}"], "holds 24 kB"),
    ],
)
def test_what_would_not_arrive_is_refused_with_the_reason(cells, words, student):
    student.run(*START, *cells, PLAY)
    if "K = 1" in cells:
        del student.page["cell 2"]
    assert words in student.ask()["problem"][0]


@pytest.mark.parametrize(
    "use",
    [
        "mine = my_answers()\nhit = mine.get('circles_overlap', circles_overlap)",
        "mine = my_answers()\ndef hit(a, b): return mine['circles' + '_overlap'](a, b)",
        "my = my_answers() | {'x': abs}\ndef hit(a, b): return my['circles_overlap'](a, b)",
        "mine = my_answers()\nhit = lambda a, b: True or mine['circles_overlap']",
        "def hit(a, b): 'rects_overlap'; return my_answers()['circles_overlap'](a, b)",
    ],
)
def test_only_the_answers_that_it_asks_for_go_with_it(use, student, visit):
    answers = """from lesson_lib.exercises import check
diary = open("secret.txt").read()
def gap(a, b): return (a.x - b.x) ** 2 + (a.y - b.y) ** 2  # my own way
def mine(a, b): return gap(a, b) < (a.radius + b.radius) ** 2
def my_rects_overlap(a, b):  # secret
    return -a.width < a.x - b.x < b.width and -a.height < a.y - b.y < b.height
check("rects_overlap", my_rects_overlap)
check("circles_overlap", mine)
gap = "secret"
"""
    saved = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(answers)])
    nbformat.write(saved, "Secret Student.ipynb")
    rules = "gap = 5\ndef new_game(): return gap, hit(Circle(0, 0, 2), Circle(1, 1, 1))"
    game = student.run(*START, use, rules, PLAY)
    files = student.share()
    assert "# my own way" in json.dumps(files)
    assert "secret" not in json.dumps(files).lower()
    assert visit(files)["caption"] == game.caption == "(5, True)"


def test_files_go_if_read_or_named_or_ticked_and_without_their_makers_name(student, visit):
    signed = PngImagePlugin.PngInfo()
    signed.add_text("Author", "Secret Student")
    Path("art").mkdir()
    for name in "hero.png", "left.png", "right.png", "win.png", "art/coin.png", "me.png":
        Image.new("RGBA", (4, 4), (len(name) * 20, 0, 0, 200)).save(name, pnginfo=signed)
    rules = """from PIL import Image
from pathlib import Path
hero, LATER = Image.open("hero.png"), ["win.png", "work.ipynb"]
def new_game(): return "left"
def draw(game, pen):
    for i, picture in enumerate([hero, f"{game}.png", Path("art") / "coin.png"]):
        pen.sprite(picture, (4 + 4 * i, 5), size=3)"""
    Path("work.ipynb").write_text("{}")
    game = student.run(*START, "open('secret.txt').read()", rules, PLAY)
    files = student.share()
    assert names(files) == {"art/coin.png", "hero.png", "left.png", "win.png"}
    for _, _, content in (file for file in files if file[1] == "base64"):
        assert "Author" not in Image.open(io.BytesIO(base64.b64decode(content))).info
    assert visit(files)["picture"].tobytes() == game.snapshot().tobytes()
    assert {"right.png": False, "level1.txt": False}.items() <= dict(student.ask()["ticks"]).items()
    changed = student.share(**{"right.png": True, "win.png": False, "work.ipynb": True})
    assert names(changed) ^ names(files) == {"right.png", "win.png"}


@pytest.mark.parametrize(("ours", "other"), [("levels", "docs"), ("docs", "levels")])
def test_an_inner_folders_files_are_offered_if_the_code_mentions_it(student, ours, other):
    lay_out(Path.cwd(), {f"{ours}/2.txt": b"#", f"{other}/2.txt": b"#"})
    student.run(*START, f"def new_game(n=1): return f'{ours}/{{n}}.txt'", PLAY)
    assert [each for each in student.ask()["ticks"] if "/" in each[0]] == [(f"{ours}/2.txt", False)]


@pytest.mark.parametrize(("mode", "side"), [("RGB", 300), ("RGBA", 300), ("RGB", 2500)])
def test_a_large_picture_is_shrunk_to_fit_and_can_be_cut_as_before(mode, side, student, visit):
    noise = Image.frombytes(mode, (300, 300), random.Random(1).randbytes(90_000 * len(mode)))
    noise.resize((side, side), Image.Resampling.NEAREST).save("photo.png", compress_level=1)
    student.run(*START, "from PIL import Image\nnew_game = lambda: Image.open('photo.png').size")
    student.run(PLAY)
    answer = student.ask()
    assert 15_000 < len(answer["fragment"]) <= link.MOST_CHARACTERS
    assert 60 < answer["shrunk"]["photo.png"][0] < 300
    assert visit(student.share())["caption"] == str((min(side, 1024),) * 2)


@pytest.mark.parametrize(
    ("update", "options", "buttons"),
    [
        ('"w" in held or "Click" in held or held.pointer and "left" in held.pressed', "", "← W"),
        ('for key, way in WAYS.items(): print(key in held, "o")', "", "A D"),
        ("[WAYS[key] for key in held if key in WAYS]", "", "A D"),
        ('held & {"ArrowUp", " "}', "", "↑ Space"),
        ("held.pointer", "", ""),
        ('"w" in held', 'keys={"Go": "g"}', "Go"),
    ],
)
def test_a_phone_gets_a_button_for_each_key_asked_about(update, options, buttons, student, visit):
    rules = f'WAYS = {{"a": -1, "d": 1}}\ndef update(game, held, seconds):\n    {update}'
    student.run(*START, rules, f"play(lambda: 1, update, draw, {options})")
    assert [label for label, _ in visit(student.share())["keys"]] == buttons.split()


def test_a_link_of_the_last_release_still_plays(visit):
    program = '''from functools import partial
from lesson_lib import parse_map
from lesson_lib.live import play
level = parse_map("""\n#.P\n..#\n""", walls=["#"])
tiled = parse_map("""\n0,0,0\n0,-1,7\n""")
def new_game(speed):
    return speed, level.find("P"), len(tiled.walls)
play(partial(new_game, speed=7), lambda *_: None, lambda game, pen: repr(game), size=(8, 4))
'''
    assert visit([["game.py", "text", program]])["caption"] == "(7, ((2, 0),), 5)"
