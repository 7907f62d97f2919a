"""Know which lesson a notebook is a copy of.

A notebook that is handed out carries a stamp: the lesson's name, and a digest of each cell and of
each file that it uses. That tells what the student has changed from what the lesson has. Some
editors strip the stamp, so released.json has the stamps of all the course's releases.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from lesson_lib.exercises.notebook import Notebook, NotebookCell, checks_in, code_cells
from lesson_lib.exercises.released import Stamp, digest, record, releases_of, stamp_from

STAMP = "handed_out"
_OF_A_LESSON = 2 / 3  # of its cells make a notebook with another name a copy of it


def stamp(
    notebook: Notebook, by: str, lesson: str, files: Mapping[str, bytes], *, chosen: bool = False
) -> None:
    notebook["metadata"][STAMP] = {
        "by": by,
        "chosen": chosen,
        "lesson": lesson,
        "cells": [f"{cell['id']} {digest(cell['source'])}" for cell in notebook["cells"]],
        "files": {name: digest(content) for name, content in files.items()},
    }


def stamp_of(notebook: Notebook) -> Stamp:
    return stamp_from(notebook["metadata"].get(STAMP))


def is_worked(cell: Mapping[str, Any]) -> bool:
    """Whether some release's `--solutions` wrote this exercise's cell."""
    return any(digest(cell["source"]) in each for each in record()["worked"].values())


def is_game(notebook: Notebook | None) -> bool:
    """Whether it began as my_game.ipynb. Whatever it holds now, it is no copy of a lesson."""
    return notebook is not None and notebook["metadata"].get("game") is True


def is_whole_course(copies: Mapping[str, Notebook]) -> bool:
    """Whether these copies, by lesson, are the course less a lesson or two, and not homework."""
    first = next(iter(record()["releases"].values()))  # the lessons that every release has
    stamps = [stamp_of(copies[name]) for name in first if name in copies]
    return sum(each.by != "teacher" and not each.chosen for each in stamps) >= 0.8 * len(first)


def lesson_of(notebook: Notebook, file: str, lessons: Mapping[str, Notebook]) -> str | None:
    """The lesson that a notebook is a copy of. Ids do not tell, as a duplicate shares them."""
    if is_game(notebook):
        return None
    given, texts = stamp_of(notebook), _texts(notebook["cells"])
    if given.lesson and given.lesson not in lessons:  # another lesson, unless it was renamed since
        renamed = (n for n, each in lessons.items() if _texts(code_cells(each)) <= given.digests)
        return next((name for name in renamed if code_cells(lessons[name])), None)
    texts |= set() if given.lesson else given.digests
    shares = {
        name: max(_share(each, texts) for each in [*releases_of(name), stamp_of(lesson)])
        for name, lesson in lessons.items()
    }
    named = given.lesson or (file if shares.get(file) else None)
    best = max(shares, key=lambda name: (shares[name], name == named))
    return best if shares[best] > _OF_A_LESSON else named


def _texts(cells: Iterable[NotebookCell]) -> set[str]:
    return {digest(cell["source"]) for cell in cells}


def _share(given: Stamp, texts: set[str]) -> float:
    found = [not texts.isdisjoint(digests) for digests in given.cells.values()]
    return sum(found) / max(len(found), 1)


def handed_out(mine: Notebook, newest: Notebook) -> Stamp:
    """What the student was given: their stamp, or else the release that their copy is most like."""
    if stamp_of(mine).cells:
        return stamp_of(mine)
    texts, ids = _texts(mine["cells"]), {cell.get("id") for cell in mine["cells"]}

    def likeness(release: Stamp) -> tuple[int, int]:
        same = {name for name, digests in release.cells.items() if texts.intersection(digests)}
        edited = (release.cells.keys() - same) & ids
        missing = release.cells.keys() - same - ids
        return len(same) - len(missing), len(edited)

    latest = stamp_of(newest)
    if latest.by == "course" and (releases := releases_of(latest.lesson)):
        return max(reversed(releases), key=likeness)
    # Of a teacher's lesson, only this is known: the exercises were there for the student to change.
    exercises = [cell["id"] for cell in code_cells(newest) if checks_in(cell["source"])]
    return Stamp("", "", {name: latest.cells[name] for name in exercises if name in ids}, {})
