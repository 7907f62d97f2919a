"""The files that were handed in, with every zip opened as a folder. Nothing here changes them."""

import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lesson_lib.language import tr
from lesson_tools import CourseError
from lesson_tools.merge import BACKUPS

_LITTER = re.compile(  # what programs leave behind, and nobody hands in
    rf"__MACOSX|__pycache__|site-packages|node_modules|\.?venv|{BACKUPS}|Thumbs\.db|desktop\.ini"
    r"|\._.*|\.(DS_Store|ipynb_checkpoints|git.*|idea|vscode|virtual_documents|localized)"
)
_DEEPEST_ZIP, _LARGEST_ZIP = 3, 2 * 2**30  # for a zip in a zip, which is copied to be read


class File(NamedTuple):
    parts: tuple[str, ...]  # its path, which starts with the name of the submissions
    size: int = 0
    place: Path = Path()
    member: str = ""  # when `place` is a zip
    unread: str = ""  # why it, or all that is in it, is left out

    @property
    def path(self) -> str:
        return "/".join(self.parts[1:] or self.parts)

    def ends_in(self, *endings: str) -> bool:
        return self.parts[-1].lower().endswith(endings)

    def read(self) -> bytes:
        """Raises ValueError if it is damaged."""
        try:
            if not self.member:
                return self.place.read_bytes()
            with zipfile.ZipFile(self.place) as archive, archive.open(self.member) as member:
                return member.read(self.size)  # and no more, whatever it really holds
        except Exception as error:  # zipfile has an error of its own for each kind of damage
            raise ValueError(self.path) from error


def files_in(submissions: Path, scratch: Path) -> list[File]:
    """A zip that will not open stays in the list as a file."""
    if not submissions.exists():
        raise CourseError(tr("{name} is not a folder or a zip.", name=submissions))
    found = _on_disk(submissions.resolve(), (submissions.resolve().name,))
    return sorted({each for file in found for each in _opened(file, scratch, _DEEPEST_ZIP)})


def _on_disk(path: Path, parts: tuple[str, ...]) -> Iterator[File]:
    """A link is not followed, as it may lead to files that no notebook should see."""
    try:
        if path.is_symlink():
            yield File(parts, unread=tr("It is a link. Put a copy in its place."))
        elif len(parts) > 1 and path.name.startswith("."):
            yield _hidden(parts)
        elif not path.is_dir():
            yield File(parts, path.stat().st_size, path)
        elif names := [name for name in os.listdir(path) if not _LITTER.fullmatch(name)]:
            for name in names:
                yield from _on_disk(path / name, (*parts, _readable(os.fsencode(name))))
        else:
            yield File(parts, unread=tr("The folder is empty."))
    except OSError as error:
        yield File(parts, unread=str(error.strerror))


def _hidden(parts: tuple[str, ...]) -> File:
    if parts[-1].endswith(".icloud"):
        return File(parts, unread=tr("It is only in iCloud. Download it first."))
    return File(parts, unread=tr("It is hidden. Take the dot off the front of its name."))


def _opened(file: File, scratch: Path, depth: int) -> list[File]:
    is_too_large = file.member and file.size > _LARGEST_ZIP
    if file.unread or not file.ends_in(".zip") or not depth or is_too_large:
        return [file]
    try:
        place = file.place
        if file.member:
            with zipfile.ZipFile(place) as outer, outer.open(file.member) as packed:
                place = Path(tempfile.mkdtemp(dir=scratch), "inner.zip")
                with place.open("wb") as copy:
                    shutil.copyfileobj(packed, copy)
        with zipfile.ZipFile(place) as archive:
            members = [each for entry in archive.infolist() for each in _member(entry, file, place)]
    except Exception:
        return [file]
    members = members or [File(file.parts, unread=tr("The folder is empty."))]
    return [each for member in members for each in _opened(member, scratch, depth - 1)]


def _member(entry: zipfile.ZipInfo, archive: File, place: Path) -> Iterator[File]:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & 0x800:  # not marked as UTF-8, though a Mac's names are
        name = _readable(name.encode("cp437", "replace"))
    parts = [part for part in name.split("/") if part not in ("", ".", "..")]
    if not entry.is_dir() and not any(map(_LITTER.fullmatch, parts)):
        hidden = [(*archive.parts, *parts[: i + 1]) for i, p in enumerate(parts) if p[0] == "."]
        whole = File((*archive.parts, *parts), entry.file_size, place, entry.filename)
        yield _hidden(hidden[0]) if hidden else whole


def _readable(name: bytes) -> str:
    return name.decode("utf-8", "backslashreplace")
