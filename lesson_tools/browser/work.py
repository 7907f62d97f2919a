"""What the site's buttons do to saved work. It runs in the page, with the standard library."""

import base64
import io
import itertools
import json
import re
import time
import zipfile
from pathlib import PurePosixPath
from typing import Any

from lesson_lib.exercises.notebook import Notebook, NotebookCell, parse, student_of
from lesson_lib.exercises.released import course_digests, digest
from lesson_tools.merge import backup_folders, merge, restore
from lesson_tools.stamps import stamp_of

Files = dict[str, bytes]

_MOST_BYTES = 200 * 2**20
_LAPTOP_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_LITTER = re.compile(r"\._.*|\.DS_Store|__MACOSX|\.ipynb_checkpoints|\.git|\.venv")


def answer(request: str, archive: bytes = b"") -> str:
    """For page/worker.js. Files come and go as Jupyter's contents models."""
    asked = json.loads(request)
    mine = {model["path"]: _content(model) for model in asked["files"]}
    if asked["job"] == "pack":
        packed = base64.b64encode(pack(mine, asked["student"])).decode()
        return json.dumps({"name": zip_name(asked["student"]), "zip": packed})
    if asked["job"] == "unpack":
        if not asked["name"].lower().endswith(".zip"):  # one notebook, picture or level
            archive = pack({asked["name"]: bytes(archive)})
        outcome = unpack(bytes(archive), mine, asked["language"], asked["languages"])
    else:
        newest, now = parse(json.dumps(asked["newest"])), time.gmtime(asked["time"] / 1000)
        outcome = renew(asked["job"], asked["path"], mine, newest, now)
    return json.dumps(outcome | {"write": [_model(*file) for file in outcome["write"].items()]})


def renew(
    job: str, path: str, mine: Files, newest: Notebook, now: time.struct_time
) -> dict[str, Any]:
    """Do an "update" or a "restore" of one lesson, and keep a copy of it as it was."""
    if path not in mine:
        return {"write": {}}
    merged = (restore if job == "restore" else merge)(parse(mine[path]), newest)
    write = {path: _text(merged.notebook)}
    if not merged.is_changed:
        return {"write": write}
    folder, _, name = path.rpartition("/")
    places = (f"{folder}/{each}/{name}" for each in backup_folders(now))
    backup = next(place for place in places if place not in mine)
    return {"write": {backup: mine[path]} | write, "backup": backup, "clashes": merged.clashes}


# Download my work


def zip_name(student: str) -> str:
    """A name that every system takes."""
    plain = " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", student).split()).strip(". ")
    return f"{plain or 'my-work'}.zip"


def pack(files: Files, student: str = "") -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in sorted(files.items()):
            if student and (notebook := _notebook_in(path, content)):
                notebook["metadata"] |= {"student": student, "kernelspec": _LAPTOP_KERNEL}
                content = _text(notebook)
            archive.writestr(path, content)
    return packed.getvalue()


# Load my work


def unpack(archive: bytes, mine: Files, language: str, languages: list[str]) -> dict[str, Any]:
    """What to "write", and the paths to tell the student of. No work is lost on either side."""
    # A swap is a picture or level that was kept, with the new one that lies beside it.
    outcome: dict[str, Any] = {each: [] for each in ("loaded", "beside", "swaps", "damaged")}
    outcome |= {"write": {}, "student": ""}
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as opened:
            entries = [each for each in opened.infolist() if not each.is_dir()]
            if sum(each.file_size for each in entries) > _MOST_BYTES:
                return outcome | {"refused": "tooLarge"}
            theirs = [(_place(e.filename, language, languages), opened.read(e)) for e in entries]
    except Exception:  # zipfile has an error of its own for each kind of damage
        return outcome | {"refused": "notZip"}
    for path, content in theirs:
        if path is None:
            continue
        if notebook := _notebook_in(path, content):
            outcome["student"] = outcome["student"] or student_of(notebook)
        elif path.endswith(".ipynb"):
            outcome["damaged"].append(path)
            continue
        _take(path, content, mine | outcome["write"], outcome)
    return outcome


def _place(name: str, language: str, languages: list[str]) -> str | None:
    """Where an entry belongs, though its folder was unzipped and zipped again. None for litter."""
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
    if not parts or any(map(_LITTER.fullmatch, parts)):
        return None
    start = next((i for i, part in enumerate(parts[:-1]) if part in languages), None)
    return f"{language}/{parts[-1]}" if start is None else "/".join(parts[start:])


def _take(path: str, theirs: bytes, mine: Files, outcome: dict[str, Any]) -> None:
    """One version keeps the name. If the other holds anything more, it is kept beside it."""
    kept, other = theirs, None
    if path in mine:
        here, there = _notebook_in(path, mine[path]), _notebook_in(path, theirs)
        if here and there:
            # A laptop records no edits, so when the times are equal, the zip's is the later.
            first, second = (there, here) if _edited(there) >= _edited(here) else (here, there)
            other = None if _fill_in(first, second) else _text(second)
            kept = _text(first)
        else:
            kept, other = mine[path], theirs
    if path not in mine or _work(path, kept) != _work(path, mine[path]):
        outcome["write"][path] = kept
        outcome["loaded"].append(path)
    if other is not None and _work(path, other) != _work(path, kept):
        _keep_beside(path, other, mine, outcome)


def _fill_in(first: Notebook, second: Notebook) -> bool:
    """Add the second's answers where the first has none. Whether the first now has them all."""
    stamps = (stamp_of(each).digests for each in (first, second))
    lessons_own = course_digests().union(*stamps)

    def is_work(cell: NotebookCell) -> bool:
        return bool(cell["source"].strip()) and digest(cell["source"]) not in lessons_own

    cells, has_all, previous = first["cells"], True, -1
    for cell in second["cells"]:
        ids = [each.get("id") for each in cells]
        place = ids.index(cell["id"]) if cell.get("id", "") in ids else None
        previous = previous if place is None else place
        if not is_work(cell) or any(each["source"] == cell["source"] for each in cells):
            continue
        if "id" not in cell or (place is not None and is_work(cells[place])):
            has_all = False
        elif place is None:
            cells.insert(previous := previous + 1, cell)
        else:
            cells[place] = cell
    return has_all


def _keep_beside(path: str, content: bytes, mine: Files, outcome: dict[str, Any]) -> None:
    file = PurePosixPath(path)
    for number in itertools.count(2):
        name = str(file.with_stem(f"{file.stem} ({number})"))
        if name not in mine:
            outcome["write"][name] = content
            outcome["beside"] += [name] * path.endswith(".ipynb")
        if name not in mine or _work(name, mine[name]) == _work(name, content):
            outcome["swaps"] += [] if path.endswith(".ipynb") else [(path, name)]
            return


def _work(path: str, content: bytes) -> object:
    """What a student wrote in a file. Outputs are no part of that."""
    notebook = _notebook_in(path, content)
    return [cell["source"] for cell in notebook["cells"]] if notebook else content


def _edited(notebook: Notebook) -> int:
    """When page/saving.js last saved an edit of it."""
    match notebook["metadata"].get("edits"):
        case [*_, int(last)]:
            return last
    return 0


# Files as bytes, as notebooks and as contents models


def _notebook_in(path: str, content: bytes) -> Notebook | None:
    try:
        return parse(content) if path.endswith(".ipynb") else None
    except ValueError:
        return None


def _text(value: object) -> bytes:
    return json.dumps(value, indent=1, ensure_ascii=False).encode(errors="backslashreplace")


def _content(model: dict[str, Any]) -> bytes:
    if model["format"] == "base64":
        return base64.b64decode(model["content"])
    return str(model["content"]).encode() if model["format"] == "text" else _text(model["content"])


def _model(path: str, content: bytes) -> dict[str, Any]:
    if path.endswith(".ipynb"):
        return {"path": path, "type": "notebook", "format": "json", "content": parse(content)}
    encoded = base64.b64encode(content).decode()
    return {"path": path, "type": "file", "format": "base64", "content": encoded}
