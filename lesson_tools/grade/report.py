"""The marks as a spreadsheet, and pages for the class, the teacher and each student."""

import base64
import csv
import io
import re
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from lesson_lib.language import chosen, tr
from lesson_tools import CourseError
from lesson_tools.copy import writing_in
from lesson_tools.grade.roster import Roster
from lesson_tools.output import render, say

_STATES = {
    "right": ("✓", tr("passed")),
    "borrowed": ("≈", tr("a library function did the work")),
    "wrong": ("✗", tr("wrong")),
    "waiting": ("○", tr("not begun")),
    "absent": ("·", tr("not handed in")),
}


class Verdict(NamedTuple):
    name: str
    state: str
    message: str = ""
    kind: str = ""  # of failure, in English
    advice: str = ""
    picture: str = ""  # the name of a PNG in the scratch folder, if one could be drawn
    code: str = ""
    errors: Sequence[str] = ()  # of the cells above it
    is_unsure: bool = False  # the run may not have gone as the student's did


@dataclass
class Marked:
    student: str
    row: int | None  # in the class list
    notebooks: list[str]  # as they lie among the submissions
    has_files: bool
    by_hand: dict[str, str] = field(default_factory=dict)  # why to look at each of these exercises
    lessons: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    page: str = ""  # of their feedback

    def state(self, name: str) -> str:
        return self.verdicts[name].state if name in self.verdicts else "absent"

    @property
    def total(self) -> int:
        return sum(each.state == "right" for each in self.verdicts.values())


class Report:
    """Nothing in `out` changes before `finish`. The verdicts' pictures are in `scratch`."""

    def __init__(self, out: Path, submissions: Path, scratch: Path, roster: Roster | None) -> None:
        if submissions.resolve() in (out.resolve(), *out.resolve().parents):
            raise CourseError(tr("The marks must go in a folder outside the submissions."))
        if (out / "index.html").exists() and not (out / "marks.csv").exists():
            words = tr("{folder} has its own {name}, which would be lost. Name another folder.")
            raise CourseError(tr(words, folder=out, name="index.html"))
        self._out, self._scratch = out, scratch
        self._roster, self._headings = roster, roster.headings if roster else []
        self._require_unlocked()
        self._rows: list[Marked] = []
        self._notes: list[str] = []

    def _require_unlocked(self) -> None:
        path = self._out / "marks.csv"
        try:
            if path.exists():
                path.open("r+b").close()
        except OSError:
            words = tr(
                "{name} is locked. If it is open in Excel or another program, close it, "
                "and run this again."
            )
            raise CourseError(tr(words, name=path)) from None

    def note(self, words: str) -> None:
        """Tell the teacher, now and on their own page."""
        self._notes.append(words)
        say(words)

    def add(self, marked: Marked) -> None:
        page = "students/" + re.sub(r"[^\w-]+", "_", marked.student)[:50] + "-feedback"
        while any(row.page.casefold() == f"{page}.html".casefold() for row in self._rows):
            page += "_"
        marked.page = f"{page}.html"
        self._rows.append(marked)
        for note in marked.notes + [f"{name}: {why}" for name, why in marked.by_hand.items()]:
            self.note(f"{marked.student}: {note}")

    def finish(self, lessons: dict[str, list[str]]) -> None:
        """Write it all, for these lessons' exercises."""
        names = list(dict.fromkeys(name for each in lessons.values() for name in each))
        self._require_unlocked()
        with writing_in(self._out):
            (self._out / "students").mkdir(parents=True, exist_ok=True)
            self._write_marks(names)
            for stale in (self._out / "students").glob("*-feedback*.html"):
                stale.unlink()
            for row in self._rows:
                self._write(row.page, "feedback.html", row=row, lessons=lessons, names=names)
            tallies = {name: Counter(row.state(name) for row in self._rows) for name in names}
            self._write("index.html", "class.html", tallies=tallies, mistakes=self._mistakes())
            self._write("names.html", "names.html", names=names, notes=self._notes)

    def _mistakes(self) -> list[tuple[Verdict, int]]:
        """An example of each, with a picture if any has one, and its count. The commonest first."""
        groups = defaultdict(list)
        for verdict in (each for row in self._rows for each in row.verdicts.values()):
            if verdict.state in ("wrong", "borrowed"):
                kind = verdict.kind if verdict.state == "wrong" else _STATES["borrowed"][1]
                groups[verdict.name, kind].append(verdict._replace(kind=kind))
        found = (
            (next(filter(self._picture, each), each[0]), len(each)) for each in groups.values()
        )
        return sorted(found, key=lambda each: (-each[1], not each[0].advice))

    def _write_marks(self, names: list[str]) -> None:
        """The class list's columns come first. One with the name of one of ours is filled in."""
        ours = ["student", "total", "possible", "look by hand", *names]
        headings = [*self._headings, *(each for each in ours if each not in self._headings)]
        for heading in {*ours[1:]}.intersection(self._headings):
            say(tr("In marks.csv, the list's column {name} holds the new marks.", name=heading))
        table = csv.writer(text := io.StringIO())
        table.writerow(map(_as_text, headings))
        for row in self._rows:
            marks = [int(row.state(name) == "right") if row.has_files else "" for name in names]
            total = row.total if row.has_files else ""
            values = [row.student, total, len(names), " ".join(row.by_hand), *marks]
            listed = self._roster.rows[row.row] if self._roster and row.row is not None else []
            cells = [*listed, *[""] * (len(headings) - len(listed))]
            for heading, value in zip(ours, values, strict=True):
                cells[headings.index(heading)] = str(value)
            table.writerow(map(_as_text, cells))
        path, content = self._out / "marks.csv", text.getvalue().encode("utf-8-sig", "replace")
        if path.exists() and path.read_bytes() != content:  # the teacher may have edited it
            when = time.strftime("%Y-%m-%d %H%M%S", time.localtime(path.stat().st_mtime))
            earlier = path.replace(path.with_stem(f"marks {when}"))
            say(tr("The earlier marks are kept as {name}.", name=earlier.name))
        path.write_bytes(content)

    def _write(self, name: str, template: str, **fields: Any) -> None:
        states = {state: (sign, tr(words)) for state, (sign, words) in _STATES.items()}
        fields |= {"states": states, "rows": self._rows, "picture_of": self._picture}
        (self._out / name).write_bytes(render(template, code=chosen.code, **fields))

    def _picture(self, verdict: Verdict) -> str:
        path = self._scratch / f"{verdict.picture}.png"
        return base64.b64encode(path.read_bytes()).decode() if path.is_file() else ""


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with a sign for a formula."""
    is_number = re.fullmatch(r"-[\d.]*", cell)
    is_formula = re.match(r"[\t\r\n]|\s*[-=+@－＝＋＠]", cell) and not is_number
    return f"'{cell}" if is_formula else cell
