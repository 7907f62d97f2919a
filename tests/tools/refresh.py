"""Run the committed notebooks again: `python -m tests.tools.refresh [NN ...]`."""

import argparse
import ast
import copy
import json
import re
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from nbformat import NotebookNode

from lesson_lib._checks import gaps
from lesson_lib.exercises.notebook import checks_in, code_cells, prose_cells, tags
from lesson_lib.exercises.released import digest
from lesson_lib.language import languages, translations
from lesson_tools import CourseError, markup
from lesson_tools.edition import (
    BLANK_GAME,
    LIBRARY,
    NOTEBOOKS,
    edition_folder,
    find_lesson,
    lesson_files,
    load_edition,
    read,
    to_bytes,
)
from lesson_tools.stamps import stamp_of
from lesson_tools.tasks import tasks
from tests.tools import code_words, prose
from tests.tools.running import run

RELEASED = LIBRARY / "exercises/released.json"


def refresh(english: Path, language: str) -> None:
    """Write one edition's lesson, with new outputs. If it fails, its file stays as it was."""
    notebook = read(english)
    if language != "en":
        notebook = translate(notebook, language, translations(language))
    run(notebook)
    if english.name == BLANK_GAME:
        notebook.metadata["game"] = True
    folder = edition_folder(language)
    folder.mkdir(exist_ok=True)
    (folder / english.name).write_bytes(to_bytes(notebook))


def record() -> str:
    """released.json, with today's stamps, stubs and worked answers under today's version."""
    found = json.loads(RELEASED.read_bytes())
    editions = [load_edition(code).lessons for code in languages()]
    today, found["stubs"] = {}, {}
    for name, lesson in editions[0].items():
        # Handing out changes some links, and a student may have the notebook from a clone.
        forms = [each[name] for each in editions]
        forms += [read(edition_folder(code) / name) for code in languages()]
        cells = [
            " ".join([same[0].id, *dict.fromkeys(digest(cell.source) for cell in same)])
            for same in zip(*(each.cells for each in forms), strict=True)
        ]
        today[name] = {"by": "course", "cells": cells, "files": stamp_of(lesson).files}
        found["stubs"] |= {task.name: task.stub for task in tasks(name, lesson, NOTEBOOKS)}
    found["releases"][version("collide-and-follow")] = today
    worked = (load_edition(code, solutions=True).lessons.values() for code in languages())
    answers = [cell for each in chain(*worked) for cell in each.cells if "exercise" in tags(cell)]
    digests = sorted({digest(cell.source) for cell in answers})
    found["worked"][version("collide-and-follow")] = digests
    found.setdefault("gaps", {})[version("collide-and-follow")] = skeletons(editions[0].values())
    text = json.dumps(found, separators=(",", ":"))
    return re.sub(r'"(\d\d_\w+\.ipynb|stubs|worked|gaps|[\d.]+[^"]*)":\{', r"\n\g<0>", text) + "\n"


def skeletons(lessons: Iterable[NotebookNode]) -> dict[str, int]:
    """The number of gaps in each exercise that has a skeleton."""
    found = {}
    for cell in (cell for each in lessons for cell in each.cells if "exercise" in tags(cell)):
        functions = [s for s in ast.parse(cell.source).body if isinstance(s, ast.FunctionDef)]
        names: dict[str, object] = {}
        if "____" in cell.source:
            exec(compile(ast.Module([*functions], []), "cell", "exec"), names)
        found |= {check.key: len(gaps(names.get(check.answer))) for check in checks_in(cell.source)}
    return {name: count for name, count in found.items() if count}


# Make a lesson of another edition from the English one and a catalogue.


def translate(english: NotebookNode, code: str, catalogue: Mapping[str, str]) -> NotebookNode:
    """The lesson for `notebooks/<code>/`. Its outputs are still the English ones."""
    notebook = copy.deepcopy(english)
    anchors = {_anchor(old): _anchor(new) for old, new in catalogue.items() if old[0] == "#"}
    for cell in prose_cells(notebook):
        text = prose.map_paragraphs(cell.source, lambda block: catalogue.get(block, block))
        cell.source = markup.map_links(text, lambda address: _from_subfolder(address, anchors))
    for cell in code_cells(notebook):
        cell.source = code_words.map_messages(cell.source, lambda text: catalogue.get(text, text))
    first = code_cells(notebook)[0]
    if first.source.count('set_language("en")') != 1:
        raise CourseError('A lesson\'s first code cell must call set_language("en"), once.')
    first.source = first.source.replace('set_language("en")', f'set_language("{code}")')
    return notebook


def _anchor(heading: str) -> str:
    """The name by which Jupyter links to a heading."""
    return re.sub(r"[`*]", "", heading.splitlines()[0].lstrip("# ")).replace(" ", "-")


def _from_subfolder(address: str, anchors: Mapping[str, str]) -> str:
    """Lessons link to their own edition; every other file is now one folder further away."""
    path = markup.local_path(address)
    if address.startswith("#") or re.fullmatch(r"[^/]+\.ipynb", path):
        page, mark, heading = address.partition("#")
        return page + mark + anchors.get(heading, heading)
    return f"../{address}" if path else address


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="NN", help="or my_game; default: all")
    parser.add_argument("--lang", choices=languages(), help="default: every edition")
    options = parser.parse_args()
    game = NOTEBOOKS / BLANK_GAME
    try:
        chosen = [game if name == game.stem else find_lesson(name) for name in options.lessons]
        for path in chosen or [*lesson_files(), game]:
            for language in [options.lang] if options.lang else languages():
                print(f"Running {path.name} ({language})", flush=True)
                refresh(path, language)
        RELEASED.write_bytes(record().encode())
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
