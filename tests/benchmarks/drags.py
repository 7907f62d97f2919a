"""Every lesson's main figure, dragged on the site, beside the quickest of them.

taskset -c 0 python -m tests.benchmarks.drags [NN ...]    # as on a laptop with one core
"""

import sys
import tempfile

from lesson_lib.exercises.notebook import tags
from lesson_tools import cli
from lesson_tools.edition import lesson_files, read
from tests.benchmarks import baseline
from tests.benchmarks.figures import add_probe, drag_figure
from tests.benchmarks.report import Row, print_table
from tests.browser import lab, site


def run(numbers=()):
    if not site.distribution():
        print(f"The drags are left out: {site.NO_PYODIDE}", file=sys.stderr)
        return
    rates = {}
    with tempfile.TemporaryDirectory() as name, lab.chromium() as browser:
        cli.main(["site", f"{name}/site", *numbers, "--pyodide", site.distribution()])
        with site.serving(name) as host, browser.new_context(viewport=lab.SCREEN) as context:
            add_probe(page := context.new_page())
            lesson = site.Lesson(page).open(f"{host.url}/site/")
            for path in (
                each for each in lesson_files() if each.name[:2] in numbers or not numbers
            ):
                main = ["main-figure" in tags(cell) for cell in read(path).cells].index(True)
                plan = baseline.route(baseline.main_figure(path))
                box = lesson.go(path.name[:2]).ready().cell(main).locator(".cf-live")
                rates[path.name[:2]] = drag_figure(lab.Figure(box), plan)["fps"]
                print(path.stem, round(rates[path.name[:2]]), file=sys.stderr)
    for number, rate in rates.items():
        work, best = f"Site, lesson {number}, frames", max(rates.values())
        yield Row(work, "the quickest", rate, best, "/s", 1, more_is_better=True, enough=55)


if __name__ == "__main__":
    print_table(run(sys.argv[1:]))
