"""A scrolling level beside lesson 15's snake, in JupyterLab and on the site.

python -m tests.benchmarks.games
"""

import statistics
import sys
import tempfile
from pathlib import Path

from lesson_lib.exercises.notebook import tags
from lesson_tools import cli
from lesson_tools.edition import find_lesson, read
from tests.benchmarks.figures import add_probe
from tests.benchmarks.report import Row, print_table
from tests.browser import lab, site

LEVEL = """
import math
from types import SimpleNamespace
from lesson_lib import Rect, TileMap
from lesson_lib.live import play

level = TileMap([[y > 12 or (y % 4 == 1 and x % 9 < 3) for x in range(200)] for y in range(15)])
BRICK, BAT = ["nnon", "oooo", "onnn", "oooo"], ["p.....p", "pp.p.pp", ".ppwpp.", "...p..."]


def run_on(game, held, seconds):
    game.time += seconds


def draw_level(game, pen):
    x = 14 + 8 * game.time % 172
    pen.camera((x, 7), level)
    pen.cells(level, picture=BRICK)
    for i in range(50):
        place = x + 12 * math.sin(game.time + i), 6 + 5 * math.cos(2 * game.time + i * i)
        pen.sprite(BAT, place, flip=i % 2, angle=i % 3 * 40 * game.time)
    return f"{x:.0f} tiles"


play(lambda: SimpleNamespace(time=0), run_on, draw_level, size=(28, 15))
"""


def run():
    lesson = find_lesson("15")
    main = next(i for i, cell in enumerate(read(lesson).cells) if "main-figure" in tags(cell))
    with tempfile.TemporaryDirectory() as name, lab.chromium() as browser:
        root = Path(name)
        with (
            lab.Server(root / "lab") as server,
            server.open(browser, lesson, before=add_probe) as notebook,
        ):
            yield _compare("JupyterLab", notebook, main)
        if not site.distribution():
            print(f"The site is left out: {site.NO_PYODIDE}", file=sys.stderr)
            return
        cli.main(["site", str(root / "site"), "--pyodide", site.distribution()])
        with site.serving(name) as host, browser.new_context(viewport=lab.SCREEN) as context:
            add_probe(page := context.new_page())
            notebook = site.Lesson(page)
            notebook.open(site.address(f"{host.url}/site", lesson.name))
            yield _compare("Site", notebook, main)


def _compare(where, notebook, main):
    notebook.page.evaluate(
        f"([index, source]) => void {notebook.PANEL}.model.sharedModel"
        ".insertCell(index, {cell_type: 'code', source})",
        [main + 1, LEVEL],
    )
    notebook.run_cell(main + 1)
    cells = notebook.page.locator(".jp-Notebook .jp-Cell")
    rates = [[_rate(cells.nth(index)) for index in (main + 1, main)] for _ in range(3)]
    ours, theirs = map(statistics.median, zip(*rates, strict=True))
    work = f"{where}, a scrolling level, frames"
    return Row(work, "lesson 15", ours, theirs, "/s", 1, more_is_better=True, enough=55)


def _rate(cell):
    figure = lab.Figure(cell.locator(".cf-live"))
    figure.press("Play")
    figure.page.wait_for_timeout(500)
    rate = figure.canvas.evaluate("canvas => frameRate(canvas)")
    assert not figure.error.inner_text(), figure.error.inner_text()
    figure.press("Reset" if figure.box.locator(".widget-slider").count() else "Pause")
    return rate


if __name__ == "__main__":
    print_table(run())
