"""Whose files are whose.

With a class list, a notebook is the student's whom its path names, or else its metadata. Other
notebooks share a row only on a fact, and otherwise get a row each. A helper goes with its notebook.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lesson_lib.language import languages, tr
from lesson_tools.grade.files import File
from lesson_tools.grade.roster import Roster, spelt, words_in

_PLATFORMS = [  # what each puts in front of the name that the student gave
    r"(?P<who>.+)_(?P<id>\d+)_assignsubmission_[a-z]*_?",  # Moodle
    r"(?P<who>.+)_[^_]+_(?P<attempt>\d{4}(-\d\d){5})_?",  # Blackboard
    r"(?P<id>\d+)-\d+ - (?P<who>.+?) - \w+\.? \d+,? [^-]*\d ?([AP]M)?( - |$)",  # Brightspace
    r"(?P<who>[^\W\d_A-Z]+)(_LATE)?_(?P<id>[1-9]\d*)_(?P<file>\d{3,})_(?=.*\.)",  # Canvas
    r"(LATE_)?(?P<who>anon)_(?P<id>\w{5})_(?P<file>\d{3,})_",  # Canvas, anonymous
    r"(?P<who>[^,]+, [^,]+) - (?P<id>\w+)$(?<=\d)",  # Schoology
]
_NUMBERED = r" ?\(\d+\)|-Copy\d+|^Copy of "  # by a browser, Jupyter or Google Drive
_MOST_SHARED = 2**20  # bytes, of a file that lies beside several students' notebooks


class Work(NamedTuple):
    """What a notebook says of itself. A damaged one has no lessons."""

    lessons: frozenset[str] = frozenset()
    own_code: str = ""  # a digest of the code that is not the handout's, if it has any
    student: str = ""
    is_worked: bool = False
    handed_out_as: str = ""
    runs: Sequence[str] = ()  # other notebooks. One of those is a helper, unless it has checks
    has_checks: bool = False


@dataclass(eq=False)
class Student:
    name: str
    row: int | None = None  # in the class list
    files: dict[File, str] = field(default_factory=dict)  # with the path that each has on the desk
    beside: dict[File, str] = field(default_factory=dict)  # those that may be somebody else's


class Sorter:
    """`works` has each lesson's copy, and each damaged file. `notes` are for the teacher."""

    def __init__(
        self, works: Mapping[File, Work], lessons: Iterable[str], roster: Roster | None
    ) -> None:
        self._works, self._roster, self._lessons = works, roster, set(lessons)
        stems = sorted((n.removesuffix(".ipynb") for n in self._lessons), key=len, reverse=True)
        titles = ("[ _-]".join(map(re.escape, re.split("[ _-]", stem))) for stem in stems)
        self._title = re.compile("|".join(titles), re.I)
        self._students: dict[object, Student] = {}
        # By folder, the students who have a notebook inside it, and whether one is directly in it.
        self._below: dict[tuple[str, ...], dict[Student, bool]] = defaultdict(dict)
        self._inside: dict[tuple[str, ...], set[int]] = defaultdict(set)  # rows named in a folder
        self.strays: list[File] = []
        self.notes: list[str] = []

    def students(self, files: list[File]) -> list[Student]:
        ids = _platform_ids(files)
        if roster := self._roster:
            self._students = {row: Student(name, row) for row, name in enumerate(roster.names)}
        self._note_folders()
        for file in sorted(files, key=lambda file: file not in self._works):  # helpers last
            who, said, path = ids.get(file, ("", "", file.path))
            rows = self._named([who]) or self._named([said]) if who else self._named_by_path(file)
            if file in self._works and len(rows) != 1:
                written = self._named([self._works[file].student])
                rows = written if written <= rows or not rows else rows
            if len(rows) == 1:
                self._add(rows.pop(), "", file, path)
            elif who:
                self._add((who,), who, file, path)
            elif file in self._works:
                self._add(*self._fact_about(file), file, path)
            else:
                self._add_helper(file, path)
        unlisted = [each for each in self._students.values() if each.row is None]
        self._tidy_names(unlisted)
        self._remark()
        listed = [each for each in self._students.values() if each.row is not None]
        return listed + sorted(unlisted, key=lambda student: student.name.casefold())

    def _named(self, parts: Iterable[str]) -> set[int]:
        """The rows of the list that a path names. A lesson's own name is nobody's."""
        if not self._roster:
            return set()
        plain = [self._title.sub(" ", _row_name([part])) for part in parts]
        found = self._roster.matches("/".join(plain))
        return found or self._roster.matches("".join(plain[:1]))  # as a folder called 17

    def _note_folders(self) -> None:
        for file in self._works:
            for depth in range(1, len(file.parts)):
                if len(rows := self._named(file.parts[depth:])) == 1:
                    self._inside[file.parts[:depth]] |= rows

    def _named_by_path(self, file: File) -> set[int]:
        """A folder round several students' work is the class's, whatever it is called.

        A student's own folder is in doubt if it also holds a notebook of somebody else's.
        """
        inside = [self._inside[file.parts[:depth]] for depth in range(1, len(file.parts))]
        shared = (depth for depth, rows in enumerate(inside, 1) if len(rows) > (depth > 1))
        start = max(shared, default=0)
        rows = self._named(file.parts[start:])
        return rows and rows.union(*inside[start:])

    def _add(self, key: object, name: str, file: File, path: str) -> None:
        student = self._students.setdefault(key, Student(name))
        student.files[file] = path if file in self._works else _as_first_named(path, student.name)
        for depth in range(1, len(file.parts)) if file in self._works else ():
            near = self._below[file.parts[:depth]]
            near[student] = near.get(student) or depth == len(file.parts) - 1

    def _fact_about(self, file: File) -> tuple[object, str]:
        """What a notebook shares with the others of its row, and the row's name."""
        *folder, name = file.parts
        is_in_our_folder = len(folder) > 1 and folder[-1] in languages()  # as the site keeps it
        folder, work = folder[: -1 if is_in_our_folder else None], self._works[file]
        path = "/".join(folder[1:] or folder)
        first_name = re.sub(_NUMBERED if is_in_our_folder else r"-Copy\d+", "", name)
        if folder and first_name in (*self._lessons, work.handed_out_as):
            key: tuple[object, ...] = (*folder, "")
        elif self._title.search(name) and (rest := self._name_in(name)):
            key, path = (*folder, spelt(rest)), "/".join([*folder[1:], rest])
        else:
            return file, file.path
        others = self._students[key].files if key in self._students else {}
        for other in (self._works[each] for each in others):
            if key[-1] and other.lessons & work.lessons and other.own_code != work.own_code:
                return file, file.path  # two copies of one lesson may be namesakes'
            if other.student and work.student and not _is_same_name(other.student, work.student):
                return file, file.path
        return key, path

    def _name_in(self, file_name: str) -> str:
        rest = self._title.sub("", re.sub(rf"{_NUMBERED}|\.ipynb$", "", file_name))
        return rest.strip(" _.-()（）【】")

    def _add_helper(self, file: File, path: str) -> None:
        """It goes to the nearest notebooks: in its own folder or zip, or else in one round that."""
        folders = (file.parts[:depth] for depth in range(len(file.parts) - 1, 0, -1))
        folder = next(filter(self._below.get, folders), ())
        near = self._below[folder]
        named = [each for each in near if _without_name(path, each.name) != path]
        if len(owners := named or [*near]) == 1 and (named or folder[1:] or near[owners[0]]):
            owners[0].files[file] = _as_first_named(path, owners[0].name)
            return
        self.strays.append(file)
        for student in (each for each in near if near[each] and file.size < _MOST_SHARED):
            student.beside[file] = path

    def _tidy_names(self, unlisted: list[Student]) -> None:
        """A row's name loses the folders that it shares with other rows, unless it needs them."""
        paths = {each: each.name.split("/") for each in unlisted}
        folders = Counter(tuple(p[:end]) for p in paths.values() for end in range(len(p) + 1))
        short = {
            each: path[sum(folders[tuple(path[:end])] > 1 for end in range(1, len(path))) :]
            for each, path in paths.items()
        }
        taken = Counter(each.name for each in self._students.values() if each.row is not None)
        clashes = Counter(map(_row_name, short.values()))
        for each in unlisted:
            is_clear = clashes[_row_name(short[each])] == 1
            name = _row_name(short[each] if is_clear else paths[each])
            taken[name] += 1
            each.name = name + f" #{taken[name]}" * (taken[name] > 1)
        if self._roster and unlisted:
            words = tr("These match nobody in the list, or two students, so each has its own row:")
        elif unlisted := [each for key, each in self._students.items() if isinstance(key, File)]:
            words = tr(
                "Nothing says whose these are, so each has a row. "
                "To match them to your students, add --class and a list of the class:"
            )
        if unlisted:
            self.notes.append(f"{words} {', '.join(each.name for each in unlisted)}")

    def _remark(self) -> None:
        """Facts that a teacher may want to know. Each can have an innocent reason."""
        twins: dict[str, dict[Student, File]] = defaultdict(dict)
        for student in self._students.values():
            for file, work in ((f, self._works[f]) for f in student.files if f in self._works):
                names = {"student": student.name, "name": file.path, "other": work.student}
                if work.is_worked:
                    words = tr("{student}: {name} is the worked edition of its lesson.")
                    self.notes.append(tr(words, **names))
                elif work.own_code:
                    twins[work.own_code][student] = file
                is_theirs = student.row in self._named([work.student])
                if work.student and not is_theirs and not _is_same_name(work.student, student.name):
                    words = tr("{student}: {name} was downloaded under the name {other}.")
                    self.notes.append(tr(words, **names))
        for files in (each.values() for each in twins.values() if len(each) > 1):
            words = tr("These notebooks have the same code, which is not the handout's:")
            self.notes.append(f"{words} {', '.join(file.path for file in files)}")


def _platform_ids(files: list[File]) -> dict[File, tuple[str, str, str]]:
    """For each file that a platform has named: the row, its words for whose it is, and the path."""
    matches: dict[File, tuple[int, re.Match[str]]] = {}
    for file in files:
        pairs = itertools.product(enumerate(file.parts), _PLATFORMS)
        for (depth, part), pattern in pairs:
            if match := re.match(pattern, part):
                matches.setdefault(file, (depth, match))
    every = {match.string: match.groupdict() for _, match in matches.values()}.values()
    numbers = Counter(fields.get("file") for fields in every)  # Canvas gives each file its own
    is_canvas = len({fields["id"] for fields in every if "file" in fields}) > 1  # not hw_2026_…
    # Blackboard's user name comes after the task's name, which is the same for all.
    tasks = (fields["who"].split("_")[:-1] for fields in every if "attempt" in fields)
    task = [*itertools.takewhile(lambda same: len({*same}) == 1, zip(*tasks, strict=False))]
    found = {}
    for file, (depth, match) in matches.items():
        fields = match.groupdict()
        if "file" not in fields or (numbers[fields["file"]] == 1 and is_canvas):
            who = fields["who"].split("_")[len(task) if "attempt" in fields else 0 :]
            path = fields.get("attempt"), match.string[match.end() :], *file.parts[depth + 1 :]
            name = "_".join(filter(None, [*who, fields.get("id")]))
            found[file] = name, fields["who"], "/".join(filter(None, path))
    return found


def _as_first_named(path: str, student: str) -> str:
    """Canvas calls a second helper.py helper-1.py, which no notebook imports."""
    return re.sub(r"-\d+(?=\.py$)", "", _without_name(path, student))


def _without_name(path: str, student: str) -> str:
    """Ann's "Ann - helper.py" is helper.py."""
    folder, slash, name = path.rpartition("/")
    words = map(re.escape, re.findall(r"[^\W_]+", student.rpartition("/")[2]))
    own = rf"(?:(?:{'|'.join(words) or '$^'})[ _,-]*)+"
    return folder + slash + re.sub(rf"(?i)^{own}(?<=[ _-])|[ _-]+{own}(?=\.\w+$)", "", name)


def _is_same_name(written: str, name: str) -> bool:
    letters = "".join(words_in(name))
    return all(word in letters for word in words_in(written))


def _row_name(path: list[str]) -> str:
    return "/".join(re.sub(r"(?i)\.(zip|ipynb)$", "", part) for part in path)
