"""`lessons copy`: add whole files to a folder, and say what is wrong with those that it has."""

import contextlib
import glob
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from lesson_lib.exercises.notebook import Notebook, code_cells, code_of, language_of, parse, tags
from lesson_lib.exercises.released import releases_of
from lesson_lib.language import languages, tr
from lesson_tools import CourseError
from lesson_tools.edition import Edition
from lesson_tools.stamps import is_game, is_whole_course, is_worked, lesson_of


def write_new(
    folder: Path, files: Iterable[tuple[str, bytes]]
) -> tuple[list[str], dict[str, bytes]]:
    """Write the files that `folder` lacks. Returns their names, and the files not written."""
    written: list[str] = []
    kept: dict[str, bytes] = {}
    with writing_in(folder):
        for name, content in files:
            if _create(folder / name, content):
                written.append(name)
            else:
                kept[name] = content
    return written, kept


def replace(path: Path, old: bytes, new: bytes) -> bool:
    """Swap a file's content. False if it is no longer `old`."""
    with writing_in(path.parent):
        return _write_whole(path, new, lambda: path.read_bytes() == old)


@contextlib.contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        words = tr("Cannot write to {folder} ({reason}). Name another folder.")
        raise CourseError(tr(words, folder=folder, reason=error.strerror)) from None


def clear_drafts(folder: Path) -> None:
    """Remove the half-written files that a killed command has left, in subfolders too."""
    for draft in folder.rglob(f".*.{'[0-9a-f]' * 8}.part"):
        with contextlib.suppress(OSError):
            draft.unlink()


def _write_whole(path: Path, content: bytes, is_wanted: Callable[[], bool]) -> bool:
    """Write a draft, and then rename it. Half a file would be kept as the student's own."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not is_wanted():
            return False
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
        return True
    except FileNotFoundError:  # another run has written the file, and cleared our draft away
        if is_wanted():
            raise
        return False
    finally:
        draft.unlink(missing_ok=True)


def _create(path: Path, content: bytes) -> bool:
    def is_missing() -> bool:
        return not os.path.lexists(path)

    path.parent.mkdir(parents=True, exist_ok=True)
    is_written = is_missing() and _write_whole(path, content, is_missing)
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):  # of killed runs
        draft.unlink(missing_ok=True)
    return is_written


def problems_with(folder: Path, kept: Mapping[str, bytes]) -> list[str]:
    """A line for each kept notebook that will not open, and each other file that is not ours."""
    found = []
    for name, ours in kept.items():
        if name.endswith(".ipynb"):
            if notebook_at(folder / name) is None:
                found.append(tr("{name} is damaged, and will not open.", name=name))
        elif _content(folder / name) != ours:
            words = tr("{name} is not this edition's: it is edited, cut short or from another.")
            found.append(tr(words, name=name))
    advice = tr("For a fresh copy of a file, rename it and run this command again.")
    return [*found, advice] if found else []


def clash(folder: Path, edition: Edition, *, solutions: bool) -> str | None:
    """Why this edition does not belong with the lessons that `folder` has, if it does not."""
    there = {name: each for name in edition.lessons if (each := notebook_at(folder / name))}
    spoken = {language_of(each) for each in there.values()} & {*languages()}
    if spoken and edition.language not in spoken:
        other = min(map(str, spoken))
        return tr("{folder} holds the edition --lang {other}.", folder=folder, other=other)
    if not there or (len(there) == len(edition.lessons) and not solutions):
        return None
    solved = [
        is_worked(cell) or (solutions and cell["source"] in code_of(edition.lessons[name]))
        for name, notebook in there.items()
        for cell in code_cells(notebook)
        if "exercise" in tags(cell) and (solutions or releases_of(name))
    ]
    if not solved or solutions == (sum(solved) > len(solved) / 2):
        return None
    if solutions:
        return tr("{folder} holds lessons whose exercises are a student's to do.", folder=folder)
    return tr("{folder} holds the worked edition, from --solutions.", folder=folder)


def is_a_selection(folder: Path, edition: Edition) -> bool:
    """Whether it has notebooks, but not the whole course: homework, or a teacher's own lessons."""
    there = {path.name: notebook_at(path) for path in folder.glob("[!.]*.ipynb")}
    there = {name: notebook for name, notebook in there.items() if not is_game(notebook)}
    copies = {lesson_of(each, n, edition.lessons) or "": each for n, each in there.items() if each}
    is_complete = there.keys() >= edition.lessons.keys()
    return bool(there) and not is_complete and not is_whole_course(copies)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def notebook_at(path: Path) -> Notebook | None:
    """None if it is missing or damaged."""
    try:
        return parse(_content(path))
    except ValueError:
        return None
