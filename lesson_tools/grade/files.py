"""The files that were handed in, with every zip opened as a folder. Nothing here changes them."""

import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lesson_lib.language import tr
from lesson_tools import CourseError
from lesson_tools.merge import BACKUPS

_LITTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "venv", BACKUPS}
_LITTER |= {"Thumbs.db", "desktop.ini"}
_DEEPEST_ZIP, _LARGEST_ZIP = 3, 2 * 2**30  # for a zip in a zip, which is copied to be read


class File(NamedTuple):
    """An empty folder is a file with no name in that folder."""

    parts: tuple[str, ...]  # its path, which starts with the name of the submissions
    size: int = 0
    place: Path = Path()
    member: str | None = None  # when `place` is a zip

    @property
    def path(self) -> str:
        return "/".join(self.parts[1:] or self.parts)

    def ends_in(self, *endings: str) -> bool:
        return self.parts[-1].lower().endswith(endings)

    def read(self) -> bytes:
        """Raises ValueError if it is damaged."""
        try:
            if self.member is None:
                return self.place.read_bytes()
            with zipfile.ZipFile(self.place) as archive, archive.open(self.member) as member:
                return member.read(self.size)  # and no more, whatever it really holds
        except Exception as error:  # zipfile has an error of its own for each kind of damage
            raise ValueError(self.path) from error


def files_in(submissions: Path, scratch: Path) -> list[File]:
    """A zip that will not open stays in the list as a file."""
    if not submissions.exists():
        raise CourseError(tr("{name} is not a folder or a zip.", name=submissions))
    found = _on_disk(submissions, (submissions.resolve().name,))
    return sorted(each for file in found for each in _opened(file, scratch, _DEEPEST_ZIP))


def _on_disk(path: Path, parts: tuple[str, ...]) -> Iterator[File]:
    if path.is_file():
        yield File(parts, path.stat().st_size, path)
    elif path.is_dir():
        names = [name for name in os.listdir(path) if not _is_litter(name)]
        names = [name for name in names if not (path / name).is_symlink()]
        if not names:
            yield File((*parts, ""))
        for name in names:
            yield from _on_disk(path / name, (*parts, _readable(os.fsencode(name))))


def _opened(file: File, scratch: Path, depth: int) -> list[File]:
    if not file.ends_in(".zip") or not depth or (file.member and file.size > _LARGEST_ZIP):
        return [file]
    try:
        place = _copied(file.place, file.member, scratch) if file.member else file.place
        with zipfile.ZipFile(place) as archive:
            members = [each for entry in archive.infolist() for each in _member(entry, file, place)]
    except Exception:
        return [file]
    members = members or [File((*file.parts, ""))]
    return [each for member in members for each in _opened(member, scratch, depth - 1)]


def _copied(place: Path, member: str, scratch: Path) -> Path:
    with (
        zipfile.ZipFile(place) as archive,
        archive.open(member) as packed,
        tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy,
    ):
        shutil.copyfileobj(packed, copy)
    return Path(copy.name)


def _member(entry: zipfile.ZipInfo, archive: File, place: Path) -> Iterator[File]:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & 0x800:  # not marked as UTF-8, though a Mac's names are
        name = _readable(name.encode("cp437", "replace"))
    *folders, last = (part for part in name.lstrip("/").split("/") if part not in (".", ".."))
    if not any(map(_is_litter, [*folders, last])):
        yield File(
            (*archive.parts, *filter(None, folders), last), entry.file_size, place, entry.filename
        )


def _readable(name: bytes) -> str:
    return name.decode("utf-8", "backslashreplace")


def is_garbled(file: File) -> bool:
    """Whether its path has letters that are not UTF-8, which show as codes."""
    return any("\\x" in part for part in file.parts)


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER
