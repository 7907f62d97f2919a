"""Whatever goes into the reader, a map or a ValueError that names a line comes out."""

import random
import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lesson_lib.maps import format_map, parse_map
from lesson_lib.maps.files import map_text
from tests.library.test_map_formats import FORMS, ROWS

PIECES = [*"0011[](),,;\t \n\n\r#.~\"'-+e/*x@：，１²٣第\0\ud800", "-1", "0,1,2", "1.0", "9" * 400]
PIECES += ["//", "/*", "*/", "type octile\n", "height 1\n", "width 2\n", "map\n", "Cave\n", "```"]


def outcome(read, *arguments):
    try:
        tilemap = read(*arguments)
    except ValueError as error:
        assert re.match(r"line \d+: |this is a workbook", str(error)), arguments
        return None
    assert parse_map(format_map(tilemap)) == tilemap
    return tilemap


def scrambled(chance):
    if chance.random() < 0.5:
        return "".join(chance.choices(PIECES, k=chance.randrange(12)))
    text = chance.choice(list(FORMS.values()))
    for _ in range(chance.randint(1, 4)):
        place = chance.randrange(len(text) + 1)
        text = text[:place] + chance.choice(PIECES) + text[place + chance.choice([0, 1, 1, 9]) :]
    return text


def test_scrambled_maps():
    chance = random.Random(1)
    read = [outcome(parse_map, scrambled(chance)) is not None for _ in range(6000)]
    assert 100 < sum(read) < 5900  # both outcomes were reached


def test_scrambled_maps_with_the_walls_named():
    chance = random.Random(2)
    told = partial(parse_map, walls="1#")
    assert 100 < sum(outcome(told, scrambled(chance)) is not None for _ in range(3000)) < 2900


@settings(derandomize=True, deadline=None)
@given(st.binary(), st.text())
def test_arbitrary_bytes_and_text(data, text):
    outcome(lambda data: parse_map(map_text(data, "level.txt")), data)
    outcome(parse_map, text)


@pytest.mark.parametrize("form", FORMS)
def test_a_stray_letter_never_silently_changes_the_map(form):
    text = FORMS[form]
    for place in range(len(text)):
        tilemap = outcome(parse_map, text[:place] + "l" + text[place + 1 :])
        assert tilemap is None or [list(row) for row in tilemap.rows] == ROWS, place
