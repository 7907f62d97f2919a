"""Answers as students write them in lesson 05, and the mistakes they are told of."""

from lesson_lib.exercises import check


def test_floor_division_with_one_added_is_named():
    def cells_under(rect, tile):
        columns = range(rect.left // tile, rect.right // tile + 1)
        rows = range(rect.top // tile, rect.bottom // tile + 1)
        return [(x, y) for x in columns for y in rows]

    assert "a touched cell counted" in check("cells_under", cells_under).message
