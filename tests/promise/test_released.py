"""The released notebooks run on today's package.

released/ is what `lessons copy --solutions` wrote at commit 6b2a850, less its outputs. That
release's Chinese edition has the same ids and the same code, but for its language.
"""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import lesson_lib
from lesson_lib.creature import steer
from lesson_lib.exercises.notebook import code_cells, tags
from lesson_lib.language import languages, set_language, tr
from lesson_lib.live import show_source
from lesson_tools import copy
from lesson_tools.edition import edition_folder, load_edition, read
from tests.tools.running import run

RELEASED = Path(__file__).with_name("released")
each_lesson = pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("*.ipynb")), ids=lambda path: path.stem
)


def has_moved(source):
    """Two listings name private functions that are gone. They run, and say what to do."""
    return '"polygons._' in source or '"motion._window' in source


@pytest.mark.slow
@each_lesson
def test_it_runs_its_answers_pass_and_its_listings_show(path):
    code = ["en", "zh"][int(path.name[:2]) % 2]  # their code is the same
    notebook = read(path)
    cells = code_cells(notebook)
    cells[0].source = cells[0].source.replace('set_language("en")', f'set_language("{code}")')
    run(notebook)  # an error or a warning raises
    set_language(code)
    for cell in cells:
        pages = [output.get("data", {}).get("text/html", "") for output in cell.outputs]
        if "exercise" in tags(cell):
            assert f"✓ {tr('Correct!')}" in "".join(pages), cell.source
        if "source" in tags(cell):
            listed = ["<pre" in page for page in pages]
            assert listed == [True] * cell.source.count("show_source(") or has_moved(cell.source)
        if "main-figure" in tags(cell):
            assert any("cf-still" in page for page in pages)


@each_lesson
def test_each_function_that_a_listing_names_is_in_it(path, monkeypatch):
    pages = []
    monkeypatch.setattr(
        "IPython.display.display", lambda data, raw: pages.append(data["text/html"])
    )
    for cell in code_cells(read(path)):
        if "source" in tags(cell) and not has_moved(cell.source):
            exec(cell.source, vars(lesson_lib) | {"show_source": show_source, "steer": steer})
            shown = BeautifulSoup("".join(pages), "html.parser").get_text()
            for name in re.findall(r'(\w+)"?[,)]', cell.source.replace("helpers=True", "")):
                assert re.search(rf"def _?{name.lstrip('_')}\(", shown), name
            assert "helpers" not in cell.source or shown.count("def ") > 1


@each_lesson
@pytest.mark.parametrize("code", languages())
def test_every_cell_keeps_its_id(path, code):
    """An id is how a cell in a student's copy is matched with the same cell of a later lesson."""
    released = [cell.id for cell in read(path).cells]
    ids = [cell.id for cell in read(edition_folder(code) / path.name).cells]
    assert set(released) <= set(ids)


def test_its_worked_edition_is_still_known_for_one():
    assert copy.clash(RELEASED, load_edition("en", solutions=True), solutions=True) is None
    assert "worked edition" in copy.clash(RELEASED, load_edition("en"), solutions=False)
