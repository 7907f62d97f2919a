"""Read a notebook, know which lesson it is, and bring it up to date.

Every command and `my_answers` read notebooks here. So does the site's page, which loads this
file alone, so it imports only the standard library.
"""

import ast
import contextlib
import functools
import hashlib
import itertools
import json
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

Notebook = dict[str, Any]
NotebookCell = dict[str, Any]

# Reading


def parse(content: bytes | str) -> Notebook:
    """A notebook's JSON, with each cell's source as one string. ValueError if it is damaged."""
    try:
        notebook: Notebook = json.loads(content)
        notebook["metadata"] = {**notebook.get("metadata", {})}
        for cell in [*notebook["cells"]]:
            cell.update(source="".join(cell["source"]), metadata={**(cell.get("metadata") or {})})
            if cell["cell_type"] == "code" and not isinstance(cell.get("outputs"), list):
                cell["outputs"] = []
            if not isinstance(cell.get("id", ""), str):
                del cell["id"]
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("this is not a notebook") from error
    return notebook


def tags(cell: NotebookCell) -> set[str]:
    found = cell["metadata"].get("tags")
    return set(map(str, found)) if isinstance(found, list) else set()


def code_cells(notebook: Notebook) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def code_of(notebook: Notebook) -> list[str]:
    return [cell["source"] for cell in code_cells(notebook)]


def prose_cells(notebook: Notebook) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]


def language_of(notebook: Notebook) -> str | None:
    """The language that its code sets."""
    found = re.search(r"""set_language\(["'](\w+)""", "\n".join(code_of(notebook)))
    return found and found[1]


def student_of(notebook: Notebook) -> str:
    """The name in its `student` metadata, or ""."""
    name = notebook["metadata"].get("student")
    return " ".join(name.split())[:100] if isinstance(name, str) else ""


# Finding the exercises

VERDICT = "lesson_check"  # the metadata in which `check` saves its verdict, with its output
_COMMENT_STRING_OR_CHECK = re.compile(
    r"""#.*|("{3}|'{3})[\s\S]*?\1|(["']).*?\2|\bdef +check\b|(?P<check>\bcheck *\()"""
)


class Check(NamedTuple):
    """A call of `check`, as it is written."""

    key: str  # the exercise's name, or the code that stands in its place
    is_quoted: bool  # so the exercise is one of the course's
    answer: str


def checks_in(source: str) -> list[Check]:
    """Each call is read by itself, so an error elsewhere in the cell does not hide it."""
    matches = _COMMENT_STRING_OR_CHECK.finditer(source) if "check" in source else ()
    calls = (_check_at(source[match.start() :]) for match in matches if match["check"])
    return [call for call in calls if call]


def _check_at(text: str) -> Check | None:
    for closing in re.finditer(r"\)", text[:2000]):
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            call: Any = ast.parse(text[: closing.end()], mode="eval").body
            given = dict(zip(["name", "function"], call.args, strict=False))
            match given | {each.arg: each.value for each in call.keywords}:
                case {"name": ast.Constant(str(name)), "function": answer}:
                    return Check(name, True, ast.unparse(answer))
                case {"name": exercise, "function": answer}:
                    return Check(ast.unparse(exercise), False, ast.unparse(answer))
            break
    return None


def defines(source: str, name: str) -> bool:
    return re.search(rf"\bdef +{re.escape(name)}\b", source) is not None


def is_about(source: str, exercise: str, stub: str) -> bool:
    """Whether a cell defines this exercise's function, or checks it."""
    if exercise not in source and stub not in source:
        return False
    is_checked = any(each.key == exercise or each.answer == stub for each in checks_in(source))
    return is_checked or defines(source, stub)


def shown_correct(notebook: Notebook, exercise: str, stub: str) -> bool:
    """Whether a saved output tells the student that they have passed."""
    for cell in code_cells(notebook):
        outputs = json.dumps(cell["outputs"], ensure_ascii=False, sort_keys=True)
        if VERDICT in outputs:
            if json.dumps({"exercise": exercise, "state": "right"}) in outputs:
                return True
        elif re.search("Correct!|答对了！", outputs):  # printed, or saved before version 1.1
            checks = checks_in(cell["source"])
            if any(each.key == exercise or each.answer == stub for each in checks[-1:]):
                return True
    return False


# Knowing a lesson
#
# A notebook that is handed out carries a stamp: the lesson's name, and a digest of each cell and
# of each file that it uses. That tells what the student has changed from what the lesson has.
# Some editors strip the stamp, so released.json has the stamps of all the course's releases.

STAMP = "handed_out"
_OF_A_LESSON = 2 / 3  # of its cells make a notebook with another name a copy of it


class Stamp(NamedTuple):
    by: str  # "course" or "teacher"
    lesson: str  # its file's name
    cells: dict[str, list[str]]  # by id, in order. A release has a digest for each edition
    files: dict[str, str]
    chosen: bool = False  # it was handed out by its number, and not with the whole course

    @property
    def digests(self) -> set[str]:
        return {each for digests in self.cells.values() for each in digests}


def digest(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:10]


def stamp(
    notebook: Notebook, by: str, lesson: str, files: Mapping[str, bytes], *, chosen: bool = False
) -> None:
    notebook["metadata"][STAMP] = {
        "by": by,
        "chosen": chosen,
        "lesson": lesson,
        "cells": [f"{cell['id']} {digest(cell['source'])}" for cell in notebook["cells"]],
        "files": {name: digest(content) for name, content in files.items()},
    }


def stamp_of(notebook: Notebook) -> Stamp:
    return _stamp_from(notebook["metadata"].get(STAMP))


def _stamp_from(saved: object) -> Stamp:
    """A stamp that an editor has garbled counts as an empty one."""
    match saved:
        case {"by": str(by), "cells": list(lines), **more}:
            cells = {name: rest for name, *rest in (str(line).split(" ") for line in lines)}
            files = listed if isinstance(listed := more.get("files"), dict) else {}
            return Stamp(by, str(more.get("lesson", "")), cells, files, bool(more.get("chosen")))
    return Stamp("", "", {}, {})


@functools.cache
def _record() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name("released.json").read_bytes()))


def releases_of(lesson: str) -> list[Stamp]:
    """The stamp that each release gave to one of the course's lessons, oldest first."""
    return [_stamp_from(each[lesson]) for each in _record()["releases"].values() if lesson in each]


def is_worked(cell: Mapping[str, Any]) -> bool:
    """Whether some release's `--solutions` wrote this exercise's cell."""
    return any(digest(cell["source"]) in each for each in _record()["worked"].values())


def is_whole_course(copies: Mapping[str, Notebook]) -> bool:
    """Whether these copies, by lesson, are the course less a lesson or two, and not homework."""
    first = next(iter(_record()["releases"].values()))  # the lessons that every release has
    stamps = [stamp_of(copies[name]) for name in first if name in copies]
    return sum(each.by != "teacher" and not each.chosen for each in stamps) >= 0.8 * len(first)


@functools.cache
def course_digests() -> frozenset[str]:
    """Every cell that the course has ever handed out."""
    stamps = (each for release in _record()["releases"].values() for each in release.values())
    return frozenset().union(*(_stamp_from(each).digests for each in stamps))


def course_lessons() -> set[str]:
    """The file names of the course's lessons."""
    return {name for release in _record()["releases"].values() for name in release}


def course_stubs() -> dict[str, str]:
    """For each exercise of the course, the name of the function that the student fills in."""
    return dict(_record()["stubs"])


def lesson_of(notebook: Notebook, file: str, lessons: Mapping[str, Notebook]) -> str | None:
    """The lesson that a notebook is a copy of. Ids do not tell, as a duplicate shares them."""
    given, texts = stamp_of(notebook), _texts(notebook["cells"])
    if given.lesson and given.lesson not in lessons:  # another lesson, unless it was renamed since
        renamed = (n for n, each in lessons.items() if _texts(code_cells(each)) <= given.digests)
        return next((name for name in renamed if code_cells(lessons[name])), None)
    texts |= set() if given.lesson else given.digests
    shares = {
        name: max(_share(each, texts) for each in [*releases_of(name), stamp_of(lesson)])
        for name, lesson in lessons.items()
    }
    named = given.lesson or (file if shares.get(file) else None)
    best = max(shares, key=lambda name: (shares[name], name == named))
    return best if shares[best] > _OF_A_LESSON else named


def _texts(cells: Iterable[NotebookCell]) -> set[str]:
    return {digest(cell["source"]) for cell in cells}


def _share(given: Stamp, texts: set[str]) -> float:
    found = [not texts.isdisjoint(digests) for digests in given.cells.values()]
    return sum(found) / max(len(found), 1)


def handed_out(mine: Notebook, newest: Notebook) -> Stamp:
    """What the student was given: their stamp, or else the release that their copy is most like."""
    if stamp_of(mine).cells:
        return stamp_of(mine)
    texts, ids = _texts(mine["cells"]), {cell.get("id") for cell in mine["cells"]}

    def likeness(release: Stamp) -> tuple[int, int]:
        same = {name for name, digests in release.cells.items() if texts.intersection(digests)}
        edited = (release.cells.keys() - same) & ids
        missing = release.cells.keys() - same - ids
        return len(same) - len(missing), len(edited)

    latest = stamp_of(newest)
    if latest.by == "course" and (releases := releases_of(latest.lesson)):
        return max(reversed(releases), key=likeness)
    # Of a teacher's lesson, only this is known: the exercises were there for the student to change.
    exercises = [cell["id"] for cell in code_cells(newest) if checks_in(cell["source"])]
    return Stamp("", "", {name: latest.cells[name] for name in exercises if name in ids}, {})


# Merging

BACKUPS = "before-update"  # the folder that keeps a notebook as it was before a merge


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
    cells: dict[str, NotebookCell] = {}
    clashes = []
    for name, cell in own.items():
        new, known = theirs.get(name), given.get(name, [])
        is_untouched = digest(cell["source"]) in known
        if new is None:
            cells |= {} if is_untouched else {name: cell}  # dropped, or the student's
        elif cell["source"] == new["source"]:
            cells[name] = cell
        elif is_untouched:
            cells[name] = new
        else:
            cells[name] = cell
            if _translations(new, newest).isdisjoint(known):
                clashes.append(new["source"])
                cells |= _missing_imports(cell, new, taken=own)
    new_ids = [name for name in theirs if name not in given and name not in cells]
    order = _order(list(cells), list(given), list(theirs), new_ids)
    result: dict[str, Any] = {**mine, "nbformat_minor": 5}  # since when cells have ids
    result["cells"] = [(theirs | cells)[name] | {"id": name} for name in order]
    new_stamp = newest["metadata"][STAMP] | {"chosen": stamp_of(mine).chosen}
    result["metadata"] = mine["metadata"] | {STAMP: new_stamp}
    before, after = ([cell["source"] for cell in each["cells"]] for each in (mine, result))
    return Merged(result, before != after or bool(clashes), clashes)


def restore(mine: Notebook, newest: Notebook) -> Merged:
    """Put the lesson's own cells back. Answers and added cells stay, and deleted ones return."""
    merged = merge(mine, newest).notebook
    theirs = {cell["id"]: cell for cell in newest["cells"]}
    own = {cell["id"]: cell for cell in merged["cells"]}
    deleted = merged["metadata"].pop("deleted", None)  # the site notes each one's last text
    lessons_own = handed_out(mine, newest).digests | course_digests()
    blank: NotebookCell = {
        "cell_type": "code",
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    for name, source in deleted.items() if isinstance(deleted, dict) else ():
        is_gone = name not in own or not own[name]["source"].strip()
        if is_gone and digest(str(source)) not in lessons_own:
            own[name] = theirs.get(name, blank) | {"id": name, "source": str(source)}
    cells = own | {name: _restored(own.get(name), cell) for name, cell in theirs.items()}
    merged["cells"] = [cells[name] for name in _with_added(list(theirs), list(own))]
    before, after = (
        [(cell["cell_type"], cell["source"]) for cell in each["cells"]] for each in (mine, merged)
    )
    return Merged(merged, before != after, [])


def _restored(cell: NotebookCell | None, new: NotebookCell) -> NotebookCell:
    """An answer is a cell with an exercise or a game. It gets its `check` back, if that is gone."""
    is_answer = "exercise" in tags(new) or (
        new["cell_type"] == "code" and re.search(r"(?m)^(check|play)\(", new["source"])
    )
    if cell is None or not is_answer or not cell["source"].strip():
        return new
    source = cell["source"]
    if not checks_in(source) and (call := re.search(r"(?ms)^check\(.*", new["source"])):
        source = f"{source.rstrip()}\n\n\n{call[0]}"
    return (cell if cell["cell_type"] == new["cell_type"] else new) | {"source": source}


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


def _order(mine: list[str], given: list[str], theirs: list[str], new: list[str]) -> list[str]:
    """The lesson's new order, unless the student has moved cells. Added ones keep their place."""
    shared = [name for name in mine if name in given and name in theirs]
    if shared == [name for name in given if name in shared]:
        order, others = [name for name in theirs if name in mine or name in new], mine
    else:
        order, others = list(mine), [name for name in theirs if name in mine or name in new]
    return _with_added(order, others)


def _with_added(order: list[str], others: list[str]) -> list[str]:
    """Each of `others` that `order` lacks goes after the one that it follows in `others`."""
    for before, name in zip([None, *others], others, strict=False):
        if name not in order:
            order.insert(0 if before is None else order.index(before) + 1, name)
    return order


def _missing_imports(
    cell: NotebookCell, new: NotebookCell, taken: Mapping[str, NotebookCell]
) -> dict[str, NotebookCell]:
    """A student who added an import keeps that cell, but newer cells may need newer names."""
    had, name = (
        {each for names in _imports(cell).values() for each in names},
        f"{new['id']}-imports",
    )
    lines = [line for line, names in _imports(new).items() if names - had]
    while name in taken:
        name += "-2"
    extra: NotebookCell = new | {"source": "\n".join(lines), "outputs": [], "execution_count": None}
    return {name: extra | {"metadata": {}}} if lines and had else {}


def _imports(cell: NotebookCell) -> dict[str, set[str]]:
    try:
        body = ast.parse(cell["source"]).body if cell["cell_type"] == "code" else []
    except (SyntaxError, ValueError):
        return {}
    imports = (node for node in body if isinstance(node, ast.Import | ast.ImportFrom))
    return {
        ast.unparse(node): {each.asname or each.name for each in node.names} for node in imports
    }
