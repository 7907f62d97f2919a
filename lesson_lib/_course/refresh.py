"""Run the committed notebooks again: `python -m lesson_lib._course.refresh [NN ...]`."""

import argparse
import sys
from pathlib import Path

from lesson_lib._course import CourseError
from lesson_lib._course.lessons import edition_folder, find_lesson, lesson_files, read, to_bytes
from lesson_lib._course.running import run
from lesson_lib._course.translation import translate
from lesson_lib._support.catalogues import languages, translations


def refresh(english: Path, language: str) -> None:
    """Write one edition's lesson, with new outputs. If it fails, its file stays as it was."""
    notebook = read(english)
    if language != "en":
        notebook = translate(notebook, language, translations(language))
    run(notebook)
    folder = edition_folder(language)
    folder.mkdir(exist_ok=True)
    (folder / english.name).write_bytes(to_bytes(notebook))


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
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
