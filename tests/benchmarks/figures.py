"""Each lesson's main figure beside `interact`, in JupyterLab in Chromium.

python -m tests.benchmarks.figures [04 07 ...]
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.report import Row, print_table
from tests.browser import lab
from tests.driver import LESSONS, NOTEBOOKS

STRICTER = ("04", "07")
GAMES = ("10", "15")
MEASURE = "([area, target, places]) => measure(area, target, places)"


def run(numbers=()):
    lessons = [path for path in LESSONS if not numbers or path.name[:2] in numbers]
    with tempfile.TemporaryDirectory() as folder, lab.Server(folder) as server:
        return [row for path in lessons for row in _compare(server, path)]


def add_probe(page):
    page.add_init_script(path=Path(__file__).with_name("probe.js"))


def _compare(server, path):
    cells = [
        f"import sys; sys.path.insert(0, {str(NOTEBOOKS.parent)!r})\n"
        "from tests.benchmarks import baseline\n"
        f"live, twin = (baseline.main_figure({str(path)!r}) for _ in range(2))",
        "live",
        "baseline.under_interact(twin)",
    ]
    if is_dragon := path.name[:2] == "10":
        cells.append(f"baseline.on_worked_answers({str(path)!r})")

    with lab.chromium() as browser, server.open(browser, cells, before=add_probe) as notebook:
        plan = notebook.python("baseline.route(live)")
        ours, theirs = drag_figure(notebook.figure(), plan), _drag_interact(notebook.page)
        worked = is_dragon and drag_figure(notebook.figure(1), plan)
    is_game = path.name[:2] in GAMES
    strict, name = path.name[:2] in STRICTER, f"Lesson {path.name[:2]}"

    def row(work, key, unit, goal, **options):
        return Row(f"{name}, {work}", "interact", ours[key], theirs[key], unit, goal, **options)

    rows = [
        row("frames", "fps", "/s", 7 if strict or is_game else 5, more_is_better=True, enough=55),
        row("delay", "delay", "ms", 6 if is_game else 4),
        row("bytes a frame", "kB", "kB", 8 if strict else None),
    ]
    if worked:
        work, peer = f"{name}, worked answers", "the library's"
        rows += [
            Row(
                f"{work}, frames", peer, worked["fps"], ours["fps"], "/s", 0.8, more_is_better=True
            ),
            Row(f"{work}, delay", peer, worked["delay"], ours["delay"], "ms", 0.8),
        ]
    return rows


def drag_figure(figure, plan):
    figure.page.wait_for_timeout(1500)
    box = figure.canvas.bounding_box()
    places = [
        (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in plan["places"]
    ]
    result = _measure(figure.box, figure.canvas, figure.at(*plan["press"]), places)
    assert not figure.error.inner_text(), figure.error.inner_text()
    figure.box.evaluate("box => box.querySelector('.fa-pause')?.click()")
    return result


def _drag_interact(page):
    area = page.locator(".widget-interact")
    area.evaluate("area => area.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(1000)
    knob = area.locator(".noUi-handle")
    box = knob.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return _measure(area, knob, (x, y), [(x + 2 + step % 131, y) for step in range(400)])


def _measure(area, target, press, places):
    mouse = area.page.mouse
    mouse.move(*press)
    mouse.down()
    result = area.page.evaluate(MEASURE, [area.element_handle(), target.element_handle(), places])
    mouse.up()
    return result


if __name__ == "__main__":
    print_table(run(sys.argv[1:]))
