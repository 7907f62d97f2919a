"""Held keys, from the messages that js/game.js sends."""

from lesson_lib.live import LiveFigure, stage
from tests.driver import send, tick


def down(key):
    return {"type": "key_down", "key": key}


def up(key):
    return {"type": "key_up", "key": key}


def game(**options):
    seen = []
    live = LiveFigure(
        stage(2, 2)[0],
        lambda: None,
        keys={},
        on_tick=lambda live, _: seen.append(live.held),
        **options,
    )
    live.play()
    return live, seen


def test_a_key_is_held_until_its_release_and_a_tap_lasts_one_tick():
    live, seen = game()
    send(live, down("a"), down(" "), up(" "))
    tick(live, 2)
    send(live, up("a"))
    tick(live)
    assert seen == [{"a", " "}, {"a"}, set()]


def test_a_lost_release_or_a_failing_callback_leaves_no_key_down():
    ups = []
    live, _ = game(
        on_key_down=lambda _, key: 1 / (key != "x"), on_key_up=lambda _, k: ups.append(k)
    )
    send(live, down("a"), down("b"), {"type": "hello", "width": 100, "held": ["b"]})
    assert ups == ["a"]
    live._receive(None, {"from": "test", "events": [down("x"), up("x"), up("b")]}, [])
    assert "ZeroDivisionError" in live.error and live.held == set()
