"""The animals of lessons 18 and 19 on the site, on the worked answers, beside an empty game.

python -m tests.benchmarks.animals
taskset -c 0 python -m tests.benchmarks.animals    # as on a laptop with one core
"""

import statistics
import sys
import tempfile

from lesson_tools import cli
from tests.benchmarks.figures import add_probe
from tests.benchmarks.report import Row, print_table
from tests.browser import lab, site

EMPTY = """play(lambda: [0], lambda game, held, seconds: game.append(game.pop() + seconds),
    lambda game, pen: pen.circles([(game[0] % 32, 9)], 1, "red"))"""


def run():
    if not site.distribution():
        print(f"The animals are left out: {site.NO_PYODIDE}", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as name, lab.chromium() as browser:
        lessons = [f"{name}/site", "18", "19", "--solutions"]
        cli.main(["site", *lessons, "--pyodide", site.distribution()])
        with site.serving(name) as host, browser.new_context(viewport=lab.SCREEN) as context:
            add_probe(page := context.new_page())
            for number in "18", "19":
                lesson = site.Lesson(page).open(site.address(f"{host.url}/site", number))
                place = lesson.place_of("MY_ANIMAL = ")
                page.evaluate(
                    f"([index, source]) => void {lesson.PANEL}.model.sharedModel"
                    ".insertCell(index, {cell_type: 'code', source})",
                    [place + 2, EMPTY],
                )
                lesson.run_cell(place + 2)
                empty = _rate(lesson.cell(place + 2))
                for preset, who in ("Mine", "one animal"), ("Ten at once", "ten animals"):
                    ours = _rate(lesson.cell(place), preset)
                    work = f"Site, lesson {number}, {who}, frames"
                    yield Row(work, "one dot", ours, empty, "/s", 1, more_is_better=True, enough=55)


def _rate(cell, *presets):
    figure = lab.Figure(cell.locator(".cf-live"))
    for label in *presets, "Play":
        figure.press(label)
    figure.page.wait_for_timeout(1500)
    rates = [figure.canvas.evaluate("canvas => frameRate(canvas)") for _ in range(3)]
    assert not figure.error.inner_text(), figure.error.inner_text()
    figure.press("Pause")
    return statistics.median(rates)


if __name__ == "__main__":
    print_table(run())
