"""`play`, from the messages that a browser sends."""

import re
from types import SimpleNamespace

import pytest

from lesson_lib._commands.edition import ROOT
from lesson_lib.live import LiveFigure, play
from tests.driver import healthy, press, send, tick


def down(key):
    return {"type": "key_down", "key": key}


def up(key):
    return {"type": "key_up", "key": key}


def test_the_first_game_in_the_docs_is_won_and_the_ending_stays_until_enter():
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


@pytest.mark.parametrize("rate", [10, 30, 50, 60, 144])
def test_every_frame_rate_takes_the_same_steps_and_a_press_counts_once(rate):
    def update(game, held, seconds):
        game.steps.append((seconds, " " in held, " " in held.pressed))

    live = play(lambda: SimpleNamespace(steps=[]), update, lambda game, pen: None)
    press(live, "Play")
    send(live, down(" "))
    tick(live, rate, 1 / rate)
    assert live.game.steps == [(1 / 60, True, True)] + [(1 / 60, True, False)] * 59
