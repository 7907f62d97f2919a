"""Notebooks as students hand them in."""

import copy
import functools
import io
import zipfile

from lesson_tools.edition import load_edition, to_bytes


@functools.cache
def _lesson(number, language, solutions):
    return next(iter(load_edition(language, only=[number], solutions=solutions).lessons.values()))


def answered(number, *changes, language="en", solutions=True):
    """A lesson's file, worked, and then with each (old, new) changed in its exercises."""
    notebook = copy.deepcopy(_lesson(number, language, solutions))
    for old, new in changes:
        cell = next(c for c in notebook.cells if "check(" in c.source and old in c.source)
        cell.source = cell.source.replace(old, new, 1)
    return to_bytes(notebook)


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
