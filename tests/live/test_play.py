"""`play`, from the messages that a browser sends."""

import json
import linecache
import re
import runpy
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.image import imread
from PIL import Image

from lesson_lib import Rect, RotatedRect, TileMap
from lesson_lib.live import Held, LiveFigure, play, stage
from lesson_tools.edition import ROOT
from tests.driver import healthy, picture, press, send, tick


def down(key):
    return {"type": "key_down", "key": key}


def up(key):
    return {"type": "key_up", "key": key}


def test_the_first_game_in_the_docs_is_won_and_the_ending_stays_until_enter(monkeypatch):
    monkeypatch.setattr("lesson_lib.live.game._SECONDS_TO_READ", 600)
    code = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/games.md").read_text("utf-8"))[0]
    exec(code.replace("\nplay(", "\nlive = play("), names := {})
    live = healthy(names["live"])
    assert isinstance(live, LiveFigure)
    send(live, down("ArrowRight"))
    tick(live, 200)
    assert (live.ending, live.caption, live.playing) == ("You win!", "Time: 2.2", False)
    send(live, up("ArrowRight"), down("ArrowLeft"), down(" "), {"type": "down", "x": 0.5, "y": 0.5})
    tick(live)
    assert (live.ending, live.caption, live.playing) == ("You win!", "Time: 2.2", False)
    send(live, down("Enter"))
    assert (live.ending, live.caption, live.playing) == ("", "Time: 0.0", True)


def test_a_tap_plays_again_once_the_ending_has_been_read(monkeypatch):
    live = play(lambda: [], lambda game, held, seconds: "Over", lambda game, pen: None)
    send(live, {"type": "down", "x": 0.5, "y": 0.5})
    tick(live)
    monkeypatch.setattr("lesson_lib.live.game._SECONDS_TO_READ", -1)
    send(live, *({"type": kind, "x": 0.5, "y": 0.6} for kind in ("drag", "up")))
    assert (live.ending, live.playing) == ("Over", False)
    send(live, {"type": "down", "x": 0.5, "y": 0.5})
    assert (live.ending, live.playing) == ("", True)


@pytest.mark.parametrize("rate", [10, 30, 50, 60, 144])
def test_every_frame_rate_takes_the_same_steps_and_a_press_counts_once(rate):
    def update(game, held, seconds):
        game.steps.append((seconds, " " in held, " " in held.pressed))

    live = play(lambda: SimpleNamespace(steps=[]), update, lambda game, pen: None)
    press(live, "Play")
    send(live, down(" "))
    tick(live, rate, 1 / rate)
    assert live.game.steps == [(1 / 60, True, True)] + [(1 / 60, True, False)] * 59


def game_of(tmp_path, update="pass", draw="pass", new_game="return game", more=""):
    """A game from a file, as errors quote their source."""
    (tmp_path / "game.py").write_text(
        "from types import SimpleNamespace\n"
        "from lesson_lib import *\n"
        "from lesson_lib.live import play, sound\n"
        "def new_game():\n    game = SimpleNamespace(score=0, hero=Rect(1, 1, 2, 2))\n"
        f"    {new_game}\ndef update(game, held, seconds):\n    {update}\n"
        f"def draw(game, pen):\n    {draw}\n{more}\nlive = play(new_game, update, draw)\n",
        "utf-8",
    )
    linecache.checkcache()
    return runpy.run_path(str(tmp_path / "game.py"))["live"]


def answers(live, *events):
    """What Python sends back for each event, whether or not it fails."""
    sent = []
    live._canvas.send = lambda content, buffers: sent.append(content)
    for event in events:
        live._receive(None, {"from": "test", "events": [event]}, [])
    return sent


HELLO, TICK = {"type": "hello", "width": 660}, {"type": "tick", "seconds": 1 / 60}
CLICK = [{"type": kind, "x": 0.25, "y": 0.5} for kind in ("down", "drag", "up")]


def test_an_error_stays_through_keys_and_clicks_until_play_is_pressed(tmp_path):
    live = game_of(tmp_path, update="if ' ' in held: print('before'); game.scor += 1")
    later = answers(live, HELLO, down(" "), TICK, up(" "), down("a"), *CLICK, TICK, HELLO)[2:]
    assert all("game.scor += 1" in each["error"] and "playing" not in each for each in later)
    assert later[-1]["printed"] == "before"
    press(live, "Play")
    tick(live)
    assert live.playing


def test_any_figure_keeps_an_error_when_a_key_or_the_mouse_comes_up():
    keyed = LiveFigure(stage(2, 2)[0], lambda: None, on_key_down=lambda *_: 1 / 0)
    assert "ZeroDivision" in answers(keyed, down("a"), up("a"))[-1]["error"]
    pressed = LiveFigure(stage(2, 2)[0], lambda: None, on_pointer=lambda _, p: 1 / (p.kind == "up"))
    middle = [{"type": kind, "x": 0.5, "y": 0.5} for kind in ("down", "up")]
    assert "ZeroDivision" in answers(pressed, *middle)[-1]["error"]


@pytest.mark.parametrize("part", ["new_game", "update", "draw"])
def test_an_endless_loop_is_named_and_not_what_it_calls(tmp_path, monkeypatch, part):
    monkeypatch.setattr("lesson_lib.live.game.SECONDS_A_FRAME", 0.2)
    helper = "def shove(rect):\n    for _ in range(99):\n        rect = rect.moved(1, 0)\n"
    live = game_of(
        tmp_path, **{part: "while game.score < 1:\n        shove(game.hero)"}, more=helper
    )
    answers(live, down("a"), TICK)
    assert re.fullmatch(rf"Stopped.*\nIn {part}, line \d+:  while game.score < 1:", live.error)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"new_game": "pass"}, "new_game gave None"),
        ({"update": "a, b = fall(1)", "more": "def fall(y):\n    y += 1"}, "fall gave None"),
        (
            {"update": "1 + fall(1)", "more": "def fall(y):\n    if y > 1: return y"},
            "fall gave None",
        ),
        (
            {
                "update": "game.hero = fall(1)",
                "draw": "pen.shape(game.hero, 'red')",
                "more": "def fall(y): pass",
            },
            "fall gave None",
        ),
        ({"update": "return [game]"}, "update gave ["),
        ({"update": "sound('boing')"}, "no sound called 'boing'"),
        ({"more": "def update(game): pass"}, "def update(game, held, seconds):"),
        ({"more": "def new_game(game): pass"}, "def new_game():"),
        ({"more": "update, draw = draw, update"}, "in this order"),
        ({"update": "game.hero.x += 1"}, "game.hero.moved(dx, dy)"),
        ({"update": "Vec2(1, 2).x = 3"}, "A Vec2 never changes"),
        ({"update": "score += 1"}, "put it in the game: game.score"),
        ({"update": "held['a']"}, '"ArrowLeft" in held'),
        ({"update": "held.pressed('a')"}, '"ArrowLeft" in held'),
        ({"update": "contact([game.hero] * 99, game.hero)"}, "…\nIn update"),
        ({"more": "new_game = new_game()"}, "no brackets after it: new_game"),
    ],
)
def test_a_slip_is_named(tmp_path, parts, words):
    live = game_of(tmp_path, **parts)
    answers(live, down("a"), TICK)
    assert words in live.error


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("shape(game.hero)", "pen.shape(Circle("),
        ("sprite(['r'], 3, 4)", 'pen.sprite("hero.png"'),
        ("rect(game.hero, 'red')", "no pen.rect. Try this: pen.shape("),
        ("circle(game.hero, 'red')", "Try this: pen.shape("),
        ("text((1, 2), 'Hi')", "Try this: pen.label("),
        ("sprit(['r'], game.hero)", "Try this: pen.sprite("),
        ("shape(game.hero, 'gren')", "'gren' is not a colour"),
        ("shape(game.hero, (255, 0, 0))", "is not a colour"),
        ("shape((1, 2), 'red')", "pen.shape(Circle("),
        ("shape(game.hero, 'red', width='thick')", "pen.shape cannot"),
        ("circles([(1, 1), (2, 2)], [1, 2, 3], 'red')", "one radius"),
        ("dots([(1, 1)], 'red', size='big')", "pen.dots cannot"),
        ("label('Hi', (1, 2))", "pen.label((4, 3)"),
        ("label((1, 2), 'Hi', offset=3)", "pen.label cannot"),
        ("cells('###')", "pen.cells cannot"),
        ("camera(game)", "pen.camera cannot"),
        ("sprite('nowhere.png', game.hero)", "no file 'nowhere.png'"),
        ("sprite(__file__, game.hero)", "cannot be read as a picture"),
        ("sprite(['rx'], game.hero)", "'x' has no colour"),
        ("sprite(game.hero, ['r'])", "A picture is"),
        ("sprite(['r'], 3)", "pen.sprite cannot"),
    ],
)
def test_a_wrong_call_to_the_pen_gets_one_line_and_the_students_own(tmp_path, call, words):
    live = game_of(tmp_path, draw=f"pen.{call}")
    sentence, where = live.error.split("\n")
    assert words in sentence and where == f"In draw, line 10:  pen.{call}"
    assert live.snapshot().size == (660, 371)


def test_an_answer_that_is_not_passed_says_which_lesson_has_it(tmp_path):
    more = f"from lesson_lib.exercises import my_answers\nmine = my_answers({str(tmp_path)!r})"
    live = game_of(tmp_path, draw="mine['bounce']", more=more)
    assert re.match("NotPassed: No saved notebook .* lesson 09", live.error)


def test_a_key_answers_to_its_likely_names():
    held = Held(["ArrowLeft", "a"], pressed=[" "])
    assert all(name in held for name in ("left", "Left", "arrowleft", "A", "Space"))
    assert "space" in held.pressed
    assert not any(name in held for name in ("right", "b", "", None))


@pytest.mark.parametrize(
    "options",
    [
        *({"keys": keys} for keys in (["a", "d"], "wasd", {"a"}, {"Left": 37})),
        *({"size": size} for size in (32, "big", (32, 0), (1, 2, 3), None)),
        *({"sliders": sliders} for sliders in ([1], {"speed": 5})),
        *({"presets": presets} for presets in (["Fast"], {"Fast": 16})),
        *({"background": color} for color in ("blak", (255, 0, 0), [0, 0, 0])),
    ],
    ids=str,
)
def test_a_wrong_option_gets_one_sentence_and_no_traceback(options):
    (name,) = options
    with pytest.raises(TypeError, match=f"^play cannot use {name}=.* like this: {name}=") as raised:
        play(list, lambda *_: None, lambda *_: None, **options)
    assert raised.value._render_traceback_() == [str(raised.value)]


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        ('"ArowRight" in held', 'try "ArrowRight".'),
        ('"Spacebar" in held.pressed', 'try " ".'),
        ('"KeyW" in held', 'try "w".'),
        ('"K_LEFT" in held', 'try "ArrowLeft".'),
        ('"←" in held', 'try "ArrowLeft".'),
        ('"Return" in held', 'try "Enter".'),
        ('("a", "d") in held', 'try "a", " ", "ArrowLeft", "Click".'),
        ('held == "ArrowRight"', 'if "ArrowRight" in held:'),
        ('held.pressed == ["a"]', " in held:"),
        ('any(key in held for key in ("W", 1, "ц", "up", "Space", "Shift", "F2", "Click"))', ""),
        ('held == {"a"} or held == held.pressed or {held: 1}', ""),
    ],
)
def test_a_key_that_can_never_match_gets_advice_and_the_game_goes_on(tmp_path, question, advice):
    live = game_of(tmp_path, update=f"if {question}: pass")
    press(live, "Play")
    tick(live, 3)
    assert live.playing and live.printed.endswith(advice)
    assert len(live.printed.splitlines()) == bool(advice)


@pytest.mark.parametrize("body", ['"""Say."""\n    ...', "return ____ > 1"])
@pytest.mark.parametrize("use", ["hits(1)", "[helper(n) for n in (1, 2)]", "any(map(hits, [1]))"])
@pytest.mark.parametrize("start", [[], CLICK, [up("a"), down("b")]], ids=["Play", "click", "key"])
def test_a_game_waits_for_an_exercise_and_then_runs_on_it(body, use, start, tmp_path):
    code = f"def hits(n):\n    {body}\ndef helper(n):\n    return hits(n) or helper(n)\n"
    code += f"def update(game, held, seconds):\n    game.append({use})\n"
    (tmp_path / "lesson.py").write_text(code)
    exec(compile(code, tmp_path / "lesson.py", "exec"), names := {})
    live = healthy(play(list, names["update"], lambda game, pen: f"{len(game)} steps"))
    answers(live, down("a"), TICK)
    assert live.error == "Write hits and run its cell first, and then press Play."
    assert answers(live, *CLICK, TICK)[-1]["error"].startswith("Write hits")
    exec("def hits(n): return True", names)
    send(live, *start) if start else press(live, "Play")
    tick(live)
    assert (live.caption, live.error) == ("1 steps", None)


@pytest.mark.parametrize("body", ["pass", "...", '"""Later."""', '"""Later."""\n    pass'])
def test_a_function_that_is_empty_on_purpose_stops_no_game(tmp_path, body):
    for parts in {"update": body}, {"update": "later()", "more": f"def later():\n    {body}"}:
        live = game_of(tmp_path, **parts)
        press(live, "Play")
        tick(live)
        assert live.playing


def test_the_mouse_is_known_without_a_press_and_starts_nothing():
    def update(game, held, seconds):
        game.append((held.mouse, held.pointer))

    live = play(list, update, lambda game, pen: pen.camera((116, 9)))
    press(live, "Play")
    tick(live)
    press(live, "Play")
    send(live, {"type": "hover", "x": 0.25, "y": 0.5})
    assert not live.playing
    press(live, "Play")
    tick(live)
    assert live.game == [(None, None), (pytest.approx((108, 9), abs=0.01), None)]


def drawn(draw):
    """The operations of a running game, less its styles, and its still picture."""
    live = play(list, lambda *_: None, lambda game, pen: draw(pen), background="white")
    press(live, "Play")
    return [op for op in map(json.loads, picture(live)) if op[0] != "s"], live.snapshot()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "emoji",
    [
        *("🚀", "⭐", "❤\ufe0f", "1\ufe0f\u20e3", "👍🏽", "☝🏿", "🇨🇳", "\U0001fae9"),
        *("\u200d".join(parts) for parts in ("👨👩👧👦", ["🏃🏽", "♀\ufe0f"], "⛓💥")),
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
    ids=ascii,
)
def test_an_emoji_goes_to_the_browser_whole_and_leaves_a_mark_on_the_still(emoji):
    operations, _ = drawn(lambda pen: pen.label((16, 9), f"A {emoji}{emoji} ♥"))
    assert [op[:2] for op in operations] == [["t", "A "], ["e", emoji], ["e", emoji], ["t", " ♥"]]
    operations, still = drawn(lambda pen: pen.sprite(emoji, (16, 9), size=4))
    assert [op[:2] for op in operations] in ([["e", emoji]], [["e", emoji + "\ufe0f"]])
    assert still.convert("L").getextrema()[0] < 240


@pytest.mark.parametrize("blank", ["\ufe0f", "\u200d", "\u200b", "\u2800", "\u3000"], ids=ascii)
def test_a_character_with_no_ink_can_be_drawn(blank):
    live = play(list, lambda *_: None, lambda game, pen: pen.label((1, 1), f"{blank}a"))
    assert "error" not in answers(live, HELLO)[0]


def test_a_curve_passes_through_its_points_and_an_ellipse_turns_clockwise():
    points = [(4, 4), (12, 3), (12, 3), (12.1, 3), (14, 12), (5, 14)]

    def draw(pen):
        pen.curve(points, "red", closed=True, fill=1, outline="blue", width=6)
        pen.curve(points[:1], "red")
        pen.ellipse((24, 9), 12, 2, "lime", angle=45, fill=1)

    _, still = drawn(draw)
    colours = {(0, 0, 255): points, (255, 0, 0): [(9, 9)], (0, 255, 0): [(27.5, 12.5)]}
    for colour, places in (colours | {(255, 255, 255): [(27.5, 5.5), (28.8, 13.8)]}).items():
        assert {still.getpixel((x * 660 / 32, y * 660 / 32)) for x, y in places} == {colour}


def test_a_sixteen_bit_grey_picture_keeps_its_greys(tmp_path):
    pixels = np.array([[0x4000, 0xC000]], np.uint16)
    Image.fromarray(pixels).save(path := tmp_path / "grey.png")
    for form in path, Image.open(path), pixels:
        _, still = drawn(lambda pen, form=form: pen.sprite(form, Rect(0, 0, 32, 18)))
        assert [still.getpixel((x, 99)) for x in (99, 500)] == [(64,) * 3, (192,) * 3]


def test_the_sprite_sheet_in_the_docs_shows_its_frames_in_turn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    greys = [0, 50, 100, 150]
    Image.fromarray(np.array([greys] * 16, np.uint8).repeat(16, axis=1)).save("walk.png")
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/games.md").read_text("utf-8"))
    exec(next(code for code in blocks if "walk.png" in code), names := {})
    games = [SimpleNamespace(time=n / 8 + 0.01, hero=Rect(0, 0, 9, 9)) for n in range(6)]
    stills = [drawn(partial(names["draw"], game))[1] for game in games]
    assert [still.getpixel((9, 9))[0] for still in stills] == [*greys, 0, 50]


@pytest.mark.parametrize("size", [(32, 18), (8, 20), (800, 600)])
def test_the_invitation_to_play_fits_and_leaves_the_middle_and_the_bottom_clear(size):
    still = np.array(drawing(lambda pen: None, size=size, background="white").snapshot())
    rows, columns = np.nonzero((still < 250).any(axis=2))
    assert rows.max() < len(still) / 2 and 0 < columns.min() < columns.max() < still.shape[1] - 1


def test_prints_are_capped_and_a_sound_is_sent_once(tmp_path):
    update = "game.score += 1\n    print(game.score, 'x' * 999)\n    if held.pressed: sound('coin')"
    live = game_of(tmp_path, update=update)
    sent = answers(live, down("a"), *[TICK] * 9)
    assert [each["sounds"] for each in sent if "sounds" in each] == [["coin"]]
    assert sent[-1]["printed"].split("\n") == [f"{n} {'x' * 198}" for n in range(5, 10)]


def test_a_game_that_uses_enter_is_not_restarted_by_it(tmp_path):
    live = game_of(tmp_path, update="if 'Enter' in held.pressed: return 'Done'")
    answers(live, down("a"), down("Enter"), TICK, up("Enter"), down("Enter"))
    assert live.ending == "Done"
    press(live, "Play")
    assert (live.ending, live.playing) == ("", True)


def drawing(draw, **options):
    return healthy(play(SimpleNamespace, lambda *_: None, lambda _, pen: draw(pen), **options))


def colours(live, *places):
    """The names of the colours at some shares of the still picture."""
    names = {(255, 0, 0): "r", (0, 0, 255): "b", (0, 255, 0): "g", (255, 255, 255): "."}
    still = live.snapshot()
    return "".join(names[still.getpixel((x * still.width, y * still.height))] for x, y in places)


FLAG = np.array([[(255, 0, 0, 255), (0, 0, 255, 255)], [(0, 255, 0, 255), (0, 0, 0, 0)]], np.uint8)
QUARTERS = (0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)
PURE = {"r": "#ff0000", "g": "#00ff00", "b": "#0000ff"}


@pytest.mark.parametrize(
    ("options", "seen"),
    [({}, "rbg."), ({"flip": True}, "br.g"), ({"angle": 90}, "gr.b"), ({"angle": 180}, ".gbr")],
)
def test_every_kind_of_picture_is_drawn_alike_and_sent_once(tmp_path, options, seen):
    Image.fromarray(FLAG).save(file := tmp_path / "flag.png")
    kinds = [file, str(file), Image.open(file), FLAG, FLAG.tolist(), imread(file)]
    for kind in [*kinds, ["rb", "g"], "\n    rb\n    g.\n    "]:
        live = drawing(
            lambda pen, it=kind: pen.sprite(it, Rect(0, 0, 2, 2), palette=PURE, **options),
            size=(2, 2),
            background="white",
        )
        assert colours(live, *QUARTERS) == seen
        sent = answers(live, HELLO, down("a"), TICK, TICK, HELLO)
        assert [len(each.get("sprites", ())) for each in sent] == [1, 0, 0, 0, 1]


def test_image_takes_a_file_or_fractions(tmp_path):
    Image.fromarray(FLAG).save(file := str(tmp_path / "flag.png"))
    for kind in imread(file), file:
        live = drawing(lambda pen, it=kind: pen.image(it, (0, 0, 32, 18)), background="white")
        assert colours(live, *QUARTERS) == "rbg."


@pytest.mark.parametrize(("hero", "left"), [(1, 0), (101, 97), (399, 392)])
def test_the_camera_follows_within_the_map_and_the_pointer_is_in_the_world(hero, left):
    level = TileMap([[x % 3 == 0 for x in range(200)]] * 2, tile_size=2)

    def draw(game, pen):
        pen.camera((hero, 1), level)
        pen.cells(level, "#0000ff")
        pen.camera()
        pen.shape(Rect(0, 0, 1, 1), "#ff0000", fill=1)

    def update(game, held, seconds):
        game.append(held.pointer)

    live = play(list, update, draw, size=(8, 4), background="white")
    walls = "".join("b" if (left + x) // 2 % 3 == 0 else "." for x in range(8))
    assert colours(live, (0.05, 0.1), *[((x + 0.5) / 8, 0.5) for x in range(8)]) == "r" + walls
    assert len("".join(picture(live))) < 900  # and not the 134 walls
    answers(live, CLICK[0], TICK, CLICK[2], TICK)
    assert live.game == [pytest.approx((left + 2, 2)), None]


def test_a_sprite_fills_a_turned_rectangle_as_it_does_with_an_angle():
    def shown(place, **turn):
        game = play(lambda: [0], lambda *_: None, lambda _, pen: pen.sprite(["rb"], place, **turn))
        return game.snapshot().tobytes()

    box = Rect(10, 12, 8, 3)
    assert shown(RotatedRect(box, 30)) == shown(box, angle=30) != shown(box)
