"""Somebody's folder: add whole files to it, and say what is amiss with the ones that it has."""

import contextlib
import json
import os
import re
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from lesson_lib._course import CourseError
from lesson_lib._course.editions import Edition, load_edition
from lesson_lib._course.lessons import code_cells, tags
from lesson_lib.language import tr


def write_new(
    folder: Path, files: Iterable[tuple[str, bytes]]
) -> tuple[list[str], dict[str, bytes]]:
    """Write the files that `folder` lacks. Returns their names, and the files not written."""
    written: list[str] = []
    kept: dict[str, bytes] = {}
    try:
        for name, content in files:
            if _create(folder / name, content):
                written.append(name)
            else:
                kept[name] = content
    except OSError as error:
        raise CourseError(
            tr(
                "Cannot write to {folder} ({reason}). Name another folder.",
                folder=folder,
                reason=error.strerror,
            )
        ) from None
    return written, kept


def _create(path: Path, content: bytes) -> bool:
    """The file appears whole or not at all: half of one would be kept as the student's own."""
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        try:
            os.link(draft, path)  # unlike a rename, it never replaces a file
        except OSError:
            if os.path.lexists(path):  # another run was quicker
                return False
            draft.rename(path)  # memory sticks and some shared drives have no links
    except (FileExistsError, FileNotFoundError):
        if not os.path.lexists(path):
            raise
        return False
    finally:
        # Once the file is there, the drafts of killed and of slower runs are of no use either.
        for each in path.parent.glob(f".{path.name}.*.part") if path.exists() else [draft]:
            with contextlib.suppress(OSError):
                each.unlink()
    return True


def doubts(folder: Path, kept: Mapping[str, bytes]) -> list[str]:
    """A line for each kept notebook that will not open, and each other file that is not ours."""
    found = []
    for name, ours in kept.items():
        if name.endswith(".ipynb"):
            if _code_in(folder / name) is None:
                found.append(tr("{name} is damaged, and will not open.", name=name))
        elif _content(folder / name) != ours:
            words = tr(
                "{name} is not this edition's: it is edited, cut short or from another.", name=name
            )
            found.append(words)
    advice = tr("For a fresh copy of a file, rename it and run this command again.")
    return [*found, advice] if found else []


def clash(folder: Path, edition: Edition, language: str, *, solutions: bool) -> str | None:
    """Why this edition does not belong with the lessons that `folder` has, if it does not."""
    there = {name: code for name in edition.lessons if (code := _code_in(folder / name))}
    all_code = "\n".join(source for code in there.values() for source in code)
    spoken = set(re.findall(r'set_language\("(\w+)"\)', all_code))
    if spoken and language not in spoken:
        return tr("{folder} holds the edition --lang {other}.", folder=folder, other=min(spoken))
    if not there or (len(there) == len(edition.lessons) and not solutions):
        return None
    worked = edition if solutions else load_edition(language, solutions=True)
    solved = [
        cell.source in code
        for name, code in there.items()
        for cell in code_cells(worked.lessons[name])
        if "exercise" in tags(cell)
    ]
    if not solved or solutions == (sum(solved) > len(solved) / 2):
        return None
    if solutions:
        return tr("{folder} holds lessons whose exercises are a student's to do.", folder=folder)
    return tr("{folder} holds the worked edition, from --solutions.", folder=folder)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _code_in(path: Path) -> list[str] | None:
    """The source of a notebook's code cells, or None if it is no notebook."""
    try:
        cells = json.loads(_content(path).decode())["cells"]  # as strictly as Jupyter reads it
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        return None
