"""The fish pond, on the worked `limit_heading`."""

import itertools

import pytest

from lesson_lib import Vec2, bends
from lesson_lib.live import Held
from tests.lessons import toys


@pytest.fixture(scope="module")
def lesson():
    return toys.lesson("08", "An orange fish")[0]


def feed(lesson, place, frames=400):
    """Whether the fish eats a crumb dropped there, and its sharpest bend on the way."""
    game, sharpest = lesson["new_game"](), 0
    game.crumbs.clear()
    lesson["update"](game, Held(pressed=["Click"], pointer=Vec2(*place)), 1 / 60)
    while game.crumbs and (frames := frames - 1):
        lesson["update"](game, Held(), 1 / 60)
        sharpest = max(sharpest, abs(bends(game.joints)).max())
    return game.eaten == 1, sharpest


def test_the_fish_reaches_a_crumb_on_any_side_and_never_passes_its_limit(lesson):
    for place in itertools.product([2, 18, 20, 22, 30], [1, 9, 13, 17]):
        eaten, sharpest = feed(lesson, place)
        assert eaten and sharpest < 30 + 1e-6


def test_with_no_limit_it_crumples_and_with_a_tight_one_it_circles(lesson, monkeypatch):
    monkeypatch.setitem(lesson, "MAX_BEND", 180)
    assert feed(lesson, (8, 13))[1] > 120
    monkeypatch.setitem(lesson, "MAX_BEND", 8)
    assert not feed(lesson, (19, 7))[0]
