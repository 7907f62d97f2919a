"""`lessons update`: bring the newest lessons into a student's folder, and keep their work."""

import functools
import itertools
import json
import textwrap
import time
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lesson_lib.exercises.notebook import Notebook, language_of
from lesson_lib.exercises.released import Stamp, digest, releases_of
from lesson_lib.language import languages, tr
from lesson_tools import CourseError
from lesson_tools.copy import clear_drafts, notebook_at, replace, write_new
from lesson_tools.edition import Edition, load_edition
from lesson_tools.merge import backup_folders, merge
from lesson_tools.output import say, with_progress
from lesson_tools.stamps import handed_out, is_whole_course, lesson_of, stamp_of


class Change(NamedTuple):
    name: str
    old: bytes
    new: bytes
    clashes: list[str]  # the lesson's new text of each cell that both sides changed


class Plan:
    """What an update would do. `notes` tell of the files that it would leave alone."""

    def __init__(self, folder: Path, language: str, source: Path | None) -> None:
        self._folder, self._source, self._language = folder, source, language
        self._edition = functools.cache(functools.partial(load_edition, source=source))
        self.notes: list[str] = []
        self.changes: list[Change] = []
        self.additions: dict[str, bytes] = {}
        self.present: dict[str, Notebook] = {}  # the folder's copy of each lesson
        self._given: dict[str, set[str]] = {}  # the digests that each file was handed out with
        self._used: dict[str, bytes] = {}
        for path in sorted(folder.glob("[!.]*.ipynb")):
            self._add_notebook(path)
        for name, content in self._used.items():
            self._add_file(name, content)
        # Files go first. A notebook's new stamp says that they have been seen to.
        self.changes.sort(key=lambda change: change.name.endswith(".ipynb"))
        if not source and is_whole_course(self.present):  # homework stays as it was set
            edition = self._edition(self._language)
            for name, lesson in edition.lessons.items():
                if name not in self.present and not (folder / name).exists():
                    names = name, *stamp_of(lesson).files
                    self.additions |= {each: edition.files()[each] for each in names}

    def _add_notebook(self, path: Path) -> None:
        if (mine := notebook_at(path)) is None:
            self.notes.append(tr("{name} is damaged, and will not open.", name=path.name))
            return
        spoken = language_of(mine)
        language = spoken if spoken and spoken in languages() else self._language
        edition = self._edition(language)
        course = self._edition(language, source=None) if self._source else edition
        name = lesson_of(mine, path.name, course.lessons | edition.lessons)
        is_teachers = stamp_of(mine).by == "teacher"
        if is_teachers and not self._source:
            self.notes.append(tr("{name} is a teacher's own. It needs --from.", name=path.name))
        elif name in edition.lessons:
            self._language = language
            self.present[name] = mine
            self._add_lesson(path, mine, edition.lessons[name], edition)
        elif self._source and (name or is_teachers):
            words = tr("{name} is none of the lessons in {folder}, so it is left as it is.")
            self.notes.append(tr(words, name=path.name, folder=self._source))

    def _add_lesson(self, path: Path, mine: Notebook, newest: Notebook, edition: Edition) -> None:
        given, latest = handed_out(mine, newest), stamp_of(newest)
        for name in latest.files:
            self._used[name] = edition.linked[name]
            self._given.setdefault(name, set()).update(_digests(name, given, latest))
        merged = merge(mine, newest)
        if merged.is_changed or not all(self._is_settled(name, given) for name in latest.files):
            text = json.dumps(merged.notebook, indent=1, ensure_ascii=False) + "\n"
            new = text.encode(errors="backslashreplace")
            self.changes.append(Change(path.name, path.read_bytes(), new, merged.clashes))

    def _is_settled(self, name: str, given: Stamp) -> bool:
        """Whether the stamp can stay as it is, as far as this file goes."""
        if name in given.files:
            return given.files[name] == digest(self._used[name])
        path = self._folder / name
        return path.is_file() and path.read_bytes() == self._used[name]

    def _add_file(self, name: str, new: bytes) -> None:
        """As with a cell, the side that changed it wins. In a clash, that is the student."""
        path, given = self._folder / name, self._given[name]
        if not path.is_file():
            self.additions |= {} if digest(new) in given else {name: new}  # or it was deleted
        elif (old := path.read_bytes()) == new:
            pass
        elif digest(old) in given:
            self.changes.append(Change(name, old, new, []))
        elif digest(new) not in given:
            marks = itertools.chain(["new"], (f"new {n}" for n in itertools.count(2)))
            places = (path.with_stem(f"{path.stem} ({mark})") for mark in marks)
            free = next(each for each in places if not each.exists() or each.read_bytes() == new)
            beside = PurePosixPath(name).with_name(free.name)
            self.additions[str(beside)] = new
            words = tr(
                "{name} differs from the lesson's new one, and yours is kept. "
                "The new one is beside it, as {other}."
            )
            self.notes.append(tr(words, name=name, other=beside.name))


def _digests(file: str, given: Stamp, latest: Stamp) -> set[str]:
    """Stamps before version 1.1 list no files, but the course knows those of its releases."""
    stamps = [given] if file in given.files else releases_of(latest.lesson)
    return {each.files[file] for each in stamps if file in each.files}


def update(folder: Path, language: str, source: Path | None) -> None:
    if not any(folder.glob("[!.]*.ipynb")):
        raise CourseError(tr("There are no notebooks in {folder}.", folder=folder))
    clear_drafts(folder)
    plan = Plan(folder, language, source)
    places = (folder / each for each in backup_folders(time.localtime()))
    backup = next(place for place in places if not place.exists())
    added, _ = write_new(folder, plan.additions.items())
    lines = [*plan.notes, *(tr("New: {name}", name=name) for name in added)]
    for change in with_progress(plan.changes):
        write_new(backup, [(change.name, change.old)])
        if not replace(folder / change.name, change.old, change.new):
            lines.append(tr("{name} was saved just now. Run this again.", name=change.name))
            continue
        lines.append(tr("Updated: {name}", name=change.name))
        for text in change.clashes:
            words = tr("Both changed a cell, and yours is kept. The lesson's now says:")
            lines += [f"  {words}", textwrap.indent(text, "    | ", lambda _: True)]
    if plan.changes:
        lines.append(tr("The earlier files are in {folder}.", folder=backup))
    elif not plan.present and not lines:
        lines.append(tr("No notebook in {folder} is a copy of these lessons.", folder=folder))
    for line in lines or [tr("Everything is up to date.")]:
        say(line)
