"""Run one student's notebooks, fenced in, in a process of their own: `python -m … JOB.json`.

It adds a line to the job's results as each step begins, and one for each finished notebook.
So when this process dies, `marks` knows which step to blame, and starts another that leaves it out.
"""

import base64
import contextlib
import json
import os
import site
import sys
import sysconfig
import tempfile
import zoneinfo
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.font_manager import fontManager

from lesson_lib import language
from lesson_lib.exercises.calling import Function
from lesson_lib.exercises.checker import judge
from lesson_lib.exercises.exercise import Exercise
from lesson_lib.exercises.fence import Fence, fenced
from lesson_lib.exercises.notebook import parse
from lesson_lib.exercises.released import digest
from lesson_lib.exercises.result import (
    Result,
    case_of,
    explanation,
    kind_of,
    not_yet,
    still_of,
    why,
)
from lesson_lib.exercises.run import Attempt, Run
from lesson_lib.exercises.shell import working_in
from lesson_lib.exercises.values import shorten
from lesson_lib.language import tr, translations
from lesson_tools.tasks import skippable_in, tasks

MOST_MEMORY, _LARGEST_FILE = 2 * 2**30, 100 * 2**20  # bytes
_MOST_CODE = 6000  # characters
_HARMLESS = "PATH", "SYSTEMROOT", "MPLBACKEND", "LANG"  # of the environment


class _Job:
    """What `marks` has asked for, and the file in which to answer."""

    def __init__(self, order: Path) -> None:
        self.asked: dict[str, Any] = json.loads(order.read_bytes())
        self.own: dict[str, Exercise] = {}  # the teacher's exercises
        self.skippable: set[str] = set()
        self._results = os.open(self.asked["results"], os.O_WRONLY | os.O_APPEND)

    def write(self, **fields: object) -> None:
        os.write(self._results, f"{json.dumps(fields)}\n".encode())

    def begin(self, step: str) -> bool:
        """False for a step that has ended an earlier process."""
        if step in self.asked["fatal"]:
            return False
        self.write(step=step)
        return True

    def picture_name(self, result: Result) -> str:
        """Students who make one known mistake in one case share its picture."""
        return digest(ascii([result.mistake or self.asked["place"], case_of(result)]))


class _Marking(Run):
    """Explains and draws each failure at its check, before a later cell changes the function."""

    is_unattended = True

    def __init__(self, job: _Job, path: str, code: list[str], stubs: dict[str, str]) -> None:
        super().__init__(code, path, stubs, job.skippable)
        self._job, self._step = job, path

    def run_cell(self, place: str, code: str) -> None:
        if self._job.begin(place):
            self._step = place
            super().run_cell(place, code)
        else:
            self.on_failure(_died())

    def on_failure(self, result: Result) -> None:
        _end_if_full(result)
        super().on_failure(result)

    def errors_above(self, cell: int) -> list[str]:
        """The first is often the cause of the others."""
        words = tr("Further up, in code cell {number}:")
        earlier = [each for each in self.failures.items() if each[0] < cell][:3]
        return [f"{tr(words, number=n + 1)} {why(result)}" for n, result in earlier]

    def judge(self, name: str, function: Function, *, explain: bool) -> Result:
        job, home = self._job, getattr(getattr(function, "__code__", None), "co_filename", "")
        if not job.begin(f"{name} in {home}"):
            return _died()
        result = judge(job.own.get(name, name), function, explain=explain)
        _end_if_full(result)
        picture = job.picture_name(result)
        is_wanted = explain and result.state == "wrong" and picture not in job.asked["drawn"]
        if is_wanted and job.begin(f"picture of {name} in {home}") and (png := still_of(result)):
            job.write(picture=picture, png=base64.b64encode(png).decode())
        job.begin(self._step)
        return result


def work(job: _Job) -> None:
    language.set_language(job.asked["language"])
    translations(job.asked["language"])  # now, as Babel looks outside the fence
    vars(language)["set_language"] = lambda _: None  # the report keeps to the teacher's
    course, place = Path(job.asked["course"]), Path(job.asked["place"])
    for name in job.asked["lessons"]:  # the teacher's code is loaded before any of the student's
        lesson = parse((course / name).read_bytes())
        job.skippable |= skippable_in(lesson)
        job.own |= {task.name: task.own for task in tasks(name, lesson, course) if task.own}
    files, desk = place / "files", place / "room/desk"
    sys.path += sorted({str(desk / each.parent.relative_to(files)) for each in files.rglob("*.py")})
    with _shut_in(desk.parent, files):
        for path, (code, stubs) in job.asked["notebooks"].items():
            attempts, run = dict.fromkeys(stubs, Attempt(_died())), None
            if job.begin(path):
                _put_back(files, desk)
                with working_in((desk / path).parent):
                    attempts = (run := _Marking(job, path, code, stubs)).run()
                    job.begin(path)
            verdicts = [
                {
                    "name": name,
                    "state": result.state,
                    "message": result.message,
                    "kind": kind_of(result),
                    "advice": explanation(result),
                    "picture": job.picture_name(result),
                    "code": shorten(source, _MOST_CODE),
                    "errors": run.errors_above(cell) if run and result.state == "wrong" else [],
                    "is_unsure": not run or run.was_typed_into or bool(run.failures),
                }
                for name, (result, _, source, cell, _) in attempts.items()
            ]
            job.write(notebook=path, verdicts=verdicts)


def _put_back(files: Path, desk: Path) -> None:
    """Whatever the last notebook deleted. What it wrote stays, as it would for the student."""
    os.makedirs(tempfile.gettempdir(), exist_ok=True)
    for file in (each for each in files.rglob("*") if each.is_file()):
        if not (copy := desk / file.relative_to(files)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())


def _shut_in(room: Path, files: Path) -> contextlib.AbstractContextManager[None]:
    """Besides the desk's room and these files, only Python, its libraries and fonts are read."""
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE, _LARGEST_FILE))
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib")]
    libraries += [*site.getsitepackages(), site.getusersitepackages(), matplotlib.get_cachedir()]
    libraries += [*zoneinfo.TZPATH, "/etc/localtime"]
    libraries += [each for each in sys.path if each.endswith(("-packages", "DLLs", ".zip"))]
    fonts = (font.fname for font in fontManager.ttflist)
    readable = {*libraries, *fonts, str(files), os.path.dirname(language.__file__)}
    # On Windows, site counts all of Python's folder, and a teacher may keep files there.
    places = [Path(each).resolve() for each in readable - {sys.prefix}]
    room.mkdir(exist_ok=True)
    keep = {name: os.environ[name] for name in _HARMLESS if name in os.environ}
    os.environ.clear()  # it may hold the teacher's passwords
    os.environ.update(keep, HOME=str(room), USERPROFILE=str(room))
    tempfile.tempdir = str(room / "temp")
    return fenced(Fence(room.resolve(), sorted(places, key=Path.is_file)))


def _died() -> Result:
    words = tr("Your code stopped Python itself, filled its memory, or got stuck in one step.")
    return not_yet(tr("Python itself was stopped"), words)


def _end_if_full(result: Result) -> None:
    if kind_of(result) == "MemoryError":  # the notebook may be holding on to all that there is
        os._exit(1)


if __name__ == "__main__":
    work(_Job(Path(sys.argv[1])))
    os._exit(0)  # without waiting for any thread that a student started
