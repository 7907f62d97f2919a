"""Run the committed notebooks again: `python -m lesson_lib._course.refresh [NN ...]`."""

import argparse
import sys

from lesson_lib._course import CourseError
from lesson_lib._course.lessons import find_lesson, lesson_files, read, to_bytes
from lesson_lib._course.running import name_cells, run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="NN")
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    try:
        for path in [find_lesson(name) for name in options.lessons] or lesson_files():
            notebook = read(path)
            name_cells(notebook)
            run(notebook)
            path.write_bytes(to_bytes(notebook))
            print("refreshed", path.name)
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
