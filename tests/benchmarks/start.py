"""Each lesson's first cell beside importing pyplot and ipywidgets, each in a new Python."""

import statistics
import subprocess
import sys

import nbformat

from tests.benchmarks.report import Row, print_table
from tests.driver import LESSONS

PEER = "import matplotlib.pyplot, ipywidgets"
# A kernel has loaded IPython before any cell runs, so neither side is timed for that.
TIMED = (
    "import ipykernel.ipkernel, time\nt = time.perf_counter()\n{}\nprint(time.perf_counter() - t)"
)


def milliseconds(code):
    command = [sys.executable, "-c", TIMED.format(code)]
    return 1000 * float(subprocess.run(command, capture_output=True, check=True).stdout)


def compare(path, repeats=3):
    cell = next(cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")
    pairs = [(milliseconds(cell.source), milliseconds(PEER)) for _ in range(repeats)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    return Row(
        f"Lesson {path.name[:2]}, first cell", "pyplot, ipywidgets", ours, theirs, "ms", 1 / 1.5
    )


def run():
    return [compare(path) for path in LESSONS]


if __name__ == "__main__":
    print_table(run())
