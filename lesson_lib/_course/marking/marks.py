"""Mark a class: each student in a scratch folder and a process of their own."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

from lesson_lib._course import CourseError
from lesson_lib._course.console import say, with_progress
from lesson_lib._course.editions import Edition
from lesson_lib._course.folders import write_new
from lesson_lib._course.lessons import code_cells
from lesson_lib._course.marking import submissions
from lesson_lib._course.marking.report import Marked, Report, Verdict
from lesson_lib._course.recognise import Recogniser, parsed
from lesson_lib._course.tasks import tasks
from lesson_lib.language import tr

SECONDS_AN_EXERCISE = 45.0
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def grade(
    folder: Path, out: Path, edition: Edition, known: Edition, language: str, *, is_chosen: bool
) -> None:
    """Mark the lessons of `edition`: all if they were chosen, or else those that were handed in.

    `known` has other lessons, which are recognised and left out.
    """
    students, strays = submissions.by_student(folder, known.lessons | edition.lessons)
    report = Report(out, folder, language)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        marker = _Marker(Path(scratch), edition, known, language)
        pool = ThreadPoolExecutor(cores())
        try:
            for each in with_progress(pool.map(marker.mark, students.items()), len(students)):
                report.add(each, marker.pictures)
        finally:
            pool.shutdown(cancel_futures=True)
        lessons = [name for name in edition.lessons if is_chosen or name in report.handed_in]
        columns = marker.names(lessons)
        notes = [tr("Not notebooks, so not marked: {names}", names=", ".join(strays))] * bool(
            strays
        )
        for line in report.finish(columns, notes, marker.pictures):
            say(line)
    say(tr("Students marked: {count}", count=len(students)))
    say(tr("Open {page} in a browser.", page=out / "index.html"))


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, 8)


class _Marker:
    def __init__(self, scratch: Path, edition: Edition, known: Edition, language: str) -> None:
        self._scratch, self._language = scratch, language
        self._course, self.pictures = scratch / "course", scratch / "pictures"
        for folder in self._course, self.pictures:
            folder.mkdir()
        write_new(self._course, edition.linked.items())
        self._recogniser = Recogniser(
            edition.lessons | known.lessons | edition.lessons
        )  # ties go to ours
        self._code = {
            n: [c.source for c in code_cells(each)] for n, each in edition.lessons.items()
        }
        self._names = {
            name: [task.exercise.name for task in tasks(name, code, self._course)]
            for name, code in self._code.items()
        }

    def names(self, lessons: list[str]) -> list[str]:
        return list(dict.fromkeys(name for lesson in lessons for name in self._names[lesson]))

    def mark(self, student: tuple[str, list[submissions.File]]) -> Marked:
        marked = Marked(student[0])
        with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as name:
            desk = Path(name, "desk")
            desk.mkdir()
            copies = self._lay_out(student[1], desk, marked)
            marked.lessons = [lesson for lesson in self._code if lesson in copies]
            wanted = self.names(marked.lessons)
            lessons = {n: {"code": self._code[n], "copies": copies[n]} for n in marked.lessons}
            while len(marked.verdicts) < len(wanted):
                marked.verdicts |= self._run(desk, lessons, done=list(marked.verdicts))
        return marked

    def _lay_out(
        self, files: list[submissions.File], desk: Path, marked: Marked
    ) -> dict[str, list[str]]:
        """Put their work on the desk, under names of our own. Returns each lesson's copies."""
        copies: dict[str, list[str]] = {}
        found_in: dict[str, list[str]] = {}
        for number, (name, content) in enumerate(submissions.contents(files, marked.notes)):
            if name.lower().endswith(".py"):
                if (module := PurePosixPath(name).stem).isidentifier() and len(module) < 100:
                    (desk / f"{module}.py").write_bytes(content)
            elif (notebook := parsed(content)) is None:
                marked.notes.append(tr("{name} is damaged, and will not open.", name=name))
            elif (lesson := self._recogniser.lesson_of(notebook)) not in self._code:
                marked.notes.append(tr("{name} is none of the lessons being marked.", name=name))
            else:
                assert lesson
                (desk / f"{number}.ipynb").write_bytes(content)
                copies.setdefault(lesson, []).append(f"{number}.ipynb")
                found_in.setdefault(lesson, []).append(name)
        for lesson, names in found_in.items():
            if len(names) > 1:
                twice = tr(
                    "{name} was found more than once, and the best answers count:", name=lesson
                )
                marked.notes.append(f"{twice} {', '.join(names)}")
        return copies

    def _run(self, desk: Path, lessons: Mapping[str, Any], done: list[str]) -> dict[str, Verdict]:
        """The verdicts that one process gives. The exercise in which it dies is wrong."""
        results, job = desk.with_name("results"), desk.with_name("job.json")
        results.write_bytes(b"")
        places = {"course": self._course, "pictures": self.pictures, "results": results}
        order = {"language": self._language, "lessons": lessons, "done": done, **places}
        job.write_text(json.dumps(order | {"seconds": SECONDS_AN_EXERCISE}, default=str), "utf-8")
        command = [sys.executable, "-P", "-m", f"{__package__}.worker", str(job)]
        limit = SECONDS_AN_EXERCISE * (2 + sum(len(self._names[name]) for name in lessons))
        silent: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        settings = os.environ | _ONE_THREAD | {"MPLBACKEND": "agg"}
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(command, cwd=desk, env=settings, timeout=limit, **silent)
        died = tr("Your answer stopped Python itself, or ran for too long in one step.")
        verdicts = {}
        for line in results.read_bytes().splitlines():
            with contextlib.suppress(ValueError, LookupError, TypeError):
                fields = {"state": "wrong", "message": died} | json.loads(line)
                verdicts[fields["name"]] = Verdict(**fields)
        if not verdicts.keys() - set(done):
            raise CourseError(tr("Python could not be started to check the answers."))
        return verdicts
