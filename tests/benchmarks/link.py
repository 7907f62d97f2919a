"""A shared game's link, from cold, beside bare Pyodide with numpy. It needs PYODIDE.

python -m tests.benchmarks.link
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

from lesson_tools import cli
from tests.benchmarks.report import Row, print_table
from tests.browser import lab, site

BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide({ packages: ["numpy"] })).runPython("import numpy");
document.body.append(Object.assign(document.createElement("canvas"), { className: "done" }));
</script><body>"""


def run():
    if not site.distribution():
        print(f"The link is left out: {site.NO_PYODIDE}", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as name, site.serving(name) as host:
        root = Path(name)
        cli.main(["site", str(root / "ours"), "15", "--pyodide", site.distribution()])
        (shutil.copytree(site.distribution(), root / "bare") / "bare.html").write_text(BARE)
        pages = _link_of_the_game(host), f"{host.url}/bare/bare.html"
        rounds = [[_open(host, root, page) for page in pages] for _ in range(5)]
    for part, (work, unit, goal) in enumerate([("time", "s", 1.25), ("download", "MB", 1.6)]):
        both = (statistics.median(each[side][part] for each in rounds) for side in (0, 1))
        yield Row(f"A link from cold, {work}", "Pyodide with numpy", *both, unit, 1 / goal)


def _link_of_the_game(host):
    with lab.chromium() as browser:
        page = site.Lesson(browser.new_page()).open(site.address(f"{host.url}/ours", "15")).page
        page.get_by_role("button", name="Share").last.click()
        return page.get_by_role("link", name="Try it").get_attribute("href")


def _open(host, root, address):
    """Seconds until it shows, and megabytes from a server that compresses nothing."""
    with lab.chromium() as browser:
        page = browser.new_page()
        host.asked.clear()
        start = time.perf_counter()
        page.goto(address)
        page.wait_for_selector("canvas[data-frame], canvas.done", timeout=lab.PATIENCE)
        seconds = time.perf_counter() - start
    files = [root / unquote(path[1:]) for path, status in host.asked if status == 200]
    return seconds, sum(file.stat().st_size for file in files) / 1e6


if __name__ == "__main__":
    print_table(run())
