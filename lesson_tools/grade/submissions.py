"""Whose files are whose.

Two different copies of a lesson are one student's only when a platform's id or a folder of their
own says so. Otherwise they are kept apart, and the teacher is told.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lesson_lib.language import languages, tr
from lesson_tools.grade.files import File

_PLATFORMS = {  # what each puts in front of the name that the student gave
    "Moodle": r"(?P<who>.+_\d+)_assignsubmission_[a-z]*_?",
    "Blackboard": r"(?P<who>.+)_attempt_(?P<attempt>\d{4}(-\d\d){5})_?",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<who>.+?) - \w+\.? \d+,? [^-]*\d ?([AP]M)?( - |$)",
    "Canvas": r"(?P<who>\D.*?)(?i:_late)?(?P<id>_\d+(?=_\d{3,}_)|_\d{3,})(_\d{3,})?_(?=.*\.)",
}
# Words that name nobody. One that is missing here costs a tidy name, or parts one student's work.
_PLAIN_WORDS = """
    (re)?submi(ssion|tted|t) (hand(ed)?|turned)[ _-]?in in(box)? file download upload late extra
    home[ _-]?work hw (my[ _-]?)?work assignment exercise task lesson notebook answer solution
    week day term unit part period class group set section year grade course cs comp python
    version v ver rev(ision)? attempt try draft final fixed done old new backup copy of original
    from e?-?mail attachment working other misc untitled
    scratch note test collide( &| and)? follow collide-lesson collision en zh
    code src lib util helper data map level image picture doc student(?=s) rectangle
"""
_PLAIN_CHINESE = r"第?[\d一二三四五六七八九十]+(周|课|次|班|年级)"
_PLAIN_CHINESE += r"|(作业|练习)\d{0,2}|提交|补交|迟交|的?副本|最终版?"
_COPY = r" ?\(\d+\)|-Copy\d+"
_CLASS_OR_DATE = r"\d{1,2}[a-z]|\d{4}-\d\d-\d\d"


class Work(NamedTuple):
    """What a notebook says of itself. A damaged one has no lessons."""

    lessons: frozenset[str] = frozenset()
    text: str = ""  # a digest of its cells
    student: str = ""
    is_untouched: bool = False


@dataclass
class Student:
    name: str
    files: list[tuple[str, File]]  # each with the path that the student gave it
    where: str = ""  # their path among the submissions, which tells namesakes apart


class Sorter:
    """`works` has each notebook. `strays` are nobody's files, and `notes` are for the teacher."""

    def __init__(self, works: Mapping[File, Work], lessons: Iterable[str]) -> None:
        self._works = works
        self.strays: list[File] = []
        self.notes: list[str] = []
        stems = sorted((name.removesuffix(".ipynb") for name in lessons), key=len, reverse=True)
        titles = ["[ _-]".join(map(re.escape, re.split("[ _-]", stem))) for stem in stems]
        self._title = re.compile("|".join(titles), re.I)
        words = re.findall(r"(?:\[.*?\]|\(.*?\)|\S)+", _PLAIN_WORDS)
        words += {word for stem in stems for word in re.findall(r"[a-z]{3,}", stem)}
        word = rf"(?:{'|'.join(words)})s?(?:[ _-]?\d{{1,3}}[a-z]?)?|{_CLASS_OR_DATE}"
        self._plain = rf"(?:{'|'.join(titles)}|(?<![^\W_])(?:{word})(?![^\W_])|{_PLAIN_CHINESE})"

    def students(self, files: list[File]) -> list[Student]:
        found, others = self._by_id(files)
        found += self._in_folder(others, 1) if others else []
        self._tell_apart(found)
        return sorted(found, key=lambda student: student.name.casefold())

    # Names

    def _name_of_folder(self, folder: str) -> str:
        """A folder's name, or "" if it names nobody."""
        name = re.sub(rf"(?i)\.zip$|{_COPY}", "", folder)
        return name if re.search(r"[^\W_]", re.sub(self._plain, "", name, flags=re.I)) else ""

    def _name_in_file(self, name: str, work: Work) -> str:
        """What is left of a notebook's name, without its lesson and the words round it."""
        numbers = [rf"(?<!\d){n[:2]}(?!\d)" for n in work.lessons if n[:2].isdigit()]
        plain = "|".join([self._plain, *numbers])
        stem = re.sub(_COPY, "", name.rpartition(".")[0])
        edges = rf"^(?:(?>{plain})[ _.-]*)+|(?:[ _.-]*(?>{plain}))+[ _.-]*$"
        return re.sub(edges, "", stem, flags=re.I).strip(" _.-()（）【】")

    def _names(self, file: File, depth: int) -> list[str]:
        """The names in its path below a folder, but for that folder's own."""
        found = [*map(self._name_of_folder, file.parts[depth:-1])]
        found.append(self._name_in_file(file.parts[-1], self._works[file]))
        own = {*_words(file.parts[depth - 1])}
        return [name.casefold() for name in found if not own.issuperset(_words(name))]

    def _clash(self, one: File, other: File) -> bool:
        a, b = self._works[one], self._works[other]
        is_shared = bool(a.lessons & b.lessons) and a.text != b.text
        return is_shared and not (a.is_untouched or b.is_untouched)

    def _notebooks(self, files: Iterable[File]) -> list[File]:
        return [file for file in files if file in self._works]

    # A learning platform's ids

    def _by_id(self, files: list[File]) -> tuple[list[Student], list[File]]:
        groups: dict[tuple[str, str], list[tuple[str, File]]] = defaultdict(list)
        said: dict[str, set[str]] = defaultdict(set)  # the names that follow each prefix
        prefixes: dict[tuple[str, str], set[str]] = defaultdict(set)
        for file in files:
            pairs = itertools.product(range(len(file.parts)), _PLATFORMS.items())
            for depth, (platform, pattern) in pairs:
                found = re.match(pattern, file.parts[depth])
                if found and (platform != "Canvas" or self._name_of_folder(found["who"])):
                    fields = found.groupdict()
                    key = (
                        platform,
                        "_".join([found["who"], *re.findall(r"\d+", fields.get("id", ""))]),
                    )
                    rest = file.parts[depth][found.end() :], *file.parts[depth + 1 :]
                    path = "/".join(filter(None, [fields.get("attempt"), *rest]))
                    groups[key].append((path, file))
                    if platform == "Canvas" and file in self._works:
                        prefixes[key].add(found[0])
                        said[found[0]].update(self._names_after(rest, self._works[file])[:1])
                    break
        for key, own in prefixes.items():  # physics_101_ann.ipynb only looks like Canvas
            notebooks = self._notebooks(file for _, file in groups[key])
            is_everyones = len(notebooks) == len(self._works) and _any_two(notebooks, self._clash)
            if is_everyones or any(len(said[prefix]) > 1 for prefix in own):
                del groups[key]
        taken = {file for group in groups.values() for _, file in group}
        # Blackboard's user name comes after the assignment's, which is the same for all.
        common = _common([who.split("_")[:-1] for kind, who in groups if kind == "Blackboard"])
        start = {"Blackboard": sum(len(word) + 1 for word in common)}
        students = [
            Student(who[start.get(platform, 0) :], [*map(_as_first_named, group)], who)
            for (platform, who), group in groups.items()
        ]
        return students, [file for file in files if file not in taken]

    def _names_after(self, rest: tuple[str, ...], work: Work) -> list[str]:
        names = [*map(self._name_of_folder, rest[:-1]), self._name_in_file(rest[-1], work)]
        return [name for name in names if name]

    # Folders

    def _in_folder(self, files: list[File], depth: int) -> list[Student]:
        """The students among files whose paths agree in their first `depth` parts."""
        notebooks, folder = self._notebooks(files), files[0].parts[depth - 1]
        name = self._name_of_folder(folder)
        # A folder round every notebook is a wrapper, unless there is just one, with no name on it.
        is_alone = len(notebooks) == 1 and not self._is_signed(notebooks[0], depth)
        is_packed = depth > 1 or folder.lower().endswith(".zip")
        is_own = bool(name) and is_packed and (len(notebooks) < len(self._works) or is_alone)
        if len(files[0].parts) == depth:  # the submissions are a single file
            return self._loose(files, depth - 1)
        if not self._is_one_students(notebooks, depth, is_own):
            return self._in_wrapper(files, depth)
        written = next(filter(None, (self._works[file].student for file in notebooks)), "")
        name = name if is_own or folder.lower().endswith(".zip") else written or name
        own = [("/".join(file.parts[depth:]), file) for file in files]
        return [Student(name or written, own, _where(files[0].parts[:depth]))]

    def _is_one_students(self, notebooks: list[File], depth: int, is_own: bool) -> bool:
        names = {file: self._names(file, depth) for file in notebooks}
        if len({self._works[file].student.casefold() for file in notebooks} - {""}) > 1:
            return False
        if is_own:  # unless it holds two folders with names, or two lessons with names on them
            sure = {names[f][0] for f in notebooks if names[f] and self._is_signed(f, depth)}
            return len(sure) < 2 and not _any_two(
                notebooks, lambda a, b: names[a] != names[b] and self._clash(a, b)
            )
        if not notebooks or any(names.values()):
            return False
        if all(file.parts[depth] in languages() for file in notebooks):
            return True  # the folder that the site and `lessons open` keep a student's work in
        return not _any_two(
            notebooks, lambda a, b: self._clash(a, b) or _are_downloads(a, b, depth)
        )

    def _is_signed(self, file: File, depth: int) -> bool:
        is_in_folder = any(map(self._name_of_folder, file.parts[depth:-1]))
        return is_in_folder or bool(self._title.search(file.parts[-1]))

    def _in_wrapper(self, files: list[File], depth: int) -> list[Student]:
        loose = [file for file in files if len(file.parts) == depth + 1]
        inside = [file for file in files if len(file.parts) > depth + 1]
        found = []
        for folder, some in itertools.groupby(inside, lambda file: file.parts[depth]):
            group = list(some)
            if self._notebooks(group) or self._name_of_folder(folder):
                found.append(self._in_folder(group, depth + 1))
            else:
                self.strays += group
        if any(len(each) > 1 for each in found):  # beside a wrapper, Red/Ida may be one too
            for student in (each[0] for each in found if len(each) == 1):
                student.name = self._with_inner_name(student, depth)
        found.append(self._loose(loose, depth, is_all=not found))
        return self._joined([*itertools.chain(*found)], depth)

    def _with_inner_name(self, student: Student, depth: int) -> str:
        notebooks = self._notebooks(file for _, file in student.files)
        shared = _common([file.parts[depth:-1] for file in notebooks])
        in_files = {self._name_in_file(file.parts[-1], self._works[file]) for file in notebooks}
        names = [*map(self._name_of_folder, shared), in_files.pop() if len(in_files) == 1 else ""]
        names = list(dict.fromkeys(filter(None, names)))
        return "/".join(names) if len(names) > 1 and names[0] == student.name else student.name

    def _loose(self, files: list[File], depth: int, *, is_all: bool = True) -> list[Student]:
        """Files with no folder of their own. Ann's helper is "Ann - helper.py", or the reverse."""
        students = []
        for file in sorted(self._notebooks(files), key=lambda file: len(file.parts[-1])):
            work = self._works[file]
            name = self._name_in_file(file.parts[-1], work) or work.student
            if name or not work.is_untouched:
                students.append(Student(name, [(file.parts[-1], file)], _where(file.parts)))
            else:
                words = tr("{name} has no name and no answers, so it is left out.", name=file.path)
                self.notes.append(words)
        students = self._joined(students, depth)
        for file in (file for file in files if file not in self._works):
            owners = [(each, _without(each.name, file.parts[-1])) for each in students]
            owners = [(each, path) for each, path in owners if path != file.parts[-1]]
            if is_all and len(students) == 1 and not owners:
                owners = [(students[0], file.parts[-1])]
            for student, path in sorted(owners, key=lambda each: len(each[1]))[:1]:
                student.files.append((path, file))
            self.strays += [] if owners else [file]
        return students

    def _joined(self, students: list[Student], depth: int) -> list[Student]:
        """Side by side, one name on different lessons is one student."""
        joined: list[Student] = []
        for student in students:
            same = (each for each in joined if self._are_one(each, student, depth))
            if earlier := next(same, None):
                earlier.files += student.files
            else:
                joined.append(student)
        return joined

    def _are_one(self, a: Student, b: Student, depth: int) -> bool:
        if not a.name or _words(a.name) != _words(b.name):
            return False
        are_side_by_side = a.where.count("/") == b.where.count("/") == depth - 1
        pairs = itertools.product(*(self._notebooks(f for _, f in each.files) for each in (a, b)))
        return are_side_by_side and not any(itertools.starmap(self._clash, pairs))

    def _tell_apart(self, students: list[Student]) -> None:
        """Where a name is missing or shared, the row is called by its path."""
        groups = defaultdict(list)
        for student in students:
            groups[student.name.casefold()].append(student)
        for name, group in groups.items():
            if len(group) > 1 or not name:
                paths = [student.where.split("/") for student in group]
                shared = len(_common([path[:-1] for path in paths]))
                for student, path in zip(group, paths, strict=True):
                    student.name = "/".join(path[shared:])
                    if name and name not in student.name.casefold():
                        student.name = f"{name.title()} ({student.name})"
            if len(group) > 1:
                words = tr("Nothing says that these are one student's, so each has a row:")
                self.notes.append(f"{words} {', '.join(each.name for each in group)}")
        seen: Counter[str] = Counter()
        for student in students:
            seen[student.name] += 1
            student.name += f" #{seen[student.name]}" * (seen[student.name] > 1)


def _common(lists: Iterable[Sequence[str]]) -> list[str]:
    """What they all start with."""
    shared = itertools.takewhile(lambda same: len(set(same)) == 1, zip(*lists, strict=False))
    return [same[0] for same in shared]


def _any_two(files: list[File], test: Callable[[File, File], bool]) -> bool:
    return any(itertools.starmap(test, itertools.combinations(files, 2)))


def _are_downloads(one: File, other: File, depth: int) -> bool:
    """Two zips, or two files of one name that a browser has numbered."""
    a, b = one.parts[depth], other.parts[depth]
    are_zips = a.lower().endswith(".zip") and b.lower().endswith(".zip")
    return a != b and (are_zips or re.sub(_COPY, "", a) == re.sub(_COPY, "", b))


def _as_first_named(entry: tuple[str, File]) -> tuple[str, File]:
    """Canvas calls a second helper.py helper-1.py, which no notebook imports."""
    return re.sub(r"-\d+(?=\.py$)", "", entry[0]), entry[1]


def _without(name: str, file: str) -> str:
    name = re.escape(name)
    return re.sub(rf"(?i)^{name}[ _-]+|[ _-]+{name}(?=\.\w+$)", "", file) if name else file


def _where(parts: tuple[str, ...]) -> str:
    return re.sub(r"(?i)\.(zip|ipynb)$", "", "/".join(parts[1:] or parts))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())
