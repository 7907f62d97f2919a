"""Whose files are whose, in the shapes in which teachers get them. Nothing here writes."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lesson_lib._course import CourseError
from lesson_lib._course.lessons import BACKUPS
from lesson_lib.language import tr
from lesson_lib.maps._files import text_of

MOST_MEGABYTES, MOST_FILES = 100, 2000  # for one student, unpacked
_COURSES_OWN = r"\d\d_[a-z_]*[a-z]"


class File(NamedTuple):
    """A file among the submissions, or a member of the one zip that holds them all."""

    name: str  # its path from there
    size: int
    place: Path
    member: str | None = None

    def read(self) -> bytes:
        if self.member is None:
            return self.place.read_bytes()
        with zipfile.ZipFile(self.place) as archive, archive.open(self.member) as member:
            return member.read(self.size)


def by_student(
    submissions: Path, lessons: Iterable[str]
) -> tuple[dict[str, list[File]], list[str]]:
    """Each student's files, unread, and the names of the files that are nobody's."""
    stems = sorted((name.removesuffix(".ipynb") for name in lessons), key=len, reverse=True)
    students: dict[str, list[File]] = {}
    strays = []
    for file in _listing(submissions):
        top, _, inside = file.name.partition("/")
        if inside:  # Moodle adds to a folder's name
            students.setdefault(re.sub(r"_assignsubmission_\w*$", "", top), []).append(file)
        elif top.lower().endswith((".ipynb", ".zip")):
            students.setdefault(_student_in(PurePosixPath(top).stem, stems), []).append(file)
        else:
            strays.append(file.name)
    if not students:
        raise CourseError(tr("There are no notebooks in {folder}.", folder=submissions))
    return dict(sorted(students.items(), key=lambda each: each[0].casefold())), strays


def _student_in(stem: str, lessons: list[str]) -> str:
    """A learning platform puts a name and a number first. Otherwise it is all but the lesson."""
    lesson = "|".join([*map(re.escape, lessons), "my-work"])
    before, *after = re.split(f"(?i){lesson}", stem, maxsplit=1)
    if numbered := re.match(r"(\D.*?)(?i:_late)?(_\d{3,})_", before):
        return numbered[1] + numbered[2]
    if not after:
        return re.sub(r" ?\(\d+\)$", "", stem)
    return before.rstrip(" _-.") or re.sub(r"\(\d+\)$", "", after[0]).strip(" _-.") or stem


def _listing(submissions: Path) -> list[File]:
    if submissions.is_dir():
        paths = (p for p in sorted(submissions.rglob("*")) if p.is_file() and not p.is_symlink())
        files = [File(p.relative_to(submissions).as_posix(), p.stat().st_size, p) for p in paths]
        return [file for file in files if not _is_litter(file.name)]
    try:
        with zipfile.ZipFile(submissions) as archive:
            files = [File(n, e.file_size, submissions, e.filename) for n, e in _entries(archive)]
    except (OSError, zipfile.BadZipFile):
        raise CourseError(tr("{name} is not a folder or a zip.", name=submissions)) from None
    inside = [file.name.partition("/") for file in files]
    is_wrapped = len({top for top, _, _ in inside}) == 1 and all(rest for *_, rest in inside)
    if is_wrapped and not any(re.fullmatch(rf"{_COURSES_OWN}\.ipynb", rest) for *_, rest in inside):
        return [file._replace(name=file.name.partition("/")[2]) for file in files]
    return files


def _entries(archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & 0x800:  # not marked as UTF-8, so in its maker's own encoding
            name = text_of(name.encode("cp437"))
        name = name.replace("\\", "/").lstrip("/")
        if not entry.is_dir() and not _is_litter(name):
            yield name, entry


def _is_litter(name: str) -> bool:
    parts = set(name.split("/")) - {".", ".."}
    return any(part[:1] == "." or part in ("__MACOSX", "__pycache__", BACKUPS) for part in parts)


def contents(files: list[File], notes: list[str]) -> Iterator[tuple[str, bytes]]:
    """One student's notebooks and .py files, out of any zips. `notes` gets what is left out."""
    room, others = MOST_MEGABYTES * 2**20, []
    for file in files:
        try:
            if not file.name.lower().endswith((".ipynb", ".py", ".zip")):
                others.append(file.name)
            elif file.size > room:
                notes.append(_too_large(file.name))
            elif not file.name.lower().endswith(".zip"):
                room -= file.size
                yield file.name, file.read()
            else:
                with zipfile.ZipFile(io.BytesIO(file.read())) as archive:
                    size = sum(entry.file_size for entry in archive.infolist())
                    if size > room or len(archive.infolist()) > MOST_FILES:
                        notes.append(_too_large(file.name))
                        continue
                    room -= size
                    yield from _unpacked(archive, file.name, notes, others)
        except Exception:  # zipfile has an error of its own for each kind of damage
            notes.append(tr("{name} is damaged, and will not open.", name=file.name))
    if others:
        notes.append(tr("Not notebooks, so not marked: {names}", names=", ".join(others[:10])))


def _unpacked(
    archive: zipfile.ZipFile, outer: str, notes: list[str], others: list[str]
) -> Iterator[tuple[str, bytes]]:
    for name, entry in _entries(archive):
        if not name.lower().endswith((".ipynb", ".py")):
            others.append(f"{outer}/{name}")
            continue
        try:
            with archive.open(entry) as member:
                content = member.read(entry.file_size)  # and no more, whatever it really holds
        except Exception:
            notes.append(tr("{name} is damaged, and will not open.", name=f"{outer}/{name}"))
        else:
            yield f"{outer}/{name}", content


def _too_large(name: str) -> str:
    return tr(
        "{name} is too large: a student may hand in {size} MB, unpacked, in {count} files.",
        name=name,
        size=MOST_MEGABYTES,
        count=MOST_FILES,
    )
