import nbformat

from lesson_lib.exercises import check
from tests.driver import NOTEBOOKS


def test_the_bug_planted_in_the_search_is_named():
    cells = nbformat.read(NOTEBOOKS / "06_a_star.ipynb", 4).cells
    source = next(cell.source for cell in cells if "def suspect_search" in cell.source)
    results = []
    exec(f"import heapq\n{source}", {"check": lambda *given: results.append(check(*given))})
    assert "h added into g" in results[0].message
