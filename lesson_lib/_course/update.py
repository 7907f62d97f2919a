"""Bring the newest lessons into a student's folder, and keep what they replace."""

import functools
import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lesson_lib._course import CourseError, merge
from lesson_lib._course.console import say, with_progress
from lesson_lib._course.editions import Edition, load_edition
from lesson_lib._course.folders import replace, write_new
from lesson_lib._course.lessons import BACKUPS, spoken_in
from lesson_lib._course.recognise import Recogniser, parsed
from lesson_lib.language import tr

RELEASED = Path(__file__).with_name("released.json")
_OF_A_LESSON = 0.25  # the share that a file must have, to be a copy and not a page of notes


class Change(NamedTuple):
    name: str
    old: bytes
    new: bytes
    clashes: list[str]


class Plan:
    """What an update would do. `notes` tell of the files that it would leave alone."""

    def __init__(self, folder: Path, language: str, source: Path | None) -> None:
        self._folder, self._source, self._language = folder, source, language
        self._edition = functools.cache(lambda code: load_edition(code, source=source))
        self._released = json.loads(RELEASED.read_bytes())
        self._present: set[str] = set()
        self.notes: list[str] = []
        self.changes = [each for path in folder.glob("[!.]*.ipynb") for each in self._of(path)]
        self.changes.sort()
        edition = self._edition(self._language)
        self.additions = self._additions(edition) if self._present else {}
        for name, content in edition.linked.items() if self._present else ():
            if name.endswith(".py") and (folder / name).is_file():  # a teacher's exercises
                old = (folder / name).read_bytes()
                self.changes += [Change(name, old, content, [])] * (old != content)

    def _of(self, path: Path) -> Iterator[Change]:
        mine = parsed(old := path.read_bytes()) if path.is_file() else None
        if mine is None:
            self.notes.append(tr("{name} is damaged, and will not open.", name=path.name))
            return
        code = spoken_in(map(merge.source, mine["cells"])) or self._language
        lessons = self._edition(code).lessons
        name = Recogniser(lessons).lesson_of(mine, _OF_A_LESSON)
        if not self._source and merge.stamp_of(mine)[0] == "teacher":
            self.notes.append(tr("{name} is a teacher's own. It needs --from.", name=path.name))
        elif name:
            self._language = code
            self._present.add(name)
            merged = merge.merge(mine, lessons[name], self._released.get(name, {}))
            text = json.dumps(merged.notebook, indent=1, ensure_ascii=False) + "\n"
            if merged.is_changed:
                yield Change(path.name, old, text.encode(errors="backslashreplace"), merged.clashes)

    def _additions(self, edition: Edition) -> dict[str, bytes]:
        """Only a folder with the whole course gets its new lessons. Homework stays as set."""
        is_whole = not self._source and self._present >= set(self._released)
        files = edition.files() if is_whole else edition.linked if self._source else {}
        return {
            name: content
            for name, content in files.items()
            if name not in self._present and not (self._folder / name).exists()
        }


def update(folder: Path, language: str, source: Path | None) -> None:
    if not any(folder.glob("[!.]*.ipynb")):
        raise CourseError(tr("There are no notebooks in {folder}.", folder=folder))
    plan = Plan(folder, language, source)
    backup = folder / BACKUPS / time.strftime("%Y-%m-%d %H%M%S")
    while backup.exists():
        backup = backup.with_name(f"{backup.name}+")
    lines = list(plan.notes)
    for change in with_progress(plan.changes, len(plan.changes)):
        write_new(backup, [(change.name, change.old)])
        if not replace(folder / change.name, change.old, change.new):
            lines.append(tr("{name} was saved just now. Run this again.", name=change.name))
            continue
        lines.append(tr("Updated: {name}", name=change.name))
        kept = (
            tr("Both changed this cell, and yours is kept: {cell}", cell=c) for c in change.clashes
        )
        lines += [f"  {line}" for line in kept]
    lines += [tr("New: {name}", name=name) for name in write_new(folder, plan.additions.items())[0]]
    if plan.changes:
        lines.append(tr("The earlier files are in {folder}.", folder=backup))
    elif not plan.additions:
        lines.append(tr("Everything is up to date."))
    for line in lines:
        say(line)
