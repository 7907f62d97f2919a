"""The marks as a spreadsheet, a page for the class, and a page for each student."""

import base64
import csv
import io
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from lesson_lib._course import CourseError
from lesson_lib._course.folders import writing_in
from lesson_lib._course.pages import render
from lesson_lib._support.catalogues import later
from lesson_lib.language import tr

_MOST_MISTAKES = 8
_STATES = {
    "right": ("✓", later("passed")),
    "borrowed": ("≈", later("a library function did the work")),
    "wrong": ("✗", later("wrong")),
    "waiting": ("○", later("not begun")),
    "absent": ("·", later("not handed in")),
}


class Verdict(NamedTuple):
    name: str
    state: str
    message: str
    mistake: str | None = None
    advice: str = ""
    picture: str = ""


@dataclass
class Marked:
    student: str
    lessons: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class _Row(NamedTuple):
    student: str
    page: str
    states: dict[str, str]

    @property
    def total(self) -> int:
        return list(self.states.values()).count("right")


class Report:
    """A student's page is written at once, so only their marks stay in memory."""

    def __init__(self, out: Path, submissions: Path, language: str) -> None:
        if submissions.resolve() in (out.resolve(), *out.resolve().parents):
            raise CourseError(tr("The marks must go in a folder outside the submissions."))
        if (out / "index.html").exists() and not (out / "marks.csv").exists():
            words = later("{folder} has its own {name}, which would be lost. Name another folder.")
            raise CourseError(tr(words, folder=out, name="index.html"))
        with writing_in(out):
            (out / "students").mkdir(parents=True, exist_ok=True)
        self._out, self._language = out, language
        self._rows: list[_Row] = []
        self._notes: list[str] = []
        self._mistakes: Counter[tuple[str, str | None]] = Counter()
        self._examples: dict[tuple[str, str | None], Verdict] = {}
        self.handed_in: set[str] = set()

    def add(self, marked: Marked, pictures: Path) -> None:
        states = {name: verdict.state for name, verdict in marked.verdicts.items()}
        page = "students/" + re.sub(r"[^\w-]+", "_", marked.student)[:50] + "-feedback"
        while any(row.page.casefold() == f"{page}.html".casefold() for row in self._rows):
            page += "_"
        row = _Row(marked.student, f"{page}.html", states)
        self._rows.append(row)
        self._notes += [f"{marked.student}: {note}" for note in marked.notes]
        self.handed_in.update(marked.lessons)
        shown = [(each, _inline(pictures, each)) for each in marked.verdicts.values()]
        for verdict, picture in shown:
            if verdict.state == "wrong" and (verdict.mistake or picture):
                self._mistakes[key := (verdict.name, verdict.mistake)] += 1
                if picture or key not in self._examples:
                    self._examples[key] = verdict
        self._write(row.page, "feedback.html", row=row, shown=shown, notes=marked.notes)

    def finish(self, names: list[str], notes: list[str], pictures: Path) -> list[str]:
        """Write the spreadsheet and the class's page. Returns what the teacher should know."""
        ranked = sorted(self._mistakes.items(), key=lambda each: (not each[0][1], -each[1]))
        examples = ((self._examples[key], count) for key, count in ranked[:_MOST_MISTAKES])
        mistakes = [(each, count, _inline(pictures, each)) for each, count in examples]
        notes = notes + self._notes
        passes = [sum(row.states.get(name) == "right" for row in self._rows) for name in names]
        kept = self._write_marks(names)
        self._write(
            "index.html",
            "class.html",
            rows=self._rows,
            names=names,
            passes=passes,
            mistakes=mistakes,
            notes=notes,
        )
        return notes + kept

    def _write_marks(self, names: list[str]) -> list[str]:
        table = csv.writer(text := io.StringIO())
        table.writerow(map(_as_text, ["student", "total", *names]))
        for row in self._rows:
            marks = (int(row.states.get(name) == "right") for name in names)
            table.writerow([_as_text(row.student), row.total, *marks])
        path, content = self._out / "marks.csv", text.getvalue().encode("utf-8-sig", "replace")
        kept = []
        with writing_in(self._out):
            if path.exists() and path.read_bytes() != content:  # the teacher may have edited it
                when = time.strftime("%Y-%m-%d %H%M%S", time.localtime(path.stat().st_mtime))
                earlier = path.replace(path.with_stem(f"marks {when}"))
                kept.append(tr("The earlier marks are kept as {name}.", name=earlier.name))
            path.write_bytes(content)
        return kept

    def _write(self, name: str, template: str, **fields: Any) -> None:
        states = {state: (sign, tr(words)) for state, (sign, words) in _STATES.items()}
        page = render(template, code=self._language, states=states, say=_words(), tr=tr, **fields)
        with writing_in(self._out):
            (self._out / name).write_bytes(page.encode(errors="replace"))


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with a sign for a formula."""
    return f"'{cell}" if re.match(r"[\t\r\n]|\s*[-=+@－＝＋＠]", cell) else cell


def _inline(pictures: Path, verdict: Verdict) -> str:
    path = pictures / verdict.picture
    is_there = verdict.picture.isalnum() and path.is_file()
    return base64.b64encode(path.read_bytes()).decode() if is_there else ""


def _words() -> dict[str, str]:
    return {
        "title": tr("The class's homework"),
        "mistakes": tr("The commonest mistakes"),
        "none": tr("No mistake turned up that the checker can name or draw."),
        "unnamed": tr("a mistake with no name"),
        "ask": tr("What is going wrong here?"),
        "count": tr("Students:"),
        "picture": tr("A picture of a wrong answer and the right one."),
        "grid": tr("The class"),
        "show": tr("Show names"),
        "total": tr("Total"),
        "passed": tr("Exercises passed:"),
        "notes": tr("Files that need a look"),
    }
