"""Mark a class: each student on a scratch folder, their desk, and in a process of their own."""

import base64
import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

import psutil

from lesson_lib._watchdog.by_thread import WAITING_COUNTS
from lesson_lib.exercises.notebook import (
    Check,
    Notebook,
    checks_in,
    code_of,
    defines,
    parse,
    shown_correct,
    student_of,
)
from lesson_lib.exercises.released import course_digests, digest
from lesson_lib.exercises.run import WORST_FIRST
from lesson_lib.language import tr
from lesson_tools import CourseError
from lesson_tools.copy import write_new
from lesson_tools.edition import Edition
from lesson_tools.grade.files import File, files_in, is_garbled
from lesson_tools.grade.report import Marked, Report, Verdict
from lesson_tools.grade.submissions import Sorter, Student, Work
from lesson_tools.output import say, with_progress
from lesson_tools.stamps import lesson_of, stamp_of
from lesson_tools.tasks import tasks

Stubs = dict[str, str]  # by exercise, the name of the function that answers it

SECONDS_A_STEP = 45.0  # of work. Only one long call into C gets that far
MOST_MEGABYTES, MOST_FILES = 100, 2000  # on one desk
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def grade(
    folder: Path, out: Path, edition: Edition, known: Edition, language: str, *, is_chosen: bool
) -> None:
    """Mark the lessons of `edition`: all if they were chosen, or else those that were handed in.

    `known` has other lessons, which are recognised and left out.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        report = Report(out, folder, language, scratch)
        marker = _Marker(scratch, edition, known, language)
        files = files_in(folder, scratch)
        works = {file: marker.look_at(file) for file in files if file.ends_in(".ipynb", ".zip")}
        if not works:
            raise CourseError(tr("There are no notebooks in {folder}.", folder=folder))
        handed_in = marker.handed_in
        if not any(marker.stubs[lesson] for lesson in handed_in):
            raise CourseError(
                tr(
                    "No notebook in {folder} is a lesson that is being marked, so the marks are "
                    "left as they were. For your own lessons, add --from and their folder.",
                    folder=folder,
                )
            )
        sorter = Sorter(works, marker.lessons)
        students = sorter.students(files)
        pool = ThreadPoolExecutor(cores())
        try:
            for each in with_progress(pool.map(marker.mark, students), len(students)):
                report.add(each)
        finally:
            pool.shutdown(cancel_futures=True)
        notes = sorter.notes + marker.not_marked([(file.path, file) for file in sorter.strays])
        if any(map(is_garbled, files)):
            notes.append(
                tr(
                    "Some names are not in UTF-8, so their letters show as codes. "
                    "To see them properly, unzip the files by hand and mark that folder."
                )
            )
        lessons = {n: list(each) for n, each in marker.stubs.items() if is_chosen or n in handed_in}
        for line in report.finish(lessons, notes):
            say(line)
    say(tr("Students marked: {count}", count=len(students)))
    say(tr("Open {page} in a browser.", page=out / "index.html"))


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, 8)


class _Marker:
    def __init__(self, scratch: Path, edition: Edition, known: Edition, language: str) -> None:
        self._scratch, self._language, self._linked = scratch, language, edition.linked
        self._course = scratch / "course"
        self._drawn: set[str] = set()
        write_new(self._course, edition.files().items())
        self.lessons: dict[str, Notebook] = {**known.lessons, **edition.lessons}
        self.handed_in: set[str] = set()
        self._checks = {name: _checks(lesson) for name, lesson in self.lessons.items()}
        self.stubs = {
            name: {task.name: task.stub for task in tasks(name, lesson, self._course)}
            for name, lesson in edition.lessons.items()
        }
        stamps = map(stamp_of, self.lessons.values())
        self._given = course_digests().union(*(each.digests for each in stamps))

    def look_at(self, file: File) -> Work:
        if (notebook := _opened(file)) is None:
            return Work()
        texts = [digest(cell["source"]) for cell in notebook["cells"] if cell["source"].strip()]
        lessons, extra = self._lessons_in(notebook, file.parts[-1])
        self.handed_in |= (lessons | extra) & self.stubs.keys()
        is_untouched = bool(lessons) and self._given.issuperset(texts)
        return Work(lessons, digest(" ".join(texts)), student_of(notebook), is_untouched)

    def _lessons_in(self, notebook: Notebook, file: str) -> tuple[frozenset[str], frozenset[str]]:
        """The lessons that it is a copy of, and others whose exercises have been put into it."""
        copy_of = lesson_of(notebook, file, self.lessons)
        keys = {check.key for check in _checks(notebook)}
        code = "\n".join(code_of(notebook))
        if copy_of:
            keys -= {check.key for check in self._checks[copy_of]}
            code = ""
        elif stamp_of(notebook).cells:  # of another lesson, whose names mean other things
            keys, code = {check.key for check in _checks(notebook) if check.is_quoted}, ""
        found = frozenset(
            name
            for name, checks in self._checks.items()
            if any(each.key in keys or defines(code, each.answer) for each in checks)
        )
        return (frozenset([copy_of]), found) if copy_of else (found, frozenset())

    def mark(self, student: Student) -> Marked:
        marked = Marked(student.name)
        with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as name:
            desk = Path(name, "desk")
            desk.mkdir()
            notebooks = self._lay_out(student, desk, marked.notes)
            stubs = self._stubs_in(notebooks, marked)
            to_do = {path: (code_of(notebooks[path]), each) for path, each in stubs.items() if each}
            verdicts = self._verdicts(desk, marked.lessons, to_do)
        for verdict in sorted(verdicts, key=lambda each: WORST_FIRST.index(each.state)):
            marked.verdicts[verdict.name] = verdict
        for path, wanted in stubs.items():
            for name, stub in wanted.items():
                if marked.verdicts[name].state != "right":
                    marked.notes += self._surprises(notebooks[path], marked.verdicts[name], stub)
        marked.notes = list(dict.fromkeys(marked.notes))
        return marked

    def _lay_out(self, student: Student, desk: Path, notes: list[str]) -> dict[str, Notebook]:
        """Put their files on the desk, as they had them. Returns the notebooks, by their paths."""
        files = [(path, file) for path, file in student.files if file.parts[-1]]
        files.sort(key=lambda each: (not each[1].ends_in(".ipynb", ".py"), each[1].size))
        if not any(file.ends_in(".ipynb", ".zip") for _, file in files):
            notes.append(tr("No notebook was handed in."))
        notebooks: dict[str, Notebook] = {}
        room = MOST_MEGABYTES * 2**20
        for number, (name, file) in enumerate(files):
            path = re.sub(r'[\\:*?"<>|\x00-\x1f]', "_", name)
            room -= file.size
            if room < 0 or number >= MOST_FILES:
                notes += [_too_large(name)] * file.ends_in(".ipynb", ".py", ".zip")
                continue
            with contextlib.suppress(ValueError):
                is_there = _put(desk / path, file.read())
            if notebook := _opened(file):
                path = path if is_there and path not in notebooks else f"{number} {file.parts[-1]}"
                notebooks[path] = notebook
            elif file.ends_in(".ipynb", ".zip"):
                notes.append(tr("{name} is damaged, and will not open.", name=name))
        for folder in {(desk / path).parent for path in notebooks}:
            for name, content in self._linked.items():  # those that were not handed back
                _put(folder / name, content)
        notes += self.not_marked([each for each in files if not each[1].ends_in(".py")])
        return notebooks

    def not_marked(self, files: list[tuple[str, File]]) -> list[str]:
        """A note on the files that are no notebooks, but for those that the teacher handed out."""
        given = {PurePosixPath(name).name: len(content) for name, content in self._linked.items()}
        names = [
            name
            for name, file in files
            if not file.ends_in(".ipynb", ".zip")
            and PurePosixPath(name).name[:1] not in ("", ".")
            and file.parts[-1]
            and given.get(PurePosixPath(name).name) != file.size
        ]
        listed = ", ".join(names[:10] + ["…"] * (len(names) > 10))
        return [tr("Not notebooks, so not marked: {names}", names=listed)] * bool(names)

    def _stubs_in(self, notebooks: dict[str, Notebook], marked: Marked) -> dict[str, Stubs]:
        """The exercises to look for in each notebook."""
        stubs: dict[str, Stubs] = {}
        copies: dict[str, list[str]] = {}
        for path, notebook in notebooks.items():
            lessons, extra = self._lessons_in(notebook, PurePosixPath(path).name)
            held = [name for name in self.stubs if name in lessons | extra]
            stubs[path] = {name: stub for each in held for name, stub in self.stubs[each].items()}
            marked.lessons += [name for name in held if name not in marked.lessons]
            if not held:
                marked.notes.append(tr("{name} is none of the lessons being marked.", name=path))
            for lesson in lessons.intersection(held):
                copies.setdefault(lesson, []).append(path)
        for name, paths in copies.items():
            if len(paths) > 1:
                words = tr(
                    "{name} was found more than once, and the best answers count:", name=name
                )
                marked.notes.append(f"{words} {', '.join(paths)}")
        return stubs

    def _surprises(self, notebook: Notebook, verdict: Verdict, stub: str) -> Iterator[str]:
        """Why the student may have expected a mark that they do not get."""
        if verdict.state == "borrowed":
            yield tr(
                "{name}: the checker says “Correct!”, but a library function does the work, "
                "so it earns no mark.",
                name=verdict.name,
            )
        elif shown_correct(notebook, verdict.name, stub):
            yield tr(
                "{name}: the saved notebook shows “Correct!”, but the answer does not pass when "
                "the notebook is run from the top. It may have been changed since, or it may need "
                "a cell or a file that is gone.",
                name=verdict.name,
            )
        texts = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] != "code")
        if any(defines(text, stub) and digest(text) not in self._given for text in texts):
            yield tr(
                "{name}: an answer is in a Markdown or Raw cell, which Python does not run. "
                "It earns a mark only in a Code cell.",
                name=verdict.name,
            )

    def _verdicts(
        self, desk: Path, lessons: list[str], to_do: dict[str, tuple[list[str], Stubs]]
    ) -> list[Verdict]:
        """Start workers until every notebook is done. Each leaves out what ended the last."""
        results, order = desk.with_name("results"), desk.with_name("job.json")
        job: dict[str, Any] = {"language": self._language, "lessons": lessons, "fatal": []}
        job |= {"course": self._course, "desk": desk, "results": results, "notebooks": to_do}
        verdicts: list[Verdict] = []
        while to_do:
            results.write_bytes(b"")
            order.write_text(json.dumps(job | {"drawn": [*self._drawn]}, default=str), "utf-8")
            _run_worker(order, desk, results)
            step = None
            for line in results.read_bytes().split(b"\n")[:-1]:
                match json.loads(line):
                    case {"step": step}:
                        pass
                    case {"picture": name, "png": png}:
                        (self._scratch / f"{name}.png").write_bytes(base64.b64decode(png))
                        self._drawn.add(name)
                    case {"notebook": path, "verdicts": found}:
                        verdicts += [Verdict(**fields) for fields in found]
                        del to_do[path]
            if to_do and (step is None or step in job["fatal"]):
                raise CourseError(tr("Python could not be started to check the answers."))
            job["fatal"].append(step)
        return verdicts


def _run_worker(order: Path, desk: Path, results: Path) -> None:
    """End it when one step has worked for too long. A pause or a busy machine is no work."""
    command = [sys.executable, "-P", "-m", f"{__package__}.worker", str(order)]
    silent: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    settings = os.environ | _ONE_THREAD | {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}
    with subprocess.Popen(command, cwd=desk, env=settings, **silent) as worker:
        written, spent, used = 0, 0.0, 0.0
        while spent < SECONDS_A_STEP and worker.returncode is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                worker.wait(1)
            with contextlib.suppress(psutil.Error):
                before, used = used, sum(psutil.Process(worker.pid).cpu_times()[:2])
                spent += max(used - before, WAITING_COUNTS)
            if written != (written := results.stat().st_size):
                spent = 0
        worker.kill()


def _opened(file: File) -> Notebook | None:
    with contextlib.suppress(ValueError):
        if file.ends_in(".ipynb") and file.size <= MOST_MEGABYTES * 2**20:
            return parse(file.read())
    return None


def _checks(notebook: Notebook) -> set[Check]:
    return {check for source in code_of(notebook) for check in checks_in(source)}


def _put(path: Path, content: bytes) -> bool:
    """False if the name is taken, or is one that this system does not allow."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
        return True
    return False


def _too_large(name: str) -> str:
    return tr(
        "{name} is too large: a student may hand in {size} MB, unpacked, in {count} files.",
        name=name,
        size=MOST_MEGABYTES,
        count=MOST_FILES,
    )
