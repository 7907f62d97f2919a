"""Answers as students write them in lessons 05 and 06, and the mistakes they are told of."""

import nbformat

from lesson_lib.exercises import check
from tests.driver import NOTEBOOKS


def test_floor_division_with_one_added_is_named():
    def cells_under(rect, tile):
        columns = range(rect.left // tile, rect.right // tile + 1)
        rows = range(rect.top // tile, rect.bottom // tile + 1)
        return [(x, y) for x in columns for y in rows]

    assert "a touched cell counted" in check("cells_under", cells_under).message


def test_the_bug_planted_in_the_search_is_named():
    cells = nbformat.read(NOTEBOOKS / "06_a_star.ipynb", 4).cells
    source = next(cell.source for cell in cells if "def suspect_search" in cell.source)
    results = []
    exec(f"import heapq\n{source}", {"check": lambda *given: results.append(check(*given))})
    assert "h added into g" in results[0].message
