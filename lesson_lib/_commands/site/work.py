"""A student's work as one zip, and back again. It runs in the page, with only _notebook.py."""

import base64
import io
import itertools
import json
import zipfile
from pathlib import PurePosixPath
from typing import Any

from lesson_lib._notebook import Notebook, merge, parse

Files = dict[str, bytes]

_MOST_BYTES = 200 * 2**20
_LAPTOP_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def answer(request: str, archive: bytes | None = None) -> str:
    """For page/worker.js. Files come and go as Jupyter's contents models."""
    asked = json.loads(request)
    if "newest" in asked:
        sides = (parse(json.dumps(asked[side])) for side in ("mine", "newest"))
        return json.dumps(merge(*sides)._asdict())
    mine = {model["path"]: _content(model) for model in asked["files"]}
    if archive is None:
        return json.dumps({"zip": base64.b64encode(pack(mine)).decode()})
    outcome = unpack(bytes(archive), mine, asked["language"], asked["languages"])
    return json.dumps(outcome | {"write": [_model(*file) for file in outcome["write"].items()]})


def pack(files: Files) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in sorted(files.items()):
            archive.writestr(path, content)
    return packed.getvalue()


def unpack(archive: bytes, mine: Files, language: str, languages: list[str]) -> dict[str, Any]:
    """What to "write", and the paths to tell the student of. No work is lost on either side."""
    outcome: dict[str, Any] = {"write": {}, "loaded": [], "beside": [], "damaged": []}
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as opened:
            entries = [each for each in opened.infolist() if not each.is_dir()]
            if sum(each.file_size for each in entries) > _MOST_BYTES:
                return outcome | {"refused": "tooLarge"}
            theirs = [(_place(e.filename, language, languages), opened.read(e)) for e in entries]
    except Exception:  # zipfile has an error of its own for each kind of damage
        return outcome | {"refused": "notZip"}
    for path, content in theirs:
        if path and path.endswith(".ipynb") and _notebook(content) is None:
            outcome["damaged"].append(path)
        elif path:
            _merge(path, content, mine | outcome["write"], outcome)
    return outcome


def _place(name: str, language: str, languages: list[str]) -> str | None:
    """Where an entry belongs, though its folder was unzipped and zipped again. None for litter."""
    parts = PurePosixPath(name.replace("\\", "/")).parts
    if any(part.startswith((".", "__MACOSX")) for part in parts):
        return None
    start = next((i for i, part in enumerate(parts[:-1]) if part in languages), None)
    return f"{language}/{parts[-1]}" if start is None else "/".join(parts[start:])


def _merge(path: str, theirs: bytes, mine: Files, outcome: dict[str, Any]) -> None:
    if path in mine:
        our_edits, their_edits = _edits(mine[path]), _edits(theirs)
        if _work(mine[path]) == _work(theirs) or _grew_from(our_edits, their_edits):
            return
        is_newer = their_edits[-1:] > our_edits[-1:]
        if not _grew_from(their_edits, our_edits):
            _keep_beside(path, mine[path] if is_newer else theirs, mine, outcome)
            if not is_newer:
                return
    outcome["write"][path] = theirs
    outcome["loaded"].append(path)


def _grew_from(later: list[int], earlier: list[int]) -> bool:
    return bool(earlier) and earlier[-1] in later[:-1]


def _keep_beside(path: str, content: bytes, mine: Files, outcome: dict[str, Any]) -> None:
    file = PurePosixPath(path)
    for number in itertools.count(2):
        name = str(file.with_stem(f"{file.stem} ({number})"))
        if name not in mine:
            outcome["write"][name] = content
            outcome["beside"].append(name)
        if name not in mine or _work(mine[name]) == _work(content):
            return


def _notebook(content: bytes) -> Notebook | None:
    try:
        return parse(content)
    except ValueError:
        return None


def _work(content: bytes) -> object:
    """What a student wrote in a file. Outputs are no part of that."""
    notebook = _notebook(content)
    return [cell["source"] for cell in notebook["cells"]] if notebook else content


def _edits(content: bytes) -> list[int]:
    """The times at which page/saving.js saved a notebook, oldest first."""
    edits = (_notebook(content) or {"metadata": {}})["metadata"].get("edits")
    return [each for each in edits if isinstance(each, int)] if isinstance(edits, list) else []


def _content(model: dict[str, Any]) -> bytes:
    content = model["content"]
    if model["format"] == "base64":
        return base64.b64decode(content)
    if model["format"] == "text":
        return str(content).encode()
    if model["path"].endswith(".ipynb"):
        content["metadata"]["kernelspec"] = _LAPTOP_KERNEL
    return json.dumps(content, indent=1, ensure_ascii=False).encode(errors="backslashreplace")


def _model(path: str, content: bytes) -> dict[str, Any]:
    if path.endswith(".ipynb"):
        return {"path": path, "type": "notebook", "format": "json", "content": parse(content)}
    encoded = base64.b64encode(content).decode()
    return {"path": path, "type": "file", "format": "base64", "content": encoded}
