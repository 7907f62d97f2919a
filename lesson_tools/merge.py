"""Bring a student's copy of a lesson up to date. The site's page runs this too."""

import difflib
import itertools
import time
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from lesson_lib.exercises.names import Names
from lesson_lib.exercises.needs import Needs, split, statements_in
from lesson_lib.exercises.notebook import (
    Notebook,
    NotebookCell,
    checks_in,
    code_cells,
    code_of,
    defines,
)
from lesson_lib.exercises.released import course_digests, digest, releases_of
from lesson_tools.stamps import STAMP, handed_out, stamp_of

BACKUPS = "before-update"  # the folder that keeps a notebook as it was before a merge
_IMPORTS = "import ", "from "


def backup_folders(now: time.struct_time) -> Iterator[str]:
    """Where a backup goes: in the first of these that is free."""
    name = f"{BACKUPS}/{time.strftime('%Y-%m-%d %H%M%S', now)}"
    return (name + "+" * count for count in itertools.count())


class Merged(NamedTuple):
    notebook: Notebook
    is_changed: bool
    clashes: list[str]  # the lesson's new text of each cell that both sides changed


def merge(mine: Notebook, newest: Notebook) -> Merged:
    """`newest` has a stamp. Nothing that the student wrote, added or deleted is undone."""
    given = handed_out(mine, newest).cells
    theirs = {cell["id"]: cell for cell in newest["cells"]}
    own = _by_id(mine["cells"], given, theirs)
    renamed = _new_ids(own, given, theirs)
    own = {renamed.get(name, name): cell for name, cell in own.items()}
    given = {renamed.get(name, name): digests for name, digests in given.items()}
    cells: dict[str, NotebookCell] = {}
    clashes = []
    untouched = _free_to_change(own, given, theirs)
    for name, cell in own.items():
        new, known, is_untouched = theirs.get(name), given.get(name, []), name in untouched
        if new is None:
            cells |= {} if is_untouched else {name: cell}  # dropped, or the student's
        elif is_untouched and cell["source"] != new["source"]:
            cells[name] = new
        else:
            cells[name] = cell | {"metadata": cell.get("metadata", {}) | new.get("metadata", {})}
            if cell["source"] != new["source"] and _translations(new, newest).isdisjoint(known):
                clashes.append(new["source"])
    new_ids = [name for name in theirs if name not in given and name not in cells]
    order = _order(list(cells), list(given), list(theirs), new_ids)
    result: dict[str, Any] = {**mine, "nbformat_minor": 5}  # since when cells have ids
    result["cells"] = [(theirs | cells)[name] | {"id": name} for name in order]
    new_stamp = newest["metadata"][STAMP] | {"chosen": stamp_of(mine).chosen}
    result["metadata"] = mine["metadata"] | {STAMP: new_stamp}
    before, after = ([cell["source"] for cell in each["cells"]] for each in (mine, result))
    if before != after:
        kept = {name for name, cell in cells.items() if cell["source"] not in code_of(newest)}
        _keep_answers(result, kept)
        _supply(result, [cell | {"id": name} for name, cell in own.items()], kept, ())
        gone = [theirs[name]["source"] for name in theirs if name not in order]
        _supply(result, newest["cells"], theirs.keys() - kept, gone)
    return Merged(result, before != after or bool(clashes), clashes)


def restore(mine: Notebook, newest: Notebook) -> Merged:
    """Put back the lesson's prose, its order, and any cell that is missing."""
    merged = merge(mine, newest).notebook
    theirs = {cell["id"]: cell for cell in newest["cells"]}
    own = {cell["id"]: cell for cell in merged["cells"]}
    deleted = merged["metadata"].pop("deleted", None)  # version 1.1 noted each one's last text
    lessons_own = handed_out(mine, newest).digests | course_digests()
    for name, source in deleted.items() if isinstance(deleted, dict) else ():
        is_gone = name not in own or not own[name]["source"].strip()
        if is_gone and digest(str(source)) not in lessons_own:
            own[name] = theirs.get(name, _blank()) | {"id": name, "source": str(source)}
    cells = own | {name: _restored(own.get(name), cell) for name, cell in theirs.items()}
    merged["cells"] = [cells[name] for name in _with_added(list(theirs), list(own))]
    before, after = (
        [(cell["cell_type"], cell["source"]) for cell in each["cells"]] for each in (mine, merged)
    )
    return Merged(merged, before != after, [])


def _restored(cell: NotebookCell | None, new: NotebookCell) -> NotebookCell:
    """Prose is put back. Code stays the student's, as each cell has a Start again of its own."""
    if cell is None or not cell["source"].strip() or new["cell_type"] != "code":
        return new
    return cell if cell["cell_type"] == "code" else new | {"source": cell["source"]}


def _free_to_change(
    own: Mapping[str, NotebookCell],
    given: Mapping[str, list[str]],
    theirs: Mapping[str, NotebookCell],
) -> set[str]:
    """The untouched cells, less those that use the student's code by a name that is now gone.

    A game must go on showing their level, even if the lesson now calls its own by another name.
    """
    free, old_names = set(), set[str]()
    for name, cell in own.items():
        source = cell["source"] if cell["cell_type"] == "code" else ""
        is_untouched = digest(cell["source"]) in given.get(name, [])
        if is_untouched and old_names.isdisjoint(_used_in(source)):
            free.add(name)
        elif name in theirs:
            old_names |= _defined_in(source) - _defined_in(theirs[name]["source"])
    return free


def _used_in(source: str) -> set[str]:
    names = Names(statements_in(source))
    return (names.now | names.later) - names.sets


def _defined_in(source: str) -> set[str]:
    return Needs([text for text in split(source).values() if not text.startswith(_IMPORTS)]).made


def _translations(cell: NotebookCell, lesson: Notebook) -> set[str]:
    """The digests of a cell in each language, if it is code. A stub's docstring is translated."""
    text, latest = digest(cell["source"]), releases_of(stamp_of(lesson).lesson)[-1:]
    forms = [form for release in latest for form in release.cells.get(cell["id"], [])]
    return set(forms) if text in forms and cell["cell_type"] == "code" else {text}


def _by_id(
    cells: list[NotebookCell], given: Mapping[str, list[str]], theirs: Mapping[str, NotebookCell]
) -> dict[str, NotebookCell]:
    """Cutting and pasting a cell changes its id, and some editors drop ids. Its text then tells."""
    present = {cell.get("id") for cell in cells}
    lost = {digest(cell["source"]): name for name, cell in theirs.items() if name not in present}
    lost |= {text: name for name, texts in given.items() if name not in present for text in texts}
    found: dict[str, NotebookCell] = {}
    for place, cell in enumerate(cells):
        name, text = cell.get("id"), digest(cell["source"])
        if name not in given and name not in theirs:
            name = lost.get(text, name)
        while name is None or name in found:
            name = f"own-{text}-{place}" if name is None else f"{name[:60]}-2"
        found[name] = cell
    return found


def _new_ids(
    own: Mapping[str, NotebookCell],
    given: Mapping[str, list[str]],
    theirs: Mapping[str, NotebookCell],
) -> dict[str, str]:
    """A teacher's cells change their ids too. Each is known by its text, or by its exercise."""
    found: dict[str, str] = {}
    for new, cell in ((name, cell) for name, cell in theirs.items() if name not in own):
        same = [old for old in given if digest(cell["source"]) in given[old] and new not in given]
        same += [old for old in own if _exercises(own[old]) & _exercises(cell)]
        for old in [old for old in same if old not in theirs and old not in found][:1]:
            found[old] = new
    return found


def _exercises(cell: NotebookCell) -> set[str]:
    """Those that it both answers and checks."""
    source = cell["source"] if cell["cell_type"] == "code" else ""
    return {check.key for check in checks_in(source) if defines(source, check.answer)}


def _order(mine: list[str], given: list[str], theirs: list[str], new: list[str]) -> list[str]:
    """The lesson's new order. A cell that the student added or moved follows the one before it."""
    shared = [name for name in mine if name in given and name in theirs]
    match = difflib.SequenceMatcher(None, shared, [n for n in given if n in shared], autojunk=False)
    stayed = [
        name for at, _, size in match.get_matching_blocks() for name in shared[at : at + size]
    ]
    return _with_added([name for name in theirs if name in stayed or name in new], mine)


def _with_added(order: list[str], others: list[str]) -> list[str]:
    """Each of `others` that `order` lacks goes after the one that it follows in `others`."""
    for before, name in zip([None, *others], others, strict=False):
        if name not in order:
            order.insert(0 if before is None else order.index(before) + 1, name)
    return order


def _keep_answers(merged: Notebook, kept: Container[str]) -> None:
    """Take each stub out of the lesson's cells, if one of the student's defines it further up."""
    stubs = {check.answer for source in code_of(merged) for check in checks_in(source)}
    answered: set[str] = set()
    for cell in code_cells(merged):
        if cell["id"] in kept:
            answered |= {stub for stub in stubs if defines(cell["source"], stub)}
            continue
        for text in split(cell["source"]).values():
            if any(text.startswith(f"def {stub}(") for stub in answered):
                cell["source"] = cell["source"].replace(text, "").strip()


def _supply(
    merged: Notebook, version: list[NotebookCell], cells: Container[str], deleted: Iterable[str]
) -> None:
    """Give these cells what they had in their own version of the notebook, and now lack.

    Of the cells that the student `deleted`, only imports come back. No name of theirs is replaced.
    """
    code, needs = code_cells(merged), Needs(code_of(merged))
    nowhere = set[str]().union(*needs.unmet) - needs.made  # a function may be what uses these
    lacking = {
        cell["id"]: names
        for cell, unmet in zip(code, needs.unmet, strict=True)
        if cell["id"] in cells and (names := unmet | _used_in(cell["source"]) & nowhere)
    }
    pieces, wanted = list[str](), []
    for cell in code_cells({"cells": version}):
        wanted.append(len(pieces))
        pieces += [", ".join(lacking.get(cell["id"], ())), *split(cell["source"]).values()]
    needed = [pieces[place] for place in Needs(pieces).of(wanted) if place not in wanted]
    imports = [text for text in needed if text.startswith(_IMPORTS)]
    place = min((merged["cells"].index(c) for c in code if c["id"] in lacking), default=0)
    taken = Needs(code_of({"cells": merged["cells"][:place]})).made
    taken.update(*map(_defined_in, deleted))
    if lines := [text for text in needed if taken.isdisjoint(_defined_in(text))]:
        if lines == imports:
            place = min(place, merged["cells"].index(code[0]) + 1)
        name = f"needed-{digest(str([lines, merged['cells']]))}"
        merged["cells"].insert(place, _blank() | {"id": name, "source": "\n".join(lines)})


def _blank() -> NotebookCell:
    return {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
