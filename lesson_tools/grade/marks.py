"""Mark a class: each student on a scratch folder, their desk, and in a process of their own."""

import base64
import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

import psutil

from lesson_lib._watchdog.by_thread import WAITING_COUNTS
from lesson_lib.exercises.notebook import (
    Check,
    Notebook,
    checks_in,
    code_cells,
    code_of,
    defines,
    is_about,
    parse,
    student_of,
    tags,
    verdicts_in,
)
from lesson_lib.exercises.released import course_digests, digest
from lesson_lib.exercises.run import WORST_FIRST
from lesson_lib.language import chosen, tr
from lesson_tools import CourseError
from lesson_tools.copy import write_new
from lesson_tools.edition import Edition, load_edition, worked_cells
from lesson_tools.grade.files import File, files_in
from lesson_tools.grade.report import Marked, Report, Verdict
from lesson_tools.grade.roster import Roster
from lesson_tools.grade.submissions import Sorter, Student, Work
from lesson_tools.output import say, with_progress
from lesson_tools.stamps import is_game, is_worked, lesson_of, stamp_of
from lesson_tools.tasks import tasks

Stubs = dict[str, str]  # by exercise, the name of the function that answers it

SECONDS_A_STEP = 45.0  # of work. Only one long call into C gets that far
MOST_MEGABYTES, MOST_FILES = 100, 2000  # on one desk
_TOO_LARGE = tr("{name} is too large: a student may hand in {size} MB, unpacked, in {count} files.")
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def grade(
    folder: Path, out: Path, edition: Edition, roster: Roster | None, is_chosen: bool
) -> None:
    """Mark the lessons of `edition`: all if they were chosen, or else those that were handed in."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        report = Report(out, folder, scratch, roster)
        marker = _Marker(scratch, edition)
        files = files_in(folder, scratch)
        for file in (file for file in files if file.unread):
            report.note(f"{tr('{name} was not read.', name=file.path)} {file.unread}")
        files = [file for file in files if not (file.unread or is_game(_opened(file)))]
        works = {file: work for file in files if (work := marker.look_at(file))}
        run = {name for work in works.values() for name in work.runs}
        works = {f: w for f, w in works.items() if w.has_checks or f.parts[-1] not in run}
        handed_in = {lesson for work in works.values() for lesson in work.lessons}
        if not any(marker.stubs.get(lesson) for lesson in handed_in):
            words = tr(
                "No notebook in {folder} is a lesson that is being marked, so the marks are "
                "left as they were. For your own lessons, add --from and their folder."
            )
            raise CourseError(tr(words, folder=folder))
        sorter = Sorter(works, marker.lessons, roster)
        students = sorter.students(files)
        for note in sorter.notes + marker.not_marked({file: file.path for file in sorter.strays}):
            report.note(note)
        if any("\\x" in file.path for file in files):
            words = tr(
                "Some names are not in UTF-8, so their letters show as codes. "
                "To see them properly, unzip the files by hand and mark that folder."
            )
            report.note(words)
        pool = ThreadPoolExecutor(cores())
        try:
            for each in with_progress(pool.map(marker.mark, students), len(students)):
                report.add(each)
        finally:
            pool.shutdown(cancel_futures=True)
        report.finish({n: [*marker.stubs[n]] for n in marker.stubs if is_chosen or n in handed_in})
    say(tr("Students marked: {count}", count=sum(bool(each.files) for each in students)))
    say(tr("For the projector, with no names: {page}", page=out / "index.html"))
    say(tr("For you alone: {page}", page=out / "names.html"))


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, 8)


class _Marker:
    def __init__(self, scratch: Path, edition: Edition) -> None:
        self._scratch, self._linked = scratch, edition.linked
        self._course = scratch / "course"
        self._drawn: set[str] = set()
        write_new(self._course, edition.files().items())
        # The course's other lessons are recognised, and left out.
        self.lessons: dict[str, Notebook] = {**load_edition(chosen.code).lessons, **edition.lessons}
        self._checks = {name: _checks(lesson) for name, lesson in self.lessons.items()}
        self.stubs = {
            name: {task.name: task.stub for task in tasks(name, lesson, self._course)}
            for name, lesson in edition.lessons.items()
        }
        self._names = {name for each in self.stubs.values() for name in each}
        self._worked = worked_cells(edition, self._course)
        stamps = map(stamp_of, self.lessons.values())
        self._given = course_digests().union(*(each.digests for each in stamps))

    def look_at(self, file: File) -> Work | None:
        """None for a helper: any file that is not a lesson's copy, and is not damaged."""
        if (notebook := _opened(file)) is None:
            return Work() if file.ends_in(".ipynb", ".zip") else None
        lessons = frozenset().union(*self._lessons_in(notebook, file.parts[-1]))
        own = [c for c in code_of(notebook) if c.strip() and digest(c) not in self._given]
        worked = [c for c in code_cells(notebook) if is_worked(c) or c["source"] in self._worked]
        exercises = sum("exercise" in tags(cell) for cell in notebook["cells"])
        own_code = digest("\n".join(own)) if own else ""
        facts = student_of(notebook), len(worked) > exercises / 2, stamp_of(notebook).lesson
        runs = re.findall(r"%run .*?([^/\\\"' ]+\.ipynb)", "\n".join(own))
        return Work(lessons, own_code, *facts, runs, bool(_checks(notebook))) if lessons else None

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
        checks = ((name, each) for name in self._checks for each in self._checks[name])
        found = frozenset(n for n, each in checks if each.key in keys or defines(code, each.answer))
        return (frozenset([copy_of]), found) if copy_of else (found, frozenset())

    def mark(self, student: Student) -> Marked:
        notebooks = [file.path for file in student.files if file.ends_in(".ipynb")]
        marked = Marked(student.name, student.row, notebooks, has_files=bool(student.files))
        try:
            with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as name:
                self._mark(student, Path(name), marked)
        except CourseError:
            raise
        except Exception as error:  # whatever one student has done, the others get their marks
            words = tr("This work could not be marked: {error}", error=type(error).__name__)
            marked.notes.append(words)
            names = (name for lesson in marked.lessons for name in self.stubs[lesson])
            marked.by_hand = dict.fromkeys(names, words)
        return marked

    def _mark(self, student: Student, place: Path, marked: Marked) -> None:
        notebooks = self._lay_out(student, place / "files", marked.notes)
        stubs = self._stubs_in(notebooks, marked)
        to_do = {path: (code_of(notebooks[path]), each) for path, each in stubs.items() if each}
        verdicts = self._verdicts(place, marked.lessons, to_do)
        for path, verdict in sorted(verdicts, key=lambda each: WORST_FIRST.index(each[1].state)):
            marked.verdicts[verdict.name] = verdict
            if verdict.state == "right":
                marked.by_hand.pop(verdict.name, None)
            elif doubt := self._doubt(notebooks[path], verdict, stubs[path][verdict.name]):
                marked.by_hand[verdict.name] = doubt

    def _lay_out(self, student: Student, desk: Path, notes: list[str]) -> dict[str, Notebook]:
        """Put their files on the desk, as they had them. Returns the notebooks, by their paths."""
        files = [*student.files.items(), *student.beside.items()]
        files.sort(key=lambda each: not each[0].ends_in(".ipynb", ".py"))
        notebooks: dict[str, Notebook] = {}
        room, count = MOST_MEGABYTES * 2**20, 0
        for file, name in files:
            path, is_theirs = re.sub(r'[\\:*?"<>|\x00-\x1f]', "_", name), file in student.files
            if file.size > room or (count := count + 1) > MOST_FILES:
                if is_theirs and file.ends_in(".ipynb", ".py", ".zip"):
                    notes.append(tr(_TOO_LARGE, name=name, size=MOST_MEGABYTES, count=MOST_FILES))
                continue
            room -= file.size
            with contextlib.suppress(ValueError):
                is_there = _put(desk / path, file.read())
            if is_theirs and (notebook := _opened(file)):
                path = path if is_there and path not in notebooks else f"{count} {file.parts[-1]}"
                notebooks[path] = notebook
            elif is_theirs and file.ends_in(".ipynb", ".zip"):
                notes.append(tr("{name} is damaged, and will not open.", name=name))
        for folder in {(desk / path).parent for path in notebooks}:
            for name, content in self._linked.items():  # those that were not handed back
                _put(folder / name, content)
        others = {f: n for f, n in student.files.items() if not f.ends_in(".py", ".ipynb", ".zip")}
        notes += self.not_marked(others)
        return notebooks

    def not_marked(self, files: dict[File, str]) -> list[str]:
        """A note on these files, but for those that the teacher handed out."""
        given = {PurePosixPath(name).name: len(content) for name, content in self._linked.items()}
        names = [n for file, n in files.items() if given.get(PurePosixPath(n).name) != file.size]
        return [tr("Not lessons, so not marked: {names}", names=", ".join(names))] * bool(names)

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
                words = tr("{name} was found more than once, and the best answers count:")
                marked.notes.append(f"{tr(words, name=name)} {', '.join(paths)}")
        return stubs

    def _doubt(self, notebook: Notebook, verdict: Verdict, stub: str) -> str:
        """Why a 0 may not be what the student saw, so that the teacher should look by hand."""
        name = verdict.name
        prose = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] != "code")
        cells = [cell for cell in code_cells(notebook) if is_about(cell["source"], name, stub)]
        saved = (each for cell in cells for each in verdicts_in(cell).items())
        shown = {state for key, state in saved if key == name or key not in self._names}
        if "right" in shown and verdict.state != "borrowed":
            return tr(
                "The saved notebook shows “Correct!”, but the answer does not pass when the "
                "notebook is run from the top. It may have been changed since, or it may need "
                "typed input, another order of the cells, a missing file or a newer Python."
            )
        if any(defines(text, stub) and digest(text) not in self._given for text in prose):
            return tr("An answer is in a Markdown or Raw cell, which Python does not run.")
        saw_it_fail = shown - {"waiting"} or any("traceback" in str(c["outputs"]) for c in cells)
        if verdict.is_unsure and verdict.state == "wrong" and not saw_it_fail:
            return tr(
                "A cell stopped or asked for typed input, and no saved output says whether this "
                "answer passed before it was handed in."
            )
        return ""

    def _verdicts(
        self, place: Path, lessons: list[str], to_do: dict[str, tuple[list[str], Stubs]]
    ) -> list[tuple[str, Verdict]]:
        """Start workers until every notebook is done. Each leaves out what ended the last."""
        results, order = place / "results", place / "job.json"
        job: dict[str, Any] = {"language": chosen.code, "lessons": lessons, "fatal": []}
        job |= {"course": self._course, "place": place, "results": results, "notebooks": to_do}
        verdicts: list[tuple[str, Verdict]] = []
        while to_do:
            results.write_bytes(b"")
            order.write_text(json.dumps(job | {"drawn": [*self._drawn]}, default=str), "utf-8")
            _run_worker(order, results)
            step = None
            for line in results.read_bytes().split(b"\n")[:-1]:
                match json.loads(line):
                    case {"step": step}:
                        pass
                    case {"picture": name, "png": png}:
                        (self._scratch / f"{name}.png").write_bytes(base64.b64decode(png))
                        self._drawn.add(name)
                    case {"notebook": path, "verdicts": found}:
                        verdicts += [(path, Verdict(**fields)) for fields in found]
                        del to_do[path]
            if step is None and not job["fatal"]:  # before any code of the student's has run
                raise CourseError(tr("Python could not be started to check the answers."))
            if to_do and step in job["fatal"]:
                raise RuntimeError(step)
            job["fatal"].append(step)
        return verdicts


def _run_worker(order: Path, results: Path) -> None:
    """End it when one step has worked for too long. A pause or a busy machine is no work.

    In a venv on Windows, the process that is started only waits for a child, which does the work.
    """
    command = [sys.executable, "-P", "-m", f"{__package__}.worker", str(order)]
    silent: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    settings = os.environ | _ONE_THREAD | {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}
    with psutil.Popen(command, cwd=order.parent, env=settings, **silent) as worker:
        written, spent, family = 0, 0.0, [worker]
        used = float("inf")  # so work counts from the first look, when Python has started
        while spent < SECONDS_A_STEP and worker.poll() is None:
            with contextlib.suppress(psutil.Error):
                psutil.wait_procs([worker], 1)
                family = [*worker.children(recursive=True), worker]
                before, used = used, sum(sum(each.cpu_times()[:2]) for each in family)
                spent += max(used - before, WAITING_COUNTS)
            if written != (written := results.stat().st_size):
                spent = 0
        for each in family:
            with contextlib.suppress(psutil.Error):
                each.kill()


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
