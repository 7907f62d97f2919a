"""Calls as a reader of docs/library.md would write them."""

import inspect
import re

import numpy as np

import lesson_lib
from lesson_lib import SpringChain, TileMap, Vec2, bends, colliding_pairs, creature, follow, reach
from lesson_tools.edition import ROOT

JOINTS = [(0, 0), (3, 4), (8, 4)]


def test_each_signature_on_the_page_is_the_real_one():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    owners = lesson_lib, creature, Vec2(0, 0), TileMap([[0]])
    shown = [
        (name, getattr(owner, name), arguments)
        for name, arguments in re.findall(r"`\.?(\w+)\(([a-z][^`]*)\)`", page)
        for owner in owners
        if hasattr(owner, name)
    ]
    assert len(shown) > 25
    for name, function, arguments in shown:
        real = inspect.signature(function).parameters
        for each in inspect.signature(eval(f"lambda {arguments}: 0")).parameters.values():
            assert real[each.name].kind == each.kind, (name, each)


def test_a_pivot_needs_no_keyword():
    assert Vec2(3, 1).rotated(90, (1, 1)) == (1, 3)


def test_anything_that_can_be_looped_over_serves_as_a_list():
    back = JOINTS[::-1]
    for function in follow, reach:
        expected = function(back, (9, 9), [5, 4])
        assert np.array_equal(function(reversed(JOINTS), (9, 9), reversed([4, 5])), expected)
    assert bends(iter(JOINTS)) == bends(JOINTS)
    assert len(SpringChain(iter(JOINTS), stiffness=1, damping=1).joints) == 3
    assert len(colliding_pairs(dict(enumerate(JOINTS)).values(), (3 for _ in JOINTS))) == 2
    assert TileMap(reversed([[0, 1], [0, 0]])).rows == ((0, 0), (0, 1))
