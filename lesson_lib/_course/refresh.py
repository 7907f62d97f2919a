"""Run the committed notebooks again: `python -m lesson_lib._course.refresh [NN ...]`."""

import argparse
import json
import re
import sys
from importlib.metadata import version
from pathlib import Path

from lesson_lib._course import CourseError
from lesson_lib._course.editions import load_edition
from lesson_lib._course.lessons import (
    NOTEBOOKS,
    PACKAGE,
    edition_folder,
    find_lesson,
    lesson_files,
    read,
    to_bytes,
)
from lesson_lib._course.running import run
from lesson_lib._course.tasks import tasks
from lesson_lib._course.translation import translate
from lesson_lib._notebook import digest, stamp_of
from lesson_lib._support.catalogues import languages, translations

RELEASED = PACKAGE / "released.json"


def refresh(english: Path, language: str) -> None:
    """Write one edition's lesson, with new outputs. If it fails, its file stays as it was."""
    notebook = read(english)
    if language != "en":
        notebook = translate(notebook, language, translations(language))
    run(notebook)
    folder = edition_folder(language)
    folder.mkdir(exist_ok=True)
    (folder / english.name).write_bytes(to_bytes(notebook))


def record() -> str:
    """released.json, with today's stamps and stubs under today's version."""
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
    text = json.dumps(found, separators=(",", ":"))
    return re.sub(r'"(\d\d_\w+\.ipynb|stubs|[\d.]+[^"]*)":\{', r"\n\g<0>", text) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="NN", help="default: every lesson")
    parser.add_argument("--lang", choices=languages(), help="default: every edition")
    options = parser.parse_args()
    try:
        for path in [find_lesson(name) for name in options.lessons] or lesson_files():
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
