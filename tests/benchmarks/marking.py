"""`lessons grade` beside running the same notebooks with nbclient, on the same cores.

python -m tests.benchmarks.marking [STUDENTS [MORE_STUDENTS]]
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from nbclient import NotebookClient

from lesson_tools.edition import find_lesson, read
from lesson_tools.grade.marks import cores
from tests.benchmarks.report import Row, print_table
from tests.course.homework import answered, lay_out

SLIPS = {  # each student makes one of these
    "01": ("a.left < b.right", "a.left <= b.right"),
    "02": ("reach * reach", "reach"),
    "03": ("dx * dx + dy * dy", "max(dx * dx, dy * dy)"),
    "04": ("radians(-rotated", "radians(rotated"),
}


def run(students=30, more=300):
    with tempfile.TemporaryDirectory() as name:
        few, many = (_class_of(count, Path(name, str(count))) for count in (students, more))
        seconds, megabytes = _grade(few)
        work = f"Marking {students} students"
        yield Row(work, "nbclient", seconds, _execute(few), "s", 4)
        long, most = _grade(many)
        work, peer = f"Marking {more} students", f"{students} students"
        yield Row(f"{work}, each", peer, long / more, seconds / students, "s", 0.9)
        yield Row(f"{work}, peak memory", peer, most, megabytes, "MB", 0.9)


def _class_of(count, folder):
    for student in range(count):
        slip = list(SLIPS)[student % len(SLIPS)]
        work = {find_lesson(n).name: answered(n, *[SLIPS[n]] * (n == slip)) for n in SLIPS}
        lay_out(folder / f"student {student}", work)
    return folder


def _grade(folder):
    command = [sys.executable, "-m", "lesson_tools.cli", "grade", folder, f"{folder} marks"]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.2)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1e6


def _execute(folder):
    def execute(path):
        NotebookClient(read(path), resources={"metadata": {"path": str(path.parent)}}).execute()

    start = time.perf_counter()
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(execute, folder.rglob("*.ipynb")))
    return time.perf_counter() - start


if __name__ == "__main__":
    print_table(run(*map(int, sys.argv[1:])))
