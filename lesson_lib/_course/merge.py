"""Bring a student's notebook up to date, cell by cell. The site runs this too, with no lesson_lib.

A notebook that is handed out carries a stamp: the id and a digest of each cell. That tells a
cell which the student changed from one which the lesson has changed since. The first release
had no stamp, so released.json holds its digests, for both languages.
"""

import ast
import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

Notebook = dict[str, Any]
Cell = dict[str, Any]
Digests = Mapping[str, list[str]]  # by id, in the lesson's order

STAMP = "handed_out"


class Merged(NamedTuple):
    notebook: Notebook
    is_changed: bool
    clashes: list[str]  # the first line of each cell that both sides changed


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def digest(cell: Cell) -> str:
    return hashlib.sha256(source(cell).encode(errors="replace")).hexdigest()[:10]


def stamp(notebook: Notebook, by: str) -> None:
    cells = [f"{cell['id']} {digest(cell)}" for cell in notebook["cells"]]
    notebook["metadata"][STAMP] = {"by": by, "cells": cells}


def stamp_of(notebook: Notebook) -> tuple[str, Digests]:
    """Who handed it out, and what. A stamp that an editor has garbled counts as none."""
    match notebook["metadata"].get(STAMP):
        case {"by": str(by), "cells": list(lines)}:
            return by, {name: rest for name, *rest in (str(line).split(" ") for line in lines)}
    return "", {}


def merge(mine: Notebook, newest: Notebook, released: Digests) -> Merged:
    """`newest` has a stamp. Nothing that the student wrote, added or deleted is undone."""
    given = stamp_of(mine)[1] or released
    theirs = {cell["id"]: cell for cell in newest["cells"]}
    own = _by_id(mine["cells"], given, theirs)
    cells: dict[str, Cell] = {}
    clashes = []
    for name, cell in own.items():
        new, known = theirs.get(name), given.get(name, [])
        if new is None:
            cells |= {} if digest(cell) in known else {name: cell}  # dropped, or the student's
        elif source(cell) == source(new):
            cells[name] = cell
        elif digest(cell) in known:
            cells[name] = new
        else:
            cells[name] = cell
            if digest(new) not in known:
                clashes.append(source(new).strip().partition("\n")[0][:60])
                cells |= _missing_imports(cell, new, taken=own)
    new_ids = [name for name in theirs if name not in given and name not in cells]
    order = _order(list(cells), list(given), list(theirs), new_ids)
    result: dict[str, Any] = {**mine, "nbformat_minor": 5}  # since when cells have ids
    result["cells"] = [(theirs | cells)[name] | {"id": name} for name in order]
    result["metadata"] = mine["metadata"] | {STAMP: newest["metadata"][STAMP]}
    is_changed = list(map(source, result["cells"])) != list(map(source, mine["cells"]))
    return Merged(result, is_changed or bool(clashes), clashes)


def _by_id(cells: list[Cell], given: Digests, theirs: Mapping[str, Cell]) -> dict[str, Cell]:
    """Cutting and pasting a cell changes its id, and some editors drop ids. Its text then tells."""
    present = {cell.get("id") for cell in cells}
    lost = {digest(cell): name for name, cell in theirs.items() if name not in present}
    lost |= {text: name for name, texts in given.items() if name not in present for text in texts}
    found: dict[str, Cell] = {}
    for place, cell in enumerate(cells):
        name = cell.get("id")
        if name not in given and name not in theirs:
            name = lost.get(digest(cell), name)
        while name is None or name in found:
            name = f"own-{digest(cell)}-{place}" if name is None else f"{name[:60]}-2"
        found[name] = cell
    return found


def _order(mine: list[str], given: list[str], theirs: list[str], new: list[str]) -> list[str]:
    """The lesson's new order, unless the student has moved cells. Added ones keep their place."""
    shared = [name for name in mine if name in given and name in theirs]
    if shared == [name for name in given if name in shared]:
        order, others = [name for name in theirs if name in mine or name in new], mine
    else:
        order, others = list(mine), [name for name in theirs if name in mine or name in new]
    for before, name in zip([None, *others], others, strict=False):
        if name not in order:
            order.insert(0 if before is None else order.index(before) + 1, name)
    return order


def _missing_imports(cell: Cell, new: Cell, taken: Mapping[str, Cell]) -> dict[str, Cell]:
    """A student who added an import keeps that cell, but newer cells may need newer names."""
    had, name = (
        {each for names in _imports(cell).values() for each in names},
        f"{new['id']}-imports",
    )
    lines = [line for line, names in _imports(new).items() if names - had]
    while name in taken:
        name += "-2"
    extra: Cell = new | {"source": "\n".join(lines), "outputs": [], "execution_count": None}
    return {name: extra | {"metadata": {}}} if lines and had else {}


def _imports(cell: Cell) -> dict[str, set[str]]:
    try:
        body = ast.parse(source(cell)).body if cell["cell_type"] == "code" else []
    except (SyntaxError, ValueError):
        return {}
    imports = (node for node in body if isinstance(node, ast.Import | ast.ImportFrom))
    return {
        ast.unparse(node): {each.asname or each.name for each in node.names} for node in imports
    }


def answer(request: str) -> str:
    """For the site's page/worker.js."""
    return json.dumps(merge(**json.loads(request))._asdict())
