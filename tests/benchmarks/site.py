"""The site beside JupyterLab and beside stock JupyterLite. It needs PYODIDE, as the tests do.

python -m tests.benchmarks.site [04 07 ...]
"""

import gzip
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

import nbformat
import psutil

from lesson_lib.exercises.notebook import tags
from lesson_tools import cli
from lesson_tools.edition import read
from tests.benchmarks import baseline
from tests.benchmarks.figures import add_probe, drag_figure
from tests.benchmarks.report import Row, print_table
from tests.browser import lab, site
from tests.driver import LESSONS

PLOT = "import matplotlib.pyplot as plt\nplt.plot([0, 1], [0, 1])\nplt.show()"


def run(numbers=()):
    if not site.distribution():
        print(f"The site is left out: {site.NO_PYODIDE}", file=sys.stderr)
        return
    lessons = [path for path in LESSONS if not numbers or path.name[:2] in numbers]
    with tempfile.TemporaryDirectory() as name, site.serving(name) as host:
        root = Path(name)
        cli.main(["site", str(root / "ours"), "--pyodide", site.distribution()])
        _build_stock(root / "stock")
        yield from _sizes(host, root)
        yield _start(host)
        yield from _one_python(host, lessons)
        with lab.Server(root / "lab") as server:
            yield from (_frames(host, server, path) for path in lessons)


def _build_stock(output):
    """JupyterLite as it comes, with the same Pyodide, and a notebook of one plot."""
    work = output.with_name("stock-source")
    (work / "files").mkdir(parents=True)
    shutil.copytree(site.distribution(), work / "static/pyodide")
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    cells = [nbformat.v4.new_code_cell(PLOT)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, work / "files/plot.ipynb")
    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    config = {"exposeAppInBrowser": True, "litePluginSettings": kernel}
    (work / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": config}))
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", output]
    subprocess.run(command, cwd=work, check=True, capture_output=True)
    # Stock asks PyPI for comm as it starts. Here it is given the site's own.
    ours = output.with_name("ours") / "app/python"
    comm = json.loads((ours / "pyodide-lock.json").read_bytes())["packages"]["comm"]
    shutil.copy(ours / comm["file_name"], output / "static/pyodide")
    lock = json.loads((output / "static/pyodide/pyodide-lock.json").read_bytes())
    lock["packages"]["comm"] = comm
    (output / "static/pyodide/pyodide-lock.json").write_text(json.dumps(lock))


def _sizes(host, root):
    def megabytes(lesson, number):
        host.asked.clear()
        if lesson.page.url == "about:blank":
            lesson.open(site.address(f"{host.url}/ours", number))
        else:
            lesson.page.locator(f".jp-Notebook h3 a[href*='{number}_']").last.click()
            lesson.shows(number).ready()
        files = [root / unquote(path[1:]) for path, status in host.asked if status == 200]
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6

    with lab.chromium() as browser, tempfile.TemporaryDirectory() as profile:
        # A profile on disk, because a throw-away one caches too little.
        options = {"executable_path": lab.chromium_path(), "args": lab.ARGUMENTS}
        with browser.browser_type.launch_persistent_context(profile, **options) as context:
            lesson = site.Lesson(context.new_page())
            first, later = megabytes(lesson, "12"), megabytes(lesson, "13")  # 13 is the largest
    return [
        Row("Site, first visit", "the budget", first, 30, "MB", 1),
        Row("Site, the next lesson", "the budget", later, 1, "MB", 1),
    ]


def _start(host):
    def seconds(address, wait):
        with lab.chromium() as browser, browser.new_context(viewport=lab.SCREEN) as context:
            lesson, start = site.Lesson(context.new_page()), time.perf_counter()
            lesson.page.goto(address)
            wait(lesson)
            return time.perf_counter() - start

    def figure_answers(lesson):
        # A frame is Python's answer to the page's first message, so the way back is open too.
        lesson.page.wait_for_selector(".cf-live canvas[data-frame]", state="attached")

    def plot_shows(lesson):
        lesson.page.wait_for_function(f"{lesson.PANEL}?.sessionContext?.session?.kernel")
        lesson.run_all()
        lesson.page.wait_for_selector(".jp-OutputArea img")

    stock = f"{host.url}/stock/notebooks/index.html?path=plot.ipynb"
    ours = site.address(f"{host.url}/ours", "04")
    pairs = [(seconds(ours, figure_answers), seconds(stock, plot_shows)) for _ in range(3)]
    medians = map(statistics.median, zip(*pairs, strict=True))
    return Row("Site, link to figure", "stock JupyterLite", *medians, "s", 1 / 0.55)


def _one_python(host, lessons):
    """Go through the lessons in one page, and then open each alone."""

    def main_figure_answers(lesson, path):
        main = next(i for i, cell in enumerate(read(path).cells) if "main-figure" in tags(cell))
        script = """([main, number]) => document.querySelector(".jp-Notebook h1")?.textContent
            .startsWith(number) && document.querySelectorAll(".jp-Notebook .jp-Cell")[main]
            .querySelector("canvas[data-frame]") && performance.now()"""
        return lesson.page.wait_for_function(script, arg=[main, path.name[:2]]).json_value() / 1000

    def visit(paths):
        with lab.chromium() as browser, browser.new_context(viewport=lab.SCREEN) as context:
            lesson = site.Lesson(context.new_page())
            lesson.page.goto(site.address(f"{host.url}/ours", paths[0].name))
            times = [main_figure_answers(lesson, paths[0])]
            for path in paths[1:]:
                link = lesson.ready().page.locator(f".jp-Notebook a[href*='{path.name}']").last
                if not link.count():
                    link = lesson.page.locator(f"#course-front [data-path$='{path.name}']")
                    lesson.page.locator("#course-home").click()
                clicked = link.evaluate("link => [performance.now(), link.click()][0]") / 1000
                times.append(main_figure_answers(lesson, path) - clicked)
            context.new_cdp_session(lesson.ready().page).send("HeapProfiler.collectGarbage")
            found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
            pages = [each["id"] for each in found["processInfo"] if each["type"] == "renderer"]
            return times, max(psutil.Process(each).memory_info().rss for each in pages) / 1e6

    (first, *later), memory = visit(lessons)
    if later:
        onward = statistics.median(later)
        yield Row("Site, Next to figure", "the first lesson", onward, first, "s", 1 / 0.15)
        alone = max(visit([path])[1] for path in lessons)
        yield Row("Site, memory at the end", "the heaviest lesson", memory, alone, "MB", 1 / 1.5)


def _frames(host, server, path):
    plan = baseline.route(baseline.main_figure(path))
    main = next(i for i, cell in enumerate(read(path).cells) if "main-figure" in tags(cell))

    def frames(page):
        box = page.locator(".jp-Notebook .jp-Cell").nth(main).locator(".cf-live")
        return drag_figure(lab.Figure(box), plan)["fps"]

    with lab.chromium() as browser:
        with server.open(browser, path, before=add_probe) as notebook:
            theirs = frames(notebook.page)
        with browser.new_context(viewport=lab.SCREEN) as context:
            add_probe(page := context.new_page())
            site.Lesson(page).open(site.address(f"{host.url}/ours", path.name))
            ours = frames(page)
    work = f"Site, lesson {path.name[:2]}, frames"
    return Row(work, "JupyterLab", ours, theirs, "/s", 1, more_is_better=True, enough=55)


if __name__ == "__main__":
    print_table(run(sys.argv[1:]))
